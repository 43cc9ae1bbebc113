"""Second readings, as people type them and spreadsheets save them."""

import json
import random

import pytest

from aidgen.api.check import check
from tests.helpers import write_pack
from tests.lookups import found, rolled, table

GRID = """
    Roll | 1:1 | 2:1
    ≤2   | A   | A
    3-4  | A   | D
    5+   | D   | D
"""
KEYS = rolled("1d6", "columns: odds\n")


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


SPANNED = """
    Terrain | Cost | <<
    ^^      | Foot | Tank
    Clear   | 1,5  | 1
    Woods   | 2    | 4
    Lake    | No   | <<
"""


@pytest.mark.parametrize(
    "reading",
    [
        "Terrain\tCost\n\tFoot\tTank\nClear\t1,5\t1\nWoods\t2\t4\nLake\tNo",
        'Terrain,Cost,<<\n^^,Foot,Tank\nClear, "1,5", 1\nWoods,2,4\nLake,No,<<',
        "Chart 3;;\n\nTerrain;Foot;Tank;\nclear;1,5;1;\n;;\nWoods;2;4;\nLake;No;No;\nPage 7;box",
        "sep=;\n;Clear;1,5;1\n;Woods;2;4\n;Lake;No;",
        "|Terrain|Foot|Tank|\n|---|---|---|\n| Clear | 1,5 | 1 |\n|Woods|2|4|\n|Lake|No||",
    ],
)
def test_a_reading_however_it_was_saved(tmp_path, reading):
    assert found(table(tmp_path, SPANNED, "reading: r.csv", r_csv=reading)) == []
    [wrong] = check(table(tmp_path, SPANNED.replace("| 4", "| 3"), "reading: r.csv")).findings
    assert (wrong.code, wrong.line, wrong.at) == ("mismatch", 10, ("t", "Woods", "Tank"))


@pytest.mark.parametrize(
    ("reading", "message"),
    [
        ("Roll,1:1,2:1\n≤2,A,A\n5+,D,D", 'r.csv:1 has no row "3-4"'),
        (
            "Roll,1:1,2:1\n≤2,A,A\n3-4,A,D\n5+,D,D\n9,D,E",
            'the pack has no row "9 | D | E" (game/r.csv:5)',
        ),
        ("Roll,2:1\n≤2,A\n3-4,D\n5+,D", 'r.csv:1 has no column "1:1"'),
        ("Roll,1:1,2:1\n≤2,A,A\n3-5,A,D\n5+,D,D", 'reads "3-4", but game/r.csv:3 has "3-5"'),
        ("Roll,1:1,2:1\n≤2,A,A\n3-4,A,\n5+,D,D", 'reads "D", but game/r.csv:3 has an empty cell'),
        ("Roll,1:1,2:1\n≤2,A,A\n3-4,A,d\n5+,D,D", 'reads "D", but game/r.csv:3 has "d"'),
        ("\n", "bad-reading: this reading is empty"),
    ],
)
def test_a_reading_that_differs_gives_one_finding(tmp_path, reading, message):
    [finding] = found(table(tmp_path, GRID, KEYS + "reading: r.csv", r_csv=reading))
    assert message in finding


def test_a_reading_is_of_the_source_and_covers_only_what_it_read(tmp_path):
    errata = '- {at: [t, 3-4, "1:1"], was: A, now: D}'
    reading = "Roll,1:1,2:1\n≤2,?,A\n3-4,A,D\n5+,D,D"
    report = check(
        table(tmp_path, GRID, KEYS + "reading: r.csv", r_csv=reading, errata_yaml=errata)
    )
    [coverage] = report.coverage
    assert report.findings == ()
    assert coverage.unchecked(coverage.cells) == [("t", "≤2", "1:1"), ("t", "3-4", "1:1")]


def test_a_reading_keeps_the_shape_of_the_source_when_errata_add_a_row(tmp_path):
    errata = "- {at: [t, rows], add: Hill | 3, after: Clear}"
    grid = "Terrain | Cost\nClear | 1\nWoods | 2"
    reading = "Terrain,Cost\nClear,1\nWoods,4"
    report = check(table(tmp_path, grid, "reading: r.csv", r_csv=reading, errata_yaml=errata))
    assert [(f.code, f.at) for f in report.findings] == [("mismatch", ("t", "Woods", "Cost"))]
    assert report.coverage[0].unchecked(report.coverage[0].cells) == [("t", "Hill", "Cost")]


