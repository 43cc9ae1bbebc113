"""Blocks that stand `beside` one another: their order, their widths, and rows that are level."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from aidgen.sheet.measure.spacing import GUTTER
from aidgen.sheet.measure.stacks import Row, Slice, Stack
from aidgen.sheet.panels import Measurer, Panel, Piece
from aidgen.sheet.parts.matrix import Matrix

Abreast = tuple[Panel, ...]

WIDER = (1.25, 1.6)  # how much more than an equal share a block may take
UNEQUAL_COST = 1.08  # unequal widths must save this much height


def gathered(panels: Sequence[Panel]) -> list[Abreast]:
    """Each block alone or, where the first of them stands, with those that belong beside it."""
    names = {panel.id: {panel.id} for panel in panels}
    for panel in panels:
        if panel.beside is not None:
            joined = names[panel.id] | names.get(panel.beside, {panel.beside})
            names |= dict.fromkeys(joined, joined)
    rows: list[list[Panel]] = []
    latest: dict[int, list[Panel]] = {}
    for panel in panels:
        key = id(names[panel.id])
        # A block that is listed twice begins another row.
        if key not in latest or panel in latest[key]:
            rows.append([])
            latest[key] = rows[-1]
        latest[key].append(panel)
    return [tuple(row) for row in rows]


def set_abreast(
    panels: Abreast, measurer: Measurer, width: float, size: float
) -> list[tuple[float, Piece]] | None:
    """Each block whole, with its width; or `None` if they are too wide together."""
    least = [measurer.least_width(panel, size) for panel in panels]
    room = width - GUTTER * (len(panels) - 1)
    if sum(least) > room:
        return None
    options = []
    for cost, weights in _weightings(len(panels)):
        widths = _shared(room, least, weights)
        blocks = [measurer.at(p, own, size) for p, own in zip(panels, widths, strict=True)]
        if not any(block.is_too_wide for block in blocks):
            pieces = _levelled([block.whole for block in blocks])
            options.append((cost * _tallest(pieces), list(zip(widths, pieces, strict=True))))
    return min(options, key=lambda option: option[0])[1] if options else None


def _weightings(count: int) -> Iterator[tuple[float, list[float]]]:
    yield 1, [1] * count
    for wider in WIDER:
        for index in range(count):
            yield UNEQUAL_COST, [wider if n == index else 1 for n in range(count)]


def _shared(room: float, least: Sequence[float], weights: Sequence[float]) -> list[float]:
    """In proportion to the weights, but none under its least."""
    widths, left = list(least), sum(weights)
    for n in sorted(range(len(least)), key=lambda n: -least[n] / weights[n]):
        widths[n] = max(least[n], room * weights[n] / left)
        room, left = room - widths[n], left - weights[n]
    return widths


def _tallest(pieces: Sequence[Piece]) -> float:
    return max(piece.height for piece in pieces)


def table_in(piece: Piece) -> int | None:
    """Which of the piece's slices is its table."""
    tables = (n for n, own in enumerate(piece.slices) if own.stack.template == Matrix.template)
    return next(tables, None)


def rows_in(piece: Piece) -> int:
    """How many rows its table runs down, if it has one."""
    at = table_in(piece)
    return 0 if at is None else max(map(len, piece.slices[at].folds), default=0)


def _levelled(pieces: Sequence[Piece]) -> list[Piece]:
    """With title bars of one height, and tables whose bodies start level and stay so."""
    bar = max(piece.bar.height for piece in pieces)
    even = [
        replace(p, bar=replace(p.bar, least=bar), height=p.height + bar - p.bar.height)
        for p in pieces
    ]
    tables = {p: at for p in even if (at := table_in(p)) is not None}
    if len(tables) < 2:
        return even
    stacks = [piece.slices[at].stack for piece, at in tables.items()]
    bodies = [[row for group in stack.groups for row in group] for stack in stacks]
    head = max(stack.overhead for stack in stacks)
    # A table with no header has as much space above it as the others' headers take.
    start = max(_top(piece, at) for piece, at in tables.items()) + head
    heights = [max(row.height for row in rows if row) for rows in zip_longest(*bodies)]

    def level(piece: Piece, heights: Sequence[float]) -> Piece:
        if piece not in tables:
            return piece
        at = tables[piece]
        stack = _with_heights(piece.slices[at].stack, head, heights)
        table = replace(stack, above=start - stack.overhead - _top(piece, at)).whole
        more = table.stack.above + table.height - piece.slices[at].height
        slices = (*map(_rigid, piece.slices[:at]), table, *piece.slices[at + 1 :])
        return replace(piece, slices=slices, height=piece.height + more)

    by_row, by_start = ([level(piece, own) for piece in even] for own in (heights, ()))
    # Tables of other lengths are no twins, and a few tall rows must not stretch a long one.
    twins = len(set(map(len, bodies))) == 1
    return by_row if twins or _tallest(by_row) <= 1.1 * _tallest(by_start) else by_start


def _top(piece: Piece, at: int) -> float:
    gaps = sum(piece.gap_above(n) for n in range(at + 1))
    return gaps + sum(own.height for own in piece.slices[:at])


def _with_heights(table: Stack, head: float, body: Sequence[float]) -> Stack:
    heights = iter(body)
    groups = tuple(
        tuple(replace(row, height=next(heights, row.height)) for row in group)
        for group in table.groups
    )
    more = (head - table.overhead) / max(len(table.head), 1)
    header = tuple(replace(row, height=row.height + more, stretch=0) for row in table.head)
    return replace(table, groups=groups, head=header)


def _rigid(above: Slice) -> Slice:
    """What stands above a table may not ease, or it would push the rows out of line."""

    def fixed(rows: Sequence[Row]) -> tuple[Row, ...]:
        return tuple(replace(row, stretch=0) for row in rows)

    stack = above.stack
    top = stack.top and replace(stack.top, stretch=0)
    stack = replace(stack, groups=tuple(map(fixed, stack.groups)), head=fixed(stack.head), top=top)
    return replace(above, stack=stack)
