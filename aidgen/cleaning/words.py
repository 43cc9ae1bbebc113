"""A text as words: cutting it, telling prose from tables and code, and the classes of words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from aidgen.findings import capitalised

STOP, NUMBER = ".", "#"

_WORD = re.compile(r"[^\W_]+(?:['’][^\W\d_]+)*")
_FENCED = re.compile(r"(?m)^```[^\n]*\n(?s:.){0,5000}?^```")
_VERBATIM = re.compile(
    r"""
    `[^`\n]{1,200}` | \{\w{1,40}\} | </?[a-z][^<>\n]{0,200}>
    | &\#?\w{2,8}; | (?<=\]\()[^()\s]{1,300}
    | \b(?:https?://|www\.)[^\s()\[\]]+
    | (?<![\w.-])(?=[\w-]*+[.@])[\w.-]{1,64}
      (?:@[\w.-]+
      | \.(?:com|org|net|edu|pdf|txt|html?|ya?ml|csv|png|jpg|docx?|xlsx?|md|py)\b(?:/\S*)?)
    | (?<!\w)[^\W_]{1,40}+(?:_[^\W_]+)+ | (?<![\w/])[~.]?/\w+/[\w/.-]*
    """,
    re.VERBOSE,
)
# That pattern is slow, and can match only in a line with one of these.
_HINT = re.compile(r"[`{<&_/@\]]|\.(?:[a-z]|(?<=www\.))")
_GAP = re.compile(r"(?<=[^\s.!?:;])  +(?=\S)")
_MARKER = re.compile(r"\s*(?:[-*+•○>#]+|\(?\w{1,3}[.)]|\d+(?:\.\d+)+)?\s+")
_RULE_NUMBER = re.compile(r"\s*\d+(?:\.\d+)+ +(?=[A-Z])")
_OPENING = re.compile(r"[.!?:–—\"“]|\n\s*[\n*•-]")
_PLAIN_GAP = re.compile(r"[*_]*(?:[ \xa0]+\n? *|\n *|-)[*_]*")


@dataclass(slots=True)
class Word:
    """`before` and `after` are the keys of its neighbours, or STOP where punctuation parts them."""

    start: int
    end: int
    text: str
    key: str
    before: str = STOP
    after: str = STOP
    opens: bool = False
    in_table: bool = False


@lru_cache(maxsize=1 << 15)
def key_of(text: str) -> str:
    return NUMBER if text.isdigit() else text.lower().replace("’", "'")


@lru_cache(maxsize=1 << 15)  # each stage asks about every line
def is_row(line: str) -> bool:
    """Whether the line has cells: split by tabs, bars, semicolons or aligned spaces."""
    marker = _MARKER.match(line)
    if marker and "\t" in marker[0].lstrip() and line.count(" ") < 5:
        marker = None
    body = line[marker.end() if marker else 0 :].strip()
    if "\t" in body or body.count("|") > 1 or re.search(r";\S[^;]*;|,[^\s\d][^,]*,\S", body):
        return True
    cells = (body.split(" | ") if "|" in body else _GAP.split(body)) if body else []
    if len(cells) == 1:
        return bool(re.match(r"\s*[\d<>≤≥+-]+ {3,}\S", line))
    # Justified prose has double spaces too, but never a wide gap, and more words than a row.
    return bool(re.search(r"\S {4,}\S", body)) or 0 < len(body.split()) <= 7


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for line in text.split("\n"):
        yield start, line
        start += len(line) + 1


# Most stages leave the text as they found it, and the next asks again.
@lru_cache(maxsize=1)
def verbatim(text: str) -> bytes:
    """A 1 for each character of an address, a file name, a tag or code."""
    mask = bytearray(len(text) + 1)
    spans = [match.span() for match in _FENCED.finditer(text)] if "```" in text else []
    spans += ((at + a, at + b) for at, line in lines_of(text) for a, b in _verbatim_in(line))
    for start, end in spans:
        mask[start:end] = b"\1" * (end - start)
    return bytes(mask)


@lru_cache(maxsize=1 << 15)
def _verbatim_in(line: str) -> list[tuple[int, int]]:
    return [match.span() for match in _VERBATIM.finditer(line)] if _HINT.search(line) else []


def words_of(text: str) -> list[Word]:
    found: list[Word] = []
    skipped, last = verbatim(text), None
    for offset, line in lines_of(text):
        in_table = is_row(line)
        numbered = offset + rule.end() if (rule := _RULE_NUMBER.match(line)) else -1
        for match in _WORD.finditer(text, offset, offset + len(line)):
            (start, end), typed = match.span(), match[0]
            if skipped[start]:
                continue
            word = Word(start, end, typed, key_of(typed), STOP, STOP, False, in_table)
            gap = text[last.end : start] if last else "\n\n"
            apart = (in_table or (last and last.in_table)) and gap not in (" ", "-")
            # A rule's number stands before its sentence or its title, and is no part of it.
            apart = apart or start == numbered
            if last and not apart and (gap == " " or _PLAIN_GAP.fullmatch(gap)):
                word.before, last.after = last.key, word.key
            else:
                word.opens = bool(apart or _OPENING.search(gap))
            found.append(word)
            last = word
    return found


def cased_like(model: str, word: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return capitalised(word) if model[:1].isupper() else word


# The closed classes of English words, which no frequency list marks


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ARTICLES = words("a an the")
# Words that cannot end a sentence.
LEADING = ARTICLES | words(
    "and or nor but of to for with from by into per its their your than as if unless whose each"
)
MODALS = words("can cannot could may might must shall should will would")
FUNCTION = (
    LEADING
    | MODALS
    | words(
        """
        about after against all also any are at be because been before being between both did do
        does during either every had has have he her him his how i in is it more most no not on
        once one only other our out over same she so some such that them then there these they
        this those through two under until up upon was we were what when where whether which while
        who within without you
        """
    )
)
# The dictionaries hold nearly every pair of letters, as an abbreviation or a symbol.
SHORT = words(
    "a i ad ah am an as at ax be by cf co de do eh et go ha he hi id if in is it me mr ms my no "
    "of oh ok on or ox pm re so st to up us we ye"
)
PREFIXES = words(
    "anti auto co counter de dis half in inter mid mini mis multi non out over post pre pro re "
    "self semi sub super un under"
)
SUFFIXES = words(
    "s es ed ing er ers or ors ly able ably ability less ness ment ments ful ish ist ists istic "
    "ism ic al like most ward wards wise ize ise ized ised izing ising ization isation"
)
# Words that sound or look so alike that any writer may take one for the other.
CONFUSED = tuple(
    group.split("/")
    for group in words(
        """
        accept/except advice/advise affect/effect affects/effects allowed/aloud bare/bear
        brake/break breach/breech by/buy cavalry/calvary choose/chose course/coarse desert/dessert
        for/four form/from hear/here hole/whole knew/new know/no lead/led lose/loose
        loses/looses/losses losing/loosing moral/morale ordnance/ordinance passed/past
        peace/piece plain/plane principal/principle quiet/quite right/write role/roll rout/route
        sea/see sight/site than/then their/there threw/through to/too/two waist/waste weak/week
        weather/whether where/wear which/witch
        """
    )
)
