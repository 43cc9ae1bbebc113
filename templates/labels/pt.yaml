# The sheet's own words; see en.yaml. Model-translated, and not reviewed.
language: Português
player-aid: Ajuda de jogo
side: Lado {number} de {count}
continued: (continuação)
runs-on: Continua…
corrected-edition: edição corrigida
original-edition: edição original
errata-to: errata até {date}
unofficial: Não oficial
translation: "Tradução: {credit} ({state})"
anonymous: sem autoria
reviewed: revisada
not-reviewed: não revisada

key: Legenda
results: Resultados
modifiers: Modificadores
roll-modifiers: Modificadores do dado
column-shifts: Deslocamentos de coluna
strength: Força, antes da proporção
natural-rolls: Resultados sem modificadores
dice-and-modifiers: "{dice} + modificadores"
cards: "Cartas: {count}"
attack: At.
defend: Def.
at-most: (no máximo {max})
roll-cap: "Limite do modificador total do dado: {cap}."
shift-cap: "Limite do deslocamento total de colunas: {cap}."

round-down: Arredonde a proporção para baixo.
round-up: Arredonde a proporção para cima.
round-nearest: Use a proporção mais próxima.
round-number-down: Entre dois valores, use o menor.
round-number-up: Entre dois valores, use o maior.
round-number-nearest: Use o valor mais próximo.
below: "Abaixo de {label}: {rule}."
above: "Acima de {label}: {rule}."
clamp: use {label}
below-any: "Abaixo do menor valor: {rule}."
above-any: "Acima do maior valor: {rule}."
clamp-any: use esse valor
forbid: não é permitido

worse-for: "Pior para:"
attacker: atacante
both: ambos
defender: defensor
shading: "Sombreado:"
good: favorável
bad: desfavorável

question: Questão em aberto.
assumption: "Pressuposto:"
clarification: Esclarecimento.
correction: "Corrigido:"
added: "Acrescentado:"
removed: "Removido:"
moved: "Movido:"
house-rule: "Regra da casa:"

chance: Probabilidade, sem modificadores
chance-row: Probabilidade
chance-of-side: "{code} ({side})"
no-result: Fora da tabela
card-number: "{number} de {count}"
contents: Índice
errata: Errata
corrected-alone: Corrigido.
every-row: Aplicam-se todas as linhas que correspondam ao resultado.
dice-sorted: "{dice}, o menor primeiro"
dice-highest: "{dice}, manter {count} de maior valor"
dice-lowest: "{dice}, manter {count} de menor valor"
dice-from: "{dice} a partir de {first}"
