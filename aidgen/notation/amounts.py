"""How much a modifier is worth, and the caps on a sum of them."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from aidgen.notation import NotationError, plain
from aidgen.notation.bands import Band, parse_band
from aidgen.notation.numbers import parse_number, parse_whole, without_vulgar


@dataclass(frozen=True)
class Amount:
    """A whole number from `low` to `high`; `None` is no limit. Unless they meet, play decides."""

    low: int | None
    high: int | None

    @property
    def fixed(self) -> int | None:
        return self.low if self.low == self.high else None


@dataclass(frozen=True)
class StrengthChange:
    factor: Fraction = Fraction(1)
    bonus: int = 0


@lru_cache(maxsize=4096)
def parse_amount(text: str) -> Amount:
    """`+1`, `-2`, `+1 to +3`, or a letter for a number that play supplies: `+n`, `-n`, `±n`."""
    source = plain(text).lower().replace("+/-", "±")
    if match := re.fullmatch(r"([+±-]?) ?[a-z?#]", source):
        return Amount(0 if match[1] == "+" else None, 0 if match[1] == "-" else None)
    if re.fullmatch(r"[+-]? ?\d{1,9}(?: to [+-]? ?\d{1,9})?", source):
        ends = [int(end.replace(" ", "")) for end in source.split(" to ")]
        return Amount(min(ends), max(ends))
    raise NotationError(
        f'"{text}" is not an amount.',
        "Write +1, -2 or +1 to +3; or +n, -n or ±n for a number that varies.",
    )


def parse_shift(text: str) -> Amount:
    """An amount of columns, negative to the left. `2L` and `1 right` are read too."""
    if match := re.fullmatch(r"(\d{1,9}) ?(l|left|r|right)", plain(text).lower()):
        return parse_amount(("-" if match[2].startswith("l") else "+") + match[1])
    return parse_amount(text)


def parse_strength_change(text: str) -> StrengthChange:
    source = plain(unicodedata.normalize("NFKC", without_vulgar(text))).lower()
    source = re.sub(r" ?[/⁄] ?", "/", source)
    if match := re.fullmatch(r"[x×] ?(\d{1,6}(?:[.,]\d{1,6}|/[1-9]\d{0,5}| \d/[1-9]\d?)?)", source):
        return StrengthChange(factor=parse_number(match[1].replace(",", ".")))
    if re.fullmatch(r"[+-] ?\d{1,9}", source):
        return StrengthChange(bonus=parse_whole(source))
    raise NotationError(f'"{text}" is not a change of strength.', "Write x2, x1/2, x1.5 or -1.")


def parse_cap(text: str) -> Band:
    """The limits of a sum: `3` and `±3` allow -3 to +3; a band such as `-2 to +3` is as written."""
    if match := re.fullmatch(r"(?:±|\+/-)? ?(\d{1,9})", plain(text)):
        return Band(((-int(match[1]), int(match[1])),))
    if match := re.fullmatch(r"([+-]) ?(\d{1,9})", plain(text)):
        return Band(((None, int(match[2])) if match[1] == "+" else (-int(match[2]), None),))
    try:
        return parse_band(text)
    except NotationError:
        raise NotationError(f'"{text}" is not a cap.', "Write ±3, +3 or -2 to +3.") from None
