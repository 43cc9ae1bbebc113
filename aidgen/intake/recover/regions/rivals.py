"""Where a table's region could as well have been drawn otherwise, and so is asked about."""

from collections.abc import Sequence

from aidgen.intake.document import Doubt
from aidgen.intake.recover.grid import Columns
from aidgen.intake.recover.phrases import Phrase, Rules, lines_of
from aidgen.intake.recover.regions.columns import are_results
from aidgen.intake.recover.regions.region import LARGER, TITLE

_NEAR = 1.6  # ems of space between a table and a line that may be part of it


def doubt_of_extent(own: Sequence[Phrase], rest: Sequence[Phrase], rules: Rules) -> Doubt | None:
    """`own` are the table's phrases, and `rest` those of the page that are in no table."""
    columns = Columns(own, rules)
    if words := _over(columns, rest) + _under(columns, rest):
        return Doubt("stray-words", {"words": " ".join(phrase.text for phrase in words)[:120]})
    box = columns.box
    has_more = any(p.right < box.left and box.top < p.y < box.bottom for p in rest)
    is_unlabelled = has_more and are_results(columns.members)
    # Only a list can do without a header.
    lines = [columns.cut(line) for line in lines_of(own)]
    is_headless = len(columns) > 3 and not any(columns.is_header(one, lines) for one in lines[:4])
    is_headless &= not any(phrase.wordy for phrase in lines[0]) and len(lines) > 2
    return Doubt("layout") if is_unlabelled or is_headless else None


def _over(columns: Columns, rest: Sequence[Phrase]) -> list[Phrase]:
    """What may be a heading: it stands over the results, and is not needed as the title."""
    box, em = columns.box, columns.em
    over = [p for p in rest if p.y < box.top < p.bottom + 3 * _NEAR * em and box.across(p) > 0]
    *higher, line = lines_of(over) or [[]]
    if not line or box.top - line[0].bottom > _NEAR * em or line[-1].text[-1] == ".":
        return []
    close = [p for own in higher[-1:] for p in own if line[0].top - p.bottom < _NEAR * em]
    is_titled = any(p.bold or p.size > LARGER * em for p in close)
    is_title = any(TITLE.search(p.text) or p.size > LARGER * em for p in line) or (
        not line[1:] and (not is_titled or abs(line[0].x - box.x) < em)
    )
    return [p for p in line if not is_title and columns.span(p)[0] and p.right < box.right + em]


def _under(columns: Columns, rest: Sequence[Phrase]) -> list[Phrase]:
    """What may be another row, or more of the last: a line that keeps within the columns."""
    box, em = columns.box, columns.em
    near = [p for p in rest if p.top - _NEAR * em < box.bottom < p.y and box.across(p) > 0]
    line = lines_of(near)[0] if near else []
    is_within = all(columns.home(p) is not None and p.size < LARGER * em for p in line)
    is_title = len(line) == 1 and line[0].bold
    return (
        line
        if is_within and not is_title and any(columns.home(p) and columns.fits(p) for p in line)
        else []
    )
