- id: eighth-army
  title: 8th Army
  side: Allied
  icon: pictures/eighth-army.svg
  caption: Eastern Egypt
  values: {cost: 12, share: 1, limit: 6, rebuild: 1, defense: 1}
  text: |
    Britain may form it on its next turn after it is at war with Germany, Italy or both.

    - **Cost: {cost} IPP**, split as the Commonwealth nations like, but FEC and ANZAC each pay at
      least {share}. With the Canada at War Expansion, Canada may pay too.
    - **+{defense} Defense** in originally British territory in Africa.
    - **Losses:** rebuild a unit at its cost +{rebuild} IPP, up to {limit} on the board.
  grid: |
    Roundel                                          | Unit
    Place free in Eastern Egypt, as new units        | <<
    2nd New Zealand Division                         | ANZAC infantry
    4th Indian Division                              | FEC infantry
    1st South African Division                       | South African infantry
    Put under British units already in Eastern Egypt | <<
    7th British Armored Division                     | Any British unit
    1st Army Tank Brigade                            | ^^
    4th Armored Brigade                              | ^^
  pictures:
    2nd New Zealand Division: infantry
    4th Indian Division: infantry
    1st South African Division: infantry
    7th British Armored Division: armor
    1st Army Tank Brigade: armor
    4th Armored Brigade: armor

- id: lrdg
  title: Long Range Desert Group
  side: Allied
  color: "#a4481c"
  icon: pictures/lrdg.svg
  caption: LRDG or LRP
  values: {cost: 2, move: 1, attack: 2, defense: 2}
  text: |
    A British Partisan unit that can also move and attack. Only one at a time, and only in Africa.
    It suffers no Desert combat penalty, and it disrupts supply lines and rail movement.

    ## Behind the lines

    - In Combat Movement it may enter an enemy territory without attacking, and stay there like a
      Partisan.
    - Next turn it may go deeper, even if enemy troops share its territory.
    - At any point in Non-Combat Movement it may head towards its own alliance's territory.

    ## Under attack behind the lines

    - Only infantry class units may attack it.
    - Instead of rolling to defend, it may **fade away**: the combat ends, and it stays there.
  counters:
    - color: "#ecd29a"
      symbol: pictures/truck.svg
      top_left: "{cost} IPP"
      bottom_left: "{attack}"
      bottom: "{defense}"
      bottom_right: "{move}"
      callouts:
        top_left: Cost
        bottom_left: Attack, or raid
        bottom: Defense
        bottom_right: Movement

- id: lrdg-raid
  title: LRDG raid
  side: Allied
  color: "#a4481c"
  icon: explosion
  layout: sideways
  rows: {kind: roll, dice: 1d12}
  text: In place of a normal attack, the LRDG may attack the territory's IPP value.
  grid: |
    Roll      | Result
    2 or less | Success
    3-12      | No effect
  legend:
    Success: The enemy nation pays IPP to the bank.
  tints: {Success: "#f3cf7a", No effect: quiet}
