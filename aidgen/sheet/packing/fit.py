"""Choosing the type size: the fewest pages first, then the largest type that fills them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from aidgen.model.text import Text
from aidgen.sheet.measure.spacing import GUTTER
from aidgen.sheet.packing.abreast import Abreast, gathered, set_abreast
from aidgen.sheet.packing.flow import Flow, Page, Stuck, area, column_width, fullness
from aidgen.sheet.panels import LEAST_WIDTH, Measurer, Panel

STEP = 0.1
MOST_SPREAD = 8  # past this many pages it is a booklet, whose last page may well be short


class Freedom(NamedTuple):
    """What the packer may do, and how much better the fit must get for that to be worth it."""

    worth: float
    uneven: bool = True
    cut_prose: bool = True
    reorder: bool = False
    cut_tables: bool = False  # long ones, though a page would hold them whole


PLAIN = Freedom(1, uneven=False, cut_prose=False)
WHOLE = Freedom(1.05, cut_prose=False)
FLOWING = Freedom(1.15)
REORDERED = Freedom(1.2, reorder=True)
CUT = Freedom(1.5, cut_tables=True)
HOLE = 0.8  # a page that is less full than this is worth another order of blocks


@dataclass(frozen=True)
class Fit:
    size: float
    pages: list[Page]
    freedom: Freedom


@dataclass(frozen=True)
class Fitter:
    """Fits one run of blocks into pages whose body is `width` by `height` points.

    The author's wishes bind it at every size, unless they cannot be met at the smallest.
    """

    panels: Sequence[Panel]
    measurer: Measurer
    width: float
    height: float
    min_size: float
    columns: Text | None = None

    @property
    def tightest(self) -> list[Page]:
        """The fewest pages, at the smallest type. Raises `Stuck` if a block fits on none."""
        return self._tightest.pages

    @cached_property
    def _tightest(self) -> Fit:
        best = Fit(self.min_size, self._flow(self.min_size, CUT).pages(), CUT)
        for freedom in (WHOLE, FLOWING):
            if pages := self._within(self.min_size, len(best.pages), freedom):
                best = Fit(self.min_size, pages, freedom)
                break
        # Another order must spare a table its cut, or save a page of a card.
        spares = best.freedom == CUT
        bulk = sum(map(area, best.pages)) * self.min_size**2 / (self.width * self.height)
        if spares or (bulk < len(best.pages) - 1 and len(best.pages) <= MOST_SPREAD):
            pages = self._within(self.min_size, len(best.pages) - (not spares), REORDERED)
            return Fit(self.min_size, pages, REORDERED) if pages else best
        return best

    def largest(self, count: int, max_size: float) -> Fit:
        """The best fit in at most `count` pages, which is no fewer than `tightest` takes."""
        best = None
        for freedom in (PLAIN, WHOLE, FLOWING, REORDERED, CUT):
            if best and freedom in (REORDERED, CUT):
                break
            # Smaller type than this cannot win, however full its pages.
            start = max(self._worth(best) * freedom.worth, self.min_size) if best else self.min_size
            fit = self._search(round(start, 1) if best else start, max_size, count, freedom)
            for other in (fit, *self._fuller(fit, count)) if fit else ():
                best = other if not best or self._worth(other) > self._worth(best) else best
        return best or self._tightest

    def at(self, size: float, count: int) -> Fit | None:
        """The best fit in at most `count` pages with type of just this size."""
        fits = [
            Fit(size, pages, freedom)
            for freedom in (PLAIN, WHOLE, FLOWING)
            if (pages := self._within(size, count, freedom))
        ]
        for freedom in (REORDERED, CUT) if self._tightest.freedom == CUT else (REORDERED,):
            if not fits and (pages := self._within(size, count, freedom)):
                fits.append(Fit(size, pages, freedom))
        if not fits and size <= self.min_size:
            return self._tightest
        return max(fits, key=self._worth, default=None)

    def evened(self, fit: Fit, count: int) -> Fit:
        """The fit with its pages equally full; in another order, if this one leaves a hole."""
        if not 1 < count <= MOST_SPREAD:
            return fit
        fit = self._spread(fit, count)
        if self._emptiest(fit) >= HOLE:
            return fit
        others = [
            self._spread(Fit(fit.size, pages, freedom), count)
            for freedom in (FLOWING, REORDERED)
            if freedom != fit.freedom and (pages := self._within(fit.size, count, freedom))
        ]
        # None may leave blank a page that this one fills.
        fits = (one for one in (fit, *others) if len(one.pages) >= len(fit.pages))
        return max(fits, key=lambda one: self._emptiest(one) / one.freedom.worth**0.5)

    def _emptiest(self, fit: Fit) -> float:
        return min(fullness(page, self.height / fit.size) for page in fit.pages)

    def _worth(self, fit: Fit) -> float:
        return fit.size * self._fullness(fit) / fit.freedom.worth

    def _fullness(self, fit: Fit) -> float:
        return sum(fullness(page, self.height / fit.size) for page in fit.pages) / len(fit.pages)

    def _fuller(self, fit: Fit, count: int) -> Iterator[Fit]:
        """Where the largest type leaves a hole, a little smaller may let the columns end level."""
        hole = 1 - self._fullness(fit)
        for less in (0.025, 0.05, 0.08) if count <= MOST_SPREAD else ():
            size = round(fit.size * (1 - less), 1)
            if (
                less < hole
                and size >= self.min_size
                and (pages := self._within(size, count, fit.freedom))
            ):
                yield replace(fit, size=size, pages=pages)

    def _search(self, low: float, high: float, count: int, freedom: Freedom) -> Fit | None:
        def attempt(steps: int) -> Fit | None:
            size = max(round(low + steps * STEP, 2), self.min_size)
            pages = self._within(size, count, freedom)
            return Fit(size, pages, freedom) if pages else None

        return _last_success(attempt, int((high - low) / STEP + 1e-6)) if low <= high else None

    def _spread(self, fit: Fit, count: int) -> Fit:
        """Fill the pages equally, where the last would otherwise be bare or missing."""

        def attempt(steps: int) -> Fit | None:
            pages = self._within(fit.size, count, fit.freedom, 1 - steps / 32)
            return replace(fit, pages=pages) if pages else None

        return _last_success(attempt, 31) or fit

    def _within(
        self, size: float, count: int, freedom: Freedom, part: float = 1
    ) -> list[Page] | None:
        if len(self.panels) > 50:
            self.measurer.forget()  # or a long pack would keep every size that was tried
        flow = self._flow(size, freedom)
        try:
            pages = flow.pages(count, flow.height * part)
        except Stuck:
            return None
        return pages if len(pages) <= count else None

    def _flow(self, size: float, freedom: Freedom) -> Flow:
        cuttable = self.oversized
        if freedom.cut_prose:
            cuttable |= self._loose if freedom.cut_tables else self._untabled
        return Flow(
            *(self._order, self.measurer, size, self.width / size, self.height / size, cuttable),
            uneven=freedom.uneven,
            reorder=freedom.reorder,
            columns=self.column_count,
            spanning=self.spanning,
            rows={panel: row for row in self.rows for panel in row},
        )

    @cached_property
    def _order(self) -> list[Panel]:
        return [panel for row in gathered(self.panels) for panel in row]

    @cached_property
    def rows(self) -> list[Abreast]:
        """The rows of blocks that a page holds. Of a row that is too wide, as many as do fit."""
        rows = []
        for row in gathered(self.panels):
            while len(row) > 1:
                count = 1
                while count < len(row) and self._holds(row[: count + 1]):
                    count += 1
                rows += [row[:count]] if count > 1 else []
                row = row[count:]
        return rows

    def _holds(self, row: Abreast) -> bool:
        pieces = set_abreast(row, self.measurer, self.width / self.min_size, self.min_size)
        return bool(pieces) and all(
            p.height <= self.height / self.min_size for _, p in pieces or ()
        )

    @cached_property
    def column_count(self) -> int | None:
        """As many of the columns asked for as the page is wide enough for."""
        if self.columns is None:
            return None
        most = int((self.width / self.min_size + GUTTER) // (LEAST_WIDTH + GUTTER))
        return max(min(int(self.columns), most), 1)

    @cached_property
    def spanning(self) -> frozenset[Panel]:
        """The blocks that none of the columns asked for can hold, even at the smallest type."""
        if (self.column_count or 1) == 1:
            return frozenset()
        width = column_width(self.width / self.min_size, self.column_count or 1)

        def is_held(panel: Panel) -> bool:
            if self.measurer.least_width(panel, self.min_size) > width:
                return False
            block = self.measurer.at(panel, width, self.min_size)
            is_low = block.whole.height <= self.height / self.min_size
            may_cut = panel in self._loose or panel in self.oversized
            return not block.is_too_wide and (is_low or may_cut)

        in_rows = {panel for row in self.rows for panel in row}
        return frozenset(p for p in self.panels if p not in in_rows and not is_held(p))

    @cached_property
    def _loose(self) -> frozenset[Panel]:
        """Prose and long tables. A short table keeps its key by it, even if that costs a page."""
        return frozenset(
            panel
            for panel in self.panels
            if not (panel.keep_whole or any(part.stays_whole for part in panel.parts))
        )

    @cached_property
    def _untabled(self) -> frozenset[Panel]:
        return frozenset(panel for panel in self._loose if panel.flows)

    def is_too_wide(self, panel: Panel) -> bool:
        width = self.measurer.least_width(panel, self.min_size)
        return not panel.flows and width > self.width / self.min_size

    @cached_property
    def oversized(self) -> frozenset[Panel]:
        """The blocks that no page holds whole, even at the smallest type."""
        width, height = self.width / self.min_size, self.height / self.min_size
        return frozenset(
            panel
            for panel in self.panels
            if self.measurer.at(panel, width, self.min_size).whole.height > height
            or self.is_too_wide(panel)
        )


def of_one_size(runs: Sequence[tuple[Fitter, int]], max_size: float) -> list[Fit]:
    """Each run of blocks in its number of pages, at the largest type that suits them all."""
    size, fits = max_size, []
    for fitter, count in runs:
        fits.append(fitter.largest(count, size))
        size = fits[-1].size
    while True:
        found = [
            fit if fit.size == size else fitter.at(size, count)
            for fit, (fitter, count) in zip(fits, runs, strict=True)
        ]
        if all(found):
            pairs = zip(filter(None, found), runs, strict=True)
            return [fitter.evened(fit, count) for fit, (fitter, count) in pairs]
        # What fits at one size may, rarely, not at a smaller. At the smallest, all do.
        size = max(round(size - STEP, 2), runs[0][0].min_size)


def _last_success(attempt: Callable[[int], Fit | None], most: int) -> Fit | None:
    """Bisects for the highest number from 0 to `most` with which the attempt succeeds."""
    best = attempt(0)
    low, high = 0, most + 1
    while best and high - low > 1:
        middle = (low + high) // 2
        if fit := attempt(middle):
            best, low = fit, middle
        else:
            high = middle
    return best
