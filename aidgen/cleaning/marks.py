"""Faults of what is not a letter: figures among letters, stray and missing spaces, specks.

Nothing here changes a number: that is only ever proposed.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from aidgen.cleaning.draft import Edit
from aidgen.cleaning.slips import LIGATURES
from aidgen.cleaning.usage import Usage
from aidgen.cleaning.words import (
    FUNCTION,
    NUMBER,
    PREFIXES,
    STOP,
    Word,
    cased_like,
    is_row,
    key_of,
    lines_of,
    words,
)

_AS_LETTERS = {"0": "o", "1": "li", "5": "s", "8": "b"}
_AS_FIGURES = str.maketrans("OolIiSB", "0011158")
_POINTS = words("MP MPs CP CPs VP VPs AP APs SP SPs HP XP MF CF DRM DRMs RP RPs")
_MISREAD = re.compile(r"[\dOlI]*\d[\dOolI]*|[lI][O]+|l{1,2}|[SB]\d+0")
_DICE = re.compile(r"[1-9][dD](4|6|8|10|12|20|100)")
_MISREAD_DICE = re.compile(r"([\dlI]{0,2})([dD])([lI]?[\dOo]{1,3})")
_MISREAD_ORDINAL = re.compile(r"[lIi]st|[SB]th|[\dlI][\dOlIS]th")
CHANGES_A_NUMBER = "mending it would change a number"

_SPACED_OUT = re.compile(r"(?<!\S)(?:[^\W\d_] ){4,24}[^\W\d_](?!\w)")
# By how much, in logarithms, one word must beat two that are both good words.
_JOIN, _DOUBT = 11.0, 7.5

_LEFT = re.compile(r"(?:[‘’:;,¢§é¥] +)(?=\w{2})|‘(?=\w{2}[^’']*$)")
_RIGHT = re.compile(r"(?:(?<=[.,;:!?])|(?<=\w)(?= [‘’;¢§é¥]))(?: [‘’:;,¢§é¥|]){1,4}$")
_FOR_I = re.compile(r"(?<!\S)[|!l](?= ([a-z'’]+))|(?<!\S)[|l](?=['’](?:m|ll|ve|d)\b)")
_LOST = re.compile(r"\w{0,30}\ufffd[\w\ufffd]{0,30}")
_FOR_A = re.compile(r"(?<=[\w,]\s)[&#@«»](?=\s([a-z]+))")


# Where figures and letters meet


def figure_verdicts(text: str, found: Sequence[Word], usage: Usage) -> Iterator[Edit]:
    suspects = dict.fromkeys(filter(_may_be_figures, dict.fromkeys(word.text for word in found)))
    dice = [*filter(_DICE.fullmatch, suspects)]
    for word in found:
        if word.text not in suspects or word.key in usage.terms:
            continue
        if word.key == NUMBER:
            verdict = _misread_dice(word, dice, usage)
        elif now := _misread_number(text, word, usage):
            verdict = Edit(word.start, word.end, now, "number", CHANGES_A_NUMBER)
        elif re.search(r"\d", word.text) and len(word.text) < 30:
            verdict = _spaced(word, usage) or _figure_for_letter(text, word, usage)
        else:
            continue
        if verdict:
            yield verdict


def _may_be_figures(seen: str) -> bool:
    patterns = (_MISREAD, _MISREAD_DICE, _MISREAD_ORDINAL)
    return not seen.isalpha() or seen in ("O", "I") or any(p.fullmatch(seen) for p in patterns)


def _misread_number(text: str, word: Word, usage: Usage) -> str | None:
    seen = word.text
    if len(seen) > 8:
        return None
    if dice := _MISREAD_DICE.fullmatch(seen):
        now = dice[1].translate(_AS_FIGURES) + dice[2] + dice[3].translate(_AS_FIGURES)
        return now if now != seen and re.search(r"[dD](4|6|8|10|12|20|100)$", now) else None
    if _MISREAD_ORDINAL.fullmatch(seen):
        now = seen[:-2].translate(_AS_FIGURES) + seen[-2:]
        return now if now != seen else None
    signed = re.fullmatch(r"\s?[+−]|\s-", text[max(word.start - 2, 0) : word.start])
    if seen in ("l", "O", "I") and (signed or (seen == "l" and usage.follows_i(word.after))):
        return seen.translate(_AS_FIGURES) if signed else None
    if seen == "l" and STOP in (word.before, word.after) and not word.in_table:
        return None
    if _MISREAD.fullmatch(seen) and not re.fullmatch(r"[IOSB]\d{1,4}", seen):
        return seen.translate(_AS_FIGURES)
    return None


def _spaced(word: Word, usage: Usage) -> Edit | None:
    """`2MP`, `3hexes`, `within2`: a space changes no value."""
    if word.in_table:
        return None
    if glued := re.fullmatch(r"(\d+)([^\W\d]{2,})", word.text):
        unit, key = glued[2], glued[2].lower()
        spaced_here = usage.pairs[NUMBER, key] > 1 and unit.isupper()
        a_word = unit.islower() and len(unit) > 2 and usage.general(key) >= 5e-5
        if unit in _POINTS or spaced_here or (a_word and not _as_word(word.text, usage)):
            return Edit(word.start, word.end, f"{glued[1]} {unit}", "joined")
    elif glued := re.fullmatch(r"([A-Za-z][a-z]+)(\d+(?:[dD]\d+)?)", word.text):
        key = glued[1].lower()
        usual = key in FUNCTION or usage.pairs[key, NUMBER] or key in ("roll", "add", "lose")
        if usual and word.after != STOP and (len(key) > 2 or glued[1].islower()):
            # After a word, a figure may as well be a misread letter or the mark of a footnote.
            reason = CHANGES_A_NUMBER if _as_word(word.text, usage) else ""
            return Edit(word.start, word.end, f"{glued[1]} {glued[2]}", "joined", reason)
    return None


def _as_word(text: str, usage: Usage) -> str | None:
    if not 0 < len(re.findall(r"\d", text)) <= 3:
        return None
    spellings = map("".join, product(*(_AS_LETTERS.get(c, c) for c in text.lower())))
    best = max(spellings, key=usage.general)
    return best if usage.general(best) > 1e-6 else None


def _figure_for_letter(text: str, word: Word, usage: Usage) -> Edit | None:
    """`c0mbat`, `p1ayer`. What could be a code, as `A11` or `Dr1`, is left or doubted."""
    meant = _as_word(word.text, usage)
    letters = re.sub(r"\d", "", word.text)
    if not meant or re.match(r"\d*[dD]\d|\d+(st|nd|rd|th|s)$", word.text):
        return None
    inner = not (word.text[0].isdigit() or word.text[-1].isdigit())
    if len(meant) < 4 or len(letters) < 3:
        in_prose = STOP not in (word.before, word.after) and not word.in_table
        if not (letters.islower() and in_prose and usage.general(meant) > 1e-4):
            return None
        sure = inner or (meant in FUNCTION and len(meant) - len(letters) == 1)
    else:
        sure = inner or not usage.knows(letters.lower()) or usage.general(letters.lower()) < 2e-6
    now = meant.upper() if letters.isupper() else cased_like(word.text, meant)
    if word.text[0].isdigit() and not letters.isupper():
        now = meant.capitalize() if word.opens else usage.usual_form(meant)
    if sure and not re.fullmatch(
        r"[+−]|\d[.,:/-]", text[max(word.start - 2, 0) : word.start].strip()
    ):
        return Edit(word.start, word.end, now, "ocr")
    return Edit(word.start, word.end, now, "number", CHANGES_A_NUMBER)


def _misread_dice(word: Word, dice: Iterable[str], usage: Usage) -> Edit | None:
    """`146` for the document's `1d6`: in a scan, or beside a word that `1d6` stands beside."""
    for throw in dice:
        if re.fullmatch(re.sub("[dD]", "[04689]", throw), word.text):
            key = throw.lower()
            beside = {word.before: (word.before, key), word.after: (key, word.after)}
            shared = {near for near, pair in beside.items() if usage.pairs[pair]} - {STOP}
            if usage.scanned or shared - FUNCTION:
                return Edit(word.start, word.end, throw, "number", f'elsewhere it is "{throw}"')
    return None


