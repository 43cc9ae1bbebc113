"""A source that lays its tables out otherwise, or has other lines or tables than the pack."""

import json

import pytest

from tests.compare.sources import COMBAT, PACK, against, compared, rows_of, said, tabbed


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "source",
    [
        COMBAT.replace("≤1", "1 or less").replace("5+", "5 or more").replace("1:2", "1-2"),
        """
        Roll | ≤1 | 2  | 3  | 4  | 5+
        1:2  | A2 | A1 | A1 | -  | DR
        1:1  | A1 | A1 | -  | DR | D1
        2:1  | A1 | -  | DR | D1 | D2
        """,
        """
        Roll | 2:1 | 1:1 | 1:2
        5+   | D2  | D1  | DR
        4    | D1  | DR  | -
        3    | DR  | -   | A1
        2    | -   | A1  | A1
        ≤1   | A1  | A1  | A2
        """,
        """
        Roll | 1:2 | 1:1 | 2:1 | Roll | 1:2 | 1:1 | 2:1
        ≤1   | A2  | A1  | A1  | 4    | -   | DR  | D1
        2    | A1  | A1  | -   | 5+   | DR  | D1  | D2
        3    | A1  | -   | DR  |      |     |     |
        """,
        """
        Roll | Odds |     |
             | 1:2  | 1:1 | 2:1
        ≤1   | A2   | A1  | A1
        2    | A1   | A1  | -
        3    | A1   | -   | DR
        4    | -    | DR  | D1
        5+   | DR   | D1  | D2
        """,
    ],
    ids=["other labels", "turned", "reversed", "folded", "two header rows"],
)
def test_another_layout_is_the_same_table(tmp_path, source):
    assert against(tmp_path, tabbed(source, "Chart 4")) == []
    assert compared(tmp_path) == {"combat": 15}
    changed = against(tmp_path, tabbed(source.replace("A2", "AE"), "Chart 4"))
    assert [finding.at for finding in changed] == [("combat", "≤1", "1:2")]


def test_a_lost_row_and_a_lost_column_are_one_finding_each(tmp_path):
    source = """
        Roll | 1:2 | 1:1 | 2:1 | 3:1
        ≤1   | A2  | A1  | A1  | -
        2    | A1  | A1  | -   | DR
        4    | -   | DR  | D1  | D2
        5+   | DR  | D1  | D2  | D2
        9    | D3  | D3  | D3  | D3
    """
    assert said(against(tmp_path, tabbed(source))) == [
        'combat: the pack has no column "3:1" (rules.txt:3).',
        'combat: the table at rules.txt:3 has no row "3".',
        'combat: the pack has no row "9 | D3 | D3 | D3 | D3" (rules.txt:8).',
    ]
    narrow = "\n".join(line.rpartition("|")[0] for line in COMBAT.split("\n"))
    assert said(against(tmp_path, tabbed(narrow))) == [
        'combat: the table at rules.txt:3 has no column "2:1".'
    ]


def test_results_swapped_under_their_labels_differ(tmp_path):
    swapped = COMBAT.replace("1:1 | 2:1", "2:1 | 1:1")
    assert len(against(tmp_path, tabbed(swapped))) == 8


def test_column_labels_are_compared_though_none_agrees(tmp_path):
    source = COMBAT.replace("Roll | 1:2 | 1:1 | 2:1", "Roll | Odds | |\n | 3:1 | 4:1 | 5:1")
    found = against(tmp_path, tabbed(source))
    assert [finding.at[-1] for finding in found] == ["1:2", "1:1", "2:1"]


def test_a_column_label_left_blank_differs(tmp_path):
    (finding,) = against(tmp_path, tabbed(COMBAT), PACK.replace("| 2:1", "|"))
    assert finding.message.endswith('reads "", but rules.txt:3 has "2:1".')


def test_a_table_that_the_source_divides_is_compared_whole(tmp_path):
    left = "\n".join(line.rpartition("|")[0] for line in COMBAT.split("\n"))
    right = "\n".join(f"{row[0]} | {row[3]}" for row in rows_of(COMBAT))
    source = tabbed(left, "Combat") + "Some words.\n\n" + tabbed(right, "Combat at high odds")
    assert against(tmp_path, source) == []
    assert compared(tmp_path) == {"combat": 15}


