"""Likely slips of English grammar. They are only ever doubted."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from aidgen.clean.draft import Edit
from aidgen.clean.english import CAPITALISED, FUNCTION, LEADING, MODALS, words
from aidgen.clean.lexicon import plural_of
from aidgen.clean.usage import Usage
from aidgen.clean.words import NUMBER, STOP, Word, cased_like

_VERBS = words(
    "add allow apply attack become contain cost cause count defend end enter gain get give lose "
    "mean move need pay receive reflect remain require retreat roll suffer take use want"
)
_SINGULAR = {"have": "has", "do": "does", "don't": "doesn't", "are": "is"}
_PLURAL = {one: many for many, one in _SINGULAR.items()}
_CLAUSE = words("if when then and but unless because while until") | {STOP}
_COUNTED = words("turn hex step column point unit card round space area inch")
_ACTORS = words("unit player attacker defender leader stack vehicle")
_GROUPS = words("units troops players tanks forces vehicles leaders they we you")
_LOST = words("a all an half its one the their three two")
_OWNERS = words("players attackers defenders opponents")
_OWNED = words("armies army choice deck forces hand next own phase side support turn units")
# Stock phrases that are misheard, each with the words after which it is right as it stands.
_MISHEARD = {
    ("off", "course"): ("of", "course", words("blown driven drift drifts goes thrown veers go")),
    ("all", "ready"): ("already", "", words("are were")),
    ("die", "role"): ("die", "roll", words("")),
    ("dice", "role"): ("dice", "roll", words("")),
    ("moral", "check"): ("morale", "check", words("")),
    ("moral", "test"): ("morale", "test", words("")),
    ("in", "stead"): ("instead", "", words("")),
    ("per", "say"): ("per", "se", words("")),
    ("rather", "then"): ("rather", "than", words("")),
    ("suppose", "to"): ("supposed", "to", words("i")),
}
_SOUNDS_CONSONANT = re.compile(r"eu|ewe|once|one|u[bcfklrstv][aeiou]|uni(?![dmn])|ukr|unan|us$")
_SILENT_H = re.compile(r"heir|hono|hones|hour")


def grammar_doubts(text: str, found: Sequence[Word], usage: Usage) -> Iterator[Edit]:
    two_back = STOP
    for left, right in pairwise(found):
        adjacent = left.after != STOP and text[left.end : right.start].isspace()
        if adjacent and not left.in_table:
            gap = text[left.end : right.start]
            if mend := _mend_pair(left, right, two_back, usage):
                first, second, reason = mend
                now = cased_like(left.text, first) if first != left.key else left.text
                if second:
                    now += gap + (right.text if second == right.key else second)
                yield Edit(left.start, right.end, now, "grammar", reason)
        two_back = left.before
    for word in found:
        month = word.text in ("march", "may") and re.match(
            r" \d{4}\b", text[word.end : word.end + 6]
        )
        if word.text in CAPITALISED or month:
            yield Edit(
                word.start, word.end, word.text.capitalize(), "name", "a name takes a capital"
            )


def _mend_pair(left: Word, right: Word, two_back: str, usage: Usage) -> tuple[str, str, str] | None:
    one, two = left.key, right.key
    if not right.text.islower():
        return None
    if one == two and one in FUNCTION and one not in ("that", "had", "in", "one", "is"):
        return one, "", "the word is doubled"
    if one in ("a", "an") and (left.text.islower() or left.opens):
        article = _article(two) if usage.general(two) > 3e-6 else None
        return (article, two, f'"{two}" takes "{article}"') if article and article != one else None
    if (phrase := _MISHEARD.get((one, two))) and left.before not in phrase[2]:
        return phrase[0], phrase[1], "a stock phrase, misheard"
    if one in _OWNERS and two in _OWNED and left.before != STOP:
        owner = f"{one}'" if left.before in ("both", "all") else f"{one[:-1]}'s"
        return owner, two, "an owner takes an apostrophe"
    if one in ("loose", "looses") and two in _LOST and left.before not in ("cut", "let", "set"):
        return one.replace("oo", "o"), two, '"loose" is the opposite of "tight"'
    if one == "it's" and (two == "own" or left.before in ("of", "on", "in", "with", "from", "to")):
        return "its", two, '"it\'s" means "it is"'
    if one == "its" and two in ("a", "an", "the", "not"):
        return "it's", two, '"its" means "of it"'
    if one in MODALS and two == "of" and right.after != "course" and left.before not in LEADING:
        return one, "have", f'"{one}" takes a verb'
    if one in MODALS and two[:-1] in _VERBS and two[-1] == "s" and left.before not in FUNCTION:
        return one, two[:-1], f'"{one}" takes the plain verb'
    return _disagreement(left, right, two_back)


def _article(word: str) -> str | None:
    """None for a short form, which may be read letter by letter, and after a list's letter."""
    if len(word) < 3 or word in FUNCTION or not re.match(r"[^aeiou]{0,3}[aeiou]", word):
        return None
    vowel = (word[0] in "aeiou" and not _SOUNDS_CONSONANT.match(word)) or _SILENT_H.match(word)
    return "an" if vowel else "a"


def _disagreement(left: Word, right: Word, two_back: str) -> tuple[str, str, str] | None:
    one, two = left.key, right.key
    pronoun = one in ("it", "he", "she") and left.before in _CLAUSE
    counted = one == "this" and left.before == STOP and right.after == NUMBER
    actor = one in _ACTORS and left.before in ("the", "a", "each") and two_back in ("if", "when")
    subject = left.before in ("a", "each", "the") and two_back in ("if", "when", "that")
    if subject and two == "have" and not one.endswith(("s", "men", "people")):
        return one, "has", "the subject is singular"
    actor = actor and two not in ("attack", "cost", "count", "move", "roll")
    if (pronoun or counted or actor) and (two in _VERBS or two in _SINGULAR):
        return one, _SINGULAR.get(two) or plural_of(two), "the subject is singular"
    governed = {left.before, two_back} & {"of", "with", "for"}
    if one in _GROUPS and two in ("doesn't", "has") and not governed:
        return one, _PLURAL[two], "the subject is plural"
    several = one == NUMBER and len(left.text) == 1 and left.text in "23456789"
    ends = right.after in ("later", "earlier", "away", "to", "of", "from", "per")
    if several and two in _COUNTED and ends and left.before not in ("a", "the"):
        return one, plural_of(two), "there are several"
    return None
