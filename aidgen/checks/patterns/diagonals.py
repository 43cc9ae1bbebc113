"""Tables that are one sequence of results, shifted from column to column."""

from collections import Counter, defaultdict
from math import log

from aidgen.checks.patterns.panels import Doubt, Position, Results, transposed

SLOPES = ((1, 1), (1, -1), (1, 2), (1, -2), (2, 1), (2, -1))
"""Cells lie on one diagonal where `a * row + b * column` is the same."""
PROOF_PER_CELL = 6
PROOF_PER_OUTER_CELL = 24
PROOF_PER_LINE = 16
"""How many telling repeats the rest of the table must show before a cell, or a line, is doubted."""
SLIDES = range(-3, 4)


class Shifts:
    """How well each row, and each column, matches the next when slid along it.

    This follows a table whose shift changes from one line to another.
    """

    def __init__(self, results: Results) -> None:
        self.results = results
        self.both: Counter[tuple[bool, int, int]] = Counter()
        self.same: Counter[tuple[bool, int, int]] = Counter()
        for turned, own in enumerate((results, transposed(results))):
            for slide in SLIDES:
                pairs = [
                    ((turned > 0, r, slide), other == value)
                    for (r, c), value in own.items()
                    if (other := own.get((r + 1, c + slide))) is not None
                ]
                self.both.update(key for key, _ in pairs)
                self.same.update(key for key, is_same in pairs if is_same)

    def votes(self, position: Position) -> dict[str | None, float]:
        """What the four lines beside the cell's would have it be, weighted by how well they match.

        The cell itself has no say in the choice of a slide.
        """
        (r, c), value = position, self.results[position]
        found: dict[str | None, float] = defaultdict(float)
        for turned, side in ((False, -1), (False, 1), (True, -1), (True, 1)):
            line, fits = (c if turned else r) + min(side, 0), []
            for slide in SLIDES:
                at = (r + side * slide, c + side) if turned else (r + side, c + side * slide)
                key, other = (turned, line, slide), self.results.get(at)
                same = self.same.get(key, 0) - (other == value)
                fits.append(
                    ((same + 0.5) / (self.both.get(key, 0) - (other is not None) + 2), other)
                )
            best = max(fit for fit, _ in fits)
            chosen = [other for fit, other in fits if fit == best]
            for other in () if None in chosen else chosen:
                found[other] -= log(1 - best) / len(chosen)
        return found


def diagonal_doubts(results: Results) -> list[Doubt]:
    """The cells that leave an otherwise exact shift: a few anywhere, or many in one line."""
    for a, b in SLOPES:
        repeats = [results.get((r + b, c - a), value) == value for (r, c), value in results.items()]
        if repeats.count(False) > len(results) // 3:
            continue
        if doubts := _few_cells(results, (a, b)) or _one_line(results, (a, b), "column"):
            return doubts
        if doubts := _one_line(transposed(results), (b, a), "row"):
            return [Doubt(d.position[::-1], d.likely, d.reason) for d in doubts]
    return []


def _sequence(results: Results, slope: Position) -> tuple[dict[int, str], list[Position]]:
    """The result of each diagonal that has a majority, and the cells that differ from theirs."""
    diagonals: dict[int, list[Position]] = defaultdict(list)
    for r, c in results:
        diagonals[slope[0] * r + slope[1] * c].append((r, c))
    sequence, strays = {}, []
    for index, positions in diagonals.items():
        values = [results[position] for position in positions]
        usual = max(dict.fromkeys(values), key=values.count)
        if 2 * values.count(usual) > len(values):
            sequence[index] = usual
        strays += [position for position in positions if results[position] != usual]
    return sequence, strays


def _proof(results: Results, slope: Position) -> int:
    """The repeats along diagonals, but for those within a field of one result."""
    (a, b), get = slope, results.get
    return sum(
        get((r + b, c - a)) == value and not get((r + b, c)) == get((r, c - a)) == value
        for (r, c), value in results.items()
    )


def _doubts(
    positions: list[Position], sequence: dict[int, str], slope: Position, reason: str
) -> list[Doubt]:
    indexes = {(r, c): slope[0] * r + slope[1] * c for r, c in positions}
    return [Doubt(p, sequence[i], reason) for p, i in indexes.items() if i in sequence]


def _few_cells(results: Results, slope: Position) -> list[Doubt]:
    sequence, strays = _sequence(results, slope)
    if not 0 < len(strays) <= max(1, len(results) // 50):
        return []
    # Designers often bend the sequence at a table's rim.
    inner = [{(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} <= results.keys() for r, c in strays]
    if _proof(results, slope) < sum(PROOF_PER_CELL if i else PROOF_PER_OUTER_CELL for i in inner):
        return []
    return _doubts(strays, sequence, slope, "that breaks its diagonal")


def _one_line(results: Results, slope: Position, name: str) -> list[Doubt]:
    """Works on columns. One further stray is let pass, so that a typo cannot hide the column."""
    a, b = slope
    breaks = [
        (c, c - a)
        for (r, c), value in results.items()
        if results.get((r + b, c - a), value) != value
    ]
    blame = Counter(c for pair in breaks for c in pair)
    columns = {c for _, c in results}
    for column in sorted(c for c in blame if blame[c] >= max(3, len(breaks) - 2)):
        rest = {position: value for position, value in results.items() if position[1] != column}
        sequence, strays = _sequence(rest, slope)
        if len(columns) < 4 or len(strays) > 1 or _proof(rest, slope) < PROOF_PER_LINE:
            continue
        line = {a * r + b * c: value for (r, c), value in results.items() if c == column}
        odd = {i: value for i, value in line.items() if sequence.get(i, value) != value}
        at_edge = column in (min(columns), max(columns))
        if len(odd) >= 3 and not (at_edge and _by_design(odd, sequence)):
            cells = [(r, c) for r, c in results if c == column and a * r + b * c in odd]
            reason = f"its {name} leaves the sequence that the others repeat, in {len(odd)} cells"
            return _doubts(cells, sequence, slope, reason)
    return []


def _by_design(odd: dict[int, str], sequence: dict[int, str]) -> bool:
    """An outer line often runs ahead of the sequence or lags it, and may bring one new result."""
    known = {value: index for index, value in sequence.items()}
    ahead = {known[value] > index for index, value in odd.items() if value in known}
    return len(ahead) < 2 and len(set(odd.values()) - set(known)) < 2
