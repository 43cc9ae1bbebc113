"""A table's phrases as cells: their spans, their text, and what else the page shows in them."""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from statistics import median

from PIL.Image import Image

from aidgen.intake.document import ABOVE, LEFT, Cell, Picture, Row, Table, Where, cell, doubted
from aidgen.intake.markup import BULLETS
from aidgen.intake.read.artwork import Pixels, colours, dash_of
from aidgen.intake.read.page import Page, Rect, Word, around
from aidgen.intake.recover.grid import Band, Columns, rows_of
from aidgen.intake.recover.header import Slot, header_depth, header_slots, widened
from aidgen.intake.recover.phrases import (
    Phrase,
    Rules,
    coverage,
    is_aligned,
    lines_of,
    runs_on,
    unwrapped,
)

_SAME_COLOUR = 40  # levels of 255, in any channel


def table_of(phrases: Sequence[Phrase], page: Page, rules: Rules) -> Table:
    columns = Columns(phrases, rules)
    lines = [columns.cut(line) for line in lines_of(phrases)]
    columns = Columns([phrase for line in lines for phrase in line], rules)
    bands = rows_of(lines, columns, rules) if columns.gutters else [Band([one]) for one in lines]
    head = header_depth(bands, columns, rules)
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
        self.boxes = [around(band.phrases) for band in self.bands]
        self.middles = [
            (min(p.y for p in b.phrases), max(p.y for p in b.phrases)) for b in self.bands
        ]
        self.xs = [box.left, *columns.gutters, box.right]
        self.ys = [box.top, *map(self._boundary, range(1, len(self.bands))), box.bottom]
        self.at: dict[tuple[int, int], Slot] = {}
        for slot in headings:
            self._merge(slot)
        for r, band in enumerate(body, self.head):
            for phrase in band.phrases:
                span = widened(phrase, band.phrases, columns, rules, heading=False)
                self._merge(Slot(range(r, r + 1), span, [phrase]))
        self._span_down()
        self._span_straddlers()

    def _boundary(self, r: int) -> float:
        box = self.columns.box
        between = self.rules.level(self.middles[r - 1][1], self.middles[r][0])
        own = [rule.at for rule in between if rule.covers(box.left, box.right) > 0.2]
        return median(own) if own else (self.boxes[r - 1].bottom + self.boxes[r].top) / 2

    def _slots(self) -> list[Slot]:
        return list(dict.fromkeys(self.at[place] for place in sorted(self.at)))

    def _merge(self, slot: Slot) -> None:
        """Put the cell in, as one with any that it overlaps."""
        while old := {self.at[p] for p in slot.places if self.at.get(p, slot) is not slot}:
            for other in old:
                slot.rows, slot.columns = (
                    _union(slot.rows, other.rows),
                    _union(slot.columns, other.columns),
                )
                slot.phrases = list(dict.fromkeys(other.phrases + slot.phrases))
                self.at.update(dict.fromkeys(other.places, slot))
        self.at.update(dict.fromkeys(slot.places, slot))

    def _ruled_across(self, r: int, c: int) -> bool:
        """Whether a rule runs along the top of this place."""
        near = self.rules.level(self.ys[r] - 0.55 * self.em, self.ys[r] + 0.55 * self.em)
        return coverage(near, self.xs[c], self.xs[c + 1]) > 0.5

    def _span_down(self) -> None:
        """Where a rule that parts the other cells is left out, two places are one cell."""
        body, wide = range(self.head, len(self.bands)), range(len(self.columns))
        ruled = {(r, c): self._ruled_across(r, c) for r in body[1:] for c in wide}
        for slot in self._slots():
            for way in (
                (-1, 1) if slot.rows[0] in body and self.at[next(slot.places)] is slot else ()
            ):
                while (r := slot.rows[0] - 1 if way < 0 else slot.rows.stop) in body:
                    edge = r + (way < 0)
                    usual = sum(ruled[edge, c] for c in wide) >= 0.3 * len(wide)
                    usual &= any(ruled[k, slot.columns[0]] for k in body[1:])
                    wraps = all(
                        other.columns == slot.columns and self._is_one_text(*(slot, other)[::way])
                        for c in slot.columns
                        if (other := self.at.get((r, c)))
                    )
                    if not usual or not wraps or any(ruled[edge, c] for c in slot.columns):
                        break
                    slot.rows = _union(slot.rows, range(r, r + 1))
                    self._merge(slot)

    def _span_straddlers(self) -> None:
        """A cell that stands half way between two rows, with no other in their way, is of both."""
        rows = range(self.head, len(self.bands))
        levels = {r: median(phrase.y for phrase in self.bands[r].phrases) for r in rows}
        for slot in self._slots():
            r, y = slot.rows[0], around(slot.phrases).y
            other = r + (1 if y > levels.get(r, y) else -1)
            if len(slot.rows) > 1 or r not in rows or other not in rows:
                continue
            free = not any(
                (other, c) in self.at or self._ruled_across(max(r, other), c) for c in slot.columns
            )
            if free and abs(2 * y - levels[r] - levels[other]) < 0.3 * self.em:
                slot.rows = _union(slot.rows, range(other, other + 1))
                self._merge(slot)

    def _is_one_text(self, upper: Slot, lower: Slot) -> bool:
        a, b = upper.phrases[-1], lower.phrases[0]
        return a.wordy and b.wordy and b.y - a.y < 1.6 * self.em

    def _rect(self, slot: Slot) -> Rect:
        columns, rows = slot.columns, slot.rows
        return Rect(
            self.xs[columns.start], self.ys[rows.start], self.xs[columns.stop], self.ys[rows.stop]
        )

    def table(self) -> Table:
        for r, c in product(range(len(self.bands)), range(len(self.columns))):
            self.at.setdefault((r, c), Slot(range(r, r + 1), range(c, c + 1)))
        cells = {
            slot: self._text(slot).having(box=self.page.box(self._rect(slot)))
            for slot in self._slots()
        }
        if self.page.image:
            self._add_marks(cells, self.page.image)
            self._add_colours(cells, self.page.image)
        rows = []
        for r, band in enumerate(self.bands):
            slots = [self.at[r, c] for c in range(len(self.columns))]
            own = [
                ABOVE if r > slot.rows[0] else LEFT if c > slot.columns[0] else cells[slot]
                for c, slot in enumerate(slots)
            ]
            if band.unsure and r >= self.head:
                own[0] = doubted(own[0], "wrapped-unsure") if own[0] != ABOVE else own[0]
            line = band.phrases[0].words[0].line
            wrapped = [" ".join(p.text for p in one) for one in band.lines[1:]] if line else []
            rows.append(Row(own, Where(line) if line else self.page.where, wrapped))
        scanned = any(word.scanned for band in self.bands for p in band.phrases for word in p.words)
        return Table(
            rows, header=self.head if self.head > 1 else None, merged=True, scanned=scanned
        )

    def _text(self, slot: Slot) -> Cell:
        lines = [
            Phrase([w for p in line for w in p.words]) if line[1:] else line[0]
            for line in lines_of(slot.phrases)
        ]
        if not lines:
            return Cell("")
        room = self.columns.extents[slot.columns[0]].width if len(slot.columns) == 1 else 0
        text = cell(lines[0].text)
        for a, b in pairwise(lines):
            fitted = a.width + b.words[0].width + 0.5 * self.em < room or re.search(
                r"[.\d]\w?$", a.text
            )
            meant = b.text[0] in BULLETS or (
                fitted and not runs_on(a.text, b.text) and slot.rows[0] >= self.head
            )
            text = unwrapped(text, b.text, "\n" if meant else " ")
        if len(lines) > 1 and all(one[0] in BULLETS and one[1:] for one in text.split("\n")):
            return text.reading(re.sub(rf"(?m)^[{BULLETS}] ?", "", text)).having(listed=True)
        return text

    def _add_marks(self, cells: dict[Slot, Cell], image: Image) -> None:
        """Give each cell its marks that are no words, and each label the picture beside it."""
        box, em = self.columns.box, self.em
        beside = Rect(box.left - 7 * em, box.top - em, box.left, box.bottom + em)
        keys = [p for p in self.page.pictures if beside.holds(p) and em < max(p.width, p.height)]
        keys *= len(keys) >= 0.6 * (len(self.bands) - self.head)
        for slot, own in cells.items():
            rect = self._rect(slot)
            marks = [p for p in self.page.pictures if rect.holds(p)]
            marks += [p for p in keys if slot.columns[0] == 0 and rect.top < p.y < rect.bottom]
            marks = [
                p
                for p in marks
                if p.height < rect.height + 4 * em and p.width < rect.width + 7 * em
            ]
            cells[slot] = self._with_marks(own, slot, marks, image)

    def _with_marks(self, own: Cell, slot: Slot, marks: list[Rect], image: Image) -> Cell:
        em, x = self.em, around(slot.phrases).x if slot.phrases else 0
        figures = sorted(
            (mark for mark in marks if isinstance(mark, Word)), key=lambda mark: mark.x
        )
        if figures:
            before = [figure.text for figure in figures if figure.x < x]
            own = own.reading(
                " ".join([*before, own, *(f.text for f in figures[len(before) :])]).strip()
            )
        marks = [mark for mark in marks if mark not in figures]
        drawn = [p for p in marks if min(p.width, p.height) > (0.9 if own else 0.35) * em]
        if drawn:
            nearest = [min(drawn, key=lambda mark: abs(mark.x - x))] if own else drawn
            own = own.having(picture=Picture.of_cell(image.crop(around(nearest).grown(2, 2).edges)))
        dashes = [dash_of(p.grown(-1, -1), em) for p in marks if self._is_centred(p, slot)]
        if not own and not drawn and len(dashes) == 1:
            return own.reading(dashes[0])
        # A mark of a letter's size, or one that touches the text, may be a sign that was not read.
        lettered = any(max(p.width, p.height) < 1.1 * em for p in drawn)
        touching = any(
            max(p.width, p.height) > 0.3 * em
            and p.height < 2.5 * em
            and p.across(phrase) > -0.5 * em
            and p.down(phrase) > 0.5 * min(p.height, em)
            and not phrase.holds(p)
            for p in marks
            for phrase in slot.phrases
            if phrase.words[0].scanned or not phrase.wordy
        )
        return doubted(own, "more-marks") if (lettered or touching) and not own.doubt else own

    def _is_centred(self, mark: Rect, slot: Slot) -> bool:
        """Whether the mark is where the cell's text would be."""
        level = abs(mark.y - self.boxes[slot.rows[0]].y) < 0.6 * self.em
        return level and any(
            is_aligned(mark, p, 0.5 * self.em) for p in self.columns.members[slot.columns[0]]
        )

    def _add_colours(self, cells: dict[Slot, Cell], image: Image) -> None:
        """Colours that tell results apart are kept. Bands that only guide the eye are not."""
        body = [s for s in cells if s.rows[0] >= self.head and s.columns[0]]
        grounds, inks = _Palette(), _Palette()
        fills = {s: grounds.name(colours(image, self._rect(s))[0]) for s in body}
        prints = {
            s: inks.name(colours(image, around(s.phrases))[1], hue=True)
            for s in body
            if len(s.phrases) == 1 and len(cells[s]) < 12
        }
        by_row = {(slot.rows[0], fill) for slot, fill in fills.items()}
        by_column = {(slot.columns[0], fill) for slot, fill in fills.items()}
        telling = all(len(own) > len(dict(own)) for own in (by_row, by_column))
        for slot in body:
            fill = fills[slot] if telling else None
            ink = prints.get(slot) if len(set(prints.values())) > 1 else None
            cells[slot] = cells[slot].having(fill=fill, ink=ink)


class _Palette:
    """One name for colours that differ only by noise, and none for white paper or grey print."""

    def __init__(self) -> None:
        self.known: list[list[int]] = []

    def name(self, colour: Pixels, *, hue: bool = False) -> str | None:
        own = [round(level) for level in colour]
        if max(own) - min(own) < 1.5 * _SAME_COLOUR if hue else min(own) > 255 - _SAME_COLOUR / 2:
            return None
        reach = _SAME_COLOUR * (2 if hue else 0.6)
        same = (
            k for k in self.known if max(abs(a - b) for a, b in zip(k, own, strict=True)) < reach
        )
        if not (found := next(same, None)):
            self.known.append(found := own)
        return "#" + bytes(found).hex()


def _union(a: range, b: range) -> range:
    return range(min(a.start, b.start), max(a.stop, b.stop))
