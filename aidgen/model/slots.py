"""The one walk over a pack, which gives every part of it an address.

A cell is at `(block, row, column)`, and a header cell at `(block, "header", row number, column)`.
Anything else is at the keys that lead to it, where an entry of a list goes by its id or, lacking
one, by its number from 1: `("combat", "modifiers", "town", "shift")`.

The walk knows nodes, tuples, mappings and grids, and no key of a block by name. `children` takes a
value apart and `rebuilt` puts it together again. A text whose field has a role is a `Slot`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from pydantic.fields import FieldInfo

from aidgen.findings import Address
from aidgen.model.base import Node, Role, role_of, role_of_keys
from aidgen.model.block import Block
from aidgen.model.grid import Cell, Grid
from aidgen.model.lookup import END_RULES
from aidgen.model.pack import Pack
from aidgen.model.table import Table
from aidgen.model.text import Text

FRONT = "(pack)"
ERRATA = "(errata)"


@dataclass(frozen=True)
class Slot:
    address: Address
    text: Text
    role: Role
    cell: Cell | None = None

    @property
    def is_keyword(self) -> bool:
        """Whether it is a setting in the format's own word. Any other setting is a result."""
        own = self.address[-1] == "round" or self.text.lower() in END_RULES
        return self.role is Role.SETTING and own


@dataclass(frozen=True)
class KeyOf:
    """A mapping's key itself, such as a legend's code, rather than what it maps to."""

    key: Text


@dataclass(eq=False, slots=True)
class Part:
    """Any value in a pack. `key` is how its parent's value holds it: by a field's name, an index,
    a mapping's key, a `KeyOf` or a `Cell`. `keys` is the role of a mapping's keys."""

    address: Address
    value: Any
    parent: "Part | None" = None
    key: Any = None
    role: Role | None = None
    keys: Role | None = None

    @property
    def text(self) -> Text:
        return self.value if isinstance(self.value, Text) else Text()

    @property
    def slot(self) -> Slot | None:
        if self.role is None or not isinstance(self.value, Text):
            return None
        cell = self.key if isinstance(self.key, Cell) else None
        return Slot(self.address, self.value, self.role, cell)

    def nearest(self, kind: type) -> "Part | None":
        """This part, or the first above it, whose value is of that kind."""
        part: Part | None = self
        while part and not isinstance(part.value, kind):
            part = part.parent
        return part


def root(subject: Pack | Block) -> Part:
    return Part(() if isinstance(subject, Pack) else (str(subject.id),), subject)


def children(part: Part, *, worded: bool = False) -> Iterator[Part]:
    """With `worded`, less the keys that can hold no text with a role, which are most of them."""
    value, at = part.value, part.address
    if isinstance(value, Pack):
        yield Part((FRONT,), value.front, part, "front")
        yield Part((), value.blocks, part, "blocks")
        yield Part((ERRATA,), value.errata, part, "errata")
    elif isinstance(value, Node):
        for key, name, role, keys in _roles(type(value)):
            held = getattr(value, name)
            if held is None or (worded and not role and (not held or isinstance(held, str | int))):
                continue
            yield Part((*at, key), _as_typed(held), part, name, role, keys)
    elif isinstance(value, tuple):
        for index, name in enumerate(entry_names(value)):
            yield Part((*at, name), value[index], part, index, part.role)
    elif isinstance(value, dict):
        for key, entry in value.items():
            yield Part((*at, str(key), "key"), key, part, KeyOf(key), part.keys)
            yield Part((*at, str(key)), entry, part, key, part.role)
    elif isinstance(value, Grid) and part.parent:
        table = Table(part.parent.value, value)
        for cell in value.cells():
            address, role = _address_and_role(table, cell)
            yield Part(address, cell.text, part, cell, role)


def rebuilt(value: Any, changes: Mapping[Any, Any]) -> Any:
    """The value with other children, by their `key`. `None` takes an entry out."""
    if isinstance(value, Pack):
        return replace(value, **changes)
    if isinstance(value, Node):
        return value.but(**changes)
    if isinstance(value, Grid):
        return value.map(lambda cell: replace(cell, text=changes.get(cell, cell.text)))
    if isinstance(value, tuple):
        entries = (changes.get(index, entry) for index, entry in enumerate(value))
        return tuple(entry for entry in entries if entry is not None)
    pairs = ((changes.get(KeyOf(key), key), changes.get(key, own)) for key, own in value.items())
    return {key: entry for key, entry in pairs if key is not None and entry is not None}


def texts(part: Part) -> Iterator[Part]:
    """Every text at or under a part, whether or not it has a role."""
    if isinstance(part.value, Text):
        yield part
    else:
        for child in children(part):
            yield from texts(child)


def worded(part: Part) -> Iterator[Part]:
    """The texts at or under a part that have a role."""
    if not isinstance(part.value, Text):
        for child in children(part, worded=True):
            yield from worded(child)
    elif part.role:
        yield part


def slots(subject: Pack | Block) -> list[Slot]:
    return [slot for part in worded(root(subject)) if (slot := part.slot)]


Change = Callable[[Slot], Text]
Subject = TypeVar("Subject", Pack, Block)


def rewrite(subject: Subject, change: Change) -> Subject:
    """A pack or a block with each text replaced by what `change` gives, in the order of `slots`."""
    changed: Subject = _rewritten(root(subject), change)
    return changed


def _rewritten(part: Part, change: Change) -> Any:
    if isinstance(part.value, Text):
        return change(slot) if (slot := part.slot) else part.value
    changes = {
        child.key: new
        for child in children(part, worded=True)
        if (new := _rewritten(child, change)) is not child.value
    }
    return rebuilt(part.value, changes) if changes else part.value


def cell_slot(table: Table, cell: Cell) -> Slot:
    address, role = _address_and_role(table, cell)
    return Slot(address, cell.text, role, cell)


def _address_and_role(table: Table, cell: Cell) -> tuple[Address, Role]:
    block, column = str(table.block.id), table.column_names[cell.column]
    if cell.row < table.header:
        address: Address = (block, "header", str(cell.row + 1), column)
        role = Role.HEADER
    else:
        address = (block, table.row_names[cell.row], column)
        role = (
            Role.CELL if cell.column else Role.HEADER if table.is_heading(cell.row) else Role.LABEL
        )
    return address, Role.PROSE if cell.prose else role


def entry_names(entries: Sequence[object]) -> list[str]:
    """What an address calls each entry of a list."""
    return [str(getattr(entry, "id", None) or n) for n, entry in enumerate(entries, 1)]


def fields(node: Node | type[Node]) -> dict[str, tuple[str, FieldInfo]]:
    """For each key as it is written, its attribute and its declaration."""
    kind = node if isinstance(node, type) else type(node)
    return {field.alias or name: (name, field) for name, field in kind.model_fields.items()}


def value_of(node: Node, name: str) -> Any:
    """A field's value, with a switch or a number as the text that a pack has for it."""
    return _as_typed(getattr(node, name))


def _as_typed(value: Any) -> Any:
    if isinstance(value, bool):
        return Text("yes" if value else "no")
    return Text(value) if isinstance(value, int) else value


@cache
def _roles(kind: type[Node]) -> list[tuple[str, str, Role | None, Role | None]]:
    """A table's cells come after all other keys."""
    own = sorted(fields(kind).items(), key=lambda item: item[0] == "grid")
    return [(key, name, role_of(field), role_of_keys(field)) for key, (name, field) in own]
