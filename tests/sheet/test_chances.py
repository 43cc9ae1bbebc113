"""`build --odds`."""

from fractions import Fraction

import pytest

from aidgen.sheet.parts.chances import percent
from tests.pdfs import pack_of, printed, table, text_of


def with_odds(folder, *blocks):
    return text_of(printed(folder, pack_of(*blocks), odds=True))


def test_each_code_of_the_legend_gets_its_chance_by_column(tmp_path):
    block = table(
        "combat",
        "Roll | 1:1 | 2:1\n2-6 | A1 | -\n7 | - | D1\n8-12 | D1 | D2",
        rows={"dice": "2d6"},
        columns={"kind": "odds"},
        legend={"A#": "Attacker hit.", "D#": "Defender hit.", "-": "Nothing."},
    )
    assert "Attacker hit 42% 0% Defender hit 42% 58% Nothing 17% 42%" in with_odds(tmp_path, block)


def test_a_pack_names_its_own_outcomes_and_whose_part_of_a_result_counts(tmp_path):
    block = table(
        "combat",
        "Die | 1:1 | 2:1\n1-2 | 1/- | 1/1\n3-6 | -/1R | -/R",
        rows={"dice": "1d6"},
        split="attacker/defender",
        legend={"#": "Steps.", "R": "Retreat.", "-": "None."},
        chances=[{"title": "Defender bleeds", "codes": "#", "of": "defender"}],
    )
    assert "Defender bleeds 67% 33%" in with_odds(tmp_path, block)


def test_rolls_across_the_columns_bands_in_the_cells_and_gaps(tmp_path):
    across = table(
        "air", "Turn | 1-2 | 3-6\nEarly | No | Yes\nLate | No | No", columns={"dice": "d6"}
    )
    inside = table(
        "sky", "Sky | May | June\nFair | 1-4 | 1-9\nRain | 5-10 | 10", cells={"dice": "d10"}
    )
    gap = table("cut", "Die | Who\n1-2 | Red\n3-4 | Blue", rows={"dice": "d6"})
    text = with_odds(tmp_path, across, inside, gap, table("plain", "A | B\nx | y"))
    assert "No 33% 100% Yes 67% 0%" in text
    assert "Fair 40% 90% Rain 60% 10%" in text
    assert "Not on the table" in text and text.count("33%") == 4


def test_a_table_of_events_gets_a_column_of_chances(tmp_path):
    grid = "D6 | Blunder | Effect\n1 | Panic | Two moves to the rear\n2-6 | Drift | One to the left"
    text = with_odds(tmp_path, table("blunder", grid, rows={"dice": "d6"}))
    assert "Effect Chance 1 Panic Two moves to the rear 17% 2–6 Drift One to the left 83%" in text


def test_split_results_are_counted_by_side_and_not_also_whole(tmp_path):
    keys = {"rows": {"dice": "1d6"}, "split": "attacker/defender", "legend": {"#": "Steps."}}
    text = with_odds(
        tmp_path, table("crt", "Die | 1:1 | 2:1\n1-2 | 2/- | 1/1\n3-6 | -/1 | -/1", **keys)
    )
    assert "# (attacker) 33% 33% # (defender) 67% 100% Results (attacker/defender)" in text


def test_rows_that_overlap_each_have_their_chance_if_the_table_says_that_all_apply(tmp_path):
    grid = "Die | Day | Night\n1-4 | Miss | Miss\n5+ | Hit | Miss\n4+ | Jam | Jam"
    meant = table("meant", grid, rows={"dice": "d6", "overlap": "yes"})
    text = with_odds(tmp_path, meant, table("unclear", grid, rows={"dice": "d6"}))
    assert "Miss 67% 100% Jam 50% 50% Hit 33% 0% Every row" in text
    assert text.count("Chance") == 1


def test_a_result_is_named_as_the_table_prints_it(tmp_path):
    grid = "Die | Day | Night\n1-3 | X | Y\n4-6 | Y | Y"
    block = table("fire", grid, rows={"dice": "d6"}, print_as={"X": "Out"})
    assert "Out 50% 0% Y 50% 100%" in with_odds(tmp_path, block)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/216", "<1%"), ("1/8", "13%"), ("215/216", ">99%"), ("1", "100%")],
)
def test_rounding_never_makes_a_chance_impossible_or_certain(chance, shown):
    assert percent(Fraction(chance)) == shown
