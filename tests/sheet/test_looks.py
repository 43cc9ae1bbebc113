"""The themes, a pack's own fonts and pictures, and what the sheet says in few lines."""

import io
import shutil

import pdfplumber
import pytest
from PIL import Image

import aidgen
from aidgen import AidgenError
from aidgen.sheet.measure.fonts import Fonts
from aidgen.sheet.settings import TEMPLATES
from aidgen.translation.labels import built_in_labels
from tests.pdfs import pack_of, printed, read_pdf, table, text_of, write_pack

FONTS = TEMPLATES / "fonts"
COMBAT = table("combat", "Die | 1:1 | 2:1\n1 | A1 | -\n2 | D1 | D2", text="Roll **one** die ⅙.")


def paint(path, size, colour):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, "PNG")
    path.write_bytes(data.getvalue())


def lines_of(page):
    lines = {}
    for word in page.words:
        lines.setdefault(round(word["bottom"]), []).append(word["text"])
    return [" ".join(words) for words in lines.values()]


def test_a_pack_names_its_look_and_the_option_overrules_it(tmp_path):
    path = write_pack(tmp_path, pack_of(COMBAT, theme="period"))
    [own], [other] = (aidgen.build(path, tmp_path / "out", theme=t) for t in (None, "classic"))
    assert (own.name[-9:], other.name[-14:]) == ("en-a4.pdf", "a4-classic.pdf")
    serif, sans = read_pdf(own), read_pdf(other)
    assert text_of(serif) == text_of(sans)
    # The serif lacks the sixth, which the sans lends.
    assert [char["text"] for char in serif[0].chars if "AidText" not in char["fontname"]] == ["⅙"]


@pytest.mark.parametrize(
    "file",
    [f for f in sorted((TEMPLATES / "labels").glob("*.yaml")) if f.stem[:2] not in ("ja", "zh")],
    ids=lambda f: f.stem,
)
def test_the_serif_has_the_letters_of_each_sheet_language(file):
    words = "".join(built_in_labels(file.stem).values())
    for face in Fonts(serif=True).text.values():
        assert [c for c in {*words.upper(), *words, *"−×½–←→"} if not face.glyph(c)] == []
        assert len({face.width(digit * 3) for digit in "0123456789"}) == 1


def test_the_serif_s_titles_have_small_capitals():
    face = Fonts(serif=True).text[800, False]
    tall, small, stem = (face.font.get_glyph_extents(face.glyph(c)).y_bearing for c in "Hxh")
    assert small == stem < 0.9 * tall


def test_a_pack_s_fonts_take_their_own_styles_and_leave_the_rest(tmp_path):
    path = write_pack(tmp_path, pack_of(COMBAT))
    for name in ("Regular", "Italic", "SmallCaps"):
        shutil.copy(FONTS / f"AidSerif-{name}.ttf", path / f"{name}.ttf")
    fonts = Fonts(body=[path / "Italic.ttf", path / "Regular.ttf"], heading=path / "SmallCaps.ttf")
    names = [face.file.stem.split("-")[-1] for face in fonts.text.values()]
    assert names == ["Regular", "Italic", "SemiBold", "SemiBoldItalic", "SmallCaps"]
    pack = pack_of(COMBAT, body_font="Regular.ttf", heading_font="SmallCaps.ttf")
    [page] = printed(tmp_path, pack)
    [word], size = page.find("Roll"), next(c["size"] for c in page.chars if c["text"] == "R")
    assert word["x1"] - word["x0"] == pytest.approx(fonts.width("Roll", 400, False) * size, abs=0.2)


@pytest.mark.parametrize("key", ["body_font", "heading_font", "banner", "background"])
def test_a_damaged_font_or_picture_is_refused_by_check_and_build(tmp_path, key):
    name = "own.ttf" if "font" in key else "own.png"
    path = write_pack(tmp_path, pack_of(COMBAT, **{key: name}))
    (path / name).write_text("nothing of the kind")
    with pytest.raises(AidgenError) as refusal:
        aidgen.build(path, tmp_path / "out")
    assert refusal.value.findings[0].code in {found.code for found in aidgen.check(path).findings}


