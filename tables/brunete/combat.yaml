- id: combat
  title: Combat results
  icon: swords
  layout: wide
  scale: 1.5
  header: 2
  rows: {kind: roll, dice: 1d6}
  columns: {kind: odds, round: down, below: clamp, above: clamp}
  grid: |
    Dice | Combat factors ratio (CF) | <<   | <<      | <<   | <<   | <<   | <<   | <<
    ^^   | 1/2                       | 1/1  | 1,5 / 1 | 2/1  | 3/1  | 4/1  | 5/1  | 6/1
    1    | 2*/-                      | 2*/- | 1*/-    | 1*/- | 2*/1 | 1*/1 | 1*/1 | -^/R
    2    | 2*/-                      | 1*/- | 1*/-    | 2^/1 | 1^/1 | 1^/1 | 1/R  | 1/1R
    3    | 1^/-                      | 1^/- | 2^/1    | 1/1  | 1/1  | 1/R  | -/R  | -/1R
    4    | 1/-                       | 2/1  | 1/1     | 1/1  | 1/R  | -/R  | 1/1R | -/2R
    5    | 2/1                       | 1/1  | 1/1     | 1/R  | -/R  | 1/1R | -/1R | -/2R
    6    | 1/1                       | 1/1  | 1/R     | -/R  | 1/1R | -/1R | -/2R | -/3R
  print_as:
    "1,5 / 1": 1.5/1
  split: attacker/defender
  values: {tank-turns: 3, long-retreat: 2, short-retreat: 1}
  legend:
    "#": Steps lost.
    "-": No loss.
    "*": If tanks attack, 1 tank unit is also eliminated.
    "^": If a tank unit attacks, it also leaves the map, and returns {tank-turns} turns later.
    "R": >-
      The defender must retreat {long-retreat} hexes. On a **green R**, {short-retreat} hex instead,
      and in defensive terrain it may try stubborn defense.
  tints: {"#": same 2, R: same 2, "*": same, "^": same}
  colors:
    - {ink: "#8f0f0f", code: "*"}
    - {ink: "#8f0f0f", code: "^"}
  chances:
    - {title: Attacker loses a step, codes: "#", of: attacker}
    - {title: Defender loses a step, codes: "#", of: defender}
    - {title: Defender retreats, codes: R}
  modifiers:
    - {id: river, attack: -1, each: yes, when: CF for each unit that attacks across a river hexside}
    - {id: mountain, shift: -1, group: Defensive terrain (cumulative), when: Mountain}
    - {id: forest, shift: -1, group: Defensive terrain (cumulative), when: Forest}
    - {id: town, shift: -1, group: Defensive terrain (cumulative), when: Town}
    - {id: vertex, shift: -1, group: Defensive terrain (cumulative), when: Vertex}
    - id: defense-support
      shift: -1
      each: yes
      max: 2
      group: For the defender
      when: Each artillery or air marker in defense
    - id: elite-defense
      shift: -1
      group: For the defender
      when: Half or more of the defending steps are elite (optional)
    - id: attack-support
      shift: +1
      each: yes
      max: 3
      group: For the attacker
      when: Each artillery or air marker in attack
    - id: elite-attack
      shift: +1
      group: For the attacker
      when: Half or more of the attacking steps are elite (optional)
    - id: tank-company
      shift: +1
      group: For the attacker
      when: A Republican tank company (only one per attack)
    - {id: from-4-hexes, shift: +1, group: Attack from several hexes, when: From 4 hexes}
    - id: from-5-hexes
      shift: +2
      excludes: from-4-hexes
      group: Attack from several hexes
      when: From 5 hexes
    - id: from-6-hexes
      shift: +3
      excludes: [from-4-hexes, from-5-hexes]
      group: Attack from several hexes
      when: From 6 hexes
  reading: readings/combat.tsv
  examples:
    - {attack: 11, defend: 5, with: [river=2, town, attack-support=4], roll: 4, expect: 1/R}
    - {attack: 9, defend: 2, with: [forest, mountain], roll: 2, expect: 2^/1}

