"""Where a page's tables are: a choice wherever the proposed readings differ.

The networks' odds and the judge's worth decide together. A reading that loses narrowly is a rival.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, combinations, dropwhile
from statistics import fmean

from aidgen.intake.read.artwork import connected
from aidgen.intake.recover.phrases import Phrase, Rules, lines_of
from aidgen.intake.recover.proposals import (
    LEAN,
    Reading,
    Region,
    header_odds,
    is_topped,
    lists_amounts,
    proposals,
    takes_its_title,
    under_titles,
)
from aidgen.intake.recover.ties import Ties

# All in log odds.
_CLOSE = 2.5  # a reading is a rival if it loses by less than this
_HEADLESS = 3.0  # against a list that has no header, and twice this against a wider table
_SET_OVER = 5.0  # for a line that is set as a heading of the columns is
_TWO_TITLES = 10.0  # against a table that has two, side by side
_AMOUNTS = 5.0  # for a list of modifiers, against its being prose
_UNTITLED = 2.5  # against a table that would be left with no title
_LOSS = 1.5  # for taking cells in: to lose them is worse than to make a table of a list
_JUDGE, _MOST_JUDGED = 0.3, 2.4  # for each unit of worth, and in all

Worth = Callable[[Region], float]


@dataclass(frozen=True)
class Choice:
    """The tables of a part of the page, and the readings of it that were nearly as good."""

    regions: Reading
    rivals: list[Reading]


def choices(ties: Ties, rules: Rules, worth: Worth) -> Iterator[Choice]:
    readings = proposals(ties, rules)
    regions = list(dict.fromkeys(chain(*readings)))
    sets = list(map(set, regions))
    shared = [
        (a, b) for a, b in combinations(range(len(sets)), 2) if not sets[a].isdisjoint(sets[b])
    ]
    for group in connected(len(regions), shared):
        own = [regions[n] for n in group]
        first, *others = dict.fromkeys(tuple(r for r in own if r in one) for one in readings)
        leads = {first: 0.0} | {one: _lead(one, first, ties, rules, worth) for one in others}
        best, *others = sorted(leads, key=lambda one: -leads[one])
        margin = _CLOSE if best else 3 * _CLOSE  # a table that is lost is lost whole
        yield Choice(best, [one for one in others if leads[best] - leads[one] < margin])


def _lead(one: Reading, other: Reading, ties: Ties, rules: Rules, worth: Worth) -> float:
    """The log odds of one reading against another, by the things on which they differ."""
    mine, theirs = (
        {p: n for n, region in enumerate(own, 1) for p in region} for own in (one, other)
    )
    pieces: dict[tuple[int, int], list[Phrase]] = {}
    for phrase in mine | theirs:
        pieces.setdefault((mine.get(phrase, 0), theirs.get(phrase, 0)), []).append(phrase)
    homes = list(pieces)
    lead = sum(
        (ties.of("inside", own) + _LOSS * (len(own) > 1)) * (1 if home[0] else -1)
        for home, own in pieces.items()
        if 0 in home
    )
    for (a, b), odds in ties.between("table", pieces.values()).items():
        if all(homes[a] + homes[b]):
            lead += fmean(odds) * ((homes[a][0] == homes[b][0]) - (homes[a][1] == homes[b][1]))

    def gain(measure: Worth) -> float:
        return sum(map(measure, set(one) - set(other))) - sum(map(measure, set(other) - set(one)))

    if one and other and len(one) != len(other):
        lead += gain(lambda region: _headedness(region, ties))
        lead -= _TWO_TITLES * gain(lambda region: len(under_titles(region, ties, rules)) - 1)
    lead += _SET_OVER * gain(lambda region: is_topped(region, rules))
    lead += _AMOUNTS * gain(lists_amounts) * (not one or not other)
    lead -= _UNTITLED * gain(lambda region: takes_its_title(region, ties.phrases))
    if lead + _MOST_JUDGED < -_CLOSE:
        return lead  # it is not worth the time that a grid takes
    return lead + max(-_MOST_JUDGED, min(_JUDGE * gain(worth), _MOST_JUDGED))


def _headedness(region: Region, ties: Ties) -> float:
    """What tells against a table: that it has no header, or a second one among its rows."""
    rows = [line for line in lines_of(region) if line[1:]]
    body = list(dropwhile(lambda own: own > 0, header_odds(rows, ties)))
    is_list = sum(map(len, rows)) < 2.5 * len(rows)
    return -_HEADLESS * (len(body) == len(rows)) * (2 - is_list) - max([-LEAN, *body[1:-1]]) - LEAN
