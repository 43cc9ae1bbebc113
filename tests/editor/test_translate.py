import io
import shutil

import pytest
from openpyxl import load_workbook

import aidgen
from aidgen.sheet.measure.lacking import installed_faces
from tests.editor.editing import Refused
from tests.helpers import write_pack

expect = pytest.importorskip("playwright.sync_api").expect

GAME = """
    title: Ford
    blocks:
      - id: terrain
        title: Terrain
        grid: |
          Ground | Cost
          Woods  | 2
        notes:
          - Up to 20 hexes.
          - Leaders never retreat.
"""
HEXES = "Up to 20 hexes."


@pytest.fixture
def game(tmp_path):
    return write_pack(tmp_path, GAME)


@pytest.fixture
def spanish(editor, game):
    editor.change("translate.add", lang="es")
    return game / "locale" / "es.po"


def line(editor, source, lang="es"):
    [found] = [
        x for x in editor.ask("translate.texts", lang=lang)["lines"] if x["source"] == source
    ]
    return found


def save(editor, source, text, lang="es"):
    context = line(editor, source, lang)["context"]
    editor.change("translate.save", lang=lang, context=context, source=source, text=text)
    return line(editor, source, lang)


def retype(game, was, now):
    (game / "pack.yaml").write_text((game / "pack.yaml").read_text().replace(was, now))


def test_saving_a_text_changes_only_its_line_and_keeps_comments(editor, spanish):
    before = spanish.read_text().replace("#. In", "# Ask Ana\n#. In", 1)
    before += '\n#~ msgctxt "gone/title"\n#~ msgid "Gone"\n#~ msgstr "Ido"\n'
    spanish.write_text(before)
    assert save(editor, HEXES, 'Hasta 20 "hexes".')["state"] == "done"
    entry = f'msgid "{HEXES}"\nmsgstr '
    assert spanish.read_text() == before.replace(f'{entry}""', f'{entry}"Hasta 20 \\"hexes\\"."')


def test_looking_at_a_translation_writes_nothing_though_the_pack_has_changed(editor, game, spanish):
    save(editor, "Leaders never retreat.", "Los líderes nunca se retiran.")
    retype(game, "never retreat", "never rout")
    before = spanish.read_bytes()
    stale = line(editor, "Leaders never rout.")
    assert (stale["state"], stale["previous"]) == ("stale", "Leaders never retreat.")
    assert spanish.read_bytes() == before
    assert save(editor, "Leaders never rout.", stale["text"])["state"] == "done"


def test_a_cleared_false_alarm_prints_until_either_wording_changes(editor, game, spanish):
    def clear(text):
        own = save(editor, HEXES, text)
        assert own["state"] == "wrong"
        editor.change(
            "translate.vouch", lang="es", **{k: own[k] for k in ("context", "source", "seal")}
        )

    clear("Hasta veinte hexágonos.")
    assert aidgen.load_pack(game, lang="es").blocks[0].notes[0].shown == "Hasta veinte hexágonos."
    spanish.write_text(spanish.read_text().replace("veinte", "treinta"))
    assert line(editor, HEXES)["state"] == "wrong"
    clear("Hasta veinte hexágonos.")
    retype(game, "20", "30")
    assert save(editor, "Up to 30 hexes.", "Hasta veinte hexágonos.")["state"] == "wrong"


def test_what_would_print_wrong_cannot_be_cleared(editor, spanish):
    own = save(editor, HEXES, "Hasta 20 {hexes}.")
    assert (own["state"], own["seal"]) == ("wrong", "")


def test_a_text_that_only_the_original_edition_prints_is_checked_too(editor, game, spanish):
    (game / "errata.yaml").write_text("- {at: [terrain], was: Up to 20, now: Within 12, why: No.}")
    own = save(editor, HEXES, "Hasta 21 hexágonos.")
    assert own["state"] == "wrong" and "Only the original edition" in own["hint"]


def test_a_text_that_another_block_has_is_offered_as_it_was_translated_there(editor, game, spanish):
    retype(game, "blocks:", "blocks:\n  - {id: supply, title: Supply, notes: [Up to 20 hexes.]}")
    editor.change(
        "translate.save", lang="es", context="terrain/notes/1", source=HEXES, text="Hasta 20."
    )
    lines = editor.ask("translate.texts", lang="es")["lines"]
    offered = [(one["text"], one["suggestion"]) for one in lines if one["source"] == HEXES]
    assert offered == [("", "Hasta 20."), ("Hasta 20.", "")]


