"""Measuring the checks: mistype each number and code in turn, and see what notices."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from aidgen.checks.codes import is_lookup, looks_like_code
from aidgen.checks.layers import LAYERS, Layers
from aidgen.checks.mismatch import spoken_address
from aidgen.checks.prose.card import is_prose
from aidgen.checks.prose.slips import ProseSlips, other_numbers
from aidgen.checks.questions import sort_out
from aidgen.checks.report import Trial, Witness, is_figure
from aidgen.errata.quotes import phrase
from aidgen.findings import Finding, counted, warning
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.slots import Slot, rewrite, slots
from aidgen.model.text import Text
from aidgen.notation import NotationError, plain
from aidgen.notation.codes import MARK, is_mark, read_cell
from aidgen.notation.dice import parse_dice
from aidgen.pack.validation import revalidate

_AROUND = 10  # characters
_QUOTED = 3  # of the slips in a text's prose


def audit(pack: Pack, layers: Layers, prose: ProseSlips) -> Iterator[Trial]:
    for block in (None, *pack.blocks):
        compared = [layers.compare(layer, pack, block) for layer in LAYERS]
        before = {_gist(finding) for one in compared for finding in one.findings}
        stated = {at for one in compared for evidence in one.evidence for at in evidence.covered}
        found = layers.slots_of(pack, block)
        for slot in found:
            for now in (*_slips(block, slot, found), *prose.texts.get(slot.address, ())):
                if is_prose(slot) and not slot.cell and slot.address not in stated:
                    pinned = _is_pinned(pack, slot, now)
                    yield _trial(slot, now, "errata" if pinned else None)
                    continue
                changed, own = _changed(pack, block, slot, now)
                # A figure that the loader refuses is no slip that could reach a sheet.
                if own and slot.cell is None and revalidate(own):
                    continue
                noticing = (
                    layer
                    for layer in LAYERS
                    if _is_news(layers.compare(layer, changed, own).findings, before, changed, slot)
                )
                by: Witness | None = (
                    "errata" if _is_pinned(pack, slot, now) else next(noticing, None)
                )
                yield _trial(slot, now, by)


def _trial(slot: Slot, now: str, by: Witness | None) -> Trial:
    return Trial(slot.address, slot.text.place, str(slot.text), now, by)


def _gist(finding: Finding) -> object:
    return finding.code, finding.place, finding.message


def _is_news(findings: Iterable[Finding], before: set[object], pack: Pack, slot: Slot) -> bool:
    """A pattern counts only at the changed cell, and a finding that the errata answer never."""
    new = [
        finding
        for finding in findings
        if _gist(finding) not in before
        and (finding.code != "pattern" or finding.at == slot.address)
    ]
    if new and any(entry.answers and entry.at[0] == slot.address[0] for entry in pack.errata):
        new, _ = sort_out(pack, new)
    return bool(new)


def _changed(pack: Pack, block: Block | None, slot: Slot, now: str) -> tuple[Pack, Block | None]:
    def change(other: Slot) -> Text:
        return Text.at(now, slot.text.place) if other.address == slot.address else other.text

    if block is None:
        return rewrite(pack, change), None
    own = rewrite(block, change)
    return replace(pack, blocks=tuple(own if one is block else one for one in pack.blocks)), own


def _is_pinned(pack: Pack, slot: Slot, now: str) -> bool:
    """Whether the same slip in the pack's file would leave an entry of the errata stale."""
    ids = {mark.erratum for mark in slot.text.marks}
    quoted = [e.now or e.was for e in pack.errata if e.id in ids and e.was is not None]
    return any(
        words and (plain(words) == plain(slot.text) or not phrase(words).search(now))
        for words in quoted
    )


