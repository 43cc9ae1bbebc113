- id: crete
  title: Crete
  caption: Operation Mercury
  values: {sea-zone: 81}
  text: >-
    Originally British territory in **Sea Zone {sea-zone}** is closed to direct Axis amphibious
    assault unless the Axis holds Crete.

- id: convoy-raids
  title: Free convoy raids
  grid: |
    Island (operation) | Raider           | Convoy  | Roll
    Malta (Herkules)   | Britain          | Italian | 1d6 +1
    Sicily (Husky)     | Italy or Germany | British | 1d6 +1
  notes:
    - >-
      The island gives a free raid while it bases any **Fighter, Tactical Bomber or Medium Bomber**.
      The plane must have begun the turn there.
    - The plane "has to take off" in its Combat Movement Phase.
    - More planes add nothing.
    - The raided side may not interdict, nor add modifiers of its own.

- id: torch
  title: Operation Torch
  caption: Tunisia
  values: {forts: 1, infantry: 1}
  text: |
    - **No landing.** The Allies cannot invade Tunisia from the sea. From the west they must land
      in Morocco or Northern Algeria.
    - **Axis takeover.** On the turn that any Ally, Free France included, attacks Morocco, Northern
      Algeria or both, Germany, Italy or both may take control of Tunisia, whatever Vichy's status.
      Vichy stays unaligned if Free France alone attacks it; if any other Ally does, it Aligns with
      Germany at once.
    - **Free fortification.** Place {forts}. Like a city's or an island's, it defends all of
      Tunisia, not one border. It comes:
      - on the turn that the Axis takes Tunisia over from Vichy; or,
      - if the Axis already holds Tunisia (it went Free French, and was then taken), as soon as the
        Allies attack Morocco or Northern Algeria.
    - **Free infantry.** Germany also places {infantry} infantry in Tunisia, airlifted in after the
      occupation.
