"""Findings and errata as numbered remarks, each in words and with its part of the imported page."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import groupby
from typing import TYPE_CHECKING

from aidgen.checks.report import Report
from aidgen.errata.apply import left_out
from aidgen.findings import Address, Finding, Place
from aidgen.intake.scans import INDEX, BlockSpots, Scans, Spot, scans_of
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, Slot, slots
from aidgen.model.table import table_of
from aidgen.model.text import Text
from aidgen.proof.pen import Pen
from aidgen.proof.tables import TEXT_SIZE, TICK_WIDTH, Ruled
from aidgen.sheet.content.paras import Para, Run
from aidgen.sheet.content.pictures import Picture, load_picture
from aidgen.sheet.content.writer import Writer
from aidgen.sheet.parts import Box

if TYPE_CHECKING:
    from PIL.Image import Image

FLAG_WIDTH = 34.0
EXCERPT_SHARE, EXCERPT_HEIGHT = 0.4, 170.0  # of the page's width; in points, at most

# The signs tell the kinds apart where there is no colour. Letters would look like results: A1, E2.
SIGNS = {
    "error": "✘",
    "warning": "▲",
    "question": "?",
    "correction": "Δ",
    "clarification": "¶",
    "assumption": "≈",
    "note": "●",
    "idle": "ø",
}
_DOUBTS = ("question", "error", "warning")
_FRAME = "#d6281e"
_PIXELS = 900  # more than an excerpt prints with


@dataclass(frozen=True, eq=False)
class Remark:
    """`home` is a block's id, or `FRONT`. An idle entry has the reason why it does not apply."""

    kind: str
    home: str
    about: Finding | Erratum
    addresses: tuple[Address, ...] = ()
    answered: tuple[Finding, ...] = ()
    idle: str = ""
    number: int = 0

    @property
    def anchor(self) -> str:
        return f"remark-{self.number}"

    @property
    def flag(self) -> Run:
        return Run(f"{SIGNS[self.kind]}\xa0{self.number}", f"chip flag {self.kind}", bold=True)


def remarks_of(pack: Pack, original: Pack, report: Report) -> list[Remark]:
    """In the order of the proof: by block, the gravest first."""
    found = slots(pack)
    homes = [FRONT, *(str(block.id) for block in pack.blocks)]
    remarks = [
        Remark(f.severity, f.at[0] if f.at else FRONT, f, _marked(f.at, found))
        for f in report.findings
    ]
    remarks += _errata(pack, original, report, found)
    remarks = [r if r.home in homes else replace(r, home=FRONT) for r in remarks]
    remarks.sort(key=lambda remark: (homes.index(remark.home), list(SIGNS).index(remark.kind)))
    return [replace(remark, number=number) for number, remark in enumerate(remarks, 1)]


def _errata(pack: Pack, original: Pack, report: Report, found: Sequence[Slot]) -> Iterator[Remark]:
    in_force = {(erratum.id, erratum.place): erratum for erratum in pack.errata}
    for written in (entry for entry in original.errata if entry.kind != "dismissed"):
        erratum = in_force.get((written.id, written.place))
        home = (erratum or written).about.block or str((erratum or written).at[0])
        if erratum is None or (pack.edition == "original" and erratum.operation):
            yield Remark("idle", home, erratum or written, idle=_why_idle(written, pack))
            continue
        answered = tuple(a.finding for a in report.answered if a.erratum == erratum.id)
        marked = [s.address for s in found if any(m.erratum == erratum.id for m in s.text.marks)]
        if not marked and not erratum.operation:
            marked += _marked(tuple(erratum.at), found)
        marked += (at for finding in answered for at in _marked(finding.at, found))
        yield Remark(erratum.mark_kind, home, erratum, tuple(dict.fromkeys(marked)), answered)


def _why_idle(erratum: Erratum, pack: Pack) -> str:
    if pack.edition == "original":
        return "Not applied in the original edition"
    if reason := left_out(erratum, house_rules=pack.house_rules, until=pack.until):
        return f"Not applied, since it {reason}"
    return "Not applied" if erratum.operation else "Closed by a later entry"


def _marked(at: Address, found: Sequence[Slot]) -> tuple[Address, ...]:
    """The text at this address or, for a row or a list, the first under it."""
    if len(at) < 2:
        return ()
    under = [slot.address for slot in found if slot.address[: len(at)] == at]
    return (at,) if at in under else tuple(under[:1])


def remarks_table(
    remarks: Sequence[Remark],
    excerpts: Mapping[Remark, Picture],
    writers: Sequence[Writer],
    pen: Pen,
) -> Ruled:
    """What was found or changed, on whose authority, and why. There is a writer a language."""
    boxes = list[Box]()
    beside = EXCERPT_SHARE * pen.width if any(remark in excerpts for remark in remarks) else 0
    for row, remark in enumerate(remarks):
        about = remark.about
        if isinstance(about, Finding):
            paras = _finding(about, pen)
        else:
            paras = _erratum(remark, about, writers, pen)
        boxes += (Box((Para((remark.flag,)),), row, 0, role="anchor"), Box(tuple(paras), row, 1))
        if picture := excerpts.get(remark):
            height = min(0.95 * beside / picture.aspect, EXCERPT_HEIGHT) / TEXT_SIZE
            boxes.append(Box((Para((Run("", picture=picture, height=height),)),), row, 2))
        elif beside:
            boxes.append(Box((), row, 2))
    widths = (FLAG_WIDTH, pen.width - FLAG_WIDTH - beside - TICK_WIDTH, beside)[
        : 3 if beside else 2
    ]
    anchors = tuple(remark.anchor for remark in remarks)
    return Ruled(tuple(boxes), 0, "remarks", widths=widths, anchors=anchors)


