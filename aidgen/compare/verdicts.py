"""What a pack's table comes to against a source's: each cell, and the lines that only one has.

A source may be printed before the errata or after, so either edition may agree with it.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from aidgen.compare import texts
from aidgen.compare.align import Match, align
from aidgen.compare.charts import Entry, PackChart, PackEntry
from aidgen.findings import Place
from aidgen.model.base import Role
from aidgen.model.pack import Pack
from aidgen.notation.vocabulary import words_for
from aidgen.translation.labels import base_code

Verdict = Literal["same", "corrected", "reworded", "unclear", "differs"]


@dataclass(frozen=True)
class Judged:
    ours: PackEntry
    theirs: Entry
    verdict: Verdict


@dataclass(frozen=True)
class Lone:
    """A row or a column that only one side has. `near` is its label, or that of our line before."""

    match: Match
    noun: str
    near: PackEntry
    theirs: tuple[Entry, ...] = ()  # its cells or its label, if it is the source that has it


@dataclass(frozen=True)
class Amended:
    """What the errata account for, where the source is a printing from before them."""

    replaced: frozenset[Entry] = frozenset()  # the source's cells that agree only with the original
    held: frozenset[Entry] = frozenset()  # those that the original has a cell for
    added: frozenset[Place] = frozenset()  # the places of our texts that errata wrote
    in_order: bool = False  # the original has its lines in the source's order


def amended(match: Match, original: PackChart | None, pack: Pack) -> Amended:
    """`original` is our table before the errata, if it was there."""
    if original is None or _texts(original) == _texts(match.ours):
        return Amended()
    earlier = align(original, match.theirs)
    then, now = (
        {one.theirs for one in judge(own, Amended(), pack) if one.verdict == "same"}
        for own in (earlier, match)
    )
    return Amended(
        frozenset(then - now),
        frozenset(cell for cells in earlier.partners.values() for cell in cells),
        frozenset({e.place for e in match.ours.cells} - {e.place for e in original.cells}),
        not (earlier.body.moved or earlier.across.moved),
    )


def _texts(chart: PackChart) -> list[list[str]]:
    return [[entry.text for entry in row] for row in chart.rows]


def judge(match: Match, errata: Amended, pack: Pack) -> Iterator[Judged]:
    scanned, language = match.theirs.scanned, base_code(pack.front.language)
    judged = [
        Judged(ours, theirs, _verdict(ours, theirs, scanned, language))
        for ours, cells in match.partners.items()
        # A file that cannot merge cells leaves all but one part of a span empty.
        for theirs in [cell for cell in cells if cell.text] or cells[:1]
    ]
    agreed = {one.theirs for one in judged if one.verdict == "same"}
    for one in judged:
        if one.verdict == "same":
            yield one
        elif one.theirs in errata.replaced or _was(one.ours, one.theirs, pack):
            yield replace(one, verdict="corrected")
        elif one.theirs.read != "nothing" and not _is_layout(match, one.ours, one.theirs, agreed):
            yield one


def _verdict(ours: PackEntry, theirs: Entry, scanned: bool, language: str) -> Verdict:
    if ours.agrees(theirs) or (scanned and texts.misread(ours.text, theirs.text)):
        return "same"
    if _is_one_list(ours.text, theirs.text, language):
        return "same"
    if theirs.read != "all":
        return "unclear" if theirs.read == "unsurely" else "differs"
    mine, other = set(texts.words(ours.text)), set(texts.words(theirs.text))
    figures = [texts.figures(entry.text, language) for entry in (ours, theirs)]
    if not mine or not other or figures[0] != figures[1]:
        return "differs"
    is_wording = ours.slot.cell is None and ours.slot.role in (Role.PROSE, Role.WORDS)
    is_shortened = ours.is_header and (mine < other or other < mine)
    is_reworded = is_wording or is_shortened or texts.is_paraphrase(ours.text, theirs.text)
    return "reworded" if is_reworded else "differs"


def _is_one_list(ours: str, theirs: str, language: str) -> bool:
    """ "75, 80 or 87mm" is "75, 80, 87mm", though it is not "75, 80 and 87mm"."""
    if "," not in ours:
        return False
    last = rf"(?<=\d)(, \d+),? {words_for('or', language=language)} (?=\d)"
    pairs = ((ours, theirs), (theirs, ours))
    listed = ((one, re.sub(last, r"\1, ", one), other) for one, other in pairs)
    return any(plain != one and texts.same(plain, other) for one, plain, other in listed)


def _was(ours: PackEntry, theirs: Entry, pack: Pack) -> bool:
    """Whether the source is a printing between two corrections of this cell."""
    ids = {mark.erratum for mark in ours.slot.text.marks if mark.kind == "correction"}
    return any(e.id in ids and e.was and texts.same(e.was, theirs.text) for e in pack.errata)


def _is_layout(match: Match, ours: PackEntry, theirs: Entry, agreed: Collection[Entry]) -> bool:
    """A blank on one side only: where the other side's cell spans, or heads a group of columns."""
    labels = match.ours.rows[match.ours.header - 1][1:]
    spans = ours.slot.cell is not None and ours.slot.cell.rows > 1
    is_title = ours.is_header and (ours not in labels or spans)
    return (is_title or theirs in agreed) if not ours.text else is_title and not theirs.text


