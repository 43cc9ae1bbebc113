"""The one way to another process, and an object at work in one.

`multiprocessing` would run the caller's main script again in that process, unless the script guards
against it. This one imports only aidgen.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from traceback import format_exc
from typing import Any

from aidgen.findings import AidgenError, error

# Given a method of the object and its arguments, it gives what that will return. A `progress` that
# is given with them reaches the method, and is called in this process.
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
def at_work(worker: object, within: Path | None = None) -> Iterator[Ask]:
    """A copy of `worker` answers each call in its turn. On leaving, its process is killed.

    So it cannot tidy up, and its temporary files go in a folder of their own, `within` another.
    """

    def answer(message: object, progress: Callable[..., object] | None = None) -> Any:
        assert process.stdin and process.stdout
        try:
            pickle.dump(message, process.stdin)
            process.stdin.flush()
            while (told := pickle.load(process.stdout))[0] == "progress" and progress:
                progress(*told[1])
        except (OSError, EOFError, pickle.UnpicklingError):
            raise stopped() from None
        if told[0] == "fault":
            raise told[1]
        return told[1]

    def ask(
        method: object, *arguments: object, progress: Callable[..., object] | None = None
    ) -> Future[Any]:
        return turns.submit(answer, (method, arguments, bool(progress)), progress)

    scratch = tempfile.TemporaryDirectory(dir=within, ignore_cleanup_errors=True)
    with scratch as folder, ThreadPoolExecutor(1) as turns:
        process = started(__name__, folder, stderr=subprocess.DEVNULL)
        try:
            turns.submit(answer, worker)
            yield ask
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
    """Until the other end closes, which raises `EOFError` or `BrokenPipeError`."""
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints is no answer
    tempfile.tempdir = sys.argv[1]

    def tell(kind: str, value: object) -> None:
        answers.write(pickle.dumps((kind, value)))
        answers.flush()

    worker = pickle.load(calls)
    tell("value", None)
    while True:
        method, arguments, is_followed = pickle.load(calls)
        named = {"progress": lambda *done: tell("progress", done)} if is_followed else {}
        try:
            tell("value", method(worker, *arguments, **named))
        except AidgenError as fault:
            tell("fault", AidgenError(*fault.findings))
        except Exception as fault:
            fault.add_note(format_exc())  # a traceback cannot be pickled
            tell("fault", fault)


if __name__ == "__main__":
    _serve()
