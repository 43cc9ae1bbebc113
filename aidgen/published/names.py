"""What an item or a heading names: a block, by title, initials or rule number, or a component."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.slots import slots
from aidgen.published.claims import masked
from aidgen.published.items import KIND, RULE
from aidgen.translation.terms import terms_in

_LITTLE = re.compile(
    "(?i)an?|the|of|in|on|at|to|for|from|by|with|and|or|as|is|are|was|were|be|been|its?|this|that"
    "|these|those|their|they|there|has|have|had|do|does|s|per|each|any|all|both|into|than|which|so"
    "|should|must|will|now|also|not?|if|when|only|but|under|see"
)
# The initials that the hobby uses without spelling them out.
_INITIALS = {
    "CRT": "Combat Results Table",
    "TEC": "Terrain Effects Chart",
    "SOP": "Sequence of Play",
}
_CHART = r"(?i:tables?|charts?|tracks?|decks?|matrix)"
_COMPONENTS = {
    "counters": r"counters?|counter ?(?:sheets?|mix)|markers?|(?:playing )?pieces",
    "map": r"(?:game ?|map ?)?(?:maps?|boards?)|map ?sheets?",
    "rules": r"rules?|rule ?books?|playbook",
}
# Odds, a band or a result, which are the same in any language.
_CODE = re.compile(r"[A-Z-]*\d[A-Za-z\d]*(?:[-:/][A-Z\d]+|\+)?|-/[A-Z\d]+")
_CARD = rf"{_CHART}|(?i:player.?aids?|play.?aids?|cards?|questions?|q ?& ?a|faq)"


@lru_cache(maxsize=16384)
def stems(text: str) -> tuple[str, ...]:
    """The words that carry meaning, cut so short that "defender" is "defense"."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=\b[A-Z])\.(?=[A-Z]\b)", "", text))
    # Capitals make a name of a little word, as in "AT die" and "rule A".
    kept = (
        word
        for n, word in enumerate(words)
        if not _LITTLE.fullmatch(word)
        or (word.isupper() and not text.isupper() and (n or word[1:]))
    )
    return tuple(
        re.sub(r"(?<=\w{3})(?:ing|ed|e?s|e)$", "", w.lower().replace("our", "or"))[:5] for w in kept
    )


_FILLERS = frozenset(
    stems("""table chart track deck matrix results effects rules section errata correction note
    clarification change addition omission modifiers key legend summary revised""")
)


@lru_cache(maxsize=1024)
def _gist(name: str) -> frozenset[str]:
    return frozenset(stems(re.sub(rf"{RULE}|\(.*?\)", " ", name))) - _FILLERS


class Index:
    """A pack's blocks, with the words of each and the rules that it cites."""

    def __init__(self, pack: Pack) -> None:
        self.blocks, self.language = pack.blocks, pack.front.language
        self.words: dict[str, set[str]] = {}
        self.refs: dict[str, list[str]] = {}
        for block in pack.blocks:
            own = slots(block)
            self.words[block.id] = {stem for slot in own for stem in stems(slot.text)}
            self.words[block.id].update(code for slot in own for code in _CODE.findall(slot.text))
            cited = " ".join(slot.text for slot in own if slot.address[-1] == "ref")
            refs = re.findall(rf"{RULE}|\d+", cited)
            self.refs[block.id] = [ref.removesuffix(".0") for ref in refs]


@dataclass(frozen=True)
class Naming:
    """`charts` are the names that are plainly of a table, whether or not the pack has it.

    `rest` is the text without those names.
    """

    blocks: tuple[Block, ...]
    charts: tuple[str, ...]
    rest: str


def lead_of(text: str) -> tuple[str, str]:
    """The few words before a colon or a dash that say what an item is about, and the rest."""
    ends = (
        r"(?<!\bread)(?<!\bbe)(?<!\b[QA]): |(?<=\w\w|.\)) --? (?=\w\w)"
        r"|(?<=\)) (?=[A-Z])|(?<=\])\.? "
    )
    leads = [m for m in re.finditer(ends, masked(text)) if len(text[: m.start()].split()) <= 10]
    verb = re.search(r'"|→|\b(?:should|is|are|change [^:)]|reads|not)\b', masked(text))
    leads = [m for m in leads if not verb or m.start() <= verb.start()]
    if leads:
        return text[: leads[-1].start()], text[leads[-1].end() :]
    rule = re.match(rf"({RULE}) (?=[A-Z][a-z ])", text)
    return (rule[1], text[rule.end() :]) if rule else ("", text)


def named_in(index: Index, text: str, *, title: bool = False) -> Naming:
    """A lead or a heading is a `title`: it may be a name with no word such as "table" to it."""
    blocks: list[Block] = []
    charts: list[str] = []
    words = r"(?:[^\W\d][\w'’./-]* ){1,5}"
    for match in re.finditer(rf"({words})?\b(?:{_CHART}|CRT)\b", masked(text)):
        name, own = _chart_name(index, match[1] or "", match[0].split()[-1])
        if _gist(name):
            charts.append(name)
            blocks += own
    segments = re.split(r"[,.:;()\[\]]\B|[(\[]| -+ ", text) if title else []
    spelt = [*charts, *(name for name in segments if _titled(index, name))]
    for letters in re.findall(r"\b(?:[A-Z]{2,5}|SoP)\b", masked(text)):
        if not any(letters in name for name in spelt):
            own = _initialled(index, letters.upper())
            charts += [letters] if own or letters in _INITIALS else []
            blocks += own
    rest = text
    for name in charts:
        rest = rest.replace(name, " ")
    cited = rf"(?:^|[\[(§]|(?i:rules? |case |section )){'|' * title}"
    for number in re.findall(
        rf"(?:{cited})\b({RULE}|(?<=ule )\d+|(?<=\[)\d+(?=]))\b(?![:/-]\d)", rest
    ):
        blocks += [] if blocks and charts else _numbered(index, number)
        rest = rest.replace(number, " ", 1)
    rest = re.sub(rf"\b{KIND}\b|\b(?i:page|pg?\.?) ?\d+", " ", rest) if title else rest
    for name in () if charts else segments:
        own = _titled(index, name)
        blocks += own
        if any(_gist(name) == _gist(block.title) for block in own):
            rest = rest.replace(re.sub(RULE, "", name).strip(), " ", 1)
    if not title and not blocks:
        # A title of several words is a name wherever it stands.
        said = f" {' '.join(stems(masked(text)))} "
        titles = ((block, stems(block.title)) for block in index.blocks)
        blocks = [b for b, own in titles if len(own) > 1 and f" {' '.join(own)} " in said]
    return Naming(tuple({block.id: block for block in blocks}.values()), tuple(charts), rest)


