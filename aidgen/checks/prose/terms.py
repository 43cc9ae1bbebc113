"""The terms by which a sentence finds its passage, whatever its words' endings and abbreviations.

A term is the stem of a word, a number such as `=5`, or a rule's number such as `§10.3`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from aidgen.notation import number_words
from aidgen.notation.wording import (
    LETTER,
    SIDE_WORDS,
)
from aidgen.notation.words import abbreviations, function_words, stem

RULE = r"\d+(?:\.\d+)+[a-z]?"
_ABBREVIATION = re.compile(r"\b[A-ZА-Я][A-Za-zА-Я]{0,2}[A-ZА-Я](?=s?\b)")
_SIDE = re.compile("|".join(SIDE_WORDS.values()))
_SHORTEST_SLIP = 5  # letters; a shorter word is too often another word
_LONGEST_WORD = 40


def rule_terms(number: str) -> list[str]:
    """A rule lies within its section: 10.3.3 is also 10.3 and 10."""
    parts = re.findall(r"\d+", number)
    return [f"§{'.'.join(parts[:n])}" for n in range(len(parts), 0, -1)]


@dataclass(frozen=True, eq=False)
class Terms:
    """Those of one language. `texts` show what its abbreviations stand for."""

    language: str
    texts: Sequence[str] = ()

    @cached_property
    def _expansions(self) -> dict[str, tuple[str, ...]]:
        """For MP, the words with those initials that the texts use most: "movement points"."""
        short = {found.lower() for text in self.texts for found in _ABBREVIATION.findall(text)}
        skipped = function_words(self.language)
        uses: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        for text in self.texts if short else ():
            for clause in re.finditer(rf"[{LETTER}]+(?:[ -][{LETTER}]+)+", text):
                words = re.split("[ -]", clause[0].lower())
                initials = "".join(word[0] for word in words)
                for start, length in ((s, n) for n in (2, 3, 4) for s in range(len(words) - n + 1)):
                    if (name := initials[start : start + length]) not in short:
                        continue
                    own = words[start : start + length]
                    if skipped.isdisjoint((own[0], own[-1])) and short.isdisjoint(own):
                        ends = start + length == len(words)
                        defines = ends and text[clause.end() :][:7].lower().startswith(f" ({name}")
                        terms = tuple(stem(w, self.language) for w in own if w not in skipped)
                        before = words[start - 1] if start else text[: clause.start()][-2:-1]
                        counts = before.isdigit() or number_words.counted(before, self.language)
                        uses[name][terms] += 1000 if defines else 2 if counts else 1
        best = {name: counts.most_common(1)[0] for name, counts in uses.items()}
        usual = {
            name: tuple(stem(word, self.language) for word in words.split())
            for name, words in abbreviations(self.language).items()
        }
        return usual | {name: terms for name, (terms, count) in best.items() if count > 1}

    @cached_property
    def _misspelt(self) -> dict[str, str]:
        """A word that stands once and lacks one letter of a commoner one is taken for that."""
        uses = Counter(w for text in self.texts for w in re.findall(f"[{LETTER}]+", text.lower()))
        return {
            slip: word
            for word, count in reversed(uses.most_common())
            if count > 1 and _SHORTEST_SLIP < len(word) < _LONGEST_WORD
            for slip in (word[:n] + word[n + 1 :] for n in range(1, len(word) - 1))
            if uses[slip] == 1
        }

    def of_word(self, word: str) -> tuple[str, ...]:
        lower = word.lower()
        if _ABBREVIATION.match(word):
            name = lower.removesuffix("s") if word.endswith("s") else lower
            if name in self._expansions:
                return self._expansions[name]
        # "Left" is part of a figure's value, and so must not help to find its passage.
        if not word or lower in function_words(self.language) or _SIDE.match(lower):
            return ()
        return (stem(self._misspelt.get(lower, lower), self.language),)

    def counted_things(self, text: str) -> Iterator[str]:
        """The terms that follow a number alone, or in the plural, as a unit does."""
        number = rf"(?:(?<!\d\.)\d|{number_words.cardinals(self.language)})[ -]?"
        for found in re.finditer(rf"(?i){number}(?=([{LETTER}]+)(?: ([{LETTER}]+))?)", text):
            terms, more = (self.of_word(word or "") for word in found.groups())
            is_whole = not more or len(terms) > 1 or terms + more in self._expansions.values()
            is_word = len(found[1]) > 2 or (len(found[1]) == 2 and found[1].isupper())
            if terms and is_word and (is_whole or found[1].endswith("s")):
                yield terms[0]
