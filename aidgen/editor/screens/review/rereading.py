"""A new reading in the place of a table, with all that the user had done to the old one."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from aidgen.api.amend import errata_following, withdraw
from aidgen.editor.screens.edit import remove_block
from aidgen.editor.screens.review.doubts import SeenCell, seen_block, seen_cells, text_with
from aidgen.editor.screens.review.grafting import Graft, Tree, record
from aidgen.editor.screens.review.pictures import is_imports_own, picture_of, set_pictures
from aidgen.editor.screens.table import set_cells
from aidgen.editor.screens.table.drafting import Typed
from aidgen.editor.screens.table.showing import table_in
from aidgen.editor.shelf import OpenPack
from aidgen.files.reading import read_bytes
from aidgen.intake.document import Doubt
from aidgen.intake.draft.block import worded
from aidgen.intake.markup import escaped, literal
from aidgen.intake.scans import (
    BlockSpots,
    Position,
    Scans,
    Spot,
    mark_checked,
    scans_of,
    write_scans,
)
from aidgen.model.block import Block
from aidgen.model.colouring import colour_faults
from aidgen.model.grid import Cell
from aidgen.model.inline import with_markup
from aidgen.model.table import Table
from aidgen.pack.edit import YamlFile, editing

_AXES = ("rows", "columns")
_TABLE_KEYS = ("header", *_AXES, "grid", "pictures", "colors")
# Of two places together, the share that they must have in common to be one cell. Half would let a
# cell pass for the two that it has been cut into. Less will do if both were read alike.
_SAME_PLACE, _SAME_READING = 0.75, 0.2


@dataclass(frozen=True, eq=False)
class _Correction:
    """A cell that the user has typed, accepted or given a picture. `read` is what it had been."""

    cell: Cell
    spot: Spot | None
    read: str
    is_accepted: bool
    picture: str | None

    @property
    def is_typed(self) -> bool:
        return _words(self.cell) != self.read


def replace_tables(pack: OpenPack, draft: Path, picture: str, tables: Sequence[Table]) -> int:
    """The first table takes the draft's grid, and keeps its words. The others were pieces of it.

    Gives how many of the user's corrections it has again.
    """
    graft, scans = Graft(pack, draft, picture), scans_of(pack.file)
    old, *pieces = (table.block for table in tables)
    read = next(block for block in graft.blocks if "grid" in block)
    corrections = [one for table in tables for one in _corrections(table, scans)]
    assumed = _withdraw_imports_own(pack, {block.id for block in (old, *pieces)}, scans)
    chosen = [axis for axis in _AXES if getattr(old, axis).dice and axis not in assumed]
    with errata_following(pack.file):
        _set_table(
            pack, old.id, _table_keys(pack, old, table_in(graft.read, read["id"]), read, chosen)
        )
        _add_words(pack, old.id, read)
        for piece in filter(_has_words, pieces):
            _set_table(pack, piece.id, {})
    for piece in (piece for piece in pieces if not _has_words(piece)):
        remove_block(pack, piece.id)
    graft.entries = [
        entry
        for entry in graft.entries
        if entry["at"][1:] not in ([axis, "dice"] for axis in chosen)
    ]
    graft.finish({read["id"]: old.id})
    prose = scans.blocks.get(old.id, BlockSpots()).prose
    write_scans(pack.file, scans_of(pack.file).with_block(old.id, prose=prose))
    return _correct_again(pack, old.id, corrections)


def _has_words(block: Block) -> bool:
    return bool(block.text or block.legend or block.modifiers or block.notes)


def _withdraw_imports_own(pack: OpenPack, blocks: Collection[str], scans: Scans) -> list[str]:
    """The doubts about the old reading go with it. Gives the axes whose dice it had assumed."""
    own = [
        entry
        for entry in pack.written().errata
        if entry.at[0] in blocks and entry.imported and entry.id not in scans.questions
    ]
    if own:
        withdraw(pack.file, *(str(entry.id) for entry in own))
    return [axis for axis in _AXES if any(entry.at[1:] == (axis, "dice") for entry in own)]


def _table_keys(
    pack: OpenPack, old: Block, new: Table, read: Tree, chosen: Collection[str]
) -> Tree:
    """The new reading's, and those of the old that still fit. `chosen` axes keep their dice."""
    path, way = pack.block_at(old.id)
    was = {key.lower(): value for key, value in YamlFile(read_bytes(path), path).get(way).items()}
    keys = dict(read)
    for axis in (axis for axis in _AXES if axis in was):
        if getattr(old, axis).kind == getattr(new.block, axis).kind:
            own = {
                key: value for key, value in was[axis].items() if key != "dice" or axis in chosen
            }
            keys[axis] = keys.get(axis, {}) | own
    if "colors" in was and not any(
        colour_faults(Table(new.block.but(colors=old.colors), new.grid))
    ):
        keys["colors"] = was["colors"]
    return {key: keys[key] for key in _TABLE_KEYS if key in keys}


