"""Odds, as exact fractions."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor

from aidgen.notation import NotationError, bare_label
from aidgen.notation.numbers import VULGAR, parse_number
from aidgen.notation.vocabulary import limit_of, sense_of

_NUMBER = re.compile(rf"(\d{{0,6}} ?{VULGAR}|\d{{1,6}}(?:[.,]\d{{1,6}})?)")
_UPWARDS = ("or more", "or better", "at least", "more than")


@dataclass(frozen=True)
class Odds:
    """A ratio of attack to defence, which may also take in all that lies beyond it."""

    ratio: Fraction
    and_above: bool = False
    and_below: bool = False
    strict: bool = False  # as in `<1:2`: the ratio itself is left out
    top: Fraction | None = None  # of a stretch, such as 100-199%


@lru_cache(maxsize=4096)
def parse_odds(text: str) -> Odds:
    pieces = [piece.strip() for piece in _NUMBER.split(bare_label(text))]
    before, *between, after = pieces[::2] if pieces[1:] else ("", "")
    numbers = [parse_number(number) for number in pieces[1::2]]
    ratios: list[Fraction] = []
    if after.startswith("%") and len(numbers) < 3:
        after, between = after[1:].strip(), [words.removeprefix("%").strip() for words in between]
        ratios = [number / 100 for number in numbers]
    elif len(numbers) in (2, 4) and all(numbers):
        if all(sense_of(words, "against") for words in between[::2]):
            ratios = [a / b for a, b in zip(numbers[::2], numbers[1::2], strict=True)]
        between = between[1::2]
    elif len(numbers) == 1 and re.fullmatch(VULGAR, pieces[1]):  # a word processor's 1/2
        ratios = numbers
    if len(ratios) == 2 and any(ratios) and not after and sense_of(between[0], "to", "or"):
        if not before or sense_of(before, "from"):
            return _stretch(min(ratios), max(ratios))
    elif len(ratios) == 1 and ratios[0]:
        if not (before or after):
            return Odds(ratios[0])
        if limit := limit_of(before, after):
            above = limit in _UPWARDS
            return Odds(ratios[0], above, not above, limit in ("more than", "less than"))
    raise NotationError(f'"{text}" is not odds.', "Write odds as 1:2, 3-1, 1.5:1, 150% or 6:1+.")


def _stretch(low: Fraction, high: Fraction) -> Odds:
    """A stretch from nothing has no lower end to stand for: `0-49%` is `<50%`."""
    if low:
        return Odds(low, top=high)
    return Odds(high + Fraction(1, 100), and_below=True, strict=True)


def rung(ratio: Fraction) -> Fraction:
    """Whole odds, evenly spaced: 1:3 is -2, 1:1 is 0 and 3:1 is 2."""
    return ratio - 1 if ratio >= 1 else 1 - 1 / ratio


def next_whole(ratio: Fraction, step: int) -> Fraction:
    """The first whole odds above the ratio or, with a step of -1, below it."""
    whole = floor(rung(ratio)) + 1 if step > 0 else ceil(rung(ratio)) - 1
    return Fraction(whole + 1) if whole >= 0 else Fraction(1, 1 - whole)


def written_odds(ratio: Fraction) -> str:
    """`2:1`, `1:2.5`, or `about 2.33:1`; cut short and never rounded, so 1.999 is not 2."""
    larger = max(ratio, 1 / ratio)
    whole, hundredths = divmod(floor(larger * 100), 100)
    number = f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")
    about = "" if (larger * 100).denominator == 1 else "about "
    return f"{about}{number}:1" if ratio >= 1 else f"{about}1:{number}"
