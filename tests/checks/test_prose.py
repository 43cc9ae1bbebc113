"""`check --against` on a card's words: each figure against the passage that it restates."""

import json
import re
from pathlib import Path

import pytest

from aidgen import check, load_pack, write_proof
from aidgen.checks.prose import likeness
from aidgen.checks.prose.mentions import Reader
from tests.helpers import SHARED, needs_shared, run, sweep, write_pack

BOOK = """\
# 4.0 Movement

4.1 A unit spends movement points (MP) to move. Entering a marsh costs it three MP.
Cavalry may cross a ford if it pays 2 MP more.

4.2 No more than four brigades may end their move in one hex.

# 5.0 Supply

5.1 A brigade is in supply if it can trace a path of at most 6 hexes to a depot.

5.2 A brigade that has been cut off for two turns surrenders. Until then its attack strength is
halved.

# 6.0 Assault

6.1 Subtract one from the die roll if the defender holds a redoubt. Add 2 to the roll when
grenadiers lead the assault.

6.2 An assault across a bridge is shifted one column to the left.

6.3 A routed brigade retreats 3 hexes. It rallies on a roll of 5 or more.

# 7.0 Reinforcements

7.1 The Northern army receives its guard on turn 4, and the Southern army its siege train on
turn 7.
"""
CARD = """
    title: Two Rivers
    blocks:
      - id: movement
        title: Movement
        values: {stack: 4}
        text: |
          - **Marsh:** 3 MP.
          - **Stacking:** up to {stack} brigades in a hex (see 4.2).
        notes: [The box holds 120 counters.]
      - id: supply
        title: Supply
        steps:
          - {title: Trace, text: At most 6 hexes to a depot.}
          - {title: Cut off, text: Attacks at half strength. Surrenders after 2 turns.}
      - id: assault
        title: Assault
        rows: {kind: roll, dice: 1d6}
        grid: |
          Roll | Result
          1-3  | No effect
          4-6  | R
        legend: {R: Routed. Falls back three hexes; rallies on 5+.}
        modifiers:
          - {id: redoubt, roll: -1, when: Defender in a redoubt}
          - {id: grenadiers, roll: +2, when: Grenadiers lead}
          - {id: bridge, shift: -1, when: Over a bridge}
      - id: arrivals
        title: Reinforcements
        text: Northern guard on turn 4; Southern siege train on turn 7.
"""


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "rules.md"
    path.write_text(BOOK, encoding="utf-8")
    return path


def edited(tmp_path, was, now, **files):
    assert CARD.count(was) == 1
    return write_pack(tmp_path, CARD.replace(was, now), **files)


def differences(pack, book):
    return [f for f in check(pack, against=book).findings if f.code == "prose-mismatch"]


def test_a_true_card_passes_and_a_figure_with_no_passage_is_no_evidence(tmp_path, book):
    result = run("check", write_pack(tmp_path, CARD), "--against", book)
    assert "prose-mismatch" not in result.stdout
    assert re.search(r"2 figures in prose: 1 against the prose of \S+, 1 with no ev", result.stdout)
    assert re.search(r"supply +3 figures in prose: 3 against the prose of", result.stdout)


@pytest.mark.parametrize(
    ("was", "now", "at", "line", "says"),
    [
        ("3 MP", "4 MP", "movement/text", 3, 'has "three MP"'),
        ("stack: 4", "stack: 5", "movement/values/stack", 6, 'has "four brigades"'),
        ("At most 6", "At least 6", "supply/steps/1/text", 10, "the limit differs"),
        ("2 turns", "2 hexes", "supply/steps/2/text", 12, "the unit differs"),
        ("half strength", "double strength", "supply/steps/2/text", 12, 'has "halved"'),
        ("three hexes", "two hexes", "assault/legend/R", 22, 'has "3 hexes"'),
        ("roll: -1", "roll: +1", "assault/modifiers/redoubt/roll", 17, "the sign differs"),
        ("roll: +2", "roll: +1", "assault/modifiers/grenadiers/roll", 17, 'has "2"'),
        ("shift: -1", "shift: +1", "assault/modifiers/bridge/shift", 20, "the sign differs"),
        ("turn 4", "turn 7", "arrivals/text", 26, 'has "4"'),
    ],
)
def test_a_wrong_figure_is_a_finding_with_both_places(tmp_path, book, was, now, at, line, says):
    (finding,) = differences(edited(tmp_path, was, now), book)
    assert "/".join(finding.at) == at
    assert finding.place.file.name == "pack.yaml"
    assert f"rules.md:{line} " in finding.message
    assert says in finding.message


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("on 5+", "on more than 4"),
        ("At most 6 hexes", "Fewer than seven hexes"),
        ("half strength", "x1/2"),
        ("half strength", "50%"),
        ("3 MP", "3 movement points"),
        ("on turn 4", "on the 4th turn"),
        ("see 4.2", "see 4.3"),
    ],
)
def test_another_way_to_say_it_is_no_difference(tmp_path, book, was, now):
    assert differences(edited(tmp_path, was, now), book) == []


