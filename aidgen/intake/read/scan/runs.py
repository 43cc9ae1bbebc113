"""Gathering a page's marks into phrases: the detector's lines, and what it trimmed or missed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from aidgen.intake.read.artwork import window
from aidgen.intake.read.page import Rect, Word, around, usual_size
from aidgen.intake.read.scan.marks import Marks

_PHRASE_GAP = 0.75  # of the height of the ink
_MOST_STRAYS = 400


@dataclass
class Run:
    """Marks that stand close on one line, and the box of their ink."""

    marks: list[int]
    ink: Rect
    stray: bool = False  # the detector did not see it


def runs_in(marks: Marks, own: list[int], line: Rect) -> Iterator[Run]:
    """The phrases that a line's marks make."""
    whole = marks.box(own)
    # The detector takes figures that stand close, one under another, for one line.
    rows = marks.runs(own, 1, 0 if whole.height > 1.3 * marks.em else 0.12 * marks.em)
    tall = [(marks.box(row).y, row) for row in rows if marks.box(row).height > 0.45 * marks.em]
    rows = [[] for _ in tall] or [[]]
    for n in own:  # an accent goes with the nearest row
        offs = [0 if n in row else abs(y - marks.box([n]).y) for y, row in tall] or [0]
        rows[offs.index(min(offs))].append(n)
    for row in rows:
        high = min(marks.box(row).height, line.height)
        for run in marks.runs(row, 0, _PHRASE_GAP * max(high, 0.7 * marks.em)):
            ink = marks.box(run)
            # A letter may touch one of the next line.
            if ink.height > 1.25 * line.height:
                ink.top, ink.bottom = max(ink.top, line.top), min(ink.bottom, line.bottom)
            yield Run(run, ink)


def joined(marks: Marks, runs: list[Run]) -> list[Run]:
    """The detector sometimes finds a phrase in pieces, such as a sign and its figure."""
    done: list[Run] = []
    for run in sorted(runs, key=lambda run: run.ink.left):
        for other in done:
            a, b = other.ink, run.ink
            high = max(a.height, b.height)
            if (
                -0.5 * high < a.across(b)
                and a.down(b) > 0.8 * min(a.height, b.height)
                and high < 2 * marks.em
                and len(marks.runs(other.marks + run.marks, 0, _PHRASE_GAP * high)) == 1
            ):
                other.marks, other.ink = other.marks + run.marks, around([a, b])
                break
        else:
            done.append(run)
    return done


def complete(marks: Marks, run: Run) -> None:
    """The detector trims a line of a thin sign at either end, such as a minus or a star."""
    ink = run.ink
    if ink.height < 0.3 * marks.em:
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


def strays(marks: Marks, words: Sequence[Word]) -> list[Run]:
    """The detector misses a lone dash or figure. Those in a row and a column are read."""
    if not words:
        return []
    em, runs = usual_size(words), []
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
            runs.append(Run(own, ink, stray=True))
    return runs[:_MOST_STRAYS]
