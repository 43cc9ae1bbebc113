"""Short cut: a second process loads WeasyPrint while the pack is read and fitted, and draws it."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from typing import ParamSpec, TypeVar

from aidgen.runtime import favour_speed, is_own_process
from aidgen.sheet.output.pdf.drawing import print_flowing
from aidgen.sheet.output.pdf.library import folder_for_fonts, shortcuts
from aidgen.workers import Ask, at_work, cores

_P = ParamSpec("_P")
_T = TypeVar("_T")
# A first page sets up much of WeasyPrint and Pango, and compiles the selectors of `share_styles`.
_SAMPLE = "<table><th>1<td><img src='data:image/svg+xml,<svg/>'></table>" + "".join(
    f"<a style='top:{n}pt'></a>" for n in range(200)
)
_ahead: ContextVar[tuple[Ask, ExitStack] | None] = ContextVar("ahead", default=None)


@contextmanager
def printer() -> Iterator[Ask]:
    """Another process that may draw pages. It is asked for a function and its arguments."""
    with at_work(None, within=folder_for_fonts()) as ask:
        ask(_call, favour_speed)
        yield partial(ask, _call)


@contextmanager
def loading_ahead() -> Iterator[None]:
    with ExitStack() as stack:
        if shortcuts() and is_own_process() and cores() > 1:
            with suppress(OSError):  # a system that refuses a process only makes the build slower
                ask = stack.enter_context(printer())
                ask(print_flowing, _SAMPLE, {})
                stack.callback(_ahead.reset, _ahead.set((ask, stack)))
        yield


def stop_loading_ahead() -> None:
    if ahead := _ahead.get():
        ahead[1].close()


def where_loaded(function: Callable[_P, _T], *given: _P.args, **named: _P.kwargs) -> _T:
    """Calls it in the process that has WeasyPrint."""
    if not (ahead := _ahead.get()):
        return function(*given, **named)
    answer: Future[_T] = ahead[0](partial(function, *given, **named))
    import_module("pypdfium2")  # for the read-back, while this process has only to wait
    return answer.result()


def _call(_: None, function: Callable[..., object], *given: object, **named: object) -> object:
    return function(*given, **named)
