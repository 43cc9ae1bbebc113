"""The first layer: what is wrong with a block on its face, with no evidence from outside it."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from aidgen.checks.bands import scale_findings
from aidgen.checks.codes import code_findings
from aidgen.findings import Address, Finding, nearest, suggest, warning
from aidgen.model.base import Role, parse_count
from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.prose import PLACEHOLDER
from aidgen.model.slots import FRONT, Slot, cell_slot, entry_names, slots
from aidgen.model.table import Table, table_of
from aidgen.model.text import Text
from aidgen.notation import plain
from aidgen.notation.codes import read_cell
from aidgen.resolution import seek
from aidgen.resolution.effects import borrowed, with_effects
from aidgen.resolution.layout import Layout, layout_of
from aidgen.resolution.modifiers import named


def structure_findings(pack: Pack, block: Block, found: Sequence[Slot]) -> Iterator[Finding]:
    """`found` are the block's slots."""
    if table := table_of(with_effects(pack, block)):
        layout = layout_of(table)
        yield from scale_findings(layout)
        yield from _repeated_labels(layout)
        yield from _empty_cells(table)
        yield from _dangling_in_table(pack, layout, found)
    yield from code_findings(block, found)
    yield from _repeated_entries(block)
    yield from _dangling_ids(pack, block)
    yield from (one.modifier for one in borrowed(pack, block) if isinstance(one.modifier, Finding))
    yield from _deck_total(block)
    yield from _dangling_values(pack, block, found)


def unused_values(pack: Pack, in_blocks: Iterable[Slot]) -> Iterator[Finding]:
    """A value that no text names is never printed, so the prose may hold another number."""
    used: dict[str, set[str]] = defaultdict(set)
    asked = dict(zip(entry_names(pack.errata), pack.errata, strict=True))
    for slot in (*in_blocks, *slots(replace(pack, blocks=()))):
        owner = slot.address[0]
        if owner not in (FRONT, *(block.id for block in pack.blocks)):
            owner = asked[slot.address[1]].at[0]
        used[owner].update(PLACEHOLDER.findall(slot.text))
    used[FRONT] = set().union(*used.values())
    for owner, values in [(FRONT, pack.front.values), *((b.id, b.values) for b in pack.blocks)]:
        for name in values:
            if name not in used[owner]:
                message = f'{owner}: no text uses the value "{name}".'
                mend = f"Write {{{name}}} where its number stands, or take it out."
                at = (str(owner), "values", str(name))
                yield warning("unused-value", message, name.place, mend, at)


def _duplicate(block: Block, what: str, text: Text, first: Text, at: Address) -> Finding:
    message = f'{block.id}: the {what} "{text}" is already at line {first.place.line}.'
    return warning("duplicate", message, text.place, "Mend one of them, or take it out.", at)


def _repeats(keys: Sequence[object]) -> list[tuple[int, int]]:
    """The index of each key that has stood before, with that of its first."""
    first: dict[object, int] = {}
    return [(n, first[key]) for n, key in enumerate(keys) if first.setdefault(key, n) != n]


def _repeated_labels(layout: Layout) -> Iterator[Finding]:
    """Names that repeat freely are groups, as of units by nation. A single repeat is a slip."""
    table, grid = layout.table, layout.table.grid.rows
    for scale in layout.scales:
        if scale.axis.kind != "label" or (scale.key == "columns" and not table.header):
            continue
        labels = [label for label in scale.labels if plain(label.cell.text) not in ("", "-")]
        if scale.key == "rows":
            headings = [r for r in range(len(grid)) if table.is_heading(r)]
            keys: list[object] = [(bisect(headings, one.index), one.cell.text) for one in labels]
            lines: list[object] = [tuple(cell.text for cell in grid[one.index]) for one in labels]
        else:
            keys = [tuple(row[one.index].text for row in grid[: table.header]) for one in labels]
            lines = [tuple(row[one.index].text for row in grid) for one in labels]
        repeats = _repeats(keys)
        # In a table folded into halves, the label column's own header comes again.
        folded = scale.key == "columns" and any(
            one.cell.text == grid[table.header - 1][0].text for one in labels
        )
        for n, first in repeats:
            if not folded and (len(repeats) == 1 or lines[n] == lines[first]):
                at = cell_slot(table, labels[n].cell).address
                yield _duplicate(
                    table.block, scale.noun, labels[n].cell.text, labels[first].cell.text, at
                )


