"""A whole pack against source documents: the findings, and the evidence that they are."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aidgen.checks.copies import copied_source
from aidgen.checks.mismatch import cell_findings, evidence_of, line_finding, order_findings
from aidgen.checks.prose.book import Line
from aidgen.checks.prose.findings import ProseComparison
from aidgen.checks.report import Coverage, Report, Trial
from aidgen.compare.align import Match, align
from aidgen.compare.charts import (
    Chart,
    Entry,
    PackChart,
    Read,
    chart_of,
    charts_of,
    printed,
    with_spans,
)
from aidgen.compare.tables import Given, match_tables, read_given
from aidgen.compare.verdicts import Judged, amended, judge, lone_lines
from aidgen.errata.apply import apply_errata
from aidgen.files.paths import PathName
from aidgen.findings import (
    AidgenError,
    Finding,
    Place,
    counted,
    error,
    in_order,
    short_path,
    warning,
)
from aidgen.intake import document
from aidgen.intake.draft.retyped import restore_retyped
from aidgen.intake.markup import literal
from aidgen.intake.sources import read_document
from aidgen.model.base import Role
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, slots
from aidgen.model.table import table_of
from aidgen.pack.read import read_pack


@dataclass(frozen=True)
class Comparison:
    name: str  # of the files
    judged: dict[Match, list[Judged]]
    lacking: tuple[Chart[Entry], ...]  # the source's tables that the pack does not have
    findings: tuple[Finding, ...]  # about tables
    prose: ProseComparison

    def added_to(self, report: Report) -> Report:
        """No open question answers a table's findings: it says that a cell is as the source is."""
        coverage = {block.block: block for block in report.coverage}
        for match, judged in self.judged.items():
            if block := coverage.get(match.ours.block.id):
                more = evidence_of(judged, "source", f"source {match.theirs.at()}")
                coverage[block.block] = replace(block, evidence=(*block.evidence, *more))
        names = (FRONT, *self.prose.verdicts)
        blocks = (self.prose.covering(coverage.get(n, Coverage(n, (), (), ()))) for n in names)
        return replace(
            report,
            findings=in_order([*report.findings, *self.findings, *self.prose.standing]),
            answered=(*report.answered, *self.prose.answers.values()),
            coverage=tuple(block for block in blocks if block.prose or block.block in coverage),
        )

    def noticing(self, trials: Iterable[Trial]) -> Iterator[Trial]:
        """The audit's trials, with the source as the witness of those that it alone notices."""
        judged = (one for own in self.judged.values() for one in own)
        agreed = {one.ours.address: one for one in judged if one.verdict == "same"}
        for trial in trials:
            one = None if trial.noticed_by else agreed.get(trial.at)
            if (one and not replace(one.ours, text=trial.now, others=()).agrees(one.theirs)) or (
                not trial.noticed_by and self.prose.notices(trial)
            ):
                yield replace(trial, noticed_by="source")
            else:
                yield trial


def compare_files(pack: Pack, files: PathName | Iterable[PathName], pair: Given = ()) -> Comparison:
    """Raises `AidgenError` if a file cannot be read."""
    names = [files] if isinstance(files, str | os.PathLike) else files
    paths = list(dict.fromkeys(map(Path, names)))
    original = read_pack(pack.file)
    _refuse_own(original, paths)
    parts: list[Chart[Entry] | Line] = []
    findings: list[Finding] = []
    for path in paths:
        if path.is_dir() or path.suffix.lower() in (".yaml", ".yml"):
            parts += _edition(path)
            continue
        source = read_document(path)
        if copy := copied_source(pack, path, source.data):
            findings.append(copy)
            continue
        parts += (own for part in source.parts for own in _parts(path, part))
        findings += (_unread(_entry(what, path, where)) for where, what in source.skipped)
    tables = [part for part in parts if isinstance(part, Chart)]
    written = {chart.name: chart for chart in charts_of(original)}
    matches = _pair_tables(pack, tables, pair)
    errata = {match: amended(match, written.get(match.ours.name), pack) for match in matches}
    judged = {match: list(judge(match, errata[match], pack)) for match in matches}
    findings += _pair_findings(matches, tables)
    for match in matches:
        findings += order_findings(match, errata[match])
        findings += cell_findings(match, judged[match])
    lacking = _lacking(tables, matches)
    findings += (*map(line_finding, lone_lines(errata)), *map(_missing, lacking))
    name = ", ".join(map(short_path, paths))
    settled = [one for own in judged.values() for one in own]
    prose = ProseComparison(pack, original, list(_lines(parts, matches)), settled)
    if matches or prose.found_any:
        findings += _not_compared(pack, name, matches)
    else:
        findings.append(_nothing(pack, paths, tables))
    return Comparison(name, judged, lacking, in_order(findings), prose)


