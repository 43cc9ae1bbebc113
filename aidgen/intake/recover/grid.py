"""Which rows and columns each cell of a table takes up."""

from itertools import chain, product
from statistics import fmean, median

from aidgen.intake.read.page import Rect, around
from aidgen.intake.recover.columns import Columns
from aidgen.intake.recover.header import Slot, widened
from aidgen.intake.recover.phrases import (
    Rules,
    coverage,
    lines_of,
    runs_on,
)
from aidgen.intake.recover.rows import Band
from aidgen.intake.recover.ties import Ties

_SURE = 2.0  # log odds
_TALLEST = 12  # rows on either side of a cell that no rules show to be tall


class Grid:
    """`at` has the cell at each place. The extent of those in `guessed` is in doubt."""

    def __init__(
        self,
        columns: Columns,
        headings: list[Slot],
        body: list[Band],
        rules: Rules,
        ties: Ties,
    ) -> None:
        self.columns, self.rules, self.ties = columns, rules, ties
        self.em, box = columns.em, columns.box.grown(0.3 * columns.em, 0.2 * columns.em)
        self.head = max((slot.rows.stop for slot in headings), default=0)
        tiers = [[s for s in headings if r in s.rows] for r in range(self.head)]
        tiers = [[s for s in tier if len(s.rows) == 1] or tier for tier in tiers]
        self.bands = [Band([[p for slot in tier for p in slot.phrases]]) for tier in tiers] + body
        self.xs = [box.left, *columns.gutters, box.right]
        self.ys = sorted([box.top, *map(self._boundary, range(1, len(self.bands))), box.bottom])
        self.at: dict[tuple[int, int], Slot] = {}
        for slot in headings:
            self._merge(slot)
        for r, band in enumerate(body, self.head):
            for phrase in band.phrases:
                span = widened(phrase, band.phrases, columns, rules, heading=False)
                span = range(len(columns)) if self._is_section(band) else span
                self._merge(Slot(range(r, r + 1), span, [phrase]))
        self.body, wide = range(self.head, len(self.bands)), range(len(columns))
        # The places that have a rule on top.
        self.ruled = {(r, c) for r in self.body[1:] for c in wide if self._is_ruled_over(r, c)}
        self.guessed: list[Slot] = []
        self._join_lines()
        self._span_tall()
        self._span_holes()

    def _is_section(self, band: Band) -> bool:
        """Whether the row is only a heading, centred over the rows that follow."""
        box, (phrase, *others) = self.columns.box, band.phrases
        if others or not phrase.wordy or len(self.columns) < 3 or band is self.bands[-1]:
            return False
        is_centred = abs(phrase.x - box.x) < 0.1 * box.width and phrase.text[0].isupper()
        is_cell = self.columns.fits(phrase) and self.ties.of("wide", [phrase]) < 0
        return is_centred and (phrase.bold or not is_cell)

    def _boundary(self, r: int) -> float:
        """The height at which a row begins: that of its rule, or the middle of the gap."""
        box, above, below = self.columns.box, self.bands[r - 1].phrases, self.bands[r].phrases
        between = self.rules.level(max(p.y for p in above), min(p.y for p in below))
        own = [rule.at for rule in between if rule.covers(box.left, box.right) > 0.2]
        return median(own) if own else (around(above).bottom + around(below).top) / 2

    def slots(self) -> list[Slot]:
        return list(dict.fromkeys(self.at[place] for place in sorted(self.at)))

    def _merge(self, slot: Slot) -> None:
        """Put the cell in, as one with any that it overlaps."""
        while old := [self.at[p] for p in slot.places if self.at.get(p, slot) is not slot]:
            for other in dict.fromkeys(old):
                slot.rows = _union(slot.rows, other.rows)
                slot.columns = _union(slot.columns, other.columns)
                slot.phrases = list(chain(*lines_of(dict.fromkeys(other.phrases + slot.phrases))))
                self.at.update(dict.fromkeys(other.places, slot))
        self.at.update(dict.fromkeys(slot.places, slot))

    def _join_lines(self) -> None:
        """The lines of a tall cell stand in several rows."""
        slots = [slot for slot in self.slots() if slot.rows[0] >= self.head]
        for pair, odds in self.ties.between("cell", (slot.phrases for slot in slots)).items():
            upper, lower = (self.at[next(slots[n].places)] for n in pair)
            if upper is lower or upper.columns != lower.columns or fmean(odds) < 0:
                continue
            edges = range(upper.rows.stop, lower.rows.start + 1)
            is_ruled = any((r, upper.columns[0]) in self.ruled for r in edges)
            if is_ruled or self.ties.of("tall", upper.phrases + lower.phrases) < -1:
                continue
            is_boxed = any(r in edges for r, _ in self.ruled)
            is_level = all(
                self._is_level(line, r)
                for line, r in (
                    (upper.phrases[-1], upper.rows[-1]),
                    (lower.phrases[0], lower.rows[0]),
                )
            )
            if is_boxed or not is_level or runs_on(upper.phrases[-1].text, lower.phrases[0].text):
                upper.rows = _union(upper.rows, lower.rows)
                self._merge(upper)
            else:
                self.guessed += [upper, lower]

    def _is_level(self, box: Rect, r: int) -> bool:
        """With the top or the middle of the row's other cells."""
        others = [phrase for phrase in self.bands[r].phrases if phrase.across(box) < 0]
        return any(
            abs(one.y - box.y) < 0.25 * self.em for one in [*others, around(others or [box])]
        )

    def _span_tall(self) -> None:
        """A tall cell fills its box, or is centred on its rows.

        A result must not reach into a cell that is just empty, so the networks' word is enough
        only for a label.
        """
        for slot in self.slots():
            if slot.rows[0] < self.head or self.at[next(slot.places)] is not slot:
                continue
            if (free := self._free_rows(slot)) == slot.rows:
                continue
            c, is_tall = slot.columns[0], self.ties.of("tall", slot.phrases) > 0
            # The rules that part the other cells are left out here, though the column has some.
            parted = [sum((r, k) in self.ruled for k in range(len(self.columns))) for r in free[1:]]
            is_boxed = any((r, c) in self.ruled for r in (free.start, free.stop))
            is_boxed &= min(parted) > 0 or (is_tall and bool(slot.rows[1:]))
            is_whole = free == self.body and is_tall and (not c or min(parted) > 0)
            centred, is_level = self._centred(slot, free)
            is_set = centred == free or slot.rows.start == free.start or bool(slot.rows[1:])
            if (is_boxed or is_whole) and (is_set or (is_tall and not c)):
                slot.rows = free
            elif centred and (not is_level or (is_tall and not c)):
                slot.rows = centred
            elif is_boxed or (centred and self.ties.of("tall", slot.phrases) > _SURE):
                self.guessed.append(slot)
            self._merge(slot)

    def _free_rows(self, slot: Slot) -> range:
        """Its own, and those over and under it that are empty, up to a rule."""

        def is_open(r: int, edge: int) -> bool:
            return not any((r, c) in self.at or (edge, c) in self.ruled for c in slot.columns)

        top, foot = slot.rows.start, slot.rows.stop
        while top > self.head and is_open(top - 1, top):
            top -= 1
        while foot < len(self.bands) and is_open(foot, foot):
            foot += 1
        return range(top, foot)

    def _centred(self, slot: Slot, free: range) -> tuple[range, bool]:
        """The most rows that it is centred on, and whether it is level with its own row too."""
        box = around(slot.phrases)
        others = ([p for p in self.bands[r].phrases if p not in slot.phrases] for r in free)
        rows = [around(own) if own else box for own in others]
        starts, stops = range(free.start, slot.rows.start + 1), range(slot.rows.stop, free.stop + 1)
        centred = [
            range(a, b)
            for a, b in product(starts[-_TALLEST:], stops[:_TALLEST])
            if abs((rows[a - free.start].top + rows[b - 1 - free.start].bottom) / 2 - box.y)
            < 0.3 * self.em
        ]
        firsts = box, slot.phrases[0]
        is_level = not slot.rows[1:] and any(self._is_level(one, slot.rows[0]) for one in firsts)
        best = max(centred, key=len, default=slot.rows)
        return best if best != slot.rows else range(0), is_level

    def _span_holes(self) -> None:
        """Words among codes take in the empty places beside them, in columns that have no other."""
        for slot in self.slots():
            if slot.rows[0] < self.head or not slot.columns[0] or not slot.phrases[0].wordy:
                continue
            low, high = slot.columns[0], slot.columns[-1]
            while low > 1 and self._is_hole(slot, low - 1):
                low -= 1
            while high + 1 < len(self.columns) and self._is_hole(slot, high + 1):
                high += 1
            own = self.columns.members[slot.columns[0]]
            is_wide = self.ties.of("wide", slot.phrases) > 0
            if high - low >= len(slot.columns) and sum(p.wordy for p in own) < len(own) / 2:
                slot.columns = range(low, high + 1)
                self._merge(slot)
                middle = around(self.columns.extents[low : high + 1]).x
                if abs(around(slot.phrases).x - middle) > self.em or not is_wide:
                    self.guessed.append(slot)

    def _is_hole(self, slot: Slot, c: int) -> bool:
        """Whether a column is empty in the cell's rows alone, with no rule between the two."""
        own, x = around(slot.phrases), self.columns.extents[c].x
        is_walled = self.rules.upright(min(x, own.left), max(x, own.right), own.y)
        return not is_walled and {r for r in self.body if (r, c) not in self.at} == set(slot.rows)

    def _is_ruled_over(self, r: int, c: int) -> bool:
        near = self.rules.level(self.ys[r] - 0.55 * self.em, self.ys[r] + 0.55 * self.em)
        return coverage(near, self.xs[c], self.xs[c + 1]) > 0.5


def _union(a: range, b: range) -> range:
    return range(min(a.start, b.start), max(a.stop, b.stop))
