# The sheet's own words. {braces} are filled in when the sheet is made.
language: English
player-aid: Player aid
side: Side {number} of {count}
continued: (continued)
runs-on: Continues…
corrected-edition: corrected edition
original-edition: original edition
errata-to: errata to {date}
unofficial: Unofficial
translation: "Translation: {credit} ({state})"
anonymous: anonymous
reviewed: reviewed
not-reviewed: not reviewed

key: Key
results: Results
modifiers: Modifiers
roll-modifiers: Roll modifiers
column-shifts: Column shifts
strength: Strength, before the odds
natural-rolls: Unmodified rolls
dice-and-modifiers: "{dice} + modifiers"
cards: "Cards: {count}"
attack: Att.
defend: Def.
at-most: (at most {max})
roll-cap: "Limit on the net roll modifier: {cap}."
shift-cap: "Limit on the net column shift: {cap}."

round-down: Round odds down.
round-up: Round odds up.
round-nearest: Use the nearest odds.
round-number-down: Between two values, use the lower.
round-number-up: Between two values, use the higher.
round-number-nearest: Use the nearest value.
below: "Below {label}: {rule}."
above: "Above {label}: {rule}."
clamp: use {label}
below-any: "Below the lowest value: {rule}."
above-any: "Above the highest value: {rule}."
clamp-any: use that value
forbid: not allowed

worse-for: "Worse for:"
attacker: attacker
both: both
defender: defender
shading: "Shading:"
good: good
bad: bad

question: Open question.
assumption: "Assumed:"
clarification: Clarification.
correction: "Corrected:"
added: "Added:"
removed: "Removed:"
moved: "Moved:"
house-rule: "House rule:"

chance: Chance, unmodified
chance-row: Chance
chance-of-side: "{code} ({side})"
no-result: Not on the table
card-number: "{number} of {count}"
contents: Contents
errata: Errata
corrected-alone: Corrected.
every-row: Every row that matches the roll applies.
dice-sorted: "{dice} sorted"
dice-highest: "{dice} keep highest {count}"
dice-lowest: "{dice} keep lowest {count}"
dice-from: "{dice} from {first}"
