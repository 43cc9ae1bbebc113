"""Making a draft pack from a source."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from aidgen.api.load import load_pack
from aidgen.files import DATA, PathName, write_files
from aidgen.findings import AidgenError, Place, error
from aidgen.intake.draft.compose import compose
from aidgen.intake.draft.pack_files import REPORT, pack_files
from aidgen.intake.read.request import Request
from aidgen.intake.sources import read_document
from aidgen.model.pack import Pack, check_language
from aidgen.notation import NotationError

_FILES = ("pack.yaml", "errata.yaml", REPORT)


def import_pack(
    source: PathName,
    folder: PathName,
    *,
    pages: str | Collection[int] | None = None,
    title: str | None = None,
    lang: str | None = None,
    overwrite: bool = False,
    progress: Callable[[float, float], None] | None = None,
) -> Pack:
    """Write a draft pack into `folder` from a text, spreadsheet, web page, DOCX, PDF or picture.

    The pack's `warnings` hold every repair, doubt and omission. `progress` is called during OCR
    with the work done and the whole of it. A folder that holds anything is refused without
    `overwrite`; with it, only the files that an import writes are replaced.
    """
    source, folder = Path(source), Path(folder)
    _check_folder(folder, source, overwrite)
    try:
        check_language(lang or "en")
    except NotationError as fault:
        raise AidgenError(error("option", str(fault), mend=fault.mend)) from None
    draft = compose([read_document(source, Request(pages, progress=progress))], title, lang)
    files = pack_files(draft)
    _check_loads(files, source)
    write_files({folder / name: data for name, data in files.items()})
    pack = load_pack(folder / "pack.yaml")
    return replace(pack, warnings=(*draft.findings, *pack.warnings))


def _check_loads(files: dict[str, bytes], source: Path) -> None:
    """A draft that is past a pack's own limits must not replace a pack that works."""
    with TemporaryDirectory() as trial:
        write_files({Path(trial, name): data for name, data in files.items()})
        try:
            load_pack(Path(trial, "pack.yaml"))
        except AidgenError as fault:
            first = next(one for one in fault.findings if one.severity == "error")
            message = f"no pack can be made of this file, since in its draft {first.message}"
            mend = "Import it in parts, or choose some of it with --pages."
            raise AidgenError(error(first.code, message, Place(source), mend)) from None


def is_taken(folder: Path) -> bool:
    try:
        return any(folder.iterdir())
    except OSError:
        return False


def _check_folder(folder: Path, source: Path, overwrite: bool) -> None:
    if folder.resolve().is_relative_to((DATA / "tables").resolve()) and DATA.name == "_data":
        message, mend = "this folder is part of aidgen itself.", "Choose another with -o."
    elif source.resolve() in [(folder / name).resolve() for name in _FILES]:
        message, mend = "the import would replace its own source.", "Choose another folder with -o."
    elif is_taken(folder) and not overwrite:
        message = "this folder already exists, and is left as it is."
        mend = f"Choose another with -o, or say --force to replace its {', '.join(_FILES)}."
    else:
        return
    raise AidgenError(error("exists", message, Place(folder), mend))
