"""From an address to the parts that it names, and from a wrong address to the nearest right one.

An erratum can name all that the walk of `aidgen.model.slots` finds. Beyond that, a row is at
`(block, label)` or `(block, "rows", label)`, a column at `(block, "columns", label)`, and the list
of blocks at `(FRONT, "blocks")`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise

from aidgen.errata.lines import WAYS, Line, Lines, typed
from aidgen.findings import Address, AidgenError, error, suggest
from aidgen.model.base import Node
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.grid import Grid
from aidgen.model.inline import spoken
from aidgen.model.pack import Front, Pack
from aidgen.model.slots import FRONT, KeyOf, Part, cell_slot, children, root, texts
from aidgen.model.table import Table, read_label, table_of
from aidgen.model.text import Text
from aidgen.notation import NotationError, plain, without_footnote
from aidgen.notation.bands import Band
from aidgen.pack.write import scalar

STALE = "stale-erratum"
# How alike two addresses must be, from 0 to 1, and what it adds that `was` stands at one.
ALIKE = 0.62
PINNED = 0.2


def locate(pack: Pack, erratum: Erratum) -> list[Part]:
    """The parts at the entry's address: one, unless a row is named like a key."""
    if found := parts_at(pack, erratum.at):
        return found
    at = erratum.at
    depth = next(n for n in range(len(at)) if not parts_at(pack, at[: n + 1]))
    near = below(parts_at(pack, at[:depth]), depth)
    near.sort(key=lambda part: not isinstance(part.value, Line))
    names = [part.address[depth] for part in near if _is_worth_naming(part)]
    guess = _nearest_address(pack, erratum, depth)
    mend = suggest("" if guess else at[depth], names)
    mend = f"Did you mean {bracketed(guess)}? {mend}" if guess else mend
    where = f"{bracketed(at[:depth])} has" if depth else "the pack has"
    raise AidgenError(error(STALE, f'{where} no "{at[depth]}".', erratum.place, mend, at))


def parts_at(pack: Pack, address: Address) -> list[Part]:
    found = [root(pack)]
    for depth, name in enumerate(address):
        found = named(below(found, depth), depth, name)
    return found


def below(parts: Sequence[Part], depth: int) -> list[Part]:
    """A header row's address takes two names, so it is still there after the first."""
    return [c for part in parts for c in (one_step(part) if len(part.address) == depth else [part])]


def _is_worth_naming(part: Part) -> bool:
    return part.key != "grid" and any(text.role for text in texts_under(part))


def named(parts: Sequence[Part], depth: int, name: str) -> list[Part]:
    longer = [part for part in parts if len(part.address) > depth]
    # A row whose label is prose goes by its words too, without its picture or its bold.
    for form in (str, plain, lambda text: plain(spoken(text))):
        if found := [part for part in longer if form(part.address[depth]) == form(name)]:
            return found
    return []


def bracketed(address: Address) -> str:
    """An address as errata.yaml takes it."""
    names = (name if name.isdigit() else scalar(name, flow=True) for name in address)
    return f"[{', '.join(names)}]"


def one_step(part: Part) -> Iterator[Part]:
    """What the next name of an address can be."""
    value, owner = part.value, part.parent
    if isinstance(value, Pack):
        front, blocks, _ = children(part)
        yield from (front, *children(blocks))
    elif isinstance(value, Line):
        yield from _cells(part, value)
    elif isinstance(value, Text) and owner and isinstance(owner.value, dict):
        yield from (key for key in children(owner) if key.key == KeyOf(part.key))
    elif not isinstance(value, Grid):
        # These two say how the rest is to be read, so no entry may change them.
        fixed = (
            "header" if isinstance(value, Block) else "format" if isinstance(value, Front) else None
        )
        yield from (c for c in children(part) if c.key != fixed and not isinstance(c.key, KeyOf))
        yield from _second_ways(part)


def _second_ways(part: Part) -> Iterator[Part]:
    if isinstance(part.value, Front) and part.parent:
        yield Part((FRONT, "blocks"), part.parent.value.blocks, part.parent, "blocks")
    elif isinstance(part.value, Block) and (table := table_of(part.value)):
        rows = Lines(table, "rows")
        for index, name in enumerate(rows.names):
            path = (name,) if index >= table.header else ("header", str(index + 1))
            yield Part((*part.address, *path), Line(rows, index), part)
    elif lines := lines_of(part):
        for index in range(lines.first, len(lines.names)):
            yield Part((*part.address, lines.names[index]), Line(lines, index), part)


def _cells(part: Part, line: Line) -> Iterator[Part]:
    """Where a cell spans, each further position has both its text and the sign typed there."""
    table, is_row = line.lines.table, line.lines.way == "rows"
    for n, name in enumerate(table.column_names if is_row else table.row_names):
        r, c = (line.index, n) if is_row else (n, line.index)
        cell, at = table.grid.rows[r][c], (*part.address, name)
        yield Part(at, cell.text, part, cell, cell_slot(table, cell).role)
        if (cell.row, cell.column) != (r, c):
            yield Part(at, Text(typed(cell, r, c)), part, replace(cell, row=r, column=c))


