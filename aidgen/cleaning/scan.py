"""One decision for every word of a scan: is it right as it stands, or what else was on the page?

Non-words, good words, capitals and figures are judged alike. A small network weighs the evidence
for each reading; `benchmarks/clean_learn.py` learns it, and the scanner's slips, into `scan.json`.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import log, log1p
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aidgen.cleaning.doubts import in_context
from aidgen.cleaning.draft import Draft, Edit
from aidgen.cleaning.foreign import foreign_share
from aidgen.cleaning.lexicon import RARE
from aidgen.cleaning.marks import CHANGES_A_NUMBER
from aidgen.cleaning.slips import Slip, slips_between
from aidgen.cleaning.spelling import Candidates, Reading, Speller
from aidgen.cleaning.usage import Usage
from aidgen.cleaning.words import (
    FUNCTION,
    NUMBER,
    STOP,
    Word,
    cased_like,
    key_of,
)
from aidgen.notation.number_words import implied, larger_number, number_of
from aidgen.notation.vocabulary import says

LEARNT = Path(__file__).with_name("scan.json")
# The chance at which a reading is proposed, and those at which it may replace a word.
_DOUBT, _LIKELY, _PROBABLE, _SURE, _CERTAIN = 0.25, 0.45, 0.65, 0.8, 0.9
# A reading that its slip and its neighbours put this far behind, in logarithms, is not weighed.
_HOPELESS, _MOST = -4.0, 5
# The most that neighbours are taken to add, and the odds below which a good word is no rival.
_BEST_PLACE, _FAR = 6.5, 5e-5
# A short word with less than this share of English is as often a scanner's as an author's: tum.
_OBSCURE = 1.5e-6
# All numbers are counted as one word, of which any one of them is about this share.
_ONE_NUMBER = 0.05
# Abbreviations, results, dice, measures and hex numbers, which no list could vouch for.
_CODE = re.compile(r"[A-HJ-Z]|[A-Z]{2,5}s?|[A-Z][a-z]?[A-Z]s?|[A-Zd].*\d.*|\d.{2,}|x")


Phrase = tuple[str, str, str]


class Learnt(NamedTuple):
    """`hidden` has a row of weights for each piece of evidence, then a row of constants.

    Its first column adds straight to the log odds; the others add through tanh and `output`.
    """

    slips: dict[Slip, float]
    hidden: list[list[float]]
    output: list[float]


@cache
def learnt() -> Learnt:
    slips, hidden, output = json.loads(LEARNT.read_text(encoding="utf-8"))
    return Learnt({(seen, meant): cost for seen, meant, cost in slips}, hidden, output)


def _is_inflected(word: str, stem: str) -> bool:
    """Whether it is another form of the stem, which only grammar could choose between."""
    return len(stem) > 3 and word.startswith(stem) and word[len(stem) :] in ("s", "d", "r", "n")


class Scan:
    def __init__(
        self, draft: Draft, words: Sequence[Word], usage: Usage, candidates: Candidates
    ) -> None:
        self.text, self.words, self.usage, self.candidates = draft.text, words, usage, candidates
        self._triples = Counter(map(attrgetter("before", "key", "after"), words))
        # What this scanner has been seen to do, in the words that are mended already.
        mended = [c for c in draft.changes() if c.kind in ("ocr", "spelling")]
        self._habits = Counter(s[:2] for c in mended for s in slips_between(c.was, key_of(c.now)))
        self._mended = Counter(key_of(change.now) for change in mended)
        self._speller = Speller(draft.text, usage, candidates)
        self._readings = cache(self._readings_of)

    def verdicts(self) -> Iterator[Edit]:
        hidden, output = np.array(learnt().hidden), np.array(learnt().output)
        for at, choices in self.choices():
            evidence = np.array(list(choices.values()))
            units = evidence @ hidden[:-1] + hidden[-1]
            odds = np.exp(units[:, 0] + np.tanh(units[:, 1:]) @ output)
            if (chance := odds.max() / (1 + odds.sum())) > _DOUBT:
                yield from self._verdict(at, list(choices)[odds.argmax()], chance)

    def _verdict(self, at: int, now: str, chance: float) -> Iterator[Edit]:
        word = self.words[at]
        edit = Edit(word.start, word.end, now, "joined" if " " in now else "ocr")
        if re.search(r"\d", word.text):
            yield edit._replace(kind="number", reason=CHANGES_A_NUMBER)
        elif self._is_sure(at, now, chance):
            yield edit
        elif not self.usage.knows(word.key):
            yield edit._replace(reason="not in the dictionary")
        elif key_of(now) != word.key:
            yield in_context(self.text, word, now)

    def _is_sure(self, at: int, now: str, chance: float) -> bool:
        """A wrong guess reads as well as the truth, so the better the word, the more is asked."""
        usage, word, key = self.usage, self.words[at], key_of(now)
        if not usage.knows(word.key):
            named = word.text[0].isupper() and not word.opens and not usage.counts[key]
            return chance > (_SURE if named else _LIKELY)
        if key == word.key:
            # The comma before a capital may be a misread stop, and rule books capitalise terms.
            doubtful = now.islower() and word.before == STOP
            if word.text == "Is" and not doubtful:
                return self.words[at - 1].text.islower()
            return not doubtful and chance > (_SURE if key in FUNCTION else _CERTAIN)
        if _is_weighty(word.key) or _is_inflected(word.key, key) or _is_inflected(key, word.key):
            return False
        commoner = key in FUNCTION or usage.counts[key] > usage.counts[word.key]
        if self._is_obscure(word.key):
            return chance > _PROBABLE and (commoner or usage.counts[word.key] < 3)
        if _is_weighty(key):
            return False
        has_pair = usage.lexicon.has_pair
        fits = has_pair(word.before, word.key) or has_pair(word.key, word.after)
        if self._in_set_phrases(at, (key,), 0) > self._in_set_phrases(at, (word.key,), 1):
            return chance > (_SURE if fits else _LIKELY)
        return chance > _SURE and (
            key in FUNCTION if word.key in FUNCTION else commoner and not fits
        )

    def _is_obscure(self, key: str) -> bool:
        return len(key) < 7 and 0 < self.usage.general(key) < _OBSCURE

    def choices(self) -> Iterator[tuple[int, dict[str, list[float]]]]:
        """The index of each word that may be misread, and the evidence for each of its readings."""
        usage = self.usage
        for at, word in enumerate(self.words):
            known, alone = usage.knows(word.key), word.in_table or word.before == word.after == STOP
            # Without a sentence, or a language's pairs, one good word is as likely as another.
            blind = (known and (alone or not usage.english)) or (alone and len(word.text) < 5)
            unit = word.before == NUMBER and not known and len(word.text) < 4
            if blind or unit or word.key in usage.terms or _CODE.fullmatch(word.text):
                continue
            if not known and self._speller.is_a_piece(word):
                continue
            readings = [] if known and self._is_at_home(word) else self._likeliest(at, word)
            capital = word.opens or not word.text.islower() or word.key[0] == "i"
            if capital and known and word.key != NUMBER:
                readings.append((0.0, (word.key,), 0.0))
            forms = {form: one for one in readings for form in self._forms(word, one[1])}
            if forms:
                own = self._support(at, word.text, (word.key,), less=1)
                yield at, {form: self._evidence(at, own, form, *one) for form, one in forms.items()}

    def _is_at_home(self, word: Word) -> bool:
        """Whether it is a common word that the document often has beside both its neighbours."""
        pairs = self.usage.pairs
        often = min(pairs[word.before, word.key], pairs[word.key, word.after]) > 2
        return often and self.usage.is_staple(word.key)

    def _readings_of(self, text: str) -> list[tuple[float, Reading, float]]:
        """Each reading with its log chance in any place and its slip's cost, the best first."""
        usage, key = self.usage, key_of(text)
        least = usage.share(key, usage.counts[key] // 2) * _FAR
        known = usage.knows(key)
        found = self.candidates.lookalikes(text, least) if known else self.candidates.of(text)
        readings = [(log(usage.share(keys[0])) - cost, keys, cost) for keys, cost in found.items()]
        return sorted(readings, reverse=True)

    def _likeliest(self, at: int, word: Word) -> list[tuple[float, Reading, float]]:
        """The readings that are worth weighing, each with its lead over the word as it stands."""
        usage, readings = self.usage, self._readings(word.text)
        if not readings:
            return []
        # A scanner repeats its mistakes, so a rare word is not vouched for by recurring.
        less = usage.counts[word.key] if usage.general(word.key) < 1e-5 else 1
        own = usage.fit(word.before, [word.key], word.after, less=less)
        if not usage.knows(word.key):
            own += log(min(self._speller.as_it_stands(word) / RARE, 100) + 1e-6)
        elif word.key == NUMBER:
            own += log(_ONE_NUMBER)
        leads = []
        for anywhere, reading, cost in readings:
            if anywhere + _BEST_PLACE - own <= _HOPELESS:
                break
            lead = usage.fit(word.before, reading, word.after) - cost - own
            if lead > _HOPELESS - 2:
                lead -= sum(self._recurrences(at, (word.key,), 1))
                leads.append((lead + sum(self._recurrences(at, reading, 0)), reading, cost))
        return sorted((lead for lead in leads if lead[0] > _HOPELESS), reverse=True)[:_MOST]

    def _phrases(self, at: int, keys: Reading) -> tuple[Phrase, Phrase, Phrase]:
        """The three phrases that these words would make with their neighbours."""
        earlier, word = self.words[at - 1], self.words[at]
        later = self.words[(at + 1) % len(self.words)]
        return (
            (earlier.before, word.before, keys[0]),
            (word.before, keys[0], word.after),
            (keys[-1], word.after, later.after),
        )

    def _recurrences(self, at: int, keys: Reading, less: int) -> list[float]:
        """How often, in logarithms, the document has each of the phrases."""
        return [log1p(self._triples.get(phrase, less) - less) for phrase in self._phrases(at, keys)]

    def _in_set_phrases(self, at: int, keys: Reading, less: int) -> int:
        """How often the document has them with a neighbour that says something.

        "Line of sight" speaks for its first word, but "a line of" is a frame that fits any noun.
        """
        return sum(
            self._triples.get(phrase, less) - less
            for phrase in self._phrases(at, keys)
            if phrase[1] != STOP and set(phrase) - FUNCTION - {*keys, NUMBER, STOP}
        )

    def _forms(self, word: Word, reading: Reading) -> list[str]:
        """The reading with each use of capitals that is likely here."""
        text, plain = word.text, " ".join(reading)
        if len(text) > 2 and text.isupper():
            return [] if plain == word.key else [plain.upper()]
        stem, mark, ending = reading[0].partition("'")
        usual = " ".join([self.usage.usual_form(stem) + mark + ending, *reading[1:]])
        forms = [usual if usual[0] == text[0] else cased_like(text[0], plain)]
        # Capitals are mistaken in a changed letter, an i or an l, or at the start of a line.
        if text[0].lower() != plain[0] or text[0] in "IiL" or self.text[word.start - 1] == "\n":
            lower = usual if stem == "i" else plain
            forms += [cased_like("A", plain)] if word.opens else [usual, lower]
        quoted = [form.replace("'", "’") if "’" in text else form for form in forms]
        return [form for form in dict.fromkeys(quoted) if form != text]

    def _evidence(
        self, at: int, own: list[float], form: str, lead: float, reading: Reading, cost: float
    ) -> list[float]:
        """The order is that of the weights: after any change here, learn them again."""
        usage, word, key = self.usage, self.words[at], reading[0]
        text, known, near = word.text, usage.knows(word.key), self.words[max(at - 1, 0) : at + 2]
        gap = self.text[near[0].end : word.start]
        slips = [slip[:2] for slip in slips_between(text, " ".join(reading))]
        recased = text[0] != form[0] and text[0].lower() == key[0]
        return [
            lead,
            *own,
            *self._support(at, form, reading, less=0),
            *(max(min(lead, 4), -4), lead * known, cost, len(slips), len(reading)),
            *(min(len(text), 10), log(usage.noise)),
            log1p(min((self._habits[slip] for slip in slips), default=0)),
            log1p(self._mended[key]),
            0.0 if known else log(usage.lexicon.likeness(word.key)) / (len(text) + 1),
            0.0 if known else log1p(usage.derived(word.key) / RARE),
            # Another form of the same word is as likely the author's as the scanner's.
            word.key in (key + "s", key[:-1] + "d", key[:-1] + "s") or key == word.key + "s",
            *(key == word.key, recased, recased and key[0] == "i", recased and "\n" in gap),
            form[0].isupper() and text[0] in "il" and "." in gap,
            form[0].isupper() != word.opens,
            *(word.opens, "." in gap, "," in gap, ":" in gap, "\n" in gap, gap.count("\n") > 1),
            *(gap == "-", self.text.startswith("-", word.end), self.text.startswith(".", word.end)),
            *(word.before == STOP, word.after == STOP, text[0].isdigit(), text.isascii()),
            # A name has capitals beside it, and a stop after a short word may end no sentence.
            *(near[0].text[0].isupper(), near[-1].text[0].isupper(), len(near[0].text) < 4),
            *(usage.knows(word.before), usage.knows(word.after)),
            self._is_obscure(word.key),
            not known and len(text) > 3 and foreign_share(word.key)[1] > 0,
            not known and text.islower(),
        ]

    def _support(self, at: int, form: str, keys: Reading, less: int) -> list[float]:
        """What speaks for these words here, in the language and in the rest of the document."""
        usage, word = self.usage, self.words[at]
        left, right = (word.before, keys[0]), (keys[-1], word.after)
        alone = usage.counts[keys[0]], usage.forms[form, word.opens]
        return [
            *(log1p(max(n - less, 0)) for n in (*alone, usage.pairs[left], usage.pairs[right])),
            *self._recurrences(at, keys, less),
            log1p(self._in_set_phrases(at, keys, less)),
            log(usage.lexicon.heard.get(keys[0], 20)),
            *(log(usage.lexicon.affinity(*pair)) for pair in (left, right)),
            *(usage.lexicon.has_pair(*pair) for pair in (left, right)),
            *(log(usage.general(keys[0]) or RARE / 10), usage.knows(keys[0]), keys[0] in FUNCTION),
            *(form[0].isupper(), form[1:].islower()),
        ]


@lru_cache(maxsize=4096)
def _is_weighty(key: str) -> bool:
    """Whether a rule's meaning hangs on the word: it is a number, a factor or a denial."""
    is_number = number_of(key, "en") is not None or larger_number(key, "en") is not None
    may_count = key not in FUNCTION and bool(implied(key, "en"))
    return is_number or may_count or says(key, "halved", "en") or says(key, "not", "en")
