"""A page as headings, paragraphs and tables, in reading order."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from aidgen.intake.document import Doubt, Heading, Part, Prose, Table, Where, cell
from aidgen.intake.labels import band_of, names_a_roll
from aidgen.intake.markup import BULLETS, bulleted, escaped
from aidgen.intake.read.page import Page, Rect, Word, around, usual_size
from aidgen.intake.recover.cells import table_of
from aidgen.intake.recover.cores import LONG
from aidgen.intake.recover.doubts import doubt_table, is_row_like
from aidgen.intake.recover.phrases import (
    Line,
    Phrase,
    Rules,
    is_language,
    lines_of,
    phrases_of,
    whole,
)
from aidgen.intake.recover.regions import TITLE, table_regions

_ENTRY = re.compile(
    rf"[{BULLETS}*†‡]|[-+−–]\s?\d|[-–—]\s|\(?\w{{1,2}}[.)]\s|\S{{1,8}}\s?(?:=|:\s|means\b)"
)


class _Placed(Rect):
    def __init__(self, table: Table, phrases: list[Phrase]) -> None:
        super().__init__(*around(phrases).edges)
        self.table, self.phrases = table, phrases


def page_tables(page: Page) -> list[tuple[Table, list[Word]]]:
    """Each table, and the words that it took."""
    return [(one.table, [w for p in one.phrases for w in p.words]) for one in _tables(page)[0]]


def page_parts(page: Page) -> list[Part]:
    if not page.words:
        return []
    tables, rest = _tables(page)
    em = usual_size(page.words)
    for one in tables:
        _take_title(one, rest, em)
    parts: list[Part] = []
    for column in _in_reading_order([*tables, *rest], em):
        for _, group in groupby(column, type):
            own = list(group)
            parts += [one.table for one in own if isinstance(one, _Placed)]
            parts += _prose(lines_of(one for one in own if isinstance(one, Phrase)), em, page)
    return parts


def _tables(page: Page) -> tuple[list[_Placed], list[Phrase]]:
    """The tables, and the phrases that are in none."""
    rules, words = Rules(page.rules), page.words
    regions = []
    for area in page.areas:
        regions.append(phrases_of(filter(area.holds, words), rules))
        words = [word for word in words if not area.holds(word)]
    phrases = phrases_of(words, rules)
    regions = [*filter(None, regions), *table_regions(phrases, rules)]
    taken = {phrase for region in regions for phrase in region}
    rest = [phrase for phrase in phrases if phrase not in taken]
    if page.where.page:
        regions += (parted := _parted_rows(rest, phrases))
        rest = [phrase for phrase in rest if not any(phrase in region for region in parted)]
    tables = [_Placed(table_of(region, page, rules), region) for region in regions]
    for one in tables:
        doubt_table(one.table, one.phrases, rest)
    return tables, rest


def _parted_rows(rest: list[Phrase], phrases: list[Phrase]) -> list[list[Phrase]]:
    """A row at the head or foot of a page, which the page break may have parted from a table."""
    lines, regions = lines_of(phrases), []
    for n in {0, len(lines) - 1} if lines else ():
        row, label = lines[n], lines[n][0].text
        is_row = len(row) > 2 or (len(row) == 2 and (band_of(label) or names_a_roll(label)))
        if (
            is_row
            and all(phrase in rest and not phrase.words[0].scanned for phrase in row)
            and all(b.left - a.right > a.size for a, b in pairwise(row))
            and min(p.width for p in row) < LONG * row[0].size
        ):
            # Under a repeated header may stand the end of a cell that the break cut through.
            regions.append(list(row))
            for line in lines[n + 1 : n + 6]:
                if line[0].left < row[0].right or not all(
                    p in rest and p.text[0].islower() for p in line
                ):
                    break
                regions[-1] += line
    return regions


def _take_title(placed: _Placed, rest: list[Phrase], em: float) -> None:
    """The heading that stands over the table is its title, whatever stands beside the two."""
    over = [p for p in rest if placed.across(p) > 0.6 * min(p.width, placed.width)]
    over = [p for p in over if -em < placed.top - p.bottom < 3.5 * em]
    for line in lines_of(over)[::-1][:2]:
        phrase = max(line, key=lambda phrase: phrase.size)
        if _is_heading(phrase, em):
            title = whole(line)
            placed.table.title, placed.table.level = str(title.text), _level(phrase, em)
            placed.top = min(placed.top, title.top)
            rest[:] = [phrase for phrase in rest if phrase not in line]
            return
        if phrase.text[0] != "(":
            return


def _in_reading_order(items: Sequence[Rect], em: float) -> list[list[Rect]]:
    """The page's columns, each from the top, between whatever spans them."""

    def worth(x: float) -> float:
        sides = [[i for i in items if i.right <= x], [i for i in items if i.left >= x]]
        bulk = [sum(i.height for i in side if i.width > 6 * em) for side in sides]
        return min(bulk) - 0.5 * sum(i.height for i in items if i.left < x < i.right)

    edges = {round(item.left / em) * em - em for item in items if item.width > 6 * em}
    x = max(edges, key=worth, default=None)
    ordered = sorted(items, key=lambda item: item.y)
    if x is None or worth(x) < 1.5 * em:
        return [ordered]
    columns = []
    for spans, group in groupby(ordered, lambda item: item.left < x < item.right):
        own = list(group)
        sides = [own] if spans else [[i for i in own if i.x < x], [i for i in own if i.x >= x]]
        columns += [column for side in sides if side for column in _in_reading_order(side, em)]
    return columns


