"""Holding a table against its own pattern and its surroundings, to mend or doubt a reading."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise, product
from statistics import median

from aidgen.intake.document import SPANS, Cell, Doubt, Table, cell, doubted
from aidgen.intake.labels import step
from aidgen.intake.read.page import around
from aidgen.intake.recover.phrases import Line, Phrase, is_aligned, is_language, lines_of
from aidgen.notation import plain

# What OCR may have seen, for each sign that it wrote.
_LOOKALIKES = {
    "l": "1I", "I": "1", "i": "1", "|": "1I", "!": "1", "1": "I", "O": "0D", "o": "0O", "0": "O",
    "S": "5", "B": "8", "Z": "2", "c": "C", "s": "S", "v": "V", "x": "X", "X": "x", "%": "*",
    "°": "*", "“": "*", "”": "*", '"': "*", "_": "-", "~": "-", ";": ":",
}  # fmt: skip
_SUSPECT = re.compile(r"[lIi|!O]|(?<![a-z])o(?![a-z])")
_ODD_SIGN = re.compile(r"[^\w\s*†‡+\-–—−/:,.()\[\]<>≤≥=×½¼¾#&?'\"]")
_LONGEST_CODE = 12

Position = tuple[int, int]


def is_row_like(line: Line) -> bool:
    """Whether a line that is in no table has cells as a row has."""
    return len(line) > 2 and sum(not phrase.wordy for phrase in line) > 1


def doubt_table(table: Table, own: Sequence[Phrase], rest: Sequence[Phrase]) -> None:
    """`own` are the table's phrases, and `rest` those of the page that are in no table."""
    grid, top = table.grid, table.header or 1
    columns = [
        [(r, c) for r in range(top, len(grid)) if grid[r][c] not in SPANS]
        for c in range(table.width)
    ]
    coded = [own for own in columns if sum(_is_code(grid[r][c]) for r, c in own) > len(own) / 2]
    if table.scanned:
        _settle_labels(grid[top - 1])
        _settle_words(grid)
        _settle_codes(grid, coded)
        _doubt_losses(grid, columns, top)
    _doubt_crowded(grid, coded)
    cells = [text for row in grid[top:] for text in row if text not in SPANS]
    if table.scanned and sum(bool(cell(text).doubt) for text in cells) > 3 + len(cells) / 4:
        table.doubts.append(Doubt("poor-scan"))
    elif _is_untidy(grid, top):
        table.doubts.append(Doubt("layout"))
    if strays := _strays(own, rest):
        table.doubts.append(Doubt("stray-words", {"words": " ".join(strays)[:120]}))


def _is_code(text: str) -> bool:
    """A misread figure makes a word of a code, as in `Alrl`."""
    return 0 < len(text) <= _LONGEST_CODE and not is_language(
        re.sub("[lIi]", "1", text) if len(text) < 5 else text
    )


def _bare(text: str) -> str:
    return plain(text).replace(" ", "")


def _shape(text: str) -> str:
    return re.sub("[a-z]", "a", re.sub("[A-Z]", "A", re.sub(r"\d+", "#", _bare(text))))


def _settle_words(grid: list[list[str]]) -> None:
    """An unclear word is the one of its readings that other cells have clearly."""
    clear = {text for row in grid for text in row if not cell(text).doubt and is_language(text)}
    for row in grid:
        for c, text in enumerate(map(cell, row)):
            unaccented = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()
            known = clear & {text, unaccented, *text.others}
            if text.doubt and text.doubt.key == "unclear" and len(known) == 1:
                row[c] = _sure(text, known.pop())


def _settle_codes(grid: list[list[str]], columns: list[list[Position]]) -> None:
    """Of all that a code may be, take the one that the table's clear codes bear out."""
    places = [(r, c) for column in columns for r, c in column if _is_code(grid[r][c])]
    read = {(r, c): cell(grid[r][c]) for r, c in places}
    # A cell vouches for each of its readings that has no sign that is easily mistaken.
    witnesses = {
        place: clear[0]
        for place, text in read.items()
        if (clear := [_bare(one) for one in (text, *text.others) if not _SUSPECT.search(one)])
    }
    codes, shapes = Counter(witnesses.values()), Counter(map(_shape, witnesses.values()))
    columnar = Counter((c, _shape(text)) for (_, c), text in witnesses.items())
    for (r, c), text in read.items():
        own = witnesses.get((r, c), "")

        def support(way: str, c: int = c, own: str = own) -> float:
            """How common such codes are, in the column above all, leaving the cell itself out."""
            same, alike = _bare(way) == own, _shape(way) == _shape(own)
            exact = (codes[_bare(way)] - same) * (not way.isdecimal())
            return exact + (columnar[c, _shape(way)] - alike) + 0.03 * (shapes[_shape(way)] - alike)

        ways = sorted(_ways(text), key=support, reverse=True)
        best, rival = support(ways[0]), max(map(support, ways[1:]), default=0)
        if not text.doubt and (
            (support(text) > best / 4 and not re.search("[l|]", text)) or text == ways[0]
        ):
            if _ODD_SIGN.search(text) and codes[_bare(text)] < 2 and not support(text):
                grid[r][c] = doubted(text, "unclear")
        elif (
            best > 0
            and best > 3 * rival
            and (text.others or ways[0] != text or (codes[own] > 2 and not own.isdecimal()))
        ):
            grid[r][c] = _sure(text, ways[0])
            # A letter that was read clearly may be a code of its own, and so is only doubted.
            if not text.doubt and not _SUSPECT.search(text) and text.lower() != ways[0].lower():
                grid[r][c] = doubted(text, "like-others", ways[:1])
        elif best > 0:
            seen = [way for way in ways[1:] if way == text or way in text.others]
            grid[r][c] = doubted(_sure(text, ways[0]), "unclear", seen)


