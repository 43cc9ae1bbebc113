"""Reading the PDF back: each text must stand in its own place, inside the margins, in our fonts."""

import ctypes
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from operator import attrgetter
from typing import Any, NamedTuple

from aidgen.findings import Finding, Place, error, quote
from aidgen.sheet.content.pictures import Picture
from aidgen.sheet.measure.fonts import Fonts
from aidgen.sheet.measure.stacks import SetText
from aidgen.sheet.output.pdf import Rect

# Points by which the ink of a letter, such as the tail of a j, may overhang its line.
OVERHANG = 1.5
_LINE_END_HYPHENS = {"\x02": "-", "\ufffe": "-"}  # how PDFium reports them
_MEND = "Try another --paper or --min-size. With --templates, see that each text keeps its id."


class Glyph(NamedTuple):
    y: float  # of its middle
    x: float
    order: int
    character: str
    ink: Rect
    font: str


def faults(
    pdf: bytes,
    rects: Sequence[Mapping[str, Rect]],
    things: Mapping[str, object],
    margins: Sequence[Sequence[Rect]],
    fonts: Fonts,
) -> Iterator[Finding]:
    """`things` are what the templates drew, by id.

    For each page, `rects` says where they are, and `margins` which areas may be printed on.
    """
    import pypdfium2

    drawn = {name for page in rects for name in page}
    for name, thing in things.items():
        if name not in drawn and isinstance(thing, SetText) and squeezed(printed(thing)):
            yield lost(printed(thing), thing.para.place, "is not on any page")
        elif name not in drawn and isinstance(thing, Picture):
            yield lost(thing.name, thing.place, "is not on any page")
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page, places, areas in zip(document, rects, margins, strict=True):
            found = [(things[name], rect) for name, rect in places.items() if name in things]
            yield from _page_faults(sorted(_glyphs(page)), found, areas, fonts)


def printed(text: SetText) -> str:
    return " ".join("".join(run.text for run in line) for line in (text.marker, *text.lines))


def squeezed(text: str) -> str:
    return "".join(text.split())


def lost(text: str, place: Place, how: str) -> Finding:
    return error("lost", f"{quote(text)} {how}.", place, _MEND)


def _page_faults(
    glyphs: list[Glyph], found: list[tuple[object, Rect]], margins: Sequence[Rect], fonts: Fonts
) -> Iterator[Finding]:
    pictures = [(thing, rect) for thing, rect in found if isinstance(thing, Picture)]
    for picture, rect in pictures:
        if not _inside(rect, margins):
            yield lost(picture.name, picture.place, "reaches past the margin")
    # Lettering within an SVG is the picture's own affair.
    lettering = {glyph for _, rect in pictures for glyph in _within(glyphs, rect)}
    names = {glyph.font for glyph in glyphs}
    foreign = {name for name in names if not any(face.family in name for face in fonts.used)}
    for text, rect in found:
        if not isinstance(text, SetText) or not squeezed(printed(text)):
            continue
        own = [glyph for glyph in _within(glyphs, rect) if glyph not in lettering]
        read = "".join(glyph.character for glyph in sorted(own, key=attrgetter("order")))
        place = text.para.place
        if not _same(read, squeezed(printed(text)), fonts):
            yield lost(printed(text), place, f'does not fit its place, which reads "{read[:60]}"')
        elif not _inside(_around(glyph.ink for glyph in own), margins):
            yield lost(printed(text), place, "reaches past the margin")
        elif stray := next((glyph for glyph in own if glyph.font in foreign), None):
            how = f'has its "{stray.character}" in {stray.font}, which is no font of this sheet'
            yield lost(printed(text), place, how)


def _within(glyphs: list[Glyph], rect: Rect) -> Iterator[Glyph]:
    start = bisect_left(glyphs, rect.top, key=attrgetter("y"))
    stop = bisect_right(glyphs, rect.bottom, key=attrgetter("y"))
    return (glyph for glyph in glyphs[start:stop] if rect.left <= glyph.x <= rect.right)


def _around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def _inside(rect: Rect, areas: Sequence[Rect]) -> bool:
    return any(
        max(a.left - rect.left, a.top - rect.top, rect.right - a.right, rect.bottom - a.bottom)
        <= OVERHANG
        for a in areas
    )


def _same(read: str, wanted: str, fonts: Fonts) -> bool:
    if read == wanted:
        return True
    # PDFium spells out ligatures, and a glyph that two characters share reads as one of them.
    if squeezed(unicodedata.normalize("NFKC", read)) == squeezed(
        unicodedata.normalize("NFKC", wanted)
    ):
        return True
    pairs = zip(read, wanted, strict=False)
    return len(read) == len(wanted) and all(a == b or fonts.alike(a, b) for a, b in pairs)


def _glyphs(page: Any) -> Iterator[Glyph]:
    import pypdfium2.raw as pdfium

    text = page.get_textpage()
    raw, height = text.raw, page.get_mediabox()[3]
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    name = ctypes.create_string_buffer(200)
    high_surrogate, middle = 0, (0.0, 0.0)
    for index in range(text.count_chars()):
        code = pdfium.FPDFText_GetUnicode(raw, index)
        if 0xD800 <= code < 0xDC00:
            high_surrogate = code
            continue
        if 0xDC00 <= code < 0xE000:
            code = 0x10000 + (high_surrogate - 0xD800 << 10) + code - 0xDC00
        character = _LINE_END_HYPHENS.get(chr(code), chr(code))
        if character.isspace():
            continue
        pdfium.FPDFText_GetCharBox(raw, index, left, right, bottom, top)
        pdfium.FPDFText_GetFontInfo(raw, index, name, len(name), None)
        ink = Rect(left.value, height - top.value, right.value, height - bottom.value)
        # An accent belongs where its letter is, however far above or below it stands.
        if not unicodedata.combining(character):
            middle = ((ink.top + ink.bottom) / 2, (ink.left + ink.right) / 2)
        yield Glyph(*middle, index, character, ink, name.value.decode(errors="replace"))
    text.close()
