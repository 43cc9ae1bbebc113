"""Spaces in the wrong place: inside a word, or missing after a stop."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from aidgen.clean.draft import Edit
from aidgen.clean.english import FUNCTION, PREFIXES
from aidgen.clean.usage import Usage
from aidgen.clean.words import STOP, Word

_SPACED_OUT = re.compile(r"(?<!\S)(?:[^\W\d_] ){4,24}[^\W\d_](?!\w)")
# By how much, in logarithms, one word must beat two that are both good words.
_JOIN, _DOUBT = 11.0, 7.5


def space_verdicts(text: str, found: Sequence[Word], usage: Usage) -> Iterator[Edit]:
    for match in _SPACED_OUT.finditer(text):
        if usage.general(match[0].replace(" ", "").lower()) > 1e-6:
            yield Edit(*match.span(), match[0].replace(" ", ""), "split")
    for left, right in pairwise(found):
        gap = text[left.end : right.start]
        if not (left.text.isalpha() and right.key.replace("'", "").isalpha()) or left.in_table:
            continue
        if gap in (" ", "- "):
            verdict = _split(text, left, right, usage)
        elif gap in (".", ",", ";", ":", "!", "?"):
            verdict = _unspaced(text, left, right, usage)
        else:
            continue
        if verdict:
            yield verdict


def _split(text: str, left: Word, right: Word, usage: Usage) -> Edit | None:
    whole = left.key + right.key
    usual = usage.general(whole) > 2e-7 or (usage.knows(whole) and usage.counts[whole])
    if not usual or not (right.text.islower() or (left.text + right.text).isupper()):
        return None
    edit = Edit(left.start, right.end, left.text + right.text, "split")
    if text[left.end] == "-":
        suspended = right.key in ("and", "or", "to") or min(len(left.key), len(right.key)) < 2
        return None if suspended else edit._replace(kind="hyphenation")
    # A capital letter or two on their own are a code; `-s` and `(s)` are endings.
    coded = any(len(w.text) < 3 and w.text.isupper() for w in (left, right))
    if len(whole) < 4 or re.search(r"[^\s(\"“*_]", text[left.start - 1 : left.start]):
        return None
    if coded and not (left.opens and len(right.key) > 3 and not usage.knows(right.key)):
        return None
    if text[right.end : right.end + 1] in (")", "-", "/", "=") and len(right.key) < 3:
        return None
    apart = usage.fit(left.before, [left.key, right.key], right.after, less=1)
    lead = usage.fit(left.before, [whole], right.after) - apart
    if left.text in ("re", "de") or not (usage.knows(left.key) and usage.knows(right.key)):
        return edit if lead > 6 else None
    if usage.lexicon.has_pair(left.key, right.key) or usage.pairs[left.key, right.key] > 1:
        return None
    if lead > _JOIN:
        return edit
    if lead > _DOUBT and (left.key in PREFIXES or usage.counts[whole]):
        return edit._replace(reason="perhaps one word")
    return None


def _unspaced(text: str, left: Word, right: Word, usage: Usage) -> Edit | None:
    mark = text[left.end]
    if min(len(left.key), len(right.key)) < 2 or not all(usage.knows(w.key) for w in (left, right)):
        return None
    # A line with few spaces is a row of a CSV file rather than a sentence.
    before = text[max(left.end - 60, 0) : left.end].rpartition("\n")[2]
    line = before + text[left.end : left.end + 60].partition("\n")[0]
    if mark != "." and line.count(" ") < 5:
        return None
    if mark in (text[left.start - 1 : left.start], text[right.end : right.end + 1]) and (
        right.after == STOP and text[right.end + 1 : right.end + 2].strip()
    ):
        return None
    if left.text.isupper() and right.text.isupper():
        return None
    if mark == "." and right.text.islower():
        if right.key not in FUNCTION or right.after == STOP:
            return None
        # A scanner's speck between two words, unless the first is a short form.
        if usage.scanned and len(left.key) > 4:
            return Edit(left.start, right.end, f"{left.text} {right.text}", "debris")
    return Edit(left.start, right.end, f"{left.text}{mark} {right.text}", "joined")
