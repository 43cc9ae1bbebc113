"""The table editor's calls, without a server: what each does to the YAML, and what follows it."""

import random
import shutil
from contextlib import closing
from textwrap import dedent, indent

import pytest

from aidgen import AidgenError, load_pack
from aidgen.editor.screens import table as calls
from aidgen.editor.screens.table.drafting import Area, Typed
from aidgen.editor.shelf import Shelf
from aidgen.pack.find import BUNDLED, bundled_packs
from tests.helpers import sweep, write_pack

COMBAT = """
    Roll | 1:1 | 2:1
    1-2  | A1  | DR
    3-4  | DR  | D1
    5-6  | D1  | D2
"""


class Game:
    """A pack whose block `t` is the table under test. Each call is a method."""

    def __init__(self, pack):
        self.pack = pack

    def __getattr__(self, name):
        def call(*arguments, **options):
            view = getattr(calls, name)(self.pack, "t", *arguments, **options)
            self.pack.loaded(house_rules=True)
            return view

        return call

    def type(self, row, column, text, **options):
        return self.set_cells([Typed(row, column, text)], **options)

    def rows(self, **how):
        block = (self.pack.loaded(**how) if how else self.pack.written()).block("t")
        return [" | ".join(row) for row in block.grid.typed()]

    def printed(self):
        return self.rows(edition="corrected")

    def file(self, name="pack.yaml"):
        return (self.pack.folder / name).read_text()

    def block(self):
        return self.pack.loaded().block("t")


@pytest.fixture
def game(tmp_path):
    with closing(Shelf(tmp_path)) as shelf:

        def make(grid=COMBAT, keys="", others="", **files):
            lines = indent(dedent(grid).strip("\n"), "      ")
            sign = "" if lines.lstrip().startswith(("- ", "# ")) else " |"
            block = f"  - id: t\n    title: T\n    grid:{sign}\n{lines}\n"
            more = indent(dedent(keys).lstrip("\n"), "    ") + "\n" + indent(dedent(others), "  ")
            write_pack(tmp_path, f"title: Ford\nblocks:\n{block}{more}".rstrip() + "\n", **files)
            return Game(shelf.open("game"))

        yield make


def cell_of(view, row, column):
    return next(c for c in view["cells"] if (c["row"], c["column"]) == (row, column))


# Cells

AS_TYPED = [
    *("1:2", "+1", "1-3", "010", "<<", "^^", "\\<<", "|", "a|b", "a\\|b", "No", "6.10", "-", "---"),
    *("# 3", "a #b", "x: y", "- x", "[1]", "{a}", "*", "'", '6"', "=A1", "\\", "~", "日本", "<b>"),
    "two\nlines",
]


@pytest.mark.parametrize("grid", [COMBAT, "- [Roll, Result]\n- [1, A]", "A\tB\n1\t2", "A\n1"])
def test_a_value_stays_as_typed_in_any_form_of_grid(game, grid):
    table = game(grid)
    for text in AS_TYPED:
        view = table.set_cells([Typed(0, 0, text), Typed(1, 0, text)])
        assert cell_of(view, 0, 0)["text"] == table.block().grid.rows[1][0].text == text


def test_a_typed_cell_changes_one_line_and_keeps_the_bars_in_line(game):
    table = game(keys="# The dice\nrows: {dice: 1d6}  # one")
    before = table.file()
    table.type(2, 1, "NE")
    assert table.file() == before.replace("3-4  | DR ", "3-4  | NE ")