@pytest.mark.parametrize("name", ["pack.yaml", "copy.csv"])
def test_the_packs_own_file_is_no_reading(tmp_path, name):
    pack = table(tmp_path, GRID, KEYS + f"reading: {name}")
    (pack / "copy.csv").write_bytes((pack / "pack.yaml").read_bytes())
    report = check(pack)
    assert [f.code for f in report.findings] == ["bad-reading"]
    assert report.evidence_for(("t", "5+", "2:1")) == []


@pytest.mark.parametrize(
    ("typed", "wrong"),
    [("? 12 +1", False), ("? 12 1", False), ("? 1 12", True), ("? 12 -1", True), ("? 12", True)],
)
def test_a_cell_in_other_words_is_compared_by_its_numbers(tmp_path, typed, wrong):
    grid = "Unit | Rule\nGuards | Within 12 cm, they get +1\nMilitia | None"
    report = check(table(tmp_path, grid, "reading: r.csv", r_csv=f"?,?\n?,{typed}\n?,?"))
    assert [f.at for f in report.findings] == [("t", "Guards", "Rule")] * wrong
    assert [one.whole for one in report.evidence_for(("t", "Guards", "Rule"))] == [False]
    assert report.evidence_for(("t", "Militia", "Rule")) == []


@pytest.mark.parametrize("typed", ["Within 1 hex", "Within **{reach}** {reach|hex|hexes}"])
def test_a_cell_of_prose_may_be_read_as_it_prints_or_as_it_was_typed(tmp_path, typed):
    grid = [["Unit", "Rule"], ["Guards", {"text": "Within **{reach}** {reach|hex|hexes}"}]]
    block = {"id": "t", "title": "T", "grid": grid, "values": {"reach": 1}, "reading": "r.csv"}
    pack = json.dumps({"title": "G", "blocks": [block]})
    assert found(write_pack(tmp_path, pack, r_csv=f"Unit,Rule\nGuards,{typed}")) == []


def random_reading(seed):
    """A table of few and repeated texts, and a true reading of it with some cells not read."""
    chance = random.Random(seed)
    width, header = chance.randint(2, 5), chance.randint(0, 2)
    results = chance.choice([["A", "D", "-"], ["1", "2", "3", ""], ["Hit", "No effect", "2 hexes"]])
    labels = chance.choice(
        [["1", "2", "3", "4", "5", "6"], ["G", "G", "Woods", "Town", "G", "Hill"]]
    )
    heads = chance.choice([["1", "2", "3", "4"], ["Foot", "Tank", "Foot", "Tank"]])
    grid = [["Kind", *["Cost"] * (width - 1)], ["Roll", *heads[: width - 1]]][2 - header :]
    grid += [
        [label, *chance.choices(results, k=width - 1)] for label in labels[: chance.randint(1, 6)]
    ]
    unread = chance.choice([0, 0, 0.2, 0.6])
    reading = [["?" if chance.random() < unread else cell for cell in row] for row in grid]
    return grid, header, reading[chance.choice([0, 0, header]) :], chance


@pytest.mark.parametrize("seeds", [40, pytest.param(3000, marks=pytest.mark.long)])
def test_a_true_reading_passes_and_one_slip_is_found_at_its_cell(tmp_path, seeds):
    def faults(grid, header, reading):
        block = {"id": "t", "title": "T", "grid": grid, "header": header, "reading": "r.csv"}
        typed = "\n".join(",".join(row) for row in reading)
        pack = write_pack(tmp_path, json.dumps({"title": "G", "blocks": [block]}), r_csv=typed)
        return [f for f in check(pack).findings if f.code in ("mismatch", "reworded", "rearranged")]

    for seed in range(seeds):
        grid, header, reading, chance = random_reading(seed)
        assert faults(grid, header, reading) == [], seed
        r, c = -chance.randint(1, len(grid) - header), chance.randrange(1, len(grid[0]))
        reading[r][c] = "X9"
        found = faults(grid, header, reading)
        assert [f'reads "{grid[r][c]}"' in f.message for f in found] == [True], seed


@pytest.mark.parametrize(
    ("reading", "wrong"),
    [
        ("?,?,?\n?,D,D\n?,A,D\n?,A,A", ["≤2", "≤2", "5+", "5+"]),
        ("≤2,A,A\n3-4,D,A\n5+,D,D", ["3-4", "3-4"]),
    ],
    ids=["rows", "columns"],
)
def test_lines_whose_labels_were_not_read_are_known_by_their_places(tmp_path, reading, wrong):
    report = check(table(tmp_path, GRID, KEYS + "reading: r.csv", r_csv=reading))
    assert [(f.code, f.at[1]) for f in report.findings] == [("mismatch", row) for row in wrong]
