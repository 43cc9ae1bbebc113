"""`aidgen build`: what it writes, what it says, and what it leaves alone."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

from aidgen import build, list_packs
from tests.helpers import SHARED, needs_shared, run, sweep, write_pack
from tests.pdfs import pack_of, read_pdf, table, text_of

SMALL = pack_of(table("combat", "Roll | Result\n1 | AE\n2 | DE"))


@pytest.mark.parametrize("paper", ["a4", pytest.param("letter", marks=pytest.mark.long)])
@pytest.mark.parametrize("name", sweep(list_packs(), "guadalajara"))
def test_a_bundled_aid_is_two_full_sides_at_eight_points_or_more(tmp_path, name, paper):
    path = build(name, tmp_path, paper=paper)[0]
    assert path.name == f"{name}-en-{paper}.pdf"
    pages = read_pdf(path)
    assert len(pages) == 2
    for page in pages:
        body = [c for c in page.chars if c["top"] < page.height - 48 and c["text"] not in "?Δ"]
        assert min(char["size"] for char in body) >= 8
        assert page.margin() > 9.5
        for half in (lambda c: c["x1"] < 250, lambda c: c["x0"] > 360):
            assert max(char["bottom"] for char in body if half(char)) > page.height - 90


@pytest.mark.long
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("lang", ["en", "es", "de"])
@pytest.mark.parametrize("theme", ["classic", "period", "modern"])
@pytest.mark.parametrize("name", list_packs())
def test_a_bundled_aid_is_one_card_in_every_look_and_language(tmp_path, name, theme, lang, paper):
    # Strictly, so that no wish of its arrangement is given up and no text is untranslated.
    options = {"theme": theme, "lang": lang, "paper": paper, "min_size": 8, "strict": True}
    [path] = build(name, tmp_path, decks=False, **options)
    assert len(read_pdf(path)) == 2


@needs_shared
def test_the_example_pack_prints_with_its_erratum_and_its_question(tmp_path):
    pack = SHARED / "example" / "ridge-line"
    corrected = text_of(read_pdf(build(pack, tmp_path)[0]))
    assert "4 A1 – DR Δ D1" in corrected
    assert "within 5 hexes" in corrected and "Open question." in corrected
    [path] = build(pack, tmp_path, edition="original")
    assert path.name == "ridge-line-en-a4-original.pdf"
    assert "4 A1 – A2 D1" in text_of(read_pdf(path))


def test_paths_go_to_standard_output_and_a_pipe_gets_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(write_pack(tmp_path, SMALL))
    result = run("build")
    assert result.exit_code == 0
    assert result.stdout.split() == [str(Path("output/game-en-a4.pdf"))]
    assert result.stderr == ""


def test_a_terminal_sees_progress(tmp_path):
    pty = pytest.importorskip("pty")
    watcher, terminal = pty.openpty()
    command = [sys.executable, "-m", "aidgen", "build", write_pack(tmp_path, SMALL), "-o", tmp_path]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=terminal)
    shown = os.read(watcher, 4096).decode()
    os.close(watcher)
    os.close(terminal)
    assert "Fitting" in shown and "game-en-a4.pdf: 1 side" in shown


def test_the_pdf_has_a_title_a_language_and_bookmarks_and_the_same_bytes_each_time(tmp_path):
    pack = write_pack(tmp_path, SMALL)
    command = [sys.executable, "-m", "aidgen", "build", pack, "-o", tmp_path / "again"]
    subprocess.run(command, check=True, capture_output=True)
    [path] = build(pack, tmp_path)
    assert path.read_bytes() == (tmp_path / "again" / path.name).read_bytes()
    with pypdfium2.PdfDocument(path) as pdf:
        assert pdf.get_metadata_value("Title") == "Game – Player aid"
        assert [mark.get_title() for mark in pdf.get_toc()] == ["Side 1 of 1", "Combat"]


def test_the_ink_theme_has_no_fills_and_still_tells_results_apart(tmp_path):
    def drawn(tints):
        pack = pack_of(table("combat", "Roll | Result\n1 | AE\n2 | DE", tints=tints))
        [path] = build(write_pack(tmp_path, pack), tmp_path, theme="ink")
        with pypdfium2.PdfDocument(path) as pdf:
            return pdf[0].render(scale=1).to_pil().convert("RGB").copy()

    page = drawn({"AE": "attacker", "DE": "attacker"})
    colours = {colour: count for count, colour in page.getcolors(1 << 20)}
    assert all(red == green == blue for red, green, blue in colours)
    assert colours[255, 255, 255] > 0.97 * page.width * page.height
    others = [drawn({"AE": "attacker", "DE": tint}) for tint in ("attacker 3", "good", "quiet")]
    assert len({image.tobytes() for image in (page, *others)}) == 4


def test_the_faults_of_several_packs_come_together_and_old_output_is_kept(tmp_path):
    pack = write_pack(tmp_path, SMALL)
    [path] = build(pack, tmp_path)
    before = path.read_bytes()
    write_pack(tmp_path, SMALL.replace("2 | DE", "2"))
    result = run("build", pack, "no-such-game", "-o", tmp_path)
    assert result.exit_code == 1
    assert "error[ragged-row]" in result.stderr and "error[no-pack]" in result.stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (
            PermissionError(errno.EACCES, "Access is denied"),
            "Close the file if a viewer has it open",
        ),
        (OSError(errno.ENOSPC, "No space left on device"), "Free some space"),
        (KeyboardInterrupt(), "Interrupted."),
    ],
)
def test_a_locked_file_or_an_interrupt_leaves_the_old_pdf_whole(
    tmp_path, monkeypatch, fault, message
):
    def fail(*_):
        raise fault

    out = tmp_path / "out"
    out.mkdir()
    (out / "game-en-a4.pdf").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", fail)
    result = run("build", write_pack(tmp_path, SMALL), "-o", out)
    assert result.exit_code != 0 and message in result.stderr
    assert {path.name: path.read_bytes() for path in out.iterdir()} == {"game-en-a4.pdf": b"old"}


def test_a_warning_stops_the_build_only_under_strict(tmp_path):
    pack = write_pack(
        tmp_path, "title: G\nblocks:\n  - id: a\n    title: A\n    text: Roll #2 twice"
    )
    lenient, strict = (run("build", pack, "-o", tmp_path, *more) for more in ([], ["--strict"]))
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert lenient.stderr.count("cut-at-hash") == strict.stderr.count("cut-at-hash") == 1


@pytest.mark.parametrize("option", ["--paper=a44", "--margin=wide", "--pages=0", "--theme=red"])
def test_a_wrong_option_is_wrong_usage(option):
    result = run("build", "guadalajara", option)
    assert result.exit_code == 2 and option.split("=")[1] in result.stderr


def test_build_never_runs_a_packs_code(tmp_path):
    pack = write_pack(tmp_path, SMALL, rules_py=f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert run("build", pack, "-o", tmp_path).exit_code == 0
    assert not (tmp_path / "ran").exists()
