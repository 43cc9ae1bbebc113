"""Drawing a table's chances: a stack of results for each column, and the trends under them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil

from aidgen.model.block import Block
from aidgen.proof.chances import Series, Tally, leaning, series_of
from aidgen.proof.pen import Pen
from aidgen.proof.tables import Bar, Group, Ruled
from aidgen.sheet.content.paras import BOLD, Para
from aidgen.sheet.parts import Box
from aidgen.sheet.parts.chances import percent
from aidgen.sheet.parts.grid import tints_of

SIZE, BAR_SIZE = 8.5, 7  # of type
LABEL_HEIGHT = 7.9  # the least that a bar's label fits in
LOWEST, HIGHEST, EACH_RESULT = 90, 290, 30  # the height of a stack
GAUGE_HEIGHT = 13
NAME_WIDTH, LEAST_COLUMN, WIDEST_COLUMN = 96, 42, 110
FEW_RESULTS = 4  # in named columns, the stacks alone say enough of so few
SHADES = 8  # for a table that does not say who suffers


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
