import json
import subprocess
import sys
from pathlib import Path

import pytest

from aidgen.api.check import check
from aidgen.checks import layers, runner
from tests.helpers import SHARED, needs_shared, run
from tests.lookups import found, rolled, table

GRID = """
    Roll | 1:1 | 2:1
    ≤2   | A   | A
    3-4  | A   | D
    5+   | D   | D
"""
KEYS = rolled(
    "1d6",
    """
    columns: odds
    values: {reach: 5}
    text: Within {reach} hexes.
    caps: {roll: ±2}
    modifiers:
      - {id: armor, roll: +1, when: Armor}
      - {id: river, attack: x1/2, when: River}
    """,
)
HEAD = "from aidgen.rules import predicts, states\n"
RULES = (
    HEAD + '@predicts("t")\ndef f(roll, odds):\n    return "D" if roll + 2 * odds > 6 else "A"\n'
)


def with_rules(folder, rules=RULES, grid=GRID, **files):
    return table(folder, grid, KEYS, rules_py=rules, **files)


def test_a_wrong_cell_is_named_with_its_line_and_both_values(tmp_path):
    pack = with_rules(tmp_path, grid=GRID.replace("3-4  | A   | D", "3-4  | D   | A"))
    first, second = (f for f in check(pack, run_rules=True).findings if f.code == "mismatch")
    assert first.message == 't, roll 3-4 at 1:1 reads "D", but rules.py gives "A" for f(3, 1).'
    assert (second.file.name, second.line, second.at) == ("pack.yaml", 9, ("t", "3-4", "2:1"))


@pytest.mark.parametrize(
    ("roll", "is_tried"), [(1, True), (4, True), (7, True), (0, False), (8, False)]
)
def test_every_value_that_play_can_reach_is_tried(tmp_path, roll, is_tried):
    rules = HEAD + f'@predicts("t")\ndef f(roll, odds):\n    return "X" if roll == {roll} else None'
    assert len(found(with_rules(tmp_path, rules), run_rules=True)) == 2 * is_tried


def test_rules_run_only_when_asked_and_leave_no_files(tmp_path):
    pack = with_rules(
        tmp_path, f"open({str(tmp_path / 'ran')!r}, 'w').close()\nprint('hi')\n" + RULES
    )
    assert [f.code for f in check(pack, audit=True).findings][-1] == "rules-skipped"
    assert not (tmp_path / "ran").exists()
    assert found(pack, run_rules=True) == []
    assert (tmp_path / "ran").exists()
    assert sorted(file.name for file in pack.iterdir()) == ["pack.yaml", "rules.py"]


def test_a_function_for_one_column_for_numbers_or_without_marks(tmp_path):
    grid = "Unit | Move | Cost\nTank | 6* | 3 points, or -1 step\nFoot | 4 | 2 points"
    rules = HEAD + (
        '@predicts("t", column="Move", ignoring="*")\n'
        'def move(unit): return 6 if unit == "Tank" else 4\n'
        '@predicts("t", column="Cost")\n'
        'def cost(unit): return (3, -1) if unit == "Tank" else (1,)\n'
    )
    pack = table(tmp_path, grid, "legend: {'*': x}", rules_py=rules)
    assert found(pack, run_rules=True) == [
        'mismatch: t, row Foot at Cost reads "2 points", but rules.py gives the numbers 1.'
    ]


def test_stated_figures(tmp_path):
    figures = (
        '{"armor": 2, "river": "1/2", "caps.roll": 2, "reach": 6, "rows.dice": "d6", "mud": 1}'
    )
    rules = HEAD + f'@states("t")\ndef figures(): return {figures}'
    assert found(with_rules(tmp_path, rules), run_rules=True) == [
        'mismatch: t, values, reach reads "5", but rules.py gives "6".',
        'mismatch: t, modifiers, armor, roll reads "+1", but rules.py gives "+2".',
        'rules-error: figures states "mud", but t has no figure of that name.',
    ]


@pytest.mark.parametrize(
    ("rules", "line", "message"),
    [
        ('@predicts("t")\ndef f(r, o):\n    return 1 // 0', 4, "f(1, 1) raised ZeroDivisionError"),
        ('@predicts("t")\ndef f(r):\n    pass', 2, "f(1, 1) raised TypeError"),
        ('@predicts("t")\ndef f(r, o):\n    return {}', 2, "neither text nor a number"),
        ('@predicts("t")\ndef f(r, o):\n    raise SystemExit', 4, "raised SystemExit"),
        ('import os\n@predicts("t")\ndef f(r, o):\n    os._exit(0)', 3, "ended Python"),
        ('@predicts("tt")\ndef f(r): pass', 2, 'f is for "tt", but the pack has no such table'),
        ('@predicts("t", column="9:1")\ndef f(r): pass', 2, 'names the column "9:1"'),
        ("@predicts\ndef f(r): pass", 2, "@predicts needs the id of a block"),
        ("def f(:", 2, "loading this file raised SyntaxError"),
        ("import no_such_library", 2, "ModuleNotFoundError"),
    ],
)
def test_broken_rules_are_a_finding(tmp_path, rules, line, message):
    [finding] = check(with_rules(tmp_path, HEAD + rules), run_rules=True).findings
    assert (finding.code, finding.file.name, finding.line) == ("rules-error", "rules.py", line)
    assert message in finding.message


