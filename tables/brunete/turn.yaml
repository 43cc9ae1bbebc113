- id: sequence
  title: Sequence of play
  icon: arrow-clockwise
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
          title: Vallecas Corps offensive.
          text: From Madrid, until it is canceled.
        - id: aviation
          title: Aviation.
          text: Both sides bomb and interdict, in initiative order.
        - id: sides
          title: Player turns.
          text: "The side with the initiative does all of these, then the other:"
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
  icon: flag
  rows: {kind: range}
  grid: |
    Turn | Who has it
    1-6  | Republican
    7    | Each player rolls a die as the turn starts: the higher has it. Reroll ties.
    8-14 | Nationalist
  colors:
    - {fill: "#f3cfc4", rows: 1-6}
    - {fill: "#c3d3e8", rows: 8-14}
  ref: rule 2

- id: command-points
  title: Command points (CP)
  icon: star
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
  icon: plane
  color: "#2f4f6f"
  rows: {kind: roll, dice: 1d6}
  grid: |
    Die | Republican | Nationalist
    1-2 | Delayed    | Delayed
    3   | Delayed    | Available
    4-6 | Available  | Available
  text: Roll for each air unit in the used box.
  values: {delay: 2}
  legend:
    Delayed: Returns in {delay} turns as a reinforcement.
    Available: Goes to the available box.
  tints: {Delayed: bad, Available: good}

- id: bombing
  title: Bombing
  icon: explosion
  color: "#2f4f6f"
  layout: sideways
  rows: {kind: roll, dice: 1d6}
  text: >-
    In the aviation segment, one marker a turn may bomb one enemy unit. That marker is then spent
    for the turn.
  grid: |
    Die | Target
    1-3 | No effect
    4-6 | Loses 1 step
  tints: {No effect: quiet, Loses 1 step: bad}
  notes:
    - A one-step unit can be eliminated this way.
  reading: readings/bombing.tsv

- id: interdiction
  title: Air interdiction
  icon: warning
  color: "#2f4f6f"
  values: {cost: 1}
  text: |
    - Place an air marker in a hex. Enemy units pay **+{cost} MP** to cross it or any adjacent hex.
    - A unit that passes through an interdicted road or path hex loses the road or path bonus.

- id: counters
  title: Counters and markers
  icon: infantry
  counters:
    - title: Infantry battalion
      color: "#2f5586"
      symbol: infantry
      symbol_color: "#f2d98a"
      size: battalion
      top_left: ID
      right: T
      bottom_left: CF
      bottom_right: MP
      callouts:
        top_left: Historical ID
        size: Size
        symbol: Class and type (elite)
        right: Entry turn
        color: Side (Nationalist)
        bottom_left: Combat Factor
        bottom_right: Movement Points
    - title: Tanks
      color: "#e79a86"
      symbol: armor
      bottom: 0 +1 2
      callouts:
        bottom: Columns right in attack, Defense Factor, MP
    - title: Garrison
      color: "#d9cfb8"
      symbol: garrison
      bottom: 0-4-0
      callouts: {symbol: Type}
  notes:
    - >-
      **Markers:** turn, Command Points, objective hex, attack from Madrid, elite units, air
      support, artillery support, unsupplied, retreating, +1 elite replacement, +1 regular
      replacement, re-roll.
