"""Faults that no single key shows: those between the parts of a block, or of a pack."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from aidgen.findings import AidgenError, Finding, error, nearest, suggest, warning
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.colouring import colour_faults
from aidgen.model.grid import Cell
from aidgen.model.inline import Inline, with_markup
from aidgen.model.lookup import END_RULES, Axis, Lookup
from aidgen.model.pack import Front
from aidgen.model.prose import pictures_in
from aidgen.model.slots import Part, cell_slot, root, worded
from aidgen.model.table import Table, read_label, table_of
from aidgen.model.text import Text
from aidgen.notation import NotationError, plain
from aidgen.pack.find import (
    OTHER_NAMES,
    file_in_pack,
    picture_file,
    terrains,
)

MAX_USES = 100
_MARKUP = re.compile(r"!\[[^\[\]]*\]\([^()]+\)|\*\*\w[^*]*\*\*|<br ?/?>")
# The keys that name a block or say how it is used. Any other is something to print.
_ABOUT_A_BLOCK = {
    *("id", "title", "caption", "ref", "source", "values", "side", "layout", "literal"),
    *("header", "split", "tints", "pictures", "print_as", "chances", "total", "card_size"),
    *("beside", "keep_whole", "scale", "numbering", "picture_size", "icon", "markup"),
    *("color", "colors"),
    *(set(Lookup.model_fields) - {"modifiers"}),
}


def duplicates(ids: Iterable[Text], noun: str) -> Iterator[Finding]:
    first: dict[str, Text] = {}
    for name in ids:
        if name in first:
            message = f'the id "{name}" is already taken by the {noun} at {first[name].place}.'
            yield error("duplicate-id", message, name.place, "Give this one another id.")
        first.setdefault(name, name)


def front_faults(front: Front, block_ids: Sequence[Text], main: Path) -> Iterator[Finding]:
    yield from duplicates((sheet.id for sheet in front.sheets), "sheet")
    yield from _missing(front.font_files, file_in_pack, main)
    pictures = [*front.picture_files, *_pictures_within(Part((), front))]
    yield from _missing(pictures, picture_file, main)
    known = set(block_ids)
    uses: Counter[str] = Counter()
    for sheet in front.sheets:
        if sheet.blocks and sheet.sides:
            message = f'the sheet "{sheet.id}" has both "blocks" and "sides".'
            yield error("bad-value", message, sheet.id.place, "List its blocks under its sides.")
        for name in [*sheet.blocks, *(name for side in sheet.sides for name in side.blocks)]:
            uses[name] += 1
            if uses[name] == MAX_USES + 1:
                message = f'the block "{name}" is printed more than {MAX_USES} times.'
                yield error("too-large", message, name.place, "Print more copies instead.")
            if name not in known:
                mend = suggest(name, block_ids)
                yield error("unknown-block", f'there is no block "{name}".', name.place, mend)


def unknown_neighbours(blocks: Iterable[Block], ids: Sequence[Text]) -> Iterator[Finding]:
    known = set(ids)
    for block in blocks:
        if (name := block.beside) is None:
            continue
        if name == block.id:
            mend = "Name the block that it belongs with."
            yield error("bad-value", f'"{name}" cannot stand beside itself.', name.place, mend)
        elif name not in known:
            mend = suggest(name, ids)
            yield error("unknown-block", f'there is no block "{name}".', name.place, mend)


def block_faults(block: Block, main: Path) -> Iterator[Finding]:
    if not any(getattr(block, key) for key in block.model_fields_set - _ABOUT_A_BLOCK):
        mend = 'Give it a "grid", a "text", "steps", "cards" or "modifiers".'
        yield error("missing-key", f'"{block.id}" has nothing to print.', block.id.place, mend)
    yield from duplicates((m.id for m in block.modifiers if m.id), "modifier")
    yield from duplicates((card.id for card in block.cards if card.id), "card")
    yield from duplicates((step.id for step in block.steps if step.id), "step")
    yield from _missing([block.reading] if block.reading else [], file_in_pack, main)
    yield from duplicates((color.id for color in block.colors if color.id), "colour")
    table = table_of(block)
    if block.colors and not table:
        message = f'"colors" are for a grid, and "{block.id}" has none.'
        yield error("missing-key", message, block.id.place, 'For its title bar, write "color".')
    for axis in () if table else (block.rows, block.columns, block.cells):
        if axis.title is not None:
            message = f'this title is for a grid, and "{block.id}" has none.'
            yield error("missing-key", message, axis.title.place, 'Add a "grid", or take it out.')
    if table and (faults := list(_header_faults(table))):
        yield from faults
        return
    yield from _missing(pictures_of(block), picture_file, main)
    yield from _diagram_faults(block)
    if table:
        yield from colour_faults(table)
        yield from _unreadable_labels(table)
        yield from _near_keywords(table)
        yield from _hints(table)
    if block.text and (match := re.search(r"(?m)^ *\|.*\|\n *\|", block.text)):
        place = block.text.place.below(block.text.count("\n", 0, match.start()))
        message = "a table in the text prints as one line of prose."
        yield warning("table-in-text", message, place, 'Move it to "grid".')
    cells = dict.fromkeys(sorted(cell.text for cell in table.grid.cells()) if table else ())
    for key in (*block.pictures, *block.print_as):
        if key not in cells:
            message = f'no cell of "{block.id}" reads "{key}".'
            yield warning("no-such-cell", message, key.place, suggest(key, cells))


def _diagram_faults(block: Block) -> Iterator[Finding]:
    yield from duplicates((counter.id for counter in block.counters if counter.id), "counter")
    yield from duplicates((own.id for own in block.maps if own.id), "map")
    if block.track:
        yield from duplicates((box.id for box in block.track.boxes if box.id), "box")
    for name in (area.terrain for own in block.maps for area in own.hexes if area.terrain):
        if "-".join(name.lower().split()) not in terrains():
            mend = suggest(OTHER_NAMES.get(name.lower(), name), terrains())
            yield error("no-file", f'there is no terrain "{name}".', name.place, mend)


def _near_keywords(table: Table) -> Iterator[Finding]:
    """Any other word than clamp or forbid is a result, so a slip in one would print as that."""
    block = table.block
    for rule in (r for a in (block.rows, block.columns, block.cells) for r in (a.below, a.above)):
        word = (rule or "").lower()
        meant = word not in END_RULES and len(word) > 3 and nearest(word, END_RULES)
        if rule and meant and rule not in (*block.legend, *(c.text for c in table.grid.cells())):
            mend = f'Did you mean "{meant}"? If it is a result, add it to the legend.'
            yield warning("near-keyword", f'"{rule}" is taken for a result.', rule.place, mend)


def _hints(table: Table) -> Iterator[Finding]:
    columns, corner = table.block.columns, table.grid.rows[0][0].text
    if columns.kind != "label" and not columns.alternatives and len(table.label_rows) > 1:
        message = f'"{table.block.id}" has several rows of labels, and lookups use only the last.'
        mend = 'If the situation picks one, add "alternatives: yes" to its "columns".'
        yield Finding("note", "several-headers", message, corner.place, mend)
    for cell in table.grid.cells():
        is_literal = not (cell.prose or table.block.markup)
        if is_literal and (match := _MARKUP.search(cell.text)):
            message = f"a cell is literal, so {match[0]} prints as typed."
            mend = 'For bold, pictures or several lines, give the block "markup: yes".'
            yield Finding("note", "markup-in-cell", message, cell.text.place, mend)
            return


def pictures_of(block: Block) -> Iterator[Text]:
    yield from block.pictures.values()
    yield from filter(None, (block.icon, *(card.icon for card in block.cards)))
    faces = [face for counter in block.counters for face in (counter, counter.back)]
    pieces = [area.counter for own in block.maps for area in own.hexes]
    yield from (face.symbol for face in (*faces, *pieces) if face and face.symbol)
    yield from _pictures_within(root(block))


def _pictures_within(whole: Part) -> Iterator[Text]:
    for part in worded(whole):
        if isinstance(part.key, Cell) and part.key.picture:
            yield part.key.picture
        if part.role is Role.PROSE or isinstance(part.value, Inline):
            names = pictures_in(with_markup(part.value))
            yield from (Text.at(name, part.value.place) for name in names)


def _missing(
    names: Iterable[Text], find: Callable[[Path, Text], Path], main: Path
) -> Iterator[Finding]:
    for name in names:
        try:
            find(main, name)
        except AidgenError as fault:
            yield from fault.findings


def _header_faults(table: Table) -> Iterator[Finding]:
    rows = table.grid.rows
    if table.header > len(rows):
        message = f"the header is {table.header} rows, but the grid has only {len(rows)}."
        yield error("bad-value", message, rows[0][0].text.place, 'Lower "header".')
        return
    for cell in table.grid.cells():
        if cell.row < table.header < cell.row + cell.rows:
            message = f'the header cell "{cell.text}" continues into the body.'
            mend = f'Write "header: {cell.row + cell.rows}" if those rows are all header.'
            yield error("span", message, cell.text.place, mend)


def _unreadable_labels(table: Table) -> Iterator[Finding]:
    block = table.block
    labelled: list[tuple[Cell, Axis]] = [(label.cell, block.rows) for label in table.rows]
    labelled += [(label.cell, block.columns) for row in table.headers.values() for label in row]
    labelled += [(cell, block.cells) for r in table.body for cell in table.grid.rows[r][1:]]
    for cell, axis in labelled:
        if axis.kind == "label" or plain(cell.text) in ("", "-"):
            continue
        try:
            read_label(cell.text, axis)
        except NotationError as fault:
            message = f"{fault} It prints, but no lookup can reach it."
            address = cell_slot(table, cell).address
            yield warning("unreadable-label", message, cell.text.place, fault.mend, address)
