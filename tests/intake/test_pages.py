from random import Random

import pytest
from weasyprint import HTML

from benchmarks import import_samples as make
from tests.helpers import sweep
from tests.intake.importing import grid, grids, imported, refusal, said

pytestmark = pytest.mark.usefixtures("without_ocr")

SAMPLES = make.samples(5, 5)


def pdf(body, style=""):
    common = (
        "body { font: 9pt serif } table { border-collapse: collapse } td, th { padding: 1pt 5pt }"
    )
    return HTML(string=f"<style>{common}{style}</style>{body}").write_pdf()


@pytest.mark.parametrize("ruling", sweep(make.RULINGS, "ruled", "unruled"))
def test_every_cell_of_several_tables_on_a_page_of_two_columns(tmp_path, ruling):
    pack = imported(tmp_path, "a.pdf", make.as_pdf(SAMPLES, ruling, Random(1), columns=2))
    assert grids(pack) == [sample.grid for sample in SAMPLES]
    assert [block.title for block in pack.blocks] == [sample.title for sample in SAMPLES]


def test_a_table_runs_over_a_page_break_and_past_its_footer(tmp_path):
    rows = [["d100", "Find"], *([str(n), f"{n * 3} gold"] for n in range(1, 101))]
    body = "".join(f"<tr><td>{a}<td>{b}" for a, b in rows[1:])
    footer = "@page { @bottom-center { content: 'Loot, sheet ' counter(page) } }"
    pack = imported(
        tmp_path, "a.pdf", pdf(f"<table><thead><th>d100<th>Find<tbody>{body}</table>", footer)
    )
    assert grids(pack) == [rows]
    assert pack.blocks[0].source == "a.pdf, pages 1-2"
    assert said(pack, "left-out") == ['page 1: The running line "Loot, sheet 1" is left out.']


@pytest.mark.parametrize("name", ["a.pdf", "a.txt"])
def test_sub_steps_stay_apart_though_each_fills_its_line(tmp_path, name):
    steps = [f"E.{n}. Both players look at the track, and move their marker" for n in (1, 2, 3)]
    data = pdf("<br>".join(steps)) if name == "a.pdf" else "\n".join(steps).encode()
    assert imported(tmp_path, name, data).blocks[0].text.strip().split("\n\n") == steps


def test_a_table_set_sideways(tmp_path):
    style = "div { transform: rotate(-90deg); width: 150mm; height: 150mm }"
    pack = imported(tmp_path, "a.pdf", pdf(f"<div>{make.as_html(SAMPLES[0])}</div>", style))
    assert grids(pack) == [SAMPLES[0].grid]


def test_pages_chooses_and_a_page_past_the_end_is_refused(tmp_path):
    data = pdf("".join(map(make.as_html, SAMPLES[:3])), "p { break-after: page }")
    assert "no page 4" in refusal(tmp_path, "a.pdf", data, pages="2,4").message
    pack = imported(tmp_path, "a.pdf", data, pages="2-")
    assert grids(pack) == [sample.grid for sample in SAMPLES[1:3]]
    assert pack.blocks[0].source == "a.pdf, page 2"


def test_a_truncated_pdf_is_refused(tmp_path):
    data = pdf(make.as_html(SAMPLES[0]))
    assert refusal(tmp_path, "a.pdf", data[: len(data) * 9 // 10]).code == "damaged"


def test_a_narrow_heading_is_over_all_its_columns(tmp_path):
    rows = grid(
        "Die | Odds | << | << \n ^^ | 1:2 | 1:1 | 2:1 \n 1-3 | A | B | C \n 4-6 | B | C | D"
    )
    data = pdf(make.as_html(make.Sample("Fire", rows, 2)), "td, th { text-align: center }")
    assert grids(imported(tmp_path, "a.pdf", data)) == [rows]


def test_an_encrypted_pdf_is_refused(tmp_path):
    lock = f"/Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}>"
    data = (
        "%PDF-1.4\n1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj\n"
        "2 0 obj << /Type /Pages /Kids [] /Count 0 >> endobj\n"
        f"trailer << /Root 1 0 R /ID [<01> <01>] /Encrypt << {lock} >> >>\n%%EOF\n"
    )
    assert refusal(tmp_path, "a.pdf", data).code == "encrypted"
