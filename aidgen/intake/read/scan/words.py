"""Reading the marks of a page as words."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain, dropwhile

import numpy as np

from aidgen.intake.document import Progress, cell, doubted
from aidgen.intake.labels import is_words
from aidgen.intake.markup import raised
from aidgen.intake.read.artwork import window
from aidgen.intake.read.page import Rect, Word
from aidgen.intake.read.scan.lone import (
    dots,
    is_tick,
    lone_word,
    plain_sign,
    settle_dittos,
)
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
from aidgen.intake.read.scan.readings import (
    SURE,
    beside,
    doubting,
    evidence,
    has_dropped,
    readings_of,
    split,
)
from aidgen.intake.read.scan.runs import Run, complete, joined, runs_in, strays
from aidgen.intake.read.scan.shapes import as_inked, begins_flat, has_ring
from aidgen.intake.read.scan.spelling import settle
from aidgen.intake.read.scan.typeface import Printed, size_and_base, typeset

_HIGH_SIGNS = "*\"'“”‘’+-–—=†‡^"
_TWINS = set("0O1ISVXZ")
_NOTE = re.compile(r"[a-z\d*†]$")


def read_words(marks: Marks, script: Script, progress: Progress) -> tuple[list[Word], list[Rect]]:
    """The words in the lines and of any strays among them, and the boxes of their ink."""
    reader = _Reader(marks, script)
    runs: list[Run] = []
    turned = []
    for line in marks.lines:
        if own := marks.print_in(line):
            marks.free[own] = False
            whole = marks.box(own)
            if whole.height > 1.5 * max(whole.width, marks.em) and (
                word := reader.on_its_side(own)
            ):
                turned.append(word)
            else:
                runs += runs_in(marks, own, line)
    runs = joined(marks, runs)
    for run in runs:
        complete(marks, run)
    found: list[tuple[Run, list[Word]]] = []
    with ThreadPoolExecutor(THREADS) as pool:
        for n, (run, words) in enumerate(zip(runs, pool.map(reader.read, runs), strict=True), 1):
            found.append((run, words))
            progress(n, len(runs))
        missed = strays(marks, [word for _, words in found for word in words])
        found += zip(missed, pool.map(reader.read, missed), strict=True)
    for run in (run for run, words in found if not words):
        marks.free[run.marks] = run.ink.height < 0.3 * marks.em
    found = [(run, words) for run, words in found if words]
    found += dots(marks, [word for _, words in found for word in words])
    printed = [rect for run, own in found for rect in _covered(marks, run, own[0])]
    printed += [marks.box([n]) for n in np.nonzero(marks.leaders)[0].tolist()]
    typeset([Printed(own, marks.ink_of(run.marks)) for run, own in found])
    settle_dittos(marks, found)
    words = [word for _, own in found for word in own]
    settle(words)
    return words + turned, printed + turned


def _covered(marks: Marks, run: Run, word: Word) -> list[Rect]:
    """Where its ink is. A rule may run through the tails of letters, so those are apart."""
    ink, base = run.ink, min(run.ink.bottom, word.bottom - 0.15 * word.size)
    tails = [box for n in run.marks if (box := marks.box([n])).bottom > base]
    return [
        Rect(ink.left, ink.top, ink.right, base),
        *(Rect(box.left, base, box.right, ink.bottom) for box in tails),
    ]


class _Reader:
    def __init__(self, marks: Marks, script: Script) -> None:
        self.marks, self.em = marks, marks.em
        self.recognise = partial(recognise, script=script)

    def on_its_side(self, own: list[int]) -> Word | None:
        ink = self.marks.box(own)
        frame = ink.grown(0.2 * ink.width, 0.3 * ink.width)
        crop = self.marks.alone(own, frame)
        ways = {turns: self.recognise(np.rot90(crop, turns)) for turns in (1, 3)}
        turns = max(ways, key=lambda turns: evidence(ways[turns]))
        printed = self.marks.as_printed(own, frame)
        readings = [ways[turns], self.recognise(np.rot90(printed, turns), 1.2)]
        best, other = sorted(readings, key=evidence, reverse=True)
        text = doubting(best, [other]) if text_of(best) else ""
        if evidence(best) < 0.8 * len(bare(text)) or not re.search(r"[^\W\d]{3}", text):
            return None
        # The results of a close column read as a word too, but have a line's gap between each two.
        if len(self.marks.runs(own, 1, 0.3 * ink.width)) > 0.7 * len(bare(text)):
            return None
        return Word(*ink.edges, text, ink.width / 0.8, turns=turns, scanned=True)

    def read(self, run: Run) -> list[Word]:
        marks, ink, em = self.marks, run.ink, self.em
        if len(run.marks) < 3 and marks.opens_out(max(run.marks, key=marks.areas.__getitem__)):
            return []
        high = max(ink.height, 0.65 * em)
        frame = ink.grown(0.35 * high, (1.5 * high - ink.height) / 2)
        frame.left, frame.right = max(frame.left, 0), min(frame.right, marks.picture.shape[1])
        sign = plain_sign(marks, run)
        # The two bars of an equals sign blur into one thick one.
        if sign and 0.2 * em < ink.height < 0.5 * em:
            is_double = text_of(self.recognise(marks.as_printed(run.marks, frame))) == "="
            sign = "=" if is_double else sign
        if sign or ink.height < 0.25 * em:
            return [lone_word(sign, ink, em)] if sign else []
        if not (readings := self._readings(run, frame)):
            return []
        best, *rivals = readings
        if lifted := self._with_raised(run, best):
            return lifted
        letters = list(map(marks.box, marks.runs(run.marks, 0, 0)))
        size, base = size_and_base(text_of(best), letters, ink, em)
        top, bottom, words = base - 0.8 * size, base + 0.2 * size, []
        for signs, own in split(marks, best, run.marks, frame):
            ways = (signs, *(beside(one, best, signs) for one in rivals))
            said = self._said([as_inked(marks, own, way, frame) for way in ways], own, run)
            box = marks.box(own)
            words.append(Word(box.left, top, box.right, bottom, said, size, scanned=True))
        return words

    def _readings(self, run: Run, frame: Rect) -> list[Reading]:
        """The best is first. There are none if the ink is no print."""
        marks = self.marks
        best, *rivals = readings_of(marks, run, frame, self.recognise)
        if marks.is_led_to(run.ink):
            best, *rivals = (list(dropwhile(lambda s: s.text in ".… ", r)) for r in (best, *rivals))
        seen = {text_of(one) for one in (best, *rivals)}
        if len(run.marks) == 1 and is_tick(marks, run.marks, seen):
            return [[Sign("✓", 0.5)]]
        if len(text_of(best)) > 1 or run.ink.height < 0.65 * self.em:
            best = [replace(sign, text="*") if sign.text == "★" else sign for sign in best]
        text = bare(text_of(best))
        # With nothing beside it, an O is as likely a 0 or an o, and a Z a z.
        is_letter = text in _TWINS and len(run.marks) == 1 and not run.stray
        if not text or evidence(best) < (0.3 if is_letter else 0.5) * len(text):
            return []
        # The corner of a tile or of a drawing is read as some sign, but not surely.
        is_weak = len(text) == 1 and (sureness(best) < SURE or len(seen) > 1)
        if is_weak and marks.opens_out(max(run.marks, key=marks.areas.__getitem__), at_all=True):
            return []
        if run.stray and not text.isalnum() and rivals and bare(text_of(rivals[0])) != text:
            return []
        return [best, *rivals]

    def _said(self, ways: list[Reading], own: list[int], run: Run) -> str:
        """One word of a phrase, in doubt if its readings differ or leave some of its ink over."""
        marks, (best, *rivals) = self.marks, ways
        box, said = marks.box(own), doubting(best, rivals)
        # No figure is as wide as it is high, but one in a disc is.
        is_disc = len(said) == 1 and said.isdigit() and box.width > 0.92 * box.height
        if (
            (is_disc and len(own) < len(run.marks))
            or has_ring(marks, own, said)
            or (rivals and not is_words(said) and has_dropped(marks, best, own))
        ):
            said = doubted(said, "more-marks")
        if re.fullmatch("[1Il]{2}", said) and box.height < 0.55 * self.em:
            said = doubted(said, "unclear", ['"'])
        # OCR takes a minus that touches a figure for a part of it.
        if said[0].isdigit() and box.height > 0.5 * self.em and begins_flat(marks, own):
            said = doubted(f"-{said}", "unclear", [said])
        return said

    def _with_raised(self, run: Run, whole: Reading) -> list[Word]:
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
        words = self.read(Run(head, before))
        for word in words[-1:]:
            best, *others = (word.text + raised(way) for way in dict.fromkeys(ways))
            word.text, word.right = cell(word.text).reading(best), box.right
            if others or min(map(sureness, readings)) < 0.9:
                word.text = doubted(word.text, "unclear", others)
        return words
