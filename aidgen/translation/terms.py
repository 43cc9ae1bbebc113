"""The hobby's common terms, from templates/terms.tsv, for translators and foreign errata."""

import re
from functools import cache

from aidgen.files.paths import DATA
from aidgen.notation.vocabulary import UNSPACED
from aidgen.notation.words import function_words
from aidgen.translation.labels import base_code, file_codes

# What may stand around a term: bold, a footnote's mark, a full stop or a colon.
_TERM = re.compile(r"(\**)(.*?)([*†‡.:]*)", re.DOTALL)


def suggestion(text: str, source: str, target: str) -> str:
    """The text in the other language, if all of it is one term; or else nothing."""
    if _column(source) == _column(target):
        return ""
    found = _TERM.fullmatch(text)
    assert found
    before, term, after = found[1], " ".join(found[2].split()), found[3]
    words = _terms(source, target).get(term.casefold(), "")
    if term.isupper():
        words = words.upper()
    return words and before + words + after


def terms_in(text: str, target: str) -> list[str]:
    """The target's words for the terms that a text has, in whichever language it is."""
    text = text.casefold()
    words = re.findall(r"\w+", text)
    found = {
        source: [own for term, own in _terms(source, target).items() if _has(text, term, source)]
        for source in _table()[0]
    }

    def signs(source: str) -> int:
        return len(found[source]) + sum(word in function_words(source) for word in words)

    return found[max(found, key=signs)]


def _has(text: str, term: str, language: str) -> bool:
    """A longer word may have another ending, or begin a compound."""
    if base_code(language) in UNSPACED or term[:3] not in text:
        return term in text
    words = (re.escape(w[:-1]) + r"\w*" if w[4:] else re.escape(w) + r"\w?" for w in term.split())
    return bool(re.search(rf"\b{' '.join(words)}\b", text))


@cache
def _table() -> list[list[str]]:
    lines = (DATA / "templates" / "terms.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _column(language: str) -> int | None:
    codes = _table()[0]
    return next((codes.index(code) for code in file_codes(language)[::-1] if code in codes), None)


@cache
def _terms(source: str, target: str) -> dict[str, str]:
    """Where one word of the source stands for two terms, the first is taken."""
    ours, theirs = _column(source), _column(target)
    if ours is None or theirs is None:
        return {}
    return {
        spelling.casefold(): row[theirs].partition(";")[0]
        for row in reversed(_table()[1:])
        for spelling in row[ours].split(";")
    }
