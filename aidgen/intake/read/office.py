"""Office documents, which are ZIP archives of XML."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from aidgen.archives import open_archive
from aidgen.findings import AidgenError, Place, error
from aidgen.intake.document import Found
from aidgen.intake.read.package import Package
from aidgen.intake.read.request import Request

# What the libraries raise on a part that is missing, or that holds the wrong thing.
_DAMAGE = (
    *(BadZipFile, ParseError, zlib.error, EOFError, OSError, NotImplementedError),
    *(LookupError, ValueError, TypeError, AttributeError, ArithmeticError, RecursionError),
)


def read_office(path: Path, data: bytes, request: Request) -> Iterator[Found]:
    try:
        with open_archive(data, path) as archive:
            _refuse_encrypted(archive, path)
            yield from _read(Package(archive), path, data, request)
    except _DAMAGE:
        message = "this file is damaged or cut short."
        mend = "Fetch it again, or open it and save a new copy."
        raise AidgenError(error("damaged", message, Place(path), mend)) from None


def _refuse_encrypted(archive: ZipFile, path: Path) -> None:
    entries = archive.infolist()
    manifest = "META-INF/manifest.xml"
    if any(entry.flag_bits & 1 for entry in entries) or (
        manifest in archive.namelist() and b"encryption-data" in archive.read(manifest)
    ):
        mend = "Open it with its password, and save a copy that has none."
        raise AidgenError(error("encrypted", "this file is encrypted.", Place(path), mend))


def _read(package: Package, path: Path, data: bytes, request: Request) -> Iterator[Found]:
    if "content.xml" in package.names:
        from aidgen.intake.read.opendocument import read_opendocument

        return read_opendocument(path, package, request)
    main = package.target("", "officeDocument") or "word/document.xml"
    if package.xml(main).tag == "workbook":
        from aidgen.intake.read.xlsx import read_xlsx

        return read_xlsx(path, data, package, main, request)
    if package.xml(main).tag == "document":
        from aidgen.intake.read.docx import read_docx

        request.refuse_pages(path)
        return read_docx(package, main)
    message = "this archive is not a DOCX, XLSX, ODT or ODS file."
    raise AidgenError(error("format", message, Place(path), "Unpack it, and import what is in it."))
