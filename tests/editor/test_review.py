"""Reviewing an import: its doubts, its page, and tables that are read again or added."""

import json
import shutil

import pytest
from PIL import Image
from weasyprint import HTML

from aidgen import import_pack, load_pack
from aidgen.api.importing import import_area
from aidgen.editor.screens import review
from aidgen.editor.shelf import Shelf
from aidgen.intake.document import Doubt
from aidgen.intake.draft.block import worded
from aidgen.intake.scans import INDEX, read_scans
from aidgen.model.prose import parse_prose
from tests.editor.editing import Refused
from tests.helpers import write_pack

expect = pytest.importorskip("playwright.sync_api").expect

PAGE = "scans/page-1.jpg"
LEFT_HALF, RIGHT_HALF = [0, 33, 48, 100], [48, 33, 100, 100]
FIRE = [["Die", "Near", "Far"], ["1-2", "A1", "NE"], ["3-4", "D7", "D1"], ["5-6", "DE", "D2"]]
DOUBTS = """
- id: fire-question-1
  at: [fire, 3-4, Near]
  why: 'The scan is unclear here. It may be: "D1", "DT".'
  imported: yes

- id: fire-question-2
  at: [fire, 5-6, Far]
  why: The page has more marks here than were read.
  imported: yes

- id: melee-question-1
  at: [melee]
  why: The source does not show this table's rows and columns clearly. Compare the two.
  imported: yes
"""


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    """Two tables side by side, with the doubts that a scan of them might have left."""
    folder = tmp_path_factory.mktemp("review")
    rows = "".join("<tr><td>" + "<td>".join(row) for row in FIRE[1:])
    page = f"""
        <style>@page {{size: 20cm 7cm; margin: 1cm}} div {{float: left; width: 50%}}
        td, th {{padding: 0 .8em}}</style>
        <div><h3>Fire Table</h3><table><tr><th>Die<th>Near<th>Far{rows}</table></div>
        <div><h3>Melee</h3>
        <table><tr><th>Die<th>Hit<tr><td>1-3<td>EX<tr><td>4-6<td>NE</table></div>
    """
    HTML(string=page).write_pdf(folder / "card.pdf")
    import_pack(folder / "card.pdf", folder / "game", title="Ridge")
    (folder / "game/errata.yaml").write_text(DOUBTS)
    index = json.loads((folder / "game" / INDEX).read_text())
    [doubted] = [cell for cell in index["blocks"]["fire"]["cells"] if cell["text"] == "D7"]
    doubted["others"] = ["D1", "DT"]
    (folder / "game" / INDEX).write_text(json.dumps(index))
    return folder / "game"


@pytest.fixture
def game(imported, tmp_path):
    return shutil.copytree(imported, tmp_path / "game")


@pytest.fixture
def read_again(game, tmp_path_factory):
    """As the screen does it, less the process that the reading has there."""
    shelf = Shelf(game)

    def read(box, *blocks):
        import_area(game, PAGE, box, draft := shelf.scratch())
        given = shelf.open("game"), shelf.hold(draft), PAGE
        return review.replace(*given, list(blocks)) if blocks else review.add(*given)

    yield read
    shelf.close()


def grid(game, block="fire"):
    return load_pack(game, edition="original").block(block).grid.typed()


def questions(game):
    return [list(entry.at) for entry in load_pack(game).errata if entry.mark_kind == "question"]


def seen(editor, block="fire"):
    return editor.ask("review.view", block=block)["blocks"][0]


def mend(editor, at, was, text, *keys):
    editor.change("review.mend_text", at=["fire", *at.split("/")], was=was, text=text, keys=keys)


def boxes(editor):
    return {cell["text"]: cell["spot"]["box"] for cell in seen(editor)["cells"]}


