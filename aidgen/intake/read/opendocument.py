"""ODS and ODT, which store each cell as it is shown."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from xml.etree.ElementTree import Element

from aidgen.intake.document import ABOVE, LEFT, SPANS, Found, Heading, Prose, Row, Table, joined
from aidgen.intake.limits import check_cells, parse_xml
from aidgen.intake.markup import escaped, raised, struck
from aidgen.intake.read.request import Request
from aidgen.intake.read.spans import sheet_of, span_count

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)


def read_opendocument(path: Path, content: bytes, request: Request) -> Iterator[Found]:
    root = parse_xml(content)
    _mark_styles(root)
    sheets = root.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    request.refuse_pages(path, has_sheets=bool(sheets))
    for number in request.chosen(len(sheets), path, "sheet"):
        sheet = sheets[number - 1]
        yield sheet_of(sheet.get(f"{_TABLE}name", ""), _cells(sheet))
    for body in () if sheets else root.findall(f"{_OFFICE}body"):
        yield from _parts(body)


def _mark_styles(root: Element) -> None:
    styles = {
        style.get(f"{_STYLE}name"): own
        for style in root.iter(f"{_STYLE}style")
        for own in style.iter(f"{_STYLE}text-properties")
    }
    for span in root.iter(f"{_TEXT}span"):
        style = styles.get(span.get(f"{_TEXT}style-name"), span)
        if re.match(r"super|[1-9]", style.get(f"{_STYLE}text-position", "")):
            span.text = raised(span.text or "")
        if style.get(f"{_STYLE}text-line-through-style", "none") != "none":
            span.text = struck(span.text or "")


def _parts(node: Element, depth: int = 0) -> Iterator[Found]:
    for child in node:
        if child.tag == f"{_TEXT}h":
            level = span_count(child.get(f"{_TEXT}outline-level"))
            yield Heading(joined([_text(child)]), level=level)
        elif child.tag == f"{_TEXT}p":
            marker = "   " * (depth - 1) + "- " if depth else ""
            if text := joined([_text(child)]):
                yield Prose(marker + escaped(text))
        elif child.tag == f"{_TABLE}table":
            cells = _cells(child)
            ys, xs = (sorted({position[axis] for position in cells}) for axis in (0, 1))
            check_cells(len(ys) * len(xs))
            yield Table([Row([cells.get((y, x), "") for x in xs]) for y in ys], merged=True)
        elif child.tag != f"{_TEXT}tracked-changes":
            yield from _parts(child, depth + (child.tag == f"{_TEXT}list"))


def _cells(table: Element) -> dict[tuple[int, int], str]:
    cells: dict[tuple[int, int], str] = {}
    r, made = 1, 0
    for row in table.iter(f"{_TABLE}table-row"):
        rows, c = int(row.get(f"{_TABLE}number-rows-repeated", 1)), 1
        covered = row.find(f"{_TABLE}covered-table-cell") is not None
        for cell in row:
            # Some programs leave out the cells that a span covers.
            while not covered and cells.get((r, c)) in SPANS:
                c += 1
            columns = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if cell.tag == f"{_TABLE}table-cell" and (text := _value(cell)):
                high = span_count(cell.get(f"{_TABLE}number-rows-spanned"))
                wide = span_count(cell.get(f"{_TABLE}number-columns-spanned"))
                check_cells(made := made + max(rows, high) * max(columns, wide))
                for y, x in product(range(high), range(wide)):
                    cells[r + y, c + x] = ABOVE if y else LEFT
                cells.update({(r + y, c + x): text for y in range(rows) for x in range(columns)})
            c += columns
        r += rows
    return cells


def _value(cell: Element) -> str:
    if date := cell.get(f"{_OFFICE}date-value"):
        return date[:10]
    return joined([_text(cell)]) or cell.get(f"{_OFFICE}value", "")


def _text(node: Element) -> str:
    if node.tag == f"{_OFFICE}annotation":
        return ""
    inner = (node.text or "") + "".join(_text(child) + (child.tail or "") for child in node)
    spaced = node.tag.removeprefix(_TEXT) in ("p", "s", "tab", "line-break", "note")
    return f" {inner} " if spaced else inner
