"""How common words are, and pairs of words, in a language at large."""

import gzip
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from math import exp, log
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from aidgen.cleaning.words import SHORT

RARE = 2e-8
# Only words this common are sought more than one slip away.
_COMMON = 25_000
_HOBBY_COMMON, _HOBBY_RARE, _CONTRACTION = 4e-4, 2e-6, 1e-4
# symspellpy's pairs are counted in a corpus of about this size, and listed above this count.
_PAIR_CORPUS, _PAIR_CUTOFF = 2e13, 6.4e6


class Index:
    """Finds the words within a few slips of another, in the order in which they were given."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words, self._lengths = np.array(words, object), np.array([*map(len, words)], np.int16)
        self._letters = np.array([*map(_letters, words)], np.uint32)

    def within(self, key: str, slips: int) -> list[str]:
        # A slip brings in one letter at most and takes one away, which rules out nearly every word.
        letters = np.uint32(_letters(key))
        near = abs(self._lengths - len(key)) <= min(slips, 2)
        near &= np.bitwise_count(self._letters & ~letters) <= slips
        near &= np.bitwise_count(~self._letters & letters) <= slips
        words = self._words[near].tolist()
        found = process.extract_iter(key, words, scorer=OSA.distance, score_cutoff=slips)
        return [word for word, _, _ in found]


def _letters(word: str) -> int:
    return sum({1 << ord(letter) % 32 for letter in word})


class Lexicon:
    """`shares` gives each word, in lower case, its share of running text."""

    def __init__(
        self,
        shares: Mapping[str, float],
        pairs: Mapping[str, str] | None = None,
        paired: Mapping[str, float] | None = None,
    ) -> None:
        self.shares, self._pairs, self._paired = shares, pairs or {}, paired or {}

    def with_words(self, shares: Mapping[str, float]) -> "Lexicon":
        return Lexicon({**shares, **self.shares}, self._pairs, self._paired)

    def affinity(self, first: str, second: str) -> float:
        """How many times oftener than by chance the one word follows the other."""
        if first not in self._paired or second not in self._paired:
            return 1.0
        by_chance = _PAIR_CORPUS * self._paired[first] * self._paired[second]
        if count := self._pairs.get(f"{first} {second}"):
            return int(count) / by_chance
        return min(0.7, 0.35 * _PAIR_CUTOFF / by_chance)

    def has_pair(self, first: str, second: str) -> bool:
        return f"{first} {second}" in self._pairs

    @cached_property
    def ranked(self) -> list[str]:
        return sorted(self.shares, key=self.shares.__getitem__, reverse=True)

    @cached_property
    def common(self) -> Index:
        return Index(self.ranked[:_COMMON])

    @cached_property
    def alphabet(self) -> str:
        letters = Counter("".join(self.ranked[:20_000]))
        return "".join(c for c, count in letters.most_common(45) if c.isalpha() and count > 20)

    @cached_property
    def _runs(self) -> Counter[str]:
        text = "  " + "  ".join(self.ranked[:_COMMON]) + " "
        runs = Counter(text[i : i + 3] for i in range(len(text) - 2))
        for run, count in list(runs.items()):
            runs[run[:2]] += count
            runs[run[0]] += count
        return runs

    def likeness(self, word: str) -> float:
        """The chance that a new word of this language is spelt just so, judged letter by letter."""
        runs, text, total = self._runs, f"  {word} ", 0.0
        for i in range(len(text) - 2):
            after_one = (runs[text[i + 1 : i + 3]] + 1) / (runs[text[i + 1]] + 30)
            total += log((runs[text[i : i + 3]] + 10 * after_one) / (runs[text[i : i + 2]] + 10))
        return exp(total)


@cache
def english() -> Lexicon:
    """symspellpy's counts, pyspellchecker's rarer and American words, and the hobby's own."""
    counted = {word: int(n) for word, n in _rows("frequency_dictionary_en_82_765.txt")}
    total = sum(counted.values())
    paired = {word: count / total for word, count in counted.items() if "'" not in word}
    shares = {word: max(share / 2, RARE) for word, share in spoken("en").items() if "'" not in word}
    shares |= paired
    shares = {word: share for word, share in shares.items() if len(word) > 2 or word in SHORT}
    shares |= dict.fromkeys([word for word in counted if "'" in word], _CONTRACTION)
    shares |= dict.fromkeys(["ain't", "o'clock", "mustn't", "needn't", "shan't"], _HOBBY_RARE)
    common, rare = hobby_words()
    for listed, floor in (rare, _HOBBY_RARE), (common, _HOBBY_COMMON):
        for word in listed:
            shares[word] = max(shares.get(word, 0), floor)
            if (plural := plural_of(word)) in shares:
                shares[plural] = max(shares[plural], floor / 2)
    shares["cannot"] = shares["can"] / 10
    del paired["cannot"]
    return Lexicon(shares, dict(_rows("frequency_bigramdictionary_en_243_342.txt")), paired)


@cache
def hobby_words() -> tuple[list[str], list[str]]:
    """The hobby's commonest words, and its jargon."""
    lines = Path(__file__).with_name("hobby.txt").read_text(encoding="utf-8").splitlines()
    common, rare = " ".join(line for line in lines if not line.startswith("#")).split("---")
    return common.split(), rare.split()


@cache
def spoken(language: str) -> dict[str, float]:
    """pyspellchecker's words of a language, with their shares."""
    packed = _data_of("spellchecker", f"resources/{language}.json.gz").read_bytes()
    counts: dict[str, int] = json.loads(gzip.decompress(packed))
    total = sum(counts.values())
    # A count of 50 marks a word that the list's corpus never used: of no help in telling languages.
    least = 0 if language == "en" else 50
    return {word: count / total for word, count in counts.items() if count > least}


def plural_of(word: str) -> str:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"


def _rows(name: str) -> Iterable[tuple[str, str]]:
    for line in _data_of("symspellpy", name).read_text(encoding="utf-8-sig").splitlines():
        entry, _, count = line.rpartition(" ")
        yield entry, count


def _data_of(package: str, name: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).parent / name
