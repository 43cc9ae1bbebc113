"""`check --against`: finding a source's tables, and where the pack differs from them."""

import json
import re
from textwrap import dedent

import pytest

from aidgen.api.check import check
from aidgen.checks import against as source_module
from aidgen.intake.document import Document, Row, Table, Where, doubted
from tests.helpers import SHARED, needs_shared, run, sweep, write_pack

PACK = """
    title: Ford
    blocks:
      - id: combat
        title: Combat
        rows: {kind: roll, dice: 1d6}
        columns: {kind: odds}
        grid: |
          Roll | 1:2 | 1:1 | 2:1
          ≤1   | A2  | A1  | A1
          2    | A1  | A1  | -
          3    | A1  | -   | DR
          4    | -   | DR  | D1
          5+   | DR  | D1  | D2
        modifiers:
          - {roll: +1, when: Attacker has armor}
          - {roll: -1, when: Defender is dug in}
      - id: weather
        title: Weather
        grid: |
          Month | Sky
          May   | Fair all day
          June  | Rain
"""
COMBAT = """
    Roll | 1:2 | 1:1 | 2:1
    ≤1   | A2  | A1  | A1
    2    | A1  | A1  | -
    3    | A1  | -   | DR
    4    | -   | DR  | D1
    5+   | DR  | D1  | D2
"""


def rows_of(table):
    return [[c.strip() for c in line.split("|")] for line in dedent(table).strip().split("\n")]


def tabbed(table, title="Combat Results Table"):
    """The table's header is on line 3."""
    return f"# {title}\n\n" + "".join("\t".join(row) + "\n" for row in rows_of(table)) + "\n"


def against(tmp_path, source, pack=PACK, name="rules.txt", **files):
    """The findings that the source adds, other than notes."""
    if source is not None:
        (tmp_path / name).write_text(source, encoding="utf-8")
    folder = write_pack(tmp_path, pack, **files)
    alone = check(folder).findings
    found = check(folder, against=tmp_path / name).findings
    return [f for f in found if f not in alone and f.severity != "note"]


def said(findings):
    return [finding.message for finding in findings]


def compared(tmp_path, name="rules.txt"):
    """How many result cells of each table have the source as their evidence."""
    report = check(tmp_path / "game", against=tmp_path / name)
    return {
        block.block: count
        for block in report.coverage
        if (count := sum(len(e.covered & set(block.cells)) for e in block.evidence))
    }


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_differing_cell_is_reported_with_both_places(tmp_path):
    (finding,) = against(tmp_path, tabbed(COMBAT.replace("DR  | D1  | D2", "DR  | D2  | D2")))
    assert str(finding).startswith(
        'game/pack.yaml:13: error[mismatch]: combat, roll 5+ at 1:1 reads "D1", '
        'but rules.txt:8 has "D2".'
    )
    assert finding.at == ("combat", "5+", "1:1")


def test_the_command_gives_the_evidence_and_fails_on_a_difference(tmp_path):
    against(tmp_path, tabbed(COMBAT))
    result = run("check", "game", "--against", "rules.txt")
    assert result.exit_code == 0
    assert "15 cells: 15 against source rules.txt:3" in result.stdout
    assert "no table of rules.txt is like these of the pack: weather." in result.stdout
    against(tmp_path, tabbed(COMBAT.replace("A2", "A3")))
    result = run("check", "game", "--against", "rules.txt", "--json")
    errors = [f for f in json.loads(result.stdout)["findings"] if f["severity"] == "error"]
    assert result.exit_code == 1
    assert [(f["code"], f["line"], f["at"]) for f in errors] == [
        ("mismatch", 9, ["combat", "≤1", "1:2"])
    ]


def as_csv(rows, path):
    path.write_text("Combat;;;\r\n;;;\r\n" + "".join(";".join(r) + "\r\n" for r in rows), "utf-16")


def as_markdown(rows, path):
    lines = [f"| **{row[0]}** | {' | '.join(row[1:])} |" for row in rows]
    path.write_text("\n".join([lines[0], "|---|---|---|---|", *lines[1:]]), "utf-8")


def as_html(rows, path):
    body = "".join("<tr>" + "".join(f"<td>{c}</td>" for c in row) + "</tr>\n" for row in rows)
    path.write_text(f"<table>{body}</table>", "utf-8")


def as_workbook(rows, path):
    from datetime import time

    from openpyxl import Workbook

    book = Workbook()
    # The spreadsheet took the odds for times of day.
    book.active.append([rows[0][0], time(1, 2), time(1, 1), time(2, 1)])
    for row in rows[1:]:
        book.active.append(row)
    book.save(path)


