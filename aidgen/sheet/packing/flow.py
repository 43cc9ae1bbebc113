"""Filling pages at one type size. Lengths are in em.

A page is bands, one under another. A band is either one column of blocks that span the page, or
the page's own columns, filled one after the other. Rows and gaps then ease until they end level.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aidgen.sheet.measure.spacing import BLOCK_GAP, GAP_STRETCH
from aidgen.sheet.panels import LEAST_WIDTH, START, Mark, Measurer, Panel, Piece

GUTTER = 1.2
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

    def pages(self, most: int | None = None, room: float | None = None) -> list[Page]:
        """Stops at one page more than `most`. `room` fills less than the whole height."""
        pages: list[Page] = []
        cursor = Cursor(0)
        while cursor.block < len(self.panels) and (most is None or len(pages) <= most):
            tries = [self._page(cursor, widths, room or self.height) for widths in self._grids()]
            page, end = max(tries, key=lambda tried: self._merit(*tried))
            if not page:
                raise Stuck(self.panels[cursor.block])
            pages.append(page)
            cursor = end
        return pages

    def _grids(self) -> list[tuple[float, ...]]:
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
        cover = sum(c.width * c.height for c in columns) / (self.width * self.height)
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
            widths, stop = self._run(cursor, grid)
            band, end = self._fill(cursor, stop, widths, room)
            if end == cursor:
                break
            if end.block < stop:
                return (*bands, band), end
            bands.append(self._levelled(cursor, stop, widths, band))
            room -= band_height(bands[-1]) + BLOCK_GAP
            cursor = end
        return tuple(bands), cursor

    def _run(self, cursor: Cursor, grid: tuple[float, ...]) -> tuple[tuple[float, ...], int]:
        """The columns of the next band, and the block before which it ends."""

        def spans(panel: Panel) -> bool:
            return panel.wide or self.measurer.least_width(panel, self.size) > max(grid)

        stop = cursor.block
        # No page holds more blocks than this, so there is no need to look further.
        horizon = min(len(self.panels), stop + int(len(grid) * self.height / 3) + 2)
        while stop < horizon and not spans(self.panels[stop]):
            stop += 1
        count = stop - cursor.block
        if cursor.width == self.width or (count <= 1 and not cursor.width):
            return (self.width,), cursor.block + 1
        if 1 < count < len(grid) and self.cuttable.isdisjoint(self.panels[cursor.block : stop]):
            return ((self.width - GUTTER * (count - 1)) / count,) * count, stop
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
        return band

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


@dataclass(frozen=True)
class Placed:
    """A piece at its place, in em from the top left of the page's body."""

    piece: Piece
    x: float
    y: float
    width: float
    height: float
    stretch: float  # the part of their stretch that its rows take


def placed(page: Page, height: float) -> Iterator[Placed]:
    natural = [band_height(band) for band in page]
    slack = max(height - sum(natural) - BLOCK_GAP * (len(page) - 1), 0)
    # A band grows as far as its shortest column can follow; only then does it leave that behind.
    even = [min(_stretched(c, 1) for c in band if c.pieces) for band in page]
    full = [max(_stretched(column, 1) for column in band) for band in page]
    heights = natural
    for limits in (even, full):
        give = [max(limit - now, 0) for limit, now in zip(limits, heights, strict=True)]
        share = min(slack / sum(give), 1) if sum(give) else 0
        heights = [now + share * more for now, more in zip(heights, give, strict=True)]
        slack -= share * sum(give)
    y = 0.0
    for band, target in zip(page, heights, strict=True):
        x = 0.0
        for column in band:
            yield from _column(column, x, y, target)
            x += column.width + GUTTER
        y += target + BLOCK_GAP + min(slack / max(len(page) - 1, 1), GAP_STRETCH)


def _stretched(column: Column, ratio: float) -> float:
    gaps = (BLOCK_GAP + ratio * GAP_STRETCH) * max(len(column.pieces) - 1, 0)
    return gaps + sum(piece.stretched(ratio) for piece in column.pieces)


def _column(column: Column, x: float, y: float, target: float) -> Iterator[Placed]:
    low, high = 0.0, 1.0
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (middle, high) if _stretched(column, middle) <= target else (low, middle)
    for piece in column.pieces:
        height = piece.stretched(low)
        yield Placed(piece, x, y, column.width, height, low)
        y += height + BLOCK_GAP + low * GAP_STRETCH


def fullness(page: Page, height: float) -> float:
    """The part of the page that its columns reach down over, once they are eased."""
    width = sum(column.width + GUTTER for column in page[0])
    covered = sum(
        (block.width + GUTTER) * (block.height + BLOCK_GAP + block.stretch * GAP_STRETCH)
        for block in placed(page, height)
    )
    return min(covered / (width * (height + BLOCK_GAP)), 1)
