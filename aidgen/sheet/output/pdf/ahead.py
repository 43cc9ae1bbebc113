"""Short cut: a second process loads WeasyPrint while the pack is read and fitted, and draws it."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

from aidgen.runtime import favour_speed, is_own_process
from aidgen.sheet.output.pdf.drawing import print_flowing
from aidgen.sheet.output.pdf.library import folder_for_fonts, shortcuts
from aidgen.workers import Ask, at_work, cores

_P, _T = ParamSpec("_P"), TypeVar("_T")
# Much of WeasyPrint and Pango is set up only for a first page.
_SAMPLE = "<table><tr><th>1<td><b>2</b></table><svg><path d='M0 0h1'/></svg>"
_ahead: ContextVar[tuple[Ask, ExitStack] | None] = ContextVar("ahead", default=None)


@contextmanager
def loading_ahead() -> Iterator[None]:
    with ExitStack() as stack:
        if shortcuts() and is_own_process() and cores() > 1:
            with suppress(OSError):  # a system that refuses a process only makes the build slower
                # The other process is killed in the end, and so cannot tidy up after itself.
                folder = tempfile.TemporaryDirectory(dir=folder_for_fonts())
                ask = stack.enter_context(at_work(stack.enter_context(folder)))
                ask(_load)
                stack.callback(_ahead.reset, _ahead.set((ask, stack)))
        yield


def stop_loading_ahead() -> None:
    if ahead := _ahead.get():
        ahead[1].close()


def where_loaded(function: Callable[_P, _T], *given: _P.args, **named: _P.kwargs) -> _T:
    """Calls it in the process that has WeasyPrint."""
    if not (ahead := _ahead.get()):
        return function(*given, **named)
    found: _T = ahead[0](_call, partial(function, *given, **named)).result()
    return found


def _load(folder: str) -> None:
    favour_speed()
    tempfile.tempdir = folder
    print_flowing(_SAMPLE, {})


def _call(_: str, function: Callable[[], object]) -> object:
    return function()
