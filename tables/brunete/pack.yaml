format: 1
title: Brunete 1937
language: en
credit: After the Brunete 1937 player aid (Barcelona, 2025)
unofficial: yes
theme: period
accent: "#7d3a12"

sheets:
  - id: card
    sides:
      - title: Combat and counters
        blocks: [combat, surrounding, coordination, bombing, stubborn-defense, counters]
      - title: Turn, command and movement
        blocks:
          - sequence
          - initiative
          - maintenance
          - interdiction
          - terrain
          - road-bonus
          - command-points

blocks:
  - combat.yaml
  - turn.yaml
