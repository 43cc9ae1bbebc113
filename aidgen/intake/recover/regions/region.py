"""A table that is taking in what belongs to it: what it holds, and what lies around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from aidgen.intake.read.page import Rect, around
from aidgen.intake.recover.grid import Columns
from aidgen.intake.recover.phrases import (
    Line,
    Phrase,
    Rules,
    coverage,
    height_of,
    lines_of,
)
from aidgen.intake.recover.regions.cores import (
    Block,
)

TITLE = re.compile(r"\b(?:table|chart|tabelle|tabla|tableau|tabella|tabela)s?\b|表$", re.I)
_KEY = re.compile(r"\S{1,8} ?= ?\w")
LEADING = 1.55  # ems from one line of a cell to the next, at most
FURTHEST = 6.0  # ems from one row to the next, unless the table's other rows are as far apart
LARGER = 1.27  # times the size of a table's type, from which a line is a title


class Region:
    """`free` phrases are in none of the `tables` found so far, and not `fenced` off by a gutter."""

    def __init__(
        self,
        core: list[Phrase],
        free: list[Phrase],
        tables: list[Rect],
        blocks: dict[Phrase, Block],
        rules: Rules,
    ) -> None:
        box, self.tables, self.blocks, self.rules = around(core), tables, blocks, rules
        self.fenced = [phrase for phrase in free if rules.is_fenced(box, phrase)]
        self.free = [phrase for phrase in free if not rules.is_fenced(box, phrase)]
        self.core = set(core)
        self.hold(core)

    def hold(self, phrases: Sequence[Phrase]) -> None:
        """Hold these, and all else that is within their bounds."""
        box = around(phrases)
        # The heading of a section may stand out to the left of its rows' labels.
        wider = Rect(box.left - 2 * phrases[0].size, box.top, box.right, box.bottom)
        inside = [
            p
            for p in filter(wider.holds, self.free + self.fenced)
            if wider.across(p) > 0.7 * p.width and box.across(p) > 0.3 * p.width
        ]
        self.phrases = list(dict.fromkeys([*phrases, *inside]))
        self.columns = Columns(self.phrases, self.rules)
        self.box, self.em = self.columns.box, self.columns.em
        self.lines = [self.columns.cut(line) for line in lines_of(self.phrases)]
        self.ys = list(map(height_of, self.lines))
        self.rows = [y for y, line in zip(self.ys, self.lines, strict=True) if line[1:]]
        self.pitches = [(b - a) / self.em for a, b in pairwise(self.ys)]

    def steadiest(self) -> list[Phrase]:
        """The longest run of lines that no title, wide gap or border breaks."""
        widest = 1.3 * float(np.percentile(self.pitches or [0], 70)) + 0.3
        odd = [
            any(len(self.columns.span(p)) > 1 for p in line)
            or (len(line) == 1 and (line[0].bold or bool(_KEY.match(line[0].text))))
            for line in self.lines
        ]
        gaps = {
            n
            for n, pitch in enumerate(self.pitches, 1)
            if pitch > widest or self.is_fenced(*self.ys[n - 1 : n + 1])
            if not self._is_tall_row(n)
        }
        titles = {k for n, is_odd in enumerate(odd) if is_odd for k in (n, n + 1)}
        # Where two tables' columns are mixed up, every line crosses some, and only gaps tell.
        lines = lines_of(self.phrases)
        for breaks in (gaps | titles, gaps):
            runs = (lines[a:b] for a, b in pairwise(sorted({0, *breaks, len(lines)})))
            best = max(runs, key=lambda run: sum(len(line) - 1 for line in run))
            if best[1:]:
                return [phrase for line in best for phrase in line]
        return self.phrases

    def _is_tall_row(self, n: int) -> bool:
        """Whether the gap or the edge of colour over a line is only that of a row with room."""
        line, columns = self.lines[n], self.columns
        if self.pitches[n - 1] > FURTHEST or len(line) < max(3, 0.7 * len(columns)):
            return False
        is_wrapped = any(len(own) == 1 and columns.span(own[0])[0] for own in self.lines)
        is_row = all(map(columns.fits, line)) and not columns.is_header(line, self.lines)
        return is_wrapped and is_row

    def is_fenced(self, a: float, b: float) -> bool:
        """Whether the top or the foot of a panel lies between two heights."""
        between = self.rules.level(min(a, b), max(a, b), self.box.x)
        return any(self.rules.is_border(rule, self.em) for rule in between)

    def beyond(self, way: int) -> Iterator[tuple[Line, Line, float]]:
        """The lines below (1) or above (-1): as they are, cut into cells, and how far each is."""
        own, reach = set(self.phrases), self.reach()
        edge = self.ys[-1 if way > 0 else 0]
        others = [phrase for phrase in self.free if phrase not in own]
        near = [p for p in others if way * (p.y - edge) > 0 and reach.across(p) > 0]
        near = [p for p in near if self.box.across(p) > 0 or not self.is_sentence(p)]
        beside = [
            p for p in others if self.box.top < p.y < self.box.bottom and self.box.across(p) <= 0
        ]
        for line in lines_of(near)[::way]:
            whole = around([self.box, *line])
            if any(whole.across(phrase) > 0.7 * phrase.width for phrase in beside):
                return
            if any(whole.holds(one) and not self.box.holds(one) for one in self.tables):
                return
            # A heading on its side is as near as its end is.
            tall = max((p.height - p.size for p in line if p.turns), default=0) / 2
            yield line, self.columns.cut(line), (way * (height_of(line) - edge) - tall) / self.em
            edge = height_of(line)

    def reach(self) -> Rect:
        """The table's width: that of its phrases, or of its rules if they go a little further."""
        box, em = self.box, self.em
        level = self.rules.level(box.top - em, box.bottom + em)
        level = [rule for rule in level if rule.covers(box.left, box.right) > 0.8]
        left = median([rule.start for rule in level] or [box.left])
        right = median([rule.end for rule in level] or [box.right])
        left = left if 0 < box.left - left < 10 * em else box.left
        right = right if 0 < right - box.right < 10 * em else box.right
        return Rect(left, box.top, right, box.bottom)

    def is_ruled_in(self, line: Line) -> bool:
        """Whether the rules between the table's columns run on through the line."""
        y, slack = height_of(line), 0.2 * self.em
        between = [
            self.rules.upright(a.right - slack, b.left + slack)
            for a, b in pairwise(self.columns.extents)
        ]
        ruled = [own for own in between if coverage(own, self.box.top, self.box.bottom) > 0.5]
        stretch = (self.ys[-1], y) if y > self.ys[-1] else (y, self.ys[0])
        through = [own for own in ruled if coverage(own, *stretch) > 0.9]
        return len(through) > len(ruled) / 3

    def top(self) -> Line:
        return next((line for line in self.lines if len(line) > 1), self.lines[0])

    def has_header(self) -> bool:
        return len(self.lines) > 2 and self.columns.is_header(self.top(), self.lines)

    def is_title(self, phrase: Phrase) -> bool:
        return phrase.size > LARGER * self.em or bool(TITLE.search(phrase.text))

    def is_sentence(self, phrase: Phrase) -> bool:
        block = self.blocks.get(phrase, Block([phrase]))
        return block.is_long and (len(block.phrases) > 1 or phrase.text[-1] in ".:")
