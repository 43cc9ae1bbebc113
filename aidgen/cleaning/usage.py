"""What is usual in one document: its own words and pairs, over the language's and a glossary's."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from math import log
from operator import attrgetter

from aidgen.cleaning.lexicon import RARE, Lexicon, plural_of
from aidgen.cleaning.slips import LIKELY_SHAPES, misreadings
from aidgen.cleaning.words import FUNCTION, NUMBER, PREFIXES, STOP, SUFFIXES, Word, key_of, words_of

_GLOSSARY = 3e-4
_OWN_WEIGHT = 0.4
_AFTER_I = 1.5
# Above this share of misread words, a text is taken for a scan.
_SCANNED = 0.004
_ISE = re.compile(r"(?<=\w{3}[iy])[sz](?=(?:e[sdr]?|ers|ing|ations?)$)")
_ISE_ENDINGS = tuple(
    letter + ending
    for letter in "sz"
    for ending in ("e", "es", "ed", "er", "ers", "ing", "ation", "ations")
)


class Usage:
    def __init__(
        self,
        words: Sequence[Word],
        lexicon: Lexicon,
        glossary: Iterable[str],
        english: bool,
        noise: float | None = None,
    ) -> None:
        self.lexicon, self.english = lexicon, english
        self.terms = {w.key: w.text for term in glossary for w in words_of(term)}
        self.forms = Counter(map(attrgetter("text", "opens"), words))
        self.counts = Counter[str]()
        for (form, _), count in self.forms.items():
            self.counts[key_of(form)] += count
        self.pairs = Counter(map(attrgetter("before", "key"), words))
        last = [(word.key, STOP) for word in words if word.after == STOP]
        self.pairs.update(last)
        self.counts[STOP] = len(last)
        self._total = len(words) + self.counts[STOP] + 300
        rising = reversed(self.forms.most_common())
        self._forms = {key_of(form): form for (form, opens), _ in rising if not opens}
        self.general, self.knows = cache(self._general), cache(self._knows)
        self.share = cache(self._share)
        self.noise = self._misread_share(words) if noise is None else noise
        self.scanned = self.noise > _SCANNED

    def _general(self, key: str) -> float:
        """The word's share outside this document; 0 for a word that no list has."""
        if key in self.terms:
            return max(_GLOSSARY, self.lexicon.shares.get(key, 0))
        if share := self.lexicon.shares.get(key):
            return share
        if key in (STOP, NUMBER):
            return 0.05
        if self.english and key.endswith(_ISE_ENDINGS) and (match := _ISE.search(key)):
            other = key[: match.start()] + "sz".replace(match[0], "") + key[match.end() :]
            return self.lexicon.shares.get(other, 0.0)
        stem, mark, ending = key.rpartition("'")
        if mark and not self.english:
            return self.general(ending) / 30
        return self.general(stem) / 30 if ending in ("s", "d", "ll", "re", "ve") and stem else 0.0

    def _knows(self, key: str) -> bool:
        return self.general(key) > 0

    def is_staple(self, key: str) -> bool:
        """Whether any rule book is likely to use the word."""
        return self.general(key) >= 5e-5

    def follows_i(self, key: str) -> bool:
        """Whether the word is likely after "I", as a verb is."""
        return key.endswith("n't") or self.lexicon.affinity("i", key) > _AFTER_I

    def usual_form(self, key: str) -> str:
        """The word with the capitals that the glossary or the document gives it."""
        if key in FUNCTION:
            return "I" if key == "i" else key
        return self.terms.get(key) or self._forms.get(key, key)

    def _share(self, key: str, less: int = 0) -> float:
        own = max(self.counts[key] - less, 0) / self._total
        return _OWN_WEIGHT * own + (1 - _OWN_WEIGHT) * (self.general(key) or RARE)

    def fit(self, before: str, keys: Sequence[str], after: str, *, less: int = 0) -> float:
        """The log chance of these words between these neighbours.

        `less` of their occurrences are not counted: words must not vouch for themselves.
        """
        total, last, own = 0.0, before, 1
        for key in keys:
            total += self._step(last, key, own, less, less)
            last, own = key, less
        return total + self._step(last, after, less, 1, less) - log(self.share(after, 1))

    def _step(self, first: str, second: str, less_1: int, less_2: int, less: int) -> float:
        met, together = (
            self.counts.get(first, 0) - less_1,
            self.pairs.get((first, second), 0) - less,
        )
        expected = self.share(second, less_2) * self.lexicon.affinity(first, second)
        if met <= 0:
            return log(expected)
        trust = 12 + 1.5 * met
        return log(((together if together > 0 else 0) + trust * expected) / (met + trust))

    def derived(self, key: str, depth: int = 2) -> float:
        """The share to expect of a word that is made regularly from a known one."""
        if not self.english or not depth:
            return 0.0
        shares = [
            (self.general(stem) or self.derived(stem, depth - 1)) * rate
            for stem, rate in _stems(key)
            if len(stem) > 2 and stem not in FUNCTION
        ]
        return max(shares, default=0.0)

    def _misread_share(self, words: Sequence[Word]) -> float:
        """The share of words that are no words, but a scanner's likely slip away from one."""
        texts = Counter(w.text for w in words if not self.knows(w.key) and len(w.text) < 30)
        shares = self.lexicon.shares

        def is_likely(meant: str) -> bool:
            return shares.get(meant, 0) > (0 if self.counts[meant] else 1e-5)

        misread = sum(
            min(count, 2)
            for text, count in texts.items()
            if len(text) > 2
            and text[1:].islower()
            and not text[-1].isdigit()
            and any(map(is_likely, misreadings(text, LIKELY_SHAPES)))
        )
        # An i that is read as a capital makes no unknown word, and few authors write "it Is".
        capitals = sum(
            word.text in ("Is", "It", "In", "If") and last.text.islower() and word.before != STOP
            for last, word in pairwise(words)
        )
        misread += min(capitals, 3)
        # Names and foreign words are such a slip from a word by chance, and one proves nothing.
        by_chance = 1 + 0.07 * len(texts)
        # More than half of a scanner's slips are of other kinds.
        return 2.5 * max(misread - by_chance, 0) / (len(words) + 60)


def _stems(key: str) -> Iterable[tuple[str, float]]:
    if key.endswith("men"):
        yield key[:-2] + "an", 1.0
    for at in range(2, min(len(key) - 2, 8)):
        if key[:at] in PREFIXES and len(key) - at > 3:
            yield key[at:], 1e-3 if key[:at] in ("un", "re", "non") else 2e-5
    for at in range(max(len(key) - 7, 3), len(key)):
        stem, suffix = key[:at], key[at:]
        if suffix in ("s", "es"):
            if plural_of(stem) == key and not stem.endswith(("ed", "es", "ts", "ns", "rs")):
                yield stem, 0.03
        elif suffix in SUFFIXES and at > 3 and not (stem[-1] in "ey" and suffix[0] in "ei"):
            yield stem, 2e-5
            if suffix[0] in "aeio":
                yield stem + "e", 2e-5
                if stem[-1] == stem[-2] != "s":
                    yield stem[:-1], 2e-5
