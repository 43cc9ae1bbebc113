# The sheet's own words; see en.yaml. Model-translated, and not reviewed.
language: Русский
player-aid: Памятка игрока
side: Сторона {number} из {count}
continued: (продолжение)
runs-on: Продолжение следует…
corrected-edition: исправленная редакция
original-edition: исходная редакция
errata-to: исправления по {date}
unofficial: Неофициальный материал
translation: "Перевод: {credit} ({state})"
anonymous: без подписи
reviewed: проверен
not-reviewed: не проверен

key: Обозначения
results: Результаты
modifiers: Модификаторы
roll-modifiers: Модификаторы броска
column-shifts: Сдвиги колонок
strength: Сила до расчёта соотношения
natural-rolls: Броски без модификаторов
dice-and-modifiers: "{dice} + модификаторы"
cards: "Карт: {count}"
attack: Атак.
defend: Обор.
at-most: (не более {max})
roll-cap: "Предел суммарного модификатора броска: {cap}."
shift-cap: "Предел суммарного сдвига колонок: {cap}."

round-down: Соотношение округляется вниз.
round-up: Соотношение округляется вверх.
round-nearest: Берётся ближайшее соотношение.
round-number-down: Из двух соседних значений берётся меньшее.
round-number-up: Из двух соседних значений берётся большее.
round-number-nearest: Берётся ближайшее значение.
below: "Ниже {label}: {rule}."
above: "Выше {label}: {rule}."
clamp: считать как {label}
below-any: "Ниже наименьшего значения: {rule}."
above-any: "Выше наибольшего значения: {rule}."
clamp-any: берётся это значение
forbid: запрещено

worse-for: "Страдает:"
attacker: атакующий
both: обе стороны
defender: обороняющийся
shading: "Заливка:"
good: хорошо
bad: плохо

question: Открытый вопрос.
assumption: "Допущение:"
clarification: Пояснение.
correction: "Исправлено:"
added: "Добавлено:"
removed: "Удалено:"
moved: "Перенесено:"
house-rule: "Домашнее правило:"

chance: Шанс без модификаторов
chance-row: Шанс
chance-of-side: "{code} ({side})"
no-result: Вне таблицы
card-number: "{number} из {count}"
contents: Содержание
errata: Исправления
corrected-alone: Исправлено.
every-row: Действует каждая строка, соответствующая броску.
dice-sorted: "{dice}, сначала меньший"
dice-highest: "{dice}, оставить {count} с наибольшим значением"
dice-lowest: "{dice}, оставить {count} с наименьшим значением"
dice-from: "{dice} от {first}"
