"""A page as headings, paragraphs and tables, in reading order."""

import re
from collections.abc import Sequence
from itertools import combinations, groupby, pairwise, permutations
from math import inf

from aidgen.intake.document import Doubt, Heading, Part, Prose, Table, Where, box_around, cell
from aidgen.intake.labels import band_of, names_a_roll
from aidgen.intake.markup import ENTRY, bulleted, escaped
from aidgen.intake.read.page import Page, Rect, Word, around, usual_size
from aidgen.intake.recover.cells import table_of
from aidgen.intake.recover.doubts import doubt_table, is_broken_off, is_noise, is_row_like
from aidgen.intake.recover.looks import raise_captions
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
from aidgen.intake.recover.regions.cores import LONG
from aidgen.intake.recover.regions.rivals import doubt_of_extent

_MOST_SIDES = 300


class _Placed(Rect):
    def __init__(self, table: Table, phrases: list[Phrase]) -> None:
        super().__init__(*around(phrases).edges)
        self.table, self.phrases = table, phrases


class _Panel(Rect):
    def __init__(self, frame: Rect, items: list[Rect]) -> None:
        super().__init__(*frame.edges)
        self.items = items


def page_tables(page: Page) -> list[tuple[Table, list[Word]]]:
    """Each table, and the words that it took."""
    return [(one.table, [w for p in one.phrases for w in p.words]) for one in _tables(page)[0]]


def page_parts(page: Page, *, one_of_several: bool = False) -> list[Part]:
    """On a page that is `one_of_several`, a first or last row by itself is a table to be joined."""
    if not page.words:
        return []
    tables, rest = _tables(page, one_of_several)
    em = usual_size(page.words)
    for one in tables:
        _take_title(one, rest, em)
    parts: list[Part] = []
    for column in _in_reading_order(_in_panels([*tables, *rest], Rules(page.rules), em), em):
        for _, group in groupby(column, type):
            own = list(group)
            parts += [one.table for one in own if isinstance(one, _Placed)]
            parts += _prose(lines_of(one for one in own if isinstance(one, Phrase)), em, page)
    return parts


def _tables(page: Page, one_of_several: bool = False) -> tuple[list[_Placed], list[Phrase]]:
    """The tables, and the phrases that are in none."""
    rules, words = Rules(page.rules), page.words
    regions = []
    for area in page.areas:
        regions.append(phrases_of(filter(area.holds, words), rules))
        words = [word for word in words if not area.holds(word)]
    phrases = phrases_of(words, rules)
    raise_captions(phrases, page.pictures)
    regions = [*filter(None, regions), *table_regions(phrases, rules)]
    taken = {phrase for region in regions for phrase in region}
    rest = [phrase for phrase in phrases if phrase not in taken]
    regions += (missed := _missed_tables(rest))
    rest = [phrase for phrase in rest if not any(phrase in region for region in missed)]
    if one_of_several:
        regions += (parted := _parted_rows(rest, phrases))
        rest = [phrase for phrase in rest if not any(phrase in region for region in parted)]
    tables = [_Placed(table_of(region, page, rules), region) for region in regions]
    for one in tables:
        doubt_table(one.table, one.phrases, rest)
        if not one.table.doubts and (doubt := doubt_of_extent(one.phrases, rest, rules)):
            one.table.doubts.append(doubt)
    for a, b in permutations(tables, 2):
        if is_broken_off(a.phrases, b.phrases, rest, rules):
            for table in (a.table, b.table):
                table.doubts = table.doubts or [Doubt("layout")]
    noise = [
        one for one in tables if is_noise(one.table) and not any(a.holds(one) for a in page.areas)
    ]
    rest += [phrase for one in noise for phrase in one.phrases]
    return [one for one in tables if one not in noise], rest


def _missed_tables(rest: list[Phrase]) -> list[list[Phrase]]:
    """A second look, by the words alone: faint tints break up into rules that seem to part rows."""
    scanned = [phrase for phrase in rest if phrase.words[0].scanned]
    return [
        region
        for region in table_regions(scanned, Rules([]))
        if sum(len(line) > 1 and not all(p.wordy for p in line) for line in lines_of(region)) > 3
    ]


def _parted_rows(rest: list[Phrase], phrases: list[Phrase]) -> list[list[Phrase]]:
    """A row at the head or foot of a page, which the page break may have parted from a table."""
    lines, regions = lines_of(phrases), []
    for n in {0, len(lines) - 1} if lines else ():
        row, label = lines[n], lines[n][0].text
        is_row = len(row) > 2 or (len(row) == 2 and (band_of(label) or names_a_roll(label)))
        spaced = all(b.left - a.right > a.size for a, b in pairwise(row))
        free = all(phrase in rest and not phrase.words[0].scanned for phrase in row)
        if is_row and spaced and free and any(p.width < LONG * p.size for p in row):
            regions.append(list(row))
            # Under a repeated header may stand the end of a cell that the break cut through.
            for line in lines[n + 1 : n + 6]:
                if not all(
                    p in rest and p.left > row[0].right and p.text[0].islower() for p in line
                ):
                    break
                regions[-1] += line
    return regions


