"""The table editor's calls, without a server: what each does to the YAML."""

from textwrap import dedent, indent

import pytest

from aidgen import AidgenError
from aidgen.editor.screens.table.drafting import Area, Typed
from tests.editor.tables import AS_TYPED, COMBAT, cell_of

# Cells


@pytest.mark.parametrize("grid", [COMBAT, "- [Roll, Result]\n- [1, A]", "A\tB\n1\t2", "A\n1"])
def test_a_value_stays_as_typed_in_any_form_of_grid(one_table, grid):
    table = one_table(grid)
    for text in AS_TYPED:
        view = table.set_cells([Typed(0, 0, text), Typed(1, 0, text)])
        assert cell_of(view, 0, 0)["text"] == table.block().grid.rows[1][0].text == text


def test_a_typed_cell_changes_one_line_and_keeps_the_bars_in_line(one_table):
    table = one_table(keys="# The dice\nrows: {dice: 1d6}  # one")
    before = table.file()
    table.type(2, 1, "NE")
    assert table.file() == before.replace("3-4  | DR ", "3-4  | NE ")


def test_a_listed_grid_keeps_each_rows_comments_and_each_cells_form(one_table):
    table = one_table("""
        - [Unit, Rules, Cost]  # the header
        # Light troops
        - - Scouts
          - [Move first, Never hold]  # from page 3
          - "1"
        - [Guns, Fire twice, "3"]  # heavy
    """)
    table.move("rows", 1, 1, 2)
    table.insert("rows", 1)
    table.delete("columns", 2, 2)
    table.insert("columns", 1)
    assert table.file().split("grid:\n")[1] == indent(
        dedent("""\
        - [Unit, "", Rules]  # the header
        - ["", "", ""]
        - [Guns, "", Fire twice]  # heavy
        # Light troops
        - - Scouts
          - ""
          - [Move first, Never hold]  # from page 3
        """),
        "      ",
    )


def test_a_paste_grows_the_table_and_brings_its_merged_cells(one_table):
    table = one_table()
    table.set_cells([Typed(3, 2, "X", columns=2), Typed(4, 2, "Y"), Typed(4, 3, "Z")])
    assert table.rows()[2:] == ["3-4 | DR | D1 | ", "5-6 | D1 | X | <<", " |  | Y | Z"]


def test_a_paste_parts_a_merged_cell_only_where_it_has_words_for_it(one_table):
    table = one_table("A | B | C\n1 | x | <<\n2 | y | <<")
    table.set_cells([Typed(1, 1, "p"), Typed(1, 2, ""), Typed(2, 1, "q"), Typed(2, 2, "r")])
    assert table.rows()[1:] == ["1 | p | <<", "2 | q | r"]


def test_control_characters_from_a_clipboard_are_left_out(one_table):
    assert (
        cell_of(one_table().type(1, 1, " A\x00\x1b\t1\r\nDR\x0bx "), 1, 1)["text"] == "A 1\nDR\nx"
    )


def test_a_long_cell_keeps_its_list_and_its_picture_when_it_is_retyped(one_table):
    table = one_table()
    table.set_cells([Typed(1, 1, "- **One**\n- Two", prose=True, picture="woods")])
    cell = cell_of(table.type(1, 1, "- **One**\n- Three"), 1, 1)
    assert cell["picture"] == "woods"
    assert [(p.marker, p.spans[0].text) for p in cell["paragraphs"]] == [
        ("•", "One"),
        ("•", "Three"),
    ]


def test_a_line_break_in_a_table_with_markup_keeps_the_grid_in_lines(one_table):
    table = one_table(keys="markup: yes")
    assert cell_of(table.type(1, 1, "**A1**\nand out"), 1, 1)["text"] == "**A1**\nand out"
    assert "| **A1**<br>and out |" in table.file()


# Shape

SPANNED = """
    Terrain | Move | <<
    ^^      | Foot | Horse
    Land    | <<   | <<
    Clear   | 1    | 1
    Woods   | 2    | ^^
"""


