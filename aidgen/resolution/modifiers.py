"""What the modifiers of a situation add up to, and how far all the listed ones could go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import inf

from aidgen.model.base import parse_count
from aidgen.model.block import Block
from aidgen.model.lookup import Modifier
from aidgen.model.slots import entry_names
from aidgen.model.text import Text
from aidgen.notation.amounts import Amount, parse_amount, parse_cap, parse_shift
from aidgen.notation.amounts import parse_strength_change as parse_change
from aidgen.notation.dice import Dice
from aidgen.notation.numbers import parse_strength, parse_whole, written
from aidgen.resolution.situation import refusal, understood

MAX_TIMES = 1000


@dataclass(frozen=True)
class Applied:
    """A modifier that applies, with the number given after `=` each time that it was named."""

    name: str
    modifier: Modifier
    numbers: tuple[int | None, ...]
    words: str

    @property
    def varies(self) -> bool:
        """Whether play decides its amount, as that of +n."""
        amounts = (self.modifier.roll, self.modifier.shift)
        return any(amount and parse_shift(amount).fixed is None for amount in amounts)

    @property
    def times(self) -> int:
        if not self.modifier.each:
            return 1
        if self.varies:
            return len(self.numbers)
        return sum(1 if number is None else number for number in self.numbers)


def named(block: Block) -> dict[str, Modifier]:
    return dict(zip(entry_names(block.modifiers), block.modifiers, strict=True))


def name_of(entry: str) -> str:
    return entry.partition("=")[0].strip()


def applied(block: Block, entries: Sequence[str], words: dict[str, str]) -> list[Applied]:
    """The modifiers that the entries name, in the pack's order."""
    known = named(block)
    numbers: dict[str, list[int | None]] = {}
    for entry in entries:
        name, has_number, number = (part.strip() for part in entry.partition("="))
        numbers.setdefault(name, []).append(understood(parse_whole, number) if has_number else None)
    for name in numbers:
        for other in known[name].excludes:
            if other in numbers and other != name:
                raise refusal(f'"{name}" and "{other}" cannot apply together.', "Leave one out.")
    found = [Applied(n, m, tuple(numbers[n]), words[n]) for n, m in known.items() if n in numbers]
    for one in found:
        _check_numbers(one)
    return found


def _check_numbers(one: Applied) -> None:
    modifier, varies = one.modifier, one.varies
    if not modifier.each and len(one.numbers) > 1:
        mend = 'Name it once. If it should add up, give it "each: yes" in the pack.'
        raise refusal(f'"{one.name}" applies only once.', mend)
    if not varies and not modifier.each and one.numbers[0] is not None:
        raise refusal(f'"{one.name}" takes no number.', f"Write just {one.name}.")
    if not varies and not all(0 <= (number or 0) <= MAX_TIMES for number in one.numbers):
        mend = f"Give a count from 0 to {MAX_TIMES}, as {one.name}=2."
        raise refusal(f'the number after "{one.name}" is how often it applies.', mend)


def _amounts(one: Applied, text: Text) -> Iterator[int]:
    amount = parse_shift(text)
    if amount.fixed is not None:
        yield amount.fixed * one.times
        return
    for number in one.numbers:
        # For a penalty of -n, a player says 2 as readily as -2.
        if number and amount.high is not None and amount.high <= 0:
            number = -abs(number)
        if number is None or not _allows(amount, number):
            sample = amount.high or amount.low or (-2 if amount.high == 0 else 2)
            mend = f"Say how much, as {one.name}={sample:+}."
            raise refusal(f'"{one.name}" is worth {text}.', mend)
        yield number


def _allows(amount: Amount, number: int) -> bool:
    low, high = _ends(amount.low, amount.high)
    return low <= number <= high


def _ends(low: int | None, high: int | None) -> tuple[float, float]:
    return -inf if low is None else low, inf if high is None else high


def _most(modifier: Modifier) -> float:
    return parse_count(modifier.max) if modifier.max else inf


