"""Which lines below and above a table are more of its rows."""

import re
from statistics import median

from aidgen.intake.labels import band_of, names_a_roll, rising_bands, step
from aidgen.intake.recover.phrases import (
    Line,
    Phrase,
    coverage,
    height_of,
    runs_on,
)
from aidgen.intake.recover.regions.region import FURTHEST, LARGER, LEADING, Region

# The evidence that makes a row of a line below the table (1) or above it, and of one past a break.
_ENOUGH, _PAST_A_BREAK = {1: 1.0, -1: 1.3}, 1.55
_CASE = re.compile(r"\[\d+(?:\.\d+)+\]")  # a rule's number, which begins its title


def more_rows(region: Region, way: int) -> list[Phrase]:
    """More rows of the body. What is no whole row is taken only if a row follows it."""
    if way < 0 and region.has_header():
        return []
    usual = 1.25 * max(region.pitches, default=LEADING) + 0.3
    taken: list[Phrase] = []
    pending: list[Phrase] = []
    breaks = borders = 0
    for line, cells, pitch in region.beyond(way):
        if pitch > max(usual, FURTHEST) or len(pending) > 6 or breaks > 1:
            break
        is_whole = len(cells) == len(region.columns) > 2 and all(map(region.columns.fits, cells))
        in_step = way > 0 and is_whole and pitch <= usual and not pending
        if _CASE.match(line[0].text) and line[-1].wordy and not is_whole:
            break
        if way > 0 and not in_step and _is_shut_out(region, line):
            break
        first, y = region.columns.span(cells[0]), height_of(line)
        is_fenced = not in_step and region.is_fenced(y, y - way * pitch * region.em)
        apart, borders = pitch > usual or is_fenced, borders + is_fenced
        is_full = len(cells) >= min(3, len(region.columns))
        if way > 0:
            is_more = region.is_ruled_in(cells) or _wraps(region, cells, pitch)
        else:
            is_more = all(_is_begun(region, phrase) for phrase in line)
        if is_more and not pending:
            is_row = True
        elif band_of(cells[0].text) and _evidence(region, cells, way) == 2:
            is_row = True  # the next roll, though its result may be on other lines
        elif borders > 1:
            break
        elif breaks or (apart and not _is_bound(region, line, pending)):
            is_row = is_full and _evidence(region, cells, way) > _PAST_A_BREAK
        else:
            is_row = len(cells) > 1 and _evidence(region, cells, way) >= _ENOUGH[way]
        if is_row:
            taken += pending + line
            pending, breaks, borders = [], 0, 0
        elif is_full or line[0].size > LARGER * region.em:
            break
        else:
            pending += line
            breaks += len(first) > 1 or (apart and first[0] == 0)
    return taken or _next_band(region, way)


def _is_bound(region: Region, line: Line, pending: list[Phrase]) -> bool:
    """Whether the line keeps the gutters of the table's core, with no title before it.

    A gap or a band's edge is then only that of a tall row.
    """
    is_titled = any(region.is_title(p) or p.bold or p.text.isupper() for p in pending)
    is_own = len(line) > 2 and region.core.issuperset(line)
    return is_own and not (is_titled or region.columns.is_header(line, region.lines))


def _next_band(region: Region, way: int) -> list[Phrase]:
    """What stands between the table's last rule and one more like it, if that makes a row.

    No one line of a tall row need look like a row.
    """
    box, columns, em = region.box, region.columns, region.em
    near = region.rules.level(box.top - 12 * em, box.bottom + 12 * em)
    long = [rule for rule in near if rule.covers(box.left, box.right) > 0.9][::way]
    edge = region.ys[-1 if way > 0 else 0]
    inner = [rule for rule in long if box.top < rule.at < box.bottom]
    rungs = [
        rule.at
        for rule in long
        if way * (rule.at - edge) > 0
        if any(max(abs(rule.start - r.start), abs(rule.end - r.end)) < em for r in inner)
    ]
    lines = [line for line, _, _ in region.beyond(way)] if rungs[1:] else []
    own = [p for line in lines for p in line if way * (p.y - rungs[1]) < 0]
    homes = {columns.home(phrase) for phrase in own}
    if None in homes or 0 not in homes or len(homes) < max(2, 0.6 * len(columns)):
        return []
    is_next = all(way * (phrase.y - rungs[0]) > 0 for phrase in own)
    is_placed = sum(map(columns.fits, own)) > 0.7 * len(own)
    return own * (is_next and is_placed and not columns.is_header(own, region.lines))


