"""One view of a pack: the PDFs that `build` writes for it, as pictures, and its findings."""

import io
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

import pypdfium2

from aidgen.api.building import build, outcomes
from aidgen.api.building.order import Order, Product
from aidgen.api.check import check
from aidgen.findings import AidgenError, Finding
from aidgen.model.pack import Pack
from aidgen.model.text import Text
from aidgen.pack.read import read_pack
from aidgen.sheet.output.pdf import KeptPages
from aidgen.translation import languages
from aidgen.translation.language import PSEUDO

PIXELS_PER_POINT = 2.5  # 180 dpi: sharp at a screen's full width
LONGEST_SIDE = 3200  # pixels
_USUAL = {name: (build.__kwdefaults__ or {}).get(name) for name in Order._fields}


@dataclass(frozen=True)
class View:
    """What the switches are set to. With no `lang` or `theme`, it is the pack's own.

    `more` has further options of `build`.
    """

    lang: str | None = None
    edition: str = "corrected"
    paper: str = "a4"
    landscape: bool = False
    theme: str | None = None
    more: tuple[tuple[str, Any], ...] = ()


@dataclass(frozen=True)
class Asset:
    """Its address comes from its content, so a page that did not change is not fetched again."""

    address: str
    media_type: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Page:
    picture: Asset
    size: tuple[int, int]
    text: str
    look: int
    blocks: tuple[tuple[str, tuple[float, ...]], ...]  # left, top, right and bottom, in percent


@dataclass(frozen=True)
class Document:
    name: str
    remark: str  # what `build` said of it
    pdf: Asset
    pages: tuple[Page, ...]


@dataclass(frozen=True)
class Outline:
    """What the page's header needs, and each block's id, which knows its place, with its title."""

    title: str
    languages: tuple[str, ...] = ()
    blocks: tuple[tuple[Text, str], ...] = ()
    theme: str = "classic"


@dataclass(frozen=True)
class Job:
    """The pack, and the options of `build` that have no switch."""

    file: Path
    options: Mapping[str, Any] = field(default_factory=dict)
    run_rules: bool = False
    kept: KeptPages = field(default_factory=KeptPages)

    def outline(self) -> Outline | None:
        """It is read as written, so that a broken translation leaves the other languages open."""
        with suppress(AidgenError):
            return _outline(read_pack(self.file))
        return None

    def findings(self, view: View) -> tuple[Finding, ...]:
        fonts = self.options.get("fonts", ())
        how = {"edition": view.edition, "lang": view.lang, **self._errata(view)}
        return check(self.file, run_rules=self.run_rules, fonts=fonts, **how).findings

    def documents(self, view: View, old: Iterable[Document] = ()) -> tuple[Document, ...]:
        """A page that looks like one of the `old` is not pictured again."""
        known = {page.look: page for document in old for page in document.pages}
        how = {**_USUAL, **self.options, **asdict(view), **dict(view.more), **self._errata(view)}
        how["pack"] = str(self.file)
        del how["more"]
        with self.kept.in_use():
            # Hundreds of half-typed drafts would only push finished builds out of the cache.
            [made] = outcomes([Order(**how)], cache=False)
        if isinstance(made, AidgenError):
            raise made
        return tuple(_document(product, known) for product in made.products)

    def _errata(self, view: View) -> dict[str, Any]:
        """The options that choose errata, which the switch to the original must set aside."""
        plain = {"house_rules": False, "until": None}
        if view.edition == "original":
            return plain
        chosen = {**plain, **self.options, **dict(view.more)}
        return {name: chosen[name] for name in plain}


def _outline(pack: Pack) -> Outline:
    blocks = tuple((block.id, str(block.title)) for block in pack.blocks)
    return Outline(pack.title, (*languages(pack), PSEUDO), blocks, str(pack.front.theme))


def _document(made: Product, known: Mapping[int, Page]) -> Document:
    with closing(pypdfium2.PdfDocument(made.data)) as pdf:
        pages = tuple(
            known.get(look) or _page(pdf[n], look, [at[1:] for at in made.blocks if at[0] == n])
            for n, look in enumerate(made.looks)
        )
    return Document(made.name, made.summary, _asset(made.data, "application/pdf"), pages)


def _page(page: Any, look: int, blocks: Iterable[tuple[str, Iterable[float]]]) -> Page:
    with closing(page), closing(page.get_textpage()) as letters:
        paper = page.get_size()
        scale = min(PIXELS_PER_POINT, LONGEST_SIDE / max(paper))
        # In this order of bytes, Pillow need not copy the pixels.
        with closing(page.render(scale=scale, prefer_bgrx=True, rev_byteorder=True)) as bitmap:
            picture, size = _asset(_jpeg(bitmap), "image/jpeg"), (bitmap.width, bitmap.height)
        places = tuple(
            (name, tuple(100 * edge / side for edge, side in zip(box, paper * 2, strict=True)))
            for name, box in blocks
        )
        return Page(picture, size, " ".join(letters.get_text_bounded().split()), look, places)


def _jpeg(bitmap: Any) -> bytes:
    file = io.BytesIO()
    # At this quality it looks as a PNG would, and takes a quarter of the time to write.
    bitmap.to_pil().save(file, "JPEG", quality=95, subsampling=0)
    return file.getvalue()


def _asset(data: bytes, media_type: str) -> Asset:
    ending = media_type.partition("/")[2]
    return Asset(f"made/{sha256(data).hexdigest()[:24]}.{ending}", media_type, data)
