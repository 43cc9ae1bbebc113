import csv
import datetime

import openpyxl
import pytest

from tests.helpers import run
from tests.translation.helpers import SUPPLY, edit, entry, game, note_pack, po_of, translated


def exchange(pack, way, path, lang="es"):
    return run("translate", pack, "--lang", lang, f"--{way}", path)


def fill(path, words, column=2, **saving):
    """Type into the spreadsheet, by each row's source, and save it as another program might."""
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        for row in book.active.iter_rows():
            row[column].value = words.get(row[1].value, row[column].value)
        book.save(path)
        return
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    for row in rows:
        row[column] = words.get(row[1], row[column])
    with path.open("w", encoding=saving.pop("encoding", "utf-8"), newline="") as file:
        csv.writer(file, **saving).writerows(rows)


@pytest.mark.parametrize(
    ("name", "saving"),
    [
        ("es.xlsx", {}),
        ("es.csv", {}),
        ("es.csv", {"delimiter": ";", "encoding": "utf-8-sig"}),
        ("es.csv", {"delimiter": "\t", "encoding": "utf-16"}),
    ],
)
def test_translations_go_out_and_come_back(tmp_path, name, saving):
    pack, path = game(tmp_path), tmp_path / name
    words = {"Clear": 'Llano; "fácil", sí', SUPPLY: "A {reach} hexágonos.\n\n1. Traza.\n2. Marca."}
    assert exchange(pack, "export", path).exit_code == 0
    fill(path, words, **saving)
    assert exchange(pack, "import", path).exit_code == 0
    assert {e.msgid: e.msgstr for e in po_of(pack).translated_entries()} == words


@pytest.mark.parametrize("name", ["es.xlsx", "es.csv"])
def test_a_text_that_looks_like_a_formula_stays_text_and_a_round_trip_changes_nothing(
    tmp_path, name
):
    pack, path = translated(game(tmp_path, note_pack("=SUM(A1) hits"))), tmp_path / name
    exchange(pack, "export", path)
    if name == "es.csv":
        assert ",'=SUM(A1) hits," in path.read_text(encoding="utf-8")
    else:
        assert {c.data_type for row in openpyxl.load_workbook(path).active for c in row} <= {
            "s",
            "n",
            "inlineStr",
        }
    assert "unchanged" in exchange(pack, "import", path).stderr


def test_work_done_in_the_po_file_meanwhile_is_not_lost(tmp_path):
    pack, path = translated(game(tmp_path)), tmp_path / "es.csv"
    exchange(pack, "export", path)
    translated(pack, {"Clear": "Llano", "Road": "Camino"})
    fill(path, {"Road": "Carretera", "Woods": ""})
    exchange(pack, "import", path)
    po = po_of(pack)
    assert [entry(po, s).msgstr for s in ("Clear", "Road", "Woods")] == [
        "Llano",
        "Carretera",
        "Woods",
    ]
    assert entry(po, "Road").tcomment == "Earlier: Camino"


def test_a_row_whose_source_has_changed_comes_back_fuzzy_and_one_that_is_gone_is_kept(tmp_path):
    pack, path = game(tmp_path), tmp_path / "es.xlsx"
    exchange(pack, "export", path)
    fill(path, {"Attacker has armor": "Hay blindados", "Mud costs 1 MP more.": "Barro: 1 más."})
    edit(pack, "has armor", "has tanks")
    edit(pack, ", Mud costs 1 MP more.", "")
    assert "warning[spreadsheet]" in exchange(pack, "import", path).stderr
    po = po_of(pack)
    assert [(e.msgid, e.msgstr) for e in po.fuzzy_entries() if not e.tcomment] == [
        ("Attacker has tanks", "Hay blindados")
    ]
    assert [e.msgstr for e in po.obsolete_entries()] == ["Barro: 1 más."]


