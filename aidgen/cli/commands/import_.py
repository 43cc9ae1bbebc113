"""aidgen import"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from aidgen.cli import options
from aidgen.cli.output import asking_to_overwrite, report, tell
from aidgen.findings import short_path
from aidgen.shell import typed

_STEPS = 1000
_MOST_SHOWN = 12
# Findings that are only counted here, since the report lists them.
_COUNTED = {"cleaned": "Mended in the wording", "doubt": "Doubts about the wording"}


def _pages(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    from aidgen.intake.read.request import parse_pages

    try:
        parse_pages("1" if text is None else text)
    except ValueError as fault:
        raise click.BadParameter(str(fault)) from None
    return text


@click.command("import")
@click.argument(
    "files",
    nargs=-1,
    required=True,
    metavar="FILE...",
    type=click.Path(path_type=Path),
    callback=options.wildcards,
)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder of the new pack.  [default: output/ and the first file's name]",
)
@click.option(
    "--pages",
    callback=_pages,
    metavar="LIST",
    help="Pages of a PDF or sheets of a workbook: 2,5-7.",
)
@click.option(
    "--area",
    "areas",
    multiple=True,
    metavar="PAGE:LEFT,TOP,RIGHT,BOTTOM",
    help="One table, in percent of its page: 1:50,0,100,40. Give it once for each.",
)
@click.option("--title", help="The game's name.  [default: the source's title, or its file's name]")
@click.option("--lang", metavar="CODE", help="The source's language.  [default: told from it]")
@options.encoding
@click.option("--force", is_flag=True, help="Write into a folder that exists, without asking.")
def command(files: tuple[Path, ...], output: Path | None, force: bool, **how: Any) -> None:
    """Make a draft pack from pastes, spreadsheets, documents or scans.

    Reads text, Markdown, CSV, TSV, XLSX, ODS, HTML, DOCX, ODT and PDF; with the OCR extra, scans
    and photos too. What it repairs or doubts is listed in the pack's import-report.md.

    \b
    Examples:
      aidgen import charts.txt -o my-game
      aidgen import rules.pdf --pages 22-24 -o my-game
      aidgen import front.jpg back.jpg -o my-game && aidgen build my-game
    """
    from aidgen.intake.read.ahead import reading_ahead

    folder = output or Path("output") / files[0].stem
    with reading_ahead(files, how["pages"], how["areas"]), _bar("Reading") as advance:
        from aidgen.api.importing import import_pack
        from aidgen.intake.draft.pack_files import REPORT

        pack = asking_to_overwrite(
            lambda yes: import_pack(files, folder, overwrite=yes, progress=advance, **how),
            force=force,
        )
    counts: Counter[str] = Counter()
    for finding in pack.warnings:
        counts[finding.code] += 1
        if finding.code not in _COUNTED and counts[finding.code] <= _MOST_SHOWN:
            report([finding])
    for code, count in counts.items():
        if code in _COUNTED:
            tell(f"{_COUNTED[code]}: {count}.")
        elif count > _MOST_SHOWN:
            tell(f"And {count - _MOST_SHOWN} more of the kind [{code}].")
    tables = sum(block.grid is not None for block in pack.blocks)
    tell(
        f"Tables: {tables}. Sections of text: {len(pack.blocks) - tables}. "
        f"Open questions: {counts['open-question']}.\n"
        f"The whole record is in {short_path(folder / REPORT)}. "
        f"To print the draft: aidgen build {typed(short_path(folder))}"
    )
    click.echo(short_path(pack.file))


@contextmanager
def _bar(label: str) -> Iterator[Callable[[float, float], None]]:
    """A progress bar with the time left. It appears in a terminal, once the work proves slow."""
    with ExitStack() as stack:
        bar = click.progressbar(length=_STEPS, label=label, file=sys.stderr, width=24)

        def advance(done: float, pages: float) -> None:
            if not bar.entered and 0 < done < pages and sys.stderr.isatty():
                stack.enter_context(bar)
            if bar.entered:
                bar.update(round(_STEPS * done / pages) - bar.pos)

        yield advance
