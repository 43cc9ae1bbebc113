"""What only the whole text shows: a term that varies, a bracket that is never closed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from aidgen.clean.draft import Edit
from aidgen.clean.slips import misreadings
from aidgen.clean.words import Word, is_row, lines_of, verbatim

_CLOSERS = {"(": ")", "[": "]"}
_SENTENCE_END = re.compile(r"(?<=\w{3})[.!?](?=[*_]*(?:\s+[A-Z]|\s*$))")
_NEW_ITEM = re.compile(r"\s*(?:[-*•#]+|\d+[.)])\s")
_QUOTED = 400


def varying_terms(found: Sequence[Word], terms: Iterable[str], *, scanned: bool) -> Iterator[Edit]:
    """A rare abbreviation with the letters of a commoner one: `FC` beside `CF`, `Zoc` by `ZoC`."""
    counts = Counter(word.text for word in found)
    counts.update(dict.fromkeys(terms, 1000))
    in_prose = {word.text for word in found if not word.in_table} | set(terms)
    plain = {text for text in counts if text.islower()}
    short = [
        text
        for text in counts
        if re.fullmatch(r"[A-Z][A-Za-z]{0,3}[A-Z]", text)
        and text.lower() not in plain
        and not re.fullmatch(r"[IVX]+|[NSEW]+", text)
    ]
    anagrams = defaultdict(list)
    for text in short:
        anagrams["".join(sorted(text.upper()))].append(text)
    # A code that a table uses is meant, however like another it is: AR and RA, DE and ED.
    in_tables = {word.text for word in found if word.in_table}
    usual = {}
    for text in set(short) & in_prose - in_tables:
        rivals = anagrams["".join(sorted(text.upper()))]
        if scanned and len(text) > 2:
            rivals = rivals + [m.upper() for m in misreadings(text) if m.upper() in counts]
        best = max(rivals, key=counts.__getitem__)
        if counts[text] < 3 and counts[best] >= 2 * counts[text]:
            usual[text] = best
    for word in found:
        if now := usual.get(word.text):
            yield Edit(word.start, word.end, now, "term", f'elsewhere it is "{now}"')


def open_brackets(text: str) -> Iterator[Edit]:
    code = verbatim(text)
    for start, end in _paragraphs(text):
        opened: list[int] = []
        for match in re.finditer(r"[][()]", text[start:end]):
            at, mark = start + match.start(), match[0]
            quoted = text[at - 1 : at] in ("'", '"', "‘", "“") and text[at + 1 : at + 2] in "'\"’”"
            if quoted or code[at]:
                continue
            if mark in _CLOSERS:
                opened.append(at)
            elif opened:
                opened.pop()
            elif stray := re.search(r"[^\W\d_]{4,}$", text[max(at - 30, start) : at]):
                # After a figure or a letter or two, it belongs to a list: 1), b), iii).
                reason = "this bracket was never opened"
                yield Edit(at - len(stray[0]), at + 1, stray[0], "bracket", reason)
        for at in opened:
            yield _closed(text, at, min(end, at + _QUOTED))


def _closed(text: str, at: int, limit: int) -> Edit:
    stop = _SENTENCE_END.search(text, at, limit)
    end = stop.start() if stop else at + len(text[at:limit].rstrip())
    now = text[at:end] + _CLOSERS[text[at]]
    return Edit(at, end, now, "bracket", "this bracket is never closed")


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for offset, line in lines_of(text):
        if not line.strip() or _NEW_ITEM.match(line) or is_row(line):
            yield start, offset
            start = offset
    yield start, len(text)
