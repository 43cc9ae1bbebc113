"""Paper, themes, copies, booklets, bleed, pictures and tags."""

from collections import Counter

import pdfplumber
import pypdfium2
import pytest
from pdfminer.pdftypes import resolve1
from PIL import Image

from aidgen import AidgenError, build
from tests.helpers import run, write_pack
from tests.pdfs import MM, pack_of, printed, read_pdf, table, text_of

COMBAT = table("combat", "Roll | Odds | <<\n^^ | 1:1 | 2:1\n1-3 | AE | DR\n4-6 | DR | DE")


def sides(count):
    blocks = [{"id": f"b{n}", "title": f"Block{n}", "text": "Words."} for n in range(1, count + 1)]
    return pack_of(*blocks, sheets=[{"id": "s", "sides": [{"blocks": [b["id"]]} for b in blocks]}])


@pytest.mark.parametrize(
    ("options", "name", "millimetres"),
    [
        ({"paper": "A3"}, "a3", (297, 420)),
        ({"paper": "a6"}, "a6", (105, 148)),
        ({"paper": "legal"}, "legal", (216, 356)),
        ({"paper": "half-letter"}, "half-letter", (140, 216)),
        ({"paper": "tabloid", "landscape": True}, "tabloid-landscape", (432, 279)),
        ({"paper": "5x7in"}, "5x7in", (127, 178)),
        ({"paper": "120 x 180 mm"}, "120x180mm", (120, 180)),
    ],
)
def test_paper_sizes(tmp_path, options, name, millimetres):
    [path] = build(write_pack(tmp_path, pack_of(COMBAT)), tmp_path, **options)
    [page] = read_pdf(path)
    assert path.name == f"game-en-{name}.pdf"
    assert (round(page.width / MM), round(page.height / MM)) == millimetres


def test_the_large_theme_is_fourteen_points_or_more_in_black_or_white(tmp_path):
    [page] = printed(tmp_path, pack_of(COMBAT), theme="large")
    assert min(char["size"] for char in page.chars if char["top"] < page.height - 50) > 13.99
    assert {tuple(char["non_stroking_color"]) for char in page.chars} == {(0, 0, 0), (1, 1, 1)}


def test_an_impossible_request_says_what_would_fit(tmp_path):
    result = run("build", "guadalajara", "--theme=large", "--pages=1", "-o", tmp_path)
    assert result.exit_code == 1 and "It would fit with --pages" in result.stderr


def test_a_pack_sets_its_accent_and_logo_and_the_ink_theme_prints_all_in_grey(tmp_path):
    block = table("terrain", "Terrain | MP\nWoods | 2", pictures={"Woods": "woods"})
    pack = write_pack(tmp_path, pack_of(block, accent="#00aa00", logo="logo.png"))
    Image.new("RGB", (80, 40), (0, 0, 255)).save(pack / "logo.png")

    def colours(theme):
        [path] = build(pack, tmp_path, format="png", dpi=72, theme=theme)
        with Image.open(path) as page:
            return {colour for _, colour in page.convert("RGB").getcolors(1 << 20)}

    assert {(0, 170, 0), (0, 0, 255)} <= colours("classic")
    assert all(red == green == blue for red, green, blue in colours("ink"))


def test_own_templates_override_the_built_in_ones_and_their_faults_have_a_line(tmp_path):
    own = tmp_path / "own"
    own.mkdir()
    (own / "custom.css").write_text("td { color: #ff0000 }")
    [page] = printed(tmp_path, pack_of(COMBAT), templates=own)
    assert (
        "".join(c["text"] for c in page.chars if tuple(c["non_stroking_color"]) == (1, 0, 0))
        == "AEDRDRDE"
    )
    (own / "sheet.html").write_text(
        '{% extends "built-in/sheet.html" %}\n{% block spot %}{{ nonsense.x }}{% endblock %}'
    )
    with pytest.raises(AidgenError, match=r"sheet.html:2: error\[template\].*nonsense"):
        printed(tmp_path, pack_of(COMBAT), templates=own)


@pytest.mark.parametrize(("copies", "size"), [(2, (297, 210)), (4, (210, 297))])
def test_copies_share_a_leaf_at_full_type_size_with_cut_marks(tmp_path, copies, size):
    [path] = build(write_pack(tmp_path, sides(2)), tmp_path, copies=copies)
    pages = read_pdf(path)
    assert [len(page.find(f"Block{n}")) for n, page in enumerate(pages, 1)] == [copies] * 2
    assert (round(pages[0].width / MM), round(pages[0].height / MM)) == size
    assert min(word["height"] for word in pages[0].find("Words.")) >= 8
    with pdfplumber.open(path) as pdf:
        marks = [r for r in pdf.pages[0].rects if r["width"] < 1 and 10 < r["height"] < 13]
        assert {round(mark["x0"] / MM) for mark in marks} <= {
            size[0] // 2,
            size[0] // 2 + 1,
        } and marks


def test_a_booklet_reads_in_order_once_folded(tmp_path):
    pages = printed(tmp_path, sides(7), booklet=True)

    def number(page, right):
        titles = [w for w in page.words if w["text"].startswith("Block")]
        return next(
            (int(w["text"][5:]) for w in titles if (w["x0"] > page.width / 2) == right), None
        )

    spreads = [(number(page, False), number(page, True)) for page in pages]
    assert spreads == [(None, 1), (2, 7), (6, 3), (4, 5)]