def test_a_doubt_has_its_cell_and_its_other_readings(editor, game):
    first, second = seen(editor)["doubts"]
    assert (first["position"], first["others"], first["words"]) == (
        [2, 1],
        ["D1", "DT"],
        "The scan is unclear here.",
    )
    assert (second["position"], second["others"]) == ([3, 2], [])
    assert [doubt["about"] for doubt in seen(editor, "melee")["doubts"]] == ["table"]


def test_a_doubt_is_offered_the_tables_own_codes_that_look_like_it(editor, game):
    editor.change("review.mend_cell", block="fire", row=1, column=1, text="D1")
    assert [doubt["others"] for doubt in seen(editor)["doubts"]] == [["D1", "DT"], ["D1"]]


def test_accepting_removes_the_question_and_mending_makes_no_erratum(editor, game):
    editor.change("review.accept", block="fire", keys=["fire-question-2"])
    editor.change("review.mend_cell", block="fire", row=2, column=1, text="D1")
    assert [list(entry.at) for entry in load_pack(game).errata] == [["melee"]]
    assert grid(game)[2] == ["3-4", "D1", "D1"]
    editor.undo()
    assert (grid(game), len(questions(game))) == (FIRE, 2)


@pytest.mark.parametrize("text", ["EX", "D7", "D1"])
def test_typing_over_what_the_import_has_repaired_overrules_it(editor, game, text):
    repair = "{id: fire-repair-1, at: [fire, 3-4, Near], was: D7, now: D1, imported: yes}"
    (game / "errata.yaml").write_text(f"- {repair}")
    assert "D7" not in boxes(editor)
    editor.change("review.mend_cell", block="fire", row=2, column=1, text=text)
    pack = load_pack(game)
    assert (pack.block("fire").grid.typed()[2][1], pack.errata) == (text, ())


def test_an_erratum_that_is_named_like_a_repair_is_not_taken_for_one(editor, game):
    (game / "errata.yaml").write_text(
        "- {id: fire-repair-1, at: [fire, 3-4, Near], was: D7, now: D1}"
    )
    assert "D7" in boxes(editor)


def test_cells_keep_their_places_when_rows_are_added_split_and_relabelled(editor, game):
    before = boxes(editor)
    editor.change("table.insert", block="fire", way="rows", index=1, reviewing=True)
    editor.change("review.mend_cell", block="fire", row=1, column=0, text="0")
    editor.change("review.mend_cell", block="fire", row=3, column=0, text="3")
    editor.change("table.split", block="fire", way="rows", index=2, reviewing=True)
    after = boxes(editor)
    assert [after[text] for text in ("A1", "D7", "D2", "3")] == [
        before[text] for text in ("A1", "D7", "D2", "3-4")
    ]
    assert after["0"][::2] == before["1-2"][::2]
    assert [doubt["position"] for doubt in seen(editor)["doubts"]] == [[4, 1], [5, 2]]


TYPED = """
    title: Ridge
    language: de
    credit: Somebody
    blocks:
      - id: fire
        title: Fire
        grid: |
          Die | Hit
          1-3 | Al
          4-6 | NE
        legend: {Al: Attacker loses, NE: Nothing}
        notes: [Nie bei Nacht., Nicht im Wa1d., Nur mit Fiihrer.]
"""
TYPED_DOUBTS = """
    - at: [fire, 1-3, Hit]
      was: Al
      why: '{unclear} Möglich wäre: "A1", "AI".'
    - at: [fire]
      why: "{unclear} {check}"
    - at: [(pack), credit]
      kind: assumption
      why: The name is cut off.
"""


@pytest.fixture
def typed(tmp_path):
    check = worded(Doubt("check", {"words": "Nicht im Wa1d. … Nur mit Fiihrer."}), "de")
    doubts = TYPED_DOUBTS.format(check=check, unclear=worded(Doubt("unclear"), "de"))
    return write_pack(tmp_path, TYPED, errata_yaml=doubts)