def _repeated_entries(block: Block) -> Iterator[Finding]:
    name = str(block.id)
    modifiers, names = block.modifiers, entry_names(block.modifiers)
    kinds = [tuple(bool(a) for a in (m.roll, m.shift, m.attack, m.defend)) for m in modifiers]
    for n, first in _repeats([(m.group, m.when, k) for m, k in zip(modifiers, kinds, strict=True)]):
        at = (name, "modifiers", names[n], "when")
        yield _duplicate(block, "modifier", modifiers[n].when, modifiers[first].when, at)
    cards, names = block.cards, entry_names(block.cards)
    for n, first in _repeats([(card.title, card.text) for card in cards]):
        at = (name, "cards", names[n], "title")
        yield _duplicate(block, "card", cards[n].title, cards[first].title, at)


def _empty_cells(table: Table) -> Iterator[Finding]:
    """Where blanks are many, they are the table's way to say "no effect"."""
    block = table.block
    if block.rows.kind == "label" or (block.columns.kind == "label" and table.grid.width > 2):
        return
    rows = [label.index for label in table.rows if label.meaning is not None]
    cells = list(dict.fromkeys(cell for row in rows for cell in table.grid.rows[row][1:]))
    empty = [cell for cell in cells if not cell.text and not cell.picture]
    if len(empty) <= max(1, len(cells) // 20):
        for slot in (cell_slot(table, cell) for cell in empty):
            message = (
                f"{block.id}: the cell of row {slot.address[1]} at {slot.address[2]} is empty."
            )
            mend = "Write its result, or a dash for none."
            yield warning("empty-cell", message, slot.text.place, mend, slot.address)


def _dangling(block: Block, name: Text, fault: str, choices: Iterable[str], *at: str) -> Finding:
    message = f'{block.id}: "{at[0]}" names "{name}", {fault}.'
    address = (str(block.id), *map(str, at))
    return warning("dangling-reference", message, name.place, suggest(name, choices), address)


def _dangling_ids(pack: Pack, block: Block) -> Iterator[Finding]:
    tables = [other.id for other in pack.blocks if other.grid or other.cards]
    for result, name in block.then.items():
        if name not in tables:
            yield _dangling(block, name, "which is not a table", tables, "then", result)
    known = named(with_effects(pack, block))
    for own, modifier in known.items():
        for name in modifier.excludes:
            if name not in known:
                yield _dangling(block, name, "which is not a modifier", known, "modifiers", own)


def _dangling_in_table(pack: Pack, layout: Layout, found: Sequence[Slot]) -> Iterator[Finding]:
    block = layout.table.block
    roles = (Role.CELL, Role.LABEL, Role.SETTING)
    texts = [slot.text for slot in found if slot.role in roles]
    for key, mapping in (("then", block.then), ("tints", block.tints)):
        known = (*mapping, *block.legend)
        codes = [code for text in texts for code in read_cell(text, known).codes] if mapping else []
        used = {plain(name) for name in (*texts, *(n for c in codes for n in (c.key, c.text)))}
        for name in mapping:
            if plain(name) not in used and name not in block.legend:
                yield _dangling(block, name, "which no cell has", sorted(used), key, name)
    for scale in (*layout.rows, *layout.columns):
        labels = [label.cell.text for label in scale.labels]
        default = scale.axis.default
        if default and scale.axis.kind == "label" and not seek.named(scale, default, pack):
            yield _dangling(block, default, "which is not a label", labels, scale.key, "default")


def _dangling_values(pack: Pack, block: Block, found: Sequence[Slot]) -> Iterator[Finding]:
    """Other braces print as typed, so only a near miss, or another block's value, is doubted."""
    values = pack.values(block)
    elsewhere = {name for other in pack.blocks for name in other.values}
    for slot in found:
        for name in PLACEHOLDER.findall(slot.text) if slot.role is Role.PROSE else ():
            if name not in values and (name in elsewhere or nearest(name, values)):
                message = f"{block.id}: there is no value {{{name}}}, so it prints as typed."
                mend = suggest(name, values) if values else 'Add it under this block\'s "values".'
                yield warning("dangling-reference", message, slot.text.place, mend, slot.address)


def _deck_total(block: Block) -> Iterator[Finding]:
    count = sum(parse_count(card.count) for card in block.cards)
    if block.total is not None and count != parse_count(block.total):
        message = f"{block.id}: the cards add up to {count}, but the total is {block.total}."
        mend = "Check each card's count against the source."
        yield warning("deck-total", message, block.total.place, mend, (str(block.id), "total"))
