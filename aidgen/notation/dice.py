"""Dice, as a rule book names them, and the exact chance of each total."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import Literal

from aidgen.notation import NotationError, plain

MAX_DICE = 30
MAX_SIDES = 1000
MAX_TOTAL = 2000
MAX_KEPT_COMBINATIONS = 200_000

_TERM = re.compile(
    r"""\s*(?P<sign>[+-])?\s*(?:
        (?P<count>\d{1,4})?\s*[dwtk]\s*(?P<sides>\d{1,6}|%)
        (?:\s*(?:\(\s*(?P<first>[01])\s*-\s*(?P<last>\d{1,6})\s*\)|from\ (?P<start>[01])))?
        (?:\s*(?P<sorted>sorted))?
        (?:\s*(?:keep\ |k)(?P<keep>highest|lowest|h|l)\s*(?P<kept>\d{1,4})?)?
      | (?P<constant>\d{1,6}))""",
    re.VERBOSE,
)
_FORMS = "Write dice as 1d6, 2d6+1, d10 (0-9), d100, d66, d66 sorted, 3d6 keep highest 2 or d6-d6."


@dataclass(frozen=True)
class Pool:
    """Like dice rolled together. `digits` reads two of them as tens and units, as on d66."""

    count: int
    sides: int
    first: int = 1
    sign: int = 1
    keep: int = 0  # that many of the highest or, if negative, of the lowest
    digits: Literal["", "rolled", "sorted"] = ""

    def ways(self) -> Counter[int]:
        faces = range(self.first, self.first + self.sides)
        ways: Counter[int] = Counter()
        if self.digits:
            for pair in product(faces, faces):
                tens, units = sorted(pair) if self.digits == "sorted" else pair
                ways[10 * tens + units] += 1
        elif self.keep:
            for roll in combinations_with_replacement(faces, self.count):
                orders = factorial(self.count) // prod(map(factorial, Counter(roll).values()))
                ways[sum(roll[-self.keep :] if self.keep > 0 else roll[: -self.keep])] += orders
        else:
            ways[0] = 1
            for _ in range(self.count):
                ways = _add(ways, Counter(faces))
        return Counter({self.sign * total: count for total, count in ways.items()})


@dataclass(frozen=True)
class Dice:
    pools: tuple[Pool, ...]
    bonus: int = 0
    unsigned: bool = False  # as in |d6-d6|: the higher roll less the lower

    def chances(self) -> Mapping[int, Fraction]:
        """Every total that can come up, in rising order, with its chance."""
        return _chances(self)

    @property
    def zero_reads_as(self) -> int | None:
        """What the face marked 0 or 00 counts for, on a d10 or d100 that is read from 1."""
        pool = self.pools[0]
        lone = len(self.pools) == pool.count == pool.first == 1
        return pool.sides if lone and pool.sides in (10, 100, 1000) else None

    @property
    def digits(self) -> bool:
        """Whether the dice are read as tens and units, so that some numbers do not exist."""
        return len(self.pools) == 1 and bool(self.pools[0].digits)

    def moved(self, roll: int, modifier: int) -> int:
        """The modified roll. On d66 a modifier counts along the rolls, so 16 +1 is 21."""
        if not self.digits:
            return roll + modifier
        totals = list(self.chances())
        wanted = totals.index(roll) + modifier
        nearest = min(max(wanted, 0), len(totals) - 1)
        return totals[nearest] + wanted - nearest

    def skips(self, value: int) -> bool:
        """Whether no roll, modified or not, can be this number, as 17 on d66."""
        totals = self.chances()
        return self.digits and value not in totals and min(totals) < value < max(totals)


@cache
def _chances(dice: Dice) -> Mapping[int, Fraction]:
    ways = Counter({dice.bonus: 1})
    for pool in dice.pools:
        ways = _add(ways, pool.ways())
    if dice.unsigned:
        ways = Counter({abs(n): sum(ways[side] for side in {n, -n}) for n in ways})
    every = ways.total()
    return {total: Fraction(ways[total], every) for total in sorted(ways)}


def _add(left: Counter[int], right: Counter[int]) -> Counter[int]:
    ways: Counter[int] = Counter()
    for (a, m), (b, n) in product(left.items(), right.items()):
        ways[a + b] += m * n
    return ways


@cache
def parse_dice(text: str) -> Dice:
    source = plain(text).lower()
    if unsigned := source.startswith("|") and source.endswith("|"):
        source = source[1:-1].strip()
    pools, bonus, at = [], 0, 0
    while at < len(source):
        term = _TERM.match(source, at)
        if not term or (at and not term["sign"]):
            raise NotationError(f'"{text}" is not a roll of dice.', _FORMS)
        sign = -1 if term["sign"] == "-" else 1
        if term["constant"]:
            bonus += sign * int(term["constant"])
        else:
            pools.append(_pool(term, sign, text))
        at = term.end()
    if not pools:
        raise NotationError(f'"{text}" names no dice.', _FORMS)
    if sum(p.count for p in pools) > MAX_DICE or sum(p.count * p.sides for p in pools) > MAX_TOTAL:
        raise _too_many(text)
    return Dice(tuple(pools), bonus, unsigned)


def from_zero(text: str) -> str | None:
    """`d10 (0-9)` for `d10`, if the dice have a face marked 0 and do not say what it is worth."""
    match = re.fullmatch(r"(?i)(\d* ?[dwtk] ?(10{1,3}|%))( ?k.*)?", plain(text))
    if not match:
        return None
    last = "99" if match[2] == "%" else int(match[2]) - 1
    return f"{match[1]} (0-{last}){match[3] or ''}"


def _pool(term: re.Match[str], sign: int, text: str) -> Pool:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    first = int(term["first"] or term["start"] or 1)
    kept = int(term["kept"] or 1) if term["keep"] else None
    if count == 1 and sides == 66 and first == 1 and kept is None:
        return Pool(2, 6, sign=sign, digits="sorted" if term["sorted"] else "rolled")
    wrong_faces = term["last"] and int(term["last"]) != first + sides - 1
    wrong_keep = kept is not None and not 1 <= kept <= count
    if count < 1 or sides < 2 or term["sorted"] or wrong_faces or wrong_keep:
        raise NotationError(f'"{text}" cannot be rolled.', _FORMS)
    if sides > MAX_SIDES or (kept and comb(sides + count - 1, count) > MAX_KEPT_COMBINATIONS):
        raise _too_many(text)
    keep = 0 if kept is None else kept if term["keep"].startswith("h") else -kept
    return Pool(count, sides, first, sign, keep)


def _too_many(text: str) -> NotationError:
    return NotationError(
        f'"{text}" is more dice than aidgen works out.',
        f"Use at most {MAX_DICE} dice of {MAX_SIDES} sides, with {MAX_TOTAL} sides in all.",
    )
