"""Building a pack and reading its PDF, with another library than the one the build reads with."""

import json
from dataclasses import dataclass

import pdfplumber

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
    with pdfplumber.open(path) as pdf:
        return [
            Page(
                page.width,
                page.height,
                [char for char in page.chars if char["text"].strip()],
                page.extract_words(x_tolerance=1, use_text_flow=True),
            )
            for page in pdf.pages
        ]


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
