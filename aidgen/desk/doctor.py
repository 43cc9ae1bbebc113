"""Checking that this system has what aidgen needs, and what to type to get what it lacks."""

import json
import os
import platform
import re
import shutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from urllib.parse import urlsplit
from urllib.request import url2pathname

from aidgen._version import __version__
from aidgen.desk.starter import STARTER
from aidgen.findings import AidgenError
from aidgen.sheet.output.pango import pango_mend, start_file_mend
from aidgen.sheet.output.pdf import has_subsetter, pango_version
from aidgen.shell import typed

# "broken" stops PDFs from being made. What is "absent" is optional.
Status = Literal["ok", "absent", "broken"]

OLDEST_PANGO = 1_44_00

_COMPLETION = {
    "bash": ("~/.bashrc", 'eval "$(_AIDGEN_COMPLETE=bash_source aidgen)"'),
    "zsh": ("~/.zshrc", 'eval "$(_AIDGEN_COMPLETE=zsh_source aidgen)"'),
    "fish": ("~/.config/fish/config.fish", "_AIDGEN_COMPLETE=fish_source aidgen | source"),
}


@dataclass(frozen=True)
class Diagnosis:
    name: str
    status: Status
    detail: str
    mend: str = ""


def system() -> str:
    machine = f"{platform.system()} {platform.machine()}"
    return f"aidgen {__version__}, Python {platform.python_version()}, {machine}"


def diagnoses() -> Iterator[Diagnosis]:
    if folder := os.environ.get("AIDGEN_RUNTIME"):
        yield Diagnosis("Setup", "ok", f"by a start file, in {folder}")
    pango, fonts = _pango(), _fonts()
    yield pango
    if pango.status == "ok":
        yield _subsetter()
    yield fonts
    if pango.status == fonts.status == "ok":
        yield _trial()
    yield _ocr()


def completion_hint() -> str | None:
    if setup := _COMPLETION.get(Path(os.environ.get("SHELL", "")).name):
        return "For Tab to complete commands, packs and tables, add this to {}:\n  {}".format(
            *setup
        )
    return None


def _pango() -> Diagnosis:
    try:
        with warnings.catch_warnings(action="ignore"):
            number = pango_version()
    except AidgenError:
        detail = "not found; PDFs need it, and all else works without"
        return Diagnosis("Pango", "broken", detail, pango_mend())
    except ImportError as fault:
        again = install_command("--force-reinstall", requirement("weasyprint"))
        mend = start_file_mend() or f"Run: {again}"
        return Diagnosis("Pango", "broken", f"WeasyPrint, which calls it, fails: {fault}", mend)
    version = f"{number // 10_000}.{number // 100 % 100}.{number % 100}"
    if number < OLDEST_PANGO:
        return Diagnosis("Pango", "broken", f"{version}, and PDFs need 1.44", pango_mend())
    return Diagnosis("Pango", "ok", version)


def _subsetter() -> Diagnosis:
    if not has_subsetter():
        detail = "its font subsetter was not found, so PDFs take longer to write"
        return Diagnosis("HarfBuzz", "absent", detail, pango_mend())
    return Diagnosis("HarfBuzz", "ok", "with its font subsetter")


def _fonts() -> Diagnosis:
    from aidgen.sheet.measure.fonts import Fonts

    fonts, bad = Fonts(), []
    faces = [*fonts.text.values(), *fonts.spare]
    for face in faces:
        try:
            if not (face.font.face.glyph_count and face.font.face.unicodes):
                bad.append(f"{face.file.name} is damaged")
        except AidgenError:
            bad.append(f"{face.file.name} cannot be read")
    if bad:
        return Diagnosis("Fonts", "broken", "; ".join(bad), restore_mend("templates/fonts"))
    return Diagnosis("Fonts", "ok", f"{len(faces)} bundled files; the system's are not used")


def _trial() -> Diagnosis:
    from aidgen.api.building import build

    try:
        with TemporaryDirectory(prefix="aidgen-doctor-") as folder:
            build(STARTER, folder, cache=False)
    except AidgenError as fault:
        first = fault.findings[0]
        mend = first.mend if first.code == "unwritable" else restore_mend("templates")
        return Diagnosis("Printing", "broken", first.message, mend)
    except Exception as fault:
        return Diagnosis("Printing", "broken", repr(fault), restore_mend("templates"))
    return Diagnosis("Printing", "ok", "a trial card was printed and read back whole")


def _ocr() -> Diagnosis:
    try:
        model = import_module("aidgen.intake.read.scan.models").model_file()
    except ModuleNotFoundError:
        detail = "not installed; only importing a scan or a photo needs it"
        return Diagnosis("OCR", "absent", detail, start_file_mend() or extra_mend("ocr"))
    except ImportError as fault:
        mend = start_file_mend() or extra_mend("ocr", "--force-reinstall")
        return Diagnosis("OCR", "absent", f"installed, but it does not load: {fault}", mend)
    return Diagnosis("OCR", "ok", f"scans and photos can be imported, with {model.name}")


def install_command(*arguments: str) -> str:
    """It names this very Python: a bare `pip` may belong to another."""
    if (Path(sys.prefix) / "pipx_metadata.json").exists():
        return typed("pipx", "runpip", Path(sys.prefix).name, "install", *arguments)
    if not find_spec("pip") and shutil.which("uv"):
        return typed("uv", "pip", "install", "--python", sys.executable, *arguments)
    return typed(sys.executable, "-m", "pip", "install", *arguments)


def requirement(library: str) -> str:
    """The library with the range of versions that aidgen works with."""
    return next((line for line in _requirements() if line.startswith(library)), library)


def extra_mend(extra: str, *options: str) -> str:
    """Naming the extra's own libraries works wherever aidgen came from."""
    marker = re.compile(rf"""\bextra *== *['"]{extra}['"]""")
    libraries = [line.partition(";")[0].strip() for line in _requirements() if marker.search(line)]
    if libraries:
        return f"Run: {install_command(*options, *libraries)}"
    return f"In the folder that aidgen came from, run: {install_command(f'.[{extra}]')}"


def restore_mend(folder: str) -> str:
    """How to get back a folder of the data that comes with aidgen."""
    if start_file_mend():
        return "Download aidgen again, and extract the whole ZIP file."
    origin = {}
    with suppress(metadata.PackageNotFoundError, ValueError):
        origin = json.loads(metadata.distribution("aidgen").read_text("direct_url.json") or "")
    address = urlsplit(origin.get("url", ""))
    source = Path(url2pathname(address.path))
    if address.scheme != "file" or not source.exists():
        return "Install aidgen again."
    if origin.get("dir_info", {}).get("editable"):
        return f"Run: {typed('git', '-C', source, 'restore', folder)}"
    return f"Run: {install_command('--force-reinstall', '--no-deps', str(source))}"


def _requirements() -> list[str]:
    with suppress(metadata.PackageNotFoundError):
        return metadata.requires("aidgen") or []
    return []
