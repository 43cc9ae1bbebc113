"""When two parts of a pack are the same, and which entry of a list or a mapping is which."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from aidgen.compare.pairing import ELSEWHERE, IN_PLACE, Pairing
from aidgen.compare.texts import bare, likeness
from aidgen.errata.written import name_of, said
from aidgen.model.base import Node, Role, role_of
from aidgen.model.grid import Cell, Grid
from aidgen.model.inline import dress_of
from aidgen.model.prose import parse_prose
from aidgen.model.slots import fields, value_of

# These say where a pack came from and how it is stored, not what it says.
_NOT_CONTENT = ("format", "source", "reading", "header")


def keys_of(node: Node) -> Iterator[tuple[str, Any, bool]]:
    """Each key that has a meaning, its value, and whether its texts are prose."""
    for key, (name, declared) in fields(node).items():
        if key not in _NOT_CONTENT:
            yield key, value_of(node, name), role_of(declared) is Role.PROSE


def sense(value: Any, prose: bool = False) -> Hashable:
    """A part as it is spelt: line breaks, spacing and the kind of dash or quote do not count."""
    if isinstance(value, str):
        # In prose, a line break can begin a paragraph or an entry of a list.
        paragraphs = parse_prose(value) if prose and "\n" in value.strip() else ()
        shape = [(p.depth, bare("".join(s.text for s in p.spans))) for p in paragraphs]
        if dress := dress_of(value):
            return bare(value), dress
        return (bare(value), *shape) if len(shape) > 1 else bare(value)
    if isinstance(value, Cell):
        return sense(value.text, value.prose), is_marked_up(value), value.picture
    if isinstance(value, Grid):
        return tuple(tuple(map(sense, row)) for row in value.rows)
    if isinstance(value, Node):
        return tuple(sense(part, is_prose) for _, part, is_prose in keys_of(value))
    if isinstance(value, dict):
        return frozenset((bare(key), sense(part, prose)) for key, part in value.items())
    return None if value is None else tuple(sense(part, prose) for part in value)


def is_marked_up(cell: Cell) -> bool:
    return cell.prose and re.search(r"[*_{\\]|!\[|^- ", cell.text) is not None


def pair_entries(old: Sequence[Any], new: Sequence[Any], prose: bool = False) -> Pairing:
    """For notes, steps, modifiers and cards: by id, by content, by name, by likeness."""
    pairing = Pairing(len(old), len(new))

    def by(key: Callable[[Any], Hashable]) -> None:
        if pairing.removed and pairing.added:
            pairing.by_key(list(map(key, old)), list(map(key, new)))

    by(lambda entry: getattr(entry, "id", None))
    by(lambda entry: sense(entry, prose))
    by(lambda entry: bare(name_of(entry) or "") or None)
    olds = {i: said(old[i]) for i in pairing.removed}
    news = {j: said(new[j]) for j in pairing.added}
    # Two ids say that these are two things, and it takes more to overrule that.
    has_ids = all(getattr(entry, "id", None) for entry in (*old, *new))
    pairing.by_likeness(lambda i, j: likeness(olds[i], news[j]), ELSEWHERE if has_ids else IN_PLACE)
    return pairing


def pair_keys(old: dict[Any, Any], new: dict[Any, Any]) -> Pairing:
    """For a legend or the like: by key, and then a key that is renamed by its value."""
    pairing = Pairing(len(old), len(new))
    pairing.by_key(list(old), list(new))
    pairing.by_key(list(map(bare, old)), list(map(bare, new)))
    pairing.by_key(*([bare(v) if " " in v else None for v in own.values()] for own in (old, new)))
    return pairing
