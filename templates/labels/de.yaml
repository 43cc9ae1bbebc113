# The sheet's own words; see en.yaml. Model-translated, and not reviewed.
language: Deutsch
player-aid: Spielhilfe
side: Seite {number} von {count}
continued: (Fortsetzung)
runs-on: Wird fortgesetzt…
corrected-edition: korrigierte Fassung
original-edition: Originalfassung
errata-to: Errata bis {date}
unofficial: Inoffiziell
translation: "Übersetzung: {credit} ({state})"
anonymous: anonym
reviewed: geprüft
not-reviewed: nicht geprüft

key: Legende
results: Ergebnisse
modifiers: Modifikatoren
roll-modifiers: Würfelmodifikatoren
column-shifts: Spaltenverschiebungen
strength: Stärke, vor Berechnung des Verhältnisses
natural-rolls: Unmodifizierte Würfe
dice-and-modifiers: "{dice} + Modifikatoren"
cards: "Karten: {count}"
attack: Angr.
defend: Vert.
at-most: (höchstens {max})
roll-cap: "Obergrenze der Würfelmodifikatoren insgesamt: {cap}."
shift-cap: "Obergrenze der Spaltenverschiebungen insgesamt: {cap}."

round-down: Verhältnis abrunden.
round-up: Verhältnis aufrunden.
round-nearest: Es gilt das nächstliegende Verhältnis.
round-number-down: Zwischen zwei Werten gilt der kleinere.
round-number-up: Zwischen zwei Werten gilt der größere.
round-number-nearest: Es gilt der nächstliegende Wert.
below: "Unter {label}: {rule}."
above: "Über {label}: {rule}."
clamp: es gilt {label}
below-any: "Unter dem kleinsten Wert: {rule}."
above-any: "Über dem größten Wert: {rule}."
clamp-any: es gilt dieser Wert
forbid: nicht erlaubt

worse-for: "Schlechter für:"
attacker: Angreifer
both: beide
defender: Verteidiger
shading: "Tönung:"
good: günstig
bad: ungünstig

question: Offene Frage.
assumption: "Annahme:"
clarification: Klarstellung.
correction: "Korrigiert:"
added: "Ergänzt:"
removed: "Gestrichen:"
moved: "Verschoben:"
house-rule: "Hausregel:"

chance: Chance, unmodifiziert
chance-row: Chance
chance-of-side: "{code} ({side})"
no-result: Nicht in der Tabelle
card-number: "{number} von {count}"
contents: Inhalt
errata: Errata
corrected-alone: Korrigiert.
every-row: Jede Zeile, die zum Wurf passt, gilt.
dice-sorted: "{dice}, kleinerer Wurf zuerst"
dice-highest: "{dice}, höchste {count} werten"
dice-lowest: "{dice}, niedrigste {count} werten"
dice-from: "{dice} ab {first}"
