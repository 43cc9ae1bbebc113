"""Which table of the sources each of the pack's is, by the user's word or else by its content."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from aidgen.compare.align import Match, align
from aidgen.compare.charts import Chart, Entry, PackChart, charts_of
from aidgen.compare.tables import Given, match_tables, read_given
from aidgen.findings import AidgenError, Finding, error
from aidgen.model.pack import Pack


def pair_tables(pack: Pack, tables: Sequence[Chart[Entry]], given: Given) -> list[Match]:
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


def pair_findings(matches: Sequence[Match], tables: Sequence[Chart[Entry]]) -> Iterator[Finding]:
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
