"""The hobby's common terms, from templates/terms.tsv, as suggestions for a translator."""

import re
from functools import cache

from aidgen.files import DATA
from aidgen.translation.labels import file_codes

# What may stand around a term: bold, a footnote's mark, a full stop or a colon.
_TERM = re.compile(r"(\**)(.*?)([*†‡.:]*)", re.DOTALL)


def suggestion(text: str, source: str, target: str) -> str:
    """The text in the other language, if all of it is one term; or else nothing."""
    found = _TERM.fullmatch(text)
    assert found
    before, term, after = found[1], " ".join(found[2].split()), found[3]
    words = _terms(source, target).get(term.casefold(), "")
    if term.isupper():
        words = words.upper()
    return words and before + words + after


@cache
def _terms(source: str, target: str) -> dict[str, str]:
    """Where one word of the source stands for two terms, the first is taken."""
    lines = (DATA / "templates" / "terms.tsv").read_text(encoding="utf-8").splitlines()
    codes, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    ours, theirs = (
        next((codes.index(code) for code in file_codes(language)[::-1] if code in codes), None)
        for language in (source, target)
    )
    if ours is None or theirs is None or ours == theirs:
        return {}
    return {
        spelling.casefold(): row[theirs].partition(";")[0]
        for row in reversed(rows)
        for spelling in row[ours].split(";")
    }
