"""An author's wishes for a side are met, or named; and pages are full, level and of one size."""

import json

import pytest

from aidgen import build, load_pack
from aidgen.sheet.content.writer import ICON_HEIGHT
from aidgen.sheet.job import Job
from aidgen.sheet.one_side import one_side
from aidgen.sheet.settings import Settings
from tests.helpers import faults, run, write_pack
from tests.pdfs import laid_out, pack_of, printed, table


def grid(name, rows=4, columns=2):
    return [[f"{name}{r}x{c}" for c in range(columns)] for r in range(rows + 1)]


def tables(*names, rows=4, **keys):
    return [table(name, grid(name, rows), **keys) for name in names]


def prose(name, words, **keys):
    return {"id": name, "title": name.title(), "text": " ".join(["Words"] * words), **keys}


def in_columns(count, *blocks):
    return pack_of(*blocks, sheets=[{"id": "card", "columns": count}])


def ids(page):
    return [block.piece.panel.id for block in page.blocks]


def at(page, name):
    [block] = (block for block in page.blocks if block.piece.panel.id == name)
    return block


def warnings(tmp_path, pack, *options):
    result = run("build", write_pack(tmp_path, pack), "-o", tmp_path / "out", *options)
    assert result.exit_code == 0
    return result.stderr


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_side_has_the_columns_that_it_asks_for(tmp_path, count):
    [page] = laid_out(tmp_path, in_columns(count, *tables(*"abcd")), Settings())
    assert len({round(block.x) for block in page.blocks}) == count
    assert ids(page) == list("abcd")


def test_each_side_has_its_own_columns_and_all_have_one_size(tmp_path):
    sides = [{"blocks": list("abc"), "columns": 3}, {"blocks": list("de")}]
    sheets = [{"id": "card", "columns": 1, "sides": sides}]
    blocks = [*tables(*"abc"), *tables(*"de", rows=22)]
    front, back = laid_out(tmp_path, pack_of(*blocks, sheets=sheets), Settings())
    assert [len({block.x for block in page.blocks}) for page in (front, back)] == [3, 1]
    assert front.size == back.size


@pytest.mark.parametrize("theme", ["classic", "period"])
def test_twin_tables_stand_side_by_side_row_for_row(tmp_path, theme):
    tall = grid("c")
    tall[2][1] = "Two\nlines"
    blocks = [
        table("corps", tall, text="Words above it.", columns={"title": "Factors"}),
        prose("between", 30),
        table("army", grid("a"), beside="corps", title="A title long enough to wrap " * 3),
    ]
    [page] = printed(tmp_path, pack_of(*blocks), theme=theme)
    for row in range(1, 5):
        [left], [right] = page.find(f"c{row}x0"), page.find(f"a{row}x0")
        assert left["top"] == pytest.approx(right["top"], abs=0.5) and left["x1"] < right["x0"]


def test_a_table_alone_in_its_column_keeps_level_with_its_twin(tmp_path):
    blocks = [*tables("a", "b", rows=12), prose("notes", 80)]
    [page] = printed(tmp_path, in_columns(2, *blocks))
    [left], [right], [below] = page.find("a12x0"), page.find("b12x0"), page.find("Notes")
    assert left["x1"] < below["x0"] and left["top"] == pytest.approx(right["top"], abs=0.5)


def test_a_long_table_is_not_stretched_by_a_neighbour_of_a_few_tall_rows(tmp_path):
    wordy = [["A", "B"], *[["x", "line\n" * 8]] * 3]
    blocks = [table("few", wordy), table("many", grid("m", 20), beside="few")]
    [page] = laid_out(tmp_path, pack_of(*blocks), Settings())
    assert at(page, "few").y == at(page, "many").y
    assert len({row.height for row in at(page, "many").piece.slices[0].folds[0]}) == 1


ROW = [
    table("a", grid("a")),
    table("b", grid("b"), beside="a", side="Red"),
    table("c", grid("c"), beside="b", side=["Red", "Blue"]),
]


def test_a_row_closes_up_for_one_side_and_keeps_its_columns(tmp_path):
    sheets = [{"id": "card", "sides": [{"blocks": list("abc"), "columns": 1}]}]
    blue = one_side(load_pack(write_pack(tmp_path, pack_of(*ROW, sheets=sheets))), "Blue")
    assert blue.block("c").beside == "a"
    assert blue.sheets()[0].sides[0].columns == "1"


