"""What a proof says: its cover, and for each block its parts, its remarks and its chances."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

from aidgen.checks.against import Comparison
from aidgen.checks.report import Report
from aidgen.checks.summary import prose_evidence
from aidgen.findings import counted
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, Slot, slots
from aidgen.model.table import table_of
from aidgen.model.text import Text
from aidgen.proof.chances import Chart, tallies
from aidgen.proof.marking import Marker, Marks, facing, flags, is_checkable
from aidgen.proof.pen import Pen
from aidgen.proof.remarks import Remark, remarks_table
from aidgen.proof.sources import beside_passages, beside_source, source_alone
from aidgen.proof.tables import TEXT_SIZE, TICK_WIDTH, Group, Ruled, side_by_side
from aidgen.sheet.content.paras import BOLD, HEAVY, Para, Run
from aidgen.sheet.content.pictures import Picture
from aidgen.sheet.content.writer import Writer, entry
from aidgen.sheet.panels import block_panel
from aidgen.sheet.parts import Box, Part, Ruler

MOST_FLAGS = 24  # in a line of the contents; each is in its block's own list
NO_DICE = 'Its chances are not charted: declare the dice, as "rows: {kind: roll, dice: 1d6}".'
CONTENTS = ("Block", "Cells and figures", "Not checked", "Remarks", "Page")


@dataclass(frozen=True)
class Cover:
    title: Para
    facts: Para
    totals: Counter[str]  # of each kind of remark, and of what is `checkable` and `unchecked`
    contents: Ruled
    fingerprint: str

    def paras(self) -> Iterator[Para]:
        yield from (self.title, self.facts, *self.contents.texts())


@dataclass(frozen=True, eq=False)
class Section:
    anchor: str
    title: Para
    caption: Para | None
    groups: tuple[Group, ...]
    style: str = ""

    def paras(self) -> Iterator[Para]:
        yield from filter(None, (self.title, self.caption))
        yield from (para for group in self.groups for para in group.paras())


@dataclass(frozen=True)
class Proof:
    """`writers` has one for each language, the source's first."""

    writers: Sequence[Writer]
    report: Report
    comparison: Comparison | None
    remarks: Sequence[Remark]
    excerpts: Mapping[Remark, Picture]
    pen: Pen

    @cached_property
    def marks(self) -> Marks:
        return Marks(self.remarks, self.report)

    def cover(self) -> Cover:
        writer, pen = self.writers[0], self.pen
        pack, totals = writer.pack, Counter(remark.kind for remark in self.remarks)
        boxes = [
            pen.box(name, 0, column, "head", "left" * (name in ("Block", "Remarks")))
            for column, name in enumerate(CONTENTS)
        ]
        for row, block in enumerate(pack.blocks, 1):
            shades = [self.marks.shade(slot) for slot in _checkable(block)]
            bare = shades.count("unchecked")
            totals.update(checkable=len(shades), unchecked=bare)
            own = [remark for remark in self.remarks if remark.home == block.id]
            more = (Run(f" and {len(own) - MOST_FLAGS} more"),) * (len(own) > MOST_FLAGS)
            boxes += (
                Box((writer.plain(block.title, BOLD),), row, 0, role="link", style="left"),
                pen.box(str(len(shades) or "–"), row, 1, "count"),
                pen.box(str(bare or "–"), row, 2, "count", "unchecked" * bool(bare)),
                Box((Para(flags(own[:MOST_FLAGS])[1:] + more),), row, 3, style="left"),
                Box((), row, 4, role="folio"),
            )
        free = pen.width - 130 - TICK_WIDTH
        widths = (free * 0.42, 50, 48, free * 0.58, 32)
        anchors = tuple(map(_anchor, range(len(pack.blocks))))
        return Cover(
            writer.plain(pack.front.title, HEAVY),
            pen.para(" · ".join(self._facts()), kind="facts"),
            totals,
            Ruled(tuple(boxes), 1, "contents", widths=widths, anchors=anchors),
            fingerprint(self.writers[-1].pack),
        )

    def _facts(self) -> Iterator[str]:
        pack = self.writers[-1].pack
        yield pack.id
        if pack.edition == "original" or any(erratum.operation for erratum in pack.errata):
            yield f"{pack.edition} edition"
        if pack.edition == "corrected" and (dates := [e.date for e in pack.errata if e.date]):
            yield f"errata to {max(dates)}"
        yield " beside ".join(writer.label("language") for writer in self.writers)
        if translator := pack.translator:
            state = "reviewed" if translator.reviewed else "not reviewed"
            yield f"translation: {translator.credit or 'no credit'} ({state})"
        source = self.comparison and self.comparison.name
        yield f"compared with {source}" if source else "no source document given"

    def sections(self) -> Iterator[Section]:
        yield self._front()
        yield from map(self._block, range(len(self.writers[0].pack.blocks)))
        if self.comparison and self.comparison.lacking:
            groups = []
            for table in self.comparison.lacking:
                heading = self.pen.heading(" · ".join(filter(None, (table.title, table.at()))))
                first, *rest = source_alone(table, self.pen)
                groups += [Group((first,), (heading,)), *(Group((piece,)) for piece in rest)]
            title = self.pen.para("Tables of the source that the pack lacks", kind="title")
            yield Section("lacking", title, None, tuple(groups))

    def _front(self) -> Section:
        writers = self.writers
        markers = [Marker(self.marks, writer.pack) for writer in writers]
        groups = (
            Group((facing(map(self._masthead, writers), markers, self.pen.width),)),
            *self._values([writer.pack.front.values for writer in writers], writers, markers),
            *self._remarks(FRONT, writers),
        )
        return Section("pack", self.pen.para("The whole pack", kind="title"), None, groups)

    def _masthead(self, writer: Writer) -> Iterator[Para]:
        language = f": {writer.label('language')}" * (len(self.writers) > 1)
        yield self.pen.heading(f"Masthead and footer{language}")
        for slot in slots(writer.pack):
            if slot.address[0] == FRONT and slot.role is Role.WORDS:
                yield writer.plain(slot.text)

    def _block(self, number: int) -> Section:
        # The proof keeps a table as it is typed, which is how its source and its addresses run.
        blocks = [writer.pack.blocks[number].but(layout=Text("auto")) for writer in self.writers]
        writers = [replace(w, block=block) for w, block in zip(self.writers, blocks, strict=True)]
        markers = [Marker(self.marks, block) for block in blocks]
        panels = [block_panel(block, (), w) for block, w in zip(blocks, writers, strict=True)]
        bars = [[p for p in (panel.title, panel.caption) if p] for panel in panels]
        titles = [
            [self.pen.heading(writer.label("language")), *(replace(p, kind="text") for p in bar)]
            for writer, bar in zip(writers, bars, strict=True)
        ]
        lead = (facing(titles, markers, self.pen.width),) if len(panels) > 1 else ()
        versions = zip(*(panel.parts for panel in panels), strict=True)
        first, *rest = [g for parts in versions for g in self._part(parts, markers)] or [Group()]
        verdicts = self.comparison.prose.verdicts[blocks[0].id] if self.comparison else []
        groups = (
            replace(first, above=(self._evidence(blocks[0]),), tables=lead + first.tables),
            *rest,
            *self._values([block.values for block in blocks], writers, markers),
            *beside_passages(verdicts, self.marks, self.pen),
            *self._remarks(blocks[0].id, writers),
            *self._charts(blocks[0]),
        )
        title, *caption = (markers[0].flagged([para])[0] for para in bars[0])
        return Section(_anchor(number), title, next(iter(caption), None), groups, panels[0].style)

    def _part(self, versions: Sequence[Part], markers: Sequence[Marker]) -> list[Group]:
        """One part in each language. Unless it is a table or prose, it is drawn above its words."""
        pen, part = self.pen, versions[0]
        if not part.tabled():
            ruler = Ruler(pen.setter, TEXT_SIZE)
            figures = () if part.flows else tuple(part.figures(ruler, pen.width / TEXT_SIZE))
            words = facing((version.texts() for version in versions), markers, pen.width)
            return [Group((words,) if words.boxes else (), figures=figures)]
        panes = [m.pane(version.tabled()) for version, m in zip(versions, markers, strict=True)]
        names = [w.label("language") for w in self.writers] if len(panes) > 1 else ["The pack"]
        tables: list[Ruled] = []
        if self.comparison:
            tables += beside_source(panes[0], names[0], self.comparison, markers[0], pen)
        if len(panes) > 1 or not tables:
            tables[:0] = side_by_side(panes, names, pen)
        return [Group((table,)) for table in tables]

    def _values(
        self,
        versions: Sequence[Mapping[Text, Text]],
        writers: Sequence[Writer],
        markers: Sequence[Marker],
    ) -> Iterator[Group]:
        def lines(values: Mapping[Text, Text], writer: Writer) -> Iterator[Para]:
            yield self.pen.heading("Named values")
            for name, value in values.items():
                body = (Run(writer.show(f"{{{name}}}"), "ref"),)
                yield entry(writer.literal(value, bold=True), body, value)

        if versions[0]:
            yield Group((facing(map(lines, versions, writers), markers, self.pen.width),))

    def _remarks(self, home: str, writers: Sequence[Writer]) -> Iterator[Group]:
        if own := [remark for remark in self.remarks if remark.home == home]:
            heading = self.pen.heading("Findings, errata and doubts")
            yield Group((remarks_table(own, self.excerpts, writers, self.pen),), (heading,))

    def _charts(self, block: Block) -> Iterator[Group]:
        table = table_of(block)
        found = list(tallies(self.writers[0].pack, table)) if table else []
        for number, tally in enumerate(found):
            # Alternative headers over one body would each give the same chart.
            if all(tally.columns != earlier.columns for earlier in found[:number]):
                yield from Chart(block, tally, self.pen).groups()
        axes = (block.rows, block.columns)
        if table and any(a.kind == "odds" for a in axes) and not any(a.dice for a in axes):
            yield Group(above=(self.pen.para(NO_DICE, kind="aside"),))

    def _evidence(self, block: Block) -> Para:
        evidence = [
            e for own in self.report.coverage if own.block == block.id for e in own.evidence
        ]
        sentences = []
        for noun, in_grid in (("cell", True), ("figure", False)):
            own = [slot for slot in _checkable(block) if bool(slot.cell) == in_grid]
            at = {slot.address for slot in own}
            said = [f"{n} against {e.source}" for e in evidence if (n := len(e.covered & at))]
            if bare := sum(self.marks.shade(slot) == "unchecked" for slot in own):
                said.append(f"{bare} with no evidence" if said else "no evidence")
            sentences += [f"{counted(len(own), noun)}: {', '.join(said)}."] if own else []
        coverage = (own for own in self.report.coverage if own.block == block.id and own.prose)
        sentences += (f"{prose_evidence(own)}." for own in coverage)
        words = " ".join(sentences) or "Words only, compared with nothing."
        place = block.id.place.seen_from(self.pen.folder)
        return self.pen.para(f"{block.id} · {place} · {words}", kind="evidence")


def _anchor(number: int) -> str:
    return f"block-{number + 1}"


def _checkable(block: Block) -> list[Slot]:
    return list(filter(is_checkable, slots(block)))


def fingerprint(pack: Pack) -> str:
    """Changes with any text of the pack, so that a signature is for this version alone."""
    texts = [(slot.address, str(slot.text), slot.text.shown) for slot in slots(pack)]
    spans = [block.grid.typed(lambda _: "") for block in pack.blocks if block.grid]
    digest = sha256(ascii((texts, spans)).encode()).hexdigest()
    return f"{digest[:4]}-{digest[4:8]}-{digest[8:12]}"
