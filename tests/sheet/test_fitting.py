"""Content of every awkward size finds room, or the build says why not."""

from itertools import combinations

import pytest

from aidgen import AidgenError, build
from aidgen.sheet.settings import Settings
from tests.helpers import run, sweep, write_pack
from tests.pdfs import laid_out, pack_of, printed, read_pdf, table, text_of

CONDITION = "when the attacker crosses a river under fire and has no engineers at hand"


def grid(rows, columns, name=""):
    head = ["Roll", *(f"{name}H{c}" for c in range(columns))]
    return [
        head,
        *([f"{name}R{r}", *(f"{name}c{r}x{c}" for c in range(columns))] for r in range(rows)),
    ]


def modifiers(count):
    lines = [{"roll": "+1", "when": f"Case{n} {CONDITION}"} for n in range(count - 1)]
    return {
        "id": "drm",
        "title": "Modifiers",
        "modifiers": [*lines, {"roll": "+1", "when": "ZZTOP"}],
    }


def overlaps(page):
    return [
        (a["text"], b["text"])
        for a, b in combinations(page.words, 2)
        if min(a["x1"], b["x1"]) - max(a["x0"], b["x0"]) > 1
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1
    ]


def test_a_long_list_runs_on_to_more_pages(tmp_path):
    pages = printed(tmp_path, pack_of(modifiers(120)))
    assert len(pages) == 2
    assert pages[-1].find("ZZTOP")
    assert all(f"Case{n} " in text_of(pages) for n in range(119))


