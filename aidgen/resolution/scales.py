"""A scale is one run of labels that a lookup goes along: the rows, a header, a column of bands."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Literal

from aidgen.model.lookup import Axis
from aidgen.model.table import Label, Table
from aidgen.notation import plain
from aidgen.notation.bands import Band, parse_band
from aidgen.notation.dice import Dice, from_zero, parse_dice
from aidgen.notation.odds import Odds

End = Literal["below", "above"]
Key = Literal["rows", "columns", "cells"]


@dataclass(frozen=True)
class Scale:
    table: Table
    key: Key  # the block's key that declares it
    axis: Axis
    labels: tuple[Label, ...]  # the readable ones, in printed order
    name: str = ""  # what it stands under, where the table has several
    unread: tuple[Label, ...] = ()  # the labels that are not of its kind, blanks aside

    @property
    def noun(self) -> str:
        return self.key[:-1]

    @property
    def title(self) -> str:
        """How a message names it."""
        return f"{self.table.block.id}, {self.name}" if self.name else str(self.table.block.id)

    @property
    def dice(self) -> Dice | None:
        return parse_dice(self.axis.dice) if self.axis.dice else None

    @cached_property
    def unclear(self) -> tuple[str, str] | None:
        """A message and its mend, if the labels fit a d10 from 0 no better than one from 1."""
        typed, zeroed = self.axis.dice, from_zero(self.axis.dice or "")
        named = (end for _, band in self.bands for run in band.runs for end in run if end != -inf)
        if not zeroed or min(named, default=None) != 0 or self.table.block.can_move_roll(-1):
            return None
        sides = parse_dice(zeroed).pools[0].sides
        from_one = zeroed.replace(f"(0-{sides - 1})", f"(1-{sides})")
        message = f"the labels start at 0, but {typed} does not say whether a 0 is zero or {sides}"
        return message, f'Write "dice: {zeroed}" or "dice: {from_one}".'

    @property
    def on_purpose(self) -> str:
        """The mend, if the bands are meant to overlap."""
        return f'If every one that matches applies, write "overlap: yes" under "{self.key}".'

    @property
    def thresholds(self) -> str:
        """The mend, if the labels are steps such as 1, 2, 4 and 8, and not bands."""
        single = sum(band.low == band.high for _, band in self.bands)
        if self.axis.kind != "range" or single < len(self.bands) - 2 or single < 2:
            return ""
        return f'If a number between two goes to the lower, write "round: down" under "{self.key}".'

    @cached_property
    def bands(self) -> list[tuple[Label, Band]]:
        return [(label, label.meaning) for label in self.labels if isinstance(label.meaning, Band)]

    @cached_property
    def rising(self) -> tuple[Label, ...]:
        return tuple(sorted(self.labels, key=rank))

    def address(self, label: Label) -> str:
        """What an address calls the label's row or column."""
        return (self.table.row_names if self.key == "rows" else self.table.column_names)[
            label.index
        ]

    def name_of(self, label: Label) -> str:
        """What a situation calls it. Under alternative headers, the address is that of the last."""
        return str(label.cell.text) if self.axis.alternatives else self.address(label)

    def holding(self, number: int | Fraction) -> list[Label]:
        return [label for label, band in self.bands if number in band]

    def rounds_edge(self, one: Label, other: Label) -> bool:
        """Whether two ranges only touch, as 0-6" and 6-12" do, and `round` says which has the 6."""
        lower, upper = (label.meaning for label in sorted((one, other), key=rank))
        if not (isinstance(lower, Band) and isinstance(upper, Band)):
            return False
        touch = lower.high is not None and lower.high == upper.low and lower != upper
        return touch and self.axis.kind == "range" and self.axis.round is not None

    def last(self, end: End) -> Label:
        return self.rising[0 if end == "below" else -1]

    def is_open(self, end: End) -> bool:
        """Whether the label at this end takes in all that lies past it."""
        meaning = self.last(end).meaning
        if isinstance(meaning, Odds):
            return meaning.and_below if end == "below" else meaning.and_above
        return any((band.low if end == "below" else band.high) is None for _, band in self.bands)

    @cached_property
    def span(self) -> tuple[float, float]:
        """The lowest and the highest number that a band holds."""
        points = [(float(band.point),) * 2 for _, band in self.bands if band.point]
        runs = [run for _, band in self.bands if not band.point for run in band.runs]
        lows, highs = zip(*runs, *points, strict=True)
        return min(lows), max(highs)


def natural_rolls(text: str, dice: Dice | None) -> Band:
    """No modifier comes into these, so on a d10 that is read from 1 a 0 can only be the ten."""
    band, top = parse_band(text, dice), dice.zero_reads_as if dice else None
    return Band((*band.stretches, (top, top))) if top and (0, 0) in band.stretches else band


def rank(label: Label) -> tuple[float | Fraction, int]:
    """Sorts labels by what they mean; `<1:2` goes just before `1:2`."""
    meaning = label.meaning
    if isinstance(meaning, Odds):
        return meaning.ratio, (1 if meaning.and_above else -1) if meaning.strict else 0
    if isinstance(meaning, Band):
        return meaning.point or (-inf if meaning.low is None else meaning.low), 0
    return label.index, 0


def scale_of(table: Table, key: Key, axis: Axis, labels: Iterable[Label], name: str = "") -> Scale:
    """A label that spans counts once, and one that cannot be read not at all."""
    first: dict[tuple[int, int], Label] = {}
    unread = []
    for label in labels:
        if label.meaning is not None:
            first.setdefault((label.cell.row, label.cell.column), label)
        elif plain(label.cell.text) not in ("", "-"):
            unread.append(label)
    return Scale(table, key, axis, tuple(first.values()), name, tuple(unread))


def row_scales(table: Table) -> list[Scale]:
    headings = {}
    heading = ""
    for row in range(table.header, len(table.grid.rows)):
        heading = table.grid.rows[row][0].text if table.is_heading(row) else heading
        headings[row] = heading
    return _sections(table, "rows", table.rows, headings.__getitem__)


def column_scales(table: Table) -> list[Scale]:
    axis = table.column_axis
    if axis.alternatives and table.headers:
        # A header that leaves a column blank does not reach it.
        return [
            scale_of(table, "columns", axis, (one for one in row if one.cell.text), name)
            for name, row in table.headers.items()
        ]
    if not table.header:
        unnamed = enumerate(table.grid.rows[0][1:], 1)
        labels = [Label(c, cell, table.column_names[c]) for c, cell in unnamed]
        return [Scale(table, "columns", Axis(), tuple(labels))]
    above = table.grid.rows[max(table.header - 2, 0)]
    return _sections(
        table,
        "columns",
        table.headers.get("", ()),
        lambda column: above[column].text if table.header > 1 else "",
    )


def _sections(
    table: Table, key: Key, labels: Sequence[Label], heading: Callable[[int], str]
) -> list[Scale]:
    """One scale, unless the numbers start afresh under each heading."""
    axis = table.row_axis if key == "rows" else table.column_axis
    whole = scale_of(table, key, axis, labels)
    groups: dict[str, list[Label]] = {}
    for label in whole.labels:
        groups.setdefault(heading(label.index), []).append(label)
    parts = [scale_of(table, key, axis, group, name) for name, group in groups.items()]
    if axis.kind == "label" or len(parts) < 2:
        return [whole]
    latest_start = max(rank(part.rising[0]) for part in parts)
    return parts if latest_start < min(rank(part.rising[-1]) for part in parts) else [whole]
