"""The errata slip for the game box: a small pack of its own, printed like any other."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from aidgen.changes.forms import REMARKS, credit, lead, sentence, shown
from aidgen.changes.report import Change, Diff, Section
from aidgen.compare.packs import UNPRINTED
from aidgen.errata.written import said
from aidgen.findings import counted
from aidgen.model.base import Node, Role
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import Slot, fields, rewrite_block, slots
from aidgen.model.text import Text
from aidgen.translation import with_plurals

# Beyond this many lines of chances, a slip would be no slip. The other outputs have them all.
MOST_CHANCES = 12
LONGEST_QUOTED = 50  # characters of the text that a remark is about

_LIKE_THE_CARD = ("credit", "unofficial", "accent", "fonts", "theme", "body_font", "heading_font")


def slip(diff: Diff) -> Pack:
    """It says only what a card could: no id, and no words of an entry that has `print: no`."""
    blocks: list[Block] = []
    dates: list[str] = []
    for n, section in enumerate(diff.sections(), 1):
        own = replace(section, changes=[c for c in section.changes if c.found.prints])
        blocks += _blocks(diff, own, f"slip-{n}")
        errata = (*(e for change in own.changes for e in change.errata), *own.remarks)
        dates += [erratum.date for erratum in errata if erratum.date]
    nothing = Block.model_validate({"id": "slip", "title": "Errata", "text": "No changes."})
    new = diff.new
    front = new.front.model_validate(
        {
            "title": new.title,
            "subtitle": f"Errata to {max(dates)}" if dates else None,
            "sheets": [{"id": "slip", "title": "Errata"}],
            **{key: getattr(new.front, key) for key in _LIKE_THE_CARD},
        }
    ).but(language=new.front.language)
    name, own_blocks = f"{new.id}-errata", tuple(blocks or [nothing])
    return with_plurals(Pack(name, new.file, front, own_blocks, (), "corrected", new.language))


def _blocks(diff: Diff, section: Section, name: str) -> Iterator[Block]:
    notes = [
        f"**{_literal(_heading(diff, remark))}:** {_literal(diff.reason(remark))}"
        for remark in section.remarks
    ]
    if section.added:
        reasons = (_literal(reason) for c in section.changes for reason in _reasons(diff, c))
        yield _reprinted(diff, section.added, name, [" ".join(["**New.**", *reasons]), *notes])
        return
    chances = [
        [_cell(sentence(effect.situation or "any roll")), _cell(shown(result)), str(was), str(now)]
        for effect in section.effects
        for result, was, now in effect.shifts
    ]
    if len(chances) > MOST_CHANCES:
        notes.append(f"The chances change in {counted(len(section.effects), 'situation')}.")
    width = 4 if any(_reasons(diff, change) for change in section.changes) else 3
    rows = [_row(diff, change)[:width] for change in section.changes]
    grid = [["Where", "Was", "Now", "Why"][:width], *rows] if rows else None
    if grid or notes:
        yield _wide(id=name, title=section.title, grid=grid, notes=notes)
    if 0 < len(chances) <= MOST_CHANCES:
        header = ["Situation", "Result", "Before", "After"]
        yield _wide(id=f"{name}-odds", title=f"{section.title}: chances", grid=[header, *chances])


def _wide(**keys: Any) -> Block:
    return Block.model_validate(keys | {"layout": "wide"})


def _reprinted(diff: Diff, block: Block, name: str, notes: list[str]) -> Block:
    """A new block prints whole, as on the card but without the marks of its errata."""

    def unmarked(slot: Slot) -> Text:
        return Text.at(slot.text, slot.text.place).shown_as(slot.text.shown)

    own = rewrite_block(block.but(values=diff.new.values(block), then={}, examples=()), unmarked)
    return own.but(id=Text(name), notes=(*own.notes, *map(Text, notes)))


def _heading(diff: Diff, remark: Erratum) -> str:
    """The kind of remark and what it is about: a cell or a line by its labels, a text quoted."""
    if remark.component and remark.mark_kind != "question":
        return sentence(credit(remark))
    own = (s for s in slots(diff.new) if any(mark.erratum == remark.id for mark in s.text.marks))
    slot = next(own, None) if remark.at[1:] else None
    if slot is None:
        return REMARKS[remark.mark_kind]
    if slot.cell:
        about = ", ".join(remark.at[2:] if remark.at[1] in ("rows", "columns") else remark.at[1:])
    else:
        words: str = remark.was or slot.text
        words = diff.printed(words, remark.at[0]) if slot.role is Role.PROSE else words
        about = f'"{words[:LONGEST_QUOTED]}{"…" * (len(words) > LONGEST_QUOTED)}"'
    return f"{REMARKS[remark.mark_kind]} ({about})"


def _reasons(diff: Diff, change: Change) -> list[str]:
    return [f"{diff.reason(e)} ({credit(e)})".strip() for e in change.errata if e.print]


def _row(diff: Diff, change: Change) -> list[dict[str, str]]:
    if change.words:
        was, now = (_side(change, own) for own in ("removed", "added"))
    else:
        was = _cell(_words(diff, change, before=True))
        now = _cell(_words(diff, change, before=False), bold=change.kind == "changed")
    # A value's name is an id, and the sentence that it stands in shows what it is.
    where = "text" if change.words and not change.found.prose else lead(change)
    where = diff.printed(where, change.at[0]) if re.search(r"\{|\*\*", where) else where
    return [_cell(sentence(where)), was, now, _cell("\n".join(_reasons(diff, change)))]


def _words(diff: Diff, change: Change, *, before: bool) -> str:
    """One side of a change, as it prints."""
    text, part = (change.was, change.found.old) if before else (change.now, change.found.new)
    if text is None:
        return ""
    if change.kind == "moved" or not (change.found.prose or isinstance(part, Node)):
        return shown(text)
    if isinstance(part, Block):
        return part.title.shown
    if isinstance(part, Node):
        unprinted = (own for key, own in fields(part).items() if key in UNPRINTED)
        text = said(part.but(**{name: declared.default for name, declared in unprinted}))
    return diff.printed(text, change.at[0], before=before)


def _side(change: Change, own: str) -> dict[str, str]:
    parts = []
    for stretch in change.words:
        if stretch.kind in ("same", own):
            # Markdown sees no emphasis around a mark of punctuation.
            mark = "**" * (stretch.kind == own and stretch.text[-1].isalnum())
            mark *= stretch.text[0].isspace()
            parts.append(stretch.between(mark, _literal(stretch.text), mark))
    return {"text": _unlisted("".join(parts).strip())}


def _cell(text: str, *, bold: bool = False) -> dict[str, str]:
    mark = "**" * (bold and bool(text))
    lines = (
        mark + _unlisted(_literal(line.strip())) + mark for line in text.split("\n") if line.strip()
    )
    return {"text": Text("\n\n".join(lines))}


def _literal(text: str) -> str:
    return re.sub(r"[\\*_!#<^]", r"\\\g<0>", text)


def _unlisted(text: str) -> str:
    """A text that begins as an entry of a list would, made to print as it is."""
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+](?: |$)))", r"\1\\", text)
