"""A sheet as one HTML file that needs no other: for a phone, or to print from a browser."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from aidgen.findings import Finding
from aidgen.model.pack import Pack, Sheet, Side
from aidgen.notation.lengths import parse_length
from aidgen.sheet.content.paras import Para
from aidgen.sheet.content.pictures import data_url
from aidgen.sheet.furniture import Furniture, imprint
from aidgen.sheet.job import Job, fail_on
from aidgen.sheet.measure.fonts import font_url
from aidgen.sheet.measure.lacking import lacking_glyphs
from aidgen.sheet.measure.lines import HYPHEN
from aidgen.sheet.measure.spacing import GUTTER
from aidgen.sheet.measure.stacks import SetText
from aidgen.sheet.output.complete import unsourced
from aidgen.sheet.output.html import Tracker
from aidgen.sheet.output.readback import lost, squeezed
from aidgen.sheet.packing.abreast import Abreast, gathered
from aidgen.sheet.panels import Measurer, Panel, sides_of
from aidgen.sheet.parts import Part, Ruler
from aidgen.sheet.settings import Settings

PRINT_SIZE = 9.5


class Twins(NamedTuple):
    """Tables of one shape in a row of blocks, and the least width, in em, that holds each."""

    tables: list[Part]
    height: int
    width: float


def web_page(
    pack: Pack, sheet: Sheet, settings: Settings, extra_fonts: Iterable[Path] = ()
) -> bytes:
    job = Job(pack, settings, extra_fonts)
    panels, measurer = job.panels(sheet), Measurer(job.setter)
    front = pack.front
    texts = (front.title, front.subtitle, sheet.title, pack.side, *(s.title for s in sheet.sides))
    titles = [job.writer.plain(text) for text in texts if text is not None]
    footer = imprint(job.writer)
    paras = [footer, *titles, *(para for panel in panels.values() for para in panel.paras())]
    fail_on(lacking_glyphs(job.fonts, paras))
    for para in paras:
        job.setter.widths((para,))  # which also notes the faces that are needed
    size = max(PRINT_SIZE, settings.min_size)
    width, ruler, tracker = settings.width / size, Ruler(job.setter, size), Tracker()
    words = (job.name(sheet), job.writer.label("contents"))
    characters = "".join([*(para.text for para in paras), *words])

    def spans(row: Abreast) -> bool:
        narrow = (width - GUTTER) / 2
        return len(row) > 1 or row[0].wide or measurer.least_width(row[0], size) > narrow

    def runs_of(side: Side) -> Iterator[tuple[bool | str, list[Panel]]]:
        """Whether they span the page, or are "abreast"; and the blocks."""
        for wide, rows in groupby(gathered([panels[name] for name in side.blocks]), spans):
            if wide:
                yield from (("abreast" if len(row) > 1 else True, list(row)) for row in rows)
            else:
                yield False, [panel for (panel,) in rows]

    def twins(row: list[Panel]) -> Twins | None:
        tables = [[part for part in panel.parts if part.tabled()][:1] for panel in row]
        whole = [t for own in tables for t in own if t.within(ruler, width) == [t]]
        shapes = {_shape(table) for table in whole}
        if len(whole) < len(row) or len(shapes) > 1:
            return None
        return Twins(whole, shapes.pop()[1], max(measurer.least_width(own, size) for own in row))

    is_tall = settings.look.has_background
    html = job.html(
        "web.html",
        tracker,
        sheet=sheet.but(sides=sides_of(sheet, panels)),
        name=job.name(sheet),
        panels=panels,
        imprint=footer,
        logo=front.logo and job.writer.picture(front.logo),
        banner=front.banner and job.writer.picture(front.banner),
        banner_height=parse_length(front.banner_height) if is_tall and front.banner_height else 0,
        picture=job.writer.picture,
        background=Furniture(sheet, job.writer, job.setter, settings).background(),
        size=size,
        literal=job.writer.literal,
        runs_of=runs_of,
        twins_of=twins,
        # A browser cuts off a table that is wider than the paper.
        parts_of=lambda part: part.within(ruler, width),
        stacks_of=lambda part: part.figures(ruler, width),
        data_url=data_url,
        font_urls={face: font_url(face, characters) for face in job.fonts.used},
    )
    fail_on(unsourced((block for block in pack.blocks if block.id in panels), paras))
    fail_on(_missing(paras[1 + len(titles) :], html, tracker))
    return html.encode()


def _shape(table: Part) -> tuple[int, int]:
    """The rows of its header, and all its rows."""
    ends = [(box.role, box.row + box.rows) for box in table.tabled()]
    return max((end for role, end in ends if role == "head"), default=0), max(e for _, e in ends)


class _Paragraphs(HTMLParser):
    """Counts the texts of a page's headings and paragraphs, and of what its figures track."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__()
        self.found: Counter[str] = Counter()
        self._tracked = {
            name for name, thing in tracker.things.items() if isinstance(thing, SetText)
        }
        self._text, self._holder, self._depth, self._is_hyphen = "", "", 0, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        own = dict(attrs)
        if tag in ("p", "h2") or own.get("id") in self._tracked:
            self._text, self._holder, self._depth = "", tag, 0
        self._depth += tag == self._holder
        self._is_hyphen = HYPHEN.style in (own.get("class") or "").split()

    def handle_data(self, data: str) -> None:
        self._text += "" if self._is_hyphen else data

    def handle_endtag(self, tag: str) -> None:
        self._depth -= tag == self._holder
        self._is_hyphen = False
        if tag == self._holder and not self._depth:
            self.found[squeezed(self._text)] += 1


def _missing(paras: Iterable[Para], html: str, tracker: Tracker) -> Iterator[Finding]:
    reader = _Paragraphs(tracker)
    reader.feed(html)
    for para in paras:
        reader.found[squeezed(para.text)] -= 1
        if reader.found[squeezed(para.text)] < 0:
            yield lost(para.text, para.place, "was left off the page")