def _take_title(placed: _Placed, rest: list[Phrase], em: float) -> None:
    """The heading that stands over the table is its title. What is between the two is a note."""
    over = [p for p in rest if placed.across(p) > 0.6 * min(p.width, placed.width)]
    lines = lines_of(p for p in over if -em < placed.top - p.bottom < 7 * em)[::-1][:3]
    titles, edge = [], placed.top
    for line in map(whole, lines):
        if edge - line.bottom > 3 * em or (line.text[-1] == "." and not _is_heading(line, em)):
            break
        centred = abs(line.x - placed.x) < em < line.left - placed.left and line.text[0].isupper()
        titles += [line] * (_is_heading(line, em) or (centred and edge == placed.top))
        edge = line.top
    if not titles:
        return
    title = next((one for one in titles if one.text[0].isalnum()), titles[0])
    own = [one for one in titles if one is title or _is_same_heading(one, title, em)]
    placed.table.title = " ".join(one.text for one in sorted(own, key=lambda one: one.y))
    placed.table.level, placed.top = _level(title, em), around(own).top
    taken = {word for one in own for word in one.words}
    rest[:] = [phrase for phrase in rest if phrase.words[0] not in taken]


def _in_panels(items: list[Rect], rules: Rules, em: float) -> list[Rect]:
    """The items, with all that one frame or ground of colour holds as one item."""
    sides = [rule for rule in rules.upright(-inf, inf) if rule.end - rule.start > 4 * em]
    frames = [
        Rect(a.at, a.start, b.at, a.end)
        for a, b in combinations(sides[:_MOST_SIDES], 2)
        if b.at - a.at > 8 * em and max(abs(a.start - b.start), abs(a.end - b.end)) < 1.5 * em
        if any(r.covers(a.at, b.at) > 0.85 for r in rules.level(a.end - em, a.end + em))
    ]
    for frame in sorted(frames, key=lambda frame: frame.width * frame.height):
        held = list(filter(frame.holds, items))
        if held[1:] and all(frame.across(item) > item.width - em for item in held):
            items = [*(item for item in items if item not in held), _Panel(frame, held)]
    return items


def _in_reading_order(items: Sequence[Rect], em: float) -> list[list[Rect]]:
    """The page's columns, each from the top, between whatever spans them."""

    def worth(x: float) -> float:
        sides = [[i for i in items if i.right <= x], [i for i in items if i.left >= x]]
        bulk = [sum(i.height for i in side if i.width > 6 * em) for side in sides]
        return min(bulk) - 0.5 * sum(i.height for i in items if i.left < x < i.right)

    edges = {(item.left / em - 0.3) // 0.5 * 0.5 * em for item in items if item.width > 6 * em}
    x = max(sorted(edges), key=worth, default=0.0)
    ordered = sorted(items, key=lambda item: item.top)
    columns: list[list[Rect]] = []
    if worth(x) < 1.5 * em:
        # Between its tables and panels, a column may yet have notes side by side.
        runs = groupby(ordered, lambda item: isinstance(item, _Panel | _Placed) and id(item))
        for own in (list(run) for _, run in runs):
            inner = own[0].items if isinstance(own[0], _Panel) else own
            is_all = inner is own and len(own) == len(items)
            columns += [own] if is_all else _in_reading_order(inner, em)
        return columns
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
    rows = [*map(is_row_like, lines), False]
    for n, line in enumerate(wholes):
        last = parts[-1] if parts else None
        where = Where(number) if (number := line.words[0].line) else page.where
        opens_rows = rows[n] and rows[n + 1] and not rows[n - 1]
        doubt = Doubt("lost-table") if opens_rows else _doubt_in(line)
        if isinstance(last, Prose) and not rows[n] and _goes_on(wholes[n - 1], line, box.right):
            last.text += ("\n" if re.search(r"[^\W\d][-‐]$", last.text) else " ") + line.text
            last.doubt, last.box = last.doubt or doubt, box_around([last.box, page.box(line)])
        elif isinstance(last, Heading) and _is_same_heading(wholes[n - 1], line, em):
            last.text += f" {line.text}"
        elif _is_heading(line, em) and not rows[n]:
            parts.append(Heading(str(line.text), where, _level(line, em)))
        else:
            indent = min(round((line.left - box.left) / em), 40) * bool(ENTRY.match(line.text))
            parts.append(Prose(" " * indent + line.text, where, doubt, page.box(line)))
    for part in parts:
        if isinstance(part, Prose):
            part.text = bulleted(escaped(part.text.replace("‐\n", "")))
    return parts


def _doubt_in(line: Phrase) -> Doubt | None:
    """A reader sees through a misread word of a scan's sentence, but not a misread figure."""
    is_sentence = sum(is_language(word.text) for word in line.words) > 1
    words = [w for w in line.words if not w.scanned or (is_sentence and re.search(r"\d", w.text))]
    return next((doubt for word in words if (doubt := cell(word.text).doubt)), None)


def _is_heading(line: Phrase, em: float) -> bool:
    text, name = line.text, line.text.split("(")[0]
    if len(text) > 70 or not is_language(text.title()) or re.search(r"[.,;]$|=", text):
        return False
    named = bool(TITLE.search(name)) and len(name.split()) < 6 and not text[0].islower()
    return named or line.size > 1.15 * em or line.bold or (text.isupper() and len(text) > 5)


def _is_same_heading(a: Phrase, b: Phrase, em: float) -> bool:
    """Whether two lines are in one large type, and as close as a heading's are."""
    return a.size > 1.1 * em and abs(a.size - b.size) < 0.05 * em and a.down(b) > -0.6 * a.size


def _goes_on(last: Phrase, line: Phrase, margin: float) -> bool:
    if line.top - last.bottom > 0.65 * line.size or abs(line.size - last.size) > 0.2 * line.size:
        return False
    restyled = line.bold != last.bold and not line.text[:1].islower()
    if ENTRY.match(line.text) or restyled or last.width < 7 * last.size:
        return False
    full = last.right + line.words[0].width + line.size > margin
    return full or (line.text[:1].islower() and last.text[-1] != ".")
