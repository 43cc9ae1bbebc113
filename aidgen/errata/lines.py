"""A grid's rows and columns as lines that can be put in, taken out and moved, spans and all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from aidgen.findings import AidgenError, error
from aidgen.model.grid import CONTINUATIONS, CONTINUE_LEFT, Cell, Cells, Grid, continued, joined
from aidgen.model.grid_syntax import parse_grid
from aidgen.model.inline import with_markup
from aidgen.model.table import Table
from aidgen.model.text import Mark, Text, as_text

Way = Literal["rows", "columns"]
WAYS: tuple[Way, ...] = ("rows", "columns")


@dataclass(frozen=True)
class Lines:
    """A table's rows or its columns. The header's rows count, but have no name."""

    table: Table
    way: Way

    @property
    def noun(self) -> str:
        return self.way[:-1]

    @property
    def first(self) -> int:
        return self.table.header if self.way == "rows" else 0

    @property
    def names(self) -> tuple[str, ...]:
        return self.table.row_names if self.way == "rows" else self.table.column_names

    @property
    def cells(self) -> list[Sequence[Cell]]:
        return self._turned(self.table.grid.rows)

    def typed(self, index: int) -> list[str]:
        """One line's cells as a pack writes them."""
        rows = self.table.grid.rows
        if self.way == "rows":
            return [typed(cell, index, c) for c, cell in enumerate(rows[index])]
        return [typed(row[index], r, index) for r, row in enumerate(rows)]

    def arranged(self, order: Sequence[int]) -> Grid:
        """The grid with only these lines, in this order."""
        cells = self.cells
        return joined(self._turned([cells[index] for index in order]))

    def inserted(self, index: int, line: Sequence[Cell]) -> Grid:
        cells = self.cells
        headings = [r for r in range(len(cells[0])) if self._crosses_heading(r)]
        if headings and len(line) == len(cells[0]) - len(headings):
            given, go_on = iter(line), Cell(Text(CONTINUE_LEFT), 0, 0)
            line = [go_on if r in headings else next(given) for r in range(len(cells[0]))]
        if len(line) != len(cells[0]):
            message = f"the new {self.noun} needs {len(cells[0])} cells, and has {len(line)}."
            model = bars(self.typed(len(cells) - 1))
            mend = f"Write it like the last one: {model}"
            raise AidgenError(error("ragged-row", message, mend=mend))
        rows = [list(row) for row in self._turned([*cells[:index], line, *cells[index:]])]
        for n in range(len(line)):
            r, c = (index, n) if self.way == "rows" else (n, index)
            rows[r][c] = continued(rows, r, c, rows[r][c])
        return joined(rows)

    def _crosses_heading(self, row: int) -> bool:
        return self.way == "columns" and self.table.is_heading(row)

    def _turned(self, cells: Cells) -> list[Sequence[Cell]]:
        return list(cells if self.way == "rows" else zip(*cells, strict=True))


@dataclass(frozen=True)
class Line:
    lines: Lines
    index: int


def typed(cell: Cell, row: int, column: int) -> str:
    return cell.continuation(row, column) or with_markup(cell.text)


def bars(cells: Sequence[str]) -> str:
    return " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells)


def split_bars(line: str) -> list[str]:
    tabbed = "\t" in line and "|" not in line
    cells = line.split("\t") if tabbed else re.split(r"(?<!\\)\|", line)
    return [cell.strip().replace("\\|", "|") for cell in cells]


def read_lines(raw: Any, length: int, mark: Mark) -> list[list[Cell]]:
    """What `add` holds: lines of text with bars between the cells, or one list of cells."""
    if not isinstance(raw, str):
        return [[_cell(item, mark) for item in (raw if isinstance(raw, list) else [raw])]]
    lines = [split_bars(line) for line in raw.split("\n") if line.strip()]
    # A pasted Markdown row has a bar at each end.
    lines = [c[1:-1] if len(c) == length + 2 and not c[0] + c[-1] else c for c in lines]
    return [
        [_cell(Text.at(text, as_text(raw).place), mark) for text in line] for line in lines or [[]]
    ]


def _cell(raw: Any, mark: Mark) -> Cell:
    if raw in CONTINUATIONS:
        return Cell(as_text(raw), 0, 0)
    cell = parse_grid([[raw]]).rows[0][0]
    return replace(cell, text=cell.text.marked(mark))


def with_text(grid: Grid, row: int, column: int, text: Text) -> Grid:
    """The grid with this typed at one position, which may join a span or leave one."""
    rows = [list(cells) for cells in grid.rows]
    old = rows[row][column]
    is_origin = (old.row, old.column) == (row, column)
    new = replace(old, text=text) if is_origin else Cell(text, row, column)
    # A cell may really read ^^, and a question about it only marks it.
    if is_origin and (text not in CONTINUATIONS or text == old.text):
        return Grid(tuple(tuple(new if cell is old else cell for cell in cells) for cells in rows))
    rows[row][column] = continued(rows, row, column, new)
    # What continued through this position goes on continuing it.
    for r in range(row, old.row + old.rows):
        for c in range(column, old.column + old.columns):
            rows[r][c] = rows[row][column]
    return joined(rows)
