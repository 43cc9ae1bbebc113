"""What a page's rules and gutters say of its tables: what one must hold, and what it cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

from aidgen.intake.read.artwork import connected
from aidgen.intake.read.page import Rect, Rule, around
from aidgen.intake.recover.phrases import Phrase, Rules, height_of, lines_of
from aidgen.intake.recover.regions.cores import LONG, Block, is_level


def lattices(phrases: Sequence[Phrase], rules: Rules, em: float) -> Iterator[list[Phrase]]:
    """The phrases within each set of rules that cross one another to make cells."""
    level, upright = rules.level(-inf, inf), rules.upright(-inf, inf)
    numbers = {rule: n for n, rule in enumerate([*level, *upright])}
    crossings = [
        (numbers[rule], numbers[other])
        for rule in level
        for other in rules.upright(rule.start + em, rule.end - em)
        if other.start + 0.7 * em < rule.at < other.end - 0.7 * em
    ]
    for group in connected(len(numbers), crossings):
        across = [level[n] for n in group if n < len(level)]
        down = [upright[n - len(level)] for n in group if n >= len(level)]
        if not across or not down:
            continue
        if (x := _seam(across, em)) is not None:
            for low, high in ((-inf, x), (x, inf)):
                cut = (replace(r, start=max(r.start, low), end=min(r.end, high)) for r in across)
                own = [rule for rule in cut if rule.end - rule.start > em]
                own += [rule for rule in down if low < rule.at < high]
                yield from lattices(phrases, Rules(own), em)
            continue
        (left, right), (top, bottom) = _extent(across), _extent(down)
        held = list(filter(Rect(left, top, right, bottom).holds, phrases))
        # The rules between a page's panels cross too, but each panel holds far more than a cell,
        # and has no heading that is as low as a table's.
        is_fine = len(group) > 2 and 0.25 < len(held) / (len(across) + 1) / (len(down) + 1) < 5
        head = [phrase for phrase in held if phrase.y < across[0].at]
        is_headed = len(down) < len(head) < len(held) / 2 and len(head) < 4 * (len(down) + 1)
        if is_fine or (is_headed and all(phrase.width < LONG * em for phrase in head)):
            yield held


def _seam(across: list[Rule], em: float) -> float | None:
    """Where two tables touch: the rules of one end, the other's begin, and few happen to meet."""
    for x in sorted(rule.end for rule in across):
        ending = sum(r.start < x - 4 * em and abs(r.end - x) < em for r in across)
        starting = sum(r.end > x + 4 * em and abs(r.start - x) < em for r in across)
        passing = sum(r.start < x - em and x + em < r.end for r in across)
        if min(ending, starting) >= max(2, passing):
            return x
    return None


def _extent(rules: list[Rule]) -> tuple[float, float]:
    """How far most of the rules reach. Spans cut some short, and a frame may prolong one."""
    spare = len(rules) // 4
    return sorted(r.start for r in rules)[spare], sorted(r.end for r in rules)[-1 - spare]


def fenced(rules: Rules, blocks: Sequence[Block], em: float) -> Rules:
    """The rules, with the gutters between the columns of the page itself.

    Paragraphs or long rules stand against both sides of one and pay no heed to the other side, or
    each side has rows of its own. Two rules may then only happen to meet, and are cut.
    """
    level = rules.level(-inf, inf)
    lines = [Rect(rule.start, rule.at, rule.end, rule.at) for rule in level]
    long: list[Rect] = [line for line in lines if line.width > LONG * em]
    long += [block for block in blocks if block.is_long]
    fences = [
        _fence(x, heedless, em)
        for x, beside in _channels([*blocks, *lines], long, em)
        if (heedless := _heedless(beside, long, x, em))
    ]
    wide = [line for line in lines if line.width > LONG * em / 2]
    for x, beside in _channels(blocks, long + wide, em):
        if astray := _out_of_step(beside, rules, x, em):
            fences.append(fence := _fence(x, astray, em))
            own = [rule for rule in level if fence.start < rule.at < fence.end]
            met = [rule for rule in own if rule.start < x - em and x + em < rule.end]
            level = [rule for rule in level if rule not in met]
            level += [replace(r, end=x - em / 4) for r in met] + [replace(r, start=x) for r in met]
    made = Rules([*level, *rules.upright(-inf, inf)])
    made.fences, made.leaders = fences, rules.leaders
    return made


def _fence(x: float, beside: list[Rect], em: float) -> Rule:
    box = around(beside)
    return Rule(False, x, box.top - 2 * em, box.bottom + em)


def _channels(
    things: Sequence[Rect], edges: list[Rect], em: float
) -> Iterator[tuple[float, list[Rect]]]:
    """Just to the left of each edge, the things on both sides of each stretch that none crosses."""
    ordered = sorted(things, key=lambda one: one.y)
    for x in sorted({round(one.left / em * 4 - 1.6) * em / 4 for one in edges}):
        crossing = [n for n, one in enumerate(ordered) if one.left < x < one.right]
        for above, below in pairwise([-1, *crossing, len(ordered)]):
            yield x, ordered[above + 1 : below]


def _out_of_step(beside: list[Rect], rules: Rules, x: float, em: float) -> list[Rect]:
    """The rows on the two sides of a gutter, if each side has its own and few rules cross it."""
    if len(beside) < 30:
        return []
    phrases = [phrase for one in beside if isinstance(one, Block) for phrase in one.phrases]
    sides = [lines_of(p for p in phrases if (p.x > x) == side) for side in (False, True)]
    box, astray = around(beside), []
    for own, other in (sides, sides[::-1]):
        ys = [phrase.y for line in other for phrase in line]
        ys += [(height_of(a) + height_of(b)) / 2 for a, b in pairwise(other) if not a[1:]]
        rows = [line for line in own if line[1:] and min(ys, default=inf) < line[0].y < max(ys)]
        lone = [row for row in rows if all(abs(height_of(row) - y) > em / 5 for y in ys)]
        if len(lone) < max(4, 0.4 * len(rows)):
            return []
        astray += [around(row) for row in rows]
    near = [r for r in rules.level(box.top, box.bottom) if r.start - 2 * em < x < r.end + 2 * em]
    ending = sum(rule.end < x + 2 * em for rule in near)
    starting = sum(rule.start > x - 2 * em for rule in near)
    return astray if len(near) - ending - starting <= 2 * min(ending, starting) else []


def _heedless(beside: list[Rect], long: list[Rect], x: float, em: float) -> list[Rect]:
    """The long things on the two sides of a gutter, if too few are level for them to be cells."""
    left, right = ([one for one in beside if (one.x > x) == side] for side in (False, True))
    blocks = [one for one in left if isinstance(one, Block) and not one.is_long]
    before = [
        one
        for one in left
        if one in long and x - one.right < 0.5 * one.width
        if all(other.left < one.right for other in left)
        # A cell has its row's label before it.
        if not any(b.down(one) > 0 and -LONG * em < b.across(one) < 0 for b in blocks)
    ]
    after = [one for one in right if one in long and one.left - x < em]
    if not before or not after:
        return []

    def is_matched(one: Rect, others: list[Rect]) -> bool:
        if isinstance(one, Block):
            return any(isinstance(other, Block) and is_level(one, other) for other in others)
        return any(not other.height and abs(other.y - one.y) < em / 3 for other in others)

    matched = sum(is_matched(one, right) for one in before)
    matched += sum(is_matched(one, left) for one in after)
    both = before + after
    return both if len(both) - matched >= max(3, 0.4 * len(both)) else []