def test_both_printings_of_a_table_are_compared(tmp_path):
    source = (
        tabbed(COMBAT, "Combat") + "More rules.\n\n" + tabbed(COMBAT.replace("A2", "A3"), "Combat")
    )
    assert said(against(tmp_path, source)) == [
        'combat, roll ≤1 at 1:2 reads "A2", but rules.txt:15 has "A3".'
    ]


def test_a_table_that_the_pack_lacks_is_listed_though_it_looks_like_another(tmp_path):
    naval = COMBAT.replace("A2", "AE").replace("D2", "DE")
    (finding,) = against(tmp_path, tabbed(naval, "Naval Battles") + tabbed(COMBAT))
    assert (finding.code, finding.severity, finding.line) == ("missing-table", "warning", 3)
    assert finding.message.startswith('the pack lacks "Naval Battles" (5 rows')


def test_a_source_with_nothing_to_compare_does_not_pass_in_silence(tmp_path):
    (finding,) = against(tmp_path, "Only prose stands here.\n")
    assert finding.message == (
        "nothing was compared with this source: it has no table, and no passage restates a figure."
    )


def test_a_table_of_modifiers_is_compared_with_the_list(tmp_path):
    source = "Situation | DRM\nAttacker has armor | +1\nDefender is dug in | -2"
    (finding,) = against(tmp_path, tabbed(source, "Modifiers"))
    assert finding.message == 'combat, modifiers, 2, roll reads "-1", but rules.txt:5 has "-2".'


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Roll | Sky\n1-3 | Fair\n4-6 | Rain", "Roll | Sky\n1-3 | Fair\n4-6 | Snow"),
        ("Roll | Loss\n1-2 | 0\n3-4 | 1\n5-6 | 2", "Roll | Loss\n1-2 | 0\n3-4 | 1\n5-6 | 3"),
        ("Unit | Cost\nTank | 3", "Unit | Cost\nTank | 4"),
    ],
)
def test_a_small_table_with_a_changed_result_is_compared_whatever_its_title(tmp_path, ours, theirs):
    pack = json.dumps({"title": "G", "blocks": [{"id": "t", "title": "Storms", "grid": ours}]})
    (finding,) = against(tmp_path, tabbed(theirs, "Seasonal Effects"), pack)
    assert (finding.code, finding.at[1]) == ("mismatch", rows_of(ours)[-1][0])


def test_a_small_table_that_shares_only_its_rolls_is_another_table(tmp_path):
    grid = "Roll | Result\n1-3 | Fair\n4-6 | Rain"
    pack = json.dumps({"title": "G", "blocks": [{"id": "t", "title": "Storms", "grid": grid}]})
    found = against(tmp_path, tabbed("Roll | Result\n1-3 | Rout\n4-6 | Hold", "Morale"), pack)
    assert sorted(finding.code for finding in found) == ["missing-table", "not-compared"]


def test_a_line_of_odds_that_the_pack_lacks_is_a_difference(tmp_path):
    source = COMBAT.replace("    Roll |", "    Woods | 1:1 | 2:1 | 3:1\n    Roll |")
    assert said(against(tmp_path, tabbed(source))) == [
        'combat: the pack has no row "Woods | 1:1 | 2:1 | 3:1" (rules.txt:3).'
    ]


def test_a_row_that_the_source_lacks_is_reported_though_an_erratum_changed_it(tmp_path):
    source = tabbed(COMBAT.replace("    2    | A1  | A1  | -\n", ""))
    errata = '- {at: [combat, "2", "2:1"], was: "-", now: EX, why: A misprint.}'
    assert said(against(tmp_path, source, errata_yaml=errata)) == [
        'combat: the table at rules.txt:3 has no row "2".'
    ]


def test_modifiers_are_not_paired_by_their_amounts_alone(tmp_path):
    source = tabbed(COMBAT) + tabbed("Event | DRM\nFull moon | +1\nHeavy rain | -1", "Night")
    assert [finding.code for finding in against(tmp_path, source)] == ["missing-table"]
