"""The structure of a scale: gaps, overlaps, rows out of reach, and odds out of order."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import get_args

from aidgen.findings import Finding, warning
from aidgen.model.slots import cell_slot
from aidgen.model.table import Label
from aidgen.model.text import Text
from aidgen.notation.dice import Dice, from_zero
from aidgen.notation.numbers import written_stretch
from aidgen.resolution.layout import Layout
from aidgen.resolution.modifiers import reach, reachable
from aidgen.resolution.scales import End, Scale, natural_rolls, rank

Run = tuple[float, float]


def scale_findings(layout: Layout) -> Iterator[Finding]:
    # Where two rolls cross, the modifiers go to the first.
    rolled = next((scale.key for scale in layout.scales if scale.axis.kind == "roll"), None)
    for scale in layout.scales:
        if scale.axis.kind == "odds":
            yield from _odds_order(scale)
        elif scale.bands:
            yield from () if scale.axis.overlap else _overlaps(scale)
            yield from _holes(scale)
            if scale.unclear:
                yield _at(scale, scale.last("below"), "unclear-dice", *scale.unclear)
            elif dice := scale.dice:
                modifiers = reach(scale.table.block) if scale.key == rolled else (0, 0)
                yield from _ends(scale, dice, modifiers)
    for scales in (layout.rows, layout.columns, layout.cells):
        yield from _idle_rules([scale for scale in scales if scale.labels])


def _idle_rules(scales: Sequence[Scale]) -> Iterator[Finding]:
    """`above` or `below` behind labels that are all open. Behind one, `clamp` is merely true."""
    for end in get_args(End) if scales else ():
        first = scales[0]
        rule: Text | None = getattr(first.axis, end)
        if rule and rule.lower() != "clamp" and all(scale.is_open(end) for scale in scales):
            name, label = str(first.table.block.id), first.last(end).cell.text
            message = (
                f'{name}: "{end}: {rule}" never applies and is not printed, '
                f'since the {first.noun} "{label}" takes in all {end} it.'
            )
            mend = f'Take "{end}" out, or give that label an end: 6:1 in place of 6:1+.'
            yield warning("unreachable", message, rule.place, mend, (name, first.key, end))


def _at(scale: Scale, label: Label, code: str, message: str, mend: str) -> Finding:
    address = cell_slot(scale.table, label.cell).address
    return warning(code, f"{scale.title}: {message}.", label.cell.text.place, mend, address)


def _numbers(scale: Scale, run: Run) -> str:
    low, high = (None if abs(end) == inf else int(end) for end in run)
    noun = "" if scale.axis.kind != "roll" else "roll " if low == high else "rolls "
    return noun + written_stretch(low, high)


def _real(scale: Scale, run: Run) -> Run | None:
    """The run, less the numbers at its ends that d66 does not have."""
    low, high = run
    if dice := scale.dice:
        while low <= high and abs(low) != inf and dice.skips(int(low)):
            low += 1
        while low <= high and abs(high) != inf and dice.skips(int(high)):
            high -= 1
    return (low, high) if low <= high else None


def _sweep(scale: Scale) -> Iterator[tuple[Label, float, Label, Run]]:
    """Each stretch in rising order, after the label that has reached furthest and how far."""
    runs = sorted(
        ((run, label) for label, band in scale.bands for run in band.runs),
        key=lambda pair: pair[0][0],
    )
    (_, reached), furthest = runs[0]
    for run, label in runs[1:]:
        yield furthest, reached, label, run
        if run[1] > reached:
            furthest, reached = label, run[1]


def _overlaps(scale: Scale) -> Iterator[Finding]:
    for earlier, reached, label, (low, high) in _sweep(scale):
        settled = earlier is label or scale.rounds_edge(earlier, label)
        if not settled and (shared := _real(scale, (low, min(high, reached)))):
            both = f'"{earlier.cell.text}" and "{label.cell.text}"'
            message = f"the {scale.key} {both} both cover {_numbers(scale, shared)}"
            mend = "Move the edge of one of them."
            if scale.axis.kind == "range" and shared[0] == shared[1]:
                mend += f' Or under "{scale.key}" write "round: down", to give it to the lower.'
            yield _at(scale, label, "overlap", message, f"{mend} {scale.on_purpose}")


def _gap(scale: Scale, label: Label, run: Run) -> Iterator[Finding]:
    naturals = [natural_rolls(roll, scale.dice) for roll in scale.axis.natural]
    # Without modifiers only the natural roll itself can land there, and it has its result.
    if naturals and reach(scale.table.block) == (0, 0):
        low, high = run
        while low <= high and any(int(low) in band for band in naturals) and low < run[0] + 2000:
            low += 1
        run = (low, high)
    if missing := _real(scale, run):
        message = f"no {scale.noun} covers {_numbers(scale, missing)}"
        mend = "Mend the bands. If the source has this gap, record it in errata.yaml."
        yield _at(scale, label, "gap", message, scale.thresholds or mend)


def _holes(scale: Scale) -> Iterator[Finding]:
    # With a declared rounding, a number between two labels has its place.
    if scale.axis.round is None:
        for _, reached, label, (low, _) in _sweep(scale):
            if low > reached + 1:
                yield from _gap(scale, label, (reached + 1, low - 1))


def _ends(scale: Scale, dice: Dice, modifiers: Run) -> Iterator[Finding]:
    (first, last), (least, most) = scale.span, reachable(dice, (0, 0))
    low, high = reachable(dice, modifiers)
    beyond: dict[End, tuple[Run, Run]] = {
        "below": ((least, first - 1), (low, min(first, least) - 1)),
        "above": ((last + 1, most), (max(last, most) + 1, high)),
    }
    for end, (rolled, pushed) in beyond.items():
        if getattr(scale.axis, end) is not None or scale.is_open(end):
            continue
        label = scale.last(end)
        if rolled[0] <= rolled[1]:
            yield from _gap(scale, label, rolled)
        if pushed[0] <= pushed[1]:
            message = (
                f"the listed modifiers can make {_numbers(scale, pushed)}, "
                f'{end} the {scale.noun} "{label.cell.text}"'
            )
            mend = (
                f'Open that band, or under "{scale.key}" write "{end}: clamp", forbid, or a result.'
            )
            yield _at(scale, label, "off-table", message, mend)
    # A roll that is only ever made with one bonus still has the unmodified rows in reach.
    low, high = min(low, least), max(high, most)
    for label, band in scale.bands:
        if not any(_real(scale, (max(a, low), min(b, high))) for a, b in band.runs):
            means = f"{scale.axis.dice}{' with the listed modifiers' if any(modifiers) else ''}"
            message = f'{means} cannot reach the {scale.noun} "{label.cell.text}"'
            mend = "Check the label and the dice, or list the modifiers that lead there."
            if 0 in band and (zeroed := from_zero(scale.axis.dice or "")):
                mend += f' If the die is read from 0, write "dice: {zeroed}".'
            yield _at(scale, label, "unreachable", message, mend)


def _odds_order(scale: Scale) -> Iterator[Finding]:
    pairs = list(pairwise(scale.labels))
    rises = 2 * sum(rank(a) < rank(b) for a, b in pairs) >= sum(
        rank(a) != rank(b) for a, b in pairs
    )
    for before, label in pairs:
        both = f'"{before.cell.text}" and "{label.cell.text}"'
        if rank(before) == rank(label):
            message = f"the {scale.key} {both} are the same odds"
            yield _at(scale, label, "duplicate", message, "Mend one of the labels.")
        elif (rank(before) < rank(label)) != rises:
            message = f"the odds {both} are out of order"
            mend = f"Mend the label, or move its {scale.noun}."
            yield _at(scale, label, "odds-order", message, mend)
