"""Result codes: taking a cell such as `A1r2*` apart into the entries of a legend, and the rest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from aidgen.notation import plain

_SEPARATORS = " /,;+&()"
MAX_CODED_LENGTH = 200

# A star between two numbers is a product, and ² after m is an area.
MARK = re.compile(
    r"(?!(?<= )\* \w)\*+(?![\d*])|†+|‡+|§(?! ?\d)|(?<=\S)\^(?!\d)|(?<![\d ck]m)[¹²³⁴⁵⁶⁷⁸⁹]"
)
_BREAKS = re.compile(r"\s+|[/,;:+&()\[\]]|\.(?!\d)")


@dataclass(frozen=True)
class Code:
    """One code in a cell: the legend's key, the text that matched, and what each `#` stood for."""

    key: str
    text: str
    numbers: tuple[int, ...] = ()


@cache
def _pattern(key: str) -> re.Pattern[str]:
    return re.compile(r"(\d{1,9})(?!\d)".join(map(re.escape, plain(key).split("#"))))


@lru_cache(maxsize=256)
def _patterns(keys: tuple[str, ...]) -> list[tuple[str, re.Pattern[str]]]:
    # A literal key goes before one with `#`, so that `1` wins over `#` where both match.
    return [(key, _pattern(key)) for key in sorted(keys, key=lambda key: "#" in key) if plain(key)]


def split_codes(cell: str, keys: Iterable[str]) -> tuple[Code, ...] | None:
    """The fewest codes that make up the whole cell, or `None` if the keys cannot spell it."""
    text, patterns = plain(cell), _patterns(tuple(keys))
    if len(text) > MAX_CODED_LENGTH:
        return None
    best: dict[int, tuple[Code, ...]] = {len(text): ()}
    for at in reversed(range(len(text))):
        ways = [
            (Code(key, match[0], tuple(map(int, match.groups()))), *best[match.end()])
            for key, pattern in patterns
            if (match := pattern.match(text, at)) and match.end() in best
        ]
        if text[at] in _SEPARATORS and at + 1 in best:
            ways.append(best[at + 1])
        if ways:
            best[at] = min(ways, key=len)
    return best.get(0)


@dataclass(frozen=True)
class Parts:
    """`codes` are the legend's; `marks` and `rest` are what it does not define."""

    codes: tuple[Code, ...] = ()
    marks: tuple[str, ...] = ()
    rest: tuple[str, ...] = ()


def is_mark(key: str) -> bool:
    return bool(key) and not MARK.sub("", f"x{key}")[1:]


def _phrase(key: str) -> re.Pattern[str]:
    body = r"(\d{1,9})".join(map(re.escape, plain(key).split("#")))
    before = r"(?<!\w)" if re.match(r"[\w#]", key) else ""
    return re.compile(before + body + (r"(?!\w)" if re.search(r"[\w#]$", key) else ""))


@lru_cache(maxsize=8192)
def read_cell(cell: str, keys: tuple[str, ...]) -> Parts:
    text = plain(cell)
    # A ** is a mark of its own, and not two of *.
    undefined = tuple(m for m in MARK.findall(text) if not any(m in key for key in keys))
    if undefined:
        text = MARK.sub(lambda m: "" if m[0] in undefined else m[0], text)
    if (whole := split_codes(text, keys)) is not None:
        joins = [Code(key, key) for key in keys if _BREAKS.fullmatch(key) and key in text]
        return Parts((*whole, *(join for join in joins if join not in whole)), undefined)
    codes: list[Code] = []

    def take(key: str, match: re.Match[str]) -> str:
        codes.append(Code(key, match[0], tuple(map(int, match.groups()))))
        return " "

    # Keys that a split into words would cut apart, or would leave stuck to a word.
    for key in sorted(keys, key=len, reverse=True):
        if plain(key) and (is_mark(key) or _BREAKS.search(plain(key))):
            text = _phrase(key).sub(partial(take, key), text)
    rest = []
    for word in filter(None, _BREAKS.split(text)):
        spelt = split_codes(word, keys)
        # A code may follow a number that needs no key, as in 2a or 1R.
        counted = re.fullmatch(r"([+-]?\d+(?:\.\d+)?)(\D+)", word)
        if spelt is None and counted and (spelt := split_codes(counted[2], keys)):
            rest.append(counted[1])
        elif spelt is None:
            rest.append(word)
        codes.extend(spelt or ())
    return Parts(tuple(codes), undefined, tuple(rest))