def as_pdf(rows, path):
    from weasyprint import HTML

    as_html(rows, path)
    style = "<style>table{border-collapse:collapse} td{border:1px solid; padding:4px 20px}</style>"
    HTML(string=style + path.read_text("utf-8")).write_pdf(path)


@pytest.mark.parametrize(
    ("name", "write", "place"),
    [
        ("a.csv", as_csv, "a.csv:6"),
        ("a.md", as_markdown, "a.md:5"),
        ("a.html", as_html, "a.html:4"),
        ("a.xlsx", as_workbook, 'a.xlsx, sheet "Sheet", row 4'),
        ("a.pdf", as_pdf, "a.pdf, page 1"),
    ],
)
def test_each_format_gives_the_one_changed_cell(tmp_path, name, write, place):
    write(rows_of(COMBAT.replace("-   | DR\n", "-   | EX\n")), tmp_path / name)
    assert said(against(tmp_path, None, name=name)) == [
        f'combat, roll 3 at 2:1 reads "DR", but {place} has "EX".'
    ]


def one_cell(tmp_path, ours, theirs):
    rows = [["Ground", "Cost"], ["Marsh", "4"], ["Woods", ours], ["Hill", "3"], ["Town", "1"]]
    pack = json.dumps({"title": "G", "blocks": [{"id": "t", "title": "Terrain", "grid": rows}]})
    rows[2][1] = theirs
    source = "# Terrain\n\n" + "".join("\t".join(row) + "\n" for row in rows)
    return [finding.code for finding in against(tmp_path, source, pack)]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("1*/-", "1*/ –"),
        ("-1", "− 1"),
        ("D x1/2", "D ×½"),
        ("1 1/2", "1½"),
        ("1.5", "1,5"),
        ("1000", "1,000"),
        ("<=3", "≤ 3"),
        ("No effect", "NO EFFECT."),
        ("Owner's fire", "Owner’s ﬁre"),
        ({"text": "Costs **2** more"}, "Costs 2 more"),
    ],
)
def test_spacing_and_typography_are_no_difference(tmp_path, ours, theirs):
    assert one_cell(tmp_path, ours, theirs) == []
    assert compared(tmp_path)["t"] >= 3


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("DR", "Dr"),
        ("2*", "2"),
        ("-1", "+1"),
        ("1", "+1"),
        ("1 2", "12"),
        ("21", "2¹"),
        ("1.5", "15"),
        ("-", ""),
        ("", "-"),
        ("Dl", "D1"),
        ("D1", "Dl"),
        ("On 2, 3 or 4", "On 2, 3 and 4"),
        ("2 or 3", "2, 3"),
        ("The whole stack loses one step at once", "The whole stack loses two steps at once"),
        ("The attacker must retreat to a road hex", "The defender must retreat to a road hex"),
    ],
)
def test_what_changes_the_meaning_is_a_mismatch(tmp_path, ours, theirs):
    assert one_cell(tmp_path, ours, theirs) == ["mismatch"]


def test_a_list_of_figures_needs_no_word_before_its_last(tmp_path):
    assert one_cell(tmp_path, "Guns of 65, 70 or 75mm", "Guns of 65, 70, 75mm") == []


def test_a_sentence_in_other_words_is_a_warning_and_no_evidence(tmp_path):
    theirs = "Any unit that comes in here has to pay 2 more"
    assert one_cell(tmp_path, "Entering costs 2 extra", theirs) == ["reworded"]
    assert compared(tmp_path) == {"t": 3}
    assert one_cell(tmp_path, "Entering costs 3 extra", theirs) == ["mismatch"]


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


ERRATA = """
    - {at: [combat, "2", "2:1"], was: "-", now: EX, why: First thought.}
    - {at: [combat, "2", "2:1"], was: EX, now: DR, why: Second thought.}
    - {at: [combat, rows], add: "0 | A3 | A2 | A2", before: ≤1, why: A new row.}
    - {at: [combat, "3"], was: "3 | A1 | - | DR", remove: yes, why: Gone.}
"""


@pytest.mark.parametrize("printed", ["-", "EX", "DR"])
def test_the_source_may_be_printed_before_the_errata_or_after(tmp_path, printed):
    source = tabbed(COMBAT.replace("A1  | -\n", f"A1  | {printed}\n"))
    assert against(tmp_path, source, errata_yaml=ERRATA) == []
    assert compared(tmp_path) == {"combat": 12 if printed == "DR" else 11}


