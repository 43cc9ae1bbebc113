"""What the errata say on a sheet: a line for each, in the card's words and never the format's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from textwrap import shorten

from aidgen.model.base import Role
from aidgen.model.erratum import Erratum
from aidgen.model.inline import Inline, spoken
from aidgen.model.prose import fill_values, without_markup
from aidgen.model.slots import slots
from aidgen.model.text import Mark, Text
from aidgen.notation.sentences import sentence_ends
from aidgen.sheet.content.paras import Para, Run, Runs
from aidgen.sheet.content.writer import SIGNS, Writer
from aidgen.sheet.settings import Settings

LONGEST_SUBJECT = 80
SHORT_REASON, LONGEST_SENTENCE = 110, 200  # characters
STRIP_SHARE = 0.15  # of a side, the most that one block's notes may take at its foot
STRIP_LINE = 70  # characters, which even a shorter note takes the room of


def notices(errata: Sequence[Erratum], writer: Writer) -> Iterator[Para]:
    """Corrections and clarifications, then all assumptions as one, then the open questions."""
    printed = [erratum for erratum in errata if erratum.print and writer.notes != "none"]
    for erratum in printed:
        if erratum.mark_kind == "clarification" or (erratum.operation and writer.marks):
            yield _notice([erratum], writer)
    if assumptions := [erratum for erratum in printed if erratum.mark_kind == "assumption"]:
        yield _notice(assumptions, writer)
    yield from (_notice([e], writer) for e in printed if e.mark_kind == "question")


def strip_room(settings: Settings) -> int:
    """In characters, each of which takes about half a square of the type's size."""
    return int(STRIP_SHARE * settings.width * settings.height / (0.55 * settings.min_size**2))


def for_strip(lines: Sequence[Para], title: Text, writer: Writer, room: int) -> tuple[Para, ...]:
    """The lines, each led by its block's title; or none, if there is not room for them all."""
    name = Run(f"{writer.show(title.shown)} · ", bold=True)
    led = tuple(
        replace(line, runs=(name, *line.runs), kind="note", marker=line.marker or (Run("•"),))
        for line in lines
    )
    return led if sum(max(len(line.text), STRIP_LINE) for line in led) <= room else ()


def unplaced(errata: Iterable[Erratum], printed: Iterable[Para], writer: Writer) -> list[Mark]:
    """Marks for the entries that no printed text bears: about a whole block, or what is gone."""
    if writer.notes != "marks" or writer.block is None:
        return []
    block = writer.block
    texts = [text for para in printed for text in para.sources]
    texts += (*writer.values.values(), *block.print_as.values())
    texts += (text for color in block.colors for text in (color.fill, color.ink) if text)
    placed = {mark.erratum for text in texts for mark in text.marks}
    return [Mark(e.mark_kind, e.id or "") for e in errata if e.print and e.id not in placed]


def _opening(runs: Runs) -> Runs:
    """As many whole sentences as make a short line, or else the start of the first."""
    text = "".join(run.text for run in runs)
    ends = [*(end for end, _ in sentence_ends(text)), len(text)]
    cut = max((end for end in ends if end <= SHORT_REASON), default=ends[0])
    if is_cut_short := cut > LONGEST_SENTENCE:
        cut = max(text.rfind(" ", 0, LONGEST_SENTENCE), SHORT_REASON)
    kept = []
    for run in runs:
        if cut > 0 or run.style.startswith("mark"):
            kept.append(run._replace(text=run.text[:cut]) if cut > 0 else run)
        cut -= len(run.text)
    return (*kept, *[Run("…")] * is_cut_short)


def _notice(errata: Sequence[Erratum], writer: Writer) -> Para:
    first = errata[0]
    kind, verb = first.mark_kind, first.about.verb
    runs: list[Run] = []
    if quoted := _quoted(first, writer):
        runs.append(Run(writer.show(f" {quoted}{'.' * (quoted[-1] not in '.…!?')}")))
    reasons = tuple(erratum.why for erratum in errata if erratum.why is not None)
    # An assumption or a clarification is itself a rule to play by, and so is never shortened.
    is_told = quoted and (first.about.quotes or verb != "correction")
    is_brief = writer.notes == "marks" and kind in SIGNS
    for why in () if is_brief and is_told else reasons:
        runs += (Run(" "), *(_opening(writer.line(why)) if is_brief else writer.line(why)))
    leads = [verb if runs else "corrected-alone"]
    if first.authority == "house" and first.operation:
        leads = ["house-rule", *leads * (verb != "correction")]
    lead = " ".join(map(writer.label, leads))
    runs.insert(0, Run(lead if runs else lead.rstrip(":. \xa0") + ".", "lead", bold=True))
    if first.source is not None and kind != "assumption" and not is_brief:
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
        if isinstance(slot.text, Inline):
            return spoken(quote.shown)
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
