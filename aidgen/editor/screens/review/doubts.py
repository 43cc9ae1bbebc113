"""A block as it is reviewed: its cells with their places on the page, its words and its doubts."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher, get_close_matches
from hashlib import sha256
from textwrap import shorten
from typing import Literal

from aidgen.editor.screens.review.joining import is_prose
from aidgen.editor.screens.review.pictures import picture_of
from aidgen.editor.screens.table.showing import repairs
from aidgen.errata.addresses import parts_at
from aidgen.errata.operations import target
from aidgen.findings import Address, AidgenError, capitalised
from aidgen.intake.draft.block import said_in, worded
from aidgen.intake.markup import literal
from aidgen.intake.scans import BlockSpots, CellSpot, Position, Scans, Spot, around
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.grid import Cell
from aidgen.model.inline import with_markup
from aidgen.model.pack import Front, Pack
from aidgen.model.prose import Paragraph, parse_line, parse_prose
from aidgen.model.slots import FRONT, Part, children, root, texts
from aidgen.model.table import Table, table_of

# What a player calls the texts under each key.
_NAMES = {
    "caption": "Beside the title",
    "notes": "Note",
    "modifiers": "Modifier",
    "steps": "Step",
    "cards": "Card",
    "values": "Number",
    "ref": "Rule number",
    "when": "",
    "rows": "",
    "cells": "",
    "columns": "Columns'",
    "roll": "to the roll",
    "shift": "columns",
}
_AXES = ("rows", "columns")
_LONGEST_CODE = 6
_ALIKE = 0.75  # from 0 to 1


@dataclass(frozen=True)
class Doubt:
    """One stop of a review. A question that names several texts has a stop at each of them.

    It is `about` the cell at `position`, the text at `at`, the table's layout, or something else.
    """

    key: str
    is_question: bool
    words: str
    about: Literal["cell", "text", "table", "other"] = "other"
    position: Position | None = None
    at: Address = ()
    quote: str = ""  # how the doubted line begins, within the text
    others: Sequence[str] = ()
    spot: Spot | None = None


@dataclass(frozen=True)
class SeenCell:
    """A cell that was not read from the page has a spot only if its neighbours give it one."""

    row: int
    column: int
    name: str
    text: str
    has_picture: bool
    spot: Spot | None
    was_read: bool
    others: Sequence[str]


@dataclass(frozen=True)
class SeenText:
    """It has `paragraphs` if it does not print as it is typed."""

    at: Address
    name: str
    text: str
    paragraphs: Sequence[Paragraph] = ()
    spot: Spot | None = None


@dataclass
class Seen:
    id: str
    title: str
    whole: Sequence[Spot] = ()
    is_prose: bool = False
    cells: list[SeenCell] = field(default_factory=list)
    texts: list[SeenText] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def open_doubts(pack: Pack) -> dict[str, Erratum]:
    """The corrected edition's questions and assumptions, by keys that outlast each other's going.

    An entry that has no id goes by its number, which does not.
    """
    found: dict[str, Erratum] = {}
    for entry in (one for one in pack.errata if one.mark_kind in ("question", "assumption")):
        key = str(entry.id)
        if key.isdigit():
            key = sha256(ascii((entry.at, entry.why)).encode()).hexdigest()[:12]
        while key in found:
            key += "+"
        found[key] = entry
    return found


def seen_blocks(written: Pack, corrected: Pack, scans: Scans, only: str | None) -> Iterator[Seen]:
    """The masthead counts as a block, and has the doubts that belong to no other."""
    ids = {block.id for block in written.blocks}
    homes: dict[str, dict[str, Erratum]] = {}
    for key, entry in open_doubts(corrected).items():
        homes.setdefault(entry.at[0] if entry.at[0] in ids else FRONT, {})[key] = entry
    front, blocks, _ = children(root(written))
    for part in (*children(blocks), *([front] if FRONT in homes or only == FRONT else [])):
        if only in (None, name := part.address[0]):
            seen = _seen(part, scans.blocks.get(name, BlockSpots()))
            mended = {at: str(entry.now) for at, entry in repairs(written, name).items()}
            seen.cells = [
                replace(one, text=mended.get((one.row, one.column), one.text)) for one in seen.cells
            ]
            for key, entry in homes.get(name, {}).items():
                seen.doubts += _stops(key, entry, written, seen, scans)
            # Reading a table again would answer the doubts about its cells too.
            seen.doubts.sort(key=lambda one: (one.about != "table", one.position or (1e9, 0)))
            yield seen


def seen_block(written: Pack, corrected: Pack, scans: Scans, block: str) -> Seen:
    name = block if block == FRONT else written.block(block).id
    return next(seen_blocks(written, corrected, scans, name))


def words_of(part: Part) -> Iterator[Part]:
    """The texts that are typed in a block, or in the masthead, but for its cells and settings.

    Its dice are among them, since an import often has to guess those.
    """
    for text in texts(part):
        is_words = text.role not in (None, Role.SETTING) and text.address[1] not in _AXES
        is_dice = text.address[1] in _AXES and text.address[2:] == ("dice",)
        if (is_words or is_dice) and text.text.place.file and not isinstance(text.key, Cell):
            yield text


def _seen(part: Part, spots: BlockSpots) -> Seen:
    own: Block | Front = part.value
    seen = Seen(part.address[0], str(own.title), spots.whole)
    seen.is_prose = isinstance(own, Block) and is_prose(own)
    seen.texts = [
        _seen_text(text)
        for text in sorted(words_of(part), key=lambda text: text.address[1] != "title")
    ]
    homes = [(text_with(one.text, seen.texts), one) for one in spots.prose]
    for n, text in enumerate(seen.texts):
        if own_spots := [spot for home, spot in homes if home is text]:
            picture = own_spots[0].picture
            box = around(spot.box for spot in own_spots if spot.picture == picture)
            seen.texts[n] = replace(text, spot=Spot(picture=picture, box=box))
    if isinstance(own, Block) and (table := table_of(own)):
        seen.cells = list(seen_cells(table, spots.placed(table)))
    return seen


def _seen_text(part: Part) -> SeenText:
    typed, printed = with_markup(part.text).rstrip("\n"), tuple[Paragraph, ...]()
    if part.role is Role.PROSE and re.search(r"[*_\\]|!\[|##", typed):
        is_line = part.address[1:] != ("text",)
        printed = (Paragraph(parse_line(typed)),) if is_line else parse_prose(typed)
    return SeenText(part.address, _name(part.address), typed, printed)


def _name(address: Address) -> str:
    """`Note 2`, or `DR means`. A modifier's id is no word of the player's."""
    key, *rest = address[1:]
    if key == "legend":
        return "Code" if rest[1:] else f"{rest[0]} means"
    steps = [key, *(rest[1:] if key == "modifiers" else rest)]
    words = " ".join(filter(None, (_NAMES.get(step, step) for step in steps))).replace("_", " ")
    return capitalised(words)


# Cells


def seen_cells(table: Table, placed: Mapping[Position, CellSpot]) -> Iterator[SeenCell]:
    rows, columns = (_bands(table, placed, side) for side in (1, 0))
    for cell in table.grid.cells():
        read = placed.get((cell.row, cell.column))
        spot = read and Spot(picture=read.picture, box=read.box)
        if not read and cell.row in rows and cell.column in columns:
            (picture, top, bottom), (_, left, right) = rows[cell.row], columns[cell.column]
            spot = Spot(picture=picture, box=(left, top, right, bottom))
        text = with_markup(cell.text)
        others = [one for one in dict.fromkeys(read.others if read else ()) if one != text]
        has_picture = bool(picture_of(cell, table))
        name = _cell_name(table, cell)
        yield SeenCell(cell.row, cell.column, name, text, has_picture, spot, bool(read), others)


def _cell_name(table: Table, cell: Cell) -> str:
    if cell.row < table.header:
        return f"Heading of column {cell.column + 1}"
    row = _short(table.grid.rows[cell.row][0].text) or cell.row + 1
    heading = table.grid.rows[table.header - 1][cell.column].text if table.header else ""
    column = _short(heading) or cell.column + 1
    return f"Row {row}, column {column}" if cell.column else "A row's label"


def _short(text: str) -> str:
    return shorten(literal(text), 28, placeholder="…")


def _bands(
    table: Table, placed: Mapping[Position, CellSpot], side: int
) -> dict[int, tuple[str, float, float]]:
    """From where to where each column runs on its page or, with a `side` of 1, each row.

    One that was not read lies between its neighbours, or next to the one that it has.
    """
    bands = {}
    for (r, c), spot in placed.items():
        cell = table.grid.rows[r][c]
        if (cell.columns, cell.rows)[side] == 1:
            start, end = sorted(spot.box[side::2])
            bands[(c, r)[side]] = spot.picture, start, end
    guessed = {}
    for n in {*range((table.grid.width, len(table.grid.rows))[side])} - {*bands} if bands else ():
        nearest = min(bands, key=lambda other: (abs(other - n), other))
        picture, start, end = bands[nearest]
        size = end - start
        if nearest > n:
            start, end = start - size, start
        else:
            after = (band[1] for other, band in sorted(bands.items()) if other > n)
            start, end = sorted((end, next(after, end + size)))
        guessed[n] = picture, max(start, 0), min(end, 100)
    return bands | guessed


# Doubts


def _stops(key: str, entry: Erratum, pack: Pack, seen: Seen, scans: Scans) -> list[Doubt]:
    words, others, starts = _worded(entry, pack.front.language)
    doubt = Doubt(key, entry.mark_kind == "question", words, at=tuple(entry.at))
    part = _subject(pack, entry)
    if part and isinstance(part.key, Cell):
        position = part.key.row, part.key.column
        if cell := next((one for one in seen.cells if (one.row, one.column) == position), None):
            # Those that the question lists may be of a part of the cell, once it has been joined.
            others = list(cell.others) if cell.was_read else others
            others = list(dict.fromkeys([*_codes_like(cell.text, seen.cells), *others]))
            return [replace(doubt, about="cell", position=position, others=others)]
    doubt = replace(doubt, spot=scans.questions.get(str(entry.id)))
    if text := next((one for one in seen.texts if part and one.at == part.address), None):
        return [replace(doubt, about="text", at=text.at, quote=entry.was or "", spot=text.spot)]
    if starts:
        spots = {one.text: one for one in scans.blocks.get(seen.id, BlockSpots()).prose}
        return [
            replace(doubt, about="text", at=text.at, quote=start, spot=spots.get(start, doubt.spot))
            for start in dict.fromkeys(starts)
            if (text := text_with(start, seen.texts))
        ] or [replace(doubt, words=f"{words} Check: {' … '.join(starts)}")]
    if len(entry.at) == 1 and seen.cells:
        return [replace(doubt, about="table")]
    text = next((one for one in seen.texts if one.at == (*entry.at, "text")), None)
    return [replace(doubt, about="text", at=text.at) if text else doubt]


def _codes_like(text: str, cells: Sequence[SeenCell]) -> list[str]:
    """The table's own codes that a stain or a blur could have made this text of."""
    counts = Counter(cell.text for cell in cells)
    codes = [code for code, count in counts.items() if count > 1 and 0 < len(code) <= _LONGEST_CODE]
    return [] if text in codes else get_close_matches(text, codes, cutoff=0.5)


