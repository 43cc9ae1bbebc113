"""Sources that are too large, or damaged at random."""

import io
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.intake.fuzzing import KINDS, try_case
from tests.intake.importing import grids, imported, refusal
from tests.intake.office_files import DOCX, ODS, workbook, zipped

DAMAGED = [kind for kind in KINDS if kind != "picture"]


def picture(form):
    Image.new("1", (12_000, 12_000)).save(data := io.BytesIO(), form)
    return data.getvalue()


def changed(files, was, now):
    return zipped({name: xml.replace(was, now, 1) for name, xml in files.items()})


SPANS = "<table>" + "<tr><td colspan=200>a" * 200 + "</table>"
WIDE = '<w:tc><w:tcPr><w:gridSpan w:val="200"/></w:tcPr></w:tc>'
REPEATED = (
    '<t:table-row t:number-rows-repeated="999">'
    '<t:table-cell t:number-columns-repeated="999" o:value="1"/></t:table-row>'
)
TOO_LARGE = {
    "a.png": (lambda: picture("PNG"), "120 million pixels"),
    "deep.html": (lambda: "<div>" * 300 + "a", "nested more than 256"),
    "tags.html": (lambda: "<br>" * 300_001, "300,000 elements"),
    "spans.html": (lambda: SPANS * 9, "300,000 cells"),
    "deep.docx": (lambda: changed(DOCX, "<w:p>", "<a>" * 300 + "</a>" * 300 + "<w:p>"), "nested"),
    "spans.docx": (lambda: changed(DOCX, "<w:tc>", WIDE * 999 + "<w:tc>"), "300,000 cells"),
    "a.ods": (lambda: changed(ODS, "<t:table-row>", REPEATED + "<t:table-row>"), "300,000 cells"),
    "ragged.csv": (lambda: "a,b\n" * 999 + "c," * 999, "300,000 cells"),
    "word.csv": (lambda: "Die,Hit\n1," + "A" * 6000, "5,000 characters"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_source_past_a_limit_is_refused_and_nothing_is_written(tmp_path, name):
    content, words = TOO_LARGE[name]
    finding = refusal(tmp_path, name, content())
    assert (finding.code, finding.file.name) == ("too-large", name)
    assert words in finding.message


def test_empty_cells_round_a_table_do_not_count(tmp_path):
    lines = ["Die,Hit", "1,A", "2,B", *[""] * 800]
    pack = imported(tmp_path, "a.csv", "".join(line + "," * 400 + "\n" for line in lines))
    assert grids(pack) == [[["Die", "Hit"], ["1", "A"], ["2", "B"]]]


@pytest.mark.parametrize("kind", DAMAGED)
def test_a_few_damaged_sources_give_a_result_or_a_message(tmp_path, kind):
    assert sum(try_case(kind, seed, tmp_path) for seed in range(1 if kind == "pdf" else 4)) > 0


@pytest.mark.long
@pytest.mark.parametrize("kind", DAMAGED)
def test_a_damaged_source_gives_a_result_or_a_message(tmp_path, kind):
    assert sum(try_case(kind, seed, tmp_path) for seed in range(12)) > 2


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "| |\n|\n|\nDie|Hit\n"),
        ("a.txt", "||\n|---|\n||\n\nSome words.\n"),
        ("a.html", "<h1>A&#1;b</h1><p>Some&#127; words."),
    ],
)
def test_rows_of_no_cells_and_control_characters_do_not_stop_an_import(tmp_path, name, content):
    assert imported(tmp_path, name, content).blocks


def test_a_cell_with_a_style_that_the_workbook_lacks(tmp_path):
    with ZipFile(io.BytesIO(workbook([["Die", "Hit"], [1, 2]]))) as book:
        files = {part: book.read(part).decode() for part in book.namelist()}
    unstyled = changed(files, '<c r="A2"', '<c s="99" r="A2"')
    assert refusal(tmp_path, "a.xlsx", unstyled).code == "damaged"
