"""Faults of single characters: mojibake, ligatures, invisible marks, accents for apostrophes."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from aidgen.clean.draft import Draft, Edit

# Only ASCII white space ends a chunk: mojibake holds no-break spaces. "Ã " is a mangled "à".
_CHUNK = re.compile(r"(?:[ÃÂ] |[^ \t\n\f])+")
_MOJIBAKE = re.compile(r"[Â-ßà-ô√‚¬][^\x00-\x7f]|[ÃÂ] |[\x80-\x9f]|[РС][^\x00-\x7fА-я]")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LIGATURES[ord("ſ")] = "s"
# Between two digits even an invisible mark stays: without it they would be one number.
_INVISIBLE = re.compile(r"(?<!\d)[\xad\u200b\u2060\ufeff]|[\xad\u200b\u2060\ufeff](?=[^\W\d]|\s|$)")
_SOFT_BREAK = re.compile(r"(?<=[^\W\d_])[\xad\ufffe\x02](?=[ \t]*$)")
_APOSTROPHE = re.compile(
    r"(?<=[^\W_])[´`ʼ′‘\ufffd](?=(?:s|t|d|m|ll|re|ve|S|T)\b)"
    r"|(?<=[^\W\d_])´(?=[^\W\d_])|(?<=[a-z]s)´(?!\w)"
)


def mend_characters(draft: Draft) -> None:
    if draft.text.isascii() and "`" not in draft.text:
        return
    draft.apply(_mojibake(draft.text))
    for kind, mend in (
        ("ligature", _without_ligatures),
        ("character", _visible),
        ("apostrophe", _with_apostrophes),
    ):
        draft.apply(
            [
                Edit(*chunk.span(), now, kind)
                for chunk in re.finditer(r"[^ \t\n\f]+", draft.text)
                if (now := mend(chunk[0])) != chunk[0]
            ]
        )


def _mojibake(text: str) -> Iterator[Edit]:
    for chunk in _CHUNK.finditer(text):
        if _MOJIBAKE.search(chunk[0]):
            yield Edit(*chunk.span(), _decoded(chunk[0]), "mojibake")


@lru_cache(maxsize=4096)
def _decoded(chunk: str) -> str:
    from ftfy import fix_encoding

    # The last byte of a closing quote has no letter in Windows-1252, and is often dropped.
    return fix_encoding(re.sub(r"â€(?![^\x00-\x7f]|\?)", "â€\x9d", chunk))


def _without_ligatures(chunk: str) -> str:
    return chunk if chunk.isascii() else chunk.translate(_LIGATURES)


def _visible(chunk: str) -> str:
    if chunk.isascii():
        return chunk
    if soft := _SOFT_BREAK.search(chunk):
        chunk = chunk[: soft.start()] + "-"
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", chunk))


def _with_apostrophes(chunk: str) -> str:
    # A pair of backticks is Markdown's mark for code.
    return chunk if chunk.count("`") > 1 else _APOSTROPHE.sub("'", chunk)
