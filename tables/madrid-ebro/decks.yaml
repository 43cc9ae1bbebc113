- id: events
  title: Random events
  icon: warning
  text: These join the standard Random Events deck, whose procedure does not change.
  total: 7
  cards:
    - id: siesta
      icon: sun
      count: 1
      title: But it's Siesta!
      text: No movement this turn, except by Moroccans, Italians and Internationalists. Fire is unaffected.
    - id: trotskyites
      icon: swords
      count: 1
      title: Those bloody Trotskyites!
      text: >-
        Roll 1d6 for each Republican unit in turn, and stop at the first 1. The nearest
        friendly unit fires on that unit.
    - id: cut-lines
      icon: pictures/cut-line.svg
      count: 2
      title: The Lines have been cut!
      text: >-
        Roll 1d6: 1–2 Nationalist, 3–4 Republican. Halve that player's next Cpts roll,
        rounding up.
    - id: shot
      icon: skull
      count: 1
      title: Oh no, he just got shot!
      text: >-
        A Nationalist commander falls. Halve the next Nationalist Cpts roll, this turn or next,
        rounding up.
    - id: una-y-grande
      icon: pictures/radio.svg
      count: 1
      title: España, Una y Grande!
      text: >-
        Franco is on the radio. Nationalist moves cost no Cpts in the coming movement phase,
        leaving the whole roll for rallying.
    - id: no-pasaran
      icon: pictures/radio.svg
      count: 1
      title: No Pasarán!
      text: >-
        La Pasionaria is on the radio. Republican moves cost no Cpts in the coming movement phase,
        leaving the whole roll for rallying.

- id: nationalist-support
  title: Nationalist support deck
  side: Nationalist
  color: "#1d3f6e"
  icon: pictures/nationalist.svg
  values: {aircraft: +1}
  text: Rigid artillery, **Normal** volume of fire. **{aircraft}** on the roll for aircraft type.
  card_size: 44x60mm
  total: 10
  cards:
    - {id: air-strike, count: 1, title: One air strike, icon: plane}
    - {id: artillery, count: 4, title: One artillery bombardment, icon: explosion}
    - {id: none, count: 5, title: No support this turn, icon: prohibited}

- id: republican-support
  title: Republican support deck
  side: Republican
  color: "#c8202a"
  icon: pictures/republican.svg
  values: {aircraft: -1}
  text: Rigid artillery, **Low** volume of fire. **{aircraft}** on the roll for aircraft type.
  card_size: 44x60mm
  total: 10
  cards:
    - {id: air-strike, count: 1, title: One air strike, icon: plane}
    - {id: artillery, count: 3, title: One artillery bombardment, icon: explosion}
    - {id: none, count: 6, title: No support this turn, icon: prohibited}