@pytest.mark.parametrize(
    ("erratum", "neighbour"),
    [
        ({"at": ["b"], "was": "B", "remove": True}, "a"),
        ({"at": ["b", "id"], "was": "b", "now": "z"}, "z"),
    ],
)
def test_a_row_follows_an_erratum(tmp_path, erratum, neighbour):
    later = {"at": ["c", "title"], "was": "C", "now": "Sea"}
    errata = json.dumps([entry | {"why": "A slip."} for entry in (erratum, later)])
    pack = load_pack(write_pack(tmp_path, pack_of(*ROW), errata_yaml=errata))
    assert pack.block("c").beside == neighbour
    assert pack.errata[1].about.block == "c"


def test_the_web_page_has_the_row_and_the_columns(tmp_path):
    pack = write_pack(tmp_path, in_columns(3, *ROW, prose("rest", 5)))
    html = build(pack, tmp_path, format="html")[0].read_text(encoding="utf-8")
    row, rest = html.split('<div class="abreast')[1].split('style="--columns:3"')
    assert (row.count("<section"), rest.count("<section")) == (3, 1)


def test_a_phase_that_is_only_a_name_is_as_bold_as_one_with_a_title(tmp_path):
    steps = ["Supply phase", "Each side rolls.", {"title": "Combat phase", "steps": ["Attack"]}]
    [page] = laid_out(tmp_path, pack_of({"id": "t", "title": "T", "steps": steps}), Settings())
    paras = page.blocks[0].piece.panel.parts[0].paras
    assert [p.weight > 400 or p.runs[0].bold for p in paras] == [True, False, True, False]


def test_the_frames_of_a_row_end_level_though_it_has_no_table(tmp_path):
    pack = pack_of(prose("long", 120), prose("short", 5, beside="long"))
    [[long, short]] = (page.blocks for page in laid_out(tmp_path, pack, Settings(theme="period")))
    assert short.height < short.frame == long.frame


def test_a_block_that_is_kept_whole_is_not_cut(tmp_path):
    def pieces(**keys):
        pack = in_columns(2, prose("long", 520, **keys), prose("short", 20))
        return [name for page in laid_out(tmp_path, pack, Settings()) for name in ids(page)]

    assert pieces() == ["long", "long", "short"]
    assert pieces(keep_whole=True) == ["long", "short"]


def test_a_scaled_table_has_larger_type_than_its_key(tmp_path):
    main = table("main", grid("m"), scale="150%", layout="wide", notes="Remark")
    [page] = printed(tmp_path, pack_of(main, *tables("other")))
    cell, other, note = (page.find(word)[0] for word in ("m1x1", "other1x1", "Remark"))
    high = [word["bottom"] - word["top"] for word in (cell, other, note)]
    assert high[0] == pytest.approx(1.5 * high[1], rel=0.01) and high[1] == pytest.approx(high[2])


@pytest.mark.parametrize(("asked", "left"), [(1.5, 1), (3, 1.5)])
def test_large_print_counts_toward_a_scale_and_a_picture_size(tmp_path, asked, left):
    keys = {"scale": asked, "picture_size": asked, "pictures": {"Woods": "woods"}}
    pack = pack_of(table("main", "Hex | Cost\nWoods | Two", notes="Remark", **keys))
    [page] = printed(tmp_path, pack, min_size=16)
    cell, note = (page.find(word)[0] for word in ("Two", "Remark"))
    high = [word["bottom"] - word["top"] for word in (cell, note)]
    assert high[0] == pytest.approx(left * high[1], rel=0.01)
    job = Job(load_pack(write_pack(tmp_path, pack)), Settings(min_size=16))
    [woods] = [para for para in job.panels(job.pack.sheets()[0])["main"].paras() if para.marker]
    assert woods.marker[0].height == pytest.approx(left * ICON_HEIGHT)


@pytest.mark.parametrize("heights", [(34, 34, 18, 18), (18, 18, 34, 34)])
def test_a_table_that_is_whole_in_another_order_is_not_cut(tmp_path, heights):
    blocks = [table(name, grid(name, rows, 14)) for name, rows in zip("abcd", heights, strict=True)]
    pages = laid_out(tmp_path, pack_of(*blocks), Settings(pages=2))
    assert [ids(page) for page in pages] == [["a", "c"], ["b", "d"]]


def test_sides_that_run_over_share_a_page_only_in_large_print(tmp_path):
    heights = {"a": 24, "b": 5, "c": 24, "d": 12}
    blocks = [table(name, grid(name, rows, 7)) for name, rows in heights.items()]
    sides = [{"title": "Front", "blocks": ["c", "a", "b"]}, {"title": "Back", "blocks": ["d"]}]
    pack = pack_of(*blocks, sheets=[{"id": "card", "sides": sides}])
    assert ids(laid_out(tmp_path, pack, Settings(min_size=15))[-1]) == ["d"]
    pages = laid_out(tmp_path, pack, Settings(min_size=15, theme="large"))
    assert [ids(page) for page in pages] == [["c"], ["a"], ["b", "d"]]
    titles = [[f.text.para.text for f in p.frame.masthead if f.style == "side-name"] for p in pages]
    assert titles == [["Front"], ["Front"], []]


