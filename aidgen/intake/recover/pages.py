"""The pages of a PDF or a picture as one document, less the lines that head or foot them all."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from aidgen.intake.document import Document, Picture
from aidgen.intake.read.page import Page, usual_size
from aidgen.intake.recover.layout import page_parts
from aidgen.intake.recover.phrases import Line, Phrase, Rules, height_of, lines_of, phrases_of

# What a browser or a typesetter puts in the margins, even of a single page.
_STAMP = re.compile(r"(?:https?|file)://\S+|#[./-]#[./-]#,? #:#(?: ?[AP]M)?")
_FOLIO = re.compile(r"(?i)page #(?: of #)?|[-–] ?# ?[-–]")
_NEAR = 2  # pages on either side, since odd and even ones may differ
_MOST_SIDE = 2400  # pixels of the picture that is kept with the draft


def recovered(path: Path, pages: Iterable[Page]) -> Document:
    document, said = Document(path, []), set()
    first = list(islice(pages := iter(pages), 2))
    for page, running in _with_running_lines(chain(first, pages)):
        for phrase in running:
            page.words = [word for word in page.words if word not in phrase.words]
            if (text := re.sub(r"\d+", "", phrase.text)) not in said:
                said.add(text)
                page.skipped.append(f'The running line "{phrase.text}" is left out.')
        document.parts += page_parts(page, one_of_several=len(first) > 1)
        document.skipped += [(page.where, message) for message in page.skipped]
        if page.image and page.where.page:
            page.image.thumbnail((_MOST_SIDE, _MOST_SIDE))
            document.pages[page.where.page] = Picture.of_page(page.image)
    return document


def _with_running_lines(pages: Iterable[Page]) -> Iterator[tuple[Page, list[Phrase]]]:
    """Only a few pages are held at a time, since their pictures are large."""
    waiting: list[Page] = []
    margins: list[dict[tuple[str, int], Phrase]] = []

    def first() -> tuple[Page, list[Phrase]]:
        n = len(margins) - len(waiting)
        near = [*margins[max(0, n - _NEAR) : n], *margins[n + 1 : n + 1 + _NEAR]]
        stamped = {y for text, y in margins[n] if _STAMP.fullmatch(text)}
        return waiting.pop(0), [
            phrase
            for (text, y), phrase in margins[n].items()
            if y in stamped or _FOLIO.fullmatch(text) or any((text, y) in other for other in near)
        ]

    for page in pages:
        waiting.append(page)
        margins.append(_margins(page))
        if len(waiting) > _NEAR:
            yield first()
    while waiting:
        yield first()


def _margins(page: Page) -> dict[tuple[str, int], Phrase]:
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
