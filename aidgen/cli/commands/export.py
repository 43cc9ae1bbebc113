"""`aidgen export`"""

import os
import stat
import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from aidgen.cli import options
from aidgen.cli.output import asking_to_overwrite, report


@click.command("export")
@click.argument("pack")
@click.argument("table", required=False)
@click.option(
    "--format",
    "kind",
    type=options.choice("csv", "json", "md", "xlsx"),
    default="csv",
    show_default=True,
    help="An xlsx goes into a file; the others print, unless -o is given.",
)
@options.as_json
@options.lang
@options.edition
@options.house_rules
@options.until
@options.output
@options.force
def command(
    pack: str, table: str | None, kind: str, as_json: bool, output: Path, force: bool, **how: Any
) -> None:
    """Write out a pack's tables as data, with every cell as typed.

    A CSV file is written for a spreadsheet, in which 1-2 must not become a date. A CSV that
    prints, or goes down a pipe, is for programs.

    \b
    Examples:
      aidgen export my-game combat -o .           one table, as a CSV file
      aidgen export my-game --format md           all tables, for a forum post
      aidgen export my-game --format xlsx -o .    a workbook, one table a sheet
    """
    from aidgen import export, load_pack
    from aidgen.files.outputs import write_outputs
    from aidgen.files.paths import file_name

    loaded = load_pack(pack, **how)
    report(loaded.warnings)
    kind = "json" if as_json else kind
    to_folder = (
        click.get_current_context().get_parameter_source("output") != ParameterSource.DEFAULT
    )
    data = export(loaded, table, format=kind, for_spreadsheet=to_folder or _goes_to_a_file())
    if kind == "xlsx" or to_folder:
        path = output / f"{file_name(loaded.id, loaded.language, table, loaded.variant)}.{kind}"
        asking_to_overwrite(
            lambda force: write_outputs({path: data}, force=force, by="export"), force=force
        )
        click.echo(path)
    else:
        click.echo(data, nl=False)


def _goes_to_a_file() -> bool:
    """As in `aidgen export … > combat.csv`, which a spreadsheet will open."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False
