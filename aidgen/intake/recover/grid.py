"""The columns and rows of the phrases that make one table.

Columns lie between the gutters that more lines keep than cross. Rows are the cheapest way to group
the lines, by one cost: what tells against each group being a row.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise, permutations
from math import inf
from statistics import median

import numpy as np

from aidgen.intake.labels import band_of, names_a_roll, ordered_odds, rising_bands, step
from aidgen.intake.read.page import Rect, around
from aidgen.intake.recover.phrases import (
    Line,
    Phrase,
    Rules,
    coverage,
    gaps_of,
    height_of,
    is_aligned,
    is_broken_band,
    is_language,
    lines_of,
    runs_on,
)

_AMOUNT = re.compile(r"[-+−–] ?\d")
_TALLEST = 24  # lines in a row
_SLIGHT = 0.8  # ems: a gap that may be no more than a wide space
_CLOSE = 0.5  # a rival grouping that costs no more than this extra is doubted


class Columns:
    """`gutters` are the distances from the left at which one column ends and the next begins."""

    def __init__(self, phrases: Sequence[Phrase], rules: Rules) -> None:
        self.box, self.em = around(phrases), median(phrase.size for phrase in phrases)
        self.gutters = _gutters(lines_of(phrases), self.box, self.em, rules)
        self.members: list[list[Phrase]] = [[] for _ in range(len(self))]
        for phrase in phrases:
            if len(span := self.span(phrase)) == 1:
                self.members[span[0]].append(phrase)
        edges = pairwise([self.box.left, *self.gutters, self.box.right])
        self.extents = [
            around(own) if own else Rect(left, 0, right, 0)
            for own, (left, right) in zip(self.members, edges, strict=True)
        ]

    def __len__(self) -> int:
        return len(self.gutters) + 1

    def span(self, phrase: Rect) -> range:
        """The columns that the phrase stands in."""
        slack = min(0.3 * self.em, phrase.width / 2)
        first = bisect(self.gutters, phrase.left + slack)
        return range(first, max(first, bisect(self.gutters, phrase.right - slack)) + 1)

    def home(self, phrase: Rect) -> int | None:
        """Its one column. It may reach past the middle of a gutter, if not to the next column."""
        span = self.span(phrase)
        met = [c for c in span if len(span) == 1 or self.extents[c].across(phrase) > 0]
        return met[0] if len(met) == 1 else None

    def fits(self, phrase: Phrase) -> bool:
        """Whether it lines up with a good share of the other phrases of its column."""
        c = self.home(phrase)
        column = self.members[bisect(self.gutters, phrase.x) if c is None else c]
        own = [one for one in column[:40] if one is not phrase]
        return sum(is_aligned(phrase, other, 0.45 * self.em) for other in own) > 0.35 * len(own)

    def has_room(self, line: Phrase, following: Phrase) -> bool:
        """Whether the first word of the following line would have fitted on this one."""
        room = self.extents[self.span(line)[0]].width - line.width
        return following.words[0].width + 0.5 * self.em < room

    def share_like(self, line: Line, body: Sequence[Line]) -> float:
        """The share of the line's cells that are of a kind with others of their columns."""
        rows = [own for own in body if own is not line]
        texts = Counter(phrase.text for own in rows for phrase in own)

        def kind(phrase: Phrase) -> tuple[int, str]:
            is_value = not phrase.wordy or texts[phrase.text] > 1
            return self.span(phrase)[0], "value" if is_value else "words"

        kinds = Counter(kind(phrase) for own in rows for phrase in own)
        columns = Counter(c for c, _ in kinds.elements())
        return sum(kinds[kind(p)] > 0.2 * columns[kind(p)[0]] for p in line) / len(line)

    def is_header(self, line: Line, body: Sequence[Line]) -> bool:
        """Whether the line is unlike the body's rows: words over values, or an axis."""
        body = [own for own in body if own is not line]
        labels = [own[0].text for own in body if self.span(own[0])[0] == 0]
        label = line[0].text if self.span(line[0])[0] == 0 else ""
        if sum(map(bool, map(band_of, labels))) > max(1, 0.6 * len(labels)):
            if band_of(label):
                return False
            if len(line) > 1 and (
                names_a_roll(label) or (is_language(label) and not re.search(r"\d", label))
            ):
                return True
        axes = [is_axis([phrase.text for phrase in own]) for own in (line, *body)]
        if (
            axes[0]
            and len(line) > 3
            and (not label or names_a_roll(label) or sum(axes) < len(axes) / 3 + 0.5)
        ):
            return True
        bolder = all(p.bold for p in line) and sum(own[-1].bold for own in body) < len(body) / 2
        return self.share_like(line, body) < 0.6 or (bolder and len(line) > 1)

    def cut(self, line: Line) -> Line:
        """The line, with any phrase that is really the cells of neighbouring columns in pieces."""
        return [piece for phrase in line for piece in self._pieces(phrase, line)]

    def parted(self, phrase: Phrase) -> list[Phrase]:
        """The phrase as a piece for each of its columns, if its spaces allow that."""
        span, words = self.span(phrase), phrase.words
        if len(span) == 1 or len(words) < len(span) or phrase.turns:
            return [phrase]
        spaces = {n: (words[n - 1].right + words[n].left) / 2 for n in range(1, len(words))}
        cuts = [min(spaces, key=lambda n: abs(spaces[n] - self.gutters[c])) for c in span[:-1]]
        if len(set(cuts)) < len(cuts):
            return [phrase]
        pieces = [Phrase(words[a:b]) for a, b in pairwise([0, *cuts, len(words)])]
        return pieces if [bisect(self.gutters, one.x) for one in pieces] == list(span) else [phrase]

    def _pieces(self, phrase: Phrase, line: Line) -> list[Phrase]:
        if len(pieces := self.parted(phrase)) == 1:
            return pieces
        span, words = self.span(phrase), phrase.words
        cuts = list(accumulate(len(piece.words) for piece in pieces[:-1]))
        gaps = {n: words[n].left - words[n - 1].right for n in range(1, len(words))}
        # On a typewriter, a space is as wide as any letter.
        letters = [word.width / max(len(word.text), 1) for word in words]
        usual = letters[0] if max(letters) < 1.01 * min(letters) else 0.3 * phrase.size
        space = median([gap for n, gap in gaps.items() if n not in cuts] or [usual])
        is_parted = min(gaps[n] for n in cuts) > max(1.6 * space, 0.45 * phrase.size)
        is_parted &= len(line) > 1 or len(span) > len(self) - 2 or not words[cuts[0]].spaced
        if is_parted or not any(piece.wordy for piece in pieces):
            return pieces
        # Beside an empty place, words are rather a heading over several columns.
        filled = {-1, len(self), *(c for other in line for c in self.span(other))}
        if not {span[0] - 1, span.stop} <= filled or phrase.size > 1.2 * self.em:
            return [phrase]
        for a, b in pairwise(pieces):
            own = self.members[bisect(self.gutters, b.x)]
            usual = sum(runs_on("", other.text) for other in own) > len(own) / 2
            if runs_on(a.text, "" if usual else b.text):
                return [phrase]
        narrow = all(
            piece.width < self.extents[c].width + 4 * self.em
            for c, piece in zip(span, pieces, strict=True)
        )
        return pieces if narrow and all(map(self.fits, pieces)) else [phrase]