def test_a_listed_grid_keeps_each_rows_comments_and_each_cells_form(game):
    table = game("""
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


def test_a_paste_grows_the_table_and_brings_its_merged_cells(game):
    table = game()
    table.set_cells([Typed(3, 2, "X", columns=2), Typed(4, 2, "Y"), Typed(4, 3, "Z")])
    assert table.rows()[2:] == ["3-4 | DR | D1 | ", "5-6 | D1 | X | <<", " |  | Y | Z"]


def test_a_paste_parts_a_merged_cell_only_where_it_has_words_for_it(game):
    table = game("A | B | C\n1 | x | <<\n2 | y | <<")
    table.set_cells([Typed(1, 1, "p"), Typed(1, 2, ""), Typed(2, 1, "q"), Typed(2, 2, "r")])
    assert table.rows()[1:] == ["1 | p | <<", "2 | q | r"]


def test_control_characters_from_a_clipboard_are_left_out(game):
    assert cell_of(game().type(1, 1, " A\x00\x1b\t1\r\nDR\x0bx "), 1, 1)["text"] == "A 1\nDR\nx"


def test_a_long_cell_keeps_its_list_and_its_picture_when_it_is_retyped(game):
    table = game()
    table.set_cells([Typed(1, 1, "- **One**\n- Two", prose=True, picture="woods")])
    cell = cell_of(table.type(1, 1, "- **One**\n- Three"), 1, 1)
    assert cell["picture"] == "woods"
    assert [(p.marker, p.spans[0].text) for p in cell["paragraphs"]] == [
        ("•", "One"),
        ("•", "Three"),
    ]


def test_a_line_break_in_a_table_with_markup_keeps_the_grid_in_lines(game):
    table = game(keys="markup: yes")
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
    game, call, arguments, expected
):
    table = game(SPANNED)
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
def test_a_line_is_split_between_its_words(game, grid, arguments, expected):
    table = game(grid)
    table.split(*arguments)
    assert table.rows() == expected


def test_the_header_follows_its_rows_and_is_written_only_if_it_is_not_the_usual(game):
    table = game()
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
def test_a_change_that_cannot_be_made_is_refused(game, call, arguments, message):
    table = game()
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
def test_a_selection_is_coloured_as_rows_columns_or_their_crossing(game, area, written):
    table = game()
    table.colour(area, "fill", "#c6e6bf")
    assert fills(table.colour(area, "fill", "#ffe9a8")) == set(area.positions())
    assert table.file().endswith(f'colors:\n      - fill: "#ffe9a8"\n        {written}')


def test_a_colour_is_taken_off_some_of_its_cells_and_then_all(game):
    table = game(keys='colors: [{fill: "#ffe9a8", rows: 1-2, text: Leader loss}]')
    assert fills(table.colour(Area(1, 1, 1, 1), "fill", None)) == {(1, 0), (1, 2)}
    assert table.block().colors[0].text == "Leader loss"
    table.colour(Area(0, 0, 3, 2), "fill", None)
    assert "colors" not in table.file()


def test_colours_follow_a_new_label_and_go_with_their_row(game):
    table = game(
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


# What names a row or a column

TERRAIN = "Terrain | Foot | Combat\nWods | 2 | D x2\nHill | 3 | NE"


def test_a_label_keeps_its_picture_but_another_result_is_not_printed_as_the_old(game):
    table = game(TERRAIN, "pictures: {Wods: woods, Hill: hills}\nprint_as: {NE: No effect}")
    table.type(1, 0, "Woods")
    assert table.type(2, 2, "D x3")["told"] == ['That cell no longer prints as "No effect".']
    table.delete("rows", 2, 2)
    assert (table.block().pictures, table.block().print_as) == ({"Woods": "woods"}, {})


def test_examples_and_defaults_follow_a_label_and_go_with_it(game):
    table = game(
        TERRAIN,
        """
        columns: {default: Foot}
        examples:
          - {row: wods, column: Foot, expect: 2}
          - {row: Hill, expect: 3}
        """,
    )
    table.set_cells([Typed(1, 0, "Woods"), Typed(0, 1, "Leg")])
    assert "worked examples" in table.delete("rows", 2, 2)["told"][0]
    assert [(e.row, e.column) for e in table.block().examples] == [("Woods", "Leg")]
    assert table.block().columns.default == "Leg"


def test_an_example_in_figures_stays_as_the_rule_book_has_it(game):
    table = game(keys='columns: odds\nexamples: [{row: 1-2, column: "2:1", expect: DR}]')
    table.type(0, 2, "3:1")
    assert table.block().examples[0].column == "2:1"


def test_a_table_that_takes_its_modifiers_from_this_one_follows_its_names(game):
    others = """
        - id: combat
          title: Combat
          grid: "Roll | Result\\n1 | A"
          modifiers_from: [{table: t, column: Combat, means: {"D x#": {defend: "x#"}}}]
          examples: [{with: wods, expect: A}]
    """
    table = game(TERRAIN, others=others)
    table.set_cells([Typed(1, 0, "Deep woods"), Typed(0, 2, "Defence")])
    combat = table.pack.loaded().block("combat")
    assert (combat.modifiers_from[0].column, combat.examples[0].with_) == (
        "Defence",
        ("deep-woods",),
    )


def test_a_rows_translations_stay_when_its_label_is_retyped(game, tmp_path):
    table = game("Terrain | Effect\nWods | Blocks sight")
    (tmp_path / "game/locale").mkdir()
    po = 'msgctxt "t/Wods/Effect"\nmsgid "Blocks sight"\nmsgstr "Tapa la vista"\n'
    (tmp_path / "game/locale/es.po").write_text(po)
    table.type(1, 0, "Woods")
    assert table.pack.loaded(lang="es").block("t").grid.rows[1][1].text.shown == "Tapa la vista"


# Errata

CORRECTION = '- {at: [t, 3-4, "2:1"], was: D1, now: DE, why: Second printing}  # checked\n'


def test_a_corrected_cell_shows_its_correction(game):
    errata = f"- {{at: [t, rows], add: 0 | AE | AE, before: 1-2}}\n{CORRECTION}"
    errata += "- {at: [t, rows, 5-6], was: 5-6, remove: yes}\n"
    view = game(errata_yaml=errata).table()
    cell = cell_of(view, 2, 2)
    assert (cell["text"], cell["written"]) == ("DE", "D1")
    assert [note.words for note in cell["notes"]] == ['Corrected from "D1". Second printing']
    assert cell_of(view, 3, 1)["removed"] and view["added"] == ["row 0"]


@pytest.mark.parametrize(
    ("call", "arguments", "printed"),
    [
        ("type", (2, 0, "3-5"), "3-5 | DR | DE"),
        ("type", (0, 2, "3:1"), "3-4 | DR | DE"),
        ("type", (1, 0, "3-4"), "3-4 | A1 | DR;3-4 | DR | DE"),
        ("type", (2, 2, "D3"), "3-4 | DR | DE"),
        ("move", ("columns", 2, 2, 0), "DE | 3-4 | DR"),
        ("delete", ("columns", 0, 0), "DR | DE"),
        ("set_header", (3,), "3-4 | DR | DE"),
        ("set_header", (0,), "3-4 | DR | DE"),
        ("join", ("columns", 1, 2), "3-4 | DR DE"),
        ("merge", (Area(2, 2, 3, 2),), "3-4 | DR | DE D2"),
    ],
)
def test_a_correction_stays_on_its_cell(game, call, arguments, printed):
    table = game(errata_yaml=CORRECTION)
    assert getattr(table, call)(*arguments)["told"] == []
    assert printed in ";".join(table.printed())
    assert table.file("errata.yaml").endswith("why: Second printing}  # checked\n")


def test_a_correction_whose_row_goes_is_set_aside_with_all_that_it_said(game):
    table = game(errata_yaml=CORRECTION)
    (told,) = table.delete("rows", 2, 2)["told"]
    (entry,) = table.pack.written().errata
    assert '3-4 / 2:1, "D1", now "DE"' in told and "set aside" in told
    assert (entry.kind, entry.why) == ("dismissed", f"{told}\n\nSecond printing")


def test_entries_that_build_on_one_another_all_follow(game):
    errata = """
        - {at: [t, 5-6, Roll], was: 5-6, now: "5"}
        - {at: [t, rows], add: "6 | D2 | DE", after: "5"}
        - {at: [t, "6", "2:1"], was: DE, now: DX, authority: house}
        - {at: [t, columns], add: "3:1 | a | b | c | d", after: "2:1"}
        - {at: [t, rows, 1-2], was: 1-2 | A1 | DR | a, remove: yes}
    """
    table = game(errata_yaml=errata)
    table.type(0, 2, "3:2")
    table.delete("columns", 1, 1)
    table.insert("rows", 3)
    assert table.rows(house_rules=True) == [
        "Roll | 3:2 | 3:1",
        "3-4 | D1 | b",
        " |  | ",
        "5 | D2 | c",
        "6 | DX | d",
    ]


def test_an_added_row_finds_another_neighbour(game):
    table = game(errata_yaml="- {at: [t, rows], add: x | y | z, after: 3-4}")
    table.delete("rows", 2, 2)
    assert [row[0] for row in table.printed()] == ["R", "1", "x", "5"]


def test_an_entry_that_found_its_cell_by_its_words_is_given_an_address_when_they_repeat(game):
    table = game(errata_yaml="- {at: [t], was: D2, now: DE}")
    table.type(1, 1, "D2")
    assert table.printed()[1::2] == ["1-2 | D2 | DR", "5-6 | D1 | DE"]


QUESTIONS = """
    - {at: [t, 1-2, "1:1"], was: A1, why: Unclear}
    - {at: [t, 1-2, "2:1"], was: DR, why: Smudged}
    - {at: [t, 5-6, "2:1"], was: D2, why: Cut off}
"""


def test_retyping_a_cell_settles_its_question_and_no_other(game):
    table = game(errata_yaml=QUESTIONS)
    assert table.type(1, 1, "A2")["told"] == ["That closes 1 open question."]
    table.type(1, 0, "1")
    table.join("rows", 2, 3)
    assert [(e.at[1:], e.was) for e in table.pack.loaded().errata] == [
        (("1", "2:1"), "DR"),
        (("3-4 5-6", "2:1"), "D1 D2"),
    ]


@pytest.mark.parametrize(
    ("reviewing", "kinds"), [(True, [None]), (False, ["dismissed"] * 2 + [None])]
)
def test_only_an_imports_doubts_go_with_their_row(game, reviewing, kinds):
    table = game(errata_yaml=QUESTIONS)
    table.delete("rows", 1, 1, reviewing=reviewing)
    assert [entry.kind for entry in table.pack.written().errata] == kinds


# Any change


def any_change(pack, block, chance):
    grid = pack.written().block(block).grid
    high, wide = len(grid.rows), grid.width
    way, count = chance.choice([("rows", high), ("columns", wide)])
    r, c, n = chance.randrange(high), chance.randrange(wide), chance.randrange(count)
    area = Area(
        r, c, min(r + chance.randrange(2), high - 1), min(c + chance.randrange(2), wide - 1)
    )
    text = chance.choice([*AS_TYPED, "", str(grid.rows[-1][c].text)])
    changes = [
        ("set_cells", [Typed(r, c, text)]),
        ("set_cells", [Typed(r, 0, text), Typed(0, c, text)]),
        ("set_cells", [Typed(r, c, text, rows=2, columns=2)]),
        ("merge", area),
        ("unmerge", area),
        ("set_header", chance.randrange(min(high, 3) + 1)),
        ("insert", way, n),
        ("move", way, n, n, chance.randrange(count)),
        ("split", way, n, chance.choice(["first", "middle", "last"])),
        ("colour", area, chance.choice(["fill", "ink"]), chance.choice(["#aa2200", None])),
        *[("delete", way, n, n)] * (count > 1),
        *[("join", way, n, n + 1)] * (n + 1 < count),
    ]
    return chance.choice(changes)


LISTED = """
    - [Roll, Odds, <<, Notes]  # header
    - [^^, "1:1", "2:1", ^^]
    - [Day, <<, <<, <<]
    - [1-2, A1, DR, [Slow, Late]]
    - [3-4, ^^, D1, {text: Far **off**, picture: woods}]
    - [5-6, NE, D2, ""]
"""
KEYS = """
    colors: [{fill: "#ffe9a8", rows: 1-2}, {ink: "#aa0000", cells: [[5-6, "2:1"]]}]
    pictures: {5-6: hills}
    examples: [{row: 5-6, column: "2:1", expect: D2}]
"""
ERRATA = """
    - {at: [t, 3-4, "2:1"], was: D1, now: DE}
    - {at: [t], was: Far, now: Well}
    - {at: [t, header, 2, "1:1"], was: "1:1", now: "3:2"}
    - {at: [t, rows], add: 7 | x | y | z, after: 5-6}
    - {at: [t, "7", "3:2"], was: x, now: w, authority: house}
    - {at: [t, columns, Notes], kind: clarification, why: Optional.}
    - {at: [t, 5-6, "3:2"], was: NE, append: "*"}
    - {at: [t, colors, 2, ink], was: "#aa0000", now: "#0000aa"}
    - {at: [t, columns], add: More | ^^ | a | b | c | d}
    - {at: [t, rows, 5-6], move: yes, after: "7"}
"""


@pytest.mark.parametrize("seed", sweep([0, *range(20, 100)], 20))
def test_no_change_is_refused_and_none_drops_an_erratum(game, seed):
    table, chance = game(LISTED, KEYS, errata_yaml=ERRATA), random.Random(seed)
    for _ in range(6):
        call, *arguments = any_change(table.pack, "t", chance)
        getattr(table, call)(*arguments)
    assert len(table.pack.written().errata) == len(ERRATA.strip().split("\n"))


def test_a_house_rule_that_would_rename_a_row_under_a_later_entry_is_set_aside(game):
    table = game(LISTED, KEYS, errata_yaml=ERRATA)
    [told] = table.move("columns", 1, 1, 0)["told"]
    assert 'on 7 / 3:2, "x", now "w" no longer fits' in told
    assert table.rows(house_rules=True) == table.rows(edition="corrected")


LINES = [*(("rows", n) for n in range(7)), *(("columns", n) for n in range(5))]


@pytest.mark.parametrize(
    ("way", "index"), sweep(LINES, ("rows", 0), ("rows", 4), ("columns", 0), ("columns", 2))
)
def test_a_line_that_is_put_in_and_taken_out_leaves_every_edition_as_it_was(game, way, index):
    table = game(LISTED, KEYS, errata_yaml=ERRATA)
    before = table.rows(house_rules=True)
    assert table.insert(way, index)["told"] == table.delete(way, index, index)["told"] == []
    assert table.rows(house_rules=True) == before


@pytest.mark.long
@pytest.mark.parametrize("name", bundled_packs())
def test_no_change_to_a_bundled_game_is_refused_or_drops_a_correction(tmp_path, name):
    shutil.copytree(BUNDLED / name, tmp_path / name)
    chance = random.Random(name)
    with closing(Shelf(tmp_path)) as shelf:
        pack = shelf.open(name)
        kept = {e.id for e in pack.written().errata if e.mark_kind != "question"}
        for _ in range(60):
            block = chance.choice([str(b.id) for b in pack.written().blocks if b.grid])
            call, *arguments = any_change(pack, block, chance)
            getattr(calls, call)(pack, block, *arguments)
        assert kept <= {entry.id for entry in pack.written().errata}
    load_pack(tmp_path / name, house_rules=True)
