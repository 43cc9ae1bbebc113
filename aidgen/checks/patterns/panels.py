"""The parts of a table in which a pattern can be expected, and a doubt about a cell of one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from aidgen.model.grid import Cell
from aidgen.model.table import Table
from aidgen.notation import plain
from aidgen.notation.numbers import VULGAR

Position = tuple[int, int]
Results = dict[Position, str]
"""A table's results by row and column, from 0. A position with nothing to judge is absent."""

RING = tuple((dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc)

Panel = dict[Position, Cell]

MIN_SIDE = 3
MAX_SIDE = 40
"""A larger table is judged in tiles, so that the work grows no faster than the table."""
MAX_RESULT_LENGTH = 32

# A roll, odds or a band has a figure first, or after a word or a sign. "T-26" and "Pz 1" are names.
_FIGURE = re.compile(rf"\W*(?:[^\W\d]{{4,}} |up to )*\W*(?:\d|{VULGAR})")


@dataclass(frozen=True, slots=True)
class Doubt:
    """A result that breaks the pattern. `reason` completes "the cell reads X, but …"."""

    position: Position
    likely: str
    reason: str
    is_sure: bool = True


def touching(results: Results, position: Position) -> list[str]:
    """The results in the eight cells around one."""
    (r, c), get = position, results.get
    return [other for dr, dc in RING if (other := get((r + dr, c + dc))) is not None]


def transposed(results: Results) -> Results:
    return {(c, r): value for (r, c), value in results.items()}


def all_results(table: Table) -> Panel:
    """Of any table, by their place in its grid. A sentence is no result."""
    return {
        (cell.row, cell.column): cell
        for row in table.body
        for cell in table.grid.rows[row][1:]
        if cell.column and len(cell.text) <= MAX_RESULT_LENGTH
    }


def panels(table: Table) -> Iterator[Panel]:
    """Nothing for a table of records, whose rows are things and whose columns are their traits.

    Such a table may still have a group of columns under one title that is a table of results.
    """
    if len(table.body) < MIN_SIDE or table.grid.width <= MIN_SIDE:
        return
    found = list(_panels(table, range(1, table.grid.width)))
    for titles in table.grid.rows[: max(table.header - 1, 0)]:
        spans = [range(max(c.column, 1), c.column + c.columns) for c in dict.fromkeys(titles)]
        found = found or [
            p for span in spans if len(span) >= MIN_SIDE for p in _panels(table, span)
        ]
    yield from found


def _panels(table: Table, span: range) -> Iterator[Panel]:
    grid = table.grid.rows
    labels = {r: str(grid[r][0].text) for r in table.body}
    heads = max(
        ([str(cell.text) for cell in row] for row in reversed(grid[: table.header])),
        key=lambda row: len({row[c] for c in span if _FIGURE.match(row[c])}),
        default=[""] * table.grid.width,
    )
    columns = _result_columns(table, heads, span)
    rows = [r for r in table.body if labels[r] or any(grid[r][c].text for c in columns)]
    if not _are_figures([heads[c] for c in columns]) and not (
        _are_figures([labels[r] for r in rows]) and _share_results(table, columns)
    ):
        return
    for some_rows in _runs(rows, [labels[r] for r in rows]):
        for some_columns in _runs(columns, [heads[c] for c in columns]):
            yield {
                (y, x): cell
                for y, r in enumerate(some_rows)
                for x, c in enumerate(some_columns)
                if (cell := grid[r][c]).rows == cell.columns == 1
                and len(cell.text) <= MAX_RESULT_LENGTH
            }


def _are_figures(labels: Sequence[str]) -> bool:
    return 3 * sum(bool(_FIGURE.match(label)) for label in labels) >= 2 * len(labels) > 0


def _result_columns(table: Table, heads: list[str], span: range) -> list[int]:
    """Without spacers, a repeat of the row labels, or a column of notes among the odds."""
    rows = [table.grid.rows[r] for r in table.body]
    texts = [[str(row[c].text) for row in rows] for c in range(table.grid.width)]
    spread = Counter(text for c in span for text in set(texts[c]) if text)
    graded = _are_figures([heads[c] for c in span if heads[c]])

    def holds_results(c: int) -> bool:
        if _FIGURE.match(heads[c]):
            return True
        shared = sum(spread[text] > 1 for text in texts[c])
        return any(texts[c]) and texts[c] != texts[0] and (not graded or 2 * shared > len(rows))

    return list(filter(holds_results, span))


def _share_results(table: Table, columns: list[int]) -> bool:
    """Whether columns with words for labels draw on one stock of results, as traits do not."""
    stocks = [{plain(table.grid.rows[r][c].text) for r in table.body} for c in columns]
    return all(3 * len(a & b) >= min(len(a), len(b)) for a, b in pairwise(stocks))


def _runs(indexes: list[int], labels: list[str]) -> Iterator[list[int]]:
    """Labels that come round again, as 1 2 3 1 2 3 or 1 1 2 2 3 3, belong to a second table."""
    groups: dict[int, list[int]] = defaultdict(list)
    seen: Counter[str] = Counter()
    repeated = MIN_SIDE <= len(set(labels)) <= 2 * len(labels) / 3
    for index, label in zip(indexes, labels, strict=True):
        groups[seen[label] if repeated else 0].append(index)
        seen[label] += 1
    for group in groups.values():
        tiles = -(-len(group) // MAX_SIDE)
        if len(group) >= MIN_SIDE:
            for n in range(tiles):
                yield group[n * len(group) // tiles : (n + 1) * len(group) // tiles]
