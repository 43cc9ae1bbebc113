format: 1
title: Guadalajara 1937
language: en
credit: After unsigned charts; title inferred
unofficial: yes
theme: classic
accent: "#7a1f2b"

sheets:
  - id: card
    sides:
      - title: Combat and movement
        blocks: [combat, terrain, reading-a-result]
      - title: Guns, aircraft, tanks and attrition
        blocks: [barrage, interdiction, attrition, air-points, tank-vs-tank, tank-after-combat]

blocks:
  - ground.yaml
  - support.yaml
