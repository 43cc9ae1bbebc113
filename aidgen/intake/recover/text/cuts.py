"""Cutting lines into cells where one space may part two cells, or two words of one.

Each cut has a cost by the words on either side of it, and each cell a cost by how unlike the rest
of its column it is. The cheapest cutting is taken, and doubted if another is almost as cheap.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from math import log

from aidgen.intake.document import doubted
from aidgen.intake.labels import is_words, kind_of

CLOSE = 1.5
GAP = -9.0  # the cost of a cut at a wide space
_ODD = 3.0  # a cut that the words speak against
_BEAM = 5
_TOKEN = re.compile(
    r"\d+ (?:or|and) (?:less|more|lower|higher|fewer)\b|(?<!\S)[<>≤≥]=? \d\S*"
    r"|\S*\d (?:[MV]Ps?|[cm]m)(?!\S)|\d+ to \d+(?!\S)|\([^()]{1,40}\)\S*|\S+"
)
_LINK = re.compile(r"of|[Tt]o|in|on|or|and|if|at|as|by|vs\.?|per|the|for|with|from|an?|&")
_DATE = re.compile(r"[A-Z][a-z]+\.? (?:1[6-9]\d\d|['’]\d\d)")


@dataclass(frozen=True)
class Words:
    """`costs[n]` is that of a cut before `tokens[n]`: negative where a cut is likely."""

    tokens: tuple[str, ...]
    classes: str  # a letter a token: c for a code, W for a word with a capital, w for one without
    costs: tuple[float, ...]

    @property
    def gapped(self) -> bool:
        return GAP in self.costs


@dataclass(frozen=True)
class Cutting:
    cost: float
    cuts: tuple[int, ...]  # the index of each cell's first token, and then their count

    def cells(self, words: Words, width: int) -> list[str]:
        spans = zip(self.cuts, self.cuts[1:], strict=False)
        cells = [" ".join(words.tokens[a:b]) for a, b in spans]
        return cells + [""] * (width - len(cells))


@lru_cache(maxsize=1024)
def words_of(text: str) -> Words:
    found = list(_TOKEN.finditer(text))
    tokens = tuple(" ".join(match[0].split()) for match in found)
    classes = "".join(_class(a, b) for a, b in zip(tokens, (*tokens[1:], ""), strict=False))
    costs = [
        GAP if found[n].start() - found[n - 1].end() > 1 else _cut_cost(tokens, classes, n)
        for n in range(1, len(tokens))
    ]
    return Words(tokens, classes, (0.0, *costs))


def _class(token: str, following: str) -> str:
    if re.fullmatch(r"\d+(?:st|nd|rd|th)", token) and following[:1].isalpha():
        return "W"
    if token[0].isdigit() or not (is_words(token) or _LINK.fullmatch(token)):
        return "W" if token in ("No", "If", "In", "As") and following[:1].islower() else "c"
    return "W" if token[0].isupper() else "w"


def _cut_cost(tokens: Sequence[str], classes: str, n: int) -> float:
    before, pair = tokens[n - 1], classes[n - 1 : n + 1]
    runs_on = classes[n + 1 : n + 2] == "w" and tokens[n + 1][0] != "("
    linked = _LINK.fullmatch(before) or (pair[1] == "w" and _LINK.fullmatch(tokens[n]))
    if linked or before[-1] in ",;:":
        return 2 * _ODD
    if pair[1] == "w" or tokens[n][0] == "(":
        return _ODD
    if pair[0] == "c":
        return -1.0 if pair[1] == "W" and before.isalpha() else -2.0
    if pair[1] == "c":
        if runs_on or re.match(r"[x×]\d|[IVX]+$", tokens[n]):
            return 1.0
        if _DATE.fullmatch(f"{before} {tokens[n]}"):
            return 1.0
        ends_phrase = pair[0] == "w" and classes[n + 1 : n + 2] != "c"
        return -1.0 if tokens[n].isalpha() or ends_phrase else -2.0
    return -1.5 if pair[0] == "w" or runs_on else 1.0


def cuttings(
    words: Words, width: int, cell_cost: Callable[[int, str], float], *, short: bool
) -> list[Cutting]:
    """The two cheapest ways to make `width` cells; with `short`, the last may be empty."""
    count = len(words.tokens)
    gains = list(accumulate(min(cost, 0.0) for cost in words.costs))
    ways = {0: [Cutting(0.0, (0,))]}
    done: list[Cutting] = []
    for c in range(width):
        following: dict[int, list[Cutting]] = {}
        for start, own in ways.items():
            for stop in _ends(words, start) if c < width - 1 else (count,):
                cost = cell_cost(c, " ".join(words.tokens[start:stop]))
                cost += words.costs[stop] if stop < count else 0.0
                more = [Cutting(way.cost + cost, (*way.cuts, stop)) for way in own]
                following.setdefault(stop, []).extend(more)
        ended = following.pop(count, [])
        if short or c == width - 1:
            rest = sum(cell_cost(later, "") for later in range(c + 1, width))
            done += [Cutting(way.cost + rest, way.cuts) for way in ended]
        # Ways that have come different distances compare by the likely cuts that they missed.
        best = {at: sorted(own, key=lambda way: way.cost)[:2] for at, own in following.items()}
        ranked = sorted((own[0].cost - gains[at], at) for at, own in best.items())
        ways = {at: best[at] for _, at in ranked[:_BEAM]}
    return sorted(done, key=lambda way: way.cost)[:2]


def _ends(words: Words, start: int) -> Iterator[int]:
    """Where a cell may end: never past a wide space, nor past two likely cuts."""
    likely = 0
    for stop in range(start + 1, len(words.tokens)):
        yield stop
        likely += words.costs[stop] < -1
        if words.costs[stop] == GAP or likely > 1:
            return
    yield len(words.tokens)


def doubting_rival(words: Words, ways: Sequence[Cutting], width: int) -> list[str]:
    """The cheapest cells, with a doubt on each that a close rival reads otherwise."""
    cells = ways[0].cells(words, width)
    if len(ways) < 2 or ways[1].cost - ways[0].cost >= CLOSE:
        return cells
    pairs = zip(cells, ways[1].cells(words, width), strict=True)
    return [a if a == b else doubted(a, "cut-unsure", [b] * bool(b)) for a, b in pairs]


@lru_cache(maxsize=8192)
def shape_of(cell: str) -> str:
    classes = words_of(cell).classes
    if not classes:
        return "empty"
    if classes[0] != "c" or (cell[0].isalpha() and classes.strip("c")):
        return "words"
    return "code" if classes == "c" else "codes" if set(classes) == {"c"} else "amount"


def _traits(cell: str) -> tuple[str, ...]:
    shape = shape_of(cell)
    return shape, f"{shape} {kind_of(cell) if shape == 'code' else words_of(cell).classes[-1:]}"


@lru_cache(maxsize=64)
def cut_rows(lines: tuple[Words, ...], width: int) -> tuple[float, list[list[str]]]:
    """What it costs to read the lines as rows of this width, and their cells."""

    if any(one.classes[0] != "c" for one in lines):
        lines = tuple(map(_named, lines))

    def unknown(_: int, cell: str) -> float:
        return 0.0 if cell else 1.0

    rows = [cuttings(one, width, unknown, short=True)[0].cells(one, width) for one in lines]
    seen = [
        Counter(t for cell in column for t in _traits(cell)) for column in zip(*rows, strict=True)
    ]
    total = 0.0
    for _ in range(2):
        total = 0.0
        for n, words in enumerate(lines):
            # A row is judged by the others, or it would vouch for itself.
            for counts, cell in zip(seen, rows[n], strict=True):
                counts.subtract(_traits(cell))

            def unlike(c: int, cell: str) -> float:
                shape, kind = (seen[c][trait] for trait in _traits(cell))
                rarity = -log((shape + 0.2) / len(lines)) - 0.3 * log((kind + 0.5) / (shape + 1))
                return rarity + 0.5 * (not cell)

            ways = cuttings(words, width, unlike, short=True)
            rows[n] = _doubting_odd(doubting_rival(words, ways, width), words, ways[0], seen)
            # A heading inside the table says nothing of its width.
            total += ways[0].cost * (len(words.tokens) > 2 or "c" in words.classes)
            for counts, cell in zip(seen, rows[n], strict=True):
                counts.update(_traits(cell))
    return total, rows


def _named(words: Words) -> Words:
    """Among names, a code before a word begins a name: `101 Airborne`, `37mm AT gun`."""
    if re.match(r"c(?:W|cw)", words.classes) and words.costs[1] != GAP:
        return replace(words, costs=(0.0, 1.0, *words.costs[2:]))
    return words


def _doubting_odd(
    cells: list[str], words: Words, way: Cutting, seen: Sequence[Counter[str]]
) -> list[str]:
    """A missing note is no loss. Any other missing cell is, and so is one cut against its words."""
    if words.costs.count(GAP) == len(cells) - 1:
        return cells
    strange = [not counts[shape_of(cell)] for counts, cell in zip(seen, cells, strict=True)]
    if not cells[-1]:
        note = seen[-1]["words"] and not seen[-1]["code"] and seen[-2]["code"] > seen[-2]["words"]
        if not note or not cells[-2] or any(strange[:-1]):
            return [*cells[:-1], doubted("", "short-row")]
    for c, (start, stop) in enumerate(zip(way.cuts, way.cuts[1:], strict=False)):
        inner = min(words.costs[start + 1 : stop], default=0.0)
        forced = words.costs[start] >= _ODD and seen[c]["words w"] < seen[c]["words"]
        if inner < -1 or forced or (strange[c] and c and (inner < 0 or words.costs[start] > 0)):
            cells[c] = doubted(cells[c], "cut-unsure")
    return cells