def test_a_pack_with_no_scans_is_reviewed_in_the_editors_language(editor, typed):
    view = editor.ask("review.view")
    doubts = [doubt for block in view["blocks"] for doubt in block["doubts"]]
    assert view["pages"] == []
    assert [(doubt["at"], doubt["words"], doubt["others"]) for doubt in doubts] == [
        (["fire", "1-3", "Hit"], "The scan is unclear here.", ["A1", "AI"]),
        (["fire", "notes", "2"], "The scan is unclear here.", []),
        (["fire", "notes", "3"], "The scan is unclear here.", []),
        (["(pack)", "credit"], "The name is cut off.", []),
    ]


def test_doubts_with_no_ids_are_told_apart_while_others_go(editor, typed):
    cell, prose, _ = (doubt["key"] for doubt in seen(editor)["doubts"])
    editor.change("review.accept", block="fire", keys=[cell])
    mend(editor, "notes/2", "Nicht im Wa1d.", "Nicht im Wald.", prose)
    pack = load_pack(typed)
    assert [entry.why for entry in pack.errata] == ["The name is cut off."]
    assert pack.block("fire").notes[1] == "Nicht im Wald."


def test_a_misread_code_keeps_its_place_in_the_key_and_an_emptied_note_goes(editor, typed):
    mend(editor, "legend/Al/key", "Al", "A1")
    mend(editor, "notes/1", "Nie bei Nacht.", " ")
    block = load_pack(typed).block("fire")
    assert list(block.legend.items()) == [("A1", "Attacker loses"), ("NE", "Nothing")]
    assert block.notes == ("Nicht im Wa1d.", "Nur mit Fiihrer.")
    with pytest.raises(Refused, match="already"):
        mend(editor, "legend/A1/key", "A1", "NE")


def test_a_note_is_found_though_its_number_has_changed_and_no_other_is_touched(editor, typed):
    mend(editor, "notes/1", "Nie bei Nacht.", "")
    with pytest.raises(Refused, match="no longer"):
        mend(editor, "notes/1", "Nie bei Nacht.", "")
    mend(editor, "notes/2", "Nicht im Wa1d.", "Nicht im Wald.")
    assert load_pack(typed).block("fire").notes == ("Nicht im Wald.", "Nur mit Fiihrer.")


def test_typing_stays_with_its_note_when_an_earlier_one_goes(editor, typed, page):
    editor.open(page, "game/review")
    page.get_by_label("Note 1", exact=True).fill("")
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    page.keyboard.type(" Nie!")
    expect(page.get_by_label("Note 1", exact=True)).to_have_value("Nicht im Wa1d. Nie!")
    expect(page.get_by_label("Note 1", exact=True)).to_be_focused()
    page.get_by_role("link", name="Print").click()
    expect(page.get_by_role("button", name="Download the PDF")).to_be_visible()
    assert load_pack(typed).block("fire").notes == ("Nicht im Wa1d. Nie!", "Nur mit Fiihrer.")


PARTED = """
    title: Ridge
    blocks:
      - {id: fire, title: Fire, grid: "Die | Hit\\n1-6 | NE"}
      - {id: night, title: At night, text: "Halve it,\\nrounding up.\\n\\n- No guns\\n- No *air*"}
      - {id: charge, title: Charge, text: "1) Fire. If so, then"}
      - {id: rest, title: No loss*, text: 2) Test m0rale within 3 hexes.}
"""
PARTED_ERRATA = """
    - {at: [rest], why: Is it morale?}
    - {at: [rest, text], was: 3 hexes, now: 4 hexes, why: Second printing.}
"""


@pytest.fixture
def parted(tmp_path):
    return write_pack(tmp_path, PARTED, errata_yaml=PARTED_ERRATA)


def test_prose_is_joined_to_prose_with_its_title_and_its_errata(editor, parted):
    editor.change("review.join", block="rest", into="charge")
    pack = load_pack(parted)
    assert [block.id for block in pack.blocks] == ["fire", "night", "charge"]
    paragraphs = parse_prose(pack.block("charge").text)
    printed = ["".join(span.text for span in one.spans) for one in paragraphs]
    assert printed == ["Fire. If so, then", "No loss*", "Test m0rale within 4 hexes."]
    assert questions(parted) == [["charge"]]


