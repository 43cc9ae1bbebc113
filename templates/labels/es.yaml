# The sheet's own words; see en.yaml. Model-translated, and not reviewed.
language: Español
player-aid: Ayuda de juego
side: Cara {number} de {count}
continued: (continuación)
runs-on: Continúa…
corrected-edition: edición corregida
original-edition: edición original
errata-to: erratas hasta {date}
unofficial: No oficial
translation: "Traducción: {credit} ({state})"
anonymous: anónima
reviewed: revisada
not-reviewed: sin revisar

key: Leyenda
results: Resultados
modifiers: Modificadores
roll-modifiers: Modificadores a la tirada
column-shifts: Desplazamientos de columna
strength: Fuerza, antes de calcular la proporción
natural-rolls: Tiradas sin modificar
dice-and-modifiers: "{dice} + modificadores"
cards: "Cartas: {count}"
attack: At.
defend: Def.
at-most: (máximo {max})
roll-cap: "Límite del modificador neto a la tirada: {cap}."
shift-cap: "Límite del desplazamiento neto de columnas: {cap}."

round-down: Redondea la proporción a la baja.
round-up: Redondea la proporción al alza.
round-nearest: Usa la proporción más cercana.
round-number-down: Entre dos valores, usa el menor.
round-number-up: Entre dos valores, usa el mayor.
round-number-nearest: Usa el valor más cercano.
below: "Por debajo de {label}: {rule}."
above: "Por encima de {label}: {rule}."
clamp: usa {label}
below-any: "Por debajo del valor mínimo: {rule}."
above-any: "Por encima del valor máximo: {rule}."
clamp-any: usa ese valor
forbid: no se permite

worse-for: "Peor para:"
attacker: atacante
both: ambos
defender: defensor
shading: "Sombreado:"
good: favorable
bad: desfavorable

question: Duda abierta.
assumption: "Supuesto:"
clarification: Aclaración.
correction: "Corregido:"
added: "Añadido:"
removed: "Eliminado:"
moved: "Movido:"
house-rule: "Regla casera:"

chance: Probabilidad, sin modificar
chance-row: Probabilidad
chance-of-side: "{code} ({side})"
no-result: Fuera de la tabla
card-number: "{number} de {count}"
contents: Índice
errata: Erratas
corrected-alone: Corregido.
every-row: Se aplican todas las filas que coincidan con la tirada.
dice-sorted: "{dice}, el menor primero"
dice-highest: "{dice}, conservar {count} de mayor valor"
dice-lowest: "{dice}, conservar {count} de menor valor"
dice-from: "{dice} desde {first}"
