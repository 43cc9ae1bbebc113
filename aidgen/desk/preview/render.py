"""One view of a pack: the PDFs that `build` writes for it, as pictures, and its findings."""

import io
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pypdfium2

from aidgen.api.building import build
from aidgen.api.check import check
from aidgen.api.load import load_pack
from aidgen.findings import AidgenError, Finding
from aidgen.model.pack import Pack
from aidgen.pack.read import read_pack
from aidgen.sheet.output.pdf import KeptPages
from aidgen.translation import languages
from aidgen.translation.language import PSEUDO

PIXELS_PER_POINT = 2.5  # 180 dpi: sharp at a screen's full width
LONGEST_SIDE = 3200  # pixels


@dataclass(frozen=True)
class View:
    """What the switches are set to. With no `lang` or `theme`, it is the pack's own."""

    lang: str | None = None
    edition: str = "corrected"
    paper: str = "a4"
    landscape: bool = False
    theme: str | None = None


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
    digest: bytes  # of its pixels


@dataclass(frozen=True)
class Document:
    name: str
    remark: str  # what `build` said of it
    pdf: Asset
    pages: tuple[Page, ...]


@dataclass(frozen=True)
class Outline:
    """What the page's header needs, and the files that the blocks came from."""

    title: str
    languages: tuple[str, ...] = ()
    files: frozenset[Path] = frozenset()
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
        pack: Pack | Path = self.file
        if any((errata := self._errata(view)).values()):
            pack = load_pack(self.file, lang=view.lang, **errata)
        fonts = self.options.get("fonts", ())
        report = check(
            pack, run_rules=self.run_rules, edition=view.edition, lang=view.lang, fonts=fonts
        )
        return report.findings

    def documents(self, view: View, old: Iterable[Document] = ()) -> tuple[Document, ...]:
        """A page that looks like one of the `old` takes its picture."""
        known = {page.digest: page.picture for document in old for page in document.pages}
        said: list[str] = []
        how = {**self.options, **self._errata(view), **asdict(view)}
        with TemporaryDirectory(prefix="aidgen-preview-") as folder, self.kept.in_use():
            # Hundreds of half-typed drafts would only push finished builds out of the cache.
            paths = build(self.file, folder, cache=False, progress=said.append, **how)
            return tuple(_document(path, said, known) for path in paths)

    def _errata(self, view: View) -> dict[str, Any]:
        """The options that choose errata, which the switch to the original must set aside."""
        plain = {"house_rules": False, "until": None}
        if view.edition == "original":
            return plain
        return {name: self.options.get(name, value) for name, value in plain.items()}


def _outline(pack: Pack) -> Outline:
    files = frozenset(file for block in pack.blocks if (file := block.id.place.file))
    return Outline(pack.title, (*languages(pack), PSEUDO), files, str(pack.front.theme))


def _document(path: Path, said: list[str], known: Mapping[bytes, Asset]) -> Document:
    data, start = path.read_bytes(), f"{path.name}: "
    remark = next((line.removeprefix(start) for line in said if line.startswith(start)), "")
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        pages = tuple(_page(page, known) for page in pdf)
    return Document(path.name, remark, _asset(data, "application/pdf"), pages)


def _page(page: Any, known: Mapping[bytes, Asset]) -> Page:
    with closing(page), closing(page.get_textpage()) as letters:
        scale = min(PIXELS_PER_POINT, LONGEST_SIDE / max(page.get_size()))
        with closing(page.render(scale=scale)) as bitmap:
            size = (bitmap.width, bitmap.height)
            digest = repr(size).encode() + sha256(bitmap.buffer).digest()
            picture = known.get(digest) or _asset(_png(bitmap), "image/png")
        return Page(picture, size, " ".join(letters.get_text_bounded().split()), digest)


def _png(bitmap: Any) -> bytes:
    file = io.BytesIO()
    # It never leaves this computer, so time counts and size does not.
    bitmap.to_pil().save(file, "PNG", compress_level=1)
    return file.getvalue()


def _asset(data: bytes, media_type: str) -> Asset:
    ending = media_type.partition("/")[2]
    return Asset(f"made/{sha256(data).hexdigest()[:24]}.{ending}", media_type, data)
