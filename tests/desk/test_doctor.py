import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from aidgen.desk import doctor
from aidgen.sheet.measure import fonts
from aidgen.sheet.output.pango import pango_mend
from tests.helpers import ROOT, run, run_apart

# The real WeasyPrint is imported, and fails where it would: in opening the library.
WITHOUT = """
import cffi
opens = cffi.FFI.dlopen
def dlopen(ffi, name, flags=0):
    if {library!r} in str(name):
        raise OSError(f"cannot load library {{name}}")
    return opens(ffi, name, flags)
cffi.FFI.dlopen = dlopen
"""


def run_without(library, *arguments):
    """As sitecustomize, it also reaches any process that aidgen starts."""
    with TemporaryDirectory() as folder:
        Path(folder, "sitecustomize.py").write_text(WITHOUT.format(library=library))
        command = [sys.executable, "-m", "aidgen", *map(str, arguments)]
        variables = os.environ | {"PYTHONPATH": folder}
        done = subprocess.run(command, capture_output=True, text=True, env=variables)
    assert "Traceback" not in done.stderr
    return done


def checks(result):
    return {check["name"]: check for check in json.loads(result.stdout)["checks"]}


def test_a_sound_system_passes():
    result = run("doctor")
    assert result.exit_code == 0
    assert "ok      Pango     1." in result.stdout
    assert "ok      Printing  a trial card was printed and read back whole" in result.stdout


def test_without_pango_the_mend_is_given_and_the_rest_is_still_checked():
    result = run_without("pango", "doctor", "--json")
    found = checks(result)
    assert result.returncode == 1
    assert (found["Pango"]["status"], found["Pango"]["mend"]) == ("broken", pango_mend())
    assert found["Fonts"]["status"] == "ok"
    assert "Printing" not in found


def test_without_pango_only_building_fails(tmp_path):
    pack = tmp_path / "game"
    run_apart(
        *([command, pack] for command in ("new", "check", "export", "list")),
        ["odds", pack, "combat", "--column", "2:1"],
        first=WITHOUT.format(library="pango"),
    )
    built = run_without("pango", "build", pack, "-o", tmp_path)
    assert (built.returncode, built.stdout) == (1, "")
    assert pango_mend() in built.stderr


def test_a_missing_subsetter_is_only_slow():
    result = run_without("subset", "doctor", "--json")
    assert result.returncode == 0
    assert checks(result)["HarfBuzz"]["status"] == "absent"


def test_lost_and_damaged_fonts_are_named(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "templates" / "fonts", tmp_path / "fonts")
    (tmp_path / "fonts" / "FiraSansCondensed-Italic.ttf").unlink()
    os.truncate(tmp_path / "fonts" / "NotoSansSymbols2-Regular.ttf", 100)
    monkeypatch.setattr(fonts, "TEMPLATES", tmp_path)
    result = run("doctor", "--json")
    assert result.exit_code == 1
    assert checks(result)["Fonts"]["detail"] == (
        "FiraSansCondensed-Italic.ttf cannot be read; NotoSansSymbols2-Regular.ttf is damaged"
    )


def test_the_ocr_extra_is_optional_and_its_mend_names_this_python(monkeypatch):
    needs = ["click>=8", "reader>=3; extra == 'ocr'", "pytest; extra == 'dev'"]
    monkeypatch.setattr(doctor.metadata, "requires", lambda _: needs)
    monkeypatch.setattr(doctor, "find_spec", lambda _: True)
    monkeypatch.setattr(sys, "executable", "/my games/bin/python")
    monkeypatch.setitem(sys.modules, "aidgen.intake.read.scan.models", None)
    result = run("doctor", "--json")
    assert result.exit_code == 0
    assert checks(result)["OCR"]["mend"] == "Run: '/my games/bin/python' -m pip install 'reader>=3'"


def test_under_a_start_file_the_mend_is_to_set_up_again(monkeypatch):
    monkeypatch.setenv("AIDGEN_RUNTIME", "/data/runtime")
    found = checks(run_without("pango", "doctor", "--json"))
    assert found["Setup"]["detail"] == "by a start file, in /data/runtime"
    assert found["Pango"]["mend"].startswith('Delete the folder "/data/runtime", and start aidgen')


def test_an_ocr_library_that_does_not_load_is_not_called_missing(monkeypatch):
    def load(_):
        raise ImportError("DLL load failed")

    monkeypatch.setattr(doctor, "import_module", load)
    monkeypatch.setattr(doctor.metadata, "requires", lambda _: ["reader; extra == 'ocr'"])
    found = doctor._ocr()
    assert found.detail == "installed, but it does not load: DLL load failed"
    assert found.mend.endswith("--force-reinstall reader")


def test_the_mend_uses_the_tool_that_installed_aidgen(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "aidgen"))
    monkeypatch.setattr(sys, "executable", "/tools/python")
    monkeypatch.setattr(doctor, "find_spec", lambda _: None)
    monkeypatch.setattr(shutil, "which", lambda name: name == "uv")
    assert doctor.install_command("x") == "uv pip install --python /tools/python x"
    (tmp_path / "aidgen").mkdir()
    (tmp_path / "aidgen" / "pipx_metadata.json").write_text("{}")
    assert doctor.install_command("x") == "pipx runpip aidgen install x"


@pytest.mark.parametrize(("shell", "hint"), [("/bin/zsh", "~/.zshrc"), ("/bin/bash", "~/.bashrc")])
def test_the_completion_hint_fits_the_shell(monkeypatch, shell, hint):
    monkeypatch.setenv("SHELL", shell)
    assert hint in doctor.completion_hint()
