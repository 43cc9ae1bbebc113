"""Reading order for text that keeps a page's columns side by side, as `pdftotext -layout` does."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from aidgen.intake.labels import DICE, TITLE
from aidgen.intake.read.typed import Line
from aidgen.intake.recover.judge import is_corner

_NARROWEST, _PAGE, _TRIES = 16, 200, 40


def in_reading_order(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each stretch of two columns or more as one column after another."""
    starts = [0, *(n for n, line in enumerate(lines) if n and "\f" in line.text), len(lines)]
    bare = [Line(line.text.replace("\f", ""), line.where) for line in lines]
    pages = [bare[n : min(n + _PAGE, b)] for a, b in pairwise(starts) for n in range(a, b, _PAGE)]
    return [line for page in pages for line in _unfolded(page)]


def _unfolded(lines: list[Line]) -> list[Line]:
    gutter = max(_gutters([line.text for line in lines]), default=None)
    if gutter is None:
        return lines
    *_, x, start, end = gutter
    left = [Line(line.text[:x].rstrip(), line.where) for line in lines[start:end]]
    right = [Line(line.text[x:].rstrip(), line.where) for line in lines[start:end]]
    gap = [Line("", lines[end - 1].where)] * 2
    sides = (lines[:start], _closed(left), _closed(right), lines[end:])
    return [line for side in sides for line in (*_unfolded(side), *gap)]


def _gutters(texts: list[str]) -> Iterator[tuple[int, int, int, int, int]]:
    """The height and width of each, where the right column begins, and its first and last line."""
    edges = Counter(
        match.end()
        for text in texts
        if not re.search(r"[\t|│]", text)
        for match in re.finditer(r"(?<= ) (?=\S)", text)
        if match.end() >= _NARROWEST
    )
    for x, _ in edges.most_common(_TRIES):
        end = 0
        for clear, group in groupby([not text[x - 2 : x].strip() for text in texts]):
            own = texts[end : end + len(list(group))]
            end += len(own)
            left, right = [one[:x].rstrip() for one in own], [one[x:].rstrip() for one in own]
            if clear and (_are_columns(left, right) or _are_tables(left, right, x)):
                yield sum(map(bool, own)), x - max(map(len, left)), x, end - len(own), end


def _closed(lines: list[Line]) -> list[Line]:
    """A line of the other column leaves a blank in this one, so two in a row mean no more."""
    return [b for a, b in pairwise([lines[-1], *lines]) if not (a.blank and b.blank)]


def _are_columns(left: Sequence[str], right: Sequence[str]) -> bool:
    """Each side has a title or prose of its own, which some columns of a table do not."""
    beside = [n for n, pair in enumerate(zip(left, right, strict=True)) if all(pair)]
    if len(beside) < 3:
        return False
    near = slice(max(0, beside[0] - 2), beside[-1] + 2)
    left, right = left[near], right[near]
    if _has_title(right):
        return _has_title(left) or _has_prose(left)
    # The cells of a row begin together; the paragraphs of two columns do not.
    return _has_prose(left) and _has_prose(right) and _openings(left) != _openings(right)


def _are_tables(left: Sequence[str], right: Sequence[str], x: int) -> bool:
    """Each side has a corner and columns, and more space parts them than any two of those."""
    sides = [[text for text in side if "  " in text.strip()] for side in (left, right)]
    if any(len(side) < 3 or not _has_corner(side) for side in sides):
        return False
    gaps: list[int] = []
    for side in sides:
        width = max(map(len, side))
        ink = "".join(max(text[n : n + 1] for text in side) for n in range(width))
        gaps += map(len, re.findall("  +", ink.strip()))
    return bool(gaps) and x - max(map(len, sides[0])) > max(gaps) + 1


def _has_corner(texts: Sequence[str]) -> bool:
    """A heading that names dice may be over a column of dice, and not over rolls."""
    corner, label = (text.strip().split("  ")[0] for text in (texts[0], texts[-1]))
    return is_corner(corner) and not DICE.fullmatch(label)


def _has_title(texts: Sequence[str]) -> bool:
    """A short line that says it is a table, over lines of cells."""
    return any(
        TITLE.search(text)
        and re.fullmatch(r"\S+(?: \S+){0,5}", text.strip())
        and not re.search(r"(?i:\b(?:see|on|the|use|roll)\b)|\.$", text)
        and sum("  " in later.strip() for later in texts[n + 1 : n + 9]) > 1
        for n, text in enumerate(texts)
    )


def _has_prose(texts: Sequence[str]) -> bool:
    filled = [text for text in texts if text]
    return any(
        re.fullmatch(r" {0,3}\S+(?: \S+){5,}", a) and re.fullmatch(r" {0,3}[a-z]\S*(?: \S+)+", b)
        for a, b in pairwise(filled)
    )


def _openings(texts: Sequence[str]) -> list[int]:
    return [n for n, text in enumerate(texts) if text.strip()[:1].isupper()]
