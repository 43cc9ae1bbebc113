"""The exact chance of each result, by looking up every roll."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod

from aidgen.findings import AidgenError, Finding, warning
from aidgen.model.pack import Pack
from aidgen.model.table import Label, Table
from aidgen.resolution.chain import Chain, no_dice
from aidgen.resolution.effects import with_effects
from aidgen.resolution.layout import Layout, layout_of
from aidgen.resolution.outcome import outcome
from aidgen.resolution.plan import Plan
from aidgen.resolution.scales import Scale
from aidgen.resolution.seek import assumed
from aidgen.resolution.situation import ALSO, LEADS_TO, Resolution, Situation, refusal

NO_RESULT = "(not on the table)"
MAX_OUTCOMES = 20_000


@dataclass(frozen=True)
class Chances:
    """`odds` adds up to one. Rolls that the table has no result for each leave a warning."""

    odds: dict[str, Fraction]
    steps: tuple[str, ...]
    warnings: tuple[Finding, ...] = ()


def chances_of(chain: Chain, situation: Situation) -> Chances:
    chain.check_modifiers(situation)
    known: dict[str, Chances] = {}

    def of(table: str, path: tuple[str, ...]) -> Chances:
        if table in path:
            circle = LEADS_TO.join((*path, table))
            mend = "Ask for one roll with resolve."
            raise refusal(f"the tables lead in a circle, with no list of results: {circle}.", mend)
        if table not in known:
            known[table] = work_out(table, (*path, table))
        return known[table]

    def work_out(table: str, path: tuple[str, ...]) -> Chances:
        plan = chain.plan(table, situation, has_roll=False)
        odds: dict[str, Fraction] = defaultdict(Fraction)
        refused: list[Finding] = []
        later: list[Finding] = []
        for resolution, chance in falls(plan):
            if isinstance(resolution, Finding):
                refused.append(resolution)
                odds[NO_RESULT] += chance
                continue
            # Beside another row's result, a roll again has no end, and is refused as a circle.
            overlaps = ALSO in resolution.result and any(s.axis.overlap for s in plan.layout.scales)
            if resolution.leads_to == (table,) and not overlaps:
                continue
            further = [of(following, path) for following in resolution.leads_to]
            later += [doubt for chances in further for doubt in chances.warnings]
            if len(odds) + prod(len(chances.odds) for chances in further) > MAX_OUTCOMES + 1:
                raise _too_many(table)
            for ends in product(*(chances.odds.items() for chances in further)):
                results = LEADS_TO.join([resolution.result, *(result for result, _ in ends)])
                odds[results] += prod((share for _, share in ends), start=chance)
        if list(odds) == [NO_RESULT]:
            raise AidgenError(refused[0])
        if not odds:
            raise refusal(f"every result of {table} leads back to it.", 'Look under "then".')
        # A result that says to roll again drops out, and the others share its chance.
        whole = sum(odds.values())
        steps = [
            *plan.steps,
            *(f"Roll {scale.axis.dice}{assumed(scale.axis.dice)}." for scale in plan.rolled),
        ]
        warnings = [warning(f.code, f.message, f.place, f.mend) for f in refused]
        shares = {result: chance / whole for result, chance in odds.items()}
        return Chances(shares, tuple(steps), tuple(dict.fromkeys([*warnings, *later])))

    return of(chain.first, ())


@dataclass(frozen=True)
class Column:
    """A column, or a row, that is chosen and not rolled. `situation` asks `chances_of` for it."""

    label: Label | None  # None where the table leaves nothing to choose
    name: str
    situation: Situation
    plan: Plan

    @cached_property
    def odds(self) -> dict[str, Fraction]:
        """The chance of each result, from the lowest roll up, with no modifiers and no `then`."""
        odds: dict[str, Fraction] = defaultdict(Fraction)
        for found, chance in falls(self.plan):
            odds[NO_RESULT if isinstance(found, Finding) else found.result] += chance
        return dict(odds)


@dataclass(frozen=True)
class Spread:
    """One way to cross a roll with a choice. A table has one for each header or heading."""

    under: str  # the names of that header and heading; empty where the table has but one
    across: Scale | None  # what is chosen
    rolled: tuple[Scale, ...]  # two where two rolls cross; of bands in cells, the first line
    columns: tuple[Column, ...]  # in printed order

    @property
    def shares(self) -> dict[int, Fraction] | None:
        """The chance of each rolled label, by its index in the grid, if every roll finds one."""
        scale = self.rolled[0]
        if scale.key == "cells" or scale.axis.natural or scale.dice is None:
            return None
        shares = {label.index: Fraction(0) for label in scale.labels}
        for roll, chance in scale.dice.chances().items():
            found = scale.holding(roll)
            if not found or (found[1:] and not scale.axis.overlap):
                return None
            for label in found:
                shares[label.index] += chance
        return shares


def chances_by_column(pack: Pack, table: Table) -> list[Spread]:
    """The unmodified chances of a whole table; none unless it is clear what dice are rolled."""
    # Whether a d10 is read from 0 depends on all its modifiers, wherever they are printed.
    layout = layout_of(Table(with_effects(pack, table.block), table.grid))
    spreads = (_spread(pack, layout, *pair) for pair in product(layout.rows, layout.columns))
    return [spread for spread in spreads if spread]


def _spread(pack: Pack, layout: Layout, rows: Scale, columns: Scale) -> Spread | None:
    under = ", ".join(scale.name for scale in (rows, columns) if scale.name)
    start = Situation(under=under or None)
    dice = [scale for scale in (rows, columns) if scale.axis.kind == "roll"]
    across = next((s for s in (columns, rows) if s.axis.kind != "roll" and s.labels), None)
    if layout.cells:
        across = rows if layout.across else columns
    if across is None:
        found = [Column(None, "", start, Plan(pack, layout, {}, dice))]
    else:
        found = []
        for label in across.labels:
            name = across.name_of(label)
            bands = [line for line in layout.cells if line.name == across.address(label)]
            situation = replace(start, row=name) if across is rows else replace(start, column=name)
            plan = Plan(pack, layout, {across.key: [label]}, bands if layout.cells else dice)
            found.append(Column(label, name, situation, plan))
    found = [column for column in found if _can_roll(column.plan.rolled)]
    return Spread(under, across, tuple(found[0].plan.rolled), tuple(found)) if found else None


def _can_roll(scales: Sequence[Scale]) -> bool:
    totals = [len(scale.dice.chances()) if scale.dice and scale.labels else 0 for scale in scales]
    is_clear = not any(scale.unclear for scale in scales)
    return bool(scales) and is_clear and 0 < prod(totals) <= MAX_OUTCOMES


def falls(plan: Plan) -> Iterator[tuple[Resolution | Finding, Fraction]]:
    """Each way that the dice can fall: its result, or why it has none, and its chance."""
    dice = []
    for scale in plan.rolled:
        if scale.dice is None:
            raise no_dice(scale)
        dice.append(scale.dice.chances().items())
    if prod(map(len, dice)) > MAX_OUTCOMES:
        raise _too_many(plan.layout.table.block.id)
    for fall in product(*dice):
        chance = prod((share for _, share in fall), start=Fraction(1))
        try:
            yield outcome(plan, [roll for roll, _ in fall]), chance
        except AidgenError as fault:
            yield fault.findings[0], chance


def _too_many(table: str) -> AidgenError:
    message = f"{table} can fall in more than {MAX_OUTCOMES:,} ways."
    return refusal(message, "Ask for one roll with resolve.", code="too-large")
