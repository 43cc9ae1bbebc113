"""`aidgen proof`"""

from pathlib import Path
from typing import Any

import click

from aidgen.cli import options
from aidgen.cli.output import progress


@click.command("proof")
@click.argument("pack")
@options.output
@click.option("--against", multiple=True, metavar="FILE", help="Set this source beside the tables.")
@options.pair
@click.option("--lang", metavar="CODE", help="Set this translation beside the pack's own words.")
@options.edition
@options.house_rules
@options.until
@options.run_rules
@click.option("--paper", default="a4", show_default=True, metavar="SIZE", help="a5 or larger.")
@click.option("--landscape", is_flag=True, help="Turn the paper on its side, for wide tables.")
@options.font
def command(pack: str, output: Path, **how: Any) -> None:
    """Write the proofreader's report, as PDF and as HTML.

    It has every table large, with findings marked and unchecked cells shaded; the errata,
    assumptions and open questions; each combat table's chances; and space to tick and sign.
    Findings do not fail this command, as they do check.

    \b
    Examples:
      aidgen proof my-game
      aidgen proof my-game --against rulebook.pdf -o proofs
      aidgen proof my-game --lang es
    """
    from aidgen.api.proofing import write_proof

    for path in write_proof(pack, output, progress=progress, **how):
        click.echo(path)
