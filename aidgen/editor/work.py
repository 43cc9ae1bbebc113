"""Long work, each piece in a process of its own.

So it can be cancelled, the editor answers meanwhile, and PDFium and Pango, which no two threads may
share, stay with the thread that draws the pages.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from secrets import token_hex
from threading import Event, Thread
from typing import Any

from aidgen.sheet.output.pdf import printer
from aidgen.workers import stopped

LONGEST_WAIT = 0.25  # seconds that a question about progress is held open


@dataclass
class _Piece:
    then: Callable[[Any], object]
    progress: tuple[float, float] = (0, 0)
    outcome: Future[Any] = field(default_factory=Future)
    over: Event = field(default_factory=Event)

    def run(self, function: Callable[..., Any], *arguments: object) -> None:
        """Holds the process until the work is over, whether it is done or cancelled."""
        try:
            with printer() as ask:
                self.outcome = ask(function, *arguments, progress=self._note)
                self.outcome.add_done_callback(lambda _: self.over.set())
                self.over.wait()
        except OSError as fault:
            self.outcome.set_exception(fault)

    def _note(self, done: float, whole: float) -> None:
        self.progress = done, whole


class Workshop:
    def __init__(self) -> None:
        self._pieces: dict[str, tuple[_Piece, Thread]] = {}

    def start(
        self,
        function: Callable[..., Any],
        *arguments: object,
        then: Callable[[Any], object] = lambda result: result,
    ) -> dict[str, str]:
        """Calls `function(*arguments, progress=...)`. `then` makes the answer of its result."""
        piece = _Piece(then)
        thread = Thread(target=piece.run, args=(function, *arguments), daemon=True)
        thread.start()
        self._pieces[key := token_hex(8)] = piece, thread
        return {"work": key}

    def news(self, key: str) -> dict[str, object]:
        """The work done and the whole of it or, once, its `result`."""
        if not (held := self._pieces.get(key)):
            raise stopped()
        piece, thread = held
        thread.join(LONGEST_WAIT)
        if thread.is_alive():
            return dict(zip(("done", "whole"), piece.progress, strict=True))
        if not self._pieces.pop(key, None):
            raise stopped()
        return {"result": piece.then(piece.outcome.result())}

    def cancel(self, key: str) -> None:
        if held := self._pieces.pop(key, None):
            piece, thread = held
            piece.over.set()
            thread.join()

    def stop(self) -> None:
        for key in list(self._pieces):
            self.cancel(key)
