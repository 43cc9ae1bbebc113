"""Plain text that is pasted into the grid."""

import pytest

from aidgen.editor.screens.table import pasting

FIRE = [["Die", "Near", "Far"], ["1-3", "A1", "NE"], ["4-6", "", "D2"]]


def pasted(text):
    rows = {}
    for cell in pasting.cells(None, text)["cells"]:
        rows.setdefault(cell.row, []).append(cell.text)
    return list(rows.values())


@pytest.mark.parametrize(
    "text",
    [
        "Die\tNear\tFar\r\n1-3\tA1\tNE\r\n \r\n4-6\t\tD2\r\n\r\n",
        "Die | Near | Far\n1-3 | A1 | NE\n4-6 | | D2",
        "| **Die** | **Near** | **Far** |\n|---|---|---|\n| 1-3 | A1 | NE |\n| 4-6 | | D2 |\n",
        "Die   Near   Far\n1-3   A1     NE\n4-6          D2\n",
    ],
)
def test_a_table_has_the_same_cells_however_it_is_typed(text):
    assert pasted(text) == FIRE
    assert not pasting.cells(None, text)["left_out"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1:2", [["1:2"]]),
        ("A1 | NE", [["A1 | NE"]]),
        ("1 Light Woods\n\n2 Heavy Woods\n", [["1 Light Woods"], [""], ["2 Heavy Woods"]]),
        ("Halt.  Then fire.\nRun.  Then rally.", [["Halt.  Then fire."], ["Run.  Then rally."]]),
        ('6"\t8"\n"one\ntwo"\t"Big" guns', [['6"', '8"'], ["one\ntwo", '"Big" guns']]),
        ("1,5;2\t\t\n\t\t\n", [["1,5;2", "", ""], ["", "", ""]]),
        ("|", [["|"]]),
        ("one\vtwo\tA1", [["one\vtwo", "A1"]]),
        ("", []),
    ],
)
def test_other_text_keeps_its_lines_blanks_and_inch_marks(text, rows):
    assert pasted(text) == rows


def test_spans_are_merged_and_the_words_around_a_table_are_told_of():
    found = pasting.cells(None, "Die | Fire | <<\n^^ | Near | Far\n1 | A1 | NE\n\n* In woods.")
    spans = [(cell.text, cell.rows, cell.columns) for cell in found["cells"][:2]]
    assert (spans, found["left_out"]) == ([("Die", 2, 1), ("Fire", 1, 2)], True)
