"""An author's colours: where they fall, that they can be read, and that they follow their cells."""

import io
import json
import random
from itertools import combinations

import openpyxl
import pdfplumber
import pytest
import yaml

import aidgen
from aidgen import AidgenError
from aidgen.model.colouring import colours_on
from aidgen.model.slots import rewrite
from aidgen.model.table import table_of
from aidgen.notation.colours import apart_in_grey, contrast, legible, luminance, text_on
from aidgen.sheet.looks import LOOKS
from aidgen.sheet.settings import Settings
from tests.helpers import run, sweep
from tests.pdfs import laid_out, pack_of, printed, table, text_of, write_pack

GRID = """
Die | 1:1  | 2:1
1   | 1/R  | DR
2   | 2/-  | 1/R
3   | R    | R
"""
LEGEND = {"#": "Steps lost.", "-": "None.", "R": "Retreat.", "DR": "Rout."}
GREEN_R = {"id": "green", "ink": "#1a7f37", "code": "R", "text": "One hex only."}


def game(*colors, **keys):
    return pack_of(table("combat", GRID, legend=LEGEND, colors=colors, **keys))


def loaded(folder, pack, *errata):
    files = {"errata_yaml": yaml.safe_dump(list(errata))} if errata else {}
    return aidgen.load_pack(write_pack(folder, pack, **files))


def picture(pack):
    """The table, with a # for each cell that has a colour."""
    block = pack.block("combat")
    cells = colours_on(table_of(block))
    return " ".join("".join(".#"[cell in cells] for cell in row) for row in block.grid.rows)


def as_hex(colour):
    channels = colour if len(colour) == 3 else tuple(colour) * 3
    return "#" + bytes(round(255 * value) for value in channels).hex()


def inks(path):
    """Each printed character, with its colour and the colour of the paper beside its foot."""
    with pdfplumber.open(path) as pdf:
        page = pdf.pages[0]
        image = page.to_image(resolution=144).original.convert("RGB")
        found = []
        for char in (char for char in page.chars if char["text"].strip()):
            box = image.crop([2 * char[side] for side in ("x0", "top", "x1", "bottom")])
            ink = as_hex(char["non_stroking_color"])
            grounds = [(n, "#" + bytes(c).hex()) for n, c in box.getcolors(100_000)]
            ground = max(pair for pair in grounds if pair[1] != ink)[1]
            found.append((char["text"], ink, ground))
        return found


@pytest.mark.parametrize(
    ("where", "cells"),
    [
        ({"rows": "2"}, "... ... ### ..."),
        ({"columns": ["2:1"]}, "..# ..# ..# ..#"),
        ({"rows": [1, 3], "columns": "1:1"}, "... .#. ... .#."),
        ({"cells": [2, "2:1"]}, "... ... ..# ..."),
        ({"cells": [[1, "1:1"], [3, "2:1"]]}, "... .#. ... ..#"),
        ({"code": "R"}, "... .#. ..# .##"),
        ({"code": "R", "columns": "2:1"}, "... ... ..# ..#"),
    ],
)
def test_a_colour_covers_what_it_names(tmp_path, where, cells):
    assert picture(loaded(tmp_path, game({"fill": "#ffe9a8", **where}))) == cells


@pytest.mark.parametrize(
    ("erratum", "cells"),
    [
        ({"at": ["combat", "rows"], "add": "0 | R | R", "before": "1"}, "... ... ... ..# ..."),
        ({"at": ["combat", "2"], "move": True, "before": "1"}, "... ..# ... ..."),
        ({"at": ["combat", "2", "Die"], "was": "2", "now": "2-4"}, "... ... ..# ..."),
        ({"at": ["combat", "header", "1", "2:1"], "was": "2:1", "now": "3:1"}, "... ... ..# ..."),
        ({"at": ["combat", "2", "2:1"], "was": "1/R", "now": "R"}, "... ... ..# ..."),
        ({"at": ["combat", "2"], "was": "2", "remove": True}, "... ... ..."),
    ],
)
def test_a_colour_stays_with_its_cell_through_errata(tmp_path, erratum, cells):
    pack = game({"fill": "#ffe9a8", "rows": "2", "columns": "2:1"})
    assert picture(loaded(tmp_path, pack, erratum)) == cells


def test_an_erratum_changes_a_colour_which_is_marked_and_in_the_diff(tmp_path):
    erratum = {"at": ["combat", "colors", "green", "ink"], "was": "#1a7f37", "now": "#b00020"}
    path = write_pack(tmp_path, game(GREEN_R), errata_yaml=yaml.safe_dump([erratum]))
    [change] = aidgen.diff(path).changes
    assert (change.was, change.now) == ("#1a7f37", "#b00020")
    found = inks(aidgen.build(path, tmp_path / "out")[0])
    assert (
        sum(pair[:2] == ("R", "#b00020") for pair in found) == 6
    )  # four cells, the code and its colour
    assert sum(text == "Δ" for text, _, _ in found) == 6  # and the line at the foot


