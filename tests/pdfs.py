"""Building a pack and reading its PDF, with another library than the one the build reads with."""

import json
from dataclasses import dataclass

import playa
from pdfplumber.utils import extract_words
from playa.utils import transform_bbox

from aidgen import build, load_pack
from aidgen.sheet.furniture import Furniture
from aidgen.sheet.job import Job
from aidgen.sheet.layout import Layout
from aidgen.sheet.panels import Measurer
from tests.helpers import write_pack

MM = 72 / 25.4


@dataclass
class Page:
    width: float
    height: float
    chars: list
    words: list

    @property
    def text(self):
        return " ".join(word["text"] for word in self.words)

    def find(self, text):
        return [word for word in self.words if word["text"] == text]

    def margin(self):
        """The least distance, in mm, from any character to an edge of the paper."""
        sides = (
            (c["x0"], self.width - c["x1"], c["top"], self.height - c["bottom"]) for c in self.chars
        )
        return min(min(distances) for distances in sides) / MM


def read_pdf(path):
    """As pdfplumber would give it, whose own parser takes a third as long as the build."""
    with playa.open(path) as pdf:
        return [_page(page) for page in pdf.pages]


def _page(page):
    chars = [char for text in page.texts for char in _chars(text)]
    words = extract_words(chars, x_tolerance=1, use_text_flow=True)
    return Page(page.width, page.height, [char for char in chars if char["text"].strip()], words)


def _chars(text):
    font, colour = text.font, text.gstate.ncolor.values
    low, name = font.descent / 1000, font.fontname
    for glyph in text:
        a, b, c, d, _, _ = matrix = glyph.matrix
        x0, top, x1, bottom = transform_bbox(matrix, (0, low, font.hdisp(glyph.cid), low + 1))
        yield {
            **{"text": glyph.text, "fontname": name, "non_stroking_color": colour},
            **{"x0": x0, "x1": x1, "top": top, "doctop": top, "bottom": bottom},
            **{"size": bottom - top, "upright": a * d < 0 <= b * c},
        }


def text_of(pages):
    return " ".join(page.text for page in pages)


def printed(folder, pack, files=None, **options):
    """The pages of the main sheet of a pack given as YAML."""
    return read_pdf(build(write_pack(folder, pack, **files or {}), folder / "out", **options)[0])


def laid_out(folder, pack, settings):
    """The main sheet's pages as they are fitted, with no time spent on drawing them."""
    job = Job(load_pack(write_pack(folder, pack)), settings)
    sheet = job.pack.sheets()[0]
    furniture = Furniture(sheet, job.writer, job.setter, settings)
    return Layout(job.panels(sheet), furniture, Measurer(job.setter)).pages()


def table(block_id, grid, **keys):
    return {"id": block_id, "title": block_id.title(), "grid": grid, **keys}


def pack_of(*blocks, **keys):
    """A pack as JSON, which is YAML too."""
    return json.dumps({"title": "Game", "blocks": blocks, **keys}, indent=1, ensure_ascii=False)
