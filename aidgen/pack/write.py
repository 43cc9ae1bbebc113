"""Writing a pack's YAML as a person would: aligned grids, and quotes only where they are needed."""

import json
import re
import textwrap
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import zip_longest

from aidgen.model.grid_syntax import split_lines, typed_rows

WIDTH = 100
# A grid whose lines would be longer than this is written as a list of rows.
MAX_GRID_WIDTH = 160

Value = str | int | bool | None | Mapping[str, "Value"] | Sequence["Value"]

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
# aidgen keeps every scalar as typed, but other YAML tools would make these a boolean or a number.
_RETYPED = re.compile(r"yes|no|on|off|true|false|null|[-+]?[\d.][\d._:e+-]*|0[xob]\w+", re.I)


def scalar(text: str, *, flow: bool = False) -> str:
    """The text on one line, quoted if need be. With `flow` it is to stand in brackets or braces."""
    opens_well = re.match(r"[\w(+±≤≥]|-\w", text)
    ends_badly = re.search(r": |\s#|[\s:]$|\n", text) or _UNPRINTABLE.search(text)
    retyped = _RETYPED.fullmatch(text) and not re.fullmatch(r"[-+][1-9]\d*", text)
    if opens_well and not (ends_badly or retyped or (flow and re.search(r"[][{},:?]", text))):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def aligned_grid(rows: Sequence[Sequence[str]]) -> str:
    """The rows as lines with their bars in line, each line ended. No cell may hold a line break."""
    # YAML takes a block's indentation from its first line, so an empty corner needs a border.
    bordered = not rows[0][0] or not all(map(any, rows))
    return "".join(f"{line}\n" for line in _barred(rows, _widths(rows), bordered=bordered))


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    columns = zip_longest(*rows, fillvalue="")
    return [max(_columns(cell) + cell.count("|") for cell in column) for column in columns]


def _barred(rows: Sequence[Sequence[str]], widths: list[int], *, bordered: bool) -> Iterator[str]:
    for row in rows:
        cells = zip((cell.replace("|", "\\|") for cell in row), widths, strict=False)
        line = " | ".join(cell + " " * (width - _columns(cell)) for cell, width in cells)
        yield f"| {line} |" if bordered else line.rstrip()


def regridded(old: str, rows: Sequence[Sequence[Value]]) -> Value:
    """The rows in the manner of the grid that they replace.

    A row that is unchanged keeps its line, unless the bars were in line and a column must widen.
    """
    cells = [[cell for cell in row if isinstance(cell, str)] for row in rows]
    if cells != rows or not cells or not all(cells):
        return rows
    lines, split, before = old.split("\n"), list(split_lines(old)), typed_rows(old)
    if cells == before or not split:
        return old if split else grid_value(cells)
    first = lines[split[0][0]]
    bordered = first.startswith("|") and split[0][1][0][0] > 0
    had = [[_columns(part) for _, part in row[: None if bordered else -1]] for _, row in split]
    widths, kept = [0] * max(map(len, cells)), True
    if "\t" not in first and all(row == had[0] for row in had):
        # Each cell has a space on either side, but for the first of a line with no border.
        room = [width - 2 + (not column and not bordered) for column, width in enumerate(had[0])]
        room = room if len(before[0]) == len(cells[0]) else []
        widths = [max(pair) for pair in zip_longest(_widths(cells), room, fillvalue=0)]
        kept = bool(room) and widths[: len(room)] == room
    new = list(_barred(cells, widths, bordered=bordered))
    if "\t" in first:
        new = ["\t".join(row) for row in cells]
    if kept:
        typed = {tuple(row): lines[n] for row, (n, _) in zip(before, split, strict=True)}
        new = [typed.get(tuple(row), line) for row, line in zip(cells, new, strict=True)]
    # Blank lines and a Markdown rule stay where they are.
    for number in sorted({*range(len(lines))} - {number for number, _ in split}):
        if kept or not lines[number].strip():
            new.insert(number if number < split[-1][0] else len(new), lines[number])
    text = "\n".join(new)
    return text if typed_rows(text) == cells and text[:1].strip() else grid_value(cells)


