"""Exporting a pack's tables."""

from aidgen.api.load import PackOrName, opened
from aidgen.exporting import FORMATS, as_csv, exported
from aidgen.findings import AidgenError, check_choice, error, suggest


def export(
    pack: PackOrName,
    table: str | None = None,
    *,
    format: str = "json",
    lang: str | None = None,
    edition: str | None = None,
    for_spreadsheet: bool = False,
) -> bytes:
    """One table of a pack, or all, as the bytes of a `csv`, `json`, `md` or `xlsx` file.

    A CSV `for_spreadsheet` also guards what a spreadsheet would retype, such as `1-2`.
    """
    check_choice("format", format, FORMATS)
    loaded = opened(pack, edition=edition, lang=lang)
    tables = [found for block in loaded.blocks if (found := exported(loaded, block))]
    chosen = [found for found in tables if table in (None, found.id)]
    if not chosen and (table is not None or format == "xlsx"):
        message = f"{loaded.id} has no table" + (f' "{table}".' if table else "s.")
        mend = suggest(table or "", (found.id for found in tables))
        raise AidgenError(error("unknown-block", message, mend=mend))
    if format == "csv":
        return as_csv(chosen, for_spreadsheet=for_spreadsheet)
    return FORMATS[format](chosen)
