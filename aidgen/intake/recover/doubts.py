"""Holding a table against its own pattern, to mend or doubt a reading."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise, product

from aidgen.intake.document import SPANS, Cell, Doubt, Table, cell, doubted
from aidgen.intake.labels import band_of, is_axis, step
from aidgen.intake.recover.phrases import (
    Line,
    is_language,
    runs_on,
)
from aidgen.notation import plain

# What OCR may have seen, for each sign that it wrote.
_LOOKALIKES = {
    "l": "1I", "I": "1", "i": "1", "|": "1I", "!": "1", "1": "I", "O": "0D", "o": "0O", "0": "O",
    "S": "5", "B": "8", "Z": "2", "c": "C", "s": "S", "v": "V", "x": "X", "X": "x", "%": "*",
    "°": "*", "“": "*", "”": "*", '"': "*", "_": "-", "~": "-", ";": ":",
}  # fmt: skip
_SUSPECT = re.compile(r"[lIi|!O]|(?<![a-zN])o(?![a-z\d])")
_ODD_SIGN = re.compile(r"[^\w\s*†‡+\-–—−/:,.()\[\]<>≤≥=×½¼¾#&?'\"]|./$")
_MARKS = re.compile(r"(?<=.)[*^†‡]")
_AS_FIGURES = str.maketrans("lI|Oo", "11100")
_TOKEN = re.compile(r"(?<![\w+−–-])[+−–-]?[A-Za-z\d|]{1,5}(?![\w|])")
# These may well be meant as they are: a Roman numeral, a code of one letter, or a small word.
_NUMERAL = re.compile(r"[IVX]+|[A-Za-z]|[A-Za-z][a-z]+|OR|NO")
_FIGURES = re.compile(r"[-+–−<>≤≥]?[\dI½]+(?:[-–:/,.][\dI]+)?[+*%]?")
_STACKED = re.compile(r"[^\s,(]{1,4}(?:\n[^\s,(]{1,4})+")
_KANA, _KANJI = "カロタエニト", "力口夕工二卜"
# A lone ニ or ト is a particle in older writing, and カ counts months, lands and places.
_LONE_KANA = re.compile("(?<=[一-鿿])[カロタエ](?![ァ-ー月国所])")
_AMID_KANA = re.compile(f"(?<=[ァ-ー])[{_KANJI}](?=[ァ-ー])")
_LONGEST_CODE = 12
_UNCLEAR = Doubt("unclear")

Position = tuple[int, int]


def is_row_like(line: Line) -> bool:
    """Whether a line that is in no table has cells as a row has."""
    if len(line) == 2:
        return bool(band_of(line[0].text)) and line[1].left - line[0].right > line[0].size
    return sum(not phrase.wordy for phrase in line) > 1


def is_noise(table: Table) -> bool:
    """OCR makes rows of signs of a map or of counters: unclear, with no words and no order."""
    texts = [text for row in table.grid for text in row if text not in SPANS]
    clear = [text for text in texts if text and not cell(text).doubt]
    words = {text for text in texts if re.search(r"[^\W\d]{5}|[ぁ-鿿]{2}", text)}
    lines = [*table.grid[:3], [row[0] for row in table.grid]]
    is_poor = (
        table.scanned and len(clear) < 0.6 * len(texts) and any(cell(text).doubt for text in texts)
    )
    return is_poor and len(words) < max(2, len(texts) / 20) and not any(map(is_axis, lines))


def doubt_grid(table: Table) -> None:
    """By its cells alone, so that it serves for text that has lost its positions too."""
    grid, top = table.grid, table.header or 1
    columns = [
        [(r, c) for r in range(top, len(grid)) if grid[r][c] not in SPANS]
        for c in range(table.width)
    ]
    coded = [own for own in columns if sum(_is_code(grid[r][c]) for r, c in own) > len(own) / 2]
    if table.scanned:
        _settle_ones(grid, [[(top - 1, c) for c in range(table.width)], *columns])
        _settle_labels(grid[top - 1])
        _settle_kana(grid)
        _settle_words(grid)
        _settle_figures(grid)
        read = {(r, c): cell(grid[r][c]) for own in coded for r, c in own if _is_code(grid[r][c])}
        codes = _Codes(read)
        for (r, c), text in read.items():
            grid[r][c] = codes.settled(text, (r, c))
        _doubt_strangers(grid, columns)
        _doubt_losses(grid, coded, top)
    _doubt_crowded(grid, coded)
    _doubt_cut_sentences(grid, columns)
    cells = [text for row in grid[top:] for text in row if text not in SPANS]
    if table.scanned and sum(bool(cell(text).doubt) for text in cells) > 3 + len(cells) / 4:
        table.doubts.append(Doubt("poor-scan"))
    elif _is_untidy(grid, top):
        table.doubts.append(Doubt("layout"))


def _is_code(text: str) -> bool:
    """A misread figure makes a word of a code, as in `Alrl`."""
    return 0 < len(text) <= _LONGEST_CODE and not is_language(
        re.sub("[lIi]", "1", text) if len(text) < 5 and not text.endswith("ll") else text
    )


def _bare(text: str) -> str:
    return plain(text).replace(" ", "")


def _shape(text: str) -> str:
    """`A1r2*` has the shape `A#a#`."""
    figured = re.sub(r"\d+", "#", _MARKS.sub("", _bare(text)))
    return re.sub("[a-z]", "a", re.sub("[A-Z]", "A", figured))


def _settle_kana(grid: list[list[str]]) -> None:
    """Some katakana are drawn as kanji are. One does not stand alone, nor the other amid them."""
    as_kanji, as_kana = str.maketrans(_KANA, _KANJI), str.maketrans(_KANJI, _KANA)

    def mended(text: str) -> str:
        text = _LONE_KANA.sub(lambda match: match[0].translate(as_kanji), text)
        return _AMID_KANA.sub(lambda match: match[0].translate(as_kana), text)

    for row in grid:
        for c, text in enumerate(map(cell, row)):
            if (now := mended(text)) != text:
                row[c] = text.reading(now)


def _settle_words(grid: list[list[str]]) -> None:
    """An unclear word is the one of its readings that other cells have clearly."""
    clear = {text for row in grid for text in row if not cell(text).doubt and is_language(text)}
    for row in grid:
        for c, text in enumerate(map(cell, row)):
            known = clear & {text, *text.others}
            if text.doubt == _UNCLEAR and len(known) == 1:
                row[c] = _sure(text, known.pop())


def _settle_ones(grid: list[list[str]], lines: list[list[Position]]) -> None:
    """An old-style 1 is a small I. In a line of numbers or odds, it is a figure as the rest are."""
    for line in lines:
        texts = [cell(grid[r][c]) for r, c in line]
        figured = [text for text in texts if _FIGURES.fullmatch(text)]
        plain_ones = [text for text in figured if "I" not in text]
        if len(figured) > len(texts) / 2 and len(plain_ones) > 1:
            for (r, c), text in zip(line, texts, strict=True):
                if "I" in text and text in figured and text.doubt in (None, _UNCLEAR):
                    others = {other.replace("I", "1") for other in (text, *text.others)}
                    now = text.replace("I", "1")
                    grid[r][c] = _sure(text, now) if others == {now} else text.reading(now)


def _settle_figures(grid: list[list[str]]) -> None:
    """In many a typeface 1 is like I, and 0 like O. Others of a kind tell: `DI` beside `D2`."""
    tokens = {token for row in grid for text in row for token in _TOKEN.findall(text)}
    kinds = {re.sub(r"\d+", "#", token) for token in tokens if not _SUSPECT.search(token)}

    def mended(match: re.Match[str]) -> str:
        # A small o was told from a nought by its height, if a capital stands before it.
        is_told = re.match("[A-HJ-NP-Z].*o.", match[0])
        figures = match[0].translate(_AS_FIGURES | ({ord("o"): "o"} if is_told else {}))
        is_kin = re.sub(r"\d+", "#", figures) in kinds - {figures}
        return figures if is_kin and not _NUMERAL.fullmatch(match[0]) else match[0]

    for row in grid:
        for c, text in enumerate(map(cell, row)):
            if (now := _TOKEN.sub(mended, text)) != text:
                others = {_TOKEN.sub(mended, other) for other in text.others} - {now}
                is_settled = text.doubt == _UNCLEAR and not others
                row[c] = _sure(text, now) if is_settled else text.reading(now)


class _Codes:
    """A table's codes, as witnesses to what each of the others is likely to be."""

    def __init__(self, read: dict[Position, Cell]) -> None:
        # Where nearly every result is in two parts, one that is not has lost its slash.
        long = [text for text in read.values() if len(text) > 1]
        self.slashed = sum("/" in text for text in long) > 2 + 0.7 * len(long)
        self.roman = {c for (_, c), text in read.items() if re.fullmatch("I*[VX][IVX]*|III", text)}
        self.witnesses = {
            place: clear[0]
            for place, text in read.items()
            if (clear := [_bare(one) for one in (text, *text.others) if not self._is_suspect(one)])
        }
        self.codes = Counter(self.witnesses.values())
        self.shapes = Counter(map(_shape, self.witnesses.values()))
        self.in_column = Counter((c, _shape(text)) for (_, c), text in self.witnesses.items())

    def _is_suspect(self, text: str) -> bool:
        return bool(_SUSPECT.search(text)) or (self.slashed and len(text) > 1 and "/" not in text)

    def _support(self, way: str, place: Position) -> float:
        """How common such codes are, in the column above all, leaving the cell itself out."""
        own, shape = self.witnesses.get(place, ""), _shape(way)
        alike = shape == _shape(own)
        # One number is as likely as another, however often it stands in other cells.
        exact = 0 if way.isdecimal() else self.codes[_bare(way)] - (_bare(way) == own)
        return exact + self.in_column[place[1], shape] - alike + 0.03 * (self.shapes[shape] - alike)

    def settled(self, text: Cell, place: Position) -> Cell:
        """Of all that a code may be, the one that the others bear out, doubted unless plainly."""
        if place[1] in self.roman and re.fullmatch("[IVX]+", text):
            return text
        if (
            not text.doubt
            and re.fullmatch(r"[A-Z]\w*[acemnorsuvwxz]\d?", text)
            and not _SUSPECT.search(text)
        ):
            return text  # the height of its letters has told their case
        if not text.doubt and text[1:].isupper() and _NUMERAL.fullmatch(text):
            return text
        seen = [text, *text.others]
        ways = _ways(seen, slashes=self.slashed and "/" not in text)
        worth = {way: self._support(way, place) * (1 if way in seen else 0.25) for way in ways}
        best, *rivals = sorted(ways, key=lambda way: -worth[way])
        is_plain = worth[best] > 3 * max((worth[way] for way in rivals), default=0)
        # The commoner code is often the shorter, and a slash or a fraction is seldom made up.
        is_plain &= len(_bare(best)) >= len(_bare(text))
        if text.doubt and re.search("[^/]/[^/]|[½¼¾]", text) and not re.search("[/½¼¾]", best):
            return text
        if marked := [
            one
            for one in seen
            if _bare(one) != _bare(best) and _MARKS.sub("", _bare(one)) == _bare(best)
        ]:
            # OCR drops a star far more often than it makes one up.
            return doubted(_sure(text, marked[0]), "unclear", [best])
        if not text.doubt and (best == text or (worth[text] and not re.search("[l|]", text))):
            is_odd = _ODD_SIGN.search(text) or (self.slashed and self._is_suspect(text))
            return doubted(text, "unclear") if is_odd and not worth[text] else text
        if not worth[best] or (text.doubt and text.doubt != _UNCLEAR):
            return text
        if not (text.doubt or self._is_suspect(text) or text.lower() == best.lower()):
            # A letter that was read clearly may be a code of its own.
            return doubted(text, "like-others", [best])
        # A weak reading with no rival is borne out only by the very same code in other cells.
        is_common = self.codes[_bare(best)] > 2 and not best.isdecimal()
        if is_plain and (text.others or best != text or is_common):
            return _sure(text, best)
        return doubted(_sure(text, best), "unclear", [way for way in rivals if way in seen])


