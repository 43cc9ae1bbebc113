"""Single cells where another result would fit far better what the table usually does."""

from collections import Counter
from math import log
from operator import mul
from typing import NamedTuple

from aidgen.checks.patterns.order import Order, Scale, learn_order, steps
from aidgen.checks.patterns.panels import Doubt, Position, Results, touching

Neighbour = tuple[Position, int, str]
"""The direction that a result lies in, -1 if it comes before the cell or 1 if after, and itself."""

PER_EDGE = 0.35
"""Added for each neighbour that a cell lacks, as it has fewer witnesses against it."""
FIRST = 4.0
FURTHER = 5.3
"""A table that already has a doubtful cell may simply be rough, so more is asked of the next."""
RIVAL = 1.0
"""Two cells at odds whose scores are this close are both named: either may be the wrong one."""
MAX_ROUNDS = 8


class Surprise(NamedTuple):
    """What speaks against a result in a cell. Each part is 0 or more."""

    disorder: float  # it is out of order with the cells beside, above and below it
    step: float  # it is an unusual distance from them in the order of the results
    diagonal: float  # the same, from the cells on its diagonal
    number: float  # a number in it is an unusual distance from theirs
    pairing: float  # no other diagonal has these two results one after the other
    apart: float  # it stands elsewhere in the table, but in no cell that touches this one
    unique: float  # it stands nowhere else, in a table where few results stand only once


# From a logistic regression, rounded. `unique` has half its fitted weight, since rough tables have
# rare results of their own.
WEIGHTS = Surprise(
    disorder=1.0, step=0.3, diagonal=0.5, number=0.35, pairing=1.0, apart=1.3, unique=0.7
)


def _size(step: int) -> int:
    """Steps of about one size count as one kind: 0, 1, 2, 3-4, 5-8 and so on."""
    size = (abs(step) - 1).bit_length() + 1 if step else 0
    return size if step > 0 else -size


class Habit(dict[tuple[int, bool], float]):
    """The surprise of a step along one direction, by how often the table takes steps of its size.

    The key is the step, and whether it is one of those counted: a cell may not vouch for itself.
    """

    def __init__(self, seen: list[int]) -> None:
        self.sizes: Counter[int] = Counter()
        for step, count in Counter(seen).items():
            self.sizes[_size(step)] += count
        self.most = max(self.sizes.values(), default=0)
        falls = sum(count for size, count in self.sizes.items() if size < 0)
        self.strictness = max(0, log((len(seen) - self.sizes[0] - falls + 1) / (falls + 1)))

    def __missing__(self, key: tuple[int, bool]) -> float:
        size, sizes = _size(key[0]), self.sizes
        like = sizes[size] - key[1] + 0.05 * (sizes[size - 1] + sizes[size + 1])
        self[key] = max(0, log((self.most + 0.5) / (like + 0.5)))
        return self[key]


class Habits:
    """The habits along the `axes` that follow the order and, if both do, along the diagonal."""

    def __init__(self, results: Results, order: Order, axes: tuple[Position, ...]) -> None:
        self.results, self.rank, self.axes = results, order.rank, axes
        self.level = ((-order.down, 1),) if len(axes) == 2 else ()
        self.steps = self._habits(order.rank, (*axes, *self.level))
        self.numbers = [(scale, self._habits(scale, axes)) for scale in order.scales]
        self.count = Counter(results.values())
        once = sum(count == 1 for count in self.count.values())
        self.rarity = max(0, log(len(results) / (4 * max(1, once))))
        self.pairs = Counter(
            (value, results.get((r + dr, c + dc)))
            for dr, dc in self.level
            for (r, c), value in results.items()
        )

    def _habits(self, scale: Scale, directions: tuple[Position, ...]) -> dict[Position, Habit]:
        return {d: Habit(steps(self.results, scale, d)) for d in directions}

    def neighbours(self, position: Position, directions: tuple[Position, ...]) -> list[Neighbour]:
        (r, c), get = position, self.results.get
        return [
            (d, side, other)
            for d in directions
            for side in (-1, 1)
            if (other := get((r + side * d[0], c + side * d[1]))) is not None
        ]

    def surprises(self, position: Position, values: list[str]) -> list[Surprise]:
        """What would speak against each of the values, if it stood in the cell."""
        rank, habits = self.rank, self.steps
        beside, level = self.neighbours(position, self.axes), self.neighbours(position, self.level)
        around = touching(self.results, position)
        found = []
        for value in values:
            own, mine = value == self.results[position], rank[value]
            disorder = step = diagonal = number = pairing = 0.0
            for d, side, other in beside:
                rise = side * (rank[other] - mine)
                step += habits[d][rise, own]
                if rise < 0:
                    disorder += habits[d].strictness
                for scale, numeric in self.numbers:
                    if value in scale and other in scale:
                        number += numeric[d][side * (scale[other] - scale[value]), own]
            for d, side, other in level:
                diagonal += habits[d][side * (rank[other] - mine), own]
                pairing += 1 / (
                    1 + self.pairs[(value, other) if side > 0 else (other, value)] - own
                )
            apart = bool(self.level) and self.count[value] > own and value not in around
            # The mildest and the harshest result often stand once, in a corner.
            unique = self.rarity if self.count[value] == own and len(beside) > 2 else 0
            found.append(Surprise(disorder, step, diagonal, number, pairing, apart, unique))
        return found


