"""HTML: a saved page, or a fragment of one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from tinyhtml5.parser import HTMLParser  # type: ignore[import-untyped]

from aidgen.intake.document import (
    PICTURED,
    Found,
    Heading,
    LeftOut,
    Prose,
    Row,
    Sheet,
    Table,
    Typed,
    Where,
    joined,
)
from aidgen.intake.limits import MAX_TAGS, TooLarge, check_nesting
from aidgen.intake.markup import is_bold_title, literal, raised, struck, styled
from aidgen.intake.read.spans import laid_out, span_count

_UNSEEN = {"script", "style", "head", "template", "noscript", "nav", "select", "button"}
_BLOCKS = re.compile(
    r"p|div|section|article|main|aside|header|footer|blockquote|figure|d[lt]|t[dhr]|br|hr"
)
_OPENING = re.compile(r"<(?:tr|table|p|li|h[1-6]|div|pre)(?=[\s>])", re.I)
_LINE = "data-aidgen-line"


def read_html(text: str, first_line: int = 1) -> Iterator[Found]:
    yield from _Walker(text, first_line).parts
    if len(re.findall(r"<table\b", text, re.I)) > len(re.findall(r"</table", text, re.I)):
        last = Where(text.count("\n") + first_line)
        yield LeftOut("A table is never closed, so the file may be cut short.", last)


def _parse(text: str) -> Element:
    _check_tags(text.count("<") - text.count("</"))
    root: Element = _Parser(namespace_html_elements=False).parse(text)
    return root


def _check_tags(count: int) -> None:
    if count > MAX_TAGS:
        raise TooLarge(f"this page has more than {MAX_TAGS:,} elements.")


class _OpenElements(list[Any]):
    """The parser searches this stack at every tag, so depth must be stopped while it parses."""

    opened = 0

    def append(self, element: Any) -> None:
        self.opened += 1
        _check_tags(self.opened)
        check_nesting(len(self) + 1)
        super().append(element)


class _Parser(HTMLParser):  # type: ignore[misc]
    def reset(self) -> None:
        super().reset()
        self.tree.open_elements = _OpenElements()


class _Walker:
    def __init__(self, text: str, first_line: int) -> None:
        self.parts: list[Found] = []
        self.runs: list[tuple[str, bool]] = []
        self.marker, self.where = "", Where(first_line)
        # The parser keeps no positions, so each element is given its line to carry.
        numbered = "\n".join(
            _OPENING.sub(rf"\g<0> {_LINE}={n} ", line)
            for n, line in enumerate(text.split("\n"), first_line)
        )
        self.walk(_parse(numbered), False, 0)
        self.flush()

    def flush(self) -> None:
        text, self.runs = styled(self.runs), []
        if text and not self.marker and is_bold_title(text):
            self.parts.append(Heading(literal(text), self.where))
        elif text:
            self.parts.append(Prose(self.marker + text, self.where))
            self.marker = ""

    def walk(self, node: Element, bold: bool, depth: int, marker: str = "- ") -> None:
        if _is_unseen(node):
            return
        tag = node.tag
        heading = re.fullmatch(r"h([1-6])|figcaption|summary|caption", tag)
        if is_block := bool(heading or _BLOCKS.fullmatch(tag) or tag in ("li", "table", "pre")):
            self.flush()
            self.where = _where(node, self.where)
        if heading:
            self.parts.append(Heading(_text(node), self.where, int(heading[1] or 6)))
        elif tag == "table" and not _is_layout(node):
            table = _table(node, self.where)
            self.parts.append(Sheet(table.rows, merged=True) if _is_sheet(table) else table)
        elif tag == "pre":
            self.parts.append(Typed("".join(node.itertext()), self.where.line))
        elif tag == "sup" or _is_struck(node):
            self.runs.append((_as_set(node, _text(node)), bold))
        elif tag == "img":
            self.runs.append((node.get("alt", ""), bold))
            name = node.get("src", "")[:60]
            self.parts.append(LeftOut(f"The picture {name} is left out.", self.where))
        else:
            if tag == "li":
                self.marker = "   " * max(depth - 1, 0) + marker
            self.children(node, bold or tag in ("b", "strong"), depth + (tag in ("ul", "ol")))
        if is_block and tag != "dt":
            self.flush()

    def children(self, node: Element, bold: bool, depth: int) -> None:
        self.runs.append(
            ((": " if node.tag == "dd" and self.runs else "") + (node.text or ""), bold)
        )
        number = span_count(node.get("start"))
        for child in node:
            self.walk(child, bold, depth, f"{number}. " if node.tag == "ol" else "- ")
            number += child.tag == "li"
            if node.tag != "dl":
                self.runs.append((child.tail or "", bold))


def _is_unseen(node: Element) -> bool:
    if not isinstance(node.tag, str) or node.tag in _UNSEEN or node.tag.startswith("{"):
        return True
    return "hidden" in node.attrib or "display:none" in node.get("style", "").replace(" ", "")


def _is_struck(node: Element) -> bool:
    inline = node.tag == "span" and "line-through" in node.get("style", "")
    return inline or node.tag in ("s", "strike", "del")


def _as_set(node: Element, text: str) -> str:
    lifted = node.tag == "sup" or re.search(r"vertical-align: ?super", node.get("style", ""))
    return struck(text) if _is_struck(node) else raised(text) if lifted else text


def _cell(node: Element) -> str:
    return _text(node) or ("" if node.find(".//img") is None else PICTURED)


def _where(node: Element, last: Where) -> Where:
    line = node.get(_LINE, "")
    return replace(last, line=int(line)) if line.isdecimal() else last


def _is_layout(table: Element) -> bool:
    """A table that holds tables or headed articles only arranges the page."""
    if table.find(".//table") is not None:
        return True
    cells = [*table.iter("td"), *table.iter("th")]
    return len(cells) < 2 or any(len(cell.findall("p")) > 4 for cell in cells)


def _is_sheet(table: Table) -> bool:
    """A spreadsheet saved as a page is one table, in which blank rows part the true ones."""
    blank = "".join(" " if not any(row.cells) else "x" for row in table.rows)
    return not table.title and not table.header and "xx x" in " ".join(blank.split())


def _table(node: Element, where: Where) -> Table:
    lines = [row for row in node.iter("tr") if not _is_unseen(row)]
    feet = [row for row in node.findall("tfoot/tr") if row in lines]
    lines = [row for row in lines if row not in feet] + feet
    cells = [[cell for cell in row if cell.tag in ("td", "th")] for row in lines]
    grid = laid_out(
        [
            [(_cell(c), span_count(c.get("rowspan")), span_count(c.get("colspan"))) for c in row]
            for row in cells
        ]
    )
    header = len(node.findall("thead/tr")) or next(
        (
            r
            for r, row in enumerate(cells)
            if any(c.tag == "td" and _text(c) for c in row) or (r and len(row) == 1)
        ),
        0,
    )
    caption = node.find("caption")
    rows = [Row(row, _where(line, where)) for row, line in zip(grid, lines, strict=True)]
    return Table(rows, "" if caption is None else _text(caption), header or None, merged=True)


def _text(node: Element) -> str:
    return joined(["".join(_pieces(node))])


def _pieces(node: Element) -> Iterator[str]:
    yield node.get("alt", "") if node.tag == "img" else node.text or ""
    for child in node:
        if not _is_unseen(child):
            space = " " if _BLOCKS.fullmatch(child.tag) or child.tag == "li" else ""
            text = "".join(_pieces(child))
            yield space + _as_set(child, text) + space
        yield child.tail or ""
