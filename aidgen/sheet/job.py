"""What every kind of output starts from: a pack's content, and the means to measure it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from aidgen._version import __version__
from aidgen.findings import AidgenError, Finding, error, raise_errors
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack, Sheet
from aidgen.pack.find import file_in_pack
from aidgen.sheet.content.writer import Labels, Writer
from aidgen.sheet.measure import spacing
from aidgen.sheet.measure.fonts import Fonts
from aidgen.sheet.measure.lines import LineBreaker, TextSetter
from aidgen.sheet.notices import strip_room
from aidgen.sheet.output.html import Tracker, fill
from aidgen.sheet.panels import Panel, block_panel, errata_panel
from aidgen.sheet.settings import Settings

MOST_REPORTED = 12


class Job:
    def __init__(self, pack: Pack, settings: Settings, extra_fonts: Iterable[Path] = ()) -> None:
        self.pack, self.settings = pack, settings
        front, find = pack.front, partial(file_in_pack, pack.file)
        self.fonts = Fonts(
            [*map(find, front.fonts), *extra_fonts],
            serif=settings.look.serif,
            body=map(find, front.body_font),
            heading=find(front.heading_font) if front.heading_font else None,
        )
        self.writer = Writer(
            pack,
            Labels(pack),
            min_size=settings.min_size,
            marks=settings.marks and settings.notes != "none",
            look=settings.look,
            odds=settings.odds,
            notes=settings.notes,
            condensed=True,
        )
        self.setter = TextSetter(LineBreaker(self.fonts, pack.language))

    def panels(self, sheet: Sheet, *, strip: bool = False) -> dict[str, Panel]:
        """With `strip`, the sides have a foot for short notes. Else those end their blocks."""
        room = strip_room(self.settings) if strip and self.settings.notes == "marks" else 0
        blocks = {block.id: block for block in self.pack.blocks}
        names = list(dict.fromkeys(name for side in sheet.sides for name in side.blocks))
        errata: dict[str | None, list[Erratum]] = defaultdict(list)
        for erratum in self.pack.errata if self.pack.edition == "corrected" else ():
            errata[erratum.about.block].append(erratum)
        panels, faults = {}, list[Finding]()
        for name in names:
            try:
                panels[str(name)] = block_panel(blocks[name], errata[name], self.writer, room)
            except AidgenError as fault:
                faults += fault.findings
        raise_errors(faults)
        apart = errata_panel(errata[None], self.writer, room)
        if apart and not apart.parts:
            last = panels[names[-1]]
            return panels | {last.id: replace(last, notes=last.notes + apart.notes)}
        return panels | ({apart.id: apart} if apart else {})

    def html(self, template: str, tracker: Tracker, **more: object) -> str:
        context = {
            "pack": self.pack,
            "settings": self.settings,
            "label": self.writer.label,
            "fonts": self.fonts.used,
            "spacing": spacing,
            "track": tracker,
            "version": __version__,
        }
        return fill(template, context | self.writer.palette() | more, self.settings.templates)

    def name(self, sheet: Sheet) -> str:
        return self.writer.label("player-aid") if sheet.title is None else sheet.title.shown


def fail_on(findings: Iterable[Finding]) -> None:
    found = list(dict.fromkeys(findings))
    if len(found) > MOST_REPORTED:
        more = f"there are {len(found) - MOST_REPORTED} more faults of this kind."
        found[MOST_REPORTED:] = [error(found[-1].code, more)]
    if found:
        raise AidgenError(*found)
