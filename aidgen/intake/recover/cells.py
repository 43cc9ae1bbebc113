"""A table's phrases as cells: their spans and their text."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, product
from statistics import median

from aidgen.intake.document import ABOVE, LEFT, Cell, Row, Table, Where, cell, doubted
from aidgen.intake.labels import names_a_roll, rising_bands
from aidgen.intake.markup import BULLETS
from aidgen.intake.read.page import Page, Rect, around
from aidgen.intake.recover.grid import Band, Columns, rows_of
from aidgen.intake.recover.header import Slot, header_depth, header_slots, widened
from aidgen.intake.recover.looks import (
    band_edges,
    marks_by_cell,
    tinted_rows,
    with_colours,
    with_marks,
)
from aidgen.intake.recover.phrases import (
    Phrase,
    Rules,
    coverage,
    lines_of,
    runs_on,
    unwrapped,
    whole,
)


def table_of(phrases: Sequence[Phrase], page: Page, rules: Rules) -> Table:
    columns = Columns(phrases, rules)
    lines = [columns.cut(line) for line in lines_of(phrases)]
    columns = Columns([phrase for line in lines for phrase in line], rules)
    edges = band_edges(lines, page.image) if page.image and phrases[0].words[0].scanned else ()
    ruled = Rules([*page.rules, *edges])
    bands = rows_of(lines, columns, ruled) if columns.gutters else [Band([one]) for one in lines]
    tinted = tinted_rows(bands, columns, page.image) if page.image else 0
    head = header_depth(bands, columns, rules, tinted)
    headings = header_slots([p for band in bands[:head] for p in band.phrases], columns, rules)
    return _Grid(columns, headings, bands[head:], page, rules).table()


class _Grid:
    def __init__(
        self, columns: Columns, headings: list[Slot], body: list[Band], page: Page, rules: Rules
    ) -> None:
        self.columns, self.page, self.rules = columns, page, rules
        self.em, box = columns.em, columns.box.grown(0.3 * columns.em, 0.2 * columns.em)
        self.head = max((slot.rows.stop for slot in headings), default=0)
        tiers = [[s for s in headings if r in s.rows] for r in range(self.head)]
        tiers = [[s for s in tier if len(s.rows) == 1] or tier for tier in tiers]
        self.bands = [Band([[p for slot in tier for p in slot.phrases]]) for tier in tiers] + body
        self.levels = [median(phrase.y for phrase in band.phrases) for band in self.bands]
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
        self._span_caption()
        self._span_down()
        self._span_labels()
        self._span_holes()

    def _is_section(self, band: Band) -> bool:
        """Whether the row is only a heading, centred over the rows that follow."""
        box, (phrase, *others) = self.columns.box, band.phrases
        if others or not phrase.wordy or len(self.columns) < 3 or band is self.bands[-1]:
            return False
        return abs(phrase.x - box.x) < 0.1 * box.width and phrase.text[0].isupper()

    def _boundary(self, r: int) -> float:
        """The height at which a row begins: that of its rule, or the middle of the gap."""
        box, above, below = self.columns.box, self.bands[r - 1].phrases, self.bands[r].phrases
        between = self.rules.level(max(p.y for p in above), min(p.y for p in below))
        own = [rule.at for rule in between if rule.covers(box.left, box.right) > 0.2]
        return median(own) if own else (around(above).bottom + around(below).top) / 2

    def _slots(self) -> list[Slot]:
        return list(dict.fromkeys(self.at[place] for place in sorted(self.at)))

    def _merge(self, slot: Slot) -> None:
        """Put the cell in, as one with any that it overlaps."""
        while old := {self.at[p] for p in slot.places if self.at.get(p, slot) is not slot}:
            for other in old:
                slot.rows = _union(slot.rows, other.rows)
                slot.columns = _union(slot.columns, other.columns)
                slot.phrases = list(dict.fromkeys(other.phrases + slot.phrases))
                self.at.update(dict.fromkeys(other.places, slot))
        self.at.update(dict.fromkeys(slot.places, slot))

    def _span_caption(self) -> None:
        """Words or letters that name a whole scale of rolls are beside all of it."""
        first, second = ([self.at[r, c] for r in self.body if (r, c) in self.at] for c in (0, 1))
        rolls = [slot.phrases[0].text for slot in second]
        words = [phrase.text for slot in first for phrase in slot.phrases]
        is_named = any(names_a_roll(space.join(words)) for space in ("", " "))
        if is_named and len(first) < len(rolls) == len(self.body) and rising_bands(rolls):
            first[0].rows = self.body
            self._merge(first[0])

    def _span_down(self) -> None:
        for slot, way in product(self._slots(), (-1, 1)):
            while slot.rows[0] in self.body and self.at[next(slot.places)] is slot:
                r = slot.rows[0] - 1 if way < 0 else slot.rows.stop
                if r not in self.body or not self._reaches(slot, r):
                    break
                slot.rows = _union(slot.rows, range(r, r + 1))
                self._merge(slot)

    def _span_labels(self) -> None:
        """Labels that are each centred on several rows take those in, if that leaves none over."""
        labels = [s for s in self._slots() if s.columns == range(1) and s.rows[0] >= self.head]
        edges = [
            around(own or band.phrases)
            for band in self.bands
            for own in [[p for p in band.phrases if p.x > self.xs[1]]]
        ]
        start, spans = self.head, []
        for slot in labels:
            y = around(slot.phrases).y
            ends = range(slot.rows.stop, len(edges) + 1)
            offs = {end: abs(around(edges[start:end]).y - y) for end in ends if start < end}
            end = min(offs, key=offs.__getitem__, default=0)
            if not end or start > slot.rows[0] or offs[end] > 0.3 * self.em:
                return
            spans.append(range(start, end))
            start = end
        for slot, rows in zip(labels, spans, strict=True) if start == len(edges) else ():
            if all(self.at.get((r, 0), slot) is slot for r in rows):
                slot.rows = rows
                self._merge(slot)

    def _span_holes(self) -> None:
        """Words among codes take in the empty places beside them, in columns that have no other."""
        for slot in self._slots():
            if slot.rows[0] < self.head or not slot.columns[0] or not slot.phrases[0].wordy:
                continue
            low, high = slot.columns[0], slot.columns[-1]
            while low > 1 and self._is_hole(slot, low - 1):
                low -= 1
            while high + 1 < len(self.columns) and self._is_hole(slot, high + 1):
                high += 1
            own = self.columns.members[slot.columns[0]]
            if high - low >= len(slot.columns) and sum(p.wordy for p in own) < len(own) / 2:
                slot.columns = range(low, high + 1)
                self._merge(slot)
                middle = around(self.columns.extents[low : high + 1]).x
                if abs(around(slot.phrases).x - middle) > self.em:
                    self.guessed.append(slot)

    def _is_hole(self, slot: Slot, c: int) -> bool:
        """Whether a column is empty in the cell's rows alone, with no rule between the two."""
        own, x = around(slot.phrases), self.columns.extents[c].x
        is_walled = self.rules.upright(min(x, own.left), max(x, own.right), own.y)
        return not is_walled and {r for r in self.body if (r, c) not in self.at} == set(slot.rows)

    def _is_ruled_over(self, r: int, c: int) -> bool:
        near = self.rules.level(self.ys[r] - 0.55 * self.em, self.ys[r] + 0.55 * self.em)
        return coverage(near, self.xs[c], self.xs[c + 1]) > 0.5

    def _reaches(self, slot: Slot, r: int) -> bool:
        """Whether a cell takes in the next row up or down."""
        ruled = self.ruled
        own, edge = slot.rows[0 if r < slot.rows[0] else -1], max(r, slot.rows[0])
        if any((edge, c) in ruled for c in slot.columns):
            return False
        others = {self.at[r, c] for c in slot.columns if (r, c) in self.at}
        # The rule that parts the other cells is left out here.
        parted = sum((edge, c) in ruled for c in range(len(self.columns)))
        # A cell that is level with its row is at the top of a tall one, or in its middle.
        is_level = abs(around(slot.phrases).y - self.levels[own]) < 0.2 * self.em
        is_last = slot.rows.stop == len(self.bands) or (slot.rows.stop, slot.columns[0]) in ruled
        if r < own and is_level and is_last and not others:
            return False
        is_plain = parted >= min(2 if is_level else 1, 0.3 * len(self.columns))
        if is_plain and any(c == slot.columns[0] for _, c in ruled):
            return all(self._is_one_text(slot, other) for other in others)
        # With no rules to tell, it stands half way between the two rows.
        middle = (self.levels[own] + self.levels[r]) / 2
        is_between = abs(around(slot.phrases).y - middle) < 0.15 * self.em
        return is_between and len(slot.rows) == 1 and not others

    def _is_one_text(self, *slots: Slot) -> bool:
        upper, lower = sorted(slots, key=lambda slot: slot.rows[0])
        a, b = upper.phrases[-1], lower.phrases[0]
        close = upper.columns == lower.columns and b.y - a.y < 1.6 * self.em
        adrift = abs(a.y - self.levels[upper.rows[-1]]) > 0.3 * self.em
        goes_on = runs_on(a.text, b.text) or (adrift and a.text[-1] != ".")
        return close and a.wordy and b.wordy and goes_on

    def table(self) -> Table:
        for r, c in product(range(len(self.bands)), range(len(self.columns))):
            self.at.setdefault((r, c), Slot(range(r, r + 1), range(c, c + 1)))
        cells, rows = self._cells(), []
        unsure = {
            "wrapped-unsure": [*self._unsure(), *self._unparted(), *self._adrift()],
            "run-together": [*self._stacked(), *self._shared_labels()],
            "cut-unsure": self.guessed,
            "heading-span": list(self._unnested()),
        }
        for key, slots in unsure.items():
            cells |= {slot: doubted(cells[slot], key) for slot in slots}
        for r, band in enumerate(self.bands):
            slots = [self.at[r, c] for c in range(len(self.columns))]
            own = [
                ABOVE if r > slot.rows[0] else LEFT if c > slot.columns[0] else cells[slot]
                for c, slot in enumerate(slots)
            ]
            line = band.phrases[0].words[0].line
            wrapped = [" ".join(p.text for p in one) for one in band.lines[1:]] if line else []
            rows.append(Row(own, Where(line) if line else self.page.where, wrapped))
        scanned = any(p.words[0].scanned for band in self.bands for p in band.phrases)
        header = self.head if self.head > 1 else None
        return Table(rows, header=header, merged=True, scanned=scanned)

    def _unsure(self) -> Iterator[Slot]:
        """The cells that would change if a row ended elsewhere. If labels would, the row's own."""
        for r, band in enumerate(self.bands):
            loose = {self.columns.span(phrase)[0] for phrase in band.loose}
            places = [(r, 0)] if 0 in loose else product((r, r + 1), loose)
            yield from (self.at[p] for p in places if p in self.at and self.at[p].phrases)

    def _adrift(self) -> Iterator[Slot]:
        """Labels that are level with nothing in their rows, where no rule says whose they are."""
        for r in self.body:
            label = self.at[r, 0]
            others = [p for p in self.bands[r].phrases if p not in label.phrases]
            is_ruled = any((edge, 0) in self.ruled for edge in (r, r + 1))
            is_open = label.phrases and others and len(label.rows) == 1 and not is_ruled
            if is_open and around(others).down(around(label.phrases)) < 0:
                yield label

    def _unparted(self) -> Iterator[Slot]:
        """Sentences that share a ruled box with another row, where others are for several rows."""
        tall = {s.columns for s in self._slots() if s.rows[0] in self.body and s.rows[1:]}
        for r, c in product(self.body[1:], range(1, len(self.columns))):
            pair = self.at[r - 1, c], self.at[r, c]
            is_boxed = sum((other, c) in self.ruled for other in self.body) > 1
            if is_boxed and (r, c) not in self.ruled and pair[0] is not pair[1]:
                yield from (s for s in pair if s.columns in tall and len(s.words) > 3)

    def _stacked(self) -> Iterator[Slot]:
        """The cells of a row that may be several: line for line, each begins anew."""
        found = {}
        for r in self.body:
            own = {s: lines_of(s.phrases) for s in self._slots() if s.rows == range(r, r + 1)}
            anew = {
                slot: len(lines)
                for slot, lines in own.items()
                if lines[1:] and not any(runs_on(a[-1].text, b[0].text) for a, b in pairwise(lines))
            }
            counts = list(anew.values())
            level = [slot for slot, count in anew.items() if counts.count(count) > 1]
            if level and not any((edge, 0) in self.ruled for edge in (r, r + 1)):
                found[r] = level
        # Where most rows are so, it is how the table is set.
        if len(found) <= max(1, len(self.body) / 3):
            yield from chain(*found.values())

    def _shared_labels(self) -> Iterator[Slot]:
        """A lowest heading over several columns may be the labels of each, set close."""
        for slot in self._slots():
            if slot.rows.stop == self.head and 1 < len(slot.columns) <= len(slot.words):
                yield slot

    def _unnested(self) -> Iterator[Slot]:
        """The headings of a header whose tiers leave a gap under one, or one over two lines."""
        own = [slot for slot in self._slots() if slot.rows[0] < self.head and slot.columns[0]]
        groups = [slot for slot in own if slot.phrases and slot.rows.stop < self.head]
        for slot in groups:
            has_gap = any(not self.at[slot.rows.stop, c].phrases for c in slot.columns)
            if has_gap or (self.head > 2 and lines_of(slot.phrases)[1:]):
                yield slot

    def _cells(self) -> dict[Slot, Cell]:
        xs, ys, page = self.xs, self.ys, self.page
        rects = {
            s: Rect(xs[s.columns.start], ys[s.rows.start], xs[s.columns.stop], ys[s.rows.stop])
            for s in self._slots()
        }
        cells = {s: self._text(s).having(box=page.box(around([rects[s], *s.words]))) for s in rects}
        if not page.image:
            return cells
        for slot, marks in marks_by_cell(rects, page.pictures, self.em).items():
            cells[slot] = with_marks(cells[slot], slot, marks, self.columns, page.image)
        results = {s: own for s, own in cells.items() if s.rows[0] >= self.head and s.columns[0]}
        return cells | with_colours(results, rects, page.image)

    def _text(self, slot: Slot) -> Cell:
        lines = list(map(whole, lines_of(slot.phrases)))
        text = cell(lines[0].text if lines else "")
        for a, b in pairwise(lines):
            text = unwrapped(text, b.text, "\n" if self._means_break(a, b, slot) else " ")
        if len(lines) > 1 and all(one[0] in BULLETS and one[1:] for one in text.split("\n")):
            return text.reading(re.sub(rf"(?m)^[{BULLETS}] ?", "", text)).having(listed=True)
        return text

    def _means_break(self, a: Phrase, b: Phrase, slot: Slot) -> bool:
        """A line was ended on purpose if the next word had room on it, or it ends with a figure."""
        if b.text[0] in BULLETS:
            return True
        if slot.rows[0] < self.head or len(slot.columns) > 1 or runs_on(a.text, b.text):
            return False
        return self.columns.has_room(a, b) or bool(re.search(r"[.\d]\w?$", a.text))


def _union(a: range, b: range) -> range:
    return range(min(a.start, b.start), max(a.stop, b.stop))
