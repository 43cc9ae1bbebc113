"""Making a proof: compose it, draw it as PDF and as HTML, and prove that nothing was lost."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import pypdfium2

from aidgen.checks.against import Comparison
from aidgen.checks.report import Report
from aidgen.findings import Finding
from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.slots import rewrite
from aidgen.model.text import Text
from aidgen.notation.lengths import MM
from aidgen.proof.pen import Pen
from aidgen.proof.remarks import SIGNS, Remark, excerpts
from aidgen.proof.sections import Proof
from aidgen.sheet.content.paras import BOLD, HEAVY, REGULAR, Para
from aidgen.sheet.content.pictures import Picture, data_url
from aidgen.sheet.content.writer import Labels, Writer
from aidgen.sheet.job import Job, fail_on
from aidgen.sheet.measure.fonts import Fonts, font_url
from aidgen.sheet.measure.lacking import lacking_glyphs
from aidgen.sheet.measure.stacks import SetText
from aidgen.sheet.output import readback
from aidgen.sheet.output.complete import omissions
from aidgen.sheet.output.html import Tracker
from aidgen.sheet.output.pdf import Rect, print_flowing
from aidgen.sheet.paper import Paper
from aidgen.sheet.settings import Settings

MARGIN, FOOT = 12 * MM, 17 * MM
_MEND = "Try a larger --paper, or shorten this text."


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    html: str
    pages: int
    warnings: Sequence[Finding]  # the renderer's


def print_proof(
    pack: Pack,
    remarks: Sequence[Remark],
    report: Report,
    comparison: Comparison | None,
    paper: Paper,
    extra_fonts: Iterable[Path] = (),
) -> Printed:
    """Raises `AidgenError` unless the PDF holds all of the proof."""
    job = Job(pack, Settings(paper, MARGIN, marks=False), extra_fonts)
    fonts, setter, writers = job.fonts, job.setter, [replace(job.writer, condensed=False)]
    if pack.translator:
        source = _untranslated(pack)
        writers.insert(0, Writer(source, Labels(source), marks=False))
    pen = Pen(setter, pack.folder, job.settings.width)
    proof = Proof(writers, report, comparison, remarks, excerpts(pack, remarks), pen)
    cover, sections = proof.cover(), list(proof.sections())
    paras = [*cover.paras(), *(para for section in sections for para in section.paras())]
    fail_on(lacking_glyphs(fonts, paras))
    # Only the faces that something has been measured in are loaded.
    for para in paras:
        setter.breaker.width((*para.marker, *para.runs), para)
    for weight in (REGULAR, BOLD, HEAVY):
        fonts.width("".join(SIGNS.values()), weight, False)

    def html(tracker: Tracker, **more: object) -> str:
        context = {"pack": writers[0].pack, "cover": cover, "sections": sections, "foot": FOOT}
        return job.html("proof/proof.html", tracker, **context, **more)

    tracker = Tracker()
    on_paper = html(tracker, on_screen=False)
    pictures = (thing for thing in tracker.things.values() if isinstance(thing, Picture))
    assets = {face.url: (face.data, "font/ttf") for face in fonts.used}
    drawing = print_flowing(on_paper, assets | {p.url: (p.data, p.media_type) for p in pictures})
    margins = Rect(MARGIN, MARGIN, paper.width - MARGIN, paper.height - FOOT)
    blocks = [block for writer in writers for block in writer.pack.blocks]
    fail_on(_losses(drawing.pdf, drawing.rects, tracker.things, paras, blocks, margins, fonts))
    font_urls = {face: font_url(face, on_paper) for face in fonts.used}
    on_screen = html(Tracker(), on_screen=True, font_urls=font_urls, data_url=data_url)
    return Printed(drawing.pdf, on_screen, len(drawing.rects), drawing.warnings)


def _untranslated(pack: Pack) -> Pack:
    source = rewrite(pack, lambda slot: Text.at(slot.text, slot.text.place))
    return replace(source, language=str(pack.front.language), translator=None)


def _losses(
    pdf: bytes,
    rects: Sequence[Mapping[str, Rect]],
    things: Mapping[str, object],
    paras: Sequence[Para],
    blocks: Iterable[Block],
    margins: Rect,
    fonts: Fonts,
) -> Iterator[Finding]:
    """`things` are what the template drew, by id, and `paras` are all that it was given.

    A proof's text flows, so a paragraph may repeat or run on to the next page.
    """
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
