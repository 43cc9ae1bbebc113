"""The source document's tables: each beside the pack's, or alone if the pack lacks it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from aidgen.checks.against import Comparison
from aidgen.compare.align import Match
from aidgen.compare.charts import Chart, Entry
from aidgen.compare.verdicts import Judged
from aidgen.findings import Address
from aidgen.proof.marking import Marker, alignment, flags
from aidgen.proof.pen import Pen
from aidgen.proof.tables import Ruled, pane_of, side_by_side
from aidgen.sheet.parts import Box
from aidgen.sheet.parts.grid import WORDY
from aidgen.sheet.parts.matrix import Matrix


def beside_source(
    pane: Matrix, name: str, comparison: Comparison, marker: Marker, pen: Pen
) -> Iterator[Ruled]:
    """A table of the pack beside each table of the source that its cells were compared with."""
    addresses = {slot.address for slot in marker.slots_of(pane.texts()) if slot.cell}
    for match, judged in comparison.judged.items():
        if any(one.ours.address in addresses for one in judged):
            boxes = (*_partners(judged, pane, marker, pen), *_extras(match, pane, pen))
            turned = "" if match.layout is match.theirs else ", laid out as the pack is"
            names = (name, f"Source: {match.theirs.at()}{turned}")
            yield from side_by_side((pane, Matrix(boxes, pane.header)), names, pen)


def _partners(judged: Sequence[Judged], pane: Matrix, marker: Marker, pen: Pen) -> Iterator[Box]:
    """The source's cells in the pack's order."""
    partners: dict[Address, list[Judged]] = defaultdict(list)
    for one in judged:
        partners[one.ours.address].append(one)
    for box in pane.boxes:
        found = [slot for slot in marker.slots_of(box.paras) if slot.cell]
        own = [one for slot in found for one in partners.get(slot.address, ())]
        text = " | ".join(dict.fromkeys(one.theirs.text for one in own))
        is_absent = not own and box.role in ("cell", "label") and any(s.text for s in found)
        para = pen.para("none" if is_absent else text, bold=box.role != "cell")
        style = alignment(box) + " absent" * is_absent
        if any(one.verdict != "same" for one in own):
            para = replace(para, runs=para.runs + flags(marker.marks.on(found)))
            style += f" {marker.outline(box.paras)}"
        yield replace(box, paras=(para,), style=style)


def _extras(match: Match, matrix: Matrix, pen: Pen) -> Iterator[Box]:
    """What only the source has, which comes after."""
    source, above = match.layout, matrix.header - match.ours.header
    rows = {t: r + above for r, t in match.rows.items()}
    columns = {u: c for c, u in match.columns.items()}
    more_rows = [t for t in range(match.header, len(source.rows)) if t not in rows]
    more_columns = [u for u in range(len(source.rows[0])) if u not in columns]
    rows |= {t: matrix.height + n for n, t in enumerate(more_rows)}
    columns |= {u: matrix.width + n for n, u in enumerate(more_columns)}
    for t, r in rows.items():
        for u, c in columns.items():
            if t in more_rows or u in more_columns:
                role = "head" if r < matrix.header else "cell" if c else "label"
                yield pen.box(source.rows[t][u].text, r, c, role, "extra")


def source_alone(table: Chart[Entry], pen: Pen) -> list[Ruled]:
    wordy = {c for cell, (r, c) in table.cells.items() if len(cell.text) > WORDY and r}
    boxes = []
    for cell, (r, c) in table.cells.items():
        role = "head" if r < table.header else "cell" if c else "label"
        rows, columns = sum(row[c] is cell for row in table.rows), table.rows[r].count(cell)
        style = "left" if c in wordy and columns == 1 else ""
        boxes.append(replace(pen.box(cell.text, r, c, role, style), rows=rows, columns=columns))
    return side_by_side([pane_of(boxes)], [""], pen)