def text_with(start: str, texts: Sequence[SeenText]) -> SeenText | None:
    """The text that has a line which begins so; or which did, before it was mended."""

    def likeness(text: SeenText) -> float:
        lines = (literal(line).removeprefix("- ") for line in text.text.split("\n"))
        own = start.removeprefix("- ")
        return max(SequenceMatcher(None, own, line[: len(own)]).ratio() for line in lines)

    if found := [text for text in texts if start in " ".join(text.text.split())]:
        return min(found, key=lambda text: not text.text.startswith(start))
    best = max(texts, key=likeness, default=None)
    return best if best and likeness(best) >= _ALIKE else None


def _subject(pack: Pack, entry: Erratum) -> Part | None:
    """An entry may quote a text as an erratum has corrected it, or be about what one has added."""
    with suppress(AidgenError):
        return target(pack, entry)
    return next(iter(parts_at(pack, entry.at)), None)


def _worded(entry: Erratum, language: str) -> tuple[str, list[str], list[str]]:
    """What it asks, the other readings that it lists, and how the lines begin that it names.

    An import's own question is put into the editor's language.
    """
    why = literal(entry.why or "")
    said = said_in(why, language)
    values = {key: value for one in said for key, value in one.values.items()}
    others = re.findall(r'"(.*?)"(?=, "|$)', values.get("others", ""))
    starts = values["words"].split(" … ") if any(one.key == "check" for one in said) else []
    words = " ".join(worded(one, "en") for one in said if one.key not in ("others", "check"))
    return words or why, others, starts
