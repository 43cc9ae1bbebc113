"""Finding which phrases of a page make each table.

A table begins as the steadiest run of lines in a core. It then takes in the lines and the columns
around it that fit, and last its header.
"""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from statistics import median

from aidgen.intake.labels import band_of, rising_bands
from aidgen.intake.markup import BULLETS
from aidgen.intake.read.page import around
from aidgen.intake.recover.grid import Columns
from aidgen.intake.recover.phrases import (
    Line,
    Phrase,
    Rules,
    lines_of,
    runs_on,
)
from aidgen.intake.recover.regions.columns import (
    foreign_side,
    headed_column,
    label_column,
    next_column,
)
from aidgen.intake.recover.regions.cores import (
    LONG,
    blocks_of,
    cores_of,
    is_prose,
)
from aidgen.intake.recover.regions.frames import fenced, lattices
from aidgen.intake.recover.regions.headings import header_over
from aidgen.intake.recover.regions.region import Region
from aidgen.intake.recover.regions.rows import more_rows
from aidgen.intake.recover.regions.seams import first_of_stack, rejoined

_MARKER = re.compile(
    rf"[{BULLETS}\ue000-\uf8ff\ufffd*†‡\-–—]+|\(?(?:\w\w?|[IVX]+)[.)]|\d+(?:\.\d+)+\.?"
)


def table_regions(phrases: Sequence[Phrase], rules: Rules) -> list[list[Phrase]]:
    if not phrases:
        return []
    em = median(phrase.size for phrase in phrases)
    blocks = blocks_of(phrases, rules)
    block_of = {phrase: block for block in blocks for phrase in block.phrases}
    rules = fenced(rules, blocks, em)
    ruled = list(lattices(phrases, rules, em))
    cores, free = cores_of(blocks, rules), list(phrases)
    regions: list[list[Phrase]] = []
    while ruled or cores:
        is_whole = bool(ruled)
        core = max(ruled or cores, key=lambda own: sum(1 if p.wordy else 2 for p in own))
        (ruled or cores).remove(core)
        seed = Region(core, free, list(map(around, regions)), block_of, rules)
        region = first_of_stack(_grown(seed, is_whole), rules)
        taken = set(region)
        # What the table leaves of its own core may be the next one, under it or beside it.
        if taken & set(core):
            left = dict.fromkeys(block_of[phrase] for phrase in core)
            cores += cores_of([block for block in left if not taken & set(block.phrases)], rules)
        is_astride = not is_whole and any(map(around(region).holds, seed.tables))
        if _is_table(region, rules) and not is_astride:
            regions.append(region)
            free = [phrase for phrase in free if phrase not in taken]
            cores = [[phrase for phrase in own if phrase not in taken] for own in cores]
            ruled = [own for own in ruled if not taken & set(own)]
        cores = [own for own in cores if sum(len(line) > 1 for line in lines_of(own)) > 1]
    return rejoined(regions, free, rules)


def _grown(region: Region, is_whole: bool) -> list[Phrase]:
    """Unless its rules show that the core `is_whole`, it may have parts of several tables."""
    if not is_whole:
        region.hold(region.steadiest())
    while len(region.columns) > 1:
        before = region.phrases
        for find, way in product((more_rows, next_column), (1, -1)):
            more = find(region, way) if len(region.columns) > 1 else []
            # What would cost the table many of its columns is no part of it.
            grown = region.phrases + more
            if more and len(Columns(grown, region.rules)) > 0.7 * len(region.columns):
                region.hold(grown)
        if foreign := foreign_side(region, is_whole):
            # They may come back once, if the table grows around them.
            region.fenced = [p for p in region.fenced if p not in foreign]
            region.fenced += [p for p in region.free if p in foreign]
            region.free = [p for p in region.free if p not in foreign]
            region.hold([phrase for phrase in region.phrases if phrase not in foreign])
            region.hold(region.phrases if is_whole else region.steadiest())
        if region.phrases is before:
            if labels := label_column(region):
                region.hold(region.phrases + labels)
                continue
            header = header_over(region)
            if not (more := headed_column(region, header, 1) + headed_column(region, header, -1)):
                region.hold(region.phrases + header)
                break
            region.hold(region.phrases + more)
    return region.phrases


def _is_table(phrases: list[Phrase], rules: Rules) -> bool:
    """Columns of prose, lists, keys and stray pairs of words line up too."""
    columns, lines = Columns(phrases, rules), lines_of(phrases)
    box, rows = columns.box, [line for line in lines if len(line) > 1]
    if len(columns) < 2 or len(lines) < 2 or not rows or _is_outline(rows):
        return False
    ruled = any(rule.covers(box.left, box.right) > 0.9 for rule in rules.level(box.top, box.bottom))
    if ruled and rules.upright(box.left, box.right, rows[-1][0].y):
        return True
    # A roll that is centred on a result of two lines shares a line with neither.
    rolls = [phrase.text for phrase in sorted(columns.members[0], key=lambda phrase: phrase.y)]
    if rising_bands(rolls) and any(re.fullmatch(r"\d+[-–]\d+", roll) for roll in rolls):
        return True
    if not ruled and all(is_prose(own) for own in columns.members if own):
        is_header = all(p.width < LONG * p.size and not runs_on("", p.text) for p in lines[0])
        return is_header and len(lines[0]) == len(columns)
    keyed = sum(row[1].text[0] == "=" for row in rows)
    if not ruled and (keyed > 0.6 * len(rows) or _is_list(rows)):
        return False
    fitting = sum(columns.fits(phrase) for row in rows for phrase in row)
    banded = all(band_of(row[0].text) for row in rows[-2:])
    return fitting >= max(4 if ruled or banded else 6, 0.5 * sum(map(len, rows)))


def _is_list(rows: list[Line]) -> bool:
    """Whether the rows are entries after bullets, or after numbers that count up."""
    markers = [row[0].text for row in rows if len(row) == 2 and _MARKER.fullmatch(row[0].text)]
    numbers = [list(map(int, re.findall(r"\d+", marker))) for marker in markers]
    rise = sum((a < b) - (a > b) for a, b in pairwise(filter(None, numbers)))
    return len(markers) > 0.6 * len(rows) and rise >= 0


def _is_outline(rows: list[Line]) -> bool:
    """Whether they are steps by letter, and so a list whatever its rules or bands."""
    markers = [row[0].text for row in rows if len(row) == 2 and _MARKER.fullmatch(row[0].text)]
    return len(markers) == len(rows) and any(marker[0].isalpha() for marker in markers)
