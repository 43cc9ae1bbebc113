"""A table as the browser draws it: the written grid, and what errata have made of each cell."""

from contextlib import suppress
from dataclasses import dataclass

from aidgen.editor.shelf import OpenPack
from aidgen.errata.apply import left_out
from aidgen.errata.lines import WAYS, Lines, Way
from aidgen.errata.operations import target
from aidgen.errata.reshaping import Position, Stage
from aidgen.findings import AidgenError, error
from aidgen.model.colouring import colours_on, tints_of, topmost
from aidgen.model.erratum import Erratum
from aidgen.model.grid import Cell
from aidgen.model.inline import Inline, with_markup
from aidgen.model.pack import Pack
from aidgen.model.prose import Paragraph, fill_values, parse_line, parse_prose
from aidgen.model.slots import cell_slot
from aidgen.model.table import Table, table_of
from aidgen.model.text import Text
from aidgen.notation.colours import legible, text_on
from aidgen.sheet.parts.grid import wordy_columns


@dataclass(frozen=True)
class Note:
    kind: str  # correction, question, assumption, clarification, or print
    words: str


def table_in(pack: Pack, block: str) -> Table:
    if table := table_of(pack.block(block)):
        return table
    raise AidgenError(error("no-table", f'"{pack.block(block).title}" has no table.'))


def repairs(written: Pack, block: str) -> dict[Position, Erratum]:
    """The cells that the import has mended by itself. These entries are guesses, not errata."""
    found = {}
    for entry in written.errata:
        if entry.at[0] == block and entry.imported:
            with suppress(AidgenError):
                if entry.now and isinstance(cell := target(written, entry).key, Cell):
                    found[cell.row, cell.column] = entry
    return found


def drawn(pack: Pack, table: Table) -> dict[Cell, dict[str, object]]:
    """How each cell looks. Keys that have nothing to say are left out."""
    colours, wordy = colours_on(table), wordy_columns(table)
    tints = tints_of(table.block, (cell.text for cell in table.grid.cells()))
    found: dict[Cell, dict[str, object]] = {}
    for cell in table.grid.cells():
        fill, ink = (topmost(colours.get(cell, ()), key) for key in ("fill", "ink"))
        is_result = cell.column and cell.row >= table.header
        tint = tints.get(cell.text) if is_result else None
        looks = {
            "prose": cell.prose,
            "picture": cell.picture,
            "beside": table.picture_beside(cell),
            "paragraphs": _paragraphs(cell, pack, table),
            "heading": table.is_heading(cell.row),
            "wordy": cell.row >= table.header and cell.column in wordy,
            "tone": tint and tint.tone,
            "fill": fill,
            "ink": legible(ink, fill or "#ffffff") if ink else fill and text_on(fill),
        }
        found[cell] = _place(cell, table) | {key: own for key, own in looks.items() if own}
    return found


def _place(cell: Cell, table: Table) -> dict[str, object]:
    spans = {"row": cell.row, "column": cell.column, "rows": cell.rows, "columns": cell.columns}
    return spans | {"text": with_markup(cell.text), "at": cell_slot(table, cell).address}


def _paragraphs(cell: Cell, pack: Pack, table: Table) -> tuple[Paragraph, ...]:
    if cell.prose:
        return parse_prose(fill_values(cell.text, pack.values(table.block)))
    if isinstance(cell.text, Inline) and cell.text.typed != cell.text:
        return (Paragraph(parse_line(cell.text.as_prose)),)
    return ()


def view(pack: OpenPack, block: str) -> dict[str, object]:
    """A cell's `at` is its address as written, and `now_at` the one that findings use."""
    with pack.shelf.lock:
        written, loaded = pack.written(), pack.loaded()
    table = table_in(written, block)
    stage = Stage.first(written, block)
    for erratum in written.errata:
        counts = erratum.operation and not left_out(erratum, house_rules=False, until=None)
        if counts and erratum.at[0] == stage.block:
            stage = stage.after(erratum)
    printed = table_of(own) if stage.table and (own := loaded.find_block(stage.block)) else None
    rows, columns = (
        [stage.find(way, [n]) if printed else None for n in range(len(Lines(table, way).names))]
        for way in WAYS
    )
    looks = drawn(loaded, printed) if printed else {}
    cells, repaired = [], repairs(written, block)
    for cell, look in drawn(written, table).items():
        r, c = rows[cell.row], columns[cell.column]
        if printed is None or r is None or c is None:
            notes = [Note("correction", "An erratum takes this out.")]
            cells.append(look | {"removed": True, "notes": notes})
            continue
        now = printed.grid.rows[r][c]
        is_own = (now.row, now.column) == (r, c) or cell.rows * cell.columns > 1
        own_look = looks[now] if is_own else look
        text = own_look["text"]
        more = {"text": text, "written": look["text"], "now_at": looks[now]["at"]}
        if (cell.row, cell.column) in repaired:
            more["repaired"] = True
        notes = _notes(now.text, cell.text, loaded, printed)
        cells.append(own_look | _place(cell, table) | more | {"notes": notes})
    return {
        "title": table.block.title,
        "header": table.header,
        "markup": table.block.markup,
        "cells": cells,
        "rows": _lines(table, printed, rows, "rows"),
        "columns": _lines(table, printed, columns, "columns"),
        "added": [
            f"{way[:-1]} {name}"
            for way, kept in zip(WAYS, (rows, columns), strict=True)
            for n, name in enumerate(Lines(printed, way).names if printed else ())
            if n not in kept
        ],
    }


def _lines(
    table: Table, printed: Table | None, indexes: list[int | None], way: Way
) -> list[dict[str, object]]:
    names = Lines(printed, way).names if printed else ()
    pairs = zip(Lines(table, way).names, indexes, strict=True)
    return [{"name": name, "now": None if n is None else names[n]} for name, n in pairs]


def _notes(text: Text, written: Text, pack: Pack, table: Table) -> list[Note]:
    errata = {erratum.id: erratum for erratum in pack.errata}
    notes = []
    for mark in text.marks:
        if erratum := errata.get(Text(mark.erratum)):
            lead = {"question": "Open question:"}.get(mark.kind, f"{mark.kind.capitalize()}:")
            if mark.kind == "correction":
                lead = f'Corrected from "{written}".' if text != written else "Moved by an erratum."
            notes.append(Note(mark.kind, " ".join([lead, *(erratum.why or "").split()])))
    if text in table.block.print_as:
        notes.append(Note("print", f'Prints as "{table.block.print_as[text]}".'))
    return notes
