"""Fonts inside the HTML itself, so that it is one file and asks for no other."""

import uharfbuzz as hb

from aidgen.sheet.content.pictures import data_url
from aidgen.sheet.measure.fonts import Face, not_a_font

# For what a reader types into the page.
_LATIN = range(0x20, 0x180)


def font_url(face: Face, text: str) -> str:
    """Only the glyphs for the text, since a whole font can be many megabytes."""
    wanted = hb.SubsetInput()
    wanted.unicode_set.update({*map(ord, text), ord("→"), *_LATIN})
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    wanted.flags |= hb.SubsetFlags.NO_HINTING
    try:
        return data_url(hb.subset(face.font.face, wanted).blob.data, "font/ttf")
    except RuntimeError:
        raise not_a_font(face.file) from None
