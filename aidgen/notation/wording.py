"""The figures among some words, with their signs, units and limits, in any of the languages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from aidgen.notation import number_words, plain, vocabulary
from aidgen.notation.dates import MONTHS
from aidgen.notation.numbers import NUMERALS, without_vulgar
from aidgen.notation.vocabulary import UNSPACED, Sense, words_for

# Latin, Greek and Cyrillic. Other scripts have no spaces to end a code, so they end it themselves.
LETTER = "A-Za-zÀ-ÖØ-öø-ɏͰ-ԯḀ-ỿ"
# Each unit in the languages whose sheet words are built in. Normalising makes ′′ of ″.
_UNITS = {
    "inch": r"""["”]|′′|''|in(?=[.,;)]|$)|(?<=\d)in|inch(?:es)?|zoll|pulgadas?|pouces?|pollic[ei]"""
    r"|polegadas?|cal[aei]?|дюйм\w*|duim|pal(?:ec|c\w+)|インチ|英寸|英吋|吋",
    "foot": r"ft|feet|(?<=-)foot|(?<=\b1 )foot"
    r"|fuß|pies|pieds|piedi|pés|stóp|stopy|фут\w*|voet|stop[ay]?|フィート|英尺",
    "yard": r"yds?|yards?|yardas?|iard[ae]|jard\w*|ярд\w*|ヤード|[码碼]",
    "mile": r"miles?|meilen?|millas?|milles|migli[ao]|milhas?|mil[ai]|мил[ьия]"
    r"|mijl(?:en)?|m[ií]l[ei]?|マイル|英里",
    "mm": r"mm|мм|mill?[ií]m\w+|миллим\w+|ミリ|毫米",
    "cm": r"cm|см|[cz]ent[iíy]m\w+|сантим\w+|センチ|厘米|公分",
    "km": r"km|км|(?:k|ch|qu)il[oóô]m\w+|килом\w+|キロ(?!グ)|公里|千米",
    "m": r"m|м|m[eè]t(?:er|r)\w{0,2}|метр\w*|metrů|メートル|米|公尺",
    "kg": r"kg|кг|kilo(?:s|g\w+)?|キログラム|公斤|千克",
}
_UNIT = re.compile(
    rf"(?i)[ -]?(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _UNITS.items())})"
    rf"(?!(?<=[{LETTER}])[{LETTER}])"
)
# The letters of a shift such as 2L: left, then right.
_SHIFTS = {"es": "ID", "fr": "GD", "it": "SD", "pl": "LP", "pt": "ED", "ru": "ЛП", "cs": "LP"}
FACTORS: dict[str, Sense] = {"2": "doubled", "3": "tripled", "1/2": "halved"}
SIDES = ("left", "right")

_NUMBER = r"\d+(?:\.\d+)*"
_FIGURE = re.compile(
    rf"""(?P<before>[<>]=?|[≤≥×÷]|(?<![{LETTER}])[xх](?=\d)|(?<=\ )/(?=\d))?\ ?
    (?P<sign>(?<!\d)[+±]\ ?|\+(?=[\d{{])|(?<![\d{LETTER}}}%)])-|(?<=[dD]\d)-|(?<=[dD]\d\d)-)?
    (?: \{{(?P<name>[^{{}}\s]+)\}}
      | (?P<die>\d*d(?:\d+|%))
      | (?P<number>{_NUMBER}(?:\ ?[:/]\ ?{_NUMBER}(?![\d]*d\d))?)
      | (?P<hole>\#(?!\d)) )
    (?P<after>[≤≥](?!\d)|\+(?![\d{{])|-(?![\w{{]|\ ?[\d{{]|\ [^\W\d])|\ ?%)?""",
    re.VERBOSE,
)
_LIMITS = {"<=": "≤", ">=": "≥", "+": "≥", "-": "≤", "x": "×", "х": "×", "/": "÷"}
# Chinese, Japanese and Korean number the months.
_MONTHS = MONTHS["en"].title()
DICE = re.compile(
    r"(?i)\b(?:dic?e|dad[oi]s?|dés?|kość|ko[sś][tc]\w+)\b|würfel|куби|кост[ьие]|dobbel|tärning|ζάρ"
    r"|ダイス|サイコロ|骰"
)
LIMITS_BEFORE: dict[Sense, str] = {
    "at least": "≥",
    "at most": "≤",
    "more than": ">",
    "less than": "<",
}
LIMITS_AFTER: dict[Sense, str] = {"or more": "≥", "or less": "≤", "at least": "≥", "at most": "≤"}
LIMITS_AFTER |= {"or better": "≥≤", "or worse": "≥≤"}  # a low roll may be the better
SHORT_LIMIT = 5  # letters: a limit such as "over" or "bis" has other uses too
SIDE_WORDS = {
    "left": r"←|左|\b(?:(?:v|do|na)lev[ao]|left"
    r"|link[se]|izq|gauche|sinistr|esquerd|lew[aoeyą]|(?:[вс]|на)?лев[аоыу])",
    "right": r"→|右|\b(?:(?:v|do|na)prav[ao]|right"
    r"|recht[se]|derech|dcha\b|droit|destr[ao]\b|direit|praw[aoeyą]"
    r"|(?:[вс]|на)?прав[аоыу])",
}


