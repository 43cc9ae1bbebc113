"""An object at work in another process.

`multiprocessing` would run the caller's main script again in that process, unless the script guards
against it. This one imports only aidgen.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from aidgen.findings import AidgenError, error

# Given a method of the object and its arguments, it gives what that will return.
Ask = Callable[..., Future[Any]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def stopped() -> AidgenError:
    message = "the work was stopped from outside, perhaps for want of memory."
    return AidgenError(error("stopped", message, mend="Try a smaller part at a time."))


def started(module: str, *arguments: str, **streams: Any) -> "subprocess.Popen[Any]":
    """A Python with the same aidgen and libraries as here, and nothing from the current folder."""
    # The path's first is the script's folder or, under `python -m aidgen`, PYTHONPATH's first.
    named = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    paths = [str(Path(__file__).parents[1]), *filter(None, [*named, *sys.path[1:]])]
    return subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        **streams,
    )


@contextmanager
def at_work(worker: object) -> Iterator[Ask]:
    """A copy of `worker` answers each call in its turn. On leaving, its process is ended."""
    process = started(__name__, stderr=subprocess.DEVNULL)

    def answer(message: object) -> Any:
        assert process.stdin and process.stdout
        try:
            pickle.dump(message, process.stdin)
            process.stdin.flush()
            value, fault = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise stopped() from None
        if fault:
            raise fault
        return value

    with ThreadPoolExecutor(1) as turns:
        try:
            turns.submit(answer, worker)
            yield lambda method, *arguments: turns.submit(answer, (method, arguments))
        finally:
            process.kill()
            turns.shutdown(cancel_futures=True)
            with suppress(OSError), process:  # closes the pipes, and waits
                pass


@contextmanager
def at_hand(worker: object) -> Iterator[Ask]:
    """As `at_work`, but in this process and at once."""

    def ask(method: Callable[..., object], *arguments: object) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(method(worker, *arguments))
        return done

    yield ask


def _serve() -> None:
    """Until the other end closes, which raises `EOFError`."""
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints is no answer
    worker = pickle.load(calls)
    answer: tuple[object, Exception | None] = None, None
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        method, arguments = pickle.load(calls)
        try:
            answer = method(worker, *arguments), None
        except Exception as fault:
            answer = None, fault


if __name__ == "__main__":
    _serve()
