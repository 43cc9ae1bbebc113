"""How a page's phrases belong together, as networks that have learnt from invented pages see it.

Every figure is log odds: above 0 is yes, and 3 is twenty to one.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np

from aidgen.intake.recover.phrases import Phrase, Rules
from aidgen.intake.recover.ties.graph import Array, graph_of
from aidgen.intake.recover.ties.network import OF_A_LINK, OF_A_PHRASE, odds

_SUREST = 7.0  # a real page is never as plain as an invented one
_AT_ONCE, _AROUND = 3000, 300  # phrases: a long text is read in slices that overlap


@cache
def _networks() -> list[dict[str, Array]]:
    """Each is sure of some things that the others are not, and their mean leaves those open."""
    networks = []
    for path in sorted(Path(__file__).with_name("weights").glob("*.npz")):
        with np.load(path) as stored:
            networks.append({name: own.astype(np.float32) for name, own in stored.items()})
    return networks


def _heard(phrases: Sequence[Phrase], rules: Rules, grounds: Array) -> Iterator[tuple[Array, ...]]:
    """For a slice of the page: its phrases, their neighbours, and the odds of each of those."""
    order = np.argsort([phrase.y for phrase in phrases], kind="stable")
    for start in range(0, len(order), _AT_ONCE):
        before = min(start, _AROUND)
        seen = order[start - before : start + _AT_ONCE + _AROUND]
        graph = graph_of([phrases[n] for n in seen], rules, grounds[seen])
        said = [odds(own, *graph, lambda values: np.maximum(values, 0)) for own in _networks()]
        means = (np.clip(own, -_SUREST, _SUREST).mean(0) for own in zip(*said, strict=True))
        parts = (seen, seen[graph.neighbours], *means)
        yield tuple(part[before : before + _AT_ONCE] for part in parts)


class Ties:
    """Its methods take the page's phrases, or pieces of them."""

    def __init__(self, phrases: Sequence[Phrase], rules: Rules, grounds: Array) -> None:
        self.phrases = phrases
        self._index = {word: n for n, phrase in enumerate(phrases) for word in phrase.words}
        slices = zip(*_heard(phrases, rules, grounds), strict=True)
        order, neighbours, own, links = map(np.concatenate, slices)
        self._own = dict(zip(OF_A_PHRASE, own[order.argsort()].T, strict=True))
        # Two phrases may be each other's neighbours in several ways, and get the mean of those.
        starts = np.broadcast_to(order[:, None], neighbours.shape)
        is_link = starts != neighbours
        ends = np.sort([starts[is_link], neighbours[is_link]], axis=0)
        keys, which, counts = np.unique(ends[0] * len(phrases) + ends[1], False, True, True)
        self._ends = np.divmod(keys, len(phrases))
        self._links = {
            name: np.bincount(which, said) / counts
            for name, said in zip(OF_A_LINK, links[is_link].T, strict=True)
        }
        # The networks were never asked whether two phrases of prose are in one table.
        inside = np.maximum(*(self._own["inside"][end] for end in self._ends))
        self._links["table"] = np.minimum(self._links["table"], inside + _SUREST / 1.5)

    def of(self, what: str, phrases: Iterable[Phrase]) -> float:
        """Their mean. `what` is one of `OF_A_PHRASE`."""
        return fmean(self._own[what][self._index[phrase.words[0]]] for phrase in phrases)

    def between(
        self, what: str, groups: Iterable[Iterable[Phrase]]
    ) -> dict[tuple[int, int], list[float]]:
        """The links between each two groups, the earlier first. `what` is one of `OF_A_LINK`."""
        group = np.full(len(self.phrases), -1)
        for n, own in enumerate(groups):
            group[[self._index[phrase.words[0]] for phrase in own]] = n
        first, second = (order(*(group[end] for end in self._ends)) for order in (np.fmin, np.fmax))
        is_between = (first >= 0) & (first < second)
        found = defaultdict(list)
        parts = (one[is_between].tolist() for one in (first, second, self._links[what]))
        for a, b, said in zip(*parts, strict=True):
            found[a, b].append(said)
        return dict(found)
