"""A tagged PDF of leaves, laid out at once, a few at a time, or only as they change."""

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from importlib import import_module
from typing import Any
from xml.etree.ElementTree import Element

from aidgen.sheet.output.pdf.ahead import stop_loading_ahead, where_loaded
from aidgen.sheet.output.pdf.drawing import Assets, Drawn, Pages, Rect, laid_out
from aidgen.sheet.output.pdf.library import shortcuts, weasyprint

FEW_LEAVES = 4
LEAVES_AT_ONCE = 2  # of a document that has more than a few
MOST_KEPT = 16  # each page holds its whole tree of boxes

# From a first leaf and a count, those leaves' HTML, and their pictures, whose URLs are digests.
Source = Callable[[int, int], tuple[str, Assets]]


def print_leaves(source: Source, count: int, fonts: Assets, trim: Rect, bleed: float) -> Drawn:
    """A tagged document of `count` leaves, each of which must come to one page."""
    if shortcuts() and (kept := _kept.get()) and count <= MOST_KEPT:
        whole = kept.joined([source(start, 1) for start in range(count)], fonts)
        return _written(whole, trim, bleed)
    if not shortcuts() or count <= FEW_LEAVES:
        html, pictures = source(0, count)
        return where_loaded(_printed, html, {**fonts, **pictures}, count, trim, bleed)

    def part(start: int, first: Pages | None = None) -> Pages:
        html, pictures = source(start, LEAVES_AT_ONCE)
        return laid_out(html, {**fonts, **pictures}, first, min(LEAVES_AT_ONCE, count - start))

    stop_loading_ahead()  # here the drawing can use the memory that the fitting has freed
    rest = [partial(part, start) for start in range(LEAVES_AT_ONCE, count, LEAVES_AT_ONCE)]
    return _written(_joined_late(part(0), rest, count), trim, bleed)


def _printed(html: str, assets: Assets, count: int, trim: Rect, bleed: float) -> Drawn:
    return _written(laid_out(html, assets, pages=count), trim, bleed)


def _written(whole: Pages, trim: Rect, bleed: float) -> Drawn:
    def finish(_: object, pdf: Any) -> None:
        _scope_headers(pdf)
        _set_boxes(pdf, trim, bleed)

    return whole.written(pdf_tags=True, finisher=finish)


def _scope_headers(pdf: Any, start: int = 0) -> None:
    """WeasyPrint links cells to the wrong headers where any span. A scope on each is right."""

    def parent(element: Any) -> Any:
        return pdf.objects[int(element["P"].split()[0])]

    for element in _objects(pdf.objects[start:], "/StructElem"):
        if element["S"] == "/TD":
            element["A"].pop("Headers", None)
        elif element["S"] == "/TH":
            is_head = parent(parent(element))["S"] == "/THead"
            element["A"]["Scope"] = "/Column" if is_head else "/Row"
            element.pop("ID", None)


def _set_boxes(pdf: Any, trim: Rect, bleed: float) -> None:
    """The trim lies in the middle of the leaf, so it is the same measured from top or bottom."""
    for page in _objects(pdf.objects, "/Page"):
        page["TrimBox"][:] = trim
        page["BleedBox"][:] = [*(e - bleed for e in trim[:2]), *(e + bleed for e in trim[2:])]


def _objects(parts: Sequence[Any], kind: str) -> list[Any]:
    return [part for part in parts if isinstance(part, dict) and part.get("Type") == kind]


# Short cut: a long document is laid out a few pages at a time, so that memory stays low

# All that the tags ask of a box, unless it is a picture or in a list.
_TAGGED = (
    *("element_tag", "children", "colspan", "rowspan", "is_table_wrapper"),
    *("link_annotation", "widget_annotation"),
)
_KEPT_WHOLE = re.compile(r"img|.*svg|li|dt|dd")
_ANY_ELEMENT = Element("any")


