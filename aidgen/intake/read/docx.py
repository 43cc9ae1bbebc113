"""DOCX: paragraphs, lists, footnotes, and tables with their merged cells."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from aidgen.intake.document import (
    ABOVE,
    LEFT,
    PICTURED,
    Found,
    Heading,
    Prose,
    Row,
    Table,
    Typed,
    joined,
)
from aidgen.intake.limits import check_cells, parse_xml
from aidgen.intake.markup import is_bold_title, literal, raised, struck, styled
from aidgen.intake.read.spans import span_count

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_ON = ("", "1", "true", "on")
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": "\ufffd"}


def read_docx(archive: ZipFile) -> Iterator[Found]:
    def part(name: str) -> Element:
        name = f"word/{name}.xml"
        return parse_xml(archive.read(name)) if name in archive.namelist() else Element("none")

    reader = _Reader(part("styles"), part("numbering"))
    names = ("document", "footnotes", "endnotes")
    return (p for name in names for p in reader.parts(part(name)))


def _value(node: Element, path: str) -> str | None:
    """The value of a property: `None` if it is absent, and empty if it is only switched on."""
    found = node.find("/".join(_W + step for step in path.split("/")))
    return None if found is None else found.get(f"{_W}val", "")


def _blocks(node: Element) -> Iterator[Element]:
    for child in node:
        if child.tag in (f"{_W}p", f"{_W}tbl"):
            yield child
        # A text box is stored twice, the second time for older readers.
        if child.tag != f"{_W}tbl" and not child.tag.endswith("}Fallback"):
            yield from _blocks(child)


def _runs(node: Element) -> Iterator[tuple[str, bool]]:
    for child in node:
        if child.tag == f"{_W}r":
            text = "".join(
                item.text or ""
                if item.tag == f"{_W}t"
                else _SIGNS.get(item.tag.removeprefix(_W), "")
                for item in child
            )
            lifted = re.fullmatch(r"[1-9]\d*", _value(child, "rPr/position") or "")
            is_raised = lifted or _value(child, "rPr/vertAlign") == "superscript"
            text = raised(text) if is_raised else text
            is_struck = _value(child, "rPr/strike") in _ON or _value(child, "rPr/dstrike") in _ON
            yield struck(text) if is_struck else text, _value(child, "rPr/b") in _ON
        elif child.tag == f"{_M}t":
            yield child.text or "", False
        elif child.tag in (f"{_M}den", f"{_M}sup"):
            yield "/" if child.tag == f"{_M}den" else "^", False
            yield from _runs(child)
        elif child.tag not in (f"{_W}del", f"{_W}moveFrom", f"{_W}pPr"):
            yield from _runs(child)


def _text(paragraph: Element) -> str:
    return "".join(text for text, _ in _runs(paragraph))


def _is_typed_row(block: Element) -> bool:
    return block.tag == f"{_W}p" and bool(re.search(r"\t|\S {3,}\S", _text(block).rstrip()))


class _Reader:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self.styles = {style.get(f"{_W}styleId"): style for style in styles}
        kinds = {kind.get(f"{_W}abstractNumId"): kind for kind in numbering}
        self.numbered = {
            (entry.get(f"{_W}numId"), level.get(f"{_W}ilvl")): int(_value(level, "start") or 1)
            for entry in numbering.iter(f"{_W}num")
            for level in kinds.get(_value(entry, "abstractNumId"), ())
            if _value(level, "numFmt") not in (None, "bullet", "none")
        }
        self.counts: Counter[tuple[str, str]] = Counter()

    def parts(self, node: Element) -> Iterator[Found]:
        for typed, group in groupby(_blocks(node), _is_typed_row):
            blocks = list(group)
            if typed and len(blocks) > 1:
                yield Typed("\n".join(map(_text, blocks)))
                continue
            for block in blocks:
                yield from self.table(block) if block.tag == f"{_W}tbl" else self.paragraph(block)

    def paragraph(self, node: Element) -> Iterator[Found]:
        if not (text := styled(list(_runs(node)))):
            return
        style_id = _value(node, "pPr/pStyle")
        style = self.styles.get(style_id, node)
        name = (_value(style, "name") or style_id or "").lower()
        if heading := re.fullmatch(r"heading ?(\d)|title|caption", name):
            yield Heading(literal(text), level=int(heading[1] or (name == "caption") * 6))
        elif entry := self.entry(node):
            level, count = entry
            yield Prose(f"{'   ' * min(level, 8)}{f'{count}.' if count else '-'} {text}")
        elif is_bold_title(text):
            yield Heading(literal(text))
        elif "\n" in _text(node).strip():
            yield from (Prose(styled([(line, False)])) for line in _text(node).split("\n"))
        else:
            yield Prose(text)

    def entry(self, node: Element) -> tuple[int, str] | None:
        """If the paragraph is in a list, its level and any number that Word puts before it."""
        style = self.styles.get(_value(node, "pPr/pStyle"), node)
        listed = node if _value(node, "pPr/numPr/numId") else style
        number = _value(listed, "pPr/numPr/numId")
        if not number or number == "0":
            return None
        level = _value(listed, "pPr/numPr/ilvl") or "0"
        self.counts[number, level] += 1
        self.counts[number, str(int(level) + 1)] = 0
        first = self.numbered.get((number, level))
        return int(level), "" if first is None else str(first + self.counts[number, level] - 1)

    def cell(self, node: Element) -> str:
        """A column of rolls is often a numbered list, whose numbers are not in the text."""
        lines = []
        for paragraph in node.iter(f"{_W}p"):
            text, count = _text(paragraph), (self.entry(paragraph) or (0, ""))[1]
            lines.append(f"{count}. {text}" if count and text.strip() else count or text)
        pictured = any(one.tag in (f"{_W}drawing", f"{_W}pict") for one in node.iter())
        return joined(lines) or (PICTURED if pictured else "")

    def table(self, node: Element) -> Iterator[Found]:
        if node.find(f".//{_W}tbl") is not None or len(list(node.iter(f"{_W}tc"))) == 1:
            yield from self.parts(node)
            return
        rows, header, lines = [], 0, list(node.iter(f"{_W}tr"))
        for row in lines:
            skipped = _value(row, "trPr/gridBefore")
            cells = [""] * span_count(skipped) if skipped not in (None, "0") else []
            check_cells(len(lines) * len(cells))
            for cell in row.iter(f"{_W}tc"):
                wide = span_count(_value(cell, "tcPr/gridSpan"))
                text = self.cell(cell)
                if not text and _value(cell, "tcPr/vMerge") in ("", "continue"):
                    cells += [ABOVE] * wide
                elif not text and _value(cell, "tcPr/hMerge") in ("", "continue"):
                    cells += [LEFT] * wide
                else:
                    cells += [text] + [LEFT] * (wide - 1)
                check_cells(len(lines) * len(cells))
            header += _value(row, "trPr/tblHeader") in _ON
            rows.append(Row(cells))
        yield Table(rows, header=header if 0 < header < len(rows) else None, merged=True)
