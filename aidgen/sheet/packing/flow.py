"""Filling pages at one type size. Lengths are in em.

A page is bands, one under another. A band is a block that spans the page, a row of blocks that
stand beside one another, or the page's own columns, filled one after the other. Rows and gaps then
ease until they end level.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, product
from typing import NamedTuple

from aidgen.sheet.measure.spacing import BLOCK_GAP, GAP_STRETCH, GUTTER
from aidgen.sheet.packing.abreast import Abreast, rows_in, set_abreast, table_in
from aidgen.sheet.panels import LEAST_WIDTH, START, Mark, Measurer, Panel, Piece

LOOK_AHEAD = 6  # how many blocks further on one may be fetched from, to fill a hole
NEARLY_LEVEL = 4  # em: a column that ends no higher than this has its last frame drawn down
RAGGED = 0.75  # a column that is shorter than this part of the longest cannot ease down to it
MOST_EASE = 1.6  # times their stretch, for the rows of a page that would otherwise be bare
WIDEST_COLUMN = 60
UNEVEN = ((0.46, 0.54), (0.54, 0.46), (0.41, 0.59), (0.59, 0.41), (0.36, 0.64), (0.64, 0.36))


class Cursor(NamedTuple):
    """The next thing to place. Within a block, `width` is the one it was measured and cut at."""

    block: int
    mark: Mark = START
    width: float = 0


@dataclass(frozen=True)
class Column:
    width: float
    pieces: tuple[Piece, ...]
    in_step: bool = False  # its table's rows are level with another's, and must ease alike
    in_row: bool = False  # it is one block, beside others

    @property
    def height(self) -> float:
        return sum(p.height for p in self.pieces) + BLOCK_GAP * max(len(self.pieces) - 1, 0)


Band = tuple[Column, ...]
Page = tuple[Band, ...]


class Stuck(Exception):
    """This block fits on no page."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel


def band_height(band: Band) -> float:
    return max(column.height for column in band)


def area(page: Page) -> float:
    return sum(column.width * column.height for band in page for column in band)


def column_width(width: float, count: int) -> float:
    return (width - GUTTER * (count - 1)) / count


