"""The one module that touches WeasyPrint. It reads no file or address, and its complaints are kept.

It leans on private names, which is why pyproject.toml allows one version. Most of those uses are
short cuts, which save time or memory and change no page. `AIDGEN_SHORTCUTS=off` turns them off.
"""

import ctypes
import io
import logging
import os
import re
import shutil
import sys
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from aidgen.findings import AidgenError, Finding, error, warning
from aidgen.runtime import is_own_process
from aidgen.sheet.output.pango import pango_mend

POINTS_PER_PIXEL = 0.75
LEAVES_AT_ONCE = 4
MOST_KEPT = 16  # each page holds its whole tree of boxes
# Pango takes signs such as ⚓ and ⭐ from the system's emoji font, unless they are marked as text.
_EMOJI = re.compile("[\u231a-\u23f3\u25fd-\u27bf\u2b1b-\u2b55\U0001f000-\U0001faff]")

Assets = Mapping[str, tuple[bytes, str]]  # each URL's bytes and media type
# From a first leaf and a count, those leaves' HTML, and their pictures, whose URLs are digests.
Source = Callable[[int, int], tuple[str, Assets]]


class Rect(NamedTuple):
    """In points, from the top left of the paper."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Drawn:
    """`rects` has, for each page, each id's place."""

    pdf: bytes
    rects: list[dict[str, Rect]]
    warnings: tuple[Finding, ...]


def print_flowing(html: str, assets: Assets) -> Drawn:
    """A document whose pages WeasyPrint breaks."""
    return _laid_out(html, assets).written()


def print_leaves(source: Source, count: int, fonts: Assets, trim: Rect, bleed: float) -> Drawn:
    """A tagged document of `count` leaves, each of which must come to one page."""

    def part(start: int, size: int, first: _Part | None = None) -> _Part:
        html, pictures = source(start, size)
        return _laid_out(html, {**fonts, **pictures}, first, min(size, count - start))

    def finish(_: object, pdf: Any) -> None:
        _scope_headers(pdf)
        _set_boxes(pdf, trim, bleed)

    if _shortcuts() and (kept := _kept.get()) and count <= MOST_KEPT:
        whole = kept.joined([source(start, 1) for start in range(count)], fonts)
    elif _shortcuts() and count > LEAVES_AT_ONCE:
        starts = range(LEAVES_AT_ONCE, count, LEAVES_AT_ONCE)
        rest = [partial(part, start, LEAVES_AT_ONCE) for start in starts]
        whole = _joined_late(part(0, LEAVES_AT_ONCE), rest, count)
    else:
        whole = part(0, count)
    return whole.written(pdf_tags=True, finisher=finish)


def _shortcuts() -> bool:
    return os.environ.get("AIDGEN_SHORTCUTS") != "off"


# Loading


def _weasyprint() -> ModuleType:
    from PIL import ImageFile

    is_light = _shortcuts() and is_own_process() and "weasyprint" not in sys.modules
    truncated = ImageFile.LOAD_TRUNCATED_IMAGES
    try:
        # Without Pango, WeasyPrint prints a banner on standard output, where results belong.
        with redirect_stdout(io.StringIO()), _lighter_import() if is_light else nullcontext():
            return import_module("weasyprint")
    except OSError:
        message = "making a PDF needs the Pango library, which this system lacks."
        raise AidgenError(error("no-pango", message, mend=pango_mend())) from None
    finally:
        # It tells Pillow to take half a picture for a whole one, for the rest of the process.
        ImageFile.LOAD_TRUNCATED_IMAGES = truncated


def pango_version() -> int:
    """As Pango writes it: 1.50.12 is 15012."""
    return int(_libraries().pango.pango_version())


def has_subsetter() -> bool:
    return _libraries().harfbuzz_subset is not None


