"""A pack that is one file, in a folder that it shares with other things."""

import pytest
from PIL import Image

from aidgen import build, check, export, load_pack
from tests.helpers import faults, run

HEAD = "title: Game\nblocks:\n- id: sky\n  title: Sky\n  grid: |\n    Roll | Sky\n    1-6 | Fair\n"
NAMING = {
    "pay.csv": "  reading: {}",
    "me.png": "  text: '![]({})'",
    "logo.png": "logo: {}",
    "more.yaml": "- {}",
}


@pytest.fixture
def downloads(tmp_path):
    (folder := tmp_path / "downloads").mkdir()
    (folder / "game").mkdir()
    for start in ("", "game.", "game/", "gamer."):
        (folder / f"{start}pay.csv").write_text("Roll,Sky\n1-6,Fair\n")
        (folder / f"{start}more.yaml").write_text("{id: b, title: B, text: Words}")
        for name in ("me", "logo", "late"):
            Image.new("RGB", (9, 9)).save(folder / f"{start}{name}.png")
    return folder


def pack_naming(folder, name, start=""):
    (file := folder / "game.yaml").write_text(HEAD + NAMING[name].format(start + name))
    return file


@pytest.mark.parametrize("start", ["", "gamer.", "game/../"])
@pytest.mark.parametrize("name", NAMING)
def test_it_cannot_name_a_neighbour(downloads, name, start):
    [fault] = faults(pack_naming(downloads, name, start))
    assert fault.code == "outside-pack" and "aidgen new DIR --from" in fault.mend


@pytest.mark.parametrize("start", ["game.", "game/"])
@pytest.mark.parametrize("name", NAMING)
def test_it_reads_what_is_plainly_its_own(downloads, name, start):
    assert check(pack_naming(downloads, name, start)).passes()


def test_neither_a_link_nor_an_erratum_leads_to_a_neighbour(downloads):
    (downloads / "game.link.pay.csv").symlink_to("pay.csv")
    assert faults(pack_naming(downloads, "pay.csv", "game.link."))[0].code == "outside-pack"
    (downloads / "game.errata.yaml").write_text("- {at: [sky, notes], add: '![](me.png)'}")
    [fault] = faults(pack_naming(downloads, "pay.csv", "game."))
    assert "outside the pack" in fault.message


def test_a_missing_file_does_not_list_the_neighbours(downloads):
    [fault] = faults(pack_naming(downloads, "pay.csv", "game.no-"))
    assert (
        "game.pay.csv" in fault.mend and "gamer" not in fault.mend and " me.png" not in fault.mend
    )


def test_a_neighbours_glossary_is_not_read(downloads):
    file = pack_naming(downloads, "pay.csv", "game.")
    (downloads / "glossary.txt").write_text("Fair")
    assert "name it game.glossary.txt" in run("check", file).output
    run("translate", file, "--lang=de")
    assert "(glossary)" not in (downloads / "game.locale/de.po").read_text("utf-8")
    (downloads / "glossary.txt").rename(downloads / "game.glossary.txt")
    assert "glossary.txt" not in run("check", file).output
    run("translate", file, "--lang=de")
    assert "(glossary)" in (downloads / "game.locale/de.po").read_text("utf-8")


def test_a_copy_gathers_all_that_it_names_and_nothing_else(downloads, tmp_path):
    lines = ["  source: gamer.pay.csv", *(NAMING[n].format(n) for n in ("pay.csv", "me.png"))]
    (file := downloads / "game.yaml").write_text(HEAD + "\n".join([*lines, "- game/more.yaml"]))
    (downloads / "game.errata.yaml").write_text("- {at: [sky, notes], add: 'See ![](late.png)'}")
    (downloads / "game.locale").mkdir()
    (downloads / "game.locale/de.po").write_text(
        'msgctxt "sky/title"\nmsgid "Sky"\nmsgstr "Himmel"'
    )
    for name in ("game.rules.py", "game.corrections.yaml", "glossary.txt"):
        (downloads / name).write_text("")
    made = run("new", copy := tmp_path / "game", "--from", file)
    names = {p.relative_to(copy).as_posix() for p in copy.rglob("*") if p.is_file()}
    assert names == {
        *("pack.yaml", "errata.yaml", "rules.py", "corrections.yaml", "glossary.txt"),
        *("locale/de.po", "pay.csv", "me.png", "late.png", "game/more.yaml", "aidgen.schema.json"),
    }
    assert f"copied from {downloads / 'pay.csv'}" in made.stderr
    assert load_pack(copy, lang="de").blocks[0].title.shown == "Himmel"
    assert b"Fair" in export(copy, "sky", format="csv") and build(copy, tmp_path, format="html")