def grid_value(rows: Sequence[Sequence[str]]) -> Value:
    """What to give as a block's `grid`: aligned lines or, where those will not do, the rows."""
    aligned = aligned_grid(rows)
    broken = any("\n" in cell or _UNPRINTABLE.search(cell) for row in rows for cell in row)
    broken = broken or typed_rows(aligned) != [[cell.strip() for cell in row] for row in rows]
    longest = max(len(cell) for row in rows for cell in row)
    too_wide = longest > 40 and max(map(len, aligned.split("\n"))) > MAX_GRID_WIDTH
    return [list(row) for row in rows] if broken or too_wide else aligned


def _columns(text: str) -> int:
    return sum(
        0 if unicodedata.combining(sign) else 2 if unicodedata.east_asian_width(sign) in "WF" else 1
        for sign in text
    )


def to_yaml(value: Mapping[str, Value] | Sequence[Value]) -> str:
    """A whole file. A text that ends with a line break is written as a literal block."""
    return (
        "".join(f"{line}\n" for line in block_lines(value, 0))
        .replace("blocks:\n\n", "blocks:\n")
        .lstrip("\n")
    )


def block_lines(value: Mapping[str, Value] | Sequence[Value], indent: int) -> Iterator[str]:
    """A mapping or a list, an entry to a line, with a blank line before each long one."""
    pad = " " * indent
    if isinstance(value, Mapping):
        for key, entry in value.items():
            if key == "blocks" and not indent:
                yield ""
            yield from _entry(f"{pad}{scalar(key)}:", entry, indent + 2, key in _ONE_LINE)
        return
    for entry in value:
        inline = _inline(entry)
        if (
            entry
            and isinstance(entry, Mapping)
            and (indent < 4 or not inline or indent + len(inline) > WIDTH)
        ):
            first, *rest = block_lines(entry, indent + 2)
            yield from [""] * (indent < 4)
            yield from (f"{pad}- {first.lstrip()}", *rest)
        elif isinstance(entry, str) or not inline:
            yield from _entry(f"{pad}-", entry, indent + 2, False)
        else:
            yield f"{pad}- {inline}"


_ONE_LINE = ("at", "rows", "columns", "cells", "caps", "answers")


def _entry(lead: str, value: Value, indent: int, one_line: bool) -> Iterator[str]:
    if isinstance(value, str):
        yield from _text(lead, value, " " * indent)
    elif value is None or isinstance(value, int) or ((one_line or not value) and _inline(value)):
        yield f"{lead} {flow(value)}".rstrip()
    else:
        yield lead
        yield from block_lines(value, indent)


def _text(lead: str, text: str, pad: str) -> Iterator[str]:
    plain = not _UNPRINTABLE.search(text) and not text[:1].isspace()
    if plain and text.endswith("\n") and not text.endswith("\n\n"):
        yield f"{lead} |"
        yield from (pad + line if line else "" for line in text[:-1].split("\n"))
    elif plain and len(lead) + len(scalar(text)) >= WIDTH and text == " ".join(text.split()):
        yield f"{lead} >-"
        yield from wrapped(text, pad, pad)
    else:
        yield f"{lead} {scalar(text)}"


def wrapped(text: str, first: str = "", rest: str = "", width: int = WIDTH) -> list[str]:
    """The text broken at spaces only, with `first` before its first line and `rest` the others."""
    return textwrap.wrap(
        text,
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _inline(value: Value) -> str | None:
    """A scalar, or a collection of nothing but scalars, on one line."""
    entries = value.values() if isinstance(value, Mapping) else value
    if not isinstance(entries, Collection) or isinstance(entries, str):
        return flow(value)
    return flow(value) if all(isinstance(entry, str | int | None) for entry in entries) else None


def flow(value: Value) -> str:
    """Any value on one line, as it may stand in brackets or braces."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or isinstance(value, int):
        return "" if value is None else str(value)
    if isinstance(value, str):
        return scalar(value, flow=True)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow(key)}: {flow(entry)}" for key, entry in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]"
