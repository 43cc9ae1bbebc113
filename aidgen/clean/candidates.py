"""The words that a doubtful one may stand for."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from aidgen.clean.english import AFTER_I, FUNCTION, PREFIXES, SUFFIXES
from aidgen.clean.lexicon import plural_of
from aidgen.clean.slips import LIGATURES, Slips, misreadings, mistypings
from aidgen.clean.usage import Usage
from aidgen.clean.words import key_of

Reading = tuple[str, ...]

# Only words this common are sought more than one slip away; the cap also keeps the time linear.
_COMMON, _OWN = 25_000, 3_000
_LONGEST, _MOST = 40, 14
# The costs of a plural made with a bare s, as in "hexs", and of a PDF's "dierent".
_PLURAL, _LOST_LIGATURE = 5.0, 9.0


class Candidates:
    def __init__(self, usage: Usage) -> None:
        self.usage, self.slips = usage, Slips(usage.noise)
        own = [
            key
            for key, count in usage.counts.most_common(_OWN)
            if key.isalpha() and (usage.knows(key) or (count > 2 and len(key) > 3))
        ]
        self._own = dict.fromkeys([*own, *usage.terms])
        self._own_by_length = _by_length(list(self._own))
        self._common_by_length = _by_length(usage.lexicon.ranked[:_COMMON])
        self._found: dict[str, dict[Reading, float]] = {}

    def of(self, text: str) -> dict[Reading, float]:
        """Each reading of an unknown word, as one word or several, with the cost of the slip."""
        if text not in self._found:
            self._found[text] = self._search(text) if len(text) <= _LONGEST else {}
        return self._found[text]

    def _search(self, text: str) -> dict[Reading, float]:
        usage, key = self.usage, key_of(text)
        seen = text.replace("’", "'")
        seen = seen.lower() if seen.isupper() else seen
        near = {*mistypings(key, usage.lexicon.alphabet + "'")}
        for once in misreadings(seen):
            near.add(once.lower())
            if usage.scanned:
                near.update(map(str.lower, misreadings(once, likely=True)))
        near = (self._own.keys() & near) | (usage.lexicon.shares.keys() & near)
        far = set(self._within(key, self._common_by_length, 2) if len(key) > 4 else ())
        own = set(self._within(key, self._own_by_length, (len(key) > 2) + 1 + (len(key) > 6)))
        chosen = {
            word
            for found in (near, far - near - own, own - near)
            for word in sorted(found, key=lambda w: (-usage.share(w), w))[:_MOST]
        }
        # A word that no list has vouches for another only if the document uses it far more.
        often = 3 * usage.counts[key]
        readings: dict[Reading, float] = {
            (word,): self.slips.cost(seen, word)
            for word in sorted(chosen - {key})
            if usage.knows(word) or usage.counts[word] >= often
        }
        for parts in self._splits(key, 4):
            readings[parts] = self.slips.space + 4 * (len(parts) - 2)
        for at, ligature in product(range(len(key) + 1), LIGATURES):
            if usage.knows(whole := key[:at] + ligature + key[at:]):
                readings[whole,] = _LOST_LIGATURE
        if usage.english and key[-1] == "s" and usage.knows(plural := plural_of(key[:-1])):
            readings[plural,] = _PLURAL
        if usage.scanned and text[0] in "ILTl" and key[1:] in AFTER_I:
            readings["i", key[1:]] = self.slips.space
        return readings

    @staticmethod
    def _within(key: str, words: dict[int, list[str]], slips: int) -> Iterator[str]:
        for length in range(len(key) - min(slips, 2), len(key) + min(slips, 2) + 1):
            choices = words.get(length, [])
            found = process.extract(key, choices, scorer=OSA.distance, score_cutoff=slips, limit=50)
            yield from (word for word, _, _ in found)

    def _splits(self, key: str, most: int) -> Iterator[Reading]:
        for at in range(1, len(key)):
            head, tail = key[:at], key[at:]
            if self._stands_alone(head) and (head not in PREFIXES or head in FUNCTION):
                if self._stands_alone(tail) and (tail not in SUFFIXES or tail in FUNCTION):
                    yield head, tail
                elif most > 2 and len(tail) > 4:
                    yield from ((head, *rest) for rest in self._splits(tail, most - 1))

    def _stands_alone(self, key: str) -> bool:
        share = self.usage.general(key)
        return share > (5e-4 if len(key) < 3 else 1e-5 if len(key) == 3 else 0) or (
            len(key) > 2 and share > 0 and self.usage.counts[key] > 0
        )


def _by_length(words: list[str]) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for word in words:
        groups[len(word)].append(word)
    return groups
