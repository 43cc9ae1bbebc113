"""A table while it is being changed, which remembers where each row, column and text came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from aidgen.errata.lines import Way
from aidgen.errata.reshaping import Position
from aidgen.findings import NOWHERE, AidgenError, error
from aidgen.model.grid import Cell, Grid, joined
from aidgen.model.grid_syntax import MAX_CELLS, too_many_cells
from aidgen.model.inline import with_markup
from aidgen.model.table import Table
from aidgen.model.text import Text

Cut = Literal["first", "middle", "last"]


@dataclass(frozen=True)
class Area:
    """A rectangle of cells, counted from 0, with both ends."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    def positions(self) -> list[Position]:
        return list(product(self.rows, self.columns))


@dataclass(frozen=True)
class Typed:
    """What goes into one cell. With no `prose`, the cell keeps its kind and its picture."""

    row: int
    column: int
    text: str
    prose: bool | None = None
    picture: str | None = None
    rows: int = 1
    columns: int = 1


class Draft:
    """As in a grid, a merged cell is the same object at each position that it covers.

    `sources` has, for each row and each column, those of the old table that it is made of.
    """

    def __init__(self, table: Table) -> None:
        self.old, self.header = table, table.header
        self.rows = [list(row) for row in table.grid.rows]
        self.sources: dict[Way, list[tuple[int, ...]]] = {
            "rows": [(r,) for r in range(len(self.rows))],
            "columns": [(c,) for c in range(table.grid.width)],
        }
        self.retyped: set[Position] = set()

    def grid(self) -> Grid:
        """A merged cell that a change has cut apart says the same in each of its pieces."""
        rows = [list(row) for row in self.rows]
        placed: set[Position] = set()
        for r, c in product(range(len(rows)), range(len(rows[0]))):
            if (r, c) not in placed:
                piece = replace(rows[r][c])
                for down, across in self._rectangle(r, c, placed).positions():
                    rows[down][across] = piece
                    placed.add((down, across))
        return joined(rows)

    def _rectangle(self, top: int, left: int, taken: set[Position]) -> Area:
        def goes_on(r: int, c: int) -> bool:
            return self.rows[r][c] is self.rows[top][left] and (r, c) not in taken

        bottom, right = top, left
        while right + 1 < len(self.rows[0]) and goes_on(top, right + 1):
            right += 1
        while bottom + 1 not in (self.header, len(self.rows)) and all(
            goes_on(bottom + 1, c) for c in range(left, right + 1)
        ):
            bottom += 1
        return Area(top, left, bottom, right)

    def fates(self, way: Way) -> dict[int, list[int]]:
        """For each old row or column that is left, those that it has become."""
        fates: dict[int, list[int]] = {}
        for index, sources in enumerate(self.sources[way]):
            for source in sources:
                fates.setdefault(source, []).append(index)
        return fates

    # Cells

    def put(self, cells: Sequence[Typed]) -> None:
        """The table grows to hold them."""
        areas = [Area(t.row, t.column, t.row + t.rows - 1, t.column + t.columns - 1) for t in cells]
        if any(min(a.top, a.left) < 0 or not (a.rows and a.columns) for a in areas):
            raise _gone()
        high = max([len(self.rows), *(area.bottom + 1 for area in areas)])
        wide = max([len(self.rows[0]), *(area.right + 1 for area in areas)])
        if high * wide > MAX_CELLS:
            raise too_many_cells(NOWHERE)
        self.insert("rows", len(self.rows), high - len(self.rows))
        self.insert("columns", len(self.rows[0]), wide - len(self.rows[0]))
        for typed, area in zip(cells, areas, strict=True):
            self._put(typed, area)

    def _put(self, typed: Typed, area: Area) -> None:
        text, own = _tidy(typed.text), self._area_of(typed.row, typed.column)
        is_single = typed.rows == typed.columns == 1
        is_corner = (own.top, own.left) == (area.top, area.left)
        # A spreadsheet copies a merged cell as its text and some blanks.
        if is_single and not is_corner and not text:
            return
        if is_single and is_corner:
            area = own
        else:
            self.unmerge(area)
        old = self.rows[area.top][area.left]
        prose = old.prose if typed.prose is None else typed.prose or bool(typed.picture)
        picture = old.picture if typed.prose is None else typed.picture
        new = _cell(text, prose=prose, picture=picture)
        is_same = (text, prose, picture) == (with_markup(old.text), old.prose, old.picture)
        for r, c in area.positions():
            if with_markup(self.rows[r][c].text) != text:
                self.retyped.add((r, c))
        self._fill(area, old if is_same else new)

    def merge(self, area: Area) -> None:
        """The merged cell has the words of all, each once."""
        while (wider := _around([self._area_of(*at) for at in self._within(area)])) != area:
            area = wider
        cells = [self.rows[r][c] for r, c in area.positions()]
        self._fill(area, _together(list({_content(cell): cell for cell in cells}.values())))

    def unmerge(self, area: Area) -> None:
        for at in self._within(area):
            for r, c in self._area_of(*at).positions()[1:]:
                self.rows[r][c] = _cell()

    def _fill(self, area: Area, cell: Cell) -> None:
        for r, c in area.positions():
            self.rows[r][c] = cell
        if area.top < self.header <= area.bottom:
            self.header = area.bottom + 1

    def _area_of(self, row: int, column: int) -> Area:
        cell = self.rows[row][column]
        rows = [r for r, own in enumerate(self.rows) if own[column] is cell]
        columns = [c for c, own in enumerate(self.rows[row]) if own is cell]
        return Area(rows[0], columns[0], rows[-1], columns[-1])

    def _within(self, area: Area) -> list[Position]:
        self._check("rows", area.top, area.bottom)
        self._check("columns", area.left, area.right)
        return area.positions()

    # Rows and columns

    def set_header(self, count: int) -> None:
        if not 0 <= count <= len(self.rows):
            raise _refusal(f"this table has only {len(self.rows)} rows.")
        self.header = count

    def insert(self, way: Way, index: int, count: int) -> None:
        """A merged cell grows with a line that is put inside it, and a heading with any column."""
        lines = self._lines(way)
        if not 0 <= index <= len(lines) or count < 0:
            raise _gone()
        if (len(lines) + count) * len(lines[0]) > MAX_CELLS:
            raise too_many_cells(NOWHERE)
        ends = (index - 1, index) if 0 < index < len(lines) else (0, -1)
        may_span = 0 < index < len(lines) or (way == "columns" and len(lines) > 1)
        for _ in range(count):
            pairs = zip(lines[ends[0]], lines[ends[1]], strict=True)
            self._splice(
                way, index, index, [[a if may_span and a is b else _cell() for a, b in pairs]]
            )

    def delete(self, way: Way, first: int, last: int) -> None:
        self._check(way, first, last)
        if last - first + 1 == len(self.sources[way]):
            raise _refusal(f"a table needs at least one {way[:-1]}.", "Delete the whole block.")
        self._splice(way, first, last + 1, [])

    def move(self, way: Way, first: int, last: int, to: int) -> None:
        """`to` is where the first of them then stands."""
        self._check(way, first, last)
        self._check(way, to, to + last - first)
        lines, sources = self._lines(way), self.sources[way]
        order = [n for n in range(len(lines)) if not first <= n <= last]
        order[to:to] = range(first, last + 1)
        self._set_lines(way, [lines[n] for n in order])
        self.sources[way] = [sources[n] for n in order]

    def join(self, way: Way, first: int, last: int) -> None:
        self._check(way, first, last)
        lines = self._lines(way)
        outside = {id(cell) for line in (*lines[:first], *lines[last + 1 :]) for cell in line}
        made: dict[tuple[int, ...], Cell] = {}
        used: set[int] = set()
        line = []
        for cells in zip(*lines[first : last + 1], strict=True):
            key = tuple(map(id, cells))
            if key not in made:
                own = {id(c): c for c in cells if id(c) not in outside and id(c) not in used}
                words = [cell for cell in own.values() if any(_content(cell))]
                reaching = (cell for cell in cells if id(cell) in outside)
                made[key] = _together(words) if words else next(reaching, _cell())
                used.update(own)
            line.append(made[key])
        sources = tuple(n for own in self.sources[way][first : last + 1] for n in own)
        self._splice(way, first, last + 1, [line], [sources])

    def split(self, way: Way, index: int, cut: Cut) -> None:
        """Cells part at a line break if any has one, else at a space. Merged cells only grow."""
        self._check(way, index, index)
        lines = self._lines(way)
        others = {id(cell) for n, line in enumerate(lines) if n != index for cell in line}
        own = {id(cell): cell for cell in lines[index] if id(cell) not in others}
        has_breaks = way == "rows" and any("\n" in with_markup(c.text) for c in own.values())
        halves = {key: _halves(cell, cut, by_lines=has_breaks) for key, cell in own.items()}
        pairs = [halves.get(id(cell), (cell, cell)) for cell in lines[index]]
        both = [list(line) for line in zip(*pairs, strict=True)]
        self._splice(way, index, index + 1, both, [self.sources[way][index]] * 2)

    def _splice(
        self,
        way: Way,
        start: int,
        stop: int,
        new: list[list[Cell]],
        sources: Sequence[tuple[int, ...]] = (),
    ) -> None:
        """New rows are header if they begin within it."""
        lines = self._lines(way)
        lines[start:stop] = new
        self._set_lines(way, lines)
        self.sources[way][start:stop] = sources or [()] * len(new)
        if way == "rows" and start < self.header:
            self.header += len(new) - (min(stop, self.header) - start)

    def _lines(self, way: Way) -> list[list[Cell]]:
        return list(self.rows) if way == "rows" else _turned(self.rows)

    def _set_lines(self, way: Way, lines: list[list[Cell]]) -> None:
        self.rows = lines if way == "rows" else _turned(lines)

    def _check(self, way: Way, first: int, last: int) -> None:
        if not 0 <= first <= last < len(self.sources[way]):
            raise _gone()

    def origins(self) -> Iterator[tuple[Position, list[Position]]]:
        """Each position, with those of the old table that it is made of."""
        for cell in self.grid().cells():
            rows = self.sources["rows"][cell.row : cell.row + cell.rows]
            columns = self.sources["columns"][cell.column : cell.column + cell.columns]
            if old := list(product(*(sorted({*sum(own, ())}) for own in (rows, columns)))):
                yield (cell.row, cell.column), [(r, c) for r, c in old]


