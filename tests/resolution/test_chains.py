"""What each table takes of a situation, where one result leads to another table."""

from fractions import Fraction

import pytest

from aidgen.api.resolve import odds, resolve
from tests.lookups import block, pack_of, rolled, table
from tests.resolution.forms import MORALE, percents, refusal, rows

MELEE = block(
    """
    Roll | Loser    | Steps
    1-4  | Attacker | 1
    5-6  | Defender | 2
    """,
    rolled("1d6"),
    "melee",
)
FIRE = block("Roll | 1:1 | 2:1\n1-6 | miss | hit", rolled("1d6", "columns: odds"), "fire")
SHOOT = block("Roll | 1-3 | 4+\n1-6 | near | far", rolled("1d6", "columns: range"), "shoot")


@pytest.mark.parametrize(("kind", "labels"), [("odds", ["1:1", "2:1"]), ("range", ["≤1", "2+"])])
def test_strengths_do_not_go_on_to_a_table_with_no_use_for_them(tmp_path, kind, labels):
    pack = pack_of(tmp_path, block(rows(labels), f"rows: {kind}\nthen: {{b: melee}}"), MELEE)
    outcome = resolve(pack, "t", attack=4, defend=2, roll=5).outcome
    assert outcome == "b → Loser: Defender; Steps: 2"
    assert odds(pack, "t", attack=4, defend=2).odds[outcome] == Fraction(1, 3)


def test_each_table_of_a_chain_takes_what_it_can_use(tmp_path):
    first = block(rows(["1-3", "4-6"]), rolled("1d6", "then: {a: fire, b: morale}"))
    pack = pack_of(tmp_path, first, FIRE, MORALE)
    assert percents(pack, attack=4, defend=2) == {
        "a → hit": 50,
        "b → Green: rout; Elite: hold": 50,
    }
    assert resolve(pack, "t", column="Elite", roll=[4, 1]).outcome == "b → hold"
    assert refusal(pack, column="Elit").message == 't has no column "Elit".'


def test_a_roll_modifier_goes_to_the_first_roll_of_a_chain(tmp_path):
    first = block(rows(["1:1", "2:1"]), "rows: odds\nthen: {b: clash}")
    clash = block(rows(["1-3", "4+"]), rolled("1d6", "then: {b: melee}"), "clash")
    pack = pack_of(tmp_path, first, clash, MELEE)
    outcome = resolve(pack, "t", attack=4, defend=2, drm=1, roll=[3, 4]).outcome
    assert outcome == "b → b → Loser: Attacker; Steps: 1"


def test_a_roll_modifier_with_no_roll_to_change_is_refused(tmp_path):
    pack = table(tmp_path, rows(["1-3", "4+"]), "rows: range")
    assert refusal(pack, row=3, drm=1).message.startswith("a roll modifier cannot move a row")
    assert resolve(pack, "t", roll=3, drm=1).result == "b"


def test_odds_go_on_to_odds_on_either_axis_but_not_to_a_range(tmp_path):
    first = block(rows(["1:1", "2:1"]), "rows: odds\nthen: {a: shoot, b: fire}")
    pack = pack_of(tmp_path, first, FIRE, SHOOT)
    assert resolve(pack, "t", attack=4, defend=2).outcome == "b → hit"
    assert refusal(pack, attack=2, defend=2).message == "shoot needs a column."


def test_a_result_leads_to_every_table_that_it_names(tmp_path):
    first = block("Roll | Result\n1-6 | F, M", rolled("1d6", "then: {F: fire, M: melee}"))
    pack = pack_of(tmp_path, first, FIRE, MELEE)
    outcome = resolve(pack, "t", attack=2, defend=1, roll=[1, 1, 5]).outcome
    assert outcome == "F, M → hit → Loser: Defender; Steps: 2"
    assert odds(pack, "t", attack=2, defend=1).odds[outcome] == Fraction(1, 3)


def test_the_name_of_a_column_leads_nowhere(tmp_path):
    grid = "Roll | Melee | Fire\n1-3 | no | yes\n4-6 | Melee | no"
    pack = pack_of(tmp_path, block(grid, rolled("1d6", "then: {Melee: melee}")), MELEE)
    assert resolve(pack, "t", roll=1).then is None


def test_a_shift_passes_a_table_with_no_columns_and_moves_only_one(tmp_path):
    fire = "Roll | 1:1 | 2:1 | 3:1\n1-6 | x | y | z"
    pack = pack_of(
        tmp_path,
        block(rows(["1-3", "4-6"]), rolled("1d6", "then: {b: fire}")),
        block(fire, rolled("1d6", "then: {x: melee}"), "fire"),
        block(fire, rolled("1d6"), "melee"),
    )
    situation = {"attack": 4, "defend": 2, "shift": -1}
    assert percents(pack, **situation) == {"a": 50, "b → x → y": 50}
    assert percents(pack, "fire", **situation) == {"x → y": 100}
