"""From HTML to pages, and from pages to a PDF, with all that WeasyPrint says on the way."""

import logging
import re
import shutil
import weakref
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from aidgen.findings import AidgenError, Finding, error, warning
from aidgen.sheet.output.pdf.library import folder_for_fonts, shortcuts, weasyprint
from aidgen.sheet.output.pdf.reuse import kept_fonts
from aidgen.sheet.output.pdf.styles import share_styles, spare_pseudo_elements, tracked_boxes

POINTS_PER_PIXEL = 0.75
# Pango takes signs such as ⚓ and ⭐ from the system's emoji font, unless they are marked as text.
_EMOJI = re.compile("[\u231a-\u23f3\u25fd-\u27bf\u2b1b-\u2b55\U0001f000-\U0001faff]")
_FAMILY = re.compile(r"@font-face \{\s*font-family: (\w+);")
_OUR_EMOJI = """<fontconfig><match><test name="family"><string>emoji</string></test>
<edit name="family" mode="assign_replace" binding="strong">{}</edit>
<edit name="genericfamily" mode="delete_all"/><edit name="color" mode="delete_all"/>
<edit name="lang" mode="delete_all"/></match></fontconfig>"""
# WeasyPrint only warns of these, though each spoils the page.
_SPOILS = re.compile(r"\.notdef|Unknown image mode|more columns than|Font-face .* cannot be loaded")
# These say that a font was embedded more slowly, or whole.
_SUBSETTING = re.compile(r"Using fontTools instead|Unable to subset")
_refused: ContextVar[list[str]] = ContextVar("refused")

Assets = Mapping[str, tuple[bytes, str]]  # each URL's bytes and media type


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
    return laid_out(html, assets).written()


@dataclass(frozen=True)
class Pages:
    """Pages that are laid out but not yet written."""

    document: Any
    rects: list[dict[str, Rect]]
    warnings: list[Finding]

    def written(self, **options: object) -> Drawn:
        with _complaints() as warnings:
            pdf = self.document.write_pdf(**options)
        return Drawn(pdf, self.rects, tuple(dict.fromkeys([*self.warnings, *warnings])))


def laid_out(
    html: str, assets: Assets, first: Pages | None = None, pages: int | None = None
) -> Pages:
    """Parts can share a PDF only if they share the fonts of the `first`."""
    module = weasyprint()
    html = _EMOJI.sub("\\g<0>\ufe0e", html)
    with _fonts(module, html, assets, first) as fonts, _complaints() as warnings:
        source = module.HTML(string=html, url_fetcher=_fetcher(module.urls, assets))
        if shortcuts():
            share_styles(source.etree_element)
            spare_pseudo_elements(source)
        document = source.render(font_config=fonts)
    if pages not in (None, len(document.pages)):
        message = f"{pages} pages were laid out, but {len(document.pages)} were drawn."
        raise AidgenError(error("lost", message, mend="See that no template adds a page."))
    rects = [
        {name: Rect(*(v * POINTS_PER_PIXEL for v in box)) for name, box in found.items()}
        for found in (page.anchors | tracked_boxes(page) for page in document.pages)
    ]
    # An id that no link leads to would only be written into the PDF as a useless destination.
    linked = {link[1] for page in document.pages for link in page.links}
    for page in document.pages:
        page.anchors = {name: box for name, box in page.anchors.items() if name in linked}
    return Pages(document, rects, warnings)


def _fonts(
    module: Any, html: str, assets: Assets, first: Pages | None
) -> AbstractContextManager[Any]:
    if first:
        return nullcontext(first.document.font_config)
    new = partial(_new_fonts, module, html)
    return kept_fonts(html, assets, new) if shortcuts() else nullcontext(new())


def _new_fonts(module: Any, html: str) -> Any:
    """A newer Pango asks for the family "emoji" even for a sign marked as text. It gets ours."""
    fonts = module.text.fonts.FontConfiguration()
    # WeasyPrint deletes its copies of the fonts only when they are collected, which may be never.
    fonts._folder = Path(mkdtemp(prefix="weasyprint-", dir=folder_for_fonts()))
    weakref.finalize(fonts, shutil.rmtree, fonts._folder, ignore_errors=True)
    if names := "".join(f"<string>{n}</string>" for n in dict.fromkeys(_FAMILY.findall(html))):
        rule = _OUR_EMOJI.format(names).encode()
        module.text.ffi.fontconfig.FcConfigParseAndLoadFromMemory(fonts._config, rule, True)
    return fonts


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
