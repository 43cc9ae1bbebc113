"""Holding each sign of a word against its own ink.

OCR is as sure of an O for an o, a 1 for a slash or a t for a dagger as of anything. How high a sign
stands beside its neighbours, and how it leans, tell them apart.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile

import numpy as np

from aidgen.intake.labels import is_words
from aidgen.intake.read.artwork import Pixels
from aidgen.intake.read.page import Rect, around
from aidgen.intake.read.scan.marks import Marks
from aidgen.intake.read.scan.models import EAST_ASIAN, Reading, Sign, bare, text_of

_TALL = re.compile(r"[A-IK-PR-Z\dbdhk]")
_STROKES = "1lI|"
_FRACTIONS = {"[3¾][/1]?4|3?¾": "¾", "[1lI%YV¼]+[/1]?4+|1?¼": "¼", "[1lI½]+/?½?2|1?½": "½"}
_BLURRED = {"[1lI½][/6]|[3%YV]2": "½", "4": "¼"}
_UNSURE = 0.6
_LEANS = [n / 20 for n in range(13)]


@dataclass
class _Inked:
    sign: Sign
    box: Rect
    ink: Pixels  # within the box
    parts: int  # its marks, or 0 if it shares one with another sign

    def settle(self, text: str, *, sure: bool = True) -> None:
        """Its shape answers a doubt between the two, and no other."""
        was = self.sign
        if not sure:
            self.sign = Sign(text, was.at, _UNSURE, was.text)
        elif was.rival.lower() in (text.lower(), was.text.lower()):
            self.sign = Sign(text, was.at)
        else:
            self.sign = replace(was, text=text)


def as_inked(marks: Marks, own: list[int], reading: Reading, frame: Rect) -> Reading:
    """The reading of one word, whose marks are `own`, with each sign as its ink has it."""
    reading = _less_echoes(marks.box(own), reading, frame)
    text = text_of(reading)
    if not text or re.fullmatch(r"[A-Z]?[a-z]{3,}\W?", text) or EAST_ASIAN.search(text):
        return reading
    signs = [sign for sign in reading if sign.text != " "]
    signs = _with_stars(marks, own, _with_fraction(marks, own, signs, frame))
    signs = _with_strokes(marks, own, signs)
    word = _inked(marks, own, signs, frame)
    tall = [one.box for one in word if _TALL.match(one.sign.text)]
    if tall and (capital := min(tall, key=lambda box: box.top)).height > 0.5 * marks.em:
        _settle_heights(word, capital)
        _settle_dagger(word, capital)
    if re.fullmatch(r"[\W\d]*I[\W\d]*", text):
        stroke = next(one for one in word if one.sign.text == "I")
        if stroke.box.height < 0.56 * marks.em:
            stroke.settle("1")
    _settle_slashes(marks, word)
    _settle_commas(word)
    return [one.sign for one in word]


def _less_echoes(box: Rect, reading: Reading, frame: Rect) -> Reading:
    """What is left of a rule before a word is read as a stroke, and a half as its parts too."""
    text = "".join(sign.text for sign in reading)
    if re.match("[l|][A-Z][a-z]", text) and frame.left + reading[0].at * frame.width < box.left:
        return reading[1:]
    if echo := re.search("(1/)?½2", text):
        return [*reading[: echo.start()], reading[echo.end() - 2], *reading[echo.end() :]]
    return reading


def _inked(marks: Marks, own: list[int], signs: Reading, frame: Rect) -> list[_Inked]:
    letters = _letters(marks, own)
    boxes = list(map(marks.box, letters))
    places = [frame.left + sign.at * frame.width for sign in signs]
    nearest = [int(np.argmin([max(b.left - x, x - b.right) for b in boxes])) for x in places]
    found = []
    for k, group in groupby(
        range(len(signs)), None if len(signs) == len(boxes) else nearest.__getitem__
    ):
        sharing, box, ink = list(group), boxes[k], marks.mask(letters[k])
        # Signs that touch are parted where the ink between them is thinnest.
        cuts, thick = [0], np.append(ink.sum(axis=0), 0)
        for before, after in pairwise(places[n] - box.left for n in sharing):
            low, high = np.clip(
                [(3 * before + after) / 4, (before + 3 * after) / 4], 0, box.width
            ).astype(int)
            cuts.append(low + int(thick[low : high + 1].argmin()))
        for n, (start, end) in zip(sharing, pairwise([*cuts, len(thick)]), strict=True):
            rows, columns = np.nonzero(ink[:, start:end])
            if not rows.size:
                found.append(_Inked(signs[n], box, ink, 0))
                continue
            left, top, right, bottom = (
                start + columns.min(),
                rows.min(),
                start + columns.max() + 1,
                rows.max() + 1,
            )
            part = Rect(box.left + left, box.top + top, box.left + right, box.top + bottom)
            parts = 0 if sharing[1:] else len(letters[k])
            found.append(_Inked(signs[n], part, ink[top:bottom, left:right], parts))
    return found


def _letters(marks: Marks, own: list[int]) -> list[list[int]]:
    """The marks from left to right. Those that stand over one another are one letter."""
    letters: list[list[int]] = []
    for n in sorted(own, key=lambda n: marks.box([n]).x):
        box, last = marks.box([n]), marks.box(letters[-1]) if letters else None
        if last and box.across(last) > 0.6 * min(box.width, last.width):
            letters[-1].append(n)
        else:
            letters.append([n])
    return letters


def _settle_heights(word: Sequence[_Inked], capital: Rect) -> None:
    """An o is drawn as O is, and nearly as 0. An old-style 1 is a small I."""
    drops = [(one.box.top - capital.top) / capital.height for one in word]
    low = [0.14 < drop < 0.45 for drop in drops]
    texts = "".join(one.sign.text for one in word)
    if is_words(texts) and texts.isupper() and not all(low[1:]):
        return  # capitals that are lettered unevenly
    is_spelt = len(re.findall("[a-z]", texts)) > 1
    for n, one in enumerate(word):
        text, beside = one.sign.text, [k for k in (n - 1, n + 1) if 0 <= k < len(word)]
        is_amid_letters = len(word) > 5 or any(low[k] and texts[k].isalpha() for k in beside)
        is_amid_letters |= texts[n + 1 : n + 2].islower()
        if low[n] and text in "Ii" and one.parts < 2 and not is_amid_letters:
            one.settle("1")
        elif low[n] and text == "0":
            # An old-style nought is as low, but so are the figures beside it.
            if texts[n + 1 : n + 2] in set(f"{_STROKES}2345679") and not low[n + 1]:
                one.settle("o")
        elif low[n] and text.isalpha() and (n or (text == "X" and texts[1].isdigit())):
            one.settle(text.lower())
        elif text in "cosvwxz" and one.parts == 1 and drops[n] < 0.06 and not is_spelt:
            one.settle(text.upper())


def _settle_dagger(word: Sequence[_Inked], capital: Rect) -> None:
    """It is taller than a t or a plus, and has no hook at its foot."""
    last = word[-1]
    if text_of([one.sign for one in word]) in ("At", "It"):
        return
    if last.sign.text in "t+" and last.box.height > max(
        0.97 * capital.height, 1.3 * last.box.width
    ):
        foot = last.ink[round(0.7 * len(last.ink)) :].any(axis=0)
        if foot.mean() < 0.55:
            last.settle("†")


def _settle_slashes(marks: Marks, word: Sequence[_Inked]) -> None:
    """A slash leans more than the type around it, and has neither the flag of a 1 nor serifs."""
    text = bare("".join(one.sign.text for one in word))
    is_range = re.search(r"\d-\d", text)
    for match in (
        () if is_range else re.finditer(rf"(?<=[-\d*)A-HJ-Z])[{_STROKES}](?=[-\d(])", text)
    ):
        before, one, after = word[match.start() - 1 : match.end() + 1]
        widths, lean = one.ink.sum(axis=1), _lean(one.ink)
        if lean < 0.18 or widths.max() > 1.45 * np.median(widths):
            continue
        if lean > _italic(marks, one.box) + 0.14:
            figures = [side.box for side in (before, after) if side.sign.text.isalnum()]
            hangs = all(one.box.height > 1.08 * box.height for box in figures)
            one.settle("/", sure=hangs or lean > 0.34)


def _italic(marks: Marks, box: Rect) -> float:
    """How the letters lean that are nearest in that column. A 2 or a 7 leans in any type."""
    lefts, tops, _, bottoms = marks.edges.T
    tall = np.nonzero(marks.solid & (abs(bottoms - tops - box.height) < 0.25 * box.height))[0]
    near = tall[np.argsort(4 * abs(lefts[tall] - box.left) + abs(tops[tall] - box.top))[:16]]
    return float(np.percentile([_lean(marks.mask([n])) for n in near] or [0], 25))


def _lean(ink: Pixels) -> float:
    """The slant along which the ink piles up most."""
    return max(_LEANS, key=lambda lean: (_piled(ink, lean) ** 2).sum())


def _piled(ink: Pixels, lean: float) -> Pixels:
    rows, columns = np.nonzero(ink)
    return np.bincount((columns + lean * rows).astype(int))


def _settle_commas(word: Sequence[_Inked]) -> None:
    for before, one in pairwise(word):
        has_tail = one.box.bottom > before.box.bottom + 0.13 * before.box.height
        if one.sign.text == "." and one.parts and before.sign.text in "012468" and has_tail:
            one.settle(",")


def _with_stars(marks: Marks, own: list[int], signs: Reading) -> Reading:
    """OCR reads two stars as one, or as a quote. Each is as wide as it is high."""
    read = len(signs) - len(text_of(signs).rstrip('*"“”'))
    whole = marks.box(own)
    boxes = map(marks.box, reversed(_letters(marks, own)))
    high = list(takewhile(lambda box: box.bottom < whole.top + 0.65 * whole.height, boxes))
    if not read or not high or (stars := around(high)).height < 0.2 * whole.height:
        return signs
    drawn = min(int(stars.width / stars.height / 1.15 + 0.5), max(len(high), 2))
    if drawn <= read or re.search(r'\d["“”]$', text_of(signs)):  # inches
        return signs
    return signs[:-read] + [Sign("*", signs[-1].at)] * drawn


def _with_strokes(marks: Marks, own: list[int], signs: Reading) -> Reading:
    """OCR loses count in III."""
    if not re.fullmatch("II+", text_of(signs)):
        return signs
    ink = marks.mask(own)
    drawn = int(np.diff(ink[len(ink) // 2], prepend=False, append=False).sum()) // 2
    return signs + signs[-1:] * (drawn - len(signs))


def _with_fraction(marks: Marks, own: list[int], signs: Reading, frame: Rect) -> Reading:
    """A fraction is read as two signs or three, but has no stroke as tall as a figure's."""
    *head, last = marks.runs(own, 0, -1)
    box = marks.box(last)
    start = (marks.box(head[-1]).right + box.left) / 2 if head else frame.left
    first = sum(frame.left + sign.at * frame.width < start for sign in signs)
    first = max(first, len(head))
    text, ink = text_of(signs[first:]), marks.mask(last)
    has_numerator = ink[: len(ink) // 6, : ink.shape[1] // 3].any()
    if not has_numerator or not 0.7 < box.width / box.height < 1.3:
        return signs
    # In bold type, a numerator and the foot of its slash make a stem too. A range has no half.
    if (has_stem := _has_stem(ink)) and first > 1:
        return signs
    at = (box.x - frame.left) / frame.width
    for pattern, fraction in _FRACTIONS.items():
        if re.fullmatch(pattern, text):
            return [*signs[:first], Sign(fraction, at, _UNSURE if has_stem else 1, text)]
    for pattern, fraction in _BLURRED.items():
        if re.fullmatch(pattern, text) and not has_stem:
            return [*signs[:first], Sign(fraction, at, _UNSURE, text)]
    return signs


def _has_stem(ink: Pixels) -> bool:
    """Whether a stroke, upright or italic, runs through nearly all its height."""
    return any(_piled(ink, lean).max() > 0.85 * len(ink) for lean in _LEANS[:6])


def has_ring(marks: Marks, own: list[int], said: str) -> bool:
    """Whether a nought is as wide as it is high, as ⊘ is, or an O as small as ○."""
    first = marks.box(marks.runs(own, 0, -1)[0])
    is_round = 0.94 * first.height < first.width < 1.1 * first.height
    if said == "O":
        return is_round and first.height < 0.66 * marks.em
    return bool(re.match(r"0(?!\w)|O\W", said)) and is_round and first.height > 0.65 * marks.em


def begins_flat(marks: Marks, own: list[int]) -> bool:
    """Whether the ink begins with a level stroke at half its height, as a minus does."""
    ink = marks.mask(own)
    high = len(ink)
    rows = np.nonzero(ink[:, : 1 + int(0.42 * high)].any(axis=1))[0]
    return bool(rows[0] > 0.3 * high and rows[-1] < 0.8 * high and np.ptp(rows) < 0.3 * high)
