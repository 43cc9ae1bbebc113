"""The preview's web server. It listens on loopback, and never makes a path of a request.

Other users of the computer can reach loopback too, so every address begins with a secret.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from secrets import compare_digest, token_urlsafe
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl

from aidgen.desk.preview.state import as_json, view_from
from aidgen.desk.preview.studio import Studio
from aidgen.files import read_bytes
from aidgen.findings import AidgenError, error
from aidgen.sheet.settings import TEMPLATES

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8420, 8430)
LONGEST_WAIT = 20.0  # seconds that a request for news is held open

_OWN_FILES = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/preview.css": ("preview.css", "text/css; charset=utf-8"),
    "/preview.js": ("preview.js", "text/javascript; charset=utf-8"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this would let a second preview take a port that the first is using.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int, studio: Studio) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.studio, self.secret = studio, token_urlsafe(16)
        self.tickets: set[str] = set()
        self._origin = f"http://{LOOPBACK}:{self.server_address[1]}"
        self.url = f"{self._origin}/{self.secret}/"

    def ticket(self) -> str:
        """An address that leads to the page once, for a command line, which all can read."""
        path = f"/{token_urlsafe(16)}"
        self.tickets.add(path)
        return self._origin + path

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser hangs up whenever a tab is closed or a switch is changed.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


@contextmanager
def serving(studio: Studio, port: int | None = None) -> Iterator[Server]:
    """Answer requests in the background. With no `port`, take the first that is free."""
    with _bound(studio, port) as server:
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server
        finally:
            studio.stop()
            server.shutdown()


def _bound(studio: Studio, port: int | None) -> Server:
    for candidate in (*USUAL_PORTS, 0) if port is None else (port,):
        try:
            return Server(candidate, studio)
        except OSError as fault:
            message = f"the preview cannot listen on port {candidate}: {fault.strerror}."
    raise AidgenError(error("port", message, mend="Leave out --port, or give another."))


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def do_GET(self) -> None:
        whole, _, query = self.path.partition("?")
        secret, _, rest = whole[1:].partition("/")
        path = f"/{rest}"
        if whole in self.server.tickets:
            self.server.tickets.discard(whole)
            self._send_on(self.server.url)
        elif not self._is_welcome(secret, path):
            advice = 'Open the whole address that "aidgen preview" printed. Each start has its own'
            self.send_error(HTTPStatus.FORBIDDEN, explain=advice)
        elif whole == f"/{secret}":
            self._send_on(self.server.url)
        elif path in _OWN_FILES:
            name, media_type = _OWN_FILES[path]
            self._send(read_bytes(TEMPLATES / "preview" / name), media_type)
        elif path == "/state":
            self._send(self._state(dict(parse_qsl(query))), "application/json")
        elif asset := self.server.studio.asset(rest):
            self._send(asset.data, asset.media_type, cache="private, max-age=3600, immutable")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _is_welcome(self, secret: str, path: str) -> bool:
        """Another web site can point its own name at loopback, or have the browser ask for it."""
        if not compare_digest(secret.encode(), self.server.secret.encode()):
            return False
        host = self.headers.get("Host", "").partition(":")[0].lower()
        site = self.headers.get("Sec-Fetch-Site", "none")
        return host in (LOOPBACK, "localhost") and (path == "/" or site in ("none", "same-origin"))

    def _state(self, query: dict[str, str]) -> bytes:
        studio = self.server.studio
        view = view_from(query, studio.first)
        showing = studio.wait(view, query.get("known", ""), LONGEST_WAIT)
        return json.dumps(as_json(showing, view, studio.first, studio.job.file)).encode()

    def _send_on(self, url: str) -> None:
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", url)
        self.end_headers()

    def _send(self, data: bytes, media_type: str, cache: str = "no-store") -> None:
        self.send_response(HTTPStatus.OK)
        own = {"Content-Type": media_type, "Content-Length": str(len(data)), "Cache-Control": cache}
        for name, value in (own | _HEADERS).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for news of the pack."""
