"""Tables as people set them: far labels, sections, tall rows, and results of two lines."""

import pytest

from benchmarks.import_samples import Sample, as_html
from tests.intake.cards import FIRE, RULED, doubts, html, read, typed
from tests.intake.importing import grid

pytestmark = pytest.mark.usefixtures("without_ocr")

TIGHT = "table {border-collapse: collapse} td, th {padding: 0 8pt; line-height: 1.15}"
COSTS = grid("""
    Unit        | Cost | Time | Limit
    Land        |      |      |
    Infantry    | 3    | 2    | 9
    Armour      | 6    | 3    | 4
    Air         |      |      |
    Fighter     | 4    | 2    | 5
    Bomber      | 7    | 4    | 2
""")


def spanned(rows, header=1):
    return as_html(Sample("", rows, header)).split("<p>")[0].replace(" ¶ ", "<br>")


def only(document):
    [table] = document.tables
    return [[" ¶ ".join(text.split("\n")) for text in row] for row in typed(table)]


def test_labels_belong_to_their_results_however_far_off(tmp_path):
    rows = grid("Unit|Fire|Melee|Move \n Guards|4|5|3 \n Rifles|5|2|4 \n Hussars|1|4|8")
    assert only(read(tmp_path, html(rows), "td:first-child {width: 250pt}")) == rows


def test_spaced_dots_lead_from_a_label_to_its_amount_and_are_left_out(tmp_path):
    rows = grid("Leader in hex|+1 \n Out of supply|-2 \n Night|-1 \n Flank attack|+2")
    led = [[label + " ." * (40 - 2 * len(label)), amount] for label, amount in rows]
    [table] = read(tmp_path, html(led)).tables
    assert (table.grid, table.header) == (rows, 0)


@pytest.mark.parametrize(
    "style",
    [
        "tr:nth-child(3n+2) {font-weight: bold}",
        "td:first-child {padding-left: 18pt} tr:nth-child(3n+2) td {padding-left: 8pt}",
    ],
)
def test_the_heading_of_a_section_is_no_line_of_a_label(tmp_path, style):
    assert only(read(tmp_path, html(COSTS), TIGHT + style)) == COSTS


def test_sections_that_leave_columns_empty_are_one_table(tmp_path):
    rows = grid("""
        Terrain | Foot | Horse | Combat
        Clear   | 1    | 1     | 0
        Forest  | 2    | 3     | +1
        Hexside | <<   | <<    | <<
        Stream  | +1   |       |
        Wall    | +2   |       |
    """)
    assert only(read(tmp_path, spanned(rows), RULED)) == rows


def test_results_of_two_lines_stay_with_their_roll_among_those_of_one(tmp_path):
    rows = grid("""
        Die | 1:1     | 2:1     | 3:1     | 4:1
        1   | A2      | A2      | A1      | A1 ¶ D1
        2   | A2      | A1      | A1 ¶ D1 | A0 ¶ D1
        3   | A1 ¶ D1 | A0 ¶ D1 | A0 ¶ D2 | A0 ¶ D3
        4   | A0 ¶ D1 | A0 ¶ D2 | D3      | DE
    """)
    assert only(read(tmp_path, spanned(rows), TIGHT)) == rows


def test_the_name_of_the_rolls_beside_them_makes_no_header_of_the_first(tmp_path):
    rows = grid("""
                 |   | Differential | << | << | <<
                 |   | -1           | 0  | +1 | +2
        Die Roll | 1 | A2           | A2 | A1 | A1
        ^^       | 2 | A2           | A1 | A1 | D1
        ^^       | 3 | A1           | A1 | D1 | D1
        ^^       | 4 | A1           | D1 | D1 | D2
    """)
    assert only(read(tmp_path, spanned(rows, 2), RULED)) == rows


def test_a_tall_row_between_bands_is_taken_whole(tmp_path):
    rows = grid("""
        Order   | Who may take it                     | What it does
        Advance | Any unit in command                 | Move in full and then fire at half effect
        Charge  | Cavalry and guards that are not shaken | Move double
        Hold    | Any unit                            | Fire in full, with one more die if near
    """)
    style = (
        TIGHT + "td {text-align: center; max-width: 100pt} tr:nth-child(even) {background: #ccc}"
    )
    assert only(read(tmp_path, spanned(rows), style)) == rows


def test_a_rule_under_a_heading_shows_its_columns(tmp_path):
    rows = grid("""
        Unit   | Fire | <<  | <<  | Cost
        ^^     | Near | Mid | Far | ^^
        Guards | 4    | 3   | 1   | 12
        Rifles | 5    | 4   | 3   | 15
        Levy   | 2    | 1   | 0   | 4
    """)
    style = TIGHT + "th[colspan='3'] {border-bottom: 0.5pt solid; text-align: right}"
    assert only(read(tmp_path, spanned(rows, 2), style)) == rows


def test_each_terrain_keeps_its_own_scale_of_odds(tmp_path):
    rows = [*grid("Close|1:1|2:1|3:1 \n Open|1:2|1:1|2:1"), *FIRE[1:]]
    assert only(read(tmp_path, spanned(rows, 2), TIGHT + "th {background: #bbb}")) == rows


