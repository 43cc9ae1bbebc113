"""The errata slip for the game box: a small pack of its own, printed like any other."""

import re
from collections.abc import Iterator
from typing import Any

from aidgen.changes.forms import credit, heading, lead, sentence, shown, summary
from aidgen.changes.report import Change, Diff, Section
from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.text import Text

# Beyond this many lines of chances, a slip would be no slip. The other outputs have them all.
MOST_CHANCES = 12


def slip(diff: Diff) -> Pack:
    sections = enumerate(diff.sections(), 1)
    raw = [block for n, section in sections for block in _blocks(diff, section, f"slip-{n}")]
    raw = raw or [{"id": "slip", "title": "Errata", "text": summary(diff)}]
    dates = [e.date for change in diff.changes for e in change.errata if e.date]
    dates += [remark.date for remark in diff.remarks if remark.date]
    new = diff.new
    front = new.front.model_validate(
        {
            "title": new.title,
            "subtitle": f"Errata to {max(dates)}" if dates else None,
            "sheets": [{"id": "slip", "title": "Errata"}],
            **{key: getattr(new.front, key) for key in ("credit", "unofficial", "accent", "fonts")},
        }
    )
    blocks = tuple(map(Block.model_validate, raw))
    return Pack(f"{new.id}-errata", new.file, front, blocks, (), "corrected", new.language)


def _blocks(diff: Diff, section: Section, name: str) -> Iterator[dict[str, Any]]:
    width = 4 if any(change.errata for change in section.changes) else 3
    rows = [_row(diff, change)[:width] for change in section.changes]
    notes = [
        f"**{_literal(heading(remark))}:** {_literal(diff.reason(remark))}"
        for remark in section.remarks
    ]
    grid = [["Where", "Was", "Now", "Why"][:width], *rows] if rows else None
    yield {"id": name, "title": section.title, "grid": grid, "notes": notes, "layout": "wide"}
    chances = [
        [_cell(sentence(effect.situation or "any roll")), _cell(shown(result)), str(was), str(now)]
        for effect in section.effects
        for result, was, now in effect.shifts
    ]
    if 0 < len(chances) <= MOST_CHANCES:
        header = ["Situation", "Result", "Before", "After"]
        yield {
            "id": f"{name}-chances",
            "title": f"{section.title}: chances",
            "grid": [header, *chances],
            "layout": "wide",
        }


def _row(diff: Diff, change: Change) -> list[dict[str, str]]:
    if change.words:
        was, now = (_side(change, own) for own in ("removed", "added"))
    else:
        was = _cell("" if change.was is None else shown(change.was))
        now = _cell("" if change.now is None else shown(change.now), bold=change.kind == "changed")
    reasons = [f"{diff.reason(e)} ({credit(e)})".strip() for e in change.errata]
    return [_cell(sentence(lead(change))), was, now, _cell("\n".join(reasons))]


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
