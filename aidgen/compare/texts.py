"""When two texts say the same, and how alike they are when they do not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable
from difflib import SequenceMatcher
from functools import lru_cache

from aidgen.notation import NotationError, plain, without_footnote
from aidgen.notation.bands import without_unit
from aidgen.notation.number_words import cardinals, number_of
from aidgen.notation.numbers import without_vulgar
from aidgen.notation.odds import Odds

# Reads a label or an amount, or raises `NotationError`.
Parser = Callable[[str], Hashable]

_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SIGNS = str.maketrans(
    dict.fromkeys("‘’‚′`´", "'")
    | dict.fromkeys("“”„″«»", '"')
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("∗⁎", "*")
    | dict.fromkeys("\xad\u200b\u200c\u200d\u2060\ufe0e\ufe0f\ufeff")
    | {"×": "x", "∶": ":", "≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">=", "ˆ": "^", "±": "+/-"}
)
_LOOK_ALIKES = str.maketrans("li|o", "1110")
# Unicode would fold a raised, lowered or circled sign into a plain one, and so make 21 of a 2 with
# footnote 1, and a plain result of a circled one.
_ON_THE_LINE = re.compile("[^¹²³⁰⁴-⁹₀-₉①-⓿]+")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_CODE = 3  # letters
_SENTENCE = 6  # words


def bare(text: str) -> str:
    """The text as it is spelt, less its line breaks and its kinds of dash, quote and space."""
    return plain(text if text.isascii() else unicodedata.normalize("NFC", text).translate(_QUOTES))


def same(ours: str, theirs: str, codes: tuple[str, ...] = (), parse: Parser | None = None) -> bool:
    """Whether two cells say the same. Spacing and typography are no difference.

    A word's capitals are typography, but not those of the legend's `codes`: `Dr` is not `DR`.
    Where `parse` says what a label means, `≤3` is also `3 or less`.
    """
    if ours == theirs:
        return True
    pairs = zip(_spellings(ours, codes), _spellings(theirs, codes), strict=True)
    return any(one == other for one, other in pairs) or _mean_the_same(ours, theirs, parse)


@lru_cache(maxsize=65536)
def _spellings(text: str, codes: tuple[str, ...]) -> tuple[str, ...]:
    """Closing up spaces and reading decimal marks are tried apart: `1, 5` is not `1.5`."""
    typed = _untypeset(text)
    uncased = _uncased(typed, codes)
    return tuple(_closed_up(t) for own in (typed, uncased) for t in (own, _plain_numbers(own)))


@lru_cache(maxsize=65536)
def _untypeset(text: str) -> str:
    text = without_vulgar(text).translate(_SIGNS)
    text = _ON_THE_LINE.sub(lambda rest: unicodedata.normalize("NFKC", rest[0]), text)
    return re.sub(r"-{2,}", "-", plain(text.translate(_SIGNS)))


def _plain_numbers(text: str) -> str:
    text = re.sub(r"(?<=\d)[, ](?=\d{3}(?!\d))", "", text)
    return re.sub(r"(?<![\d,])(\d+),(\d\d?)(?![\d,])", r"\1.\2", text)


def _closed_up(text: str) -> str:
    """A space counts only between two digits. Among words, so does no comma or full stop."""
    if re.search(r"[^\W\d_]{4}", text):
        text = re.sub(
            r"(?<=\w)[,;.](?= |$)|(?<=\))[,;.]|(?<=[^\W\d_]{2})-(?=[^\W\d_]{2})", "", text
        )
    return re.sub(r"(?<!\d) | (?!\d)", "", text)


def _uncased(text: str, codes: tuple[str, ...]) -> str:
    """The text with its words in lower case, and whatever may be a code as it stands."""
    spelt = Counter(map(str.casefold, {word for code in codes for word in _WORD.findall(code)}))
    among_words = any(len(word) > _LONGEST_CODE for word in _WORD.findall(text))

    def uncased(match: re.Match[str]) -> str:
        word, folded = match[0], match[0].casefold()
        if len(word) > _LONGEST_CODE:
            return folded if spelt[folded] < 2 else word
        is_word = among_words or len(word) == _LONGEST_CODE or folded == "no"
        is_mixed = not (word.isupper() or word.istitle())
        return folded if is_word and not is_mixed and not spelt[folded] else word

    return _WORD.sub(uncased, text)


def meaning(text: str, parse: Parser | None) -> Hashable:
    """What a label means, or `None` if there is no telling."""
    try:
        return parse(text) if parse and text else None
    except NotationError:
        return None


def _mean_the_same(ours: str, theirs: str, parse: Parser | None) -> bool:
    """A parser passes over a footnote's mark, a unit and the top of a stretch of odds."""
    meant = meaning(ours, parse)
    if meant is None or meant != meaning(theirs, parse):
        return False
    both = [plain(text).lower() for text in (ours, theirs)]
    marks = {text.removeprefix(without_footnote(text)).strip() for text in both}
    units = {frozenset(Counter(text) - Counter(without_unit(text))) - {" "} for text in both}
    if len(marks) > 1 or len(units - {frozenset()}) > 1:
        return False
    one, other = (re.findall(r"\d+", text) for text in both)
    ends_apart = len(one) == len(other) and one[:1] == other[:1] and one != other
    return not (isinstance(meant, Odds) and ends_apart)


def misread(ours: str, theirs: str) -> bool:
    """Whether theirs is ours with letters for figures, as OCR gives `Alrl` for `A1r1`."""
    first, second = (_closed_up(_plain_numbers(_untypeset(text))) for text in (ours, theirs))
    return len(first) == len(second) and all(
        a == b or a == b.casefold().translate(_LOOK_ALIKES) in "01"
        for a, b in zip(first, second, strict=True)
    )


def words(text: str) -> list[str]:
    return _WORD.findall(_untypeset(text).casefold())


def figures(text: str, language: str) -> list[str]:
    """The numbers among some words, in order and with their signs, in digits or spelt out."""
    number = rf"((?:(?<!\w)[-+])?\d+(?:[./]\d+)*)|({cardinals(language)})"
    found = re.findall(number, _plain_numbers(_untypeset(text)).lower())
    return [digits or str(number_of(word, language)) for digits, word in found]


def is_paraphrase(ours: str, theirs: str) -> bool:
    """A sentence put in other words. One changed word is more likely a slip, and is not this."""
    first, second = words(ours), words(theirs)
    if len(second) < _SENTENCE or len(first) < 3:
        return False
    return SequenceMatcher(None, first, second, autojunk=False).ratio() < 0.6


@lru_cache(maxsize=65536)
def key(text: str) -> str:
    """A loose form, for finding a cell's partner even in the output of OCR."""
    return _closed_up(_plain_numbers(_untypeset(text))).casefold().translate(_LOOK_ALIKES)


def likeness(ours: str, theirs: str) -> float:
    """From 0 to 1: the share of their words, or of a word's letters, that they have in order.

    Short ones are alike only if equal, since `D1` is no `D2`.
    """
    keys = key(ours), key(theirs)
    if keys[0] == keys[1]:
        return 1
    if max(map(len, keys)) < 5:
        return 0
    one, other = ([key(w.strip(".,;:")) for w in text.split()] for text in (ours, theirs))
    by_words = SequenceMatcher(None, one, other).ratio()
    if min(len(one), len(other)) > 2 or min(map(len, keys)) < 5:
        return by_words
    by_letters = SequenceMatcher(None, keys[0][:80], keys[1][:80], autojunk=False).ratio()
    return max(by_words, by_letters if by_letters > 0.6 else 0)
