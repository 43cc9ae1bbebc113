"""Colour in a terminal, and none under NO_COLOR or in a pipe."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.editor.previewing import PACK
from tests.helpers import sweep, write_pack

pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")

ESCAPE = b"\x1b["
COMMANDS = [["check", "game"], ["resolve", "game", "weather", "--roll", "1"], ["build", "nothing"]]


def start(folder, arguments, output, **variables):
    write_pack(folder, PACK.replace("5-6", "6"))
    return subprocess.Popen(
        [sys.executable, "-m", "aidgen", *arguments],
        stdout=output,
        stderr=subprocess.STDOUT,
        cwd=folder,
        env=os.environ | {"NO_COLOR": ""} | variables,
    )


def in_terminal(folder, arguments, **variables):
    ours, theirs = pty.openpty()
    shown = b""
    with start(folder, arguments, theirs, **variables), suppress(OSError):
        os.close(theirs)
        while part := os.read(ours, 4096):
            shown += part
    os.close(ours)
    return shown.replace(b"\r\n", b"\n")


@pytest.mark.parametrize(
    "arguments", sweep(COMMANDS, COMMANDS[2]), ids=lambda arguments: arguments[0]
)
def test_colour_is_only_for_a_terminal_that_wants_it(tmp_path, arguments):
    assert ESCAPE in in_terminal(tmp_path, arguments)
    plain = in_terminal(tmp_path, arguments, NO_COLOR="1")
    assert ESCAPE not in plain
    quiet = plain.removeprefix("Fitting nothing…\n".encode())
    assert start(tmp_path, arguments, subprocess.PIPE).communicate()[0] == quiet


def test_the_doctor_obeys_no_color(tmp_path):
    assert b"\n  ok      Pango" in in_terminal(tmp_path, ["doctor"], NO_COLOR="1")


def test_a_pipe_that_closes_early_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "aidgen", "schema"]
    assert subprocess.run(command, stdout=writing, stderr=subprocess.PIPE).stderr == b""
    os.close(writing)
