"""Words that turn a rule round though every figure stays: at least, doubled, left, not.

Languages do not match word for word, so what is found here is a doubt, and never an error.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from aidgen.notation import loose, number_words, vocabulary
from aidgen.notation.sentences import sentences
from aidgen.notation.vocabulary import UNSPACED, Sense, words_for
from aidgen.notation.wording import (
    FACTORS,
    LIMITS_AFTER,
    LIMITS_BEFORE,
    SHORT_LIMIT,
    SIDE_WORDS,
    SIDES,
    Wording,
)
from aidgen.translation.figures import lacked_numerals

_SAME_WAY = {"≥": "≥>", ">": "≥>", "≤": "≤<", "<": "≤<"}
_NEGATED = {"≥": "<", ">": "≤", "≤": ">", "<": "≥"}
# After "doubled" or "is double.", and not after the "half" of "half-track" or after "doubles".
_AS_A_VERB = re.compile(r"(?<=ed)|(?<!s)(?:[.,;)]|$)")
_NEW_ITEM = re.compile(r"\n\s*(?=[-+*#]|\d+\.)|\n\n")
_CLAUSE_END = r"[.;:!?(。；：（，]|,(?! (?:nor|ni|né|nem|ani|ни) )|\n\s*[-\n]"


class Limit(NamedTuple):
    words: str
    meanings: str  # the signs that it may stand for
    sure: bool  # that it is a limit, whose loss would matter


def doubts(source: Wording, translation: Wording) -> Iterator[str]:
    """Each ends a sentence that begins with the source, quoted."""
    if source.language in loose.LANGUAGES and translation.language in loose.LANGUAGES:
        for check in (_limits, _factors, _sides, _units, _numerals, _denials):
            yield from check(source, translation)


def _limits(source: Wording, translation: Wording) -> Iterator[str]:
    ours = _limits_by_number(source)
    theirs = _limits_by_number(translation) if ours else {}
    for number, limits in ours.items():
        meanings = {sign for limit in theirs.get(number, ()) for sign in limit.meanings}
        for limit in limits:
            if meanings and meanings.isdisjoint(limit.meanings):
                yield f'says "{limit.words}", but its translation says "{theirs[number][0].words}".'
            elif not meanings and limit.sure and _stands_bare(number, translation, source.language):
                yield f'says "{limit.words}", and its translation has {number} with no limit.'


def _limits_by_number(wording: Wording) -> dict[str, list[Limit]]:
    text, language = wording.spelt().lower(), wording.language
    found = defaultdict(list)
    for bound in wording.bounds():
        meanings = _SAME_WAY[bound.signs[0]] if bound.weak else bound.signs
        # "May not move more than 4" is "may move at most 4".
        sentence = re.split(r"[.;] |。", text[: bound.start])[-1]
        if language == "ja":  # whose verb, with its denial, comes last
            sentence = loose.HARMLESS.sub("", re.split("[。、]", text[bound.at :])[0])
        if vocabulary.says(sentence, "not", language):
            meanings += "".join(_NEGATED[meaning] for meaning in meanings)
        spelt = number_words.number_of(bound.number, language)
        number = bound.number if spelt is None else str(spelt)
        # "At least one" is "any".
        vague = bound.weak or (spelt == 1 and bound.start < bound.at)
        found[number].append(Limit(bound.words, meanings, not vague))
    return found


def _stands_bare(number: str, wording: Wording, copied_from: str) -> bool:
    """Whether the number is there, with no word nearby that could bound it."""
    is_unspaced = wording.language in UNSPACED
    # With no spaces, the number's own clause is all that is near.
    words = re.split("[。、,;]" if is_unspaced else r"\s+", wording.spelt().lower())
    reach = 0 if is_unspaced else 4
    alone = rf"(?<![\d.]){re.escape(number)}(?!\.?\d)"
    places = [
        n
        for n, word in enumerate(words)
        if re.search(alone, word) or str(number_words.number_of(word, wording.language)) == number
    ]
    near = " ".join(word for n in places for word in words[max(n - reach, 0) : n + reach + 1])
    senses: list[Sense] = [*LIMITS_BEFORE, *LIMITS_AFTER]
    limits = [words_for(*senses, language=own) for own in (wording.language, copied_from)]
    sure = any(len(found) > SHORT_LIMIT for found in re.findall("|".join(limits), near))
    return bool(places) and not (sure or loose.MAY_LIMIT.search(near))


def _factors(source: Wording, translation: Wording) -> Iterator[str]:
    if not source.factors or source.factors <= translation.factors:
        return
    figures = {n for f in translation.figures() for n in (f.value, f.limit + f.value)}
    figures |= {"1/2"} if figures & {"2", "%50", "0.5"} else set()
    kept = {*figures, *translation.implied, *Wording(translation.text, source.language).factors}
    for factor in sorted(source.factors - translation.factors):
        ours = _factor_words(source, factor)
        if others := sorted(translation.factors - source.factors - set(source.implied)):
            theirs = _factor_words(translation, others[0])
            yield f'says "{ours[0]}", but its translation says "{theirs[0]}".'
        elif factor not in kept and _AS_A_VERB.match(ours.string, ours.end()):
            yield f'says "{ours[0]}", which its translation lacks.'


def _factor_words(wording: Wording, factor: str) -> re.Match[str]:
    pattern = words_for(FACTORS[factor], language=wording.language)
    return next(re.finditer(pattern, wording.text.lower()))


def _sides(source: Wording, translation: Wording) -> Iterator[str]:
    """Only a swap counts, since "left" and "right" have other meanings."""
    ours, theirs = (
        [side for side in SIDES if re.search(SIDE_WORDS[side], wording.text.lower())]
        for wording in (source, translation)
    )
    if len(ours) == len(theirs) == 1 and ours != theirs:
        yield f"says {ours[0]}, but its translation says {theirs[0]}."


def _units(source: Wording, translation: Wording) -> Iterator[str]:
    """A unit that has changed is an error. Here one has gone, or has come from nowhere."""
    ours, theirs = (
        [figure.typed for figure in wording.figures() if figure.unit not in ("", *SIDES)]
        for wording in (source, translation)
    )
    if ours and not theirs:
        yield f"says {ours[0]}, and its translation has no unit."
    elif theirs and not ours:
        yield f"has no unit where its translation says {theirs[0]}."


def _numerals(source: Wording, translation: Wording) -> Iterator[str]:
    """A lone I, V or X is more often a word or a code."""
    for numeral in lacked_numerals(source, translation):
        if len(numeral) > 1:
            yield f"says {numeral}, which its translation lacks."


def _denials(source: Wording, translation: Wording) -> Iterator[str]:
    """Sentence by sentence where they pair up, so that one "not" does not cover for another."""
    if not vocabulary.says(source.text, "not", source.language):
        return
    texts = source.text.lower(), translation.text.lower()
    ours, theirs = (
        [one.lower() for item in _NEW_ITEM.split(own.text) for one in sentences(item)]
        for own in (source, translation)
    )
    pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else [texts]
    for sentence, translated in pairs:
        plain = _denying_clauses(sentence, source.language)
        # A loose word may stand for a denial, unless it stands for a loose word of the source.
        hidden = len(loose.MAY_DENY.findall(translated)) - len(
            loose.MAY_DENY.findall(loose.BUT.sub("", sentence))
        )
        if len(plain) <= len(_denying_clauses(translated, translation.language)) + max(hidden, 0):
            continue
        turned = _signs(sentence, source.language), _signs(translated, translation.language)
        copied = all(words in translated for words in plain)
        if not (copied or any(_NEGATED[sign] in turned[1] for sign in turned[0])):
            yield f'says "{plain[-1]}", and its translation may have lost a denial.'


def _denying_clauses(sentence: str, language: str) -> list[str]:
    """The words of each clause that plainly denies. French and Russian deny twice in one."""
    # "No more than 4" is a limit.
    harmless = rf"{words_for(*LIMITS_BEFORE, language=language)}|{loose.HARMLESS.pattern}"
    ends = f"{_CLAUSE_END}|{words_for('or', language=language)}"
    denial = re.compile(rf"{words_for('not', language=language)}\W*\w*")
    found = map(denial.search, re.split(ends, re.sub(harmless, " ", sentence)))
    return [words[0].strip() for words in found if words]


def _signs(sentence: str, language: str) -> set[str]:
    """The limits of a sentence, as they would read without its denial."""
    found = _limits_by_number(Wording(sentence, language)).values()
    return {limit.meanings[0] for limits in found for limit in limits}