def _gutters(lines: list[Line], box: Rect, em: float, rules: Rules) -> list[float]:
    phrases = [phrase for line in lines for phrase in line]
    ruled = [
        rule.at
        for rule in rules.upright(box.left, box.right)
        if rule.start < box.bottom and rule.end > box.top
        if coverage(rules.upright(rule.at - em / 3, rule.at + em / 3), box.top, box.bottom) > 0.4
    ]
    ruled = _parting(ruled, phrases)
    spaces = dict(_spaces(lines, ruled, em))
    # Where rules part most of the columns, space alone must be plain to part any.
    plain = [x for x, is_plain in spaces.items() if is_plain]
    gutters = sorted([*ruled, *(plain if len(ruled) >= max(2, len(plain)) else spaces)])
    # Cells that are centred on their rows may never stand on one line with their neighbours.
    for left, right in pairwise([box.left, *gutters, box.right]) if not ruled else ():
        own = sorted(
            (p for p in phrases if left <= p.left and p.right <= right), key=lambda p: p.left
        )
        reaches = list(accumulate((phrase.right for phrase in own), max))
        clear = [n for n in range(3, len(own) - 2) if own[n].left - reaches[n - 1] > 0.5 * em]
        gutters += [(own[n].left + reaches[n - 1]) / 2 for n in clear]
    return _parting(gutters, phrases)