def _evidence(region: Region, cells: Line, way: int) -> float:
    """From 0 to 2, how much a line is like a row: in its places, and in its cells."""
    columns, body = region.columns, region.lines[sum(len(own) > 1 for own in region.lines) > 2 :]
    single = [p for p in cells if len(columns.span(p)) == 1 or columns.home(p) == 0]
    placed = sum(map(columns.fits, single)) / len(cells)
    placed *= min(1.0, 3 * len(cells) / median(map(len, region.lines)))
    repeats = [p.text for p in cells[:2]] == [p.text for p in region.lines[0][:2]]
    if (len(cells) - len(single) > 1 and placed < 0.5) or (repeats and region.has_header()):
        return 0.0
    label, labels = cells[0], [own[0].text for own in body if columns.span(own[0])[0] == 0]
    if columns.span(label)[0] == 0 and rising_bands(labels[-2:]):
        jump = step(labels[-1], label.text) if way > 0 else step(label.text, labels[0])
        if jump == 1:
            return 1.0 + placed
        if (jump or 0) < 0 or (label.wordy and not re.search(r"\d", label.text)):
            return 0.8 * placed
    like = columns.share_like(cells, body)
    # Three figures are often in order by chance.
    is_slight = len(cells) < 5 and all(p.text.isdecimal() and not p.bold for p in cells[1:])
    is_slight &= not names_a_roll(label.text)
    return placed + (like / 2 if columns.is_header(cells, body) and not is_slight else like)


def _wraps(region: Region, cells: Line, pitch: float) -> bool:
    """Whether the line is only more of the cells above it."""
    columns, first = region.columns, cells[0]
    if pitch > LEADING or region.rules.level(first.y - pitch * region.em, first.y, first.x):
        return False
    label = max(columns.members[0], key=lambda phrase: phrase.y, default=first)
    is_last_bare = region.rows and label.y < region.rows[-1] - LEADING * region.em
    if is_last_bare and not cells[1:] and columns.home(first) == 0 and columns.fits(first):
        return True  # the label of the last row, set lower than its cells
    if any(len(columns.span(phrase)) > 1 for phrase in cells):
        return False
    is_alike = first.bold == label.bold and abs(first.size / label.size - 1) < 0.1
    is_name = label.wordy and re.fullmatch(r"[\w ]+", first.text) and not cells[1:]
    if is_alike and is_name and first.y - label.y < 1.35 * region.em and not columns.home(first):
        return first.across(label) > 0 and not columns.has_room(label, first)
    kept = len(region.lines) < 4 or all(map(columns.fits, cells))
    return kept and (columns.span(first)[0] > 0 or runs_on(label.text, first.text))


def _is_begun(region: Region, phrase: Phrase) -> bool:
    """Whether a phrase above the table is the first line of a cell within it."""
    return (
        region.blocks[phrase].phrases[-1] in region.phrases
        and len(region.columns.span(phrase)) == 1
    )


def _is_shut_out(region: Region, line: Line) -> bool:
    """Whether the table has a box of rules, which closes above the line."""
    reach, em, foot = region.reach(), region.em, region.ys[-1]
    sides = [region.rules.upright(x - em / 2, x + em / 2) for x in (reach.left, reach.right)]
    y = height_of(line)
    return region.is_fenced(foot, y) and all(
        coverage(own, region.ys[0], foot) > 0.9 and not any(r.start < y < r.end for r in own)
        for own in sides
    )
