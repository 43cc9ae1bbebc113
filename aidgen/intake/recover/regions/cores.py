"""Where a page has the makings of a table.

Two neighbouring columns whose entries stand level, row after row, are bound to each other, unless
they are prose or the rules set them apart. Columns that are bound together make a core.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from aidgen.intake.read.artwork import connected
from aidgen.intake.read.page import Rect, around
from aidgen.intake.recover.phrases import Phrase, Rules, is_aligned, lines_of, runs_on

LONG = 11  # ems: a line of prose is longer


class Block(Rect):
    """A phrase, with the lines under it that it wraps into."""

    def __init__(self, phrases: list[Phrase]) -> None:
        super().__init__(*around(phrases).edges)
        self.phrases, self.size = phrases, phrases[0].size
        self.is_long = self.width > LONG * self.size and phrases[0].wordy


Link = tuple[Block, Block]


def blocks_of(phrases: Sequence[Phrase], rules: Rules) -> list[Block]:
    stacks: list[list[Phrase]] = []
    recent: list[list[Phrase]] = []
    for line in lines_of(phrases):
        recent = [stack for stack in recent if line[0].y - stack[-1].y < 1.6 * stack[-1].size]
        for n, phrase in enumerate(line):
            above = [s for s in recent if s[-1].across(phrase) > 0 and s[-1].y < phrase.top]
            labelled = n > 0 and phrase.left - line[n - 1].right < LONG * phrase.size
            if len(above) == 1 and _wraps(above[0], phrase, labelled, rules):
                above[0].append(phrase)
            else:
                stacks.append([phrase])
                recent.append(stacks[-1])
    return list(map(Block, stacks))


def _wraps(stack: list[Phrase], phrase: Phrase, labelled: bool, rules: Rules) -> bool:
    last, em = stack[-1], stack[-1].size
    if not last.wordy or rules.level(last.y + 0.45 * em, phrase.y, phrase.x):
        return False
    if not is_aligned(last, phrase, 2 * em) or phrase.size > 1.25 * em:
        return False
    # Short entries may well begin with small letters, each beside its own label.
    if last.width < LONG * em and (labelled or runs_on("", stack[0].text)):
        return False
    # The line was full if the next word would not have fitted on it.
    full = last.width + phrase.words[0].width + em > max(one.width for one in (*stack, phrase))
    justified = len(stack) > 1 or abs(last.right - phrase.right) < em
    long = min(last.width, phrase.width * 3) > 1.4 * LONG * em and justified
    return full and (runs_on(last.text, phrase.text) or (long and last.text[-1] not in ".:。"))


def is_level(a: Block, b: Block) -> bool:
    slack = 0.4 * min(a.size, b.size)
    return abs(a.y - b.y) < slack or abs(a.phrases[0].y - b.phrases[0].y) < slack


def cores_of(blocks: list[Block], rules: Rules) -> list[list[Phrase]]:
    """The phrases of each set of columns that are bound together.

    Narrow gutters are judged first, so that a table is whole before its neighbour is considered.
    """
    cores: dict[Block, _Core] = {}
    chains = _chains(blocks, rules) if blocks else []
    for chain in sorted(chains, key=_gutter):
        sides = [list({cores[b] for link in chain if (b := link[n]) in cores}) for n in (0, 1)]
        if _binds(chain, sides, blocks, rules):
            known = [*sides[0], *sides[1]]
            own = {block for link in chain for block in link}.union(*(one.blocks for one in known))
            core = _Core(frozenset(own), max([_gutter(chain), *(one.gutter for one in known)]))
            cores |= dict.fromkeys(own, core)
    return [
        [phrase for block in blocks if block in core.blocks for phrase in block.phrases]
        for core in dict.fromkeys(cores[block] for block in blocks if block in cores)
    ]


@dataclass(frozen=True, eq=False)
class _Core:
    blocks: frozenset[Block]
    gutter: float  # the widest


def _gutter(chain: list[Link]) -> float:
    return min(b.left - a.right for a, b in chain)


def _chains(blocks: list[Block], rules: Rules) -> list[list[Link]]:
    """The runs of level neighbours that stand one under another."""
    lefts, tops, rights, bottoms = np.array([block.edges for block in blocks]).T
    links: list[Link] = []
    for a in sorted(blocks, key=lambda block: block.top):
        shared = np.minimum(bottoms, a.bottom) - np.maximum(tops, a.top) > 0.3 * a.size
        beside = np.nonzero(shared & (lefts >= a.right))[0]
        nearest = [blocks[n] for n in beside[lefts[beside] < rights[beside].min(initial=np.inf)]]
        links += [(a, b) for b in nearest if is_level(a, b) and walls(a, b, a.size, rules) < 2][:1]

    def follows(upper: Link, lower: Link) -> bool:
        (a, b), (c, d) = upper, lower
        if c.top < a.y or not (a.across(c) > 0 or is_aligned(a, c, a.size)):
            return False
        left, right = max(a.right, c.right), min(b.left, d.left)
        if right <= left or not (b.across(d) > 0 or is_aligned(b, d, a.size)):
            return False
        between = (tops > min(a.y, b.y)) & (bottoms < max(c.y, d.y))
        return not (between & (lefts < left) & (rights > right)).any()

    pairs: list[tuple[int, int]] = []
    for n, (a, b) in enumerate(links):
        foot = max(a.bottom, b.bottom) + 8 * a.size
        near = range(n + 1, bisect(links, foot, key=lambda link: link[0].top))
        pairs += islice(((n, k) for k in near if follows(links[n], links[k])), 1)
    return [[links[n] for n in chain] for chain in connected(len(links), pairs) if chain[1:]]


def _binds(chain: list[Link], sides: list[list[_Core]], blocks: list[Block], rules: Rules) -> bool:
    """`sides` are the cores that its left and its right column already belong to."""
    left, right = (around(link[side] for link in chain) for side in (0, 1))
    entries = [list(filter(side.holds, blocks)) for side in (left, right)]
    em = chain[0][0].size
    ties, matched = ruling(left, right, em, rules), len(chain) / max(map(len, entries))
    wordy = all(is_prose([p for block in side for p in block.phrases]) for side in entries)
    if wordy and ties < len(chain) - 1:
        # Two wordy columns of a table have a header, and every cell level with its neighbour.
        return (
            matched == 1 and len(chain) > 2 and not all(b.is_long for b in chain[0]) and ties >= 0
        )
    if ties < 0 or ties > 1 or set(sides[0]) & set(sides[1]):
        return ties >= 0
    widest = max((core.gutter for side in sides for core in side), default=np.inf)
    if _gutter(chain) > max(8 * em, 3 * widest):
        return False
    if all(sides):
        a, b = (around(block for core in side for block in core.blocks) for side in sides)
        if a.down(b) < 0.7 * max(a.height, b.height):
            return False
    return matched > (0.8 if all(sides) or walls(left, right, em, rules) else 0.45)


def is_prose(lines: Sequence[Phrase]) -> bool:
    """Whether most lines are long, and fill one measure."""
    measure = max(0.75 * max(line.width for line in lines), LONG * lines[0].size)
    return sum(line.wordy and line.width > measure for line in lines) >= 0.45 * len(lines)


def ruling(left: Rect, right: Rect, em: float, rules: Rules) -> int:
    """How many rules or leaders tie two columns together, or -1 if the rules set them apart."""
    top, bottom = max(left.top, right.top), min(left.bottom, right.bottom)
    a, b = left.right - min(left.width / 2, 2 * em), right.left + min(right.width / 2, 2 * em)
    led = [one for one in rules.leaders if top < one.y < bottom and left.left < one.left < b]
    if (leaders := sum(-3 * em < one.right - right.left < right.width for one in led)) > 1:
        return leaders
    level = rules.level(top, bottom)
    crossing = {round(rule.at / em) for rule in level if rule.start < a and b < rule.end}
    # The edges of a picture, or the line under a word, reach no further than their own column.
    ends = [r for r in level if r.start < left.left - 2 * em and a < r.end < b]
    starts = [r for r in level if r.end > right.right + 2 * em and a < r.start < b]
    framing = [
        r for r in rules.level(top - 1.2 * em, bottom + 1.2 * em) if r.start < a and b < r.end
    ]
    # One table's rules are of one length, where the edges of coloured cells go in steps.
    sides = Counter(
        [round(r.start / 2 / em) for r in ends] + [round(r.end / 2 / em) for r in starts]
    )
    # Labels that are each beside several rows leave the rules between those out.
    are_tall = len(crossing) > 1 and not ends
    if max(sides.values(), default=0) > max(len(framing) + len(crossing), 1) and not are_tall:
        return -1
    uprights = [rule for rule in rules.upright(a, b) if rule.covers(top, bottom) > 0.6]
    apart = any(wall.start < top - 5 * em or wall.end > bottom + 5 * em for wall in uprights)
    return -1 if apart and not crossing else len(crossing)


def walls(a: Rect, b: Rect, em: float, rules: Rules) -> int:
    """How many sides of panels stand between two things. One may only be a tinted column's."""
    if rules.is_fenced(a, b):
        return 2
    sides = [
        r.at for r in rules.upright(a.right, b.left, (a.y + b.y) / 2) if rules.is_border(r, em)
    ]
    return 2 if sides and sides[-1] - sides[0] > 0.5 * em else len(sides[:1])
