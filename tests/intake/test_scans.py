import io
import os
import sys
from importlib import import_module, reload
from importlib.util import find_spec
from random import Random

import pytest
from PIL import Image, ImageDraw

from benchmarks import import_samples as make
from tests.helpers import SHARED, needs_shared, run
from tests.intake.importing import grid, grids, imported, questions, refusal

needs_ocr = pytest.mark.skipif(not find_spec("rapidocr"), reason="the ocr extra is not installed")

FIRE = make.Sample(
    "Fire Table",
    grid("""
        Die | 1:2  | 1:1  | 2:1
        1   | A2r1 | A1r1 | -
        2-3 | A1r1 | -    | D1
        4-5 | -    | D1   | D2*
        6   | D1   | D2*  | D2r2
    """),
)


def scan(ruling="ruled", **options):
    return make.as_scan(make.as_pdf([FIRE], ruling, Random(1)), Random(2), **options)


def saved(picture, kind):
    data = io.BytesIO()
    picture.save(data, kind)
    return data.getvalue()


@needs_ocr
@pytest.mark.parametrize(
    ("ruling", "photo"), [("ruled", True), ("unruled", False), ("shaded", False)]
)
def test_a_scan_or_a_photo(tmp_path, ruling, photo):
    pack = imported(tmp_path, "a.jpg", scan(ruling, photo=photo))
    assert (grids(pack), pack.blocks[0].title) == ([FIRE.grid], "Fire Table")


@needs_ocr
def test_a_pdf_of_a_scan_on_its_side_shows_progress(tmp_path):
    picture = Image.open(io.BytesIO(scan())).transpose(Image.Transpose.ROTATE_90)
    steps = []
    pack = imported(
        tmp_path, "a.pdf", saved(picture, "PDF"), progress=lambda a, b: steps.append(a / b)
    )
    assert grids(pack) == [FIRE.grid]
    assert steps == sorted(steps) and (steps[0], steps[-1]) == (0, 1) and len(steps) > 20


@needs_ocr
def test_a_cell_that_is_rubbed_out_is_a_question_and_never_a_dash(tmp_path):
    rubbed = make.Sample(FIRE.title, [*FIRE.grid[:-1], ["6", "D1", "", "D2r2"]])
    pack = imported(
        tmp_path, "a.jpg", make.as_scan(make.as_pdf([rubbed], "ruled", Random(1)), Random(2))
    )
    assert grids(pack) == [rubbed.grid]
    assert ("fire", "6", "1:1") in questions(pack)


@needs_ocr
def test_a_picture_with_no_text(tmp_path):
    picture = Image.new("L", (400, 300), 255)
    ImageDraw.Draw(picture).ellipse((50, 50, 250, 250), fill=0)
    assert refusal(tmp_path, "a.png", saved(picture, "PNG")).code == "empty"


@pytest.mark.parametrize("kind", ["PNG", "PDF"])
def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch, kind):
    monkeypatch.setitem(sys.modules, "aidgen.intake.read.scan.models", None)
    source = tmp_path / f"a.{kind}"
    source.write_bytes(saved(Image.new("L", (400, 300), 255), kind))
    result = run("import", source, "-o", tmp_path / "pack")
    assert result.exit_code == 1
    assert 'pip install ".[ocr]"' in result.stderr


@needs_ocr
@needs_shared
@pytest.mark.parametrize("name", ["scan-ruled", "scan-unruled"])
def test_every_cell_of_the_sample_scans(tmp_path, name):
    [rows] = grids(imported(tmp_path, "a.jpg", (SHARED / "ocr" / f"{name}.jpg").read_bytes()))
    truth = (SHARED / "ocr" / f"{name}.tsv").read_text().replace(" ", "").splitlines()
    bare = [["" if cell in ("<<", "^^") else cell.replace(" ", "") for cell in row] for row in rows]
    assert bare == [line.split("\t") for line in truth]


@needs_ocr
def test_a_sheet_photographed_on_a_dark_table(tmp_path):
    sheet = Image.open(io.BytesIO(scan()))
    grain = Image.frombytes("L", (20, 300), Random(3).randbytes(6000)).point(lambda v: v // 2)
    table = grain.resize((sheet.width + 400, sheet.height + 400))
    table.paste(sheet, (200, 200))
    assert grids(imported(tmp_path, "a.png", saved(table, "PNG"))) == [FIRE.grid]


def test_the_model_runner_is_told_to_send_no_telemetry(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    reload(import_module("aidgen.intake.read.scan"))
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
