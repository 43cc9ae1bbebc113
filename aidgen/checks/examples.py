"""Worked examples, put through the resolver."""

from collections.abc import Iterator

from aidgen.checks.mismatch import slot_at, spoken_address
from aidgen.checks.report import Compared, Evidence
from aidgen.compare.texts import same
from aidgen.findings import Address, AidgenError, Finding, counted, error
from aidgen.model.block import Block
from aidgen.model.lookup import Example
from aidgen.model.pack import Pack
from aidgen.resolution.chain import Chain
from aidgen.resolution.situation import LEADS_TO, Resolution, situation_of, split_rolls


def compare_examples(pack: Pack, block: Block) -> Compared:
    findings: list[Finding] = []
    covered: set[Address] = set()
    for number, example in enumerate(block.examples, 1):
        try:
            resolution = _resolved(pack, block, example)
        except AidgenError as fault:
            findings += _refused(block, example, number, fault.findings[0])
            continue
        if _is_overruled(pack, block, example, resolution):
            continue
        covered.add(resolution.at)
        if not (
            _expects(block, example, resolution.result)
            or _expects(block, example, resolution.outcome)
        ):
            findings.append(_mismatch(block, example, number, resolution))
    count = len(block.examples)
    evidence = Evidence("examples", counted(count, "example"), frozenset(covered))
    return Compared(tuple(findings), (evidence,) if count else ())


def _resolved(pack: Pack, block: Block, one: Example) -> Resolution:
    situation = situation_of(
        one.row, one.column, one.under, one.attack, one.defend, one.drm, one.shift, one.with_
    )
    rolls = split_rolls([one.roll] if one.roll else [])
    return Chain(pack, block.id).resolve(situation, rolls, None)


def _expects(block: Block, example: Example, result: str) -> bool:
    return same(example.expect.replace("->", LEADS_TO), result, tuple(block.legend))


def _is_overruled(pack: Pack, block: Block, example: Example, found: Resolution) -> bool:
    """Whether it expects what its cell read before the publisher corrected that."""
    slot = slot_at(block, found.at)
    ids = {mark.erratum for mark in slot.text.marks if mark.kind == "correction"} if slot else ()
    official = (e for e in pack.errata if e.id in ids and e.authority == "official")
    is_old = any(_expects(block, example, e.was or "") for e in official)
    return is_old and not _expects(block, example, found.result)


def _refused(block: Block, example: Example, number: int, why: Finding) -> Iterator[Finding]:
    place, at = example.expect.place, (str(block.id), "examples", str(number))
    if why.code in ("situation", "unknown-modifier", "unknown-block"):
        code = "bad-example" if why.code == "situation" else "dangling-reference"
        message = f"example {number} of {block.id} cannot be worked: {why.message}"
        yield error(code, message, place, why.mend.replace("--", ""), at)
    elif why.code != "forbidden" or example.expect.lower() not in ("forbid", "forbidden"):
        message = f'example {number} expects "{example.expect}", but {why.message}'
        yield error("mismatch", message, place, why.mend or "Mend the example or the table.", at)


def _mismatch(block: Block, example: Example, number: int, found: Resolution) -> Finding:
    slot = slot_at(block, found.at)
    where = spoken_address(block, slot) if slot else ", ".join(found.at)
    message = (
        f'{where} gives "{found.outcome}", but example {number} '
        f'(line {example.expect.place.line}) expects "{example.expect}".'
    )
    mend = f"Mend the cell, a modifier or the example. The steps: {' '.join(found.steps)}"
    return error("mismatch", message, found.place, mend, found.at)
