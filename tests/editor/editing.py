"""Using the editor's server as its page does."""

import asyncio
import json
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

import uvicorn.server

from aidgen.editor.pages.studio import Studios
from aidgen.editor.server import serving
from aidgen.editor.shelf import Shelf

# To stop, uvicorn sleeps twice for a tenth of a second, which is longer than most tests take.
uvicorn.server.asyncio = SimpleNamespace(
    **vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 5)}
)


class Refused(Exception):
    def __init__(self, status, told):
        super().__init__(" ".join(found["message"] for found in told["findings"]))
        self.status, self.told, self.findings = status, told, told["findings"]


@dataclass
class Editor:
    """Calls go to `pack`. One that the server refuses raises `Refused`."""

    url: str
    folder: Path
    pack: str = "game"

    def request(self, method, path, body=None, headers=None):
        address = urlsplit(self.url)
        with closing(HTTPConnection(address.hostname, address.port, timeout=120)) as connection:
            connection.request(method, address.path + path, body, headers or {})
            reply = connection.getresponse()
            return reply.status, reply.read(), reply.headers

    def ask(self, call, /, **arguments):
        """The call's value, or the bytes of its download."""
        return self.change_from("", call, **arguments)

    def change(self, call, /, **arguments):
        return self.change_from(self.revision(), call, **arguments)

    def change_from(self, seen, call, /, **arguments):
        body = {"pack": self.pack, "seen": seen, "arguments": arguments}
        return self._post(f"api/{call}", json.dumps(body))

    def revision(self):
        return self.ask("shell.outline")["history"]["revision"]

    def undo(self):
        return self.ask("shell.retrace", seen=self.revision(), back=True)

    def redo(self):
        return self.ask("shell.retrace", seen=self.revision(), back=False)

    def work(self, call, /, **arguments):
        """The result of long work."""
        started = self.ask(call, **arguments)
        while "result" not in (news := self.ask("shell.progress", **started)):
            pass
        return news["result"]

    def upload(self, name, data):
        return self._post(f"upload?name={quote(name)}", data)

    def open(self, page, place=""):
        page.goto(f"{self.url}#/{place}")

    def _post(self, path, body):
        status, data, headers = self.request("POST", path, body)
        if status != 200:
            raise Refused(status, json.loads(data))
        return data if "Content-Disposition" in headers else json.loads(data)["value"]


@contextmanager
def running(path, **options):
    """The editor on a pack or a folder, within this process."""
    with closing(Shelf(path, **options)) as shelf:
        studios = Studios(settled=shelf.lock, **options)
        drawing = Thread(target=studios.run)
        drawing.start()
        try:
            with serving(studios, shelf, 0) as server:
                yield Editor(server.url, shelf.folder)
        finally:
            studios.stop()
            drawing.join()
