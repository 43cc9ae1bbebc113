"""Reading any source, by what is in the file rather than by its name."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from aidgen.files import MAX_TEXT_BYTES, decode, read_bytes
from aidgen.findings import AidgenError, Place, error
from aidgen.intake.document import ABOVE, LEFT, Document, Doubt, Progress, Table, Where
from aidgen.intake.labels import is_words
from aidgen.intake.limits import MAX_BYTES, TooLarge, within_cells
from aidgen.intake.shape import shaped
from aidgen.model.grid import CONTINUE_ABOVE, CONTINUE_LEFT
from aidgen.model.grid_syntax import parse_grid

_FORMATS = "text, Markdown, CSV, TSV, XLSX, ODS, HTML, DOCX, ODT, PDF and pictures"
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0", re.S
)
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|table)\b", re.I)
_BINARY = {".pdf", ".docx", ".xlsx", ".ods", ".odt", ".png", ".jpg", ".jpeg", ".tif", ".tiff"}
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_document(
    path: Path, pages: str | Collection[int] | None = None, *, progress: Progress | None = None
) -> Document:
    """The file's headings, prose and tables, in order, with every cell as the source has it.

    `pages` counts from 1, as numbers or as a text such as `2,5-7`: the pages of a PDF or a TIFF,
    or the sheets of a workbook. Raises `AidgenError` if the file cannot be read.
    """
    data = read_bytes(path, MAX_TEXT_BYTES if _starts_as_text(path) else MAX_BYTES)
    try:
        document = _read(path, data, pages, progress)
        document.parts = shaped(within_cells(document.parts))
    except TooLarge as fault:
        raise AidgenError(error("too-large", str(fault), Place(path), fault.mend)) from None
    if not document.parts:
        message = "no text was found in this file." if data.strip() else "this file is empty."
        mend = "Check that it is the right file, and that it was saved whole."
        raise AidgenError(error("empty", message, Place(path), mend))
    return document


def _starts_as_text(path: Path) -> bool:
    """Told before the file is read, so that a huge text is refused unread."""
    start = b""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(1024)
    return not (b"%PDF-" in start or _PICTURE.match(start) or start.startswith((_ZIP, _OLD_OFFICE)))


def _read(
    path: Path, data: bytes, pages: str | Collection[int] | None, progress: Progress | None
) -> Document:
    if data.lstrip().startswith(b"%PDF-") or (b"%PDF-" in data[:1024] and b"\0" in data):
        from aidgen.intake.formats.pdf import read_pdf

        return read_pdf(path, data, pages, progress)
    if _PICTURE.match(data):
        from aidgen.intake.formats.picture import read_picture

        return read_picture(path, data, pages, progress)
    if data.startswith(_ZIP):
        from aidgen.intake.formats.office import read_office

        return read_office(path, data, pages)
    _refuse_other_formats(path, data)
    if pages is not None:
        message = "this file has no pages to choose from."
        raise AidgenError(error("pages", message, Place(path), "Leave out --pages."))
    document = _read_text(path, data)
    for table in document.tables:
        _take_span_marks(table)
    return document


def _take_span_marks(table: Table) -> None:
    """A typed `<<` or `^^` is text, unless the table is plainly written as `export` writes one."""
    marks = {CONTINUE_LEFT: LEFT, CONTINUE_ABOVE: ABOVE}
    texts = {text for row in table.rows for text in row.cells}
    if not texts & marks.keys() or ">>" in texts:
        return
    try:
        grid = parse_grid([row + [""] * (table.width - len(row)) for row in table.grid])
    except AidgenError:
        return
    spanning = [one for one in grid.cells() if one.rows * one.columns > 1]
    if any(not one.row or (one.columns > 1 and is_words(one.text)) for one in spanning):
        for row in table.rows:
            row.cells = [marks.get(text, text) for text in row.cells]
    else:
        table.doubts.append(Doubt("span-marks"))


def _refuse_other_formats(path: Path, data: bytes) -> None:
    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        code, message = "encrypted", "this file is encrypted."
        mend = "Open it with its password, and save a copy that has none."
    elif data.startswith((_OLD_OFFICE, b"{\\rtf")):
        code, message = "format", "this is an older Office or RTF file, which aidgen cannot read."
        mend = "Open it, and save it as DOCX or XLSX."
    elif data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        code, message, mend = "format", "this is a HEIC photo.", "Export it as JPEG or PNG."
    elif data.strip() and path.suffix.lower() in _BINARY:
        code, message = "damaged", f"this file is damaged, or is not the {path.suffix} it says."
        mend = "Fetch or save it again. If it is plain text, end its name with .txt."
    elif len(data) > MAX_TEXT_BYTES:
        code, message = "too-large", f"this text is over {MAX_TEXT_BYTES // 1_000_000} MB."
        mend = "Split it, or shrink it."
    else:
        return
    raise AidgenError(error(code, message, Place(path), mend))


def _read_text(path: Path, data: bytes) -> Document:
    try:
        text = re.sub(r"\x1b\[[\d;]*m", "", decode(data, path))
    except AidgenError:
        if b"\0" not in data:
            raise
        if data.count(0) < 3 + len(data) / 200 and not re.search(rb"[\x01-\x08]", data):
            place = Place(path, data.count(b"\n", 0, data.index(0)) + 1)
            mend = "Take it out, or save the file again as plain text."
            message = "this line has a NUL character, which no text has."
            raise AidgenError(error("encoding", message, place, mend)) from None
        text = None
    if text is None or len(re.findall(r"[\x01-\x08\x0e-\x19]", text)) > 2 + len(text) / 200:
        message = "this is a binary file, of a kind that aidgen cannot read."
        raise AidgenError(error("format", message, Place(path), f"It reads {_FORMATS}."))
    text = re.sub("[\x01-\x08\x0e-\x1f\x7f-\x9f\ufeff\u200b\ufffe\uffff]", "", text)
    text = re.sub("[\v\u2028\u2029]", " ", text)
    suffix = path.suffix.lower()
    if suffix in (".html", ".htm", ".xhtml") or (suffix != ".md" and _HTML.match(text)):
        from aidgen.intake.formats.html import read_html

        return read_html(path, text)
    from aidgen.intake.formats.separated import looks_separated, read_separated
    from aidgen.intake.paste.reader import read_paste

    if suffix in (".csv", ".tsv", ".tab") or (suffix != ".md" and looks_separated(text)):
        return read_separated(path, text)
    text, skipped = _without_page_furniture(text)
    return Document(path, read_paste(text, markdown=suffix in (".md", ".markdown")), skipped)


def _without_page_furniture(text: str) -> tuple[str, list[tuple[Where, str]]]:
    """The text with its running headers and page numbers blanked, and a word on each."""
    from aidgen.clean.pages import page_furniture

    lines, skipped, number, done = text.split("\n"), [], 0, 0
    for edit in sorted(page_furniture(text)):
        number, done = number + text.count("\n", done, edit.start), edit.start
        if not edit.reason and not re.search(r"\S(?:\t|\|)", lines[number]):
            message = f'The running line "{" ".join(lines[number].split())}" is left out.'
            skipped.append((Where(number + 1), message))
            lines[number] = ""
    return "\n".join(lines), skipped
