"""The table editor's calls. Rows and columns count from 0, in the grid as it is written.

Each change answers with the table as it then is, and with anything that the user should be `told`.
"""

from collections.abc import Callable
from typing import Literal

from aidgen.api.amend import withdraw
from aidgen.editor.calls import changes, reads
from aidgen.editor.screens.table.drafting import Area, Cut, Draft, Typed
from aidgen.editor.screens.table.saving import follow_errata, save, write_colours
from aidgen.editor.screens.table.showing import repairs, table_in, view
from aidgen.editor.shelf import OpenPack
from aidgen.errata.lines import Way
from aidgen.findings import AidgenError, error
from aidgen.model.block import Color, Spot
from aidgen.model.colouring import covered
from aidgen.model.table import Table
from aidgen.model.text import Text
from aidgen.pack.edit import editing

View = dict[str, object]


@reads
def table(pack: OpenPack, block: str) -> View:
    return view(pack, block)


def _changed(pack: OpenPack, block: str, reviewing: bool, change: Callable[[Draft], None]) -> View:
    draft = Draft(table_in(pack.written(), block))
    change(draft)
    told = save(pack, draft, reviewing=reviewing)
    return view(pack, block) | {"told": told}


@changes("Change cells")
def set_cells(pack: OpenPack, block: str, cells: list[Typed], reviewing: bool = False) -> View:
    typed, guesses = {(cell.row, cell.column) for cell in cells}, repairs(pack.written(), block)
    if overruled := [str(entry.id) for at, entry in guesses.items() if at in typed]:
        withdraw(pack.file, *overruled)
    return _changed(pack, block, reviewing, lambda draft: draft.put(cells))


@changes("Merge cells")
def merge(pack: OpenPack, block: str, area: Area, reviewing: bool = False) -> View:
    return _changed(pack, block, reviewing, lambda draft: draft.merge(area))


@changes("Unmerge cells")
def unmerge(pack: OpenPack, block: str, area: Area, reviewing: bool = False) -> View:
    return _changed(pack, block, reviewing, lambda draft: draft.unmerge(area))


@changes("Change the header")
def set_header(pack: OpenPack, block: str, count: int, reviewing: bool = False) -> View:
    return _changed(pack, block, reviewing, lambda draft: draft.set_header(count))


@changes("Insert into a table")
def insert(
    pack: OpenPack, block: str, way: Way, index: int, count: int = 1, reviewing: bool = False
) -> View:
    return _changed(pack, block, reviewing, lambda draft: draft.insert(way, index, count))


@changes("Delete from a table")
def delete(
    pack: OpenPack, block: str, way: Way, first: int, last: int, reviewing: bool = False
) -> View:
    return _changed(pack, block, reviewing, lambda draft: draft.delete(way, first, last))


@changes("Move within a table")
def move(
    pack: OpenPack, block: str, way: Way, first: int, last: int, to: int, reviewing: bool = False
) -> View:
    return _changed(pack, block, reviewing, lambda draft: draft.move(way, first, last, to))


@changes("Join within a table")
def join(
    pack: OpenPack, block: str, way: Way, first: int, last: int, reviewing: bool = False
) -> View:
    return _changed(pack, block, reviewing, lambda draft: draft.join(way, first, last))


@changes("Split within a table")
def split(
    pack: OpenPack, block: str, way: Way, index: int, cut: Cut = "middle", reviewing: bool = False
) -> View:
    return _changed(pack, block, reviewing, lambda draft: draft.split(way, index, cut))


@changes("Colour cells")
def colour(
    pack: OpenPack,
    block: str,
    area: Area,
    key: Literal["fill", "ink"],
    colour: str | None,
    reviewing: bool = False,
) -> View:
    before = pack.written()
    own = table_in(before, block)
    path, way = pack.block_at(block)
    with editing(path) as file:
        write_colours(file, way, own.block, _recoloured(own, area, key, colour))
    told = follow_errata(pack, before, Draft(own), reviewing=reviewing)
    return view(pack, block) | {"told": told}


# A selection's colour, in the terms that a pack has for it: rows, columns and single cells


def _recoloured(table: Table, area: Area, key: str, colour: str | None) -> list[Color | None]:
    """What becomes of each of the table's colours, and then the new one. `key` is fill or ink.

    A colour that means something, or that goes by a code, is only painted over.
    """
    chosen = _covering(table, area)
    cells = {(cell.row, cell.column) for cell in covered(chosen, table)}
    colours: list[Color | None] = []
    for color in table.block.colors:
        other = "ink" if key == "fill" else "fill"
        is_plain = not (color.text or getattr(color, other))
        gives_way = getattr(color, key) and color.code is None and (is_plain or colour is None)
        own = {(cell.row, cell.column) for cell in covered(color, table)}
        if gives_way and own & cells and (colour is None or own <= cells):
            colours.append(_on(color, own - cells, table))
        else:
            colours.append(color)
    return colours if colour is None else [*colours, chosen.but(**{key: Text(colour)})]


def _covering(table: Table, area: Area) -> Color:
    """A header cell has no name of its own, so it stands for its whole column."""
    grid = table.grid
    if not (area.rows and area.columns and min(area.top, area.left) >= 0) or (
        area.bottom >= len(grid.rows) or area.right >= grid.width
    ):
        raise AidgenError(error("grid", "the table has no such cells.", mend="Choose some."))
    rows = tuple(Text(table.row_names[r]) for r in area.rows if r >= table.header)
    columns = tuple(Text(table.column_names[c]) for c in area.columns)
    if area.top < table.header and (not rows or area.bottom == len(grid.rows) - 1):
        return Color.model_construct(columns=columns)
    return Color.model_construct(rows=rows, columns=() if len(columns) == grid.width else columns)


def _on(color: Color, cells: set[tuple[int, int]], table: Table) -> Color | None:
    """The colour on just these cells: as whole columns or rows, if that is what they are."""
    body = {(r, c) for r, c in cells if r >= table.header}
    if not body:
        return None
    rows = tuple(Text(table.row_names[r]) for r in sorted({r for r, _ in body}))
    columns = tuple(Text(table.column_names[c]) for c in sorted({c for _, c in body}))
    spots = tuple(
        Spot(row=Text(table.row_names[r]), column=Text(table.column_names[c]))
        for r, c in sorted(body)
    )
    bare = color.but(rows=(), columns=(), cells=())
    for one in (
        bare.but(columns=columns),
        bare.but(rows=rows),
        bare.but(rows=rows, columns=columns),
    ):
        if {(cell.row, cell.column) for cell in covered(one, table)} in (cells, body):
            return one
    return bare.but(cells=spots)
