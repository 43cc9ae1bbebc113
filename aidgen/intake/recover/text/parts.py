"""Choosing among the readings of a text, and doubting what it leaves open."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from aidgen.intake.document import Doubt, Figure, Found, LeftOut, Part, Prose, Sheet, Table, Typed
from aidgen.intake.labels import TITLE, is_words, step
from aidgen.intake.read.typed import Drawn, Line, is_underline, read_typed
from aidgen.intake.recover.doubts import doubt_grid
from aidgen.intake.recover.judge import is_corner
from aidgen.intake.recover.text.across import readings_across
from aidgen.intake.recover.text.columns import in_reading_order
from aidgen.intake.recover.text.down import readings_down
from aidgen.intake.recover.text.placed import drawn_parts, placed_readings, with_labels_first
from aidgen.intake.recover.text.prose import paragraphs
from aidgen.intake.recover.text.reading import CLOSE, Reading
from aidgen.intake.recover.text.stream import Stream, is_title
from aidgen.intake.recover.wording import words_of

_BELOW = 8  # lines under a table, in which a row that was left out is looked for
_SCRAPS = 4  # lines of a cell each, which are the wreck of a table


def with_typed_parts(found: Iterable[Found]) -> Iterator[Part | Sheet | Figure | LeftOut]:
    """What a reader found, with each typed text as its tables, headings and paragraphs."""
    for one in found:
        if not isinstance(one, Typed):
            yield one
            continue
        for piece in read_typed(one):
            if isinstance(piece, Drawn):
                yield from drawn_parts(piece)
            elif isinstance(piece, list):
                yield from _recovered(with_labels_first(in_reading_order(piece)), one)
            else:
                yield from with_typed_parts([piece])


def _recovered(lines: Sequence[Line], text: Typed) -> Iterator[Part]:
    from_pages = "\f" in text.text
    woven: list[Reading] = []
    left = list(range(len(lines)))
    while from_pages and (drawn := _best_among(lines, left, _woven)):
        woven += drawn
        # The blank line after a cell goes with it, and what is left closes up.
        gone = {n for reading in drawn for n in reading.taken}
        left = [n for n in left if n - lines[n].blank not in gone]
    chosen = _best_among(lines, left, _rivals)
    chosen = sorted([*woven, *chosen], key=lambda reading: min(reading.taken))
    rest = _less(lines, chosen)
    placed: list[tuple[int, Part]] = []
    for reading in chosen:
        doubt_grid(table := reading.table)
        table.doubts[:] = {doubt.key: doubt for doubt in table.doubts}.values()
        _doubt_edges(reading, rest)
        placed.append((min(reading.taken), table))
    is_shuffled = from_pages and _deal_titles(chosen, rest)
    for start, end in _runs(rest):
        own = [line for line in rest[start:end] if line]
        placed += ((start, part) for part in _doubting_wrecks(paragraphs(own, text.markdown), own))
    parts = [part for _, part in sorted(placed, key=lambda pair: pair[0])]
    # Where a program has shuffled some cells, those that look in order may be among them.
    stacked = [reading.table for reading in chosen if reading.stacked and from_pages]
    if is_shuffled or woven or any(map(_is_in_doubt, parts)) or any(map(_is_uneven, stacked)):
        for table in stacked:
            table.doubts[:] = [Doubt("layout")]
    yield from parts


def _best_among(
    lines: Sequence[Line], indexes: list[int], read: Callable[[list[Line]], Iterator[Reading]]
) -> list[Reading]:
    chosen = _chosen(read([lines[n] for n in indexes]))
    for reading in chosen:
        reading.taken = {indexes[n]: stretch for n, stretch in reading.taken.items()}
    return chosen


def _woven(lines: Sequence[Line]) -> Iterator[Reading]:
    return readings_across(Stream(lines, stacked=True), woven=True)


def _rivals(lines: Sequence[Line]) -> Iterator[Reading]:
    yield from placed_readings(lines)
    yield from readings_across(Stream(lines, stacked=False))
    yield from readings_across(stacked := Stream(lines, stacked=True))
    yield from readings_down(stacked)


def _deal_titles(chosen: Sequence[Reading], rest: list[Line | None]) -> bool:
    """Whether any had strayed. Of titles together, the first is that of the first table."""
    filled = [n for n, line in enumerate(rest) if not line or not line.blank]
    titles = [n for n in filled if (line := rest[n]) and is_title(line.text)]
    before, strayed = dict(zip(filled[1:], filled, strict=False)), False
    for reading in (reading for reading in chosen if reading.stacked):
        first = min(reading.taken)
        if (n := max((n for n in titles if n < first), default=None)) is not None:
            while before.get(n) in titles:
                n = before[n]
            titles.remove(n)
            if before[first] != n and (line := rest[n]):
                reading.table.title, rest[n], strayed = line.text.strip(), None, True
    return strayed


def _is_uneven(table: Table) -> bool:
    """The cells of a sparse column come in no sure order."""
    columns = zip(*table.grid[table.header :], strict=True)
    return any(not all(own) or len(set(map(is_words, own))) > 1 for own in columns)


def _is_in_doubt(part: Part) -> bool:
    return bool(part.doubts if isinstance(part, Table) else isinstance(part, Prose) and part.doubt)


def _chosen(rivals: Iterable[Reading]) -> list[Reading]:
    chosen: list[Reading] = []
    on_line: dict[int, list[Reading]] = {}
    for reading in sorted(rivals, key=lambda reading: -reading.worth):
        near = dict.fromkeys(other for n in reading.taken for other in on_line.get(n, ()))
        if not (better := [other for other in near if other.meets(reading)]):
            chosen.append(reading)
            for n in reading.taken:
                on_line.setdefault(n, []).append(reading)
        elif reading.worth > better[0].worth - CLOSE and _differ(reading, better[0]):
            better[0].table.doubts[:] = [Doubt("layout")]
    return chosen


def _differ(one: Reading, other: Reading) -> bool:
    """In a row that both have. A header, or a row more, is no matter of doubt."""
    rows = {row.where: row.filled for row in other.table.rows[2:]}
    return any(rows.get(row.where, row.filled) != row.filled for row in one.table.rows[2:])


def _less(lines: Sequence[Line], chosen: Sequence[Reading]) -> list[Line | None]:
    """The lines less what the readings took: `None` where that is all of one."""
    rest: list[Line | None] = list(lines)
    for reading in chosen:
        for n in range(min(reading.taken), max(reading.taken) + 2):
            if n >= len(rest) or not (line := rest[n]):
                continue
            text, own = line.text.expandtabs(), reading.taken.get(n, range(0))
            left = f"{text[: own.start]} {text[own.stop :]}".strip(" .") if own else text
            is_inside = n < max(reading.taken) and not left.strip()
            if is_inside or is_underline(left) or (own and not left):
                rest[n] = None
            elif own:
                rest[n] = Line(left, line.where)
    return rest


def _runs(rest: Sequence[Line | None]) -> Iterator[tuple[int, int]]:
    end = 0
    for kept, group in groupby(rest, bool):
        start, end = end, end + len(list(group))
        if kept:
            yield start, end


def _doubt_edges(reading: Reading, rest: Sequence[Line | None]) -> None:
    """Lines among a table's own, like its rows and touching it, or with its next label."""
    first, last = min(reading.taken), max(reading.taken)
    codes = (words_of(" ".join(row.filled)).classes.count("c") for row in reading.table.rows[1:])
    fewest, stray = max(2, min(codes, default=0)), []
    for n in range(max(first - 1, 0), min(last + 2, len(rest))):
        if (line := rest[n]) and not line.blank and not is_title(line.text):
            classes = words_of(line.text).classes
            is_alike = classes[0] != "w" and classes.count("c") >= fewest >= classes.count("w")
            is_among = first < n < last and n not in reading.taken
            stray += line.text.split() * (is_alike or is_among)
    after = (
        line.text.split() for line in rest[last + 1 : last + _BELOW] if line and not line.blank
    )
    label = reading.table.rows[-1].cells[0]
    stray += next((words for words in after if step(label, words[0]) == 1), [])
    if stray:
        reading.table.doubts.append(Doubt("stray-words", {"words": " ".join(stray[:30])}))


