"""Good words in the wrong place: `form the hex`, `loose a step`.

In typed text they are only doubted. A scan's are mended too, if the two words look alike.
"""

import re
from collections.abc import Iterable, Iterator
from math import log

from aidgen.clean.draft import Edit
from aidgen.clean.slips import Slips, misreadings, mistypings
from aidgen.clean.usage import Usage
from aidgen.clean.words import CONFUSED, FUNCTION, NEGATIONS, NUMBERS, SHORT, STOP, Word, cased_like

# By how much, in logarithms, another word must beat a rare word or a common one to replace it.
_MEND_RARE, _MEND_COMMON, _DOUBT = 1.5, 3.2, 0.5
_CONFUSION, _TYPO = 4.0, 8.0
_COMMON = 2e-5

Rival = tuple[str, float, bool]


class RealWords:
    def __init__(self, text: str, usage: Usage) -> None:
        self.text, self.usage, self.slips = text, usage, Slips(usage.noise)
        self._rivals: dict[str, list[Rival]] = {}

    def verdicts(self, words: Iterable[Word]) -> Iterator[Edit]:
        usage = self.usage
        for word in words:
            if word.in_table or (len(word.key) < 3 and word.key not in SHORT):
                continue
            if word.key in usage.terms or not usage.knows(word.key) or not word.text[1:].islower():
                continue
            prefix = self.text.startswith("-", word.end)
            if not prefix and (word.before != STOP or word.after != STOP):
                yield from filter(None, [self._judge(word) or self._miscased(word)])

    def _judge(self, word: Word) -> Edit | None:
        usage, rivals = self.usage, self._rivals_of(word.text)
        if not rivals:
            return None
        count, rare = usage.counts[word.key], usage.general(word.key) < _COMMON
        # A scanner repeats its mistakes, so a rare word is not vouched for by recurring.
        repeated = rare and any(alike and usage.counts[key] >= count for key, _, alike in rivals)
        own = usage.fit(word.before, [word.key], word.after, less=count if repeated else 1)
        if not rare and own > log(usage.share(word.key, 1)) + 1.5:
            return None
        lead, rival, alike = max(
            (usage.fit(word.before, [rival], word.after) - cost - own, rival, alike)
            for rival, cost, alike in rivals
        )
        keeps_case = rival[0] == word.key[0] or word.opens
        now = cased_like(word.text, rival) if keeps_case else usage.usual_form(rival)
        named = word.text[0].isupper() and not word.opens and now[0].isupper()
        counts = word.key in NUMBERS and word.after.endswith("s")
        if lead < _DOUBT or counts or (named and not (alike and usage.usual_form(rival) == now)):
            return None
        # These carry a rule's meaning, and a wrong guess would read as well as the right one.
        weighty = {word.key, rival} & NUMBERS or word.key in NEGATIONS
        if alike and lead > (_MEND_RARE if rare else _MEND_COMMON) and not weighty:
            return Edit(word.start, word.end, now, "ocr")
        sides = (word.before, rival), (rival, word.after)
        if alike or any(usage.lexicon.has_pair(*pair) for pair in sides):
            return self._with_neighbour(word, now, rival)
        return None

    def _miscased(self, word: Word) -> Edit | None:
        """A scanner that loses the dot of an i sees a capital in the middle of a sentence."""
        usage = self.usage
        if not (usage.scanned and word.text[0] == "I") or STOP in (word.before, word.after):
            return None
        before = self.text[max(word.start - 30, 0) : word.start]
        after = self.text[word.end : word.end + 2]
        in_sentence = re.search(r"\b[a-z]+ $", before) and after[1:].islower()
        if in_sentence and (word.key in FUNCTION or usage.usual_form(word.key) == word.key):
            return Edit(word.start, word.end, "i" + word.text[1:], "ocr")
        return None

    def _with_neighbour(self, word: Word, now: str, rival: str) -> Edit:
        """A doubt on the word and the one after it, since alone the word looks right."""
        end, following = word.end, f" {word.after}"
        if word.after != STOP and self.text[end : end + len(following)].lower() == following:
            end += len(following)
        reason = f'"{rival}" fits here better than "{word.key}"'
        return Edit(word.start, end, now + self.text[word.end : end], "real-word", reason)

    def _rivals_of(self, text: str) -> list[Rival]:
        if text not in self._rivals:
            usage, key = self.usage, text.lower()
            costs = dict(self._mistyped(key))
            costs |= {other: _CONFUSION for group in CONFUSED if key in group for other in group}
            alike = set()
            if usage.scanned:
                seen = (m.lower() for m in misreadings(text, dropped=True))
                alike = {other for other in seen if usage.knows(other)}
                for other in alike:
                    costs[other] = min(self.slips.cost(text, other), costs.get(other, 99))
            least = usage.share(key, 1) / 30
            self._rivals[text] = [
                (other, cost, other in alike)
                for other, cost in costs.items()
                if other != key and len(other) > 1 and usage.share(other) > least
            ]
        return self._rivals[text]

    def _mistyped(self, key: str) -> Iterator[tuple[str, float]]:
        if len(key) < 9 and key not in FUNCTION:
            for other in {*mistypings(key, self.usage.lexicon.alphabet)} & FUNCTION:
                if other not in key:
                    yield other, _TYPO