def test_a_fuzzy_row_is_done_once_it_is_edited_or_its_mark_is_cleared(tmp_path):
    pack, path = translated(game(tmp_path)), tmp_path / "es.csv"
    for word in ("armor", "fort.", "town,"):
        edit(pack, f" {word}", f" big {word}")
    exchange(pack, "export", path)
    fill(path, {"Attacker has big armor": "Hay blindados"})
    fill(path, {"Engineers add +2 against a big fort.": ""}, column=3)
    exchange(pack, "import", path)
    assert [e.msgid for e in po_of(pack).fuzzy_entries()] == ["In a big town, treat DR as D1."]


def test_an_export_does_not_overwrite_work_that_was_never_imported(tmp_path):
    pack, path = game(tmp_path), tmp_path / "es.csv"
    exchange(pack, "export", path)
    fill(path, {"Clear": "Llano"})
    assert exchange(pack, "export", path).exit_code == 1
    assert "Llano" in path.read_text(encoding="utf-8")
    exchange(pack, "import", path)
    assert exchange(pack, "export", path).exit_code == 0


@pytest.mark.parametrize("name", ["es.csv", "es.xlsx"])
def test_an_export_replaces_a_strangers_file_or_a_translators_jottings_only_by_force(
    tmp_path, name
):
    pack, path = game(tmp_path), tmp_path / name
    path.write_text("my notes")
    assert "error[exists]" in exchange(pack, "export", path).stderr
    assert (path.read_text(), (pack / "locale").exists()) == ("my notes", False)
    assert run("translate", pack, "--lang=es", "--export", path, "--force").exit_code == 0
    edit(pack, "has armor", "has tanks")
    assert exchange(pack, "export", path).exit_code == 0
    fill(path, {"Clear": "ask the club"}, column=5)
    assert "error[exists]" in exchange(pack, "export", path).stderr


def test_a_csv_that_is_not_unicode_is_refused_with_its_line_and_the_mend(tmp_path):
    pack, path = game(tmp_path), tmp_path / "es.csv"
    exchange(pack, "export", path)
    fill(path, {"Clear": "Fácil"}, encoding="cp1252")
    refusal = exchange(pack, "import", path).stderr
    assert "error[encoding]" in refusal and "aidgen recode" in refusal
    assert run("recode", path, "--from", "windows-1252").exit_code == 0
    exchange(pack, "import", path)
    assert entry(po_of(pack), "Clear").msgstr == "Fácil"


def test_a_spreadsheet_that_cannot_be_trusted_changes_nothing(tmp_path):
    pack, path = game(tmp_path), tmp_path / "es.xlsx"
    exchange(pack, "export", path)
    before = (pack / "locale/es.po").read_bytes()
    fill(path, {"Clear": "Llano"})
    assert 'made for "es"' in exchange(pack, "import", path, "de").stderr
    assert not (pack / "locale/de.po").exists()
    fill(path, {"4 or less": datetime.date(2024, 4, 1)})
    assert "turned into a date" in exchange(pack, "import", path).stderr
    path.write_bytes(path.read_bytes()[:900])
    assert "cannot be read as a workbook" in exchange(pack, "import", path).stderr
    path.write_text("a,b\n1,2\n")
    assert "Context, Source and Translation" in exchange(pack, "import", path).stderr
    assert (pack / "locale/es.po").read_bytes() == before


def test_a_spreadsheet_that_nobody_edited_fills_a_file_that_was_lost(tmp_path):
    pack, path = translated(game(tmp_path), {"Woods": "Bosque"}), tmp_path / "es.csv"
    assert exchange(pack, "export", path).exit_code == 0
    (pack / "locale" / "es.po").unlink()
    edit(pack, "Attacker has armor", "Attacker has tanks")
    assert exchange(pack, "import", path).exit_code == 0
    assert entry(po_of(pack), "Woods").msgstr == "Bosque"
    assert [e.previous_msgid for e in po_of(pack) if not e.translated()] == ["Attacker has armor"]