class Suspect(NamedTuple):
    score: float
    position: Position
    likely: str


def stray_doubts(results: Results, order: Order, axes: tuple[Position, ...]) -> list[Doubt]:
    """Mend the worst cell and look again, so that its neighbours are not blamed for it."""
    doubts: dict[Position, Doubt] = {}
    habits = Habits(results, order, axes)
    suspects = _suspects(habits, list(results))
    for _ in range(MAX_ROUNDS):
        if not suspects:
            break
        worst, *others = suspects
        doubts[worst.position] = _doubt(habits, worst)
        if not others:
            break
        results = {**results, worst.position: worst.likely}
        relearnt = learn_order(results, axes)
        order = relearnt if relearnt.axes == order.axes else order
        before, habits = habits, Habits(results, order, axes)
        remaining = _suspects(habits, [other.position for other in others])
        cleared = others[0].position not in {suspect.position for suspect in remaining}
        if cleared and others[0].score > worst.score - RIVAL:
            doubts[others[0].position] = _doubt(before, others[0])
        suspects = [suspect for suspect in remaining if suspect.score > FURTHER]
    return list(doubts.values())


def _suspects(habits: Habits, positions: list[Position]) -> list[Suspect]:
    found = []
    for position in positions:
        value = habits.results[position]
        edge = PER_EDGE * (4 - len(habits.neighbours(position, habits.axes)))
        against = _weigh(habits.surprises(position, [value])[0]) + edge
        if against > FIRST and (others := _alternatives(habits, position)):
            weights = list(map(_weigh, habits.surprises(position, others)))
            if (score := against - min(weights)) > FIRST:
                found.append(Suspect(score, position, others[weights.index(min(weights))]))
    return sorted(found, key=lambda suspect: (-suspect.score, suspect.position))


def _weigh(surprise: Surprise) -> float:
    return float(sum(map(mul, WEIGHTS, surprise)))


def _alternatives(habits: Habits, position: Position) -> list[str]:
    """The results around the cell, and a few that the order puts between those."""
    rank, beside = habits.rank, habits.neighbours(position, habits.axes)
    if not beside:
        return []
    before = [rank[other] for _, side, other in beside if side < 0]
    after = [rank[other] for _, side, other in beside if side > 0]
    low = max(before) if before else min(after) - 2
    high = min(after) if after else max(before) + 2
    between = [value for value, place in rank.items() if low < place < high and habits.count[value]]
    between.sort(key=lambda value: abs(2 * rank[value] - low - high))
    values = dict.fromkeys([*touching(habits.results, position), *between[:3]])
    return [value for value in values if value != habits.results[position]]


def _doubt(habits: Habits, suspect: Suspect) -> Doubt:
    _, position, likely = suspect
    rank, value = habits.rank, habits.results[position]
    level = {other for _, _, other in habits.neighbours(position, habits.level)}
    crossed = dict.fromkeys(
        "column" if direction[0] else "row"
        for direction, side, other in habits.neighbours(position, habits.axes)
        if side * (rank[other] - rank[value]) < 0
    )
    if crossed:
        reason = f"that is out of order in its {' and its '.join(crossed)}"
    elif level == {likely}:
        reason = "that breaks its diagonal"
    else:
        reason = "the results change by other steps in the rest of the table"
    return Doubt(position, likely, reason)
