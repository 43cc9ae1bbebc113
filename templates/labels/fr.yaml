# The sheet's own words; see en.yaml. Model-translated, and not reviewed.
language: Français
player-aid: Aide de jeu
side: Face {number} sur {count}
continued: (suite)
runs-on: À suivre…
corrected-edition: édition corrigée
original-edition: édition originale
errata-to: errata au {date}
unofficial: Non officiel
translation: "Traduction\_: {credit} ({state})"
anonymous: anonyme
reviewed: relue
not-reviewed: non relue

key: Légende
results: Résultats
modifiers: Modificateurs
roll-modifiers: Modificateurs au dé
column-shifts: Décalages de colonne
strength: Force, avant le rapport
natural-rolls: Jets non modifiés
dice-and-modifiers: "{dice} + modificateurs"
cards: "Cartes\_: {count}"
attack: Att.
defend: Déf.
at-most: (au plus {max})
roll-cap: "Limite du modificateur net au dé\_: {cap}."
shift-cap: "Limite du décalage net de colonnes\_: {cap}."

round-down: Arrondir le rapport à l’inférieur.
round-up: Arrondir le rapport au supérieur.
round-nearest: Prendre le rapport le plus proche.
round-number-down: Entre deux valeurs, prendre la plus basse.
round-number-up: Entre deux valeurs, prendre la plus haute.
round-number-nearest: Prendre la valeur la plus proche.
below: "En dessous de {label}\_: {rule}."
above: "Au-dessus de {label}\_: {rule}."
clamp: utiliser {label}
below-any: "En dessous de la valeur la plus basse\_: {rule}."
above-any: "Au-dessus de la valeur la plus haute\_: {rule}."
clamp-any: utiliser cette valeur
forbid: interdit

worse-for: "Camp touché\_:"
attacker: attaquant
both: les deux
defender: défenseur
shading: "Teinte :"
good: favorable
bad: défavorable

question: Question ouverte.
assumption: "Hypothèse\_:"
clarification: Précision.
correction: "Corrigé\_:"
added: "Ajouté\_:"
removed: "Supprimé\_:"
moved: "Déplacé\_:"
house-rule: "Règle maison\_:"

chance: Probabilité, sans modificateur
chance-row: Probabilité
chance-of-side: "{code} ({side})"
no-result: Hors de la table
card-number: "{number} sur {count}"
contents: Sommaire
errata: Errata
corrected-alone: Corrigé.
every-row: Chaque ligne qui correspond au jet s’applique.
dice-sorted: "{dice}, le plus faible d’abord"
dice-highest: "{dice}, en garder {count} de plus forte valeur"
dice-lowest: "{dice}, en garder {count} de plus faible valeur"
dice-from: "{dice} à partir de {first}"
