import re
from pathlib import Path

import pytest

from aidgen import AidgenError, load_pack
from aidgen.api.importing import import_pack
from aidgen.intake.document import Box
from aidgen.intake.read.request import Request, parse_area
from aidgen.intake.sources import read_documents
from tests.helpers import SHARED, needs_shared, run, sweep
from tests.intake.importing import grids, questions, tables
from tests.intake.office_files import png

PASTE = "Rally\n\nDie\tResult\n1-3\tFails\n4-6\tRallies\n"


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "my game.txt"
    path.write_text(PASTE)
    return path


def test_an_import_builds_at_once(tmp_path, source):
    result = run("import", source, "-o", tmp_path / "game")
    assert (result.exit_code, result.stdout.strip()) == (0, str(tmp_path / "game" / "pack.yaml"))
    assert "1d6 fits" in result.stderr
    assert load_pack(tmp_path / "game").title == "My Game"
    assert run("build", tmp_path / "game", "-o", tmp_path, "--strict").exit_code == 0


def test_a_folder_that_exists_is_replaced_only_when_asked(tmp_path, source):
    folder = tmp_path / "game"
    folder.mkdir()
    for name in ("pack.yaml", "errata.yaml", "notes.txt"):
        (folder / name).write_text("mine")
    result = run("import", source, "-o", folder)
    assert (result.exit_code, (folder / "pack.yaml").read_text()) == (1, "mine")
    assert "--force" in result.stderr
    assert run("import", source, "-o", folder, "--force", "--title", "Rout").exit_code == 0
    assert (load_pack(folder).title, (folder / "notes.txt").read_text()) == ("Rout", "mine")


def test_the_source_is_never_replaced(tmp_path):
    source = tmp_path / "import-report.md"
    source.write_text(PASTE)
    assert run("import", source, "-o", tmp_path, "--force").exit_code == 1
    assert source.read_text() == PASTE


@pytest.mark.parametrize(
    ("option", "value", "code"),
    [
        *(("--pages", "3-1", 2), ("--pages", "1", 1), ("--lang", "?", 2), ("--encoding", "?", 2)),
        *(("--area", "1:50,0,40,100", 2), ("--area", "0,0,50,50", 2), ("--area", "1:0,0,50,50", 1)),
    ],
)
def test_a_wrong_option_writes_nothing(tmp_path, source, option, value, code):
    assert run("import", source, "-o", tmp_path / "game", option, value).exit_code == code
    assert not (tmp_path / "game").exists()


def test_several_files_make_one_pack(tmp_path, source):
    (back := tmp_path / "back.csv").write_text("Rally\nUnit,Morale\nFoot,3\nHorse,=\n")
    assert run("import", source, back, source, "-o", tmp_path / "game").exit_code == 0
    pack = load_pack(tmp_path / "game")
    assert (pack.title, [(block.id, block.source) for block in pack.blocks]) == (
        "My Game",
        [("rally", "my game.txt, lines 3-5"), ("rally-2", "back.csv, lines 2-4")],
    )


def test_one_bad_file_among_several_writes_nothing(tmp_path, source):
    result = run("import", source, tmp_path / "back.csv", "-o", tmp_path / "game")
    assert (result.exit_code, "back.csv" in result.stderr) == (1, True)
    assert not (tmp_path / "game").exists()


def test_pages_and_areas_count_on_through_the_files():
    book, notes, front, back = map(Path, ("book.pdf", "notes.txt", "front.jpg", "back.jpg"))
    request = Request("2-3", (parse_area("5: 0, 10.5, 50, 100"),))
    assert request.shared_out({book: 3, notes: 0, front: 1, back: 1}) == {
        book: Request([2, 3]),
        notes: Request(),
        back: Request([1], (Box(1, 0, 10.5, 50, 100),)),
    }
    with pytest.raises(AidgenError, match="there is no page 5: the last is 2"):
        request.shared_out({front: 1, back: 1})


def test_an_older_encoding_is_read_only_when_it_is_named(tmp_path):
    (source := tmp_path / "a.csv").write_text("Rzut;Wynik\n1-3;oddział\n4-6;nic\n", "cp1250")
    result = run("import", source, "-o", tmp_path / "game")
    assert (result.exit_code, "a.csv:2" in result.stderr, "--encoding" in result.stderr) == (
        1,
        True,
        True,
    )
    assert run("import", source, "-o", tmp_path / "game", "--encoding", "cp1250").exit_code == 0
    assert grids(load_pack(tmp_path / "game"))[0][1] == ["1-3", "oddział"]