def _chart_name(index: Index, before: str, noun: str) -> tuple[str, list[Block]]:
    """The name begins after a little word, unless a title has that word within it."""
    words = before.split()
    little = [n for n, word in enumerate(words) if _LITTLE.fullmatch(word)]
    for start in [0, *(n + 1 for n in little)]:
        name = " ".join([*words[start:], noun])
        own = _initialled(index, name) if name == "CRT" else _titled(index, name)
        if own and not _LITTLE.fullmatch(name.split()[0]):
            return name, own
    if noun == "CRT":
        return name, _titled(index, name.removesuffix("CRT"))
    # In lower case a track or a deck is more likely terrain, or cards.
    return (name, []) if re.match(r"[A-Z]|table|chart", noun) else ("", [])


def _titled(index: Index, name: str) -> list[Block]:
    """The blocks with this name or, failing those, with a title that it is the most of."""
    wanted = _gist(name)
    known = [
        (block, _gist(own))
        for block in index.blocks
        for own in (block.title, block.id, block.caption or "")
    ]
    if not wanted:
        return [block for block in index.blocks if stems(block.title) == stems(name) != ()]
    return [block for block, own in known if wanted == own] or [
        block for block, own in known if wanted < own and 2 * len(wanted) >= len(own)
    ]


def _initialled(index: Index, letters: str) -> list[Block]:
    if own := _titled(index, _INITIALS[letters]) if letters in _INITIALS else []:
        return own
    return [block for block in index.blocks if letters in _spellings(block.title)]


def _spellings(title: str) -> Iterator[str]:
    words = re.findall(r"[^\W\d_]+", re.sub(r"\(.*?\)", "", title))
    for kept in (words, [word for word in words if not _LITTLE.fullmatch(word)]):
        letters = "".join(word[0] for word in kept).upper()
        # Two letters are more often a result, as DR is.
        yield from (letters + more for more in ("", "T", "C", "RT", "EC") if (letters + more)[2:])


def initials(block: Block) -> list[str]:
    """All that may stand for its title."""
    names = _gist(block.title), _gist(block.id)
    usual = (short for short, name in _INITIALS.items() if any(_gist(name) <= n for n in names))
    return [*usual, *_spellings(block.title)]


def _numbered(index: Index, number: str) -> list[Block]:
    """The blocks that cite this rule or, failing those, the closest section that it is in."""

    def closeness(block: Block) -> int:
        refs = index.refs[block.id]
        within = (ref for ref in refs if f"{number}.".startswith(ref if "." in ref else f"{ref}."))
        return max(map(len, within), default=0)

    most = max(map(closeness, index.blocks))
    return [block for block in index.blocks if most and closeness(block) == most]


def component_named(title: str) -> str | None:
    """The component that a lead or a heading is for, as "Map A" and "Counter errata" are."""
    words = re.sub(rf"(?i)\b(?:the|and|{KIND}s?|\w|\d+)\b|\W", " ", title).lower().split()
    for component, names in _COMPONENTS.items():
        if re.fullmatch(rf"(?:\w+ )?(?:{names})(?: (?:{names}))?", " ".join(words)):
            return component
    return None


def component_mentioned(text: str) -> str:
    """The component that an item is likeliest to be about, if it is not about the card."""
    found = (
        name for name, names in _COMPONENTS.items() if re.search(rf"(?i)\b(?:{names})\b", text)
    )
    return next(found, "map" if re.search(r"(?i)\bhex \w?\d\d\.?\d\d\b", text) else "rules")


def is_card(heading: str) -> bool:
    return bool(re.search(rf"\b(?:{_CARD})\b", heading))


def resembling(index: Index, text: str) -> list[Block]:
    """The blocks that share telling words with the text, likeliest first. A title's count most.

    A text in another language has its codes, its names and the hobby's common terms to go by.
    """
    terms = set(stems(" ".join(terms_in(text, index.language)))) - set(stems(text))
    wanted = {s for s in (*stems(text), *terms, *_CODE.findall(text)) if not s.isdigit()} - _FILLERS
    spread = {stem: sum(stem in own for own in index.words.values()) for stem in wanted}

    def score(block: Block) -> float:
        title = _gist(block.title)
        labels = stems(" ".join(row[0].text for row in block.grid.rows)) if block.grid else ()
        shared = wanted & index.words[block.id]
        return sum(
            (1 + (stem in terms)) * ((stem in title) + (stem in labels) / 2 + 1 / spread[stem])
            for stem in shared
        )

    return sorted((b for b in index.blocks if score(b) >= 1), key=score, reverse=True)
