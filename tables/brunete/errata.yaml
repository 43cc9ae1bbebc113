- id: joint-attack-cost
  at: [command-points, Joint attack, Cost]
  was: 1 MP per attack
  now: 1 CP per attack
  authority: editorial
  why: It stands in the list of what Command Points buy.

- id: green-r
  at: [combat, legend, R]
  why: >-
    Which R are green is lost from the source: see your own copy of the game. Only color told the
    two kinds of R apart, so no cell is picked here.

- id: combat-rounding
  at: [combat, columns, round]
  kind: assumption
  why: Odds round down.

- id: combat-below
  at: [combat, columns, below]
  kind: assumption
  why: Below the first column, use the first.

- id: combat-above
  at: [combat, columns, above]
  kind: assumption
  why: Above the last, use the last.

- id: combat-dice
  at: [combat, rows, dice]
  kind: assumption
  why: One six-sided die, since the table has rows 1 to 6.
  print: no

- id: direction-of-shifts
  at: [combat, modifiers]
  kind: assumption
  why: Support and elite troops shift in their own side's favor.

- id: lost-terrain-names
  at: [terrain]
  kind: assumption
  why: The names Mountain and River are lost from the source's table; they follow from its modifiers.

- id: terrain-labels
  at: [terrain, Vertex, Terrain]
  was: Vertex
  why: >-
    The source also has "(Cliff face) Mocha" beside Vertex, and a second objective row with
    "Mosquito". They look like names on its pictures of the map, and add no effect.
  print: no

- id: path-alone
  at: [road-bonus, Road and path mixed, Whole move by]
  was: Road and path mixed
  why: The source's Path row names road, or road mixed with path. Does path alone earn it?

- id: stubborn-failure
  at: [stubborn-defense, 1-4, Die]
  was: 1-4
  kind: assumption
  why: The source gives only the successes, 5 and 6.
  print: no

- id: counter-key
  at: [counters]
  kind: assumption
  why: The source's pictures are lost. The colors and the places of the labels are ours.

- id: credit
  at: [(pack), credit]
  why: The source's footer breaks off at "Ale"; the rest is not known.
  print: no

- id: initiative-after-turn-7
  at: [initiative, 8-14, Who has it]
  was: Nationalist
  kind: assumption
  why: The Nationalist has it from turn 8, whoever won the turn 7 roll.

- id: replacement-cost
  at: [command-points, Replacements, Cost]
  was: See 6.3
  why: The cost is in the rule book, which we do not have.
  print: no

- id: coordination-dice
  at: [coordination, rows, dice]
  kind: assumption
  why: One six-sided die, since the results run from 1 to 6.
  print: no

- id: maintenance-dice
  at: [maintenance, rows, dice]
  kind: assumption
  why: One six-sided die, since the results run from 1 to 6.
  print: no
