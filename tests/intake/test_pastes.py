import pytest

from aidgen.intake.sources import read_document
from benchmarks import import_samples as make
from tests.intake.importing import grid, grids, imported, questions, said

COMBAT = grid("""
    Die | 1-2 | 1-1 | 2-1
    1   | AE  | AR  | EX
    2-3 | AR  | EX  | DR
    4-5 | EX  | DR  | DR*
    6   | DR  | -   | DE
""")


@pytest.mark.parametrize(
    "line",
    ["\t".join, "\t\t".join, " ".join, "   ".join, " | ".join, "│".join, "\n".join, "\n\n".join],
)
def test_one_table_however_its_cells_are_parted(tmp_path, line):
    pack = imported(tmp_path, "a.txt", "COMBAT TABLE\n\n" + "\n".join(map(line, COMBAT)))
    assert grids(pack) == [COMBAT]
    assert pack.blocks[0].title == "COMBAT TABLE"


@pytest.mark.parametrize(
    "write", [make.as_tabs, make.as_aligned, make.as_markdown, make.as_stacked]
)
def test_invented_tables_with_spans_empty_cells_and_wraps(tmp_path, write):
    for sample in make.samples(3, 5):
        assert grids(imported(tmp_path, "a.txt", write(sample))) == [sample.grid]


@pytest.mark.parametrize(
    "paste",
    [
        "1-2 Retreat\n2 hexes\n3-6 No effect",
        "1-2\tRetreat\n2 hexes\n3-6\tNo effect",
        "1-2  Retreat\n     2 hexes\n3-6  No effect",
    ],
)
def test_a_wrapped_row_is_joined_and_the_join_reported(tmp_path, paste):
    pack = imported(tmp_path, "a.txt", paste)
    assert grids(pack) == [[["1-2", "Retreat 2 hexes"], ["3-6", "No effect"]]]
    assert said(pack, "joined") == ['a: "2 hexes" is joined to the row "1-2".']


def test_a_phrase_before_empty_cells_spans_them_but_a_code_does_not(tmp_path):
    rows = ["Ground\tFoot\tHorse", *(f"{name}\t1\t2" for name in ("Open", "Town", "Hill") * 3)]
    rows += ["Ford\tCancels the river\t", "Cliff\t4\t"]
    assert grids(imported(tmp_path, "a.txt", "\n".join(rows)))[0][-2:] == [
        ["Ford", "Cancels the river", "<<"],
        ["Cliff", "4", ""],
    ]


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ('4-6\t"DR, D1"', ["4-6", "DR, D1"]),
        ('"4-6"\t"DR"', ["4-6", "DR"]),
        ('4-6\t"Charge!"', ["4-6", '"Charge!"']),
    ],
)
def test_a_spreadsheets_quotes_go_and_a_writers_stay(tmp_path, row, cells):
    assert grids(imported(tmp_path, "a.txt", f"Die\tResult\n1-3\tAR\n{row}"))[0][-1] == cells


def test_an_aligned_table_keeps_an_empty_cell_in_its_column(tmp_path):
    paste = """
               Firepower
        Die    1    2    4
        ----  ---  ---  ---
         1     -    -    P
         2     P         2
         3     P    1    3
    """
    assert grids(imported(tmp_path, "a.txt", paste)) == [
        grid("Die|Firepower|<<|<< \n ^^|1|2|4 \n 1|-|-|P \n 2|P||2 \n 3|P|1|3")
    ]


@pytest.mark.parametrize("between", ["\t", " ", "\n"])
def test_a_row_that_lacks_a_result_is_asked_about(tmp_path, between):
    rows = [["Die", "1:1", "2:1", "3:1"], *([str(n), "AR", "EX", "DR"] for n in range(1, 7))]
    rows[3].pop()
    pack = imported(tmp_path, "a.txt", "\n".join(map(between.join, rows)))
    assert questions(pack) == [("a", "3", "3:1")]


def test_a_boxed_table_folds_the_lines_between_two_rules(tmp_path):
    paste = """
        +------+----------+
        | Roll | Event    |
        +======+==========+
        | 1-3  | Rain and |
        |      | mud      |
        +------+----------+
        | 4-6  | Clear    |
        +------+----------+
    """
    assert grids(imported(tmp_path, "a.txt", paste)) == [
        grid("Roll|Event \n 1-3|Rain and mud \n 4-6|Clear")
    ]


def test_markdown_emphasis_goes_but_a_footnote_star_stays(tmp_path):
    paste = ": Losses\n\n| | A | B |\n|:-:|-|-|\n| **Foot** | 1*/1* | a\\|b |\n| Horse | 2** | 3 |"
    pack = imported(tmp_path, "a.md", paste)
    assert grids(pack) == [[["", "A", "B"], ["Foot", "1*/1*", "a|b"], ["Horse", "2**", "3"]]]
    assert pack.blocks[0].title == "Losses"