def _ways(seen: Sequence[str], *, slashes: bool) -> list[str]:
    """The readings, and then what each would be with signs that look like its own."""
    lookalikes = _LOOKALIKES | (dict.fromkeys("1lI|7", "/1") if slashes else {})
    ways = {_bare(one): one for one in reversed(seen)}
    for one in seen:
        signs = (sign + lookalikes.get(sign, "") for sign in one)
        for way in map("".join, islice(product(*signs), 200)):
            ways.setdefault(_bare(way), way)
    return sorted(ways.values(), key=lambda way: way != seen[0])


def _sure(text: Cell, reading: str) -> Cell:
    sure = text.reading(reading)
    sure.doubt, sure.others = None, ()
    return sure


def _settle_labels(row: list[str]) -> None:
    """A label that would be in order with its neighbours, were it read in figures."""
    for c, text in enumerate(row):
        figures = text.translate(_AS_FIGURES)
        near = (step(*pair) for pair in pairwise([*row[c - 1 : c], figures, *row[c + 1 : c + 2]]))
        if figures != text and 1 in near:
            row[c] = _sure(cell(text), figures)


def _doubt_strangers(grid: list[list[str]], columns: list[list[Position]]) -> None:
    """OCR is sure of a 1 among letters, of an l among figures, and of a speck among names."""
    for column in columns:
        texts = [grid[r][c] for r, c in column if grid[r][c]]
        named, figured = (
            sum(map(test, texts)) >= len(texts) / 2
            for test in (is_language, lambda text: any(map(str.isdecimal, text)))
        )
        for r, c in (place for place in column if not cell(grid[place[0]][place[1]]).doubt):
            text = grid[r][c]
            letters = [one for one in _LOOKALIKES.get(text, "") if one.isalpha() and one in texts]
            if text.isdecimal() and letters and not figured:
                grid[r][c] = doubted(text, "like-others", letters)
            elif figured and re.fullmatch(r"l\w?", text):
                grid[r][c] = doubted(text, "unclear", ["1" + text[1:]])
            elif named and c == 0 and len(text) == 1 and not text.isalpha():
                grid[r][c] = doubted(text, "unclear")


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


