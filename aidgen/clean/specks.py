"""What a scanner makes of dirt and of lone letters: marks in the margin, `|` for `I`."""

import re
from collections.abc import Iterator

from aidgen.clean.draft import Edit
from aidgen.clean.english import AFTER_I
from aidgen.clean.slips import LIGATURES
from aidgen.clean.usage import Usage
from aidgen.clean.words import is_row, lines_of

_LEFT = re.compile(r"(?:[‘’:;,¢§é¥] +)(?=\w{2})|‘(?=\w{2}[^’']*$)")
_RIGHT = re.compile(r"(?:(?<=[.,;:!?])|(?<=\w)(?= [‘’;¢§é¥]))(?: [‘’:;,¢§é¥|]){1,4}$")
_FOR_I = re.compile(r"(?<!\S)[|!l](?= ([a-z'’]+))|(?<!\S)[|l](?=['’](?:m|ll|ve|d)\b)")
_LOST = re.compile(r"\w{0,30}\ufffd[\w\ufffd]{0,30}")
_FOR_A = re.compile(r"\b([a-z]{1,20}) ([&#@]) (?=([a-z]+))")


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
            if not match[1] or match[1].replace("’", "'") in AFTER_I:
                yield Edit(offset + match.start(), offset + match.end(), "I", "ocr")
        if not usage.scanned:
            continue
        for pattern in _LEFT.match, _RIGHT.search:
            if speck := pattern(line):
                yield Edit(offset + speck.start(), offset + speck.end(), "", "debris")
        for match in _FOR_A.finditer(line) if usage.english else ():
            before, after = match[1], match[3]
            if usage.fit(before, ["a"], after) > usage.fit(before, ["and"], after) + 2:
                # The hobby writes # for a number, and @ for "at".
                reason = 'perhaps a misread "a"' if match[2] != "&" else ""
                yield Edit(offset + match.start(2), offset + match.end(2), "a", "ocr", reason)
