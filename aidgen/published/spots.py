"""A figure or a phrase on the card: the words around it, and the entry that changes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from aidgen.compare.texts import same
from aidgen.errata.addresses import table_around
from aidgen.errata.draft import Entry, filled_in
from aidgen.errata.quotes import mentions, named_values, phrase, uses_of, value_texts
from aidgen.findings import AidgenError
from aidgen.model.base import Node, Role
from aidgen.model.block import Block
from aidgen.model.grid import Cell
from aidgen.model.pack import Pack
from aidgen.model.prose import PLACEHOLDER, fill_values, without_markup
from aidgen.model.slots import KeyOf, Part, children
from aidgen.notation import plain
from aidgen.notation.number_words import cardinals
from aidgen.notation.sentences import sentence_ends
from aidgen.published.claims import is_figure
from aidgen.published.labels import in_digits
from aidgen.published.names import stems

_FIGURE = re.compile(
    rf"{PLACEHOLDER.pattern}|(?i:{cardinals('en')})"
    r"|(?<![\w./])(?<!\w[-–])[-+−]?\d+(?:[./]\d+)?(?![-–d]?\d)"
)
_NEW_ITEM = re.compile(r"\n\s*(?:\n|- |\d+\. )")
_NAMING = (Role.WORDS, Role.PROSE)
_FIGURE_IN = re.compile(r"(?<![\w.])\d+(?![.d]?\d)")


@dataclass(frozen=True)
class Spot:
    """Some words of a text. `value` is the named value that prints there."""

    part: Part
    start: int
    end: int
    value: Part | None = None

    @property
    def reads(self) -> str:
        return _printed(self.part, self.part.text[self.start : self.end])

    @property
    def is_whole(self) -> bool:
        return self.end - self.start == len(self.part.text)

    @property
    def is_bare(self) -> bool:
        """Whether it is in a cell that has no words to be known by."""
        return isinstance(self.part.key, Cell) and not re.search("[a-z]{3}", self.part.text, re.I)

    @property
    def sentence(self) -> tuple[str, str]:
        """What its sentence prints before it, and after it."""
        text = self.part.text
        gaps = [*sentence_ends(text), *(item.span() for item in _NEW_ITEM.finditer(text))]
        start = max((start for _, start in gaps if start <= self.start), default=0)
        end = min((end for end, _ in gaps if end >= self.end), default=len(text))
        sides = (text[start : self.start], text[self.end : end])
        before, after = (re.sub(r"\*\*|!\[.*?\]\(.*?\)", "", own) for own in sides)
        return _printed(self.part, before), _printed(self.part, after)

    @property
    def sign(self) -> str:
        """A named value may have its sign in the prose: "+{cost} MP"."""
        before = self.part.text[: self.start] if self.value else ""
        sign = re.search(r"(?<!\w)[-+−]$", before) or re.match(r"[-+−](?=\d)", self.reads)
        return plain(sign[0]) if sign else ""

    @property
    def unit(self) -> set[str]:
        return unit_of(self.part.text[self.end :])


def figures_in(part: Part) -> Iterator[Spot]:
    is_name = part.role in (Role.CODE, Role.LABEL, Role.HEADER) and not is_figure(part.text)
    if is_name or part.key == "ref" or part.address[1:] == ("title",):
        return
    values = named_values(part) if part.role is Role.PROSE else {}
    for match in _FIGURE.finditer(part.text):
        is_marker = re.search(r"(?:^|\n) *$", part.text[: match.start()]) and re.match(
            r"[.)] ", part.text[match.end() :]
        )
        if not is_marker and (not match[1] or match[1] in values):
            yield Spot(part, *match.span(), values.get(match[1]))


def phrases_in(part: Part, words: str) -> Iterator[Spot]:
    """A quotation's first letter may have changed its case."""
    if same(part.text, words):
        yield Spot(part, 0, len(part.text))
        return
    other = words[:1].swapcase() + words[1:] if words[1:2].islower() else words
    for mention in mentions([part], words) or mentions([part], other):
        yield Spot(part, mention.start, mention.start + len(mention.typed))


