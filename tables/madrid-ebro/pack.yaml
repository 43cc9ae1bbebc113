format: 1
title: From Madrid to the Ebro
subtitle: The Spanish Civil War, 1936–1939, for Storm of Steel
language: en
credit: After From Madrid to the Ebro, a supplement to Storm of Steel
unofficial: yes
theme: modern
accent: "#5b2a6e"
values: {hmg-die: d10}

sheets:
  - id: card
    sides:
      - title: Fire and command
        columns: 2
        blocks: [afv, at-guns, militia, command-points, cut-lines]
      - title: Special rules, events and support
        columns: 2
        blocks: [special-rules, changing-over, events, nationalist-support, republican-support]

blocks:
  - tables.yaml
  - rules.yaml
  - decks.yaml