def test_a_new_wording_ends_the_review(editor, spanish):
    editor.change("translate.details", lang="es", credit="A friend", reviewed=True, dice="d")
    assert editor.ask("translate.texts", lang="es")["reviewed"]
    save(editor, HEXES, "Hasta 20 hexágonos.")
    assert not editor.ask("translate.texts", lang="es")["reviewed"]


def test_a_spreadsheet_comes_back_without_undoing_what_was_typed_meanwhile(editor, spanish):
    book = load_workbook(io.BytesIO(editor.ask("translate.spreadsheet", lang="es")))
    [row] = [row for row in book.active if row[1].value == HEXES]
    row[2].value = "Hasta 20 hexágonos."
    book.save(filled := io.BytesIO())
    save(editor, "Ground", "Suelo")
    upload = editor.upload("from Ana.xlsx", filled.getvalue())
    assert editor.change("translate.take_in", lang="es", upload=upload) == {"taken": 1, "left": []}
    assert [line(editor, s)["text"] for s in (HEXES, "Ground")] == ["Hasta 20 hexágonos.", "Suelo"]


@pytest.mark.parametrize(("lang", "words"), [("ar", "right to left"), ("../x", "not the code")])
def test_a_language_that_cannot_print_is_not_added(editor, game, lang, words):
    with pytest.raises(Refused, match=words):
        editor.change("translate.add", lang=lang)
    assert [path.name for path in game.iterdir()] == ["pack.yaml"]
    assert lang not in dict(editor.ask("translate.languages")["others"])


@pytest.mark.parametrize("is_one_file", [False, True])
def test_a_font_of_this_computer_is_put_in_the_pack(editor, game, tmp_path, is_one_file):
    if not any(face.glyph("あ") for face in installed_faces({"あ"}, "ja")):
        pytest.skip("no font here has Japanese")
    if is_one_file:
        game, editor.pack = shutil.move(game / "pack.yaml", tmp_path / "ford.yaml"), "ford.yaml"
    editor.change("translate.add", lang="ja")
    assert editor.ask("translate.texts", lang="ja")["lacking"]
    assert editor.change("assets.add_font", lang="ja")
    assert editor.ask("translate.texts", lang="ja")["lacking"] == ""
    assert aidgen.load_pack(game, lang="ja").front.fonts


def test_a_file_that_does_not_serve_as_the_font_is_refused(editor, game):
    editor.change("translate.add", lang="ja")
    latin = editor.request("GET", "fonts/AidSerif-Regular.ttf")[1]
    for data, words in [(b"no font", "not a font"), (latin, "none of the characters")]:
        with pytest.raises(Refused, match=words):
            editor.change("assets.add_font", lang="ja", upload=editor.upload("mine.ttf", data))
    assert not (game / "fonts").exists()


def test_a_card_is_translated_by_keyboard(editor, game, page):
    def field(source):
        return page.get_by_label(f"Translation of {source}", exact=True)

    editor.open(page, "game/translate")
    page.get_by_role("button", name="Add a language").click()
    page.get_by_label("Translate into").select_option(label="Spanish")
    page.get_by_role("button", name="Add it").click()
    expect(page.get_by_text("Model-translated suggestion").first).to_be_visible()
    expect(page.locator("#findings .warning")).to_have_text(
        ["TranslateNot yet translated, and marked ◊ on the card: 7 texts."]
    )
    field("Leaders never retreat.").focus()
    page.get_by_role("button", name="Keep it as it is").click()
    expect(field("Leaders never retreat.")).to_have_value("Leaders never retreat.")
    field("Woods").press("Enter")
    expect(field("Woods")).to_have_value("Bosque")
    expect(field(HEXES)).to_be_focused()
    page.keyboard.type("Hasta veinte hexágonos.")  # and no other key: it is saved as it stands
    expect(page.get_by_role("button", name="Figures differ 1")).to_be_visible()
    page.get_by_role("button", name="False alarm").click()
    expect(page.get_by_role("img", name="Hasta veinte")).to_be_visible()

    page.get_by_role("button", name="Missing").click()
    expect(field("Woods")).to_be_hidden()
    field("Ground").fill("<i>Suelo</i>")
    page.get_by_role("link", name="Print", exact=True).click()
    expect(page.get_by_role("heading", name="Print the card")).to_be_visible()
    assert 'msgstr "<i>Suelo</i>"' in (game / "locale" / "es.po").read_text()
