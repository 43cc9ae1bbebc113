"""How scanners and typists spoil a word, and how unlikely each slip is.

A cost is minus the logarithm of a chance, so the costs of several slips add up.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from math import log

# Shapes that a scanner takes for one another, either way round, from the likeliest down.
_LOOKALIKES = {
    5.3: "c/e l/i l/I rn/m l/1 o/0 l/t f/t b/h l/! l/|",
    6.4: "i/t i/I i/1 u/n e/o c/o a/e a/s a/o a/u v/y r/t l/J l/f i/j l/j I/T I/f I/t I/1 cl/d "
    "in/m ni/m ri/n vv/w li/h ii/u s/5 t/( i/! a/n s/x r/n h/n g/q I/L",
    7.6: "e/s o/u o/n r/s r/f i/f i/r h/k s/y g/y g/p g/e g/z s/z v/w u/v w/u m/n b/o d/o d/a "
    "b/8 s/$ a/@ a/4 g/9 d/<l d/<i t/{ t/1 f/J t/L p/n d/J ld/kd le/ke l/k lo/b ol/d ci/d al/d "
    "nn/m rr/m ru/m ur/m un/m tn/m im/un in/u ti/u ri/rl rt/n ti/n it/H It/H It/R It/K lt/h ll/H "
    "ll/U li/U il/d ll/d fi/h fi/ft fi/n fl/fi ff/tf ff/ft tt/u rm/nn rm/m ar/m re/m ro/m ot/d "
    "w/tr w/t t/ti d/ti U/ti l/H "
    "F/r F/P F/E E/B R/B R/K D/O C/G O/Q H/N M/N U/L V/Y T/Y",
}
_SEEN: dict[tuple[str, str], float] = {
    pair: cost
    for cost, listed in reversed(_LOOKALIKES.items())
    for one, other in (entry.split("/") for entry in listed.split())
    for pair in ((one, other.lower()), (other, one.lower()))
    if pair[0] != pair[1]
}
_SOUNDS = "c/k c/s s/z g/j i/y m/n f/v b/v f/ph c/ck k/ck x/ct t/c t/s y/ie k/qu w/u"
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_TYPED: dict[tuple[str, str], float] = (
    {(r[i], r[i + 1]): 10.0 for r in _KEY_ROWS for i in range(len(r) - 1)}
    | {(one, other): 9.3 for one in "aeiou" for other in "aeiou" if one != other}
    | {(entry.partition("/")[0], entry.partition("/")[2]): 9.3 for entry in _SOUNDS.split()}
)
_TYPED |= {(meant, seen): cost for (seen, meant), cost in _TYPED.items()}

# The share of misread words in the scans that the costs above describe.
POOR_SCAN = 0.03
LIGATURES = ("fi", "fl", "ff", "ffi", "ffl")
_THIN = "iltrfj"
_DROPPED, _ADDED, _DOUBLED, _SWAPPED, _OTHER = 8.6, 11.0, 7.0, 8.3, 12.8
_SCAN_THIN, _SCAN_OTHER, _ACCENT = 8.3, 10.0, 5.0
# Slips come in clusters: a blot that spoils one letter is likely to spoil the next.
_CLUSTER = 1.5
_LONGEST = 40


class Slips:
    """The costs in one document, of which the share `noise` of words seems misread."""

    def __init__(self, noise: float) -> None:
        self._fainter = max(log(POOR_SCAN / max(noise, 0.0005)), -0.5)
        self._other = min(_OTHER, _SCAN_OTHER + self._fainter)
        self._swaps = dict(_TYPED)
        for pair, cost in _SEEN.items():
            self._swaps[pair] = min(cost + self._fainter, _TYPED.get(pair, self._other))
        self._swaps_ahead = lru_cache(50_000)(self._swaps_of)
        self.space = min(9.5, 7.0 + self._fainter)

    def cost(self, seen: str, meant: str) -> float:
        """The cost of reading or typing `seen` for `meant`, which is in lower case."""
        low = seen.lower()
        if len(low) != len(seen) or len(seen) > _LONGEST:
            return 99.0
        # One shared letter is left at each end, since a slip may involve its neighbour.
        while low[:2] == meant[:2] and len(low) > 2 < len(meant):
            seen, low, meant = seen[1:], low[1:], meant[1:]
        while low[-2:] == meant[-2:] and len(low) > 2 < len(meant):
            seen, low, meant = seen[:-1], low[:-1], meant[:-1]
        added = [self._stray(low, i, _ADDED) for i in range(len(low))]
        dropped = [self._stray(meant, j, _DROPPED) for j in range(len(meant))]
        table = [[99.0] * (len(meant) + 1) for _ in range(len(seen) + 1)]
        table[0][0] = 0.0
        for i, row in enumerate(table):
            ahead = seen[i : i + 2], low[i : i + 2]
            for j, so_far in enumerate(row):
                if so_far >= 30:
                    continue
                steps = [(0, 1, dropped[j])] if j < len(meant) else []
                if i < len(seen):
                    steps.append((1, 0, added[i]))
                    steps += self._swaps_ahead(*ahead, meant[j : j + 2])
                after_slip = so_far - _CLUSTER if so_far else 0.0
                for took, gave, cost in steps:
                    cost = cost + after_slip if cost else so_far
                    if cost < table[i + took][j + gave]:
                        table[i + took][j + gave] = cost
        return table[-1][-1]

    def _swaps_of(self, seen: str, low: str, meant: str) -> list[tuple[int, int, float]]:
        """How the next letters may stand for one another: how many of each, and at what cost."""
        if not meant:
            return []
        one, other = low[0], meant[0]
        steps = [
            (1, 1, 0.0 if one == other else _ACCENT if _bare(one) == _bare(other) else self._other)
        ]
        if one != other and low == meant[::-1]:
            steps.append((2, 2, _SWAPPED))
        for took, gave in product(range(1, len(seen) + 1), range(1, len(meant) + 1)):
            if cost := self._swaps.get((seen[:took], meant[:gave])):
                steps.append((took, gave, cost))
            elif cost := self._swaps.get((low[:took], meant[:gave])):
                steps.append((took, gave, cost + 1.5))
        return steps

    def _stray(self, word: str, at: int, typed: float) -> float:
        if word[at] in (word[at - 1 : at], word[at + 1 : at + 2]):
            return _DOUBLED + (typed - _DROPPED) / 2
        return min(typed, (_SCAN_THIN if word[at] in _THIN else _SCAN_OTHER) + self._fainter)


@cache
def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def _by_shape(dearest: float) -> dict[str, list[str]]:
    shapes: dict[str, list[str]] = {}
    for (seen, meant), cost in _SEEN.items():
        if cost <= dearest and meant.isalpha():
            shapes.setdefault(seen, []).append(meant)
    return shapes


_ALL_SHAPES, _LIKELY_SHAPES = _by_shape(99), _by_shape(6.4)


def misreadings(seen: str, *, likely: bool = False, dropped: bool = False) -> list[str]:
    """What a scanner may have had before it, if it mistook one shape or `dropped` a thin one."""
    shapes = _LIKELY_SHAPES if likely else _ALL_SHAPES
    found = [
        seen[:start] + meant + seen[end:]
        for start in range(len(seen))
        for end in (start + 1, start + 2)
        if end <= len(seen)
        for meant in shapes.get(seen[start:end], ())
    ]
    gaps = range(len(seen) + 1) if dropped else ()
    return found + [seen[:at] + thin + seen[at:] for at in gaps for thin in _THIN]


def mistypings(word: str, alphabet: str) -> Iterator[str]:
    """The word with one letter dropped, added, changed or swapped with the next."""
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in alphabet:
            yield head + letter + tail
            yield head + letter + tail[1:]
