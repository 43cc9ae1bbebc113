"""What game tables are like: the one measure by which readings are made and compared.

A column keeps to one kind of cell, labels follow on, and a header names or orders the columns.
Each gain is in natural logarithms of a chance, against the same words standing in no table.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log

from aidgen.intake.document import LEFT, SPANS
from aidgen.intake.labels import (
    band_of,
    in_order,
    is_words,
    kind_of,
    names_a_roll,
    ordered_odds,
    step,
)
from aidgen.intake.recover.wording import shape_of, words_of

_NAMES = re.compile(r"(?:terrain|type|unit|weapon|name|class|vehicle|target)s?\b(?!.*modif)", re.I)
_SCALES = re.compile(r"(?:range|turn)s?\b(?!.*modif)", re.I)
_HEADING = re.compile(r"\b(?:move|movement|combat|cost|result|event|effect|note|value)s?$", re.I)
_USUAL = {"words": 0.6, "code": 0.25, "amount": 0.15, "codes": 0.3}  # shares, outside tables
_LABELS = 60
_EMPTY = -0.7


def is_corner(text: str) -> bool:
    """Whether it is a heading such as stands over a table's labels."""
    is_named = _NAMES.match(text) or _SCALES.match(text) or names_a_roll(text)
    return bool(is_named) and len(text.split()) < 4


@lru_cache(maxsize=8192)
def _traits(text: str) -> tuple[str, str]:
    shape = shape_of(text)
    return shape, f"{shape} {kind_of(text) if shape == 'code' else words_of(text).classes[-1:]}"


class Pattern:
    """The kinds of cell that each column has had."""

    def __init__(self, rows: Iterable[Sequence[str]] = ()) -> None:
        self.seen: dict[tuple[int, str], int] = defaultdict(int)
        for row in rows:
            self.add(row)

    def add(self, row: Sequence[str], times: int = 1) -> None:
        for c, text in enumerate(row):
            for trait in ("any", *_traits(text)) if text and text not in SPANS else ():
                self.seen[c, trait] += times
        self.seen[-1, row[0]] += times

    def followed_by(self, row: Sequence[str]) -> "Pattern":
        made = Pattern()
        # Only the latest labels are kept, or a long table would take the square of its length.
        made.seen.update(self.seen)
        for key in [key for key in made.seen if key[0] < 0][:-_LABELS]:
            del made.seen[key]
        made.add(row)
        return made

    def gain(self, c: int, text: str) -> float:
        """How much likelier the cell is in this column than anywhere."""
        shape, kind = _traits(text)
        if shape == "empty":
            return _EMPTY
        count, alike, same = self.seen[c, "any"], self.seen[c, shape], self.seen[c, kind]
        gain = log((alike / _USUAL[shape] + 0.5) / (count + 0.5))
        gain += 0.5 * log((same / (0.3 if shape == "code" else 0.6) + 1) / (alike + 1))
        is_repeated = c == 0 and self.seen.get((-1, text), 0) > 0
        return gain - (shape == "codes") - 2.0 * is_repeated


@lru_cache(maxsize=8192)
def label_gain(before: str, label: str) -> float:
    """For a row's label, given that of the row before, if there is one."""
    if step(before, label) == 1:
        # Rolls come singly more often than the strengths that they are read against.
        return 3.0 if before.isdecimal() or label.isdecimal() else 2.5
    if _is_die(before) and _is_die(label) and before != label:
        return 2.0
    if in_order([before, label]) or step(label, before) == 1:
        return 1.0
    if band_of(label):
        return -3.0 if before else 0.0
    if band_of(before) or (is_corner(label) and names_a_roll(label) and not _is_die(label)):
        return -3.0
    if kind_of(label) == "sentence" or words_of(label).classes[:1] in ("", "w"):
        return -2.0
    return -1.0 * (shape_of(label) != "words" and not _is_die(label))


def _is_die(text: str) -> bool:
    return kind_of(text) == "dice"


def is_more(row: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether a row that stands apart is more of these, rather than the header of others."""
    if band_of(body[-1][0]):
        return bool(band_of(row[0]))
    kinds = {(c, kind_of(text)) for own in body for c, text in enumerate(own)}
    seen = [(c, kind_of(text)) in kinds for c, text in enumerate(row) if text]
    return sum(seen) > 0.6 * len(seen) and not names_a_roll(row[0])


def header_gain(header: Sequence[Sequence[str]], body: Sequence[Sequence[str]]) -> float:
    is_banded = bool(band_of(body[0][0]))
    if not header:
        return 0.0 if is_banded else -3.0
    lowest = [
        next((text for text in column[::-1] if text not in SPANS), "")
        for column in zip(*header, strict=True)
    ]
    corner, *labels = lowest
    gain = -3.0 if band_of(corner) else -1.0 if shape_of(corner) != "words" else 0.0
    if is_corner(corner):
        is_apt = _SCALES.match(corner) or _is_die(body[0][0]) or is_banded == names_a_roll(corner)
        gain = 3.0 if is_apt else 0.0
    gain += 2.0 * (len(header) > 1)
    if in_order(labels):
        is_plain = all(text.isdecimal() for text in labels)
        is_singly = any(row[0].isdecimal() for row in body)
        # Under a roll's name, plain numbers that run across are rather its rolls, misplaced.
        each = 1.5 if not is_plain else -0.5 if names_a_roll(corner) and not is_singly else 0.5
        return gain + len(labels) * each
    for text, column in zip(labels, list(zip(*body, strict=True))[1:], strict=True):
        is_coded = sum(map(is_words, column)) < len(column) / 2
        if not text or kind_of(text) == "sentence" or text[-1] in ".,;:":
            gain -= 2.0 if text else 1.5
        elif text in column:
            gain -= 1.5
        elif is_words(text) or text.istitle():
            gain += is_coded + bool(_HEADING.search(text))
        elif kind_of(text) == "number":
            gain -= 0.5
    return gain + sum(ordered_odds(pair) for pair in pairwise(labels)) - header[-1].count(LEFT)


def worth(grid: Sequence[Sequence[str]], depth: int) -> float:
    """Of a grid whose first `depth` rows are its header. A longer table is worth more."""
    pattern, label, total = Pattern(), "", header_gain(grid[:depth], grid[depth:])
    for row in grid[depth:]:
        total += sum(pattern.gain(c, text) for c, text in enumerate(row) if text not in SPANS)
        if row[0] not in SPANS:
            total, label = total + label_gain(label, row[0]), row[0]
        pattern.add(row)
    return total
