"""A rule book as passages, each a sentence with its surroundings, and an index of their terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest
from math import log

from aidgen.checks.prose.mentions import Mention, Reader
from aidgen.checks.prose.terms import RULE, rule_terms
from aidgen.compare.charts import Entry
from aidgen.findings import Address
from aidgen.model.prose import LETTER
from aidgen.notation.sentences import sentences

# How much a term counts for a sentence that does not have it, by where it stands.
HEADING, OUTER_HEADING, LEAD_IN, NEIGHBOUR, NEARBY = 0.8, 0.55, 0.85, 0.5, 0.35

_SHORTLIST = 30  # passages
_MOST_POSTINGS = 3000  # that one search reads, so that its time does not grow with the book
_SHORT_LINE = 8  # words
_NOWHERE = -100  # as a line's number, near to none
_RUN = re.compile(r"(?<![\w.,/-])\d\d?(?:(?: ?- ?| \+?)\d\d?){2,5}(?![\w/-]|[.,]\d)")
_NUMBERED = re.compile(rf"[\[(]?(?P<rule>{RULE})[.\])]*:? +(?=[^a-z])")
_NUMBERED_HEADING = re.compile(r"[\[(]?(?P<rule>\d+(?:\.\d+)*)[.\])]* +")
_BULLET = re.compile(rf"(?:[-*•] +(?!\d)|\(?\d{{1,2}}[.)] +|{LETTER} +)")

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Line:
    """A paragraph, a table's row or, with a `level`, a heading; in plain words."""

    entry: Entry
    level: int | None = None


@dataclass(frozen=True, eq=False)
class Passage:
    text: str
    line: Entry  # that it is a sentence of
    number: int  # of that line in the book
    terms: set[str]
    around: Weights
    reader: Reader

    @cached_property
    def mentions(self) -> list[Mention]:
        """Read only once the passage is a candidate, as most never are."""
        return self.reader.mentions(self.text)

    def weight(self, term: str) -> float:
        return 1 if term in self.terms else self.around.get(term, 0)


def weighted(*groups: tuple[Iterable[str], float]) -> dict[str, float]:
    """Each term at the greatest weight that it is given."""
    return {term: weight for terms, weight in sorted(groups, key=lambda g: g[1]) for term in terms}


def run_of(text: str) -> list[str]:
    """The figures of a text that is three or more and nothing else, as a counter's 4-3-6 is."""
    return re.findall(r"(?:(?<= )[-+])?\d+", text) if _RUN.fullmatch(text) else []


class Book:
    """`cells` has, for some of the card's texts, the very cell of the book that each restates."""

    def __init__(
        self, lines: Sequence[Line], reader: Reader, cells: Mapping[Address, Entry]
    ) -> None:
        self._reader, self._cells = reader, cells
        self.passages = list(_passages(lines, reader))
        self.units = Counter(t for line in lines for t in reader.counted_things(line.entry.text))
        self._uses = Counter(term for passage in self.passages for term in passage.terms)
        self._index: dict[str, list[Passage]] = defaultdict(list)
        for passage in self.passages:
            self._uses.update(term for term in passage.around if term[0] == "§")
            near = (term for term, weight in passage.around.items() if weight >= NEIGHBOUR)
            for term in passage.terms.union(near):
                self._index[term].append(passage)

    def cell_for(self, address: Address) -> Passage | None:
        cell = self._cells.get(address)
        text = re.sub(r"(?<=\d),(?=\d\d?\b)", ".", cell.text) if cell else ""
        return Passage(text, cell, _NOWHERE, set(), {}, self._reader) if cell else None

    def runs_like(self, run: Sequence[str]) -> list[Passage]:
        """The passages with these figures in a row or, failing those, with all but one of them."""
        apart = {
            passage: sum(a != b for a, b in zip(run, own, strict=True))
            for passage, own in self._runs
            if len(own) == len(run)
        }
        return [p for p in apart if not apart[p]] or [p for p in apart if apart[p] == 1]

    @cached_property
    def _runs(self) -> list[tuple[Passage, list[str]]]:
        found = (
            (replace(passage, text=run[0]), run_of(run[0]))
            for passage in self.passages
            for run in _RUN.finditer(passage.text)
        )
        return list({tuple(own): (passage, own) for passage, own in found}.values())

    def rarity(self, term: str) -> float:
        """From 0 to 1. A word that the book lacks is the card's own, and counts for little."""
        size = len(self.passages) + 20  # in a few lines, no word is known to be common
        uses = self._uses[term]
        return log((size + 1) / min(uses, size)) / log(size + 1) if uses else 0.3

    def search(self, terms: Weights) -> list[Passage]:
        """The passages that have the most of these terms, the rare ones above all."""
        scores: dict[Passage, float] = defaultdict(float)
        budget = _MOST_POSTINGS
        for term in sorted(terms, key=lambda term: (len(self._index.get(term, ())), term)):
            worth = terms[term] * self.rarity(term)
            postings = self._index.get(term, [])
            if len(postings) > budget:
                postings = list(scores) or postings[:budget]
            budget = max(budget - len(postings), 0)
            for passage in postings:
                scores[passage] += worth * passage.weight(term)
        return nlargest(_SHORTLIST, scores, key=scores.__getitem__)