def test_a_latex_table_in_markdown(tmp_path):
    paste = r"""
        \begin{tabular}{|l|p{2cm}|c|}
        \hline
        Level & \multicolumn{2}{c}{\textbf{Chance}} \\
        1--3 & 10\% &
        15\% \\ \hline
        \end{tabular}
    """
    assert grids(imported(tmp_path, "a.md", paste)) == [grid("Level|Chance|<< \n 1–3|10%|15%")]


def test_lists_and_wrapped_prose_are_not_tables(tmp_path):
    paste = """
        SEQUENCE OF PLAY

        1.  Roll for the weather.
        2.  Move each stack.  It may stop at any time.
        3.  Fight.

        VICTORY

        The side that holds the bridge at the end of the last turn wins, unless it has lost more
        than 6 steps, in which case the garne is drawn.
    """
    pack = imported(tmp_path, "a.txt", paste)
    assert grids(pack) == []
    assert [block.title for block in pack.blocks] == ["SEQUENCE OF PLAY", "VICTORY"]
    assert " ".join(pack.blocks[1].text.split()).endswith(
        "more than 6 steps, in which case the game is drawn."
    )
    assert said(pack, "cleaned") == ['"garne" is now "game".']


def test_a_table_that_lost_its_lines_is_kept_as_text_and_flagged(tmp_path):
    line = "Die 1:2 1:1 2:1 1 AE AR EX 2 AR EX DR 3 EX DR DR 4 DR DR DE"
    pack = imported(tmp_path, "a.txt", line)
    assert pack.blocks[0].text.strip() == line
    assert questions(pack) == [(pack.blocks[0].id,)]


def test_read_document_gives_each_row_its_line_and_repairs_nothing(tmp_path):
    source = tmp_path / "a.txt"
    source.write_text("Fire\n\nDie\tLoss\n1\tD/l\n\n2\tD/1\n")
    [table] = read_document(source).tables
    assert [(row.where.line, row.cells[1]) for row in table.rows] == [
        (3, "Loss"),
        (4, "D/l"),
        (6, "D/1"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_encoding_gives_one_pack(tmp_path, encoding):
    data = "Side\tSteps\r\nEspaña\t3\r\nItalia\t2\r\n".encode(encoding)
    pack = imported(tmp_path, "a.txt", data, encoding=None if "utf" in encoding else encoding)
    assert "España | 3\n" in pack.file.read_bytes().decode("utf-8")


def test_a_header_with_one_space_between_two_of_its_cells(tmp_path):
    paste = "Sky    October November\nClear  1-4     1-2\nMud    5       3-4\nSnow   6       5-6"
    assert grids(imported(tmp_path, "a.txt", paste))[0][0] == ["Sky", "October", "November"]


def test_a_markdown_cell_keeps_its_lines_and_a_box_dash_is_no_rule(tmp_path):
    paste = """
        | Level | Gift |
        |:-:|:--|
        | 1 | Map<br>Rope |
        | 2 | ─ |
        | 3 | <ul><li>Tent</li><li>Mule</li></ul> |

        Lose 1\\-2 steps \\(at most\\).
    """
    [block] = imported(tmp_path, "a.md", paste).blocks
    cells = [row[1].text for row in block.grid.rows[1:]]
    assert [cells[0].split(), *cells[1:]] == [["Map", "Rope"], "─", "- Tent\n- Mule"]
    assert "\n" in cells[0] and list(block.notes) == ["Lose 1-2 steps (at most)."]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Terrain Effect\nWoods Defender doubled\nTown Shift left\n", 1),
        ("Weather Table\n\nSeason Weather\nSummer Clear\nWinter Snow\n", 1),
        ("Arm Range Cost\nGuns 4 2\nFoot 1 1\n", 1),
        ("Weather Phase\nAllied Movement\nAllied Combat\n", 0),
    ],
)
def test_rows_too_few_or_too_wordy_to_cut_are_kept_with_a_question(tmp_path, text, asked):
    pack = imported(tmp_path, "a.txt", text)
    assert (grids(pack), len(questions(pack))) == ([], asked)


def test_untitled_tables_side_by_side_are_parted_by_their_corners_and_the_space(tmp_path):
    text = """
        Die   1:1   2:1       Terrain   Cost
        1-2   AE    AR        Woods     2
        3-4   AR    DR        Town      1
        5-6   DR    DE        River     3
    """
    assert [rows[1] for rows in grids(imported(tmp_path, "a.txt", text))] == [
        ["1-2", "AE", "AR"],
        ["Woods", "2"],
    ]
