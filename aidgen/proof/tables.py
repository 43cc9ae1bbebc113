"""The proof's tables: the sheet's, as large as the page allows, and with a box to tick a row."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from aidgen.proof.pen import Pen
from aidgen.sheet.content.paras import Para
from aidgen.sheet.measure.stacks import Stack
from aidgen.sheet.parts import Box
from aidgen.sheet.parts.matrix import Matrix, Needs, column_pieces

SIZES = (13, 12, 11, 10)
WORDY_SIZE, TEXT_SIZE, LEAST_SIZE = 10, 9.5, 9
LONG_TABLE = 30  # rows
SHORT_ROWS, SHORT_TEXT = 24, 1800
LONG_BOX = 700  # characters
TICK_WIDTH, GUTTER_WIDTH = 17.0, 9.0  # points


class Bar(NamedTuple):
    """A part of a chart, in points."""

    height: float
    style: str
    label: Para | None = None


@dataclass(frozen=True, eq=False)
class Ruled(Matrix):
    """A table whose text flows in columns of these `widths`. Lengths and `size` are in points."""

    widths: tuple[float, ...] = ()
    size: float = TEXT_SIZE
    ticks: float = TICK_WIDTH  # the width of the column of boxes to tick, if it has one
    anchors: tuple[str, ...] = ()  # for each row of the body, the name that it has or links to
    bars: Mapping[Box, Sequence[Bar]] = field(default_factory=dict)

    def texts(self) -> Iterator[Para]:
        yield from super().texts()
        yield from (bar.label for bars in self.bars.values() for bar in bars if bar.label)

    def rows(self) -> list[list[Box]]:
        """With a blank wherever no box stands."""
        free = set(product(range(self.height), range(len(self.widths))))
        for box in self.boxes:
            rows = range(box.row, box.row + box.rows)
            free -= set(product(rows, range(box.column, box.column + box.columns)))
        blanks = (Box((), row, column, role="blank") for row, column in free)
        return Matrix((*self.boxes, *blanks), self.header).rows()

    @staticmethod
    def is_long(row: Iterable[Box]) -> bool:
        """Whether a page may end within the row. Any other moves whole."""
        return any(sum(len(para.text) + 40 for para in box.paras) > LONG_BOX for box in row)


@dataclass(frozen=True, eq=False)
class Group:
    """What stays on one page if it can. `figures` are parts drawn as the sheet draws them."""

    tables: tuple[Ruled, ...] = ()
    above: tuple[Para, ...] = ()
    figures: tuple[Stack, ...] = ()
    below: tuple[Para, ...] = ()

    def paras(self) -> Iterator[Para]:
        yield from (*self.above, *(p for table in self.tables for p in table.texts()), *self.below)

    @property
    def is_short(self) -> bool:
        """A long one is not worth moving to a new page, since it would be cut even there."""
        rows = sum(table.height - table.header for table in self.tables)
        text = sum(len(para.text) for table in self.tables for para in table.texts())
        return rows <= SHORT_ROWS and text <= SHORT_TEXT


def pane_of(boxes: Iterable[Box]) -> Matrix:
    own = tuple(boxes)
    return Matrix(own, max((box.row + box.rows for box in own if box.role == "head"), default=0))


def side_by_side(panes: Sequence[Matrix], names: Sequence[str], pen: Pen) -> list[Ruled]:
    """Versions of one table, with the same cell at the same row and column, as one.

    If that is too wide for the page it is cut between columns, and each piece has the labels.
    """
    room = pen.width - TICK_WIDTH - GUTTER_WIDTH * (len(panes) - 1)
    needs = [pane.needs(pen.setter).least for pane in panes]
    least = [sum(own[c] for own in needs if c < len(own)) for c in range(max(map(len, needs)))]
    pieces = [
        [pane.in_columns(kept) for pane in panes]
        for kept in column_pieces(least, room / LEAST_SIZE)
    ]
    size = _size(max((_needs(own, pen) for own in pieces), key=lambda n: sum(n.least)), room)
    if panes[0].height > LONG_TABLE:
        size = min(size, SIZES[2])
    return [_joined(own, names, size, room, pen) for own in pieces]


def _needs(panes: Sequence[Matrix], pen: Pen) -> Needs:
    def run(name: str) -> tuple[float, ...]:
        return tuple(width for pane in panes for width in getattr(pane.needs(pen.setter), name))

    return Needs(run("least"), run("body"), run("most"), run("weights"), labelled=False)


def _size(needs: Needs, room: float) -> float:
    """The largest type that wraps no cell or, for a table of sentences, that of reading."""
    if size := next((size for size in SIZES if sum(needs.body) * size <= room), None):
        return size
    return WORDY_SIZE if sum(needs.least) * WORDY_SIZE <= room else LEAST_SIZE


def _joined(
    panes: Sequence[Matrix], names: Sequence[str], size: float, room: float, pen: Pen
) -> Ruled:
    shared = iter(_needs(panes, pen).shared(room / size))
    header = panes[0].header if panes[0].header < max(pane.height for pane in panes) else 0
    named = len(panes) > 1
    boxes, widths = list[Box](), list[float]()
    for pane, name in zip(panes, names, strict=True):
        left = len(widths)
        boxes += [Box((pen.para(name),), 0, left, columns=pane.width, role="pane")] * named
        boxes += (
            replace(box, row=box.row + named, column=box.column + left)
            for box in _unspanned(pane.boxes, header, pen)
        )
        widths += (*(next(shared) * size for _ in range(pane.width)), GUTTER_WIDTH)
    return Ruled(tuple(boxes), header + named, "grid", widths=tuple(widths[:-1]), size=size)


def _unspanned(boxes: Iterable[Box], header: int, pen: Pen) -> Iterator[Box]:
    """In the body no cell spans rows, since a page may end between any two of them."""
    for box in boxes:
        if box.row < header:
            yield box
            continue
        yield replace(box, rows=1)
        for row in range(box.row + 1, box.row + box.rows):
            yield replace(box, paras=(pen.para("↑"),), row=row, rows=1, style=f"{box.style} ditto")
