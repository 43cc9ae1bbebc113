"""Icons, bold and line breaks in literal words, which all else still knows by their plain text."""

import json

import pytest

from aidgen import AidgenError, check, diff, export, load_pack, resolve, update_translation
from aidgen.sheet.job import Job
from aidgen.sheet.settings import Settings
from tests.helpers import faults, run, write_pack
from tests.pdfs import laid_out, pack_of, printed, table

FIRE = """
    title: Game
    blocks:
      - id: fire
        title: Fire ![](swords)
        markup: yes
        columns: {dice: 1d2}
        grid: |
          Terrain          | ![1](die-1)       | ![2](die-2)
          ![](woods) Woods | **A1** ![](star)  | **Pinned**<br>and spotted
          ![](clear) Clear | D1* or D2*        | ![](skull)
        legend:
          "![](skull)": Eliminated.
"""
PLAIN = [
    ["Terrain", "1", "2"],
    ["Woods", "A1", "Pinned and spotted"],
    ["Clear", "D1* or D2*", "skull"],
]


def drawn(pack):
    """Each paragraph, with its pictures in brackets and its bold in capitals."""
    [panel] = Job(pack, Settings(marks=False)).panels(pack.sheets()[0]).values()
    return [
        "".join(
            f"[{run.picture.name}]" if run.picture else run.text.upper() if run.bold else run.text
            for run in (*para.marker, *para.runs)
        )
        for para in panel.paras()
    ]


def test_titles_headers_cells_and_codes_print_their_markup(tmp_path):
    assert {
        *("Fire [swords]", "[die-1]", "[woods] Woods", "PINNED\nand spotted"),
        *("D1* or D2*", "[skull]", "[skull]Eliminated."),
    } <= set(drawn(load_pack(write_pack(tmp_path, FIRE))))
    [page] = printed(tmp_path, FIRE)
    assert page.find("Pinned")[0]["bottom"] < page.find("spotted")[0]["top"] + 1


def test_without_the_key_every_sign_prints_as_typed(tmp_path):
    pack = FIRE.replace("markup: yes", "").replace("columns: {dice: 1d2}", "")
    printed = drawn(load_pack(write_pack(tmp_path, pack)))
    assert {"Fire ![](swords)", "![](woods) Woods", "**Pinned**<br>and spotted"} <= set(printed)


def test_lookups_exports_and_readings_use_the_plain_words(tmp_path):
    reading = "\n".join(map(",".join, PLAIN))
    pack = write_pack(tmp_path, FIRE + "        reading: read.csv\n", read_csv=reading)
    assert resolve(pack, "fire", row="Woods", roll=2).result == "Pinned and spotted"
    assert json.loads(export(pack))["tables"][0]["grid"] == PLAIN
    assert not [f for f in check(pack).findings if f.code == "mismatch"]
    (pack / "read.csv").write_text(reading.replace("A1", "A2"))
    assert len([f for f in check(pack).findings if f.code == "mismatch"]) == 1


@pytest.mark.parametrize(
    ("at", "was", "now", "expected"),
    [
        (["Woods", "Terrain"], "Woods", "Dense forest", "[woods] Dense forest"),
        (["Woods", "1"], "A1", "A2", "A2 [star]"),
        (["Woods", "2"], "Pinned and spotted", "Broken and spotted", "BROKEN\nand spotted"),
        (["Woods", "1"], "**A1** ![](star)", "Miss ![](flag)", "Miss [flag]"),
        (["Clear", "2"], "skull", "Routed", "Routed"),
        (["title"], "Fire", "Shooting", "Shooting [swords]"),
    ],
)
def test_an_erratum_finds_a_text_by_its_words_and_keeps_its_dress(tmp_path, at, was, now, expected):
    errata = json.dumps([{"at": ["fire", *at], "was": was, "now": now, "why": "A slip."}])
    assert expected in drawn(load_pack(write_pack(tmp_path, FIRE, errata_yaml=errata)))


def test_a_row_that_an_erratum_adds_may_have_markup(tmp_path):
    errata = "- {at: [fire, rows], add: '![](town) Town | a | b', why: Left out.}"
    pack = load_pack(write_pack(tmp_path, FIRE, errata_yaml=errata))
    assert "[town] Town" in drawn(pack)
    assert resolve(pack, "fire", row="Town", roll=1).result == "a"