def lone_lines(matches: dict[Match, Amended]) -> Iterator[Lone]:
    """A table may be printed in parts, so a line is lone only if no match has a partner for it."""
    settled: set[Entry] = set()
    for match, errata in matches.items():
        settled.update(match.partners, errata.held, *match.partners.values())
    for match in {match.ours: match for match in reversed(matches)}.values():
        if match.ours.part == "grid":
            yield from _lone_in_ours(match, settled, matches[match])
    for match in {match.theirs: match for match in reversed(matches)}.values():
        yield from _lone_in_theirs(match, settled)


def _lone_in_ours(match: Match, settled: Collection[Entry], errata: Amended) -> Iterator[Lone]:
    """A source may leave out the header and the headings."""

    def is_lone(line: Sequence[Entry]) -> bool:
        filled = [entry for entry in line if entry.text and entry.place not in errata.added]
        return bool(filled) and not any(entry in settled for entry in filled)

    chart = match.ours
    rows = {r: row for r, row in enumerate(chart.rows) if not row[0].is_header}
    for r, row in rows.items():
        # A row's label may well stand in another part of the source, beside other columns.
        if r not in match.rows and is_lone(row[1:] if row[0] in settled else row):
            yield Lone(match, "row", row[0])
    for c, label in enumerate(chart.rows[max(chart.header - 1, 0)]):
        if is_lone([row[c] for row in rows.values()]):
            yield Lone(match, "column", label)


def _lone_in_theirs(match: Match, settled: Collection[Entry]) -> Iterator[Lone]:
    def is_lone(line: Sequence[Entry]) -> bool:
        filled = {cell for cell in line if cell.text}
        return 2 * len(filled.intersection(settled)) < len(filled)

    chart, rows = match.ours, match.layout.rows
    headers = [[cell.key for cell in row] for row in rows[: match.header]]
    parse = chart.parser("columns")

    def is_own_row(t: int, results: Sequence[Entry]) -> bool:
        """In the header, a line of odds or bands is; below it, all but the header printed again."""
        if t >= match.header:
            return [cell.key for cell in rows[t]] not in headers
        return len(set(results)) > 1 and all(texts.meaning(cell.text, parse) for cell in results)

    ours = {t: r for r, t in match.rows.items()}
    near = chart.rows[0][0]
    for t, row in enumerate(rows):
        # A heading has no results.
        results = [cell for cell in row if cell is not row[0]] if len(row) > 1 else row
        if t in ours:
            near = chart.rows[ours[t]][0]
        elif is_lone(results) and is_own_row(t, results):
            yield Lone(match, "row", near, tuple(dict.fromkeys(row)))
    if chart.part != "grid":
        return
    ours, body = {u: c for c, u in match.columns.items()}, [t for t in ours if t >= match.header]
    labels = chart.rows[max(chart.header - 1, 0)]
    near = labels[0]
    for u, top in enumerate(rows[max(match.header - 1, 0)]):
        if u in ours:
            near = labels[ours[u]]
        elif is_lone([rows[t][u] for t in body]):
            yield Lone(match, "column", near, (top,))