def _lead(name: str, facts: Sequence[object], pen: Pen) -> Para:
    rest = "".join(f" · {fact}" for fact in facts if fact and str(fact))
    return pen.para(pen.run(name, "lead", bold=True), pen.run(rest, "ref"))


def _finding(finding: Finding, pen: Pen) -> Iterator[Para]:
    yield _lead(
        finding.severity.capitalize(), (finding.code, finding.place.seen_from(pen.folder)), pen
    )
    yield pen.para(finding.message, pen.run(f" {finding.mend}".rstrip(), "ref"))


def _erratum(remark: Remark, entry: Erratum, writers: Sequence[Writer], pen: Pen) -> Iterator[Para]:
    where = entry.at[1:] if entry.at[0] == remark.home else entry.at
    credit = (entry.authority_name, entry.source, entry.date)
    facts = (" › ".join(where), *credit, entry.place.seen_from(pen.folder))
    name = "Open question" if entry.mark_kind == "question" else entry.mark_kind.capitalize()
    yield _lead(f"{name}. {remark.idle}" if remark.idle else name, facts, pen)
    if change := list(_change(entry, pen)):
        yield pen.para(*change)
    if entry.why is not None:
        versions = dict.fromkeys([str(entry.why), entry.why.shown])
        for writer, words in zip(writers, versions, strict=False):
            yield Para(writer.line(entry.why.shown_as(words)), "plain", sources=(entry.why,))
    elif entry.operation:
        yield pen.para(pen.run("No reason is given.", "ref"))
    if entry.settles:
        yield pen.para(pen.run(f"It closes {', '.join(entry.settles)}.", "ref"))
    for finding in remark.answered:
        yield replace(pen.para(f"The check found: {finding.message}"), kind="aside")


def _change(entry: Erratum, pen: Pen) -> Iterator[Run]:
    if entry.operation in ("now", "remove"):
        yield pen.run("Was " if entry.operation == "now" else "Removed ")
        yield pen.run(_flat(entry.was) or "empty", "was")
    if entry.operation == "now":
        yield from (pen.run(", now "), pen.run(_flat(entry.now) or "empty", "now", bold=True))
    elif entry.operation in ("append", "add"):
        yield pen.run("Added at the end: " if entry.operation == "append" else "Added ")
        yield pen.run(_flat(entry.append or entry.add), "now", bold=True)
    elif entry.operation == "move":
        yield pen.run("Moved")
    if entry.neighbour is not None:
        yield pen.run(f" {entry.preposition} {entry.neighbour}")


def _flat(value: object) -> str:
    """Anything that an entry can add, on one line."""
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_flat(own)}" for key, own in value.items())
    if isinstance(value, list | tuple):
        return " | ".join(map(_flat, value))
    return "" if value is None else " ".join(str(value).split())


def excerpts(pack: Pack, remarks: Sequence[Remark]) -> dict[Remark, Picture]:
    """The page round each doubt, with its cell framed, where the pack still has that page."""
    from PIL import Image

    scans = scans_of(pack.file)
    spots = sorted(_spots(pack, remarks, scans), key=lambda pair: pair[1].picture)
    place = Place(pack.folder / INDEX)
    found: dict[Remark, Picture] = {}
    for name, own in groupby(spots, lambda pair: pair[1].picture):
        if (pack.folder / name).is_file():
            page = Image.open(io.BytesIO(load_picture(pack.file, Text.at(name, place)).data))
            found |= {remark: _excerpt(page, spot, place) for remark, spot in own}
    return found


def _spots(pack: Pack, remarks: Sequence[Remark], scans: Scans) -> Iterator[tuple[Remark, Spot]]:
    cells = {slot.address: slot.cell for slot in slots(pack) if slot.cell} if scans.pages else {}
    placed = {
        str(block.id): scans.blocks[block.id].placed(table)
        for block in pack.blocks
        if block.id in scans.blocks and (table := table_of(block))
    }
    for remark in (remark for remark in remarks if remark.kind in _DOUBTS):
        spot: Spot | None = None
        if at := next((at for at in remark.addresses if at in cells), None):
            spot = placed.get(at[0], {}).get((cells[at].row, cells[at].column))
        elif isinstance(remark.about, Erratum):
            whole = scans.blocks.get(remark.home, BlockSpots()).whole
            spot = scans.questions.get(remark.about.id or "") or next(iter(whole), None)
        if spot:
            yield remark, spot


def _excerpt(page: "Image", spot: Spot, place: Place) -> Picture:
    """With enough round it to show a cell's neighbours, by which the eye reads it."""
    from PIL import ImageDraw

    left, right = sorted(edge * page.width / 100 for edge in spot.box[::2])
    top, bottom = sorted(edge * page.height / 100 for edge in spot.box[1::2])
    line = max(min(bottom - top, page.height / 30), 4)
    x, y = max(left - 4 * line, 0), max(top - 1.2 * line, 0)
    ends = min(right + 4 * line, page.width), min(bottom + 1.2 * line, page.height)
    part = page.crop((x, y, *ends)).convert("RGB")
    # The frame stands off a little, so as to cover nothing of the cell.
    width = max(round(line / 12), 1)
    frame = (left - x - width, top - y - width, right - x + width, bottom - y + width)
    ImageDraw.Draw(part).rectangle(frame, outline=_FRAME, width=width)
    part.thumbnail((_PIXELS, _PIXELS))
    part.save(file := io.BytesIO(), "JPEG", quality=88)
    url = f"asset:{sha256(file.getvalue()).hexdigest()[:16]}"
    return Picture("The source", url, "image/jpeg", *part.size, place, file.getvalue())
