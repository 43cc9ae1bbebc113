"""What is only ever doubted: a term that varies, an open bracket, a wrong word, bad grammar."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import log
from string import ascii_lowercase

from aidgen.cleaning.draft import Edit
from aidgen.cleaning.slips import misreadings, mistypings
from aidgen.cleaning.usage import Usage
from aidgen.cleaning.words import (
    ARTICLES,
    CONFUSED,
    FUNCTION,
    LEADING,
    MODALS,
    STOP,
    Word,
    cased_like,
    is_row,
    lines_of,
    verbatim,
)
from aidgen.notation.number_words import number_of
from aidgen.notation.sentences import sentences

_CLOSERS = {"(": ")", "[": "]"}
_NEW_ITEM = re.compile(r"\s*(?:[-*•#]+|\d+[.)])\s")
_QUOTED = 400
# The costs of taking one word for another, and of mistyping a small word as another word.
_CONFUSION, _TYPO = 4.5, 8.5

_SOUNDS_CONSONANT = re.compile(r"eu|ewe|once|one|u[bcfklrstv][aeiou]|uni(?![dmn])|unan|us$")
_SILENT_H = re.compile(r"heir|hono|hones|hour")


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
    end = at + len(re.sub(r"[.!?][*_]*$", "", sentences(text[at:limit])[0]))
    now = text[at:end] + _CLOSERS[text[at]]
    return Edit(at, end, now, "bracket", "this bracket is never closed")


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for offset, line in lines_of(text):
        if not line.strip() or _NEW_ITEM.match(line) or is_row(line):
            yield start, offset
            start = offset
    yield start, len(text)


def wrong_words(text: str, found: Iterable[Word], usage: Usage) -> Iterator[Edit]:
    """Good words in the wrong place: `form the hex`, `loose a step`."""
    for word in found:
        key, rivals = word.key, _rivals().get(word.key)
        if not rivals or word.in_table or key in usage.terms or not usage.knows(key):
            continue
        plain = word.text.islower() or (word.opens and word.text.istitle())
        if (
            not plain
            or text.startswith("-", word.end)
            or (word.after[-1] == "s" and number_of(key, "en"))
        ):
            continue
        own = usage.fit(word.before, [key], word.after, less=1)
        if usage.general(key) > 2e-5 and own > log(usage.share(key, 1)) + 1.5:
            continue
        fit, rival = max(
            (usage.fit(word.before, [r], word.after) - c, r) for r, c in rivals.items()
        )
        paired = usage.lexicon.has_pair
        if fit > own and (paired(word.before, rival) or paired(rival, word.after)):
            yield in_context(text, word, cased_like(word.text, rival))


def in_context(text: str, word: Word, now: str) -> Edit:
    """A doubt on the word and the one after it, since alone the word looks right."""
    end, following = word.end, f" {word.after}"
    if word.after != STOP and text[end : end + len(following)].lower() == following:
        end += len(following)
    reason = f'"{now}" fits here better than "{word.text}"'
    return Edit(word.start, end, now + text[word.end : end], "real-word", reason)


@cache
def _rivals() -> dict[str, dict[str, float]]:
    rivals: dict[str, dict[str, float]] = defaultdict(dict)
    for meant in FUNCTION - {"a", "i"}:
        for key in mistypings(meant, ascii_lowercase + "'"):
            if key not in FUNCTION and meant not in key:
                rivals[key][meant] = _TYPO
    for group in CONFUSED:
        for key in group:
            rivals[key] |= {other: _CONFUSION for other in group if other != key}
    return rivals


def grammar_doubts(text: str, found: Sequence[Word], usage: Usage) -> Iterator[Edit]:
    """Pairs of words that are wrong in any English sentence, whatever it is about."""
    for left, right in pairwise(found):
        gap = text[left.end : right.start]
        adjacent = left.after != STOP and gap.isspace() and right.text.islower()
        if adjacent and not left.in_table and (mend := _mend_pair(left, right, usage)):
            first, second, reason = mend
            now = cased_like(left.text, first) if first != left.key else left.text
            if second:
                now += gap + (right.text if second == right.key else second)
            yield Edit(left.start, right.end, now, "grammar", reason)


def _mend_pair(left: Word, right: Word, usage: Usage) -> tuple[str, str, str] | None:
    one, two = left.key, right.key
    if one == two and one in FUNCTION and one not in ("that", "had", "in", "one", "is"):
        return one, "", "the word is doubled"
    if one in ("a", "an") and (left.text.islower() or left.opens):
        article = _article(two) if usage.general(two) > 3e-6 else None
        return (article, two, f'"{two}" takes "{article}"') if article and article != one else None
    if one == "its" and two in ARTICLES:
        return "it's", two, '"its" means "of it"'
    if one in MODALS and two == "of" and right.after != "course" and left.before not in LEADING:
        return one, "have", f'"{one}" takes a verb'
    return None


def _article(word: str) -> str | None:
    """None for a short form, which may be read letter by letter, and after a list's letter."""
    if len(word) < 3 or word in FUNCTION or not re.match(r"[^aeiou]{0,3}[aeiou]", word):
        return None
    vowel = (word[0] in "aeiou" and not _SOUNDS_CONSONANT.match(word)) or _SILENT_H.match(word)
    return "an" if vowel else "a"
