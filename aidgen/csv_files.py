"""CSV and TSV: read as spreadsheets save them or people type them, and written so text stays text.

A CSV has no types, and quotation marks do not stop a spreadsheet from running `-D1` or making a
date of `1-2`. An apostrophe before the cell does, and it lasts when the file is saved again. The
writer puts it on, and the reader takes it off.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aidgen.findings import AidgenError, Place, error

Known = Callable[[str], object]

_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?[^\w\n]*(?=\n)', re.IGNORECASE)
_SAMPLE = 50_000  # characters

_FORMULA = re.compile(r"\s*(?:[=@].|[+-](?![-+\s]*\Z|\d+(?:[.,]\d+)?\Z))", re.DOTALL)
# What every spreadsheet shows as it was typed. Longer numbers get an exponent.
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}")
_SPREADSHEET_LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv")
_CONSTANT = re.compile(
    r"true|false|wahr|falsch|verdadero|falso|vrai|faux|vero|waar|onwaar|prawda|fałsz|verdadeiro"
    r"|истина|ложь|sant|falskt|#[\w/]+[!?]|#n/\w",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Row:
    """`line` is where the row starts: a cell may hold line breaks."""

    cells: tuple[str, ...]
    line: int


def csv_bytes(
    rows: Iterable[Sequence[str]], separator: str = ",", *, for_spreadsheet: bool = True
) -> bytes:
    """For a program, only formulas are guarded, and there is no byte-order mark."""

    def guarded(cell: str) -> str:
        risky = _at_risk(cell) if for_spreadsheet else _FORMULA.match(cell)
        return f"'{cell}" if risky or _has_guard(cell) else cell

    text = io.StringIO()
    plain = csv.writer(text, delimiter=separator, lineterminator="\n")
    quoted = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in rows:
        # LibreOffice cuts at any of these, and so may find a formula in the middle of a cell.
        writer = quoted if re.search(r"[,;\t]", "".join(row).replace(separator, "")) else plain
        writer.writerow(map(guarded, row))
    # Without the mark, Excel reads UTF-8 as the system's old encoding.
    return text.getvalue().encode("utf-8-sig" if for_spreadsheet else "utf-8")


def _at_risk(cell: str) -> bool:
    """Whether a spreadsheet, in one language or another, would run the cell or retype it."""
    if _FORMULA.match(cell) or _CONSTANT.fullmatch(cell.strip()):
        return True
    if not re.search(r"\d", cell) or _WHOLE_NUMBER.fullmatch(cell):
        return False
    # What is left of a number, a date or a time without its exponent, its T or its AM.
    rest = re.sub(r"(?<=\d)(?:e(?=[-+]?\d)|t(?=\d\d:)| ?[ap]m\b| [ap]$)", "", cell.lower())
    if re.search(r"^'|[*<>≤≥†‡×½=]", rest):
        return False
    return all(len(word) > 2 and word in _months() for word in re.findall(r"[^\W\d_]+", rest))


@cache
def _months() -> set[str]:
    from babel.dates import get_month_names

    names = (
        name.lower().rstrip(".")
        for language in _SPREADSHEET_LANGUAGES
        for names in (
            get_month_names("wide", "stand-alone", language),
            get_month_names("wide", "format", language),
            get_month_names("abbreviated", "format", language),
        )
        for name in names.values()
    )
    return {"mrz", *(name[:length] for name in names for length in (3, 4, None))}


def _has_guard(cell: str) -> bool:
    return cell.startswith("'") and _at_risk(cell.lstrip("'"))


def read_rows(text: str, path: Path, *, known: Known | None = None) -> list[Row]:
    """Every row of a decoded file, blank ones too, with its cells stripped and their guards off.

    `known` says whether a text is expected as a cell: see `separator_of`.
    """
    declared = _DECLARED.match(text)
    try:
        separator = separator_of(text, path, known=known)[0] or "\t"
        rows = _split(text[declared.end() :] if declared else text, separator)
    except _Unclosed as fault:
        message = "a quotation mark opens a cell and never closes it: the file may be cut short."
        mend = "Close the quotation, or save the file again."
        raise AidgenError(error("damaged", message, Place(path, fault.line), mend)) from None
    return _unguarded(rows[1:] if declared else rows)


def separator_of(
    text: str, path: Path | None = None, *, known: Known | None = None
) -> tuple[str, float]:
    """The separator, or "" if none cuts any line; and the share of rows that it cuts evenly.

    A table of `1,5` and `A;B` cannot be told by counting, so the most `known` cells come first.
    """
    if declared := _DECLARED.match(text):
        return declared[1], 1.0
    if path and path.suffix.lower() in (".tsv", ".tab") and "\t" in text and not known:
        return "\t", 1.0
    best, best_hits, best_share = "", 0, 0.0
    for separator in _SEPARATORS:
        try:
            rows = _split(text[:_SAMPLE], separator)
        except _Unclosed as fault:
            rows = fault.before or _rows(text[:_SAMPLE], separator, quoted=False)
        hits = sum(bool(known(c)) for row in rows for c in row.cells if c) if known else 0
        share = _even(rows) / max(sum(bool(row.cells) for row in rows), 1)
        # A decimal comma cuts lines as evenly as the true separator does, so it must do better.
        if (hits, share) > (best_hits, best_share * 1.2):
            best, best_hits, best_share = separator, hits, share
    return best, best_share


class _Unclosed(Exception):
    def __init__(self, line: int, before: list[Row]) -> None:
        self.line, self.before = line, before


def _split(text: str, separator: str) -> list[Row]:
    """As a spreadsheet quotes or, if that fails or runs rows together, as a person types."""
    ways = []
    with suppress(_Unclosed):
        ways.append(_rows(text, separator))
    try:
        if (typed := _requoted(text, separator)) != text or not ways:
            ways.append(_rows(typed, separator))
    except _Unclosed:
        if not ways and separator not in "\t|":
            raise
    return max(ways, key=_even) if ways else _rows(text, separator, quoted=False)


def _requoted(text: str, separator: str) -> str:
    """Makes text of a ditto mark and of the quotes in `"Big" guns`; drops padding after a cell."""
    cut = re.escape(separator)
    end = rf" *(?={cut}|$)"
    cell = rf'(?<![^{cut}\n]) *(?:("){end}|("(?:[^"\n]|"")*+"){end}|("[^"\n]*"[^{cut}\n]+))'

    def quoted(found: re.Match[str]) -> str:
        return found[2] or '"' + (found[1] or found[3]).replace('"', '""') + '"'

    return re.sub(cell, quoted, text, flags=re.MULTILINE)


def _rows(text: str, separator: str, *, quoted: bool = True) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            rows.append(Row(tuple(cell.strip() for cell in cells), line))
            line = reader.line_num + 1
    except csv.Error:
        raise _Unclosed(line, rows) from None
    return rows


def _even(rows: list[Row]) -> int:
    """How many rows have the commonest number of cells."""
    return max(Counter(len(row.cells) for row in rows if len(row.cells) > 1).values(), default=0)


def _unguarded(rows: list[Row]) -> list[Row]:
    """Other programs guard a cell as `="1-2"`. `'43-44` is years, unless guards are the rule."""
    cells = [cell for row in rows for cell in row.cells]
    guards = sum(map(_has_guard, cells))
    as_a_rule = guards and guards > sum(map(_at_risk, cells))

    def bare(cell: str) -> str:
        if _has_guard(cell) and (as_a_rule or not re.match(r"'\d\d\b", cell)):
            return cell[1:]
        formula = re.fullmatch(r'="((?:[^"]|"")*+)"', cell)
        return formula[1].replace('""', '"') if formula else cell

    return [Row(tuple(map(bare, row.cells)), row.line) for row in rows]
