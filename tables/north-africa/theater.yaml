- id: crete
  title: Crete
  color: "#1c5f86"
  icon: anchor
  caption: Operation Mercury
  values: {sea-zone: 81}
  text: >-
    The Axis must hold Crete to make an amphibious assault directly on originally British
    territory in **Sea Zone {sea-zone}**.

- id: convoy-raids
  title: Free convoy raids
  color: "#1c5f86"
  icon: plane
  grid: |
    Island (operation) | Raider           | Convoy  | Roll
    Malta (Herkules)   | Britain          | Italian | 1d6 +1
    Sicily (Husky)     | Italy or Germany | British | 1d6 +1
  colors:
    - {fill: "#d5e8f3", columns: Roll}
  notes:
    - >-
      The raid needs a **Fighter, Tactical Bomber or Medium Bomber** that is stationed on the
      island and began the turn there.
    - The plane "has to take off" in its Combat Movement Phase.
    - More planes add nothing.
    - The raided side may not interdict, nor add modifiers of its own.
  reading: readings/convoy-raids.tsv

- id: torch
  title: Operation Torch
  color: "#4a5058"
  icon: shield
  caption: Tunisia
  keep_whole: yes
  values: {forts: 1, infantry: 1}
  text: >-
    **No Allied landing in Tunisia.** From the west, the Allies must land in Morocco or Northern
    Algeria.
  flow:
    - Any Ally, Free France included, attacks Morocco or Northern Algeria
    - text: Axis already took Tunisia from Free France?
      branches:
        - {when: "Yes", text: "**{forts} free fortification** at once", color: "#f3cf7a", to: end}
        - "No"
    - That turn, Germany and/or Italy may take over Tunisia, whatever Vichy's status
    - text: Taken from Vichy?
      branches:
        - {when: "Yes", text: "**{forts} free fortification**", color: "#f3cf7a"}
        - "No"
    - {id: airlift, text: "Once it is occupied: **{infantry} free German infantry**", color: "#f3cf7a"}
  notes:
    - >-
      The fortification defends all of Tunisia, not one border. It comes on whichever turn the Axis
      takes Tunisia from Vichy.
    - >-
      Vichy stays unaligned if Free France alone attacks it. If any other Ally does, it Aligns with
      Germany at once.
