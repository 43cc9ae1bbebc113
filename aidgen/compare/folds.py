"""A long table that is folded into parts side by side, each under the same header."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

from aidgen.compare import texts
from aidgen.findings import AidgenError
from aidgen.model.grid import joined
from aidgen.model.table import Table


class _Worded(Protocol):
    @property
    def text(self) -> str: ...


C = TypeVar("C", bound=_Worded)


def side_by_side(rows: Sequence[Sequence[C]], header: int) -> list[Sequence[int]]:
    """The columns of each part. An empty column between two is in neither."""
    filled = [c for c in range(len(rows[0])) if any(row[c].text for row in rows)]
    heads = [[texts.key(row[c].text) for row in rows[:header]] for c in filled]
    for width in range(2, len(filled) // 2 + 1):
        if any(map(any, heads)) and heads == heads[:width] * (len(heads) // width):
            return [filled[start : start + width] for start in range(0, len(filled), width)]
    return [range(len(rows[0]))]


def in_one_run(
    rows: Sequence[Sequence[C]], header: int, parts: Sequence[Sequence[int]]
) -> tuple[tuple[C, ...], ...]:
    head = (tuple(row[c] for c in parts[0]) for row in rows[:header])
    body = (tuple(row[c] for c in part) for part in parts for row in rows[header:])
    return (*head, *(row for row in body if any(cell.text for cell in row)))


def folds_of(table: Table) -> list[Sequence[int]]:
    return side_by_side(table.grid.rows, table.header)


def unfolded(table: Table) -> Table:
    """The table in one run, unless a cell spans its parts."""
    if len(parts := folds_of(table)) > 1:
        with suppress(AidgenError):
            grid = joined(in_one_run(table.grid.rows, table.header, parts))
            return Table(table.block.but(grid=grid), grid)
    return table


def labels_in_place(table: Table) -> list[list[str]]:
    """The first column of each part."""
    return [[texts.key(row[part[0]].text) for row in table.grid.rows] for part in folds_of(table)]