@pytest.mark.parametrize(
    ("rule", "block", "right", "wrong"),
    [
        ("A brigade is a 4-3-6.", "counters: [{bottom: '#'}]", "4-3-6", "4-2-6"),
        (
            "The brigade has a movement of 1, an attack of 3 and a defense of 2.",
            "counters: [{left: '#', right: 2, callouts: {left: Attack, right: Defense}}]",
            "3", "2",
        ),
        (
            "Guns give at most 3 columns in attack and 2 in defense.",
            "text: Guns in defense give # 2 columns.", "at most", "at least",
        ),
        ("A flank attack is modified by - 2.", "text: Flank attack #2.", "-", "+"),
        (
            "A brigade may retreat. Panic forces a retrat of 3.",
            "text: 'Panic: retreat #.'", "3", "2",
        ),
        (
            "|Terrain|Effect|\n|-|-|\n|Woods|Shift 1 left|\n|Marsh|None|\n|Town|None|",
            "grid: [[Terrain, Effect], [Woods, Shift 1 left], [Marsh, None], [Town, None]]\n"
            "    print_as: {Shift 1 left: '# left'}",
            "1", "2",
        ),
    ],
    ids=["a counter", "a callout", "a limit said once", "a minus apart", "a slip", "print_as"],
)  # fmt: skip
def test_a_figure_with_few_words_of_its_own_is_compared(tmp_path, rule, block, right, wrong):
    (book := tmp_path / "rules.md").write_text(rule, encoding="utf-8")
    for figure, expected in ((right, 0), (wrong, 1)):
        card = f"title: T\nblocks:\n  - id: a\n    title: Brigade\n    {block.replace('#', figure)}"
        assert len(differences(write_pack(tmp_path, card), book)) == expected


@needs_shared
@pytest.mark.parametrize("game", sweep(["madrid-ebro", "north-africa"], "north-africa"))
def test_a_bundled_card_has_no_error_and_no_false_alarm_against_its_source(game):
    findings = check(game, against=SHARED / "sources" / f"{game}.txt").findings
    assert [finding for finding in findings if finding.severity == "error"] == []
    assert [finding for finding in findings if finding.code == "prose-mismatch"] == []


@pytest.mark.parametrize(
    ("sentence", "read"),
    [
        ("It moves three inches.", ("3", "", "", "inch", ("inch",))),
        ("Its path is no longer than six hexes.", ("6", "", "≤", "", ("hex",))),
        ("The limit is lowered to two units.", ("2", "", "", "", ("unit",))),
        ("Red draws four cards a turn, and Blue draws only two.", ("2", "", "", "", ("card",))),
        ("Guns start at 65mm (not 75).", ("75", "", "", "mm", ("mm",))),
    ],
)
def test_a_figure_is_read_with_what_its_sentence_leaves_unsaid(sentence, read):
    last = Reader("en").mentions(sentence)[-1]
    assert (str(last.value), last.sign, last.limit, last.measure, last.nouns) == read


@pytest.mark.parametrize(
    ("was", "now", "found"),
    [
        pytest.param("Snow", "Snow", [], marks=pytest.mark.long),
        ("Isolated after 3 turns", "Isolated after 3 hexes", ["supply"]),
        pytest.param(
            "League gets 3 RP", "League gets 3 hexes", ["sequence-of-play"], marks=pytest.mark.long
        ),
        pytest.param("League 2 units", "League 1 units", ["movement"], marks=pytest.mark.long),
        ("plus 1 HQ", "plus 2 HQ", ["stacking"]),
    ],
)
def test_a_terse_card_is_held_against_a_book_in_other_words(tmp_path, was, now, found):
    books = Path(__file__).parents[2] / "benchmarks" / "prose_books"
    card = write_pack(tmp_path, (books / "varna.yaml").read_text("utf-8").replace(was, now))
    assert [finding.at[0] for finding in differences(card, books / "varna.md")] == found


def test_what_an_erratum_changed_is_no_difference_and_no_evidence(tmp_path, book):
    errata = "- {at: [arrivals, text], was: turn 4, now: turn 5, why: Too early.}"
    report = check(write_pack(tmp_path, CARD, errata_yaml=errata), against=book)
    assert not [f for f in report.findings if f.code == "prose-mismatch"]
    assert [bool(source) for _, source in report.coverage[-1].prose] == [False, True]
    (finding,) = differences(edited(tmp_path, "turn 7", "turn 8", errata_yaml=errata), book)
    assert 'has "8"' in finding.message


@pytest.mark.parametrize(("was", "now"), [("2 turns", "9 turns"), ("stack: 4", "stack: 9")])
def test_the_offered_answer_holds_until_the_text_changes(tmp_path, book, was, now):
    (finding,) = differences(edited(tmp_path, was, now), book)
    errata = finding.mend.partition("errata.yaml: ")[2]
    pack = edited(tmp_path, was, now, errata_yaml=errata)
    assert differences(pack, book) == []
    assert [answer.finding.code for answer in check(pack, against=book).answered] == [finding.code]
    assert any(
        b.unchecked([finding.at])
        for b in check(pack, against=book).coverage
        if b.block == finding.at[0]
    )
    assert "stale-answer" not in {f.code for f in check(pack).findings}
    assert differences(edited(tmp_path, was, now.replace("9", "8"), errata_yaml=errata), book)


