"""Tables that arrive one cell a line, perhaps with their empty cells missing.

Every width is tried. The best is the one under which the cells are easiest to foretell: each
column holds one kind of cell, and each row's label follows on from the last.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import groupby, pairwise
from math import exp, inf, log

from aidgen.intake.document import ABOVE, LEFT, Doubt, Row, Table, doubted, joined
from aidgen.intake.labels import (
    band_of,
    is_words,
    kind_of,
    names_a_roll,
    ordered_odds,
    rising_bands,
    step,
)
from aidgen.intake.read.typed import Line
from aidgen.intake.recover.text.cuts import shape_of, words_of
from aidgen.intake.recover.text.header import TITLE, axis_length
from aidgen.intake.recover.text.reading import Match, Reading, readings

MAX_WIDTH = 16
_SAMPLE = 140  # cells enough to choose a width by
_LONGEST = 120
_CLOSE, _UNTIDY = 2.0, 4.0
# Costs, in the unit of the cells' own: the natural logarithm of a chance.
_FOLLOWS, _LOST_LAST, _LOST_INNER, _SKIPPED, _KINDS = -3.5, 1.0, 5.0, 2.5, 8
_TAKEN = ":"  # a line that is no cell
_HEADING = re.compile(
    r"^(?:terrain|type|unit|weapon|name|move(?:ment)?|combat|cost|range|die|dice|roll|result|event)\b"
    r"|\b(?:effects?|notes?|value|modifier|cost)$",
    re.I,
)
_NO_CELL = re.compile(r":$|^[-*•] [^\W\d]{2}|^\w+(?: \w+)?: ")

# For each column of a row, the index of its cell, or None where that is missing.
Placing = list[int | None]


@dataclass(frozen=True)
class _Fit:
    gain: float
    start: int
    heads: int
    rows: list[Placing]
    tidy: bool
    close: bool = False  # the cells would do almost as well if the first row began elsewhere


def stacked_readings(lines: Sequence[Line]) -> list[Reading]:
    """A blank line may be an empty cell, or part two rows; or else it parts two tables."""
    found: list[Reading] = []
    rest = list(lines)
    for past_blanks, tidy in ((True, True), (False, True), (True, False)):
        for reading in list(readings(partial(_table, past_blanks=past_blanks, tidy=tidy), rest)):
            found.append(reading)
            for n in reading.taken:
                rest[n] = Line(_TAKEN, rest[n].where)
    return found


def _table(lines: Sequence[Line], at: int, *, past_blanks: bool, tidy: bool) -> Match:
    end = at
    while end < len(lines) and _could_be_cell(lines[end].text.strip()):
        if lines[end].blank and not past_blanks:
            break
        end += 1
    # A line of one no-break space is how a web page pastes an empty cell.
    cells = [line for line in lines[at:end] if not line.blank or "\xa0" in line.text]
    while cells and cells[-1].blank:
        cells.pop()
    texts = [joined([cell.text]) for cell in cells]
    fit = _best_fit(tuple(texts)) if len(cells) >= 6 else None
    if not fit or (tidy and not fit.tidy):
        return None, max(end, at + 1)
    rows = [_row(placing, texts, cells) for placing in fit.rows]
    _doubt_short_rows(rows, fit.rows)
    unsure = fit.close or not fit.tidy or _is_scrambled(rows, texts[: fit.start + fit.heads])
    before = next((line.text for line in lines[max(0, at - 4) : at][::-1] if not line.blank), "")
    header = _header(texts[: fit.start + fit.heads], rows, bool(TITLE.search(before)))
    if not header:
        return None, next(n for n in range(at, end) if lines[n] is cells[1])
    rows[:0] = [Row(own, cells[0].where) for own in header]
    last = cells[max(index for index in fit.rows[-1] if index is not None)]
    stop = next(n for n in range(at, end) if lines[n] is last) + 1
    unsure = unsure or _is_broken_up(lines[at:stop], len(rows[0].cells))
    return Table(rows, header=len(header), doubts=[Doubt("layout")] * unsure), stop


def _is_broken_up(lines: Sequence[Line], width: int) -> bool:
    """A copy has blank lines after every cell, every row or none.

    Any other pattern is that of a program which took a page apart into blocks, such as
    `pdftotext`, and which may have put them in another order.
    """
    blocks = [len(list(own)) for blank, own in groupby(lines, lambda line: line.blank) if not blank]
    return len(blocks) > 2 and max(blocks) > 1 and any(abs(n - width) > 1 for n in blocks[1:-1])


def _is_scrambled(rows: list[Row], heads: list[str]) -> bool:
    """Signs of text that ran down the columns, wrapped, or took in the lines around the table."""
    top = [text for text in heads if band_of(text)]
    ran_down = len(top) > 1 and step(top[-1], rows[0].cells[0]) == 1
    sideways = len(top) > 2 and names_a_roll(heads[0]) and step(top[0], top[1]) == 1
    sideways &= all(text.isdecimal() for text in top[1:-1]) and not rows[0].cells[0].isdecimal()
    if ran_down or sideways or any(text.count(" ") > 11 or axis_length(text) for text in heads):
        return True
    for column in zip(*(row.cells[1:] for row in rows), strict=True):
        shapes = Counter(shape_of(cell) for cell in column if not re.search(r" [+/&] ", cell))
        lengths = sorted(map(len, column))
        # Words that end in a figure, among figures, are a label with its first cell.
        run_on = shapes["code"] > 2 and any(
            re.match("W+c$", words_of(one).classes) for one in column
        )
        if run_on or (shapes["codes"] and shapes["code"]) or lengths[-1] > 60 + 2 * lengths[-2]:
            return True
    cells = [cell for row in rows for cell in row.filled]
    return any(len(a) > 40 and a[-1] != "." and b[0].islower() for a, b in pairwise(cells))


def _header(texts: list[str], rows: list[Row], titled: bool) -> list[list[str]] | None:
    """The header's rows, or None if its first cell is rather a title, or a line before one."""
    width = len(rows[0].cells)
    if len(texts) <= width:
        return [[""] * (width - len(texts)) + texts]
    if len(texts) > width + 1 or not (titled or names_a_roll(texts[0])) or width < 3:
        return None
    # One cell too many is a heading over the labels, or over the first few that are alike.
    wordy = [sum(is_words(row.cells[c]) for row in rows) > len(rows) / 2 for c in range(width)]
    under = next((c for c in range(2, width) if wordy[c] != wordy[1]), width) - 1
    group, tall = texts[1], texts[2 : len(texts) - under]
    if is_words(texts[-1]):
        group = doubted(group, "heading-span")
    return [
        [texts[0], group, *[LEFT] * (under - 1), *tall],
        [ABOVE, *texts[-under:], *[ABOVE] * len(tall)],
    ]