def test_figures_in_a_ruled_header_are_the_last_line_of_its_labels(tmp_path):
    rows = grid("|Steel 1939|Oil 1940|Coal 1942 \n Italy|3|1|4 \n France|6|2|7 \n Spain|2|0|3")
    page = html([[text.replace(" ", "<br>") for text in row] for row in rows])
    assert only(read(tmp_path, page, RULED)) == rows


def test_figures_that_count_down_are_no_numbers_of_a_list(tmp_path):
    rows = grid("1.5|Dagger \n 1.3|Short sword \n 1.2|Sabre and lance \n 0.8|Mace")
    assert only(read(tmp_path, html(rows))) == rows


def test_ruled_tables_that_touch_part_where_their_rules_do(tmp_path):
    body = f"<div>{html(FIRE)}</div><div class=tall>{html(FIRE)}</div>"
    style = RULED + "div {float: left} .tall {margin-top: 9pt} .tall td {height: 21pt}"
    assert [table.grid for table in read(tmp_path, body, style).tables] == [FIRE, FIRE]


def test_notes_side_by_side_under_a_table_are_not_read_across(tmp_path):
    notes = ["* No cavalry may ever move into a swamp", "† Only if all attack across the water"]
    body = html(FIRE) + "".join(f"<div>{note}</div>" for note in notes)
    style = RULED + "table {width: 260pt} div {float: left; width: 105pt; margin: 6pt 20pt 0 0}"
    texts = [part.text for part in read(tmp_path, body, style).parts[1:]]
    assert [text.removeprefix("\\") for text in texts] == notes


def test_a_name_under_its_picture_labels_the_row_that_the_picture_begins(tmp_path):
    rows = grid("Terrain|Foot|Horse \n Clear|1|1 \n Forest|2|3 \n Swamp|3|P \n Town|1|2")
    page = html([rows[0], *([f"<i></i>{name}", *cells] for name, *cells in rows[1:])])
    style = TIGHT + "td {text-align: center; vertical-align: top}"
    style += "i {display: block; margin: 3pt auto; width: 24pt; height: 24pt; border-radius: 12pt;"
    style += "background: #583}"
    assert only(read(tmp_path, page, style)) == rows


def test_a_line_that_is_left_under_the_columns_is_asked_about(tmp_path):
    body = html(FIRE) + "<table style='margin-top: 5pt'><tr><td><td>or EX"
    style = "table {width: 200pt; table-layout: fixed} td {width: 34pt}"
    assert doubts(read(tmp_path, body, style).tables[0]) in (["stray-words"], ["layout"])


def test_two_columns_of_tables_a_letter_apart_stay_apart(tmp_path):
    units = [["Unit", "Fire", "Move"], *([f"Unit {n}", str(n % 4), str(n % 3)] for n in range(12))]
    body = f"<div>{html(units)}</div><div class=loose>{html(units[:10])}</div>"
    style = TIGHT + "div {float: left} td {padding: 0 4pt; border-bottom: 0.4pt solid}"
    style += ".loose {margin-left: 3pt} .loose td {line-height: 1.53}"
    assert [table.grid for table in read(tmp_path, body, style).tables] == [units, units[:10]]


def test_a_narrow_paragraph_beside_a_table_is_no_column_of_it(tmp_path):
    note = "Zones of control do not extend across rivers. They cost one more point to leave."
    style = TIGHT + "table, p {float: left; margin: 0} p {width: 95pt; line-height: 1.15}"
    table, *prose = read(tmp_path, f"{html(FIRE)}<p>{note}", style).parts
    assert (table.grid, " ".join(part.text for part in prose)) == (FIRE, note)


def test_a_list_within_a_list_is_no_table_though_it_is_banded(tmp_path):
    steps = [(0, "I.", "Weather"), (0, "II.", "Player Turn"), (22, "A.", "Supply")]
    steps += [(22, "B.", "Movement"), (22, "C.", "Combat"), (0, "III.", "Victory Check")]
    body = "".join(f"<div style='padding-left: {x}pt'><b>{n}</b>{t}</div>" for x, n, t in steps)
    style = "b {display: inline-block; width: 22pt} div:nth-child(odd) {background: #ddd}"
    assert read(tmp_path, body, style).tables == []


def test_the_bullets_of_a_list_in_a_cell_are_no_column(tmp_path):
    entries = ["Units must stop on entry", "No overruns"]
    listed = "".join(f"<div><b>•</b>{entry}</div>" for entry in entries)
    page = html([["Terrain", "Effect"], ["Woods", listed], ["Swamp", listed]])
    [table] = read(tmp_path, page, RULED + "b {display: inline-block; width: 20pt}").tables
    assert table.grid[1:] == [[name, "\n".join(entries)] for name in ("Woods", "Swamp")]


def test_results_that_have_no_header_are_asked_about(tmp_path):
    [table] = read(tmp_path, html(FIRE[1:])).tables
    assert (table.grid, doubts(table)) == (FIRE[1:], ["layout"])
