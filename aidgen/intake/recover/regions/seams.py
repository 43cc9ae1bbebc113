"""Parting a region that is two tables, and joining regions that are one."""

from collections.abc import Sequence
from itertools import chain, pairwise

from aidgen.intake.labels import names_a_roll, ordered_odds, rising_bands
from aidgen.intake.read.page import around
from aidgen.intake.recover.grid import Columns, is_axis
from aidgen.intake.recover.phrases import Phrase, Rules, coverage, lines_of, runs_on
from aidgen.intake.recover.regions.region import LARGER, TITLE


def first_of_stack(region: list[Phrase], rules: Rules) -> list[Phrase]:
    """The region, down to the title of a second table that is stacked under it.

    What follows the heading of a section is more rows. What follows a title has a header, or
    columns of its own.
    """
    lines = lines_of(region)
    alone = [
        n
        for n, (before, line, after) in enumerate(zip(lines, lines[1:], lines[2:], strict=False), 1)
        if len(line) == 1 and _is_set_off(line[0], rules)
        if all(phrase.down(line[0]) < 0.25 * phrase.size for phrase in before + after)
    ]
    for n in alone:
        end = next((k for k in alone if sum(len(own) > 1 for own in lines[n:k]) > 1), len(lines))
        upper, lower = ([own for own in part if own[1:]] for part in (lines[:n], lines[n:end]))
        if min(len(upper), len(lower)) < 2 or upper[-1][-1].bold > lower[-1][-1].bold:
            continue
        above, below = (Columns([*chain(*part)], rules) for part in (upper, lower))
        own = [phrase for line in lower for phrase in line[1:]]
        in_columns = sum(len(above.span(p)) == 1 and above.fits(p) for p in own) / len(own)
        top = [phrase.text for phrase in lower[0]]
        is_scale = len(top) > 4 and (rising_bands(top[1:]) or ordered_odds(top[1:]))
        is_header = lower[0][-1].bold > lower[-1][-1].bold or (
            below.is_header(lower[0], lower) and (is_scale or names_a_roll(top[0]))
        )
        is_label = above.span(lines[n][0]) == range(1)
        if is_header or (not is_label and (in_columns < 0.5 or len(below) > len(above))):
            return [*chain(*lines[:n])]
    return region


def _is_set_off(phrase: Phrase, rules: Rules) -> bool:
    """Whether words that have a line to themselves are more than a cell's next line."""
    em = phrase.size
    over, under = (rules.level(y, y + 1.3 * em, phrase.x) for y in (phrase.y - 1.3 * em, phrase.y))
    is_named = TITLE.search(phrase.text) and phrase.text[-1] != "."
    stands_out = phrase.bold or phrase.text.isupper() or bool(is_named or (over and under))
    return phrase.wordy and stands_out and not runs_on("", phrase.text)


def rejoined(regions: list[list[Phrase]], free: list[Phrase], rules: Rules) -> list[list[Phrase]]:
    """An odd row can part a table in two, of which the lower then has no header of its own.

    So can an odd gutter, and the right part then has no labels.
    """
    sizes = {id(region): len(region) for region in regions}
    wide: list[list[Phrase]] = []
    for right in sorted(regions, key=lambda region: around(region).left):
        if left := next((own for own in wide if _goes_across(own, right, rules)), None):
            left += right
        else:
            wide.append(right)
    regions = [region for region in regions if any(region is own for own in wide)]
    done: list[list[Phrase]] = []
    for lower in sorted(regions, key=lambda region: around(region).top):
        upper = next((own for own in done if _goes_on(own, lower, free, rules)), None)
        if upper:
            upper += lower
        else:
            done.append(lower)
    for joined in (region for region in done if len(region) > sizes[id(region)]):
        joined += list(filter(around(joined).holds, free))
    return done


def are_labels(column: Sequence[Phrase]) -> bool:
    """Whether a column is of names or of a scale's steps, rather than of results."""
    texts = [phrase.text for phrase in sorted(column, key=lambda phrase: phrase.y)]
    names = {phrase.text for phrase in column if phrase.wordy}
    is_scale = is_axis(texts) or (is_axis(texts[::-1]) and not all(map(str.isdecimal, texts[1:])))
    return is_scale or len(names) > 0.6 * len(texts) or any(map(names_a_roll, texts[:2]))


def _goes_across(left: list[Phrase], right: list[Phrase], rules: Rules) -> bool:
    a, b, em = around(left), around(right), right[0].size
    if a.down(b) < 0.7 * max(a.height, b.height) or a.across(b) > em:
        return False
    first, second = Columns(left, rules), Columns(right, rules)
    gaps = [-c.across(d) for one in (first, second) for c, d in pairwise(one.extents)]
    level = sum(any(abs(p.y - other.y) < em / 3 for other in left) for p in right)
    is_near = -a.across(b) < 1.3 * max(gaps, default=0) + em / 2
    inner = rules.level(max(a.top, b.top), min(a.bottom, b.bottom))
    if sum(a.right < rule.end < b.left for rule in inner if rule.start < a.x) > 2:
        return False
    return is_near and level > 0.85 * len(right) and not are_labels(second.members[0])


def _goes_on(upper: list[Phrase], lower: list[Phrase], free: list[Phrase], rules: Rules) -> bool:
    """Rows with no header of their own, in the columns of the table over them, are more of it.

    If that has a header, they may follow the heading of a section.
    """
    a, b, em = around(upper), around(lower), lower[0].size
    if a.across(b) < 0.6 * max(a.width, b.width) or not -5 * em < a.down(b) < 0:
        return False
    first, second, both = (Columns(own, rules) for own in (upper, lower, upper + lower))
    rows = [line for line in lines_of(upper + lower) if line[1:]]
    top = next((line for line in rows if line[0] in lower), None)
    # Rows may leave columns empty, if they share a frame and its rules.
    sides = rules.upright(a.left - 3 * em, a.left)
    is_sparse = len(second) < len(first) and coverage(sides, a.y, b.y) > 0.97
    is_sparse &= all(rules.upright(x - em, x + em, b.y) for x in first.gutters)
    if not top or len(both) != len(first) or (len(second) != len(first) and not is_sparse):
        return False
    cells = [phrase for row in rows if row[0] in lower for phrase in row]
    if sum(both.home(p) is not None and both.fits(p) for p in cells) < 0.8 * len(cells):
        return False
    texts = [phrase.text for phrase in top]
    repeats = {phrase.text for phrase in upper if phrase.y < a.top + 2 * em} >= set(texts[:2])
    is_unlike = both.share_like(top, rows) < 0.6 or (top[-1].bold and top[-1].wordy)
    if len(both) < 3 or repeats or is_unlike or is_axis(texts) or names_a_roll(texts[0]):
        return False
    between = [*filter(both.box.holds, free), *(p for p in lower if not both.home(p))]
    between = [phrase for phrase in between if a.bottom < phrase.y < top[0].top - em / 2]
    is_section = len(between) < 3 and not any(
        TITLE.search(p.text) or p.size > LARGER * em or p.text[-1] == "." for p in between
    )
    is_headed = any(both.is_header(row, rows) for row in rows[:3] if row[0] in upper)
    return not between or (is_section and is_headed and not second.is_header(top, lines_of(lower)))
