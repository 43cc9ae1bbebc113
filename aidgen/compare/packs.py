"""What differs between two packs, by meaning."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from aidgen.compare.align import Match
from aidgen.compare.blocks import Blocks, Pair
from aidgen.compare.charts import Chart, Entry, PackChart, PackEntry
from aidgen.compare.folds import folds_of
from aidgen.compare.pairing import Pairing
from aidgen.compare.parts import is_marked_up, keys_of, pair_entries, pair_keys, sense
from aidgen.compare.texts import bare
from aidgen.compare.voice import CHOICES, NOUNS, Voice
from aidgen.errata.lines import WAYS, Line, Lines
from aidgen.errata.written import name_of
from aidgen.files.reading import read_bytes
from aidgen.findings import Address
from aidgen.model.base import Node
from aidgen.model.block import Block
from aidgen.model.grid import Cell
from aidgen.model.inline import dress_of, with_markup
from aidgen.model.lookup import Axis
from aidgen.model.pack import Front, Pack
from aidgen.model.slots import FRONT, cell_slot, entry_names
from aidgen.model.table import Table, table_of
from aidgen.pack.consistency import pictures_of
from aidgen.pack.find import picture_file

# A cell that is respelt says the same as it did, as `<=3` for `≤3`.
Kind = Literal["changed", "added", "removed", "moved", "split", "merged", "respelt"]

LONGEST_NAME = 40
MOST_NAMED = 20  # entries of a new order
# These serve lookups, checks or the looks of a sheet, and are no words on it.
_UNPRINTED = (
    *("id", "beside", "examples", "excludes", "then", "tints", "layout", "sheets", "accent"),
    *("fonts", "color", "theme", "banner", "banner_height", "background", "body_font"),
    "heading_font",
)


def is_printed(node: Node, key: str) -> bool:
    """An arrow's `kind` shows, and that of a table's rows does not."""
    return key not in _UNPRINTED and not (key == "kind" and isinstance(node, Axis))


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
    voice: Voice
    at: Address
    where: tuple[str, ...] = ()
    prose: bool = False
    prints: bool = True

    def under(self, key: str, noun: str = "", name: object = "", prose: bool = False) -> "Spot":
        where = (*self.where, self.voice.part(noun, name)) if noun else self.where
        return replace(self, at=(*self.at, str(key)), where=where, prose=prose or self.prose)

    def differs(self, old: Any, new: Any) -> Difference:
        kind: Kind = "added" if old is None else "removed" if new is None else "changed"
        own = (v.but(source=None, reading=None) if isinstance(v, Block) else v for v in (old, new))
        was, now = (None if value is None else self.voice.said(value) for value in own)
        return Difference(kind, self.at, self.where, was, now, old, new, self.prose, self.prints)

    def says(self, kind: Kind, was: str, now: str, old: Any = None, new: Any = None) -> Difference:
        return Difference(kind, self.at, self.where, was, now, old, new, prints=self.prints)


def differences(old: Pack, new: Pack, blocks: Blocks, voice: Voice) -> list[Difference]:
    front = Spot(voice, (FRONT,))
    found = list(_values(front, *_fronts(old, new, blocks.renamed)))
    within = {}
    for pair in blocks.pairs:
        spot = Spot(voice, (str(pair.old.id),))
        within[pair] = [*_keys(spot, pair, blocks), *_redrawn(spot, old, new, pair)]
    said: set[Hashable] = set()
    for pair in blocks.pairs:
        spot = Spot(voice, (str(pair.old.id),))
        own = [*_grids(spot, pair, blocks), *within[pair]]
        if blocks.is_part(pair):
            own = [*_division(spot, pair, blocks), *_of_part(own, pair, blocks, within)]
            # What the parts share, as a header, has changed once.
            names = [(pair.old.id, pair.new.id)[one.kind == "added"] for one in own]
            gists = [(n, d.kind, d.at[1:], d.was, d.now) for n, d in zip(names, own, strict=True)]
            own = [one for one, gist in zip(own, gists, strict=True) if gist not in said]
            said.update(gists)
        found += own
    before, after = ([Spot(voice, (str(b.id),)) for b in pack.blocks] for pack in (old, new))
    gone = [i for i, block in enumerate(old.blocks) if block.id not in blocks.of_old]
    come = [j for j, block in enumerate(new.blocks) if block.id not in blocks.of_new]
    found += (before[i].differs(old.blocks[i], None) for i in gone)
    found += (after[j].differs(None, new.blocks[j]) for j in come)
    order = front.under("blocks", "blocks")
    return found + list(_moves(order, blocks.main, old.blocks, new.blocks, before))


def _fronts(old: Pack, new: Pack, kept: dict[str, Any]) -> tuple[Front, Front]:
    """A block that is added, removed or renamed is one change, though the sheets name it too."""

    def shared(front: Front, names: dict[Any, Any]) -> Front:
        def own(owner: Any) -> Any:
            return owner.but(blocks=tuple(names[name] for name in owner.blocks if name in names))

        sheets = (own(sheet).but(sides=tuple(map(own, sheet.sides))) for sheet in front.sheets)
        return front.but(sheets=tuple(sheets))

    return shared(old.front, kept), shared(new.front, {name: name for name in kept.values()})


def _redrawn(spot: Spot, old: Pack, new: Pack, pair: Pair) -> Iterator[Difference]:
    """The pictures that have kept their names, and are other pictures."""
    for name in sorted(set(pictures_of(pair.old)) & set(pictures_of(pair.new))):
        if len({read_bytes(picture_file(pack.file, name)) for pack in (old, new)}) > 1:
            own = spot.under("pictures").under(name, "picture", name)
            words = map(spot.voice.label, ("first-drawn", "redrawn"))
            yield replace(own.differs(*words), is_redrawn=True)


def _division(spot: Spot, pair: Pair, blocks: Blocks) -> Iterator[Difference]:
    """That a table was split or merged, which is said with its first part."""
    parts, wholes = blocks.of_old[pair.old.id], blocks.of_new[pair.new.id]
    was, now = (spot.voice.text(block.title) for block in (pair.old, pair.new))
    if len(parts) > 1 and pair is parts[0]:
        yield spot.says("split", was, " + ".join(spot.voice.text(p.new.title) for p in parts))
    if len(wholes) > 1 and pair is wholes[0]:
        yield spot.says("merged", " + ".join(spot.voice.text(p.old.title) for p in wholes), now)


def _of_part(
    own: Sequence[Difference], pair: Pair, blocks: Blocks, within: dict[Pair, list[Difference]]
) -> Iterator[Difference]:
    """A note that went to another part was not removed, nor one that came from another added."""
    others = {"removed": blocks.of_old[pair.old.id], "added": blocks.of_new[pair.new.id]}
    for one in own:
        siblings = others.get(one.kind, ()) if one in within[pair] else ()
        gist = (one.kind, one.at[1:])
        is_shared = all(any((d.kind, d.at[1:]) == gist for d in within[p]) for p in siblings)
        if is_shared and one.at[1:] not in (("id",), ("title",)):
            yield one


def _keys(spot: Spot, pair: Pair, blocks: Blocks) -> Iterator[Difference]:
    """All of a block but its table. Where it names a block that was renamed, that is no change."""
    old, new, renamed = pair.old, pair.new, blocks.renamed
    then = {result: renamed.get(name, name) for result, name in old.then.items()}
    old = old.but(then=then, beside=old.beside and renamed.get(old.beside, old.beside))
    if old.grid and new.grid:
        turned = sense(old.grid) != sense(new.grid) and pair.match and pair.match.layout.turned
        if turned:
            new = new.but(rows=new.columns, columns=new.rows)
        if turned or pair.is_refolded or blocks.is_part(pair):
            rows, columns = _read_as(old.rows, new.rows), _read_as(old.columns, new.columns)
            new = new.but(rows=rows, columns=columns)
        old, new = old.but(grid=None), new.but(grid=None)
    yield from _values(spot, old, new)


def _read_as(old: Axis, new: Axis) -> Axis:
    """What an import can tell of the labels depends on how the table lies, and is no change."""
    is_untold = "label" in (old.kind, new.kind)
    return new.but(kind=old.kind, dice=old.dice) if is_untold else new


def _values(spot: Spot, old: Any, new: Any) -> Iterator[Difference]:
    if sense(old, spot.prose) == sense(new, spot.prose):
        return
    if isinstance(old, str) and isinstance(new, str) and dress_of(old) != dress_of(new):
        yield spot.differs(_dressed(spot, old), _dressed(spot, new))
    elif old is None or new is None or isinstance(old, str):
        yield spot.differs(old, new)
    elif isinstance(old, Node):
        for (key, was, prose), (_, now, _) in zip(keys_of(old), keys_of(new), strict=True):
            noun = "" if isinstance(was, tuple | dict) else NOUNS.get(key, key)
            own = spot.under(key, noun, prose=prose)
            if key in CHOICES:
                was, now = map(spot.voice.choice, (was, now))
            yield from _values(
                own if is_printed(old, key) else replace(own, prints=False), was, now
            )
    elif isinstance(old, dict):
        yield from _mappings(spot, old, new)
    else:
        pairing = pair_entries(old, new, spot.prose)
        before, after = (_entry_spots(spot, entries) for entries in (old, new))
        for i, j in sorted(pairing.pairs.items()):
            yield from _values(before[i], old[i], new[j])
        yield from (before[i].differs(old[i], None) for i in pairing.removed)
        yield from (after[j].differs(None, new[j]) for j in pairing.added)
        yield from (_move(before[i], old, i, new, pairing.pairs[i]) for i in pairing.moved)


def _noun(spot: Spot) -> str:
    """What an entry of this list or mapping is called."""
    key = spot.at[-1]
    return NOUNS.get(key, key.removesuffix("s"))


def _entry_spots(spot: Spot, entries: Sequence[Any]) -> list[Spot]:
    noun = _noun(spot)
    spots = []
    for number, (name, entry) in enumerate(zip(entry_names(entries), entries, strict=True), 1):
        title = _name(spot.voice, entry).rstrip(".") if isinstance(entry, Node) else ""
        words = f'"{title}"' if 0 < len(title) <= LONGEST_NAME and noun != "example" else number
        spots.append(spot.under(name, noun, words))
    return spots


def _mappings(spot: Spot, old: dict[Any, Any], new: dict[Any, Any]) -> Iterator[Difference]:
    noun, name = _noun(spot), spot.voice.key if spot.at[-1] == "callouts" else spot.voice.text
    pairing, was, now = pair_keys(old, new), list(old), list(new)
    spots = {key: spot.under(key, noun, name(key)) for key in (*was, *now)}
    for i, j in sorted(pairing.pairs.items()):
        yield from _values(spots[was[i]], old[was[i]], new[now[j]])
        yield from _values(replace(spots[was[i]].under("key"), prose=False), was[i], now[j])
    yield from (spots[was[i]].differs(old[was[i]], None) for i in pairing.removed)
    yield from (spots[now[j]].differs(None, new[now[j]]) for j in pairing.added)


def _moves(
    whole: Spot,
    pairing: Pairing,
    old: Sequence[Any],
    new: Sequence[Any],
    spots: Sequence[Spot],
    labels: int = 0,
) -> Iterator[Difference]:
    """Another order of rows, columns or blocks is one difference, however many of them moved."""
    voice, moved = whole.voice, pairing.moved

    def listed(entries: Sequence[Any], order: Collection[int]) -> str:
        names = (_name(voice, entries[n]) for n in sorted(order)[:MOST_NAMED])
        return ", ".join(filter(None, names)) + ", …" * (len(order) > MOST_NAMED)

    if pairing.is_reversed(labels):
        yield whole.says("moved", voice.label("first-to-last"), voice.label("last-to-first"))
    elif len(moved) > 1:
        yield whole.says("moved", listed(old, pairing.pairs), listed(new, pairing.pairs.values()))
    else:
        yield from (_move(spots[i], old, i, new, pairing.pairs[i]) for i in moved)


def _move(spot: Spot, old: Sequence[Any], i: int, new: Sequence[Any], j: int) -> Difference:
    def place(entries: Sequence[Any], index: int) -> str:
        if not index:
            return spot.voice.label("first")
        name = _name(spot.voice, entries[index - 1])
        return spot.voice.label("after", name=name[:LONGEST_NAME] + "…" * bool(name[LONGEST_NAME:]))

    return spot.says("moved", place(old, i), place(new, j), old[i], new[j])


def _name(voice: Voice, entry: Any) -> str:
    label = voice.shown(entry).lines.names[entry.index] if isinstance(entry, Line) else None
    return bare(label or voice.text(name_of(entry) or ""))


def _grids(spot: Spot, pair: Pair, blocks: Blocks) -> Iterator[Difference]:
    old, new = table_of(pair.old), table_of(pair.new)
    if not (old and new) or (old.header, sense(old.grid)) == (new.header, sense(new.grid)):
        return
    match = pair.match
    assert match is not None
    if pair.is_refolded:
        yield from _folds(spot, old, new)
    places = {id(cell.text): cell_slot(old, cell).address for cell in old.grid.cells()}
    old, new = pair.tables
    # A cell is named by its own row, but its address is where it stands in a folded table.
    cells = _cells(spot, old, match)
    yield from (
        replace(d, at=places.get(id(d.old), d.at)) if pair.is_refolded else d for d in cells
    )
    if match.layout.turned:
        words = map(spot.voice.label, ("down-the-side", "across-the-top"))
        yield spot.under("grid", "rows").says("moved", *words)
    elif match.header != new.header:
        own = replace(spot.under("header", "header-rows"), prints=False)
        yield own.differs(str(old.header), str(new.header))
    others = (p for p in (*blocks.of_old[pair.old.id], *blocks.of_new[pair.new.id]) if p != pair)
    matches = [other.match for other in others if other.match]
    held = {id(entry.slot.cell) for other in matches for entry in _compared(other)}
    yield from _lines(spot, old, new, match, held)


def _folds(spot: Spot, old: Table, new: Table) -> Iterator[Difference]:
    counts = [len(folds_of(table)) for table in (old, new)]
    if counts[0] != counts[1]:
        was, now = (
            spot.voice.label("folded-into" if n > 1 else "in-one-run", count=n) for n in counts
        )
        yield spot.under("grid", "rows").says("moved", was, now)


def _compared(match: Match) -> Iterator[Any]:
    """The cells of both tables that have a partner."""
    for ours, theirs in match.partners.items():
        yield from (ours, *theirs)


def _cells(spot: Spot, old: Table, match: Match) -> Iterator[Difference]:
    assert isinstance(match.layout, PackChart)
    seen, named = set(), spot.voice.shown(old)
    for r, t in match.rows.items():
        for c, u in match.columns.items():
            ours, theirs = match.ours.rows[r][c], match.layout.rows[t][u]
            was, now = ours.slot.cell, theirs.slot.cell
            if not was or not now or sense(was) == sense(now) or (ours, theirs) in seen:
                continue
            seen.add((ours, theirs))
            # Where a span is split, only the part that parts from it has changed.
            at = cell_slot(old, replace(was, row=r, column=c)).address
            own = Spot(spot.voice, at, _cell_words(spot.voice, named, r, c), was.prose or now.prose)
            if (was.picture, dress_of(was.text)) != (now.picture, dress_of(now.text)):
                yield own.differs(_with_picture(own, was), _with_picture(own, now))
            elif _is_unspanned(match, ours, theirs) or (
                ours.agrees(theirs) and not (is_marked_up(was) or is_marked_up(now))
            ):
                yield replace(own.differs(was.text, now.text), kind="respelt")
            else:
                yield own.differs(was.text, now.text)


def _is_unspanned(match: Match, ours: PackEntry, theirs: Entry) -> bool:
    """A heading spans on one side, and on the other stands once, with blanks beside it."""
    if ours.is_result or (ours.text and theirs.text):
        return False
    spanning = [ours] if ours.text else [e for e, own in match.partners.items() if theirs in own]
    return any(entry in match.agreeing for entry in spanning)


def _lines(
    spot: Spot, old: Table, new: Table, match: Match, held: Collection[int]
) -> Iterator[Difference]:
    """The rows and columns that were added, removed or moved.

    `held` are the ids of the cells that other parts of a split or merged table account for.
    """
    down, across = WAYS[::-1] if match.layout.turned else WAYS
    ours, theirs = match.ours, match.layout
    runs = (
        ("header", match.heads, Lines(old, "rows"), 0, Lines(new, down), 0),
        ("rows", match.body, Lines(old, "rows"), old.header, Lines(new, down), match.header),
        ("columns", match.across, Lines(old, "columns"), 0, Lines(new, across), 0),
    )
    for part, pairing, before, first, after, new_first in runs:
        was = [Line(before, first + i) for i in range(pairing.old)]
        now = [Line(after, new_first + j) for j in range(pairing.new)]
        spots, new_spots = (_line_spots(spot, part, lines) for lines in (was, now))
        crossing = match.rows if part == "columns" else match.columns
        for i in pairing.removed:
            if not _is_held(ours, part, first + i, crossing.keys(), held):
                yield spots[i].differs(was[i], None)
        for j in pairing.added:
            if not _is_held(theirs, part, new_first + j, crossing.values(), held):
                yield new_spots[j].differs(None, now[j])
        whole = spot.under(part, "header-rows" if part == "header" else part)
        yield from _moves(
            whole, pairing, was, now, spots, ours.stub + 1 if part == "columns" else 0
        )


def _is_held(
    chart: Chart[Entry], part: str, index: int, crossing: Collection[int], held: Collection[int]
) -> bool:
    """Whether another part has the line's results, where they cross the lines of this part."""
    assert isinstance(chart, PackChart)
    line = (chart.columns if part == "columns" else chart.rows)[index]
    results = [line[n] for n in crossing if line[n].is_result] or [line[n] for n in crossing]
    return 2 * sum(id(entry.slot.cell) in held for entry in results) > len(results)


