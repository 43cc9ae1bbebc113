"""What the errata say on a sheet: a line for each, in the card's words and never the format's."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from aidgen.model.base import Role
from aidgen.model.erratum import Erratum
from aidgen.model.prose import fill_values, without_markup
from aidgen.model.slots import slots
from aidgen.model.text import Mark, Text
from aidgen.sheet.content.paras import Para, Run
from aidgen.sheet.content.writer import SIGNS, Writer

LONGEST_SUBJECT = 80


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
    kind, verb = first.mark_kind, first.about.verb
    runs: list[Run] = []
    if quoted := _quoted(first, writer):
        runs.append(Run(writer.show(f" {quoted}{'.' * (quoted[-1] not in '.…!?')}")))
    reasons = tuple(erratum.why for erratum in errata if erratum.why is not None)
    for why in reasons:
        runs += (Run(" "), *writer.line(why))
    leads = [verb if runs else "corrected-alone"]
    if first.authority == "house" and first.operation:
        leads = ["house-rule", *leads * (verb != "correction")]
    lead = " ".join(map(writer.label, leads))
    runs.insert(0, Run(lead if runs else lead.rstrip(":. \xa0") + ".", "lead", bold=True))
    if first.source is not None and kind != "assumption":
        dated = first.date and first.date.shown not in first.source
        runs += writer.reference(
            Text(f"{first.source.shown}, {first.date}") if dated else first.source
        )
    marker = (Run(SIGNS[kind], "lead", bold=True),) if kind in SIGNS else ()
    return Para(
        tuple(runs), "question" if kind == "question" else "notice", marker, sources=reasons
    )


def _as_printed(quote: Text, erratum: Erratum, writer: Writer) -> str:
    """Notation is in the sheet's words, and prose has no markup. A cell's stars are its own."""
    mark = Mark(erratum.mark_kind, erratum.id or "")
    marked = (
        (slot for slot in slots(writer.block) if mark in slot.text.marks) if writer.block else ()
    )
    for slot in marked:
        if slot.role is Role.FIGURE and slot.address[1] != "values":
            return writer.notation(quote)
        if slot.role is Role.PROSE:
            return without_markup(quote.shown)
    return quote.shown


def _quoted(erratum: Erratum, writer: Writer) -> str:
    """A long replacement is left to its mark, but what is gone has none, and must be named."""
    was, now, about = erratum.was, erratum.now, erratum.about
    if about.quotes and was is not None and now is not None:
        both = (_as_printed(text, erratum, writer).strip() or "…" for text in (was, now))
        return fill_values(" → ".join(both), writer.values)
    # A translation brings its own words for it, among the labels.
    name = about.subject and writer.label.words.get(f"subject of {erratum.id}", about.subject)
    words = fill_values(without_markup(name), writer.values)
    return shorten(words, LONGEST_SUBJECT, placeholder="…", break_on_hyphens=False)