def library_paths() -> list[str]:
    """Where the Pango, HarfBuzz and fontconfig in use lie. On Windows, those are folders."""
    loaded = _libraries()
    if sys.platform == "win32":
        return list(getattr(loaded, "dll_directories", ()))
    functions = [
        *(loaded.pango.pango_version, loaded.pangoft2.pango_ft2_font_map_new),
        *(loaded.harfbuzz.hb_blob_get_data, loaded.fontconfig.FcInitLoadConfigAndFonts),
        *([loaded.harfbuzz_subset.hb_subset_or_fail] if has_subsetter() else []),
    ]
    paths, found = [], (ctypes.c_char_p * 4)()  # a Dl_info, which begins with the file's name
    for function in functions:
        address = ctypes.c_void_p(int(loaded.ffi.cast("uintptr_t", function)))
        if ctypes.CDLL(None).dladdr(address, found):
            paths.append(os.fsdecode(found[0] or b""))
    return paths


def _libraries() -> Any:
    return _weasyprint().text.ffi


class _Deferred(ModuleType):
    """Stands in for a module of callables, and imports it when one of them is first called."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **keys: getattr(import_module(self.__name__), name)(*args, **keys)


@contextmanager
def _lighter_import() -> Iterator[None]:
    """Within this, importing WeasyPrint takes about half as long.

    It no longer starts a compiler to look for each Windows name of each library before it tries
    the Linux one; and two large parts of fontTools, which only unusual fonts need, wait until then.
    """
    import ctypes.util

    names = ("fontTools.subset", "fontTools.varLib.instancer")
    deferred = [name for name in names if name not in sys.modules]
    sys.modules.update({name: _Deferred(name) for name in deferred})
    find_library = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = find_library
        for name in deferred:
            del sys.modules[name]


# Laying out and writing

# WeasyPrint only warns of these, though each spoils the page.
_SPOILS = re.compile(r"\.notdef|Unknown image mode|more columns than|Font-face .* cannot be loaded")
# These say that a font was embedded more slowly, or whole.
_SUBSETTING = re.compile(r"Using fontTools instead|Unable to subset")
_refused: ContextVar[list[str]] = ContextVar("refused")


@dataclass(frozen=True)
class _Part:
    """Pages that are laid out but not yet written."""

    document: Any
    rects: list[dict[str, Rect]]
    warnings: list[Finding]

    def written(self, **options: object) -> Drawn:
        with _complaints() as warnings:
            pdf = self.document.write_pdf(**options)
        return Drawn(pdf, self.rects, tuple(dict.fromkeys([*self.warnings, *warnings])))


def _laid_out(
    html: str, assets: Assets, first: _Part | None = None, pages: int | None = None
) -> _Part:
    """Parts can share a PDF only if they share the fonts of the `first`."""
    weasyprint = _weasyprint()
    html = _EMOJI.sub("\\g<0>\ufe0e", html)
    with _complaints() as warnings:
        source = weasyprint.HTML(string=html, url_fetcher=_fetcher(weasyprint.urls, assets))
        if _shortcuts():
            _share_styles(source.etree_element)
            _spare_pseudo_elements(source)
        document = source.render(font_config=first and first.document.font_config)
    # WeasyPrint deletes its copies of the fonts only when they are collected, which may be never.
    if copies := document.font_config._folder:
        weakref.finalize(document.font_config, shutil.rmtree, copies, ignore_errors=True)
    if pages not in (None, len(document.pages)):
        message = f"{pages} pages were laid out, but {len(document.pages)} were drawn."
        raise AidgenError(error("lost", message, mend="See that no template adds a page."))
    rects = [
        {name: Rect(*(v * POINTS_PER_PIXEL for v in box)) for name, box in found.items()}
        for found in (page.anchors | _tracked_boxes(page) for page in document.pages)
    ]
    # An id that no link leads to would only be written into the PDF as a useless destination.
    linked = {link[1] for page in document.pages for link in page.links}
    for page in document.pages:
        page.anchors = {name: box for name, box in page.anchors.items() if name in linked}
    return _Part(document, rects, warnings)


def _fetcher(urls: Any, assets: Assets) -> Any:
    class Fetcher(urls.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url in assets:
                data, media_type = assets[url]
                return urls.URLFetcherResponse(url, data, {"Content-Type": media_type})
            if url.startswith("data:"):
                return super().fetch(url)
            # Inside an SVG the refusal is swallowed, so it is noted here as well.
            _refused.get().append(url)
            raise ValueError("only the pack's own pictures and fonts are read")

    return Fetcher(allowed_protocols=["data"])


@contextmanager
def _complaints() -> Iterator[list[Finding]]:
    """WeasyPrint logs what it drops and carries on. A loss is raised; the rest are warnings."""
    refused: list[str] = []
    losses: list[str] = []
    warnings: list[Finding] = []

    class Keeper(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            said = record.getMessage().rstrip(".")
            if _refused.get(None) is not refused or _SUBSETTING.match(said):
                return  # it concerns another part, or nothing that shows
            if record.levelno >= logging.ERROR or _SPOILS.search(said):
                losses.append(said)
            else:
                mend = "Look at the sheet. The cause is in a picture, a font or your own template."
                warnings.append(warning("renderer", f"WeasyPrint says: {said[:300]}.", mend=mend))

    logger, keeper = logging.getLogger("weasyprint"), Keeper(logging.WARNING)
    logger.addHandler(keeper)
    token = _refused.set(refused)
    try:
        yield warnings
    finally:
        _refused.reset(token)
        logger.removeHandler(keeper)
    if refused:
        message = f'a picture or a template asks for "{refused[0][:200]}", which is never fetched.'
        mend = "Put what it needs inside the file itself."
        raise AidgenError(error("outside-pack", message, mend=mend))
    if losses:
        mend = "If it is a picture, save it again as PNG."
        raise AidgenError(error("lost", f"something was not drawn: {losses[0]}.", mend=mend))


def _scope_headers(pdf: Any) -> None:
    """WeasyPrint links cells to the wrong headers where any span. A scope on each is right."""
    elements = {element.reference: element for element in _objects(pdf, "/StructElem")}
    for element in elements.values():
        if element["S"] == "/TD":
            element["A"].pop("Headers", None)
        elif element["S"] == "/TH":
            group = elements[elements[element["P"]]["P"]]
            element["A"]["Scope"] = "/Column" if group["S"] == "/THead" else "/Row"
            element.pop("ID", None)


def _set_boxes(pdf: Any, trim: Rect, bleed: float) -> None:
    """The trim lies in the middle of the leaf, so it is the same measured from top or bottom."""
    for page in _objects(pdf, "/Page"):
        page["TrimBox"][:] = trim
        page["BleedBox"][:] = [*(e - bleed for e in trim[:2]), *(e + bleed for e in trim[2:])]


def _objects(pdf: Any, kind: str) -> list[Any]:
    return [part for part in pdf.objects if isinstance(part, dict) and part.get("Type") == kind]


# Short cut: fewer styles to compute

_TRACKED = re.compile(r"t\d+-\d+")
_PLAIN = re.compile(r"[\w:;. %-]*")
_NEEDS_THEM = re.compile(r"list-item|note\b|@import", re.IGNORECASE)
_NAME = "data-tracked"


def _share_styles(root: Element) -> None:
    """WeasyPrint computes a style afresh for each element that has an `id` or a `style`.

    So a `style` becomes a class, and a tracked id moves to an attribute that CSS ignores.
    """
    classes: dict[str, str] = {}
    for element in root.iter():
        if not isinstance(element.tag, str) or element.tag.startswith("{"):
            continue  # a comment; or inline SVG, which has a cascade of its own
        attributes = element.attrib
        if _TRACKED.fullmatch(attributes.get("id", "")):
            attributes[_NAME] = attributes.pop("id")
        if "style" in attributes and _PLAIN.fullmatch(attributes["style"]):
            name = classes.setdefault(attributes.pop("style"), f"_{len(classes)}")
            attributes["class"] = f"{attributes.get('class', '')} {name}"
    # With an id in its selector, a rule outweighs the theme's, as the attribute did.
    rules = (f".{name}:not(#_){{{style}}}" for style, name in classes.items())
    SubElement(root[0], "style").text = "".join(rules)


def _spare_pseudo_elements(source: Any) -> None:
    """WeasyPrint's own style sheet gives every element a list marker and five parts of notes."""
    root = source.etree_element
    css = "".join(f"{e.get('style')}{e.text if e.tag == 'style' else ''}" for e in root.iter())
    if _NEEDS_THEM.search(css) or any(e.tag in ("li", "summary", "link") for e in root.iter()):
        return
    [sheet] = map(copy, source._ua_stylesheets())
    matcher = sheet.matcher = copy(sheet.matcher)
    matcher.other_selectors = [entry for entry in matcher.other_selectors if entry[3] is None]
    source._ua_stylesheets = lambda forms=False: [sheet]


