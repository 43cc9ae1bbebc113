"""A table's cells, with their spans."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from aidgen.findings import AidgenError, error
from aidgen.model.text import Text

CONTINUE_LEFT = "<<"
CONTINUE_ABOVE = "^^"

CONTINUATIONS = (CONTINUE_LEFT, CONTINUE_ABOVE)
_LIKE_A_SPAN = re.compile(r"\\*(?:<<|\^\^)")


def escaped(text: str) -> str:
    """The text as a grid must have it: a cell that really reads `<<` is written `\\<<`."""
    return f"\\{text}" if _LIKE_A_SPAN.fullmatch(text) else text


def unescaped(text: Text) -> Text:
    is_escaped = text.startswith("\\") and _LIKE_A_SPAN.fullmatch(text)
    return Text.at(text[1:], text.place) if is_escaped else text


@dataclass(frozen=True)
class Cell:
    """`row` and `column` are its top left corner, from 0; `rows` and `columns` are its span."""

    text: Text
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    prose: bool = False  # the text has markup and {values}; otherwise it is literal
    picture: Text | None = None

    def continuation(self, row: int, column: int) -> str:
        """What a pack writes at one of the positions that it covers. Nothing, at its corner."""
        return CONTINUE_ABOVE if self.row < row else CONTINUE_LEFT if self.column < column else ""


@dataclass(frozen=True)
class Grid:
    """A full rectangle: a cell that spans stands at each position that it covers."""

    rows: tuple[tuple[Cell, ...], ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def cells(self) -> Iterator[Cell]:
        """Each cell once, in reading order."""
        for r, row in enumerate(self.rows):
            yield from (cell for c, cell in enumerate(row) if (cell.row, cell.column) == (r, c))

    def map(self, change: Callable[[Cell], Cell]) -> "Grid":
        changed = {(cell.row, cell.column): change(cell) for cell in self.cells()}
        return Grid(tuple(tuple(changed[c.row, c.column] for c in row) for row in self.rows))

    def typed(self, text: Callable[[Cell], str] = lambda cell: str(cell.text)) -> list[list[str]]:
        """The rows as a pack writes them, with `<<` and `^^` where a cell continues."""
        return [
            [cell.continuation(r, c) or escaped(text(cell)) for c, cell in enumerate(row)]
            for r, row in enumerate(self.rows)
        ]


# As in a grid, a cell that spans is the same object at each position that it covers.
Cells = Sequence[Sequence[Cell]]


def continued(rows: Cells, row: int, column: int, cell: Cell) -> Cell:
    """The cell that this one continues at that position, or else itself."""
    if cell.text not in CONTINUATIONS:
        return cell
    r, c = (row, column - 1) if cell.text == CONTINUE_LEFT else (row - 1, column)
    if min(r, c) < 0:
        side = "to its left" if cell.text == CONTINUE_LEFT else "above it"
        message = f"{cell.text} continues the cell {side}, and there is none."
        raise AidgenError(error("span", message, cell.text.place, "Write the cell's text."))
    return rows[r][c]


def _cut_through(cell: Cell) -> None:
    message = f'this would cut through the cell "{cell.text}", which spans others.'
    raise AidgenError(error("span", message, mend="Write << or ^^ where that cell goes on."))


def joined(rows: Cells, misshapen: Callable[[Cell], None] = _cut_through) -> Grid:
    """A grid whose cells know their corners and spans. `misshapen` hears of each that is torn."""
    if not rows or not rows[0]:
        mend = "Remove the block instead."
        raise AidgenError(error("grid", "this would leave the grid empty.", mend=mend))
    covered: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            covered[id(cell)].append((r, c))
    placed = {}
    for key, positions in covered.items():
        (r, c), (last_r, last_c) = positions[0], positions[-1]
        cell, high, wide = rows[r][c], last_r - r + 1, last_c - c + 1
        if high * wide != len(positions) or any(not c <= at <= last_c for _, at in positions):
            misshapen(cell)
        placed[key] = Cell(cell.text, r, c, high, wide, cell.prose, cell.picture)
    return Grid(tuple(tuple(placed[id(cell)] for cell in row) for row in rows))
