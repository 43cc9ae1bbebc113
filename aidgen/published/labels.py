"""The rows and the columns of a table that some words name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from aidgen.compare.texts import Parser, meaning, same
from aidgen.errata.lines import WAYS, Way
from aidgen.model.table import Table
from aidgen.model.text import Text
from aidgen.notation.bands import Band, parse_band
from aidgen.notation.number_words import cardinals, number_of
from aidgen.notation.odds import parse_odds
from aidgen.notation.vocabulary import words_for
from aidgen.published.names import stems

_NUMBER = r"\d+(?:[.,]\d+)?"
LABEL = re.compile(
    rf"(?<![\w.])(?:[<>≤≥]=? ?)?[-+]?{_NUMBER}(?:(?: ?[-:/] ?|[ -]to[ -])[-+]?{_NUMBER})?\+?"
    rf"(?: {words_for('or more', 'or less', language='en')})?(?!\w)"
)
PAGE = r"(?i:\b(?:pages?|pp?|pg)\.? ?\d+(?:-\d+)?)"
_JOINT = re.compile(r",| and | or | & ")
_AND = re.compile(r" (?:and|or|&) ")
_ROLLING = frozenset(stems("roll die dice dr throw"))


@dataclass
class Named:
    """Lines of the grid, by their index. Those of a `loose` way are where the cell may be."""

    lines: dict[Way, list[int]] = field(default_factory=dict)
    loose: set[Way] = field(default_factory=set)
    used: list[str] = field(default_factory=list)  # the figures that named them
    wider: str | None = None  # a label that covers more than was named


def lines_named(table: Table, texts: Sequence[str]) -> Named:
    """Each way is as the first of the texts to name it has it."""
    named = Named()
    for text in texts:
        own = _by_figures(table, text)
        worded = {way: _by_words(table, way, text) for way in WAYS if way not in own.lines}
        for way, hits in worded.items():
            if hits:
                own.lines[way] = list(hits)
                own.loose |= {way} if not _are_apart(list(hits.values()), text) else set()
                own.wider = own.wider or _named_in_part(table, way, hits)
        # Where the rows and the columns have the same names, nothing says which is which.
        if set(worded.get("rows", {}).values()) & set(worded.get("columns", {}).values()):
            own.loose |= set(WAYS)
        for way in own.lines.keys() - named.lines.keys():
            named.lines[way] = own.lines[way]
            named.loose |= own.loose & {way}
            named.wider = named.wider or own.wider
        named.used += own.used
    return named


def _are_apart(names: Sequence[frozenset[str]], text: str) -> bool:
    """ "Woods and hills" are two lines, but "a road in woods" is neither."""
    listed = [frozenset(stems(one)) for one in _JOINT.split(text)]
    is_list = len(names) == len(set(names)) and bool(_AND.search(text))
    return len(names) == 1 or (is_list and all(sum(n <= own for n in names) < 2 for own in listed))


def _named_in_part(table: Table, way: Way, hits: Mapping[int, frozenset[str]]) -> str | None:
    """A label such as "Tanks, cavalry", of which only some is named."""
    for index, label in _labels(table, way):
        listed = _JOINT.split(re.sub(r"\(.*?\)", "", label))
        if index in hits and len({bool(hits[index] & {*stems(one)}) for one in listed}) > 1:
            return str(label)
    return None


def in_digits(text: str, after: str = "") -> str:
    spelt = rf"(?i)(?:{after}){cardinals('en')}"
    return re.sub(spelt, lambda word: str(number_of(word[0], "en")), text)


def _labels(table: Table, way: Way) -> Iterator[tuple[int, Text]]:
    rows = table.grid.rows
    if way == "rows":
        yield from ((r, rows[r][0].text) for r in table.body)
    else:
        for row in rows[: table.header]:
            yield from ((c, cell.text) for c, cell in enumerate(row) if cell.column)


def _by_words(table: Table, way: Way, text: str) -> Mapping[int, frozenset[str]]:
    """A row needs all of its label, and a column any word of its headers that others lack.

    "Minor River" does not name the River too, nor "Woods and Hills" the Wooded Hills.
    """
    said = frozenset(stems(text))
    listed = [frozenset(stems(one)) for one in _JOINT.split(text)]
    hits: dict[int, frozenset[str]] = {}
    for index, label in _labels(table, way):
        for printed in {label, *([own] if (own := table.block.print_as.get(label)) else [])}:
            words = frozenset(stems(printed))
            needed = set(stems(re.sub(r"\(.*?\)", "", printed))) if way == "rows" else set()
            is_said = any(needed <= own for own in ([said] if _JOINT.search(label) else listed))
            if words & said and is_said and not LABEL.fullmatch(label):
                hits[index] = hits.get(index, frozenset()) | (words & said)
    hits = {n: own for n, own in hits.items() if not any(own < other for other in hits.values())}
    return {} if len(hits) == table.grid.width - 1 > 1 == len(set(hits.values())) else hits


def _by_figures(table: Table, text: str) -> Named:
    named = Named()
    text = re.sub(PAGE, "", text)
    text = in_digits(text, after=r"(?<=\bof )|(?<=\broll )|(?<=\bon a )|(?<=\bturn )")
    cued: Sequence[Way] = ()
    end = 0
    for match in LABEL.finditer(text):
        before, after = text[end : match.start()], text[match.end() :]
        # In "rolls of 3 and 4", the 4 is a roll too.
        is_listed = re.fullmatch(r",? ?(?:and|or|&)? ?", before) and _AND.search(text, end)
        cued = cued if is_listed else ()
        cued, end = _cued(table, before, after) or cued, match.end()
        found = {way: _numbered(table, way, match[0]) for way in cued or WAYS}
        ways = [way for way in found if found[way]]
        # "1-1" is those odds, though it also lies within the rolls 1-2.
        ways = [way for way in ways if not any(found[way].values())] or ways
        # A lone number that nothing calls a roll or a row may be anything.
        if len(ways) == 1 and (
            cued or not match[0].isdigit() or re.search(r'(?i)(?:\ban?|[,(]) ?["“]?$', before)
        ):
            named.used.append(match[0])
            is_another = ways[0] in named.lines and not _AND.search(text)
            for index, wider in found[ways[0]].items():
                named.lines.setdefault(ways[0], []).append(index)
                named.wider = named.wider or wider
            named.loose |= {ways[0]} if is_another or len(found[ways[0]]) > 1 else set()
    return named


def _cued(table: Table, before: str, after: str) -> list[Way]:
    """The ways that the word beside a figure calls it: a row, a column, or what those stand for."""
    corner = {stem for row in table.grid.rows[: table.header] for stem in stems(row[0].text)}
    across = {stem for _, label in _labels(table, "columns") for stem in stems(label)}
    rolled: Way = "columns" if table.block.columns.kind == "roll" else "rows"
    cues: dict[Way, set[str]] = {
        "rows": {"row", "line", *corner},
        "columns": {*stems("column col odds ratio"), *filter(str.isalpha, across)},
    }
    cues[rolled] |= _ROLLING
    following = re.match(r'["”]? (\w+)\b(?! ?["“]?[-+]?\d)', after)
    words = stems(before.rpartition(",")[2])[-1:] if re.search(r'\w\.? ["“]?$', before) else ()
    for word in (*stems(following[1] if following else ""), *words):
        if ways := [way for way in WAYS if word in cues[way]]:
            return ways
    return []


def _numbered(table: Table, way: Way, wanted: str) -> dict[int, str | None]:
    """The lines with this label or, failing those, that hold it, each with its label if wider."""
    wanted = wanted.replace("-to-", " to ")
    kind = getattr(table.block, way).kind
    labels = list(_labels(table, way))
    is_odds = kind == "odds" or (kind == "label" and any(":" in label for _, label in labels))
    parse: Parser = parse_odds if is_odds else parse_band
    if is_odds and wanted.isdigit():
        return {n: None for n, label in labels if same(label, wanted)}
    if found := [n for n, label in labels if same(label, wanted, parse=parse)]:
        return dict.fromkeys(found)
    held: dict[int, str | None] = {}
    if isinstance(band := meaning(wanted, parse), Band) and band.low is not None:
        for n, label in labels:
            if isinstance(own := meaning(label, parse), Band) and band.low in own:
                # People say "a 6" for the row 6+.
                is_end = {own.low, own.high} == {None, band.low} and band.low == band.high
                held[n] = None if is_end else label
    return held
