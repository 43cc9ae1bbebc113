"""Which phrases beside a table are more of its columns, and which of its own are another's."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from aidgen.intake.labels import band_of, kind_of, names_a_roll, rising_bands, step
from aidgen.intake.read.page import Rect, around
from aidgen.intake.recover.grid import is_axis
from aidgen.intake.recover.phrases import (
    Phrase,
    height_of,
    is_aligned,
    lines_of,
    runs_on,
    whole,
)
from aidgen.intake.recover.regions.cores import (
    LONG,
    Block,
    ruling,
    walls,
)
from aidgen.intake.recover.regions.region import LEADING, TITLE, Region
from aidgen.intake.recover.regions.seams import are_labels


def label_column(region: Region) -> list[Phrase]:
    """The labels of a table that has only results, even from across a gutter of the page."""
    column = _nearest_column(region, region.free + region.fenced, -1)
    return column if column and _are_wanted(region, column, 0) else []


def _nearest_column(region: Region, phrases: list[Phrase], way: int) -> list[Phrase]:
    box, own, em = region.box, set(region.phrases), region.em
    side = [p for p in phrases if p not in own and box.top - em / 3 < p.y < box.bottom + em / 3]
    side = [phrase for phrase in side if way * (phrase.x - box.x) > box.width / 2]
    if not side:
        return []
    nearest = min(side, key=lambda phrase: phrase.left if way > 0 else -phrase.right)
    strip = around(p for p in side if p.across(nearest) > 0 or is_aligned(p, nearest, em))
    return list(filter(strip.holds, side))


def next_column(region: Region, way: int) -> list[Phrase]:
    """One more column to the right (1) or the left (-1)."""
    if not (column := _nearest_column(region, region.free, way)):
        return []
    box, em, strip = region.box, region.em, around(column)
    nearest = min(column, key=lambda phrase: phrase.left if way > 0 else -phrase.right)
    outer = region.columns.extents[-1 if way > 0 else 0]
    left, right = (Rect(r.left, box.top, r.right, box.bottom) for r in (outer, strip)[::way])
    gap, ties = -left.across(right) / em, ruling(left, right, em, region.rules)
    # One wall may be a tinted column's side, unless the table's own rules end there too.
    is_closed = way > 0 and ties <= 0 and box.right < region.reach().right < strip.left
    walled = walls(left, right, em, region.rules) + is_closed > 1
    if gap < 0 or (ties > 1 and not walled):
        return column * (gap >= 0)
    if not _are_level(region, list(dict.fromkeys(region.blocks[phrase] for phrase in column))):
        return []
    if _is_one_text(column, region.rows):
        return []
    # A few signs before the labels are rather parts of pictures.
    if (
        way < 0
        and not _are_short(region, column)
        and sum(p.wordy for p in column) < len(column) / 2
    ):
        return []
    if ties < 0 or walled:
        is_ruled = len(region.rules.level(box.top, box.bottom, strip.x)) > 1
        is_ruled &= are_labels(region.columns.members[0])
        return column * (gap < 4 and _are_short(region, column) and way < 0 and not is_ruled)
    # Across a wide gap, a column that goes on below the table is rather another's.
    widest = max(-a.across(b) / em for a, b in pairwise(region.columns.extents))
    under = Rect(
        strip.left,
        box.bottom,
        strip.right,
        box.bottom + 2.5 * em * max(region.pitches, default=1),
    )
    goes_on = sum(under.holds(p) and is_aligned(p, nearest, em / 2) for p in region.free) > 1
    # A column by itself is no table, so if it meets every row it is this one's, however far off.
    others = filter(strip.grown(gap * em, 0).holds, region.free)
    is_alone = all(way * (p.x - strip.x) <= strip.width / 2 for p in others)
    if is_alone and (ties or len(column) > 4) and not goes_on and _rows_met(region, column) > 0.9:
        return column
    return column * (gap < (1.3 * widest + 0.5 if goes_on else max(4, 2 * widest)))


def headed_column(region: Region, header: list[Phrase], way: int) -> list[Phrase]:
    """A column beside the table that has a heading in its header, however its cells are set."""
    own, em, top = (
        {*region.phrases, *header},
        region.em,
        region.top() * (region.has_header() or not header),
    )
    labels = [p for line in [*lines_of(header), top] if line[1:] for p in line]
    if not labels:
        return []
    head, box = around(labels), around([region.box, *labels])
    beside = [p for p in region.free if p not in own and way * (p.x - box.x) > box.width / 2]
    headings = [p for p in beside if head.down(p) > p.height / 2]
    if not headings:
        return []
    heading = min(headings, key=lambda phrase: -box.across(phrase))
    if region.blocks[heading].is_long or TITLE.search(heading.text):
        return []
    beside = [p for p in beside if head.top < p.y < box.bottom + em / 3]
    strip = around(p for p in beside if p.across(heading) > 0)
    # A heading may be centred over cells that are not.
    reach = region.reach()
    strip = around([strip, *filter(reach.holds, beside)])
    column = [phrase for phrase in beside if strip.across(phrase) > 0]
    strip, outer = around(column), region.columns.extents[-1 if way > 0 else 0]
    left, right = (Rect(r.left, box.top, r.right, box.bottom) for r in (outer, strip)[::way])
    under = region.rules.level(head.y, head.bottom + em)
    tied = any(rule.start < left.right - em and right.left + em < rule.end for rule in under)
    widest = max(-a.across(b) for a, b in pairwise(region.columns.extents))
    is_near = (
        -left.across(right) < max(3 * em, 1.5 * widest)
        and any(p.bold == heading.bold and abs(p.size / heading.size - 1) < 0.2 for p in labels)
        and ruling(left, right, em, region.rules) >= 0
        and not walls(left, right, em, region.rules)
    )
    overhangs = any(region.blocks[p].bottom > box.bottom + 4 * em for p in column)
    if left.across(right) > 0 or overhangs or not (tied or is_near):
        return []
    # The top line's labels may be pieces of a phrase that is held already.
    return [phrase for phrase in labels if phrase in region.blocks] + column


def _are_level(region: Region, blocks: list[Block]) -> bool:
    """Whether these stand level with the rows, as cells do and a paragraph beside them not."""
    for block in (block for block in blocks if block.is_long):
        overhangs = block.down(region.box.grown(0, 2 * region.em)) < block.height - 1
        if overhangs or sum(block.top < y < block.bottom for y in region.rows) > 2:
            return False

    # A roll may be centred on results of two lines.
    are_rolls = is_axis([block.phrases[0].text for block in sorted(blocks, key=lambda b: b.y)])
    ys = region.ys + [(a + b) / 2 for a, b in pairwise(region.ys) if are_rolls]

    def is_level(y: float) -> bool:
        return any(abs(y - own) < 0.35 * region.em for own in ys)

    level = {block for block in blocks if is_level(block.y) or is_level(block.phrases[0].y)}
    # A cell of two lines may be centred on its row.
    for a, b in pairwise(sorted(set(blocks) - level, key=lambda block: block.y)):
        if a.down(b) > -0.5 * region.em and is_level((a.top + b.bottom) / 2):
            level |= {a, b}
    return len(level) >= max(2, 0.7 * len(blocks))


def _rows_met(region: Region, column: Sequence[Phrase]) -> float:
    """The share of the rows that have a line of the column, or the middle of two, level."""
    ys = sorted(phrase.y for phrase in column)
    ys += [(a + b) / 2 for a, b in pairwise(ys) if b - a < LEADING * region.em]
    rows = region.rows[region.has_header() :]
    return sum(any(abs(y - row) < 0.3 * region.em for y in ys) for row in rows) / max(len(rows), 1)


def _are_wanted(region: Region, column: Sequence[Phrase], first: int) -> bool:
    """Whether these label the rows, which from their `first` column on are only results.

    Such labels belong to the table however far off, long or oddly ruled they are.
    """
    bounds, blocks = region.box.grown(0, 3 * region.em), {region.blocks[p] for p in column}
    return (
        are_results(region.columns.members[first:])
        and (are_labels(column) or all(phrase.wordy for phrase in column))
        and around(column).right < region.columns.extents[first].left
        and _rows_met(region, column) > 0.8
        and all(bounds.down(block) > block.height - 1 for block in blocks)
        and sum(runs_on("", phrase.text) for phrase in column) < len(column) / 2
    )


def are_results(columns: list[list[Phrase]]) -> bool:
    """Whether the first column is of a kind with another, and labels nothing."""
    if len(columns[0]) < 4 or are_labels(columns[0]):
        return False
    first, *others = (mode(kind_of(phrase.text) for phrase in own) for own in columns if own)
    return first in others


def _are_short(region: Region, column: Sequence[Phrase]) -> bool:
    """The rows' labels may stand outside the rules."""
    short = all(phrase.width < LONG * region.em for phrase in column)
    is_scale = is_axis([phrase.text for phrase in sorted(column, key=lambda phrase: phrase.y)])
    return short and len(column) >= (0.4 if is_scale else 0.7) * len(region.rows)