@dataclass(frozen=True)
class Flow:
    """`cuttable` are the blocks that may be cut or split. All others stay whole."""

    panels: Sequence[Panel]
    measurer: Measurer
    size: float  # of the type, in points
    width: float
    height: float
    cuttable: frozenset[Panel]
    uneven: bool  # two columns may differ in width
    reorder: bool = False  # a later block may be fetched to fill a hole
    columns: int | None = None  # as the author asked. Then only the `spanning` span unasked
    spanning: frozenset[Panel] = frozenset()
    rows: Mapping[Panel, Abreast] = field(default_factory=dict)  # for each block that is in one
    _row_bands: dict[Abreast, Band] = field(default_factory=dict)

    def pages(self, most: int | None = None, room: float | None = None) -> list[Page]:
        """Stops at one page more than `most`. `room` fills less than the whole height."""
        pages: list[Page] = []
        flow, cursor, room = self, Cursor(0), room or self.height
        while cursor.block < len(self.panels) and (most is None or len(pages) <= most):
            tries = {grid: flow._page(cursor, grid, room) for grid in self._grids()}
            merits = {grid: flow._merit(*tried) for grid, tried in tries.items()}
            grid = max(merits, key=merits.__getitem__)
            page, end = tries[grid]
            if not page:
                raise Stuck(flow.panels[cursor.block])
            while self.reorder and (better := flow._fetched(cursor, grid, room, page, end)):
                flow, page, end = better
            pages.append(page)
            cursor = end
        return pages

    def _fetched(
        self, cursor: Cursor, grid: tuple[float, ...], room: float, page: Page, end: Cursor
    ) -> "tuple[Flow, Page, Cursor] | None":
        """A fuller page: a later block ends one of its columns, or takes its last block's place."""
        if end.mark != START:
            return None
        counts = (len(column.pieces) for band in page for column in band)
        feet = sorted(set(accumulate(counts, initial=cursor.block)), reverse=True)
        # The page's first block stays first, and no block comes between those of a row.
        places = [
            place
            for place in dict.fromkeys([*feet, end.block - 1])
            if cursor.block < place < len(self.panels)
            and (self.panels[place] not in self.rows or self._row_at(place))
        ]
        waiting = range(end.block, min(end.block + 1 + LOOK_AHEAD, len(self.panels)))
        for place, later in product(places, waiting):
            if later > place and self.panels[later] not in self.rows:
                panels = list(self.panels)
                panels.insert(place, panels.pop(later))
                flow = replace(self, panels=panels)
                fuller, further = flow._page(cursor, grid, room)
                gain = area(fuller) / area(page)
                if gain > (1 if further.block > end.block else 1.05):
                    return flow, fuller, further
        return None

    def _row_at(self, index: int) -> Abreast:
        """The row that begins with this block, if one does."""
        row = self.rows.get(self.panels[index], ())
        return row if tuple(self.panels[index : index + len(row)]) == row else ()

    def _row_band(self, row: Abreast) -> Band:
        if row not in self._row_bands:
            pieces = set_abreast(row, self.measurer, self.width, self.size) or ()
            self._row_bands[row] = tuple(
                Column(width, (piece,), table_in(piece) is not None, in_row=True)
                for width, piece in pieces
            )
        return self._row_bands[row]

    def _grids(self) -> list[tuple[float, ...]]:
        if self.columns == 1:
            return [(self.width,)]
        if self.columns:
            uneven = UNEVEN if self.uneven and self.columns == 2 else ()
            even = (column_width(self.width, self.columns),) * self.columns
            return [even, *(tuple((self.width - GUTTER) * part for part in s) for s in uneven)]
        most = int((self.width + GUTTER) // (LEAST_WIDTH + 2 + GUTTER))
        fewest = min(most, int(self.width // WIDEST_COLUMN) + 1)
        shares = [
            (1 / count,) * count for count in range(max(fewest, 2), min(most, fewest + 3) + 1)
        ]
        shares += UNEVEN if self.uneven and fewest <= 2 else ()
        grids = [tuple((self.width - GUTTER * (len(s) - 1)) * part for part in s) for s in shares]
        return [*(grid for grid in grids if min(grid) >= LEAST_WIDTH), (self.width,)]

    def _merit(self, page: Page, end: Cursor) -> tuple[int, float, float]:
        """Get furthest; then cover most of the page, with even columns and few cuts."""
        columns = [column for band in page for column in band]
        cover = area(page) / (self.width * self.height)
        uneven = any(band[0].width != band[-1].width for band in page)
        cuts = sum(piece.continued for column in columns for piece in column.pieces)
        done = 0.0
        if end.mark != START:
            stacks = self.measurer.at(self.panels[end.block], end.width, self.size).stacks
            done = (end.mark[0] + end.mark[1] / len(stacks[end.mark[0]].groups)) / len(stacks)
        return end.block, round(done, 2), cover - 0.05 * uneven - 0.04 * cuts - (not page)

    def _page(self, cursor: Cursor, grid: tuple[float, ...], room: float) -> tuple[Page, Cursor]:
        bands: list[Band] = []
        while cursor.block < len(self.panels):
            if row := self._row_at(cursor.block):
                band, end = self._row_band(row), Cursor(cursor.block + len(row))
                if not band or band_height(band) > room + 1e-6:
                    break
            else:
                widths, stop = self._run(cursor, grid)
                band, end = self._fill(cursor, stop, widths, room)
                if end == cursor:
                    break
                if end.block < stop:
                    is_ragged = min(column.height for column in band) < RAGGED * band_height(band)
                    if end.mark == START and is_ragged:
                        band = self._levelled(cursor, end.block, widths, band)
                    return (*bands, band), end
                band = self._levelled(cursor, stop, widths, band)
            bands.append(band)
            room -= band_height(bands[-1]) + BLOCK_GAP
            cursor = end
        return tuple(bands), cursor

    def _run(self, cursor: Cursor, grid: tuple[float, ...]) -> tuple[tuple[float, ...], int]:
        """The columns of the next band, and the block before which it ends."""

        def spans(panel: Panel) -> bool:
            if panel.wide or panel in self.spanning:
                return True
            return not self.columns and self.measurer.least_width(panel, self.size) > max(grid)

        stop = cursor.block
        # No page holds more blocks than this, so there is no need to look further.
        horizon = min(len(self.panels), stop + int(len(grid) * self.height / 3) + 2)
        while stop < horizon and not spans(self.panels[stop]) and not self._row_at(stop):
            stop += 1
        count = stop - cursor.block
        if self.columns and count == len(self.panels):
            return grid, stop
        if cursor.width == self.width or (count <= 1 and not cursor.width):
            return (self.width,), cursor.block + 1
        if 1 < count < len(grid) and self.cuttable.isdisjoint(self.panels[cursor.block : stop]):
            return (column_width(self.width, count),) * count, stop
        return grid, stop

    def _levelled(self, cursor: Cursor, stop: int, widths: tuple[float, ...], band: Band) -> Band:
        if len(widths) == 1:
            return band
        low, high = sum(c.height for c in band) / len(band) / 2, band_height(band)
        while high - low > 0.25:
            middle = (low + high) / 2
            shorter, end = self._fill(cursor, stop, widths, middle)
            if end.block == stop:
                band, high = shorter, band_height(shorter)
            else:
                low = middle
        return _without_empty(band)

    def _fill(
        self, cursor: Cursor, stop: int, widths: tuple[float, ...], room: float
    ) -> tuple[Band, Cursor]:
        columns = []
        for width in widths:
            pieces: list[Piece] = []
            left = room
            while cursor.block < stop and (taken := self._take(cursor, width, left)):
                piece, cursor = taken
                pieces.append(piece)
                left -= piece.height + BLOCK_GAP
                if cursor.mark != START:
                    break
            columns.append(Column(width, tuple(pieces)))
        return tuple(columns), cursor

    def _take(self, cursor: Cursor, width: float, room: float) -> tuple[Piece, Cursor] | None:
        panel = self.panels[cursor.block]
        cuttable = panel in self.cuttable
        if cursor.mark != START and cursor.width != width:
            return None
        # Only a block that may be cut can have its tables split, and only across the whole page.
        may_squeeze = width == self.width and (cuttable or panel.flows)
        if self.measurer.least_width(panel, self.size) > width and not may_squeeze:
            return None
        block = self.measurer.at(panel, width, self.size)
        if block.is_too_wide:
            return None
        if cursor.mark == START:
            if block.whole.height <= room + 1e-6:
                return block.whole, Cursor(cursor.block + 1)
            # A table that a column can hold moves there whole; long prose flows on.
            if not cuttable or block.whole.height <= self.height / (3 if panel.flows else 1):
                return None
            if room < min(8, self.height / 2):
                return None
        taken = block.take(cursor.mark, room, self.height)
        if taken is None:
            return None
        piece, mark = taken
        return piece, Cursor(cursor.block, mark, width) if mark else Cursor(cursor.block + 1)


def _without_empty(band: Band) -> Band:
    """Four equal blocks are as low in two columns as in three, and must still use all three."""
    columns = list(band)
    while not columns[-1].pieces and len({column.width for column in columns}) == 1:
        at = next((n for n in reversed(range(len(columns))) if len(columns[n].pieces) > 1), None)
        if at is None:
            break
        *first, last = columns[at].pieces
        halves = [replace(columns[at], pieces=own) for own in (tuple(first), (last,))]
        columns = [*columns[:at], *halves, *columns[at + 1 : -1]]
    return tuple(columns)


@dataclass(frozen=True)
class Placed:
    """A piece at its place, in em from the top left of the page's body."""

    piece: Piece
    x: float
    y: float
    width: float
    height: float
    stretch: float  # the part of their stretch that its rows take
    frame: float = 0  # the height of its frame, if that must be as tall as its neighbours'


def placed(page: Page, height: float) -> Iterator[Placed]:
    natural = [band_height(band) for band in page]
    slack = max(height - sum(natural) - BLOCK_GAP * (len(page) - 1), 0)
    # A band grows as far as its shortest column can follow; only then does it leave that behind.
    heights = natural
    for ease, column_of in ((1, min), (MOST_EASE, min), (1, max), (MOST_EASE, max)):
        if slack < 1e-6:
            break
        limits = [column_of(_stretched(c, ease) for c in band if c.pieces) for band in page]
        give = [max(limit - now, 0) for limit, now in zip(limits, heights, strict=True)]
        share = min(slack / sum(give), 1) if sum(give) else 0
        heights = [now + share * more for now, more in zip(heights, give, strict=True)]
        slack -= share * sum(give)
    y = 0.0
    for band, target in zip(page, heights, strict=True):
        x = 0.0
        eases = _as_twins(band, [_ease(column, target) for column in band])
        in_step = min((e for e, c in zip(eases, band, strict=True) if c.in_step), default=0)
        for column, ease in zip(band, eases, strict=True):
            blocks = list(_column(column, x, y, in_step if column.in_step else ease))
            for last in blocks[-1:]:
                left = y + target - last.y
                if column.in_row or left - last.height < NEARLY_LEVEL:
                    blocks[-1] = replace(last, frame=left)
            yield from blocks
            x += column.width + GUTTER
        y += target + BLOCK_GAP + min(slack / max(len(page) - 1, 1), GAP_STRETCH)


def _stretched(column: Column, ratio: float) -> float:
    gaps = (BLOCK_GAP + ratio * GAP_STRETCH) * max(len(column.pieces) - 1, 0)
    return gaps + sum(piece.stretched(ratio) for piece in column.pieces)


def _ease(column: Column, target: float) -> float:
    low, high = 0.0, MOST_EASE
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (middle, high) if _stretched(column, middle) <= target else (low, middle)
    return low


def _as_twins(band: Band, eases: Sequence[float]) -> list[float]:
    """A table that has a column to itself eases no more than one of its length beside it."""
    lengths = [rows_in(column.pieces[0]) if column.pieces else 0 for column in band]
    return [
        min(e for e, other in zip(eases, lengths, strict=True) if other == length)
        if length and len(column.pieces) == 1
        else ease
        for column, ease, length in zip(band, eases, lengths, strict=True)
    ]


def _column(column: Column, x: float, y: float, ease: float) -> Iterator[Placed]:
    for piece in column.pieces:
        height = piece.stretched(ease)
        yield Placed(piece, x, y, column.width, height, ease)
        y += height + BLOCK_GAP + ease * GAP_STRETCH


def fullness(page: Page, height: float) -> float:
    """The part of the page that its columns reach down over, once they are eased."""
    width = sum(column.width + GUTTER for column in page[0]) - GUTTER
    return covered(list(placed(page, height)), width, height)


def covered(blocks: Sequence[Placed], width: float, height: float) -> float:
    """The same for placed blocks."""
    filled = sum(
        (b.width + GUTTER) * (b.height + BLOCK_GAP + b.stretch * GAP_STRETCH) for b in blocks
    )
    return min(filled / ((width + GUTTER) * (height + BLOCK_GAP)), 1)