def test_a_function_that_hangs_is_a_finding_and_the_others_still_run(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "SECONDS_A_CALL", 1.5)
    rules = HEAD + '@predicts("t")\ndef stuck(r, o):\n    while True: pass\n' + RULES
    report = check(with_rules(tmp_path, rules), run_rules=True)
    assert [f.message for f in report.findings] == ["stuck(1, 1) did not finish in 1.5 s."]
    assert [one.kind for one in report.evidence_for(("t", "3-4", "1:1"))] == ["rules"]


def test_worked_examples(tmp_path):
    examples = """
examples:
  - {attack: 9, defend: 4, with: [river, armor], roll: 4, expect: D}
  - {column: "2:1", roll: 3, expect: A}
  - {column: "2:1", expect: A}
  - {column: "9:1", roll: 1, expect: A}
"""
    findings = check(table(tmp_path, GRID, KEYS + examples)).findings
    assert [(f.code, f.line) for f in findings] == [
        ("mismatch", 9),
        ("bad-example", 24),
        ("mismatch", 25),
    ]
    assert (
        findings[0].message == 't, roll 3-4 at 2:1 gives "D", but example 2 (line 23) expects "A".'
    )


def test_an_open_question_answers_a_finding_and_pins_the_value(tmp_path):
    def checked(cell, errata='- {id: q, at: [t, "5+", "2:1"], was: A, why: Odd.}', **options):
        grid = GRID.replace("5+   | D   | D", f"5+   | D   | {cell}")
        return check(with_rules(tmp_path, grid=grid, errata_yaml=errata), run_rules=True, **options)

    for edition in ("corrected", "original"):
        assert checked("A", edition=edition).findings == ()
    assert "mismatch" in [a.finding.code for a in checked("A").answered if a.erratum == "q"]
    [pin] = checked("D").findings
    assert (pin.code, pin.line, pin.at) == ("mismatch", 10, ("t", "5+", "2:1"))
    assert 'pinned "A"' in pin.message
    assert not checked("A", "- {at: [t], why: Odd., answers: mismatch}").passes()


def test_a_question_may_name_the_gap_that_it_answers(tmp_path):
    def codes(label):
        errata = "- {at: [t], why: Not given., answers: [gap 5-6]}"
        pack = table(tmp_path, f"Roll | R\n{label} | Hit", rolled("1d6"), errata_yaml=errata)
        return [finding.code for finding in check(pack).findings]

    assert codes("1-4") == []
    assert codes("1-3") == ["stale-answer", "gap"]
    assert codes("1-6") == ["stale-answer"]


def test_a_stale_correction_is_reported_with_all_else(tmp_path):
    errata = "- {at: [t, 1-4, R], was: Miss, now: Pin}"
    pack = table(tmp_path, "Roll | R\n1-4 | Hit", rolled("1d6"), errata_yaml=errata)
    assert [finding.code for finding in check(pack).findings] == ["stale-erratum", "gap"]


def test_the_summary_names_the_evidence_and_strict_fails_on_a_warning(tmp_path):
    pack = with_rules(tmp_path, RULES.replace("return", "return None if roll > 4 else"))
    assert [run("check", pack, *flags).exit_code for flags in ([], ["--strict"])] == [0, 1]
    assert run("check", pack, "--run-rules", "--strict").stdout.splitlines() == [
        "game: 0 errors, 0 warnings",
        "  t  6 cells: 4 against rules.py, 2 with no evidence",
        "     5 figures: no evidence",
    ]


def test_json_holds_the_findings_of_every_pack_even_one_that_does_not_load(tmp_path):
    result = run("check", table(tmp_path, "A | B\n1 | 2\n3"), "no-such-game", "--json")
    findings = json.loads(result.stdout)["findings"]
    assert result.exit_code == 1
    assert [(f["code"], f["line"]) for f in findings] == [("ragged-row", 9), ("no-pack", None)]


def test_check_does_not_load_the_pdf_libraries(tmp_path):
    code = "import sys; from aidgen.api.check import check; check(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, with_rules(tmp_path)], text=True)
    assert "aidgen.checks.run" in modules and "weasyprint" not in modules


@needs_shared
def test_the_example_pack():
    pack = SHARED / "example" / "ridge-line"
    assert check(pack, run_rules=True).findings == ()
    assert found(pack, run_rules=True, edition="original") == [
        'mismatch: combat, roll 4 at 2:1 reads "A2", but rules.py gives "DR".'
    ]


def test_a_character_that_build_would_refuse_is_an_error(tmp_path):
    pack = table(tmp_path, "Unit | Sign\nGuards | \U00013080")
    assert [finding.split(":")[0] for finding in found(pack)] == ["missing-glyph"]


def test_each_language_adds_its_findings_to_one_check(tmp_path, monkeypatch):
    pack, checks = table(tmp_path, GRID, KEYS), []
    for code in ("de", "es"):
        assert run("translate", pack, "--lang", code).exit_code == 0
    monkeypatch.setattr(layers, "structure_findings", lambda *own: checks.append(own) or ())
    findings = json.loads(run("check", pack, "--lang", "all", "--json").stdout)["findings"]
    assert {Path(f["file"]).name for f in findings} >= {"de.po", "es.po"}
    assert len(checks) == 1
