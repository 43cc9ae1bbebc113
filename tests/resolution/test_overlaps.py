"""Bands that overlap on purpose, so that several results apply."""

from fractions import Fraction

import pytest

from aidgen import AidgenError
from aidgen.api.check import check
from aidgen.api.resolve import odds, resolve
from tests.lookups import block, found, pack_of, rolled, table
from tests.resolution.forms import MORALE, refusal, rows, spreads

MOVE = """
    Roll | Result
    6-   | Miss
    7-9  | Weak hit
    10+  | Strong hit
    7+   | Boon
"""


def test_an_overlap_names_the_way_to_declare_it(tmp_path):
    pack = table(tmp_path, MOVE, rolled("2d6"))
    mends = [refusal(pack, roll=8).mend, *(finding.mend for finding in check(pack).findings)]
    assert len(mends) == 3 and all('"overlap: yes" under "rows"' in mend for mend in mends)


def test_every_matching_row_applies_where_the_table_says_so(tmp_path):
    keys = "rows: {dice: 2d6, overlap: yes}\nexamples: [{roll: 8, expect: Weak hit + Boon}]"
    pack = table(tmp_path, MOVE, keys)
    assert found(pack) == []
    hit = resolve(pack, "t", roll=11)
    assert (hit.result, hit.row) == ("Strong hit + Boon", "10+, 7+")
    assert resolve(pack, "t", row=8).result == "Weak hit + Boon"
    assert resolve(pack, "t", row="7+").result == "Boon"
    assert odds(pack, "t").odds == {
        "Miss": Fraction(15, 36),
        "Weak hit + Boon": Fraction(15, 36),
        "Strong hit + Boon": Fraction(6, 36),
    }
    assert [36 * share for share in spreads(pack)[0].shares.values()] == [15, 15, 6, 21]


def test_a_row_among_several_leads_on_and_a_gap_among_them_is_still_a_gap(tmp_path):
    keys = "rows: {dice: 1d6, overlap: yes}\nthen: {c: morale}"
    pack = pack_of(tmp_path, block(rows(["1", "3+", "6"]), keys), MORALE)
    assert resolve(pack, "t", column="Green", roll=[6, 1]).outcome == "b + c → rout"
    assert found(pack) == ["gap: t: no row covers roll 2."]


def test_a_roll_again_does_not_swallow_the_other_rows_that_apply(tmp_path):
    pack = table(tmp_path, rows(["1-5", "6", "6"]), "rows: {dice: 1d6, overlap: yes}\nthen: {c: t}")
    assert resolve(pack, "t", roll=[6, 1]).outcome == "b + c → a"
    with pytest.raises(AidgenError, match="circle"):
        odds(pack, "t")


def test_bands_in_cells_may_overlap_too(tmp_path):
    grid = "Sky | May | June\nSun | 1-3 | 1-5\nRain | 4-6 | 6\nWind | 3-4 | 1"
    pack = table(tmp_path, grid, "cells: {dice: 1d6, overlap: yes}")
    assert resolve(pack, "t", column="May", roll=4).result == "Rain + Wind"
    assert found(pack) == []


def test_a_function_gives_all_the_results_that_apply(tmp_path):
    rules = (
        "from aidgen.rules import predicts\n"
        "@predicts('t')\n"
        "def move(roll):\n"
        "    return 'Miss' if roll < 7 else f\"{'Weak' if roll < 10 else 'Great'} hit + Boon\"\n"
    )
    pack = table(tmp_path, MOVE, "rows: {dice: 2d6, overlap: yes}", **{"rules.py": rules})
    [mismatch] = found(pack, run_rules=True)
    assert '"Strong hit"' in mismatch