def test_bleed_gives_crop_marks_outside_the_right_boxes(tmp_path):
    [path] = build(write_pack(tmp_path, pack_of(COMBAT)), tmp_path, bleed="3mm")
    with pypdfium2.PdfDocument(path) as pdf:
        media, bleed, trim = pdf[0].get_mediabox(), pdf[0].get_bleedbox(), pdf[0].get_trimbox()
    assert [round((trim[n + 2] - trim[n]) / MM) for n in (0, 1)] == [210, 297]
    assert [round(abs(b - t) / MM, 2) for b, t in zip(bleed, trim, strict=True)] == [3] * 4
    assert trim[0] == pytest.approx(media[2] - trim[2], abs=0.01)
    with pdfplumber.open(path) as pdf:
        marks = [r for r in pdf.pages[0].rects if min(r["width"], r["height"]) < 0.5]
    outside = [
        r
        for r in marks
        if r["x1"] < bleed[0] or r["x0"] > bleed[2] or r["y1"] < bleed[1] or r["y0"] > bleed[3]
    ]
    assert len(outside) == 8


def test_png_has_the_resolution_asked_for(tmp_path):
    paths = build(write_pack(tmp_path, sides(2)), tmp_path, format="png", dpi=100, paper="letter")
    assert [path.name for path in paths] == ["game-en-letter-1.png", "game-en-letter-2.png"]
    with Image.open(paths[0]) as picture:
        assert picture.size == (850, 1100)


def test_an_aid_for_one_side_has_its_blocks_and_the_common_ones(tmp_path):
    marks = {"Common": [], "Red": ["Red Army"], "Blue": ["Blue"], "Both": ["blue", "Red Army"]}
    blocks = [{"id": t, "title": f"{t}Block", "text": "x", "side": s} for t, s in marks.items()]
    pack = write_pack(tmp_path, pack_of(*blocks))
    [path] = build(pack, tmp_path, side="red army")
    text = text_of(read_pdf(path))
    assert path.name == "game-en-a4-red-army.pdf" and "Red Army" in text
    assert [word for word in text.split() if "Block" in word] == [
        "CommonBlock",
        "RedBlock",
        "BothBlock",
    ]
    assert 'Did you mean "blue"?' in run("build", pack, "--side", "Bleu").stderr


def test_the_pdf_is_tagged_in_reading_order_with_scoped_headers(tmp_path):
    prose = {"id": "supply", "title": "Supply", "text": "Words."}
    [path] = build(write_pack(tmp_path, pack_of(COMBAT, prose)), tmp_path)

    def walk(element):
        element = resolve1(element)
        if isinstance(element, dict):
            yield element
            for child in resolve1(element.get("K", [])):
                yield from walk(child)

    with pdfplumber.open(path) as pdf:
        assert pdf.doc.catalog["Lang"] == b"en" and pdf.doc.catalog["MarkInfo"]["Marked"]
        elements = [e for e in walk(pdf.doc.catalog["StructTreeRoot"]) if "S" in e]
    tags = [element["S"].name for element in elements]
    assert [tag for tag in tags if tag in ("H1", "H2", "Table")] == ["H1", "H2", "Table", "H2"]
    scopes = Counter(e["A"]["Scope"].name for e in elements if e["S"].name == "TH")
    assert scopes == {"Column": 4, "Row": 2}
    assert not any("Headers" in element.get("A", {}) for element in elements)
    assert "Combat Roll Odds 1:1 2:1 1-3 AE DR 4-6 DR DE Supply Words." in text_of(read_pdf(path))


def test_a_long_document_has_all_its_pages_bookmarks_and_tags(tmp_path):
    [path] = build(write_pack(tmp_path, sides(10)), tmp_path)
    names = [f"Block{n}" for n in range(1, 11)]
    assert all(page.find(name) for page, name in zip(read_pdf(path), names, strict=True))
    with pypdfium2.PdfDocument(path) as pdf:
        marks = [(m.get_title(), m.get_dest().get_index()) for m in pdf.get_toc() if m.level]
    assert marks == list(zip(names, range(10), strict=True))
    with pdfplumber.open(path) as pdf:
        assert "H2" in str(pdf.pages[9].structure_tree)


@pytest.mark.parametrize(
    "imposed", [{"booklet": True}, pytest.param({"copies": 4}, marks=pytest.mark.long)]
)
def test_a_paragraph_may_run_over_imposed_pages(tmp_path, imposed):
    words = [f"word{number}" for number in range(400)]
    pack = pack_of({"id": "a", "title": "A", "text": " ".join(words)})
    pages = printed(tmp_path, pack, paper="a5", theme="large", **imposed)
    assert set(words) <= set(text_of(pages).split())


def test_a_light_accent_is_darkened_for_text(tmp_path):
    pack = pack_of({"id": "a", "title": "A", "steps": ["Move"]}, accent="#ffee00")
    [page] = printed(tmp_path, pack)
    assert max(max(c["non_stroking_color"]) for c in page.chars if c["text"] == "1") < 0.55
