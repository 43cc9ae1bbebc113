"""Banners, and pictures in the masthead's words."""

import pdfplumber
import pytest
from PIL import Image

import aidgen
from aidgen.sheet.settings import Settings
from tests.helpers import write_pack
from tests.pdfs import MM, laid_out, pack_of, printed, table

BLOCKS = [table(name, "Die | Loss\n1 | AE") for name in "ab"]


def paint(folder, name, size):
    path = write_pack(folder, pack_of(*BLOCKS)) / name
    Image.new("RGB", size, "red").save(path)


def banner_of(page):
    [banner] = [fixture for fixture in page.frame.masthead if fixture.style == "game"]
    return banner


@pytest.mark.parametrize(
    ("pixels", "asked", "theme", "height"),
    [
        ((200, 100), "40mm", "classic", 40),
        ((1000, 100), "40mm", "classic", 19),  # the width between the margins is 190 mm
        ((100, 100), "150mm", "classic", 277 / 3),
        ((200, 100), "40mm", "ink", 15.5),
    ],
)
def test_a_banner_is_as_high_as_asked_where_the_page_allows(tmp_path, pixels, asked, theme, height):
    paint(tmp_path, "top.png", pixels)
    pack = pack_of(*BLOCKS, banner="top.png", banner_height=asked)
    [page] = laid_out(tmp_path, pack, Settings(theme=theme))
    assert banner_of(page).height / MM == pytest.approx(height, abs=0.1)


def test_the_names_go_under_a_banner_that_spans_the_page(tmp_path):
    paint(tmp_path, "top.png", (500, 100))
    pack = pack_of(*BLOCKS, banner="top.png", banner_height="60mm", subtitle="Below")
    [page] = printed(tmp_path, pack, theme="modern")
    assert all(page.find(word)[0]["top"] > 46 * MM for word in ("Below", "Player"))


def test_a_side_has_its_own_banner(tmp_path):
    paint(tmp_path, "front.png", (200, 100))
    paint(tmp_path, "back.png", (300, 100))
    sides = [{"blocks": ["a"]}, {"blocks": ["b"], "banner": "back.png"}]
    pack = pack_of(*BLOCKS, banner="front.png", sheets=[{"id": "card", "sides": sides}])
    runs = [banner_of(page).text.para.runs[0] for page in laid_out(tmp_path, pack, Settings())]
    assert [run.picture.name for run in runs] == ["front.png", "back.png"]


def test_the_masthead_and_the_credit_take_icons_on_request(tmp_path):
    words = {
        "title": "![](swords) Ford",
        "subtitle": "![](flag) 1704",
        "credit": "![](star 6mm) Us",
    }
    for markup, count in ((False, 0), (True, 3)):
        [page] = laid_out(tmp_path, pack_of(*BLOCKS, markup=markup, **words), Settings())
        assert sum(bool(r.picture) for f in page.frame.fixtures for r in f.text.para.runs) == count
    [page] = printed(tmp_path, pack_of(*BLOCKS, markup=True, **words))
    assert "![" not in page.text
    assert (
        aidgen.load_pack(write_pack(tmp_path, pack_of(*BLOCKS, markup=True, **words))).title
        == "Ford"
    )


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"banner_height": "1mm"}, "bad-value"),
        ({"banner_height": "tall"}, "bad-value"),
        ({"subtitle": "![](sowrds)", "markup": True}, "no-file"),
        ({"sheets": [{"id": "c", "sides": [{"blocks": ["a"], "banner": "no.png"}]}]}, "no-file"),
    ],
)
def test_a_fault_is_told_at_its_line(tmp_path, keys, code):
    [finding] = aidgen.check(write_pack(tmp_path, pack_of(*BLOCKS, **keys))).findings
    assert finding.code == code and finding.place.line > 1 and finding.mend


def test_a_black_icon_shows_on_a_dark_band(tmp_path):
    pack = pack_of(*BLOCKS, title="![](swords) Ford", markup=True, theme="modern", accent="#101010")
    with pdfplumber.open(aidgen.build(write_pack(tmp_path, pack), tmp_path / "out")[0]) as pdf:
        icon = pdf.pages[0].crop((42, 38, 66, 60)).to_image(resolution=72).original.convert("L")
    assert icon.getextrema()[1] > 240