def _tracked_boxes(page: Any) -> dict[str, tuple[float, ...]]:
    """Where each tracked element is on a page, in pixels: what `Page.anchors` gives for an id."""
    found: dict[str, tuple[float, ...]] = {}
    waiting = [(page._page_box, None)]
    while waiting:
        box, matrix = waiting.pop()
        if own := box.transformation_matrix:
            matrix = own @ matrix if matrix else own
        name = box.element is not None and box.element.get(_NAME)
        if name and name not in found:
            x, y, width, height = box.hit_area()
            corners = [(x, y), (x + width, y + height)]
            xs, ys = zip(
                *(matrix.transform_point(*c) if matrix else c for c in corners), strict=True
            )
            found[name] = (min(xs), min(ys), max(xs), max(ys))
        waiting += ((child, matrix) for child in reversed(list(box.all_children())))
    return found


# Short cut: a long document is laid out a few pages at a time, so that memory stays low

_NUMEROUS = ("TextBox", "LineBox", "InlineBox", "TableCellBox", "TableRowBox")
_TAGGED = ("element", "element_tag", "children", "colspan", "rowspan")


def _joined_late(first: _Part, rest: Sequence[Callable[[_Part], _Part]], count: int) -> _Part:
    """Its `rects` and `warnings` are complete once it has been written."""

    def real_pages() -> Iterator[Any]:
        yield from first.document.pages
        for lay_out in rest:
            part = lay_out(first)
            first.rects.extend(part.rects)
            first.warnings.extend(part.warnings)
            yield from part.document.pages

    source = real_pages()
    pages = [_LatePage(first.document.pages[0], source) for _ in range(count)]
    return _Part(first.document.copy(pages), first.rects, first.warnings)


