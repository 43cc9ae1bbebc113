"""One lookup in one table: a plan of all that is settled before the dice, and then its outcome."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from aidgen.findings import Address, suggest
from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.prose import fill_values, without_markup
from aidgen.model.slots import cell_slot
from aidgen.model.table import Label, Table
from aidgen.model.text import Text
from aidgen.model.tints import parse_split
from aidgen.notation import NotationError
from aidgen.notation.bands import parse_band, without_unit
from aidgen.notation.codes import Code, is_mark, read_cell
from aidgen.notation.numbers import parse_number, written
from aidgen.notation.odds import parse_odds
from aidgen.resolution import modifiers, seek
from aidgen.resolution.layout import Layout, layout_of
from aidgen.resolution.modifiers import Applied
from aidgen.resolution.scales import Key, Scale
from aidgen.resolution.seek import Stop
from aidgen.resolution.situation import Resolution, Situation, refusal

_MARKS = {
    "correction": "Corrected",
    "question": "Open question",
    "assumption": "Assumption",
    "clarification": "Clarification",
}
_SINGULAR = re.compile(r"(?<![\d.,/])1 (hex(?=e)|loss(?=e)|step|unit|point|column|hit|turn)e?s\b")


@dataclass
class Plan:
    """`rolled` are the scales that dice decide; the roll modifier goes to the first of them."""

    pack: Pack
    layout: Layout
    stops: dict[Key, Stop] = field(default_factory=dict)
    rolled: list[Scale] = field(default_factory=list)
    drm: int = 0
    steps: list[str] = field(default_factory=list)

    @property
    def automatic(self) -> bool:
        """Whether the lookup has left the table for a result that needs no dice."""
        return any(not isinstance(stop, Label) for stop in self.stops.values())


def plan_lookup(pack: Pack, table: Table, situation: Situation, *, has_roll: bool) -> Plan:
    plan = Plan(pack, layout_of(table))
    block = plan.layout.table.block
    words = {n: _spoken(m.when, pack, block).rstrip(".") for n, m in modifiers.named(block).items()}
    found = modifiers.applied(block, situation.modifiers, words)
    given: dict[Key, str | None] = {"rows": situation.row, "columns": situation.column}
    scales = _scales(plan.layout, situation)
    in_cells = _reads_cells(plan.layout, situation, has_roll=has_roll)
    if in_cells:
        scales = [scales[0 if plan.layout.across else 1]]
    for scale in scales:
        if not scale.labels and (scale.key == "rows" or scale.axis.kind != "label"):
            mend = f'Check the labels against the "kind" of its {scale.key}.'
            raise refusal(f"{scale.title} has no {scale.noun} that a lookup can reach.", mend)
    free = [scale for scale in scales if given[scale.key] is None]
    if not in_cells:
        plan.rolled = [scale for scale in free if scale.axis.kind == "roll"]
        if has_roll and all(scale.axis.kind != "roll" for scale in scales):
            plan.rolled = [scale for scale in free if scale.axis.kind == "range"][:1]
    chosen = [scale for scale in scales if scale not in plan.rolled]
    _settle(plan, chosen, given, situation, found)
    if in_cells:
        plan.rolled = _line_of_bands(plan, scales[0])

    amounts = modifiers.terms(found, "roll", situation.drm, plan.steps)
    plan.drm = modifiers.net(amounts, block.caps.roll, "roll modifier", plan.steps)
    if plan.drm and not plan.rolled and any(scale.axis.kind == "roll" for scale in scales):
        mend = "Give the dice with --roll, or leave the roll modifiers out."
        raise refusal("a roll modifier cannot move a row or column that is named outright.", mend)
    if plan.automatic:
        plan.rolled = []
    return plan


def _scales(layout: Layout, situation: Situation) -> list[Scale]:
    """The rows and the columns to read, where the table offers several sets of either."""
    if situation.under is not None and len(layout.rows) == len(layout.columns) == 1:
        raise refusal(f"{layout.table.block.id} has only one header.", "Leave --under out.")
    chosen = []
    for choices in (layout.rows, layout.columns):
        names = [scale.name for scale in choices]
        wanted = [situation.under or "", *(situation.under or "").split(",")]
        found = [n for name in wanted for n in seek.matching(name, [(own,) for own in names])]
        if len(choices) > 1 and not found:
            message = f"{layout.table.block.id} has {len(names)} sets of {choices[0].key}."
            raise refusal(message, f"Name one with --under. {suggest(wanted[0], names)}")
        chosen.append(choices[found[0] if found else 0])
    return chosen


def _reads_cells(layout: Layout, situation: Situation, *, has_roll: bool) -> bool:
    """Whether the roll is looked for among the cells, so that a label is the result."""
    answer = situation.column if layout.across else situation.row
    return bool(layout.cells) and answer is None and (has_roll or bool(layout.cells[0].dice))


def _line_of_bands(plan: Plan, across: Scale) -> list[Scale]:
    stop, lines = plan.stops.get(across.key), plan.layout.cells
    if isinstance(stop, Label):
        lines = [line for line in lines if line.name == seek.address_name(across, stop)]
    elif stop is not None:
        return []
    if len(lines) != 1 or not lines[0].labels:
        mend = suggest("", (line.name for line in plan.layout.cells if line.labels))
        raise refusal(f"{across.title} needs --{across.noun} to name a line of bands.", mend)
    return lines


def _settle(
    plan: Plan,
    scales: Sequence[Scale],
    given: dict[Key, str | None],
    situation: Situation,
    found: Sequence[Applied],
) -> None:
    """Find the label on each scale that the dice do not decide."""
    block, steps = plan.layout.table.block, plan.steps
    # Strengths and shifts go to the odds, else to a range; and to the columns before the rows.
    kinds = ("odds", "range", "label", "roll")
    ranked = sorted(scales, key=lambda scale: (kinds.index(scale.axis.kind), scale.key == "rows"))
    weighed = next(
        (s for s in ranked if s.axis.kind in ("odds", "range") and given[s.key] is None), None
    )
    has_strength = situation.attack is not None or situation.defend is not None
    if has_strength and weighed is None:
        mend = (
            'Strengths need rows or columns of "kind: odds" or "kind: range", not named outright.'
        )
        raise refusal(f"{block.id} has no use for --attack or --defend here.", mend)
    for one in found:
        for side in ("attack", "defend"):
            if getattr(one.modifier, side) and getattr(situation, side) is None:
                raise refusal(f'"{one.name}" changes a strength.', f"Give it with --{side}.")
    starts: dict[Key, Stop | int | None] = {
        scale.key: _by_strength(scale, situation, found, steps)
        if has_strength and scale is weighed
        else _named(scale, given[scale.key], steps)
        for scale in scales
    }
    moving = next((s for s in ranked if s.key == "columns" or s.axis.kind != "label"), None)
    moving = weighed if has_strength else moving or next(iter(ranked), None)
    amounts = modifiers.terms(found, "shift", situation.shift, steps)
    total = modifiers.net(amounts, block.caps.shift, "shift", steps)
    if total and (moving is None or starts[moving.key] is None):
        raise refusal(f"{block.id} has no column to shift from.", "Name one with --column.")
    for scale in scales:
        if (start := starts[scale.key]) is not None:
            moves = seek.in_order(amounts, scale.axis.shifts) if total == sum(amounts) else [total]
            plan.stops[scale.key] = seek.shifted(
                scale, start, moves if scale is moving else [], steps
            )


def _by_strength(
    scale: Scale, situation: Situation, found: Sequence[Applied], steps: list[str]
) -> Stop | int:
    if situation.attack is None or (situation.defend is None and scale.axis.kind == "odds"):
        raise refusal(f"{scale.title} needs both strengths.", "Give --attack and --defend.")
    attack = modifiers.strength(situation.attack, "attack", found, steps)
    if situation.defend is None:
        return seek.by_number(scale, attack, "strength", steps)
    defend = modifiers.strength(situation.defend, "defend", found, steps)
    if scale.axis.kind == "odds":
        return seek.by_odds(scale, attack, defend, steps)
    steps.append(f"{written(attack)} less {written(defend)} is {written(attack - defend)}.")
    return seek.by_number(scale, attack - defend, "a difference of", steps)


def _named(scale: Scale, name: str | None, steps: list[str]) -> Stop | int | None:
    """`None` leaves the column open, for the whole row to be the result."""
    choices = [
        label.cell.text if scale.axis.alternatives else seek.address_name(scale, label)
        for label in scale.labels
    ]
    name = scale.axis.default if name is None else name
    if name is None and len(scale.labels) == 1 and scale.axis.kind == "label":
        return scale.labels[0]
    if name is None and scale.key == "columns" and scale.axis.kind == "label":
        return None
    if name is None:
        ways = "--attack and --defend, or " if scale.axis.kind == "odds" else ""
        mend = f"Give {ways}--{scale.noun}. {suggest('', choices)}{_if_rolls(scale)}"
        raise refusal(f"{scale.title} needs a {scale.noun}.", mend)
    if label := seek.by_name(scale, name):
        steps.append(f"{scale.noun.capitalize()} {choices[scale.labels.index(label)]}.")
        return label
    try:
        if scale.axis.kind == "odds":
            ratio = parse_odds(name).ratio
            return seek.by_odds(
                scale, Fraction(ratio.numerator), Fraction(ratio.denominator), steps
            )
        if scale.axis.kind != "label":
            return seek.by_number(scale, parse_number(without_unit(name)), "", steps)
    except NotationError:
        pass
    mend = suggest(name, choices) + _if_rolls(scale)
    raise refusal(f'{scale.title} has no {scale.noun} "{name}".', mend)


def _if_rolls(scale: Scale) -> str:
    numbered = any(label.cell.text[:1].isdigit() for label in scale.labels)
    if scale.axis.kind != "label" or not numbered:
        return ""
    example = "{kind: roll, dice: 1d6}" if scale.key == "rows" else "{kind: odds}"
    kinds = f'"{scale.key}: {example}" or "{scale.key}: {{kind: range}}"'
    return f" If the labels are numbers, declare them in the pack, as {kinds}."


def outcome(plan: Plan, rolls: Sequence[int]) -> Resolution:
    """`rolls` has the dice, before modifiers, for each scale of `plan.rolled`."""
    pack, table = plan.pack, plan.layout.table
    block, steps, stops = table.block, list(plan.steps), dict(plan.stops)
    for nth, (scale, roll) in enumerate(zip(plan.rolled, rolls, strict=True)):
        stops[scale.key] = _rolled(scale, roll, 0 if nth else plan.drm, steps)
    labels = {key: stop for key, stop in stops.items() if isinstance(stop, Label)}
    if band := labels.pop("cells", None):
        labels |= _answer(plan, band)
    texts, at = _results(plan, stops, labels)
    result = str(texts[0][1])
    if len(texts) > 1:
        result = "; ".join(f"{name}: {text}" for name, text in texts if text)
    for _, text in texts:
        steps.extend(_remarks(text, pack, block))
    meaning = [line for _, text in texts for line in _meaning(text, pack, block)]
    names = {key: str(label.cell.text) for key, label in labels.items()}
    if not table.header and "columns" in labels:
        names["columns"] = table.column_names[labels["columns"].index]
    meaning += [line for name in names.values() for line in _footnotes(name, pack, block)]
    return Resolution(
        str(block.id),
        result,
        names.get("rows"),
        names.get("columns"),
        tuple(steps),
        tuple(dict.fromkeys(meaning)),
        tuple(rolls),
        at=at,
        place=texts[0][1].place,
    )


def _rolled(scale: Scale, roll: int, drm: int, steps: list[str]) -> Stop:
    dice = scale.dice
    said = f"Roll {scale.axis.dice}{seek.assumed(scale.axis.dice)}" if dice else "Roll"
    for natural, result in scale.axis.natural.items():
        if roll in parse_band(natural, dice):
            steps.append(f"{said}: a natural {roll} gives {result}, whatever the modifiers.")
            return result
    modified = dice.moved(roll, drm) if dice else roll + drm
    steps.append(f"{said}: {roll}, {drm:+} makes {modified}." if drm else f"{said}: {roll}.")
    return seek.by_number(scale, Fraction(modified), "roll", steps)


def _answer(plan: Plan, band: Label) -> dict[Key, Label]:
    """The label that a band in the cells stands for."""
    table = plan.layout.table
    if plan.layout.across:
        return {
            "columns": Label(
                band.index, table.grid.rows[max(table.header - 1, 0)][band.index], None
            )
        }
    return {"rows": Label(band.index, table.grid.rows[band.index][0], None)}


def _results(
    plan: Plan, stops: dict[Key, Stop], labels: dict[Key, Label]
) -> tuple[list[tuple[str, Text]], Address]:
    """The text that is the result, or each cell of the row with its column; and the address."""
    table = plan.layout.table
    block = str(table.block.id)
    for key, stop in stops.items():
        if isinstance(stop, Text):
            axis = getattr(table.block, key)
            names: dict[int, Address] = {id(axis.below): ("below",), id(axis.above): ("above",)}
            names |= {id(text): ("natural", str(roll)) for roll, text in axis.natural.items()}
            return [("", stop)], (block, key, *names.get(id(stop), ()))
    if "cells" in stops:
        band = stops["cells"]
        assert isinstance(band, Label)
        answer = labels["columns" if plan.layout.across else "rows"].cell.text
        return [("", answer)], cell_slot(table, band.cell).address
    row = table.grid.rows[labels["rows"].index]
    if "columns" in labels or len(row) == 1:
        cell = row[labels["columns"].index if "columns" in labels else 0]
        return [("", cell.text)], cell_slot(table, cell).address
    cells = [cell for c, cell in enumerate(row) if c and cell.column == c] or [row[0]]
    whole = [(table.column_names[cell.column], cell.text) for cell in cells]
    return whole, (block, table.row_names[labels["rows"].index])


def _spoken(text: Text, pack: Pack, block: Block) -> str:
    """Prose as one plain line, with its values filled in."""
    return " ".join(without_markup(fill_values(text.shown, pack.values(block))).split())


def _meaning(result: str, pack: Pack, block: Block) -> Iterator[str]:
    """A result put into words, from its table's legend."""
    parts = [(result, "")]
    if block.split:
        separator, sides = parse_split(block.split)
        if result.count(separator) == 1:
            owners = [f"{side.capitalize()}, " for side in sides]
            parts = list(zip(result.split(separator), owners, strict=True))
    for part, owner in parts:
        for code in read_cell(part, tuple(block.legend)).codes:
            yield f"{owner}{_said(code, pack, block)}"


def _footnotes(label: str, pack: Pack, block: Block) -> Iterator[str]:
    codes = read_cell(label, tuple(block.legend)).codes
    return (_said(code, pack, block) for code in codes if is_mark(code.key))


def _said(code: Code, pack: Pack, block: Block) -> str:
    words = _spoken(block.legend[Text(code.key)], pack, block)
    numbers = list(code.numbers)
    if numbers:
        words = re.sub(
            r"#(?!\d)", lambda _: str(numbers.pop(0) if numbers[1:] else numbers[0]), words
        )
        words = _SINGULAR.sub(r"1 \1", words)
    return f"{code.text}: {words}"


def _remarks(text: Text, pack: Pack, block: Block) -> Iterator[str]:
    """What the errata say of this text."""
    for mark in text.marks:
        for erratum in pack.errata:
            if erratum.id == mark.erratum and mark.kind in _MARKS:
                was = f' from "{erratum.was}"' if erratum.now is not None else ""
                why = f": {_spoken(erratum.why, pack, block)}" if erratum.why else "."
                yield f"{_MARKS[mark.kind]}{was}{why}"
