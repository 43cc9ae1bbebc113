"""A part of a pack as its file would have it, and as a person would say it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from aidgen.errata.lines import Line, bars, typed
from aidgen.model.base import Node
from aidgen.model.grid import CONTINUATIONS, Cell, Grid
from aidgen.model.inline import with_markup
from aidgen.model.slots import fields, value_of
from aidgen.model.text import Text
from aidgen.pack.write import to_yaml

# The key that a step, a card, a modifier or the like is known by.
NAMING = ("when", "title", "text", "expect", "id")


def as_tree(value: Any) -> Any:
    """Texts, lists and mappings, without the keys that hold their defaults."""
    if isinstance(value, Node):
        own = sorted(fields(value).items(), key=lambda item: item[0] not in ("id", "title"))
        trees = {
            key: as_tree(value_of(value, name))
            for key, (name, field) in own
            if getattr(value, name) != field.default
        }
        return {key: tree for key, tree in trees.items() if tree not in ([], {})}
    if isinstance(value, Grid):
        return [
            [_cell(cell, r, c) for c, cell in enumerate(row)] for r, row in enumerate(value.rows)
        ]
    if isinstance(value, Line):
        is_row = value.lines.way == "rows"
        return [
            _cell(cell, *((value.index, n) if is_row else (n, value.index)))
            for n, cell in enumerate(value.lines.cells[value.index])
        ]
    if isinstance(value, dict):
        return {as_tree(key): as_tree(entry) for key, entry in value.items()}
    if isinstance(value, tuple | list):
        return [as_tree(entry) for entry in value]
    return Text(with_markup(value))


def _cell(cell: Cell, row: int, column: int) -> Any:
    text = Text(typed(cell, row, column))
    if text in CONTINUATIONS or not cell.prose:
        return text
    return {"text": text} | ({"picture": Text(cell.picture)} if cell.picture else {})


def name_of(value: Any) -> Text | None:
    """The one text that a part is known by."""
    if isinstance(value, Line):
        return value.lines.cells[value.index][0].text
    if isinstance(value, Node):
        return next(filter(None, (getattr(value, key, None) for key in NAMING)), None)
    return value if isinstance(value, Text) else None


def said(value: Any, word: Callable[[str], str] = str) -> str:
    """All of a part in plain words. `word` gives those for the format's own keys."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Line):
        return bars(value.lines.typed(value.index))
    if isinstance(value, Grid):
        return "\n".join(map(bars, value.typed()))
    if isinstance(value, Node):
        name = name_of(value)
        own = {key: getattr(value, fields(value)[key][0]) for key in as_tree(value) if key != "id"}
        rest = said({key: part for key, part in own.items() if part is not name}, word)
        between = "\n" if "\n" in rest else " – "
        return between.join(filter(None, [name, rest]))
    if isinstance(value, dict):
        pairs = [(key, said(part, word)) for key, part in value.items()]
        lines = [text if key in ("text", "grid") else f"{word(key)}: {text}" for key, text in pairs]
        return ("\n" if any("\n" in line for line in lines) else "; ").join(lines)
    if isinstance(value, tuple | list):
        return "; ".join(said(part, word) for part in value)
    return word("yes" if value else "no") if isinstance(value, bool) else str(value)


def entries_yaml(entries: Sequence[Mapping[str, Any]]) -> str:
    return to_yaml(entries) if entries else ""
