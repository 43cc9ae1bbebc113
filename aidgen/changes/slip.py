"""The errata slip for the game box: a small pack of its own, printed like any other."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from aidgen.changes.forms import (
    CHANCES_HEADER,
    credit,
    kind_of,
    lead,
    place_of,
    shown,
    situation,
    unsure_words,
)
from aidgen.changes.report import Change, Diff, Section
from aidgen.compare.packs import is_printed
from aidgen.findings import capitalised, quote
from aidgen.intake.markup import escaped
from aidgen.model import grid as grids
from aidgen.model.base import Node, Role
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import Slot, fields, rewrite, slots
from aidgen.model.text import Text
from aidgen.translation import with_plurals
from aidgen.translation.printing import SIGN, UNTRANSLATED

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
    new, label = diff.new, diff.voice.label
    nothing = {"id": "slip", "title": label("errata"), "text": f"{label('no-changes')}."}
    blocks = blocks or [Block.model_validate(nothing)]
    texts = [new.front.title, *(slot.text for block in blocks for slot in slots(block))]
    if new.translator and any(SIGN in text.shown or UNTRANSLATED in text.marks for text in texts):
        key = Text(f"{SIGN} {_literal(label('untranslated'))}")
        blocks[-1] = blocks[-1].but(notes=(*blocks[-1].notes, key))
    front = new.front.model_validate(
        {
            "title": new.front.title,
            "subtitle": capitalised(label("errata-to", date=max(dates))) if dates else None,
            "sheets": [{"id": "slip", "title": label("errata")}],
            **{key: getattr(new.front, key) for key in _LIKE_THE_CARD},
        }
    ).but(language=new.front.language)
    made = Pack(f"{new.id}-errata", new.file, front, tuple(blocks), (), "corrected", new.language)
    return replace(made if new.translator else with_plurals(made), translator=new.translator)


def _blocks(diff: Diff, section: Section, name: str) -> Iterator[Block]:
    label = diff.voice.label
    notes = [_literal(unsure_words(diff, pair)) for pair in section.unsure]
    notes += [
        f"**{_literal(_heading(diff, remark))}:** {_literal(diff.reason(remark))}"
        for remark in section.remarks
    ]
    if section.added:
        reasons = (_literal(reason) for c in section.changes for reason in _reasons(diff, c))
        news = " ".join([f"**{_literal(label('new-block'))}**", *reasons])
        yield _reprinted(diff, section.added, name, [news, *notes])
        return
    chances = [
        [_cell(capitalised(when)), _cell(what), str(was), str(now)]
        for effect in section.effects
        for result, was, now in effect.shifts
        for when, what in [situation(diff, effect, result)]
    ]
    if len(chances) > MOST_CHANCES:
        notes.append(_literal(label("chances-change", count=len(section.effects))))
    width = 4 if any(_reasons(diff, change) for change in section.changes) else 3
    rows = [_row(diff, change)[:width] for change in section.changes]
    grid = [[*map(label, ("where", "was", "now", "why"))][:width], *rows] if rows else None
    if grid or notes:
        yield _wide(id=name, title=section.title, grid=grid, notes=notes)
    if 0 < len(chances) <= MOST_CHANCES:
        title, header = label("chances-of", title=section.title), [*map(label, CHANCES_HEADER)]
        yield _wide(id=f"{name}-odds", title=title, grid=[header, *chances])


def _wide(**keys: Any) -> Block:
    return Block.model_validate(keys | {"layout": "wide"})


def _reprinted(diff: Diff, block: Block, name: str, notes: list[str]) -> Block:
    """A new block prints whole, as on the card but without the marks of its errata."""

    def unmarked(slot: Slot) -> Text:
        own = Text.at(slot.text, slot.text.place).shown_as(slot.text.shown)
        return own.marked(UNTRANSLATED) if UNTRANSLATED in slot.text.marks else own

    own = rewrite(block.but(values=diff.new.values(block), then={}, examples=()), unmarked)
    return own.but(id=Text(name), beside=None, notes=(*own.notes, *map(Text, notes)))


def _heading(diff: Diff, remark: Erratum) -> str:
    """The kind of remark and what it is about: a cell or a line by its labels, a text quoted."""
    own = (s for s in slots(diff.new) if any(mark.erratum == remark.id for mark in s.text.marks))
    slot = next(own, None) if remark.at[1:] else None
    if slot is None:
        return kind_of(diff, remark)
    if slot.cell:
        about = place_of(diff, remark, 2 if remark.at[1] in ("rows", "columns") else 1)
    else:
        words = diff.voice.text(slot.text if diff.voice.translates else remark.was or slot.text)
        words = diff.printed(words, remark.at[0]) if slot.role is Role.PROSE else words
        about = quote(words, LONGEST_QUOTED)
    return f"{kind_of(diff, remark)} ({about})"


def _reasons(diff: Diff, change: Change) -> list[str]:
    return [f"{diff.reason(e)} ({credit(diff, e)})".strip() for e in change.errata if e.print]


def _row(diff: Diff, change: Change) -> list[dict[str, str]]:
    if change.words:
        was, now = (_side(change, own) for own in ("removed", "added"))
    else:
        was = _cell(_words(diff, change, before=True))
        now = _cell(_words(diff, change, before=False), bold=change.kind == "changed")
    # A value's name is an id, and the sentence that it stands in shows what it is.
    where = (
        diff.voice.part("text") if change.words and not change.found.prose else lead(diff, change)
    )
    where = diff.printed(where, change.at[0]) if re.search(r"\{|\*\*", where) else where
    return [_cell(capitalised(where)), was, now, _cell("\n".join(_reasons(diff, change)))]


def _words(diff: Diff, change: Change, *, before: bool) -> str:
    """One side of a change, as it prints."""
    text, part = (change.was, change.found.old) if before else (change.now, change.found.new)
    if text is None:
        return ""
    if change.kind == "moved" or not (change.found.prose or isinstance(part, Node)):
        return shown(diff, text)
    if isinstance(part, Block):
        return diff.voice.text(part.title)
    if isinstance(part, Node):
        unprinted = (own for key, own in fields(part).items() if not is_printed(part, key))
        text = diff.voice.said(part.but(**{name: declared.default for name, declared in unprinted}))
    return diff.printed(text, change.at[0], before=before)


def _side(change: Change, own: str) -> dict[str, str]:
    parts = []
    for stretch in change.words:
        if stretch.kind in ("same", own):
            # Markdown sees no emphasis around a mark of punctuation.
            mark = "**" * (stretch.kind == own and stretch.text[-1].isalnum())
            mark *= stretch.text[0].isspace() or stretch.text[0].isalnum()
            parts.append(stretch.between(mark, _literal(stretch.text), mark))
    return {"text": _unlisted("".join(parts).strip())}


def _cell(text: str, *, bold: bool = False) -> dict[str, str]:
    mark = "**" * (bold and bool(text))
    lines = (
        _unlisted(mark + _literal(line.strip()) + mark) for line in text.split("\n") if line.strip()
    )
    return {"text": Text("\n\n".join(lines))}


def _literal(text: str) -> str:
    return escaped(text, alone=False)


def _unlisted(text: str) -> str:
    """A text that begins as a heading or an entry of a list would, made to print as it is."""
    return grids.escaped(re.sub(r"^(\d+(?=[.)](?: |$))|(?=(?:[-+]|#+)(?: |$)))", r"\1\\", text))
