"""What a build would refuse in a pack's characters, pictures and fonts, found with no Pango."""

from collections.abc import Iterable
from pathlib import Path

from aidgen.findings import AidgenError, Finding
from aidgen.model.pack import Pack
from aidgen.sheet.content.paras import Para
from aidgen.sheet.furniture import Furniture
from aidgen.sheet.job import Job, fail_on
from aidgen.sheet.settings import Settings


def unprintable(pack: Pack, fonts: Iterable[Path] = ()) -> list[Finding]:
    """It sets the very paragraphs that a build would, so a text that never prints is no fault."""
    try:
        job = Job(pack, Settings(), fonts)
        paras: list[Para] = []
        for sheet in pack.sheets():
            paras += (para for panel in job.panels(sheet).values() for para in panel.paras())
            furniture = Furniture(sheet, job.writer, job.setter, job.settings)
            frames = (furniture.frame(side, 1, 1) for side in sheet.sides)
            paras += (fixture.text.para for frame in frames for fixture in frame.fixtures)
        fail_on(job.fonts.unprintable(paras))
    except AidgenError as fault:
        return list(fault.findings)
    return []
