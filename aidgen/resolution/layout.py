"""How a table is read: its scales as declared, and what its own text shows where they are not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from aidgen.findings import suggest
from aidgen.model.base import parse_count
from aidgen.model.block import Block
from aidgen.model.grid_syntax import parse_grid
from aidgen.model.lookup import Axis
from aidgen.model.pack import Pack
from aidgen.model.table import Table, as_read, read_labels, table_of
from aidgen.model.text import Text
from aidgen.notation import NotationError, plain
from aidgen.notation.bands import Band
from aidgen.notation.dice import MAX_SIDES, parse_dice
from aidgen.notation.numbers import written_stretch
from aidgen.resolution.effects import with_effects
from aidgen.resolution.scales import Scale, column_scales, rank, row_scales, scale_of
from aidgen.resolution.situation import refusal


@dataclass(frozen=True)
class Layout:
    """`cells` has a scale for each column of bands or, if `across`, for each row of them."""

    table: Table
    rows: list[Scale]
    columns: list[Scale]
    cells: list[Scale]
    across: bool = False

    @property
    def scales(self) -> list[Scale]:
        return [scale for scale in (*self.rows, *self.columns, *self.cells) if scale.labels]


def table_named(pack: Pack, name: str) -> Table:
    block = with_effects(pack, pack.block(name))
    if table := table_of(block):
        return table
    if block.cards:
        return _deck_table(block)
    mend = suggest(name, (other.id for other in pack.blocks if other.grid or other.cards))
    raise refusal(f'"{name}" has no grid to look anything up in.', mend)


def layout_of(table: Table) -> Layout:
    table = _with_odds_from_header(_with_dice_from_header(table))
    rows, columns = row_scales(table), column_scales(table)
    axis = _cell_axis(table, [*rows, *columns])
    if axis is None:
        return Layout(table, rows, columns, [])
    declared = table.block.cells.kind != "label"
    down, across = (_band_lines(table, axis, way, declared=declared) for way in (False, True))
    is_across = _fit(across) > _fit(down)
    lines = across if is_across else down
    if not declared and not _look_like_bands(lines):
        return Layout(table, rows, columns, [])
    return Layout(table, rows, columns, lines, is_across)


def _dice_in(text: Text) -> Text | None:
    """The dice that a header cell names, as in `2d6` or `Roll (1d10)`."""
    for candidate in (text, *re.findall(r"(?i)(?<![\w+-])\d*[dw]\d+(?![\w(]| ?[+-])", text)):
        try:
            parse_dice(candidate)
        except NotationError:
            continue
        return Text.at(candidate, text.place)
    return None


def _with_dice_from_header(table: Table) -> Table:
    """Rows of bands under a header that is just dice are rolls, declared or not."""
    block = table.block
    if not table.header or not table.body or "kind" in block.rows.model_fields_set:
        return table
    corner = table.grid.rows[table.header - 1][0].text
    dice = _dice_in(corner)
    # A table folded into halves repeats its header, and its first column is only half the rolls.
    folded = any(cell.text == corner for cell in table.grid.rows[table.header - 1][1:])
    if dice != corner or folded:
        return table
    rolled = Table(block.but(rows=block.rows.but(kind=Text("roll"), dice=dice)), table.grid)
    return rolled if all(label.meaning for label in rolled.rows) else table


def _with_odds_from_header(table: Table) -> Table:
    """Columns are odds if they can be nothing else: `1:1` is no band, and `2-1` runs backwards."""
    block = table.block
    if "kind" in block.columns.model_fields_set or block.rows.kind != "roll":
        return table
    odds = Table(block.but(columns=block.columns.but(kind=Text("odds"))), table.grid)
    labels = [label for row in odds.headers.values() for label in row]
    evident = any(re.fullmatch(r"[1-9] ?: ?1|[2-9] ?[-/] ?1", plain(x.cell.text)) for x in labels)
    return odds if len(labels) > 2 and evident and all(x.meaning for x in labels) else table


def _cell_axis(table: Table, scales: Sequence[Scale]) -> Axis | None:
    """What the cells would mean if they were bands; `None` if the labels are what is rolled."""
    block = table.block
    if block.cells.kind != "label":
        return block.cells if block.cells.kind != "odds" else None
    if not table.body or any(s.axis.kind in ("roll", "odds") and s.labels for s in scales):
        return None
    for axis in (block.rows, block.columns):
        if axis.kind == "roll":
            return axis
    dice = next(filter(None, map(_dice_in, _captions(table, block))), None)
    return Axis(kind=Text("roll" if dice else "range"), dice=dice)


def _captions(table: Table, block: Block) -> list[Text]:
    header = [cell.text for row in table.grid.rows[: table.header] for cell in row]
    return [*header, *([block.caption] if block.caption else []), block.title]


def _band_lines(table: Table, axis: Axis, across: bool, *, declared: bool) -> list[Scale]:
    grid, columns = table.grid.rows, range(1, table.grid.width)
    if across:
        lines = {table.row_names[r]: [(c, grid[r][c]) for c in columns] for r in table.body}
    else:
        lines = {table.column_names[c]: [(r, grid[r][c]) for r in table.body] for c in columns}
    lines = {
        name: [(index, cell) for index, cell in line if plain(cell.text) not in ("", "-")]
        for name, line in lines.items()
    }
    axis = as_read(axis, list(lines.values()), table.block)
    scales = []
    for name, line in lines.items():
        percentile = not axis.dice and any(re.search(r"(?<!\d)00$", c.text) for _, c in line)
        labels = read_labels(line, axis.but(dice=Text("d100")) if percentile else axis)
        if declared or all(label.meaning for label in labels):
            scales.append(scale_of(table, "cells", axis, labels, name))
    return scales


def _fit(lines: Sequence[Scale]) -> float:
    """The share of neighbouring bands in which one begins just where the other ends."""
    meets = [
        isinstance(a.meaning, Band) and a.meaning.high == rank(b)[0] - 1
        for line in lines
        for a, b in pairwise(line.rising)
    ]
    return sum(meets) / len(meets) if meets else 0


def _look_like_bands(lines: Sequence[Scale]) -> bool:
    """Costs of 1, 2, 3 also follow one another, so many of the cells must be real stretches."""
    bands = [band for line in lines for _, band in line.bands]
    stretches = sum(None not in (band.low, band.high) and band.low != band.high for band in bands)
    ordered = all(line.labels in (line.rising, line.rising[::-1]) for line in lines)
    return len(bands) > 2 and ordered and 3 * stretches >= len(bands) and _fit(lines) >= 0.5


def _deck_table(block: Block) -> Table:
    """A deck as a table: the cards are numbered as listed, and a die with a side for each draws."""
    rows: list[list[str]] = [["Number", "Card"]]
    total = 0
    for card in block.cards:
        if count := parse_count(card.count):
            rows.append([written_stretch(total + 1, total + count), card.title])
            total += count
    if not 2 <= total <= MAX_SIDES:
        raise refusal(f"a draw needs from 2 to {MAX_SIDES} cards, and {block.id} has {total}.")
    axis = Axis(kind=Text("roll"), dice=Text(f"d{total}"))
    legend = {card.title: card.text for card in block.cards if card.text}
    return Table(block.but(rows=axis, header=1, legend=legend), parse_grid(rows))
