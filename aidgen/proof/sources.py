"""The source beside the pack: each of its tables, and the passage that a sentence restates."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from aidgen.checks.against import Comparison
from aidgen.checks.prose.findings import excerpt
from aidgen.checks.prose.judge import Verdict
from aidgen.checks.prose.mentions import Mention
from aidgen.compare.align import Match
from aidgen.compare.charts import Chart, Entry
from aidgen.compare.verdicts import Judged
from aidgen.findings import Address
from aidgen.proof.marking import Marker, Marks, alignment, flags
from aidgen.proof.pen import Pen
from aidgen.proof.tables import TICK_WIDTH, Group, Ruled, pane_of, side_by_side
from aidgen.sheet.content.paras import Para, Run
from aidgen.sheet.parts import Box
from aidgen.sheet.parts.grid import WORDY
from aidgen.sheet.parts.matrix import Matrix

_CARD_SHARE = 0.42  # of the page's width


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


def beside_passages(verdicts: Sequence[Verdict], marks: Marks, pen: Pen) -> Iterator[Group]:
    """A bare cell with no passage is left out: it is shaded in its table."""
    boxes = [pen.box("The pack", 0, 0, "head", "left"), pen.box("The source", 0, 1, "head", "left")]
    rows = (list(own) for _, own in groupby(verdicts, lambda verdict: verdict.statement))
    shown = [own for own in rows if not own[0].statement.labels or any(v.found for v in own)]
    for row, own in enumerate(shown, 1):
        outline = "has-warning" * any(verdict.difference for verdict in own)
        boxes += (
            Box(tuple(_ours(own, marks, pen)), row, 0, role="line", style=outline),
            Box(tuple(_theirs(own, pen)), row, 1, role="line", style=outline),
        )
    if shown:
        free = pen.width - TICK_WIDTH
        widths = (free * _CARD_SHARE, free * (1 - _CARD_SHARE))
        table = Ruled(tuple(boxes), 1, "list passages", widths=widths)
        yield Group((table,), (pen.heading("Figures beside the source's prose"),))


def _ours(verdicts: Sequence[Verdict], marks: Marks, pen: Pen) -> Iterator[Para]:
    statement = verdicts[0].statement
    runs = _marked(statement.text, [(v.claim.mention, _style(v)) for v in verdicts], pen)
    holders = [s for v in verdicts if v.difference for s in (v.claim.slot, statement.slot)]
    beside = f"  {excerpt(statement.beside, '')}" * statement.needs_beside
    yield pen.para(*runs, pen.run(beside, "ref"), *flags(marks.on(holders)))


def _theirs(verdicts: Sequence[Verdict], pen: Pen) -> Iterator[Para]:
    found = [(verdict.found, _style(verdict)) for verdict in verdicts if verdict.found]
    for passage in dict.fromkeys(one.passage for one, _ in found):
        own = [(one.mention, style) for one, style in found if one.passage is passage]
        text, line = excerpt(passage.text, own[0][0].typed), passage.line
        where = line.where or f"line {line.place.line}" * bool(line.place.line)
        place = ", ".join(filter(None, (line.place.file.name if line.place.file else "", where)))
        yield pen.para(*_marked(text, own, pen), pen.run(f"  {place}", "ref"))
    notes = ["An erratum has changed this since."] * any(v.corrected for v in verdicts)
    if lost := dict.fromkeys(v.claim.mention.typed for v in verdicts if not v.found):
        notes.append(f"No passage was found for {', '.join(lost)}.")
    yield from (pen.para(note, kind="aside") for note in notes)


def _style(verdict: Verdict) -> str:
    return "differs" if verdict.difference else "" if verdict.found else "unchecked"


def _marked(text: str, mentions: Iterable[tuple[Mention, str]], pen: Pen) -> Iterator[Run]:
    """The text with these figures in bold. One that was respelt for reading stays plain."""
    spans: dict[tuple[int, int], str] = {}
    for mention, style in mentions:
        places = [found.span() for found in re.finditer(mention.pattern, text, re.I)]
        if span := next(iter(places[mention.repeat :]), None):
            spans[span] = spans.get(span) or style
    done = 0
    for (start, end), style in sorted(spans.items()):
        if start >= done:
            yield from (pen.run(text[done:start]), pen.run(text[start:end], style, bold=True))
            done = end
    yield pen.run(text[done:])
