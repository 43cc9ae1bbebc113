"""Reading a proof back. Its text flows, so a paragraph may repeat or run on to the next page."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace

import pypdfium2

from aidgen.findings import Finding
from aidgen.model.block import Block
from aidgen.sheet.content.paras import Para
from aidgen.sheet.measure.fonts import Fonts
from aidgen.sheet.measure.stacks import SetText
from aidgen.sheet.output import readback
from aidgen.sheet.output.complete import omissions
from aidgen.sheet.output.pdf import Rect

_MEND = "Try a larger --paper, or shorten this text."


def losses(
    pdf: bytes,
    rects: Sequence[Mapping[str, Rect]],
    things: Mapping[str, object],
    paras: Sequence[Para],
    blocks: Iterable[Block],
    margins: Rect,
    fonts: Fonts,
) -> Iterator[Finding]:
    """`things` are what the template drew, by id, and `paras` are all that it was given."""
    drawn = {
        name: SetText(thing, (thing.runs,), 0, thing.marker) if isinstance(thing, Para) else thing
        for name, thing in things.items()
    }
    pages = Counter(name for page in rects for name in page)
    several = {n: thing for n, thing in things.items() if pages[n] > 1 and isinstance(thing, Para)}
    on_one = {name: thing for name, thing in drawn.items() if name not in several}
    for finding in (
        *omissions(blocks, paras, drawn.values()),
        *readback.faults(pdf, rects, on_one, [[margins]] * len(rects), fonts),
        *_across_pages(pdf, rects, several, margins),
    ):
        yield replace(finding, mend=_MEND)


def _across_pages(
    pdf: bytes, rects: Sequence[Mapping[str, Rect]], paras: Mapping[str, Para], margins: Rect
) -> Iterator[Finding]:
    """A header stands whole on each of its pages; the pieces of any other text add up to it."""
    pieces: dict[str, list[str]] = defaultdict(list)
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page, places in zip(document, rects, strict=True):
            height = page.get_height()
            with closing(page.get_textpage()) as text:
                for name in places.keys() & paras.keys():
                    left, top, right, bottom = places[name]
                    right, bottom = min(right, margins.right), min(bottom, margins.bottom)
                    pieces[name].append(
                        text.get_text_bounded(left, height - bottom, right, height - top)
                    )
    for name, para in paras.items():
        wanted, read = _letters(para.text), [_letters(piece) for piece in pieces[name]]
        if any(piece != wanted for piece in read) and sum(read, Counter[str]()) != wanted:
            yield readback.lost(para.text, para.place, "is not whole where it runs over a page")


def _letters(text: str) -> Counter[str]:
    # PDFium has marks of its own for a hyphen that ends a line.
    text = text.replace("\x02", "-").replace("\ufffe", "-")
    return Counter(readback.squeezed(unicodedata.normalize("NFKC", text)))
