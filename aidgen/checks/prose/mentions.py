"""A sentence as mentions: each number with its sign, limit, unit and nearby terms."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from aidgen.checks.prose.terms import RULE, Terms, rule_terms
from aidgen.notation import number_words, vocabulary
from aidgen.notation.vocabulary import Sense
from aidgen.notation.wording import (
    DICE,
    FACTORS,
    LETTER,
    SIDE_WORDS,
    SIDES,
    Figure,
    Wording,
    measure_at,
)
from aidgen.notation.words import points_to_a_rule

# `low` and `high` are the ends of a band or of odds; `dice` and `sides` are the two of `2d6`.
Shape = Literal["plain", "low", "high", "dice", "sides", "factor", "ordinal"]
Aspect = Literal["figure", "sign", "limit", "unit"]

REACH = 40  # words: a run-on sentence says nothing about a number that is further off

_NUMERALS = "〇零一二两兩三四五六七八九十半倍"
WORD = f"[{LETTER}]+|[ァ-ヺー]+|[{_NUMERALS}]+"
_TOKEN = re.compile(
    rf"(?P<word>{WORD})|(?P<wide>(?:(?![{_NUMERALS}])[一-鿿])+)"
    r"|(?P<other>[^\W\d_ぁ-ゖ]+)|(?P<pause>[,;:()、。]|\.(?= [^a-z])| - )"
)
_ORDINAL = re.compile(r"(?:st|nd|rd|th|[oa°]|er?|ème|-?[йяе])\b")
_GAPS = {",": 2.5, "、": 2.5, ":": 0, "(": 0.5, ")": 1.5, ";": 5}  # as so many words
_PAUSE, _NUMBER_GAP, _FUNCTION_GAP = 3, 1.5, 0.4
_LONGEST_NUMBER = 12


@dataclass(frozen=True, eq=False)
class Mention:
    """A `loose` one is a word that need not be a number, such as "a" or "second"; or, on a
    card, a figure that only one of the same thing can contradict."""

    value: Fraction
    typed: str
    shape: Shape = "plain"
    sign: str = ""
    side: str = ""
    limit: str = ""
    measure: str = ""  # a unit of length or weight
    loose: bool = False
    spelt: bool = False
    lead: str = ""  # the term right before it: "turn 3"
    after: str = ""  # the word that leads it in, which may be a little one
    nouns: tuple[str, ...] = ()  # the terms right after it: "3 enemy hexes"
    kinds: tuple[str, ...] = ()  # what its key says that it counts: a `shift`, columns
    ahead: tuple[str, ...] = ()  # those of the next few words: "3 rounds of a turn"
    near: Mapping[str, float] = field(default_factory=dict)  # how far off each term is, in words
    own: frozenset[str] = frozenset()  # the terms that no other figure of the sentence is nearer to
    rank: tuple[int, int] = (0, 0)  # it is the first of two figures, say
    pattern: str = ""  # finds its digits or its word in the sentence as it was typed
    repeat: int = 0  # how often that is found before it

    @property
    def gist(self) -> dict[Aspect, Hashable]:
        """What a slip could change."""
        sign, unit = (self.sign, self.side), self.measure or self.nouns[:1]
        return {"figure": self.value, "sign": sign, "limit": self.limit, "unit": unit}

    @property
    def edge(self) -> Fraction | None:
        """Where a limit cuts the numbers: "at least 4" and "more than 3" are one rule."""
        limit = self.limit or {"low": "≥", "high": "≤"}.get(self.shape)
        return self.value + Fraction(-1 if limit in "≥<" else 1, 2) if limit else None


class _Token(NamedTuple):
    start: int
    end: int
    text: str
    terms: tuple[str, ...] = ()
    gap: float = 1
    is_pause: bool = False
    mention: Mention | None = None


@dataclass(frozen=True, eq=False)
class Reader(Terms):
    """Reads whole sentences, and remembers each."""

    dice: str = "d"
    _terms: dict[str, set[str]] = field(default_factory=dict, repr=False)
    _mentions: dict[str, list[Mention]] = field(default_factory=dict, repr=False)

    def terms(self, text: str) -> set[str]:
        """Quick, for a whole book: it takes no account of what each number is."""
        if text not in self._terms:
            self._terms[text] = self._read_terms(text)
        return self._terms[text]

    def mentions(self, text: str) -> list[Mention]:
        if text not in self._mentions:
            self._mentions[text] = self._read_mentions(text)
        return [copy(mention) for mention in self._mentions[text]]

    def _read_terms(self, text: str) -> set[str]:
        found = {term for token in self._words(text) for term in token.terms}
        found.update(f"={number}" for number in re.findall(r"(?<![\d.])\d+(?!\.?\d)", text))
        return found | {rule_terms(number)[0] for number in re.findall(RULE, text)}

    def _read_mentions(self, text: str) -> list[Mention]:
        wording = Wording(text, self.language, dice=self.dice)
        spelt = wording.spelt()
        tokens = self._tokens(wording, spelt)
        places = [n for n, token in enumerate(tokens) if token.mention]
        if not places:
            return []
        limits = {b.at: b.signs for b in wording.bounds() if len(b.signs) == 1}
        shapes = self._ends(tokens, places, spelt)
        found: list[Mention] = []
        for n in places:
            own = self._in_context(tokens, n, spelt)
            if n in shapes:
                # "Turn" leads both ends of "turns 3-5".
                own = replace(
                    own, shape=shapes[n], lead=own.lead if shapes[n] == "low" else found[-1].lead
                )
            elif limit := limits.get(tokens[n].start):
                own = replace(own, limit=limit)
            elif found and self._continues(tokens[places[len(found) - 1] : n], found[-1], own):
                last = found[-1]
                limit = own.limit or last.limit
                own = replace(own, limit=limit, nouns=last.nouns, measure=last.measure)
            found.append(_elided(own, found))
        return _shared_out(found)

    def _continues(self, between: Sequence[_Token], last: Mention, own: Mention) -> bool:
        """As the 2 does in "at most 3 columns in attack and 2 in defense", or "3 cm, not 2"."""
        is_bare = not (own.nouns or own.loose or own.measure) and own.shape == last.shape
        is_denied = vocabulary.says(between[-1].text.lower(), "not", self.language)
        return is_bare and not last.loose and (is_denied or self._is_joint(between[-1]))

    def _is_joint(self, token: _Token) -> bool:
        joints = vocabulary.words_for("or", language=self.language)
        return bool(re.fullmatch(joints, token.text.lower()))

    def _words(self, text: str) -> Iterator[_Token]:
        for found in _TOKEN.finditer(text):
            word = found[0]
            if found["pause"]:
                yield _Token(*found.span(), word, gap=_GAPS.get(word, _PAUSE), is_pause=True)
            elif found["wide"]:
                # With no spaces to go by, each pair of characters serves as a word.
                for n in range(max(len(word) - 1, 1)):
                    pair, at = word[n : n + 2], found.start() + n
                    yield _Token(at, at + len(pair), pair, (pair,), 0.6)
            else:
                terms = self.of_word(word)
                yield _Token(*found.span(), word, terms, 1 if terms else _FUNCTION_GAP)

    def _tokens(self, wording: Wording, spelt: str) -> list[_Token]:
        tokens = [token for figure in wording.figures() for token in _numbers(figure, spelt)]
        taken = {at for token in tokens for at in range(token.start, token.end)}
        for token in self._words(spelt):
            if token.start in taken:
                continue
            if mention := number_word(token.text.lower(), self.language):
                terms = token.terms if mention.loose else (f"={mention.value}",)
                if not mention.loose and (unit := measure_at(spelt, token.end)):
                    mention = replace(mention, measure=unit[0], typed=mention.typed + unit[1])
                token = token._replace(mention=mention, terms=terms)
            tokens.append(token)
        tokens.sort(key=lambda token: token.start)
        # The "and" before a figure begins that figure's clause, as a comma would.
        for n, (token, following) in enumerate(pairwise(tokens)):
            if following.mention and not following.mention.loose and self._is_joint(token):
                tokens[n] = token._replace(gap=_GAPS[","])
        joined: list[_Token] = []
        for token in tokens:
            touches = joined and spelt[joined[-1].end : token.start].strip(" +-") == ""
            joined[-1:] = (
                self._joined(joined[-1], token, spelt) if touches else [*joined[-1:], token]
            )
        return joined

    def _joined(self, first: _Token, second: _Token, spelt: str) -> list[_Token]:
        """Two words may be one number: "twenty-five", "two thirds", "one half", "a 4"."""
        ours, theirs = first.mention, second.mention
        if not ours or not ours.spelt or ours.shape != "plain":
            return [first, second]
        word, typed = second.text.lower(), f"{first.text} {second.text}"
        # "A third unit" is one more unit.
        following = re.match(rf" ([{LETTER}]+)", spelt[second.end : second.end + 20])
        is_ordinal = ours.loose and following and self.of_word(following[1])
        parts = None if is_ordinal else number_words.parts_of(word, self.language)
        if parts:
            whole = Mention(ours.value / parts, typed, "factor", spelt=True)
        elif not theirs or theirs.loose:
            return [first, second]
        elif ours.value == 1 and (ours.loose or theirs.shape == "factor"):
            return [first._replace(mention=None, terms=()), second]
        elif theirs.spelt and (theirs.value == 100 or theirs.value < 10 < 20 <= ours.value):
            value = ours.value * 100 if theirs.value == 100 else ours.value + theirs.value
            whole = Mention(
                value, f"{first.text} {theirs.typed}", measure=theirs.measure, spelt=True
            )
        else:
            return [first, second]
        return [_Token(first.start, second.end, typed, (f"={whole.value}",), mention=whole)]

    def _ends(self, tokens: Sequence[_Token], places: list[int], spelt: str) -> dict[int, Shape]:
        """The first and the last number of `1-3`, `4 to 6`, `3:1` and `1, 2 or 3`."""
        joins = vocabulary.words_for("to", "against", language=self.language)
        lists = vocabulary.words_for("or", language=self.language)
        shapes: dict[int, Shape] = {}
        for m, n in pairwise(places):
            first, second = tokens[m].mention, tokens[n].mention
            if not first or not second or {first.shape, second.shape} != {"plain"} or second.loose:
                continue
            between = spelt[tokens[m].end : tokens[n].start].lower().rstrip("+")
            is_band = re.fullmatch(rf"[:/]|-| [-:/] | ?(?:~|{joins}) ?-?", between)
            is_list = re.fullmatch(rf"(?:,|,? ?{lists}) ?", between)
            if not first.loose and (is_band or (is_list and second.value == first.value + 1)):
                shapes[m], shapes[n] = "plain" if m in shapes else "low", "high"
        return shapes

    def _in_context(self, tokens: Sequence[_Token], n: int, spelt: str) -> Mention:
        token = tokens[n]
        assert token.mention
        own, before, after = token.mention, tokens[max(n - REACH, 0) : n][::-1], tokens[n + 1 :]
        back, ahead = _clause(before), _clause(after[:REACH])
        nouns = _nouns(tokens[n : n + 5], spelt)
        # A dash after "by" or "of" parts nothing: it is a minus, set apart from its figure.
        is_minus = len(before) > 1 and before[0].text == " - " and before[1].gap == _FUNCTION_GAP
        sign = own.sign or ("-" if is_minus else self._sign(back, ahead))
        lead_up = back[:1] if back and back[0].terms else back[:2]
        words = " ".join(one.text for one in (*lead_up, *ahead[:5])).lower()
        sides = [side for side in SIDES if re.search(SIDE_WORDS[side], words)]
        is_dice = bool(ahead and DICE.search(ahead[0].text)) and not own.sign
        typed = own.typed + f" {ahead[0].text}" if nouns and ahead else own.typed
        kind = f"[{LETTER}]" if own.spelt else r"\d"
        pattern = f"(?<!{kind}){re.escape(spelt[token.start : token.end])}(?!{kind})"
        return replace(
            own,
            typed=own.typed if own.measure or own.shape in ("dice", "sides") else typed,
            shape="dice" if is_dice and own.shape == "plain" else own.shape,
            sign=sign,
            side=own.side or (sides[0] if len(sides) == 1 else ""),
            lead=back[0].terms[-1] if back and back[0].terms else "",
            after=lead_up[-1].text.lower() if lead_up else "",
            pattern=pattern,
            repeat=len(re.findall(pattern, spelt[: token.start], re.I)),
            nouns=nouns,
            ahead=tuple(term for one in ahead[:4] for term in one.terms),
            near=_distances(before, after[:REACH]),
        )

    def _sign(self, back: Sequence[_Token], ahead: Sequence[_Token]) -> str:
        """By the nearest verb before the number, or else a word soon after: "1 is added"."""
        if back and vocabulary.says(back[0].text.lower(), "to", self.language):
            return ""  # "lowered to 2" is no -2
        near = (
            takewhile(lambda one: not self._is_joint(one), own) for own in (back[:5], ahead[:3])
        )
        signs = (_sign_word(token.text.lower(), self.language) for own in near for token in own)
        return next(filter(None, signs), "")


def _numbers(figure: Figure, spelt: str) -> Iterator[_Token]:
    start, end = figure.span
    text, before = spelt[start:end], spelt[max(start - 12, 0) : start]
    if not text[-1:].isdigit() or len(text) > _LONGEST_NUMBER:
        return
    bracketed = before.endswith(("(", "[")) and spelt[end : end + 1] in ")]"
    lettered = re.match(r"[a-z]\b", spelt[end : end + 2]) and not figure.unit
    if points_to_a_rule(before) or text.count(".") > 1 or ("." in text and (bracketed or lettered)):
        yield _Token(start, end, text, (rule_terms(text)[0],))
        return
    side = figure.unit if figure.unit in SIDES else ""
    base = Mention(
        Fraction(0),
        figure.typed,
        sign=figure.sign.strip("±"),
        side=side,
        limit="".join(sign for sign in figure.limit if sign in "≥≤<>")[:1],
        measure="" if side else figure.unit,
    )
    pieces = list(re.finditer(r"\d+(?:\.\d+)?", text))
    values = [Fraction(piece[0]) for piece in pieces]
    parts: list[tuple[int, int, Fraction, Shape]]
    if ending := _ORDINAL.match(spelt, end) if text.isdigit() else None:
        base = replace(base, typed=base.typed + ending[0])
        parts = [(0, ending.end() - start, values[0], "ordinal")]
    elif "d" in text:
        at, count = text.index("d"), values[0] if len(values) > 1 else Fraction(1)
        parts = [(0, at, count, "dice"), (at, len(text), values[-1], "sides")]
    elif "/" in text and values[0] < values[1]:
        parts = [(0, len(text), values[0] / values[1], "factor")]
    elif "%" in figure.limit:
        parts = [(0, len(text), values[0] / 100, "factor")]
    elif "×" in figure.limit or ("÷" in figure.limit and values[0]):
        parts = [(0, len(text), values[0] if "×" in figure.limit else 1 / values[0], "factor")]
    else:
        parts = [(*piece.span(), Fraction(piece[0]), "plain") for piece in pieces]
    for first, last, value, shape in parts:
        terms = () if shape in ("dice", "sides") else (f"={value}",)
        mention = replace(base, value=value, shape=shape)
        yield _Token(start + first, start + last, text, terms, _NUMBER_GAP, mention=mention)


@lru_cache(maxsize=65536)
def number_word(word: str, language: str) -> Mention | None:
    for factor, sense in FACTORS.items():
        if re.fullmatch(vocabulary.words_for(sense, language=language), word):
            return Mention(Fraction(factor), word, "factor", spelt=True)
    if larger := number_words.larger_number(word, language):
        return Mention(Fraction(larger), word, spelt=True)
    if counted := number_words.counted(word, language):
        return Mention(Fraction(max(counted)), word, spelt=True)
    if implied := number_words.implied(word, language):
        return Mention(Fraction(max(implied)), word, loose=True, spelt=True)
    return None


@lru_cache(maxsize=65536)
def _sign_word(word: str, language: str) -> str:
    senses: dict[Sense, str] = {"plus": "+", "raised": "+", "minus": "-", "lowered": "-"}
    return next((s for sense, s in senses.items() if vocabulary.says(word, sense, language)), "")


def _elided(own: Mention, before: Sequence[Mention]) -> Mention:
    """In "Red draws 4 cards and Blue draws only 2", both count cards, as one verb leads them in."""
    if own.nouns or own.loose or own.measure or own.shape != "plain":
        return own
    for one in reversed(before):
        if (
            own.after
            and one.after == own.after
            and one.shape in ("plain", "dice")
            and not one.loose
        ):
            return replace(own, nouns=one.nouns, measure=one.measure, shape=one.shape)
    return own


def _shared_out(mentions: Sequence[Mention]) -> list[Mention]:
    """Each word of a sentence belongs to the nearest figure. The ends of a band share theirs."""
    firm = [one for one in mentions if not one.loose and one.shape != "ordinal"]
    nearest: dict[str, float] = {}
    for mention in firm:
        nearest |= {t: min(far, nearest.get(t, far)) for t, far in mention.near.items()}
    ranks = {mention: (n, len(firm)) for n, mention in enumerate(firm, 1)}

    def own(mention: Mention) -> frozenset[str]:
        slack = 0 if mention.shape in ("plain", "factor") else _NUMBER_GAP + 1
        near = mention.near.items()
        return frozenset(t for t, far in near if t[0] != "=" and far <= nearest.get(t, far) + slack)

    return [replace(one, own=own(one), rank=ranks.get(one, (0, 0))) for one in mentions]


def _clause(tokens: Iterable[_Token]) -> list[_Token]:
    """The tokens as far as a pause or another number."""
    own = []
    for token in tokens:
        if token.is_pause or (token.mention and not token.mention.loose):
            break
        own.append(token)
    return own


def _nouns(tokens: Sequence[_Token], spelt: str) -> tuple[str, ...]:
    """The terms that follow the first token with no other word or sign between."""
    nouns: list[str] = []
    for last, token in pairwise(tokens):
        between = spelt[last.end : token.start]
        if token.mention and not token.mention.loose:
            # Both ends of "1-3 hexes" count hexes, and "two 8th Army units" are units.
            if nouns or not (between == "-" or token.mention.shape == "ordinal"):
                break
        elif not token.terms or not re.fullmatch(r"[-+≥≤%]? ?", between):
            break
        else:
            nouns += token.terms
    return tuple(nouns)


def _distances(*ways: Sequence[_Token]) -> dict[str, float]:
    near: dict[str, float] = {}
    for tokens in ways:
        distance = 0.0
        for token in tokens:
            for term in token.terms:
                near[term] = min(distance, near.get(term, distance))
            distance += token.gap
    return near