def _set_table(pack: OpenPack, block: str, keys: Tree) -> None:
    path, way = pack.block_at(block)
    with editing(path) as file:
        had = [(n, key) for n, key in enumerate(file.get(way)) if key.lower() in _TABLE_KEYS]
        for _, key in had:
            file.remove([*way, key])
        for index, (key, value) in enumerate(keys.items(), had[0][0]):
            file.set([*way, key], value)
            file.move([*way, key], index)


def _add_words(pack: OpenPack, block: str, read: Tree) -> None:
    """The new reading may make notes or a key of what were rows, which must not be lost."""
    written, (path, way) = pack.written(), pack.block_at(block)
    own, texts = written.block(block), seen_block(written, written, Scans(), block).texts
    with editing(path) as file:
        for code, meaning in read.get("legend", {}).items():
            if code not in own.legend and not text_with(meaning, texts):
                file.set([*way, "legend", code], meaning)
        for modifier in read.get("modifiers", []):
            is_new = all(modifier["id"] != other.id for other in own.modifiers)
            if is_new and not text_with(modifier["when"], texts):
                file.add([*way, "modifiers"], modifier)
        for note in read.get("notes", []):
            if not text_with(note, texts):
                file.add([*way, "notes"], note)


# The user's corrections


def _corrections(table: Table, scans: Scans) -> Iterator[_Correction]:
    placed = scans.blocks.get(table.block.id, BlockSpots()).placed(table)
    for seen in seen_cells(table, placed):
        cell, read = table.grid.rows[seen.row][seen.column], placed.get((seen.row, seen.column))
        picture = picture_of(cell, table)
        own = _Correction(
            cell,
            seen.spot,
            read=" ".join(read.text.split()) if read else "",
            is_accepted=bool(read and read.checked),
            picture=None if not picture or is_imports_own(picture) else picture,
        )
        if own.is_typed or own.is_accepted or own.picture:
            yield own


def _words(cell: Cell) -> str:
    """As they are read: without the markup that makes lines, lists and pictures of them."""
    if cell.prose:
        return literal(re.sub(r"(?m)^- |!\[\]\([^)]*\)", "", cell.text))
    return " ".join(cell.text.split())


def _correct_again(pack: OpenPack, block: str, corrections: Sequence[_Correction]) -> int:
    """Each goes to the cell that is read from the same place. The rest are asked about."""
    table = table_in(pack.written(), block)
    seen = seen_block(pack.written(), pack.loaded(), scans_of(pack.file), block)
    homes = _homes(corrections, table, seen.cells)
    typed = {at: one.cell for at, one in homes.items() if one.is_typed}
    accepted = {at for at, one in homes.items() if one.is_accepted and one.read == _read(table, at)}
    if keys := [doubt.key for doubt in seen.doubts if doubt.position in (*typed, *accepted)]:
        withdraw(pack.file, *keys)
    if typed:
        cells = [
            Typed(*at, with_markup(cell.text), cell.prose or None, cell.picture)
            for at, cell in typed.items()
        ]
        set_cells(pack, block, cells, reviewing=True)
    set_pictures(pack, block, {at: one.picture for at, one in homes.items() if one.picture})
    mark_checked(pack.file, table_in(pack.written(), block), accepted)

    def is_lost(one: _Correction) -> bool:
        near = (_read(table, (c.row, c.column)) for c in seen.cells if _shared(one.spot, c.spot))
        return one not in homes.values() and one.is_typed and _words(one.cell) not in ("", *near)

    if lost := ", ".join(f'"{_words(one.cell)}"' for one in corrections if is_lost(one)):
        why = worded(Doubt("stray-words", {"words": lost}), pack.written().front.language)
        entry = {"id": f"{block}-question", "at": [block], "why": escaped(why), "print": False}
        record(pack, [entry | {"imported": True}], {block: block})
    return len(homes)


def _read(table: Table, position: Position) -> str:
    return _words(table.grid.rows[position[0]][position[1]])


def _homes(
    corrections: Sequence[_Correction], table: Table, cells: Sequence[SeenCell]
) -> dict[Position, _Correction]:
    pairs = [
        (share, one, (cell.row, cell.column))
        for one in corrections
        for cell in cells
        if (share := _shared(one.spot, cell.spot)) >= _SAME_READING
    ]
    homes: dict[Position, _Correction] = {}
    for share, one, at in sorted(pairs, key=lambda pair: -pair[0]):
        if (share >= _SAME_PLACE or one.read == _read(table, at)) and one not in homes.values():
            homes.setdefault(at, one)
    return homes


def _shared(one: Spot | None, other: Spot | None) -> float:
    """How much of the two places together they have in common."""
    if not (one and other and one.picture == other.picture):
        return 0
    (a, b, c, d), (e, f, g, h) = one.box, other.box
    common = max(min(c, g) - max(a, e), 0) * max(min(d, h) - max(b, f), 0)
    return common and common / ((c - a) * (d - b) + (g - e) * (h - f) - common)
