"""Make templates/fonts/AidSigns.ttf, with the signs that players type and the other fonts lack.

Give it the folder that holds Noto Sans Symbols, Symbols 2 and Math: python scripts/signs.py DIR
"""

import sys
import tempfile
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.merge import Merger  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

FONTS = Path(__file__).parent.parent / "templates" / "fonts"
# Coloured emoji print as the plain sign of the same meaning.
ALIKE = dict(zip("💥💀🎲🚩🏁🏴❌✅🎯", "✸☠⚄⚑⚐⚑✘✔◎", strict=True))
WANTED = {
    "Symbols": "20,A0,2190-21FF,2460-24FF,2600-27BF,1F150-1F169",
    "Math": "2190-21FF,2227-222A,2295-22A1,27F2-27FA",
    "Symbols2": ",".join(f"{ord(sign):X}" for sign in ALIKE.values()),
}


def main(folder: Path) -> None:
    options = subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 4, 6, 13, 14])
    options.drop_tables += ["MATH", "GSUB", "GPOS", "GDEF", "vhea", "vmtx"]
    with tempfile.TemporaryDirectory() as work:
        for name, codes in WANTED.items():
            font, cutter = TTFont(folder / f"NotoSans{name}-Regular.ttf"), subset.Subsetter(options)
            cutter.populate(unicodes=subset.parse_unicodes(codes))
            cutter.subset(font)
            font.save(Path(work, name))
        font = Merger().merge([str(Path(work, name)) for name in WANTED])
    glyphs = font.getBestCmap()
    for table in font["cmap"].tables:
        own = {ord(new): glyphs[ord(old)] for new, old in ALIKE.items()}
        table.cmap |= {code: g for code, g in own.items() if table.format == 12 or code <= 0xFFFF}
    # With the text's own height and space, a sign moves no line and no word.
    text = TTFont(FONTS / "FiraSansCondensed-Regular.ttf")
    font["hhea"].ascent = font["OS/2"].sTypoAscender = text["hhea"].ascent
    font["hhea"].descent = font["OS/2"].sTypoDescender = text["hhea"].descent
    for space in " \xa0":
        font["hmtx"][glyphs[ord(space)]] = text["hmtx"]["space"]
    for record in font["name"].names:
        if record.nameID in (1, 4, 6):
            record.string = "AidSigns"
    font.save(FONTS / "AidSigns.ttf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
