"""A long table that is folded into parts side by side, each under the same header."""

from collections.abc import Sequence
from contextlib import suppress

from aidgen.compare import texts
from aidgen.findings import AidgenError
from aidgen.model.grid import joined
from aidgen.model.table import Table


def side_by_side(table: Table) -> list[Sequence[int]]:
    """The columns of each part. An empty column between two is in neither."""
    rows = table.grid.rows
    filled = [c for c in range(table.grid.width) if any(row[c].text for row in rows)]
    heads = [[texts.key(row[c].text) for row in rows[: table.header]] for c in filled]
    for width in range(2, len(filled) // 2 + 1):
        if any(map(any, heads)) and heads == heads[:width] * (len(heads) // width):
            return [filled[start : start + width] for start in range(0, len(filled), width)]
    return [range(table.grid.width)]


def unfolded(table: Table) -> Table:
    """The table in one run, unless a cell spans its parts."""
    parts, rows = side_by_side(table), table.grid.rows
    if len(parts) > 1:
        head = [[row[c] for c in parts[0]] for row in rows[: table.header]]
        body = ([row[c] for c in part] for part in parts for row in rows[table.header :])
        with suppress(AidgenError):
            grid = joined([*head, *(row for row in body if any(cell.text for cell in row))])
            return Table(table.block.but(grid=grid), grid)
    return table


def labels_in_place(table: Table) -> list[list[str]]:
    """The first column of each part."""
    return [
        [texts.key(row[part[0]].text) for row in table.grid.rows] for part in side_by_side(table)
    ]