def _refuse_own(pack: Pack, paths: Sequence[Path]) -> None:
    files = {pack.file, *(block.id.place.file for block in pack.blocks)}
    own = {os.path.realpath(file) for file in files if file}
    for path in paths:
        if os.path.realpath(path / pack.file.name if path.is_dir() else path) in own:
            message = "this is the pack's own file, and nothing is checked against itself."
            mend = "Name the document that the pack was taken from."
            raise AidgenError(error("option", message, Place(path), mend))


def _edition(path: Path) -> Iterator[Chart[Entry] | Line]:
    """Another pack, as the source: its tables and its prose, with its errata applied."""
    pack = apply_errata(read_pack(path))
    for block in pack.blocks:
        yield Line(Entry(block.title, block.title.place), 1)
        if table := table_of(block):
            yield chart_of(table, pack)
        for slot in slots(block.but(grid=None)):
            if slot.role is Role.PROSE:
                words = printed(slot.text, pack.values(block), pack.front.language, markers=False)
                yield Line(Entry(words, slot.text.place))


def _parts(path: Path, part: document.Part) -> Iterator[Chart[Entry] | Line]:
    if not isinstance(part, document.Table):
        entry = _entry(literal(part.text), path, part.where)
        yield Line(entry, part.level if isinstance(part, document.Heading) else None)
        return
    if part.title:
        yield Line(_entry(part.title, path, part.where), part.level)
    yield _chart(path, part)


def _lines(parts: Iterable[Chart[Entry] | Line], matches: Sequence[Match]) -> Iterator[Line]:
    """The book's prose, and the rows that a card may put in words.

    Those are all of a table that the pack lacks, and the named rows of one that it has.
    """
    matched = {match.theirs for match in matches}
    for part in parts:
        if isinstance(part, Line):
            yield part
            continue
        for row in part.rows[part.header :]:
            if part in matched and not re.search(r"[^\W\d_]{3}", row[0].text):
                continue
            labels = part.rows[part.header - 1] if part.header else row
            cells = dict(zip(row, labels, strict=True))
            said = (
                cell.text if label is cell or not label.text else f"{label.text}: {cell.text}"
                for cell, label in cells.items()
                if cell.text
            )
            yield Line(replace(row[0], text=", ".join(said)))


def _chart(path: Path, table: document.Table) -> Chart[Entry]:
    # A spreadsheet's 2 January for 1-2 is the program's doing, and no difference of the source.
    list(restore_retyped(table))
    cells = ([_entry(text, path, row.where) for text in row.cells] for row in table.rows)
    rows = with_spans(cells, document.LEFT, document.ABOVE)
    top = table.rows[0]
    on_one_line = top.where.line and [row.where for row in table.rows[1:2]] == [top.where]
    typed = not (on_one_line and document.LEFT in top.cells)
    return Chart(table.title.rstrip(":"), rows, table.header or 0, table.scanned, typed)


def _entry(text: str, path: Path, where: document.Where) -> Entry:
    is_line = not where.page and where.sheet is None
    place, within = (Place(path, where.line), "") if is_line else (Place(path), str(where))
    read: Read = "unsurely" if document.cell(text).doubt else "all"
    return Entry(" ".join(text.split()), place, within, read)


def _unread(part: Entry) -> Finding:
    message = ": ".join(filter(None, (part.where, part.text)))
    return Finding("note", "not-compared", message, part.place)


def _lacking(tables: Sequence[Chart[Entry]], matches: Sequence[Match]) -> tuple[Chart[Entry], ...]:
    """A page's layout can cut a header off from its rows, and that is no table of its own."""
    matched = {match.theirs for match in matches}
    heads = [{"", *(e.key for row in m.ours.rows[: m.ours.header] for e in row)} for m in matches]
    rest = {table: {cell.key for cell in table.cells} for table in tables if table not in matched}
    return tuple(table for table, keys in rest.items() if not any(map(keys.issubset, heads)))


def _missing(table: Chart[Entry]) -> Finding:
    name, corner = f'"{table.title}"' if table.title else "this table", table.rows[0][0]
    top = " | ".join(cell.text for cell in dict.fromkeys(table.rows[0 if table.typed else 1]))
    rows = counted(len(table.rows) - table.header, "row")
    size = ", ".join(filter(None, (corner.where, rows, f'beginning "{top[:70]}"')))
    if not table.typed:
        message = f"these lines read like a table ({size}), and no table of the pack is like it."
        return Finding("note", "missing-table", message, corner.place)
    mend = "If the aid needs it, aidgen import drafts it."
    return warning("missing-table", f"the pack lacks {name} ({size}).", corner.place, mend)


