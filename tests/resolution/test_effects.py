"""Modifiers that are read from another table's cells."""

from fractions import Fraction

import pytest

from aidgen import AidgenError, load_pack
from aidgen.api.resolve import odds, resolve
from aidgen.model.table import table_of
from aidgen.resolution.chances import chances_by_column
from tests.lookups import COMBAT, block, found, pack_of, rolled

TERRAIN = """
    Terrain       | Cost | Combat
    Clear         | 1    | ne
    Road          | 1    | —
    Woods         | 2    | D x2
    Hill*         | 2    | D ×3*
    Minor River   | +1   | A x½
    Fort          | 1    | Shift 2 left
    Marsh         | 3    | -1 DRM
    Wald und Höhe | 3    | Halved
"""
FROM = """
    columns: odds
    modifiers_from:
      - table: terrain
        column: Combat
        none: ne
        means:
          "D x#": {defend: "x#"}
          "A x#": {attack: "x#"}
          "Shift # left": {shift: "-#"}
          "# DRM": {roll: "#"}
          Halved: {attack: x1/2, roll: -2}
"""


def game(folder, terrain=TERRAIN, keys=FROM, **files):
    combat = block(COMBAT, rolled("1d6", keys).replace('"}', '", below: clamp}', 1))
    return pack_of(folder, combat, block(terrain, 'legend: {"*": Steep.}', "terrain"), **files)


def fight(pack, *modifiers):
    return resolve(pack, "t", attack=6, defend=2, roll=4, modifiers=modifiers).result


@pytest.mark.parametrize(
    ("modifiers", "result"),
    [
        ("clear,road", "e4"),
        ("woods", "c4"),
        ("hill", "c4"),
        ("minor-river,woods", "b4"),
        ("fort,marsh", "c3"),
        ("wald-und-höhe", "c2"),
    ],
)
def test_a_row_of_the_terrain_chart_is_a_modifier(tmp_path, modifiers, result):
    assert fight(game(tmp_path), modifiers) == result


def test_odds_take_them_and_the_pack_lists_none(tmp_path):
    pack = load_pack(game(tmp_path))
    assert odds(pack, "t", column="3:1", modifiers="marsh").odds["e1"] == Fraction(1, 3)
    assert pack.block("t").modifiers == () and found(pack) == []


def test_an_erratum_to_the_chart_reaches_the_lookup(tmp_path):
    erratum = (
        "- {at: [terrain, Woods, Combat], was: D x2, now: D x4, authority: official, why: Thick.}"
    )
    pack = game(tmp_path, errata_yaml=erratum)
    assert fight(pack, "woods") == "b4"


def test_two_rows_that_change_one_thing_add_up_only_where_the_pack_says_so(tmp_path):
    with pytest.raises(AidgenError, match='"woods" and "hill" cannot apply together'):
        fight(game(tmp_path), "woods", "hill")
    keys = FROM.replace("none: ne", "none: ne\n        cumulative: yes")
    assert fight(game(tmp_path, keys=keys), "woods", "hill") == "a4"


def test_a_listed_modifier_goes_before_a_row_of_its_name(tmp_path):
    keys = FROM + "    modifiers: [{id: woods, roll: +1, when: Woods}]"
    assert fight(game(tmp_path, keys=keys), "woods") == "e5"


@pytest.mark.parametrize("cell", ["Doubled", "Shift 1.5 left"])
def test_a_cell_that_nothing_explains_is_never_taken_for_no_effect(tmp_path, cell):
    pack = game(tmp_path, TERRAIN.replace("D x2", cell))
    message = f'terrain: nothing says what "{cell}" does to a lookup, for Woods.'
    assert found(pack) == [f"unknown-effect: {message}"]
    with pytest.raises(AidgenError, match="unknown-effect"):
        fight(pack, "woods")
    assert fight(pack, "fort") == "c4"


@pytest.mark.parametrize(
    ("was", "now", "what"),
    [("terrain", "terain", "a table"), ("Combat", "Fire", "a column of terrain")],
)
def test_a_table_or_column_that_is_not_there(tmp_path, was, now, what):
    pack = game(tmp_path, keys=FROM.replace(was, now))
    message = f't: "modifiers_from" names "{now}", which is not {what}.'
    assert found(pack) == [f"dangling-reference: {message}"]
    with pytest.raises(AidgenError, match=message):
        fight(pack, "woods")


def test_the_printed_chances_read_a_d10_as_the_lookup_does(tmp_path):
    combat = block(
        "Roll | Result\n0-2 | a\n3-8 | b\n9+ | c", rolled("d10", FROM).replace("columns: odds", "")
    )
    pack = load_pack(pack_of(tmp_path, combat, block(TERRAIN, name="terrain")))
    [spread] = chances_by_column(pack, table_of(pack.block("t")))
    assert spread.columns[0].odds == odds(pack, "t").odds
    assert odds(pack, "t").odds["a"] == Fraction(2, 10)
