"""A table in the one form that is compared, whether it is a pack's, a reading or a source's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Generic, Literal, Self, TypeVar

from aidgen.compare import texts
from aidgen.compare.folds import in_one_run, side_by_side
from aidgen.compare.texts import Parser
from aidgen.findings import NOWHERE, Address, Place
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.lookup import Axis
from aidgen.model.pack import Pack
from aidgen.model.prose import CHOICE, fill_values, parse_prose
from aidgen.model.slots import Slot, cell_slot, slots
from aidgen.model.table import Table, read_label, table_of
from aidgen.model.text import Text
from aidgen.notation.amounts import parse_amount, parse_shift
from aidgen.notation.numbers import numbers_in

# How much of a source's cell was read.
Read = Literal["all", "unsurely", "numbers", "nothing"]

# A modifier's effect is the first of these keys that it has.
_EFFECTS: dict[str, Parser | None] = {
    "roll": parse_amount,
    "shift": parse_shift,
    "attack": None,
    "defend": None,
}


@dataclass(frozen=True, eq=False)
class Entry:
    """A cell. `where` is its page or sheet, in a file that has no lines."""

    text: str
    place: Place = NOWHERE
    where: str = ""
    read: Read = "all"

    @cached_property
    def key(self) -> str:
        """Its loose form; empty if it is blank, or was not read as a text."""
        return "" if self.read in ("numbers", "nothing") else texts.key(self.text)

    def at(self) -> str:
        """`rules.txt:35`, or `rules.pdf, page 3`."""
        return ", ".join(filter(None, (str(self.place), self.where)))


@dataclass(frozen=True, eq=False, kw_only=True)
class PackEntry(Entry):
    """One of a pack's texts. `others` are the other forms in which a source may have it."""

    slot: Slot
    others: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    parse: Parser | None = None

    @property
    def address(self) -> Address:
        return self.slot.address

    @property
    def is_header(self) -> bool:
        """Whether it is in the header, or is a heading across the body."""
        return self.slot.role is Role.HEADER or (bool(self.slot.cell) and len(self.address) > 3)

    @property
    def is_result(self) -> bool:
        return self.slot.cell.column > 0 and not self.is_header if self.slot.cell else True

    def agrees(self, other: Entry) -> bool:
        forms = (self.text, *self.others)
        if any(texts.same(form, other.text, self.codes, self.parse) for form in forms):
            return True
        return other.read == "numbers" and numbers_in(other.text) in map(numbers_in, forms)

    def resembles(self, other: Entry) -> bool:
        """Whether nothing tells against their being partners. They may yet differ."""
        if other.read == "nothing" or (self.key == other.key and other.read != "numbers"):
            return True
        return bool(self.parse or self.others or other.read == "numbers") and self.agrees(other)


E = TypeVar("E", bound=Entry, covariant=True)


@dataclass(frozen=True, eq=False)
class Chart(Generic[E]):
    """A full rectangle, in which a cell that spans stands at each position that it covers."""

    title: str
    rows: tuple[tuple[E, ...], ...] = field(repr=False)
    header: int  # a number of rows, which in a source is only its reader's guess
    scanned: bool = False
    typed: bool = True  # the document sets it as a table, and not as sentences that read like one
    turned: bool = False

    @cached_property
    def columns(self) -> tuple[tuple[E, ...], ...]:
        return tuple(zip(*self.rows, strict=True))

    @cached_property
    def cells(self) -> dict[E, tuple[int, int]]:
        """Each cell once, with its top left corner."""
        corners: dict[E, tuple[int, int]] = {}
        for r, row in enumerate(self.rows):
            for c, cell in enumerate(row):
                corners.setdefault(cell, (r, c))
        return corners

    @cached_property
    def stub(self) -> int:
        """The column of row labels. One of pictures or groups, mostly blank, may be first."""
        bodies = (column[self.header :] for column in self.columns[:2])
        filled = (2 * sum(bool(cell.text) for cell in body) >= len(body) for body in bodies)
        return next((c for c, has_text in enumerate(filled) if has_text), 0)

    def at(self) -> str:
        return self.rows[0][0].at()

    @cached_property
    def layouts(self) -> tuple[Self, ...]:
        """As it stands, on its side and, if it is folded into halves, in one run."""
        turned = replace(self, rows=self.columns, header=1, turned=True)
        return (self, turned, *self._unfolded(), *turned._unfolded())

    def _unfolded(self) -> Iterator[Self]:
        # A title may stand over one half alone, so only the last row of the header counts.
        header = max(self.header, 1)  # a folded reading has too few rows to seem to have one
        if len(parts := side_by_side(self.rows[header - 1 :], 1)) > 1:
            yield replace(self, rows=in_one_run(self.rows, header, parts), header=header)


