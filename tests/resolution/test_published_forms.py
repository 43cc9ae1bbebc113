"""Forms that published tables take, and that a lookup must neither misread nor refuse."""

import pytest

from aidgen import AidgenError, load_pack
from aidgen.api.resolve import odds, resolve
from aidgen.resolution.chances import NO_RESULT
from tests.lookups import found, rolled, table
from tests.resolution.forms import percents, refusal, rows, spreads

LOWERS = "modifiers: [{id: mud, roll: -1, when: Mud}]"
RAISES = "modifiers: [{id: guns, roll: +1, when: Guns}]"


@pytest.mark.parametrize(
    ("dice", "labels", "more", "zero", "chances"),
    [
        ("d10", ["0-2", "3-8", "9+"], "", "a", [30, 60, 10]),
        ("1W10", ["9", "1-8", "0"], "", "c", [10, 80, 10]),
        ("d10", ["≤0", "1-8", "9+"], "", "a", [10, 80, 10]),
        ("d10", ["0-2", "3-9", "10+"], RAISES, "a", [30, 70]),
        ("d100", ["00-24", "25-89", "90+"], "", "a", [25, 65, 10]),
        ("d%", ["00", "01-89", "90-99"], "", "a", [1, 89, 10]),
        ("2d10", ["0-1", "2-16", "17+"], "", "a", [3, 94, 3]),
        # In these the face marked 0 is the highest.
        ("d10", ["0-2", "3-8", "9+"], LOWERS, "c", [20, 60, 20]),
        ("d10 (1-10)", ["0-2", "3-8", "9+"], "", "c", [20, 60, 20]),
        ("d10", ["≤2", "3-8", "9+"], "", "c", [20, 60, 20]),
        ("d10", ["1-2", "3-8", "9, 0"], "", "c", [20, 60, 20]),
        ("d10", ["0", "3-9", "1-2"], "", "a", [10, 70, 20]),
        ("d100", ["01-24", "25-99", "00"], "", "c", [24, 75, 1]),
    ],
)
def test_labels_show_whether_a_die_is_read_from_zero(tmp_path, dice, labels, more, zero, chances):
    pack = table(tmp_path, rows(labels), rolled(dice, more))
    assert resolve(pack, "t", roll=0).result == zero
    assert percents(pack) == dict(zip("abc", chances, strict=False))
    assert found(pack) == []
    [spread] = spreads(pack)
    assert [100 * share for share in spread.shares.values() if share] == chances


def test_a_table_with_no_place_for_a_ten_is_read_from_zero_whatever_its_modifiers(tmp_path):
    pack = table(tmp_path, rows(["0-4", "5-9"]), f"rows: {{dice: d10, below: clamp}}\n{LOWERS}")
    assert percents(pack, modifiers="mud") == {"a": 60, "b": 40}
    assert "Roll d10 (0-9)." in odds(pack, "t").steps


@pytest.mark.parametrize(
    ("grid", "keys", "situation"),
    [
        ("d10 | Result\n0-2 | a\n3+ | b", "", {}),
        ("Unit | 0-2 | 3+\nFoot | a | b", "columns: {dice: d10}", {}),
        ("Sky | May | June\na | 0-2 | 0-5\nb | 3+ | 6+", "cells: {dice: d10}", {"column": "May"}),
        ("Sky (d100) | May | June\na | 00-29 | 00-49\nb | 30-99 | 50-99", "", {"column": "May"}),
    ],
)
def test_a_die_is_read_from_zero_wherever_its_bands_stand(tmp_path, grid, keys, situation):
    assert percents(table(tmp_path, grid, keys), **situation) == {"a": 30, "b": 70}


@pytest.mark.parametrize("labels", [["0-2", "3-10"], ["≤0", "1-9", "10+"]])
def test_a_table_with_both_a_zero_and_a_ten_must_say_which_is_rolled(tmp_path, labels):
    pack = table(tmp_path, rows(labels), rolled("d10"))
    why = refusal(pack, roll=0)
    assert why.mend == 'Write "dice: d10 (0-9)" or "dice: d10 (1-10)".'
    assert found(pack) == [f"unclear-dice: {why.message}"]
    assert spreads(pack) == []


def test_a_natural_zero_is_the_ten_of_a_die_that_is_read_from_one(tmp_path):
    pack = table(tmp_path, rows(["1-5", "6+"]), "rows: {dice: d10, natural: {0: jam}}")
    assert percents(pack) == {"a": 50, "b": 40, "jam": 10}


OPEN_ODDS = """
    Roll | ≤1:2 | 1:1 | 2:1+
    1-6  | a    | b   | c
"""


