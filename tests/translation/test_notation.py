from decimal import Decimal

import pytest

from aidgen import load_pack
from aidgen.api.resolve import resolve
from aidgen.translation.language import SIMPLE, Language, find_language
from aidgen.translation.printing import pseudo
from tests.helpers import faults, run
from tests.translation.helpers import (
    GAME,
    game,
    grid,
    line_of,
    note_pack,
    po_of,
    prose,
    translated,
    warned,
)

CODES = {"D#": "V#", "r#": "z#", "DR": "VZ", "(glossary)/MP": "BP", "terrain/code/MP": ""}


def table(cells, keys="", language="en"):
    rows = "\n".join(f"    {row}" for row in cells.split("\n"))
    return (
        f"title: G\nlanguage: {language}\nblocks:\n- id: t\n  title: T\n  {keys}\n  grid: |\n{rows}"
    )


def test_codes_dice_and_decimals_change_in_cells_key_and_prose_and_for_each_table(tmp_path):
    pack = translated(game(tmp_path), CODES | {"D": "S"}, "de")
    assert grid(pack, "combat", "de") == [
        "Roll | 1:1 | 1,5:1 | 3:1",
        "4 or less | A2 | A1 | -",
        "5-9 | A1z1 | VZ | V1",
        "10+ | VZ | V1z2 | V2",
    ]
    assert grid(pack, "terrain", "de")[1:] == [
        "Clear | 1 BP | S",
        "Road | 0,5 | -",
        "Woods | 2 BP | 1W6",
    ]
    loaded = load_pack(pack, lang="de")
    combat = loaded.block("combat")
    assert [key.shown for key in combat.legend] == ["A#", "V#", "z#", "VZ"]
    assert combat.rows.dice.shown == "2W6"
    assert combat.notes[1].shown == "In a town, treat VZ as V1."
    assert loaded.block("terrain").notes[0].shown == "A truck has 8 BP."
    assert loaded.warnings == ()


def test_the_meaning_of_a_cell_is_left_alone(tmp_path):
    loaded = load_pack(translated(game(tmp_path), CODES, "de"), lang="de")
    assert resolve(loaded, "combat", roll=10, attack=3, defend=2).result == "D1r2"


def test_a_word_in_capitals_is_no_abbreviation(tmp_path):
    note = (
        "The LIGHT FIRE TABLE is for AT guns, and the HEAVY FIRE TABLE for a ZOC. An HQ MAY MOVE "
        "at once. AT guns MAY MOVE into a ZOC, and no HQ can move again."
    )
    po = po_of(translated(game(tmp_path, note_pack(note))))
    assert [e.msgid for e in po if e.msgctxt.startswith("(glossary)")] == ["AT", "ZOC", "HQ"]


def test_a_table_can_have_its_own_form_of_an_abbreviation(tmp_path):
    pack = translated(game(tmp_path), {"(glossary)/MP": "BP", "terrain/code/MP": "PM"})
    assert grid(pack, "terrain")[1] == "Clear | 1 PM | D"


def test_the_letter_of_the_dice_can_be_chosen(tmp_path):
    pack = translated(game(tmp_path), {}, "de", "--dice", "d")
    assert grid(pack, "terrain", "de")[3].endswith("1d6")
    assert run("translate", pack, "--dice", "W6").exit_code == 2


def test_a_result_that_looks_like_a_die_is_not_one(tmp_path):
    pack = translated(game(tmp_path, table("Odds | Loss\n1 | D1\n2 | D4\n3 | 2d4")), {}, "de")
    assert grid(pack, "t", "de")[2:] == ["2 | D4", "3 | 2W4"]


def test_codes_with_signed_numbers_are_results_and_not_words(tmp_path):
    pack = translated(game(tmp_path, table("Goods | Bonus\nOre | Ht +2, In -3")), {"Ht": "AT"})
    assert grid(pack, "t")[1] == "Ore | AT +2, In -3"


def test_two_codes_may_change_places(tmp_path):
    words = {"A#": "D#", "D#": "A#", "In a town, treat DR as D1.": "En un pueblo, DR es A1."}
    pack = translated(game(tmp_path), words)
    assert grid(pack, "combat")[2] == "5-9 | D1r1 | DR | A1"
    assert load_pack(pack, lang="es").block("combat").notes[1].shown == "En un pueblo, DR es A1."


def test_a_word_that_is_spelt_like_a_code_is_left_alone(tmp_path):
    keys = "legend: {A: Attacker.}\n  notes: [A unit that rolls A is lost.]"
    words = {"t/code/A": "X", "t/notes/1": "A la unidad que saque A se la elimina."}
    pack = translated(game(tmp_path, table("Die | Loss\n1 | A", keys)), words)
    note = load_pack(pack, lang="es").block("t").notes[0]
    assert note.shown == "A la unidad que saque X se la elimina."


