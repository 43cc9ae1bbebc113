"""A sheet in another language has none of the format's English, and keeps its own spacing."""

import pytest

from aidgen import build, load_pack
from aidgen.sheet.content.paras import Para, Run
from aidgen.sheet.job import Job
from aidgen.sheet.measure.fonts import Fonts
from aidgen.sheet.measure.lines import LineBreaker
from aidgen.sheet.settings import Settings
from tests.helpers import run, write_pack
from tests.pdfs import pack_of, table


def words_of(folder, language, **keys):
    block = table("rast", "Wurf | Ereignis\n1-12 | Regen\n11+ | Sonne", **keys)
    pack = load_pack(write_pack(folder, pack_of(block, language=language)))
    [panel] = Job(pack, Settings()).panels(pack.sheets()[0]).values()
    return [para.text for para in panel.paras()]


@pytest.mark.parametrize(
    ("language", "dice", "caption"),
    [
        ("de", "d66 sorted", "W66, kleinerer Wurf zuerst"),
        ("de", "3d6 keep highest 2", "3W6, höchste 2 werten"),
        ("de", "2D6 Keep Lowest", "2W6, niedrigste 1 werten"),
        ("de", "3W6kh2+1", "3W6, höchste 2 werten +1"),
        ("de", "d10 from 0", "W10 ab 0"),
        ("de", "d10 (0-9) + d6", "W10 (0-9) + W6"),
        ("pl", "2d6", "2k6"),
        ("en", "3D6 keep highest 2", "3D6 keep highest 2"),
    ],
)
def test_dice_are_named_in_the_language_of_the_sheet(tmp_path, language, dice, caption):
    assert words_of(tmp_path, language, rows={"dice": dice})[1] == caption


@pytest.mark.parametrize(
    ("language", "roll", "shift", "cap"),
    [("de", "−1 … +3", "1 … 2 →", "−2 … +3"), ("en-GB", "−1 to +3", "1 to 2 →", "−2 to +3")],
)
def test_a_range_of_amounts_has_its_word_only_in_english(tmp_path, language, roll, shift, cap):
    modifiers = [{"roll": "-1 to +3", "when": "A"}, {"shift": "+1 to +2", "when": "B"}]
    said = words_of(tmp_path, language, modifiers=modifiers, caps={"roll": "-2 to +3"})
    text = " ".join(" ".join(said).split())
    assert f"{roll}A" in text and f"{shift}B" in text and text.endswith(f"{cap}.")


def test_a_pack_in_a_language_with_no_built_in_words_brings_its_own(tmp_path):
    pack = write_pack(
        tmp_path, pack_of(table("a", "A | B\nx | y", legend={"y": "Ja"}), language="sv")
    )
    assert run("translate", pack, "--lang", "sv").exit_code == 0
    po, entry = pack / "locale/sv.po", 'msgid "Key"\nmsgstr "'
    po.write_text(po.read_text("utf-8").replace(entry, entry + "Nyckel"), "utf-8")
    [path] = build(pack, tmp_path, format="html")
    assert ">Nyckel<" in path.read_text("utf-8")


def test_the_card_says_that_every_matching_row_applies(tmp_path):
    said = words_of(tmp_path, "de", rows={"dice": "2W6", "overlap": "yes"})
    assert said[-1] == "Jede Zeile, die zum Wurf passt, gilt."


@pytest.mark.parametrize(
    ("text", "unbroken"),
    [
        ("Arrête l’avance ?", ["Arrête", "l’avance ?"]),
        ("Effet : « tir nul » ; 50 % !", ["Effet :", "« tir", "nul » ;", "50 % !"]),
        ("Roll ?2 now", ["Roll", "?2", "now"]),
    ],
)
def test_no_line_ends_at_a_space_inside_french_punctuation(text, unbroken):
    words = LineBreaker(Fonts(), "fr").shaped(Para((Run(text),))).words
    assert ["".join(run.text for run in word.runs) for word in words] == unbroken