def _passages(lines: Sequence[Line], reader: Reader) -> Iterator[Passage]:
    split = [_split(line) for line in lines]
    terms = [[reader.terms(sentence) for sentence in own] for _, own in split]
    headings: list[tuple[int, set[str]]] = []
    rule: list[str] = []
    lead_in: tuple[int, set[str]] = (0, set())
    for n, (line, (number, own)) in enumerate(zip(lines, split, strict=True)):
        if not own:
            continue
        rule = rule_terms(number) if number else rule
        if line.level is not None:
            headings = [(level, words) for level, words in headings if level < line.level]
            lead_in = (0, set())
        is_short = n > 0 and len(lines[n - 1].entry.text.split()) <= _SHORT_LINE
        before = terms[n - 1][-1] if n and terms[n - 1] and line.level is None else set()
        following = terms[n + 1][0] if n + 1 < len(lines) and terms[n + 1] else set()
        opening = re.split(r"[:：]| - | – ", own[0])[0]
        is_label = len(opening.split()) <= _SHORT_LINE
        shared = (
            (rule, 1.0),
            *((words, OUTER_HEADING) for _, words in headings[-3:-1]),
            *((words, HEADING) for _, words in headings[-1:]),
            (lead_in[1], LEAD_IN if n == lead_in[0] + 1 else NEIGHBOUR),
            (reader.terms(opening) if is_label else terms[n][0], HEADING if is_label else NEARBY),
        )
        row = [before, *terms[n], following]
        for s, sentence in enumerate(own, 1):
            around = weighted(
                *shared,
                (row[s - 1], NEIGHBOUR if s > 1 or is_short else NEARBY),
                (row[s + 1], NEIGHBOUR if s < len(own) else NEARBY),
                *((words, NEARBY) for words in row[max(s - 3, 1) : min(s + 3, len(own) + 1)]),
            )
            yield Passage(sentence, line.entry, n, row[s], around, reader)
        if line.level is not None:
            headings.append((line.level, set().union(*terms[n])))
        elif own[-1].endswith((":", "：")):
            lead_in = (n, terms[n][-1])
        elif n > lead_in[0] + _SHORT_LINE:
            lead_in = (0, set())


def _split(line: Line) -> tuple[str, list[str]]:
    """The rule's number that opens a line, if one does, and its sentences."""
    text = line.entry.text
    if numbered := (_NUMBERED if line.level is None else _NUMBERED_HEADING).match(text):
        return numbered["rule"], sentences(text[numbered.end() :])
    bullet = _BULLET.match(text)
    return "", sentences(text[bullet.end() if bullet else 0 :])