def unchecked(pack: Pack, survivors: Iterable[Trial]) -> Iterator[Finding]:
    """One finding for each address at which a change went unnoticed."""
    changed: dict[tuple[str, ...], list[str]] = {}
    for trial in survivors:
        changed.setdefault(trial.at, []).append(trial.now)
    for slot in (slot for slot in slots(pack) if slot.address in changed):
        block = pack.find_block(slot.address[0])
        if is_prose(slot):
            yield _unchecked_prose(block, slot, changed[slot.address])
            continue
        others = " or ".join(f'"{now}"' for now in changed[slot.address])
        where = spoken_address(block, slot)
        message = f'{where} reads "{slot.text}", and no check would notice {others}.'
        mend = (
            "Add a reading, an example or a rule."
            if slot.cell
            else "State it in rules.py, or use it in an example."
        )
        yield warning("unchecked", message, slot.text.place, mend, slot.address)


def _unchecked_prose(block: Block | None, slot: Slot, slips: Sequence[str]) -> Finding:
    """A long text is quoted only around each slip."""

    def around(now: str) -> str:
        at = next((n for n, sign in enumerate(now) if sign != slot.text[n : n + 1]), len(now))
        start = max(now.rfind(" ", 0, max(at - _AROUND, 0)), 0)
        end = f"{now} ".find(" ", min(at + _AROUND, len(now)))
        return " ".join(now[start:end].split())

    quoted = " or ".join(f'"{around(now)}"' for now in slips[:_QUOTED])
    more = f", or {counted(len(slips) - _QUOTED, 'other slip')}" * (len(slips) > _QUOTED)
    message = f"{spoken_address(block, slot)}: no check would notice {quoted}{more}."
    mend = "Check --against a rule book that has these figures, or hold them in values."
    return warning("unchecked", message, slot.text.place, mend, slot.address)


def _slips(block: Block | None, slot: Slot, found: Sequence[Slot]) -> list[str]:
    """What the text might have been mistyped as. Prose has slips of its own."""
    text = str(slot.text)
    if slot.role is Role.PROSE or (slot.cell is None and not is_figure(slot)):
        return []
    variants = list(_without_marks(text))
    if slot.role not in (Role.LABEL, Role.HEADER) or not _is_name(block, slot):
        variants += other_numbers(text)
    if slot.role is Role.FIGURE and "±" in text:
        variants.append(text.replace("±", "+"))
    if block and slot.role in (Role.CELL, Role.SETTING) and _is_code(block, slot, found):
        variants += _other_results(slot, found)[:1]
    return [variant for variant in dict.fromkeys(variants) if variant != text]


def _without_marks(text: str) -> Iterator[str]:
    return (text[: mark.start()] + text[mark.end() :] for mark in MARK.finditer(text))


def _is_name(block: Block | None, slot: Slot) -> bool:
    """The 26 of `T-26` is part of a name; `d6` and `5 or less` are not names."""
    if block and slot.cell:
        is_row = slot.role is Role.LABEL
        if (block.rows if is_row else block.columns).kind != "label" and (
            is_row or slot.cell.column
        ):
            return False
    with suppress(NotationError):
        parse_dice(slot.text)
        return slot.role is Role.HEADER
    return any(character.isalpha() for character in slot.text)


def _is_code(block: Block, slot: Slot, found: Sequence[Slot]) -> bool:
    """A result from a small stock, as against a remark that stands once."""
    text = plain(slot.text)
    parts = read_cell(text, tuple(block.legend))
    if not text or len(text.split()) > 5:
        return False
    if text == "-" or (not parts.rest and any(not is_mark(code.key) for code in parts.codes)):
        return True
    if (looks_like_code(text) and " " not in text) or text.lower() in ("yes", "no"):
        return True
    if not is_lookup(block) or not any(character.isalpha() for character in text):
        return False
    one_column = block.grid is not None and block.grid.width == 2
    repeats = sum(other.text == slot.text for other in found if other.role is Role.CELL) > 1
    return one_column or repeats or block.columns.kind != "label"


def _other_results(slot: Slot, found: Sequence[Slot]) -> list[str]:
    """The table's other results, the nearest first: a slip that leaves a legal cell hides best."""
    row, column = (slot.cell.row, slot.cell.column) if slot.cell else (0, 0)
    others = [
        (other.cell.column != column, abs(other.cell.row - row), str(other.text))
        for other in found
        if other.cell
        and other.role is Role.CELL
        and plain(other.text) not in ("", plain(slot.text))
    ]
    return [text for *_, text in sorted(others)]
