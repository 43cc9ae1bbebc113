"""What differs between the tables of two blocks that are one: cells, lines and folds."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from aidgen.compare.align import Match
from aidgen.compare.blocks import Blocks, Pair
from aidgen.compare.charts import Chart, Entry, PackChart, PackEntry
from aidgen.compare.difference import Difference, Spot, dressed, moves
from aidgen.compare.folds import folds_of
from aidgen.compare.parts import is_marked_up, sense
from aidgen.compare.texts import bare
from aidgen.compare.voice import Voice
from aidgen.errata.lines import WAYS, Line, Lines
from aidgen.model.grid import Cell
from aidgen.model.inline import dress_of
from aidgen.model.slots import cell_slot
from aidgen.model.table import Table, table_of


def grid_differences(spot: Spot, pair: Pair, blocks: Blocks) -> Iterator[Difference]:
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
    seen, shown = set(), spot.voice.shown(old)
    for r, t in match.rows.items():
        for c, u in match.columns.items():
            ours, theirs = match.ours.rows[r][c], match.layout.rows[t][u]
            was, now = ours.slot.cell, theirs.slot.cell
            if not was or not now or sense(was) == sense(now) or (ours, theirs) in seen:
                continue
            seen.add((ours, theirs))
            # Where a span is split, only the part that parts from it has changed.
            at = cell_slot(old, replace(was, row=r, column=c)).address
            own = Spot(spot.voice, at, _cell_words(spot.voice, shown, r, c), was.prose or now.prose)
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
        yield from moves(whole, pairing, was, now, spots, ours.stub + 1 if part == "columns" else 0)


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


def _with_picture(spot: Spot, cell: Cell) -> str:
    words = spot.voice.text(cell.text)
    return f"![]({cell.picture}) {words}" if cell.picture else dressed(spot, cell.text)


def _cell_words(voice: Voice, table: Table, row: int, column: int) -> tuple[str, ...]:
    name, over = bare(table.row_names[row]), bare(table.column_names[column])
    if row < table.header:
        return (voice.part("heading", over or column + 1),)
    if not column:
        return (voice.part("label", name),)
    noun = "roll" if table.block.rows.kind == "roll" else "row"
    return (voice.part(noun, name), voice.part("column", over))[: 2 if table.grid.width > 2 else 1]
