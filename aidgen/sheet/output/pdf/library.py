"""Loading WeasyPrint and the system's libraries, with no more work than our pages need."""

import ctypes
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from tempfile import gettempdir
from types import ModuleType, SimpleNamespace
from typing import Any

from aidgen.findings import AidgenError, error
from aidgen.runtime import is_own_process
from aidgen.sheet.output.pango import pango_mend
from aidgen.sheet.output.pdf.lettering import remember_lettering
from aidgen.sheet.output.pdf.reuse import remember_sheets
from aidgen.sheet.output.pdf.styles import spare_bare_boxes, spare_unset_properties


def shortcuts() -> bool:
    return os.environ.get("AIDGEN_SHORTCUTS") != "off"


def weasyprint() -> ModuleType:
    is_light = shortcuts() and is_own_process() and "weasyprint" not in sys.modules
    if sys.platform == "win32":
        _offer_condas_dlls()
    try:
        # Without Pango, WeasyPrint prints a banner on standard output, where results belong.
        with redirect_stdout(io.StringIO()), _lighter_import() if is_light else nullcontext():
            module = import_module("weasyprint")
    except OSError:
        message = "making a PDF needs the Pango library, which this system lacks."
        raise AidgenError(error("no-pango", message, mend=pango_mend())) from None
    if shortcuts():
        _stop_recompiling(module)
        spare_unset_properties(module)
        spare_bare_boxes(module)
        remember_lettering(module)
        remember_sheets(module)
    return module


def _offer_condas_dlls() -> None:
    """cffi finds a DLL along PATH, and Windows finds what that one needs only where it is told."""
    folder = Path(sys.prefix, "Library", "bin")
    if "WEASYPRINT_DLL_DIRECTORIES" not in os.environ and (folder / "pango-1.0-0.dll").exists():
        os.environ["WEASYPRINT_DLL_DIRECTORIES"] = str(folder)
        os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ.get('PATH', '')}"


def folder_for_fonts() -> Path | None:
    """WeasyPrint copies each font to the temporary folder, whose path holds the user's name.

    It gives fontconfig that path once in UTF-8 and once in Windows' old code page. With an accent
    in it the two differ, and the font is not used. `None` means that the usual folder will do.
    """
    if sys.platform == "win32" and not gettempdir().isascii():
        return Path(os.environ["SYSTEMROOT"], "Temp")
    return None


def pango_version() -> int:
    """As Pango writes it: 1.50.12 is 15012."""
    return int(_libraries().pango.pango_version())


def has_subsetter() -> bool:
    return _libraries().harfbuzz_subset is not None


def library_paths() -> list[str]:
    """Where the Pango, HarfBuzz and fontconfig in use lie. On Windows, those are folders."""
    loaded = _libraries()
    if sys.platform == "win32":
        return list(getattr(loaded, "dll_directories", ()))
    functions = [
        *(loaded.pango.pango_version, loaded.pangoft2.pango_ft2_font_map_new),
        *(loaded.harfbuzz.hb_blob_get_data, loaded.fontconfig.FcInitLoadConfigAndFonts),
        *([loaded.harfbuzz_subset.hb_subset_or_fail] if has_subsetter() else []),
    ]
    paths, found = [], (ctypes.c_char_p * 4)()  # a Dl_info, which begins with the file's name
    for function in functions:
        address = ctypes.c_void_p(int(loaded.ffi.cast("uintptr_t", function)))
        if ctypes.CDLL(None).dladdr(address, found):
            paths.append(os.fsdecode(found[0] or b""))
    return paths


def _libraries() -> Any:
    return weasyprint().text.ffi


class _Deferred(ModuleType):
    """Stands in for a module of callables, and imports it when one of them is first called."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **keys: getattr(import_module(self.__name__), name)(*args, **keys)


@contextmanager
def _lighter_import() -> Iterator[None]:
    """Within this, importing WeasyPrint takes about half as long.

    It no longer starts a compiler to look for each Windows name of each library before it tries
    the Linux one; and the large parts of fontTools, which only unusual fonts need, wait until then.
    """
    import ctypes.util

    names = ("fontTools.subset", "fontTools.varLib.instancer", "fontTools.ttLib.woff2")
    deferred = [name for name in names if name not in sys.modules]
    sys.modules.update({name: _Deferred(name) for name in deferred})
    find_library = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = find_library
        for name in deferred:
            del sys.modules[name]


class _Patterns(dict[tuple[Any, bool], re.Pattern[str]]):
    """The HTML parser's cache of patterns. It files each under a wrong key, and never finds one."""

    def __missing__(self, key: tuple[Any, bool]) -> re.Pattern[str]:
        characters, among = key
        self[key] = re.compile(f"[{'' if among else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


@cache
def _stop_recompiling(module: Any) -> None:
    """Things that are compiled again and again, with the same result each time."""
    import_module("tinyhtml5.inputstream").__dict__["characters_until_regex"] = _Patterns()

    # The theme's selectors, for each document.
    validation, serialize = module.css.validation, import_module("tinycss2").serialize
    selectors = lru_cache(4096)(validation.compile_selector_list)
    validation.compile_selector_list = lambda tokens: selectors(serialize(tokens))

    # The C type of a list of glyphs, for each length that one has.
    ffi = module.text.ffi.ffi
    new = ffi.new
    ffi.new = lambda kind, values=None: new(
        "hb_codepoint_t[]" if kind.startswith("hb_codepoint_t[") else kind, values
    )

    # The names of all Pango's types, before each C type that is asked for.
    parser, parse = ffi._parser, type(ffi._parser)._parse
    parser._parse = lambda source: parse(
        SimpleNamespace(_declarations=[n for n in parser._declarations if n.split()[1] in source]),
        source,
    )
