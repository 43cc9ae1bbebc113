- id: special-rules
  title: Special rules
  header: 0
  values:
    hmg-die: d10
    medium-calibre: 65
    light-gun-move: 5
    flamethrower-die: d20
    nationalist-aircraft: +1
    republican-aircraft: -1
    italian-foot: 50
  grid:
    - - A
      - text: |
          **Skill levels.** As a guide, Republicans are Raw and Nationalists Regular, but:
          - International Brigades: Regular
          - Communist 5th Regiment: Veteran
          - Foreign Legion and Moroccans: Veteran
          - Italian C.T.V.: Raw
    - - B
      - text: >-
          **Militias.** An early-war army of militia has a fourth skill level, Green. It rolls 1d6
          on the militia table for its Cpts.
    - - C
      - text: "**HMGs** fire with a {hmg-die}, not a d8."
    - - D
      - text: |
          **Light artillery.**
          - Medium guns start at {medium-calibre}mm, not 75mm: the 65mm Schneider DuCrest fires
            a d10, not a d6.
          - Infantry and mountain guns of 65-70mm fire as medium but move as light guns,
            {light-gun-move}cm a turn. Examples: 65mm Italian M1917 and Schneider DuCrest; 70mm
            Mondragón M1898 and Schneider M1908.
    - - E
      - text: >-
          **Dismounting cavalry.** Cavalry that stands still for one movement phase may be replaced
          by an infantry unit at its end. It remounts the same way.
    - - F
      - text: >-
          **Flamethrower tanks.** The CV 33/Lf (Lanciafiamme) has no machine guns and never fires,
          but assaults with a {flamethrower-die}. Its fuel trailer gives it less armour than a CV 33.
    - - G
      - text: >-
          **Armoured lorries** carry one infantry unit or one HMG, and fire only with that unit's
          weapons. They assault with the lower die when empty, and the higher with a combat unit
          aboard.
    - - G
      - text: "**Fortifications.** Neither player may lay minefields."
    - - H
      - text: |
          **Support.** Each side has its own deck.
          - Nationalist: Rigid artillery, Normal volume of fire; {nationalist-aircraft} on the roll
            for aircraft type.
          - Republican: Rigid artillery, Low volume of fire; {republican-aircraft} on that roll.
          - This is a guide, to be suited to the battle: reverse it for Guadalajara, March 1937.
    - - J
      - text: >-
          **Force composition.** Each army is at least two thirds foot units; the Italian C.T.V.
          needs only {italian-foot}%.