def test_prose_is_joined_to_a_table_as_its_notes_and_a_table_to_nothing(editor, parted):
    with pytest.raises(Refused, match="cannot be joined"):
        editor.change("review.join", block="fire", into="night")
    editor.change("review.join", block="night", into="fire")
    notes = ("**At night**", "Halve it, rounding up.", "No guns", "No *air*")
    assert load_pack(parted).block("fire").notes == notes


def test_markup_is_shown_as_it_prints_and_a_screenshot_is_taken_in_a_field(editor, parted, page):
    editor.open(page, "game/review/night")
    page.get_by_role("button", name="Join to the block before").click()
    expect(page.locator(".printed b")).to_have_text("At night")
    page.get_by_label("Note 1", exact=True).click()
    expect(page.locator(".printed b")).to_be_hidden()
    page.evaluate(
        """async () => {
            const canvas = new OffscreenCanvas(40, 40);
            canvas.getContext("2d");
            const clipboardData = new DataTransfer();
            clipboardData.items.add(new File([await canvas.convertToBlob()], "image.png"));
            const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
            document.activeElement.dispatchEvent(paste);
        }"""
    )
    expect(page.get_by_role("dialog")).to_contain_text("Pasted picture.png")


def test_a_picture_is_cropped_into_a_cell_whose_words_stay_plain(editor, game):
    spot = {"picture": PAGE, "box": [10, 10, 20, 30]}
    editor.change("review.crop", block="fire", row=1, column=1, spot=spot)
    block = load_pack(game).block("fire")
    with Image.open(game / block.pictures["A1"]) as cut, Image.open(game / PAGE) as page:
        assert cut.size == pytest.approx((page.width / 10, page.height / 5), abs=1)
    assert not block.grid.rows[1][1].prose
    editor.change("review.uncrop", block="fire", row=1, column=1)
    assert load_pack(game).block("fire").pictures == {}


def test_a_picture_goes_into_just_one_of_two_cells_that_read_alike(editor, game):
    editor.change("review.mend_cell", block="fire", row=1, column=1, text="NE")
    editor.change(
        "review.crop", block="fire", row=1, column=1, spot={"picture": PAGE, "box": [1, 1, 9, 9]}
    )
    assert [cell["has_picture"] for cell in seen(editor)["cells"] if cell["text"] == "NE"] == [
        True,
        False,
    ]


def test_only_a_kept_page_can_be_cropped(editor, game):
    spot = {"picture": "scans/cells.json", "box": [1, 1, 9, 9]}
    with pytest.raises(Refused):
        editor.change("review.crop", block="fire", row=1, column=1, spot=spot)


def test_a_table_that_is_read_again_keeps_its_corrections_and_its_words(editor, game, read_again):
    editor.change("review.mend_cell", block="fire", row=2, column=1, text="D1")
    editor.change("review.mend_cell", block="melee", row=1, column=1, text="EX*")
    mend(editor, "title", "Fire Table", "Shooting")
    editor.change(
        "review.crop", block="fire", row=1, column=1, spot={"picture": PAGE, "box": [1, 1, 9, 9]}
    )
    editor.change("table.delete", block="fire", way="columns", first=2, last=2, reviewing=True)
    assert read_again(LEFT_HALF, "fire") == 2
    assert grid(game) == [*FIRE[:2], ["3-4", "D1", "D1"], FIRE[3]]
    block = load_pack(game).block("fire")
    assert (block.title, list(block.pictures)) == ("Shooting", ["A1"])
    assert (grid(game, "melee")[1], questions(game)) == (["1-3", "EX*"], [["melee"]])
    assert read_again(LEFT_HALF, "fire") == 2