def foreign_side(region: Region, is_whole: bool) -> set[Phrase]:
    """The lesser side of a gutter that, seen at its full height, parts two things."""
    columns, box = region.columns, region.box
    for c, x in enumerate(columns.gutters, 1):
        sides = [[p for p in region.phrases if (p.x > x) == side] for side in (False, True)]
        left, right = (
            Rect(e.left, box.top, e.right, box.bottom) for e in columns.extents[c - 1 : c + 1]
        )
        ties = ruling(left, right, region.em, region.rules)
        is_outside = ties < 0 and _are_short(region, sides[0])
        if c == 1 and (is_outside or _are_wanted(region, sides[0], 1)):
            continue
        if ties < 2 and not is_whole and (prose := _prose_side(region, sides)):
            return set(prose)
        apart = ties < 0 or (ties < 2 and _starts_again(region, c))
        if (apart and not is_whole) or _has_own_title(region, c):
            return set(sorted(sides, key=len)[0])
    return set()


def _prose_side(region: Region, sides: list[list[Phrase]]) -> list[Phrase]:
    """The side of a gutter that is paragraphs, each beside several rows of the other."""
    for own, other in (sides, sides[::-1]):
        blocks = {region.blocks[phrase] for phrase in own}
        rows = [height_of(line) for line in lines_of(other) if line[2:]]
        if all(b.is_long and sum(b.top < y < b.bottom for y in rows) > 1 for b in blocks):
            return own
        if _is_one_text(own, [height_of(line) for line in lines_of(other) if line[1:]]):
            return own
    return []


