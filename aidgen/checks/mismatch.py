"""Saying where the evidence disagrees with the pack, and which texts it was compared with."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aidgen.checks.report import Evidence
from aidgen.compare.align import Match
from aidgen.compare.verdicts import Amended, Judged, Lone
from aidgen.findings import Address, Finding, error, warning
from aidgen.model.block import Block
from aidgen.model.slots import Slot, slots

_MEND = (
    "Mend whichever is wrong. If the pack differs on purpose, type it as the source has it and "
    "correct it in errata.yaml."
)


def spoken_address(block: Block | None, slot: Slot) -> str:
    """`combat, roll 4 at 2:1`, or `combat, modifiers, town, shift`."""
    if block is None or slot.cell is None:
        return ", ".join(slot.address)
    if len(slot.address) != 3:
        return f"{block.id}, the header of column {slot.cell.column + 1},"
    name, row, column = slot.address
    if not slot.cell.column:
        return f"{name}, the label of row {row},"
    noun = "roll" if block.rows.kind == "roll" else "row"
    return f"{name}, {noun} {row} at {column}"


def mismatch(block: Block | None, slot: Slot, other: str) -> Finding:
    """`other` is the rest of the sentence, as in `rules.py gives "DR"`."""
    message = f'{spoken_address(block, slot)} reads "{slot.text}", but {other}.'
    mend = f"Mend the {'cell' if slot.cell else 'figure'}, or record the difference in errata.yaml."
    return error("mismatch", message, slot.text.place, mend, slot.address)


def slot_at(block: Block, address: Address) -> Slot | None:
    return next((slot for slot in slots(block) if slot.address == address), None)


def evidence_of(judged: Sequence[Judged], kind: str, name: str) -> Iterator[Evidence]:
    """A cell that agrees only with what an erratum replaced, or only in its figures, has none."""
    compared = [one for one in judged if one.verdict in ("same", "differs")]
    for whole, source in ((True, name), (False, f"{name} (numbers only)")):
        own = (one.ours.address for one in compared if (one.theirs.read != "numbers") == whole)
        if covered := frozenset(own):
            yield Evidence(kind, source, covered, whole)


def cell_findings(match: Match, judged: Sequence[Judged]) -> Iterator[Finding]:
    block, mend = match.ours.block, _MEND
    if match.theirs.scanned:
        mend = f"The source is a scan and may be misread, so look at the page. {mend}"
    for one in judged:
        slot, theirs = one.ours.slot, one.theirs
        has = f'has "{theirs.text}"' if theirs.text else "has an empty cell"
        if one.verdict == "differs":
            has = f"has the numbers {theirs.text[2:]}" if theirs.read == "numbers" else has
            yield replace(mismatch(block, slot, f"{theirs.at()} {has}"), mend=mend)
        elif one.verdict in ("reworded", "unclear"):
            reads = f'{spoken_address(block, slot)} reads "{one.ours.text}", and {theirs.at()}'
            if one.verdict == "reworded":
                code, message = "reworded", f"{reads} {has}."
                advice = "No figure differs. Read both, to see that they mean the same."
            else:
                code = "unclear-source"
                message = f'{reads} is hard to read there: perhaps "{theirs.text}".'
                advice = "Compare this cell with the page by eye."
            yield warning(code, message, slot.text.place, advice, slot.address)


def line_finding(lone: Lone) -> Finding:
    if lone.theirs:
        cells = " | ".join(cell.text for cell in lone.theirs)
        message = f'the pack has no {lone.noun} "{cells}" ({lone.theirs[0].at()})'
    else:
        message = f'the table at {lone.match.theirs.at()} has no {lone.noun} "{lone.near.text}"'
    name = lone.match.ours.block.id
    return error("mismatch", f"{name}: {message}.", lone.near.place, _MEND, lone.near.address)


def order_findings(match: Match, errata: Amended) -> Iterator[Finding]:
    """Another order changes no result, so it is said once, and is no fault."""
    ours, said = match.ours, []
    if match.layout.turned:
        said.append("is on its side")
    ways = (
        ("row", match.body, [row[0] for row in ours.rows[ours.header :]]),
        ("column", match.across, ours.rows[max(ours.header - 1, 0)]),
    )
    for noun, pairing, labels in () if errata.in_order else ways:
        if pairing.is_reversed(ours.stub + 1 if noun == "column" else 0):
            said.append(f"has the {noun}s in reverse order")
        elif moved := [f'"{labels[n].text}"' for n in pairing.moved]:
            said.append(f"has the {noun}{'s' * (len(moved) > 1)} {', '.join(moved)} elsewhere")
    if said and ours.part == "grid":
        message = f"{ours.block.id}: the table at {match.theirs.at()} {', and '.join(said)}."
        yield Finding("note", "rearranged", message, ours.rows[0][0].place, at=ours.name)
