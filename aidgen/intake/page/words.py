"""Phrases and rules, where they stand on a page. Positions grow to the right and downwards."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from aidgen.intake.document import Where, joined


@dataclass(frozen=True)
class Phrase:
    """Words with no more than a space between them. `size` is the font's."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    bold: bool = False
    order: int = 0  # when it was drawn, from 1; a scan does not say

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def overlaps(self, left: float, right: float) -> bool:
        return self.left < right and left < self.right


@dataclass(frozen=True)
class Rule:
    """A straight line, `at` one height or one distance from the left."""

    horizontal: bool
    at: float
    start: float
    end: float
    drawn: bool = True  # if not, it is the edge of a shaded area


@dataclass(frozen=True)
class TextLine:
    phrases: list[Phrase]
    where: Where

    @cached_property
    def text(self) -> str:
        return joined(phrase.text for phrase in self.phrases)

    @property
    def left(self) -> float:
        return self.phrases[0].left

    @property
    def right(self) -> float:
        return self.phrases[-1].right

    @cached_property
    def top(self) -> float:
        return min(phrase.top for phrase in self.phrases)

    @cached_property
    def bottom(self) -> float:
        return max(phrase.bottom for phrase in self.phrases)

    @cached_property
    def y(self) -> float:
        return sum(phrase.y for phrase in self.phrases) / len(self.phrases)

    @cached_property
    def size(self) -> float:
        return max(self.phrases, key=lambda phrase: len(phrase.text)).size

    @property
    def bold(self) -> bool:
        return all(phrase.bold for phrase in self.phrases)


def lines_of(phrases: Iterable[Phrase], where: Where) -> list[TextLine]:
    groups: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.y):
        last = groups[-1] if groups else None
        if last and phrase.y - last[len(last) // 2].y < 0.35 * min(phrase.size, last[0].size):
            last.append(phrase)
        else:
            groups.append([phrase])
    return [TextLine(sorted(group, key=lambda phrase: phrase.left), where) for group in groups]


def cell_text(phrases: Iterable[Phrase]) -> str:
    """The phrases of one cell in reading order."""
    return unwrapped(line.text for line in lines_of(phrases, Where()))


def unwrapped(lines: Iterable[str]) -> str:
    """The lines of a cell as one, with a word that a line's end broke made whole."""
    pieces: list[str] = []
    for text in lines:
        if (
            pieces
            and pieces[-1][-2:-1].isalpha()
            and pieces[-1][-1] in "-‐/"
            and text[:1].isalpha()
        ):
            # A typesetter's own hyphen is U+2010; a typed one may belong to the word.
            broken = pieces[-1][-1] == "‐" or _is_one_word(pieces[-1], text)
            pieces[-1] = pieces[-1][: -1 if broken else None] + text
        elif pieces and is_broken_band(pieces[-1], text):
            pieces[-1] += text
        else:
            pieces.append(text)
    return joined(pieces)


def is_broken_band(before: str, after: str) -> bool:
    return bool(re.fullmatch(r"\d+[-–] \d+", f"{before} {after}"))


def _is_one_word(before: str, after: str) -> bool:
    from aidgen.clean.lexicon import english

    left, right = re.search(r"\b([a-zA-Z]+)-$", before[-40:]), re.match(r"[a-z]+", after)
    if not left or not right:
        return False
    shares, halves = english().shares, (left[1].lower(), right[0])
    return shares.get("".join(halves), 0) > min(shares.get(half, 0) for half in halves)


def with_centred_cells(lines: list[TextLine]) -> list[TextLine]:
    """One line for each row whose label stands half way between the lines of its other cells."""
    runs: list[list[TextLine]] = []
    for line in lines:
        if runs and line.y - runs[-1][-1].y < 0.8 * min(line.size, runs[-1][-1].size):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [line for run in runs for line in (_as_one_row(run) if len(run) > 2 else run)]


def _as_one_row(run: list[TextLine]) -> list[TextLine]:
    stacks: list[list[Phrase]] = []
    for phrase in sorted((p for line in run for p in line.phrases), key=lambda p: p.left):
        if stacks and phrase.left < max(p.right for p in stacks[-1]):
            stacks[-1].append(phrase)
        else:
            stacks.append([phrase])
    # Phrases side by side under a wider one are a header's labels under their heading.
    if len(run) > 9 or any(len(lines_of(stack, Where())) < len(stack) for stack in stacks):
        return run
    cells = [
        replace(
            stack[0],
            text=cell_text(stack),
            right=max(p.right for p in stack),
            top=min(p.top for p in stack),
            bottom=max(p.bottom for p in stack),
        )
        for stack in stacks
    ]
    middles = [cell.y for cell in cells]
    centred = max(middles) - min(middles) < 0.35 * run[0].size
    return [TextLine(cells, run[0].where)] if centred else run


def merged_rules(rules: Iterable[Rule], slack: float) -> list[Rule]:
    """The rules with those that continue or double one another made one."""
    done: list[Rule] = []
    tracks: list[list[Rule]] = []
    for rule in sorted(rules, key=lambda rule: (rule.horizontal, rule.drawn, rule.at)):
        first = tracks[-1][0] if tracks else None
        same = first and (first.horizontal, first.drawn) == (rule.horizontal, rule.drawn)
        if first and same and rule.at - first.at <= slack:
            tracks[-1].append(rule)
        else:
            tracks.append([rule])
    for track in tracks:
        own: list[Rule] = []
        for rule in sorted(track, key=lambda rule: rule.start):
            if own and rule.start <= own[-1].end + slack:
                last = own.pop()
                rule = Rule(
                    rule.horizontal, last.at, last.start, max(last.end, rule.end), rule.drawn
                )
            own.append(rule)
        done += own
    return done
