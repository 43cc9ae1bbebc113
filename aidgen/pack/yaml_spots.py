"""A YAML text with the place of every value, key, dash and comment in it, for editing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any

import yaml

from aidgen.findings import Finding, raise_errors
from aidgen.pack.size import Budget
from aidgen.pack.yaml_faults import LOADER, compose

Steps = Sequence[str | int]

_TO_DASH = re.compile(r"(?:\s|#.*|[&!]\S*)*")
_TO_COLON = re.compile(r"\s*:?")


@dataclass
class Spot:
    """A value, and the offsets in the text at which it starts and ends."""

    start: int
    end: int
    value: Any  # a string, a list or a dict; `None` for a key with nothing after it
    style: str = ""  # the sign that opens it, if any: | > " ' [ { or, for an alias, *
    lead: int = 0  # where its key or its dash starts
    after_lead: int = 0
    parts: dict[str | int, "Spot"] = field(default_factory=dict)

    @property
    def in_brackets(self) -> bool:
        return self.style in ("[", "{")

    @property
    def is_block_text(self) -> bool:
        return self.style in ("|", ">")


class Spotted:
    """Raises `AidgenError` if the text is not YAML."""

    def __init__(self, text: str, path: Path) -> None:
        findings: list[Finding] = []
        node, tidied = compose(text, path, findings)
        raise_errors(findings)
        self.text = text
        self.root = Spot(len(text), len(text), None)
        if node is not None:
            Budget().spend(node, path)
            # Tidying moves no value to another line or column.
            self._starts = [*accumulate((len(n) + 1 for n in text.split("\n")), initial=0)]
            self._anchors: dict[str, Any] = {}
            events = (e for e in yaml.parse(tidied, LOADER) if _is_content(e))
            self.root = self._read(next(events), events)

    def spot(self, steps: Steps) -> Spot | None:
        """`None` for what has no text of its own: a new key, a grid's cell, a part of an alias."""
        spot: Spot | None = self.root
        for step in steps:
            spot = spot and spot.parts.get(step)
        return spot

    def offset(self, line: int, column: int) -> int:
        """Both count from 0."""
        return min(self._starts[min(line, len(self._starts) - 1)] + column, len(self.text))

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        return len(self.text) if (end := self.text.find("\n", at)) < 0 else end

    def column(self, at: int) -> int:
        return at - self.line_start(at)

    def opens_line(self, at: int) -> bool:
        return not self.text[self.line_start(at) : at].strip()

    def margin(self, spot: Spot) -> int:
        """The indent of a block of text."""
        lines = self.text[spot.start : spot.end].split("\n")[1:]
        widths = (len(line) - len(line.lstrip(" ")) for line in lines if line.strip())
        return min(widths, default=self.column(spot.lead) + 2)

    def comment(self, spot: Spot) -> tuple[str, int]:
        """What ends the line of a value's key or dash; and where the value ends, with that."""
        line_end = self.line_end(spot.after_lead)
        if spot.end <= line_end:
            return self.text[spot.end : line_end], line_end
        if spot.start > line_end or spot.is_block_text:
            found = re.search(r"\s+#.*", self.text[spot.after_lead : line_end])
            return found[0] if found else "", spot.end
        return "", spot.end

    def extent(self, spot: Spot, *, comments: bool = False) -> tuple[int, int]:
        """An entry's lines: from its key or dash, or the comments just above, to their end."""
        start, column = spot.lead, self.column(spot.lead)
        while comments and self.line_start(start) and self.opens_line(start):
            above = self.line_start(self.line_start(start) - 1)
            # A comment on the first line is the file's own, as the pointer to the schema is.
            if not above or not self.text.startswith(" " * column + "#", above):
                break
            start = above + column
        end = self.line_end(spot.end)
        while self.text.startswith("\n" + " " * (column + 1), end):
            line = self.text[end + 1 : self.line_end(end + 1)]
            if not line.lstrip().startswith("#"):
                break
            end += len(line) + 1
        return start, end

    def _read(self, event: Any, events: Iterator[Any]) -> Spot:
        start, end = (self.offset(m.line, m.column) for m in (event.start_mark, event.end_mark))
        if isinstance(event, yaml.AliasEvent):
            return Spot(start, end, self._anchors[str(event.anchor)], "*")
        if isinstance(event, yaml.ScalarEvent):
            spot = Spot(start, end, event.value if event.value or event.style else None)
            spot.style = event.style or ""
            if spot.is_block_text:
                spot.end = self.line_end(start + len(self.text[start:end].rstrip()))
        else:
            spot = self._read_collection(event, events, start)
        if event.anchor:
            self._anchors[event.anchor] = spot.value
        return spot

    def _read_collection(self, opening: Any, events: Iterator[Any], start: int) -> Spot:
        is_list = isinstance(opening, yaml.SequenceStartEvent)
        spot = Spot(start, start, None, ("[" if is_list else "{") if opening.flow_style else "")
        while isinstance(event := next(events), yaml.NodeEvent):
            part = first = self._read(event, events)
            if not is_list:
                part = self._read(next(events), events)
                part.lead, part.after_lead = first.start, self._past(_TO_COLON, first.end)
            elif spot.in_brackets:
                part.lead = part.after_lead = part.start
            else:
                part.lead = self._past(_TO_DASH, spot.end)
                part.after_lead = part.lead + 1
            if part.value is None:
                part.start = part.end = part.after_lead
            spot.parts[len(spot.parts) if is_list else str(first.value)] = part
            spot.end = part.end
        if spot.in_brackets:
            spot.end = self.offset(event.end_mark.line, event.end_mark.column)
        values = {key: part.value for key, part in spot.parts.items()}
        spot.value = ["" if v is None else v for v in values.values()] if is_list else values
        return spot

    def _past(self, pattern: re.Pattern[str], at: int) -> int:
        return match.end() if (match := pattern.match(self.text, at)) else at


def _is_content(event: yaml.Event) -> bool:
    return isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent)
