- id: barrage
  title: Barrage
  icon: explosion
  color: "#27496d"
  header: 2
  rows: {kind: roll, dice: 2d6}
  columns: {kind: range, below: clamp, above: clamp}
  grid: |
    Dice      | Total Artillery or Air Points | <<  | <<  | <<    | <<    | <<
    ^^        | 1-2                           | 3-5 | 6-9 | 10-14 | 15-18 | 19+
    5 or less | —                             | —   | —   | —     | —     | —
    6         | —                             | —   | —   | —     | —     | DG
    7         | —                             | —   | —   | —     | DG    | DG
    8         | —                             | —   | —   | DG    | DG    | DG
    9         | —                             | —   | DG  | DG    | DG    | DG
    10        | —                             | DG  | DG  | DG    | DG    | 1
    11        | DG                            | DG  | DG  | DG    | 1     | 1
    12        | DG                            | DG  | DG  | 1     | 1     | 2
  legend:
    "—": No result.
    "DG": Hex Disorganized.
    "#": "Hex Disorganized; # steps lost."
  tints: {DG: defender, "#": defender 2}
  chances:
    - {title: Disorganized, codes: [DG, "#"]}
    - {title: Loses a step, codes: "#"}
  modifiers:
    - id: exposed
      shift: +1
      when: Spotter in the hills around Brihuega, or motorized target on any road
    - {id: cover, shift: -1, when: Target is in any village or hill hex (unless 1.17b applies)}
    - {id: unspotted, shift: -2, when: The barrage is unspotted}
  reading: readings/barrage.tsv

- id: air-points
  title: Air points
  icon: plane
  color: "#27496d"
  header: 2
  rows: {kind: range}
  columns: {kind: roll, dice: 1d6}
  grid: |
    Turn | One Die | <<  | <<  | <<  | <<  | <<
    ^^   | 1       | 2   | 3   | 4   | 5   | 6
    1-2  | —       | —   | —   | 0-1 | 0-1 | 0-1
    3    | —       | —   | —   | —   | 1   | 1
    4    | —       | —   | —   | —   | —   | 1
    5    | 3       | 4   | 4-1 | 5-1 | 5-2 | 5-2
    6    | 1       | 1   | 1   | 1   | 2   | 2-1
    7    | 1       | 2   | 2   | 2   | 3-1 | 3-1
    8    | 1       | 1-1 | 2-1 | 2-1 | 3-2 | 3-2
    9    | 3       | 4-1 | 4-1 | 5-2 | 5-2 | 5-2
    10   | 3       | 3   | 4-1 | 4-1 | 5-1 | 5-2
    11   | 2       | 3   | 3-1 | 4-1 | 4-1 | 5-2
  legend:
    "—": No air points.
    "#": Republican Air Points. The heavier the shading, the more.
    "-#": Italian Air Points, on a second roll only.
  tints: {"#": good}
  colors:
    - {ink: "#1b3f8f", code: "-#"}
  flow:
    - "Roll: the Republicans get the **first** figure"
    - text: Optional Italian Air Force?
      branches:
        - {when: No, text: Ignore the second figure, to: end}
        - Yes
    - "Roll again: the Italians get the figure **after the dash**"
  chances:
    - {title: Italians get points, codes: "-#"}
  reading: readings/air-points.tsv

- id: tank-vs-tank
  title: Tank vs. tank
  icon: armor
  color: "#4d4a45"
  caption: 1d6 for each side
  markup: yes
  layout: sideways
  rows: {kind: roll, dice: 1d6}
  grid: |
    Dice      | Effect
    3 or less | —
    4         | 1
    5         | 1
    6+        | D
  legend:
    "—": No result.
    "1": A two-step unit loses a step; a one-step unit is Disabled.
    "D": A two-step unit is Disabled; a one-step unit is destroyed.
  tints: {"1": bad, D: bad 2}
  modifiers:
    - id: red-flamethrower
      group: "![](red-die-5) Red die: effect on Republican armor"
      roll: +2
      when: Nationalist armor is a Flamethrower
    - id: red-t26
      group: "![](red-die-5) Red die: effect on Republican armor"
      roll: -1
      when: Republican armor is a T-26
    - id: white-t26
      excludes: [red-flamethrower, red-t26]
      group: "![](die-5) White die: effect on Nationalist armor"
      roll: +1
      when: Republican armor is a T-26
  reading: readings/tank-vs-tank.tsv

- id: tank-after-combat
  title: Tank after combat
  icon: anti-tank
  color: "#4d4a45"
  layout: sideways
  rows: {kind: roll, dice: 1d6}
  grid: |
    Dice      | Effect
    5 or less | —
    6+        | Disabled
  legend:
    "—": No result.
    "Disabled": The tank unit or units are Disabled.
  tints: {Disabled: bad}
  modifiers:
    - {id: anti-tank, roll: +1, when: Defender uses Anti-Tank Weapons}
    - {id: village, roll: +1, when: Defender is in a Village hex of any type}
  reading: readings/tank-after-combat.tsv

- id: interdiction
  title: Interdiction
  icon: target
  color: "#27496d"
  layout: sideways
  rows: {kind: roll, dice: 1d6}
  grid: |
    Die | Effect
    1   | —
    2   | —
    3   | DG
    4   | DG
    5   | Stop
    6+  | 1
  legend:
    "—": No result.
    "DG": The unit is Disorganized.
    "Stop": Disorganized, and its move ends.
    "1": Disorganized, its move ends, and it loses one step.
  tints: {DG: defender, Stop: defender 2, "1": defender 3}
  modifiers:
    - {id: forced-retreat, roll: +2, when: Target unit is making a Forced Retreat}
    - {id: traffic-jam, roll: +1, when: Target hex is a Traffic Jam}
  reading: readings/interdiction.tsv