def test_errata_add_and_remove_a_coloured_cell_and_diff_drafts_the_same(tmp_path):
    at = ["combat", "colors", "green", "cells"]
    pack = game(GREEN_R | {"cells": [[1, "1:1"], [3, "1:1"]]})
    errata = {"at": at, "add": [[3, "2:1"]]}, {"at": [*at, 1], "was": "1:1", "remove": True}
    assert picture(loaded(tmp_path, pack, *errata)) == "... ... ... .##"
    drafted = yaml.safe_load(run("diff", tmp_path / "game", "--format", "errata").stdout)
    assert [entry["at"][:4] for entry in drafted] == [at] * len(drafted)
    assert picture(loaded(tmp_path, pack, *drafted)) == "... ... ... .##"


def test_one_code_in_a_cell_takes_the_ink_and_a_mark_that_survives_black_and_white(tmp_path):
    path = write_pack(tmp_path, game(GREEN_R | {"cells": [[1, "1:1"], [1, "2:1"]]}))
    found = inks(aidgen.build(path, tmp_path / "out")[0])
    assert [text for text, ink, _ in found if ink == legible("#1a7f37", "#e4e6ea")] == ["R", "R"]
    in_ink = aidgen.build(path, tmp_path / "out", theme="ink")[0]
    assert {ink for _, ink, _ in inks(in_ink)} == {"#000000"}
    words = "".join(text for text, _, _ in inks(in_ink))
    assert "11/R●DR22/-1/R3RR" in words and "R●Onehexonly." in words


@pytest.mark.parametrize(("where", "inked"), [({}, 4 + 1), ({"rows": "3"}, 2)])
def test_the_key_has_a_code_in_the_ink_that_it_has_all_over_the_table(tmp_path, where, inked):
    path = write_pack(tmp_path, game({"ink": "#b00020", "code": "R"} | where))
    found = inks(aidgen.build(path, tmp_path / "out")[0])
    assert sum(pair[:2] == ("R", "#b00020") for pair in found) == inked


def test_a_whole_row_is_marked_once_and_a_colour_with_no_words_never(tmp_path):
    colors = {"fill": "#ffe9a8", "rows": "2", "text": "Night."}, {"fill": "#ccddff", "rows": "3"}
    words = text_of(printed(tmp_path, game(*colors))).replace(" ", "")
    assert "DR2●2/-1/R3RR" in words and "●Night." in words


@pytest.mark.parametrize(
    "theme", sweep(["classic", "period", "modern", "large"], "classic", "modern")
)
def test_text_can_be_read_on_any_colour(tmp_path, theme):
    colors = [
        {"fill": "#101040", "rows": "1", "text": "Dark."},
        {"fill": "#777777", "ink": "#808080", "rows": "2", "text": "Grey."},
        {"ink": "#ffff00", "columns": "2:1"},
        {"ink": "#6ca2d5", "code": "R"},
    ]
    tints = {"R": "defender 3", "DR": "#000000"}
    block = table("combat", GRID, legend=LEGEND, colors=colors, tints=tints, color="#ffee58")
    path = write_pack(tmp_path, pack_of(block, accent="#80deea"))
    found = inks(aidgen.build(path, tmp_path / "out", theme=theme)[0])
    assert {"#101040", "#777777"} <= {ground for _, _, ground in found}
    assert [one for one in found if one[0].isascii() and contrast(*one[1:]) < 4.4] == []


def test_any_ink_is_made_legible_on_any_ground():
    dice = random.Random(1)
    for _ in range(200):
        ink, ground = (f"#{dice.randrange(1 << 24):06x}" for _ in range(2))
        assert contrast(legible(ink, ground), ground) >= 4.5 <= contrast(text_on(ground), ground)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)  # WCAG's own example


@pytest.mark.parametrize("look", LOOKS.values())
@pytest.mark.parametrize(("light", "dark"), [("attacker", "defender"), ("good", "bad")])
def test_opposite_tones_differ_in_grey(look, light, dark):
    greys = [luminance(shade) for tone in (light, dark) for shade in look.tones[tone]]
    assert greys == sorted(greys, reverse=True)
    assert greys[2] - greys[3] > 0.05