def table_around(part: Part) -> Table | None:
    block = part.nearest(Block)
    return table_of(block.value) if block else None


def lines_of(part: Part) -> Lines | None:
    """The rows or the columns that the part is the list of."""
    block = part.parent.value if part.parent else None
    table = table_of(block) if isinstance(block, Block) else None
    way = next((way for way in WAYS if part.key == way), None)
    return Lines(table, way) if table and way and isinstance(part.value, Node) else None


def entries_of(part: Part) -> list[Part]:
    """A list's or a mapping's entries, or a table's rows or columns."""
    return list(_second_ways(part) if lines_of(part) else one_step(part))


def texts_under(part: Part) -> Iterator[Part]:
    """As `texts`, and for a row or a column the cells that begin in it."""
    if isinstance(line := part.value, Line):
        cells = [c for c in _cells(part, line) if c.role]
        for before, cell in pairwise([part, *cells]):
            if cell.key is not before.key and getattr(cell.key, line.lines.noun) == line.index:
                yield cell
    else:
        yield from texts(part)


def _nearest_address(pack: Pack, erratum: Erratum, right: int) -> Address | None:
    """Allows for misspelling, a title for an id, a roll for its band, and column before row.

    `right` is how many of its names were found. Past the block, those are kept.
    """
    wanted = erratum.at
    scored = [
        (_score(part, wanted), part)
        for top in one_step(root(pack))
        for part in _within_reach(top, len(wanted) + 1)
    ]
    # The right names in the wrong order need no other evidence.
    if exact := [part.address for score, part in scored if score == 1 and part.address != wanted]:
        return exact[0]
    close = [
        (score + PINNED * _pins(part, erratum), part.address)
        for score, part in scored
        if score >= ALIKE - PINNED and (right < 2 or part.address[:right] == wanted[:right])
    ]
    score, address = max(close, key=lambda pair: pair[0], default=(0, ()))
    return address if score >= ALIKE and address != wanted else None


def _within_reach(part: Part, depth: int) -> Iterator[Part]:
    if part.value not in ((), {}):
        yield part
    # What lies under these has a shorter address too.
    is_detour = part.key == "blocks" or (part.parent and lines_of(part.parent))
    if len(part.address) < depth and not is_detour:
        for child in one_step(part):
            yield from _within_reach(child, depth)


def _pins(part: Part, erratum: Erratum) -> float:
    was = plain(erratum.was or "")
    if isinstance(part.value, str):
        return bool(was) and (was == plain(part.value) or (" " in was and was in plain(part.value)))
    return 0.9 * (bool(was) and any(was == plain(text.text) for text in texts_under(part)))


def _score(part: Part, wanted: Address) -> float:
    """Each name that was given is matched to the most like one, in any order after the block."""
    chain: list[Part] = []
    while part.parent:
        chain[:0] = [part] if part.address else []
        part = part.parent
    total = _likeness(chain.pop(0), wanted[0])
    length = max(len(wanted), len(chain) + 1)
    for name in wanted[1:]:
        if chain:
            best = max(chain, key=lambda own: _likeness(own, name))
            total += _likeness(best, name)
            chain.remove(best)
    return total / length


def _likeness(part: Part, name: str) -> float:
    names = [
        part.address[-1],
        getattr(part.value, "title", None),
        getattr(part.value, "when", None),
    ]
    if part.parent and isinstance(entries := part.parent.value, tuple):
        names += [str(n) for n, entry in enumerate(entries, 1) if entry is part.value]
    if isinstance(part.value, Line):
        line = part.value
        if _means(line.lines.table, line.lines.way, part.address[-1], name):
            return 0.95
    elif part.parent and isinstance(line := part.parent.value, Line):
        if _means(line.lines.table, "columns", part.address[-1], name):
            return 0.95
        names.append(part.address[-1].rsplit(" / ", 1)[-1])
    return max(_alike(own, name) for own in names if isinstance(own, str))


def _means(table: Table, way: str, label: str, name: str) -> bool:
    """Whether the name is the label in another notation, or lies in its band."""
    axis = getattr(table.block, way)
    axis = axis.but(kind="range") if axis.kind == "label" else axis
    with suppress(NotationError):
        own, other = read_label(label, axis), read_label(name, axis)
        if isinstance(own, Band) and isinstance(other, Band) and other.low is not None:
            return label != name and other.low in own
        return label != name and own == other
    return False


@cache
def _alike(one: str, other: str) -> float:
    if one == other:
        return 1
    one, other = (without_footnote(plain(name)).casefold() for name in (one, other))
    return 0.98 * SequenceMatcher(None, one, other).ratio()