def _level(phrase: Phrase, em: float) -> int:
    """The larger the type, the higher the heading."""
    return max(1, round(12 - 5 * phrase.size / em))


def _prose(lines: list[Line], em: float, page: Page) -> list[Part]:
    parts: list[Part] = []
    wholes = list(map(whole, lines))
    box = around(wholes) if wholes else Rect(0, 0, 0, 0)
    rows = list(map(is_row_like, lines))
    for n, line in enumerate(wholes):
        last = parts[-1] if parts else None
        where = Where(number) if (number := line.words[0].line) else page.where
        doubt = cell(line.text).doubt if not line.words[0].scanned else None
        if rows[max(0, n - 1) : n + 2] == [False, True, True][not n :]:
            doubt = Doubt("lost-table")
        if isinstance(last, Prose) and not rows[n] and _goes_on(wholes[n - 1], line, box.right):
            last.text += ("\n" if re.search(r"[^\W\d][-‐]$", last.text) else " ") + line.text
            last.doubt = last.doubt or doubt
        elif _is_heading(line, em) and not rows[n]:
            parts.append(Heading(str(line.text), where, _level(line, em)))
        else:
            indent = min(round((line.left - box.left) / em), 40) * bool(_ENTRY.match(line.text))
            parts.append(Prose(" " * indent + line.text, where, doubt, page.box(line)))
    for part in parts:
        if isinstance(part, Prose):
            part.text = bulleted(escaped(part.text.replace("‐\n", "")))
    return parts


def _is_heading(line: Phrase, em: float) -> bool:
    text = line.text
    named = TITLE.search(text) and len(text.split()) < 6 and not text[0].islower()
    stands_out = line.size > 1.15 * em or line.bold or (text.isupper() and len(text) > 5) or named
    return (
        bool(stands_out)
        and len(text) <= 70
        and is_language(text.title())
        and not re.search(r"[.,;]$|=", text)
    )


def _goes_on(last: Phrase, line: Phrase, margin: float) -> bool:
    if line.top - last.bottom > 0.65 * line.size or abs(line.size - last.size) > 0.2 * line.size:
        return False
    if _ENTRY.match(line.text) or line.bold != last.bold or len(last.text) <= 25:
        return False
    full = last.right + line.words[0].width + line.size > margin
    return full or (line.text[:1].islower() and last.text[-1] != ".")
