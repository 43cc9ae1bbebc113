"""`aidgen preview`"""

import os
import signal
import sys
from contextlib import suppress
from typing import Any

import click

from aidgen.cli import options
from aidgen.cli.commands import build
from aidgen.cli.output import progress

# It takes every option of `build` that shapes the pages, so that it shows what will print.
# `build` takes several languages and papers at once, so those two are its own.
_NOT_SHARED = ("packs", "output", "strict", "format", "dpi", "cache", "lang", "paper")


@click.command("preview")
@click.argument("pack", default=".", metavar="[PACK]")
@options.run_rules
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free one.  [default: the first free from 8420]",
)
@click.option(
    "--open/--no-open", "opens", default=None, help="Open a browser.  [default: in a terminal]"
)
@options.lang
@click.option("--paper", default="a4", show_default=True, metavar="SIZE", help=f"{build.PAPERS}.")
def command(pack: str, run_rules: bool, port: int | None, opens: bool | None, **how: Any) -> None:
    """Show a pack's pages in the browser, and redraw them on each save.

    Findings stand beside the pages, with switches for language, edition, paper and theme. Its
    address holds a secret. With no PACK, it is the pack in this folder. Ctrl+C stops it.

    \b
    Examples:
      aidgen preview my-game
      aidgen preview my-game --paper letter --pages 1
      aidgen preview my-game --port 9000 --no-open
    """
    import webbrowser
    from dataclasses import fields
    from threading import Thread

    from aidgen.api.building.make import refusal
    from aidgen.desk.preview.render import Job, View
    from aidgen.desk.preview.server import serving
    from aidgen.desk.preview.studio import Studio
    from aidgen.notation import NotationError
    from aidgen.pack.find import find_pack
    from aidgen.sheet.paper import parse_paper

    try:
        how["paper"] = parse_paper(how["paper"]).name
    except NotationError as fault:
        raise refusal(str(fault), fault.mend) from None
    first = View(**{field.name: how.pop(field.name) for field in fields(View)})
    studio = Studio(Job(find_pack(pack).absolute(), how, run_rules), first, progress)

    def stop(number: int, _: object) -> None:
        # Raised at once, the interrupt would be lost whenever it fell in a finaliser.
        signal.signal(number, signal.default_int_handler)
        studio.stop()

    with serving(studio, port) as server, suppress(KeyboardInterrupt):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        click.echo(server.url)
        progress("Open that address in a browser. Each save redraws it, and Ctrl+C stops it.")
        if _has_screen() if opens is None else opens:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(server.ticket(),), daemon=True).start()
        studio.run()


command.params += [shared for shared in build.command.params if shared.name not in _NOT_SHARED]


def _has_screen() -> bool:
    """Without one, Python would start a text browser over this terminal."""
    shown = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return sys.stdout.isatty() and (shown or sys.platform in ("win32", "darwin"))
