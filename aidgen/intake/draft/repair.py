"""Settling a doubtful cell from the table's own labels and codes, and asking about the rest."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import pairwise

from aidgen.intake.document import SPANS, Cell, Doubt, Table, cell, doubted
from aidgen.intake.draft.block import Position, Remark
from aidgen.intake.labels import band_of, odds_of, ordered_odds, step
from aidgen.intake.markup import STRUCK
from aidgen.notation import plain
from aidgen.notation.codes import split_codes

# Pasted text has often been through OCR. A typed digit is never doubted.
_AS_DIGITS = str.maketrans("lI|Oo", "11100")
# The doubts that are only about which of some readings is right.
_OF_READING = ("unclear", "readings-differ")
_LONGEST_CODE = 10

Fits = Callable[[str], bool]


def repair(table: Table, keys: Collection[str]) -> Iterator[Remark]:
    """Mend the cells in place. `keys` are the codes that the table's legend explains."""
    grid, header = table.grid, table.header or 0
    was = [list(row) for row in grid]
    top = [(header - 1, c) for c in range(1, table.width) if header]
    for line in (top, [(r, 0) for r in range(header, len(grid))]):
        _mend_labels(table, [(r, c) for r, c in line if grid[r][c] not in ("", *SPANS)])
    _mend_codes(table, keys)
    for r, row in enumerate(table.rows):
        for c, (old, now) in enumerate(zip(was[r], row.cells, strict=True)):
            if now != old:
                said = Doubt("repaired", {"was": old, "now": now})
                yield Remark("repair", (said,), row.where, (r, c))
            if doubt := cell(now).doubt or _seen_doubt(now, keys):
                others = ", ".join(f'"{one}"' for one in _readings(now)[1:])
                hint = [Doubt("others", {"others": others})] if others else []
                yield Remark("question", (doubt, *hint), row.where, (r, c))


def _seen_doubt(text: str, keys: Collection[str]) -> Doubt | None:
    """A `?` is a result of its own in many games. Within a code, it is how OCR gives up."""
    lost = _is_code(text) and re.search(r"[^\w?\s]\?$|\w\?\w|^\?[^?\s]", text) and "?" not in keys
    if "\ufffd" in text or lost:
        return Doubt("unreadable")
    return Doubt("struck") if STRUCK in text else None


def _is_code(text: str) -> bool:
    wordy = re.search(r"[a-hj-km-z]{2}|[a-z]{3}", text)
    slipped = re.fullmatch(r"[A-Z][lr]+|\d+ ?\w\w", text)
    return 0 < len(text) <= _LONGEST_CODE and (bool(slipped) or not wordy)


def _bare(text: str) -> str:
    return plain(text).replace(" ", "")


def _shape(text: str) -> str:
    return re.sub(r"\d+", "#", _bare(text))


def _readings(text: str) -> list[str]:
    """The text, and then what else its reader saw in it."""
    distinct = {_bare(one): one for one in reversed(cell(text).others) if _bare(one) != _bare(text)}
    return [text, *reversed(distinct.values())]


def _settled(text: str, fits: Fits) -> str:
    """If just one reading of a doubted cell fits, the cell with that and no doubt."""
    doubt = cell(text).doubt
    fitting = list(filter(fits, _readings(text))) if doubt and doubt.key in _OF_READING else []
    return _sure(text, fitting[0]) if len(fitting) == 1 else text


def _sure(text: str, reading: str) -> Cell:
    sure = cell(text).reading(reading)
    sure.doubt, sure.others = None, ()
    return sure


def _is_label(text: str) -> bool:
    return bool(band_of(text) or odds_of(text))


def _mend_labels(table: Table, line: list[Position]) -> None:
    grid = table.grid
    texts = [grid[r][c] for r, c in line]
    if sum(map(_is_label, texts)) < max(2, len(texts) / 2):
        return
    for n, (r, c) in enumerate(line):
        fits = partial(_follows, texts[max(0, n - 1) : n], texts[n + 1 : n + 2])
        digits = texts[n].translate(_AS_DIGITS)
        if table.scanned or cell(texts[n]).doubt:
            grid[r][c] = texts[n] = _settled(texts[n], fits)
        elif not _is_label(texts[n]) and fits(digits):
            grid[r][c] = texts[n] = _sure(texts[n], digits)


def _follows(before: list[str], after: list[str], label: str) -> bool:
    """Whether the label is in sequence with those of its neighbours that are labels."""
    near = [*filter(_is_label, before), label, *filter(_is_label, after)]
    in_odds = ordered_odds(near) and len({re.sub(r"[^:/-]", "", text)[:1] for text in near}) == 1
    return in_odds or {step(a, b) for a, b in pairwise(near)} == {1}


def _mend_codes(table: Table, keys: Collection[str]) -> None:
    grid, body = table.grid, range(table.header or 0, len(table.rows))
    codes: list[Position] = []
    for c in range(1, table.width):
        own = [(r, c) for r in body if grid[r][c] not in SPANS]
        coded = [(r, c) for r, c in own if _is_code(grid[r][c])]
        codes += coded if len(coded) > len(own) / 2 else []
    sure = Counter(_bare(grid[r][c]) for r, c in codes if not cell(grid[r][c]).doubt)
    shapes = Counter(map(_shape, sure.elements()))

    in_column = {(c, _shape(grid[r][c])) for r, c in codes if not cell(grid[r][c]).doubt}

    def is_known(read: str, c: int, text: str) -> bool:
        """What was read may be like any sure cell. A rival must be like one of its own column."""
        is_seen = _shape(text) in shapes if text == read else (c, _shape(text)) in in_column
        return is_seen or bool(split_codes(text, keys))

    for r, c in codes:
        text = grid[r][c]
        digits = text.translate(_AS_DIGITS)
        if table.scanned or cell(text).doubt:
            # Any number has the shape of the others, so it takes a rival to settle one.
            now = _settled(text, partial(is_known, text, c)) if _readings(text)[1:] else text
            # A capital by itself is as likely a code of its own as a misread digit.
            is_capital = now != text and len(text) == 1 and text.isupper()
            # Whole numbers fit any column, so they say nothing against a fraction or a slash.
            has_lost = not set(text) & set("/½¼¾") <= set(now)
            grid[r][c] = text if is_capital or has_lost else now
        elif digits != text and _is_slip(text, digits, keys, shapes):
            # I and O begin many a code, and l is a shift to the left only beside an r.
            is_plain = not re.search("[IOo]", text) or split_codes(digits, keys)
            grid[r][c] = _sure(text, digits) if is_plain else doubted(text, "like-others", [digits])


def _is_slip(text: str, digits: str, keys: Collection[str], shapes: Counter[str]) -> bool:
    """Whether a typed code is rare and unexplained, where with digits it would be like the rest."""
    mirrored = "l" in text and _shape(text.replace("l", "r")) in shapes
    if mirrored or split_codes(text, keys) or re.fullmatch(r"[IVX]+|O", text):
        return False
    own = shapes[_shape(text)]
    return own < 3 and (bool(split_codes(digits, keys)) or shapes[_shape(digits)] > 2 * own)