@pytest.mark.parametrize(
    ("situation", "result"),
    [
        ({"attack": 9, "defend": 1}, "c"),
        ({"attack": 9, "defend": 0}, "c"),
        ({"column": "2:1+", "shift": 1}, "c"),
        ({"attack": 1, "defend": 9}, "a"),
        ({"column": "1:1", "shift": -3}, "a"),
    ],
)
def test_nothing_lies_past_an_open_label(tmp_path, situation, result):
    pack = table(
        tmp_path, OPEN_ODDS, rolled("1d6", "columns: {kind: odds, below: forbid, above: DE}")
    )
    assert resolve(pack, "t", roll=1, **situation).result == result


def test_a_rule_behind_an_open_label_is_reported(tmp_path):
    pack = table(
        tmp_path, OPEN_ODDS, rolled("1d6", "columns: {kind: odds, below: clamp, above: DE}")
    )
    assert found(pack) == [
        'unreachable: t: "above: DE" never applies and is not printed, '
        'since the column "2:1+" takes in all above it.'
    ]


@pytest.mark.parametrize(
    ("labels", "results"),
    [
        (["1-2", "3 or better"], "aabbbb"),
        (["3 or better", "4-6"], "aaabbb"),
        (["3 or better", "4 or worse"], "aaabbb"),
        (["3 oder besser", "2 oder schlechter"], "bbaaaa"),
    ],
)
def test_better_is_the_way_that_the_other_bands_leave_free(tmp_path, labels, results):
    pack = table(tmp_path, rows(labels), rolled("1d6"))
    assert "".join(resolve(pack, "t", roll=roll).result for roll in range(1, 7)) == results
    assert found(pack) == []


def test_a_differential_table_prints_each_sign_once(tmp_path):
    grid = """
        Roll | -7,5 | -4,3 | -2 to +1 | +2,3 | +4,7 | +8,10 | +9
        1-6  | a    | b    | c        | d    | e    | f     | g
    """
    pack = table(tmp_path, grid, rolled("1d6", "columns: range"))
    loaded = load_pack(pack)
    results = (resolve(loaded, "t", column=n, roll=1).result for n in range(-7, 11))
    assert "".join(results) == "aaabbccccddeeeefgf"
    assert found(pack) == []


@pytest.mark.parametrize("rounding", ["down", "up", "nearest"])
def test_odds_within_a_stretch_are_never_rounded_out_of_it(tmp_path, rounding):
    grid = """
        Roll | 0-49% | 50-99% | 100-299% | 300-599%
        1-6  | a     | b      | c        | d
    """
    keys = rolled("1d6", f"columns: {{kind: odds, round: {rounding}, above: e}}")
    pack = load_pack(table(tmp_path, grid, keys))
    attacks = (0, 1, 49, 50, 99, 100, 299, 300, 599, 600)
    results = (resolve(pack, "t", attack=n, defend=100, roll=1).result for n in attacks)
    assert "".join(results) == "aaabbccdde"


TERRAIN = """
    Open, Farm       | 1:1 | 2:1
    Town, Woods      | 2:1 | 3:1
    Fort / Town wall | 3:1 | 4:1
    Marsh or Farm    | 4:1 | 5:1
    1-6              | a   | b
"""


def test_a_header_is_found_by_any_name_that_it_lists(tmp_path):
    pack = table(
        tmp_path, TERRAIN, rolled("1d6", "header: 4\ncolumns: {kind: odds, alternatives: yes}")
    )
    asked = {
        "Town": "2:1",
        "woods": "2:1",
        "Town, Woods": "2:1",
        "Town wall": "3:1",
        "Marsh": "4:1",
    }
    for under, column in asked.items():
        assert resolve(pack, "t", under=under, column=column, roll=1).result == "a"
    for under in ("Farm", "Open,Town"):
        assert refusal(pack, under=under).message == f't has 2 sets of columns under "{under}".'


@pytest.mark.parametrize(
    ("labels", "name"),
    [
        ("A-C | D", "B"),
        ("A–B* | C", "a"),
        ("I-III | IV", "II"),
        ("XI-XV | XVI", "XIV"),
        ("Cavalry, Camels | Foot", "Camels"),
        ("1943-45 | 1946", "1944"),
        ("B | A-C", "B"),
        ("Trench 1 (added to the terrain) | Trench 2", "Trench 1"),
    ],
)
def test_a_label_is_found_by_any_name_that_it_takes_in(tmp_path, labels, name):
    pack = table(tmp_path, f"Roll | {labels}\n1-6 | this | other", rolled("1d6"))
    assert resolve(pack, "t", column=name, roll=1).result == "this"


