"""Tables whose cells come a column at a time, as `pdftotext` gives those with close rows.

Blank lines part the strips. The first is the corner and the labels. Each other has a heading and
a column; or several headings, and then their cells row by row.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product, takewhile
from typing import NamedTuple

from aidgen.intake.document import Doubt, Row, Table, doubted
from aidgen.intake.labels import in_order, is_words, kind_of, rising_bands, step
from aidgen.intake.recover.judge import is_corner
from aidgen.intake.recover.text.across import MOST_COLUMNS
from aidgen.intake.recover.text.header import Headings, grouped
from aidgen.intake.recover.text.reading import WHOLE, Reading
from aidgen.intake.recover.text.stream import Stream, is_title
from aidgen.intake.recover.wording import words_of


class _Block(NamedTuple):
    texts: list[str]
    lines: list[int]  # the line of each text
    wraps: list[int]
    titled: bool


class _Strip(NamedTuple):
    cost: int
    lack: int
    over: str  # the heading over its headings
    labels: list[str]
    cells: list[str]
    blocks: int


def readings_down(stream: Stream) -> Iterator[Reading]:
    blocks = _blocks(stream)
    # A title that does not say it is one may begin the first block.
    for n, skipped in product(range(len(blocks)), (0, 1)):
        own = [blocks[n]._replace(texts=blocks[n].texts[skipped:], lines=blocks[n].lines[skipped:])]
        own += blocks[n + 1 : n + 3 * MOST_COLUMNS]
        texts = _with_headings([block.texts for block in own])
        corner, *labels = texts[0] or [""]
        is_named = all(kind_of(label) == "words" for label in labels)
        if len(labels) < 3 or not (is_named or rising_bands(labels)):
            continue
        heads, body, used = [corner], [[label] for label in labels], 1
        groups: dict[range, str] = {}
        is_unsure = False
        while strip := min(_strips(texts[used:], len(labels)), default=None):
            is_next = own[used].titled and not in_order([heads[-1], strip.labels[0]])
            if is_next or strip.labels[0] in heads or len(texts[used][0]) > 40:
                break
            width = len(strip.labels)
            if strip.over:
                groups[range(len(heads), len(heads) + width)] = strip.over
            heads += strip.labels
            cells = strip.cells + [doubted("", "short-row")] * strip.lack
            body = [row + cells[r * width : (r + 1) * width] for r, row in enumerate(body)]
            # A heading that follows on from the last label may begin the rest of the rows.
            is_unsure |= bool(strip.lack) or step(labels[-1], strip.labels[0]) == 1
            is_unsure |= sum(map(bool, texts[used : used + strip.blocks])) > 1
            used += strip.blocks
            taken = [k for block in own[:used] for k in (*block.lines, *block.wraps)]
            top, where = grouped(list(heads), body, groups), stream.lines[taken[0]].where
            table = Table([Row(list(row), where) for row in top + body], header=len(top))
            table.doubts += [Doubt("layout")] * is_unsure
            lacking = sum(row.count("") for row in body)
            reading = Reading(table, dict.fromkeys(taken, WHOLE), -0.7 * lacking, stacked=True)
            yield from [reading] * reading.is_likely


def _blocks(stream: Stream) -> list[_Block]:
    """The cells between blank lines. Codes that were set close share a line."""
    blocks: list[_Block] = []
    line = 0
    cuts = [at for at, cost in enumerate(stream.costs) if cost <= 0]
    for start, stop in pairwise(cuts):
        line, text = stream.line_at.get(start, line), stream.text(start, stop)
        if not blocks or stream.blanks.get(start):
            blocks.append(_Block([], [], [], is_title(text)))
        if not is_title(text) and not words_of(stream.lines[line].text).gapped:
            blocks[-1].texts.append(text)
            blocks[-1].lines.append(line)
            blocks[-1].wraps.extend(stream.lines_in(start + 1, stop))
    return [block for block in blocks if block.texts]


def _with_headings(blocks: list[list[str]]) -> list[list[str]]:
    """Where all the headings come first, each moves to its column and leaves an empty block."""
    count = len(list(takewhile(lambda block: len(block) == 1, blocks)))
    columns = blocks[count : 2 * count]
    if not 1 < count == len(columns) or len({len(column) for column in columns}) > 1:
        return blocks
    moved = [[*heading, *column] for heading, column in zip(blocks, columns, strict=False)]
    return [*moved, *([] for _ in moved), *blocks[2 * count :]]


def _coarse(text: str) -> tuple[bool, bool, bool]:
    return is_words(text), len(text) > 60, is_corner(text) and is_words(text)


def _strips(blocks: Sequence[list[str]], rows: int) -> Iterator[_Strip]:
    """The ways to part the first block's headings from its cells."""
    block, following = (blocks[n] if n < len(blocks) else [] for n in (0, 1))
    for start, count in product((1, 0), range(1, min(len(block) - 1, MOST_COLUMNS) + 1)):
        over, labels = "".join(block[:start]), block[start : start + count]
        cells, used = block[start + count :], 1
        if len(labels) > len(set(labels)):
            continue
        if count > 1 or over or len(cells) > rows:
            if not cells or is_words(cells[0]) or (over and not is_words(over)):
                continue
            if all(map(is_words, labels)):
                head, width = Headings(labels, stacked=False), max(count, -(-len(cells) // rows))
                labels = head.cut(width) if width in head.costs else labels
            elif not (in_order(labels) or in_order(labels + following[:1])):
                continue
        # An empty cell breaks a column's block in two.
        for more in blocks[1:]:
            is_alike = set(map(_coarse, more)) <= set(map(_coarse, cells))
            is_next = in_order([labels[-1], *more[:1]])
            if len(cells + more) > rows * len(labels) or is_next or not is_alike:
                break
            cells, used = cells + more, used + 1
        if 0 <= (lack := rows * len(labels) - len(cells)) < rows:
            is_plain = over and in_order([*labels, *following][:2]) and not labels[0].isdecimal()
            yield _Strip(
                2 * (lack - rows * bool(is_plain)) + (not over), lack, over, labels, cells, used
            )
