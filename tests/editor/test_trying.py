"""Try a table: what it asks for each kind of table, and what it answers."""

import shutil
from contextlib import closing

import pytest

from aidgen.editor.screens import trying
from aidgen.editor.shelf import Shelf
from aidgen.pack.find import BUNDLED, bundled_packs
from aidgen.resolution.situation import Situation
from tests.helpers import write_pack

expect = pytest.importorskip("playwright.sync_api").expect

GAME = """
title: Ford
blocks:
  - id: combat
    title: Combat
    rows: {dice: 1d6, above: clamp}
    columns: {kind: odds, below: forbid}
    grid: |
      Roll | 1:1 | 2:1 | 3:1
      1-2  | A1  | DR  | DR
      3-6  | DR  | D1  | D2
    legend: {"A#": "Attacker loses #.", "D#": "Defender loses #.", DR: Retreat.}
    modifiers:
      - {id: town, when: "**Town**", shift: -1, excludes: guns}
      - {id: guns, when: Each battery, roll: +1, each: yes}
      - {id: leader, when: Leader, roll: +1 to +3}
    then: {D2: rout}
  - id: rout
    title: Rout
    rows: {dice: 1d6}
    grid: |
      Roll | Green | Veteran
      1-3  | Flees | Flees
      4-6  | Flees | Holds
    legend: {Flees: Off the map.}
  - id: assault
    title: Assault
    header: 2
    rows: {dice: 1d6}
    columns: {kind: odds, alternatives: yes}
    grid: |
      Clear  | 1:1 | 2:1
      Forest | 2:1 | 3:1
      1-6    | A   | D
  - id: weather
    title: Weather
    cells: {dice: 1d6}
    grid: |
      Sky  | Summer | Winter
      Fair | 1-5    | 1-2
      Rain | 6      | 3-6
  - id: fire
    title: Fire
    rows: roll
    columns: range
    grid: |
      Roll | -1 | 0 | +1
      1-3  | -  | - | 1
      4-6  | -  | 1 | 2
  - id: terrain
    title: Terrain
    grid: |
      Ground | Foot | Horse
      Clear  | 1    | 1
      Woods  | 2    | 4
"""


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    errata = '- {at: [terrain, Woods, Foot], was: "2", now: "3", authority: house}'
    with closing(
        Shelf(write_pack(tmp_path_factory.mktemp("try"), GAME, errata_yaml=errata))
    ) as shelf:
        yield shelf.open("game")


def chances(answer):
    return {share.words: share.fraction for share in answer.chances}


@pytest.mark.parametrize(
    ("table", "under", "asked"),
    [
        ("combat", None, [("Odds", ["1:1", "2:1", "3:1"], "odds")]),
        ("assault", "Forest", [("Odds", ["2:1", "3:1"], "odds")]),
        ("weather", None, [("Column", ["Summer", "Winter"], "")]),
        ("fire", None, [("Column", ["-1", "0", "+1"], "difference")]),
        ("terrain", None, [("Ground", ["Clear", "Woods"], ""), ("Column", ["Foot", "Horse"], "")]),
    ],
)
def test_a_table_asks_for_what_its_lookup_takes(pack, table, under, asked):
    choices = trying.form(pack, table, under)["choices"]
    assert [(c.title, [name for name, _ in c.labels], c.strengths) for c in choices] == asked


def test_a_modifier_takes_a_tick_a_count_or_an_amount(pack):
    modifiers = trying.form(pack, "combat")["modifiers"]
    assert [(m.words, m.takes, m.low, m.high) for m in modifiers] == [
        ("Town", "tick", None, None),
        ("Each battery", "count", 0, None),
        ("Leader", "amount", 1, 3),
    ]


