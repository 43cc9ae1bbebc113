"""Make the period look's faces from Source Serif 4's two variable fonts.

    python scripts/serif.py "SourceSerif4[opsz,wght].ttf" "SourceSerif4-Italic[opsz,wght].ttf"

They are narrowed, so that a card takes about the same room in every look, and so must have another
name: the licence reserves the original's.
"""

# mypy: disable-error-code="import-untyped"

import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FOLDER = Path(__file__).parents[1] / "templates" / "fonts"
FAMILY = "Aid Serif"
OPTICAL_SIZE = 16
NARROWING = 0.93
ASCENT, DESCENT = 935, -265  # as the sans has them, so that both sit alike in a line
FACES = {
    "Regular": (False, 430),
    "Italic": (True, 430),
    "Bold": (False, 680),
    "BoldItalic": (True, 680),
    "SmallCaps": (False, 700),
}


def small_capitals(font: TTFont) -> None:
    """Each small letter gets its small capital, with no feature for a renderer to ask for."""
    table = font["GSUB"].table
    records = (r for r in table.FeatureList.FeatureRecord if r.FeatureTag == "smcp")
    small: dict[str, str] = {}
    for index in next(records).Feature.LookupListIndex:
        for part in table.LookupList.Lookup[index].SubTable:
            mapping = getattr(getattr(part, "ExtSubTable", part), "mapping", {})
            small |= {old: new for old, new in mapping.items() if isinstance(new, str)}
    for cmap in font["cmap"].tables:
        cmap.cmap = {
            code: small.get(name, name) if chr(code).islower() else name
            for code, name in cmap.cmap.items()
        }


def narrow(font: TTFont) -> None:
    shapes, made = font.getGlyphSet(), {}
    for name in font.getGlyphOrder():
        outline, pen = DecomposingRecordingPen(shapes), TTGlyphPen(None)
        shapes[name].draw(outline)
        outline.replay(TransformPen(pen, (NARROWING, 0, 0, 1, 0, 0)))
        made[name] = pen.glyph()
    for name, glyph in made.items():
        font["glyf"][name] = glyph
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = round(font["hmtx"][name][0] * NARROWING), getattr(glyph, "xMin", 0)


def make(source: str, style: str, weight: int) -> None:
    font = instantiateVariableFont(TTFont(source), {"opsz": OPTICAL_SIZE, "wght": weight})
    if style == "SmallCaps":
        small_capitals(font)
    options = subset.Options(hinting=False, name_IDs=[0, 1, 2, 4, 6, 13, 14])
    options.layout_features = ["kern", "mark", "mkmk", "ccmp", "tnum"]
    options.drop_tables += ["STAT", "BASE"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=font.getBestCmap())
    cutter.subset(font)
    if style != "SmallCaps":
        narrow(font)
    names = {1: FAMILY, 2: style, 4: f"{FAMILY} {style}", 6: f"AidSerif-{style}"}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    font["hhea"].ascent = font["OS/2"].sTypoAscender = ASCENT
    font["hhea"].descent = font["OS/2"].sTypoDescender = DESCENT
    font.recalcTimestamp = False
    font.save(FOLDER / f"AidSerif-{style}.ttf")


if __name__ == "__main__":
    for style, (italic, weight) in FACES.items():
        make(sys.argv[1 + italic], style, weight)
