"""The size of one picture, and true sizes on paper."""

import pdfplumber
import pytest
from PIL import Image

import aidgen
from tests.helpers import write_pack
from tests.pdfs import MM, pack_of, table


def drawn(folder, *blocks, **options):
    """The height of each picture in mm, and the page's words."""
    path = write_pack(folder, pack_of(*blocks))
    for name, size in (("square", (40, 40)), ("wide", (70, 40))):
        Image.new("RGB", size, "green").save(path / f"{name}.png")
    with pdfplumber.open(aidgen.build(path, folder / "out", **options)[0]) as pdf:
        [page] = pdf.pages
        return [image["height"] / MM for image in page.images], page.extract_words()


@pytest.mark.parametrize("paper", ["a5", "a3"])
def test_millimetres_hold_at_any_size_of_type(tmp_path, paper):
    grid = "Land | Cost\n![](square.png) Woods | 2\n![](square.png 0.5in) Town | 1"
    heights, _ = drawn(
        tmp_path,
        table("land", grid, markup=True, picture_size="15mm", scale=1.5),
        {"id": "b", "title": "B", "text": "Put ![](wide.png 9 mm) here.\n\n![](wide.png 2cm)"},
        paper=paper,
    )
    assert heights == pytest.approx([15, 12.7, 9, 20], abs=0.1)


def test_one_picture_is_as_many_lines_high_as_it_says(tmp_path):
    block = {"id": "b", "title": "B", "text": "One ![](square.png) and ![](square.png 2.5) more."}
    (usual, own), _ = drawn(tmp_path, block)
    assert own / usual == pytest.approx(2.5, abs=0.01)


@pytest.mark.parametrize("size", ["40", "0", "500mm", "1.2.3mm"])
def test_a_size_that_cannot_be_is_told_at_its_line(tmp_path, size):
    pack = pack_of({"id": "b", "title": "B", "text": f"A ![](flag {size})"})
    [finding] = [f for f in aidgen.check(write_pack(tmp_path, pack)).findings if f.mend]
    assert finding.code == "bad-value" and size in finding.message and finding.place.line == 7


def test_names_line_up_beside_pictures_of_different_widths(tmp_path):
    grid = "Land | Cost\n![](square.png) Woods | 2\n![](wide.png) Town | 1"
    _, words = drawn(tmp_path, table("land", grid, markup=True, picture_size=3))
    woods, town = (word["x0"] for word in words if word["text"] in ("Woods", "Town"))
    assert woods == pytest.approx(town, abs=0.1)
