"""Short cut: fonts and a style sheet serve the next document too.

Setting them up is nearly half the work of a small page.
"""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from threading import get_ident
from types import SimpleNamespace
from typing import Any

MOST_KEPT = 8  # sets of fonts, and style sheets for each
_FACE = re.compile(r"@font-face \{[^}]*")
# These rules leave something in the document for which they are read.
_BOUND = re.compile("@(import|layer|counter-style|color-profile)", re.IGNORECASE)
_kept: dict[object, Any] = {}  # the latest used stands last


@contextmanager
def kept_fonts(html: str, assets: Mapping[str, object], new: Callable[[], Any]) -> Iterator[Any]:
    """They are kept only if all goes well, since WeasyPrint complains of a bad font just once."""
    faces = _FACE.findall(html)
    files = [asset for url, asset in assets.items() if any(url in face for face in faces)]
    fonts = _kept.pop(key := (get_ident(), *faces, *files), None)
    # An SVG may have added a font of its own, and temporary files may have been cleared away.
    if not fonts or len(list(fonts._folder.glob("*"))) != len(faces):
        fonts = new()
        fonts.sheets = {}
    # A stand-in, so that what a document notes on it goes when the document does.
    yield SimpleNamespace(**vars(fonts), add_font_face=fonts.add_font_face)
    _kept[key] = fonts
    for old in list(_kept)[:-MOST_KEPT]:
        del _kept[old]


@cache
def remember_sheets(module: Any) -> None:
    read = module.css.CSS

    def sheet(page_rules: list[Any], string: str | None = None, **given: Any) -> Any:
        known = getattr(given["font_config"], "sheets", None)
        if known is None or not string or not _FACE.search(string) or _BOUND.search(string):
            return read(string=string, page_rules=page_rules, **given)
        if not (found := known.get(string)):
            with _overheard() as complaints:
                found = read(string=string, **given)
            if len(known) == MOST_KEPT:
                known.clear()
            if not complaints:  # which each document must hear
                known[string] = found
        page_rules.extend(found.page_rules)
        return found

    module.css.CSS = sheet


@contextmanager
def _overheard() -> Iterator[list[logging.LogRecord]]:
    logger, said = logging.getLogger("weasyprint"), list[logging.LogRecord]()

    def hear(record: logging.LogRecord) -> bool:
        said.append(record)
        return True

    logger.addFilter(hear)
    try:
        yield said
    finally:
        logger.removeFilter(hear)
