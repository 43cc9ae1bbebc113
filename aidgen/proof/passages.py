"""Each sentence of the card that has a figure, beside the passage that it restates."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from aidgen.checks.prose.findings import excerpt
from aidgen.checks.prose.judge import Verdict
from aidgen.checks.prose.mentions import Mention
from aidgen.proof.marking import Marks, flags
from aidgen.proof.pen import Pen
from aidgen.proof.tables import TICK_WIDTH, Group, Ruled
from aidgen.sheet.content.paras import Para, Run
from aidgen.sheet.parts import Box

_CARD_SHARE = 0.42  # of the page's width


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
