"""Reading a row to a line, where one space may part two cells, as in a copy from a PDF."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aidgen.intake.document import Doubt, Row, Table, cell, doubted
from aidgen.intake.labels import band_of, names_a_roll, step
from aidgen.intake.read.typed import Line, next_filled
from aidgen.intake.recover.text.cuts import CLOSE, GAP, cut_rows, shape_of, words_of
from aidgen.intake.recover.text.header import (
    CORNER,
    TITLE,
    Header,
    axis_length,
    could_head,
    header_of,
)
from aidgen.intake.recover.text.reading import Match

_HEADER_LINES, _TRIAL, _MOST_WORDS = 4, 16, 40
_NO_ROW = re.compile(r"^\s*(?:[*†‡•#]|- |\(?\w{1,2}[.)] |\S{1,8}: |\d+\.\d+ )| = |:\s*$|\|")


def cut_table(lines: Sequence[Line], at: int) -> Match:
    """A header and rows, with each cell cut where its words and its column suggest."""
    heads: list[Line] = []
    start: int | None = at
    while start is not None and not (heads and is_row(lines[start].text)):
        if len(heads) == _HEADER_LINES or not could_head(lines[start].text.rstrip()):
            return None
        heads.append(lines[start])
        start = next_filled(lines, start + 1)
    if start is not None and _is_axis(lines[start].text) and not _is_axis(heads[-1].text):
        heads.append(lines[start])
        start = next_filled(lines, start + 1)
    headless = len(heads) == 1 and not _is_heading(heads[0].text)
    if start is None or not (headless or all(_is_heading(line.text) for line in heads)):
        return None
    heads, start = ([], at) if headless else (heads, start)
    # A trial on the first few rows, or text that is nearly a table would take quadratic time.
    body = _body(lines, start, _TRIAL)
    table = _table(heads, [lines[n] for n in body]) if len(body) > 2 else None
    if table and len(body) == _TRIAL:
        body = _body(lines, start, len(lines))
        whole = _table(heads, [lines[n] for n in body], table.width)
        return whole and replace(whole, doubts=table.doubts), body[-1] + 1
    return (table, body[-1] + 1) if table else None


def _is_heading(text: str) -> bool:
    """A line with figures in it is a row, unless they are in order or it names the corner."""
    words = words_of(text)
    if not is_row(text) or not re.search(r"\d", text) or _is_axis(text):
        return True
    named = CORNER.match(words.tokens[0]) or names_a_roll(words.tokens[0])
    return bool(named) and len(set(words.tokens)) > 0.7 * len(words.tokens)


def _is_axis(text: str) -> bool:
    """A row of results may rise as labels do, but it begins with a label of its own."""
    tokens, length = words_of(text).tokens, axis_length(text)
    if not length or length == len(tokens):
        return bool(length) and not all(token.isdecimal() for token in tokens)
    plain = all(token.isdecimal() for token in tokens[-length:])
    return not band_of(tokens[0]) and (not plain or names_a_roll(" ".join(tokens[:-length])))


def is_row(text: str) -> bool:
    """A label, and soon after it a code that is not part of a sentence; or a band and a result."""
    words = words_of(text)
    if not 1 < len(words.tokens) <= _MOST_WORDS or _NO_ROW.search(text) or TITLE.search(text):
        return False
    if band_of(words.tokens[0]):
        return words.classes[1] != "w"
    found = re.match(r"[cW].{0,4}?c(?!w)", words.classes)
    return bool(found) and not (CORNER.match(text.lstrip()) and not re.search(r"\d", text))


def _band(text: str) -> str:
    """The line's label, if that is a band and has no unit."""
    first = words_of(text).tokens[0]
    return first if band_of(first) and not re.search(r"\d[a-z]", first) else ""


def _body(lines: Sequence[Line], start: int, most: int) -> list[int]:
    """The indexes of the rows, and of the lines that wrap from them or stand between them."""
    if not is_row(lines[start].text):
        return []
    body, label = [start], _band(lines[start].text)
    while len(body) < most and (n := next_filled(lines, body[-1] + 1, 4)) is not None:
        text, blanks = lines[n].text, n - body[-1] - 1
        words = words_of(text)
        distance = step(label, words.tokens[0]) if label else None
        spaced = len(body) < 3 or body[-1] - body[0] >= len(body)
        if blanks > (spaced or _goes_on(text, lines[body[-1]].text)) and distance != 1:
            break
        if is_row(text) and not (_is_axis(text) and distance != 1):
            if label and (distance or 0) < 1 and (blanks or not band_of(words.tokens[0])):
                break
            if _is_remark(text, [lines[k].text for k in body[-_TRIAL:]]):
                break
            label = label and _band(text)
        elif blanks or len(words.tokens) > _MOST_WORDS or _NO_ROW.search(text):
            break
        elif words.classes[0] != "w":
            after = lines[n + 1].text if n + 1 < len(lines) else ""
            if TITLE.search(text) or not is_row(after) or _is_axis(after) or _is_axis(text):
                break
            if label and step(label, words_of(after).tokens[0]) != 1:
                break
        body.append(n)
    return body


