"""Making a proof: compose it, draw it as PDF and as HTML, and prove that nothing was lost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aidgen._version import __version__
from aidgen.checks.against.compare import Comparison
from aidgen.checks.report import Report
from aidgen.model.pack import Pack
from aidgen.model.slots import rewrite
from aidgen.model.text import Text
from aidgen.notation.lengths import MM
from aidgen.proof.pen import Pen
from aidgen.proof.readback import losses
from aidgen.proof.remarks import SIGNS, Remark
from aidgen.proof.sections import Cover, Proof, Section
from aidgen.sheet.content.paras import BOLD, HEAVY, REGULAR, Para
from aidgen.sheet.content.writer import Labels, Writer
from aidgen.sheet.job import Job, fail_on
from aidgen.sheet.measure import spacing
from aidgen.sheet.measure.fonts import Fonts
from aidgen.sheet.output.embed import data_url, font_url
from aidgen.sheet.output.html import Tracker, fill
from aidgen.sheet.output.pdf import Rect, draw
from aidgen.sheet.paper import Paper
from aidgen.sheet.settings import Settings

MARGIN, FOOT = 12 * MM, 17 * MM


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    html: str
    pages: int


def print_proof(
    pack: Pack,
    remarks: Sequence[Remark],
    report: Report,
    comparison: Comparison | None,
    paper: Paper,
    extra_fonts: Iterable[Path] = (),
) -> Printed:
    """Raises `AidgenError` unless the PDF holds all of the proof."""
    job = Job(pack, Settings(paper, marks=False), extra_fonts)
    fonts, setter, writers = job.fonts, job.setter, [job.writer]
    if pack.translator:
        writers.insert(0, Writer(_untranslated(pack), Labels(pack.front.language), marks=False))
    pen = Pen(setter, pack.folder, paper.width - 2 * MARGIN)
    proof = Proof(writers, report, comparison, remarks, pen)
    cover, sections = proof.cover(), list(proof.sections())
    paras = [*cover.paras(), *(para for section in sections for para in section.paras())]
    fail_on(fonts.unprintable(paras))
    # Only the faces that something has been measured in are loaded.
    for para in paras:
        setter.breaker.width((*para.marker, *para.runs), para)
    for weight in (REGULAR, BOLD, HEAVY):
        fonts.width("".join(SIGNS.values()), weight, False)
    return _drawn([writer.pack for writer in writers], cover, sections, paras, fonts, paper)


def _drawn(
    packs: Sequence[Pack],
    cover: Cover,
    sections: Sequence[Section],
    paras: Sequence[Para],
    fonts: Fonts,
    paper: Paper,
) -> Printed:
    context = {
        "pack": packs[0],
        "cover": cover,
        "sections": sections,
        "fonts": fonts.used,
        "spacing": spacing,
        "paper": paper,
        "margin": MARGIN,
        "foot": FOOT,
        "version": __version__,
    }
    pictures = {run.picture for para in paras for run in para.marker + para.runs if run.picture}
    tracker = Tracker()
    on_paper = {"on_screen": False, "track": tracker}
    html = fill("proof/proof.html", context | on_paper)
    assets = {face.url: (face.data, "font/ttf") for face in fonts.used}
    drawing = draw(html, assets | {p.url: (p.data, p.media_type) for p in pictures})
    pdf = drawing.pdf()
    margins = Rect(MARGIN, MARGIN, paper.width - MARGIN, paper.height - FOOT)
    blocks = [block for pack in packs for block in pack.blocks]
    fail_on(losses(pdf, drawing.rects, tracker.things, paras, blocks, margins, fonts))
    on_screen = {
        "on_screen": True,
        "track": Tracker(),
        "font_urls": {face: font_url(face, html) for face in fonts.used},
        "data_url": data_url,
    }
    return Printed(pdf, fill("proof/proof.html", context | on_screen), len(drawing.rects))


def _untranslated(pack: Pack) -> Pack:
    source = rewrite(pack, lambda slot: Text.at(slot.text, slot.text.place))
    return replace(source, language=str(pack.front.language), translator=None)
