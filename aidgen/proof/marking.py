"""The texts of any part, marked: with the flags of their remarks, and shaded if not checked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from aidgen.checks.report import Report, is_figure
from aidgen.findings import Address
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.slots import Slot, slots
from aidgen.proof.remarks import Remark
from aidgen.proof.tables import GUTTER_WIDTH, TICK_WIDTH, Ruled, pane_of
from aidgen.sheet.content.paras import REGULAR, Para, Run, Runs
from aidgen.sheet.parts import Box
from aidgen.sheet.parts.matrix import Matrix


def flags(remarks: Iterable[Remark]) -> Runs:
    return tuple(run for remark in remarks for run in (Run(" "), remark.flag))


def is_checkable(slot: Slot) -> bool:
    """A figure; or a cell of the body, in codes or in words, that is no row's label."""
    in_body = slot.cell is not None and len(slot.address) == 3 and slot.role is not Role.HEADER
    return (in_body and bool(slot.cell and slot.cell.column and slot.text)) or is_figure(slot)


class Marks:
    """What the check and the errata say, by address. Every language of a pack shares these."""

    def __init__(self, remarks: Sequence[Remark], report: Report) -> None:
        self._remarks: dict[Address, list[Remark]] = defaultdict(list)
        for remark in remarks:
            for address in remark.addresses:
                self._remarks[address].append(remark)
        evidence = [one for block in report.coverage for one in block.evidence]
        self._compared = {at for one in evidence for at in one.covered}
        self._whole = {at for one in evidence if one.whole for at in one.covered}

    def on(self, found: Iterable[Slot]) -> list[Remark]:
        return list(dict.fromkeys(r for slot in found for r in self._remarks.get(slot.address, ())))

    def shade(self, slot: Slot) -> str:
        if not is_checkable(slot) or slot.address in self._whole:
            return ""
        return "partly" if slot.address in self._compared else "unchecked"


class Marker:
    """Finds the addresses of a printed paragraph, by the very texts that it was made from."""

    def __init__(self, marks: Marks, subject: Pack | Block) -> None:
        self.marks = marks
        self._slots: dict[int, list[Slot]] = defaultdict(list)
        for slot in slots(subject):
            self._slots[id(slot.text)].append(slot)

    def slots_of(self, paras: Iterable[Para]) -> list[Slot]:
        texts = dict.fromkeys(id(text) for para in paras for text in para.sources)
        return [slot for text in texts for slot in self._slots.get(text, ())]

    def flagged(self, paras: Sequence[Para]) -> tuple[Para, ...]:
        """The paragraphs, with the flags of their remarks at the end."""
        if not paras or not (remarks := self.marks.on(self.slots_of(paras))):
            return tuple(paras)
        return (*paras[:-1], replace(paras[-1], runs=paras[-1].runs + flags(remarks)))

    def shade(self, paras: Iterable[Para]) -> str:
        return max((self.marks.shade(slot) for slot in self.slots_of(paras)), default="")

    def outline(self, paras: Iterable[Para]) -> str:
        """The class of the gravest remark."""
        return next((f"has-{r.kind}" for r in self.marks.on(self.slots_of(paras))), "")

    def pane(self, boxes: Iterable[Box]) -> Matrix:
        """The sheet's tints are left off, so that any shade in a proof means a cell not checked."""
        marked = []
        for box in boxes:
            styles = (alignment(box), _colour(box), self.shade(box.paras), self.outline(box.paras))
            paras = [replace(p, weight=REGULAR) if box.role == "cell" else p for p in box.paras]
            marked.append(replace(box, paras=self.flagged(paras), style=" ".join(styles)))
        return pane_of(marked)


def alignment(box: Box) -> str:
    return "left" if "left" in box.style.split() else ""


def _colour(box: Box) -> str:
    """The author's ink stays, and a fill becomes a bar at the cell's edge."""
    own = {name[: name.find("-")]: name for name in box.style.split()}
    return own["fill"].replace("fill", "edge") if "fill" in own else own.get("ink", "")


def facing(versions: Iterable[Iterable[Para]], markers: Sequence[Marker], width: float) -> Ruled:
    """Texts in each language, an entry to a row, with each translation beside its source."""
    rows: list[tuple[Box, ...]] = []
    for entries in zip_longest(*map(_entries, versions), fillvalue=()):
        # Paragraphs face each other only if the translation has as many as its source.
        apart = len(set(map(len, entries))) == 1
        columns = (_boxes(own, m, apart) for own, m in zip(entries, markers, strict=True))
        rows += zip(*columns, strict=True)
    boxes = (
        replace(box, row=r, column=2 * c) for r, row in enumerate(rows) for c, box in enumerate(row)
    )
    column = (width - TICK_WIDTH - GUTTER_WIDTH * (len(markers) - 1)) / len(markers)
    return Ruled(tuple(boxes), 0, "list", widths=((column, GUTTER_WIDTH) * len(markers))[:-1])


def _entries(paras: Iterable[Para]) -> list[Sequence[Para]]:
    """The paragraphs, gathered by the text that they print."""
    entries: list[list[Para]] = []
    for para in paras:
        before = {id(text) for text in entries[-1][0].sources} if entries else set()
        if para.sources and before.issuperset(map(id, para.sources)):
            entries[-1].append(para)
        else:
            entries.append([para])
    return list(entries)


def _boxes(paras: Sequence[Para], marker: Marker, apart: bool) -> Iterator[Box]:
    flagged = marker.flagged(paras)
    if flagged and (shade := marker.shade(paras)):
        flagged = (_shaded(flagged[0], shade), *flagged[1:])
    for own in [(para,) for para in flagged] if apart else [flagged]:
        role = "lead" if all(para.kind == "subhead" for para in own) else "line"
        yield Box(own, 0, 0, role=role, style=marker.outline(paras))


def _shaded(para: Para, shade: str) -> Para:
    """It is the figure that evidence can speak for, and not the words beside it."""

    def runs(own: Sequence[Run]) -> tuple[Run, ...]:
        return tuple(r if r.picture or "flag" in r.style else r._replace(style=shade) for r in own)

    return (
        replace(para, marker=runs(para.marker))
        if para.marker
        else replace(para, runs=runs(para.runs))
    )
