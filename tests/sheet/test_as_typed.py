"""What is typed is what prints."""

import pytest
from PIL import Image

from aidgen import AidgenError, build, update_translation
from tests.helpers import run, write_pack
from tests.pdfs import pack_of, printed, table, text_of

TRICKY = ["+1", "00", "No", "6.10", "2*/-", "1*/1*", "<1", "-^/R", "1/2", "4-1", "null", "~"]
MARKUP = ["<b>x</b>", "{{ 7*7 }}", "{0}", "&amp;", "{% raw %}", "</style>"]


def test_cells_that_yaml_or_markdown_would_retype_print_as_typed(tmp_path):
    rows = "".join(f"\n                  r{n} | {cell} | x" for n, cell in enumerate(TRICKY))
    [page] = printed(
        tmp_path,
        f"""
        title: Game
        blocks:
          - id: combat
            title: Combat
            grid: |
                  Roll | 1:2 | 2:1{rows}
        """,
    )
    for text in ["1:2", "2:1", *TRICKY]:
        assert page.find(text), text
    assert not any("Italic" in char["fontname"] for char in page.chars)


@pytest.mark.parametrize("text", MARKUP)
def test_markup_stays_text_wherever_it_stands(tmp_path, text):
    block = table("a", [["Head"], [text]], title=text, text=text, notes=[text], legend={"k": text})
    assert text_of(printed(tmp_path, pack_of(block, title=text))).count(text) == 7


@pytest.mark.parametrize(
    "prose",
    ["2*3*4 and 5*6", "> 5 hexes", "# means steps", "+ 1 to the roll", "* Infantry only", "a_b_c"],
)
def test_prose_loses_no_sign_to_markdown(tmp_path, prose):
    assert prose in text_of(printed(tmp_path, pack_of({"id": "a", "title": "A", "text": prose})))


def test_a_list_keeps_its_own_numbers(tmp_path):
    block = {"id": "a", "title": "A", "text": "3. Move\n7. Fight\n7. Rally"}
    assert "3. Move 7. Fight 7. Rally" in text_of(printed(tmp_path, pack_of(block)))


def test_named_values_fill_prose_and_other_braces_stay(tmp_path):
    block = {"id": "a", "title": "A", "values": {"n": "2*"}, "text": "Go {n} or {n} {other} {far}."}
    pages = printed(tmp_path, pack_of(block, values={"far": "9"}))
    assert "Go 2* or 2* {other} 9." in text_of(pages)


def test_printers_signs_replace_typewriter_ones_only_where_they_are_unambiguous(tmp_path):
    move = table("move", "Way | MP | Fire\nRoad | 1/2 | x2\nWood | 2 | -1")
    roll = table("roll", "Die | Loss\n1-3 | 1/2\n4-6 | 2-1", rows={"dice": "1d6"})
    plain = table("plain", "Way | MP\nLane | 1/2\nBog | 2\nSea | -3", literal="yes")
    text = text_of(printed(tmp_path, pack_of(move, roll, plain)))
    for row in ("Road ½ ×2", "Wood 2 −1", "1–3 1/2", "4–6 2-1", "Lane 1/2", "Sea -3"):
        assert row in text


def test_the_bundled_fonts_cover_europe_and_the_hobbys_signs(tmp_path):
    words = "Střelba ¡Ñ! ő ł ≤ ½ → Стрельба Βολή ⚀ ★"
    [page] = printed(tmp_path, pack_of({"id": "a", "title": "A", "text": words}))
    assert words in page.text
    assert all("+Aid" in char["fontname"] for char in page.chars)


