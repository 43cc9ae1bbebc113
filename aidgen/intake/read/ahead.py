"""A second process reads a lone page of a PDF, while the command loads all that drafts it.

Each of the two takes about a second. Whatever that process does not give, the command reads itself.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from aidgen.intake.read.page import Page
from aidgen.intake.read.request import Pages, Request, parse_area
from aidgen.runtime import favour_speed, is_own_process
from aidgen.workers import at_work, cores

_begun: dict[Path, Future[Page]] = {}


@contextmanager
def reading_ahead(paths: Sequence[Path], pages: Pages, areas: Sequence[str]) -> Iterator[None]:
    path, *others = paths
    with ExitStack() as stack:
        if not others and path.suffix.lower() == ".pdf" and is_own_process() and cores() > 1:
            with suppress(OSError):  # a system that refuses a process only makes the import slower
                _begun[path] = stack.enter_context(at_work(path))(_lone_page, pages, areas)
                stack.callback(_begun.clear)
        yield


def read_ahead(path: Path) -> Page | None:
    if not (page := _begun.pop(path, None)):
        return None
    from aidgen.cleaning.foreign import load_word_lists

    for _ in load_word_lists():
        if page.done():
            break
    return None if page.exception() else page.result()


def _lone_page(path: Path, pages: Pages, areas: Sequence[str]) -> Page:
    favour_speed()
    from aidgen.intake.read.pdf import read_pdf

    def told(done: float, whole: float) -> None:
        if done < whole:
            raise CancelledError  # a scan or a book is left to the command, which shows progress

    return next(read_pdf(path, Request(pages, tuple(map(parse_area, areas)), progress=told)))
