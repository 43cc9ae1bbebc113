- id: formations
  title: Special formations
  layout: wide
  scale: 1.05
  grid:
    - [Formation, Nation, Cost, Limit, Benefit]
    - - Afrika Korps
      - Germany
      - Any land unit, at its cost +1 IPP
      - 8
      - >-
        In Africa: no -1 Attack for Desert, and vehicle class units do not retreat on a 12
        when they attack in Desert.
    - - Littorio and Ariete
      - Italy
      - "Vehicle class only: build at cost +1 IPP, or upgrade a unit for 1 IPP"
      - 2
      - ^^
    - - 8th Army
      - Britain
      - 12 IPP to form; rebuild at unit cost +1 IPP
      - 6
      - +1 Defense in Africa, in territory that was originally British.
    - - LRDG
      - Britain
      - 2 IPP
      - 1
      - "Africa only: ignores Desert combat penalties, moves behind the lines and raids IPP."
  picture_size: 2
  pictures:
    Afrika Korps: pictures/germany.svg
    Littorio and Ariete: pictures/italy.svg
    8th Army: pictures/eighth-army.svg
    LRDG: pictures/lrdg.svg
  colors:
    - {fill: "#dcdfe3", rows: Afrika Korps, columns: [Formation, Nation, Cost, Limit]}
    - {fill: "#d5e8d6", rows: Littorio and Ariete, columns: [Formation, Nation, Cost, Limit]}
    - {fill: "#f5e6bf", rows: 8th Army, columns: [Formation, Nation, Cost, Limit]}
    - {fill: "#f6d9c4", rows: LRDG, columns: [Formation, Nation, Cost, Limit]}
  notes:
    - The limit counts units on the board. Destroyed units may be rebuilt.
    - >-
      Suggested: with the Afrika Korps Expansion, all its rules apply. With the Special Operations
      Forces Expansion, its rules replace the LRDG's.
  reading: readings/formations.tsv

- id: italian-command
  title: Italian command
  side: Axis
  color: "#2f6b45"
  icon: pictures/italy.svg
  values: {units: 3}
  text: At any point in the game, but only in Africa.
  steps:
    - At the start of its turn, Italy may take command of up to **{units} Afrika Korps units**.
    - They move and fight as Italian units, and Italy chooses the casualties.
    - >-
      Germany may take them back in its Non-Combat Movement. They cannot move in that phase, and
      stay German for the next player turn.

- id: surrender
  title: Italian surrender
  side: Axis
  color: "#2f6b45"
  icon: white-flag
  caption: No extra roll
  layout: sideways
  rows: {kind: roll, dice: 1d12}
  text: >-
    Italian **regular infantry** (not Airborne, Mountain or the like) surrenders if its normal
    attack or defense roll is a 12.
  grid: |
    Combat roll | Result
    1-11        | Fights on
    12          | Surrenders
  legend:
    Surrenders: Remove as a casualty.
  tints: {Fights on: quiet, Surrenders: "#f2b8ad"}