def test_a_character_that_no_font_has_stops_the_build_at_its_line(tmp_path):
    pack = write_pack(
        tmp_path,
        """
        title: Game
        blocks:
          - id: a
            title: A
            text: |
              First line.
              Second 戦 line.
        """,
    )
    result = run("build", pack, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert 'pack.yaml:7: error[missing-glyph]: no font has the character "戦"' in result.stderr
    assert "fonts: [" in result.stderr  # which names a font of this computer, if one has it
    assert not (tmp_path / "out").exists()


def test_right_to_left_text_is_refused(tmp_path):
    with pytest.raises(AidgenError, match="right-to-left"):
        printed(tmp_path, pack_of({"id": "a", "title": "A", "text": "שלום 12+"}))


def test_every_shape_of_content_prints(tmp_path):
    (tmp_path / "game").mkdir()
    Image.new("RGB", (60, 40), "red").save(tmp_path / "game" / "my tank.png")
    pack = """
        title: Game
        blocks:
          - id: combat
            title: Combat
            header: 2
            rows: {dice: 2d6, natural: {"2": Fumble}}
            columns: {kind: odds, alternatives: yes}
            grid: |
              Clear  | 1:1 | 2:1
              Forest | 2:1 | 3:1
              Day    | <<  | <<
              2-7    | AE  | DR
              8-12   | ^^  | DE
            caps: {roll: -2 to +3}
            modifiers:
              - {when: Each gun, roll: +1, each: yes, max: 3, ref: 8.2}
              - {when: Leader, roll: ±n}
              - {when: River, shift: 2L}
              - {when: Fort, defend: x2}
          - id: weather
            title: Weather
            cells: {dice: d100}
            grid: |
              Weather | Winter
              Fair    | 01-75
              Snow    | 76-00
          - id: units
            title: Units
            grid:
              - [Unit, Rules]
              - [{picture: my tank.png, text: "**Tank**"}, [Overruns, Breaks down]]
              - [Scout, {text: "Hides in ![](woods) woods."}]
          - id: turn
            title: Turn
            steps:
              - {title: Movement, steps: [Roads, {text: Rail, steps: [Entrain]}]}
          - id: deck
            title: Deck
            cards: [{title: Ambush, count: 3, text: Fire first.}, Lull]
        """
    text = text_of(printed(tmp_path, pack))
    for words in (
        "Clear 1:1 2:1 Forest 2:1 3:1 Day 2–7 AE DR 8–12 DE",
        "+1 Each gun (at most 3) (8.2) ±n Leader",
        "← 2 River",
        "Def. ×2 Fort",
        "2 Fumble",
        "net roll modifier: −2 to +3.",
        "Snow 76–00",
        "Tank • Overruns • Breaks down",
        "1. Movement A. Roads B. Rail 1. Entrain",
        "3× Ambush: Fire first. 1× Lull",
        "Cards: 4",
    ):
        assert words in text
    assert b"/Subtype /Image" in (tmp_path / "out" / "game-en-a4.pdf").read_bytes()


def test_a_damaged_picture_is_an_error_at_its_line(tmp_path):
    block = table("a", [["Unit"], [{"picture": "tank.png"}]])
    with pytest.raises(
        AidgenError, match=r'pack.yaml:\d+: error\[picture\]: the picture "tank.png"'
    ):
        printed(tmp_path, pack_of(block), {"tank_png": "not a picture"})


def test_an_svg_cannot_pull_in_another_file(tmp_path):
    Image.new("RGB", (4, 4)).save(secret := tmp_path / "secret.png")
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
        f'<image href="{secret.as_uri()}" width="9" height="9"/></svg>'
    )
    pack = write_pack(tmp_path, pack_of(table("a", [["U"], [{"picture": "u.svg"}]])), u_svg=svg)
    with pytest.raises(AidgenError, match="never fetched"):
        build(pack, tmp_path / "out")


def test_lettered_and_roman_steps_are_lists(tmp_path):
    block = {"id": "a", "title": "A", "text": "I. Command\n   a) Draw\n   b) **Roll**\nII. Action"}
    [page] = printed(tmp_path, pack_of(block))
    first, draw, roll, second = (page.find(w)[0] for w in ("Command", "Draw", "Roll", "Action"))
    assert "I. Command a) Draw b) Roll II. Action" in page.text
    assert first["top"] < draw["top"] < roll["top"] < second["top"] and draw["x0"] > first["x0"]