def test_too_few_pages_is_an_error_that_says_what_would_help(tmp_path):
    pack = write_pack(tmp_path, pack_of(modifiers(120)))
    result = run("build", pack, "--pages", 1, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert 'does not fit on 1 a4 page at 8 pt or more. Left over: "Modifiers".' in result.stderr
    helps = result.stderr.split("It would fit with ")[1].strip(".\n").split(", or with ")
    assert [option.split()[0] for option in helps] == ["--pages", "--min-size", "--paper"]
    for option in helps:
        assert run("build", pack, "--pages", 1, *option.split(), "-o", tmp_path).exit_code == 0


def test_more_pages_than_needed_are_filled(tmp_path):
    blocks = [table(f"t{n}", grid(5, 3, f"t{n}")) for n in range(6)]
    assert len(printed(tmp_path, pack_of(*blocks))) == 1
    assert len(printed(tmp_path, pack_of(*blocks), pages=3)) == 3


@pytest.mark.parametrize("columns", [22, pytest.param(60, marks=pytest.mark.long)])
def test_each_cell_of_a_wide_table_stands_by_its_row_and_column_labels(tmp_path, columns):
    pages = printed(tmp_path, pack_of(table("wide", grid(24, columns))))
    seen = 0
    for page in pages:
        assert page.margin() > 9.5
        for word in (word for word in page.words if word["text"][1:2].isdigit()):
            if word["text"].startswith("c"):
                row, column = word["text"][1:].split("x")
                assert any(abs(label["top"] - word["top"]) < 2 for label in page.find(f"R{row}"))
                middle = word["x0"] + word["x1"]
                assert any(abs(h["x0"] + h["x1"] - middle) < 2 for h in page.find(f"H{column}"))
                seen += 1
    assert seen == 24 * columns


def test_a_wide_table_of_few_rows_turns(tmp_path):
    [page] = printed(tmp_path, pack_of(table("wide", grid(2, 40))))
    assert "H39 c0x39 c1x39" in page.text


def test_a_word_of_sixty_letters_breaks_within_its_cell(tmp_path):
    word = "Qx" * 30
    rows = grid(3, 12)
    rows[2][5] = word
    [page] = printed(tmp_path, pack_of(table("a", rows)))
    assert word in page.text.replace(" ", "")
    assert page.margin() > 9.5
    assert not overlaps(page)


def test_a_hundred_and_one_short_rows_fold_under_repeated_headers(tmp_path):
    [page] = printed(tmp_path, pack_of(table("long", grid(101, 1))))
    cells = [page.find(f"c{row}x0")[0] for row in range(101)]
    folds = {round(cell["x0"] + cell["x1"]) // 20 for cell in cells}
    assert len(page.find("H0")) == len(folds) > 1


def test_a_table_longer_than_a_page_repeats_its_header(tmp_path):
    pages = printed(tmp_path, pack_of(table("long", grid(34, 5))), paper="a6")
    assert len(pages) > 1
    assert all(page.find("H4") for page in pages)
    assert "Long (continued)" in pages[1].text


def test_a_table_and_its_key_move_whole_from_the_foot_of_a_page(tmp_path):
    last = table("combat", grid(13, 12, "z"), legend={"KEYCODE": "Its meaning."})
    pages = laid_out(tmp_path, pack_of(table("first", grid(50, 12)), last), Settings())
    pieces = [[block.piece for block in page.blocks] for page in pages]
    [whole] = (piece for page in pieces for piece in page if piece.panel.id == "combat")
    assert len(pages) == 2 and whole in pieces[1]
    assert [sum(map(len, part.folds)) for part in whole.slices] == [13, 2]


def test_a_paragraph_longer_than_a_page_flows_on(tmp_path):
    words = [f"w{n}" for n in range(1000)]
    pack = pack_of({"id": "a", "title": "A", "text": " ".join(words)})
    pages, known = printed(tmp_path, pack, paper="a6"), set(words)
    assert len(pages) > 1
    assert [word for word in text_of(pages).split() if word in known] == words


def test_a_row_taller_than_a_page_is_an_error(tmp_path):
    with pytest.raises(
        AidgenError, match="one of its rows, or its heading, is taller than the page"
    ):
        printed(tmp_path, pack_of(table("a", [["A", "B"], ["x", "word " * 5000]])))


@pytest.mark.parametrize(
    ("paper", "size", "margin"),
    [
        ("a4", (595, 842), 6),
        ("letter", (612, 792), 20),
        pytest.param("a4", (595, 842), 20, marks=pytest.mark.long),
        pytest.param("letter", (612, 792), 6, marks=pytest.mark.long),
    ],
)
def test_each_paper_and_margin_is_fitted_anew(tmp_path, paper, size, margin):
    blocks = [table(f"t{n}", grid(7, 3, f"t{n}")) for n in range(6)]
    [page] = printed(tmp_path, pack_of(*blocks), paper=paper, margin=margin)
    assert (round(page.width), round(page.height)) == size
    assert margin - 0.5 < page.margin() < margin + 1
    assert not overlaps(page)


def test_type_grows_to_fill_the_page_and_never_goes_below_the_least_size(tmp_path):
    def size(count, **options):
        blocks = [table(f"t{n}", grid(8, 3, f"t{n}")) for n in range(count)]
        pages = laid_out(tmp_path, pack_of(*blocks), Settings(**options))
        return len(pages), min(page.size for page in pages)

    few, many, large = size(2), size(10), size(10, min_size=13)
    assert few[0] == many[0] == 1 and few[1] > many[1] >= 8
    assert large[0] > 1 and large[1] >= 13


def test_sheets_and_sides_follow_the_pack_and_no_block_is_left_off(tmp_path):
    blocks = [
        {"id": name, "title": name.upper(), "text": "Words."} for name in ("aa", "bb", "cc", "dd")
    ]
    sheets = [
        {"id": "card", "sides": [{"title": "Front", "blocks": ["cc"]}, {"blocks": ["aa"]}]},
        {"id": "extra", "title": "Set-up", "blocks": ["bb"]},
    ]
    paths = build(write_pack(tmp_path, pack_of(*blocks, sheets=sheets)), tmp_path)
    assert [path.name for path in paths] == ["game-en-a4.pdf", "game-en-a4-extra.pdf"]
    titles = [
        [[w["text"] for w in page.words if w["text"].isupper()] for page in read_pdf(path)]
        for path in paths
    ]
    assert titles == [[["CC"], ["AA", "DD"]], [["BB"]]]


@pytest.mark.parametrize("theme", sweep(["classic", "large"], "large"))
def test_a_table_too_wide_and_too_tall_for_small_paper_still_prints(tmp_path, theme):
    pack = pack_of(table("big", grid(14, 9), layout="wide"), table("next", grid(2, 1, "z")))
    text = text_of(printed(tmp_path, pack, paper="a6", theme=theme))
    assert "c13x8" in text and "zc1x0" in text
