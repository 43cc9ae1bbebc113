"""Which entry of one list is which of another: rows, columns, notes, modifiers or blocks."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import groupby

# How alike two entries must be to count as one that was changed: in the same place, or moved.
IN_PLACE = 0.5
ELSEWHERE = 0.8
# Of the entries that nothing else pairs, each is compared with this many on either side.
REACH = 40


@dataclass
class Pairing:
    """`pairs` maps an old index to its new one. Each method pairs only what is still free."""

    old: int
    new: int
    pairs: dict[int, int] = field(default_factory=dict)

    @property
    def removed(self) -> list[int]:
        return [i for i in range(self.old) if i not in self.pairs]

    @property
    def added(self) -> list[int]:
        taken = set(self.pairs.values())
        return [j for j in range(self.new) if j not in taken]

    @property
    def moved(self) -> list[int]:
        """The fewest old entries whose moving explains the new order, in that order."""
        return sorted(set(self.pairs) - set(self._steady()), key=self.pairs.__getitem__)

    def is_reversed(self, first: int = 0) -> bool:
        """Whether the order from this entry on is now backwards. For two, that is one move."""
        order = [self.pairs[i] for i in sorted(self.pairs) if i >= first]
        return len(order) > 2 and order == sorted(order, reverse=True)

    def by_place(self, agree: Callable[[int, int], bool]) -> None:
        """In lists of one length, pair the entries that agree where they stand."""
        if self.old == self.new:
            free = set(self.added)
            self.pairs.update((i, i) for i in self.removed if i in free and agree(i, i))

    def by_key(self, old: Sequence[Hashable], new: Sequence[Hashable]) -> None:
        """Pair equal keys, other than `None`. Those that repeat go by their order."""
        left = [i for i in self.removed if old[i] is not None]
        right = [j for j in self.added if new[j] is not None]
        places: dict[Hashable, list[int]] = defaultdict(list)
        for j in right:
            places[new[j]].append(j)
        if len(places) < len(right) or len({old[i] for i in left}) < len(left):
            matcher = SequenceMatcher(None, [old[i] for i in left], [new[j] for j in right], False)
            for a, b, size in matcher.get_matching_blocks():
                for i, j in zip(left[a : a + size], right[b : b + size], strict=True):
                    self.pairs[i] = j
                    places[new[j]].remove(j)
        for i in left:
            if i not in self.pairs and places[old[i]]:
                self.pairs[i] = places[old[i]].pop(0)

    def by_likeness(
        self,
        likeness: Callable[[int, int], float],
        in_place: float = IN_PLACE,
        elsewhere: float = ELSEWHERE,
    ) -> None:
        """Pair the most alike first, and of those the nearest."""
        steady = self._steady()
        anchors, added = [self.pairs[i] for i in steady], self.added
        scored = []
        for n, i in enumerate(self.removed):
            gap = bisect_left(steady, i)
            for j in added[max(n - REACH, 0) : n + REACH]:
                stays = bisect_left(anchors, j) == gap
                if (score := likeness(i, j)) >= (in_place if stays else elsewhere):
                    scored.append((-score, not stays, abs(i - j), i, j))
        taken = set()
        for *_, i, j in sorted(scored):
            if i not in self.pairs and j not in taken:
                self.pairs[i] = j
                taken.add(j)

    def by_gap(self, may_pair: Callable[[int, int], bool]) -> None:
        """Pair the entries that fill the same gap on both sides, one for one."""
        step, start, end = (-1, self.new, -1) if self.is_reversed() else (1, -1, self.new)
        free = set(self.added)
        runs = groupby(range(self.old), self.pairs.__contains__)
        for gap in [list(run) for paired, run in runs if not paired]:
            first, last = self.pairs.get(gap[0] - 1, start), self.pairs.get(gap[-1] + 1, end)
            between = range(first + step, last, step)
            if len(between) == len(gap) and free.issuperset(between):
                self.pairs.update(p for p in zip(gap, between, strict=True) if may_pair(*p))
                free.difference_update(between)

    def by_force(self, i: int, j: int) -> None:
        """Pair these two, if both are there and are free."""
        if i in self.removed and j in self.added:
            self.pairs[i] = j

    def _steady(self) -> list[int]:
        """The longest run of old indexes whose new ones rise."""
        ends: list[int] = []
        previous: dict[int, int | None] = {}
        for i in sorted(self.pairs):
            length = bisect_left(ends, self.pairs[i], key=self.pairs.__getitem__)
            previous[i] = ends[length - 1] if length else None
            ends[length : length + 1] = [i]
        run, last = [], ends[-1] if ends else None
        while last is not None:
            run.append(last)
            last = previous[last]
        return run[::-1]
