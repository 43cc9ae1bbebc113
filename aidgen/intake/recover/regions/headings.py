"""Which lines above a table's body are its headings, and which its title or another's."""

from statistics import median

from aidgen.intake.labels import names_a_roll
from aidgen.intake.recover.header import centred_on, underlined
from aidgen.intake.recover.phrases import (
    Line,
    Phrase,
    coverage,
    height_of,
    is_aligned,
    lines_of,
)
from aidgen.intake.recover.regions.cores import (
    LONG,
)
from aidgen.intake.recover.regions.region import LARGER, LEADING, TITLE, Region


def header_over(region: Region) -> list[Phrase]:
    """The lines of headings above the body, but not the title."""
    taken: list[Phrase] = []
    section: Line = []  # the heading of the first rows, if a header proves to stand over it
    below, headed = region.lines[0], region.has_header()
    for n, (line, cells, pitch) in enumerate(region.beyond(-1)):
        furthest = 2.6 if headed else max([3.5, *(1.3 * own for own in region.pitches)])
        near = n < 9 and pitch <= furthest * (1 + _is_boxed_in(region, line))
        heads = _are_headings if cells[1:] else _is_heading
        plain = near and not any(map(region.is_sentence, cells))
        if not line[1:] and cells[1:] and TITLE.search(line[0].text):
            break
        if region.is_ruled_in(cells) or (plain and heads(region, cells, below, pitch, headed)):
            if section and len(cells) < max(3, 0.6 * len(region.columns)) and pitch > 1:
                break
            taken, section = taken + section + line, []
        elif n or headed or cells[1:] or not plain or region.is_title(cells[0]):
            break
        else:
            section = line
        if cells[1:] or headed:
            below, headed = cells, True
    return taken


def _are_headings(region: Region, line: Line, below: Line, pitch: float, headed: bool) -> bool:
    """`below` is the top line so far, and is `headed` if that is a line of headings."""
    columns, spans = region.columns, list(map(region.columns.span, line))
    if len(set(spans)) <= 0.7 * len(line):
        return False
    grouped = all(len(span) == 1 or span[0] > 0 for span in spans)
    placed = grouped or sum(map(columns.fits, line)) > 1
    wraps = len(line) == len(columns) and pitch < 1.3
    return wraps or (placed and not (headed and _is_larger(region, line, below)))


def _is_heading(region: Region, line: Line, below: Line, pitch: float, headed: bool) -> bool:
    [phrase], columns = line, region.columns
    span = columns.span(phrase)
    between = region.rules.level(phrase.y, below[0].y)
    ruled = coverage(between, region.box.left, region.box.right)
    is_group = len(underlined(phrase, below[0].y, columns, region.rules)) > 1
    # A remark in brackets, across the table or outside its rules, belongs to the title.
    is_remark = phrase.text[0] in "([" and (len(span) > 3 or ruled > 0.95) and not is_group
    if is_remark or TITLE.search(phrase.text) or _is_larger(region, line, below):
        return False
    if is_group or (headed and pitch < 0.9 and span[0]):
        return True
    if span == range(1) and headed:
        is_parted = any(rule.start < phrase.x < rule.end for rule in between)
        corner = min(columns.members[0], key=lambda one: one.y, default=phrase)
        is_over = any(is_aligned(phrase, one, 0.3 * region.em) for one in (below[0], corner))
        wraps = pitch < 1.3 and is_over and not is_parted
        return pitch < 1 or wraps or (names_a_roll(phrase.text) and pitch < 2)
    if span == range(1):
        # A ruled list that has no header may begin with a heading of its own.
        in_step = pitch < 1.2 * max(region.pitches, default=0)
        return in_step and ruled > 0.9 and len(columns) == 2 and phrase.text[-1] != ":"
    if span[0] == 0 or any(columns.extents[c].width > 2 * LONG * region.em for c in span):
        return False
    if _is_under_title(region, phrase):
        return len(columns) > 2 or pitch < LEADING
    if len(below) == 1 and columns.span(below[0])[0]:
        alike = phrase.bold == below[0].bold and pitch < 1.35 and not ruled
        return alike and is_aligned(phrase, below[0], 0.3 * region.em)
    # A title is centred on the whole table or its panel, and a heading on some of its columns.
    reach = region.reach()
    off_centre = abs(phrase.x - reach.x) > 0.175 * (columns.gutters[0] - reach.left)
    over, off = centred_on(phrase, range(1, len(columns)), columns)
    is_scale = len(over) == len(columns) - 1 and not (below[1:] or region.top())[-1].wordy
    is_grouping = off < 1 if is_scale else off < 0.25 and len(over) > 1 and ruled < 0.9
    alike = any(one.bold >= phrase.bold for one in below[1:] or below)
    wraps = len(span) == 1 and pitch < 1.3 and alike and columns.fits(phrase)
    return wraps or (off_centre and is_grouping and len(columns) > 2)


def _is_under_title(region: Region, phrase: Phrase) -> bool:
    """Whether the table has a title higher up, so that the phrase need not be it."""
    reach = region.reach()
    over = [p for p in region.free if 0.3 < (phrase.top - p.y) / region.em < 4]
    return any(
        (region.is_title(p) or p.bold or p.text.isupper()) and p.wordy
        for p, *others in lines_of(p for p in over if reach.across(p) > 0)
        if len(others) < 2 and not region.is_sentence(p)
        if reach.across(p) > 0.7 * min(p.width, reach.width) or p.size < 1.6 * region.em
        if 0.95 * phrase.size < p.size < 2 * max(region.em, phrase.size)
    )


def _is_larger(region: Region, line: Line, below: Line) -> bool:
    own, other = (median(phrase.size for phrase in one) for one in (line, below))
    return own > LARGER * max(region.em, other)


def _is_boxed_in(region: Region, line: Line) -> bool:
    """Whether both sides of the table's box run on up through the line."""
    reach, y = region.reach(), height_of(line)
    sides = (region.rules.upright(x - region.em, x + region.em) for x in (reach.left, reach.right))
    return all(coverage(own, y, region.ys[-1]) > 0.95 for own in sides)
