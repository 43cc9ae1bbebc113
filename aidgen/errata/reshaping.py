"""What an entry about a table's cells, rows or columns must say once the table is reshaped."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from aidgen.errata.addresses import entries_of, lines_of, named
from aidgen.errata.lines import WAYS, Line, Lines, Way, bars, typed
from aidgen.errata.operations import apply_at, target
from aidgen.errata.quotes import phrase, reads
from aidgen.errata.written import as_tree, said
from aidgen.findings import Address, AidgenError
from aidgen.model.colouring import fates
from aidgen.model.erratum import OPERATIONS, Erratum
from aidgen.model.grid import CONTINUATIONS, CONTINUE_ABOVE, CONTINUE_LEFT, Cell
from aidgen.model.inline import with_markup
from aidgen.model.pack import Pack
from aidgen.model.slots import Part
from aidgen.model.table import Table, table_of
from aidgen.model.text import Text

# A row or a column of the written table goes by its index, and an added one by its erratum too.
Source = int | tuple[str, int]
Sources = Mapping[Way, Sequence[Sequence[Source]]]
Position = tuple[int, int]
Keys = dict[str, Any]  # `None` takes a key out


@dataclass(frozen=True)
class Reshaping:
    """A change to one table, in which it is known what became of each row and column."""

    block: str
    sources: Sources  # for each new line, the old ones that it is made of
    retyped: Collection[Position] = ()  # in the new table
    reviewing: bool = False  # it mends an import, whose doubts go with the cells that they are on


@dataclass(frozen=True)
class Stage:
    """A pack after some of its errata. `sources` has what each line of one table is made of."""

    pack: Pack
    block: str
    sources: Sources

    @classmethod
    def first(cls, pack: Pack, block: str) -> "Stage":
        table = cls(pack, block, {}).table
        counts = {way: len(Lines(table, way).names) if table else 0 for way in WAYS}
        return cls(pack, block, {way: [[n] for n in range(counts[way])] for way in WAYS})

    @property
    def table(self) -> Table | None:
        block = self.pack.find_block(self.block)
        return table_of(block) if block else None

    def find(self, way: Way, sources: Sequence[Source]) -> int | None:
        """The first line that has any of these in it."""
        lines = enumerate(self.sources[way])
        return next((n for n, own in lines if any(source in own for source in sources)), None)

    def after(self, erratum: Erratum) -> "Stage":
        if not erratum.operation:
            return self
        part = target(self.pack, erratum)
        block = erratum.now if part.address == (self.block, "id") else None
        later = replace(self, pack=apply_at(part, erratum), block=block or self.block)
        old, new = self.table, later.table
        if not (old and new and self.has(part)) or isinstance(part.key, Cell):
            return later
        sources = {}
        for way in WAYS:
            kept = {to: self.sources[way][n] for n, to in fates(old, new, way[:-1]).items()}
            indexes = range(len(Lines(new, way).names))
            added = [n for n in indexes if n not in kept]
            sources[way] = [
                [(str(erratum.id), added.index(n))] if n in added else kept[n] for n in indexes
            ]
        return replace(later, sources=sources)

    def has(self, part: Part) -> bool:
        """Whether it is a cell or a line of the table, or the list of its rows or its columns."""
        in_grid = isinstance(part.key, Cell) or isinstance(part.value, Line) or lines_of(part)
        return bool(in_grid) and part.address[0] == self.block


def reshaped(
    erratum: Erratum, part: Part, old: Stage, new: Stage, change: Reshaping
) -> Keys | None:
    """The keys that the entry needs in the new table, or `None` for a doubt that is settled."""
    is_retyped = _is_retyped(part, old, new, change)
    is_doubt = erratum.mark_kind == "question" or (
        change.reviewing and erratum.kind == "assumption"
    )
    if is_doubt and is_retyped:
        return None
    for keys in _rewordings(erratum, part, old, new, is_retyped=is_retyped):
        with suppress(AidgenError):
            new.after(with_keys(erratum, keys))
            return keys
    return None if is_doubt and change.reviewing else set_aside(erratum, part.address)


def _is_retyped(part: Part, old: Stage, new: Stage, change: Reshaping) -> bool:
    at = _place_now(part.key, old, new) if isinstance(part.key, Cell) else None
    if at is None or new.table is None:
        return False
    row, column = (new.sources[way][n] for way, n in zip(WAYS, at, strict=True))
    rows, columns = (change.sources[way] for way in WAYS)
    is_typed = any((rows[r], columns[c]) == (row, column) for r, c in change.retyped)
    return is_typed and not reads(new.table.grid.rows[at[0]][at[1]].text, part.text)


def _rewordings(
    erratum: Erratum, part: Part, old: Stage, new: Stage, *, is_retyped: bool
) -> Iterator[Keys]:
    """The ways to write the entry for the new table, from the least change to the most."""
    table, lines, keys = new.table, lines_of(part), Keys()
    address: Address | None = part.address
    quotes: Keys | None = {"was": None}
    if table is None:
        return
    if isinstance(part.key, Cell):
        address, quotes = _of_cell(erratum, part, _place_now(part.key, old, new), table, is_retyped)
        keys = quotes if quotes and "now" in quotes else {}
    elif isinstance(part.value, Line):
        address, quotes = _of_line(erratum, part.value, old, new, table)
        keys = _neighbour(erratum, part.value.lines, old, new, table)
    elif lines and erratum.add and not isinstance(erratum.add, dict):
        keys = _neighbour(erratum, lines, old, new, table)
        keys |= _addition(erratum, lines.way, old.after(erratum), new)
    if address is None or quotes is None:
        return
    for more in ({}, {"at": address}, quotes, {"at": address} | quotes):
        with suppress(AidgenError):
            if _same_place(target(new.pack, with_keys(erratum, keys | more)), address, new):
                yield keys | more


def _of_cell(
    erratum: Erratum, part: Part, at: Position | None, table: Table, is_retyped: bool
) -> tuple[Address | None, Keys | None]:
    if at is None:
        return None, None
    cell = table.grid.rows[at[0]][at[1]]
    row, column = (cell.row, cell.column) if part.role else at
    place = ("header", str(row + 1)) if row < table.header else (table.row_names[row],)
    address = (table.block.id, *place, table.column_names[column])
    was, text = with_markup(part.text), typed(cell, row, column)
    if erratum.was is None or reads(text, was):
        return address, {}
    if not erratum.operation:
        return address, {"was": text}
    if not reads(part.text, erratum.was):
        return address, {}  # it quotes a few words, which may still be there
    if is_retyped:
        return address, None if reads(text, erratum.now or was) else {"was": text}
    # The cell was joined to another, whose words the correction must leave alone.
    if erratum.now is None or len(phrase(was).findall(text)) != 1:
        return address, None
    return address, {"was": text, "now": phrase(was).sub(lambda _: erratum.now or "", text)}


def with_keys(erratum: Erratum, keys: Keys) -> Erratum:
    texts = {key: Text(value) for key, value in keys.items() if isinstance(value, str)}
    at = tuple(map(Text, keys.get("at", erratum.at)))
    return erratum.but(**keys | texts | {"at": at})


def _same_place(part: Part, address: Address, stage: Stage) -> bool:
    """A cell or a row has several addresses."""
    if part.address == address:
        return True
    other = target(stage.pack, Erratum(at=tuple(map(Text, address)), why=Text("?")))
    if isinstance(part.key, Cell) and isinstance(other.key, Cell):
        return (part.key.row, part.key.column) == (other.key.row, other.key.column)
    return isinstance(part.value, Line) and address[-1] == part.address[-1]


def _place_now(cell: Cell, old: Stage, new: Stage) -> Position | None:
    spans = (slice(cell.row, cell.row + cell.rows), slice(cell.column, cell.column + cell.columns))
    row, column = (
        new.find(way, [source for line in old.sources[way][span] for source in line])
        for way, span in zip(WAYS, spans, strict=True)
    )
    return None if row is None or column is None else (row, column)


def _of_line(
    erratum: Erratum, line: Line, old: Stage, new: Stage, table: Table
) -> tuple[Address | None, Keys | None]:
    way = line.lines.way
    index = new.find(way, old.sources[way][line.index])
    # What removed one row must not remove another that has been joined to it.
    if index is None or (erratum.remove and len(new.sources[way][index]) > 1):
        return None, None
    lines = Lines(table, way)
    place = ("header", str(index + 1)) if index < lines.first else (way, lines.names[index])
    if erratum.was is None:
        return (new.block, *place), {}
    by_name = reads(line.lines.names[line.index], erratum.was)
    return (new.block, *place), {"was": place[1] if by_name else said(Line(lines, index))}


def _neighbour(erratum: Erratum, lines: Lines, old: Stage, new: Stage, table: Table) -> Keys:
    """If the line that it names is gone, the next one further off will do."""
    if erratum.neighbour is None:
        return {}
    at = (Text(old.block), Text(lines.way))
    owner = target(old.pack, Erratum(at=at, add="?"))
    found = named(entries_of(owner), len(at), erratum.neighbour)
    if len(found) != 1:
        return {}
    index, now = found[0].value.index, Lines(table, lines.way)
    earlier, later = range(index, lines.first - 1, -1), range(index, len(lines.names))
    sides = [("after", earlier), ("before", later)]
    for key, indexes in sides if erratum.after is not None else reversed(sides):
        for n in indexes:
            to = new.find(lines.way, old.sources[lines.way][n])
            if to is not None and to >= now.first:
                is_same = getattr(erratum, key) == now.names[to]
                return {} if is_same else {"after": None, "before": None} | {key: now.names[to]}
    return {"after": None, "before": None}


def _addition(erratum: Erratum, way: Way, later: Stage, new: Stage) -> Keys:
    """The rows that it adds, cut to the new columns; or the columns, to the new rows."""
    across: Way = "columns" if way == "rows" else "rows"
    if later.table is None or new.table is None:
        return {}
    is_alike = [*map(list, later.sources[across])] == [*map(list, new.sources[across])]
    if is_alike and (way == "rows" or later.table.header == new.table.header):
        return {}
    lines = Lines(later.table, way)
    added = [
        n
        for n, (source, *_) in enumerate(later.sources[way])
        if isinstance(source, tuple) and source[0] == erratum.id
    ]
    written = []
    for n in added:
        left = dict(enumerate(as_tree(Line(lines, n))))
        cells = []
        for index, sources in enumerate(new.sources[across]):
            olds = (later.find(across, [source]) for source in sources)
            own = [left.pop(old) for old in olds if old in left]
            words = [cell for cell in own if cell and cell not in CONTINUATIONS]
            if way == "columns" and new.table.is_heading(index):
                cells.append(CONTINUE_LEFT)
            elif len(words) > 1:
                cells.append(" ".join(map(said, words)))
            elif way == "columns" and index == new.table.header and own == [CONTINUE_ABOVE]:
                cells.append("")  # no header cell may continue into the body
            else:
                cells.append(next(iter([*words, *own]), ""))
        written.append(cells)
    if all(isinstance(cell, str) and "\n" not in cell for cells in written for cell in cells):
        return {"add": "\n".join(map(bars, written))}
    return {"add": written[0]} if len(written) == 1 else {}


def set_aside(erratum: Erratum, address: Address) -> Keys:
    """An entry that has lost its place stays in the file with all that it said, but is not used."""
    does = [f'"{erratum.was}"'] * (erratum.was is not None)
    if (operation := erratum.operation) in ("remove", "move"):
        does.append(f"{operation} it")
    elif operation:
        does.append(f'{operation} "{said(getattr(erratum, operation))}"')
    noun = "erratum" if operation else erratum.mark_kind
    what = ", ".join([" / ".join(address[1:]) or "the table", *does])
    why = f"The {noun} on {' '.join(what.split())} no longer fits the table, and is set aside."
    gone = dict.fromkeys(("was", *OPERATIONS, "after", "before", "settles", "answers"))
    return gone | {
        "at": erratum.at[:1],
        "kind": "dismissed",
        "why": f"{why}\n\n{erratum.why or ''}".strip(),
    }
