"""Reviewing a pack's doubts beside the pages that it was read from.

What is mended here was misread, and never the source's own, so it is no erratum.
"""

from pathlib import Path

from aidgen.api.amend import errata_following, withdraw
from aidgen.editor.calls import changes, reads
from aidgen.editor.screens.edit import remove_block
from aidgen.editor.screens.review.doubts import open_doubts, seen_block, seen_blocks, words_of
from aidgen.editor.screens.review.grafting import add_blocks
from aidgen.editor.screens.review.joining import join_blocks
from aidgen.editor.screens.review.pictures import cropped, is_imports_own, picture_of, set_pictures
from aidgen.editor.screens.review.rereading import replace_tables
from aidgen.editor.screens.table import set_cells
from aidgen.editor.screens.table.drafting import Typed
from aidgen.editor.screens.table.showing import table_in
from aidgen.editor.shelf import OpenPack
from aidgen.findings import AidgenError, error
from aidgen.intake.document import Progress
from aidgen.intake.scans import Edges, Position, Spot, mark_checked, scans_of
from aidgen.model.inline import with_markup
from aidgen.model.slots import KeyOf, children, root
from aidgen.pack.edit import editing


@reads
def view(pack: OpenPack, block: str | None = None) -> dict[str, object]:
    """Every block, or just one."""
    with pack.shelf.lock:
        scans = scans_of(pack.file)
        pages = [page for page in scans.pages if (pack.folder / page.picture).is_file()]
        blocks = list(seen_blocks(pack.written(), pack.loaded(), scans, block))
        return {"language": pack.written().front.language, "pages": pages, "blocks": blocks}


@changes("Accept a reading")
def accept(pack: OpenPack, block: str, keys: list[str]) -> None:
    """Remove these doubts."""
    seen = seen_block(pack.written(), pack.loaded(), scans_of(pack.file), block)
    doubts = [one for one in seen.doubts if one.key in keys]
    _withdraw(pack, keys)
    if positions := {one.position for one in doubts if one.position}:
        mark_checked(pack.file, table_in(pack.written(), block), positions)


@changes("Mend a misreading")
def mend_cell(pack: OpenPack, block: str, row: int, column: int, text: str) -> None:
    set_cells(pack, block, [Typed(row, column, text)], reviewing=True)


@changes("Mend a misreading")
def mend_text(pack: OpenPack, at: list[str], was: str, text: str, keys: list[str]) -> None:
    """An emptied text goes. So do the doubts with these `keys`.

    It is known by what it `was`, since a note's number changes when an earlier one goes.
    """
    _withdraw(pack, keys)
    front, blocks, _ = children(root(pack.written()))
    alike = [
        one
        for own in (front, *children(blocks))
        if own.address == tuple(at[:1])
        for one in words_of(own)
        if one.address[:2] == tuple(at[:2]) and with_markup(one.text).split() == was.split()
    ]
    part = min(alike, key=lambda one: one.address != tuple(at), default=None)
    if not part or not part.text.place.file:
        raise _gone()
    text = "\n".join(line.rstrip() for line in text.strip().splitlines())
    with errata_following(pack.file), editing(part.text.place.file) as file:
        *outer, last = way = file.way_to(part.text.place)
        if not text:
            file.remove(way if len(file.get(outer)) > 1 or not outer else outer)
        elif isinstance(part.key, KeyOf):
            entries = file.get(outer)
            if text != last and text in entries:
                raise AidgenError(error("duplicate", f'the key has "{text}" already.'))
            file.set(outer, {text if key == last else key: own for key, own in entries.items()})
            file.move([*outer, text], list(entries).index(last))
        else:
            file.set(way, text + "\n" * ("\n" in text or part.text.endswith("\n")))


def _withdraw(pack: OpenPack, keys: list[str]) -> None:
    doubts = open_doubts(pack.loaded())
    if ids := [str(entry.id) for key, entry in doubts.items() if key in keys]:
        withdraw(pack.file, *ids)


# Pictures in cells


@changes("Put a picture in a cell")
def crop(pack: OpenPack, block: str, row: int, column: int, spot: Spot) -> None:
    _check_cell(pack, block, (row, column))
    set_pictures(pack, block, {(row, column): cropped(pack, _page(pack, spot), spot.box)})


@changes("Take a picture out of a cell")
def uncrop(pack: OpenPack, block: str, row: int, column: int) -> None:
    _check_cell(pack, block, (row, column))
    set_pictures(pack, block, {(row, column): None})


@changes("Take the pictures out of a table")
def uncrop_all(pack: OpenPack, block: str) -> None:
    """But for those that the user has put there."""
    table = table_in(pack.written(), block)
    read = (cell for cell in table.grid.cells() if is_imports_own(picture_of(cell, table) or ""))
    set_pictures(pack, block, {(cell.row, cell.column): None for cell in read})


# Fewer tables, and more


@changes("Delete blocks")
def remove(pack: OpenPack, blocks: list[str]) -> None:
    for block in blocks:
        remove_block(pack, block)


@changes("Join two blocks")
def join(pack: OpenPack, block: str, into: str) -> None:
    join_blocks(pack, block, into)


@reads
def read_box(pack: OpenPack, spot: Spot) -> dict[str, str]:
    """Read a part of a page as one table. Gives the draft that `add` and `replace` take."""
    _page(pack, spot)
    draft, language = pack.shelf.scratch(), str(pack.written().front.language)
    arguments = (pack.folder, spot.picture, spot.box, draft, language)
    return pack.shelf.work.start(_read_box, *arguments, then=lambda _: pack.shelf.hold(draft))


def _read_box(
    folder: Path, picture: str, box: Edges, draft: Path, language: str, *, progress: Progress
) -> None:
    from aidgen.api.importing import import_area

    import_area(folder, picture, box, draft, lang=language, progress=progress)


@changes("Add what was read")
def add(pack: OpenPack, draft: str, picture: str | None = None) -> list[str]:
    """`picture` is the pack's page that the draft was read from, if any. Gives the new ids."""
    return add_blocks(pack, pack.shelf.upload(draft), picture)


@changes("Read a table again")
def replace(pack: OpenPack, draft: str, picture: str, blocks: list[str]) -> int:
    """The first of `blocks` gets the new reading, and the others were pieces of it.

    Gives how many of the user's corrections were kept.
    """
    tables = [table_in(pack.written(), block) for block in dict.fromkeys(blocks)]
    if not tables:
        raise _gone()
    return replace_tables(pack, pack.shelf.upload(draft), picture, tables)


def _page(pack: OpenPack, spot: Spot) -> Path:
    if spot.picture not in (page.picture for page in scans_of(pack.file).pages):
        raise _gone()
    return pack.path(spot.picture)


def _check_cell(pack: OpenPack, block: str, position: Position) -> None:
    cells = table_in(pack.written(), block).grid.cells()
    if position not in ((cell.row, cell.column) for cell in cells):
        raise _gone()


def _gone() -> AidgenError:
    return AidgenError(error("option", "that is no longer in the game.", mend="Choose it again."))