@dataclass(frozen=True, eq=False, kw_only=True)
class PackChart(Chart[PackEntry]):
    """`part` is the key of the block that it comes from: its grid, or one of its lists."""

    block: Block = field(repr=False)
    part: str = "grid"

    @property
    def name(self) -> tuple[str, str]:
        return str(self.block.id), self.part

    def parser(self, way: str) -> Parser | None:
        """What reads the labels of its `rows` or its `columns`, unless they are only names."""
        return _parser(getattr(self.block, way)) if self.part == "grid" else None


def with_spans(
    rows: Iterable[Iterable[Entry]], left: str, above: str
) -> tuple[tuple[Entry, ...], ...]:
    """The rows, with the cell that it continues in place of each that reads `left` or `above`."""
    joined: list[tuple[Entry, ...]] = []
    for row in rows:
        cells: list[Entry] = []
        for c, cell in enumerate(row):
            if cell.text == left and cells:
                cells.append(cells[-1])
            else:
                cells.append(joined[-1][c] if cell.text == above and joined else cell)
        joined.append(tuple(cells))
    return tuple(joined)


def charts_of(pack: Pack) -> Iterator[PackChart]:
    """All that a source may print as a table: the pack's grids, modifiers, keys and decks."""
    for block in pack.blocks:
        if table := table_of(block):
            yield chart_of(table, pack)
        for part, rows in _lists(block, pack).items():
            if len(rows) > 1:
                yield PackChart(block.title, tuple(rows), 0, block=block, part=part)


def chart_of(table: Table, pack: Pack | None = None) -> PackChart:
    """With its pack, each cell is as it prints. Without, it is as it was typed."""
    block, entries = table.block, {}
    across, down, within = map(_parser, (block.columns, block.rows, block.cells))
    for cell in table.grid.cells():
        parse = across if cell.row < table.header else within if cell.column else down
        entries[cell.row, cell.column] = _entry(cell_slot(table, cell), parse, block, pack)
    rows = tuple(tuple(entries[cell.row, cell.column] for cell in row) for row in table.grid.rows)
    return PackChart(block.title, rows, table.header, block=block)


def _parser(axis: Axis) -> Parser | None:
    return None if axis.kind == "label" else partial(read_label, axis=axis)


def _lists(block: Block, pack: Pack) -> dict[str, list[tuple[PackEntry, ...]]]:
    """The block's lists, each entry as a row of two cells."""
    lists: dict[str, list[tuple[PackEntry, ...]]] = {"modifiers": [], "legend": [], "cards": []}
    items: dict[Address, dict[str, Slot]] = {}
    for slot in slots(block.but(grid=None)):
        if slot.address[1] in lists:
            items.setdefault(slot.address[1:3], {})["".join(slot.address[3:])] = slot
    for (part, _), own in items.items():
        effect = next(filter(own.__contains__, _EFFECTS), None)
        names = {"modifiers": ("when", effect), "legend": ("key", ""), "cards": ("title", "count")}
        found = [_entry(own[n], _EFFECTS.get(n), block, pack) for n in names[part] if n in own]
        if len(found) == 2:
            lists[part].append(tuple(found))
    return lists


def _entry(slot: Slot, parse: Parser | None, block: Block, pack: Pack | None) -> PackEntry:
    forms = [str(slot.text)]
    if pack and slot.role is Role.PROSE:
        forms.insert(0, printed(slot.text, pack.values(block), pack.front.language, markers=False))
    if pack and slot.cell and slot.text in block.print_as:
        forms.append(str(block.print_as[slot.text]))
    text, *others = dict.fromkeys(forms)
    codes = tuple(block.legend)
    return PackEntry(
        text, slot.text.place, slot=slot, others=tuple(others), codes=codes, parse=parse
    )


def printed(text: str, values: Mapping[Text, Text], language: str, *, markers: bool = True) -> str:
    """Prose on one line as it prints in the pack's own language: no markup, and its values in.

    `markers` are the bullets and numbers of its lists.
    """
    values = {name: value.shown_as(str(value)) for name, value in values.items()}
    if CHOICE.search(text):
        from aidgen.translation.language import source_language

        text = source_language(language).with_plurals(text, values)
    lines = (
        f"{own.marker * markers} {''.join(s.text for s in own.spans if s.picture is None)}"
        for own in parse_prose(text)
    )
    return " ".join(fill_values(" ".join(lines), values).split())
