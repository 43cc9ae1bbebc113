"""What the errata say on a sheet: a line for each, under its own block or apart from all."""

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten

from aidgen.errata.written import LONGEST_QUOTED, subject
from aidgen.model.erratum import Erratum
from aidgen.model.prose import fill_values
from aidgen.model.text import Text
from aidgen.sheet.content.paras import Para, Run
from aidgen.sheet.content.writer import SIGNS, Writer

_DONE = {"add": "added", "append": "added", "remove": "removed", "move": "moved"}


def notices(errata: Sequence[Erratum], writer: Writer) -> Iterator[Para]:
    """Corrections and clarifications, then all assumptions as one, then the open questions."""
    printed = [erratum for erratum in errata if erratum.print]
    for erratum in printed:
        if erratum.mark_kind == "clarification" or (erratum.operation and writer.marks):
            yield _notice([erratum], writer)
    if assumptions := [erratum for erratum in printed if erratum.mark_kind == "assumption"]:
        yield _notice(assumptions, writer)
    yield from (_notice([e], writer) for e in printed if e.mark_kind == "question")


def _notice(errata: Sequence[Erratum], writer: Writer) -> Para:
    first = errata[0]
    kind = first.mark_kind
    leads = ["house-rule"] if first.authority == "house" and kind == "correction" else []
    if first.operation in _DONE:
        leads.append(_DONE[first.operation])
    words = (writer.label(name) for name in leads or [kind])
    runs = [Run(" ".join(words), "lead", bold=True)]
    if quoted := _quoted(first, writer):
        runs.append(Run(writer.show(f" {quoted}{'.' * (quoted[-1] not in '.…!?')}")))
    reasons = tuple(erratum.why for erratum in errata if erratum.why is not None)
    for why in reasons:
        runs += (Run(" "), *writer.line(why))
    if first.source is not None and kind != "assumption":
        dated = first.date and first.date.shown not in first.source
        runs += writer.reference(
            Text(f"{first.source.shown}, {first.date}") if dated else first.source
        )
    marker = (Run(SIGNS[kind], "lead", bold=True),) if kind in SIGNS else ()
    return Para(
        tuple(runs), "question" if kind == "question" else "notice", marker, sources=reasons
    )


def _quoted(erratum: Erratum, writer: Writer) -> str:
    """A long replacement is left to its mark, but what is gone has none, and must be named."""
    values = writer.pack.values(writer.block) if writer.block else writer.pack.front.values
    was, now = erratum.was, erratum.now
    if was is not None and now is not None:
        both = f"{was.shown.strip() or '…'} → {now.shown.strip() or '…'}"
        return fill_values(both, values) if len(was + now) <= LONGEST_QUOTED else ""
    # A translation brings its own words for it, among the labels.
    name = writer.label.words.get(f"subject of {erratum.id}") or subject(erratum)
    words = re.sub(r"\*\*(\w[^*]*)\*\*", r"\1", fill_values(name, values))
    return shorten(words, 2 * LONGEST_QUOTED, placeholder="…", break_on_hyphens=False)
