"""XLSX: each cell as the spreadsheet shows it."""

import datetime as dt
import io
import re
import warnings
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText

from aidgen.intake.document import ABOVE, LEFT, Doubted, Found, LeftOut, Where, joined
from aidgen.intake.markup import raised, struck
from aidgen.intake.read.request import Request
from aidgen.intake.read.spans import sheet_of


def read_xlsx(path: Path, data: bytes, request: Request) -> Iterator[Found]:
    with warnings.catch_warnings():
        # The library warns of the styles and extensions that it would drop on saving.
        warnings.simplefilter("ignore")
        values = openpyxl.load_workbook(io.BytesIO(data), data_only=True, rich_text=True).worksheets
        formulas = openpyxl.load_workbook(io.BytesIO(data)).worksheets
    for number in request.chosen(len(values), path, "sheet"):
        sheet = values[number - 1]
        if sheet.sheet_state != "visible" and request.pages is None:
            message = f"This hidden sheet is left out. Read it with --pages {number}."
            yield LeftOut(message, Where(sheet=sheet.title))
        else:
            yield sheet_of(sheet.title, _cells(sheet, formulas[number - 1]))


def _cells(sheet: Any, formulas: Any) -> dict[tuple[int, int], str]:
    cells: dict[tuple[int, int], str] = {}
    # iter_rows would walk every empty position up to one stray cell in a far corner.
    for (r, c), cell in sheet._cells.items():
        if cell.value is not None:
            cells[r, c] = shown(cell.value, cell.number_format)
            if cell.data_type == "e":
                cells[r, c] = Doubted.of(cells[r, c], "The spreadsheet has an error here.")
        elif (typed := formulas.cell(r, c)).data_type == "f" and cell.data_type == "n":
            why = "This is a formula whose result was not saved."
            cells[r, c] = Doubted.of(str(getattr(typed.value, "text", typed.value)), why)
    for area in sheet.merged_cells.ranges:
        if cells.get((area.min_row, area.min_col)):
            for r, c in area.cells:
                if (r, c) != (area.min_row, area.min_col):
                    cells[r, c] = ABOVE if r > area.min_row else LEFT
    return {position: text for position, text in cells.items() if text}


def shown(value: object, form: str) -> str:
    if isinstance(value, CellRichText):
        return joined(["".join(map(_as_set, value))])
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, dt.datetime) and value.year < 1901:
        value = value.time()
    if isinstance(value, dt.date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, dt.time):
        return f"{value.hour}:{value.minute:02}"
    if isinstance(value, dt.timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, int | float):
        return _number(value, form)
    return joined([str(value)])


def _as_set(run: Any) -> str:
    if isinstance(run, str):
        return run
    text = raised(run.text) if run.font.vertAlign == "superscript" else str(run.text)
    return struck(text) if run.font.strike else text


def _number(value: float, form: str) -> str:
    sections = form.split(";")
    index = 1 if value < 0 and len(sections) > 1 else 2 if not value and len(sections) > 2 else 0
    section = re.sub(r"\[[^]]*]|[_*].", "", sections[index])
    if "?/" in section:
        whole, part = divmod(Fraction(abs(value)).limit_denominator(99), 1)
        return "-" * (value < 0) + (joined([str(whole or ""), str(part or "")]) or "0")
    match = re.fullmatch(r'((?:"[^"]*"|\\.|[^"#0])*)([#0][#0,]*)(?:\.([#0]+))?(.*)', section)
    if not match or "E" in match[4].split('"')[0]:
        is_literal = index == 2 and not re.search("General|@", section, re.I)
        return re.sub(r'["\\?]', "", section).strip() if is_literal else f"{value:.12g}"
    before, after = (re.sub(r'["\\]', "", match[n]) for n in (1, 4))
    size = Decimal(f"{abs(value):.15g}") * (100 if "%" in match[4].split('"')[0] else 1)
    places = len(match[3] or "")
    size = (size * 10**places).to_integral_value(ROUND_HALF_UP) / 10**places
    digits = f"{size:{',' * (',' in match[2])}.{places}f}".zfill(match[2].count("0"))
    return ("-" * (value < 0 and not index) + before + digits + after).strip()
