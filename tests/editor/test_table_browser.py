"""The table editor, by keyboard and clipboard."""

import pytest

from aidgen import load_pack
from tests.helpers import write_pack

expect = pytest.importorskip("playwright.sync_api").expect

PACK = """
    title: Ridge
    blocks:
      - id: fire
        title: Fire
        grid: |
          Die | Near | Far
          1-3 | A1   | NE
          4-6 | D1   | D2
        legend: {A#: Attacker loses, D#: Defender loses, NE: Nothing}
"""
PASTE = """(field, given) => {
    const clipboardData = new DataTransfer();
    for (const [type, text] of Object.entries(given)) clipboardData.setData(type, text);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


@pytest.fixture
def game(editor, page):
    folder = write_pack(editor.folder, PACK)
    editor.open(page, "game/edit/fire")
    return folder


def cell(page, row, column):
    return page.locator(f'.table-cell[data-row="{row}"][data-column="{column}"]')


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page, game):
    expect(page.locator("#status")).to_have_text("Saved")
    return [" | ".join(row) for row in load_pack(game).block("fire").grid.typed()]


def test_fast_typing_loses_no_key_to_the_question_and_converts_nothing(game, page):
    cell(page, 1, 1).click()
    press(page, *"1:2", "Tab", *"+1", "Enter")
    expect(page.get_by_role("dialog")).to_contain_text("NE → +1")
    expect(page.locator("#status")).to_have_text("Saving…")
    press(page, *"1-3", "Tab")
    expect(page.get_by_role("dialog")).to_contain_text("D1 → 1-3")
    page.get_by_label("stop asking").check()
    page.get_by_role("button", name="A typing slip").click()
    expect(page.locator("dialog")).to_have_count(0)
    press(page, *"007", "Enter", "Control+Enter", *"7+", "Tab", "H")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "¨", "selectionStart": 1, "selectionEnd": 1})
    keyboard.send("Input.insertText", {"text": "ö"})
    press(page, *"he", "Enter")
    expect(cell(page, 3, 1)).to_have_text("Höhe")
    assert saved(page, game)[1:] == ["1-3 | 1:2 | +1", "4-6 | 1-3 | 007", "7+ | Höhe | "]
    assert load_pack(game).errata == ()


def test_blank_lines_in_a_paste_wipe_out_no_cell(game, page):
    cell(page, 0, 1).click()
    page.locator(".table-entry").evaluate(PASTE, {"text/plain": "In\tOut\r\n \r\nNE\tA1\n\n\n"})
    page.get_by_role("button", name="A typing slip").click()
    assert saved(page, game) == ["Die | In | Out", "1-3 | NE | A1", "4-6 | D1 | D2"]


def test_a_range_is_pasted_merged_and_undone_and_a_change_on_disk_is_kept(game, page):
    cell(page, 2, 0).click()
    press(page, "Control+Enter")
    marked = "<td><s>2</s>D<sub>1</sub><td>D<sup>2</sup>"
    sheet = f"<table><tr><td>7<td colspan=2>A1<tr><td>8{marked}</table>"
    page.locator(".table-entry").evaluate(PASTE, {"text/html": sheet, "text/plain": "ignored"})
    expect(cell(page, 4, 2)).to_have_text("D²")
    assert saved(page, game)[3:] == ["7 | A1 | <<", "8 | (struck out: 2) D₁ | D²"]
    cell(page, 4, 2).click()
    expect(page.locator(".table-status")).to_contain_text("not in the key")

    cell(page, 0, 1).click()
    press(page, "Shift+ArrowRight")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(cell(page, 0, 1)).to_have_text("Near Far")
    press(page, "Control+z")
    expect(cell(page, 0, 2)).to_have_text("Far")
    press(page, "Control+y")
    expect(cell(page, 0, 1)).to_have_text("Near Far")

    press(page, "Home", *"Roll")
    file = game / "pack.yaml"
    file.write_text(theirs := file.read_text().replace("D2", "D3"))
    press(page, "Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Your editRoll")
    page.get_by_role("button", name="Keep the other change").click()
    expect(cell(page, 2, 2)).to_have_text("D3")
    expect(cell(page, 0, 0)).to_have_text("Die")
    assert file.read_text() == theirs
