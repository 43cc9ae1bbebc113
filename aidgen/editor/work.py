"""Long work, each piece in a process of its own.

So it can be cancelled, the editor answers meanwhile, and PDFium and Pango, which no two threads may
share, stay with the thread that draws the pages.
"""

import _thread
import signal
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from secrets import token_hex
from threading import Event, Lock, Thread
from traceback import print_exception
from typing import Any

from aidgen.findings import AidgenError, unforeseen
from aidgen.runtime import favour_speed
from aidgen.workers import stopped

GRACE = 3  # seconds that cancelled work has to tidy up
LONGEST_WAIT = 0.25  # seconds that a question about progress is held open


@dataclass
class _Piece:
    process: BaseProcess
    reins: Any  # the work stops when this end of a pipe closes, so also when the editor is killed
    then: Callable[[Any], object]
    progress: tuple[float, float] = (0, 0)
    outcome: object = None
    over: Event = field(default_factory=Event)


class Workshop:
    def __init__(self) -> None:
        self._pieces: dict[str, _Piece] = {}
        self._lock = Lock()

    def start(
        self,
        function: Callable[..., Any],
        *arguments: object,
        then: Callable[[Any], object] = lambda result: result,
    ) -> dict[str, str]:
        """Calls `function(*arguments, progress=...)`. `then` makes the answer of its result."""
        context = get_context("spawn")
        (news, teller), (held, reins) = context.Pipe(False), context.Pipe(False)
        process = context.Process(target=_work, args=(function, arguments, teller, held))
        with teller, held:
            process.start()
        self._pieces[key := token_hex(8)] = piece = _Piece(process, reins, then)
        Thread(target=self._follow, args=(piece, news), daemon=True).start()
        return {"work": key}

    def news(self, key: str) -> dict[str, object]:
        """The work done and the whole of it or, once, its `result`."""
        if not (piece := self._pieces.get(key)):
            raise stopped()
        if not piece.over.wait(LONGEST_WAIT):
            return dict(zip(("done", "whole"), piece.progress, strict=True))
        self._pieces.pop(key, None)
        if isinstance(piece.outcome, AidgenError):
            raise piece.outcome
        return {"result": piece.then(piece.outcome)}

    def cancel(self, key: str) -> None:
        if piece := self._pieces.pop(key, None):
            self._let_go(piece)
            if not piece.over.wait(GRACE):
                piece.process.kill()
                piece.over.wait(GRACE)

    def stop(self) -> None:
        for key in list(self._pieces):
            self.cancel(key)

    def _follow(self, piece: _Piece, news: Any) -> None:
        piece.outcome = stopped()
        with news, suppress(EOFError, OSError):
            while (told := news.recv())[0] == "progress":
                piece.progress = told[1]
            piece.outcome = told[1]
        piece.over.set()
        piece.process.join()
        self._let_go(piece)

    def _let_go(self, piece: _Piece) -> None:
        with self._lock:
            piece.reins.close()


def _work(
    function: Callable[..., Any], arguments: tuple[object, ...], teller: Any, held: Any
) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            held.recv()
        _thread.interrupt_main()

    with suppress(KeyboardInterrupt, BrokenPipeError):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        Thread(target=watch, daemon=True).start()
        favour_speed()
        try:
            outcome = function(*arguments, progress=lambda *done: teller.send(("progress", done)))
        except AidgenError as fault:
            outcome = AidgenError(*fault.findings)
        except Exception as fault:
            print_exception(fault)
            outcome = AidgenError(unforeseen(fault))
        teller.send(("outcome", outcome))