@pytest.mark.parametrize(
    ("words", "code", "line"),
    [
        ({"D#": "A#"}, "translation-codes", 'msgstr "A#"'),
        ({"A#": "D#"}, "translation-codes", 'msgstr "D#"'),
        ({"terrain/code/MP": "D"}, "translation-codes", 'msgstr "D"'),
        ({"D#": "V"}, "translation-numbers", 'msgstr "V"'),
        ({"combat/notes/2": "DR es A1."}, "translation-codes", 'msgstr "DR es A1."'),
    ],
)
def test_codes_that_become_one_or_lose_their_number_are_errors(tmp_path, words, code, line):
    found = faults(translated(game(tmp_path), words), lang="es")
    assert (code, line) in [(f.code, line_of(f)) for f in found]


def test_two_results_that_become_one_are_an_error(tmp_path):
    keys = "legend: {A: Attacker., R: Retreat., EX: Exchange.}"
    pack = translated(game(tmp_path, table("Die | Loss\n1 | AR\n2 | EX", keys)), {"EX": "AR"})
    assert faults(pack, lang="es")[0].message == 'in t, the results "AR" and "EX" both become "AR".'


def test_two_words_of_one_column_that_become_one_are_reported(tmp_path):
    cells = "Terrain | Cover\nWoods | No effect\nForest | No Effect."
    words = {"Woods": "Wald", "Forest": "Wald", "No effect": "Nichts", "No Effect.": "Nichts"}
    pack = translated(game(tmp_path, table(cells)), words, "de")
    (found,) = load_pack(pack, lang="de").warnings
    assert found.message == '"Woods" and "Forest" stand in one column, and both become "Wald".'


def test_a_letter_that_is_a_word_is_translated_with_its_cell(tmp_path):
    source = table("Dés | Effet\n5 à 7 | N/A\n8 | 2 x 3", language="fr")
    pack = translated(game(tmp_path, source), {"5 à 7": "5 to 7", "N/A": "None"}, "en")
    assert grid(pack, "t", "en")[1:] == ["5 to 7 | None", "8 | 2 x 3"]
    assert not [e for e in po_of(pack, "en") if "/code/" in e.msgctxt]


def test_a_code_left_empty_is_noted_but_a_word_left_empty_is_marked(tmp_path):
    keys = "legend: {DG: Shaken., 'Retreat #': 'Go back # hexes.'}"
    cells = "Die | Loss\n1 | DG\n2 | Retreat 2\n3 | NO"
    pack = translated(game(tmp_path, table(cells, keys)), {"DG": "", "Retreat #": "", "NO": ""})
    assert sorted(warned(pack)) == ["unchanged-codes", "untranslated", "untranslated"]
    rows = load_pack(pack, lang="es").block("t").grid.rows
    assert [bool(row[1].text.marks) for row in rows[1:]] == [False, True, True]


def test_a_footnote_mark_survives_a_translator_who_drops_it(tmp_path):
    pack = translated(game(tmp_path, table("Land | Cost\nRiver | All*")), {"All*": "Todo"})
    assert grid(pack, "t")[1] == "River | Todo*"


def test_the_numbers_of_rules_keep_their_points(tmp_path):
    cells = "Gun | Rule | Range | Price\nMortar | 6.3 | 2.5cm (7.1) | 1,200.5"
    pack = translated(game(tmp_path, table(cells, "ref: 4.2")), {}, "de")
    assert grid(pack, "t", "de")[1] == "Mortar | 6.3 | 2,5cm (7.1) | 1.200,5"
    assert load_pack(pack, lang="de").block("t").ref.shown == "4.2"


@pytest.mark.parametrize(
    "cell",
    [
        *("12.10", "3.05", "6.3", "1.5", "101,102", "1,000", "10.30", "7.12.1941", "1.17b"),
        *("12.10-12.15", "12.10/12.11", "12.10, 12.11", "12.10 NE", '"12.10"', "v2.1", "0.9"),
    ],
)
def test_a_number_that_could_be_a_hex_a_rule_a_list_or_a_time_prints_as_typed(tmp_path, cell):
    source = table(f"Unit | Start\nFoot | {cell}\nGuns | 4", f"values: {{at: '{cell}'}}")
    pack = translated(game(tmp_path, source + "\n  text: Enter at {at}."), {}, "de")
    assert grid(pack, "t", "de")[1] == f"Foot | {cell}"
    assert prose(pack, "t", "de") == f"Enter at {cell}."