def _goes_on(text: str, last: str) -> bool:
    """Whether a line after a blank one has as many codes as the last row, and is no header."""
    words = words_of(text)
    heads = CORNER.match(words.tokens[0]) or names_a_roll(words.tokens[0])
    close = abs(words.classes.count("c") - words_of(last).classes.count("c")) < 2
    return words.gapped and words.classes.count("c") > 1 and close and not heads


def _is_remark(text: str, rows: Sequence[str]) -> bool:
    """A sentence under the table has words where every row has a code."""
    words = words_of(text)
    if band_of(words.tokens[0]) or words.gapped or len(rows) < 2:
        return False
    fewest = min((words_of(row).classes.count("c") for row in rows if is_row(row)), default=0)
    opens = words.classes.startswith(("Www", "WWww")) and "cc" not in words.classes
    return words.classes.count("w") > 1 and (words.classes.count("c") < fewest or opens)


def _table(heads: Sequence[Line], body: Sequence[Line], known: int = 0) -> Table | None:
    banded = bool(_band(body[0].text))
    rows: list[Row] = []
    for line in body:
        words = words_of(line.text)
        indent = len(line.text) - len(line.text.lstrip())
        if is_row(line.text) or not (words.classes[0] == "w" or banded or indent > 3):
            rows.append(Row([line.text], line.where))
        elif any(words_of(one.text).gapped for one in body):
            return None
        else:
            rows[-1].wrapped.append(" ".join(words.tokens))
    lines = tuple(words_of(row.cells[0]) for row in rows)
    usual = Counter(1 + sum(cost < 0 for cost in one.costs) for one in lines).most_common(1)[0][0]
    gaps = [one.costs.count(GAP) for one in lines]
    least = max(2, usual - 2, max(gaps) + 1)
    readings = []
    labels = sum(len(words_of(one.text).tokens) for one in heads)
    most = min(max(least, usual + 2), 1 + labels) if heads else usual
    widths = [known] * (known > max(gaps)) if known else range(least, most + 1)
    for width in widths if len(rows) > 2 else ():
        cost, cells = cut_rows(lines, width)
        columns = list(zip(*cells, strict=True))
        coded = [sum(shape_of(c) == "code" for c in own) >= 0.6 * len(own) for own in columns]
        header = header_of([line.text for line in heads], coded) if heads else _no_header(coded)
        whole = sum(all(own[:-1]) for own in cells) > 0.7 * len(cells)
        if header and whole and any(columns[-1]):
            readings.append((cost + header[0], header[1], cells, any(coded[1:])))
    if not readings:
        return None
    readings.sort(key=lambda reading: reading[0])
    cost, top, cells, has_codes = readings[0]
    corner = top[0][0] if top else ""
    named = bool(CORNER.match(corner)) and "modif" not in heads[0].text.lower()
    rolled = banded and names_a_roll(corner)
    if not (has_codes or rolled or named) or (len(cells[0]) == 2 and not named):
        return None
    unsure = sum(any(cell(text).doubt for text in own) for own in cells)
    if unsure > len(cells) / 2 and not (named or rolled):
        return None
    rows = [_with_wraps(replace(r, cells=list(own))) for r, own in zip(rows, cells, strict=True)]
    guessed = not has_codes and not all(one.gapped for one in lines)
    close = len(readings) > 1 and readings[1][0] - cost < 2 * CLOSE
    rows[:0] = (Row(own, heads[0].where) for own in top)
    return Table(rows, header=len(top) or None, doubts=[Doubt("layout")] * (guessed or close))


def _no_header(coded: Sequence[bool]) -> Header | None:
    """Without one, only lines of a label and several codes are a table."""
    return (0.0, []) if len(coded) > 2 and all(coded[1:]) else None


def _with_wraps(row: Row) -> Row:
    if row.wrapped:
        sure = shape_of(row.cells[-1]) == "words" and row.wrapped[0][0].islower()
        text = " ".join([row.cells[-1], *row.wrapped]).strip()
        sure &= not cell(row.cells[-1]).doubt and not re.search(r"\d|[A-Z]", text[1:])
        row.cells[-1] = text if sure else doubted(text, "wrapped-unsure")
    return row
