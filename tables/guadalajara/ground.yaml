- id: terrain
  title: Terrain effects
  icon: hex
  color: "#3f5a2a"
  picture_size: 2
  header: 2
  grid: |
    Feature       | Movement                              | <<        | <<   | Combat
    ^^            | Leg                                   | Motorized | Tank | ^^
    Open          | 2                                     | P         | 6    | ne
    Village       | 1                                     | 1         | 1    | D x2
    Minor Village | ot                                    | ot        | ot   | Shift 1 Col Left
    Palacio       | ot                                    | ot        | ot   | D x2
    Woods         | 3                                     | P         | 4    | D x2
    Hills         | 3                                     | P         | 4    | D x2
    Wooded Hills  | 4                                     | P         | 6    | D x2
    Main Road     | 1/2                                   | 1/2       | 1/2  | ot
    Sec'dry Road  | 1                                     | 1/2       | 1    | ot
    Track         | 1                                     | 1         | 2    | ot
    Railroad      | 1                                     | P         | ot   | ot
    Minor River   | +2                                    | P         | +4   | A x1/2
    River         | All*                                  | P         | P    | A x1/6
    Bridge        | Negates River and Minor River Effects | <<        | <<   | A x1/2
  print_as:
    Sec'dry Road: Secondary Road
    Shift 1 Col Left: 1 col. left
  pictures:
    Open: clear
    Village: town
    Minor Village: village
    Palacio: manor
    Woods: woods
    Hills: hills
    Wooded Hills: wooded-hills
    Main Road: main-road
    Sec'dry Road: road
    Track: track
    Railroad: railroad
    Minor River: stream
    River: river
    Bridge: bridge
  legend:
    "ot": Use the other terrain in the hex.
    "P": Movement prohibited.
    "ne": No effect.
    "D x2": Defender's strength doubled.
    "A x1/2": Attacker's strength halved.
    "A x1/6": Attacker's strength cut to a sixth.
    "*": Infantry only; prohibited to all other units.
  tints: {P: alert, ot: quiet, ne: quiet}
  reading: readings/terrain.tsv

- id: combat
  title: Combat
  icon: swords
  scale: 1.35
  header: 2
  rows: {kind: roll, dice: 2d6}
  columns: {kind: odds, round: down, below: clamp, above: clamp}
  grid: |
    Dice plus DRM | Odds | <<   | <<   | <<   | <<
    ^^            | 1:2  | 1:1  | 2:1  | 3:1  | 4:1
    <1            | A3r3 | A2r2 | A1r2 | A1r1 | A1r1
    1             | A2r2 | A1r2 | A1r1 | A1r1 | Ar2
    2             | A1r2 | A1r1 | A1r1 | Ar1  | A2
    3             | A1r1 | A1r1 | Ar1  | A1   | -
    4             | A1r1 | Ar1  | A1   | -    | -
    5             | Ar1  | A1   | -    | -    | Dr1
    6             | A1   | -    | -    | Dr1  | Dr2
    7             | -    | -    | Dr1  | D1   | D2
    8             | -    | Dr1  | D1   | D1r1 | D1r1
    9             | Dr1  | D1   | D1r1 | D1r2 | D1r2
    10            | D1   | D1r1 | D1r2 | D2r2 | D2r2
    11            | D1r1 | D1r2 | D2r2 | D2r3 | D2r3
    12+           | D1r2 | D2r2 | D2r3 | D3r3 | D3r4
  legend:
    "A#": "Attacker loses # steps."
    "D#": "Defender loses # steps."
    "Ar#": "Attacker retreats # hexes."
    "Dr#": "Defender retreats # hexes."
    "r#": "That side also retreats # hexes."
    "-": No result.
  tints: {"A#": attacker 2, "D#": defender 2, "Ar#": attacker, "Dr#": defender, "r#": same}
  chances:
    - {title: Attacker loses a step, codes: "A#"}
    - {title: Defender loses a step, codes: "D#"}
  modifiers:
    - id: armor
      roll: ±n
      group: Die roll modifiers (DRM)
      when: "Only one side has armor: use the Armor DRM on its counter"
    - id: flamethrowers-attack
      roll: +3
      group: Die roll modifiers (DRM)
      when: Flamethrower Engineers attack
    - id: brihuega
      roll: +2
      group: Die roll modifiers (DRM)
      when: Brihuega is attacked from above
      ref: 1.17c
    - id: panic
      roll: +1
      group: Die roll modifiers (DRM)
      when: Any defending unit is in Panic Status
    - id: anti-tank
      roll: -1
      group: Die roll modifiers (DRM)
      when: Defender has Anti-Tank Weapons
    - id: flamethrowers-defend
      roll: -3
      group: Die roll modifiers (DRM)
      when: Flamethrower Engineers defend
  modifiers_from:
    - table: terrain
      column: Combat
      means:
        "D x#": {defend: "x#"}
        "A x#": {attack: "x#"}
        "Shift # Col Left": {shift: "-#"}
      none: [ne, ot]
  reading: readings/combat.tsv
  examples:
    - {attack: 12, defend: 2, with: [minor-river, woods, panic], roll: 8, expect: D1}
    - {attack: 9, defend: 3, with: [minor-village, flamethrowers-defend], roll: 2, expect: A1r2}

- id: reading-a-result
  title: Reading a result
  icon: arrow-right
  maps:
    - text: >-
        **D1r2:** the defender loses 1 step and retreats 2 hexes.
      pointy: yes
      rings: 0
      hexes:
        - {at: W, counter: {color: "#f5c451", symbol: infantry}}
        - {at: center, counter: {color: "#3f74ad", symbol: infantry, bottom: "-1"}}
        - {at: [E, E+E]}
      arrows:
        - {from: W, to: center}
        - {from: center, via: E, to: E+E, kind: retreat}

- id: attrition
  title: Attrition
  icon: skull
  color: "#3f5a2a"
  layout: sideways
  rows: {kind: roll, dice: 1d6}
  grid: |
    Die       | Effect
    4 or less | No Effect
    5 or more | Stack loses one step
  tints: {No Effect: quiet, Stack loses one step: bad}
  modifiers:
    - {id: italian, roll: +1, when: Stack has an Italian Volunteer unit}
    - {id: tank, roll: +1, when: Stack has a tank unit}
    - id: steady
      roll: -1
      when: Every unit in it is Communist, International Brigades or Spanish Nationalist
    - {id: hq, roll: -1, when: Stack has one or more HQ units}
  notes:
    - The loss falls first on a unit that gave the stack a positive modifier. If several did, the owner picks.
  reading: readings/attrition.tsv
