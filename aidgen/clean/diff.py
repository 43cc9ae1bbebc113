"""The difference between a source and its mended text, line by line and word by word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aidgen.clean.result import Change, Cleaned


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