def _spaces(lines: list[Line], ruled: list[float], em: float) -> Iterator[tuple[float, bool]]:
    """Each gutter that more lines keep than cross, and whether it is wide and all but clear."""
    box = around(phrase for line in lines for phrase in line)
    xs = np.arange(box.left, box.right, em / 10)
    crossed = np.zeros(len(xs))
    for phrase in (phrase for line in lines for phrase in line):
        crossed[slice(*xs.searchsorted((phrase.left, phrase.right)))] += 1
        # A space within a phrase may yet be a gutter, so it says less against one.
        for a, b in pairwise(phrase.words if not phrase.turns else ()):
            crossed[slice(*xs.searchsorted((a.right, b.left)))] -= 0.5
    gaps = [
        (a, b) for line in lines for a, b in gaps_of(line) if not any(a <= x <= b for x in ruled)
    ]
    # The narrowest gaps say best where a gutter is, unless they may be mere spaces.
    gaps.sort(key=lambda gap: (gap[1] - gap[0] < _SLIGHT * em, gap[1] - gap[0]))
    while gaps:
        start, end = xs.searchsorted(gaps[0])
        lowest = start + np.nonzero(crossed[start:end] == crossed[start:end].min(initial=inf))[0]
        clear = max(np.split(lowest, np.nonzero(np.diff(lowest) > 1)[0] + 1), key=len)
        at = int(clear.mean()) if len(clear) else 0
        x = float(xs[at])
        kept = [right - left for left, right in gaps if left <= x <= right]
        passing = sum(line[0].left < x < line[-1].right for line in lines)
        is_slight = max(kept, default=0) < _SLIGHT * em and len(kept) < 0.7 * passing
        if len(kept) <= crossed[at] or is_slight or _is_before_unit(lines, x, em):
            gaps.pop(0)
            continue
        is_wide = median(kept) > 0.9 * em or len(kept) > 0.9 * len(lines)
        yield x, bool(is_wide and len(kept) > max(2, 2 * crossed[at]))
        gaps = [(left, right) for left, right in gaps if not left <= x <= right]


def _is_before_unit(lines: list[Line], x: float, em: float) -> bool:
    """Whether a narrow gap only parts figures from their unit or name, as in `4 SP` or `A: 2`."""
    pairs = [(a, b) for line in lines for a, b in pairwise(line) if a.right <= x <= b.left]
    if not pairs or any(b.left - a.right > em for a, b in pairs):
        return False
    return any(
        len({one.text for one in names}) <= min(2, len(pairs) / 2)
        and all(one.text[0].isalpha() for one in names)
        and all(one.text[-1].isdigit() for one in figures)
        for names, figures in permutations(zip(*pairs, strict=True))
    )


def _parting(gutters: Iterable[float], phrases: Sequence[Phrase]) -> list[float]:
    """In order, those of the gutters that leave no column empty."""
    middles = sorted(phrase.x for phrase in phrases)
    by_count = {bisect(middles, x): x for x in sorted(gutters)}
    return [x for count, x in by_count.items() if 0 < count < len(middles)]


def is_axis(texts: Sequence[str]) -> bool:
    """Whether these are bands or odds in order, but for a misread or open-ended one or two."""
    runs = [texts[n : n + 3] for n in range(len(texts) - 2)]
    return sum(rising_bands(run) or ordered_odds(run) for run in runs) > len(runs) / 3


@dataclass
class Band:
    """The lines of one row. `loose` phrases could almost as well be across its lower edge."""

    lines: list[Line]
    loose: Sequence[Phrase] = ()

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for line in self.lines for phrase in line]


def _levelled(lines: list[Line], em: float) -> list[Line]:
    """A sign that stands a little high or low, as OCR reads one in a picture, is no line."""
    done: list[Line] = []
    for line in lines:
        last = done[-1] if done else []
        is_near = last and height_of(line) - height_of(last) < 0.45 * em
        if is_near and all(a.across(b) < 0 for a in last for b in line):
            done[-1] = sorted(last + line, key=lambda phrase: phrase.left)
        else:
            done.append(line)
    return done


def rows_of(lines: list[Line], columns: Columns, rules: Rules) -> list[Band]:
    lines = _levelled(lines, columns.em)
    costs = _RowCosts(lines, columns, rules)
    count = len(lines)
    rows = {(start, end): cost for start in range(count) for end, cost in costs.rows_from(start)}
    before, after = [0.0] + [inf] * count, [inf] * count + [0.0]
    for (start, end), cost in rows.items():
        before[end] = min(before[end], before[start] + cost)
    for (start, end), cost in reversed(rows.items()):
        after[start] = min(after[start], cost + after[end])
    bands, start = [], 0
    while start < count:
        ways = sorted((cost + after[b], b) for (a, b), cost in rows.items() if a == start)
        end = ways[0][1]
        rival = next((b for cost, b in ways[1:] if cost - ways[0][0] < _CLOSE), end)
        loose = [phrase for line in lines[min(end, rival) : max(end, rival)] for phrase in line]
        bands.append(Band(lines[start:end], loose))
        start = end
    return bands