def terms(found: Sequence[Applied], key: str, extra: str | None, steps: list[str]) -> list[int]:
    """Each roll modifier or, with the key `shift`, each shift; `extra` is the player's own."""
    noun = "Roll modifier" if key == "roll" else "Shift"
    amounts = []
    for one in found:
        if text := getattr(one.modifier, key):
            total, most = sum(_amounts(one, text)), _most(one.modifier)
            amounts.append(int(min(max(total, -most), most)))
            times = f" (×{one.times})" if one.times != 1 else ""
            held = f", held to its most of {most}" if amounts[-1] != total else ""
            steps.append(f"{noun} {amounts[-1]:+}: {one.words}{times}{held}.")
    if extra is not None:
        amount = understood(parse_amount if key == "roll" else parse_shift, extra).fixed
        if amount is None:
            raise refusal(f'"{extra}" is not one number.', "Write it as +1 or -2.")
        if amount:
            amounts.append(amount)
            steps.append(f"{noun} {amount:+}, as given.")
    return amounts


def capped(total: int | float, cap: Text | None) -> float:
    if cap is None:
        return total
    band = parse_cap(cap)
    low, high = _ends(band.low, band.high)
    return min(max(total, low), high)


def net(amounts: Sequence[int], cap: Text | None, noun: str, steps: list[str]) -> int:
    total = sum(amounts)
    held = int(capped(total, cap))
    if held != total:
        steps.append(f"Net {noun} {total:+}, held to {held:+} by the cap of {cap}.")
    elif len(amounts) > 1:
        steps.append(f"Net {noun} {total:+}.")
    return held


def strength(text: str, side: str, found: Sequence[Applied], steps: list[str]) -> Fraction:
    """One side's strength, changed by each modifier in the order that the pack lists them."""
    noun = "Attack" if side == "attack" else "Defence"
    value = understood(parse_strength, text)
    if written(value) != text.strip():
        steps.append(f"{noun} {text.strip()} = {written(value)}.")
    for one in found:
        if typed := getattr(one.modifier, side):
            change, most, before = parse_change(typed), _most(one.modifier), value
            bonus = int(min(max(change.bonus * one.times, -most), most))
            value = max(value * change.factor**one.times + bonus, Fraction(0))
            times = f" (×{one.times})" if one.times != 1 else ""
            sum_ = f"{written(before)} {typed}{times} = {written(value)}"
            steps.append(f"{noun} {sum_}: {one.words}.")
    return value


def reach(block: Block) -> tuple[float, float]:
    """The lowest and the highest net roll modifier that the listed modifiers can make."""
    listed = {name: m for name, m in named(block).items() if m.roll}
    rivals = {
        name: frozenset(o for o in listed if o in m.excludes or name in listed[o].excludes)
        for name, m in listed.items()
    }

    def furthest(sign: int) -> float:
        worth = {name: _worth(modifier, sign) for name, modifier in listed.items()}
        contested = frozenset(name for name in listed if rivals[name] and worth[name])

        @cache
        def best(names: frozenset[str]) -> float:
            if not names:
                return 0
            name = min(names)
            rest = names - {name}
            return max(best(rest), worth[name] + best(rest - rivals[name]))

        return sign * (sum(worth[n] for n in listed if n not in contested) + best(contested))

    return capped(furthest(-1), block.caps.roll), capped(furthest(1), block.caps.roll)


def reachable(dice: Dice, modifiers: tuple[float, float]) -> tuple[float, float]:
    """The lowest and the highest modified roll."""
    totals = dice.chances()
    low, high = (
        amount if abs(amount) == inf else dice.moved(roll, int(amount))
        for roll, amount in zip((min(totals), max(totals)), modifiers, strict=True)
    )
    return low, high


def _worth(modifier: Modifier, sign: int) -> float:
    amount = parse_amount(modifier.roll or "0")
    once = max(0, *(sign * end for end in _ends(amount.low, amount.high)))
    return min(inf if once and modifier.each else once, _most(modifier))
