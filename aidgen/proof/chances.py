"""A combat table's chances by column, the trends that they should keep, and their chart."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import ceil

from aidgen.model.block import Block
from aidgen.model.colouring import tints_of
from aidgen.model.pack import Pack
from aidgen.model.table import Table
from aidgen.model.tints import SIDES, Tint, by_side, parse_tint
from aidgen.notation import plain
from aidgen.notation.codes import split_codes
from aidgen.proof.pen import Pen
from aidgen.proof.tables import Bar, Group, Ruled
from aidgen.resolution.chances import chances_by_column
from aidgen.resolution.scales import Scale
from aidgen.sheet.content.paras import BOLD, Para
from aidgen.sheet.parts import Box
from aidgen.sheet.parts.chances import percent

MOST_STEPS = 4  # thresholds drawn for one code
MOST_SERIES = 14

_TONES = {
    "attacker": "Worse for the attacker",
    "defender": "Worse for the defender",
    "bad": "Any bad result",
    "good": "Any good result",
}
_FACING = {"attacker": -1, "defender": 1, "bad": 1, "good": -1}

Family = tuple[str, str]  # whose part of a split result it is, and its code with # for a number
SIZE, BAR_SIZE = 8.5, 7  # of type
LABEL_HEIGHT = 7.9  # the least that a bar's label fits in
LOWEST, HIGHEST, EACH_RESULT = 90, 290, 30  # the height of a stack
GAUGE_HEIGHT = 13
NAME_WIDTH, LEAST_COLUMN, WIDEST_COLUMN = 96, 42, 110
FEW_RESULTS = 4  # in named columns, the stacks alone say enough of so few
SHADES = 8  # for a table that does not say who suffers


@dataclass(frozen=True)
class Tally:
    """`ordered` columns rise in strength, so that their chances should have a trend."""

    name: str
    noun: str  # column, or row
    dice: str
    labels: tuple[str, ...]
    columns: tuple[dict[str, Fraction], ...]
    ordered: bool

    @property
    def results(self) -> list[str]:
        """In the order in which the rolls reach them."""
        places: dict[str, list[Fraction]] = defaultdict(list)
        for column in self.columns:
            below = Fraction(0)
            for result, chance in column.items():
                places[result].append(below + chance / 2)
                below += chance
        return sorted(places, key=lambda result: sum(places[result]) / len(places[result]))


def tallies(pack: Pack, table: Table) -> Iterator[Tally]:
    """One for each way to cross a roll with a choice of several columns, or of rows of odds."""
    for found in chances_by_column(pack, table):
        across, rolled = found.across, found.rolled[0]
        columns = {column.label: column for column in found.columns if column.label}
        if across and rolled.key != "cells" and len(columns) > 1 and _is_combat(table, across):
            ordered = across.axis.kind in ("odds", "range")
            labels = across.rising if ordered else across.labels
            yield Tally(
                found.under,
                across.noun,
                str(rolled.axis.dice),
                tuple(str(label.cell.text) for label in labels),
                tuple(columns[label].odds for label in labels),
                ordered,
            )


def _is_combat(table: Table, across: Scale) -> bool:
    """Rows of numbers may be turns; and named columns may be a result and its note."""
    block = table.block
    if across.key == "rows":
        has_sides = block.split or any(parse_tint(t).tone in SIDES for t in block.tints.values())
        return across.axis.kind == "odds" or bool(has_sides)
    if across.axis.kind != "label":
        return True
    own = [{table.grid.rows[r][label.index].text for r in table.body} for label in across.labels]
    others = (set().union(*own[:n], *own[n + 1 :]) for n in range(len(own)))
    return all((texts - {""}) & rest for texts, rest in zip(own, others, strict=True))


@dataclass(frozen=True)
class Series:
    """`direction` is 1 if it should rise, -1 if it should fall, and 0 if nothing says."""

    name: str
    tone: str
    chances: tuple[Fraction, ...]
    direction: int

    @property
    def dips(self) -> list[int]:
        """The columns that turn against the trend."""
        steps = enumerate(pairwise(self.chances), 1)
        return [n for n, (before, now) in steps if (now - before) * self.direction < 0]

    @property
    def stalls(self) -> list[int]:
        """The one column that stands still, far from either limit, where all others move on."""
        steps = list(enumerate(pairwise(self.chances), 1))
        still = [n for n, (before, now) in steps if before == now]
        alone = len(still) == 1 and len(steps) > 3 and self.direction and not self.dips
        return still if alone and Fraction(1, 5) < self.chances[still[0]] < Fraction(4, 5) else []


def leaning(tint: Tint | None) -> int:
    """Below zero for the attacker's losses, and above it for the defender's."""
    return _FACING.get(tint.tone, 0) * tint.weight if tint else 0


def series_of(block: Block, tally: Tally) -> list[Series]:
    tints = tints_of(block, tally.results)
    families = _families(block, tally.results)
    found: list[Series] = []
    for tone, name in _TONES.items():
        own = {result: tint.weight for result, tint in tints.items() if tint.tone == tone}
        if own:
            whole = _series(name, tone, tally, own, None)
            found += [whole, *_heaviest(block, tally, families, own, whole)]
    if not found:
        for family, numbers in families.items():
            found += _thresholds(family, numbers, "", tally, None)
    unique = {(series.tone, series.chances): series for series in reversed(found)}
    return [series for series in found if series in unique.values()][:MOST_SERIES]


def _heaviest(
    block: Block,
    tally: Tally,
    families: dict[Family, dict[str, int]],
    weights: dict[str, int],
    whole: Series,
) -> Iterator[Series]:
    """A lighter result gives way to a heavier, so only the heaviest must keep to the trend."""
    tints = {str(code): parse_tint(tint) for code, tint in block.tints.items()}
    own = [
        (tints[code].weight, "#" in code, (side, code))
        for side, code in families
        if code in tints
        and whole.tone == (side if tints[code].tone == "same" else tints[code].tone)
    ]
    if own and max(own)[1]:
        family = max(own)[2]
        yield from _thresholds(family, families[family], whole.tone, tally, whole.direction)
        return
    for least in sorted(set(weights.values()))[1 : MOST_STEPS + 1]:
        name = next(result for result, weight in weights.items() if weight == least)
        members = [result for result, weight in weights.items() if weight >= least]
        more = "" if len(members) == 1 else " or more"
        yield _series(name + more, whole.tone, tally, members, whole.direction)


def _thresholds(
    family: Family, numbers: dict[str, int], tone: str, tally: Tally, direction: int | None
) -> Iterator[Series]:
    side, code = family
    for least in sorted(set(numbers.values()) - {0})[:MOST_STEPS]:
        name = f"{side.capitalize()} {code.replace('#', str(least))}".strip()
        members = [result for result, number in numbers.items() if number >= least]
        more = " or more" if max(numbers.values()) > least else ""
        series = _series(name + more, tone or side, tally, members, direction)
        direction = series.direction
        yield series


def _series(
    name: str, tone: str, tally: Tally, results: Iterable[str], direction: int | None
) -> Series:
    own = set(results)
    chances = tuple(
        sum((chance for result, chance in column.items() if result in own), Fraction(0))
        for column in tally.columns
    )
    if direction is None:
        direction = _direction(chances, declared=bool(tone)) if tally.ordered else 0
    return Series(name, tone, chances, direction)


def _direction(chances: tuple[Fraction, ...], *, declared: bool) -> int:
    """A result that is likeliest in the middle columns has no trend, and neither has noise."""
    sign = (chances[-1] > chances[0]) - (chances[-1] < chances[0])
    rising = chances[:: sign or 1]
    against = sum(now < before for before, now in pairwise(rising))
    if declared:
        return sign if 2 * against < len(chances) - 1 else 0
    at_ends = rising[0] == min(rising) and rising[-1] == max(rising)
    return sign if at_ends and against <= 1 else 0


def _families(block: Block, results: Iterable[str]) -> dict[Family, dict[str, int]]:
    """For each code, the results that have it, each with its number."""
    families: dict[Family, dict[str, int]] = defaultdict(dict)
    keys = [*block.tints, *block.legend]
    for result in results:
        for side, part in by_side(result, block.split).items():
            for code, number in _codes(plain(part), keys):
                families[side, code][result] = families[side, code].get(result, 0) + number
    return families


def _codes(text: str, keys: Sequence[str]) -> list[tuple[str, int]]:
    if text in ("", "-"):
        return []
    if keys and (codes := split_codes(text, keys)):
        return [(code.key, sum(code.numbers) if code.numbers else 1) for code in codes]
    if re.fullmatch(r"(?:[^\W\d_]{1,3}\d{1,3})+|\d{1,3}", text):
        return [(f"{letters}#", int(n)) for letters, n in re.findall(r"(\D*)(\d+)", text)]
    return [(text, 1)]


@dataclass(frozen=True)
class Chart:
    block: Block
    tally: Tally
    pen: Pen

    def groups(self) -> Iterator[Group]:
        pen, tally = self.pen, self.tally
        has_trends = tally.ordered or len(tally.results) > FEW_RESULTS
        series = series_of(self.block, tally) if has_trends else []
        title = ": ".join(filter(None, (f"Chances by {tally.noun}", tally.name)))
        how = f" · {tally.dice} with no modifiers"
        heading = replace(pen.heading(title), runs=(pen.run(title), pen.run(how, "ref")))
        total = len(tally.columns)
        most = max(int((pen.width - NAME_WIDTH) // LEAST_COLUMN), 1)
        each = ceil(total / ceil(total / most))
        for start in range(0, total, each):
            columns = range(start, min(start + each, total))
            table, breaks = self._table(columns, each, series), self._breaks(series, columns)
            yield Group((table,), above=() if start else (heading,), below=tuple(breaks))

    @cached_property
    def _styles(self) -> dict[str, str]:
        """Each result's colour, from the foot of a stack to its top."""
        tints = tints_of(self.block, self.tally.results)
        order = sorted(self.tally.results, key=lambda result: leaning(tints.get(result)))
        if not any(map(leaning, tints.values())):
            return {result: f"shade-{n * SHADES // len(order)}" for n, result in enumerate(order)}
        heaviest = max(3, *(tint.weight for tint in tints.values()))
        return {
            result: f"{tint.tone} level-{max(ceil(3 * tint.weight / heaviest), 1)}"
            if (tint := tints.get(result))
            else ""
            for result in order
        }

    def _table(self, columns: range, each: int, series: Sequence[Series]) -> Ruled:
        pen, tally = self.pen, self.tally
        width = min((pen.width - NAME_WIDTH) / each, WIDEST_COLUMN)
        least = min(chance for column in tally.columns for chance in column.values())
        height = max(
            min(1.5 * LABEL_HEIGHT / least, EACH_RESULT * len(self._styles), HIGHEST), LOWEST
        )
        stacks = [self._stack(tally.columns[c], width, height) for c in columns]
        names = ["Each result", *["Not labelled above"] * any(rest for _, rest in stacks)]
        trends = list(enumerate(series, len(names) + 1))
        boxes = [pen.box(name, row, 0, "name") for row, name in enumerate(names, 1)]
        boxes += (pen.box(one.name, row, 0, "name") for row, one in trends)
        bars: dict[Box, Sequence[Bar]] = {}
        for place, (c, (stack, rest)) in enumerate(zip(columns, stacks, strict=True), 1):
            boxes.append(pen.box(tally.labels[c], 0, place, "head"))
            boxes += [pen.box("\n".join(rest), 2, place, "rest")] * (len(names) > 1)
            bars[Box((), 1, place, role="stack")] = stack
            for row, one in trends:
                level = float(one.chances[c] / (max(one.chances) or 1))
                bars[self._gauge(one, c, row, place)] = [Bar(GAUGE_HEIGHT * level, "level")]
        spare = pen.width - NAME_WIDTH - width * len(columns)
        widths = (NAME_WIDTH, *[width] * len(columns), *[spare] * (spare > 1))
        return Ruled((*boxes, *bars), 1, "chart", widths=widths, size=SIZE, ticks=0, bars=bars)

    def _stack(
        self, chances: Mapping[str, Fraction], width: float, height: float
    ) -> tuple[list[Bar], list[str]]:
        """The bars from the top down, and the labels that do not fit in theirs."""
        bars, rest, fonts = [], [], self.pen.setter.breaker.fonts
        for result in (result for result in reversed(self._styles) if result in chances):
            name, share = " ".join(result.split()) or "(empty)", percent(chances[result])
            label = self.pen.para(self.pen.run(name, bold=True), f" ({share})")
            wide = fonts.width(label.text, BOLD, False) * BAR_SIZE > width - 8
            tall = float(height * chances[result])
            fits = tall >= LABEL_HEIGHT and not wide
            bars.append(Bar(tall, f"bar {self._styles[result]}", label if fits else None))
            rest += [] if fits else [f"{name} ({share})"]
        return bars, rest

    def _gauge(self, series: Series, column: int, row: int, place: int) -> Box:
        word = " dip" if column in series.dips else " flat" if column in series.stalls else ""
        para = self.pen.para(percent(series.chances[column]), self.pen.run(word, "turn", bold=True))
        style = f"of-{series.tone}{' broken' * bool(word)}"
        return Box((para,), row, place, role="gauge", style=style)

    def _breaks(self, series: Sequence[Series], columns: range) -> Iterator[Para]:
        labels = self.tally.labels
        for one in series:
            trend = "rises" if one.direction > 0 else "falls"
            for c in (c for c in (*one.dips, *one.stalls) if c in columns):
                before, now = one.chances[c - 1 : c + 1]
                said = f"goes from {before} at {labels[c - 1]} to {now} at {labels[c]}"
                if before == now:
                    said = f"stays at {now} from {labels[c - 1]} to {labels[c]}"
                lead = self.pen.run("Flat. " if before == now else "Dip. ", "turn", bold=True)
                words = f"The chance of “{one.name}” {said}, against a trend that {trend}."
                yield self.pen.para(lead, words, kind="text")
