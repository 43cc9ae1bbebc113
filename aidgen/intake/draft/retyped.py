"""Cells that a spreadsheet took for dates or times: `1-2` as 2 January, `1:2` as two past one."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from math import gcd

from aidgen.intake.document import Doubt, Table, cell, doubted
from aidgen.intake.draft.block import Remark
from aidgen.intake.labels import ODDS_WORD, band_of, is_words, ordered_odds, step
from aidgen.notation.dates import MONTHS, month_of
from aidgen.notation.odds import parse_odds

_CALENDAR = re.compile(r"(?i)date|day|time|turn|month|year|week|hour|datum|fecha|zeit|hora|arriv")
_TIME = re.compile(r"(\d{1,2}):(0\d)(?::00)?(?: ?[AP]M)?|(\d{1,2}):(\d\d):00(?: ?AM)?")
_MIDNIGHT = r"(?:[ T]0?0:00(?::00)?)?"
_ERROR = re.compile(r"#(?:DIV/0!|N/A|REF!|VALUE!|NAME\?|NUM!|NULL!|#{3,})|Err:5\d\d")
_PAIR = re.compile(r"\d+([-/:])\d+")


def restore_retyped(table: Table) -> Iterator[Remark]:
    """Restore in place each cell whose neighbours show what was typed, and doubt the others."""
    grid, header = table.grid, table.header or 0
    for row in grid:
        row[:] = [doubted(one, "formula-error") if _ERROR.fullmatch(one) else one for one in row]
    lines = [[(r, c) for c in range(1, table.width)] for r in range(header)]
    lines += [[(r, c) for r in range(header, len(grid))] for c in range(table.width)]
    for line in () if table.scanned else lines:
        texts = [grid[r][c] for r, c in line]
        options = [_typed(text) for text in texts]
        if not any(options):
            continue
        r, c = line[0]
        above = [row[c] for row in grid[: min(r, header)]]
        heading = " ".join([grid[r][0], *above] if r < header else above)
        calendar = _CALENDAR.search(heading)
        may_be_odds = (r < header and not calendar) or ODDS_WORD.search(heading)
        choice = _as_bands(texts, options) or (_as_odds(texts, options) if may_be_odds else None)
        rest = [text for text, own in zip(texts, options, strict=True) if text and not own]
        if not choice and (calendar or not _is_no_calendar(rest, options)):
            continue
        marks = {pair[1] for text in rest if (pair := _PAIR.fullmatch(text))}
        for n, (r, c) in enumerate(line):
            ways = [choice[n]] if choice and options[n] else options[n]
            if not choice and len(marks) == 1:
                ways = [re.sub(r"\D", min(marks), way) for way in ways]
            if len(ways) == 1 and (choice or len(marks) == 1):
                grid[r][c] = cell(texts[n]).reading(ways[0])
                said = Doubt("restored", {"was": texts[n]})
                yield Remark("restored", (said,), table.rows[r].where, (r, c))
            elif ways:
                grid[r][c] = doubted(texts[n], "retyped", ways)


def _typed(text: str) -> list[str]:
    """What may have been typed, if the text is a date or a time. The month comes first."""
    if match := _TIME.fullmatch(text):
        left, right = (int(number) for number in match.groups() if number)
        return [f"{left}:{right}"] if left and right else []
    pair: tuple[int, int] | None = None
    # A spreadsheet gives what was typed the present year.
    if match := re.fullmatch(rf"20[1-4]\d-(\d\d)-(\d\d){_MIDNIGHT}", text):
        pair = (int(match[1]), int(match[2]))
    elif match := re.fullmatch(rf"(\d\d?)([/.])(\d\d?)\2(?:20[1-4]|[12])\d{_MIDNIGHT}", text):
        pair = (int(match[3]), int(match[1])) if match[2] == "." else (int(match[1]), int(match[3]))
    elif match := re.fullmatch(
        r"(\d\d?)(?:-|\. ?)([^\W\d]{3,4})\.?(?:-[12]\d)?|([^\W\d]{3,4})[- ](\d\d?)", text
    ):
        # German Excel has its own short form for März.
        found = month_of((match[2] or match[3]).lower().replace("mrz", "mär"), MONTHS)
        pair = (found, int(match[1] or match[4])) if found else None
    return list(dict.fromkeys(f"{a}-{b}" for a, b in (pair, pair[::-1]))) if pair else []


def _as_bands(texts: list[str], options: list[list[str]]) -> list[str] | None:
    """The line as bands, if most of them then follow on from each other and none overlaps."""
    bands = [next(filter(band_of, own), text) for text, own in zip(texts, options, strict=True)]
    steps = [step(a, b) or 0 for a, b in pairwise(filter(band_of, bands))]
    follow = steps and min(steps) > 0 and steps.count(1) >= len(steps) / 2
    whole = all(band_of(band) for band, own in zip(bands, options, strict=True) if own)
    return bands if whole and follow else None


def _as_odds(texts: list[str], options: list[list[str]]) -> list[str] | None:
    """The line as rising odds, each in its lowest terms and with one of them small."""
    ways = [
        [way for way in own if gcd(*_terms(way)) == 1 and min(_terms(way)) <= 3] if own else [text]
        for text, own in zip(texts, options, strict=True)
    ]
    for way in product(*ways) if sum(len(own) > 1 for own in ways) <= 12 else ():
        if ordered_odds(way) and parse_odds(way[0]).ratio < parse_odds(way[-1]).ratio:
            return list(way)
    return None


def _terms(pair: str) -> list[int]:
    return [int(term) for term in re.split(r"\D", pair)]


def _is_no_calendar(rest: list[str], options: list[list[str]]) -> bool:
    """Real dates stand among words, run in order or pass the 12th. Real times are among times."""
    if any(not is_words(text) and not re.fullmatch(r"\d\d?:\d\d|\W+", text) for text in rest):
        return True
    pairs = [_terms(own[0]) for own in options if own]
    timed = any(re.fullmatch(r"\d\d?:\d\d", text) for text in rest)
    return not timed and pairs != sorted(pairs) and max(map(max, pairs)) <= 12
