"""Reading lines such as `1-2 Retreat`, where only the labels' order shows a table."""

import re
from collections.abc import Sequence

from aidgen.intake.document import LEFT, Row, Table, doubted, joined
from aidgen.intake.labels import DICE, band_of, is_words, names_a_roll, step
from aidgen.intake.read.typed import Line, next_filled
from aidgen.intake.recover.text.header import TITLE
from aidgen.intake.recover.text.reading import Match

_BAND = (
    r"(?:[<>≤≥]=? ?)?[-−]?\d{1,3}(?: ?[-–] ?\d{1,3}(?= |:)| to \d{1,3}|[-+]"
    r"| (?:or|and) (?:less|more|lower|higher|fewer|up|above|below))?"
)
_KEYED = re.compile(
    rf"\s*(?:(?P<word>Result|Roll|Die roll) )?(?P<key>{_BAND}|\d?[dD]\d{{1,3}})"
    r"(?:\s*[:=]\s+|\s+[-–—]\s+|\s+)(?P<rest>\S.*)"
)
_LABEL = re.compile(r" *[<>≤≥]?\d{1,3}(?:[-–]\d{1,3}|\+)?(?= |$)")
_PHRASE = re.compile(r" *\S+(?: \S+)* *")
_WRAPS, _TALL = 4, 3


def keyed_table(lines: Sequence[Line], at: int) -> Match:
    """Lines such as `1-2 Retreat`, under a header or none. A line out of sequence is a wrap."""
    first = at if _KEYED.fullmatch(lines[at].text) else next_filled(lines, at + 1)
    match = _KEYED.fullmatch(lines[first].text) if first is not None else None
    header = _header(lines[at].text) if first != at else None
    if first is None or not match or (first != at and not header):
        return None
    rows = [Row([match["key"], joined([match["rest"]])], lines[first].where)]
    end = first + 1
    while (n := _next_row(lines, end, rows[-1].cells[0])) is not None:
        _wrap(rows[-1], lines[end:n])
        following = _KEYED.fullmatch(lines[n].text) or match
        rows.append(Row([following["key"], joined([following["rest"]])], lines[n].where))
        end = n + 1
    keys = [row.cells[0] for row in rows]
    banded = any(not key.isdecimal() for key in keys)
    sentences = all(row.cells[1].split()[0] in ("means", "=") for row in rows)
    signed = all(re.fullmatch(r"[-−]\d+", key) for key in keys)
    if sentences or signed or len(rows) < (2 if banded or header else 4):
        return None
    while end < len(lines) and _hangs(lines[end].text, rows[-1].cells[1]):
        _wrap(rows[-1], lines[end : end + 1])
        end += 1
    if header and _hides_columns(header[1], rows):
        header[1] = doubted(header[1], "run-together")
    if header or match["word"]:
        rows.insert(0, Row(header or [match["word"], LEFT], lines[at].where))
    return Table(rows, header=1 if header or match["word"] else None), end


def _header(text: str) -> list[str] | None:
    words = text.split()
    if (
        not 2 <= len(words) <= 6
        or not names_a_roll(" ".join(words[:2]))
        or re.search(r"[.:,#]", text)
    ):
        return None
    if TITLE.search(text) or (words[-1].startswith("(") and len(words) == 2):
        return None
    capitals = [n for n, word in enumerate(words) if n and word[0].isupper()]
    cut = next((n for n in capitals if not names_a_roll(words[n])), 1 if len(words) == 2 else 0)
    return [" ".join(words[:cut]), " ".join(words[cut:])] if cut else None


def _hides_columns(heading: str, rows: Sequence[Row]) -> bool:
    """Whether the heading and most of the cells under it begin anew, with a capital or a code."""

    def starts(text: str) -> int:
        return sum(not word[0].islower() for word in text.split())

    return starts(heading) > 1 and sum(starts(row.cells[1]) > 1 for row in rows) > 0.7 * len(rows)


