"""Plain text from the clipboard as a range of cells, by the readers that import has."""

import re
from dataclasses import replace
from pathlib import Path

from aidgen.compare.charts import Entry, with_spans
from aidgen.csv_files import read_rows
from aidgen.editor.calls import reads
from aidgen.editor.screens.table.drafting import Typed
from aidgen.editor.shelf import Shelf
from aidgen.intake.document import ABOVE, LEFT

# Lines with neither bars nor gaps are one column, though import might find two in "Light Woods".
_COLUMNS = re.compile(r"[|│┃║]|\S[^\S\n]{2,}\S")


@reads
def cells(_: Shelf, text: str) -> dict[str, object]:
    """The cells, counted from their corner, and whether words around a table were `left_out`."""
    from aidgen.intake.sources import read_pasted

    # Not `splitlines`: Word breaks a line within a cell by a vertical tab.
    lines = re.split(r"\r\n?|\n", text.rstrip("\r\n ")) if text.strip("\r\n ") else []
    rows, left_out = [[line] for line in lines], False
    if "\t" in text:
        # An empty row of a range has its tabs. A blank line between rows must not wipe out a cell.
        tabbed = read_rows("\n".join(lines), Path("pasted.tsv"))
        rows = [list(row.cells) for row in tabbed if row.cells not in ((), ("",))]
    elif lines[1:] and _COLUMNS.search(text) and (tables := (document := read_pasted(text)).tables):
        rows = tables[0].grid
        left_out = bool(tables[0].title or document.parts[1:] or document.skipped)
    return {"cells": _spanning(rows), "left_out": left_out}


def _spanning(rows: list[list[str]]) -> list[Typed]:
    found: dict[Entry, Typed] = {}
    for r, row in enumerate(with_spans((map(Entry, row) for row in rows), LEFT, ABOVE)):
        for c, cell in enumerate(row):
            own = found.get(cell, Typed(r, c, cell.text))
            found[cell] = replace(own, rows=r - own.row + 1, columns=c - own.column + 1)
    return list(found.values())