# Spaces in the wrong place: inside a word, or missing after a stop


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
    # In a scan, a lone letter after a word is as often what is left of the next one.
    if usage.scanned and len(right.key) == 1 and usage.is_staple(left.key):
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


# What a scanner makes of dirt and of lone letters: marks in the margin, | for I


def lost_letters(text: str, usage: Usage) -> Iterator[Edit]:
    """Words with the mark that stands where a program could not read a character."""
    for match in _LOST.finditer(text) if "\ufffd" in text else ():
        fills = (*LIGATURES, *usage.lexicon.alphabet, *"áäçéèíñóöúü")
        spellings = [match[0].replace("\ufffd", fill) for fill in fills]
        best = max(spellings, key=lambda word: usage.general(word.lower()))
        if not usage.knows(best.lower()) or len(best) < 4 or re.search(r"\d", best):
            best = match[0].replace("\ufffd", "[?]")
        elif len(best) > len(match[0]):
            yield Edit(*match.span(), best, "ligature")
            continue
        yield Edit(*match.span(), best, "spelling", "a character is lost")


def specks(text: str, usage: Usage) -> Iterator[Edit]:
    for offset, line in lines_of(text):
        if is_row(line):
            continue
        for match in _FOR_I.finditer(line) if usage.english else ():
            if not match[1] or usage.follows_i(key_of(match[1])):
                yield Edit(offset + match.start(), offset + match.end(), "I", "ocr")
        if not usage.scanned:
            continue
        for pattern in _LEFT.match, _RIGHT.search:
            if speck := pattern(line):
                yield Edit(offset + speck.start(), offset + speck.end(), "", "debris")
    if usage.scanned and usage.english:
        yield from _signs_for_a(text, usage)


def _signs_for_a(text: str, usage: Usage) -> Iterator[Edit]:
    for match in _FOR_A.finditer(text):
        before = key_of(text[max(match.start() - 30, 0) : match.start()].split()[-1])
        after = match[1]
        if usage.fit(before, ["a"], after) > usage.fit(before, ["and"], after) + 2:
            # The hobby writes # for a number and @ for "at", but not between such words as these.
            fits = min(usage.lexicon.affinity(before, "a"), usage.lexicon.affinity("a", after)) >= 1
            reason = "" if fits or match[0] not in "#@" else 'perhaps a misread "a"'
            yield Edit(*match.span(), "a", "ocr", reason)
