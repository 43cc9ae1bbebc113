"""Unruled tables as word processors and browsers print them."""

import pytest
from weasyprint import HTML

from benchmarks import import_samples as make
from tests.intake.importing import grid, grids, imported, questions, said

pytestmark = pytest.mark.usefixtures("without_ocr")

TERRAIN = grid("""
    Terrain     | Foot | Effect               | Notes
    Clear       | 1    | None                 |
    Light Woods | 2    | Shift 1 column left  | Blocks line of sight beyond the first hex
    Swamp       | 3    | Attacker halved      | Frozen in snow turns, and then clear terrain
    River       | +2   | Halved if unbridged  | No advance
""")
WEAPONS = grid("""
    Weapon      | Range (inches) | <<   | Penetration | <<   | Cost
    ^^          | Short          | Long | Front       | Side | ^^
    Rifle       | 12             | 24   | 0           | 0    | 5
    Light MG    | 18             | 36   | 1           | 1    | 20
    37mm AT gun | 24             | 48   | 4           | 6    | 1,200
""")
LEADERS = grid("Name|Nation|Rating\nNey|France|3\nHill|Britain|2\nBlücher|Prussia|4")
STYLES = {
    "centred": "td, th {padding: 3pt 5pt; text-align: center}",
    "top": "td, th {padding: 2pt 5pt} td {vertical-align: top}",
    "tight": "td, th {padding: 1px} th {text-align: center}",
    "outdented titles": "td, th {padding: 3pt 5pt} table {margin-left: 3em} h2 {font-size: 10pt}",
}


def printed(body, style):
    common = "@page {size: A4} body {font: 10pt serif} td:nth-child(4) {max-width: 9em}"
    return HTML(string=f"<style>{common} {style}</style>{body}").write_pdf()


@pytest.mark.parametrize("style", STYLES)
def test_wrapped_cells_and_tall_headers(tmp_path, style):
    tables = [("Terrain", TERRAIN, 1), ("Weapons", WEAPONS, 2), ("Leaders", LEADERS, 1)]
    body = "".join(make.as_html(make.Sample(*table)) for table in tables)
    pack = imported(tmp_path, "a.pdf", printed(body, STYLES[style]))
    assert grids(pack) == [TERRAIN, WEAPONS, LEADERS]
    assert questions(pack) == []


@pytest.mark.parametrize("rules", ["", "td, th {border: 1px solid}"])
def test_a_page_break_through_a_cell(tmp_path, rules):
    head = "<table><tr><th>Order<th>Movement<th>Fire"
    body = (
        f"{head}<tr><td>Hold<td>May only turn<td>Twice<tr><td>Retire<td>Moves away<td>Never"
        f"</table><div style='break-before: page'></div>{head}<tr><td><td>from the foe<td></table>"
    )
    style = f"table {{border-collapse: collapse}} td, th {{width: 9em; padding: 3pt}} {rules}"
    assert grids(imported(tmp_path, "a.pdf", printed(body, style))) == [
        grid("Order|Movement|Fire\nHold|May only turn|Twice\nRetire|Moves away from the foe|Never")
    ]


def test_a_line_break_hyphen_goes_but_a_compound_keeps_its_own(tmp_path):
    body = "<table><tr><th>Die<th>Effect<tr><td>1<td>The de-<br>fender<tr><td>2<td>Two-<br>step"
    pdf = printed(
        body, "table {border-collapse: collapse} td, th {border: 1px solid; padding: 3pt}"
    )
    assert grids(imported(tmp_path, "a.pdf", pdf)) == [
        grid("Die|Effect\n1|The defender\n2|Two-step")
    ]


def test_a_gap_with_no_space_in_it_parts_only_cells_that_line_up(tmp_path):
    body = make.as_html(make.Sample("Terrain", TERRAIN, 1))
    body = body.replace("Light Woods", "Light<span style='margin-left: 0.3em'>Woods</span>")
    assert grids(imported(tmp_path, "a.pdf", printed(body, STYLES["top"]))) == [TERRAIN]


def test_what_a_browser_prints_in_the_margins_is_left_out(tmp_path):
    margins = (
        "@page {@top-left {content: '3/4/21, 9:12 PM'} @bottom-left {content: 'file:///a.htm'}}"
    )
    body = make.as_html(make.Sample("Leaders", LEADERS, 1))
    pack = imported(tmp_path, "a.pdf", printed(body, margins + STYLES["top"]))
    assert [(block.title, len(block.notes)) for block in pack.blocks] == [("Leaders", 1)]
    assert len(said(pack, "left-out")) == 2


def test_a_band_that_a_narrow_column_breaks(tmp_path):
    rows = grid("Roll|Event\n2-9|No effect\n10-12|Fog lifts")
    body = make.as_html(make.Sample("Events", rows, 1)).replace("10-", "10-<br>")
    assert grids(imported(tmp_path, "a.pdf", printed(body, STYLES["top"]))) == [rows]
