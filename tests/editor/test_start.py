"""The folder's games, and making one from files, a paste, the starter or a bundled game."""

import os

import pypdfium2
import pytest
from weasyprint import HTML

from aidgen import load_pack
from aidgen.intake.scans import read_scans
from tests.editor.editing import Refused, running
from tests.helpers import write_pack

expect = pytest.importorskip("playwright.sync_api").expect

PACK = "title: Ridge\nblocks: [{id: rules, title: Rules, text: Move.}]"
TERRAIN = "Gelände;Kosten\nHöhe;2\nFluß;3\nWald;2\n"


def book(*titles):
    table = "<table><tr><th>Die<th>Hit<tr><td>1-3<td>A1<tr><td>4-6<td>NE</table>"
    style = "<style>@page {size: 8cm} h3 {break-before: page} td, th {padding: 0 1em}</style>"
    return HTML(string=style + "".join(f"<h3>{title}</h3>{table}" for title in titles)).write_pdf()


def test_each_game_has_a_card_the_last_changed_first(editor, tmp_path):
    folder = write_pack(tmp_path, PACK, errata_yaml="- {at: [rules], why: How far?}")
    (tmp_path / "torn.yaml").write_text("title: [")
    for file in folder.iterdir():
        os.utime(file, (1000, 1000))
    torn, ridge = editor.ask("start.games")["games"]
    assert (torn["name"], torn["broken"]) == ("torn.yaml", True)
    assert (ridge["title"], ridge["questions"], ridge["changed"]) == ("Ridge", 1, 1000)


def test_a_removed_game_is_kept_whole_and_can_be_had_back(editor, tmp_path, page):
    for _ in range(2):
        folder = write_pack(tmp_path, PACK)
        editor.ask("start.remove", name="game")
    kept = sorted((tmp_path / "Removed games").iterdir())
    assert [load_pack(one).title for one in kept] == ["Ridge"] * 2
    assert editor.ask("start.games")["games"] == []

    write_pack(tmp_path, PACK)
    editor.open(page)
    page.get_by_role("button", name="Remove Ridge").click()
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert not folder.exists()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="Ridge")).to_be_visible()


def test_no_game_is_removed_through_a_link_or_with_the_games_beside_it(editor, tmp_path_factory):
    write_pack(editor.folder, PACK)
    (editor.folder / "one.yaml").write_text(PACK)
    with pytest.raises(Refused, match="cannot put"):
        editor.ask("start.remove", name="one.yaml")
    (editor.folder / "Removed games").symlink_to(tmp_path_factory.mktemp("elsewhere"))
    with pytest.raises(Refused, match="cannot put"):
        editor.ask("start.remove", name="game")


def test_a_game_begins_from_the_starter_or_a_copy_and_replaces_none(editor, tmp_path):
    names = [
        editor.ask("start.begin", title="Ridge: 1944"),
        editor.ask("start.begin", title="Ridge: 1944", bundled="guadalajara"),
    ]
    starter, copy = (load_pack(tmp_path / name) for name in names)
    assert (names, starter.title, copy.title) == (
        ["ridge-1944", "ridge-1944-2"],
        *["Ridge: 1944"] * 2,
    )
    assert copy.blocks == load_pack("guadalajara").blocks
    with pytest.raises(Refused, match="no bundled game"):
        editor.ask("start.begin", title="Copy", bundled=str(tmp_path / names[0]))


def test_each_text_has_its_own_encoding_and_the_files_make_one_game(editor, tmp_path):
    old = editor.upload("old.csv", TERRAIN.encode("cp1252"))
    new = editor.upload("new.csv", TERRAIN.encode())
    samples = {one["name"]: one["sample"] for one in editor.ask("start.encodings", file=old)}
    assert samples["windows-1252"] == "Gelände;Kosten Höhe;2 Fluß;3"
    assert len(set(samples.values())) == len(samples) > 2
    sources = [{"file": old, "encoding": "windows-1252"}, {"file": new}]
    draft = editor.work("start.read", sources=sources, title="Ridge", lang="de")["draft"]
    assert list(tmp_path.iterdir()) == []
    pack = load_pack(tmp_path / editor.ask("start.keep", draft=draft))
    assert [block.grid.typed()[1] for block in pack.blocks] == [["Höhe", "2"]] * 2
    assert pack.language == "de"


def test_reading_that_is_cancelled_leaves_nothing(tmp_path):
    with running(tmp_path) as editor:
        sources = [{"file": editor.upload("a.csv", TERRAIN.encode())}]
        editor.ask("shell.cancel", **editor.ask("start.read", sources=sources))
        assert list(tmp_path.iterdir()) == []


def test_pages_are_picked_and_each_refusal_stands_at_its_file(editor, page, tmp_path):
    files = {
        "rules.pdf": book("Fire", "Melee", "Rally", "Supply", "Weather"),
        "terrain.csv": TERRAIN.encode("cp1252"),
        "torn.pdf": b"%PDF-1.7\n1 0 obj",
    }
    editor.open(page)
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Choose files").click()
    choosing.value.set_files([{"name": k, "mimeType": "", "buffer": v} for k, v in files.items()])
    expect(page.get_by_role("alert")).to_contain_text("This PDF is damaged or cut short.")
    page.get_by_label("Page 3 of rules.pdf").check()
    page.get_by_label("Name of the game").fill("Ridge")
    page.keyboard.press("Enter")
    expect(page.get_by_role("radio", checked=True)).to_have_accessible_name(
        "Western European Gelände;Kosten Höhe;2 Fluß;3"
    )
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_have_text("Ridge")
    rally, terrain = load_pack(tmp_path / "ridge").blocks
    assert (rally.title, terrain.grid.typed()[1]) == ("Rally", ["Höhe", "2"])
    assert [own.number for own in read_scans(tmp_path / "ridge").pages] == [3]


CHART = """
    <style>@page {size: 12cm} td, th {padding: 0 1em}</style>
    <h3>Combat</h3>
    <table><tr><th>Roll<th>1:2<th>1:1<th>2:1<th>3:1
      <tr><td>1<td>A2<td>A1<td>A1<td>D1 <tr><td>2<td>A2<td>A1<td>D1<td>D1
      <tr><td>3<td>A1<td>D\ufffd<td>D1<td>D2 <tr><td>4<td>A1<td>D1<td>D1<td>D2
      <tr><td>5<td>A1<td>D1<td>D2<td>D2 <tr><td>6<td>D1<td>D2<td>D2<td>D2</table>
"""
DROP = """(target, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "card.pdf"));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_from_a_dropped_page_through_its_doubts_to_a_printed_card(editor, page, tmp_path):
    editor.open(page)
    page.locator(".drop").evaluate(DROP, list(HTML(string=CHART).write_pdf()))
    page.get_by_label("Name of the game").fill("Ridge")
    page.keyboard.press("Enter")
    reading = page.get_by_label("What it reads: Row 3, column 1:1")
    expect(reading).to_be_focused()
    page.keyboard.type("EX")
    page.get_by_role("button", name="Signs").click()
    page.get_by_role("menuitem", name="ᵃ").click()
    page.keyboard.press("Enter")
    expect(page.get_by_label("What it reads: Dice")).to_have_value("1d6")
    page.keyboard.type("1d8\n")
    page.get_by_role("button", name="Print it").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the PDF").click()
    with pypdfium2.PdfDocument(download.value.path()) as pdf:
        printed = "".join(pdf[0].get_textpage().get_text_range().split())
    assert "3A1EXᵃD1D2" in printed and "1d8" in printed
    assert load_pack(tmp_path / "ridge").errata == ()
