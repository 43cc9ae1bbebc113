"""Words that turn a rule round though every figure stays: at least, doubled, left, not.

Languages do not match word for word, so what is found here is a doubt, and never an error.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from aidgen.notation import vocabulary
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
from aidgen.translation.figures import LIMIT_STEMS, lacked_numerals

# The languages for which the loose words below are listed.
LANGUAGES = ("en", "es", "de", "fr", "it", "pl", "pt", "ru", "nl", "cs", "ja", "zh")

_SAME_WAY = {"≥": "≥>", ">": "≥>", "≤": "≤<", "<": "≤<"}
_NEGATED = {"≥": "<", ">": "≤", "≤": ">", "<": "≥"}
_MAY_LIMIT = re.compile(
    rf"[≤≥<>]|[\d}}][-+]|\b(?:{LIMIT_STEMS}|within|innerhalb|umkreis|dentro|entro|radio|rayon|raggio"
    r"|obrębie|promieni|пределах|радиус|l[ií]mit|limi|beyond|dès|delà|exce|ecced|dépass|überst"
    r"|überschr|przekr|превы|only|s[oó]lo|nur|seul|tylko|только|apenas|mind"
    r"|between|zwischen|tra\b|między|между|entre|дальше|ближе|dalej|bliżej|weiter|näher"
    r"|binnen|tussen|verder|slechts|alleen|mezi|dosah|okruh|dál|pouze)"
    r"|[以未至最超内內只仅僅間间]|まで|から|より|だけ|のみ|限|不足|不到"
)
# How the words begin that deny without a plain "not".
_MAY_DENY = re.compile(
    r"\b(?:"
    # unlimited, leaderless, imposible
    r"un(?!d\b|it|id|ter|der\b|tr[ae]\b)\w{4,}|\w+(?:less|los\w{0,2}|frei\w{0,2})\b|non\b|free\b"
    r"|(?:i[nmlr]|d[eéi]s)\w+(?:bles?|bil[ei]|ve(?:l|is)|[ai]d[oa]s?|ée?s?|at[oaie]|ed)\b"
    r"|nie(?!przyj|m[ic])\w+|bez\w+|бе[зс]\w+|не(?!м[ец])\w+"
    # outside, only, except, instead
    r"|out of|außer|hors|fuera|fuori|fora|poza|вне"
    r"|only|nur\b|erst\b|s[oó]l(?:o\b|tanto|amente)|seul|uniquement|só\b|apenas|somente|tylko"
    r"|только|лишь|exce[pt]|eccett|salvo|sauf|tranne|menos que|meno che|moins qu|ausgenommen"
    r"|sei denn|chyba|кроме|instead|rather|statt|anstelle|en vez|en lugar|au lieu|invece|em vez"
    r"|zamiast|вместо"
    # forbid, prevent, ignore
    r"|prohib|proib|forbid|verbot|untersag|interdi|vietat|za(?:kaz|bron)|запре|imp[eií]d|empêch"
    r"|prevent|verhinder|ignor|игнор"
    # fail, lack, stay the same
    r"|fail|lack|fehl|(?:ent|aus|weg)?fäll|fal[lt]|care[cz]|man[cq]|échou|отсутств"
    r"|same|gleich\b|igual|même|uguale|прежн"
    # nothing, nobody, nor
    r"|nothing|nobody|niemand|nein|nadie|rien|personne|niente|nul|nada|ninguém|nic\b|nikt|grat[ui]"
    r"|néant|(?:nor|ni|né|nem|ani|noch|ни)\b"
    # The same in Dutch and Czech, and then in Japanese and Chinese.
    r"|on(?!der|t|ly|ce)\w+(?:ba(?:ar|re)|lijke?|de?)\b|\w+lo(?:os|ze)\b|buiten|alleen|slechts"
    r"|behalve|tenzij|in plaats|verbo[d]|negee?r|verhinder|mislukt|vervalt"
    r"|mimo|pouze|jen\b|kromě|ledaže|místo|z[aá]k[aá]z|brán[ií]|nikdo|zdarma"
    r")|[不非未無无外除只仅僅免禁]|のみ|だけ|切れ|失敗|失败|忽略|阻止|[断斷缺]"
)
# After "doubled" or "is double.", and not after the "half" of "half-track" or after "doubles".
_AS_A_VERB = re.compile(r"(?<=ed)|(?<!s)(?:[.,;)]|$)")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}[.!?])\**\s+|\n\s*(?=[-+*#]|\d+\.)|\n\n|。(?=.)")
_CLAUSE_END = r"[.;:!?(。；：（，]|,(?! (?:nor|ni|né|nem|ani|ни) )|\n\s*[-\n]"
# "No movement, except by ships" is "only ships move".
_BUT = re.compile(r"\b(?:except\w*|unless|außer|salvo|sauf|tranne|кроме|nor|ni|né|nem|ani|ни)\b")
# These only look like denials: "no more" is an end, and Japanese says "must" by denying twice.
_HARMLESS = re.compile(
    r"no more|not only|no\. ?\d|niet alleen|nejen"
    r"|な(?:ければ|くては)(?:なら|いけ)な[いく]|なりません|なければ"
    r"|[かに]かわらず|[关關]わらず|問わず|まず|ずつ|[不无無][论論管]|不同|不[仅僅]|非常|除非|未[来來]"
)


class Limit(NamedTuple):
    words: str
    meanings: str  # the signs that it may stand for
    sure: bool  # that it is a limit, whose loss would matter


def doubts(source: Wording, translation: Wording) -> Iterator[str]:
    """Each ends a sentence that begins with the source, quoted."""
    if source.language in LANGUAGES and translation.language in LANGUAGES:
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
            sentence = _HARMLESS.sub("", re.split("[。、]", text[bound.at :])[0])
        if vocabulary.says(sentence, "not", language):
            meanings += "".join(_NEGATED[meaning] for meaning in meanings)
        spelt = vocabulary.number_of(bound.number, language)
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
        if re.search(alone, word) or str(vocabulary.number_of(word, wording.language)) == number
    ]
    near = " ".join(word for n in places for word in words[max(n - reach, 0) : n + reach + 1])
    senses: list[Sense] = [*LIMITS_BEFORE, *LIMITS_AFTER]
    limits = [words_for(*senses, language=own) for own in (wording.language, copied_from)]
    sure = any(len(found) > SHORT_LIMIT for found in re.findall("|".join(limits), near))
    return bool(places) and not (sure or _MAY_LIMIT.search(near))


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
    ours, theirs = (_SENTENCE_END.split(text) for text in texts)
    pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else [texts]
    for sentence, translated in pairs:
        plain = _denying_clauses(sentence, source.language)
        # A loose word may stand for a denial, unless it stands for a loose word of the source.
        loose = len(_MAY_DENY.findall(translated)) - len(_MAY_DENY.findall(_BUT.sub("", sentence)))
        if len(plain) <= len(_denying_clauses(translated, translation.language)) + max(loose, 0):
            continue
        turned = _signs(sentence, source.language), _signs(translated, translation.language)
        copied = all(words in translated for words in plain)
        if not (copied or any(_NEGATED[sign] in turned[1] for sign in turned[0])):
            yield f'says "{plain[-1]}", and its translation may have lost a denial.'


def _denying_clauses(sentence: str, language: str) -> list[str]:
    """The words of each clause that plainly denies. French and Russian deny twice in one."""
    # "No more than 4" is a limit.
    harmless = rf"{words_for(*LIMITS_BEFORE, language=language)}|{_HARMLESS.pattern}"
    ends = f"{_CLAUSE_END}|{words_for('or', language=language)}"
    denial = re.compile(rf"{words_for('not', language=language)}\W*\w*")
    found = map(denial.search, re.split(ends, re.sub(harmless, " ", sentence)))
    return [words[0].strip() for words in found if words]


def _signs(sentence: str, language: str) -> set[str]:
    """The limits of a sentence, as they would read without its denial."""
    found = _limits_by_number(Wording(sentence, language)).values()
    return {limit.meanings[0] for limits in found for limit in limits}
