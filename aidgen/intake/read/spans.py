"""Laying out cells that state how many rows and columns they cover."""

from aidgen.intake.document import ABOVE, LEFT, SPANS, Row, Sheet, Where
from aidgen.intake.limits import MAX_SPAN, check_cells

# A cell's text, then the rows and the columns that it covers.
Spanning = tuple[str, int, int]


def span_count(value: str | None) -> int:
    digits = (value or "").strip()
    return max(1, min(int(digits), MAX_SPAN)) if digits.isdecimal() and len(digits) < 9 else 1


def laid_out(rows: list[list[Spanning]]) -> list[list[str]]:
    grid: list[dict[int, str]] = [{} for _ in rows]
    for r, row in enumerate(rows):
        c = 0
        for text, high, wide in row:
            while c in grid[r]:
                c += 1
            check_cells(len(rows) * (c + wide))
            for y in range(r, min(r + high, len(rows))):
                for x in range(c, c + wide):
                    grid[y].setdefault(x, ABOVE if y > r else LEFT)
            grid[r][c] = text
    return [[row.get(c, "") for c in range(max(row, default=-1) + 1)] for row in grid]


def sheet_of(name: str, cells: dict[tuple[int, int], str]) -> Sheet:
    """A workbook's sheet, whose cells are keyed by row and column from 1."""
    # One blank row or column parts two tables as well as a thousand do.
    ys = sorted({y for r, _ in cells for y in (r, r + 1)})
    xs = sorted({x for _, c in cells for x in (c, c + 1)})
    check_cells(len({r for r, _ in cells}) * len({c for _, c in cells}))
    rows = [Row([cells.get((y, x), "") for x in xs], Where(y, sheet=name)) for y in ys]
    return Sheet(rows, any(cell in SPANS for cell in cells.values()), name)