def _doubting_wrecks(parts: list[Part], lines: Sequence[Line]) -> list[Part]:
    prose = [part for part in parts if isinstance(part, Prose)]
    filled = [line for line in lines if not line.blank and not is_underline(line.text)]
    for first in (*_scraps(filled), *_uncut_rows(lines)):
        line = first.where.line or 0
        if own := [part for part in prose if (part.where.line or 0) <= line][-1:] or prose[:1]:
            own[0].doubt = Doubt("lost-table")
    return parts


def _scraps(lines: Sequence[Line]) -> Iterator[Line]:
    """The first of some lines in a row that are each a code, or mostly codes."""

    def is_scrap(line: Line) -> bool:
        classes = words_of(line.text).classes
        return len(classes) < 40 and classes.count("c") > 0.7 * len(classes)

    scraps = [n for n, line in enumerate(lines) if is_scrap(line)]
    # A cell of words, or two, may stand between the scraps of one table.
    breaks = [0, *(k for k in range(1, len(scraps)) if scraps[k] - scraps[k - 1] > 3), len(scraps)]
    for start, end in pairwise(breaks):
        words = sum(len(lines[n].text.split()) for n in scraps[start:end])
        if words >= _SCRAPS and end > start + 1:
            yield lines[scraps[start]]


def _uncut_rows(lines: Sequence[Line]) -> Iterator[Line]:
    """The second of three short lines or more, in each of which a second cell seems to begin."""

    def is_uncut(line: Line) -> bool:
        words = words_of(line.text)
        is_bare = not re.search(r"[.,:;=!?]\s|[.:;!?]$|^\s*[-+−•*#(]", line.text)
        return is_bare and len(words.tokens) < 9 and bool(re.match("[Wc]w?[Wc]", words.classes))

    before = ""
    for uncut, group in groupby(lines, is_uncut):
        own = list(group)
        if uncut and len(own) > 2:
            head, *rows = (words_of(line.text) for line in own)
            # Without one of these signs, it may as well be a list of phases or of names.
            is_named = is_corner(head.tokens[0]) or TITLE.search(f"{before} {own[0].text}")
            if "w" not in head.classes and (is_named or all("c" in r.classes[1:] for r in rows)):
                yield own[1]
        before = next((line.text for line in own[::-1] if not line.blank), before)
