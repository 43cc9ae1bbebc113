"""Reading the marks of a page as words. A reading is held against the ink, and against others."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, dropwhile, pairwise
from statistics import mean

import numpy as np

from aidgen.intake.document import Progress, cell, doubted
from aidgen.intake.labels import is_words
from aidgen.intake.markup import raised
from aidgen.intake.read.artwork import dash_of, window
from aidgen.intake.read.page import Rect, Word, around, usual_size
from aidgen.intake.read.scan.marks import Marks
from aidgen.intake.read.scan.models import (
    EAST_ASIAN,
    THREADS,
    Reading,
    Script,
    Sign,
    bare,
    recognise,
    sureness,
    text_of,
)
from aidgen.intake.read.scan.spelling import settle
from aidgen.intake.read.scan.typeface import Printed, size_and_base, typeset

SURE = 0.8
_CERTAIN = 0.998  # with a sign for each mark, such a reading gains nothing from a second
_LONG = 14  # characters, from which a line's own words bear its reading out
_PHRASE_GAP = 0.75  # of the height of the ink
_MOST_STRAYS = 400
_HIGH_SIGNS = "*\"'“”‘’+-–—=†‡^"
_NOTE = re.compile(r"[a-z\d*†]$")
_FRACTIONS = {"[13%YVy]2|1½2?|½2": "½", "[1%YVy]4|1¼4?|¼4": "¼", "34|3¾4?|¾4": "¾"}


@dataclass
class _Run:
    """Marks that stand close on one line, and the box of their ink."""

    marks: list[int]
    ink: Rect
    stray: bool = False  # the detector did not see it


def read_words(marks: Marks, script: Script, progress: Progress) -> tuple[list[Word], list[Rect]]:
    """The words in the lines and of any strays among them, and the boxes of their ink."""
    reader = _Reader(marks, script)
    found: list[tuple[_Run, list[Word]]] = []
    runs = reader.joined([run for line in marks.lines for run in reader.runs_in(line)])
    for run in runs:
        reader.complete(run)
    with ThreadPoolExecutor(THREADS) as pool:
        for n, (run, words) in enumerate(zip(runs, pool.map(reader.read, runs), strict=True), 1):
            found.append((run, words))
            progress(n, len(runs))
        strays = reader.strays([word for _, words in found for word in words])
        found += zip(strays, pool.map(reader.read, strays), strict=True)
    for run in (run for run, words in found if not words):
        marks.free[run.marks] = run.ink.height < 0.3 * marks.em
    found = [(run, words) for run, words in found if words]
    found += reader.dots([word for _, words in found for word in words])
    printed = [rect for run, own in found for rect in reader.covered(run, own[0])]
    printed += [marks.box([n]) for n in np.nonzero(marks.leaders)[0].tolist()]
    typeset([Printed(own, marks.ink_of(run.marks)) for run, own in found])
    words = [word for _, own in found for word in own]
    settle(words)
    return words + reader.turned, printed + reader.turned


class _Reader:
    def __init__(self, marks: Marks, script: Script) -> None:
        self.marks, self.em = marks, marks.em
        self.recognise = partial(recognise, script=script)
        self.turned: list[Word] = []

    def runs_in(self, line: Rect) -> Iterator[_Run]:
        marks = self.marks
        own = marks.print_in(line)
        if not own:
            return
        marks.free[own] = False
        whole = marks.box(own)
        if whole.height > 1.5 * max(whole.width, self.em) and (word := self._on_its_side(own)):
            self.turned.append(word)
            return
        # The detector takes figures that stand close, one under another, for one line.
        rows = marks.runs(own, 1, 0 if whole.height > 1.3 * self.em else 0.12 * self.em)
        tall = [(marks.box(row).y, row) for row in rows if marks.box(row).height > 0.45 * self.em]
        rows = [[] for _ in tall] or [[]]
        for n in own:  # an accent goes with the nearest row
            offs = [0 if n in row else abs(y - marks.box([n]).y) for y, row in tall] or [0]
            rows[offs.index(min(offs))].append(n)
        for row in rows:
            high = min(marks.box(row).height, line.height)
            for run in marks.runs(row, 0, _PHRASE_GAP * max(high, 0.7 * self.em)):
                ink = marks.box(run)
                # A letter may touch one of the next line.
                if ink.height > 1.25 * line.height:
                    ink.top, ink.bottom = max(ink.top, line.top), min(ink.bottom, line.bottom)
                yield _Run(run, ink)

    def joined(self, runs: list[_Run]) -> list[_Run]:
        """The detector sometimes finds a phrase in pieces, such as a sign and its figure."""
        done: list[_Run] = []
        for run in sorted(runs, key=lambda run: run.ink.left):
            for other in done:
                a, b = other.ink, run.ink
                high = max(a.height, b.height)
                if (
                    -0.5 * high < a.across(b)
                    and a.down(b) > 0.8 * min(a.height, b.height)
                    and high < 2 * self.em
                    and len(self.marks.runs(other.marks + run.marks, 0, _PHRASE_GAP * high)) == 1
                ):
                    other.marks, other.ink = other.marks + run.marks, around([a, b])
                    break
            else:
                done.append(run)
        return done

    def complete(self, run: _Run) -> None:
        """The detector trims a line of a thin sign at either end, such as a minus or a star."""
        marks, ink = self.marks, run.ink
        if ink.height < 0.3 * self.em:
            return
        reach, strength = 0.75 * ink.height, np.median(marks.strengths[run.marks])
        signs = [
            n
            for n in marks.within(ink.grown(reach + 0.3 * ink.height, 0))
            if (own := marks.box([n])).height < 0.7 * ink.height and own.width < 1.5 * ink.height
            if own.across(ink) > -0.6 * reach and marks.strengths[n] > 0.3 * strength
            if max(own.width, own.height) > 0.25 * ink.height
            if len(marks.runs([*run.marks, n], 0, reach)) == 1
        ]
        marks.free[signs] = False
        run.marks += signs
        whole = marks.box(run.marks)
        ink.left, ink.right = whole.left, whole.right

    def strays(self, words: Sequence[Word]) -> list[_Run]:
        """The detector misses a lone dash or figure. Those in a row and a column are read."""
        if not words:
            return []
        marks, em, runs = self.marks, usual_size(words), []
        lefts, tops, rights, bottoms = np.array([word.edges for word in words]).T
        strong = marks.strengths > 0.4 * np.median(marks.strengths[~marks.free & marks.solid])
        for n in np.nonzero(marks.free & strong)[0].tolist():
            ink = marks.box([n])
            level = (tops < ink.y) & (ink.y < bottoms)
            under = (lefts - 0.3 * em < ink.x) & (ink.x < rights + 0.3 * em)
            sized = 0.15 * em < max(ink.width, ink.height) < 1.3 * em
            if not (marks.free[n] and sized and level.any() and under.any()):
                continue
            if ((lefts < ink.x) & (ink.x < rights) & (abs(tops - ink.y) < 0.2 * em)).any():
                continue  # a capital's accent
            own = marks.within(ink.grown(0.7 * em, 0.25 * em)) or [n]
            ink = marks.box(own)
            near = marks.labels[window(ink.grown(0.35 * em, 0.15 * em))]
            clear = np.count_nonzero(strong[near] & (near > 0)) < 1.15 * marks.areas[own].sum()
            if clear and ink.height < (1.2 if ink.width > 0.25 * em else 0.9) * em:
                marks.free[own] = False
                runs.append(_Run(own, ink, stray=True))
        return runs[:_MOST_STRAYS]

    def dots(self, words: Sequence[Word]) -> list[tuple[_Run, list[Word]]]:
        """A lone dot may be dirt. Several that are alike, in line with others, are results."""
        if not words:
            return []
        marks, em = self.marks, usual_size(words)
        lefts, tops, rights, bottoms = np.array([word.edges for word in words]).T
        sides = marks.edges[:, 2:] - marks.edges[:, :2]
        small = (sides[:, 0] < 0.45 * em) & (sides[:, 1] < np.minimum(0.3 * em, 1.4 * sides[:, 0]))
        found = {}
        for n in np.nonzero(marks.free & small)[0].tolist():
            ink = marks.box([n])
            level = abs((tops + bottoms) / 2 - ink.y) < 0.2 * em
            near = marks.labels[window(ink.grown(0.45 * em, 0.3 * em))]
            if level.any() and ((lefts < ink.x) & (ink.x < rights)).any():
                others = marks.strengths[near[(near > 0) & (near != n)]]
                if not (others > 0.6 * marks.strengths[n]).any():
                    found[n] = ink

        def like(n: int) -> list[int]:
            return [
                k
                for k, other in found.items()
                for near, far in [sorted((abs(found[n].x - other.x), abs(found[n].y - other.y)))]
                if near < 0.1 * em and far < 12 * em
                if 0.7 < marks.strengths[k] / marks.strengths[n] < 1.4
            ]

        return [
            (_Run([n], ink), [_lone("-" if marks.is_drawn_out(alike) else "·", ink, em)])
            for n, ink in found.items()
            if len(alike := like(n)) > 2
        ]

    def covered(self, run: _Run, word: Word) -> list[Rect]:
        """Where its ink is. A rule may run through the tails of letters, so those are apart."""
        ink, base = run.ink, min(run.ink.bottom, word.bottom - 0.15 * word.size)
        tails = [box for n in run.marks if (box := self.marks.box([n])).bottom > base]
        return [
            Rect(ink.left, ink.top, ink.right, base),
            *(Rect(box.left, base, box.right, ink.bottom) for box in tails),
        ]

    def _on_its_side(self, own: list[int]) -> Word | None:
        ink = self.marks.box(own)
        frame = ink.grown(0.2 * ink.width, 0.3 * ink.width)
        crop = self.marks.alone(own, frame)
        ways = {turns: self.recognise(np.rot90(crop, turns)) for turns in (1, 3)}
        turns = max(ways, key=lambda turns: _evidence(ways[turns]))
        printed = self.marks.as_printed(own, frame)
        readings = [ways[turns], self.recognise(np.rot90(printed, turns), 1.2)]
        best, other = sorted(readings, key=_evidence, reverse=True)
        text = _doubting(best, [other]) if text_of(best) else ""
        if _evidence(best) < 0.8 * len(bare(text)) or not re.search(r"[^\W\d]{3}", text):
            return None
        return Word(*ink.edges, text, ink.width / 0.8, turns=turns, scanned=True)

    def read(self, run: _Run) -> list[Word]:
        marks, ink, em = self.marks, run.ink, self.em
        if len(run.marks) < 3 and marks.opens_out(max(run.marks, key=marks.areas.__getitem__)):
            return []
        dash = dash_of(ink, em) if len(run.marks) == 1 and marks.is_drawn_out(run.marks) else ""
        is_round = 0.22 * em < ink.height < 0.5 * em and abs(ink.width - ink.height) < 0.07 * em
        if is_round and marks.areas[run.marks].max() > 0.72 * ink.width * ink.height:
            dash = "•"
        high = max(ink.height, 0.65 * em)
        frame = ink.grown(0.35 * high, (1.5 * high - ink.height) / 2)
        frame.left, frame.right = max(frame.left, 0), min(frame.right, marks.picture.shape[1])
        # The two bars of an equals sign blur into one thick one.
        if dash and ink.height > 0.2 * em:
            is_double = text_of(self.recognise(marks.as_printed(run.marks, frame))) == "="
            dash = "=" if is_double else dash
        if dash or ink.height < 0.25 * em:
            return [_lone(dash, ink, em)] if dash else []
        best, *rivals = self._readings(run, frame)
        if marks.is_led_to(ink):
            best, *rivals = (list(dropwhile(lambda s: s.text in ".… ", r)) for r in (best, *rivals))
        seen = {text_of(one) for one in (best, *rivals)}
        if len(run.marks) == 1 and seen & set("✓Vv") and marks.is_tick(run.marks[0]):
            best, rivals = [Sign("✓", 0.5)], []
        if re.fullmatch("[1Il]{2}", bare(text_of(best))) and ink.height < 0.55 * em:
            ditto = [Sign('"', 0.5)]
            best, rivals = (ditto, []) if ink.height < 0.42 * em else (best, [ditto])
        if len(text_of(best)) > 1 or ink.height < 0.65 * em:
            best = [replace(sign, text="*") if sign.text == "★" else sign for sign in best]
        text = text_of(best)
        if not text or _evidence(best) < 0.5 * len(bare(text)):
            return []
        if (
            run.stray
            and not text.isalnum()
            and bare(text_of(rivals[0]) if rivals else text) != bare(text)
        ):
            return []
        if lifted := self._with_raised(run, best):
            return lifted
        letters = list(map(marks.box, marks.runs(run.marks, 0, 0)))
        size, base = size_and_base(text, letters, ink, em)
        words = []
        for signs, own in self._split(best, run.marks, frame):
            others = [_beside(one, best, signs) for one in rivals]
            signs, *others = (self._in_case(one, own) for one in (signs, *others))
            box, said = marks.box(own), _doubting(signs, others)
            # No figure is as wide as it is high, but one in a disc is.
            is_disc = (
                len(said) == 1 < len(text) and said.isdigit() and box.width > 0.92 * box.height
            )
            if (
                is_disc
                or self._has_ring(said, own)
                or (rivals and not is_words(said) and self._has_dropped(signs, own))
            ):
                said = doubted(said, "more-marks")
            # OCR takes a minus that touches a figure for a part of it.
            if said[0].isdigit() and box.height > 0.5 * em and marks.begins_flat(own):
                said = doubted(f"-{said}", "unclear", [said])
            said = self._with_fraction(said, own)
            words.append(
                Word(
                    box.left,
                    base - 0.8 * size,
                    box.right,
                    base + 0.2 * size,
                    said,
                    size,
                    scanned=True,
                )
            )
        return words

    def _with_raised(self, run: _Run, whole: Reading) -> list[Word]:
        """The words, if a note's letter or figure is raised after them. It is read by itself."""
        marks, said = self.marks, text_of(whole)[-1]
        *letters, last = marks.runs(run.marks, 0, -1)
        box, head = marks.box(last), list(chain(*letters))
        # The bowl of a P may fall away from its stem.
        is_capital = said.isupper() and sureness(whole) > SURE
        if not head or is_capital or said in _HIGH_SIGNS or EAST_ASIAN.match(said):
            return []
        before = marks.box(head)
        size, base = size_and_base(
            text_of(whole)[:-1] or said, list(map(marks.box, letters)), before, self.em
        )
        is_raised = box.bottom < base - 0.25 * size and box.top < before.top + 0.1 * size
        if not is_raised or box.height < 0.22 * size or before.height < 0.45 * self.em:
            return []
        under = marks.contrast[window(Rect(box.x, box.bottom + 3, box.right, base))]
        if under.max(initial=0) > 0.4 * marks.strengths[last].max():
            return []  # the top of a sign that has fallen apart
        crops = (marks.alone(last, box.grown(n * box.height, n * box.height)) for n in (0.3, 0.5))
        readings = [recognise(crop, script="latin") for crop in crops]
        ways = [
            way for way in (*(text_of(one).lower() for one in readings), said) if _NOTE.match(way)
        ]
        if not ways or (ways[0] in "o0" and said == "°"):
            return []
        before.top, before.bottom = max(before.top, run.ink.top), min(before.bottom, run.ink.bottom)
        words = self.read(_Run(head, before))
        for word in words[-1:]:
            best, *others = (word.text + raised(way) for way in dict.fromkeys(ways))
            word.text, word.right = cell(word.text).reading(best), box.right
            if others or min(map(sureness, readings)) < 0.9:
                word.text = doubted(word.text, "unclear", others)
        return words

    def _in_case(self, reading: Reading, own: list[int]) -> Reading:
        """Letters that are lower than their word's first are small ones: an o is drawn as O is."""
        if re.fullmatch("[A-Z][A-Za-z]*[A-Z][a-z]*", text_of(reading)) and self.marks.steps_down(
            own
        ):
            first = next(sign for sign in reading if sign.text != " ")
            return [s if s is first else replace(s, text=s.text.lower()) for s in reading]
        return reading

    def _has_ring(self, said: str, own: list[int]) -> bool:
        """Whether a nought is as wide as it is high, as ⊘ is. An old-style one is so, but small."""
        first = self.marks.box(self.marks.runs(own, 0, -1)[0])
        is_round = 0.95 * first.height < first.width < 1.1 * first.height
        return bool(re.match(r"0(?!\w)|O\W", said)) and is_round and first.height > 0.65 * self.em

    def _with_fraction(self, said: str, own: list[int]) -> str:
        """A fraction is read as two signs or three, though it is one, and no wider than high."""
        letters = self.marks.runs(own, 0, -1)
        last, whole = self.marks.box(letters[-1]), len(letters) - 1
        for pattern, fraction in _FRACTIONS.items():
            if re.fullmatch(pattern, said[whole:]) and 0.7 < last.width / last.height < 1.2:
                return doubted(said[:whole] + fraction, "unreadable", [said])
        return said

    def _has_dropped(self, reading: Reading, own: list[int]) -> bool:
        """Whether there are more marks than signs. A letter may fall in two at a hairline."""
        text = bare(text_of(reading))
        spare = self._fewest_signs(own) - _length(reading)
        boxes = list(map(self.marks.box, self.marks.runs(own, 0, 0.05 * self.em)))
        high = max(box.height for box in boxes)
        is_small = any(
            boxes[n].height < 0.6 * high
            and text[n].isalnum()
            and (text[n].isdigit() or boxes[n].across(boxes[beside]) < -0.15 * self.em)
            for n, beside in ((0, 1), (-1, -2))
            if boxes[1:]
        )
        return spare > (0 if is_small else sum(map(str.isalpha, text)))

    def _readings(self, run: _Run, frame: Rect) -> list[Reading]:
        """The phrase as printed, and its ink alone; if they differ, a third. The best is first."""
        own = run.marks
        # Painting out a rule would take the top from a 0 that touches it, and leave a U.
        printed = self.marks.as_printed(own, frame, ruled=self.marks.touches_rule(run.ink))
        least = self._fewest_signs(own)
        readings = [self.recognise(printed)]
        is_long = len(text_of(readings[0])) > _LONG
        is_whole = len(bare(text_of(readings[0]))) >= len(self.marks.runs(own, 0, 0))
        if (is_long or is_whole) and sureness(readings[0]) > (0.9 if is_long else _CERTAIN):
            return readings
        alone = self.marks.alone(own, frame)
        readings.append(self.recognise(alone, 1.0 if is_long else 1.3))
        texts = {bare(text_of(one)) for one in readings}
        if len(texts) > 1 and max(map(sureness, readings)) > 0.4:
            readings.append(self.recognise(printed, 1.25 if is_long else 1.6))
        if not is_long and all(_length(one) < least for one in readings):
            readings.append(self.recognise(alone, 2.0))
        letters = self.marks.runs(own, 0, -0.1 * self.em)
        is_short = max(map(_length, readings)) < len(letters) < _LONG / 2
        if is_short and min(map(sureness, readings)) < SURE:
            readings += filter(None, [self._spread(letters, frame)])
        votes: dict[str, float] = defaultdict(float)
        for one in readings:
            # A reading with fewer signs than there are marks has dropped one, often a star.
            broken = len(re.findall("[MNW]", text_of(one))) if self._is_even(own) else 0
            weight = 1.0 if is_long or _length(one) + broken >= least else 0.25
            votes[bare(text_of(one))] += weight * mean([sign.sureness for sign in one] or [0])
        return sorted(readings, key=lambda one: -votes[bare(text_of(one))])

    def _spread(self, letters: list[list[int]], frame: Rect) -> Reading:
        """With room between the marks, two that stand close are not taken for one letter."""
        boxes = list(map(self.marks.box, letters))
        room = 0.12 * frame.height
        crops = [
            self.marks.alone(own, Rect(box.left - room, frame.top, box.right + room, frame.bottom))
            for own, box in zip(letters, boxes, strict=True)
        ]
        signs = [sign for sign in self.recognise(np.hstack(crops)) if sign.text != " "]
        if len(signs) != len(boxes) or sureness(signs) < 0.5:
            return []
        places = [(box.x - frame.left) / frame.width for box in boxes]
        return [replace(sign, at=at) for sign, at in zip(signs, places, strict=True)]

    def _is_even(self, own: list[int]) -> bool:
        """Whether no mark is as small as a star, as when an M has only fallen apart."""
        heights = [self.marks.box(letter).height for letter in self.marks.runs(own, 0, 0)]
        return min(heights) > 0.7 * max(heights)

    def _fewest_signs(self, own: list[int]) -> int:
        """How many marks stand side by side, specks apart."""
        boxes = map(self.marks.box, self.marks.runs(own, 0, 0.05 * self.em))
        return sum(max(box.width, box.height) > 0.25 * self.em for box in boxes)

    def _split(
        self, reading: Reading, own: list[int], frame: Rect
    ) -> list[tuple[Reading, list[int]]]:
        """Each word's signs and marks. Words part at a gap that was read as a space, or is wide."""
        places = [frame.left + sign.at * frame.width for sign in reading]
        letters = self.marks.runs(own, 0, 0)
        gaps = [(a.right, b.left) for a, b in pairwise(map(self.marks.box, letters))]
        solid = [n for n, sign in enumerate(reading) if sign.text != " "]
        cuts = [(0, 0)]
        for before, after in pairwise(solid):
            between = [
                (right - left, k)
                for k, (left, right) in enumerate(gaps, 1)
                if k > cuts[-1][1] and places[before] < (left + right) / 2 < places[after]
            ]
            wide, k = max(between, default=(0, 0))
            if k and (after > before + 1 or wide > 0.37 * frame.height):
                cuts.append((after, k))
        return [
            (reading[a:b], list(chain(*letters[k:end])))
            for (a, k), (b, end) in pairwise([*cuts, (len(reading), len(letters))])
        ]


