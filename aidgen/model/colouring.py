"""Which cells of a table an author's colour covers, and how it follows them through errata."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from aidgen.findings import Finding, error, suggest, warning
from aidgen.model.block import Block, Color, Spot
from aidgen.model.grid import Cell
from aidgen.model.table import Table
from aidgen.model.text import Text
from aidgen.model.tints import Tint, parse_tint, tint_of
from aidgen.notation import plain
from aidgen.notation.codes import read_cell


def covered(color: Color, table: Table) -> list[Cell]:
    """A whole row includes its label, and a whole column its own header cells."""
    grid = table.grid
    rows, columns = _found(color.rows, _row_names(table)), _found(color.columns, table.column_names)
    places = [
        (r, c)
        for spot in color.cells
        for r in _found([spot.row], _row_names(table))
        for c in _found([spot.column], table.column_names)
    ]
    cells = [grid.rows[r][c] for r, c in places + [(r, c) for r in rows for c in columns]]
    # A cell that reaches into other rows or columns does not belong to these alone.
    if rows and not columns:
        cells += (c for r in rows for c in grid.rows[r] if rows >= {*range(c.row, c.row + c.rows)})
    elif columns and not rows:
        own = (row[c] for row in grid.rows for c in columns)
        cells += (c for c in own if columns >= {*range(c.column, c.column + c.columns)})
    elif not (color.rows or color.columns or color.cells):
        cells = [cell for r in table.body for cell in grid.rows[r][grid.width > 1 :]]
    return [
        cell
        for cell in dict.fromkeys(cells)
        if color.code is None
        or (cell.row >= table.header and _has_code(color.code, cell.text, table))
    ]


def colours_on(table: Table) -> dict[Cell, list[Color]]:
    """For each cell that has any, its colours from the lowest up. A tint's come first."""
    block = table.block
    tints = (Color(fill=t, code=code) for code, t in block.tints.items() if parse_tint(t).is_colour)
    found: dict[Cell, list[Color]] = {}
    for color in (*tints, *block.colors):
        for cell in covered(color, table):
            found.setdefault(cell, []).append(color)
    return found


def topmost(colors: Sequence[Color], key: str) -> str | None:
    """The `fill` or the `ink` that shows."""
    return next((own.lower() for color in reversed(colors) if (own := getattr(color, key))), None)


def tints_of(block: Block, results: Iterable[str]) -> dict[str, Tint]:
    declared = {str(code): parse_tint(tint) for code, tint in block.tints.items()}
    found = {r: tint_of(r, declared, block.legend, block.split) for r in results if declared}
    return {result: tint for result, tint in found.items() if tint}


def _has_code(code: str, result: str, table: Table) -> bool:
    keys = tuple(dict.fromkeys([code, *table.block.tints, *table.block.legend]))
    return any(found.key == code for found in read_cell(result, keys).codes)


def _row_names(table: Table) -> list[str | None]:
    """A row of the header has no name. One of the body may have the empty one."""
    return [None if r < table.header else name for r, name in enumerate(table.row_names)]


def _found(wanted: Sequence[str], names: Sequence[str | None]) -> set[int]:
    """A name is matched as typed or, failing that, whatever its spaces and dashes."""
    return {
        index
        for name in wanted
        for index, own in enumerate(names)
        if own is not None and (own == name if name in names else plain(own) == plain(name))
    }


def colour_faults(table: Table) -> Iterator[Finding]:
    for color in table.block.colors:
        rows = [*color.rows, *(spot.row for spot in color.cells)]
        columns = [*color.columns, *(spot.column for spot in color.cells)]
        unknown = [
            (noun, name, names)
            for noun, wanted, names in (
                ("row", rows, _row_names(table)),
                ("column", columns, table.column_names),
            )
            for name in wanted
            if not _found([name], names)
        ]
        for noun, name, names in unknown:
            message = f'"{table.block.id}" has no {noun} "{name}" to colour.'
            yield error("bad-value", message, name.place, suggest(name, filter(None, names)))
        if color.code is not None and not unknown and not covered(color, table):
            message = f'none of the cells that this colour names has the code "{color.code}".'
            mend = 'Write the code as the legend has it, or take out "code".'
            yield warning("no-such-cell", message, color.code.place, mend)


def followed(old: Table, new: Table) -> tuple[Color, ...]:
    """The colours on the same rows and columns, under their new names and less those now gone."""
    rows, columns = (
        {n: [to] for n, to in fates(old, new, way).items()} for way in ("row", "column")
    )
    moved = (carried(color, old, new, rows, columns) for color in old.block.colors)
    return tuple(filter(None, moved))


def carried(
    color: Color,
    old: Table,
    new: Table,
    rows: Mapping[int, Sequence[int]],
    columns: Mapping[int, Sequence[int]],
) -> Color | None:
    """One colour, given what each row and column has become. `None` if all its cells are gone."""

    def renamed(name: Text, way: str) -> list[Text]:
        before, after = (_row_names(t) if way == "row" else t.column_names for t in (old, new))
        return [
            name if now == before[n] else Text.at(now, name.place).marked(*name.marks)
            for n in sorted(_found([name], before))
            for to in (rows if way == "row" else columns).get(n, ())
            if (now := after[to]) is not None
        ]

    in_rows = tuple(dict.fromkeys(n for name in color.rows for n in renamed(name, "row")))
    in_columns = tuple(dict.fromkeys(n for name in color.columns for n in renamed(name, "column")))
    cells = tuple(
        Spot(row=r, column=c)
        for spot in color.cells
        for r in renamed(spot.row, "row")
        for c in renamed(spot.column, "column")
    )
    # Where rows crossed columns, what is left of either must not spread to its whole length.
    if (color.rows and not in_rows) or (color.columns and not in_columns):
        in_rows = in_columns = ()
    if in_rows or in_columns or cells or not (color.rows or color.columns or color.cells):
        return color.but(rows=in_rows, columns=in_columns, cells=cells)
    return None


def fates(old: Table, new: Table, way: str) -> dict[int, int]:
    """For each row or column that is still there, its new index. It is known by its own texts."""
    names, before = (getattr(table, f"{way}_names") for table in (new, old))
    now = {id(cell.text): getattr(cell, way) for cell in new.grid.cells()}
    votes: dict[int, Counter[int]] = {index: Counter() for index in range(len(before))}
    for cell in old.grid.cells():
        if getattr(cell, f"{way}s") == 1 and id(cell.text) in now:
            votes[getattr(cell, way)][now[id(cell.text)]] += 1
    return {
        index: own.most_common(1)[0][0] if own else index
        for index, own in votes.items()
        if own or len(names) == len(before)
    }
