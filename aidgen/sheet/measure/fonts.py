"""The fonts: which characters they have, and how wide a word is in them."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import groupby
from pathlib import Path

import uharfbuzz as hb

from aidgen.files import read_bytes
from aidgen.findings import AidgenError, Finding, Place, error
from aidgen.sheet.content.paras import BOLD, HEAVY, REGULAR, Para
from aidgen.sheet.content.pictures import data_url
from aidgen.sheet.settings import TEMPLATES

MAX_FONT_BYTES = 60_000_000
# The stylesheet asks for the same. Without ligatures, each letter can be read back from the PDF.
FEATURES = {"tnum": True, "liga": False, "calt": False}
_LATIN = range(0x20, 0x180)  # for what a reader types into a web page

_TEXT = {
    (REGULAR, False): "Regular",
    (REGULAR, True): "Italic",
    (BOLD, False): "SemiBold",
    (BOLD, True): "SemiBoldItalic",
    (HEAVY, False): "ExtraBold",
}


@dataclass(frozen=True)
class Face:
    family: str
    file: Path
    weight: int = REGULAR
    italic: bool = False

    @cached_property
    def data(self) -> bytes:
        return read_bytes(self.file, MAX_FONT_BYTES)

    @cached_property
    def url(self) -> str:
        return f"asset:{sha256(self.file.name.encode()).hexdigest()[:8]}-{self.family}"

    @cached_property
    def font(self) -> hb.Font:
        return hb.Font(hb.Face(self.data))

    def is_sound(self) -> bool:
        try:
            return bool(self.font.face.glyph_count and self.font.face.table_tags)
        except UnicodeDecodeError:
            return False

    def glyph(self, character: str) -> int:
        return int(self.font.get_nominal_glyph(ord(character)) or 0)

    def width(self, text: str) -> float:
        advance = sum(glyph.x_advance for glyph in self._shaped(text).glyph_positions)
        return float(advance / self.font.face.upem)

    def rise(self, text: str) -> float:
        """How far its ink reaches above the middle of its line, in em."""
        shaped, line = self._shaped(text), self.font.get_font_extents("ltr")
        tops = (
            at.y_offset + self.font.get_glyph_extents(glyph.codepoint).y_bearing
            for glyph, at in zip(shaped.glyph_infos, shaped.glyph_positions or (), strict=True)
        )
        middle = (line.ascender + line.descender) / 2
        return float((max(tops, default=0) - middle) / self.font.face.upem)

    def _shaped(self, text: str) -> hb.Buffer:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(self.font, buffer, FEATURES)
        return buffer


def font_url(face: Face, text: str) -> str:
    """The font for a web page to hold: only the text's glyphs, since all can be many megabytes."""
    wanted = hb.SubsetInput()
    wanted.unicode_set.update({*map(ord, text), ord("→"), *_LATIN})
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    wanted.flags |= hb.SubsetFlags.NO_HINTING
    try:
        return data_url(hb.subset(face.font.face, wanted).blob.data, "font/ttf")
    except RuntimeError:
        raise not_a_font(face.file) from None


def not_a_font(file: Path) -> AidgenError:
    mend = "Use a TrueType or OpenType file: .ttf, .otf or .ttc."
    return AidgenError(error("font", "this file is damaged, or is not a font.", Place(file), mend))


class Fonts:
    """The bundled family, then the bundled symbols, then the pack's or the user's own fonts."""

    def __init__(self, extra: Iterable[Path] = ()) -> None:
        folder = TEMPLATES / "fonts"
        self.text = {
            style: Face("AidSans", folder / f"FiraSansCondensed-{name}.ttf", *style)
            for style, name in _TEXT.items()
        }
        self.spare = [Face("AidSymbols", folder / "NotoSansSymbols2-Regular.ttf")]
        for number, file in enumerate(extra, 1):
            self.spare.append(Face(f"AidExtra{number}", file))
            if not self.spare[-1].is_sound():
                raise not_a_font(file)
        # Last, so that a font which a pack brings for these signs is the one that prints them.
        self.spare.append(Face("AidSigns", folder / "AidSigns.ttf"))
        self._used: set[Face] = {self.text[REGULAR, False]}
        self._widths: dict[tuple[str, int, bool], float] = {}

    @property
    def used(self) -> list[Face]:
        """The faces that any text has been measured in. Loading the others would waste time."""
        return [face for face in (*self.text.values(), *self.spare) if face in self._used]

    def width(self, text: str, weight: int, italic: bool) -> float:
        key = (text, weight, italic)
        if key not in self._widths:
            main = self.text[min(weight, BOLD) if italic else weight, italic]
            self._used.add(main)
            pieces: Iterable[tuple[Face, Iterable[str]]] = [(main, text)]
            if not text.isascii():
                pieces = groupby(text, lambda character: self._face(character, main) or main)
            self._widths[key] = 0
            for face, characters in pieces:
                self._used.add(face)
                self._widths[key] += face.width("".join(characters)) if text else 0
        return self._widths[key]

    def has(self, character: str) -> bool:
        return self._face(character, self.text[REGULAR, False]) is not None

    def alike(self, first: str, second: str) -> bool:
        """Whether two characters share a glyph, so that a PDF cannot tell them apart."""
        return any(
            face.glyph(first) and face.glyph(first) == face.glyph(second) for face in self.used
        )

    def unprintable(self, paras: Iterable[Para]) -> Iterator[Finding]:
        seen = {" ", "\n"}
        for para in paras:
            for character in sorted(set(para.text) - seen):
                seen.add(character)
                if unicodedata.bidirectional(character) in ("R", "AL"):
                    message = "right-to-left text cannot be printed yet: 12+ would come out as +12."
                    yield error("right-to-left", message, _place_of(character, para))
                    return
                if not self.has(character):
                    yield _missing_glyph(character, _place_of(character, para))

    def _face(self, character: str, main: Face) -> Face | None:
        return next((face for face in (main, *self.spare) if face.glyph(character)), None)


def _place_of(character: str, para: Para) -> Place:
    for text in para.sources:
        if (index := text.shown.find(character)) >= 0:
            return text.place.below(text.shown.count("\n", 0, index))
    return para.place


def _missing_glyph(character: str, place: Place) -> Finding:
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    shown = f'"{character}" ' if character.isprintable() else ""
    mend = (
        "Use another character; or copy a font that has it into the pack, and add "
        '"fonts: [name.ttf]" to pack.yaml; or build with --font FILE.'
    )
    return error("missing-glyph", f"no font has the character {shown}({name}).", place, mend)
