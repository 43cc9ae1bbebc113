"""A figure or a phrase on the card: the words around it, and the entry that changes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from aidgen.compare.texts import same
from aidgen.errata.draft import Entry, filled_in
from aidgen.errata.quotes import mentions, named_values, phrase, uses_of
from aidgen.findings import AidgenError
from aidgen.model.base import Node, Role
from aidgen.model.block import Block
from aidgen.model.grid import Cell
from aidgen.model.pack import Pack
from aidgen.model.prose import PLACEHOLDER, fill_values
from aidgen.model.slots import KeyOf, Part, children
from aidgen.model.table import Table, table_of
from aidgen.model.text import Text
from aidgen.notation.vocabulary import cardinals
from aidgen.published.claims import is_figure
from aidgen.published.names import stems

_FIGURE = re.compile(
    rf"{PLACEHOLDER.pattern}|(?i:{cardinals('en')})"
    r"|(?<![\w./])(?<!\w[-–])[-+−]?\d+(?:[./]\d+)?(?![-–d]?\d)"
)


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
    return fill_values(typed, {Text(name): value.text for name, value in values.items()})


def unit_of(following: str) -> set[str]:
    """What a figure counts: up to two words after it, as far as a little word or a stop."""
    words = re.split(r"[.,;:]", following)[0].replace("*", "").split()[:2]
    return set(stems(" ".join(takewhile(stems, words))))


def words_around(spot: Spot, stops: str = ".") -> set[str]:
    """The words of its sentence, and those that its row, its modifier or its step is known by."""
    part, text = spot.part, spot.part.text
    stop = rf"(?<=\w\w|.[)}}*])[{stops}]\s|\n\s*(?:\n|- |\d+\. )"
    words = [re.split(stop, text[: spot.start])[-1], re.split(stop, text[spot.end :])[0]]
    words = [PLACEHOLDER.sub(" ", own) for own in words]
    if isinstance(cell := part.key, Cell) and (table := table_around(part)):
        row = table.grid.rows[cell.row]
        words += [own.text for own in (row if cell.column == 0 else row[:1]) if own is not cell]
        words += [line[cell.column].text for line in table.grid.rows[: table.header]]
        words += re.findall(r"^\*\*(.+?)\*\*", text)
    elif part.parent and isinstance(part.parent.value, dict) and not isinstance(part.key, KeyOf):
        words.append(part.key)
    elif part.parent and isinstance(part.parent.value, Node) and len(part.address) > 2:
        others = (p for p in children(part.parent) if p.key != part.key)
        words += [p.text for p in others if p.role in (Role.WORDS, Role.PROSE) or p.key == "id"]
        words += [part.key] if part.role is Role.FIGURE else []
    return set(stems(" ".join(words)))


def table_around(part: Part) -> Table | None:
    block = part.nearest(Block)
    return table_of(block.value) if block else None


def words_over(part: Part) -> set[str]:
    """The words of its block's title bar and of its table's header."""
    block, table = part.nearest(Block), table_around(part)
    assert block is not None
    header = [cell.text for row in table.grid.rows[: table.header] for cell in row] if table else []
    return set(stems(" ".join([block.value.title, block.value.caption or "", *header])))


def where(part: Part) -> str:
    """A part within its block, for a message."""
    at = part.address[1:]
    if isinstance(part.key, Cell) and len(at) == 2:
        return f"row {at[0]}, column {at[1]}"
    return "its " + "/".join(at)