- id: surrounding
  title: Attack from several hexes
  icon: target
  values: {from-4: 1, from-5: 2, from-6: 3}
  maps:
    - title: 4 hexes
      text: "{from-4} col. right"
      hexes:
        - {at: center, counter: {color: "#4f78ab", symbol: infantry}}
        - {at: [SW, NW, N, NE], counter: {color: "#f0c25e", symbol: infantry}}
      arrows:
        - {from: [SW, NW, N, NE], to: center}
    - title: 5 hexes
      text: "{from-5} col. right"
      hexes:
        - {at: center, counter: {color: "#4f78ab", symbol: infantry}}
        - {at: [SW, NW, N, NE, SE], counter: {color: "#f0c25e", symbol: infantry}}
      arrows:
        - {from: [SW, NW, N, NE, SE], to: center}
    - title: 6 hexes
      text: "{from-6} col. right"
      hexes:
        - {at: center, counter: {color: "#4f78ab", symbol: infantry}}
        - {at: [SW, NW, N, NE, SE, S], counter: {color: "#f0c25e", symbol: infantry}}
      arrows:
        - {from: [SW, NW, N, NE, SE, S], to: center}

- id: terrain
  title: Terrain
  icon: hex
  color: "#4a5a23"
  picture_size: 1.5
  header: 2
  grid: |
    Terrain            | Cost in MP | <<             | Combat
    ^^                 | Infantry   | Tanks, cavalry | ^^
    Clear              | 1          | 1              | No effect
    Mountain           | 2          | 3              | 1 col. left
    Forest             | 2          | 3              | 1 col. left
    River hexside      | +1*        | +1*            | -1 CF per unit
    Road               | 1          | 1              | No effect
    Path               | 1          | 1              | No effect
    Vertex             | ot         | ot             | 1 col. left
    Town               | ot         | ot             | 1 col. left
    Objective hex      | ot         | ot             | No effect
    Entry point        | ot         | ot             | No effect
    Initial front line | ot         | ot             | No effect
    Non-playable       | Prohibited | <<             | <<
  pictures:
    Clear: clear
    Mountain: mountain
    Forest: woods
    River hexside: river
    Road: main-road
    Path: track
    Vertex: summit
    Town: town
    Objective hex: objective
    Entry point: entry
    Initial front line: front-line
    Non-playable: impassable
  legend:
    "ot": Use the other terrain in the hex.
    "*": Not paid on a road or path. Tanks can cross a river only by road or path.
  tints: {ot: quiet, No effect: quiet, Prohibited: alert}
  notes:
    - Entry points are for reinforcements and supply.
  reading: readings/terrain.tsv

- id: road-bonus
  title: Road and path bonus
  icon: arrow-right
  color: "#4a5a23"
  caption: extra MP
  text: For a unit that neither enters nor leaves an enemy ZoC.
  grid: |
    Whole move by       | Infantry | Tanks, cavalry
    Road                | +3       | +5
    Road and path mixed | +2       | +3
  reading: readings/road-bonus.tsv

- id: stubborn-defense
  title: Stubborn defense
  icon: shield
  caption: 1d6 per unit
  rows: {kind: roll, dice: 1d6}
  text: Only against a **green R**, and only in defensive terrain (mountain, forest, town, vertex).
  grid: |
    Die | Regular unit        | Other unit
    1-4 | Fails               | Fails
    5   | Holds, loses 1 step | Holds
    6   | Holds               | Holds
  tints: {Fails: bad, Holds: good 2, "Holds, loses 1 step": good}

- id: coordination
  title: Coordination
  icon: artillery
  color: "#2f4f6f"
  caption: 1d6 per marker
  ref: 10.3.3
  layout: sideways
  rows: {kind: roll, dice: 1d6}
  text: Roll for each artillery or air support marker, unless you paid a CP for this combat.
  grid: |
    Die | Result
    1-2 | No support
    3-6 | Supports
  tints: {No support: bad, Supports: good}
  reading: readings/coordination.tsv