@dataclass(frozen=True)
class Figure:
    """`limit` is a sign such as ≤, a + after the number, × or %, which words may stand in for."""

    value: str
    sign: str = ""
    limit: str = field(default="", compare=False)
    unit: str = field(default="", compare=False)
    typed: str = field(default="", compare=False)
    lead: str = field(default="", compare=False)  # the word before it
    span: tuple[int, int] = field(default=(0, 0), compare=False)  # of its number, in `spelt`


class Bound(NamedTuple):
    """A number with the words or the sign that limit it. The offsets are in `spelt`."""

    words: str  # the number included
    start: int
    number: str
    at: int
    signs: str  # what it may mean: one of ≥ ≤ > <, or two for "or better"
    weak: bool  # the word has other uses, as "over" has


class Reading(NamedTuple):
    """One way to read what is ambiguous."""

    lists: bool  # 1,5 is two numbers
    spaced: bool  # 1 000 is one
    split: bool  # 3:1 is two, as it is in "3 to 1"


READINGS = [
    Reading(lists, spaced, split) for split, lists, spaced in product((False, True), repeat=3)
]


@dataclass(frozen=True)
class Wording:
    """`names` are the placeholders that will be filled in, and `dice` the letters of a die."""

    text: str
    language: str
    names: Container[str] = ()
    dice: str = "d"

    @cached_property
    def implied(self) -> Counter[str]:
        """How often it has a word that may stand for each number, as "both" does for 2."""
        text, language = self.text, self.language
        found = Counter(map(str, number_words.implied(text, language).elements()))
        found.update(str(n) for n, month in enumerate(_MONTHS.split(), 1) if month in text)
        found.update(str(NUMERALS[numeral]) for numeral in self.numerals)
        return found | Counter(self.factors)

    @cached_property
    def counted(self) -> set[str]:
        """Each number that it has as a word that can be nothing else."""
        return set(map(str, number_words.counted(self.text, self.language)))

    @cached_property
    def factors(self) -> set[str]:
        """What its words multiply by."""
        return {
            n for n, sense in FACTORS.items() if vocabulary.says(self.text, sense, self.language)
        }

    @cached_property
    def numerals(self) -> list[str]:
        """Its Roman numerals. A lone letter that opens a sentence is a word."""
        runs = re.findall(
            rf"(?<![{LETTER}])(?:[IVX]{{2,}}|(?<=[\w,] )[IVX])(?=(?:e|ème|er)?(?![\d{LETTER}]))",
            unicodedata.normalize("NFKC", self.text),
        )
        return [run for run in runs if run in NUMERALS]

    def sign(self, words: str) -> str:
        """The sign that the verbs among these words give; nothing if they give none, or both."""
        plus = vocabulary.says(words, "plus", self.language)
        minus = vocabulary.says(words, "minus", self.language)
        return "" if plus == minus else "+" if plus else "-"

    def figures(self, reading: Reading = READINGS[0]) -> Iterator[Figure]:
        if self.text.isascii() and not re.search(r"[\d#{]", self.text):
            return
        text, named = self.spelt(reading), set()
        for match in _FIGURE.finditer(text):
            sign, name = (match["sign"] or "").strip(), match["name"]
            if name and (name not in self.names or (sign, name) in named):
                continue
            named.add((sign, name))
            value = f"{{{name}}}" if name else match["die"] or match["number"] or "#"
            value = re.sub("^d", "1d", value.replace(" ", ""))
            marks = ((match[end] or "").strip() for end in ("before", "after"))
            limit = "".join(_LIMITS.get(mark, mark) for mark in marks)
            unit, typed = self._unit(text, match.end())
            lead = text[: match.start()].rstrip().rpartition(" ")[2]
            span = max(map(match.span, ("name", "die", "number", "hole")))
            yield Figure(value, sign, limit, unit, match[0].strip() + typed, lead, span)

    def bounds(self) -> Iterator[Bound]:
        text = self.spelt().lower()
        bounded = set()  # so that "no more than 4" is not also "more than 4"
        for pattern, signs in _limit_patterns(self.language):
            for match in pattern.finditer(text):
                at = match.start("number")
                is_worded = "words" in pattern.groupindex and self.language not in UNSPACED
                weak = is_worded and len(match["words"]) <= SHORT_LIMIT
                # After a number, "over" and "bis" lead on to something else.
                if at not in bounded and not (weak and match.end() > match.end("number")):
                    bounded.add(at)
                    yield Bound(match[0], match.start(), match["number"], at, signs, weak)

    def _unit(self, text: str, at: int) -> tuple[str, str]:
        """The unit or the side that follows a number, by its name and as typed."""
        if unit := measure_at(text, at):
            return unit
        left, right = tuple(_SHIFTS.get(self.language, "LR"))
        shift = re.match(
            rf"(?:(?P<left> ?[L←]|{left})|(?P<right> ?[R→]|{right}))(?![\d{LETTER}]| \d)", text[at:]
        )
        return (str(shift.lastgroup), shift[0]) if shift else ("", "")

    def spelt(self, reading: Reading = READINGS[0]) -> str:
        """The text with one spelling for each kind of figure."""
        text = without_vulgar(self.text).replace("**", "")
        # A dash that opens a line is a bullet, and one before a letter is no sign.
        text = plain(unicodedata.normalize("NFKC", re.sub(r"(?m)^\s*[-+*] ", " ", text)))
        text = text.replace("+/-", "±")
        # The quote that closes "6" is no inch.
        text = re.sub(r'(?<!\w)["“„]([^"“”]*)["“”]', r"(\1)", text)
        text = re.sub(r"(?<=[x×+-]) (?=\d/\d)", "", text)
        text = re.sub(r"(?<![^\s(+-])\.(?=\d)", "0.", text)
        die = rf"(?i)(?<![{LETTER}\d])(\d*)[{re.escape(self.dice)}](?=\d|%)(\d+|%)"
        text = re.sub(die, _as_die, text)
        between = "[.,'’ ]" if reading.spaced else "[.'’]" if reading.lists else "[.,'’]"
        thousands = rf"(?<![\d.,])[1-9]\d{{0,2}}(?:{between}\d{{3}})+(?!\d)"
        text = re.sub(thousands, lambda m: re.sub(r"\D", "", m[0]), text)
        text = text if reading.lists else re.sub(r"(?<=\d),(?=\d)", ".", text)
        text = re.sub(r"(?<=\d) ?: ?(?=\d)", "; ", text) if reading.split else text
        more = words_for("or more", language=self.language)
        less = words_for("or less", language=self.language)
        return re.sub(
            rf"(?i)(?<=[\d}}]) ?(?:({more})|{less})", lambda m: "≥" if m[1] else "≤", text
        )


