import json

from aidgen.api.check import check
from tests.helpers import run
from tests.lookups import rolled, table

GRID = "Roll | Losses | Remark\n1-3 | 1* | A quiet day\n4+ | 2 | Heavy going"
KEYS = rolled("1d6", "legend: {'*': x}\nmodifiers: [{id: mud, roll: +1, when: Mud for 2 turns}]\n")
CELLS = {("t", "1-3", "Losses"), ("t", "4+", "Losses")}
MODIFIER = ("t", "modifiers", "mud", "roll")
CONDITION = ("t", "modifiers", "mud", "when")


def addresses(trials):
    return {trial.at for trial in trials}


def test_numbers_marks_and_band_edges_are_changed_but_not_wording(tmp_path):
    trials = check(table(tmp_path, GRID, KEYS), audit=True).audit
    tried = {(trial.was, trial.now): trial.noticed_by for trial in trials}
    assert tried["1-3", "1-4"] == tried["1*", "1"] == tried["+1", "-1"] == "structure"
    assert tried["2", "3"] is tried["+1", "+2"] is None
    assert {was for was, _ in tried} == {"1-3", "4+", "1*", "2", "+1", "1d6", "Mud for 2 turns"}
    assert tried["Mud for 2 turns", "Mud for 3 turns"] is None


def test_survivors_with_and_without_the_reading(tmp_path):
    pack = table(tmp_path, GRID, KEYS + "reading: r.csv", r_csv=GRID.replace(" | ", ","))
    report = check(pack, audit=True)
    assert addresses(report.survivors()) == {MODIFIER, CONDITION, ("t", "rows", "dice")}
    assert addresses(report.survivors(readings=False)) >= CELLS | {MODIFIER}


def test_rules_that_are_not_run_guard_nothing(tmp_path):
    rules = """
        from aidgen.rules import predicts, states
        @predicts("t", column="Losses")
        def losses(roll): return "1*" if roll < 4 else 2
        @states("t")
        def figures(): return {"mud": 1}
    """
    pack = table(tmp_path, GRID, KEYS, rules_py=rules)
    assert addresses(check(pack, audit=True).survivors()) >= CELLS | {MODIFIER}
    guarded = addresses(check(pack, audit=True, run_rules=True).survivors())
    assert guarded.isdisjoint(CELLS | {MODIFIER})


def test_a_finding_that_a_question_would_answer_notices_nothing(tmp_path):
    errata = "- {at: [t], why: Gaps., answers: gap}"
    pack = table(tmp_path, "Roll | R\n1-4 | Hit", rolled("1d6"), errata_yaml=errata)
    assert "1-3" in [trial.now for trial in check(pack, audit=True).survivors()]


def test_the_command_reports_survivors_by_address(tmp_path):
    pack = table(tmp_path, GRID, KEYS)
    result = run("check", pack, "--audit", "--json")
    findings = {tuple(f["at"]): f for f in json.loads(result.stdout)["findings"]}
    assert result.exit_code == 0
    assert findings["t", "4+", "Losses"]["message"] == (
        't, roll 4+ at Losses reads "2", and no check would notice "3" or "1".'
    )
    assert run("check", pack, "--audit", "--strict").exit_code == 1