def _ways(text: Cell) -> list[str]:
    ways: dict[str, str] = {}
    for one in (text, *text.others):
        signs = (sign + _LOOKALIKES.get(sign, "") for sign in one)
        for way in map("".join, islice(product(*signs), 200)):
            ways.setdefault(_bare(way), way)
    return list(ways.values())


def _sure(text: Cell, reading: str) -> Cell:
    sure = text.reading(reading)
    sure.doubt, sure.others = None, ()
    return sure


def _settle_labels(row: list[str]) -> None:
    """A label that would be in order with its neighbours, were it read in figures."""
    for c, text in enumerate(row):
        figures = text.translate(str.maketrans("lI|Oo", "11100"))
        near = (step(*pair) for pair in pairwise([*row[c - 1 : c], figures, *row[c + 1 : c + 2]]))
        if figures != text and 1 in near:
            row[c] = _sure(cell(text), figures)


def _doubt_losses(grid: list[list[str]], columns: list[list[Position]], top: int) -> None:
    """A cell that a scan lost shows as a hole in a full column; a row, as a jump in the labels."""
    for column in columns:
        holes = [(r, c) for r, c in column if not grid[r][c] and not cell(grid[r][c]).picture]
        for r, c in holes if len(holes) <= len(column) / 3 else ():
            if sum(map(bool, grid[r])) > max(1, len(grid[r]) / 2):
                grid[r][c] = doubted(grid[r][c], "missing-cell")
    steps = {r: step(grid[r - 1][0], grid[r][0]) for r in range(top + 1, len(grid))}
    counts = Counter(steps.values())
    if counts[1] > 0.6 * len(steps):
        # The jumps of two dice that are read as tens and units come again and again.
        for r in (r for r, jump in steps.items() if jump not in (1, None) and counts[jump] < 3):
            grid[r][0] = doubted(grid[r][0], "row-lost")


def _doubt_crowded(grid: list[list[str]], columns: list[list[Position]]) -> None:
    """Two of the table's codes in one cell, in a column of single ones, may be two cells."""
    codes = {grid[r][c] for column in columns for r, c in column}
    for column in columns:
        crowded = [(r, c) for r, c in column if len(grid[r][c].split()) > 1]
        for r, c in crowded if len(crowded) < len(column) / 3 else ():
            if all(part in codes and part[-1].isalnum() for part in grid[r][c].split()):
                grid[r][c] = doubted(grid[r][c], "run-together")
        for r, c in column:
            if re.fullmatch(r"[^\s,(]{1,4}(?:\n[^\s,(]{1,4})+", grid[r][c]):
                grid[r][c] = doubted(grid[r][c], "run-together")


def _is_untidy(grid: list[list[str]], top: int) -> bool:
    """A column has no heading and hardly a cell, or a row no label and half a sentence."""
    body = grid[top:]
    bare = any(
        not any(row[c] for row in grid[:top]) and sum(bool(row[c]) for row in body) < len(body) / 3
        for c in range(1, len(grid[0]))
    )
    broken = any(not row[0] and re.match(r"[a-z]{2,} \w", "".join(row)) for row in body)
    return bare or broken


def _strays(own: Sequence[Phrase], rest: Sequence[Phrase]) -> list[str]:
    """The phrases within the table, and those that touch it in line with its rows or columns."""
    box, em = around(own), median(phrase.size for phrase in own)
    near = [p for p in rest if box.grown(4 * em, 2.5 * em).holds(p) and re.search(r"\w", p.text)]
    short = [phrase for phrase in near if phrase.width < 8 * em]
    found = list(filter(box.holds, near))
    for line in lines_of(phrase for phrase in short if box.across(phrase) > 0):
        in_columns = [p for p in line if any(is_aligned(p, other, em / 2) for other in own)]
        found += in_columns if in_columns[1:] else []
    in_rows = [p for p in short if box.across(p) < 0 and not p.wordy]
    in_rows = [p for p in in_rows if any(abs(p.y - other.y) < em / 3 for other in own)]
    return [phrase.text for phrase in dict.fromkeys(found + (in_rows if in_rows[1:] else []))]
