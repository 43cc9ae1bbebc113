"""Printing a sheet or a deck: lay it out, draw it, and prove that nothing was lost."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any

from aidgen.findings import AidgenError, Finding, error
from aidgen.model.block import Block
from aidgen.model.pack import Pack, Sheet
from aidgen.sheet.content.pictures import Picture
from aidgen.sheet.furniture import Background, Furniture
from aidgen.sheet.imposition import Leaf, impose
from aidgen.sheet.job import Job, fail_on
from aidgen.sheet.layout import LaidPage, Layout
from aidgen.sheet.measure.lacking import lacking_glyphs
from aidgen.sheet.output import readback
from aidgen.sheet.output.complete import omissions
from aidgen.sheet.output.html import Tracker
from aidgen.sheet.output.pdf import Assets, Drawn, Rect, print_leaves
from aidgen.sheet.packing.flow import Placed
from aidgen.sheet.panels import Measurer, Panel
from aidgen.sheet.settings import Settings

ATTEMPTS = 4
MAX_PIXELS = 150_000_000
TOLERANCE = 2.0  # points by which a block may be drawn taller than it was measured


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    pages: int
    size: float  # of the smallest body type
    warnings: tuple[Finding, ...]
    blocks: tuple[tuple[int, str, Rect], ...] = ()  # each piece's page from 0, block and place
    looks: tuple[int, ...] = ()  # within a process, pages with the same one look the same


Things = dict[str, object]  # what the templates drew, by id


def print_sheet(
    pack: Pack, sheet: Sheet, settings: Settings, extra_fonts: Iterable[Path] = ()
) -> Printed:
    """Raises `AidgenError` unless the PDF holds all of the sheet."""
    job = Job(pack, settings, extra_fonts)
    panels = job.panels(sheet, strip=True)
    furniture = Furniture(sheet, job.writer, job.setter, settings)
    paras = [para for panel in panels.values() for para in panel.paras()]
    fixtures = (f for side in sheet.sides for f in furniture.frame(side, 1, 1).fixtures)
    fail_on(lacking_glyphs(job.fonts, [*paras, *(fixture.text.para for fixture in fixtures)]))

    layout = Layout(panels, furniture, Measurer(job.setter))
    for _ in range(ATTEMPTS):
        pages = layout.pages()
        layout.measurer.forget()  # the sizes that lost, to make room for the drawing
        leaves = impose(pages, settings)
        context = {"count": len(pages), "background": furniture.background()}
        drawn, things, looks = _draw(job, "sheet.html", leaves, name=job.name(sheet), **context)
        taller = dict(_taller_than_measured(drawn, things, pages))
        if not taller:
            break
        for panel, factor in taller.items():
            layout.measurer.allow(panel, factor)
    else:
        fail_on(readback.lost(p.title.text, p.title.place, "overruns its place") for p in taller)

    paras += (fixture.text.para for page in pages for fixture in page.frame.fixtures)
    blocks = (block for block in pack.blocks if block.id in panels)
    fail_on(omissions(blocks, paras, _in_reading_order(things, pages)))
    _read_back(job, drawn, things, leaves)
    warnings = (*layout.unmet_wishes(), *drawn.warnings)
    places = tuple((n, block.piece.panel.id, rect) for n, block, rect in _placed(drawn, things))
    size = min(page.size for page in pages)
    return Printed(drawn.pdf, len(pages), size, warnings, places, looks)


def print_deck(
    pack: Pack, block: Block, settings: Settings, extra_fonts: Iterable[Path] = ()
) -> Printed:
    from aidgen.sheet.decks import EDGE, Deck

    job = Job(pack, settings, extra_fonts)
    # A card has no room for what a mark would point to; the sheet has both.
    deck = Deck(block, replace(job.writer, block=block, marks=False), job.setter, settings)
    leaves = deck.leaves()
    fixtures = [f for leaf in leaves for spot in leaf.spots for f in spot.content.fixtures]
    paras = [fixture.text.para for fixture in fixtures]
    fail_on(lacking_glyphs(job.fonts, paras))
    drawn, things, looks = _draw(
        job, "deck.html", leaves, name=block.title.shown, edge=EDGE, **deck.writer.palette()
    )
    fail_on(omissions((), paras, things.values()))
    size = min(fixture.size for fixture in fixtures if "imprint" not in fixture.style)
    _read_back(job, drawn, things, leaves)
    return Printed(drawn.pdf, len(leaves), size, drawn.warnings, looks=looks)


def pictures(pdf: bytes, dpi: int) -> list[bytes]:
    """The pages as PNG files."""
    import pypdfium2

    files = []
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            width, height = page.get_size()
            most = int(72 * (MAX_PIXELS / (width * height)) ** 0.5)
            if dpi > most:
                message = (
                    f"at {dpi} dpi a page is more than {MAX_PIXELS // 1_000_000} million pixels."
                )
                raise AidgenError(error("too-large", message, mend=f"Use --dpi {most} or less."))
            file = BytesIO()
            page.render(scale=dpi / 72).to_pil().save(file, "PNG", dpi=(dpi, dpi))
            files.append(file.getvalue())
    return files


def _draw(
    job: Job, template: str, leaves: Sequence[Leaf[Any]], **context: object
) -> tuple[Drawn, Things, tuple[int, ...]]:
    things: Things = {}
    looks: list[int] = []
    background = context.get("background")
    fonts = {face.url: (face.data, "font/ttf") for face in job.fonts.used}

    def source(start: int, count: int) -> tuple[str, Assets]:
        tracker = Tracker(part=start)
        html = job.html(template, tracker, leaves=leaves[start : start + count], **context)
        things.update(tracker.things)
        looks.extend(hash((html, n, *fonts.values())) for n in range(len(leaves))[start:][:count])
        drawn = [thing for thing in tracker.things.values() if isinstance(thing, Picture)]
        drawn += [background.picture] if isinstance(background, Background) else []
        return html, {picture.url: (picture.data, picture.media_type) for picture in drawn}

    drawn = print_leaves(source, len(leaves), fonts, leaves[0].trim, job.settings.bleed or 0)
    return drawn, things, tuple(looks)


def _in_reading_order(things: Things, pages: Sequence[LaidPage]) -> Iterator[object]:
    """What was drawn, once each: a booklet shuffles its pages, and copies repeat them."""
    numbers = {id(block): page.number for page in pages for block in page.blocks}
    number, found = 0, dict[int, tuple[int, object]]()
    for thing in things.values():
        number = numbers.get(id(thing), number)
        found.setdefault(id(thing), (number, thing))
    return (thing for _, thing in sorted(found.values(), key=lambda pair: pair[0]))


def _read_back(job: Job, drawn: Drawn, things: Things, leaves: Sequence[Leaf[Any]]) -> None:
    areas = [[spot.area for spot in leaf.spots] for leaf in leaves]
    fail_on(readback.faults(drawn.pdf, drawn.rects, things, areas, job.fonts))


def _placed(drawn: Drawn, things: Things) -> Iterator[tuple[int, Placed, Rect]]:
    for number, rects in enumerate(drawn.rects):
        for name, rect in rects.items():
            if isinstance(block := things.get(name), Placed):
                yield number, block, rect


def _taller_than_measured(
    drawn: Drawn, things: Things, pages: Sequence[LaidPage]
) -> Iterator[tuple[Panel, float]]:
    """A user's own template or font can make a block need more room than its metrics said."""
    sizes = {id(block): page.size for page in pages for block in page.blocks}
    for _, block, rect in _placed(drawn, things):
        measured = max(block.height, block.frame) * sizes[id(block)]
        height = rect.bottom - rect.top
        if height > measured + TOLERANCE:
            yield block.piece.panel, height / measured * 1.02
