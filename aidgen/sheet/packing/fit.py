"""Choosing the type size: the fewest pages first, then the largest type that fills them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from aidgen.sheet.packing.flow import Flow, Page, Stuck, fullness
from aidgen.sheet.panels import Measurer, Panel

STEP = 0.1
MOST_SPREAD = 8  # past this many pages it is a booklet, whose last page may well be short


class Freedom(NamedTuple):
    """What the packer may do, and how much larger the type must get for that to be worth it."""

    uneven: bool
    cut_any: bool  # and not only the blocks that no page holds whole
    worth: float


FREEDOMS = (Freedom(False, False, 1), Freedom(True, False, 1.05), Freedom(True, True, 1.15))


@dataclass(frozen=True)
class Fit:
    size: float
    pages: list[Page]
    freedom: Freedom


@dataclass(frozen=True)
class Fitter:
    """Fits one run of blocks into pages whose body is `width` by `height` points."""

    panels: Sequence[Panel]
    measurer: Measurer
    width: float
    height: float
    min_size: float

    @cached_property
    def tightest(self) -> list[Page]:
        """The fewest pages, at the smallest type. Raises `Stuck` if a block fits on none."""
        cut = self._flow(self.min_size, FREEDOMS[-1]).pages()
        whole = self._within(self.min_size, len(cut), FREEDOMS[1])
        return whole or cut

    def largest(self, count: int, max_size: float) -> Fit:
        """The best fit in at most `count` pages, which is no fewer than `tightest` takes."""
        best = None
        for freedom in FREEDOMS:
            # Smaller type than this cannot win, however full its pages.
            start = max(self._worth(best) * freedom.worth, self.min_size) if best else self.min_size
            fit = self._search(round(start, 1) if best else start, max_size, count, freedom)
            for other in (fit, *self._fuller(fit, count)) if fit else ():
                best = other if not best or self._worth(other) > self._worth(best) else best
        best = best or Fit(self.min_size, self.tightest, FREEDOMS[-1])
        return self._spread(best, count) if 1 < count <= MOST_SPREAD else best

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
        cuttable = self._oversized | self._loose if freedom.cut_any else self._oversized
        width, height = self.width / size, self.height / size
        return Flow(self.panels, self.measurer, size, width, height, cuttable, freedom.uneven)

    @cached_property
    def _loose(self) -> frozenset[Panel]:
        """Prose and long tables. A short table keeps its key by it, even if that costs a page."""
        return frozenset(p for p in self.panels if not any(part.stays_whole for part in p.parts))

    @cached_property
    def _oversized(self) -> frozenset[Panel]:
        """The blocks that no page holds whole, even at the smallest type."""
        width, height = self.width / self.min_size, self.height / self.min_size
        return frozenset(
            panel
            for panel in self.panels
            if self.measurer.at(panel, width, self.min_size).whole.height > height
            or (not panel.flows and self.measurer.least_width(panel, self.min_size) > width)
        )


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