def _turned(lines: list[list[Cell]]) -> list[list[Cell]]:
    return [list(line) for line in zip(*lines, strict=True)]


def _around(areas: Sequence[Area]) -> Area:
    top, left = min(a.top for a in areas), min(a.left for a in areas)
    return Area(top, left, max(a.bottom for a in areas), max(a.right for a in areas))


def _cell(text: str = "", *, prose: bool = False, picture: str | None = None) -> Cell:
    return Cell(Text(text), 0, 0, prose=prose, picture=Text(picture) if picture else None)


def _content(cell: Cell) -> tuple[str, str | None]:
    return with_markup(cell.text), cell.picture


def _tidy(text: str) -> str:
    """No file of a pack may hold a control character. Word breaks a line with a vertical tab."""
    lines = (line.replace("\t", " ").rstrip() for line in text.splitlines())
    kept = ("".join(s for s in line if s >= " " and not "\x7f" <= s <= "\x9f") for line in lines)
    return "\n".join(kept).strip()


def _together(cells: Sequence[Cell]) -> Cell:
    filled = [cell for cell in cells if any(_content(cell))]
    if len(filled) < 2:
        return (filled or cells)[0]
    pictures = [cell.picture for cell in filled if cell.picture]
    texts = [with_markup(cell.text) for cell in filled if cell.text]
    between = "\n" if any("\n" in text for text in texts) else " "
    text = " ".join([between.join(texts), *(f"![](<{name}>)" for name in pictures[1:])]).strip()
    return _cell(text, prose=any(c.prose for c in filled), picture=next(iter(pictures), None))


def _halves(cell: Cell, cut: Cut, *, by_lines: bool) -> tuple[Cell, Cell]:
    text = with_markup(cell.text)
    gaps = [
        n
        for n, sign in enumerate(text)
        if (sign == "\n" if by_lines else sign.isspace()) and text[n - 1] != sign
    ]
    if not gaps:
        return cell, _cell()
    at = gaps[{"first": 0, "middle": len(gaps) // 2, "last": -1}[cut]]
    first = _cell(text[:at].strip(), prose=cell.prose, picture=cell.picture)
    return first, _cell(text[at:].strip(), prose=cell.prose)


def _refusal(message: str, mend: str = "") -> AidgenError:
    return AidgenError(error("grid", message, mend=mend))


def _gone() -> AidgenError:
    return _refusal("the table has no such row or column.", "Choose a cell, and try again.")
