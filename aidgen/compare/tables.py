"""Which table is which, by their cells, labels and titles."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from heapq import nlargest

from aidgen.compare import texts
from aidgen.compare.align import Match, align, apart
from aidgen.compare.charts import Chart, Entry, PackChart
from aidgen.findings import AidgenError, error

# The user's own pairs: each `OLD=NEW`, or a mapping. An empty side says that there is no partner.
Given = str | Iterable[str] | Mapping[str, str]

_GENERIC = {
    *("table", "tables", "chart", "charts", "sheet", "the", "of", "and", "tabla", "tabelle"),
    *("tableau", "tabella", "tabela", "tabel", "tabulka", "таблица", "表"),
}
# Lining up is slow, so a table is tried only against its best few, that are nearly the best.
SHORTLIST = 3
NEARLY = 0.75
# In cells that agree: what a title is worth, what an id is, and the lead that settles a choice.
TITLE, ID, LEAD = 2.5, 0.2, 0.6
# Two tables of one kind share this much of their results without being one.
LOOK_ALIKE = 0.7
# With this much of it in a larger table, a table is a part of that before it is anything else.
SURE_PART = 0.8


def read_given(given: Given) -> list[tuple[str, str]]:
    """Raises `AidgenError` for what is no pair."""
    if isinstance(given, Mapping):
        given = [f"{old}={new or ''}" for old, new in given.items()]
    pairs = []
    for typed in [given] if isinstance(given, str) else given:
        old, sign, new = (part.strip() for part in typed.partition("="))
        if not sign or not old + new:
            mend = "Write it as --pair combat=table-2, or --pair combat= if it has no partner."
            raise AidgenError(error("option", f'"{typed}" is not a pair.', mend=mend))
        pairs.append((old, new))
    for old, new in pairs:
        if old and new and ((old, "") in pairs or ("", new) in pairs):
            message = f'"{old}={new}" pairs a table that is also said to have no partner.'
            raise AidgenError(error("option", message, mend="Leave one of the two out."))
    return list(dict.fromkeys(pairs))


def refuse_unused(given: Given, sources: object) -> None:
    if given and not sources:
        message = "--pair pairs a block with a table of a source, and no source is named."
        raise AidgenError(error("option", message, mend="Add --against FILE."))


def match_tables(
    ours: Sequence[PackChart], theirs: Sequence[Chart[Entry]], *, copies: bool = True
) -> list[Match]:
    """The best pairs, with the parts of a divided table and, with `copies`, its other printings."""
    chosen: dict[Chart[Entry], list[Match]] = defaultdict(list)  # by each of its two tables
    spare: list[Match] = []
    matches: list[Match] = []

    def choose(match: Match) -> None:
        matches.append(match)
        chosen[match.ours].append(match)
        chosen[match.theirs].append(match)

    def is_part(match: Match, needed: float) -> bool:
        return _is_part(match, chosen[match.ours], chosen[match.theirs], needed)

    # What is left over may have had only tables on its list that went to others.
    while ranked := _ranked(
        [chart for chart in ours if not chosen[chart]],
        [chart for chart in theirs if not chosen[chart]],
    ):
        for match in ranked:
            if not (chosen[match.ours] or chosen[match.theirs]) or is_part(match, SURE_PART):
                choose(match)
            else:
                spare.append(match)
    for match in spare:
        is_copy = copies and _is_copy(match, chosen[match.ours], chosen[match.theirs])
        if is_copy or is_part(match, 0.6):
            choose(match)
    passed: dict[Chart[Entry], list[Match]] = defaultdict(list)
    for match in spare:
        for chart in () if match in chosen[match.ours] else (match.ours, match.theirs):
            passed[chart].append(match)
    return [
        apart(
            _doubted(match, chosen, passed),
            [own for own in (*chosen[match.ours], *chosen[match.theirs]) if own is not match],
        )
        for match in matches
    ]


def _ranked(ours: Sequence[PackChart], theirs: Sequence[Chart[Entry]]) -> list[Match]:
    """The pairs that may be one table, the likeliest first."""
    matches = (align(ours[i], theirs[j]) for i, j in _shortlist(ours, theirs))
    scores = {m: _score(m) for m in matches if is_sure(m) or _is_one_of_few(m)}
    # Parts that together make up a table rank as the whole would, or a look-alike would take it.
    for side in (0, 1):
        within: dict[Chart[Entry], list[Match]] = defaultdict(list)
        for match in scores:
            if match.shares[side] < SURE_PART <= match.shares[1 - side]:
                within[(match.ours, match.theirs)[side]].append(match)
        for own in within.values():
            parts: list[Match] = []
            for match in sorted(own, key=lambda m: -m.shares[1 - side]):
                if _is_fresh(match, parts, side):
                    parts.append(match)
            if len(parts) > 1 and sum(match.shares[side] for match in parts) >= SURE_PART:
                agreeing = sum(match.shares[1 - side] for match in parts) / len(parts)
                scores |= {m: agreeing + _score(m) - sum(m.shares) / 2 for m in parts}
    return sorted(scores, key=lambda match: -scores[match])


def _score(match: Match) -> float:
    """The share that agrees. Names only choose among tables that are nearly as alike."""
    ours, theirs = match.ours, match.theirs
    same_id = isinstance(theirs, PackChart) and theirs.block.id == ours.block.id
    names = TITLE * (_titles(ours, theirs) or 0) + ID * same_id
    return sum(match.shares) / 2 + min(names / len(ours.cells), 0.3)


def _doubted(
    match: Match,
    chosen: Mapping[Chart[Entry], Sequence[Match]],
    passed: Mapping[Chart[Entry], Sequence[Match]],
) -> Match:
    """The match, marked as a guess if little speaks for it, or as much for another pairing."""
    for other in (*passed[match.ours], *passed[match.theirs]):
        rival = other.theirs if other.ours is match.ours else other.ours
        now, swapped = [match, *chosen[rival][:1]], [other]
        if chosen[rival]:
            own = {match.ours, match.theirs, now[1].ours, now[1].theirs} - {
                other.ours,
                other.theirs,
            }
            swapped += (m for chart in own for m in passed[chart] if {m.ours, m.theirs} == own)
        lead = sum(map(_score, now)) - sum(map(_score, swapped[:2]))
        # Between equal tables, the choice changes nothing.
        if lead * len(match.ours.cells) < LEAD and min(match.shares) < 1:
            return replace(match, is_guess=True, rival=rival)
    results, of = _agreed(match, (entry for entry in match.partners if entry.is_result))
    is_named = match.ours.part != "grid" or (_titles(match.ours, match.theirs) or 0) >= 0.6
    if not is_sure(match) or (results < LOOK_ALIKE * of and not is_named):
        return replace(match, is_guess=True)
    return match


def _shortlist(ours: Sequence[PackChart], theirs: Sequence[Chart[Entry]]) -> list[tuple[int, int]]:
    """The pairs that are worth lining up, by what can be told without."""
    bits: dict[Hashable, int] = {}
    # Every pair is scored, so each set of marks is held as the bits of one number.
    mine, other = (
        [sum(1 << bits.setdefault(mark, len(bits)) for mark in _marks(chart)) for chart in charts]
        for charts in (ours, theirs)
    )
    sizes = [marks.bit_count() for marks in other]

    def scores_of(chart: PackChart, marks: int) -> Iterator[float]:
        size, words = marks.bit_count(), title_words(chart.title) | title_words(chart.block.id)
        for table, its_marks, its_size in zip(theirs, other, sizes, strict=True):
            shared = (marks & its_marks).bit_count()
            titles = 0 if words.isdisjoint(title_words(table.title)) else _titles(chart, table)
            yield shared and (shared / size + shared / its_size) / 2 + 0.3 * (titles or 0)

    scores = [list(scores_of(*own)) for own in zip(ours, mine, strict=True)]
    found = {(i, j) for i, row in enumerate(scores) for j in _best(row)}
    columns = enumerate(zip(*scores, strict=True))
    return sorted(found | {(i, j) for j, column in columns for i in _best(column)})


def _best(scores: Sequence[float]) -> list[int]:
    best = nlargest(SHORTLIST, range(len(scores)), key=scores.__getitem__)
    return [n for n in best if scores[n] > NEARLY * scores[best[0]]]


def _marks(chart: Chart[Entry]) -> set[Hashable]:
    """What a table keeps if it is turned or reordered: its cells, and each with its two labels."""
    top = chart.rows[max(chart.header - 1, 0)]
    counts: Counter[Hashable] = Counter()
    for cell, (r, c) in chart.cells.items():
        if cell.key:
            labels = (chart.rows[r][chart.stub], top[c]) if c and r >= chart.header else ()
            counts.update([cell.key, *((label.key, cell.key) for label in labels)])
    return {(mark, n) for mark, count in counts.items() for n in range(count)}


def _titles(ours: PackChart, theirs: Chart[Entry]) -> float | None:
    """How alike the titles are; `None` if theirs has none."""
    if not (other := title_words(theirs.title)):
        return None
    names = title_words(ours.title), title_words(ours.block.id)
    return max(2 * len(own & other) / (len(own) + len(other)) for own in names)


@lru_cache(maxsize=4096)
def title_words(title: str) -> set[str]:
    """Its numbers count only beside a name: `Table 4` says nothing, but `Fire 4` is no `Fire 5`."""
    named = {word.removesuffix("s") for word in texts.words(title) if word not in _GENERIC}
    return named and named | {word for word in title.split()[-1:] if word.isdigit()}


def is_sure(match: Match) -> bool:
    """Whether so much agrees that they are one table, whatever differs."""
    titles, share = _titles(match.ours, match.theirs), max(match.shares)
    if match.ours.part != "grid":
        return match.shares[1] >= 0.5 and any(len(entry.text) > 3 for entry in match.agreeing)
    if match.theirs.typed and (titles or 0) >= 0.6 and share >= 0.25:
        return True
    results, _ = _agreed(match, (e for e in match.ours.cells if e.is_result))
    # A title that has nothing in common with ours says that it may be another table.
    needed = 0.75 if titles == 0 and results < 12 else 0.55
    if results and share >= needed and (len(match.agreeing) > 5 or min(match.shares) >= 0.5):
        return True
    labels, of = _agreed(match, (e for e in match.ours.cells if not e.is_result))
    return titles != 0 and of >= 7 and labels >= 0.9 * of and match.shares[1] >= 0.15


def _is_one_of_few(match: Match) -> bool:
    """In a small table one slip is a large share, so its shape and its labels must speak for it."""
    body = match.body
    if not match.theirs.typed or len(body.removed + body.added) > (len(body.pairs) > 1):
        return False
    results, of = _agreed(match, (e for e in match.partners if e.is_result))
    labels, named = _agreed(match, (e for e in match.partners if not (e.is_result or e.is_header)))
    heads, headed = _agreed(match, (e for e in match.ours.cells if e.is_header))
    if match.ours.part != "grid" or match.across.removed or not of:
        return False
    if not results:
        return of == 1 and labels == named and heads == headed > 0
    return 2 * results >= of and 3 * labels >= 2 * named


def _agreed(match: Match, entries: Iterable[Entry]) -> tuple[int, int]:
    """How many of these agree, and how many there are."""
    filled = {entry for entry in entries if entry.text}
    return len(filled & match.agreeing), len(filled)


def _is_part(
    match: Match, of_ours: Sequence[Match], of_theirs: Sequence[Match], needed: float
) -> bool:
    """Whether it is another part of a table that has a partner, and this much of it agrees."""
    if (of_ours and of_theirs) or not is_sure(match):
        return False
    side = 0 if of_ours else 1
    return _is_fresh(match, of_ours or of_theirs, side) and match.shares[1 - side] >= needed


def _is_fresh(match: Match, parts: Sequence[Match], side: int) -> bool:
    """Whether most of its results are in no other part. `side` is 0 if the whole is ours."""
    results = [entry for entry in match.partners if entry.is_result]
    if side:
        used = {cell for part in parts for cells in part.partners.values() for cell in cells}
        fresh = sum(used.isdisjoint(match.partners[entry]) for entry in results)
    else:
        fresh = sum(not any(entry in part.partners for part in parts) for entry in results)
    return 2 * fresh > len(results)


def _is_copy(match: Match, of_ours: Sequence[Match], of_theirs: Sequence[Match]) -> bool:
    """Whether it is another printing of a table that already has a partner."""
    if (of_ours and of_theirs) or not is_sure(match):
        return False
    if not of_ours:
        return match.shares[0] >= 0.97
    return min(match.shares) >= (0.6 if (_titles(match.ours, match.theirs) or 0) > 0.9 else 0.97)