def changing(pack: Pack, spot: Spot, now: str) -> tuple[Entry, ...]:
    """None, if the change would reach into another block or cannot be written."""
    part, text = spot.part, spot.part.text
    for name in PLACEHOLDER.finditer(text, spot.start, spot.end):
        value = named_values(part).get(name[1])
        head = _printed(part, text[spot.start : name.start()])
        tail = _printed(part, text[name.end() : spot.end])
        if value and (new := re.fullmatch(rf"{re.escape(head)}(\S+){re.escape(tail)}", now)):
            is_own = all(use.address[0] == part.address[0] for use in uses_of(value))
            return ({"at": list(value.address), "was": str(value.text), "now": new[1]},) * is_own
    if part.role is not Role.PROSE:
        whole = " ".join((text[: spot.start] + now + text[spot.end :]).split())
        change = {"now": whole} if whole else {"remove": True}
        return ({"at": list(part.address), "was": str(text), **change},)
    # The words after it, or else before it, tell it from others like it.
    start, end = spot.start, spot.end
    while [m.start() for m in phrase(text[start:end]).finditer(text)] != [start]:
        if more := re.compile(r"\W*\w+").match(text, end):
            end = more.end()
        elif more := re.search(r"\w+\W*$", text[:start]):
            start = more.start()
        else:
            return ()
    was = text[start:end]
    if PLACEHOLDER.search(spot.reads) and now:
        was = _printed(part, was)
    now = text[start : spot.start] + now + text[spot.end : end]
    try:
        change = {"now": now} if now else {"remove": True}
        return (filled_in(pack, {"at": list(part.address), "was": was, **change}),)
    except AidgenError:
        return ()


def _printed(part: Part, typed: str) -> str:
    values = named_values(part) if "{" in typed and part.role is Role.PROSE else {}
    return fill_values(typed, value_texts(values))


def unit_of(following: str) -> set[str]:
    """What a figure counts: up to two words after it, as far as a little word or a stop."""
    words = re.split(r"[.,;:]", following)[0].replace("*", "").split()[:2]
    return set(stems(" ".join(takewhile(stems, words))))


def texts_around(spot: Spot, said: str) -> list[str]:
    """The clauses of its sentence, and its names.

    A clause with a figure of its own is about that one, unless the item has `said` the figure too.
    """
    before, after = (re.split(r"[,;:()]\s|\s\(|\s(?:and|but)\s", own) for own in spot.sentence)
    quoted = set(_FIGURE_IN.findall(in_digits(said)))
    others = (
        clause
        for clause in (*before[:-1], *after[1:])
        if set(_FIGURE_IN.findall(in_digits(clause))) <= quoted
    )
    return [f"{before[-1]} {after[0]}", *others, *names_of(spot.part)]


def names_of(part: Part) -> list[str]:
    """What its row and its column, its modifier or its step is known by."""
    found: list[str] = []
    if isinstance(cell := part.key, Cell) and (table := table_around(part)):
        row = table.grid.rows[cell.row]
        labels = [own.text for own in (row if cell.column == 0 else row[:1]) if own is not cell]
        labels += [line[cell.column].text for line in table.grid.rows[: table.header]]
        found += [*labels, *(table.block.print_as.get(label, "") for label in labels)]
        found += re.findall(r"^(?:!\S+ )?\*\*(.+?)\*\*", part.text)
    elif part.parent and isinstance(part.parent.value, dict) and not isinstance(part.key, KeyOf):
        found.append(part.key)
    elif part.parent and isinstance(part.parent.value, Node) and len(part.address) > 2:
        beside = (p for p in children(part.parent) if p.key != part.key)
        found += [_printed(p, p.text) for p in beside if p.role in _NAMING or p.key == "id"]
        found += [part.key] if part.role is Role.FIGURE else []
    return [without_markup(own) for own in found]


def titles_over(part: Part) -> list[str]:
    """Its block's title bar, and the corner of its table."""
    block, table = part.nearest(Block), table_around(part)
    assert block is not None
    corner = [row[0].text for row in table.grid.rows[: table.header]] if table else []
    return [block.value.title, block.value.id, block.value.caption or "", *corner]


def where(part: Part) -> str:
    """A part within its block, for a message."""
    at = part.address[1:]
    if isinstance(part.key, Cell) and len(at) == 2:
        return f"row {at[0]}, column {at[1]}"
    return "its " + "/".join(at)
