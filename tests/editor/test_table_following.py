"""What names a row or a column, errata above all, follows it through a change of the table."""

import random
import shutil
from contextlib import closing

import pytest

from aidgen import load_pack
from aidgen.editor.screens import table as calls
from aidgen.editor.screens.table.drafting import Area, Typed
from aidgen.editor.shelf import Shelf
from aidgen.pack.find import BUNDLED, bundled_packs
from tests.editor.tables import AS_TYPED, cell_of
from tests.helpers import sweep

# What names a row or a column

TERRAIN = "Terrain | Foot | Combat\nWods | 2 | D x2\nHill | 3 | NE"


def test_a_label_keeps_its_picture_but_another_result_is_not_printed_as_the_old(one_table):
    table = one_table(TERRAIN, "pictures: {Wods: woods, Hill: hills}\nprint_as: {NE: No effect}")
    table.type(1, 0, "Woods")
    assert table.type(2, 2, "D x3")["told"] == ['That cell no longer prints as "No effect".']
    table.delete("rows", 2, 2)
    assert (table.block().pictures, table.block().print_as) == ({"Woods": "woods"}, {})


def test_examples_and_defaults_follow_a_label_and_go_with_it(one_table):
    table = one_table(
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


def test_an_example_in_figures_stays_as_the_rule_book_has_it(one_table):
    table = one_table(keys='columns: odds\nexamples: [{row: 1-2, column: "2:1", expect: DR}]')
    table.type(0, 2, "3:1")
    assert table.block().examples[0].column == "2:1"


def test_a_table_that_takes_its_modifiers_from_this_one_follows_its_names(one_table):
    others = """
        - id: combat
          title: Combat
          grid: "Roll | Result\\n1 | A"
          modifiers_from: [{table: t, column: Combat, means: {"D x#": {defend: "x#"}}}]
          examples: [{with: wods, expect: A}]
    """
    table = one_table(TERRAIN, others=others)
    table.set_cells([Typed(1, 0, "Deep woods"), Typed(0, 2, "Defence")])
    combat = table.pack.loaded().block("combat")
    assert (combat.modifiers_from[0].column, combat.examples[0].with_) == (
        "Defence",
        ("deep-woods",),
    )


def test_a_rows_translations_stay_when_its_label_is_retyped(one_table, tmp_path):
    table = one_table("Terrain | Effect\nWods | Blocks sight")
    (tmp_path / "game/locale").mkdir()
    po = 'msgctxt "t/Wods/Effect"\nmsgid "Blocks sight"\nmsgstr "Tapa la vista"\n'
    (tmp_path / "game/locale/es.po").write_text(po)
    table.type(1, 0, "Woods")
    assert table.pack.loaded(lang="es").block("t").grid.rows[1][1].text.shown == "Tapa la vista"


# Errata

CORRECTION = '- {at: [t, 3-4, "2:1"], was: D1, now: DE, why: Second printing}  # checked\n'


def test_a_corrected_cell_shows_its_correction(one_table):
    errata = f"- {{at: [t, rows], add: 0 | AE | AE, before: 1-2}}\n{CORRECTION}"
    errata += "- {at: [t, rows, 5-6], was: 5-6, remove: yes}\n"
    view = one_table(errata_yaml=errata).table()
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
def test_a_correction_stays_on_its_cell(one_table, call, arguments, printed):
    table = one_table(errata_yaml=CORRECTION)
    assert getattr(table, call)(*arguments)["told"] == []
    assert printed in ";".join(table.printed())
    assert table.file("errata.yaml").endswith("why: Second printing}  # checked\n")


def test_a_correction_whose_row_goes_is_set_aside_with_all_that_it_said(one_table):
    table = one_table(errata_yaml=CORRECTION)
    (told,) = table.delete("rows", 2, 2)["told"]
    (entry,) = table.pack.written().errata
    assert '3-4 / 2:1, "D1", now "DE"' in told and "set aside" in told
    assert (entry.kind, entry.why) == ("dismissed", f"{told}\n\nSecond printing")


def test_entries_that_build_on_one_another_all_follow(one_table):
    errata = """
        - {at: [t, 5-6, Roll], was: 5-6, now: "5"}
        - {at: [t, rows], add: "6 | D2 | DE", after: "5"}
        - {at: [t, "6", "2:1"], was: DE, now: DX, authority: house}
        - {at: [t, columns], add: "3:1 | a | b | c | d", after: "2:1"}
        - {at: [t, rows, 1-2], was: 1-2 | A1 | DR | a, remove: yes}
    """
    table = one_table(errata_yaml=errata)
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


def test_an_added_row_finds_another_neighbour(one_table):
    table = one_table(errata_yaml="- {at: [t, rows], add: x | y | z, after: 3-4}")
    table.delete("rows", 2, 2)
    assert [row[0] for row in table.printed()] == ["R", "1", "x", "5"]


def test_an_entry_that_found_its_cell_by_its_words_is_given_an_address_when_they_repeat(one_table):
    table = one_table(errata_yaml="- {at: [t], was: D2, now: DE}")
    table.type(1, 1, "D2")
    assert table.printed()[1::2] == ["1-2 | D2 | DR", "5-6 | D1 | DE"]


QUESTIONS = """
    - {at: [t, 1-2, "1:1"], was: A1, why: Unclear}
    - {at: [t, 1-2, "2:1"], was: DR, why: Smudged}
    - {at: [t, 5-6, "2:1"], was: D2, why: Cut off}
"""


def test_retyping_a_cell_settles_its_question_and_no_other(one_table):
    table = one_table(errata_yaml=QUESTIONS)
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
def test_only_an_imports_doubts_go_with_their_row(one_table, reviewing, kinds):
    table = one_table(errata_yaml=QUESTIONS)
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
def test_no_change_is_refused_and_none_drops_an_erratum(one_table, seed):
    table, chance = one_table(LISTED, KEYS, errata_yaml=ERRATA), random.Random(seed)
    for _ in range(6):
        call, *arguments = any_change(table.pack, "t", chance)
        getattr(table, call)(*arguments)
    assert len(table.pack.written().errata) == len(ERRATA.strip().split("\n"))


def test_a_house_rule_that_would_rename_a_row_under_a_later_entry_is_set_aside(one_table):
    table = one_table(LISTED, KEYS, errata_yaml=ERRATA)
    [told] = table.move("columns", 1, 1, 0)["told"]
    assert 'on 7 / 3:2, "x", now "w" no longer fits' in told
    assert table.rows(house_rules=True) == table.rows(edition="corrected")


LINES = [*(("rows", n) for n in range(7)), *(("columns", n) for n in range(5))]


@pytest.mark.parametrize(
    ("way", "index"), sweep(LINES, ("rows", 0), ("rows", 4), ("columns", 0), ("columns", 2))
)
def test_a_line_that_is_put_in_and_taken_out_leaves_every_edition_as_it_was(one_table, way, index):
    table = one_table(LISTED, KEYS, errata_yaml=ERRATA)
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
