- id: afv
  title: AFV capabilities
  layout: wide
  grid: |
    Type          | Movement | Armour Value | AT Die | Soft Die | Assault Attack Die | Note
    Pz IA         | 15cm     | 2            | -      | HMG      | d10                |
    Pz I 20mm     | 15cm     | 2            | d4     | d4       | d8                 |
    Pz IB         | 20cm     | 2            | -      | HMG      | d10                |
    Pz I Befehl   | 20cm     | 2            | -      | HMG      | d6                 | No turret
    CV 33         | 20cm     | 3            | -      | HMG      | d6                 | No turret
    CV 33/Lf      | 15cm     | 2            | -      | -        | d20                | Flamethrower
    Schneider CA1 | 5cm      | 1            | d6     | d6 + HMG | d4                 | No turret
    FT-17         | 10cm     | 2            | d4     | d6       | d8                 |
    T-26B         | 20cm     | 4            | d8     | d6/HMG   | d8                 |
    BT-5          | 25cm     | 4            | d8     | d6/HMG   | d10                |
    BA-6          | 30cm     | 2            | d8     | d6       | d6                 | Armoured Car
    UNL-35        | 30cm     | 1            | -      | HMG      | d6                 | Armoured Car
    Lancia IZM    | 25cm     | 1            | -      | HMG      | d8                 | Armoured Car
    FA-I          | 35cm     | 2            | -      | HMG      | d6                 | Armoured Car
    Arm. Lorry    | 20cm     | 1            | -      | -        | d4/d8              | Special rule
  legend:
    "/": The owner picks one, the gun or the machine gun.
    "+": Both may fire, under strict LOS rules.
  modifiers:
    - {id: short, roll: +1, when: Short range}
    - {id: long, roll: -1, when: Long range, excludes: short}

- id: at-guns
  title: Anti-tank guns
  grid:
    - [Die, Gun]
    - [d4, "20mm; 37mm (short); 45mm infantry gun"]
    - [d6, "37mm (long); 65, 70, 75, 76, 77, 80 or 87mm infantry, mountain or field gun"]
    - [d8, "45-47mm AT; 100, 105, 107, 114, 122, 127, 149, 150, 152 or 155mm howitzer or field gun"]
  modifiers:
    - {id: short, roll: +1, when: Short range}
    - {id: long, roll: -1, when: Long range, excludes: short}
  notes:
    - "88mm FLAK18 (Legion Condor): present in Spain, but probably saw no AT use."

- id: militia
  title: Militia command points
  rows: {kind: roll, dice: 1d6}
  columns: {default: Cpts}
  text: A Green army rolls here for its command points (Cpts).
  grid: |
    Die | Cpts | Note
    1   | 0    | Argument and confusion
    2   | 1    |
    3   | 2    |
    4   | 2    |
    5   | 3    |
    6   | 6    | A burst of zeal
  tints: {"#": good}

- id: cut-lines
  title: Whose lines are cut
  layout: sideways
  rows: {kind: roll, dice: 1d6}
  grid: |
    Die | Who suffers
    1-2 | Nationalist
    3-4 | Republican
