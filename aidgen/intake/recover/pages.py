"""The pages of a PDF or a picture as one document, less the lines that head or foot them all."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from aidgen.intake.document import Document, Part, Picture, Where
from aidgen.intake.read.kept import page_file
from aidgen.intake.read.page import Page, usual_size
from aidgen.intake.read.request import Request
from aidgen.intake.recover.layout import page_parts
from aidgen.intake.recover.phrases import Line, Phrase, Rules, height_of, lines_of, phrases_of
from aidgen.workers import at_hand, at_work

# What a browser or a typesetter puts in the margins, even of a single page.
_STAMP = re.compile(r"(?:https?|file)://\S+|#[./-]#[./-]#,? #:#(?: ?[AP]M)?")
_FOLIO = re.compile(r"(?i)page #(?: of #)?|[-–] ?# ?[-–]")
_NEAR = 2  # pages on either side, since odd and even ones may differ
_MOST_SIDE = 2400  # pixels of the picture that is kept with the draft
_BOOK = 6  # pages, which repay the starting of two processes

Read = Callable[[Request], Iterator[Page]]
Margin = tuple[str, int]  # a phrase with # for each number, and how far down its page it is


@dataclass
class _Recovered:
    where: Where
    parts: list[Part]
    running: list[str]
    skipped: list[str]
    kept: tuple[Picture, bytes] | None = None  # its picture, and the file of its words


@dataclass
class _Share:
    """Some pages of a book. Each is read, and waits until its neighbours show what is running."""

    read: Read
    request: Request
    one_of_several: bool
    pages: Iterator[Page] | None = None
    waiting: deque[tuple[Page, dict[Margin, Phrase]]] = field(default_factory=deque)

    def read_next(self) -> set[Margin]:
        self.pages = self.pages or self.read(self.request)
        page = next(self.pages)
        self.waiting.append((page, margins := _margins(page)))
        return set(margins)

    def recover_next(self, near: Collection[Margin]) -> _Recovered:
        page, margins = self.waiting.popleft()
        stamped = {y for text, y in margins if _STAMP.fullmatch(text)}
        running = [
            phrase
            for (text, y), phrase in margins.items()
            if y in stamped or _FOLIO.fullmatch(text) or (text, y) in near
        ]
        left_out = {word for phrase in running for word in phrase.words}
        page.words = [word for word in page.words if word not in left_out]
        words = page_file(page, page.image.size) if page.image else b""
        parts = page_parts(page, one_of_several=self.one_of_several)
        done = _Recovered(page.where, parts, [str(one.text) for one in running], page.skipped)
        if page.image:
            page.image.thumbnail((_MOST_SIDE, _MOST_SIDE))
            done.kept = Picture.of_page(page.image), words
        return done

    def close(self) -> None:
        """Lets go of the file, which Windows would otherwise keep from being deleted."""
        self.pages = None


def recovered(path: Path, read: Read, numbers: list[int], request: Request) -> Document:
    """Of the pages that have these `numbers`. `read` must be fit to pickle."""
    document, said = Document(path, []), set()
    with ExitStack() as stack:
        for page in _in_order(stack, read, numbers, request):
            for line in page.running:
                if (text := re.sub(r"\d+", "", line)) not in said:
                    said.add(text)
                    page.skipped.append(f'The running line "{line}" is left out.')
            document.parts += page.parts
            document.skipped += [(page.where, message) for message in page.skipped]
            if page.kept and (number := page.where.page):
                document.pages[number], document.words[number] = page.kept
    return document


def _in_order(
    stack: ExitStack, read: Read, numbers: list[int], request: Request
) -> Iterator[_Recovered]:
    """Two processes take turns at a book's pages. Only a few are held, since they are large."""
    count = len(numbers)
    if count < _BOOK:
        stack.callback((share := _Share(read, request, count > 1)).close)
        asks = [stack.enter_context(at_hand(share))]
    else:
        halves = (replace(request.only(numbers[n::2]), progress=None) for n in (0, 1))
        asks = [stack.enter_context(at_work(_Share(read, half, True))) for half in halves]
    margins: list[Future[set[Margin]]] = []
    done: deque[Future[_Recovered]] = deque()
    for n in range(count):
        # Two more than are needed, so that neither process waits for the other.
        for k in range(len(margins), min(n + _NEAR + 3, count)):
            margins.append(asks[k % len(asks)](_Share.read_next))
        margins[n].result()  # a fault is told of the first page that has it
        near = [*margins[max(0, n - _NEAR) : n], *margins[n + 1 : n + 1 + _NEAR]]
        seen = {margin for page in near for margin in page.result()}
        done.append(asks[n % len(asks)](_Share.recover_next, seen))
        while done and (done[0].done() or n == count - 1):
            yield done.popleft().result()
        if count >= _BOOK:
            request.advance(0, count, count, n + 1, count)


def _margins(page: Page) -> dict[Margin, Phrase]:
    """The phrases of a first or last line that is set off, by their words and place."""
    lines = lines_of(phrases_of(page.words, Rules(page.rules)))
    if len(lines) < 2:
        return {}
    em = usual_size(page.words)

    def is_apart(line: Line, other: Line) -> bool:
        is_title = line is lines[0] and line[0].size > 1.25 * em
        return (
            len(line) <= 3
            and not is_title
            and abs(height_of(line) - height_of(other)) > 2.2 * line[0].size
        )

    return {
        (re.sub(r"\d+", "#", phrase.text), round(height_of(line) / phrase.size)): phrase
        for line, other in (lines[:2], lines[:-3:-1])
        if is_apart(line, other)
        for phrase in line
    }
