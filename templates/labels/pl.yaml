# The sheet's own words; see en.yaml. Model-translated, and not reviewed.
language: Polski
player-aid: Pomoc dla gracza
side: Strona {number} z {count}
continued: (ciąg dalszy)
runs-on: Ciąg dalszy nastąpi…
corrected-edition: wydanie poprawione
original-edition: wydanie oryginalne
errata-to: errata do {date}
unofficial: Materiał nieoficjalny
translation: "Tłumaczenie: {credit} ({state})"
anonymous: anonimowe
reviewed: sprawdzone
not-reviewed: niesprawdzone

key: Legenda
results: Wyniki
modifiers: Modyfikatory
roll-modifiers: Modyfikatory rzutu
column-shifts: Przesunięcia kolumn
strength: Siła, przed stosunkiem sił
natural-rolls: Rzuty bez modyfikatorów
dice-and-modifiers: "{dice} + modyfikatory"
cards: "Karty: {count}"
attack: Atak
defend: Obr.
at-most: (najwyżej {max})
roll-cap: "Limit łącznego modyfikatora rzutu: {cap}."
shift-cap: "Limit łącznego przesunięcia kolumn: {cap}."

round-down: Stosunek sił zaokrąglaj w dół.
round-up: Stosunek sił zaokrąglaj w górę.
round-nearest: Użyj najbliższego stosunku sił.
round-number-down: Między dwiema wartościami użyj niższej.
round-number-up: Między dwiema wartościami użyj wyższej.
round-number-nearest: Użyj najbliższej wartości.
below: "Poniżej {label}: {rule}."
above: "Powyżej {label}: {rule}."
clamp: użyj {label}
below-any: "Poniżej najniższej wartości: {rule}."
above-any: "Powyżej najwyższej wartości: {rule}."
clamp-any: użyj tej wartości
forbid: niedozwolone

worse-for: "Traci:"
attacker: atakujący
both: obie strony
defender: obrońca
shading: "Tło:"
good: korzystny
bad: niekorzystny

question: Kwestia otwarta.
assumption: "Założenie:"
clarification: Wyjaśnienie.
correction: "Poprawiono:"
added: "Dodano:"
removed: "Usunięto:"
moved: "Przeniesiono:"
house-rule: "Zasada domowa:"

chance: Szansa, bez modyfikatorów
chance-row: Szansa
chance-of-side: "{code} ({side})"
no-result: Poza tabelą
card-number: "{number} z {count}"
contents: Spis treści
errata: Errata
corrected-alone: Poprawiono.
every-row: Obowiązuje każdy wiersz pasujący do rzutu.
dice-sorted: "{dice}, najpierw niższa"
dice-highest: "{dice}, zachowaj {count} o najwyższym wyniku"
dice-lowest: "{dice}, zachowaj {count} o najniższym wyniku"
dice-from: "{dice} od {first}"
