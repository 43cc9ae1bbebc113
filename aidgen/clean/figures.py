"""Where figures and letters meet. Nothing here changes a number: that is only ever proposed."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from aidgen.clean.draft import Edit
from aidgen.clean.english import AFTER_I, FUNCTION, words
from aidgen.clean.usage import Usage
from aidgen.clean.words import NUMBER, STOP, Word, cased_like

_AS_LETTERS = {"0": "o", "1": "li", "5": "s", "8": "b"}
_AS_FIGURES = str.maketrans("OolIiSB", "0011158")
_AS_WORDS = {"1": "I", "10": "to", "15": "is", "50": "so", "2": "a", "3": "a", "4": "a", "8": "a"}
_POINTS = words("MP MPs CP CPs VP VPs AP APs SP SPs HP XP MF CF DRM DRMs RP RPs")
_MISREAD = re.compile(r"[\dOlI]*\d[\dOolI]*|[lI][O]+|l{1,2}|[SB]\d+0")
_MISREAD_DICE = re.compile(r"([\dlI]{0,2})([dD])([lI]?[\dOo]{1,3})")
_MISREAD_ORDINAL = re.compile(r"[lIi]st|[SB]th|[\dlI][\dOlIS]th")
_REASON = "mending it would change a number"


def figure_verdicts(text: str, found: Iterable[Word], usage: Usage) -> Iterator[Edit]:
    for word in found:
        if word.key in usage.terms:
            continue
        if word.key == NUMBER:
            verdict = _number_for_word(text, word, usage)
        elif now := _misread_number(text, word):
            verdict = Edit(word.start, word.end, now, "number", _REASON)
        elif re.search(r"\d", word.text) and len(word.text) < 30:
            verdict = _spaced(word, usage) or _figure_for_letter(text, word, usage)
        else:
            continue
        if verdict:
            yield verdict


def _misread_number(text: str, word: Word) -> str | None:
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
    if seen in ("l", "O", "I") and (signed or (seen == "l" and word.after in AFTER_I)):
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
            reason = _REASON if _as_word(word.text, usage) else ""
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
    return Edit(word.start, word.end, now, "number", _REASON)


def _number_for_word(text: str, word: Word, usage: Usage) -> Edit | None:
    meant = _AS_WORDS.get(word.text)
    if not (meant and usage.english and usage.scanned) or word.in_table:
        return None
    if text[word.start - 1 : word.start].strip() or not usage.knows(word.after):
        return None
    if meant == "I":
        likely = word.after in AFTER_I
    else:
        affinity = usage.lexicon.affinity(meant, word.after)
        likely = affinity > 3 and word.after not in FUNCTION and not word.after.endswith("s")
    return Edit(word.start, word.end, meant, "number", _REASON) if likely else None
