- id: events
  title: Random events
  text: These join the standard Random Events deck, whose procedure does not change.
  total: 7
  cards:
    - id: siesta
      count: 1
      title: But it's Siesta!
      text: No movement this turn, except by Moroccans, Italians and Internationalists. Fire is unaffected.
    - id: trotskyites
      count: 1
      title: Those bloody Trotskyites!
      text: >-
        Roll 1d6 for one Republican unit after another, and stop at the first 1. The nearest
        friendly unit fires on that unit.
    - id: cut-lines
      count: 2
      title: The Lines have been cut!
      text: >-
        Roll 1d6: 1–2 Nationalist, 3–4 Republican. Halve that player's next Cpts roll,
        rounding up.
    - id: shot
      count: 1
      title: Oh no, he just got shot!
      text: >-
        A Nationalist commander falls. Halve the next Nationalist Cpts roll, this turn or next,
        rounding up.
    - id: una-y-grande
      count: 1
      title: España, Una y Grande!
      text: >-
        Franco is on the radio. Nationalist moves cost no Cpts in the coming movement phase,
        leaving the whole roll for rallying.
    - id: no-pasaran
      count: 1
      title: No Pasarán!
      text: >-
        La Pasionaria is on the radio. Republican moves cost no Cpts in the coming movement phase,
        leaving the whole roll for rallying.

- id: nationalist-support
  title: Nationalist support deck
  side: Nationalist
  card_size: 44x60mm
  total: 10
  cards:
    - {id: air-strike, count: 1, title: One air strike}
    - {id: artillery, count: 4, title: One artillery bombardment}
    - {id: none, count: 5, title: No support this turn}

- id: republican-support
  title: Republican support deck
  side: Republican
  card_size: 44x60mm
  total: 10
  cards:
    - {id: air-strike, count: 1, title: One air strike}
    - {id: artillery, count: 3, title: One artillery bombardment}
    - {id: none, count: 6, title: No support this turn}