def _line_spots(spot: Spot, part: str, lines: Sequence[Line]) -> list[Spot]:
    if part == "header" or not lines:
        return [spot.under(part).under(str(n + 1), "header-row", n + 1) for n in range(len(lines))]
    own = lines[0].lines
    names, shown = own.names, spot.voice.shown(lines[0]).lines.names
    return [
        spot.under(own.way).under(names[n.index], own.noun, bare(shown[n.index])) for n in lines
    ]


def _dressed(spot: Spot, text: str) -> str:
    """With its markup, where that is what differs."""
    return getattr(text, "styled", text) if spot.voice.translates else with_markup(text)


def _with_picture(spot: Spot, cell: Cell) -> str:
    words = spot.voice.text(cell.text)
    return f"![]({cell.picture}) {words}" if cell.picture else _dressed(spot, cell.text)


def _cell_words(voice: Voice, table: Table, row: int, column: int) -> tuple[str, ...]:
    name, over = bare(table.row_names[row]), bare(table.column_names[column])
    if row < table.header:
        return (voice.part("heading", over or column + 1),)
    if not column:
        return (voice.part("label", name),)
    noun = "roll" if table.block.rows.kind == "roll" else "row"
    return (voice.part(noun, name), voice.part("column", over))[: 2 if table.grid.width > 2 else 1]