def _next_row(lines: Sequence[Line], at: int, key: str) -> int | None:
    """The line of the next row: the one whose label follows on, or failing that, any higher."""
    higher, blank = None, False
    for n in range(at, min(at + _WRAPS + 1, len(lines))):
        match = _KEYED.fullmatch(lines[n].text)
        distance = step(key, match["key"]) if match else None
        if match and DICE.fullmatch(key) and DICE.fullmatch(match["key"]):
            return n
        if match and distance is not None:
            capital = not match["rest"][0].islower()
            if distance == 1 and (capital or not _is_taken_later(lines, n, key)):
                return n
            # A gap or an overlap is the source's own, and is for `check` to find.
            if higher is None and capital and (distance > 1 or not match["key"].isdecimal()):
                higher = n if distance > -1 and (n == at or blank) else None
        if blank and not lines[n].blank:
            break
        blank = lines[n].blank
    return higher


def _is_taken_later(lines: Sequence[Line], at: int, key: str) -> bool:
    later = (_KEYED.fullmatch(line.text) for line in lines[at + 1 : at + 3])
    return any(match and step(key, match["key"]) == 1 for match in later)


def _hangs(text: str, cell: str) -> bool:
    words = text.split()
    if not words or cell.endswith("."):
        return False
    return words[0][0].islower() or (words[0].isdecimal() and "".join(words[1:2]).islower())


def _wrap(row: Row, lines: Sequence[Line]) -> None:
    more = [line.text.strip() for line in lines if not line.blank]
    row.cells[1] = joined([row.cells[1], *more])
    row.wrapped += more


def with_labels_first(lines: Sequence[Line]) -> list[Line]:
    """The lines with each label on its row's first line, where a tall cell has parted them."""
    texts: list[str | None] = [line.text for line in lines]
    for n, line in enumerate(lines):
        label = _LABEL.match(line.text)
        if not label or not _is_in_sequence(texts, n, label[0].strip()):
            continue
        rest = line.text[label.end() :]
        if (top := _centred_from(lines, n, label.end())) is not None:
            texts[top] = label[0] + lines[top].text[label.end() :]
            texts[n] = " " * label.end() + rest if rest.strip() else None
        elif not rest.strip() and _is_wrapped([one.text for one in lines[n + 1 : n + 3]]):
            texts[n], texts[n + 1] = f"{label[0]} {lines[n + 1].text}", None
    pairs = zip(texts, lines, strict=True)
    return [Line(text, line.where) for text, line in pairs if text is not None]


def _is_in_sequence(texts: Sequence[str | None], n: int, label: str) -> bool:
    """Whether a row near by has the label before or after, and its text on the same line."""
    for k in range(max(0, n - 3 * _TALL), min(len(texts), n + 3 * _TALL)):
        first, *rest = (texts[k] or "").split(maxsplit=1) or [""]
        if rest and band_of(first) and (step(first, label) if k < n else step(label, first)) == 1:
            return True
    return False


def _centred_from(lines: Sequence[Line], n: int, margin: int) -> int | None:
    """The first line of a cell that has as many lines above its label as below."""

    def text(k: int) -> str:
        own = lines[k].text if 0 <= k < len(lines) else ""
        return own.strip() if _PHRASE.fullmatch(own) and not own[: margin + 1].strip() else ""

    rest = lines[n].text[margin:]
    if rest.strip() and not (rest.strip()[0].islower() and _PHRASE.fullmatch(rest)):
        return None
    for k in range(1, _TALL + 1):
        if not is_words(text(n - k)) or not text(n + k) or (k == 1 and len(text(n - 1)) < 20):
            return None
        if not text(n - k)[0].islower():
            return n - k
    return None


def _is_wrapped(texts: Sequence[str]) -> bool:
    opens = len(texts) == 2 and len(texts[0]) > 30 and texts[0][0].isupper()
    return opens and texts[1][:1].islower()
