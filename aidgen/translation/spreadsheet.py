"""A PO file's entries as the rows of a spreadsheet, and those rows merged back."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from hashlib import sha256
from pathlib import Path

from aidgen.archives import open_archive
from aidgen.csv_files import csv_bytes, read_rows
from aidgen.files.encodings import decode
from aidgen.files.reading import read_bytes
from aidgen.findings import AidgenError, Finding, Place, error, quote, warning
from aidgen.translation.labels import normal_code
from aidgen.translation.matching import scope_of
from aidgen.translation.po import Catalogue, Entry, words
from aidgen.translation.update import remembering, with_obsolete

Sheet = list[tuple[int, Sequence[str]]]  # each row, with its number or its line

COLUMNS = (
    "Context", "Source", "Translation", "Needs work", "Source was", "Where", "Comment", "Stamp",
)  # fmt: skip
_WIDTHS = (22, 55, 55, 11, 24, 55, 24, 13)
_ALIASES = {"msgctxt": "context", "msgid": "source", "msgstr": "translation", "fuzzy": "needs work"}
_CLEARED = ("", "no", "false", "0")
_NEEDED = {"context", "source", "translation"}
_A_DATE = "\0date"  # stands for what was typed, which is lost
_STAMP = re.compile(r"[\w-]+ [0-9a-f]{8}")


@dataclass(frozen=True)
class Row:
    """`needs_work` is `None` where the column was deleted."""

    place: Place
    context: str
    source: str
    text: str
    needs_work: bool | None
    comment: str
    stamp: str


def spreadsheet_bytes(catalogue: Catalogue, path: Path) -> bytes:
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".csv", ".tsv"):
        message = "a spreadsheet's name must end in .xlsx, .csv or .tsv."
        raise AidgenError(error("option", message, Place(path)))
    rows = _as_rows(catalogue)
    return _xlsx(rows) if suffix == ".xlsx" else csv_bytes(rows, "," if suffix == ".csv" else "\t")


def _as_rows(catalogue: Catalogue) -> list[Sequence[str]]:
    rows = [
        (
            *(entry.context, entry.source, entry.text, "yes" * entry.fuzzy, entry.previous or ""),
            *("\n".join(entry.hints), "\n".join(entry.remarks), _stamp(catalogue, entry.text)),
        )
        for entry in catalogue.entries
        if not entry.obsolete
    ]
    return [COLUMNS, *rows]


def _xlsx(rows: Sequence[Sequence[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    from aidgen.xlsx_files import text_cell, xlsx_bytes

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Translation", "A2"
    for r, row in enumerate(rows, 1):
        for c, text in enumerate(row, 1):
            cell = text_cell(sheet, r, c, text)
            cell.font = Font(bold=r == 1, color="000000" if 2 <= c <= 4 else "666666")
            cell.alignment = Alignment(vertical="top", wrap_text=True)
    for letter, width in zip("ABCDEFGH", _WIDTHS, strict=True):
        sheet.column_dimensions[letter].width = width
    return xlsx_bytes(book)


def _stamp(catalogue: Catalogue, text: str) -> str:
    """Tells on the way back which language a row is in, and whether it was edited."""
    return f"{normal_code(catalogue.path.stem)} {sha256(words(text).encode()).hexdigest()[:8]}"


def holds_nothing_more(path: Path, catalogue: Catalogue) -> bool:
    """Whether the file is an earlier export, and the PO file has all that anyone typed into it."""
    try:
        cells = {words(cell) for sheet in _sheets(path) for _, row in sheet for cell in row}
    except AidgenError:
        return False
    known = {words(cell) for row in _as_rows(catalogue) for cell in row} | {"", "yes", "no"}
    for entry in catalogue.entries:
        known.update(map(words, (entry.context, entry.source, entry.text, *entry.remarks)))
    return cells.issuperset(COLUMNS) and all(map(_STAMP.fullmatch, cells - known))


def read_spreadsheet(path: Path) -> list[Row]:
    """The rows that have a translation or a comment, from each sheet that has our headings."""
    sheets = [s for s in _sheets(path) if any(set(map(_heading, row)) >= _NEEDED for _, row in s)]
    if not sheets:
        message = "no row of this file has the headings Context, Source and Translation."
        mend = "Fill in the file that --export wrote, and keep its first row."
        raise AidgenError(error("spreadsheet", message, Place(path), mend))
    return [row for sheet in sheets for row in _filled_rows(sheet, path)]


def _heading(cell: str) -> str:
    name = words(cell).lower()
    return _ALIASES.get(name, name)


def _sheets(path: Path) -> list[Sheet]:
    data = read_bytes(path)
    if not data.startswith((b"PK", b"\xd0\xcf")):
        rows = read_rows(decode(data, path), path, known=lambda cell: _heading(cell) in _NEEDED)
        return [[(row.line, row.cells) for row in rows]]

    from openpyxl import load_workbook

    try:
        open_archive(data, path).close()
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [list(sheet.iter_rows(max_col=40, values_only=True)) for sheet in book]
    except AidgenError:
        raise
    # openpyxl lets out whatever its zip and XML readers raise.
    except Exception:
        message, mend = "this file cannot be read as a workbook.", "Save it as XLSX or as CSV."
        raise AidgenError(error("spreadsheet", message, Place(path), mend)) from None
    return [[(n, [*map(_typed, row)]) for n, row in enumerate(sheet, 1)] for sheet in sheets]


def _typed(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return _A_DATE
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value).replace("_x000D_", "")
    return re.sub(r"\r\n?", "\n", text)


def _refuse_spoilt(row: Sequence[str], place: Place) -> None:
    mend = "Type it again with an apostrophe before it, which makes it text."
    for cell in row:
        if cell == _A_DATE:
            message = "a cell was turned into a date or a time."
            raise AidgenError(error("spreadsheet", message, place, mend))
        if re.fullmatch(r"#(NAME\?|VALUE!|REF!|ERROR!)|Err:5\d\d", cell):
            message = f"a cell reads {cell}: it was taken for a formula."
            raise AidgenError(error("spreadsheet", message, place, mend))


def _filled_rows(sheet: Sheet, path: Path) -> Iterator[Row]:
    """The columns may have moved, and titles may lead."""
    names: list[str] = []
    for line, row in sheet:
        if set(headings := [*map(_heading, row)]) >= _NEEDED:
            names = headings
            continue
        if names:
            _refuse_spoilt(row, Place(path, line))
        own = {name: cell.strip() for name, cell in reversed(list(zip(names, row, strict=False)))}
        if any(cell.strip() for cell in row[len(names) :]) and names:
            mend = "Put quotes around a cell that holds the separator, or use XLSX."
            message = "this row has more cells than the header."
            raise AidgenError(error("spreadsheet", message, Place(path, line), mend))
        if own.get("translation") or own.get("comment"):
            flag = own.get("needs work", "").lower() not in _CLEARED
            yield Row(
                Place(path, line),
                *(own.get("context", ""), own.get("source", ""), own.get("translation", "")),
                flag if "needs work" in names else None,
                *(own.get("comment", ""), own.get("stamp", "")),
            )


def merged(catalogue: Catalogue, rows: Sequence[Row]) -> tuple[Catalogue, list[Finding]]:
    """An empty cell erases nothing. A row that nobody edited only fills an empty entry."""
    entries = {(e.context, words(e.source)): e for e in catalogue.entries if not e.obsolete}
    unplaced, findings = [], []
    for row in rows:
        _check_language(row, catalogue)
        key = (row.context, words(row.source))
        fresh = row.stamp != _stamp(catalogue, row.text)
        same_words = [k for k in entries if k[1] == key[1] and scope_of(k[0]) == scope_of(key[0])]
        # Its source has changed since the export, or a spreadsheet took that for a number.
        same_place = [k for k in entries if k[0] == row.context]
        home = key if key in entries else next(iter(same_words + same_place), None)
        if home and (home[1] == key[1] or fresh or not entries[home].filled):
            entries[home] = _merged(entries[home], row, fresh, catalogue)
        elif fresh and row.text:
            unplaced.append(Entry(row.context or "(spreadsheet)", row.source, row.text))
            message = f"the pack has no text {quote(row.source)} at {quote(row.context)}."
            mend = f"Its translation is kept at the end of {catalogue.path.name}."
            findings.append(warning("spreadsheet", message, row.place, mend))
    obsolete = [entry for entry in catalogue.entries if entry.obsolete]
    kept = with_obsolete(entries.values(), [*obsolete, *unplaced])
    return replace(catalogue, entries=kept), findings


def _check_language(row: Row, catalogue: Catalogue) -> None:
    ours, theirs = normal_code(catalogue.path.stem), row.stamp.partition(" ")[0]
    if _STAMP.fullmatch(row.stamp) and normal_code(theirs) != ours:
        message = f'this spreadsheet was made for "{theirs}", and not for "{ours}".'
        mend = f"Give --lang {theirs}; or, if it really is in {ours}, delete its Stamp column."
        raise AidgenError(error("spreadsheet", message, row.place, mend))


def _merged(entry: Entry, row: Row, fresh: bool, catalogue: Catalogue) -> Entry:
    comments = [line.strip() for line in row.comment.split("\n") if line.strip()]
    entry = replace(
        entry, remarks=(*entry.remarks, *(c for c in comments if c not in entry.remarks))
    )
    same = words(row.text) == words(entry.text)
    if not row.text or not (fresh or same or not entry.filled):
        return entry
    outdated = words(row.source) != words(entry.source)
    # A text that was edited is done, whether or not its mark was cleared.
    fuzzy = outdated or (bool(row.needs_work) and not (fresh and entry.fuzzy))
    # Whoever types the words of a suggestion has accepted it.
    if row.needs_work is None and same and not (fresh and entry.suggested):
        fuzzy = entry.fuzzy
    flags = ("fuzzy",) * fuzzy + tuple(flag for flag in entry.flags if flag != "fuzzy")
    previous = row.source if outdated else entry.previous if fuzzy else None
    changed = replace(
        entry, text=entry.text if same and not fresh else row.text, flags=flags, previous=previous
    )
    # The PO file has been edited too, so the spreadsheet's author never saw these words.
    unseen = outdated or row.stamp != _stamp(catalogue, entry.text)
    return remembering(changed, entry.text) if unseen else changed
