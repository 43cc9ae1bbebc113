"""The order of a table's results, learnt from where they stand, and whole lines that break it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import accumulate

from aidgen.checks.patterns.panels import Doubt, Position, Results
from aidgen.notation.codes import MARK

Scale = dict[str, int]
REACH = 3
"""How many cells apart two results may stand and still say which comes first."""
MAX_SHUFFLED = 200
"""The search for a better order is quadratic in the results, and so many seldom repeat."""

_SIDES = re.compile(r"/|(?<=[^\s/(])-(?=.)")
_NUMBER = re.compile(r"([^\W\d]*)(\d{1,9}(?:\.\d{1,9})?)([^\W\d]*)")
_WHOLE = re.compile(r"([+-]?\d{1,9}(?:[.,]\d{1,9})?) ?[%+]?")
_NOTHING = ("", "-", "•", "·")
MAX_MEASURES = 4

LEAST_FALLS = 3


@dataclass(frozen=True)
class Order:
    """`rank` rises to the right, and downwards if `down` is 1 or upwards if it is -1."""

    rank: Scale
    down: int
    scales: tuple[Scale, ...]
    """The place of each result by each of the numbers inside it."""

    @property
    def axes(self) -> tuple[Position, Position]:
        return (0, 1), (self.down, 0)


@lru_cache(maxsize=4096)
def unmarked(value: str) -> str:
    """A footnote's mark says nothing of how grave a result is, so `DE*` has the place of `DE`."""
    return MARK.sub("", value) or value


def learn_order(results: Results, axes: tuple[Position, ...] = ((0, 1), (1, 0))) -> Order:
    """Only the given axes are listened to, whichever way they point."""
    bare = {value: unmarked(value) for value in dict.fromkeys(results.values())}
    order = _learn({position: bare[value] for position, value in results.items()}, axes)
    rank, *scales = (
        {value: scale[own] for value, own in bare.items() if own in scale}
        for scale in (order.rank, *order.scales)
    )
    return Order(rank, order.down, tuple(scales))


def _learn(results: Results, axes: tuple[Position, ...]) -> Order:
    rows, columns = (any(axis[n] for axis in axes) for n in (0, 1))
    values = list(dict.fromkeys(results.values()))
    scales = tuple(map(_scale, measures(values)))
    trends = [(_trend(results, s, (0, 1)), _trend(results, s, (1, 0))) for s in scales]
    if scales and len(scales[0]) == len(values) and all(map(is_number, values)):
        across, along = trends[0]
        sign = 1 if across >= 0 else -1
        rank = {value: sign * place for value, place in scales[0].items()}
        return Order(rank, 1 if sign * along >= 0 else -1, scales)
    places: dict[str, list[Position]] = defaultdict(list)
    for position, value in results.items():
        places[value].append(position)
    lean = sum(across * along for across, along in trends) / len(results) + _lean(places)
    down = 1 if lean >= 0 else -1
    dr, dc = down * rows, int(columns)
    values.sort(key=lambda v: sum(dr * r + dc * c for r, c in places[v]) / len(places[v]))
    directions = [direction for direction in ((0, dc), (dr, 0)) if any(direction)]
    lead = _precedence(results, directions)
    ordered = _untangled(_improved(values, lead), lead)
    return Order({value: rank for rank, value in enumerate(ordered)}, down, scales)


def steps(results: Results, scale: Scale, direction: Position) -> list[int]:
    """How far the scale rises from each cell to the next in that direction."""
    dr, dc = direction
    return [
        scale[after] - scale[value]
        for (r, c), value in results.items()
        if (after := results.get((r + dr, c + dc))) in scale and value in scale
    ]


def _scale(amounts: dict[str, float]) -> Scale:
    places = {amount: place for place, amount in enumerate(sorted(set(amounts.values())))}
    return {value: places[amount] for value, amount in amounts.items()}


def _trend(results: Results, scale: Scale, direction: Position) -> int:
    return sum((step > 0) - (step < 0) for step in steps(results, scale, direction))


def _lean(places: dict[str, list[Position]]) -> float:
    """Above zero if like results lie in bands that climb to the right, below if they fall."""
    lean = 0.0
    for group in places.values():
        rows, columns = (sum(axis) for axis in zip(*group, strict=True))
        lean += rows * columns / len(group) - sum(r * c for r, c in group)
    return lean


