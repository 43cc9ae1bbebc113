"""`check` reports the characters, pictures and fonts that `build` would refuse."""

import subprocess
import sys

import pytest

from aidgen import AidgenError, build, load_pack
from aidgen.sheet.glyphs import unprintable
from aidgen.sheet.settings import TEMPLATES
from tests.helpers import write_pack
from tests.pdfs import pack_of, printed, table

BLOCK = table("a", "Roll | Loss\n1 | AE")
ERRATUM = "- {at: [a, 1, Loss], was: AE, now: DE, %s}"


@pytest.mark.parametrize(
    ("code", "pack", "files"),
    [
        ("missing-glyph", pack_of(table("a", "Roll | Loss\n1 | 戦")), {}),
        ("missing-glyph", pack_of(BLOCK, subtitle="戦"), {}),
        ("missing-glyph", pack_of(BLOCK, credit="戦"), {}),
        ("missing-glyph", pack_of(BLOCK), {"errata_yaml": "- {at: a, why: 戦}"}),
        ("right-to-left", pack_of(BLOCK | {"text": "שלום"}), {}),
        ("picture", pack_of(BLOCK, logo="a.png"), {"a_png": "no picture"}),
        ("picture", pack_of(BLOCK | {"notes": ["![](a.svg)"]}), {"a_svg": "<svg"}),
        ("font", pack_of(BLOCK, fonts=["a.ttf"]), {"a_ttf": "no font"}),
    ],
)
def test_it_finds_just_what_the_build_refuses(tmp_path, code, pack, files):
    folder = write_pack(tmp_path, pack, **files)
    with pytest.raises(AidgenError) as refused:
        build(folder, tmp_path)
    assert unprintable(load_pack(folder)) == list(refused.value.findings)
    assert {finding.code for finding in refused.value.findings} == {code}


def test_a_text_that_never_prints_is_no_fault(tmp_path):
    folder = write_pack(tmp_path, pack_of(BLOCK), errata_yaml=ERRATUM % "why: 戦, print: no")
    assert unprintable(load_pack(folder)) == []


@pytest.mark.parametrize("words", ["why: 戦", "source: 戦"])
def test_what_only_the_full_notes_print_stops_only_them(tmp_path, words):
    folder = write_pack(tmp_path, pack_of(BLOCK), errata_yaml=ERRATUM % words)
    assert unprintable(load_pack(folder)) == [] and build(folder, tmp_path)
    with pytest.raises(AidgenError) as refused:
        build(folder, tmp_path, notes="full")
    assert [finding.code for finding in refused.value.findings] == ["missing-glyph"]


def test_a_font_of_the_users_supplies_what_the_bundled_ones_lack(tmp_path):
    from fontTools.ttLib import TTFont

    with TTFont(TEMPLATES / "fonts" / "FiraSansCondensed-Regular.ttf") as font:
        for cmap in font["cmap"].tables:
            if cmap.isUnicode():
                cmap.cmap[ord("戦")] = "A"
        font.save(tmp_path / "own.ttf")
    pack = load_pack(write_pack(tmp_path, pack_of(BLOCK, subtitle="戦")))
    assert unprintable(pack) and not unprintable(pack, [tmp_path / "own.ttf"])


def test_it_needs_no_pango(tmp_path):
    script = """if True:
        import sys, aidgen, aidgen.sheet.glyphs as glyphs
        assert glyphs.unprintable(aidgen.load_pack(sys.argv[1]))
        assert "weasyprint" not in sys.modules
    """
    folder = write_pack(tmp_path, pack_of(BLOCK, subtitle="戦"))
    subprocess.run([sys.executable, "-c", script, folder], check=True)


@pytest.mark.parametrize("title", ["⚀ Ǻ", "Ǻ\u0301"])
def test_stacked_accents_in_a_title_stay_inside_the_margin(tmp_path, title):
    [page] = printed(tmp_path, pack_of(BLOCK, title=title), paper="a3")
    assert "Ǻ" in page.text