@pytest.mark.parametrize(
    ("keys", "cells", "printed"),
    [
        ("", 'Gun | Range\nA | 1.5"\nB | 1.5-2.5 cm\nC | 12.10', ['1,5"', "1,5-2,5 cm", "12.10"]),
        ("", "Unit | Bonus\nA | x1.5\nB | +0.5\nC | 2.5%", ["x1,5", "+0,5", "2,5%"]),
        ("", "Gun | Range (km)\nA | 12.10\nB | 1,500", ["12,10", "1.500"]),
        ("", "Land | Cost\nA | 0.5\nB | 1.5\nC | 2", ["0,5", "1,5", "2"]),
        ("", "Land | Rule\nA | 0.5\nB | 12.10", ["0.5", "12.10"]),
        ("rows: range", "Tons\n0-1.5\n1.6-1,000", ["0-1,5", "1,6-1.000"]),
        ("rows: odds", "Odds\n1/1\n1.5/1", ["1/1", "1,5/1"]),
    ],
)
def test_a_quantity_is_known_by_its_unit_its_sign_its_axis_or_its_column(
    tmp_path, keys, cells, printed
):
    pack = translated(game(tmp_path, table(cells, keys)), {}, "de")
    assert [row.split(" | ")[-1] for row in grid(pack, "t", "de")[1:]] == printed


@pytest.mark.parametrize(
    ("cell", "code", "now"), [("2L", "L", "R"), ("6 cm", "cm", "mm"), ("III", "III", "IV")]
)
def test_an_abbreviation_cannot_change_a_figure_in_the_cells(tmp_path, cell, code, now):
    pack = translated(game(tmp_path, table(f"Land | Effect\nHill | {cell}")), {code: now})
    assert [f.code for f in faults(pack, lang="es")] == ["translation-numbers"]


def test_an_amount_copied_into_a_sentence_gets_its_decimal_mark(tmp_path):
    pack = translated(game(tmp_path, note_pack("Cost is x1.5; see 6.3 or 1.17b.")), {}, "fr")
    assert load_pack(pack, lang="fr").block("b").notes[0].shown == "Cost is x1,5; see 6.3 or 1.17b."


@pytest.mark.parametrize("code", SIMPLE)
def test_the_facts_that_are_known_without_cldr_agree_with_it(code):
    quick = find_language(code)
    slow = Language("other", quick.locale)
    assert (quick.separators, quick.plural_examples) == (slow.separators, slow.plural_examples)
    numbers = [Decimal(n) for n in ("-1", "0", "0.5", "1", "1.5", "2", "21", "1000000")]
    assert list(map(quick.plural_index, numbers)) == list(map(slow.plural_index, numbers))


def test_a_german_pack_goes_into_english(tmp_path):
    cells = "Wurf | Weite | Schaden\n-2,1 | 1,5 cm | 2W6"
    pack = game(tmp_path, table(cells, "rows: {dice: 1W6}", "de"))
    translated(pack, {"Wurf": "Roll", "Weite": "Range", "Schaden": "Damage"}, "en")
    assert grid(pack, "t", "en") == ["Roll | Range | Damage", "-2,1 | 1.5 cm | 2d6"]
    assert "languages: de 100%, en 100%" in run("list", pack).stdout


def test_a_japanese_pack_has_words_too(tmp_path):
    pack = game(tmp_path, table("地形 | 移動\n森 | 2\n道 | 不可", language="ja"))
    run("translate", pack, "--lang", "en")
    assert {"地形", "移動", "森", "道", "不可"} <= {e.msgid for e in po_of(pack, "en")}


def test_a_glossary_term_must_be_used_in_one_of_its_forms(tmp_path):
    words = {
        "(glossary)/defender": "Verteidiger",
        "(glossary)/attacker": "Angreifer; angreifend",
        "The defender retreats.": "Rückzug des Verteidigers.",
        "The defender loses # steps.": "Der Gegner verliert # Stufen.",
        "The attacker loses # steps.": "Die angreifende Seite verliert # Stufen.",
        "Attacker has armor": "Angreiferpanzer",
    }
    pack = translated(game(tmp_path, glossary_txt="defender\nattacker\nunused"), words, "de")
    (finding,) = load_pack(pack, lang="de").warnings
    assert (finding.code, line_of(finding)) == (
        "glossary",
        'msgstr "Der Gegner verliert # Stufen."',
    )


@pytest.mark.parametrize(("value", "word"), [("1", "hex"), ("1,000", "hexes"), ("1.000", "hexes")])
def test_a_thousand_is_many(tmp_path, value, word):
    text = GAME.replace("reach: 5", f'reach: "{value}"').replace("} hexes", "} {reach|hex|hexes}")
    assert f"within {value} {word} of" in prose(game(tmp_path, text), "supply", "en")


def test_a_picture_with_brackets_in_its_name_is_left_alone():
    assert pseudo("Woods ![](map(1).png)").endswith(" ![](map(1).png)")
