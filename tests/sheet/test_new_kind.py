"""A copy of aidgen gains a kind of part by one module, one template and one key, and no more."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest

from tests.helpers import ROOT, write_pack
from tests.pdfs import MM, read_pdf, text_of
from tests.sheet.test_errata_lines import words

KIND = Path(__file__).parent / "new_kind"
PACK = """
    title: Ford
    blocks:
      - id: turn
        title: Turn
        text: Move the marker.
        strip: [Dawn, Noon, Dusk]
        notes: Then rally.
      - {id: score, title: Score, strip: [Low, High]}
"""
ERRATA = "- {at: [turn, strip, 2], was: Noon, now: Midday, why: The rules say so.}"
SPANISH = {"Dawn": "Amanecer", "Midday": "Mediodía", "Dusk": "Indistinguiblemente"}

# All in one process, since starting one takes longer than any of these commands.
SCRIPT = """
import json, pathlib, sys
from click.testing import CliRunner
from aidgen.cli import cli

def run(command):
    result = CliRunner().invoke(cli, command.split(), catch_exceptions=False)
    return result.stderr if result.exit_code else ""

faults = {"translate": run("translate game --lang es")}
po = pathlib.Path("game/locale/es.po")
for source, target in json.loads(sys.argv[1]).items():
    old = f'msgid "{source}"\\nmsgstr "'
    po.write_text(po.read_text("utf-8").replace(old, old + target), "utf-8")
for command in json.loads(sys.argv[2]):
    faults[command] = run(command)
print(json.dumps(faults))
"""
SOUND = [
    "build game",
    "build game --paper a6",
    "build game --lang es",
    "build game --lang es --format html",
    "proof game --lang es",
    "diff game --lang es -o output",
]
LOSING = {
    "build game --templates short": '"Dawn" was left off the sheet',
    "build game --templates short --format html": '"Dawn" was left off the page',
    "build game --templates hidden": '"Dawn" does not fit its place',
}
NARROW = "build game --paper 70x200mm"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The output folder, and what each command complained of."""
    copy = tmp_path_factory.mktemp("copy")
    for name in ("aidgen", "templates"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(KIND / "strip.py", copy / "aidgen/sheet/parts")
    shutil.copy(KIND / "strip.html", copy / "templates/parts")
    model, beside = copy / "aidgen/model/block.py", "    cards: "
    key = "    strip: Annotated[tuple[Text, ...], Role.WORDS] = ()\n"
    model.write_text(model.read_text("utf-8").replace(beside, key + beside), "utf-8")

    work = tmp_path_factory.mktemp("work")
    write_pack(work, PACK, errata_yaml=ERRATA)
    for name, old, new in (
        ("short", "in row.cells %}\n", "in row.cells[1:] %}\n"),
        ("hidden", "white-space:pre", "visibility:hidden"),
    ):
        (work / name / "parts").mkdir(parents=True)
        template = (KIND / "strip.html").read_text("utf-8").replace(old, new)
        (work / name / "parts/strip.html").write_text(template, "utf-8")
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, json.dumps(SPANISH), json.dumps([*SOUND, *LOSING, NARROW])],
        cwd=work,
        env=os.environ | {"PYTHONPATH": str(copy), "XDG_CACHE_HOME": str(work / "cache")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    faults = json.loads(done.stdout)
    assert [faults[command] for command in ("translate", *SOUND)] == [""] * (len(SOUND) + 1)
    return work / "output", faults


def test_it_takes_errata(made):
    text = text_of(read_pdf(made[0] / "game-en-a4.pdf"))
    assert "Δ Turn · Corrected: Noon → Midday." in text
    assert "Dawn Midday Δ Dusk" in text


def test_it_keeps_its_true_size_at_any_size_of_type(made):
    sizes = set()
    for paper in ("a4", "a6"):
        [page] = read_pdf(made[0] / f"game-en-{paper}.pdf")
        [first], [last], [above], [below] = map(page.find, ("Dawn", "Dusk", "Move", "Then"))
        assert (last["x0"] + last["x1"] - first["x0"] - first["x1"]) / 2 == pytest.approx(
            36 * MM, 0.01
        )
        assert above["bottom"] < first["top"] < below["top"] > above["bottom"] + 18 * MM
        sizes.add(round(first["height"]))
    assert len(sizes) == 2


def test_on_paper_narrower_than_it_is_the_build_says_so(made):
    assert "a part of it is wider than the page" in made[1][NARROW]
    assert "It would fit with --paper half-letter." in made[1][NARROW]


def test_it_is_translated(made):
    text = text_of(read_pdf(made[0] / "game-es-a4.pdf"))
    assert "Amanecer" in text.replace("- ", "").replace(" ", "") and "Dawn" not in text


def test_a_change_to_it_is_on_the_errata_slip(made):
    assert "Mediodía" in text_of(read_pdf(made[0] / "game-errata-es-a4.pdf"))


@pytest.mark.parametrize(("command", "fault"), LOSING.items())
def test_it_is_read_back(made, command, fault):
    assert "error[lost]" in made[1][command] and fault in made[1][command]


def test_it_is_drawn_on_the_web_page(made):
    html = (made[0] / "game-es-a4.html").read_text("utf-8")
    assert html.count("<rect") == 5
    assert re.search(r"Amanecer MediodíaΔ Indis\w+- ", words(html))


def test_the_proof_draws_it_and_sets_its_words_beside_their_translation(made):
    html = (made[0] / "game-es-proof.html").read_text("utf-8")
    assert html.count("<rect") == 5
    assert re.search(r'<td class="line has-correction"><p [^>]*>Midday <a class="chip flag', html)
    [page] = (page for page in read_pdf(made[0] / "game-es-proof.pdf") if page.find("Amanecer"))
    drawn, listed = sorted(page.find("Dawn"), key=lambda word: word["top"])
    with pdfplumber.open(made[0] / "game-es-proof.pdf") as pdf:
        box = next(r for r in pdf.pages[1].rects if abs(r["width"] - 18 * MM) < 1)
    assert box["top"] < drawn["top"] < box["bottom"]
    assert drawn["top"] < listed["top"] == pytest.approx(page.find("Amanecer")[0]["top"], abs=1)