@pytest.mark.parametrize(
    ("old", "new"),
    [("![](woods)", "![](jungle)"), ("(swords)", "(flag)"), ("**Pinned**", "Pinned")],
)
def test_a_diff_shows_a_change_of_markup_and_its_errata_make_it(tmp_path, old, new):
    (tmp_path / "new").mkdir()
    before, after = write_pack(tmp_path, FIRE), write_pack(tmp_path / "new", FIRE.replace(old, new))
    [change] = diff(before, after).changes
    assert old in change.was and new in change.now
    errata = run("diff", before, after, "--format", "errata").stdout
    (before / "errata.yaml").write_text(errata)
    assert drawn(load_pack(before)) == drawn(load_pack(after))


def translated(folder, source, words):
    update_translation(folder, "es")
    file = folder / "locale" / "es.po"
    entry = f'msgid "{source}"\nmsgstr "'
    assert entry in file.read_text(encoding="utf-8")
    file.write_text(file.read_text(encoding="utf-8").replace(entry, entry + words), "utf-8")
    return load_pack(folder, lang="es")


def test_a_translation_has_the_markup_and_must_keep_the_pictures(tmp_path):
    pack = translated(write_pack(tmp_path, FIRE), "![](woods) Woods", "![](woods) **Bosque**")
    assert {"[woods] BOSQUE", "[die-1]", "A1 [star]", "[skull]"} <= set(drawn(pack))
    assert json.loads(export(pack))["tables"][0]["grid"][1][0] == "Bosque"
    with pytest.raises(AidgenError, match="does not have the same pictures"):
        translated(tmp_path / "game", "![](clear) Clear", "Llano")


def test_a_picture_that_is_not_there_is_an_error_at_its_cell(tmp_path):
    [fault] = faults(write_pack(tmp_path, FIRE.replace("(clear)", "(claer)")))
    assert (fault.code, fault.line) == ("no-file", 10)


def test_large_pictures_make_their_rows_tall_with_the_name_at_their_middle(tmp_path):
    rows = [["Terrain", "MP"], ["Woods", "Two"], ["Clear", "One"]]
    pack = pack_of(table("terrain", rows, pictures={"Woods": "woods"}, picture_size=4))
    [laid] = laid_out(tmp_path, pack, Settings())
    woods, clear = laid.blocks[0].piece.slices[0].folds[0]
    assert woods.height - clear.height == pytest.approx(3 * 1.2)
    [page] = printed(tmp_path, pack)
    assert page.find("Woods")[0]["top"] == pytest.approx(page.find("Two")[0]["top"], abs=0.5)


def test_a_row_whose_label_is_prose_goes_by_its_words(tmp_path):
    rows = [["Terrain", "MP"], [{"text": "![](woods) **Woods**"}, "2"], ["Clear", "1"]]
    errata = "- {at: [terrain, Woods, MP], was: 2, now: 3, why: A slip.}"
    pack = write_pack(tmp_path, pack_of(table("terrain", rows)), errata_yaml=errata)
    assert resolve(pack, "terrain", row="Woods", column="MP").result == "3"
    with pytest.raises(AidgenError, match='has no row "Marsh"'):
        resolve(pack, "terrain", row="Marsh", column="MP")


def test_errata_to_other_blocks_leave_the_markup_as_it_is(tmp_path):
    blocks = [table(name, [["**Head**"], ["x"]], markup=True) for name in "ab"]
    errata = [
        {"at": [name, "title"], "was": name.upper(), "now": "New", "why": "-"} for name in "ab"
    ]
    pack = load_pack(write_pack(tmp_path, pack_of(*blocks), errata_yaml=json.dumps(errata)))
    assert [block.grid.rows[0][0].text.typed for block in pack.blocks] == ["**Head**"] * 2


def test_a_backslash_before_a_break_prints_and_the_line_breaks(tmp_path):
    pack = pack_of(table("a", [["Head"], ["1\\<BR/>2"]], markup=True))
    assert "1\\\n2" in drawn(load_pack(write_pack(tmp_path, pack)))