def measure_at(text: str, at: int) -> tuple[str, str] | None:
    """The unit of length or weight that begins there, by its name and as typed."""
    unit = _UNIT.match(text, at)
    # In capitals, M and FT are the game's own abbreviations.
    return (str(unit.lastgroup), unit[0]) if unit and not unit[0].isupper() else None


def _as_die(match: re.Match[str]) -> str:
    """D1 and D2 are results."""
    is_die = match[1] or match[2] not in ("0", "1", "2")
    return f"{match[1]}d{match[2]}" if is_die else f" {match[2]}"


@cache
def _limit_patterns(language: str) -> list[tuple[re.Pattern[str], str]]:
    """Each finds a `number` with its `words` or its sign, and comes with what those mean."""
    spelt = rf"{number_words.cardinals(language)}(?! \d)"  # "eine 4" is a 4
    start = rf"(?<![\d.{LETTER}])" if language in UNSPACED else r"(?<![\w.])"
    number = rf"{start}(?P<number>\d+(?:[.:/]\d+)*|\{{\S+\}}|{spelt})"
    signs = {"≥|>=": "≥", "≤|<=": "≤", ">": ">", "<": "<"}
    patterns = [(rf"(?:{typed}) ?[-+]?{number}", sign) for typed, sign in signs.items()]
    patterns += [(rf"{number}(?:≥|\+(?! ?[\d{{]))", "≥"), (rf"{number}≤", "≤")]
    if language in UNSPACED:
        patterns += _unspaced_limits(number, language)
        return [(re.compile(pattern), sign) for pattern, sign in patterns]
    for sense, sign in LIMITS_BEFORE.items():
        words = words_for(sense, language=language)
        patterns.append((rf"(?P<words>{words}) (?:[^\W\d]{{1,5}} )??[-+(]?{number}", sign))
    for sense, sign in LIMITS_AFTER.items():
        # A noun may come between, as in "4 hexes or more"; but "4 or more than 6" bounds the 6.
        words = rf"(?P<words>{words_for(sense, language=language)})"
        free = r"(?! (?:\w{1,4} )?[-+]?[\d{])"
        patterns.append((rf"{number}\S*? (?:[^\W\d]+ ){{0,3}}?{words}{free}", sign))
    return [(re.compile(pattern), sign) for pattern, sign in patterns]


def _unspaced_limits(number: str, language: str) -> Iterator[tuple[str, str]]:
    """A verb may come between a limit and its number, and a counted noun after the number."""
    for sense, sign in (LIMITS_BEFORE | LIMITS_AFTER).items():
        words = rf"(?P<words>{words_for(sense, language=language)})"
        # Japanese puts "more than" and "less than" last.
        if sense.startswith("or ") or (language == "ja" and sense.endswith("than")):
            yield rf"{number} ?[^\W\d]{{0,7}}?{words}", sign
        else:
            yield rf"{words}[^\W\d]{{0,5}}? ?[-+(]?{number}", sign
