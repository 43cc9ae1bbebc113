"""A reading, a source and another edition are compared in one way, and give one answer."""

import json
import random

import pytest

from aidgen.api.check import check
from aidgen.api.diff import diff
from aidgen.compare import tables
from tests.helpers import write_pack

COMBAT = """
    Roll | 1:2 | 1:1 | 2:1
    ≤3   | A2  | A1  | No effect
    4    | A1  | -   | DR
    5    | -   | DR  | D1
    6+   | DR  | D1  | D2
"""
ROLLED = {"rows": {"dice": "1d6"}, "columns": {"kind": "odds"}}


def rows_of(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().split("\n")]


def pack(folder, *blocks):
    folder.mkdir()
    return write_pack(folder, json.dumps({"title": "Ford", "blocks": blocks}))


def typed(path, rows, title=""):
    path.write_text(title + "".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def answers(folder, ours, theirs, **keys):
    """For each of the three: where the tables differ, and whether their order does."""
    block = {"id": "t", "title": "Combat", "grid": ours, **keys}
    read = pack(folder / "read", block | {"reading": "r.tsv"})
    typed(read / "r.tsv", theirs)
    old = pack(folder / "old", block)
    source = typed(folder / "rules.md", theirs, "# Combat\n\n")
    found = []
    for report in (check(read), check(old, against=source)):
        places = [f.at[1:] for f in report.findings if f.code in ("mismatch", "reworded")]
        found.append((sorted(places), [f.code for f in report.findings].count("rearranged")))
    if theirs[0][1:] == [row[0] for row in ours[1:]]:
        block |= {"rows": keys["columns"], "columns": keys["rows"]}
    changes = diff(old, pack(folder / "new", block | {"grid": theirs})).changes
    moves = [change for change in changes if change.kind == "moved"]
    found.append((sorted(change.at[1:] for change in changes if change not in moves), len(moves)))
    return found


def test_halves_with_an_empty_column_between_them_are_read_as_one_run(tmp_path):
    header, *body = ours = rows_of(COMBAT)
    block = {"id": "t", "title": "Combat", "grid": ours, "reading": "r.tsv", **ROLLED}
    halves = zip([header, *body[:2]], [header, *body[2:]], strict=True)
    read = pack(tmp_path / "read", block)
    typed(read / "r.tsv", [[*one, "", *other] for one, other in halves])
    assert {finding.code for finding in check(read).findings} <= {"pattern"}


def swapped(rows):
    return [*rows[:2], rows[3], rows[2], rows[4]]


def turned(rows):
    return [list(line) for line in zip(*rows, strict=True)]


@pytest.mark.parametrize(
    "rearrange",
    [
        swapped,
        lambda rows: [rows[0], *rows[:0:-1]],
        lambda rows: [[row[0], row[2], row[1], row[3]] for row in rows],
        turned,
    ],
    ids=["two rows swapped", "reversed", "two columns swapped", "turned"],
)
@pytest.mark.parametrize("slip", ["D2", "D3"])
def test_another_order_is_said_once_and_hides_no_changed_cell(tmp_path, rearrange, slip):
    theirs = rearrange(rows_of(COMBAT.replace("D2", slip)))
    differing = [("6+", "2:1")] * (slip != "D2")
    assert answers(tmp_path, rows_of(COMBAT), theirs, **ROLLED) == [(differing, 1)] * 3


@pytest.mark.parametrize(
    ("was", "now", "keys"),
    [
        ("≤3", "<=3", {}),
        ("≤3", "3 or less", ROLLED),
        ("1:2", "1-2", ROLLED),
        ("No effect", "NO EFFECT.", {}),
    ],
)
def test_another_spelling_is_no_difference(tmp_path, was, now, keys):
    theirs = rows_of(COMBAT.replace(was, now))
    assert answers(tmp_path, rows_of(COMBAT), theirs, **keys) == [([], 0)] * 3


@pytest.mark.parametrize(
    ("was", "now", "keys"),
    [
        ("DR", "Dr", {}),
        ("DRt", "DRT", {}),
        ("Elim", "ELIM", {"legend": {"Elim": "One unit.", "ELIM": "The whole stack."}}),
        ("2", "②", {}),
        ("21", "2₁", {}),
        ("1, 5", "1.5", {}),
    ],
)
def test_what_only_looks_the_same_differs(tmp_path, was, now, keys):
    ours, theirs = (rows_of(COMBAT.replace("D2", cell)) for cell in (was, now))
    assert answers(tmp_path, ours, theirs, **keys) == [([("6+", "2:1")], 0)] * 3


@pytest.mark.parametrize(("stated", "count"), [("Dx2, <=3", 0), ("Dx3, <=3", 2)])
def test_an_example_and_a_rule_are_held_to_the_same_sameness(tmp_path, stated, count):
    examples = [{"roll": 1, "expect": stated}]
    grid = [["Roll", "Result"], ["1-6", "D×2, ≤3"]]
    block = {"id": "t", "title": "T", "rows": {"dice": "1d6"}, "grid": grid, "examples": examples}
    game = pack(tmp_path / "game", block)
    rule = f"from aidgen.rules import predicts\n@predicts('t')\ndef t(roll): return {stated!r}"
    (game / "rules.py").write_text(rule)
    report = check(game, run_rules=True)
    assert [f.code for f in report.findings if f.severity == "error"] == ["mismatch"] * count


@pytest.mark.parametrize(
    ("kind", "was", "now"),
    [("range", "0-6 cm", '0-6"'), ("odds", "50-99%", "50-74%"), ("range", "0-6*", "0-6")],
)
def test_a_label_that_is_looked_up_alike_differs_by_its_unit_or_its_end(tmp_path, kind, was, now):
    last = "7+" if kind == "range" else "100%"
    ours, theirs = (rows_of(f"Band | Fire\n{label} | Hit\n{last} | Miss") for label in (was, now))
    assert answers(tmp_path, ours, theirs, rows={"kind": kind}) == [([(was, "Band")], 0)] * 3


def test_a_lost_row_is_one_difference(tmp_path):
    rows = rows_of(COMBAT)
    assert answers(tmp_path, rows, [*rows[:2], *rows[3:]], **ROLLED) == [
        ([("4", "Roll")], 0),
        ([("4", "Roll")], 0),
        ([("rows", "4")], 0),
    ]


def test_a_row_that_a_list_of_one_column_gains_is_a_difference(tmp_path):
    ours = [["Units"], ["Guards"], ["Hussars"], ["Militia"]]
    read = pack(tmp_path / "a", {"id": "t", "title": "Units", "grid": ours, "reading": "r.tsv"})
    typed(read / "r.tsv", [*ours[:2], ["Lancers"], *ours[2:]])
    assert 'the pack has no row "Lancers"' in check(read).findings[0].message


def many_tables(count):
    """Combat tables with the same labels and the same few results, so all look alike."""
    chosen = random.Random(1).choices
    results = ["AE", "A1", "AR", "NE", "DR", "D1", "DE"]
    head = ["Roll", "1:2", "1:1", "2:1", "3:1"]
    return [[head, *([roll, *chosen(results, k=4)] for roll in "123456")] for _ in range(count)]


def test_tables_are_paired_by_their_cells_and_not_each_with_each(tmp_path, monkeypatch):
    grids = many_tables(30)
    old = pack(
        tmp_path / "old",
        *({"id": f"a{n}", "title": "Fire", "grid": g} for n, g in enumerate(grids)),
    )
    for grid in grids:
        grid[3][2] = "EX"
    grids.reverse()
    source = tmp_path / "rules.md"
    source.write_text(
        "".join("# Chart\n\n" + "".join("\t".join(r) + "\n" for r in g) + "\n" for g in grids)
    )
    aligned, align = [], tables.align
    monkeypatch.setattr(tables, "align", lambda *pair: aligned.append(pair) or align(*pair))
    expected = [(f"a{n}", "3", "1:1") for n in range(30)]
    found = [f.at for f in check(old, against=source).findings if f.code != "pattern"]
    assert (sorted(found), len(aligned) < 60) == (sorted(expected), True)
    blocks = ({"id": f"b{n}", "title": "Melee", "grid": g} for n, g in enumerate(grids))
    changes = diff(old, pack(tmp_path / "new", *blocks)).changes
    assert [change.at for change in changes if len(change.at) == 3] == expected


def test_a_table_with_the_same_labels_both_ways_differs_if_it_is_turned(tmp_path):
    ours = rows_of("Size | 1 | 2\n1 | Hold | Flee\n2 | Push | Hold")
    block = {"id": "t", "title": "Shock", "grid": ours}
    source = typed(tmp_path / "rules.md", turned(ours), "# Shock\n\n")
    old = pack(tmp_path / "old", block)
    found = [f.at for f in check(old, against=source).findings]
    changes = diff(old, pack(tmp_path / "new", block | {"grid": turned(ours)})).changes
    assert found == [change.at for change in changes] == [("t", "1", "2"), ("t", "2", "1")]
