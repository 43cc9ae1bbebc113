"""Running the preview: as a user would, until Ctrl+C, or within this process."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from threading import Thread
from time import monotonic
from urllib.parse import urlencode, urlsplit

from aidgen.editor.pages.studio import Studios
from aidgen.editor.server import serving

PACK = """\
title: Game
blocks:
  - id: weather
    title: Weather
    rows: {kind: roll, dice: 1d6}
    grid: |
      Roll | Sky
      1-4  | Fair
      5-6  | Rain
"""


@dataclass
class Preview:
    url: str

    @property
    def port(self):
        return urlsplit(self.url).port

    def get(self, path, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(
                "GET", urlsplit(self.url).path + path.removeprefix("/"), headers=headers or {}
            )
            reply = connection.getresponse()
            return reply.status, reply.read()
        finally:
            connection.close()

    def settled(self, until=lambda state: True, **switches):
        """The first finished state that passes the test."""
        known, deadline = "", monotonic() + 60
        while monotonic() < deadline:
            state = json.loads(self.get(f"/state?{urlencode({**switches, 'known': known})}")[1])
            if not state["busy"] and until(state):
                return state
            known = state["version"]
        raise AssertionError(f"the preview stayed at {state}")


def words_of(state):
    return " ".join(page["text"] for one in state["documents"] for page in one["pages"])


@contextmanager
def previewing(*arguments, cwd=None):
    command = [sys.executable, "-m", "aidgen", "preview", "--port", "0", *map(str, arguments)]
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=cwd,
        # A test run that was started in the background ignores Ctrl+C, and hands that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        url = process.stdout.readline().strip()
        assert url, process.stderr.read()
        yield Preview(url)
    finally:
        process.send_signal(signal.SIGINT)
        try:
            rest, said = process.communicate(timeout=60)
        finally:
            process.kill()
    assert "Traceback" not in said, said
    assert (process.returncode, rest) == (0, "")


@contextmanager
def previewing_here(folder):
    drawing = Studios()
    drawing.of(folder / "pack.yaml")
    thread = Thread(target=drawing.run)
    thread.start()
    try:
        with serving(drawing, None, 0) as server:
            yield Preview(server.url)
    finally:
        drawing.stop()
        thread.join()
