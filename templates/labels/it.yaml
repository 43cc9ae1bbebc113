# The sheet's own words; see en.yaml. Model-translated, and not reviewed.
language: Italiano
player-aid: Scheda di aiuto
side: Lato {number} di {count}
continued: (continua)
runs-on: Segue…
corrected-edition: edizione corretta
original-edition: edizione originale
errata-to: errata al {date}
unofficial: Non ufficiale
translation: "Traduzione: {credit} ({state})"
anonymous: anonima
reviewed: revisionata
not-reviewed: non revisionata

key: Legenda
results: Risultati
modifiers: Modificatori
roll-modifiers: Modificatori al tiro
column-shifts: Spostamenti di colonna
strength: Forza, prima del rapporto
natural-rolls: Tiri non modificati
dice-and-modifiers: "{dice} + modificatori"
cards: "Carte: {count}"
attack: Att.
defend: Dif.
at-most: (al massimo {max})
roll-cap: "Limite al modificatore netto del tiro: {cap}."
shift-cap: "Limite allo spostamento netto di colonna: {cap}."

round-down: Arrotonda il rapporto per difetto.
round-up: Arrotonda il rapporto per eccesso.
round-nearest: Usa il rapporto più vicino.
round-number-down: Tra due valori, usa il minore.
round-number-up: Tra due valori, usa il maggiore.
round-number-nearest: Usa il valore più vicino.
below: "Sotto {label}: {rule}."
above: "Sopra {label}: {rule}."
clamp: usa {label}
below-any: "Sotto il valore minimo: {rule}."
above-any: "Sopra il valore massimo: {rule}."
clamp-any: usa quel valore
forbid: non consentito

worse-for: "Peggio per:"
attacker: attaccante
both: entrambi
defender: difensore
shading: "Colore:"
good: favorevole
bad: sfavorevole

question: Questione aperta.
assumption: "Si presume:"
clarification: Chiarimento.
correction: "Corretto:"
added: "Aggiunto:"
removed: "Eliminato:"
moved: "Spostato:"
house-rule: "Regola della casa:"

chance: Probabilità, senza modificatori
chance-row: Probabilità
chance-of-side: "{code} ({side})"
no-result: Fuori tabella
card-number: "{number} di {count}"
contents: Indice
errata: Errata
corrected-alone: Corretto.
every-row: Si applica ogni riga che corrisponde al tiro.
dice-sorted: "{dice}, prima il minore"
dice-highest: "{dice}, tenerne {count} di valore più alto"
dice-lowest: "{dice}, tenerne {count} di valore più basso"
dice-from: "{dice} da {first}"