def test_the_web_page_and_the_proof_show_the_colours(tmp_path):
    path = write_pack(tmp_path, game(GREEN_R, {"fill": "#ffe9a8", "rows": "2"}, color="#204020"))
    page = aidgen.build(path, tmp_path / "out", format="html")[0].read_text()
    aidgen.write_proof(path, tmp_path / "proof")
    proof = next((tmp_path / "proof").glob("*.html")).read_text()
    for html, fill in ((page, "fill-ffe9a8"), (proof, "edge-ffe9a8")):
        style, body = html.split("</style>")
        for name in (fill, "accent-204020"):
            assert f".{name}" in style and name in body
        assert "One hex only." in body


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("color: #aa0000", "YAML takes #aa0000 for a comment"),
        ("color: red", '"red" is not a colour.'),
        ('tints: {R: "#12"}', '"#12" is not a colour.'),
        ("colors: [{rows: 1, fill: #aa0000}]", "YAML cannot read #aa0000 as plain text."),
        ('colors: [{fill: "#aa0000"}]', "does not say what to colour"),
        ("colors: [{rows: 1}]", "gives no colour"),
        ('colors: [{fill: "#aa0000", rows: 7}]', 'has no row "7"'),
        ('colors: [{fill: "#aa0000", cells: [[1]]}]', "not a list of cells"),
        ('colors: [{fill: "#aa0000", cells: [A, 1]}]', 'has no row "A"'),
    ],
)
def test_a_wrong_colour_is_refused_at_its_line(tmp_path, typed, message):
    pack = f"title: T\nblocks:\n- id: a\n  title: A\n  grid: [[Die, A], [1, R]]\n  {typed}\n"
    with pytest.raises(AidgenError) as refusal:
        loaded(tmp_path, pack)
    first = refusal.value.findings[0]
    assert message in first.message and first.line == 6


def test_a_lookup_says_what_its_cell_s_colour_means(tmp_path):
    pack = loaded(tmp_path, game(GREEN_R | {"cells": [1, "1:1"]}))
    green, black = (
        aidgen.resolve(pack, "combat", row=row, column=column)
        for row, column in (("1", "1:1"), ("2", "2:1"))
    )
    assert green.result == black.result
    assert green.meaning == (*black.meaning, "R, by its colour: One hex only.")


def test_an_export_keeps_the_colours_and_their_words(tmp_path):
    path = write_pack(tmp_path, game(GREEN_R | {"fill": "#ffffee", "cells": [1, "1:1"]}))
    [data] = json.loads(aidgen.export(path, format="json"))["tables"]
    assert data["colors"] == [
        {"row": 1, "column": 1, "fill": "#ffffee", "ink": "#1a7f37", "meaning": ["One hex only."]}
    ]
    cell = openpyxl.load_workbook(io.BytesIO(aidgen.export(path, format="xlsx"))).active["B2"]
    assert (cell.value, cell.fill.fgColor.rgb, cell.font.color.rgb, cell.comment.text) == (
        *("1/R", "FFffffee", "FF1a7f37", "One hex only."),
    )


def test_a_translated_code_keeps_its_colour(tmp_path):
    pack = loaded(tmp_path, game(GREEN_R | {"cells": [1, "1:1"]}))
    words = {"R": "Rz", "1/R": "1/Rz", "Die": "Wurf", "1:1": "1 zu 1"}
    pack = rewrite(pack, lambda slot: slot.text.shown_as(words.get(slot.text, slot.text)))
    found = inks(aidgen.build(pack, tmp_path / "out")[0])
    assert "".join(text for text, ink, _ in found if ink[1:3] < "20" < ink[3:5]) == "RzRz"


def fills(folder, pack):
    """For each table, the fill behind each text that has one."""
    [page] = laid_out(folder, pack, Settings())
    return [
        {
            box.paras[0].text: f"#{name[5:]}"
            for box in block.piece.panel.parts[0].boxes
            for name in box.style.split()
            if name.startswith("fill-")
        }
        for block in page.blocks
    ]


def test_an_amount_has_one_shade_in_twin_tables_and_a_greater_is_darker(tmp_path):
    tints = {"#": "amount"}
    light = table("light", "Die | 1 | 2\n1 | 0 | 1\n2 | - | 3", tints=tints)
    heavy = table("heavy", "Die | 1 | 2\n1 | 1 | 3\n2 | 5 | 9", tints=tints, beside="light")
    left, right = fills(tmp_path, pack_of(light, heavy))
    assert left == {hits: right[hits] for hits in "13"}
    assert sorted(right, key=lambda hits: -luminance(right[hits])) == list("1359")


def test_fills_of_one_lightness_and_no_words_differ_in_grey(tmp_path):
    pink, blue = "#f7c9c9", "#bcd9f2"
    [own] = fills(tmp_path, game({"fill": pink, "rows": 1}, {"fill": blue, "rows": 2}))
    assert contrast(pink, blue) < 1.03 and contrast(own["1"], own["2"]) > 1.18


def test_colours_are_moved_apart_only_where_they_look_alike():
    luck = random.Random(3)
    for _ in range(200):
        given = [f"#{luck.randrange(1 << 24):06x}" for _ in range(luck.randint(2, 4))]
        moved = apart_in_grey(given, 1.5)
        assert all(contrast(*pair) > 1.45 for pair in combinations(moved.values(), 2))
        if all(contrast(*pair) >= 1.5 for pair in combinations(given, 2)):
            assert all(old == new for old, new in moved.items())
