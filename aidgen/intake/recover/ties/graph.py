"""A page as numbers: each phrase, its neighbours in every direction, and what lies between.

The network has learnt from exactly these numbers, so a change here needs new weights.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aidgen.intake.labels import TITLE, band_of, kind_of, names_a_roll, odds_of
from aidgen.intake.markup import BULLETS, ENTRY, MARKER
from aidgen.intake.read.page import Rule
from aidgen.intake.recover.phrases import Phrase, Rules, runs_on

Array = NDArray[Any]

# The neighbours of a phrase: the nearest ten, and then those two and four steps off.
NEAREST, NEIGHBOURS = 10, 18
_KINDS = ("mark", "signed", "unit", "number", "dice", "sentence", "words", "code")
_SIGHT = 16  # ems up and down
_AT_ONCE = 128  # phrases, so that a long page takes no more memory than a short one


class Graph(NamedTuple):
    phrases: Array  # a row of numbers for each
    neighbours: Array  # for each phrase, their indexes; its own where it has none
    links: Array  # a row of numbers for each neighbour of each phrase


def graph_of(phrases: Sequence[Phrase], rules: Rules, grounds: Array) -> Graph:
    """`grounds` has the red, green and blue that each phrase is printed on, from 0 to 1."""
    boxes = np.array([(*phrase.edges, phrase.size) for phrase in phrases], np.float32)
    left, top, right, bottom, size = boxes.T
    x, y, near = (left + right) / 2, (top + bottom) / 2, _neighbours(boxes)
    words = np.array([_wording(str(phrase.text)) for phrase in phrases], np.float32)
    counts = Counter(phrase.text for phrase in phrases)
    looks = [
        (
            *(p.bold, p.wordy, bool(p.turns), p.words[0].scanned, bool(p.words[0].line)),
            np.log(counts[p.text]) / 2,
        )
        for p in phrases
    ]
    level = _ruling(rules.level(-inf, inf), y, x, (top, bottom), size, near)
    upright = _ruling(rules.upright(-inf, inf), x, y, (left, right), size, near)
    own = [
        _far((right - left) / size),
        _far((bottom - top) / size - 1),
        np.tanh(2 * np.log(size / np.median(size))),
        _far((right - left) / size * words[:, -1]),  # the first word, which a line had no room for
        grounds.mean(1) < 0.5,
        np.tanh(6 * abs(grounds - np.median(grounds, 0)).max(1)),
        *_led(boxes, rules),
        *level[0],
        *upright[0],
    ]

    def to(values: Array) -> Array:
        return np.asarray((values[near] - values[:, None]) / size[:, None])

    gap = np.maximum(left[near] - right[:, None], left[:, None] - right[near]) / size[:, None]
    ids = {text: n for n, text in enumerate(counts)}
    text, bold = np.array([(ids[p.text], p.bold) for p in phrases]).T
    kind = words[:, : len(_KINDS)].argmax(1)
    low, high, ratio = np.array([_steps(str(phrase.text)) for phrase in phrases]).T
    links = [
        *(scale(to(edge)) for edge in (left, x, right, y) for scale in (_far, _sharp)),
        *(np.exp(-3 * abs(to(edge))) for edge in (left, x, right, y, bottom)),
        *(_far(gap), np.tanh(gap / 1.5), np.clip(abs(to(y)) - 1.5, -1, 2)),
        np.tanh(4 * np.log(size[near] / size[:, None])),
        *(values[near] == values[:, None] for values in (text, bold, kind)),
        (low[near] - high[:, None] == 1) | (low[:, None] - high[near] == 1),
        np.sign(np.nan_to_num(ratio[near] - ratio[:, None])),
        *(np.tanh(times * abs(grounds[near] - grounds[:, None]).max(2)) for times in (3, 12)),
        *level[1],
        *upright[1],
    ]
    is_there = near != np.arange(len(near))[:, None]
    return Graph(
        np.column_stack([words, looks, *own]).astype(np.float32),
        near,
        np.stack([*links, is_there], -1).astype(np.float32) * is_there[..., None],
    )


def _far(ems: Array) -> Array:
    return np.asarray(np.arcsinh(ems) / 2)


def _sharp(ems: Array) -> Array:
    return np.asarray(np.tanh(2 * ems))


@lru_cache(maxsize=8192)
def _wording(text: str) -> tuple[float, ...]:
    kind, words = kind_of(text).split()[0], text.split() or [""]
    signs = (
        *(kind == one for one in _KINDS),
        *(runs_on("", text), runs_on(text, ""), text[:1].isupper(), text.isupper()),
        *(text.endswith(end) for end in ((".", "。"), (":", "："), ")")),
        *(text[:1] in starts for starts in ("([", BULLETS, "*†‡", "+-−–")),
        *("=" in text, band_of(text), odds_of(text), names_a_roll(text), TITLE.search(text)),
        *(ENTRY.match(text), MARKER.fullmatch(text), re.search(r"\d", text)),
        *(re.search(r"\d\.\d", text), re.search(r"\w[.:] \w", text), text[:1] > "\u3000"),
    )
    return (*map(bool, signs), np.log(len(words)) / 2, len(words[0]) / max(len(text), 1))


@lru_cache(maxsize=8192)
def _steps(text: str) -> tuple[float, float, float]:
    """The ends of a band, and its place on a scale of bands, odds or decimals."""
    if re.fullmatch(r"\d{1,6}\.\d{1,6}", text):
        return np.nan, np.nan, float(text)
    band, odds = band_of(text), odds_of(text)
    ends = (band.low, band.high) if band else (None, None)
    low, high = (np.nan if end is None or abs(end) > 1e9 else float(end) for end in ends)
    if odds and not band:
        return low, high, float(odds.ratio) if odds.ratio < 10**9 else 1e9
    return low, high, float(np.fmin(low, high))


def _neighbours(boxes: Array) -> Array:
    found = np.empty((len(boxes), NEAREST), np.int64)
    ys = (boxes[:, 1] + boxes[:, 3]) / 2
    for own in np.array_split(np.argsort(ys), 1 + len(ys) // _AT_ONCE):
        sight = _SIGHT * boxes[own, 4].max()
        others = np.nonzero((ys > ys[own[0]] - sight) & (ys < ys[own[-1]] + sight))[0]
        for n, cost in enumerate(_distances(boxes[own].T[..., None], boxes[others].T)):
            found[own, n] = np.where(cost.min(1) < inf, others[cost.argmin(1)], own)
    ways = [found[:, n] for n in range(4)]
    twice = [way[way] for way in ways]
    return np.column_stack([found, *twice, *(way[way] for way in twice)])


def _distances(a: Array, b: Array) -> list[Array]:
    """To the left, right, above and below; above and below from the right; and at four slants."""
    em = np.minimum(a[4], b[4])
    across = (np.minimum(a[2], b[2]) - np.maximum(a[0], b[0])) / em
    down = (np.minimum(a[3], b[3]) - np.maximum(a[1], b[1])) / em
    x, y = (b[0] + b[2] - a[0] - a[2]) / 2 / em, (b[1] + b[3] - a[1] - a[3]) / 2 / em
    is_level, in_sight = down > 0.55, down > -_SIGHT
    beside = [is_level & (way * x > 0) for way in (-1, 1)]
    stacked = [~is_level & in_sight & (across > 0) & (way * y > 0) for way in (-1, 1)]
    aslant = ~is_level & in_sight & (across <= 0)
    lean = np.tanh(x / 30) / 3
    return [
        *(np.where(side, abs(y) - across, inf) for side in beside),
        *(np.where(side, way * lean - down, inf) for way in (1, -1) for side in stacked),
        *(
            np.where(aslant & (right * x > 0) & (low * y > 0), 4 * abs(y) - across, inf)
            for low in (-1, 1)
            for right in (-1, 1)
        ),
    ]


def _ruling(
    rules: Sequence[Rule], at: Array, along: Array, sides: Sequence[Array], em: Array, near: Array
) -> tuple[list[Array], list[Array]]:
    """For the rules of one direction: the nearest on either side, and how many lie between."""
    ends = [(rule.at, rule.start, rule.end) for rule in rules]
    ats, starts, stops = np.array([(-1e9, -1e9, 1e9), *ends, (1e9, -1e9, 1e9)], np.float32).T
    passed = ((starts <= along[:, None]) & (along[:, None] <= stops)).cumsum(1, np.int32)
    place, each = ats.searchsorted(at) - 1, np.arange(len(at))[:, None]
    before = passed[each, place[:, None]]
    own, links = [], []
    for way, side in enumerate(sides):
        n = (passed < before + way).sum(1)
        is_real = abs(ats[n]) < 1e8
        own += [is_real * np.exp(-abs(ats[n] - side) / em / scale) for scale in (0.7, 6)]
        own += [is_real * _far(reach / em) for reach in (along - starts[n], stops[n] - along)]
        is_close = (abs(ats[n] - side) < 8 * em)[:, None]
        links.append(is_close & (starts[n, None] < along[near]) & (along[near] < stops[n, None]))
        off = abs(starts[n][near] - starts[n, None]) + abs(stops[n][near] - stops[n, None])
        links.append(is_real[:, None] * np.exp(-off / em[:, None]))
    mine = abs(passed[each, place[near]] - before)
    theirs = abs(passed[near, place[near]] - passed[near, place[:, None]])
    return own, [*links, np.minimum(mine, 3) / 2, np.minimum(theirs, 3) / 2]


def _led(boxes: Array, rules: Rules) -> list[Array]:
    """Whether a leader ends at each phrase, and whether one begins at it."""
    left, top, right, bottom, em = boxes.T[..., None]
    starts, ends, ys = np.array([(r.left, r.right, r.y) for r in rules.leaders]).reshape(-1, 3).T
    is_level = (top < ys) & (ys < bottom)
    return [(is_level & (abs(gap) < 2 * em)).any(1) for gap in (left - ends, starts - right)]
