"""Setting invented words in type: boxes and lines, with no picture. The unit is the page's em."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from benchmarks.layouts.grids import Entry


@dataclass(frozen=True)
class Type:
    size: float = 1.0
    stretch: float = 1.0  # of its letters' widths
    leading: float = 1.2
    bold: bool = False
    capitals: bool = False
    fixed: bool = False  # a typewriter's

    def width(self, text: str) -> float:
        ems = len(text) / 2 if self.fixed else _ems(text) * (1.06 if self.bold else 1)
        return ems * self.size * self.stretch

    def but(self, times: float = 1.0, *, bold: bool = False, capitals: bool = False) -> Self:
        size = self.size * (1 if self.fixed else times)
        return replace(self, size=size, bold=bold and not self.fixed, capitals=capitals)

    def wrapped(self, text: str, measure: float) -> list[str]:
        lines = []
        for paragraph in (text.upper() if self.capitals else text).split("\n") if text else ():
            line, *words = paragraph.split(" ")
            for word in words:
                if self.width(line) + self.width(f" {word}") > measure + 0.01:
                    lines.append(line)
                    line = word
                else:
                    line += f" {word}"
            lines.append(line)
        return lines


@lru_cache(maxsize=20_000)
def _ems(text: str) -> float:
    if " " in text:
        return sum(map(_ems, text.split(" "))) + 0.26 * text.count(" ")
    return sum(
        1.0 if c > "\u3000" or c == "—" else 0.3 if c in "ilt.,:-/()" else 0.5 + 0.17 * c.isupper()
        for c in text
    )


@dataclass(eq=False)
class Run:
    """A line of words. If it is in a table, `entry` is its cell."""

    text: str
    left: float
    top: float
    width: float
    type: Type
    entry: Entry | None = None
    table: object = None
    turned: bool = False  # `width` is then its height
    ground: "Colour | None" = None


Colour = tuple[float, ...]
Stroke = tuple[bool, float, float, float]  # whether it is level, where it is, and its two ends


@dataclass
class Piece:
    """Some of a page."""

    width: float = 0.0
    height: float = 0.0
    runs: list[Run] = field(default_factory=list)
    rules: list[Stroke] = field(default_factory=list)
    leaders: list[Stroke] = field(default_factory=list)

    def put(self, other: "Piece", x: float, y: float) -> Self:
        for run in other.runs:
            run.left, run.top = run.left + x, run.top + y
        self.runs += other.runs
        for own, more in ((self.rules, other.rules), (self.leaders, other.leaders)):
            for level, at, start, end in more:
                across, along = (y, x) if level else (x, y)
                own.append((level, at + across, start + along, end + along))
        self.width, self.height = (
            max(self.width, x + other.width),
            max(self.height, y + other.height),
        )
        return self

    def below(self, other: "Piece", gap: float = 0.0, x: float = 0.0) -> Self:
        return self.put(other, x, self.height + gap * bool(self.height))

    def box(self, left: float, top: float, right: float, bottom: float) -> Self:
        self.rules += [(True, y, left, right) for y in (top, bottom)]
        self.rules += [(False, x, top, bottom) for x in (left, right)]
        return self

    def fill(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> Self:
        """Behind whatever has no ground yet. The page's reader finds its edges as rules."""
        for run in self.runs:
            x, y = (0.5, run.width / 2) if run.turned else (run.width / 2, 0.5)
            if not run.ground and left < run.left + x < right and top < run.top + y < bottom:
                run.ground = colour
        return self.box(left, top, right, bottom)

    def framed(self, margin: float, colour: Colour = ()) -> "Piece":
        made = Piece(self.width + 2 * margin, self.height + 2 * margin).put(self, margin, margin)
        return made.fill(0, 0, made.width, made.height, colour)


def paragraph(
    text: str, measure: float, type: Type, align: float = 0.0, indent: float = 0.0
) -> Piece:
    """`align` runs from 0 for the left to 1 for the right, and -1 justifies.

    A negative `indent` hangs.
    """
    lines, piece = type.wrapped(text, measure - abs(indent)), Piece(measure)
    for n, line in enumerate(lines):
        left = max(0.0, -indent if n else indent)
        width = type.width(line)
        if align < 0 and n < len(lines) - 1 and width > 0.55 * measure and not type.fixed:
            width = max(width, measure - left)
        left += max(align, 0) * (measure - left - width)
        piece.runs.append(Run(line, left, piece.height + (type.leading - 1) / 2, width, type))
        piece.height += type.leading * type.size
    return piece
