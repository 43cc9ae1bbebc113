"""A text under repair, in which every character remembers where in the source it came from;
and what is handed back: the text, its changes, and what was not decided.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from aidgen.findings import NOWHERE, Finding, Place

_FREE, _DOUBTED, _SETTLED = b"\0", b"\1", b"\2"


@dataclass(frozen=True, slots=True)
class Change:
    """`line` counts the lines of the source. An empty `now` is a removal."""

    line: int
    was: str
    now: str
    kind: str


@dataclass(frozen=True, slots=True)
class Correction:
    """A user's decision: `was` becomes `now`, or stays as it is where the two are equal.

    It holds wherever `was` stands as whole words, unless `follows`, `precedes` or `line` narrow it.
    With `through`, `was` is only the beginning of the text that is replaced, and this its end.
    """

    was: str
    now: str
    follows: str = ""
    precedes: str = ""
    line: int | None = None
    through: str = ""
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Doubt:
    """`suggestion` is what would replace `text`; `before` and `after` are its surroundings."""

    line: int
    text: str
    suggestion: str
    kind: str
    reason: str
    before: str = field(repr=False)
    after: str = field(repr=False)
    accepted: Correction = field(repr=False)
    rejected: Correction = field(repr=False)


@dataclass(frozen=True, slots=True)
class Cleaned:
    """`findings` says what was left undone: a language without a dictionary, a stale correction."""

    text: str
    changes: tuple[Change, ...]
    doubts: tuple[Doubt, ...]
    language: str = "en"
    findings: tuple[Finding, ...] = ()
    # Each span of the source that differs, with what stands for it now.
    replaced: tuple[tuple[int, int, str], ...] = field(default=(), repr=False)

    def as_json(self) -> dict[str, object]:
        return {
            "text": self.text,
            "changes": [
                {"line": c.line, "was": c.was, "now": c.now, "kind": c.kind} for c in self.changes
            ],
            "doubts": [
                {
                    "line": d.line,
                    "text": d.text,
                    "suggestion": d.suggestion,
                    "kind": d.kind,
                    "reason": d.reason,
                }
                for d in self.doubts
            ],
            "language": self.language,
        }


class Edit(NamedTuple):
    """A span and its replacement. With a `reason` it is a doubt: proposed, and not applied."""

    start: int
    end: int
    now: str
    kind: str
    reason: str = ""


class Draft:
    """`apply` and `settle` are the only ways to alter the text, so no change goes unrecorded."""

    def __init__(self, source: str) -> None:
        self.source = self.text = source
        self._starts = array("i", range(len(source)))
        self._ends = (self._starts + array("i", [len(source)]))[1:]
        self._states = bytearray(len(source))
        self._breaks = [match.end() for match in re.finditer("\n", source)]
        self._changes: list[tuple[int, Change]] = []
        self._touched: list[tuple[int, int]] = []
        self._doubts: list[tuple[int, int, str, Edit]] = []

    def apply(self, edits: Iterable[Edit]) -> None:
        """Make the edits and note the doubts, except where a doubt or a decision stands already.

        Of two that overlap, the one given first wins.
        """
        taken, sure = bytearray(self._states), []
        for edit in edits:
            start, end = edit.start, edit.end
            if edit.now == self.text[start:end] or any(taken[start:end]):
                continue
            taken[start:end] = _DOUBTED * (end - start)
            if edit.reason:
                self._states[start:end] = taken[start:end]
                self._note(edit)
            else:
                sure.append(edit)
        self._replace(sure, _FREE)

    def note(self, doubts: Iterable[Edit]) -> None:
        """Note doubts on long spans, which may hold other doubts and decisions within them."""
        for edit in doubts:
            if self._states[edit.end - 1 : edit.end] != _SETTLED:
                self._note(edit)

    def settle(self, edits: Iterable[Edit]) -> set[Edit]:
        """Carry out decisions, which nothing later may alter or doubt; return those that held."""
        done = set()
        for edit in edits:
            if _SETTLED not in self._states[edit.start : edit.end]:
                self._states[edit.start : edit.end] = _SETTLED * (edit.end - edit.start)
                done.add(edit)
        self._replace([e for e in done if e.now != self.text[e.start : e.end]], _SETTLED)
        return done

    def changes(self) -> tuple[Change, ...]:
        return tuple(change for _, change in sorted(self._changes, key=lambda pair: pair[0]))

    def doubts(self) -> Iterator[Edit]:
        """The doubts that are still open, at their places in the text as it now is."""
        for first, last, was, edit in sorted(self._doubts):
            # The wider span takes in the whole of any replacement that the doubt cuts through.
            start, end = self.text_span(first, last)
            at = self.text.find(was, start, end)
            if at >= 0 and self._states[at + len(was) - 1] != _SETTLED[0]:
                now = self.text[start:at] + edit.now + self.text[at + len(was) : end]
                yield edit._replace(start=start, end=end, now=now)

    def replaced(self) -> Iterator[tuple[int, int, str]]:
        """Each span of the source that is not in the text, with what stands in its place."""
        spans: list[list[int]] = []
        for first, last in sorted(self._touched):
            if spans and first < spans[-1][1]:
                spans[-1][1] = max(last, spans[-1][1])
            else:
                spans.append([first, last])
        for first, last in spans:
            start, end = self.text_span(first, last)
            yield first, last, self.text[start:end]

    def line(self, offset: int) -> int:
        """The line of the source that this character came from."""
        return bisect_right(self._breaks, self._starts[offset]) + 1

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[start], self._ends[end - 1]

    def text_span(self, first: int, last: int) -> tuple[int, int]:
        return bisect_left(self._starts, first), bisect_right(self._ends, last)

    def _note(self, edit: Edit) -> None:
        was = self.text[edit.start : edit.end]
        self._doubts.append((*self.source_span(edit.start, edit.end), was, edit))

    def _replace(self, edits: list[Edit], state: bytes) -> None:
        parts: list[str] = []
        starts, ends, states = array("i"), array("i"), bytearray()
        done = 0
        for start, end, now, kind, _ in sorted(edits):
            self._record(start, end, now, kind)
            first, last = self.source_span(start, end)
            self._touched.append((first, last))
            parts += [self.text[done:start], now]
            starts += self._starts[done:start] + array("i", [first]) * len(now)
            ends += self._ends[done:start] + array("i", [last]) * len(now)
            states += self._states[done:start] + state * len(now)
            done = end
        if parts:
            self.text = "".join(parts) + self.text[done:]
            self._starts, self._ends = starts + self._starts[done:], ends + self._ends[done:]
            self._states = states + self._states[done:]

    def _record(self, start: int, end: int, now: str, kind: str) -> None:
        was = self.text[start:end]
        if was.isspace():
            # A change of white space means nothing to a reader without the words around it.
            left = re.split(r"\s", self.text[max(start - 30, 0) : start])[-1]
            right = re.split(r"\s", self.text[end : end + 30])[0]
            was, now = left + was + right, left + now + right
        self._changes.append((self._starts[start], Change(self.line(start), was, now, kind)))


@dataclass(frozen=True, slots=True)
class Hunk:
    """Some lines of the source. Each piece is a text as it was and as it is, changed or not."""

    line: int
    kinds: tuple[str, ...]
    pieces: tuple[tuple[str, str], ...]


def hunks(source: str, cleaned: Cleaned) -> Iterator[Hunk]:
    starts = [0, *(match.end() for match in re.finditer("\n", source)), len(source) + 1]
    changes: list[Change] = list(reversed(cleaned.changes))
    spans = list(reversed(cleaned.replaced))
    while spans and changes:
        first = last = changes[-1].line
        done, pieces, kinds = starts[first - 1], [], []
        while spans and spans[-1][0] < starts[last]:
            start, end, now = spans.pop()
            pieces += [(source[done:start],) * 2, (source[start:end], now)]
            done = end
            while starts[last] < end + (now != "" or source[end - 1] != "\n"):
                last += 1
        while changes and changes[-1].line <= last:
            kinds.append(changes.pop().kind)
        pieces.append((source[done : starts[last] - 1],) * 2)
        if any(was != now for was, now in pieces):
            yield Hunk(first, tuple(dict.fromkeys(kinds)), tuple((a, b) for a, b in pieces))
