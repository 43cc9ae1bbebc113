"""One block's notation in another language: its codes, its dice and its decimal marks."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from aidgen.translation import codes
from aidgen.translation.codes import Piece, Token, Vocabulary, joined
from aidgen.translation.language import Language

DECIMAL = re.compile(r"\d[.,]\d")
# What shows a number to be a quantity: a factor, a sign, odds or a unit.
_FACTOR_OR_ODDS = re.compile(r"(?:(?<![\w.,])[x×÷]|\d(?::| : ))$")
_SIGN = re.compile(r"(?<![\w.,)])(?<!\d )[-+−±]$")
_UNIT = rf"%|″|(?:{'|'.join(codes.UNITS)})\b"
_UNIT_OR_ODDS = re.compile(rf"(?: ?[-–] ?[\d.,]+)? ?(?:{_UNIT})|(?::| : )\d")
_INCHES = re.compile(r'(?: ?[-–] ?[\d.,]+)?["”]')
_OPEN_QUOTE = re.compile(r'(?<!\w)["“][^"”]*$')
_UNTOUCHED = re.compile(f"({codes.UNTOUCHED})")


@dataclass(frozen=True)
class Localiser:
    vocabulary: Vocabulary
    codes: Mapping[str, str]  # for the legend's keys, and for abbreviations
    dice: str
    source: Language
    target: Language

    def result(self, text: str) -> str:
        """A cell or a key that has no words."""
        if not codes.has_letters(text):
            return str(text)
        return "".join(map(self._token, self.vocabulary.scan(text, cell=True)))

    def figure(self, text: str) -> str:
        """Dice, an amount, or prose that is only signs and placeholders."""
        pieces = _UNTOUCHED.split(text)
        for n in range(0, len(pieces), 2):
            tokens = self.vocabulary.scan(pieces[n])
            pieces[n] = "".join(self._token(t) if t[0].kind == "die" else joined(t) for t in tokens)
        return "".join(pieces)

    def quantities(self, text: str, *, known: bool = False) -> str:
        """The text with this language's marks in each number that shows itself to be a quantity.

        12.10 may as well be a hex, a rule, a time or a date. With `known`, the text's place in its
        table has settled that.
        """

        def restyled(number: re.Match[str]) -> str:
            sure = known or self._is_quantity(number)
            return self.source.restyled(number[0], self.target) if sure else number[0]

        pieces = _UNTOUCHED.split(text)
        pieces[::2] = (self._amount.sub(restyled, piece) for piece in pieces[::2])
        return "".join(pieces)

    def _is_quantity(self, number: re.Match[str]) -> bool:
        before, after = number.string[: number.start()], number.string[number.end() :]
        return bool(
            _FACTOR_OR_ODDS.search(before)
            or _UNIT_OR_ODDS.match(after)
            or (_INCHES.match(after) and not _OPEN_QUOTE.search(before))
            or (_SIGN.search(before) and "," not in number[0])  # -4,3 is two rolls
            or all(mark in number[0] for mark in self.source.separators)
        )

    @cached_property
    def _amount(self) -> re.Pattern[str]:
        point, group = map(re.escape, self.source.separators)
        number = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?:{point}\d+)?|\d+{point}\d+"
        # Not 10.3.3, 1.17b, (6.3), or the list 101,102.
        never = r"(?<=\()[\d.]+\)|\d{3}(?:,\d{3})+(?!\.\d)"
        return re.compile(rf"(?<![\d.,§])(?<!§ )(?!{never})(?:{number})(?![.,]?\d|[a-l]\b(?!\.\w))")

    def within(self, source: str, translation: str) -> str:
        """The translation, with the codes and dice that it copied from the source localised."""
        ours = self._mentions(source)
        changes = {old: new for old, new in ours if old != new}
        text = self._amounts_copied(source, translation)
        if not changes:
            return text
        wanted = Counter(old for old, _ in ours)
        pieces = _UNTOUCHED.split(text)
        tokens = [self._tokens(piece) for piece in pieces[::2]]
        used = Counter(word for own in tokens for word, token in own if token)
        taken = {*self.codes.values(), *changes.values()}

        def localised(word: str, token: Token) -> str:
            if not token or token[0].kind == "die":
                return self._token(token) if token else word
            # A code that is another's localised form, or is there too often, may be meant as it is.
            sure = source == translation or (
                word not in taken and used[word] + used[changes.get(word, "")] <= wanted[word]
            )
            return changes.get(word, word) if sure else word

        pieces[::2] = ("".join(localised(*pair) for pair in own) for own in tokens)
        return "".join(pieces)

    def swapped_codes(self, source: str, shown: str) -> tuple[list[str], list[str]]:
        """The codes of the source that a translation lacks, and those that it has instead."""
        if not self.vocabulary.keys:
            return [], []
        wanted = {self._token(token) for _, token in self._tokens(source) if _is_code(token)}
        if not wanted:
            return [], []
        given = {word for word, _ in self._tokens(shown)}
        others = {self.result(run) for run in self._coded_runs} - set(codes.RUN.findall(source))
        lost = (code for code in wanted - given if codes.RUN.fullmatch(code) or code not in shown)
        return sorted(lost), sorted(given & others - wanted)

    def codes_in(self, text: str) -> list[str]:
        """The codes and abbreviations of a sentence, in their order."""
        tokens = self._tokens(_UNTOUCHED.sub(" ", text))
        known = {*self.codes.values(), *map(self.result, self._coded_runs)}
        return [
            word
            for word, token in tokens
            if _is_code(token) or codes.is_abbreviation(word) or (word in known and len(word) > 1)
        ]

    @cached_property
    def _coded_runs(self) -> list[str]:
        runs = (run for run in self.vocabulary.in_cells if len(run) > 1 and not run.islower())
        return [r for r in runs if _is_code(self.vocabulary.scan(r, cell=True)[0])]

    def _mentions(self, text: str) -> list[tuple[str, str]]:
        tokens = self._tokens(_UNTOUCHED.sub(" ", text))
        return [(word, self._token(token)) for word, token in tokens if token]

    def _tokens(self, text: str) -> list[tuple[str, Token]]:
        """The text in words, each with its token if it may be notation here."""
        found, at = [], 0
        for token in self.vocabulary.scan(text):
            word = joined(token)
            first = token[0]
            plain = first.kind == "other" or (first.kind == "letters" and word not in self.codes)
            notation = len(token) > 1 or not plain
            found.append((word, token if notation and _stands_out(word, token, text, at) else ()))
            at += len(word)
        return found

    def _amounts_copied(self, source: str, translation: str) -> str:
        """In a sentence, 6.3 may be a rule. Only what is plainly an amount is changed."""
        for match in self._amount.finditer(source) if DECIMAL.search(source) else ():
            alone = re.compile(rf"(?<![\d.,]){re.escape(match[0])}(?![.,]?\d)")
            if all(map(self._is_quantity, alone.finditer(source))):
                translation = alone.sub(self.source.restyled(match[0], self.target), translation)
        return translation

    def _token(self, token: Token) -> str:
        return "".join(map(self._piece, token))

    def _piece(self, piece: Piece) -> str:
        if piece.kind == "die" and piece.key.lower() != self.dice.lower():
            return piece.text.replace(piece.key, self.dice, 1)
        if piece.kind == "code" and self.codes.get(piece.key, piece.key) != piece.key:
            numbers = iter(piece.numbers)
            return re.sub("#", lambda _: next(numbers, "#"), self.codes[piece.key])
        return self.codes.get(piece.text, piece.text) if piece.kind == "letters" else piece.text


def are_quantities(header: str, cells: Sequence[str]) -> bool:
    """Whether a column's header gives a unit, or it has 0.5 and counts in halves or quarters."""
    if re.search(rf'[(\[] ?(?:{_UNIT}|") ?[)\]]', header):
        return True
    dotted = [number for cell in cells for number in re.findall(r"\d+(?:[.,]\d+)+", cell)]
    quarters = all(re.fullmatch(r"\d[.,][27]?5", number) for number in dotted)
    return quarters and any(number.startswith("0") for number in dotted)


def _is_code(token: Token) -> bool:
    return any(piece.kind == "code" and not codes.is_word(piece.key) for piece in token)


def _stands_out(word: str, token: Token, text: str, at: int) -> bool:
    """Whether this can be taken for notation in a sentence, where A and "in" are also words."""
    if token[0].kind == "code" and codes.is_word(token[0].key) and not word.isupper():
        return False
    if not word.isalpha():
        # Within a name such as T-26B, the letters are no abbreviation.
        return (token[0].kind != "letters" and not text[:at].endswith("-")) or _is_code(token)
    if word.islower() and word not in codes.UNITS:
        return text[at - 1 : at] in tuple('"“„«*(') and not text[at + len(word) :].startswith(" ")
    opens = re.search(r"(?:^|[.!?:\n-])[\s*]*$", text[max(at - 6, 0) : at])
    return len(word) > 1 or not (opens or text[at + 1 : at + 2] in ("-", "'", "’"))
