"""WeasyPrint is touched in one place, which hears all it says. Its short cuts change no page."""

import os
import re
import subprocess
import sys

import pytest

from aidgen import AidgenError, build
from aidgen.sheet.content.pictures import data_url
from aidgen.sheet.output import html
from aidgen.sheet.output import pdf as adapter
from aidgen.sheet.output.pdf import leaves
from aidgen.workers import cores
from tests.helpers import ROOT, run, write_pack
from tests.pdfs import pack_of, read_pdf, table

PACK = """
title: Game
blocks:
  - {id: front, title: Weather, grid: "Roll | Sky\\n1-4 | Fair\\n5-6 | Rain"}
  - {id: back, title: Supply, text: "Trace a line of hexes. ![](woods)"}
sheets:
  - {id: aid, sides: [{blocks: [front]}, {blocks: [back]}]}
"""


@pytest.mark.parametrize(
    ("old", "new", "redrawn"),
    [
        ("Rain", "Snow", 1),
        ("woods", "town", 1),
        ("Game", "Other", 2),
        ("Rain", "⚀", 2),
        ("", "", 0),
    ],
)
def test_only_changed_pages_are_laid_out_again(tmp_path, monkeypatch, old, new, redrawn):
    def pdf(text):
        return build(write_pack(tmp_path, text), tmp_path, cache=False)[0].read_bytes()

    fresh, drawn, draw = pdf(PACK.replace(old, new)), [], leaves.laid_out
    with adapter.KeptPages().in_use():
        pdf(PACK)
        monkeypatch.setattr(leaves, "laid_out", lambda *a, **k: drawn.append(1) or draw(*a, **k))
        assert pdf(PACK.replace(old, new)) == fresh
    assert len(drawn) == redrawn


def test_the_short_cuts_change_no_byte_of_a_long_sheet_or_of_its_proof(tmp_path):
    blocks = [
        table(f"t{n}", "Roll | Sky\n1-4 | Fair\n5-6 | ⚀", notes=["*Wet* ![](woods)"])
        for n in range(5)
    ]
    sheets = [{"id": "aid", "sides": [{"blocks": [block["id"]]} for block in blocks]}]
    pack = write_pack(tmp_path, pack_of(*blocks, sheets=sheets))
    # The same words in other type, and a padding that is set under another name.
    (tmp_path / "custom.css").write_text(
        "[data-block=t1] td { letter-spacing: .1em } [data-block=t2] h2 { padding-inline: 1pt }"
    )
    script = """if True:
        import sys, aidgen, aidgen.runtime
        aidgen.runtime.favour_speed()
        aidgen.build(*sys.argv[1:], templates=".", cache=False)
        print("fontTools.subset" in sys.modules)
        aidgen.write_proof(*sys.argv[1:])
    """
    files = {}
    for way in ("on", "off"):
        command = [sys.executable, "-c", script, pack, tmp_path / way]
        environment = os.environ | {"AIDGEN_SHORTCUTS": way}
        said = subprocess.check_output(command, env=environment, cwd=tmp_path)
        assert said.strip() == (b"True" if way == "off" else b"False")
        files[way] = {path.name: path.read_bytes() for path in (tmp_path / way).glob("*.pdf")}
    assert len(read_pdf(tmp_path / "on" / "game-en-a4.pdf")) > leaves.FEW_LEAVES
    assert len(files["on"]) == 2 and files["on"] == files["off"]


@pytest.mark.skipif(cores() < 2, reason="needs a second core")
def test_a_second_process_draws_the_same_card_says_the_same_and_leaves_nothing(tmp_path):
    (tmp_path / "custom.css").write_text("td { colour: red }")
    (temporary := tmp_path / "temporary").mkdir()
    pack = write_pack(tmp_path, PACK)
    script = """if True:
        import sys, aidgen, aidgen.runtime
        aidgen.runtime.favour_speed()
        aidgen.build(*sys.argv[1:], templates=".", cache=False, progress=print)
        print("weasyprint" in sys.modules)
    """
    command = [sys.executable, "-c", script, pack, tmp_path / "two"]
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP"), str(temporary))
    *said, is_here = subprocess.check_output(
        command, env=environment, cwd=tmp_path, text=True
    ).splitlines()
    [alone] = build(pack, tmp_path / "one", templates=tmp_path, cache=False)
    assert is_here == "False" and "Ignored `colour: red" in said[0]
    assert (tmp_path / "two" / alone.name).read_bytes() == alone.read_bytes()
    assert list(temporary.iterdir()) == []


def test_no_other_module_touches_weasyprint():
    touch = re.compile(
        r"""(?:import|from) weasyprint|import_module\(["']weasyprint|weasyprint\(?\)?\."""
    )
    files = [path for path in (ROOT / "aidgen").rglob("*.py") if touch.search(path.read_text())]
    assert {path.parent for path in files} == {ROOT / "aidgen/sheet/output/pdf"}


def test_a_warning_of_the_renderer_is_shown_and_stops_a_strict_build(tmp_path):
    (tmp_path / "custom.css").write_text("td { colour: red }")
    options = ("build", write_pack(tmp_path, PACK), "-o", tmp_path / "out", "--templates", tmp_path)
    result = run(*options)
    assert result.exit_code == 0
    assert result.stderr.count("warning[renderer]: WeasyPrint says: Ignored `colour: red") == 1
    assert run(*options, "--strict").exit_code == 1


def test_a_warning_that_means_a_spoilt_page_stops_the_build():
    page = "<style>@font-face { font-family: X; src: url(asset:x) }</style>"
    for _ in range(2):
        with pytest.raises(AidgenError, match=r"error\[lost\].*Font-face 'X' cannot be loaded"):
            adapter.print_flowing(page, {"asset:x": (b"no font", "font/ttf")})


def test_a_document_takes_nothing_from_those_that_had_its_fonts_before(monkeypatch):
    plain, serif = (
        (ROOT / "templates/fonts" / f"{name}-Regular.ttf").read_bytes()
        for name in ("FiraSansCondensed", "AidSerif")
    )
    face = f"@font-face {{font-family: Own; src: url({data_url(serif, 'font/ttf')})}}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><style>{face}</style></svg>'

    def drawn(style="", body="", font=plain):
        sheet = "@font-face { font-family: X; src: url(asset:x) } p { font-family: Own, X }"
        assets = {"asset:x": (font, "font/ttf"), "asset:svg": (svg.encode(), "image/svg+xml")}
        return adapter.print_flowing(f"<style>{sheet}{style}</style><p>Rain{body}", assets)

    documents = [
        {"body": "<style>@page { size: a6 }</style>"},
        {},
        {"font": serif},
        *[{"style": "p { colour: red }"}] * 2,
        {"body": "<img src='asset:svg'>"},
        {},
    ]
    in_turn = [drawn(**document) for document in documents]
    monkeypatch.setenv("AIDGEN_SHORTCUTS", "off")
    assert in_turn == [drawn(**document) for document in documents]
    assert in_turn[4].warnings


def test_a_built_in_template_is_compiled_again_only_when_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(html, "TEMPLATES", tmp_path)
    monkeypatch.setattr(html._Bytecode, "folder", tmp_path / "__pycache__")
    monkeypatch.setattr(sys, "dont_write_bytecode", False)

    def started_anew(source):
        (tmp_path / "page.html").write_text(source)
        environment, compiled = html._environment(None), []
        compile_ = environment.compile
        environment.compile = lambda *given: compiled.append(1) or compile_(*given)
        return environment.get_template("page.html").render(), len(compiled)

    assert [started_anew(source) for source in "aab"] == [("a", 1), ("a", 0), ("b", 1)]
