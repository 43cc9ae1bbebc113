"""What Windows and macOS do otherwise, played on any system."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

import aidgen
from aidgen import AidgenError, shell
from aidgen.cli import options
from aidgen.files import writing
from aidgen.files.paths import is_device, safe_name
from aidgen.sheet.measure.fonts import Fonts
from aidgen.sheet.output.pdf import library
from tests.helpers import ROOT, run, write_pack
from tests.pdfs import pack_of, table

COMBAT = table("combat", "Roll | Result\n1-3 | A1\n4-6 | D1")
GAME = pack_of(COMBAT)
WINDOWS = SimpleNamespace(platform="win32")


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "_ON_WINDOWS", True)
    for name in ("a.pdf", "b.pdf"):
        (tmp_path / name).write_bytes(b"old")
    return sorted(tmp_path.iterdir())


def hold_open(monkeypatch, file, seconds):
    """Until aidgen has waited so long, the file can be neither moved nor replaced."""
    waited, replace = [], Path.replace

    def refusing(source, target):
        if file in (source, target) and sum(waited) < seconds:
            raise PermissionError(13, "it is being used by another process")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(writing, "time", SimpleNamespace(sleep=waited.append))


def contents(folder):
    return [path.read_bytes() for path in folder.iterdir()]


def test_a_pdf_that_is_open_in_a_viewer_keeps_its_fellows_old_too(tmp_path, old, monkeypatch):
    hold_open(monkeypatch, old[1], seconds=60)
    with pytest.raises(AidgenError, match=r"(?s)b\.pdf.*Close the file if a viewer has it open"):
        writing.write_files(dict.fromkeys(old, b"new"))
    assert contents(tmp_path) == [b"old", b"old"]


def test_a_virus_scanner_is_waited_for(tmp_path, old, monkeypatch):
    hold_open(monkeypatch, old[1], seconds=0.5)
    writing.write_files(dict.fromkeys(old, b"new"))
    assert contents(tmp_path) == [b"new", b"new"]


def test_a_read_only_file_is_found_before_any_is_replaced(tmp_path, old):
    old[1].chmod(0o444)
    with pytest.raises(AidgenError, match="read-only"):
        writing.write_files(dict.fromkeys(old, b"new"))
    assert contents(tmp_path) == [b"old", b"old"]


def test_two_builds_whose_names_differ_only_in_case_do_not_overwrite_each_other(tmp_path):
    packs = [tmp_path / "one" / "Game.yaml", tmp_path / "two" / "game.yaml"]
    for pack in packs:
        pack.parent.mkdir()
        pack.write_text(GAME, "utf-8")
    result = run("build", *packs, "--format", "html", "-o", tmp_path / "out")
    assert "two of these builds have this name" in result.stderr


def test_a_cell_that_looks_like_a_wildcard_stays_as_typed(tmp_path):
    pack = write_pack(tmp_path, GAME)
    (tmp_path / "Documents").mkdir()
    script = (
        "import os, types, click.core; from aidgen.cli import main;"
        "click.core.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'}); main()"
    )
    amend = ["amend", "game", "combat", "--was", "D1", "--now", "D*", "--why", "So"]
    subprocess.run([sys.executable, "-c", script, *amend], cwd=tmp_path, check=True)
    assert b"D*" in aidgen.export(aidgen.load_pack(pack), "combat", format="csv")


def test_wildcards_among_files_are_expanded_where_the_shell_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(options, "sys", WINDOWS)
    monkeypatch.chdir(tmp_path)
    for name in ("card 2.jpg", "card 1.jpg", "map [1].png", "map 1.png"):
        Path(name).touch()
    found = options.wildcards(None, None, ("card*", "map [1].png", "brunete"))
    assert found == ("card 1.jpg", "card 2.jpg", "map [1].png", "brunete")


def test_a_command_to_paste_is_quoted_for_windows(monkeypatch):
    monkeypatch.setattr(shell, "sys", WINDOWS)
    assert shell.typed(r"output\card", "my game", "A|B") == r'output\card "my game" "A|B"'


@pytest.mark.parametrize("name", ["//far/x/a.png", r"\\far\x\a.png", r"\??\UNC\far\x\a.png"])
def test_a_path_on_another_computer_is_not_even_looked_for(tmp_path, monkeypatch, name):
    realpath = os.path.realpath

    def near_only(path, **how):
        if "far" in Path(path).as_posix().split("/"):
            pytest.fail(f"{path} was looked for")
        return realpath(path, **how)

    monkeypatch.setattr(os.path, "realpath", near_only)
    pack = write_pack(tmp_path, pack_of(COMBAT, fonts=[name]))
    assert "is outside the pack" in run("build", pack, "-o", tmp_path).stderr
    address = "".join(f"%{byte:02X}" for byte in name.encode())
    (page := tmp_path / "page.html").write_text(
        f'<link rel="stylesheet" href="{address}">'
        "<table><tr><th>Roll<th>Result<tr><td>1-3<td>A1<tr><td>4-6<td>D1</table>"
    )
    assert run("import", page, "-o", tmp_path / "draft").exit_code == 0


@pytest.mark.parametrize("named", [None, "D:\\gtk"])
def test_condas_pango_is_offered_unless_another_is_named(tmp_path, monkeypatch, named):
    (folder := tmp_path / "Library" / "bin").mkdir(parents=True)
    (folder / "pango-1.0-0.dll").touch()
    variables = {"PATH": "gimp"} | ({"WEASYPRINT_DLL_DIRECTORIES": named} if named else {})
    monkeypatch.setattr(os, "environ", variables)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    library._offer_condas_dlls()
    assert variables["WEASYPRINT_DLL_DIRECTORIES"] == (named or str(folder))
    assert variables["PATH"].split(os.pathsep) == (["gimp"] if named else [str(folder), "gimp"])


def test_a_user_with_an_accent_in_their_name_gets_our_fonts(tmp_path, monkeypatch):
    for name in ("José", "Temp"):
        (tmp_path / name).mkdir()
    module = library.weasyprint()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "José"))
    monkeypatch.setenv("SYSTEMROOT", str(tmp_path))
    monkeypatch.setattr(module.text.fonts, "PREFERRED_ENCODING", "cp1252")
    monkeypatch.setenv("AIDGEN_SHORTCUTS", "off")  # or an earlier build's fonts would serve
    monkeypatch.setattr(library, "sys", SimpleNamespace(**vars(sys) | vars(WINDOWS)))
    [pdf] = aidgen.build(write_pack(tmp_path, GAME), tmp_path, cache=False)
    assert pdf.read_bytes().startswith(b"%PDF")


def test_no_family_has_a_word_from_which_fontconfig_guesses_a_kind_of_font():
    fonts = Fonts([ROOT / "templates/fonts/AidSerif-Regular.ttf"], serif=True)
    faces = [*Fonts().text.values(), *fonts.text.values(), *fonts.spare]
    assert re.findall("(?i)sans|serif|mono|emoji|math", " ".join(f.family for f in faces)) == []


def test_the_download_can_be_unpacked_on_any_disk():
    paths = [p for top in ("aidgen", "tables", "templates") for p in (ROOT / top).rglob("*")]
    assert [p for p in paths if is_device(p.name) or safe_name(p.name) != p.name] == []
    assert len({str(path).casefold() for path in paths}) == len(paths)
