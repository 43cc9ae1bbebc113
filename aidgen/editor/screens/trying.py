"""Try a table: what a table's lookup takes, and what comes of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from itertools import product

from aidgen.api.resolve import odds, resolve
from aidgen.editor.calls import reads
from aidgen.editor.screens.table.showing import drawn
from aidgen.editor.shelf import OpenPack
from aidgen.findings import Address, AidgenError, Finding
from aidgen.model.lookup import EFFECTS
from aidgen.model.pack import Pack
from aidgen.model.table import Label
from aidgen.notation.amounts import parse_shift
from aidgen.resolution.chain import Chain
from aidgen.resolution.chances import falls
from aidgen.resolution.layout import Layout, layout_of, table_named
from aidgen.resolution.modifiers import named
from aidgen.resolution.plan import Plan, in_words
from aidgen.resolution.scales import Scale, rank
from aidgen.resolution.situation import LEADS_TO, Resolution, Situation


@dataclass(frozen=True)
class Choice:
    """A row or a column that the player names, or that `strengths` may lead to."""

    key: str  # row or column
    title: str
    labels: list[tuple[str, str]]  # each as a lookup names it, and as it is shown
    start: str
    strengths: str  # odds, difference or number; empty if the label can only be named
    is_optional: bool  # without it, the whole row is the result


@dataclass(frozen=True)
class Condition:
    """A modifier. It `takes` a tick, a count of times, or an amount from `low` to `high`."""

    name: str
    words: str
    group: str
    effects: dict[str, str]
    excludes: Sequence[str]
    takes: str
    low: int | None = None
    high: int | None = None


@dataclass(frozen=True)
class Share:
    """A result, with its chance and the cells that give it."""

    result: str
    words: str  # the result, as it reads
    chance: float
    fraction: str
    meaning: list[str]
    cells: list[Address]


@dataclass
class Answer:
    steps: Sequence[str] = ()
    lines: dict[str, list[int]] = field(default_factory=dict)  # the rows and columns before dice
    dice: list[str | None] = field(default_factory=list)  # `None` where the table names none
    chances: list[Share] = field(default_factory=list)
    results: list[Resolution] = field(default_factory=list)  # and those that the first leads to
    trouble: list[Finding] = field(default_factory=list)


@reads
def tables(pack: OpenPack) -> dict[str, object]:
    loaded = pack.loaded()
    blocks = [block for block in loaded.blocks if block.grid or block.cards]
    return {
        "tables": [
            {
                "id": block.id,
                "title": block.title,
                "rolled": not block.grid or _has_dice(loaded, block.id),
            }
            for block in blocks
        ],
        "house_rules": any(entry.authority == "house" for entry in pack.written().errata),
    }


def _has_dice(pack: Pack, table: str) -> bool:
    return any(scale.dice for scale in layout_of(table_named(pack, table)).scales)


@reads
def form(
    pack: OpenPack, table: str, under: str | None = None, house_rules: bool = False
) -> dict[str, object]:
    """What can be said of the situation, for this table and for those that it leads to."""
    loaded = pack.loaded(house_rules=True) if house_rules else pack.loaded()
    chain = Chain(loaded, table)
    blocks = [block for block in chain.blocks if block.grid or block.cards]
    layouts = [chain.layout(block.id) for block in blocks]
    sets = next(filter(None, map(_sets, layouts)), {})
    under = under if under in sets else next(iter(sets), None)
    choices: dict[str, Choice] = {}
    for layout in layouts:
        for choice in _choices(layout, under, is_later=layout is not layouts[0]):
            choices.setdefault(choice.key, choice)
    conditions = {c.name: c for layout in layouts for c in _conditions(loaded, layout)}
    first = layouts[0]
    return {
        "sets": list(sets),
        "under": under,
        "choices": list(choices.values()),
        "modifiers": list(conditions.values()),
        "shifts": any(scale.axis.kind in ("odds", "range") for scale in first.scales),
        "is_deck": not blocks[0].grid,
        "tables": {layout.table.block.id: _picture(loaded, layout) for layout in layouts},
    }


def _picture(pack: Pack, layout: Layout) -> dict[str, object]:
    table = layout.table
    return {
        "title": table.block.title,
        "header": table.header,
        "cells": list(drawn(pack, table).values()),
        "rolled": bool(table.block.grid) and any(s.axis.kind == "roll" for s in layout.scales),
    }


def _sets(layout: Layout) -> dict[str, tuple[Scale, Scale]]:
    """Each header or heading that can be read under, where there is more than one."""
    pairs = list(product(layout.rows, layout.columns))
    names = [", ".join(scale.name for scale in pair if scale.name) for pair in pairs]
    return dict(zip(names, pairs, strict=True)) if pairs[1:] else {}


def _choices(layout: Layout, under: str | None, *, is_later: bool) -> Iterator[Choice]:
    rows, columns = _sets(layout).get(under or "", (layout.rows[0], layout.columns[0]))
    scales = [rows if layout.across else columns] if layout.cells else [columns, rows]
    scales = [scale for scale in scales if scale.axis.kind != "roll" or layout.cells]
    # As in the lookup, strengths go to the odds before a range.
    weighed = (s for kind in ("odds", "range") for s in scales if s.axis.kind == kind)
    takes_strengths = next(weighed, None)
    for scale in reversed(scales):
        labels = [(scale.name_of(label), str(label.cell.text)) for label in scale.labels]
        is_plain = scale.axis.kind == "label"
        if len(labels) <= is_plain:
            continue
        is_optional = is_plain and scale is columns and not layout.cells
        is_rolled = rows.axis.kind == "roll"
        usual = labels[len(labels) // 2 if scale.axis.kind == "odds" else 0][0]
        start = scale.axis.default or ("" if is_optional and not is_rolled else usual)
        title = f"{layout.table.block.title}: " * is_later + _title(scale)
        strengths = _strengths(scale) if scale is takes_strengths else ""
        shown = [(name, name if " / " in name or not text else text) for name, text in labels]
        yield Choice(scale.noun, title, shown, start, strengths, is_optional)


def _title(scale: Scale) -> str:
    """The words that the table itself has over these labels."""
    table, header = scale.table, scale.table.grid.rows[: scale.table.header]
    if scale.key == "rows":
        over = [row[0].text for row in header] if not table.block.columns.alternatives else []
    else:
        above = (row[scale.labels[0].index] for row in header[:-1])
        over = [cell.text for cell in above if cell.columns >= len(scale.labels)]
    usual = "Odds" if scale.axis.kind == "odds" else scale.noun.capitalize()
    return str(scale.axis.title or next(filter(None, reversed(over)), usual))


def _strengths(scale: Scale) -> str:
    if scale.axis.kind == "odds":
        return "odds"
    is_signed = any(re.match(r"[^\d]*[-+−–]\d", label.cell.text) for label in scale.labels)
    has_defender = any(modifier.defend for modifier in scale.table.block.modifiers)
    return (
        "difference" if has_defender or (is_signed and rank(scale.rising[0])[0] <= 0) else "number"
    )


def _conditions(pack: Pack, layout: Layout) -> Iterator[Condition]:
    block = layout.table.block
    for name, modifier in named(block).items():
        words = in_words(modifier.when, pack, block)
        effects = {key: str(own) for key in EFFECTS if (own := getattr(modifier, key))}
        amounts = [parse_shift(own) for own in (modifier.roll, modifier.shift) if own]
        told = name, words, modifier.group or "", effects, modifier.excludes
        if varying := next((amount for amount in amounts if amount.fixed is None), None):
            yield Condition(*told, "amount", varying.low, varying.high)
        else:
            yield Condition(*told, "count", 0) if modifier.each else Condition(*told, "tick")


@reads
def look(
    pack: OpenPack,
    table: str,
    situation: Situation,
    roll: str | None = None,
    seed: str | None = None,
    house_rules: bool = False,
) -> Answer:
    """As much as the table can say. The dice are given as `roll`, or rolled from a `seed`."""
    loaded = pack.loaded(house_rules=True) if house_rules else pack.loaded()
    answer, given = Answer(), asdict(situation)
    try:
        chain = Chain(loaded, table)
        plan = chain.plan(table, situation, has_roll=bool(chain.layout(table).cells))
        answer.steps = plan.steps
        answer.dice = [scale.axis.dice for scale in plan.rolled]
        for key, stops in plan.stops.items():
            answer.lines[key] = [stop.index for stop in stops if isinstance(stop, Label)]
        if roll or (seed and all(answer.dice)) or not plan.rolled:
            rolls = re.split(r"[\s,;]+", roll.strip(" ,;")) if roll and plan.rolled else None
            answer.results = resolve(loaded, table, roll=rolls, seed=seed or 0, **given).chain
    except AidgenError as fault:
        answer.trouble += fault.findings
    if answer.dice and all(answer.dice):
        try:
            chances = odds(loaded, table, **given)
            answer.chances = _shares(chain, plan, situation, chances.odds)
            answer.trouble += chances.warnings
        except AidgenError as fault:
            answer.trouble += fault.findings
    answer.trouble = list({found.message: found for found in answer.trouble}.values())
    return answer


def _shares(
    chain: Chain, plan: Plan, situation: Situation, chances: dict[str, Fraction]
) -> list[Share]:
    """A result that leads to another table has the meanings of both."""
    pack, first = chain.pack, chain.first
    meanings: dict[str, dict[str, None]] = {}
    cells: dict[str, list[Address]] = {}
    plans = {first: plan}
    waiting = [first]
    for name in waiting:
        for found, _ in falls(plans[name]):
            if isinstance(found, Resolution):
                meanings.setdefault(found.result, {}).update(dict.fromkeys(found.meaning))
                cells.setdefault(found.result, []).extend([found.at] * (name == first))
                for later in (own for own in found.leads_to if own not in plans):
                    plans[later] = chain.plan(later, situation, has_roll=False)
                    waiting.append(later)
    table, shares = plan.layout.table, []
    prose = {
        str(c.text): in_words(c.text, pack, table.block) for c in table.grid.cells() if c.prose
    }
    for outcome, chance in chances.items():
        parts = [outcome] if outcome in meanings else outcome.split(LEADS_TO)
        meaning = [line for part in parts for line in meanings.get(part, ())]
        words = prose.get(parts[0], parts[0]), *parts[1:]
        own = cells.get(parts[0], [])
        shares.append(
            Share(outcome, LEADS_TO.join(words), float(chance), str(chance), meaning, own)
        )
    return shares
