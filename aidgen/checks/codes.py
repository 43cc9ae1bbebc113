"""Codes and footnote marks that the legend lacks, and entries of it that nothing uses."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from aidgen.findings import Finding, nearest, warning
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.prose import without_markup
from aidgen.model.slots import Slot
from aidgen.model.text import Text
from aidgen.notation.codes import MARK, Parts, is_mark, read_cell
from aidgen.notation.numbers import VULGAR

_FIGURE = re.compile(
    rf"[-+±x×≤≥<>]?(?:[\d.,]|{VULGAR})+(?:-\d+)?[+%]?|\d*[dw]\d+|\d+(?:cm|mm|km|m|in)"
)
_WORD = re.compile(r"[^\W\d_][^\W\dA-Z_]{2,}(?:[-'’][^\W\d_]+)*[!?]?|No")


def code_findings(block: Block, found: Sequence[Slot]) -> Iterator[Finding]:
    keys = tuple(block.legend)
    read = [(slot, _parts(slot, keys)) for slot in found if _may_use_codes(slot)]
    noted = _marks_in_notes(block)
    told = set()
    for slot, parts in read:
        for mark in parts.marks:
            if mark not in noted and (mark, slot.text, slot.text.place) not in told:
                told.add((mark, slot.text, slot.text.place))
                yield _undefined(block, slot, "mark", mark)
    yield from _undefined_codes(block, [pair for pair in read if _is_result(pair[0])])
    if block.grid:
        used = {code.key for slot, parts in read for code in parts.codes if _uses(slot, code.key)}
        for key in keys:
            if key not in used and not (is_mark(key) and _in_prose(key, found)):
                message = f'{block.id}: the legend has "{key}", which no cell uses.'
                mend = "Look for the cell that has lost it, or take the entry out."
                at = (str(block.id), "legend", str(key), "key")
                yield warning("unused-code", message, key.place, mend, at)


def is_lookup(block: Block) -> bool:
    return block.rows.kind != "label" or block.columns.kind != "label"


def looks_like_code(word: str) -> bool:
    """Words, numbers and dice explain themselves; `DE`, `A2r1` and `ot` do not."""
    plain_enough = _FIGURE.fullmatch(word) or _WORD.fullmatch(word)
    return len(word) <= 8 and not plain_enough and any(c.isalpha() for c in word)


def _is_result(slot: Slot) -> bool:
    return slot.role in (Role.CELL, Role.SETTING) and not slot.is_keyword


def _may_use_codes(slot: Slot) -> bool:
    return slot.cell is not None or _is_result(slot) or slot.address[-1] == "when"


def _parts(slot: Slot, keys: tuple[Text, ...]) -> Parts:
    if slot.role is Role.PROSE:
        return read_cell(without_markup(slot.text), keys)
    # Stars on both sides of words are pasted Markdown, of which the loader has spoken.
    return read_cell(re.sub(r"(?<![\w*])\*\*([^\s*][^*]*)(?<!\s)\*\*", r"\1", slot.text), keys)


def _uses(slot: Slot, key: str) -> bool:
    """The 1 of a row's label is not the result 1, nor is the dash of 1-2 the result -."""
    if _is_result(slot) or is_mark(key) or (slot.cell and slot.cell.prose):
        return True
    if slot.role is Role.PROSE and len(key) == 1:
        return f"({key})" in slot.text
    return any(c.isalpha() for c in key) or (slot.text == key and not key.isdigit())


def _in_prose(mark: str, found: Sequence[Slot]) -> bool:
    return any(
        mark in MARK.findall(without_markup(slot.text))
        for slot in found
        if slot.role in (Role.PROSE, Role.WORDS) and slot.address[1:3] != ("legend", mark)
    )


def _marks_in_notes(block: Block) -> set[str]:
    """A footnote may as well be a line of the prose that begins with its mark."""
    lines = [line for text in (*block.notes, block.text or "") for line in text.split("\n")]
    spoken = (without_markup(line).lstrip("- (") for line in lines)
    return {start[0] for line in spoken if (start := MARK.match(f"x{line}", 1))}


def _undefined_codes(block: Block, results: Sequence[tuple[Slot, Parts]]) -> Iterator[Finding]:
    """Only where the legend is in use, so that a column of names or remarks is left alone."""
    lettered = [key for key in block.legend if not is_mark(key) and re.search(r"[\w#]", key)]
    one_pool = block.columns.kind != "label" or (
        is_lookup(block) and block.grid and block.grid.width == 2
    )

    def pool(slot: Slot) -> int:
        return 0 if one_pool or slot.cell is None else slot.cell.column

    coded = {pool(s) for s, parts in results if any(c.key in lettered for c in parts.codes)}
    counts = any(key.isdigit() for key in lettered)
    for slot, parts in results:
        if parts.rest == (slot.text,) and _is_misspelt(slot.text, lettered):
            yield _undefined(block, slot, "code", slot.text)
        # A sentence may hold an abbreviation without being a code.
        elif pool(slot) in coded and not any(_WORD.fullmatch(word) for word in parts.rest):
            for word in dict.fromkeys(parts.rest):
                bare_number = counts and is_lookup(block) and word.isdigit() and not parts.codes
                if looks_like_code(word) or (bare_number and len(parts.rest) == 1):
                    yield _undefined(block, slot, "code", word)


def _is_misspelt(word: str, keys: Sequence[str]) -> bool:
    """A word needs no key, unless it is so near to one that it must have meant it."""
    near = get_close_matches(word.casefold(), [key.casefold() for key in keys], cutoff=0.8)
    return bool(_WORD.fullmatch(word) and len(word) > 3 and near)


def _undefined(block: Block, slot: Slot, noun: str, code: str) -> Finding:
    within = "" if code == slot.text else f' of "{slot.text}"'
    message = f'{block.id}: the {noun} "{code}"{within} is not in the legend.'
    guess = nearest(code, block.legend)
    mend = (f'Did you mean "{guess}"? ' if guess else "") + 'Mend it, or add it under "legend".'
    return warning("undefined-code", message, slot.text.place, mend, slot.address)