def _doubt_cut_sentences(grid: list[list[str]], columns: list[list[Position]]) -> None:
    """A cell that begins small, under one that begins with a capital and has no stop."""
    for (r, c), (below, _) in (pair for column in columns for pair in pairwise(column)):
        upper, lower = grid[r][c], grid[below][c]
        is_open = upper[:1].isupper() and is_language(upper) and upper[-1] not in ".)"
        if is_open and len(lower.split()) > 2 and lower.split()[0].islower() and runs_on("", lower):
            for row in (grid[r], grid[below]):
                row[c] = doubted(row[c], "wrapped-unsure")


def _doubt_crowded(grid: list[list[str]], columns: list[list[Position]]) -> None:
    """Two of the table's codes in one cell, in a column of single ones, may be two cells."""
    codes = {grid[r][c] for column in columns for r, c in column}
    for column in columns:
        crowded = [(r, c) for r, c in column if len(grid[r][c].split()) > 1]
        for r, c in crowded if len(crowded) < len(column) / 3 else ():
            if all(part in codes and part[-1].isalnum() for part in grid[r][c].split()):
                grid[r][c] = doubted(grid[r][c], "run-together")
        stacked = [(r, c) for r, c in column if _STACKED.fullmatch(grid[r][c])]
        for r, c in stacked if len(stacked) < max(2, 0.7 * len(column)) else ():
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
