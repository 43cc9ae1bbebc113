"""`aidgen recode`"""

from pathlib import Path

import click

from aidgen.cli.output import report, tell
from aidgen.findings import printable


@click.command("recode")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--from", "encoding", metavar="NAME", required=True, help="The encoding it is in.")
def command(path: Path, encoding: str) -> None:
    """Rewrite a file, or a pack's text files, as UTF-8.

    Files that are Unicode already are left alone. Each of the others is kept as NAME.original.

    \b
    Examples:
      aidgen recode my-game --from windows-1252       Western Europe and the Americas
      aidgen recode charts.csv --from windows-1250    Central Europe
    """
    from aidgen.desk.recode import recode

    done, findings = recode(path, encoding)
    for file in done:
        click.echo(file.path)
        if file.sample:
            tell(f"  It now reads: {printable(file.sample)}")
        tell(f"  The original is kept as {file.original}")
    report(findings)
    if not done:
        tell("There is nothing to do: it is Unicode already.")