def test_strengths_and_modifiers_give_the_column_and_the_chances_before_any_roll(pack):
    answer = trying.look(pack, "combat", Situation(attack="9", defend="3", modifiers=("town",)))
    assert (answer.lines, answer.results) == ({"columns": [2]}, [])
    assert answer.steps[-1] == "A shift of 1 left from 3:1: column 2:1."
    assert chances(answer) == {"DR": "1/3", "D1": "2/3"}
    assert answer.chances[1].meaning == ["D1: Defender loses 1."]
    assert set(answer.chances[1].cells) == {("combat", "3-6", "2:1")}


def test_entered_dice_go_on_to_the_table_that_a_result_leads_to(pack):
    answer = trying.look(pack, "combat", Situation(attack="9", defend="3"), roll="4, 6")
    assert [one.at for one in answer.results] == [("combat", "3-6", "3:1"), ("rout", "4-6")]
    assert answer.chances[-1].meaning == ["D2: Defender loses 2.", "Flees: Off the map."]


def test_bands_in_the_cells_are_rolled_on(pack):
    answer = trying.look(pack, "weather", Situation(column="Winter"), roll="3")
    assert (answer.results[0].result, answer.results[0].at) == (
        "Rain",
        ("weather", "Rain", "Winter"),
    )
    assert chances(answer) == {"Fair": "1/3", "Rain": "2/3"}


def test_a_table_that_names_no_dice_takes_a_roll_but_has_no_chances(pack):
    answer = trying.look(pack, "fire", Situation(attack="5", defend="4"), roll="4")
    assert (answer.dice, answer.chances, answer.results[0].result) == ([None], [], "2")
    assert trying.look(pack, "fire", Situation(column="0"), seed="1").trouble == []


def test_house_rules_count_when_they_are_asked_for(pack):
    woods = Situation(row="Woods", column="Foot")
    answers = [trying.look(pack, "terrain", woods, house_rules=on) for on in (False, True)]
    assert [answer.results[0].result for answer in answers] == ["2", "3"]


@pytest.mark.parametrize(
    ("attack", "roll", "message", "has_chances"),
    [("1", None, "the table forbids", False), ("3", "7", "1d6 cannot roll 7", True)],
)
def test_what_the_table_cannot_answer_is_said_once(pack, attack, roll, message, has_chances):
    answer = trying.look(pack, "combat", Situation(attack=attack, defend="3"), roll=roll)
    (trouble,) = answer.trouble
    assert message in trouble.message and bool(answer.chances) == has_chances


@pytest.mark.parametrize("name", bundled_packs())
def test_every_table_of_a_bundled_game_answers_as_it_is_first_shown(tmp_path, name):
    with closing(Shelf(shutil.copytree(BUNDLED / name, tmp_path / name))) as shelf:
        pack = shelf.open(name)
        for table in trying.tables(pack)["tables"]:
            form = trying.form(pack, table["id"])
            start = {choice.key: choice.start or None for choice in form["choices"]}
            answer = trying.look(
                pack, table["id"], Situation(under=form["under"], **start), seed="1"
            )
            cells = [cell["at"] for cell in form["tables"][table["id"]]["cells"]]
            at = answer.results[0].at
            assert at in {own[: len(at)] for own in cells}
            assert sum(share.chance for share in answer.chances) == pytest.approx(
                table["rolled"] * 1
            )


def test_a_combat_is_looked_up_in_the_browser(editor, tmp_path, page):
    write_pack(tmp_path, GAME)
    editor.open(page, "game/try")
    page.get_by_label("Attack", exact=True).fill("7")
    expect(page.get_by_text("Give both strengths.")).to_be_visible()
    page.get_by_label("Defence", exact=True).fill("3")
    page.get_by_label("Or enter the dice").fill("2")
    expect(page.locator(".hit")).to_have_text("DR")
    page.get_by_label("Town").check()
    expect(page.locator(".try-result")).to_have_text("A1Attacker loses 1.")
    page.get_by_label("Each battery").fill("1")
    expect(page.get_by_label("Town")).not_to_be_checked()
    expect(page.locator(".hit")).to_have_text("D1")
    expect(page.locator(".try-chances .rolled")).to_contain_text("5/6")