def _is_one_text(phrases: list[Phrase], rows: list[float]) -> bool:
    """Whether sentences run on from line to line past the rows, however narrow their measure."""
    lines = list(map(whole, lines_of(phrases)))
    if len(lines) < 3 or len(phrases) > 1.3 * len(lines):
        return False
    box, em = around(lines), lines[0].size
    starts = sum(not runs_on(a.text, b.text) for a, b in pairwise(lines))
    is_close = all(b.y - a.y < 1.7 * em for a, b in pairwise(lines))
    has_stop = any(re.search(r"[a-z]\. [A-Z]", line.text) for line in lines)
    has_stop |= lines[-1].text[-1] == "." and lines[0].text[0].isupper()
    passed = sum(box.top < y < box.bottom for y in rows)
    return is_close and has_stop and passed > 2 and starts < min(passed, len(lines)) / 3


def _has_own_title(region: Region, c: int) -> bool:
    """Whether the columns from this one on stand under a title, with another's beside it."""
    if not 1 < c < len(region.columns) - 1:
        return False
    own = around(region.columns.extents[c:])
    near = [p for p in region.free if 0 < region.ys[0] + region.em - p.y < 6 * region.em]
    titles = [p for p in near if TITLE.search(p.text) or (p.bold and p.size > 1.1 * region.em)]
    is_labelled = len({p.text for p in region.columns.members[c] if p.wordy}) > 2
    for title in titles:
        level = [p for p in near if p.down(title) > -region.em and region.box.left < p.x < own.left]
        over = min(abs(title.left - own.left), abs(title.x - own.x)) < region.em
        is_apart = all(phrase.across(title) < -title.size for phrase in level)
        line = [p for p in titles if p.down(title) > -region.em and region.box.across(p) > 0]
        is_pair = is_labelled and len(line) == 2 and any(p in level for p in line)
        is_named = TITLE.search(title.text) and any(p.down(title) > 0 for p in level)
        if over and is_apart and (is_named or is_pair):
            return True
    return False


def _starts_again(region: Region, c: int) -> bool:
    """Whether a column is the labels of a second table, which stands beside the first."""
    first, own = (
        [p.text for p in sorted(region.columns.members[k], key=lambda p: p.y)] for k in (0, c)
    )
    if not 1 < c < len(region.columns) - 1 or min(len(first), len(own)) < 3:
        return False
    if rising_bands(own[1:]) and band_of(first[-1]):
        return (own[0] == first[0] or names_a_roll(own[0])) and (step(first[-1], own[1]) or 0) < 1
    gaps = [-a.across(b) for a, b in pairwise(region.columns.extents)]
    return gaps[c - 1] > 2 * max(gaps[: c - 1] + gaps[c:]) and abs(len(first) - len(own)) > 1
