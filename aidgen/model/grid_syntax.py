"""Reading a `grid`: lines split at `|` or tabs, or a list of lists."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from aidgen.findings import (
    NOWHERE,
    AidgenError,
    Finding,
    Place,
    counted,
    error,
    raise_errors,
    suggest,
)
from aidgen.model.grid import Cell, Grid, continued, joined, unescaped
from aidgen.model.text import Text, Verbatim, as_text

MAX_CELLS = 50_000

_PIPE = re.compile(r"(?<!\\)\|")
_MARKDOWN_RULE = re.compile(r":?-+:?")
_CELL_KEYS = ("text", "picture")

Rows = list[list[Cell]]


def parse_grid(raw: object) -> Grid:
    """Raises `AidgenError` with every fault of the grid."""
    if isinstance(raw, Grid):
        return raw
    faults: list[Finding] = []
    if isinstance(raw, str):
        rows = _lined_rows(as_text(raw))
    elif isinstance(raw, list):
        rows = [row for item in raw if (row := _listed_row(item, _place(raw), faults))]
    else:
        rows = []
    if not rows and not faults:
        mend = 'Write "grid: |", and under it one row a line, with | between the cells.'
        faults.append(error("grid", "this grid has no rows.", _place(raw), mend))
    if sum(map(len, rows)) > MAX_CELLS:
        raise too_many_cells(_place(raw))
    raise_errors([*faults, *_ragged_rows(rows)])
    return _join_spans(rows)


def too_many_cells(place: Place) -> AidgenError:
    message = f"this grid has more than {MAX_CELLS:,} cells."
    return AidgenError(error("too-large", message, place, "Split it into several."))


def _place(raw: object) -> Place:
    return getattr(raw, "place", NOWHERE)


def _cell(text: str, place: Place, *, prose: bool = False) -> Cell:
    return Cell(Text.at(text.strip(), place), 0, 0, prose=prose)


def split_lines(text: str) -> Iterator[tuple[int, list[tuple[int, str]]]]:
    """For each row, its line's index, and each cell as typed with the column at which it starts."""
    lines = [(n, line) for n, line in enumerate(text.split("\n")) if line.strip()]
    # Only when every line opens with a bar is that a border, and not an empty first cell.
    bordered = all(line.lstrip().startswith("|") for _, line in lines)
    tabbed = all("\t" in line for _, line in lines) and not all("|" in line for _, line in lines)
    rows = 0
    for number, line in lines:
        barred = not tabbed and _PIPE.search(line)
        parts = _PIPE.split(line.rstrip()) if barred else line.split("\t")
        cells = list(zip(accumulate((len(p) + 1 for p in parts), initial=0), parts, strict=False))
        if barred and bordered:
            cells = cells[1:] if parts[-1] or len(parts) == 2 else cells[1:-1]
        if not (rows == 1 and _is_markdown_rule([part for _, part in cells])):
            rows += 1
            yield number, cells


def typed_rows(text: str) -> list[list[str]]:
    """The cells of a grid's lines, with its spans still as `<<` and `^^`."""
    return [[_cell_text(part) for _, part in cells] for _, cells in split_lines(text)]


def _cell_text(typed: str) -> str:
    return typed.replace("\\|", "|").strip()


def _lined_rows(text: Text) -> Rows:
    rows: Rows = []
    count = 0
    for number, cells in split_lines(text):
        if (count := count + len(cells)) > MAX_CELLS:
            raise too_many_cells(text.place)
        rows.append([_cell(_cell_text(part), _span(text, number, at, part)) for at, part in cells])
    return rows


def _span(grid: Text, number: int, start: int, typed: str) -> Place:
    place = grid.place
    if not (isinstance(grid, Verbatim) and place.line and place.column):
        return place.below(number)
    line, column = place.line + number, place.column + start + len(typed) - len(typed.lstrip())
    return Place(place.file, line, column, (line, column + len(typed.strip())))


def _is_markdown_rule(parts: list[str]) -> bool:
    """A row of single dashes is a row of results; a rule has a colon or a longer dash."""
    marks = [part.strip() for part in parts]
    return all(map(_MARKDOWN_RULE.fullmatch, marks)) and any(
        ":" in mark or "---" in mark for mark in marks
    )


def _listed_row(raw: object, place: Place, faults: list[Finding]) -> list[Cell]:
    if not isinstance(raw, list) or not raw:
        mend = "Write each row as a list of cells, such as [1-2, Retreat]."
        where = _place(raw) if _place(raw).line else place
        faults.append(error("grid", "this row is not a list of cells.", where, mend))
        return []
    return [_listed_cell(item, _place(raw), faults) for item in raw]


def _listed_cell(raw: object, row: Place, faults: list[Finding]) -> Cell:
    if raw is None:
        return _cell("", row)
    place = _place(raw)
    if isinstance(raw, str):
        return _cell(raw, place)
    if isinstance(raw, list) and raw and all(isinstance(item, str) for item in raw):
        bullets = ("- " + item.strip().replace("\n", "\n  ") for item in raw)
        return _cell("\n".join(bullets), place, prose=True)
    if isinstance(raw, dict) and all(k in _CELL_KEYS and isinstance(raw[k], str) for k in raw):
        cell = _cell(raw.get("text", ""), place, prose=True)
        return replace(cell, picture=as_text(raw["picture"]) if "picture" in raw else None)
    unknown = [key for key in raw if key not in _CELL_KEYS] if isinstance(raw, dict) else []
    mend = "If it is plain text with a colon, a dash or a bracket in it, quote it."
    if unknown:
        message = f'a cell has no key "{unknown[0]}".'
        faults.append(error("grid", message, place, f"{suggest(unknown[0], _CELL_KEYS)} {mend}"))
    else:
        message = "a cell is text, a list of texts, or {text: …, picture: …}; this is none of them."
        faults.append(error("grid", message, place, mend))
    return _cell("", place)


def _ragged_rows(rows: Rows) -> list[Finding]:
    if not rows:
        return []
    width = Counter(map(len, rows)).most_common(1)[0][0]
    faults = []
    for row in rows:
        if len(row) != width:
            cells = counted(len(row), "cell")
            message = f'the row "{row[0].text}" has {cells}, but the table has {width} columns.'
            mend = (
                "Add what is missing. An empty cell still needs its |, and << continues a cell."
                if len(row) < width
                else "Take out the extra cell. Write \\| for a bar; between [ ], quote a comma."
            )
            faults.append(error("ragged-row", message, row[0].text.place, mend))
    return faults


def _join_spans(rows: Rows) -> Grid:
    faults: list[Finding] = []
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            try:
                row[c] = continued(rows, r, c, cell)
            except AidgenError as fault:
                faults += fault.findings
            if (text := unescaped(cell.text)) is not cell.text:
                row[c] = replace(cell, text=text)
    grid = joined(rows, lambda cell: faults.append(_misshapen(cell)))
    raise_errors(faults)
    return grid


def _misshapen(cell: Cell) -> Finding:
    message = f'the cell "{cell.text}" and its continuations are not a rectangle.'
    mend = "Fill the rectangle with << and ^^, or repeat the text."
    return error("span", message, cell.text.place, mend)
