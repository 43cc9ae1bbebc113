"""Putting a draft's blocks into a pack that exists, with their doubts, pictures and pages."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from aidgen.editor.shelf import OpenPack
from aidgen.files.reading import read_bytes
from aidgen.files.writing import write_files
from aidgen.findings import AidgenError, error
from aidgen.intake.scans import (
    Page,
    Scans,
    Spot,
    scans_of,
    write_scans,
)
from aidgen.notation.names import alternatives
from aidgen.pack.edit import YamlFile, editing
from aidgen.pack.find import is_single_file, own_files, owns
from aidgen.pack.read import errata_file, read_pack

_PLACED = ("whole", "cells", "prose")


Tree = dict[str, Any]


class Graft:
    """A draft, with its files under names that are free in the pack.

    `picture` is the pack's page that it was read from, if it brings no page of its own.
    """

    def __init__(self, pack: OpenPack, draft: Path, picture: str | None) -> None:
        self.pack, self.read = pack, read_pack(draft)
        self.scans = scans_of(self.read.file)
        self._files = {
            path.relative_to(draft).as_posix(): path
            for path in own_files(self.read.file)
            if path.parent != draft
        }
        # A single file may name only what is in a folder of its own name, and keeps no scans.
        self._has_scans = not is_single_file(pack.file)
        within = "" if self._has_scans else f"{pack.file.stem}/"
        self._names = {name: within + name for name in self._files if name[:6] != "scans/"}
        self._pages = {page.picture: picture for page in self.scans.pages if picture}
        if self._has_scans and not picture:
            self._number_pages()
        self.blocks: list[Tree] = self._tree(self.read.file)["blocks"]
        self.entries: list[Tree] = self._tree(errata_file(self.read.file)) or []

    def _number_pages(self) -> None:
        taken = {Path(page.picture).stem for page in scans_of(self.pack.file).pages}
        taken |= {path.stem for path in self.pack.folder.glob("scans/*")}
        free = (stem for n in count(1) if (stem := f"page-{n}") not in taken)
        for page, stem in zip(self.scans.pages, free, strict=False):
            for name, path in self._files.items():
                if path.stem == Path(page.picture).stem:
                    self._names[name] = f"scans/{stem}{path.suffix}"
            self._pages[page.picture] = self._names[page.picture]

    def _tree(self, file: Path) -> Any:
        """A file's keys as the import wrote them, naming the pack's files."""

        def restored(value: Any, key: str = "") -> Any:
            if isinstance(value, dict):
                is_words = key in ("legend", "pictures")
                return {k: restored(v, "" if is_words else k) for k, v in value.items()}
            if isinstance(value, list):
                return list(map(restored, value))
            if key == "header":
                return int(value)
            if key in ("each", "print", "imported"):
                return value == "yes"
            return value and re.sub(
                r"pictures/\w+\.\w+", lambda m: self._names.get(m[0], m[0]), value
            )

        return restored(YamlFile(read_bytes(file), file).get())

    def spot(self, spot: Spot | Page) -> Any:
        return spot.model_copy(update={"picture": self._pages[spot.picture]})

    def finish(self, ids: Mapping[str, str]) -> None:
        """Brings over the files, entries and places of the blocks that now have these ids."""
        pack = self.pack
        write_in(pack, {new: self._files[old].read_bytes() for old, new in self._names.items()})
        with editing(pack.file) as file:
            for font in (self._names[name] for name in self.read.front.fonts):
                if font not in pack.written().front.fonts:
                    file.add(["fonts"], font)
        entries = record(pack, [e for e in self.entries if e["at"][0] in ids], ids)
        if self._has_scans and self.scans.pages:
            self._add_places(ids, entries)

    def _add_places(self, ids: Mapping[str, str], entries: Mapping[str, str]) -> None:
        own, new = scans_of(self.pack.file), self.scans
        known = {page.picture for page in own.pages}
        pages = [self.spot(page) for page in new.pages if self._pages[page.picture] not in known]
        blocks = {
            ids[name]: spots.model_copy(
                update={key: tuple(map(self.spot, getattr(spots, key))) for key in _PLACED}
            )
            for name, spots in new.blocks.items()
            if name in ids
        }
        questions = {
            entries[q]: self.spot(spot) for q, spot in new.questions.items() if q in entries
        }
        # Places may be left of a block, or a question, that once had the same id.
        write_scans(
            self.pack.file,
            Scans(
                pages=(*own.pages, *pages),
                blocks={k: v for k, v in own.blocks.items() if k not in ids.values()} | blocks,
                questions={k: v for k, v in own.questions.items() if k not in entries.values()}
                | questions,
            ),
        )


def write_in(pack: OpenPack, files: Mapping[str, bytes]) -> None:
    """Adds the files that the pack does not have yet."""
    paths = {pack.folder / name: data for name, data in files.items()}
    if not all(owns(pack.file, path) for path in paths):
        message = "a folder of this game is a link to somewhere outside it."
        raise AidgenError(error("outside-pack", message, mend="Remove the link."))
    write_files({path: data for path, data in paths.items() if not path.exists()})


def record(pack: OpenPack, entries: Sequence[Tree], ids: Mapping[str, str]) -> dict[str, str]:
    """Adds a draft's entries to the errata. Gives the id that each then has."""
    taken, given = {str(entry.id) for entry in pack.written().errata}, {}
    with editing(errata_file(pack.file)) as file:
        for entry in entries:
            block, *rest = entry["at"]
            names = alternatives(ids[block] + entry["id"].removeprefix(block))
            given[entry["id"]] = name = next(name for name in names if name not in taken)
            taken.add(name)
            file.add([], entry | {"id": name, "at": [ids[block], *rest]})
    return given


def add_blocks(pack: OpenPack, draft: Path, picture: str | None) -> list[str]:
    """They go last. Gives their ids."""
    graft, ids = Graft(pack, draft, picture), dict[str, str]()
    taken = {block.id.casefold() for block in pack.loaded().blocks + pack.written().blocks}
    sources = {
        page.picture: f"{page.source}, page {page.number}" for page in scans_of(pack.file).pages
    }
    with editing(pack.file) as file:
        for block in graft.blocks:
            names = alternatives(block["id"])
            ids[block["id"]] = name = next(name for name in names if name not in taken)
            taken.add(name)
            source = {"source": sources[picture]} if picture and picture in sources else {}
            file.add(["blocks"], block | {"id": name} | source)
    graft.finish(ids)
    return list(ids.values())
