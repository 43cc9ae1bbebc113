"""Cutting a text into words, and telling its prose from its tables, addresses and code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

STOP, NUMBER = ".", "#"

_WORD = re.compile(r"[^\W_]+(?:['’][^\W\d_]+)*")
_VERBATIM = re.compile(
    r"""
    ^```[^\n]*\n(?s:.){0,5000}?^``` | `[^`\n]{1,200}` | \{\w{1,40}\} | </?[a-z][^<>\n]{0,200}>
    | &\#?\w{2,8}; | (?<=\]\()[^()\s]{1,300}
    | \b(?:https?://|www\.)[^\s()\[\]]+
    | (?<![\w.-])[\w.-]{1,64}
      (?:@[\w.-]+
      | \.(?:com|org|net|edu|pdf|txt|html?|ya?ml|csv|png|jpg|docx?|xlsx?|md|py)\b(?:/\S*)?)
    | (?<!\w)[^\W_]{1,40}(?:_[^\W_]+)+ | (?<![\w/])[~.]?/\w+/[\w/.-]*
    """,
    re.MULTILINE | re.VERBOSE,
)
_GAP = re.compile(r"(?<=[^\s.!?:;])  +(?=\S)")
_MARKER = re.compile(r"\s*(?:[-*+•○>#]+|\(?\w{1,3}[.)]|\d+(?:\.\d+)+)?\s+")
_PLAIN_GAP = re.compile(r"[*_]*(?:[ \xa0]+\n? *|\n *|-)[*_]*")


@dataclass(slots=True)
class Word:
    """`before` and `after` are the keys of its neighbours, or STOP where punctuation parts them."""

    start: int
    end: int
    text: str
    key: str
    before: str = STOP
    after: str = STOP
    opens: bool = False
    in_table: bool = False


def key_of(text: str) -> str:
    return NUMBER if text.isdigit() else text.lower().replace("’", "'")


def is_row(line: str) -> bool:
    """Whether the line has cells: split by tabs, bars, semicolons or aligned spaces."""
    marker = _MARKER.match(line)
    if marker and "\t" in marker[0].lstrip() and line.count(" ") < 5:
        marker = None
    body = line[marker.end() if marker else 0 :].strip()
    if "\t" in body or body.count("|") > 1 or re.search(r";\S[^;]*;|,[^\s\d][^,]*,\S", body):
        return True
    cells = (body.split(" | ") if "|" in body else _GAP.split(body)) if body else []
    if len(cells) == 1:
        return bool(re.match(r"\s*[\d<>≤≥+-]+ {3,}\S", line))
    # Justified prose has double spaces too, but never a wide gap, and more words than a row.
    return bool(re.search(r"\S {4,}\S", body)) or 0 < len(body.split()) <= 7


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for line in text.split("\n"):
        yield start, line
        start += len(line) + 1


def verbatim(text: str) -> bytearray:
    """A 1 for each character of an address, a file name, a tag or code."""
    mask = bytearray(len(text) + 1)
    for match in _VERBATIM.finditer(text):
        mask[match.start() : match.end()] = b"\1" * len(match[0])
    return mask


def words_of(text: str) -> list[Word]:
    found: list[Word] = []
    skipped = verbatim(text)
    for offset, line in lines_of(text):
        in_table = is_row(line)
        for match in _WORD.finditer(line):
            start, end = offset + match.start(), offset + match.end()
            if skipped[start]:
                continue
            word = Word(start, end, match[0], key_of(match[0]), in_table=in_table)
            last = found[-1] if found else None
            gap = text[last.end : start] if last else "\n\n"
            apart = (in_table or (last and last.in_table)) and gap not in (" ", "-")
            if last and not apart and (gap == " " or _PLAIN_GAP.fullmatch(gap)):
                word.before, last.after = last.key, word.key
            else:
                word.opens = bool(apart or re.search(r"[.!?:–—\"“]|\n\s*[\n*•-]", gap))
            found.append(word)
    return found


def cased_like(model: str, word: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
