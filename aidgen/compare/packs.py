"""What differs between two packs, by meaning."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from aidgen.compare.align import Match, align
from aidgen.compare.charts import PackChart, chart_of
from aidgen.compare.pairing import ELSEWHERE, IN_PLACE, Pairing
from aidgen.compare.tables import is_sure, match_tables
from aidgen.compare.texts import bare, likeness
from aidgen.errata.lines import WAYS, Line, Lines
from aidgen.errata.written import name_of, said
from aidgen.files import read_bytes
from aidgen.findings import Address
from aidgen.model.base import Node, Role, role_of
from aidgen.model.block import Block
from aidgen.model.grid import Cell, Grid
from aidgen.model.inline import dress_of, with_markup
from aidgen.model.pack import Front, Pack
from aidgen.model.prose import parse_prose
from aidgen.model.slots import FRONT, cell_slot, entry_names, fields, value_of
from aidgen.model.table import Table, table_of
from aidgen.pack.consistency import pictures_of
from aidgen.pack.find import picture_file

# A cell that is respelt says the same as it did, as `<=3` for `≤3`.
Kind = Literal["changed", "added", "removed", "moved", "respelt"]

LONGEST_NAME = 40
# These say where a pack came from and how it is stored, not what it says.
_NOT_CONTENT = ("format", "source", "reading", "header")
# These serve lookups, checks or the looks of a sheet, and are no words on it.
UNPRINTED = (
    *("id", "examples", "excludes", "then", "tints", "layout", "sheets", "accent", "fonts"),
    *("color", "theme", "banner", "background", "body_font", "heading_font"),
)
_NOUNS = {"legend": "key", "values": "value", "print_as": "printed form", "ref": "rule number"}


@dataclass(frozen=True)
class Difference:
    """`at` is the address in the old pack or, for what is added, in the new.

    `old` and `new` are the parts themselves, and `where` is the address within the block in words.
    """

    kind: Kind
    at: Address
    where: tuple[str, ...]
    was: str | None
    now: str | None
    old: Any = field(default=None, repr=False, compare=False)
    new: Any = field(default=None, repr=False, compare=False)
    prose: bool = False
    prints: bool = True
    is_redrawn: bool = False


@dataclass(frozen=True)
class Spot:
    at: Address
    where: tuple[str, ...] = ()
    prose: bool = False
    prints: bool = True

    def under(self, name: str, words: str = "", prose: bool = False) -> "Spot":
        where = (*self.where, words) if words else self.where
        return Spot((*self.at, str(name)), where, prose or self.prose, self.prints)

    def differs(self, old: Any, new: Any) -> Difference:
        kind: Kind = "added" if old is None else "removed" if new is None else "changed"
        was, now = (None if value is None else _said(value) for value in (old, new))
        return Difference(kind, self.at, self.where, was, now, old, new, self.prose, self.prints)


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
        return sense(value.text, value.prose), _is_marked_up(value), value.picture
    if isinstance(value, Grid):
        return tuple(tuple(map(sense, row)) for row in value.rows)
    if isinstance(value, Node):
        return tuple(sense(part, is_prose) for _, part, is_prose in keys_of(value))
    if isinstance(value, dict):
        return frozenset((bare(key), sense(part, prose)) for key, part in value.items())
    return None if value is None else tuple(sense(part, prose) for part in value)


def _is_marked_up(cell: Cell) -> bool:
    return cell.prose and re.search(r"[*_{\\]|!\[|^- ", cell.text) is not None


def _said(value: Any) -> str:
    own = value.but(source=None, reading=None) if isinstance(value, Block) else value
    return said(own).strip()


def pair_entries(old: Sequence[Any], new: Sequence[Any], prose: bool = False) -> Pairing:
    """For notes, steps, modifiers, cards and blocks: by id, by content, by name, by likeness."""
    pairing = Pairing(len(old), len(new))

    def by(key: Callable[[Any], Hashable]) -> None:
        if pairing.removed and pairing.added:
            pairing.by_key(list(map(key, old)), list(map(key, new)))

    by(lambda entry: getattr(entry, "id", None))
    by(lambda entry: sense(entry, prose))
    _by_tables(pairing, old, new)
    by(lambda entry: bare(name_of(entry) or "") or None)
    olds = {i: said(old[i]) for i in pairing.removed}
    news = {j: said(new[j]) for j in pairing.added}
    # Two ids say that these are two things, and it takes more to overrule that.
    has_ids = all(getattr(entry, "id", None) for entry in (*old, *new))
    pairing.by_likeness(lambda i, j: likeness(olds[i], news[j]), ELSEWHERE if has_ids else IN_PLACE)
    return pairing


def _by_tables(pairing: Pairing, old: Sequence[Any], new: Sequence[Any]) -> None:
    """Blocks whose tables are surely one, as they would be in a source."""

    def charts(entries: Sequence[Any], free: list[int]) -> dict[PackChart, int]:
        tables = ((table_of(entries[n]), n) for n in free if isinstance(entries[n], Block))
        return {chart_of(table): n for table, n in tables if table}

    ours, theirs = charts(old, pairing.removed), charts(new, pairing.added)
    for match in filter(is_sure, match_tables(list(ours), list(theirs))):
        assert isinstance(match.theirs, PackChart)
        pairing.by_force(ours[match.ours], theirs[match.theirs])


def pair_keys(old: dict[Any, Any], new: dict[Any, Any]) -> Pairing:
    """For a legend or the like: by key, and then a key that is renamed by its value."""
    pairing = Pairing(len(old), len(new))
    pairing.by_key(list(old), list(new))
    pairing.by_key(list(map(bare, old)), list(map(bare, new)))
    pairing.by_key(*([bare(v) if " " in v else None for v in own.values()] for own in (old, new)))
    return pairing


def align_tables(old: Table, new: Table) -> Match:
    """The new table as it stands or, where each of its rows could be a column, on its side."""
    theirs = chart_of(new)
    return align(chart_of(old), theirs, theirs.layouts[: 2 if old.header == new.header == 1 else 1])


def differences(old: Pack, new: Pack) -> list[Difference]:
    pairing = pair_entries(old.blocks, new.blocks)
    found = list(_values(Spot((FRONT,)), *_fronts(old, new, pairing)))
    for i, j in sorted(pairing.pairs.items()):
        found += _blocks(old.blocks[i], new.blocks[j])
        found += _redrawn(old, old.blocks[i], new, new.blocks[j])
    spots = [[Spot((str(block.id),)) for block in pack.blocks] for pack in (old, new)]
    return found + list(_rearranged(pairing, old.blocks, new.blocks, *spots))


def _fronts(old: Pack, new: Pack, pairing: Pairing) -> tuple[Front, Front]:
    """A block that is added, removed or renamed is one change, though the sheets name it too."""
    kept = {old.blocks[i].id: new.blocks[j].id for i, j in pairing.pairs.items()}

    def shared(front: Front, names: dict[Any, Any]) -> Front:
        def own(owner: Any) -> Any:
            return owner.but(blocks=tuple(names[name] for name in owner.blocks if name in names))

        sheets = (own(sheet).but(sides=tuple(map(own, sheet.sides))) for sheet in front.sheets)
        return front.but(sheets=tuple(sheets))

    return shared(old.front, kept), shared(new.front, {name: name for name in kept.values()})


def _redrawn(old: Pack, was: Block, new: Pack, now: Block) -> Iterator[Difference]:
    """The pictures that have kept their names, and are other pictures."""
    for name in sorted(set(pictures_of(was)) & set(pictures_of(now))):
        if len({read_bytes(picture_file(pack.file, name)) for pack in (old, new)}) > 1:
            spot = Spot((str(was.id), "pictures", str(name)), (f"picture {name}",))
            yield replace(spot.differs("as first drawn", "redrawn"), is_redrawn=True)


def _blocks(old: Block, new: Block) -> Iterator[Difference]:
    spot = Spot((str(old.id),))
    before, after = table_of(old), table_of(new)
    if before and after:
        if before.header != after.header or sense(old.grid) != sense(new.grid):
            match = align_tables(before, after)
            yield from _cells(before, match)
            yield from _lines(spot, before, after, match)
            new = new.but(rows=new.columns, columns=new.rows) if match.layout.turned else new
        old, new = old.but(grid=None), new.but(grid=None)
    yield from _values(spot, old, new)


def _values(spot: Spot, old: Any, new: Any) -> Iterator[Difference]:
    if sense(old, spot.prose) == sense(new, spot.prose):
        return
    if isinstance(old, str) and isinstance(new, str) and dress_of(old) != dress_of(new):
        yield spot.differs(with_markup(old), with_markup(new))
    elif old is None or new is None or isinstance(old, str):
        yield spot.differs(old, new)
    elif isinstance(old, Node):
        for (key, was, prose), (_, now, _) in zip(keys_of(old), keys_of(new), strict=True):
            words = "" if isinstance(was, tuple | dict) else _NOUNS.get(key, key)
            own = spot.under(key, words, prose)
            yield from _values(replace(own, prints=False) if key in UNPRINTED else own, was, now)
    elif isinstance(old, dict):
        yield from _mappings(spot, old, new)
    else:
        pairing = pair_entries(old, new, spot.prose)
        spots = [_entry_spots(spot, entries) for entries in (old, new)]
        for i, j in sorted(pairing.pairs.items()):
            yield from _values(spots[0][i], old[i], new[j])
        yield from _rearranged(pairing, old, new, *spots)


def _entry_spots(spot: Spot, entries: Sequence[Any]) -> list[Spot]:
    noun = spot.at[-1].removesuffix("s")
    spots = []
    for number, (name, entry) in enumerate(zip(entry_names(entries), entries, strict=True), 1):
        title = bare(name_of(entry) or "").rstrip(".") if isinstance(entry, Node) else ""
        words = f'"{title}"' if 0 < len(title) <= LONGEST_NAME and noun != "example" else number
        spots.append(spot.under(name, f"{noun} {words}"))
    return spots


def _mappings(spot: Spot, old: dict[Any, Any], new: dict[Any, Any]) -> Iterator[Difference]:
    noun = _NOUNS.get(spot.at[-1], spot.at[-1].removesuffix("s"))
    pairing, was, now = pair_keys(old, new), list(old), list(new)
    spots = {key: spot.under(key, f"{noun} {key}") for key in (*was, *now)}
    for i, j in sorted(pairing.pairs.items()):
        yield from _values(spots[was[i]], old[was[i]], new[now[j]])
        yield from _values(replace(spots[was[i]].under("key"), prose=False), was[i], now[j])
    yield from (spots[was[i]].differs(old[was[i]], None) for i in pairing.removed)
    yield from (spots[now[j]].differs(None, new[now[j]]) for j in pairing.added)


def _rearranged(
    pairing: Pairing,
    old: Sequence[Any],
    new: Sequence[Any],
    old_spots: Sequence[Spot],
    new_spots: Sequence[Spot],
) -> Iterator[Difference]:
    yield from (old_spots[i].differs(old[i], None) for i in pairing.removed)
    yield from (new_spots[j].differs(None, new[j]) for j in pairing.added)
    for i in pairing.moved:
        j, spot = pairing.pairs[i], old_spots[i]
        was, now = _after(old, i), _after(new, j)
        yield Difference("moved", spot.at, spot.where, was, now, old[i], new[j], prints=spot.prints)


def _after(entries: Sequence[Any], index: int) -> str:
    if not index:
        return "first"
    entry = entries[index - 1]
    label = entry.lines.names[entry.index] if isinstance(entry, Line) else None
    name = bare(label or name_of(entry) or "")
    return f'after "{name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME] + "…"}"'


def _cells(old: Table, match: Match) -> Iterator[Difference]:
    assert isinstance(match.layout, PackChart)
    seen = set()
    for r, t in match.rows.items():
        for c, u in match.columns.items():
            ours, theirs = match.ours.rows[r][c], match.layout.rows[t][u]
            was, now = ours.slot.cell, theirs.slot.cell
            if not was or not now or sense(was) == sense(now) or (ours, theirs) in seen:
                continue
            seen.add((ours, theirs))
            # Where a span is split, only the part that parts from it has changed.
            at = cell_slot(old, replace(was, row=r, column=c)).address
            spot = Spot(at, _cell_words(old, r, c), was.prose or now.prose)
            if (was.picture, dress_of(was.text)) != (now.picture, dress_of(now.text)):
                yield spot.differs(_with_picture(was), _with_picture(now))
            elif ours.agrees(theirs) and not (_is_marked_up(was) or _is_marked_up(now)):
                yield replace(spot.differs(was.text, now.text), kind="respelt")
            else:
                yield spot.differs(was.text, now.text)


def _lines(spot: Spot, old: Table, new: Table, match: Match) -> Iterator[Difference]:
    """The rows and columns that were added, removed or moved."""
    turned = match.layout.turned
    if turned:
        yield Difference("moved", (*spot.at, "grid"), ("rows",), "down the side", "across the top")
    numbers = range(1, max(old.header, new.header) + 1)
    spots = [spot.under("header").under(str(n), f"header row {n}") for n in numbers]
    heads = [[Line(Lines(table, "rows"), r) for r in range(table.header)] for table in (old, new)]
    yield from _rearranged(match.heads, heads[0], heads[1], spots, spots)
    new_ways = WAYS[::-1] if turned else WAYS
    for way, new_way, pairing in zip(WAYS, new_ways, (match.body, match.across), strict=True):
        before = _last_lines(spot, Lines(old, way), pairing.old)
        after = _last_lines(spot, Lines(new, new_way), pairing.new)
        found = _rearranged(pairing, before[0], after[0], before[1], after[1])
        if pairing.is_reversed:
            yield Difference("moved", (*spot.at, way), (way,), "first to last", "last to first")
        yield from (one for one in found if not (pairing.is_reversed and one.kind == "moved"))


def _last_lines(spot: Spot, lines: Lines, count: int) -> tuple[list[Line], list[Spot]]:
    names = list(enumerate(lines.names))[len(lines.names) - count :]
    spots = [spot.under(lines.way).under(name, f"{lines.noun} {bare(name)}") for _, name in names]
    return [Line(lines, index) for index, _ in names], spots


def _with_picture(cell: Cell) -> str:
    return f"![]({cell.picture}) {cell.text}" if cell.picture else with_markup(cell.text)


def _cell_words(table: Table, row: int, column: int) -> tuple[str, ...]:
    name, over = bare(table.row_names[row]), bare(table.column_names[column])
    if row < table.header:
        return (f"heading of column {over or column + 1}",)
    if not column:
        return (f"label of row {name}",)
    noun = "roll" if table.block.rows.kind == "roll" else "row"
    return (f"{noun} {name}", f"column {over}")[: 2 if table.grid.width > 2 else 1]