def _precedence(results: Results, directions: list[Position]) -> dict[str, Counter[str]]:
    """For each result, by how many pairs of cells it comes before each other result."""
    lead: dict[str, Counter[str]] = defaultdict(Counter)
    offsets = [(n * dr, n * dc) for n in range(1, REACH + 1) for dr, dc in directions]
    pairs = Counter(
        (value, results.get((r + dr, c + dc)))
        for (r, c), value in results.items()
        for dr, dc in offsets
    )
    for (first, second), count in pairs.items():
        if second is not None and second != first:
            lead[first][second] += count
            lead[second][first] -= count
    return lead


def _improved(order: list[str], lead: dict[str, Counter[str]]) -> list[str]:
    """Move each result to where the fewest pairs of cells contradict it, until none moves."""
    for _ in range(4 if len(order) <= MAX_SHUFFLED else 0):
        start = list(order)
        for value in start:
            now = order.index(value)
            del order[now]
            mine = lead[value]
            costs = [0, *accumulate(mine.get(other, 0) for other in order)]
            least = min(costs)
            if costs[now] > least:
                now = min((abs(i - now), i) for i, cost in enumerate(costs) if cost == least)[1]
            order.insert(now, value)
        if order == start:
            break
    return order


def _untangled(order: list[str], lead: dict[str, Counter[str]]) -> list[str]:
    """Moving one result at a time can get stuck short of an order that nothing contradicts."""
    place = {value: index for index, value in enumerate(order)}
    waiting = {value: sum(n < 0 for n in lead[value].values()) for value in order}
    ready = [place[value] for value in order if not waiting[value]]
    found = []
    while ready:
        found.append(order[heappop(ready)])
        for other, n in lead[found[-1]].items():
            waiting[other] -= n > 0
            if n > 0 and not waiting[other]:
                heappush(ready, place[other])
    return found if len(found) == len(order) else order


def measures(values: Iterable[str]) -> list[dict[str, float]]:
    """Each quantity that several of the results state, with its amount in each of them."""
    found: dict[tuple[int, str], dict[str, float]] = defaultdict(dict)
    for value in values:
        for key, amount in _amounts(value).items():
            found[key][value] = amount
    varying = [amounts for amounts in found.values() if len(set(amounts.values())) > 2]
    return sorted(varying, key=len, reverse=True)[:MAX_MEASURES]


def is_number(value: str) -> bool:
    return value in _NOTHING or bool(_WHOLE.fullmatch(value))


def _amounts(value: str) -> dict[tuple[int, str], float]:
    """A number is known by its side of the slash and by the letters that it stands with."""
    if match := _WHOLE.fullmatch(value):
        return {(0, ""): float(match[1].replace(",", "."))}
    sides = _SIDES.split(value)
    amounts = {}
    for index, side in enumerate(sides):
        if side.strip() in _NOTHING:
            amounts[index, ""] = 0.0
        for before, number, after in _NUMBER.findall(side):
            # `2r/1` is a loss of 2 with a mark, but `2A` and `2D` are different things.
            amounts[index, before or (after if len(sides) == 1 else "")] = float(number)
    return amounts


def follows_order(results: Results, order: Order, axis: Position) -> bool:
    """Whether the results rise along the axis, but for what one wrong cell and chance explain."""
    taken = steps(results, order.rank, axis)
    rises, falls = sum(step > 0 for step in taken), sum(step < 0 for step in taken)
    return rises >= 4 and falls <= 1 + rises / 3


def seams(results: Results, order: Order, axis: Position) -> list[int]:
    """The lines at which the results fall back across the table, each by its index."""
    rank, (dr, dc) = order.rank, axis
    rises: Counter[int] = Counter()
    falls: Counter[int] = Counter()
    for (r, c), value in results.items():
        if (after := results.get((r + dr, c + dc), value)) != value:
            line = max(r, r + dr) if dr else c + dc
            (rises if rank[after] > rank[value] else falls)[line] += 1
    return sorted(line for line, n in falls.items() if n >= LEAST_FALLS and n > 3 * rises[line])


def swap_doubts(results: Results, order: Order, axis: Position, at: list[int]) -> list[Doubt]:
    """The cells of two lines, if exchanging them closes the seams `at` and leaves good order."""
    if len(at) > 2:
        return []
    first, second = at[0] - 1, at[-1]
    other = {first: second, second: first}
    swapped = {
        (r, c): results.get((other.get(r, r), c) if axis[0] else (r, other.get(c, c)), value)
        for (r, c), value in results.items()
    }
    before, after = (
        sum(step < 0 for step in steps(table, order.rank, axis)) for table in (results, swapped)
    )
    if after > before // 2 or seams(swapped, order, axis):
        return []
    reason = f"its {'row' if axis[0] else 'column'} seems to have changed places with another"
    return [Doubt(p, value, reason) for p, value in swapped.items() if value != results[p]]
