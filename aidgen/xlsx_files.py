"""Writing workbooks in which text stays text. openpyxl is slow to import, so import this late."""

import io

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, MergedCell
from openpyxl.comments import Comment
from openpyxl.worksheet.worksheet import Worksheet


def text_cell(
    sheet: Worksheet, row: int, column: int, text: str, comment: str = ""
) -> Cell | MergedCell:
    """Both count from 1. As text, 1-2 does not become a date, nor =1 a formula."""
    cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", text))
    cell.data_type, cell.number_format = "s", "@"
    if comment:
        cell.comment = Comment(ILLEGAL_CHARACTERS_RE.sub("", comment), "")
    return cell


def xlsx_bytes(book: Workbook) -> bytes:
    book.save(data := io.BytesIO())
    return data.getvalue()