def test_a_block_that_runs_on_says_so_at_both_ends(tmp_path):
    first, second = printed(tmp_path, pack_of(table("long", grid("r", 34, 5))), paper="a6")
    assert "Continues…" in first.text and "(continued)" not in first.text
    assert "Long (continued)" in second.text and "Continues…" not in second.text


def test_no_column_ends_with_a_heading(tmp_path):
    steps = [{"title": "Phase", "steps": [{"title": "Segment", "steps": ["Act"]}]}] * 90
    pack = in_columns(4, {"id": "turn", "title": "Turn", "steps": steps})
    blocks = [block for page in laid_out(tmp_path, pack, Settings()) for block in page.blocks]
    assert len(blocks) > 3
    assert {block.piece.slices[0].folds[-1][-1].text.para.depth for block in blocks} == {3}


@pytest.mark.parametrize(
    ("keys", "number", "expected"),
    [
        ({}, None, "1. One 2. Two A. In B. Out"),
        ({"numbering": "A.1"}, None, "A. One B. Two B.1 In B.2 Out"),
        ({"numbering": "I"}, None, "I. One II. Two A. In B. Out"),
        ({"numbering": "1.a"}, "6.10", "1. One 6.10 Two 6.10.a In 6.10.b Out"),
    ],
)
def test_steps_keep_the_rule_books_numbers(tmp_path, keys, number, expected):
    steps = [
        "One",
        {"text": "Two", "steps": ["In", "Out"]} | ({"number": number} if number else {}),
    ]
    pack = pack_of({"id": "turn", "title": "Turn", "steps": steps, **keys})
    [page] = laid_out(tmp_path, pack, Settings())
    paras = page.blocks[0].piece.panel.parts[0].paras
    assert " ".join(f"{para.marker[0].text} {para.runs[0].text}" for para in paras) == expected


WIDE = grid("w", 2, 13)


@pytest.mark.parametrize(
    ("pack", "said"),
    [
        (in_columns(5, *tables(*"abcde", rows=1)), "too narrow for 5 columns, and has 4"),
        (in_columns(3, table("a", grid("w", 2, 10)), *tables(*"bcd", rows=1)), 'columns holds "A"'),
        (pack_of(table("a", WIDE), table("b", WIDE, beside="a")), '"A" and "B" do not fit side'),
        (pack_of(table("a", WIDE, scale=2)), 'too narrow for the "scale" of "A"'),
        (pack_of(prose("a", 2100, keep_whole=True)), 'no page holds "A" whole'),
    ],
    ids=["columns", "span", "beside", "scale", "whole"],
)
def test_a_wish_that_cannot_be_met_is_named_with_what_does_help(tmp_path, pack, said):
    told = warnings(tmp_path, pack)
    assert "warning[wish-not-met]" in told and said in told and "pack.yaml:" in told
    option = told.split("It can be met with ")[1].split(",")[0].split(". ")[0]
    assert "wish-not-met" not in warnings(tmp_path, pack, *option.split())


def test_a_neighbour_on_another_side_is_named(tmp_path):
    sheets = [{"id": "card", "sides": [{"blocks": ["a"]}, {"blocks": ["b"]}]}]
    told = warnings(tmp_path, pack_of(*ROW[:2], sheets=sheets))
    assert '"B" cannot stand beside "A", which is on another side' in told


@pytest.mark.parametrize(
    ("pack", "said"),
    [
        (in_columns(0, *tables("a")), "a side cannot have 0 columns"),
        (in_columns("two", *tables("a")), '"two" is not a whole number'),
        (pack_of(*tables("a", beside="z")), 'there is no block "z"'),
        (pack_of(*tables("a", beside="a")), "cannot stand beside itself"),
        (pack_of(*tables("a", scale="0.5")), "not a number from 1 to 3"),
        (pack_of(*tables("a", picture_size="12")), "not a number from 1 to 10"),
        (pack_of(*tables("a", numbering="E.1")), "not a way to number steps"),
        (pack_of(*tables("a", icon="sords")), 'no built-in picture "sords"'),
    ],
)
def test_a_wrong_wish_is_an_error_at_its_line(tmp_path, pack, said):
    [fault] = faults(write_pack(tmp_path, pack))
    assert said in fault.message and fault.line > 1 and fault.mend
