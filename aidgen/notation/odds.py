"""Odds, as exact fractions."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from aidgen.notation import NotationError, plain, without_footnote

_PART = r"(\d{1,6}(?:[.,]\d{1,6})?)"
_ODDS = re.compile(
    rf"(?P<before>≤|<=|<|≥|>=|>)? ?(?:{_PART} ?(?::|-|/|to) ?{_PART}|{_PART} ?%)"
    r" ?(?P<after>\+|-|or (?:more|better|higher|greater|less|worse|lower))?"
)
# A stretch of odds, such as 100-199% or 1:1 - 1.4:1, stands for its lower end.
_STRETCH = re.compile(r"([\d.,]+:[\d.,]+) ?(?:-|to) ?[\d.,]+:[\d.,]+|(\d+)%? ?(?:-|to) ?\d+ ?%")


@dataclass(frozen=True)
class Odds:
    """A ratio of attack to defence, which may also take in all that lies beyond it."""

    ratio: Fraction
    and_above: bool = False
    and_below: bool = False
    strict: bool = False  # as in `<1:2`: the ratio itself is left out


def parse_odds(text: str) -> Odds:
    source = without_footnote(plain(text)).lower()
    source = re.sub(r"(\d?) ?½", lambda m: f"{m[1] or 0}.5", source)
    if stretch := _STRETCH.fullmatch(source):
        source = stretch[1] or f"{stretch[2]}%"
    match = _ODDS.fullmatch(source)
    if match:
        attack, defence = (match[2], match[3]) if match[2] else (match[4], "100")
        left, right = (Fraction(part.replace(",", ".")) for part in (attack, defence))
        sign = match["before"] or match["after"] or ""
        above = sign.endswith(("≥", ">=", ">", "+", "more", "better", "higher", "greater"))
        if left and right:
            return Odds(left / right, above, bool(sign) and not above, sign in ("<", ">"))
    raise NotationError(f'"{text}" is not odds.', "Write odds as 1:2, 3-1, 1.5:1, 150% or 6:1+.")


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
