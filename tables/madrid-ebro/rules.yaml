- id: special-rules
  title: Special rules
  scale: 1.05
  header: 0
  values:
    medium-calibre: 65
    light-gun-move: 5
    flamethrower-die: d20
    italian-foot: 50
  grid:
    - - A
      - text: |
          ![](gold-star) **Skill levels.** As a guide, Republicans are Raw and Nationalists Regular, but:
          - International Brigades: Regular
          - Communist 5th Regiment: Veteran
          - Foreign Legion and Moroccans: Veteran
          - Italian C.T.V.: Raw
    - - B
      - text: >-
          ![](militia) **Militias.** An early-war army of militia has a fourth skill level, Green.
          It rolls 1d6 on the militia table for its Cpts.
    - - C
      - text: "![](machine-gun) **HMGs** fire with a {hmg-die}, not a d8."
    - - D
      - text: |
          ![](artillery) **Light artillery.**
          - Medium guns start at {medium-calibre}mm, not 75mm: the 65mm Schneider DuCrest fires
            a d10, not a d6.
          - Infantry and mountain guns of 65-70mm fire as medium but move as light guns,
            {light-gun-move}cm a turn. Examples: 65mm Italian M1917 and Schneider DuCrest; 70mm
            Mondragón M1898 and Schneider M1908.
    - - E
      - text: >-
          ![](cavalry) **Dismounting cavalry.** Cavalry that stands still for one movement phase may
          be replaced by an infantry unit at its end. It remounts the same way.
    - - F
      - text: >-
          ![](armor) **Flamethrower tanks.** The CV 33/Lf (Lanciafiamme) has no machine guns and
          never fires, but assaults with a {flamethrower-die}. Its fuel trailer gives it less armour
          than a CV 33.
    - - G
      - text: >-
          ![](motorized) **Armoured lorries** carry one infantry unit or one HMG, and fire only with
          that unit's weapons. They assault with the lower die when empty, and the higher with a
          combat unit aboard.
    - - G
      - text: "![](engineer) **Fortifications.** Neither player may lay minefields."
    - - H
      - text: >-
          ![](air) **Support.** Each side has its own deck, artillery and aircraft modifier. This
          is a guide, to be suited to the battle: reverse it for Guadalajara, March 1937.
    - - J
      - text: >-
          ![](infantry) **Force composition.** Each army is at least two thirds foot units; the
          Italian C.T.V. needs only {italian-foot}%.

- id: changing-over
  title: Cavalry and lorries
  caption: Rules E and G
  values: {empty: d4, loaded: d8}
  counters:
    - title: Mounted
      color: "#ece2f1"
      symbol: cavalry
      back: {title: On foot, symbol: infantry}
    - title: Assaults empty
      color: "#fff6d6"
      symbol: pictures/lorry.svg
      bottom: "{empty}"
      back: {title: Assaults loaded, color: "#fbcf6b", bottom: "{loaded}"}
