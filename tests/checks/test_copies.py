"""Evidence that is only the card again."""

from pathlib import Path
from textwrap import dedent, indent

import pytest

from aidgen.api.check import check
from tests.helpers import run
from tests.lookups import block, pack_of, rolled, table

GRID = """
    Roll | 1:1 | 2:1
    1-2  | A   | A
    3-4  | A   | D
    5-6  | D   | E
"""
KEYS = rolled("1d6", "columns: odds\n")
HEAD = "import functools, pathlib, aidgen\nfrom aidgen.rules import predicts, states\n"
RULE = """
@predicts("t")
def rule(roll, odds):
    return "AADE"[(roll - 1) // 2 + (odds > 1)]
"""
LOOKUP = """
@predicts("t")
def f(roll, odds):
    return aidgen.resolve(pack(), "t", roll=roll, column=f"{odds}:1").result
"""
LOAD = "aidgen.load_pack(pathlib.Path(__file__).parent)"


def outcome(pack, **options):
    """The messages about evidence, and the sources that were counted."""
    report = check(pack, run_rules=True, **options)
    assert {finding.code for finding in report.findings} <= {"no-evidence", "unchecked"}
    said = [finding.message for finding in report.findings if finding.code == "no-evidence"]
    return said, [one.source for own in report.coverage for one in own.evidence]


def with_reading(folder, text, grid=GRID, keys=KEYS):
    return table(folder, grid, f"{keys}\nreading: t.csv", t_csv=text)


def test_an_export_is_no_reading_even_in_the_audit(tmp_path):
    pack = with_reading(tmp_path, "")
    exported = run("export", pack, "t", "-o", tmp_path).stdout.strip()
    Path(exported).replace(pack / "t.csv")
    said = "this reading is the table as aidgen export writes it, so it is no evidence for t."
    assert outcome(pack) == ([said], [])
    assert "reading" not in {trial.noticed_by for trial in check(pack, audit=True).audit}


def test_a_grid_pasted_from_the_pack_is_no_reading(tmp_path):
    pack = with_reading(tmp_path, "")
    (pack / "t.csv").write_text(indent(dedent(GRID), " " * 6).lstrip(), encoding="utf-8")
    said, counted = outcome(pack)
    assert "is lines of the pack's own file" in said[0] and not counted
    assert len(check(pack, audit=True).survivors()) >= 6


@pytest.mark.parametrize("text", [dedent(GRID), "Roll,1:1,2:1\n1-2,A,A\n3-4,A,D\n5-6,D,E\n"])
def test_a_faultless_transcription_is_no_copy(tmp_path, text):
    assert outcome(with_reading(tmp_path, text)) == ([], ["reading t.csv"])


@pytest.mark.parametrize(
    "pack", [f"PACK = {LOAD}\npack = lambda: PACK", f"pack = functools.cache(lambda: {LOAD})"]
)
def test_rules_that_read_the_pack_are_no_evidence_even_in_the_audit(tmp_path, pack):
    pack = table(tmp_path, GRID, KEYS, rules_py=HEAD + pack + LOOKUP)
    assert outcome(pack) == (["rules.py reads pack.yaml, so f is no evidence for t."], [])
    assert "rules" not in {
        trial.noticed_by for trial in check(pack, run_rules=True, audit=True).audit
    }


def test_a_rule_is_not_blamed_for_what_its_neighbour_read(tmp_path):
    rules = f"{HEAD}pack = functools.cache(lambda: {LOAD}){LOOKUP}" + RULE.replace('"t"', '"u"')
    pack = pack_of(tmp_path, block(GRID, KEYS), block(GRID, KEYS, "u"), rules_py=rules)
    assert outcome(pack) == (["rules.py reads pack.yaml, so f is no evidence for t."], ["rules.py"])


def test_a_rule_may_read_a_file_of_its_own(tmp_path):
    rules = HEAD + RULE.replace('"AADE"', 'pathlib.Path(__file__).with_name("s.txt").read_text()')
    assert outcome(table(tmp_path, GRID, KEYS, rules_py=rules, s_txt="AADE")) == ([], ["rules.py"])


@pytest.mark.parametrize(
    "cell",
    [
        '[["A", "A"], ["A", "D"], ["D", "E"]][row][odds > 1]',
        '{1: ("A", "A", "D"), 2: ("A", "D", "E")}[odds][row]',
        '["A A".split(), "A D".split(), "D E".split()][row][odds > 1]',
    ],
)
def test_a_function_that_is_the_table_again_is_not_counted_but_still_compared(tmp_path, cell):
    rules = (
        f'{HEAD}@predicts("t")\ndef f(roll, odds):\n    row = (roll - 1) // 2\n    return {cell}'
    )
    pack = table(tmp_path, GRID, KEYS, rules_py=rules)
    assert outcome(pack) == (["f lists the cells of t again, so it is no evidence."], [])
    assert check(pack, run_rules=True).passes(strict=True)
    pack = table(tmp_path, GRID.replace("D   | E", "D   | D"), KEYS, rules_py=rules)
    assert [finding.code for finding in check(pack, run_rules=True).findings] == ["mismatch"]


def test_an_export_is_no_source_either(tmp_path):
    pack = table(tmp_path, GRID, KEYS)
    exported = run("export", pack, "t", "-o", tmp_path).stdout.strip()
    report = check(pack, against=exported)
    assert [finding.code for finding in report.findings] == ["no-evidence", "not-compared"]
    assert [one for own in report.coverage for one in own.evidence] == []