def _rolls_from(columns: Columns) -> float:
    """The height of the first roll, if rolls that leave no gap are the rows' only labels.

    A line that has no roll is then no row, so results of two lines are to be expected.
    """
    labels, second = (sorted(own, key=lambda phrase: phrase.y) for own in columns.members[:2])
    rolls = [label for label in labels if band_of(label.text)]
    texts = [phrase.text for phrase in second[1:]]
    is_double = median(map(len, columns.members[1:])) > 1.7 * len(labels) - 1
    is_labelled = is_double and (
        rising_bands(texts[:2]) or len(set(texts)) <= len(texts) / max(len(rolls), 1) + 1
    )
    steps = {step(a.text, b.text) or 0 for a, b in pairwise(rolls)}
    is_scale = len(rolls) > 2 and (steps == {1} or (is_double and min(steps) > 0))
    inner = [
        phrase
        for phrase in chain(*columns.members[1:])
        if is_scale and rolls[0].y < phrase.y < rolls[-1].y and not phrase.wordy
        if all(abs(phrase.y - label.y) > 0.3 * columns.em for label in labels)
    ]
    return rolls[0].y if len(columns) > 2 and len(inner) > 2 and not is_labelled else inf


class _RowCosts:
    def __init__(self, lines: list[Line], columns: Columns, rules: Rules) -> None:
        self.lines, self.columns, self.rules, self.em = lines, columns, rules, columns.em
        self.ys = list(map(height_of, lines))
        self.values = Counter(phrase.text for line in lines for phrase in line)
        counts = [len(own) for own in columns.members]
        self.fullness = [min(1.0, count / max(median(counts), 1)) for count in counts]
        self.coded = [sum(map(self._is_value, own)) > 0.6 * len(own) for own in columns.members]
        self.rolls_from = _rolls_from(columns)
        self.fullness[0] = max(self.fullness[0], self.rolls_from < inf)
        box = columns.box
        self.ruled = [
            coverage(rules.level(a, b), box.left, box.right) > 0.6 for a, b in pairwise(self.ys)
        ]
        self.pitches = [(b - a) / self.em for a, b in pairwise(self.ys)]
        self.axes = [is_axis([phrase.text for phrase in line]) for line in lines]
        self.sections = list(map(self._is_section, range(len(lines))))
        # What parts most rows is expected to part them all.
        full = [n for n, line in enumerate(lines) if len(line) > max(1, 0.6 * len(columns))]
        breaks = [(any(self.ruled[a:b]), max(self.pitches[a:b])) for a, b in pairwise(full)]
        self.by_rules = (sum(rule for rule, _ in breaks) / (len(breaks) + 0.5)) ** 2
        self.row_pitch = median([pitch for _, pitch in breaks] or [0])

    def rows_from(self, start: int) -> Iterable[tuple[int, float]]:
        """Each line at which a row that starts here could end, and what that row costs."""
        stacks: dict[range, list[Phrase]] = {}
        stacking = 0.0
        if self.sections[start]:
            yield start + 1, 0.5
        for n in range(start, min(len(self.lines), start + _TALLEST)):
            if n > start and self.ruled[n - 1]:
                return
            for phrase in self.lines[n]:
                span = self.columns.span(phrase)
                if n > start and any(s != span and set(s) & set(span) for s in stacks):
                    return
                stack = stacks.setdefault(span, [])
                if stack and stack[-1] not in self.lines[n]:
                    stacking += self._stacking(stack, phrase, n)
                stack.append(phrase)
            if n > start:
                stacking += 2.0 * max(0.0, self.pitches[n - 1] - 1.6)
                stacking += 1.0 * any(self.sections[n - 1 : n + 1])
            if stacking > 30:
                return
            if n > start or not self.sections[n]:
                cost = stacking + self._holes(stacks) + self._raggedness(stacks)
                yield n + 1, cost + self._cut(n)

    def _stacking(self, stack: list[Phrase], phrase: Phrase, n: int) -> float:
        """What tells against the phrase, which is in line `n`, being more of the cell above it."""
        above, line, c = stack[-1], self.lines[n], self.columns.span(phrase)[0]
        # A line under a word, or the feet of its letters in a scan, parts nothing.
        between = self.rules.level(above.y, phrase.y)
        parting = [rule for rule in between if rule.end - rule.start > above.width + self.em / 2]
        if all(any(r.start <= one.x <= r.end for r in parting) for one in (above, phrase)):
            return 10.0
        pitch = (phrase.y - above.y) / max(above.size, phrase.size, self.em)
        cost = 0.0 if phrase.turns or above.turns else min(3.0, max(0.0, 9 * (pitch - 1.45)))
        labelled = len(line) > (
            1 if line[0].left < self.columns.gutters[0] else 0.75 * len(self.columns)
        )
        values = self._is_value(above) + self._is_value(phrase)
        # A small letter says nothing where cells begin with one, as `yes` and `no` do.
        by_habit = runs_on("", stack[0].text) or (labelled and self._is_value(phrase))
        if above.bold > phrase.bold and stack[0] in self.lines[0]:
            cost += 2.0
        if is_broken_band(above.text, phrase.text) and step(above.text[:-1], phrase.text):
            return cost - 3.0
        is_result = labelled and self.coded[c] and self._is_value(phrase) and above.wordy
        had_room = self.columns.has_room(above, phrase)
        if runs_on(above.text, "" if by_habit else phrase.text) and not is_result:
            return cost if had_room and labelled else cost - 0.7
        if (c == 0 and band_of(above.text) and band_of(phrase.text)) or (
            above.wordy and not phrase.wordy and self.axes[n]
        ):
            return cost + 5.0
        if c and phrase.y > self.rolls_from - 2 * self.em and not self.axes[n]:
            return cost + 0.1
        # A name with an amount after it is an entry of a list, even one that has no label.
        is_named = any(p.wordy and p.right < phrase.left and not runs_on("", p.text) for p in line)
        if is_named and _AMOUNT.match(phrase.text) and _AMOUNT.match(stack[0].text):
            cost += 1.2
        if values == 2:
            return cost + (3.0 if labelled else 1.3)
        if self._is_value(phrase) and self.coded[c]:
            return cost + 2.0
        return cost + 0.3 + 0.3 * values + had_room * (0.6 if c or self.by_rules > 0.5 else 1.3)

    def _is_section(self, n: int) -> bool:
        """Whether a line is only a heading, set off from the next label by type or indent."""
        [phrase, *others], columns = self.lines[n], self.columns
        if others or not phrase.wordy or runs_on("", phrase.text) or names_a_roll(phrase.text):
            return False
        label, *cells = self.lines[n + 1] if n + 1 < len(self.lines) else [phrase]
        is_heading = cells or (phrase.bold > label.bold and not self.lines[n - 1][0].bold)
        if not is_heading or columns.span(label)[0] or runs_on(phrase.text, label.text):
            return False
        if columns.span(phrase)[0]:
            is_centred = abs(phrase.x - columns.box.x) < 0.1 * columns.box.width
            return is_centred and phrase.bold > any(one.bold for one in cells)
        flush = sum(abs(one.left - label.left) < 0.2 * self.em for one in columns.members[0])
        is_flush = flush > max(2, len(columns.members[0]) / 2)
        is_indented = label.left - phrase.left > 0.4 * self.em and (
            is_flush or not is_aligned(phrase, label, 0.4 * self.em)
        )
        is_bolder = phrase.bold > label.bold and not phrase.words[0].scanned
        is_louder = phrase.text.isupper() and label.wordy and not label.text.isupper()
        return is_indented or is_bolder or is_louder

    def _is_value(self, phrase: Phrase) -> bool:
        return not phrase.wordy or self.values[phrase.text] > 2

    def _holes(self, stacks: dict[range, list[Phrase]]) -> float:
        filled = {c for span in stacks for c in span}
        holes = sum(share for c, share in enumerate(self.fullness) if c not in filled)
        return min(holes, 2.0) + (0 not in filled) * self.fullness[0] ** 2

    def _raggedness(self, stacks: dict[range, list[Phrase]]) -> float:
        """The cells of a row share their tops, their middles or their feet."""
        ends = [(own[0].y, own[-1].y) for own in stacks.values() if not own[0].turns]
        ways = [[a + share * (b - a) for a, b in ends] for share in (0, 0.5, 1)] if ends else []
        off = [sum(abs(y - median(way)) > 0.45 * self.em for y in way) for way in ways]
        return min(off[0], off[1], off[2] + 0.7) if off else 0.0

    def _cut(self, n: int) -> float:
        """What tells against a row ending after this line."""
        if n + 1 == len(self.lines) or self.ruled[n]:
            return 0.0
        tight = self.pitches[n] < min(1.5, self.row_pitch - 0.25)
        return 4.0 * self.by_rules + 1.5 * tight + 0.5 * (self.pitches[n] < 0.8)
