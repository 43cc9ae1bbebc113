"""What every kind of output starts from: a pack's content, and the means to measure it."""

from collections import defaultdict
from collections.abc import Iterable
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
from aidgen.sheet.output.html import Tracker, fill
from aidgen.sheet.panels import Panel, block_panel, errata_panel
from aidgen.sheet.settings import Settings

MOST_REPORTED = 12


class Job:
    def __init__(self, pack: Pack, settings: Settings, extra_fonts: Iterable[Path] = ()) -> None:
        self.pack, self.settings = pack, settings
        own_fonts = (file_in_pack(pack.file, name) for name in pack.front.fonts)
        self.fonts = Fonts([*own_fonts, *extra_fonts])
        self.writer = Writer(
            pack, Labels(pack), settings.marks, colour=settings.theme != "ink", odds=settings.odds
        )
        self.setter = TextSetter(LineBreaker(self.fonts, pack.language))

    def panels(self, sheet: Sheet) -> dict[str, Panel]:
        blocks = {block.id: block for block in self.pack.blocks}
        names = list(dict.fromkeys(name for side in sheet.sides for name in side.blocks))
        errata: dict[str | None, list[Erratum]] = defaultdict(list)
        for erratum in self.pack.errata if self.pack.edition == "corrected" else ():
            errata[erratum.about.block].append(erratum)
        panels, faults = {}, list[Finding]()
        for name in names:
            try:
                panels[str(name)] = block_panel(blocks[name], errata[name], self.writer)
            except AidgenError as fault:
                faults += fault.findings
        raise_errors(faults)
        apart = errata_panel(errata[None], self.writer)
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
        return fill(template, context | more, self.settings.templates)

    def name(self, sheet: Sheet) -> str:
        return self.writer.label("player-aid") if sheet.title is None else sheet.title.shown


def fail_on(findings: Iterable[Finding]) -> None:
    found = list(dict.fromkeys(findings))
    if len(found) > MOST_REPORTED:
        more = f"there are {len(found) - MOST_REPORTED} more faults of this kind."
        found[MOST_REPORTED:] = [error(found[-1].code, more)]
    if found:
        raise AidgenError(*found)
