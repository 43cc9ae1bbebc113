"""The numbers, dice and named values of a text, and whether its translation has the same.

Either side may put a figure in words. A word that may mean the number is enough to excuse a
translation, and only one that can mean nothing else is enough to accuse it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from aidgen.notation import plain, vocabulary
from aidgen.notation.numbers import without_vulgar
from aidgen.translation.codes import LETTER

# Each unit in the languages whose sheet words are built in. Normalising makes ′′ of ″.
_UNITS = {
    "inch": r"""["”]|′′|''|in(?=[.,;)]|$)|(?<=\d)in|inch(?:es)?|zoll|pulgadas?|pouces?|pollic[ei]"""
    r"|polegadas?|cal[aei]?|дюйм\w*",
    "foot": r"ft|feet|fuß|pies|pieds|piedi|pés|stóp|stopy|фут\w*",
    "yard": r"yds?|yards?|yardas?|iard[ae]|jard\w*|ярд\w*",
    "mile": r"miles?|meilen?|millas?|milles|migli[ao]|milhas?|mil[ai]|мил[ьия]",
    "mm": r"mm|мм|mill?[ií]m\w+|миллим\w+",
    "cm": r"cm|см|[cz]ent[iíy]m\w+|сантим\w+",
    "km": r"km|км|(?:k|ch|qu)il[oóô]m\w+|килом\w+",
    "m": r"m|м|m[eè]t(?:er|r)\w{0,2}|метр\w*",
    "kg": r"kg|кг|kilo(?:s|g\w+)?",
}
_UNIT = re.compile(
    rf"(?i)[ -]?(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _UNITS.items())})"
    rf"(?!(?<=[{LETTER}])[{LETTER}])"
)
# The letters of a shift such as 2L: left, then right.
_SHIFTS = {"es": "ID", "fr": "GD", "it": "SD", "pl": "LP", "pt": "ED", "ru": "ЛП"}
FACTORS: dict[str, vocabulary.Sense] = {"2": "doubled", "3": "tripled", "1/2": "halved"}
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
_OPEN_SIGN = re.compile(r"[≤≥<>] ?[\d{]|[\d}]\+(?! ?[\d{])")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (n // 10) + _ROMAN_UNITS[n % 10]: str(n) for n in range(1, 50)}
# Chinese, Japanese and Korean number the months.
_MONTHS = "January February March April May June July August September October November December"
_DICE = re.compile(
    r"(?i)\b(?:dic?e|dad[oi]s?|dés?|kość|ko[sś][tc]\w+)\b|würfel|куби|кост[ьие]|dobbel|tärning|ζάρ"
    r"|ダイス|サイコロ|骰"
)
# How any word that could bound a number begins. Too much here only lets a fault pass.
LIMIT_STEMS = (
    r"m[aá]x|m[ií]n|m[aá]s|mais|me[hn]|moins|plus|più|partir|desde|hasta|até|jusqu|fino|adelante"
    r"|[sp]uperi|supéri|inf[eé]ri|ma[yi]or|above|below|exceed|more|less|least|most|höch|höher|wenig"
    r"|größer|kleiner|naj|wyżej|niżej|więc|mniej|бол|мен|выше|ниже|мин|макс|vanaf|hoog|högst"
    r"|nejm|nejv|alesp|více|méně|τουλ|[以未至最超不大小]|まで|から"
)
_MAY_LIMIT = re.compile(
    r"(?i)\b(?:or|and|up|at|than|over|under|from|within|o|u|y|e|ou|et|dès|ab|bis|und|oder|über"
    r"|unter|i|od|do|lub|и|от|до|или|of|en|tot|och|eller|till|a[žz]|nebo|ή|και|από|έως|da|entro)\b"
    rf"|{LIMIT_STEMS}"
)
_SHARES = re.compile(r"(?i)[cz]i?ento?|цент|εκατ|パーセント|百分|割|成")


@dataclass(frozen=True)
class Figure:
    """`limit` is a sign such as ≤, a + after the number, × or %, which words may stand in for."""

    value: str
    sign: str = ""
    limit: str = field(default="", compare=False)
    unit: str = field(default="", compare=False)
    typed: str = field(default="", compare=False)
    lead: str = field(default="", compare=False)  # the word before it


class Reading(NamedTuple):
    """One way to read what is ambiguous."""

    lists: bool  # 1,5 is two numbers
    spaced: bool  # 1 000 is one
    split: bool  # 3:1 is two, as it is in "3 to 1"


_READINGS = [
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
        found = Counter(map(str, vocabulary.implied(text, language).elements()))
        found.update(str(n) for n, month in enumerate(_MONTHS.split(), 1) if month in text)
        found.update(_ROMAN[numeral] for numeral in self.numerals)
        return found | Counter(self.factors)

    @cached_property
    def counted(self) -> set[str]:
        """Each number that it has as a word that can be nothing else."""
        return set(map(str, vocabulary.counted(self.text, self.language)))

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
        return [run for run in runs if run in _ROMAN]

    def sign(self, words: str) -> str:
        """The sign that the verbs among these words give; nothing if they give none, or both."""
        plus = vocabulary.says(words, "plus", self.language)
        minus = vocabulary.says(words, "minus", self.language)
        return "" if plus == minus else "+" if plus else "-"

    def figures(self, reading: Reading = _READINGS[0]) -> Iterator[Figure]:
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
            yield Figure(value, sign, limit, unit, match[0].strip() + typed, lead)

    def _unit(self, text: str, at: int) -> tuple[str, str]:
        """The unit or the side that follows a number, by its name and as typed."""
        # In capitals, M and FT are the game's own abbreviations.
        if (unit := _UNIT.match(text, at)) and not unit[0].isupper():
            return str(unit.lastgroup), unit[0]
        left, right = tuple(_SHIFTS.get(self.language, "LR"))
        shift = re.match(
            rf"(?:(?P<left> ?[L←]|{left})|(?P<right> ?[R→]|{right}))(?!\w| \d)", text[at:]
        )
        return (str(shift.lastgroup), shift[0]) if shift else ("", "")

    def spelt(self, reading: Reading = _READINGS[0]) -> str:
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
        more = vocabulary.words_for("or more", language=self.language)
        less = vocabulary.words_for("or less", language=self.language)
        return re.sub(
            rf"(?i)(?<=[\d}}]) ?(?:({more})|{less})", lambda m: "≥" if m[1] else "≤", text
        )


def _as_die(match: re.Match[str]) -> str:
    """D1 and D2 are results."""
    is_die = match[1] or match[2] not in ("0", "1", "2")
    return f"{match[1]}d{match[2]}" if is_die else f" {match[2]}"


@dataclass(frozen=True)
class Drift:
    lost: tuple[str, ...] = ()
    gained: tuple[str, ...] = ()
    reordered: bool = False

    def __bool__(self) -> bool:
        return bool(self.lost or self.gained)


def drift(source: Wording, translation: Wording) -> Drift:
    """Any reading under which the two agree will do. If none does, the plainest is reported."""
    failed = []
    for reading in _READINGS:
        ours, theirs = list(source.figures(reading)), list(translation.figures(reading))
        found = _compared(ours, theirs, source, translation)
        # Once odds are taken apart, only their order tells 2:1 from 1:2.
        if not found and not (reading.split and _values(ours) != _values(theirs)):
            return found
        failed.append(found)
    return failed[0]


def _compared(
    ours: list[Figure], theirs: list[Figure], source: Wording, translation: Wording
) -> Drift:
    lost, gained = _beyond(ours, theirs), _beyond(theirs, ours)
    lost, gained = _unspoken(lost, gained, translation)
    gained, lost = _unspoken(gained, lost, source)
    if not (all(_spelt(f, translation) for f in lost) and all(_spelt(f, source) for f in gained)):
        return Drift(_typed(lost), _typed(gained))
    return (
        _changed_beside(ours, theirs, source, translation)
        or _dropped_limit(ours, theirs, source, translation)
        or _turned(source, translation)
        or _changed_word(ours, theirs, source, translation)
        or _changed_numeral(source, translation)
        or Drift(reordered=_moved(ours, theirs))
    )


def _moved(ours: list[Figure], theirs: list[Figure]) -> bool:
    """A unit ties a number to its meaning, so only those with the same unit can be mixed up."""
    return any(
        reordered(*([f for f in side if f.unit == unit] for side in (ours, theirs)))
        for unit in {figure.unit for figure in ours}
    )


def reordered(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> bool:
    """Whether the things that both have equally often come in another order."""
    shared = {thing for thing, _ in Counter(ours).items() & Counter(theirs).items()}
    return [thing for thing in ours if thing in shared] != [t for t in theirs if t in shared]


def _values(found: Iterable[Figure]) -> list[str]:
    return [figure.value for figure in found]


def _typed(found: Iterable[Figure]) -> tuple[str, ...]:
    return tuple(figure.typed for figure in found)


def _beyond(found: list[Figure], others: list[Figure]) -> list[Figure]:
    return list((Counter(found) - Counter(others)).elements())


def _unspoken(
    found: list[Figure], spare: list[Figure], other: Wording
) -> tuple[list[Figure], list[Figure]]:
    """Both lists, less what `other` says partly in words: +1 as "add 1", 2d6 as "2 dice"."""
    left, spare = [], list(spare)
    for figure in found:
        bare = next((f for f in spare if f == replace(figure, sign="")), None)
        die = re.fullmatch(r"(\d+)d(\d+)", figure.value)
        # By the word before the number or, as German puts its verb last, by the whole text.
        if bare and figure.sign == (other.sign(bare.lead) or other.sign(other.text)):
            spare.remove(bare)
        elif die and _DICE.search(other.text):
            count, sides = parts = [Figure(part) for part in die.groups()]
            # A die is six-sided unless it is said to be another.
            if (count in spare or count.value in other.implied) and (
                sides in spare or sides.value in (*other.implied, "6")
            ):
                spare = _beyond(spare, parts)
            else:
                left.append(figure)
        else:
            left.append(figure)
    return left, spare


def _spelt(figure: Figure, other: Wording) -> bool:
    if figure.sign:
        # As a word beside such a verb: "add one" is +1.
        pairs = (Wording(" ".join(pair), other.language) for pair in pairwise(other.text.split()))
        return any(p.sign(p.text) == figure.sign and figure.value in p.implied for p in pairs)
    if figure.limit.strip("≥≤×"):
        return figure.limit + figure.value in ("÷2", "%50") and "1/2" in other.implied
    return figure.value in other.implied or set(figure.value.split("/")) <= set(other.implied)


def _changed_beside(
    ours: list[Figure], theirs: list[Figure], source: Wording, translation: Wording
) -> Drift:
    """The number is the same, and its limit, its unit, or the verb that signs it is another."""
    for figure in theirs:
        alike = [other for other in ours if other == figure]
        if _contradicts(figure.limit, [f.limit for f in alike]) or _contradicts(
            figure.unit, [f.unit for f in alike]
        ):
            return Drift(_typed(alike[:1]), _typed([figure]))
        verbs = [source.sign(f.lead) for f in alike if not f.sign]
        if _contradicts(translation.sign(figure.lead), verbs):
            was, now = (f'"{f.lead} {f.typed}"' for f in (alike[0], figure))
            return Drift((was,), (now,))
    return Drift()


def _contradicts(mark: str, wanted: list[str]) -> bool:
    return bool(mark and wanted) and all(other not in ("", mark) for other in wanted)


def _dropped_limit(
    ours: list[Figure], theirs: list[Figure], source: Wording, translation: Wording
) -> Drift:
    """5+ has become 5, or 50% has become 50, with no word that could make up for it."""

    def dropped(
        found: list[Figure], wording: Wording, others: list[Figure], other: Wording
    ) -> tuple[str, ...]:
        if any(figure.limit for figure in others) or other.language not in vocabulary.LANGUAGES:
            return ()
        open_end = _OPEN_SIGN.search(wording.text) and not _MAY_LIMIT.search(other.text)
        share = not _SHARES.search(other.text) and "1/2" not in other.implied
        return _typed(
            f for f in found if (share if f.limit == "%" else open_end and f.limit in set("≤≥<>"))
        )

    lost = dropped(ours, source, theirs, translation)
    return Drift(lost, dropped(theirs, translation, ours, source))


def _turned(source: Wording, translation: Wording) -> Drift:
    """3-1 is not 1-3, though 1-3 may become "1 a 3"."""
    ours, theirs = (
        set(re.findall(r"(\d+)-(\d+)", plain(side.text))) for side in (source, translation)
    )
    for first, second in sorted(ours - theirs):
        if (second, first) in theirs - ours:
            return Drift((f"{first}-{second}",), (f"{second}-{first}",))
    return Drift()


def _changed_word(
    ours: list[Figure], theirs: list[Figure], source: Wording, translation: Wording
) -> Drift:
    """Two has become three. One is also an article, so it takes a second sign to accuse it."""
    said, they_say = _all_numbers(ours, source), _all_numbers(theirs, translation)
    # Words that were copied are still in the source's language.
    gone = source.counted - {*they_say, *Wording(translation.text, source.language).implied}
    new = translation.counted - {*said, *Wording(source.text, translation.language).counted}
    new -= {"1", "6"} if _DICE.search(source.text) else {"1"}
    one = Figure("1")
    if gone - {"1"} and not new and they_say["1"] > said["1"]:
        new = {"1"}
    elif not gone and they_say["1"] < said["1"] and one not in theirs:
        gone = {"1"} if one in ours else source.counted & {"1"}
    if not (gone and new):
        return Drift()
    return Drift(tuple(sorted(gone)), tuple(sorted(new)))


def may_lack_one(source: Wording, translation: Wording) -> bool:
    """A 1 is gone, and each "a" that could stand for it may as well be one of the source's."""
    ours, theirs = list(source.figures()), list(translation.figures())
    gone = ours.count(Figure("1")) > theirs.count(Figure("1"))
    return gone and _all_numbers(ours, source)["1"] > _all_numbers(theirs, translation)["1"]


def _changed_numeral(source: Wording, translation: Wording) -> Drift:
    """III has become IV."""
    gone, new = lacked_numerals(source, translation), lacked_numerals(translation, source)
    return Drift(gone, new) if gone and new else Drift()


def lacked_numerals(wording: Wording, other: Wording) -> tuple[str, ...]:
    """The Roman numerals that the other has neither so, nor in digits, nor in words."""
    return tuple(
        numeral
        for numeral, count in Counter(wording.numerals).items()
        if count > _all_numbers(list(other.figures()), other)[_ROMAN[numeral]]
    )


def _all_numbers(found: list[Figure], wording: Wording) -> Counter[str]:
    return wording.implied + Counter(n for f in found for n in re.findall(r"\d+", f.value))