def test_a_folder_that_is_filled_while_the_source_is_read_is_left_alone(
    tmp_path, source, monkeypatch
):
    def meanwhile(*arguments):
        (tmp_path / "game").mkdir()
        (tmp_path / "game/pack.yaml").write_text("mine")
        return read_documents(*arguments)

    monkeypatch.setattr("aidgen.api.importing.read_documents", meanwhile)
    assert run("import", source, "-o", tmp_path / "game").exit_code == 1
    assert [file.read_text() for file in (tmp_path / "game").iterdir()] == ["mine"]


def test_nothing_is_written_through_a_linked_folder(tmp_path):
    (source := tmp_path / "a.html").write_text(
        "<table><tr><td>a<td>b<tr><td>c<td><img src=a.png></table>"
    )
    (tmp_path / "a.png").write_bytes(png())
    for name in ("game", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "game/pictures").symlink_to(tmp_path / "elsewhere")
    assert run("import", source, "-o", tmp_path / "game", "--force").exit_code == 1
    assert not list((tmp_path / "elsewhere").iterdir())


def from_shared(tmp_path, name):
    return import_pack(SHARED / name, tmp_path / "pack")


def bundled(game, *ids):
    pack = load_pack(game, edition="original")
    return [pack.block(name).grid.typed() for name in ids]


@needs_shared
def test_guadalajara(tmp_path):
    pack = from_shared(tmp_path, "sources/guadalajara.txt")
    ids = "terrain combat tank-vs-tank tank-after-combat attrition interdiction barrage air-points"
    assert grids(pack) == bundled("guadalajara", *ids.split())
    assert [len(block.modifiers) for block in pack.blocks] == [0, 5, 3, 2, 4, 2, 3, 0]
    assert [len(block.legend) for block in pack.blocks] == [4, 5, 3, 2, 0, 4, 3, 2]


@needs_shared
def test_brunete(tmp_path):
    pack = from_shared(tmp_path, "sources/brunete.txt")
    lines = (SHARED / "sources/brunete.txt").read_text().split("\n")[5:12]
    assert [row[1:] for row in grids(pack)[0][1:]] == [line.split("\t")[1:] for line in lines]
    assert ("terrain",) in questions(pack) and "Cliff face" in pack.block("terrain").text


@needs_shared
def test_madrid_ebro(tmp_path):
    militia, vehicles, _ = grids(from_shared(tmp_path, "sources/madrid-ebro.txt"))
    assert [row[1] for row in militia[1:]] == list("012236")
    [mended] = bundled("madrid-ebro", "afv")
    assert [[*r[1:6], r[6].lower()] for r in vehicles] == [[*r[1:6], r[6].lower()] for r in mended]


@needs_shared
def test_north_africa(tmp_path):
    pack = from_shared(tmp_path, "sources/north-africa.txt")
    assert {"Germany", "Italy", "8th Army", "Tunisia"} <= {block.title for block in pack.blocks}


@needs_shared
@pytest.mark.parametrize(
    "game",
    sweep(["guadalajara", "brunete", "madrid-ebro", "north-africa"], "guadalajara", "brunete"),
)
def test_no_number_of_a_source_is_dropped(tmp_path, game):
    written = re.sub(
        r" *source: .*", "", from_shared(tmp_path, f"sources/{game}.txt").file.read_text()
    )
    kept = re.findall(r"\d+", written)
    for number in re.findall(r"\d+", (SHARED / "sources" / f"{game}.txt").read_text()):
        kept.remove(number)


@needs_shared
def test_published_pages(tmp_path):
    goods, prices = tables(from_shared(tmp_path / "a", "real/cepheus-trade.html"))
    assert (goods.rows.dice, len(goods.grid.rows), prices.rows.kind) == ("d66", 37, "roll")
    pack = from_shared(tmp_path / "b", "real/menschen-und-magie.md")
    assert (pack.language, [len(rows) for rows in grids(pack)]) == ("de", [7, 16, 16, 4])
    assert any("„13“ und „13-14“ überschneiden" in entry.why for entry in pack.errata)


def expected_of_files():
    table = SHARED / "files/expected.tsv"
    rows = (
        [line.split("\t") for line in table.read_text().splitlines()[1:]] if table.exists() else []
    )
    return [(row[0], *row[2:]) for row in rows if not row[0].endswith((".pdf", ".avif"))]


@needs_shared
@pytest.mark.parametrize(("name", "wanted", "unwanted"), expected_of_files())
def test_files_that_other_programs_saved(tmp_path, name, wanted, unwanted):
    pack = from_shared(tmp_path, f"files/{name}")
    # The list has this file's struck cell in row 1, and the file has it in row 2.
    unwanted = r"^2\|AR\|DR" if name == "cellstrike.xlsx" else unwanted
    cells = "\n".join("|".join(row) for rows in grids(pack) for row in rows)
    assert re.search(wanted, f"{cells}\n{pack.file.read_text()}", re.M)
    assert not (unwanted and re.search(unwanted, f"{cells}\n{pack.blocks[0].text}", re.M))
