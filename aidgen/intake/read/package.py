"""The parts of an office file, which is a ZIP archive of XML, and how they refer to each other."""

import posixpath
from functools import cache
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from aidgen.intake.document import Figure
from aidgen.intake.limits import parse_xml


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.names = set(archive.namelist())
        self.xml = cache(self._xml)
        self.read = cache(archive.read)  # one picture may stand in a thousand cells

    def _xml(self, name: str | None) -> Element:
        """A part that is missing is empty."""
        return parse_xml(self.archive.read(name)) if name and name in self.names else Element("")

    def _relations(self, part: str) -> list[tuple[Element, str]]:
        folder, name = posixpath.split(part)
        return [
            (
                one,
                posixpath.normpath(posixpath.join(folder, unquote(one.get("Target", "")))).lstrip(
                    "/"
                ),
            )
            for one in self.xml(posixpath.join(folder, "_rels", f"{name}.rels"))
        ]

    def target(self, part: str, kind: str) -> str | None:
        """The name of a part's `styles`, say; or of the whole file's `officeDocument`."""
        named = (
            to for one, to in self._relations(part) if one.get("Type", "").endswith(f"/{kind}")
        )
        usual = posixpath.join(posixpath.dirname(part), f"{kind}.xml")
        return next((name for name in (*named, usual) if name in self.names), None)

    def related(self, part: str, kind: str) -> Element:
        return self.xml(self.target(part, kind))

    def linked(self, part: str, relation: str | None) -> str:
        """The name of what the part refers to by this id; empty if there is nothing."""
        return next((to for one, to in self._relations(part) if one.get("Id") == relation), "")

    def figure(self, part: str, relation: str | None) -> Figure:
        return self.picture(self.linked(part, relation))

    def picture(self, name: str) -> Figure:
        """One that lies outside the file is never fetched."""
        return Figure(posixpath.basename(name), self.read(name) if name in self.names else b"")
