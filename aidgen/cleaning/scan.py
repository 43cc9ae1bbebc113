"""One decision for every word of a scan: is it right as it stands, or what else was on the page?

Non-words, good words, capitals and figures are judged alike. A small network weighs the evidence
for each reading; `benchmarks/clean_learn.py` learns it, and the scanner's slips, into `scan.json`.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import log, log1p
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aidgen.cleaning.doubts import in_context
from aidgen.cleaning.draft import Draft, Edit
from aidgen.cleaning.lexicon import RARE
from aidgen.cleaning.marks import CHANGES_A_NUMBER
from aidgen.cleaning.slips import Slip, slips_between
from aidgen.cleaning.spelling import Candidates, Reading, Speller
from aidgen.cleaning.usage import Usage
from aidgen.cleaning.words import (
    FUNCTION,
    NEGATIONS,
    NUMBER,
    NUMBERS,
    STOP,
    Word,
    cased_like,
    key_of,
)

LEARNT = Path(__file__).with_name("scan.json")
# The chance that a reading needs to replace a non-word or a good word, and to be proposed.
_SURE_NON_WORD, _SURE, _DOUBT = 0.45, 0.6, 0.25
# A reading that its slip and its neighbours put this far behind, in logarithms, is not weighed.
_HOPELESS, _MOST = -5.0, 5
# The most that neighbours are taken to add, and the odds below which a good word is no rival.
_BEST_PLACE, _FAR = 6.5, 2e-5
# All numbers are counted as one word, of which any one of them is about this share.
_ONE_NUMBER = 0.05
# Abbreviations, results, dice, measures and hex numbers, which no list could vouch for.
_CODE = re.compile(r"[A-HJ-Z]|[A-Z]{2,5}s?|[A-Z][a-z]?[A-Z]s?|[A-Zd].*\d.*|\d.{2,}|x")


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


class Scan:
    def __init__(
        self, draft: Draft, words: Sequence[Word], usage: Usage, candidates: Candidates
    ) -> None:
        self.text, self.words, self.usage, self.candidates = draft.text, words, usage, candidates
        self._triples = Counter((word.before, word.key, word.after) for word in words)
        # What this scanner has been seen to do, in the words that are mended already.
        mended = [c for c in draft.changes() if c.kind in ("ocr", "spelling")]
        self._habits = Counter(s[:2] for c in mended for s in slips_between(c.was, key_of(c.now)))
        self._mended = Counter(key_of(change.now) for change in mended)
        self._speller = Speller(draft.text, usage, candidates)
        self._readings = cache(self._readings_of)

    def verdicts(self) -> Iterator[Edit]:
        hidden, output = np.array(learnt().hidden), np.array(learnt().output)
        for word, choices in self.choices():
            evidence = np.array(list(choices.values()))
            units = evidence @ hidden[:-1] + hidden[-1]
            odds = np.exp(units[:, 0] + np.tanh(units[:, 1:]) @ output)
            if (chance := odds.max() / (1 + odds.sum())) > _DOUBT:
                yield from self._verdict(word, list(choices)[odds.argmax()], chance)

    def _verdict(self, word: Word, now: str, chance: float) -> Iterator[Edit]:
        edit = Edit(word.start, word.end, now, "joined" if " " in now else "ocr")
        key, known = key_of(now), self.usage.knows(word.key)
        # These carry a rule's meaning, and a wrong guess would read as well as the right one.
        weighty = key != word.key and known and (word.key in NUMBERS | NEGATIONS or key in NUMBERS)
        if re.search(r"\d", word.text):
            yield edit._replace(kind="number", reason=CHANGES_A_NUMBER)
        elif chance > (_SURE if known else _SURE_NON_WORD) and not weighty:
            yield edit
        elif not known:
            yield edit._replace(reason="not in the dictionary")
        elif key != word.key:
            yield in_context(self.text, word, now)

    def choices(self) -> Iterator[tuple[Word, dict[str, list[float]]]]:
        """Each word that may be misread, with the evidence for each thing that it may have been."""
        usage = self.usage
        for at, word in enumerate(self.words):
            known, alone = usage.knows(word.key), word.in_table or word.before == word.after == STOP
            # Without a sentence, or a language's pairs, one good word is as likely as another.
            blind = (known and (alone or not usage.english)) or (alone and len(word.text) < 5)
            unit = word.before == NUMBER and not known and len(word.text) < 4
            if blind or unit or word.key in usage.terms or _CODE.fullmatch(word.text):
                continue
            readings = self._likeliest(at, word)
            capital = word.opens or not word.text.islower() or word.key[0] == "i"
            if capital and known and word.key != NUMBER:
                readings.append((0.0, (word.key,), 0.0))
            choices = {
                form: self._evidence(at, form, reading, cost, lead)
                for lead, reading, cost in readings
                for form in self._forms(word, reading)
            }
            if choices:
                yield word, choices

    def _readings_of(self, text: str) -> list[tuple[float, Reading, float]]:
        """Each reading with its log chance in any place, and the cost of its slip."""
        usage, key = self.usage, key_of(text)
        least = usage.share(key, usage.counts[key] // 2) * _FAR
        known = usage.knows(key)
        found = self.candidates.lookalikes(text, least) if known else self.candidates.of(text)
        return [(log(usage.share(keys[0])) - cost, keys, cost) for keys, cost in found.items()]

    def _likeliest(self, at: int, word: Word) -> list[tuple[float, Reading, float]]:
        """The readings that are worth weighing, each with its lead over the word as it stands."""
        usage, readings = self.usage, self._readings(word.text)
        if not readings:
            return []
        # A scanner repeats its mistakes, so a rare word is not vouched for by recurring.
        less = usage.counts[word.key] if usage.general(word.key) < 1e-5 else 1
        own, floor = usage.fit(word.before, [word.key], word.after, less=less), _HOPELESS
        if not usage.knows(word.key):
            own += log(min(self._speller.as_it_stands(word) / RARE, 100) + 1e-6)
            floor *= 1.5
        elif word.key == NUMBER:
            own += log(_ONE_NUMBER)
        leads = []
        for anywhere, reading, cost in readings:
            if anywhere + _BEST_PLACE - own > floor:
                lead = usage.fit(word.before, reading, word.after) - cost - own
                if lead > floor - 3:
                    lead -= sum(self._phrases(at, (word.key,), 1))
                    leads.append((lead + sum(self._phrases(at, reading, 0)), reading, cost))
        return sorted((lead for lead in leads if lead[0] > floor), reverse=True)[:_MOST]

    def _phrases(self, at: int, keys: Reading, less: int) -> list[float]:
        """How often, in logarithms, the document has each of the three phrases that these make."""
        earlier, word, later = (self.words[(at + step) % len(self.words)] for step in (-1, 0, 1))
        triples = (
            (earlier.before, word.before, keys[0]),
            (word.before, keys[0], word.after),
            (keys[-1], word.after, later.after),
        )
        return [log1p(max(self._triples[triple] - less, 0)) for triple in triples]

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
            forms += [cased_like("A", plain)] if word.opens else [usual, plain]
        quoted = [form.replace("'", "’") if "’" in text else form for form in forms]
        return [form for form in dict.fromkeys(quoted) if form != text]

    def _evidence(
        self, at: int, form: str, reading: Reading, cost: float, lead: float
    ) -> list[float]:
        """The order is that of the weights: after any change here, learn them again."""
        usage, word, key = self.usage, self.words[at], reading[0]
        text, known, near = word.text, usage.knows(word.key), self.words[max(at - 1, 0) : at + 2]
        gap = self.text[near[0].end : word.start]
        slips = [slip[:2] for slip in slips_between(text, " ".join(reading))]
        recased = text[0] != form[0] and text[0].lower() == key[0]
        return [
            lead,
            *self._support(at, text, (word.key,), less=1),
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
        ]

    def _support(self, at: int, form: str, keys: Reading, less: int) -> list[float]:
        """What speaks for these words here, in the language and in the rest of the document."""
        usage, word = self.usage, self.words[at]
        left, right = (word.before, keys[0]), (keys[-1], word.after)
        alone = usage.counts[keys[0]], usage.forms[form, word.opens]
        return [
            *(log1p(max(n - less, 0)) for n in (*alone, usage.pairs[left], usage.pairs[right])),
            *self._phrases(at, keys, less),
            *(log(usage.lexicon.affinity(*pair)) for pair in (left, right)),
            *(usage.lexicon.has_pair(*pair) for pair in (left, right)),
            *(log(usage.general(keys[0]) or RARE / 10), usage.knows(keys[0]), keys[0] in FUNCTION),
            *(form[0].isupper(), form[1:].islower()),
        ]