def test_a_corrected_cell_that_is_neither_differs(tmp_path):
    source = tabbed(COMBAT.replace("A1  | -\n", "A1  | D9\n"))
    assert [f.at for f in against(tmp_path, source, errata_yaml=ERRATA)] == [("combat", "2", "2:1")]


def test_an_open_question_does_not_hide_a_difference_from_the_source(tmp_path):
    question = '- {at: [combat, "≤1", "1:2"], was: A2, why: Is this too harsh?}'
    found = against(tmp_path, tabbed(COMBAT.replace("A2", "A1")), errata_yaml=question)
    assert [finding.code for finding in found] == ["mismatch"]


def test_a_scan_is_forgiven_its_letters_for_figures_and_says_where_it_doubts(tmp_path, monkeypatch):
    grid = rows_of(COMBAT.replace("A1", "Al"))
    grid[1][1], grid[5][3] = doubted("A7", "faint"), "D3"
    table = Table([Row(row, Where(page=2)) for row in grid], header=1, scanned=True)
    monkeypatch.setattr(source_module, "read_document", lambda path: Document(path, [table]))
    assert [(f.code, f.at[1:]) for f in against(tmp_path, "", name="scan.png")] == [
        ("unclear-source", ("≤1", "1:2")),
        ("mismatch", ("5+", "2:1")),
    ]


def test_several_sources_are_compared_together(tmp_path):
    against(tmp_path, tabbed(COMBAT))
    (tmp_path / "sky.csv").write_text("Month,Sky\nMay,Fair all day\nJune,Snow\n")
    result = run("check", "game", "--against", "rules.txt", "--against", "sky.csv")
    assert 'weather, row June at Sky reads "Rain", but sky.csv:3 has "Snow".' in result.stdout
    assert "15 against source rules.txt:3" in result.stdout


@pytest.mark.parametrize(
    ("content", "code"), [(None, "unreadable"), (b"", "empty"), (b"%PDF-1.7 cut", "damaged")]
)
def test_an_unreadable_source_is_an_error(tmp_path, content, code):
    write_pack(tmp_path, PACK)
    if content is not None:
        (tmp_path / "rules.pdf").write_bytes(content)
    result = run("check", "game", "--against", "rules.pdf")
    assert result.exit_code == 1
    assert f"rules.pdf: error[{code}]" in result.output


@needs_shared
@pytest.mark.parametrize(
    ("game", "cells"), sweep([("guadalajara", 241), ("brunete", 48)], ("brunete", 48))
)
def test_the_bundled_grids_agree_with_their_sources(tmp_path, game, cells):
    source = SHARED / "sources" / f"{game}.txt"
    report = check(game, against=source)
    assert report.passes(strict=True)
    evidence = [(b, e) for b in report.coverage for e in b.evidence if e.kind == "source"]
    assert sum(len(one.covered & set(block.cells)) for block, one in evidence) == cells
    planted = tmp_path / "planted.txt"
    planted.write_text(
        re.sub(r"\t(A2|1/1R)\n", "\t9\n", source.read_text("utf-8"), count=1), "utf-8"
    )
    found = check(game, against=planted).findings
    assert [finding.code for finding in found if finding.severity == "error"] == ["mismatch"]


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


def test_the_packs_own_file_is_no_source(tmp_path):
    (finding,) = against(tmp_path, None, name="game/pack.yaml")
    assert (finding.severity, "the pack's own file" in finding.message) == ("error", True)


def test_a_source_in_an_old_encoding_is_compared_once_it_is_recoded(tmp_path):
    text = "Month,Sky\nMay,Fair all day\nJune,Grêle\n"
    (tmp_path / "sky.csv").write_text(text, encoding="cp1252")
    (finding,) = against(tmp_path, None, name="sky.csv")
    assert 'aidgen recode "sky.csv" --from NAME' in finding.mend
    assert run("recode", "sky.csv", "--from", "windows-1252").exit_code == 0
    assert said(against(tmp_path, None, name="sky.csv")) == [
        'weather, row June at Sky reads "Rain", but sky.csv:3 has "Grêle".'
    ]


def test_the_audit_counts_the_source_as_a_witness(tmp_path):
    against(tmp_path, tabbed(COMBAT))

    def unguarded(**options):
        report = check(tmp_path / "game", audit=True, **options)
        return {f.at[1:] for f in report.findings if f.code == "unchecked"}

    alone = unguarded()
    assert ("5+", "2:1") in alone
    assert unguarded(against="rules.txt") == {at for at in alone if at[0] in ("modifiers", "rows")}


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