def _could_be_cell(text: str) -> bool:
    return len(text) <= _LONGEST and not TITLE.search(text) and not _NO_CELL.search(text)


def _row(placing: Placing, texts: list[str], cells: list[Line]) -> Row:
    return Row(["" if n is None else texts[n] for n in placing], cells[placing[0] or 0].where)


def _doubt_short_rows(rows: list[Row], placings: list[Placing]) -> None:
    """A missing note is no loss, but a missing result could be any of its like."""
    for c in range(1, len(rows[0].cells)):
        kinds = {kind_of(row.cells[c]) for row in rows} - {"empty"}
        is_notes = kinds <= {"words", "sentence"} and c == len(rows[0].cells) - 1
        for row, placing in zip(rows, placings, strict=True):
            if placing[c] is None and not is_notes:
                row.cells[c] = doubted("", "short-row")


@lru_cache(maxsize=64)
def _best_fit(cells: tuple[str, ...]) -> _Fit | None:
    texts = list(cells)
    sample = texts[:_SAMPLE]
    if (
        sum(kind_of(text) not in ("words", "sentence", "empty") for text in sample)
        < len(sample) / 8
    ):
        return None
    fits = [
        _fit(sample, start, heads, width)
        for width in range(2, min(MAX_WIDTH, len(sample) // 3 + 1) + 1)
        for start in range(3)
        for heads in (width, width - 1)
        if heads > 1 and start + heads + 2 * width <= len(sample) + 1
    ]
    best = max(fits, key=lambda fit: fit.gain, default=None)
    if best is None or best.gain < 3 + 0.05 * sum(map(len, best.rows)):
        return None
    rivals = [fit for fit in fits if fit.rows[0][0] != best.rows[0][0]]
    close = any(fit.gain > best.gain - _CLOSE for fit in rivals)
    return replace(_fit(texts, best.start, best.heads, len(best.rows[0])), close=close)


def _fit(texts: list[str], start: int, heads: int, width: int) -> _Fit:
    kinds = [kind_of(text) for text in texts]
    first = start + heads
    counts = Counter(kinds[first:])
    # What a cell costs if it belongs to no table.
    loose = [-log(max(counts[kind], 1) / (len(kinds) - first)) for kind in kinds]
    whole: list[Placing] = [
        list(range(n, n + width)) for n in range(first, len(texts) - width + 1, width)
    ]
    tries = [whole[:1], whole]
    for _ in range(2):
        tries = [_rows(texts, kinds, loose, first, _costs(rows, kinds)) or rows for rows in tries]
    fits = [_judged(texts, loose, start, heads, rows) for rows in (whole, *tries)]
    return max(fits, key=lambda fit: fit.gain)


def _judged(
    texts: list[str], loose: list[float], start: int, heads: int, rows: list[Placing]
) -> _Fit:
    kinds, first, width = [kind_of(text) for text in texts], start + heads, len(rows[0])
    gain = -_SKIPPED * (start + (heads < width)) - 5.0 * (len(rows) < 2)
    for c in range(width):
        seen: Counter[str] = Counter()
        for index in (row[c] for row in rows):
            kind = "empty" if index is None else kinds[index]
            usual = 1 / _KINDS if index is None else exp(-loose[index])
            gain += log((seen[kind] + usual) / (seen.total() + 1))
            gain += -0.3 if index is None else loose[index]
            seen[kind] += 1
        if c >= width - heads and "words" not in seen and kinds[first - width + c] == "words":
            gain += 1
    labels = [texts[row[0] or 0] for row in rows]
    gain -= _FOLLOWS * sum(step(a, b) == 1 for a, b in pairwise(labels))
    gain -= 2 * (len(labels) - len(set(labels))) + 3 * kinds[start:first].count("sentence")
    gain -= 3 * (heads == width and kinds[start] == "number")
    gain += 1.5 * sum(bool(_HEADING.search(text)) for text in texts[start * (start > 1) : first])
    axis = texts[first - width + 1 : first]
    is_axis = ordered_odds(axis) or rising_bands(axis)
    gain += 2 * len(axis) if is_axis else -sum(not is_words(text) for text in axis)
    gain -= 1.5 * min(width, len(texts) - 1 - max(index or 0 for index in rows[-1]))
    after = kinds[max(index or 0 for index in rows[-1]) + 1 :][:1]
    tidy = _are_labels(labels, width) and after not in (["number"], ["signed"], ["code"])
    tidy &= is_axis or all(kind_of(text) != "number" for text in axis)
    tidy &= len(rows) > 2 or width < 6
    gain -= _UNTIDY * (not tidy)
    return _Fit(gain if len(rows) > 1 else -inf, start, heads, rows, tidy)


def _are_labels(texts: list[str], width: int) -> bool:
    """Cut one cell out of step, a table still has even columns, but its first has no labels."""
    bands = [band for text in texts if (band := band_of(text))]
    if len(bands) > len(texts) / 2:
        starts = [-inf if band.low is None else band.low for band in bands]
        return starts in (sorted(starts), sorted(starts, reverse=True)) or ordered_odds(texts)
    return width == 2 or not any(kind_of(text) == "sentence" for text in texts)


def _costs(rows: list[Placing], kinds: list[str]) -> list[dict[str, float]]:
    costs = []
    for column in zip(*rows, strict=True):
        seen = Counter(kinds[n] for n in column if n is not None and kinds[n] != "empty")
        total = seen.total() + 1
        costs.append({kind: -log((seen[kind] + 1 / _KINDS) / total) for kind in set(kinds)})
        costs[-1]["empty"] = 1.0 if costs[1:] else inf
    return costs


def _rows(
    texts: list[str],
    kinds: list[str],
    loose: list[float],
    first: int,
    costs: list[dict[str, float]],
) -> list[Placing]:
    """The cheapest way to cut the cells into rows, leaving over any at the end that fit none."""
    count, width = len(texts), len(costs)
    best: dict[int, tuple[float, Placing, int]] = {count: (0.0, [], count)}
    left_over = 0.0
    for at in range(count - 1, first - 1, -1):
        left_over += loose[at] + 1.0
        best[at] = (left_over, [], count)
        for placing, used, cost in _placings(at, min(count - at, width), width):
            cost += sum(costs[c][kinds[n]] for c, n in enumerate(placing) if n is not None)
            after = at + used
            if after < count and best[after][1] and step(texts[at], texts[after]) == 1:
                cost += _FOLLOWS
            if cost + best[after][0] < best[at][0]:
                best[at] = (cost + best[after][0], placing, after)
    rows, at = [], first
    while best[at][1]:
        rows.append(best[at][1])
        at = best[at][2]
    return rows


def _placings(at: int, most: int, width: int) -> Iterator[tuple[Placing, int, float]]:
    for used in range(most, max(width - 3, 1, (width - 1) // 2), -1):
        cells: Placing = list(range(at, at + used))
        lost = width - used
        yield cells + [None] * lost, used, _LOST_LAST * lost**2
        if lost == 1:
            for gap in range(1, used):
                yield [*cells[:gap], None, *cells[gap:]], used, _LOST_INNER