@pytest.mark.parametrize(
    ("call", "arguments", "expected"),
    [
        (
            "insert",
            ("columns", 2),
            "Terrain | Move | << | <<;^^ | Foot |  | Horse;Land | << | << | <<",
        ),
        (
            "insert",
            ("columns", 3),
            "Terrain | Move | << | ;^^ | Foot | Horse | ;Land | << | << | <<",
        ),
        ("insert", ("rows", 4), "Clear | 1 | 1; |  | ^^;Woods | 2 | ^^"),
        ("delete", ("rows", 3, 3), "Land | << | <<;Woods | 2 | 1"),
        ("delete", ("columns", 1, 1), "Terrain | Move;^^ | Horse;Land | <<"),
        ("move", ("rows", 3, 3, 2), "Clear | 1 | 1;Land | << | <<;Woods | 2 | 1"),
        ("move", ("columns", 2, 2, 1), "Terrain | Move | <<;^^ | Horse | Foot"),
        ("merge", (Area(3, 1, 3, 2),), "Clear | 1 2 | <<;Woods | ^^ | ^^"),
        ("unmerge", (Area(4, 2, 4, 2),), "Clear | 1 | 1;Woods | 2 | "),
        ("join", ("rows", 0, 1), "Terrain | Move Foot | Horse;Land | << | <<"),
        ("join", ("columns", 1, 2), "Terrain | Move;^^ | Foot Horse;Land | <<;Clear | 1 1"),
        ("set_header", (1,), "Terrain | Move | <<;Terrain | Foot | Horse"),
    ],
)
def test_merged_cells_keep_their_meaning_when_the_table_is_reshaped(
    one_table, call, arguments, expected
):
    table = one_table(SPANNED)
    getattr(table, call)(*arguments)
    assert expected in ";".join(table.rows())


@pytest.mark.parametrize(
    ("grid", "arguments", "expected"),
    [
        ("A B\nDeep woods 2\nx", ("columns", 0, "last"), ["A | B", "Deep woods | 2", "x | "]),
        ("A B\n1 No effect", ("columns", 0, "first"), ["A | B", "1 | No effect"]),
        ("A | B\n1 2 | A1 r D1 r", ("rows", 1), ["A | B", "1 | A1 r", "2 | D1 r"]),
        ('- [A, B]\n- [a b, "x y\\nz"]', ("rows", 1), ["A | B", "a b | x y", " | z"]),
    ],
)
def test_a_line_is_split_between_its_words(one_table, grid, arguments, expected):
    table = one_table(grid)
    table.split(*arguments)
    assert table.rows() == expected


def test_the_header_follows_its_rows_and_is_written_only_if_it_is_not_the_usual(one_table):
    table = one_table()
    assert table.insert("rows", 1)["header"] == 1 and "header" not in table.file()
    assert table.insert("rows", 0)["header"] == 2 and "header: 2" in table.file()
    assert table.delete("rows", 0, 2)["header"] == 0
    assert table.set_header(1)["header"] == 1
    assert table.merge(Area(0, 0, 1, 0))["header"] == 2


@pytest.mark.parametrize(
    ("call", "arguments", "message"),
    [
        ("delete", ("rows", 0, 3), "at least one row"),
        ("delete", ("columns", 3, 3), "no such row or column"),
        ("move", ("rows", 3, 3, 4), "no such row or column"),
        ("set_header", (5,), "only 4 rows"),
        ("type", (-1, 0, "x"), "no such row or column"),
        ("type", (900, 900, "x"), "more than 50,000 cells"),
        ("colour", (Area(0, 0, 9, 0), "fill", "#ffffff"), "no such cells"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(one_table, call, arguments, message):
    table = one_table()
    before = table.file()
    with pytest.raises(AidgenError, match=message):
        getattr(table, call)(*arguments)
    assert table.file() == before


# Colours


def fills(view):
    return {(cell["row"], cell["column"]) for cell in view["cells"] if "fill" in cell}


@pytest.mark.parametrize(
    ("area", "written"),
    [
        (Area(1, 0, 2, 2), 'rows: ["1-2", "3-4"]\n'),
        (Area(0, 1, 3, 1), 'columns: ["1:1"]\n'),
        (Area(2, 2, 2, 2), 'rows: ["3-4"]\n        columns: ["2:1"]\n'),
    ],
)
def test_a_selection_is_coloured_as_rows_columns_or_their_crossing(one_table, area, written):
    table = one_table()
    table.colour(area, "fill", "#c6e6bf")
    assert fills(table.colour(area, "fill", "#ffe9a8")) == set(area.positions())
    assert table.file().endswith(f'colors:\n      - fill: "#ffe9a8"\n        {written}')


def test_a_colour_is_taken_off_some_of_its_cells_and_then_all(one_table):
    table = one_table(keys='colors: [{fill: "#ffe9a8", rows: 1-2, text: Leader loss}]')
    assert fills(table.colour(Area(1, 1, 1, 1), "fill", None)) == {(1, 0), (1, 2)}
    assert table.block().colors[0].text == "Leader loss"
    table.colour(Area(0, 0, 3, 2), "fill", None)
    assert "colors" not in table.file()


def test_colours_follow_a_new_label_and_go_with_their_row(one_table):
    table = one_table(
        keys="""
        colors:
          - {fill: "#ffe9a8", rows: 1-2}
          - {fill: "#c6e6bf", cells: [[5-6, "2:1"]]}  # the best
    """
    )
    table.type(3, 0, "5+")
    table.type(0, 2, "3:1")
    assert fills(table.delete("rows", 1, 1)) == {(2, 2)}
    assert table.file().endswith('- {fill: "#c6e6bf", cells: [["5+", "3:1"]]}  # the best\n')