@pytest.mark.parametrize("name", ["Woods", "Edge", "dry", "1"])
def test_a_mere_part_of_a_label_does_not_name_it(tmp_path, name):
    grid = "Roll | Edge of woods | Desert (hot, dry, open) | 1/2\n1-6 | a | b | c"
    pack = table(tmp_path, grid, rolled("1d6"))
    assert refusal(pack, column=name).message == f't has no column "{name}".'


def test_a_header_does_not_reach_the_columns_that_it_leaves_blank(tmp_path):
    grid = """
        Line   |     | A-B | C
        Square | A-B | C   |
        1-6    | x   | y   | z
    """
    keys = "header: 2\ncolumns: {alternatives: yes, below: clamp}"
    pack = table(tmp_path, grid, rolled("1d6", keys))
    assert resolve(pack, "t", under="Line", column="A", roll=1).result == "y"
    assert resolve(pack, "t", under="Square", column="A", roll=1).result == "x"
    assert resolve(pack, "t", under="Line", column="A", shift=-1, roll=1).result == "y"


def test_chances_by_column_cover_every_header_and_count_a_gap(tmp_path):
    grid = """
        Open | 1:1 | 2:1
        Town | 2:1 | 3:1
        1-3  | a   | b
        5-6  | b   | b
    """
    pack = table(
        tmp_path, grid, rolled("1d6", "header: 2\ncolumns: {kind: odds, alternatives: yes}")
    )
    columns = {(s.under, column.name): column for s in spreads(pack) for column in s.columns}
    assert list(columns) == [("Open", "1:1"), ("Open", "2:1"), ("Town", "2:1"), ("Town", "3:1")]
    sixths = {result: 6 * chance for result, chance in columns["Town", "2:1"].odds.items()}
    assert list(sixths.items()) == [("a", 3), (NO_RESULT, 1), ("b", 2)]
    for column in columns.values():
        assert odds(pack, "t", under=column.situation.under, column=column.name).odds == column.odds


HALVES = """
    Roll | ½ | 1 | 1½ | 2 | 4 | 8+
    1-6  | a | b | c  | d | e | f
"""


@pytest.mark.parametrize(
    ("strength", "rounding", "result"),
    [
        *(
            ("1/2", "down", "a"),
            ("0.75", "down", "a"),
            ("1.25", "down", "b"),
            ("3x1/2", "down", "c"),
        ),
        *(("1.9", "down", "c"), ("3", "down", "d"), ("0.25", "down", "none"), ("0.25", "up", "a")),
        *(("1.1", "up", "c"), ("1.4", "nearest", "c")),
    ],
)
def test_a_half_is_a_column_of_its_own(tmp_path, strength, rounding, result):
    keys = rolled("1d6", f"columns: {{kind: range, round: {rounding}, below: none}}")
    pack = table(tmp_path, HALVES, keys)
    assert resolve(pack, "t", attack=strength, roll=1).result == result


def test_a_half_shifts_like_any_column_and_leaves_no_gap(tmp_path):
    pack = table(tmp_path, HALVES.replace("4 | 8+", "3 | 4+"), rolled("1d6", "columns: range"))
    assert found(pack) == []
    shifts = [resolve(pack, "t", column="1", shift=n, roll=1).result for n in (-1, 1, 2)]
    assert shifts == ["a", "c", "d"]


@pytest.mark.parametrize(
    ("month", "result"),
    [
        ("Feb", "a"),
        ("december", "a"),
        ("Mar", "b"),
        ("April", "b"),
        ("Jul.", "c"),
        ("October", "d"),
    ],
)
def test_a_month_finds_its_season(tmp_path, month, result):
    pack = table(tmp_path, rows(["Nov–Feb", "March to May", "Jun, July, Aug", "Sept-Oct"]))
    assert resolve(pack, "t", row=month).result == result


def test_a_word_that_begins_like_a_month_is_none(tmp_path):
    with pytest.raises(AidgenError, match='no row "Marsh"'):
        resolve(table(tmp_path, rows(["Jan-Jun", "Jul-Dec"])), "t", row="Marsh")


def test_a_number_finds_its_band_among_names_but_not_among_odds(tmp_path):
    assert resolve(table(tmp_path, rows(["1-3", "4-9", "Rake"])), "t", row=8).result == "b"
    with pytest.raises(AidgenError, match='no row "3"'):
        resolve(table(tmp_path, rows(["1-3", "1-2", "1-1"])), "t", row=3)