def _lone(sign: str, ink: Rect, em: float) -> Word:
    return Word(ink.left, ink.y - em / 2, ink.right, ink.y + em / 2, sign, em, scanned=True)


def _length(reading: Reading) -> int:
    """The most marks that its signs could make side by side."""
    text = bare(text_of(reading))
    return len(text) + 2 * len(EAST_ASIAN.findall(text)) + len(re.findall('["%…]', text))


def _evidence(reading: Reading) -> float:
    return sum(sign.sureness for sign in reading if sign.text != " ")


def _beside(other: Reading, best: Reading, word: Reading) -> Reading:
    """The signs of another reading that stand where one word of the best does."""
    solid = [sign.at for sign in best if sign.text != " "]
    start, *_, end = 2 * [sign.at for sign in word if sign.text != " "]
    low = max(((at + start) / 2 for at in solid if at < start), default=-1.0)
    high = min(((at + end) / 2 for at in solid if at > end), default=2.0)
    return [sign for sign in other if low <= sign.at < high]


def _doubting(signs: Reading, rivals: Sequence[Reading]) -> str:
    text = text_of(signs)
    others = [text_of(one) for one in rivals if bare(text_of(one)) != bare(text)]
    agreeing = [signs, *(one for one in rivals if bare(text_of(one)) == bare(text))]
    if not others and max(map(sureness, agreeing)) >= SURE:
        return text
    weakest = min(signs, key=lambda sign: sign.sureness if sign.text != " " else 1)
    if weakest.sureness < SURE:
        others.append(text_of([Sign(s.rival, s.at) if s is weakest else s for s in signs]))
    return doubted(text, "unclear", filter(None, dict.fromkeys(others)))
