"""What a sentence of an errata list claims: an old value, a new one, and the words for where.

Nothing here knows the pack. The forms are those of English, with arrows for any language.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from aidgen.notation.number_words import cardinals, number_of
from aidgen.notation.sentences import sentence_ends

_QUOTED = re.compile(
    r'“[^“”]*”|„[^„“”]*[“”]|«[^«»]*»|(?<!\w)["”][^"”]*["”]|(?<!\w)[\'‘].+?[\'’](?!\w)'
)
_SHOULD = (
    r"(?:should|must|ought to|needs? to|(?:is|are|was|were) (?:meant|supposed) to) "
    r"(?:actually |really |correctly |instead |now |both |in fact )?"
    r"(?:be (?:changed|corrected) to|be replaced (?:with|by)|have been|have (?:read|said)"
    r"|be|(?P<literal>read|say)|show|(?:cost|have|give)(?! [a-z]{4})):?"
)
_SHOWN = r"(?:(?:mis)?printed|listed|shown|given|marked)(?: as)?"
_NOT = (
    r"(?<! is)(?<! are)(?<! do)(?<! does)(?<! may)(?<! can)(?<! will)(?<! should)(?<! must)"
    r"(?:,? (?:- )?(?:and )?(?:not|rather than|instead of|in place of)"
    r"|(?:[,;] | [(\[])(?:not|rather than|instead of|(?:it )?was|previously|formerly|currently|vice"
    rf"|(?:up|down|changed) from|(?:it is )?{_SHOWN}"
    r"|(?:the )?(?:card|chart|table|it) (?:says|reads|shows|has)):?)"
)
_WRONG = r"(?:wrong|incorrect|an? (?:misprint|typo|error))"
_WRONGLY = re.compile(
    r"(?i)\b(?:wrongly|incorrectly|mistakenly|erroneously|accidentally|inadvertently) "
    rf"(?=reads|says|shows|lists|gives|{_SHOWN})"
)
_CHANGE = r"\b(?:chang|correct|amend|alter|reduc|lower|increas|rais|revis|extend)(?:e|es|ed|s)?\b"
_RIGHT = (
    r"(?:the )?(?:correct|right) (?:result|value|cost|figure|number|entry|text|word(?:ing)?"
    r"|modifier|DRM|shift) is|change (?:it|this|that) to"
)
# `old` and `new` are a value and what may follow it; with a _, the value may be anywhere in them.
# All that a form matches outside these and `gap` counts as understood, so it has no other wildcard.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<old_>.+?) ?(?:→|-+>|=+>| becomes ) ?(?P<new>.+)",
        r"\bfor (?P<old>(?:(?! for ).)+?)(?<!should)(?<!must)(?<! to)(?<!now),? read (?P<new>.+)",
        r"\bsubstitute (?P<new>.+?) for (?P<old>.+)",
        rf"(?:{_CHANGE}|\b(?:goes|drops|rises)\b)(?P<gap>.*?) from (?P<old>.+?) to (?P<new>.+)",
        rf"{_CHANGE}(?P<gap>.*?) to (?P<new>.+?),? \(?from (?P<old>.+)",
        rf"{_CHANGE}(?P<gap>.*?) to (?P<new>.+?){_NOT} (?P<old>.+)",
        rf"(?P<gap>.*)\b(?:reads|says|shows|lists|gives|has|as|{_SHOWN}|is|was):? "
        rf"(?!{_WRONG})(?P<old>.+?)[,;.]? (?:- )?\(?"
        rf"(?:(?:but|and|it|this|that|they|which|when|where) )*(?:{_SHOULD}|{_RIGHT}|now:?) "
        r"(?P<new>.+)",
        rf"{_SHOULD} (?P<new>.+?){_NOT} (?P<old>.+)",
        rf"(?P<old_>.+?) (?:is {_WRONG}[,;.]? (?:and |it )?)?{_SHOULD} "
        r"(?P<new>.+)",
        r"(?P<old_>.+?) (?:is|are|has been|was) (?:changed|corrected|replaced) (?:to|by|with) "
        r"(?P<new>.+)",
        r"\b(?P<literal>change|correct|amend) (?P<old_>.+?) to (?:read:? )?(?P<new>.+)",
        r"\b(?P<literal>replace) (?P<old_>.+?) (?:with|by) (?P<new>.+)",
        r"\b(?:is|are|costs?) not (?P<old>.+?),? but (?P<new>.+)",
        rf"(?P<new_>.+?){_NOT} (?P<old>.+)",
        r"\b(?:delete|remove|strike|omit)(?: out)?(?: the (?:words?|phrase|sentence|text))?:? "
        r"(?P<old>[\"“'‘].+)",
    )
]
_ARTICLE = r"(?:(?:an?|the|just|worth|(?:result|value|cost|words?|figure)(?: of)?) )*"
_AFTER_VALUE = r"[,;:]\s|\s[(\[]|[)\]]|\s(?:- \w|(?:in|on|at|for|under|when|against|as|if|to)\s)"
# A figure after or before these says where, and is no value.
_BEFORE_PLACE = re.compile(
    r"\b(?:(?:roll(?:s|ed|ing)?|die|dice|dr|(?<!the )odds|rows?|col(?:umn)?s?"
    r"|lines?|turns?|page|rule|item"
    r"|note|step|phase)\.?(?: of)?(?: an?)?(?: \S+ (?:and|or))?|on an?|^an?|at) $",
    re.IGNORECASE,
)
_AFTER_PLACE = re.compile(
    r" (?:row|line|odds|table|chart|column(?! (?:shift|left|right|to)))\b", re.I
)
_NUMBER = rf"(?:(?<![\w/])[-+])?(?:\d+(?:[./]\d+)?|(?i:{cardinals('en')}))"
_NO_CODES = re.compile(r"CRT|TEC|DRMs?|[MCV][PF]s?|ZOCs?|A|I")
_GOES_ON = re.compile(rf"(?:(?:but|it|this|that|they) )*(?:{_SHOULD}|{_RIGHT}|now:|was\b)", re.I)


@dataclass(frozen=True)
class Value:
    """Of "3 movement points", `text` is the 3 and `unit` is the rest."""

    text: str
    unit: str = ""
    quoted: bool = False

    @property
    def phrase(self) -> str:
        return f"{self.text} {self.unit}".strip()


@dataclass(frozen=True)
class Claim:
    """With no `new`, the old words are to go.

    `said` is the sentence without its values and the words of its form, and `where` is that without
    the name of its table. Unless the old value is `stated`, it may be only the subject, as in
    "Woods should be 3". The `joint` is `directed` if it says which value is right, as "should be"
    does. The claim stands under `headings`, in a list for the `game` of that title.
    """

    old: Value | None
    new: Value | None
    where: str
    said: str
    stated: bool = True
    joint: Literal["directed", "not", "instead"] = "directed"
    headings: tuple[str, ...] = ()
    game: str = ""


@lru_cache(maxsize=1024)
def masked(text: str) -> str:
    """The text, at the same length, with no word or stop to be found in quotes or in odds."""

    def hidden(quote: re.Match[str]) -> str:
        inner = re.sub(r"[^.]|\.(?!$)", "x", quote[0][1:-1])
        return f'"{inner}"'

    odds = r"(?<=\d) to (?=\d+ (?:col|odds))|(?<=\bat \d) to (?=\d)|(?<=odds of \d) to (?=\d)"
    return re.sub(odds, "-to-", _QUOTED.sub(hidden, text))


def clauses(text: str) -> list[str]:
    """The sentences, each cut again where it makes several changes."""
    hidden = masked(text)
    starts = [start for _, start in sentence_ends(hidden)]
    starts += (stop.end() for stop in re.finditer("; ", hidden))
    ends = sorted(start for start in starts if not _GOES_ON.match(hidden, start))
    sentences = (text[a:b].strip() for a, b in zip([0, *ends], [*ends, len(text)], strict=True))
    return [clause for sentence in sentences if sentence for clause in _cut(sentence)]


def _cut(sentence: str) -> Iterator[str]:
    verb = re.search(r"\b(?:change|replace) ", masked(sentence), re.IGNORECASE)
    for joint in re.finditer(r",? and |, ", masked(sentence)):
        first, rest = sentence[: joint.start()], sentence[joint.end() :]
        if _is_whole(first):
            for second in (rest, verb[0] + rest) if verb else (rest,):
                if _is_whole(second):
                    yield from (first, *_cut(second))
                    return
    yield sentence


def _is_whole(clause: str) -> bool:
    found = claim_of(clause)
    return bool(found and found.old and found.new)


@lru_cache(maxsize=1024)
def claim_of(clause: str) -> Claim | None:
    # The last stop is the sentence's, even within quotes, unless they hold a sentence.
    clause = re.sub(r"[.;,!]$", "", clause.strip())
    clause = _WRONGLY.sub("", clause)
    match = next(filter(None, (form.search(masked(clause)) for form in _FORMS)), None)
    if match is None:
        return None
    found: dict[str, tuple[Value, range]] = {}
    for name in ("old", "new", "old_", "new_"):
        if name in match.re.groupindex:
            start, end = match.span(name)
            other = next((value for value, _ in found.values()), None)
            side = clause[start:end]
            one = None if name.endswith("_") else _leading(side)
            # In "gives Woods a cost of 2", the value is not all that follows the verb.
            if not one or (name == "old" and not one[0].quoted and len(one[0].text.split()) > 3):
                one = _within(side, other, is_new=name.startswith("new"))
            if one:
                found[name[:3]] = one[0], range(start + one[1], start + one[2])
    if "new" not in found and {"new", "new_"} & set(match.re.groupindex):
        return None
    old, new = (found[name][0] if name in found else None for name in ("old", "new"))
    literal = "old" in match.re.groupindex or match.groupdict().get("literal")
    stated = bool(literal or (old and (old.quoted or is_code(old.text))))
    taken = {n for name, (_, span) in found.items() if stated or name == "new" for n in span}
    sides = (range(*match.span(name)) for name in match.re.groupindex if name != "literal")
    form = set(range(*match.span())).difference(*sides)
    # "Should cost" also says what the figure is.
    form -= {n for word in re.finditer(r" costs?\b", clause) for n in range(*word.span())}
    left = "".join("…" if n in taken else "¦" if n in form else c for n, c in enumerate(clause))
    where = re.sub("¦+", " ; ", re.sub("…+", " … ", left))
    if old and new:
        old, new, shared = _least(old, new, clause)
        where = where.replace("…", f"{shared} …", 1)
    return Claim(old, new, where, where, stated, _joint("".join(clause[n] for n in sorted(form))))


def _joint(form: str) -> Literal["directed", "not", "instead"]:
    if re.fullmatch(r"(?i)\W*(?:and )?(?:rather than|instead of|in place of)\W*", form):
        return "instead"
    return "not" if re.fullmatch(r"(?i)\W*(?:and |is |are )?not\W*(?:but )?", form) else "directed"


def _least(old: Value, new: Value, clause: str) -> tuple[Value, Value, str]:
    """Of "Zone 8" and "Zone 9", or of "5cm" and "8cm", only the figures; and the word before."""
    if not (old.quoted or new.quoted):
        word, _, last = new.text.rpartition(" ")
        was = old.text.removeprefix(f"{word} ")
        if (
            word[-2:].isalpha()
            and word[-2:].islower()
            and is_code(was)
            and f"{word} {was}".lower() in clause.lower()
        ):
            return Value(was, old.unit), Value(last), word
    measures = re.fullmatch(r"(\d+)([a-z]{2,}|%|\")\n(\d+)\2", f"{old.text}\n{new.text}")
    if measures:
        units = (f"{measures[2]} {value.unit}".strip() for value in (old, new))
        return Value(measures[1], next(units)), Value(measures[3], next(units)), ""
    return old, new, ""


def is_figure(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d*(?:[./]\d+|[½¼¾]|\d)", text)) or (
        number_of(text, "en") is not None
    )


def is_code(word: str) -> bool:
    """A figure, or a result such as `DR`, `A1r2`, `Ex` or a dash."""
    if _NO_CODES.fullmatch(word) or re.fullmatch(r"\d+(?:st|nd|rd|th)", word):
        return False
    return is_figure(word) or bool(re.fullmatch(r".*\d.*|[-A-Z/*†]{1,5}|[AD][a-z]", word))


_Found = tuple[Value, int, int]


def _quote(side: str, start: int, end: int) -> _Found:
    words = side[start + 1 : end - 1].strip()
    words = re.sub(r"^(?:\.\.\.|…) ?| ?(?:\.\.\.|…)$|[,;]$|(?<!\.)\.$", "", words)
    return Value(words, quoted=True), start, end


def _leading(side: str) -> _Found | None:
    """The value that a side begins with."""
    hidden = masked(side)
    article = re.match(rf"{_ARTICLE}(?=\S)", hidden)
    start = article.end() if article else 0
    if quote := re.compile(r'"[x.]*"').match(hidden, start):
        return _quote(side, *quote.span())
    stop = re.compile(_AFTER_VALUE).search(hidden, start + 1)
    end = stop.start() if stop else len(side)
    words = re.sub(r" (?:result|instead)$", "", side[start:end].strip())
    first, _, unit = words.partition(" ")
    if is_code(first) and not re.search(rf"\d|{cardinals('en')}|^(?:or|and) ", unit):
        return Value(first, unit), start, end
    return (Value(words), start, end) if words else None


def _within(side: str, other: Value | None, *, is_new: bool) -> _Found | None:
    """The value among a side's words that is the counterpart of the other side's."""
    hidden = masked(side)

    def is_free(match: re.Match[str]) -> bool:
        before, after = hidden[: match.start()], hidden[match.end() :]
        return not (_BEFORE_PLACE.search(before) or _AFTER_PLACE.match(after))

    def chosen(matches: Iterable[re.Match[str]]) -> re.Match[str] | None:
        """Of several, only one that stands right beside the other side is plainly meant."""
        every = list(matches)
        free = list(filter(is_free, every))
        unit = f" {other.unit[:3]}" if other and other.unit else None
        free = [match for match in free if unit and hidden.startswith(unit, match.end())] or free
        if len(free) == 1 or (free and len(hidden[free[-1].end() :].split()) < 2):
            return free[-1]
        # "Guns start at 70mm, not 65mm" has a value where "at 2:1 should be" has a place.
        return every[-1] if every and is_new and every[-1].end() == len(hidden) else None

    quotes = list(re.finditer(r'"[x.]*"', hidden))
    is_coded = other and is_code(other.text) and not other.quoted
    if quotes and (hidden.rstrip(" ,").endswith('"') or (is_free(quotes[-1]) and not is_coded)):
        quote = _quote(side, *quotes[-1].span())
        if is_code(quote[0].text) or not (other and is_figure(other.text)):
            return quote
    if other and re.search(_NUMBER, other.text):
        shape = _NUMBER.join(map(re.escape, re.split(_NUMBER, other.text)))
        if alike := chosen(re.finditer(rf"(?<![\w/:.+-]){shape}[*†]?(?![\w/+-]|[:.]\d)", hidden)):
            return Value(alike[0]), *alike.span()
    if other is None or is_code(other.text):
        words = re.finditer(r'[^\s,;()"]*[^\s,;:()"]', hidden)
        if code := chosen(word for word in words if is_code(word[0])):
            return Value(code[0]), *code.span()
    last = re.search(
        rf"(?:^|[,:] |\b(?:is|are)(?: now)? ){_ARTICLE}((?:(?! is | are )[^,:])+)$", hidden
    )
    if last and len(last[1].split()) <= 3 and not re.search(r"\d", last[1]):
        return Value(last[1].strip().removesuffix(" result")), *last.span(1)
    named = re.search(r"(?<= )[A-Z][a-z]+(?: [A-Z][a-z]+)*$", hidden)
    return (Value(named[0]), *named.span()) if named and other and other.text.istitle() else None
