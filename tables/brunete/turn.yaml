- id: sequence
  title: Sequence of play
  values: {command-points: 3}
  steps:
    - id: administrative
      title: Administrative phase
      steps:
        - id: markers
          title: Marker update.
          text: Advance the turn marker one space. Reset both CP markers to {command-points}.
        - id: support
          title: Support arrival and withdrawal.
          text: Artillery and aviation.
        - id: replacements
          title: Replacements.
          text: From turn 2; allocate in initiative order.
        - id: resources
          title: Resources.
          text: Republicans from turn 2, Nationalists from turn 3.
    - id: operations
      title: Operations phase
      steps:
        - id: infiltration
          title: 11th Division infiltration.
          text: Turn 1 only.
        - id: vallecas
          title: Vallecas Corps offensive
          text: from Madrid, until it is canceled.
        - id: aviation
          title: Aviation.
          text: Both sides bomb and interdict, in initiative order.
        - id: sides
          title: Each side in turn,
          text: "the one with the initiative first:"
          steps: [Reinforcements, Movement, Combat, Supply check]
        - id: turn-7
          title: Turn 7 only.
          text: >-
            The Nationalist may reinforce with both Navarrese Brigades and their cavalry and
            tanks: full movement, no combat.
        - id: reorganization
          title: Fire support reorganization.
          text: >-
            Used artillery goes back to the available box. So do used aircraft for 1 CP;
            otherwise roll maintenance for each. The turn ends.

- id: initiative
  title: Initiative
  rows: {kind: range}
  grid: |
    Turn | Who has it
    1-6  | Republican
    7    | Each player rolls a die as the turn starts: the higher has it. Reroll ties.
    8-14 | Nationalist
  ref: rule 2

- id: command-points
  title: Command points (CP)
  values: {points: 3}
  text: Each side has {points} a turn; resources can change that.
  grid:
    - [Use, Effect, Cost]
    - [Replacements, From turn 2., See 6.3]
    - - Fire support
      - Artillery and air support need no coordination roll (10.3.3).
      - 1 CP per combat
    - - Joint attack
      - Two or more divisions attack one hex together. Joint defense needs no coordination.
      - 1 MP per attack
    - - Air recovery
      - Aircraft used this turn become available with no maintenance roll (8.3).
      - 1 CP
  reading: readings/command-points.tsv

- id: maintenance
  title: Aviation maintenance
  rows: {kind: roll, dice: 1d6}
  grid: |
    Die | Republican | Nationalist
    1-2 | Delayed    | Delayed
    3   | Delayed    | Available
    4-6 | Available  | Available
  text: Each air unit in the used box rolls.
  values: {delay: 2}
  legend:
    Delayed: Returns in {delay} turns as a reinforcement.
    Available: Goes to the available box.
  tints: {Delayed: bad, Available: good}

- id: bombing
  title: Bombing
  layout: sideways
  rows: {kind: roll, dice: 1d6}
  text: >-
    In the aviation segment, one marker a turn may bomb one enemy unit. That marker is then spent
    for the turn.
  grid: |
    Die | Target
    1-3 | No effect
    4-6 | Loses 1 step
  tints: {No effect: quiet, Loses 1 step: defender}
  notes:
    - A one-step unit can be eliminated this way.
  reading: readings/bombing.tsv

- id: interdiction
  title: Air interdiction
  values: {cost: 1}
  text: |
    - Place an air marker in a hex. Enemy units pay **+{cost} MP** to cross it or any adjacent hex.
    - A unit that passes through an interdicted road or path hex loses the road or path bonus.

- id: counters
  title: Counters and markers
  grid:
    - [Piece, Shows]
    - - Unit
      - >-
        Historical ID, size (battalion), class (infantry), type (elite), side, entry turn,
        Combat Factor (CF), Movement Points (MP)
    - - Tank
      - Type, columns to the right in attack, Defense Factor, MP; the sample reads 0 +1 2
    - - Garrison
      - Type; the sample reads 0-4-0
    - - Markers
      - >-
        Turn, Command Points, objective hex, attack from Madrid, elite units, air support,
        artillery support, unsupplied, retreating, +1 elite replacement, +1 regular replacement,
        re-roll
  reading: readings/counters.tsv
