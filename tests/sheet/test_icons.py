"""The hobby's signs: as built-in pictures, and as the characters that players type."""

from pathlib import Path

import pytest

import aidgen
from aidgen.findings import AidgenError
from aidgen.model.text import Text
from aidgen.pack.find import ICONS, SWATCHES, built_in_pictures, picture_file
from aidgen.sheet.content.pictures import load_picture
from tests.helpers import write_pack
from tests.pdfs import read_pdf, text_of


def test_no_icon_hides_a_swatch():
    assert len(built_in_pictures()) == len([*ICONS.iterdir(), *SWATCHES.iterdir()])


def test_every_icon_has_some_black_without_colour():
    for file in ICONS.iterdir():
        picture = load_picture(Path("pack.yaml"), Text(file.stem), colour=False)
        assert b"#000000" in picture.data, file.stem


def test_a_name_may_have_capitals_and_spaces():
    assert picture_file(Path("pack.yaml"), Text("Red die 4")) == ICONS / "red-die-4.svg"


@pytest.mark.parametrize(("typed", "meant"), [("tank", "armor"), ("infantery", "infantry")])
def test_an_unknown_name_gets_the_nearest(typed, meant):
    with pytest.raises(AidgenError) as fault:
        picture_file(Path("pack.yaml"), Text(typed))
    assert f'Did you mean "{meant}"?' in fault.value.findings[0].mend


def test_signs_that_players_type_print(tmp_path):
    signs = "⚔ ⚑ ⚐ ① ⑳ ❶ Ⓐ ⚓ ⚙ ↖ ↔ ⇒ ↻ ⊕ 💥 🎲 ✅"
    pack = write_pack(tmp_path, f"title: Ford\nblocks:\n  - {{id: a, title: A, text: {signs}}}")
    [pdf] = aidgen.build(pack, tmp_path / "out")
    assert signs.replace(" ", "") in text_of(read_pdf(pdf)).replace(" ", "")
