- id: eighth-army
  title: Forming the 8th Army
  side: Allied
  values: {cost: 12, limit: 6, rebuild: 1, defense: 1}
  text: |
    - **When:** if Britain wishes, on its next turn after it is at war with Germany, Italy or both.
    - **Where:** Eastern Egypt.
    - **Cost:** {cost} IPP, split as the Commonwealth nations like, within the minimums below.
    - **Losses:** rebuild a unit at its cost +{rebuild} IPP, up to {limit} units on the board.
    - **Benefit:** on African soil that was British at the start, its units defend at +{defense}.

- id: eighth-army-cost
  title: Who pays for the 8th Army
  side: Allied
  grid: |
    Nation             | Least IPP
    FEC                | 1
    ANZAC              | 1
    Canada*            | 0
    Other Commonwealth | 0
  legend:
    "*": May share the cost if you play the Canada at War Expansion.

- id: eighth-army-units
  title: The 8th Army's six units
  side: Allied
  grid: |
    Roundel                                     | Unit
    New and free, placed in Eastern Egypt       | <<
    2nd New Zealand Division                    | ANZAC infantry
    4th Indian Division                         | FEC infantry
    1st South African Division                  | South African infantry
    Roundels for units already in Eastern Egypt | <<
    7th British Armored Division                | Any British unit
    1st Army Tank Brigade                       | Any British unit
    4th Armored Brigade                         | Any British unit

- id: lrdg
  title: Long Range Desert Group
  side: Allied
  caption: LRDG or LRP
  grid: |
    Unit | Cost  | Move | Attack | Defense
    LRDG | 2 IPP | 1    | 2      | 2
  text: |
    A British Partisan unit that can also move and attack. Only one at a time, and only in Africa.
    It suffers no Desert combat penalty. Supply lines and rail moves are disrupted by it.

    ## Behind the lines

    - In Combat Movement it may enter an enemy territory without attacking, and stay there like a
      Partisan.
    - Next turn it may go deeper, even if enemy troops share its territory.
    - At any point in Non-Combat Movement it may head towards its own alliance's territory.

    ## Under attack behind the lines

    - Only infantry class units may attack it.
    - Instead of rolling to defend, it may **fade away**: no more combat, and it keeps its place.

- id: lrdg-raid
  title: LRDG raid
  side: Allied
  layout: sideways
  rows: {kind: roll, dice: 1d12}
  text: In place of a normal attack, the LRDG may attack the territory's IPP value.
  grid: |
    Roll      | Result
    2 or less | Success
    3-12      | No effect
  legend:
    Success: The enemy nation pays IPP to the bank.
  tints: {Success: defender, No effect: quiet}