def test_the_ends_of_a_table_are_explained_for_every_header_unless_they_are_open(tmp_path):
    ends = {"kind": "odds", "below": "forbid", "above": "clamp"}
    grid = "Clear | 1:2 | 4:1+\nCity | 1:1 | 6:1+\n1 | A | D"
    text = text_of(printed(tmp_path, pack_of(table("a", grid, header=2, columns=ends))))
    assert "Below 1:2 / 1:1: not allowed." in text and "Above" not in text


@pytest.mark.parametrize("depth", [39, 41, 60])
def test_a_list_nested_absurdly_deep_keeps_its_words(tmp_path, depth):
    block = {"id": "a", "title": "A", "text": "- " * depth + "marker"}
    assert "marker" in text_of(printed(tmp_path, pack_of(block)))


@pytest.mark.parametrize("title", ["Århus", "Épinal", "Điện Biên Phủ", "Ểa", "q\u0323\u0307"])
def test_accents_in_a_title_stay_inside_the_margin(tmp_path, title):
    [page] = printed(tmp_path, pack_of({"id": "a", "title": title, "text": "A"}, title=title))
    assert page.margin() > 9.4


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_word_follows_its_value_in_the_source_and_in_a_fallback(tmp_path, lang):
    text = "Within {near} {near|hex|hexes}, or {far} {far|long hex|long hexes}."
    pack = pack_of({"id": "a", "title": "A", "text": text, "values": {"near": "1", "far": "3"}})
    update_translation(write_pack(tmp_path, pack), "de")
    assert "Within 1 hex, or 3 long hexes." in text_of(printed(tmp_path, pack, lang=lang))


def test_a_long_name_does_not_wrap_under_its_swatch(tmp_path):
    name = "Alpha " + "marshy " * 30 + "ground"
    block = table("t", f"Terrain | Cost\n{name} | 2", pictures={name: "marsh"})
    [page] = printed(tmp_path, pack_of(block))
    left = min(word["x0"] for word in page.find("marshy"))
    assert left == pytest.approx(page.find("Alpha")[0]["x0"], abs=0.5)


@pytest.mark.parametrize(
    ("shift", "shown"),
    [("+1 to +3", "1 to 3 →"), ("-1 to -2", "← 1 to 2"), ("-n", "← n"), ("±n", "← ±n →")],
)
def test_a_variable_shift_points_only_the_way_that_it_can_go(tmp_path, shift, shown):
    block = {"id": "a", "title": "Shifts", "modifiers": [{"shift": shift, "when": "Mud"}]}
    assert f"Shifts {shown} Mud" in text_of(printed(tmp_path, pack_of(block)))


def test_the_rules_under_a_table_say_whose_they_are_and_speak_of_odds_only_for_odds(tmp_path):
    rows, columns = {"dice": "1d6", "above": "clamp"}, {"kind": "range", "round": "down"}
    block = table("fire", "Die | 2 | 4\n1-6 | Pin | Hit", rows=rows, columns=columns)
    text = text_of(printed(tmp_path, pack_of(block)))
    assert "Between two values, use the lower. 1d6 Above 1–6: use 1–6." in text


def test_a_corrected_phrase_is_marked_in_its_own_paragraph_and_a_date_names_the_file(tmp_path):
    pack = pack_of({"id": "a", "title": "A", "text": "Tack once in 2 turns.\n\nNever drift."})
    files = {"errata_yaml": "- {at: [a], was: 2 turns, now: 4 turns, date: 2020}"}
    assert "4 turns. Δ Never drift. Δ A · Corrected" in text_of(printed(tmp_path, pack, files))
    assert build(tmp_path / "game", tmp_path, until="2019")[0].name == "game-en-a4-until-2019.pdf"
