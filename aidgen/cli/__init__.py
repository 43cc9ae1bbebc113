"""The command line. Each module of `aidgen.cli.commands` is one command, named `command`."""

import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from aidgen._version import __version__
from aidgen.cli import commands
from aidgen.cli.completion import with_completion
from aidgen.cli.output import report
from aidgen.findings import AidgenError, unforeseen
from aidgen.runtime import STOP_SIGNALS, favour_speed


def _modules() -> dict[str, str]:
    names = (path.stem for path in Path(commands.__file__).parent.glob("[!_]*.py"))
    return {name.rstrip("_"): f"{commands.__name__}.{name}" for name in names}


class Commands(click.Group):
    """Imports a command only when it is called, and turns the user's errors into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _modules().get(cmd_name)
        return with_completion(import_module(module).command) if module else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AidgenError as fault:
            report(fault.findings)
            ctx.exit(2 if fault.is_usage else 1)
        except KeyboardInterrupt:
            click.echo("Interrupted. No file was left half written.", err=True)
            ctx.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="aidgen", message="%(prog)s %(version)s")
def cli() -> None:
    """Print-ready player aids for wargames, from rule tables in YAML.

    \b
    Examples:
      aidgen edit                      do it all in the browser
      aidgen list                      see the bundled games
      aidgen build                     print them all into output/
      aidgen build my-game --paper letter
      aidgen export my-game combat --format csv
    """


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":
        # A strict C locale, in which Python can neither read nor open a name with an accent.
        os.environ["PYTHONUTF8"] = "1"
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, signal.default_int_handler)
    favour_speed()
    try:
        # click would turn a cell such as D* into the names of files. See `options.wildcards`.
        cli(prog_name="aidgen", windows_expand_args=False)
    except Exception as fault:
        if os.environ.get("AIDGEN_TRACEBACK"):
            raise
        with suppress(OSError):
            report([unforeseen(fault)])
        # What standard output could not take would fail once more as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)