def test_a_correction_that_the_new_reading_has_no_cell_for_is_asked_about(editor, game, read_again):
    editor.change("review.mend_cell", block="fire", row=3, column=2, text="D3")
    read_again([*LEFT_HALF[:3], boxes(editor)["D3"][1]], "fire")
    assert grid(game) == FIRE[:3]
    [doubt] = [one for one in seen(editor)["doubts"] if one["is_question"]]
    assert '"D3"' in doubt["words"]


def test_the_pieces_of_a_table_become_one(editor, game, read_again):
    middle = boxes(editor)["D7"][1]
    read_again([*LEFT_HALF[:3], middle], "fire")
    [rest] = read_again([0, middle, 48, 100])
    assert grid(game, rest) == FIRE[2:]
    read_again(LEFT_HALF, "fire", rest)
    assert ([block.id for block in load_pack(game).blocks], grid(game)) == (["fire", "melee"], FIRE)


def test_a_correction_is_not_put_into_half_of_its_cell(editor, game, read_again):
    editor.change("table.join", block="fire", way="columns", first=1, last=2, reviewing=True)
    editor.change("review.mend_cell", block="fire", row=2, column=1, text="D1 D1")
    read_again(LEFT_HALF, "fire")
    [doubt] = [one for one in seen(editor)["doubts"] if one["is_question"]]
    assert (grid(game), '"D1 D1"' in doubt["words"]) == (FIRE, True)


def test_a_missed_table_is_added_with_its_places(editor, game, read_again):
    editor.change("edit.remove_block", block="melee")
    assert read_again(RIGHT_HALF) == ["melee"]
    assert grid(game, "melee") == [["Die", "Hit"], ["1-3", "EX"], ["4-6", "NE"]]
    assert all(cell["spot"]["box"][0] > 48 for cell in seen(editor, "melee")["cells"])
    assert len(read_scans(game).pages) == 1


def test_another_pages_tables_are_added_under_new_names(editor, game, imported):
    shelf = Shelf(game)
    before = (game / "pack.yaml").read_text()
    assert review.add(shelf.open("game"), shelf.hold(imported)) == ["fire-2", "melee-2"]
    shelf.close()
    assert (game / "pack.yaml").read_text().startswith(before)
    assert questions(game)[3:] == [["fire-2", "3-4", "Near"], ["fire-2", "5-6", "Far"], ["melee-2"]]
    added = seen(editor, "fire-2")
    assert {cell["spot"]["picture"] for cell in added["cells"]} == {"scans/page-2.jpg"}
    assert added["doubts"][0]["others"] == ["D1", "DT"]
    assert (game / "scans/page-2.json").is_file()


def test_a_draft_is_corrected_by_keyboard_and_read_again_by_mouse(editor, game, page):
    editor.open(page, "game")
    reading, heading = page.locator(".reading"), page.locator(".doubt h2")
    expect(reading).to_be_focused()
    expect(page.locator(".lens .spot")).to_be_in_viewport(ratio=1)
    for key in ("Tab", "Shift+Tab", "Alt+1", "D", "3", "Enter"):
        page.keyboard.press(key)
    expect(heading).to_have_text("The table as a whole")
    page.keyboard.press("Enter")
    expect(heading).to_have_text("Every doubt is settled")
    expect(page.locator("#screens .badge")).to_have_count(0)
    mended = [*FIRE[:2], ["3-4", "D1", "D1"], ["5-6", "DE", "D3"]]
    assert (grid(game), load_pack(game).errata) == (mended, ())

    page.keyboard.press("Control+z")
    expect(heading).to_have_text("The table as a whole")
    page.get_by_role("button", name="Whole page").click()
    paper = page.locator(".paper").bounding_box()
    page.mouse.move(paper["x"] + 3, paper["y"] + 0.33 * paper["height"])
    page.mouse.down()
    page.mouse.move(paper["x"] + 0.48 * paper["width"], paper["y"] + 0.95 * paper["height"])
    page.mouse.up()
    page.keyboard.press("Enter")
    expect(page.locator(".toast").last).to_contain_text("It reads as it did")
    assert grid(game) == mended
