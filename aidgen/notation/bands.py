"""Bands of whole numbers, as the labels of rolls and ranges give them."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, inf

from aidgen.notation import NotationError, bare_label
from aidgen.notation.dice import Dice
from aidgen.notation.numbers import VULGAR, parse_number
from aidgen.notation.vocabulary import Sense, limit_of, sense_of, words_for

_N = r"(?:[+-]? ?\d{1,9}|±0)(?!\d)"
_STRETCH = re.compile(rf"(\D*?) ?({_N})(?: ?(\D+?) ?({_N}))? ?(\D*)")
_UNIT = re.compile(r"(?<=[\d+]) ?(?:%|\"|″|(?:cm|mm|km|m|in|hex|hexes)\b)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
# For each limit, whether it opens the band upwards, and the step from its number to the band's end.
_OPEN: dict[Sense | None, tuple[bool, int]] = {
    "or more": (True, 0),
    "at least": (True, 0),
    "or better": (True, 0),
    "more than": (True, 1),
    "or less": (False, 0),
    "at most": (False, 0),
    "or worse": (False, 0),
    "less than": (False, -1),
}
_FORMS = "Write a band as 4, 1-3, -2 to 0, 3 or less, ≤3, <1, 12+ or 2, 12."

Stretch = tuple[int | None, int | None]


@dataclass(frozen=True)
class Band:
    """One or more stretches of whole numbers, ends included. `None` is an open end."""

    stretches: tuple[Stretch, ...]
    over: bool = field(default=False, compare=False)  # "over 12" holds 12.5, and "13+" does not
    # The one fraction that it holds. Its stretch is then empty: 1 to 0 for ½.
    point: Fraction | None = None

    @property
    def low(self) -> int | None:
        lows = [low for low, _ in self.stretches if low is not None]
        return min(lows) if len(lows) == len(self.stretches) else None

    @property
    def high(self) -> int | None:
        highs = [high for _, high in self.stretches if high is not None]
        return max(highs) if len(highs) == len(self.stretches) else None

    @property
    def runs(self) -> list[tuple[float, float]]:
        """The stretches, with infinity at each open end."""
        return [(-inf if a is None else a, inf if b is None else b) for a, b in self.stretches]

    def __contains__(self, value: int | Fraction) -> bool:
        return value == self.point or any(
            (low is None or low <= value or (self.over and low - 1 < value))
            and (high is None or value <= high)
            for low, high in self.stretches
        )


def without_unit(text: str) -> str:
    return _UNIT.sub("", text)


@lru_cache(maxsize=4096)
def parse_band(text: str, dice: Dice | None = None, *, low_is_better: bool = False) -> Band:
    """The band that a label names. The dice tell whether `00` is zero or one hundred."""
    top = dice.zero_reads_as if dice else None
    parts = _listed(_THOUSANDS.sub("", without_unit(bare_label(text))), rolled=dice is not None)
    bands = [_part(part, top, low_is_better, text) for part in parts]
    if top == 10 and parts[1:] and parts[-1] == "0" and bands[-2].high == 9:  # as in "9, 0"
        bands[-1] = Band(((10, 10),))
    return bands[0] if len(bands) == 1 else Band(tuple(band.stretches[0] for band in bands))


def parse_range(text: str, *, low_is_better: bool = False) -> Band:
    """A band or, as fire tables have for their weakest columns, one fraction: `½` or `1.5`."""
    source = without_unit(bare_label(text))
    if re.fullmatch(rf"\d{{0,6}} ?{VULGAR}|\d{{1,6}}\.\d?[1-9]", source):
        point = parse_number(source)
        return Band(((ceil(point), floor(point)),), point=point)
    return parse_band(text, low_is_better=low_is_better)


def signed_stretch(text: str) -> Band | None:
    """`+6,8` as +6 to +8, and `-7,5` as -7 to -5. Only its neighbours can tell if that is meant."""
    match = re.fullmatch(r"([+-]) ?(\d\d?), ?([1-9]\d?)", bare_label(text))
    if not match or abs(int(match[2]) - int(match[3])) < 2:
        return None
    low, high = sorted(int(match[1] + digits) for digits in match.groups()[1:])
    return Band(((low, high),))


def _listed(source: str, *, rolled: bool) -> list[str]:
    """The members of a list. Tables print a sign once for a run: `-4,3` is -4 and -3."""
    # Elsewhere 1/2 may be a half, or odds.
    if re.fullmatch(r"[+-]?\d{1,9}(?:/\d{1,9})+", source) and (rolled or source[0] in "+-"):
        sizes = map(int, re.findall(r"\d+", source))
        if all(abs(a - b) == 1 for a, b in pairwise(sizes)):
            source = source.replace("/", ",")
    joins = f"&|{words_for('or')}" if any(map(str.isalpha, source)) else "&"
    parts = re.split(rf" ?[,;] ?| ?(?:{joins}) ?(?=[+-]?\d)", source)
    for n in range(1, len(parts)):
        pair = re.fullmatch(r"- ?(\d{1,9}),([1-9]\d{0,8})", f"{parts[n - 1]},{parts[n]}")
        if pair and abs(int(pair[1]) - int(pair[2])) == 1:
            parts[n] = f"-{parts[n]}"
    return parts


def _part(part: str, top: int | None, low_is_better: bool, text: str) -> Band:
    def number(digits: str) -> int:
        all_zeros = top is not None and top > 10 and digits == str(top)[1:]
        return top if top and all_zeros else int(digits.replace(" ", "").lstrip("±"))

    match = _STRETCH.fullmatch(part)
    before, first, between, second, after = match.groups() if match else ("",) * 5
    if first and not (before or second or after):
        return Band(((number(first), number(first)),))
    if first and not second and (limit := limit_of(before, after)):
        upwards, step = _OPEN[limit]
        upwards ^= low_is_better and limit in ("or better", "or worse")
        edge = number(first) + step
        return Band(((edge, None) if upwards else (None, edge),), over=limit == "more than")
    starts = not before or sense_of(before, "from")
    if not (second and starts and not after and sense_of(between, "to")):
        raise NotationError(f'"{text}" is not a band of numbers.', _FORMS)
    low, high = number(first), number(second)
    if top and high == 0 < low:
        high = top
    elif low == top and high < low and not int(first):
        low = 0
    elif re.fullmatch(r"[12]\d{3} \d\d", f"{first} {second}"):  # years, as in 1941-42
        high += low // 100 * 100
    if low > high >= 0:
        raise NotationError(f'the band "{text}" runs backwards.', "Put the lower end first.")
    return Band(((min(low, high), max(low, high)),))