def _joined_late(first: Pages, rest: Sequence[Callable[[Pages], Pages]], count: int) -> Pages:
    """Its `rects` and `warnings` are complete once it has been written."""

    def real_pages() -> Iterator[Any]:
        yield from first.document.pages
        for lay_out in rest:
            part = lay_out(first)
            first.rects.extend(part.rects)
            first.warnings.extend(part.warnings)
            yield from part.document.pages
            del part
            gc.collect(1)  # its styles and elements, which refer to each other in circles

    _tag_page_by_page()
    source = real_pages()
    pages = [_LatePage(first.document.pages[0], source) for _ in range(count)]
    return Pages(first.document.copy(pages), first.rects, first.warnings)


class _LatePage:
    """WeasyPrint has each page paint itself in turn, and only then reads bookmarks and boxes."""

    def __init__(self, like: Any, source: Iterator[Any]) -> None:
        self.width, self.height, self.bleed = like.width, like.height, like.bleed
        self.links: list[Any] = []
        self.anchors: dict[str, Any] = {}
        self.forms: dict[None, list[Any]] = {None: []}
        self._source = source

    def paint(self, stream: Any, scale: float = 1) -> None:
        page = next(self._source)
        page.paint(stream, scale)
        stream.stream = [b"\n".join(map(import_module("pydyf")._to_bytes, stream.stream))]
        self.bookmarks, self._page_box = page.bookmarks, page._page_box
        boxes = [self._page_box]
        while boxes:
            box = boxes.pop()
            box = getattr(box, "_box", box)
            boxes += box.children
            if not _KEPT_WHOLE.fullmatch(box.element_tag or ""):
                kept = {name: vars(box)[name] for name in _TAGGED if name in vars(box)}
                box.__dict__ = kept | {"element": None if box.element is None else _ANY_ELEMENT}


class _Finished:
    """An object of the PDF that is only its bytes, which take a fifth of the room."""

    __slots__ = ("data", "number")
    free, generation, compressible = "n", 0, True

    def __init__(self, part: Any) -> None:
        self.data, self.number = part.data, part.number


@cache
def _tag_page_by_page() -> None:
    """WeasyPrint tags all pages in one loop. After each late one, its boxes and tags make room."""
    writer = weasyprint().pdf
    add_tags = writer.add_tags

    def in_turn(pdf: Any, pages: Sequence[Any], streams: Sequence[Any]) -> Iterator[Any]:
        for page, stream in zip(pages, streams, strict=True):
            start = len(pdf.objects)
            yield stream
            if isinstance(page, _LatePage):
                del page._page_box
                _scope_headers(pdf, start)
                pdf.objects[start:] = map(_Finished, pdf.objects[start:])

    writer.add_tags = lambda pdf, document, version, streams: add_tags(
        pdf, document, version, in_turn(pdf, document.pages, streams)
    )


# Short cut: a preview lays out only the pages that changed


class KeptPages:
    """A page serves again only for the very same HTML and fonts. The PDF is still written whole."""

    def __init__(self) -> None:
        self._pages: dict[tuple[str, object], Pages] = {}  # the latest used stands last

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _kept.set(self)
        try:
            yield
        finally:
            _kept.reset(token)

    def joined(self, leaves: Sequence[tuple[str, Assets]], fonts: Assets) -> Pages:
        typefaces = tuple(fonts.items())
        first = next((page for key, page in self._pages.items() if key[1] == typefaces), None)
        parts = []
        for html, pictures in leaves:
            part = self._pages.pop((html, typefaces), None)
            part = part or laid_out(html, {**fonts, **pictures}, first, pages=1)
            self._pages[html, typefaces], first = part, first or part
            parts.append(part)
        for key in list(self._pages)[:-MOST_KEPT]:
            del self._pages[key]
        return Pages(
            parts[0].document.copy([part.document.pages[0] for part in parts]),
            [part.rects[0] for part in parts],
            [found for part in parts for found in part.warnings],
        )


_kept: ContextVar[KeptPages | None] = ContextVar("kept", default=None)