def _nothing(pack: Pack, paths: Sequence[Path], tables: Sequence[Chart[Entry]]) -> Finding:
    cause = f"none of its tables is like one of {pack.id}" if tables else "it has no table"
    mend = "Check that it is the right file, and in the pack's language."
    message = f"nothing was compared with this source: {cause}, and no passage restates a figure."
    return warning("not-compared", message, Place(paths[0]), mend)


def _not_compared(pack: Pack, name: str, matches: Sequence[Match]) -> Iterator[Finding]:
    found = {match.ours.name for match in matches}
    if rest := [str(b.id) for b in pack.blocks if b.grid and (b.id, "grid") not in found]:
        message = f"no table of {name} is like these of the pack: {', '.join(rest)}."
        yield Finding("note", "not-compared", message, Place(pack.file))


# Which table is which: by the user's word, or else by its content


def _pair_tables(pack: Pack, tables: Sequence[Chart[Entry]], given: Given) -> list[Match]:
    """Raises `AidgenError` if `given` names a block or a table that is not there."""
    charts = list(charts_of(pack))
    matches, settled = [], set()
    for block, name in read_given(given):
        ours = _chart_of(pack, charts, block) if block else None
        theirs = _named(tables, name) if name else None
        settled |= {ours, theirs}
        if ours and theirs:
            matches.append(align(ours, theirs))
    free = [table for table in tables if table not in settled]
    return matches + match_tables([chart for chart in charts if chart not in settled], free)


def _chart_of(pack: Pack, charts: Sequence[PackChart], name: str) -> PackChart:
    """Its grid or, if it has none, the first of its lists."""
    block = pack.block(name)
    if chart := next((chart for chart in charts if chart.block is block), None):
        return chart
    raise AidgenError(error("option", f"{name} has no table to pair.", block.id.place))


def _named(tables: Sequence[Chart[Entry]], name: str) -> Chart[Entry]:
    """By its number, or by its title in any spelling, such as the id that an import would give."""

    def loose(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    by_id = [t for t in tables if isinstance(t, PackChart) and t.block.id == name]
    by_number = [t for n, t in enumerate(tables, 1) if name == str(n)]
    by_title = [t for t in tables if t.title and loose(t.title) == loose(name)]
    by_place = [t for n, t in enumerate(tables, 1) if name == f"table-{n}"]
    found = by_id or by_number or by_title or by_place
    if len(found) == 1:
        return found[0]
    listed = "; ".join(f"{tables.index(t) + 1} for {t.title or t.at()}" for t in found or tables)
    message = f'the source has {"several tables" if found else "no table"} called "{name}".'
    raise AidgenError(error("option", message, mend=listed and f"Give its number: {listed}."))


def _pair_findings(matches: Sequence[Match], tables: Sequence[Chart[Entry]]) -> Iterator[Finding]:
    """The pairs that are guesses, and the tables that one side has in parts."""
    parts: dict[Chart[Entry], list[Match]] = defaultdict(list)
    for match in matches:
        if match.is_guess:
            yield _unsure(match, tables.index(match.theirs) + 1)
        if match.ours.part == "grid":
            parts[match.ours].append(match)
            parts[match.theirs].append(match)
    for chart, own in parts.items():
        ours = own[0].ours
        if chart is ours and any(match.across.removed or match.body.removed for match in own):
            places = " and ".join(match.theirs.at() for match in own)
            message = f"{ours.block.id}: the source has it split, at {places}."
        elif chart is not ours and any(match.across.added or match.body.added for match in own):
            names = " and ".join(match.ours.block.id for match in own)
            message = f"{names}: the source has them merged, at {chart.at()}."
        else:
            continue
        if len(own) > 1:
            yield Finding("note", "rearranged", message, ours.rows[0][0].place, at=ours.name)


def _unsure(match: Match, number: int) -> Finding:
    ours, name = match.ours, match.ours.block.id
    message = f"{name} was compared with the table at {match.theirs.at()}, on a guess"
    message += f": the table at {match.rival.at()} is about as like." if match.rival else "."
    mend = (
        f"Settle it with --pair {name}={number}, or with another table's number or title after "
        "the =, or with none if the source lacks it."
    )
    return Finding("note", "unsure-pair", message, ours.rows[0][0].place, mend, ours.name)
