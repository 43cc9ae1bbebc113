"""`check --against`: finding a source's tables, and where the pack differs from them."""

import json
import re

import pytest

from aidgen.api.check import check
from aidgen.checks import against as source_module
from aidgen.intake.document import Document, Row, Table, Where, doubted
from tests.compare.sources import COMBAT, PACK, against, compared, rows_of, said, tabbed
from tests.helpers import SHARED, needs_shared, run, sweep, write_pack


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