@pytest.mark.parametrize("was", ["", "was: Surrenders,"])
def test_an_answer_that_would_never_lapse_answers_nothing(tmp_path, book, was):
    errata = f"- {{at: [supply, steps, 2, text], {was} answers: prose-mismatch, why: Fine.}}"
    assert differences(edited(tmp_path, "2 turns", "9 turns", errata_yaml=errata), book)


def test_the_audit_tries_every_figure_of_the_prose(tmp_path, book):
    pack = write_pack(tmp_path, CARD)

    def unnoticed(**options):
        return {trial.at[:2] for trial in check(pack, audit=True, **options).survivors()}

    prose = {("supply", "steps"), ("assault", "legend"), ("arrivals", "text")}
    assert prose <= unnoticed()
    assert unnoticed(against=book) & {*prose, ("movement", "notes")} == {("movement", "notes")}
    assert "In prose: 9 figures, all tried." in run("check", pack, "--audit").stdout


def test_the_audit_names_a_figure_that_it_could_not_try(tmp_path):
    pack = edited(tmp_path, "120 counters", "a quarter of the counters")
    assert '[movement, notes, 1] "a quarter"' in run("check", pack, "--audit").stdout
    audit = json.loads(run("check", pack, "--audit", "--json").stdout)["packs"][0]["audit"]
    assert audit["not_tried"] == [{"at": ["movement", "notes", "1"], "figure": "a quarter"}]


@pytest.mark.parametrize(
    ("language", "rule", "card"),
    [
        ("es", "La unidad derrotada se retira tres hexágonos.", "Derrotada: retira # hexágonos."),
        ("de", "Geschlagene ziehen sich drei Felder zurück.", "Geschlagen: # Felder zurück."),
        ("ru", "Разбитая бригада отступает на три гекса.", "Разбитые отступают на # гекса."),
        ("ja", "敗走した旅団は3ヘクス退却する。", "敗走旅団は#ヘクス退却。"),
    ],
)  # fmt: skip
def test_other_languages_are_read(tmp_path, language, rule, card):
    (book := tmp_path / "rules.txt").write_text(rule, encoding="utf-8")
    for number, expected in (("3", 0), ("2", 1)):
        block = f"{{id: a, title: A, text: '{card.replace('#', number)}'}}"
        pack = write_pack(tmp_path, f"title: T\nlanguage: {language}\nblocks: [{block}]")
        assert len(differences(pack, book)) == expected


def test_the_words_of_a_diagram_are_compared(tmp_path, book):
    flow = "{id: rout, title: Rout, flow: [A routed brigade retreats 2 hexes., It rests.]}"
    (finding,) = differences(write_pack(tmp_path, f"title: T\nblocks: [{flow}]"), book)
    assert finding.at[:2] == ("rout", "flow")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("twenty-five men and two thirds of the guns", ["25", "2/3"]),
        ("roll 2d6 at 3:1 (10.3.3), as in rule 12", ["2", "6", "3", "1"]),
        ("1,500 men pay ½, or x2", ["1500", "1/2", "2"]),
        ("0/0, ÷0, 1d% and " + "9" * 5000, ["0", "0", "0"]),
    ],
    ids=range(4),
)
def test_figures_are_read_in_digits_and_in_words(text, values):
    assert [str(m.value) for m in Reader("en").mentions(text) if not m.loose] == values


def test_a_longer_book_costs_no_more_comparisons(tmp_path, book, monkeypatch):
    calls, forms = [], likeness._forms
    monkeypatch.setattr(likeness, "_forms", lambda *both: calls.append(1) or forms(*both))
    pack, counts = load_pack(edited(tmp_path, "3 MP", "4 MP")), []
    for length in (60, 600):
        more = (f"\nA brigade of corps {n} moves {n % 9} hexes in a turn.\n" for n in range(length))
        book.write_text(BOOK + "\n# Corps\n" + "".join(more), encoding="utf-8")
        calls.clear()
        assert len(differences(pack, book)) == 1
        counts.append(len(calls))
    assert counts[1] < 1.5 * counts[0]


def test_the_proof_sets_a_sentence_beside_its_passage(tmp_path, book):
    _, html = write_proof(edited(tmp_path, "2 turns", "9 turns"), tmp_path / "out", against=book)
    rows = html.read_text(encoding="utf-8").split("<tr")
    (row,) = (row for row in rows if 'class="differs' in row)
    assert re.findall(r'class="differs b">(\w+)', row) == ["9", "two"]
    assert "rules.md, line 12" in row
    assert any("No passage was found for 120 counters." in row for row in rows)