def test_a_banner_stands_for_the_title_and_a_background_is_faint(tmp_path):
    path = write_pack(tmp_path, pack_of(COMBAT, banner="name.png", background="map.png"))
    paint(path / "name.png", (300, 60), "red")
    paint(path / "map.png", (200, 100), "black")
    for theme, count in (("classic", 2), ("ink", 1)):
        with pdfplumber.open(aidgen.build(path, tmp_path / "out", theme=theme)[0]) as pdf:
            [page] = pdf.pages
            grey = page.to_image(resolution=72).original.convert("L")
            assert page.extract_text().count("Game") == 1  # in the footer
            assert grey.getpixel((10, 600)) == 255
            assert 215 < grey.getpixel((300, 700)) <= (255 if count == 1 else 240)
            assert grey.getpixel((100, 50)) < 120


def test_short_modifiers_of_one_amount_share_a_line(tmp_path):
    long = "Each unit that attacks across an unbridged river"
    amounts = {"Woods": -1, "Elite": 1, "Town": -1, long: -1}
    modifiers = [{"roll": f"{roll:+}", "when": when} for when, roll in amounts.items()]
    [page] = printed(tmp_path, pack_of({"id": "m", "title": "M", "modifiers": modifiers}))
    assert f"−1 Woods • Town +1 Elite −1 {long}" in page.text


def test_clauses_of_one_amount_keep_a_line_each(tmp_path):
    modifiers = [
        {"roll": "+1", "when": "Defender uses anti-tank guns"},
        {"roll": "+1", "when": "Each adjacent battery", "each": True, "max": 3},
        {"roll": "+1", "when": "Night"},
    ]
    [page] = printed(tmp_path, pack_of({"id": "m", "title": "M", "modifiers": modifiers}))
    assert page.text.count("+1") == 3 and "•" not in page.text


def test_a_key_that_says_nothing_shares_the_heading_s_line(tmp_path):
    legend = {"-": "No result", "A#": "Attacker loses.", "D#": "Defender loses."}
    [page] = printed(tmp_path, pack_of(COMBAT | {"legend": legend}))
    assert any(line.startswith("Key") and line.endswith("No result") for line in lines_of(page))


@pytest.mark.parametrize(
    ("tints", "key"),
    [
        ({"D#": "defender"}, "Worse for: defender"),
        ({"A#": "bad", "D#": "good"}, "Shading: good bad"),
    ],
)
def test_shading_has_a_key(tmp_path, tints, key):
    assert key in text_of(printed(tmp_path, pack_of(COMBAT | {"tints": tints})))


def test_a_sentence_is_not_bold_for_standing_first(tmp_path):
    grids = "If | Then\nZero units are left in the hex | Stop", "If | Then\nQuiet | Go"
    [page] = printed(tmp_path, pack_of(*(table(f"t{n}", grid) for n, grid in enumerate(grids))))
    bold = {char["text"]: "Bold" in char["fontname"] for char in page.chars}
    assert (bold["Z"], bold["Q"]) == (False, True)


def test_a_wide_table_with_no_tints_has_bands_and_one_corner(tmp_path):
    grid = """
        |     | Factors | << | << | << | << |
        | Die | 1       | 2  | 3  | 4  | 5  |
        | 1-3 | A       | A  | B  | B  | C  |
        | 4-6 | D       | D  | E  | E  | F  |
    """
    block = table("fire", grid, header=2, rows={"kind": "roll", "dice": "1d6"})
    [path] = aidgen.build(write_pack(tmp_path, pack_of(block)), tmp_path / "out")
    [page] = read_pdf(path)
    [die], [factors], [last] = page.find("Die"), page.find("Factors"), page.find("5")
    assert factors["top"] < die["top"] < last["top"]
    with pdfplumber.open(path) as pdf:
        picture = pdf.pages[0].to_image(resolution=72).original
    [upper], [lower] = page.find("C"), page.find("F")
    grounds = [picture.getpixel((word["x0"] - 3, word["top"] + 3)) for word in (upper, lower)]
    assert sum(grounds[0]) > sum(grounds[1])
