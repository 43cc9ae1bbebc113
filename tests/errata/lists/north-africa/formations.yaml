- id: formations
  title: Special formations
  layout: wide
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
  notes:
    - Limits count only units now in play, so losses can be bought again.
    - >-
      The author suggests that the Afrika Korps Expansion's own rules apply if you play with it,
      and that the Special Operations Forces Expansion's replace those of the LRDG.

- id: italian-command
  title: Italian command
  side: Axis
  values: {units: 3}
  text: |
    At any point in the game, but only in Africa:

    1. Italy may open its turn by taking over up to **{units}** German Afrika Korps units.
    2. They move and fight as Italian units, and Italy chooses the casualties.
    3. Germany may reclaim them during its Non-Combat Movement. They stay put for that phase, and
       count as German in the following player turn.

- id: surrender
  title: Italian surrender
  side: Axis
  layout: sideways
  rows: {kind: roll, dice: 1d12}
  text: Every attack or defense roll of Italian regular infantry (not Airborne, Mountain or the like).
  grid: |
    Roll | Result
    1-11 | Fights on
    12   | Surrenders
  legend:
    Surrenders: Remove the unit as a casualty.
  tints: {Fights on: quiet, Surrenders: bad}
