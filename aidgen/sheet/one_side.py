"""A pack as one side of the game may see it. Every kind of output starts from what this leaves."""

from dataclasses import replace

from aidgen.findings import AidgenError, error, suggest
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack, without_blocks
from aidgen.model.slots import FRONT, slots
from aidgen.model.text import Text


def one_side(pack: Pack, name: str) -> Pack:
    """The blocks of that side and of all sides, as one run on each sheet, and their errata."""
    side = _side_named(pack, name)
    others = {
        block.id
        for block in pack.blocks
        if block.side and side.casefold() not in map(str.casefold, block.side)
    }
    blocks = without_blocks(pack.blocks, others)
    kept = {block.id for block in blocks}
    sheets = []
    for sheet in pack.front.sheets:
        listed = [*sheet.blocks, *(name for page in sheet.sides for name in page.blocks)]
        names = tuple(dict.fromkeys(name for name in listed if name in kept))
        # A sheet that lists only the others' blocks is theirs, and takes none of the unlisted.
        if names or not listed:
            seen_sides = tuple(page for page in sheet.sides if not kept.isdisjoint(page.blocks))
            columns = sheet.but(sides=seen_sides).common_columns
            sheets.append(sheet.but(sides=(), blocks=names, columns=columns))
    seen = replace(pack, front=pack.front.but(sheets=tuple(sheets)), blocks=blocks, side=side)
    seen = replace(seen, front=seen.front.but(sheets=seen.sheets()))
    marked, still_marked = _marked(pack), _marked(seen)

    def is_told(erratum: Erratum) -> bool:
        # What is said of the sheets, or of a title that went with one, may be said of any side.
        needs_mark = erratum.id in marked or erratum.at[:2] == (FRONT, "sheets")
        return erratum.concerns(side) and (erratum.id in still_marked or not needs_mark)

    return replace(seen, errata=tuple(filter(is_told, pack.errata)))


def _side_named(pack: Pack, name: str) -> Text:
    sides = [side for block in pack.blocks for side in block.side]
    for side in sides:
        if name.casefold() in (side.casefold(), side.shown.casefold()):
            # In the masthead it names the side, whatever an erratum did to one block's key.
            marks = (mark for mark in side.marks if mark.kind == "untranslated")
            return Text.at(side, side.place).shown_as(side.shown).marked(*marks)
    mend = suggest(name, sides) if sides else 'Mark its blocks with "side: …" first.'
    raise AidgenError(error("unknown-side", f'{pack.id} has no side "{name}".', mend=mend))


def _marked(pack: Pack) -> set[str]:
    return {mark.erratum for slot in slots(pack) for mark in slot.text.marks}
