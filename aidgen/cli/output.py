"""Results go to standard output; progress and findings go to standard error."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

import click

from aidgen.findings import AidgenError, Finding

_Result = TypeVar("_Result")
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def colour() -> bool | None:
    """For click's `color`: off under NO_COLOR, else on in a terminal."""
    return False if os.environ.get("NO_COLOR") else None


def report(findings: Iterable[Finding], *, err: bool = True) -> None:
    for finding in findings:
        label = f"{finding.severity}[{finding.code}]"
        styled = click.style(label, fg=_COLOURS[finding.severity], bold=True)
        click.echo(str(finding).replace(label, styled, 1), err=err, color=colour())


def tell(message: str) -> None:
    """What a command did, where neither its result nor a finding says so."""
    click.echo(message, err=True)


def progress(message: str) -> None:
    """For someone who is watching. In a pipe or a log, aidgen is quiet."""
    if sys.stderr.isatty():
        tell(message)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2))


def asking_to_overwrite(write: Callable[[bool], _Result], *, force: bool) -> _Result:
    """Calls `write(force)`. If a file is in its way, asks in a terminal, and refuses elsewhere."""
    try:
        return write(force)
    except AidgenError as fault:
        if force or not sys.stdin.isatty() or any(f.code != "exists" for f in fault.findings):
            raise
        names = ", ".join(str(finding.place) for finding in fault.findings)
        if not click.confirm(f"Replace {names}?", err=True):
            raise
        return write(True)