class _LatePage:
    """WeasyPrint has each page paint itself in turn, and only then reads bookmarks and boxes."""

    def __init__(self, like: Any, source: Iterator[Any]) -> None:
        self.width, self.height, self.bleed = like.width, like.height, like.bleed
        self.links: list[Any] = []
        self.anchors: dict[str, Any] = {}
        self.forms: dict[None, list[Any]] = {None: []}
        self._source, self._style = source, like._page_box.style

    def paint(self, stream: Any, scale: float = 1) -> None:
        page = next(self._source)
        page.paint(stream, scale)
        self.bookmarks, self._page_box = page.bookmarks, page._page_box
        # The tags still need the tree of boxes, but not their styles, which are most of its bulk.
        boxes = [self._page_box]
        while boxes:
            box = boxes.pop()
            box = getattr(box, "_box", box)
            boxes += box.children
            if type(box).__name__ in _NUMEROUS:
                box.__dict__ = {name: vars(box)[name] for name in _TAGGED if name in vars(box)}
            box.style, box.background = self._style, None


# Short cut: a preview lays out only the pages that changed


class KeptPages:
    """A page serves again only for the very same HTML and fonts. The PDF is still written whole."""

    def __init__(self) -> None:
        self._pages: dict[tuple[str, object], _Part] = {}  # the latest used stands last

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _kept.set(self)
        try:
            yield
        finally:
            _kept.reset(token)

    def joined(self, leaves: Sequence[tuple[str, Assets]], fonts: Assets) -> _Part:
        typefaces = tuple(fonts.items())
        first = next((page for key, page in self._pages.items() if key[1] == typefaces), None)
        parts = []
        for html, pictures in leaves:
            part = self._pages.pop((html, typefaces), None)
            part = part or _laid_out(html, {**fonts, **pictures}, first, pages=1)
            self._pages[html, typefaces], first = part, first or part
            parts.append(part)
        for key in list(self._pages)[:-MOST_KEPT]:
            del self._pages[key]
        return _Part(
            parts[0].document.copy([part.document.pages[0] for part in parts]),
            [part.rects[0] for part in parts],
            [found for part in parts for found in part.warnings],
        )


_kept: ContextVar[KeptPages | None] = ContextVar("kept", default=None)
