"""A card as statements: each sentence or lone figure, with the words that say what it is about."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from aidgen.checks.prose.book import Weights, weighted
from aidgen.checks.prose.mentions import Mention, Reader
from aidgen.checks.prose.terms import rule_terms
from aidgen.findings import Address
from aidgen.model.base import Node, Role
from aidgen.model.block import Block
from aidgen.model.diagrams.counters import Back
from aidgen.model.grid import Cell
from aidgen.model.pack import Pack
from aidgen.model.prose import CHOICE, PLACEHOLDER, parse_prose
from aidgen.model.slots import FRONT, Part, Slot, children, root, slots, texts
from aidgen.model.table import Table
from aidgen.model.text import Text
from aidgen.notation.sentences import sentences
from aidgen.notation.words import term_for
from aidgen.translation.labels import base_code, dice_letter

# How much a term counts for a sentence that does not have it, by where it stands.
BESIDE, KEY, TITLE, ABOVE, NEIGHBOUR = 1.0, 0.6, 0.55, 0.35, 0.3

_WORDED = (Role.WORDS, Role.PROSE, Role.CELL, Role.LABEL, Role.HEADER, Role.FIGURE)
_COUNTING = ("shift", "count", "roll")
_HAS_A_WORD = re.compile(r"[^\W\d_]{3}|[一-鿿ァ-ヺ]")

Group = tuple[set[str], float]


@dataclass(frozen=True, eq=False)
class Claim:
    """A figure that the card gives. `slot` holds it: the sentence's own, or a named value's."""

    mention: Mention
    slot: Slot


@dataclass(frozen=True, eq=False)
class Statement:
    """`beside` are the words that a lone figure or a cell is read with: its condition, its row."""

    slot: Slot
    typed: str  # with its named values still in braces
    text: str
    beside: str
    terms: set[str]
    around: Weights
    claims: tuple[Claim, ...]
    title: frozenset[str] = frozenset()  # the terms of its block's
    labels: tuple[set[str], ...] = ()  # that a passage must have one term of, each

    @property
    def weights(self) -> dict[str, float]:
        return {**self.around, **dict.fromkeys(self.terms, 1.0)}

    @property
    def needs_beside(self) -> bool:
        """Whether a reader could not place it by its own words."""
        return bool(self.beside) and (bool(self.slot.cell) or len(self.text) < len(self.beside))

    def is_one_with(self, other: "Statement") -> bool:
        """Whether they are of one text, or a lone figure and the words beside it."""
        is_pair = (self.slot.role is Role.FIGURE) != (other.slot.role is Role.FIGURE)
        ours, theirs = self.slot.address, other.slot.address
        return ours == theirs or (is_pair and ours[:-1] == theirs[:-1])


def reader_for(pack: Pack, sources: Sequence[str] = ()) -> Reader:
    language = base_code(pack.front.language)
    own = (str(slot.text) for block in pack.blocks for slot in slots(block))
    return Reader(language, [*sources, *own], dice_letter(language))


def is_prose(slot: Slot) -> bool:
    """Whether its figures are counted one by one, as it is neither a cell nor a figure itself."""
    return slot.role in (Role.PROSE, Role.WORDS)


class Card:
    """The statements of a pack, or of the same pack with one text mistyped."""

    def __init__(self, pack: Pack, reader: Reader) -> None:
        self.reader = reader
        self._front = _values(slot for slot in slots(pack) if slot.address[0] == FRONT)

    def with_value(self, at: Address, text: str) -> "Card":
        """With another text at this address, if it is that of one of the pack's own values."""
        card = copy(self)
        card._front = {
            name: replace(slot, text=Text.at(text, slot.text.place)) if slot.address == at else slot
            for name, slot in self._front.items()
        }
        return card

    def values(self, block: Block) -> dict[str, Slot]:
        return self._front | _values(slots(block))

    def claims(self, slot: Slot, values: Mapping[str, Slot]) -> list[Claim]:
        """The figures of any one text."""
        return [claim for one in self._sentences(slot, "", (), values) for claim in one.claims]

    def statements(self, block: Block) -> Iterator[Statement]:
        parts = [
            part for part in texts(root(block)) if part.role in _WORDED and part.text.place.file
        ]
        values = self.values(block)
        named = {name for part in parts for name in PLACEHOLDER.findall(part.text)}
        table = Table(block, block.grid) if block.grid else None
        title = frozenset(self.reader.terms(block.title))
        for part in parts:
            slot = part.slot
            if not slot or (slot.address[-2] == "values" and part.key in named):
                continue
            beside = _cell_words(table, slot.cell) if table and slot.cell else _siblings(part)
            if slot.cell and not _is_wordy(slot, beside):
                continue
            said = [_filled(words, values) for words in beside]
            # A step's title is no summary of its text, though the text is about the title.
            weights = [ABOVE if part.key == "title" else BESIDE] * len(said)
            if slot.cell and said and _HAS_A_WORD.search(slot.text):
                weights[0] = TITLE  # over a column of words stands "Effect", or the like
            groups = list(zip(map(self.reader.terms, said), weights, strict=True))
            groups += self._surroundings(part)
            # What heads a column of rolls is "Die" on a card, and anything in a sentence.
            is_roll = slot.role is Role.LABEL and block.rows.kind == "roll"
            labels = self._labels(slot, said[is_roll:]) if slot.cell else ()
            if slot.address[1] == "modifiers" and part.key in ("roll", "shift"):
                # Every modifier of the book is of a roll or a column: it must name the condition.
                labels = self._labels(slot, [" ".join(said)])
            for statement in self._sentences(slot, " · ".join(said), groups, values):
                own = replace(statement, title=title, labels=labels)
                if slot.role is Role.LABEL and not is_roll and len(labels) > 1:
                    own = _counting(own, labels[0])  # "1-6" under "Turn"
                elif is_roll:
                    own = _of_kind(own, self.reader.terms(term_for("roll", self.reader.language)))
                elif slot.address[1:] == ("total",):
                    # It is more often a sum that the card's author made than a figure of the book.
                    own = _counting(own, self.reader.terms(term_for("total", self.reader.language)))
                yield _as_its_key_says(own, self.reader)

    def _labels(self, slot: Slot, beside: Sequence[str]) -> tuple[set[str], ...]:
        """A bare number is known only by its column and its row, so a passage must name both."""
        needed = () if _HAS_A_WORD.search(slot.text) else beside
        terms = ({t for t in self.reader.terms(words) if t[0] != "="} for words in needed)
        return tuple(filter(None, terms))

    def _surroundings(self, part: Part) -> Iterator[Group]:
        reader = self.reader
        if part.role is Role.FIGURE:
            for key in _keys_for(part):
                yield reader.terms(term_for(key, reader.language)), TITLE
        if part.parent and isinstance(part.parent.value, dict):
            yield reader.terms(part.key if isinstance(part.key, str) else ""), KEY
        above = part.parent
        while above:
            for child in children(above) if isinstance(above.value, Node) else ():
                if child.role is Role.REFERENCE and child.text:
                    rules = re.findall(r"\d+(?:\.\d+)*", child.text)
                    yield {rule_terms(rule)[0] for rule in rules}, BESIDE
                elif child.key == "title" and child.value is not part.value:
                    yield reader.terms(child.text), ABOVE if above.parent else TITLE
            above = above.parent

    def _sentences(
        self, slot: Slot, beside: str, groups: Sequence[Group], values: Mapping[str, Slot]
    ) -> Iterator[Statement]:
        reader, heading = self.reader, set[str]()
        paragraphs = [(str(slot.text), False)]
        if slot.role is Role.PROSE:
            paragraphs = [
                ("".join(" " if span.picture else span.text for span in own.spans), own.heading)
                for own in parse_prose(slot.text)
            ]
        for paragraph, is_heading in paragraphs:
            typed = sentences(" ".join(paragraph.split()))
            filled = [_filled(sentence, values) for sentence in typed]
            terms = [reader.terms(sentence) for sentence in filled]
            opening = re.split("[:：.]", "".join(filled[:1]))[0]
            label = reader.terms(opening) if len(opening.split()) <= 5 else set()
            for n, sentence in enumerate(filled):
                others = ((own, NEIGHBOUR) for own in terms[max(n - 2, 0) : n + 2])
                around = weighted(*groups, (heading, KEY), (label, KEY), *others)
                claims = tuple(self._claims(slot, typed[n], values))
                yield Statement(slot, typed[n], sentence, beside, terms[n], around, claims)
            if terms and (is_heading or paragraph.endswith((":", "："))):
                heading = terms[-1]

    def _claims(self, slot: Slot, typed: str, values: Mapping[str, Slot]) -> Iterator[Claim]:
        def figures(end: int) -> list[Mention]:
            return [m for m in self.reader.mentions(_filled(typed[:end], values)) if not m.loose]

        holders = {
            n: values[name[1]]
            for name in PLACEHOLDER.finditer(typed)
            if name[1] in values
            for n in range(len(figures(name.start())), len(figures(name.end())))
        }
        for n, mention in enumerate(figures(len(typed))):
            yield Claim(mention, holders.get(n, slot))


def _values(found: Iterable[Slot]) -> dict[str, Slot]:
    return {s.address[2]: s for s in found if s.address[1] == "values" and s.role is Role.FIGURE}


def _filled(text: str, values: Mapping[str, Slot]) -> str:
    text = CHOICE.sub(lambda found: found[2].rpartition("|")[2], text)
    return PLACEHOLDER.sub(lambda m: str(values[m[1]].text) if m[1] in values else m[0], text)


def _keys_for(part: Part) -> list[str]:
    """The keys that say what a figure is. A `max` is of whatever its modifier changes."""
    if part.key == "max" and part.parent:
        return [child.address[-1] for child in children(part.parent)]
    return [part.address[-1]]


def _siblings(part: Part) -> list[str]:
    """The other words of its modifier, step or card. A block's other texts are not beside it."""
    parent = part.parent
    if not parent or not parent.parent or not isinstance(parent.value, Node):
        return []
    if isinstance(face := parent.value, Back) and part.key in face.callouts:
        return [face.callouts[part.key]]
    others = (child for child in children(parent) if child.key != part.key)
    roles = (Role.WORDS, Role.PROSE) if part.role is Role.FIGURE else _WORDED
    return [child.text for child in others if child.role in roles and child.text.place.file]


def _cell_words(table: Table, cell: Cell) -> list[str]:
    """A cell is read with its row's label and its column's; a label, with its row."""
    grid = table.grid
    row = grid.rows[cell.row]
    above = [line[cell.column] for line in grid.rows[: table.header]]
    lines = [] if cell.row < table.header else [above, row[:1] if cell.column else row[1:]]
    return [" ".join(dict.fromkeys(other.text for other in line)) for line in lines]


def _is_wordy(slot: Slot, beside: Sequence[str]) -> bool:
    """A code among rolls and odds can be found only in a table, and never in a sentence."""
    if _HAS_A_WORD.search(slot.text):
        return True
    worded = [bool(_HAS_A_WORD.search(words)) for words in beside]
    return any(worded[1:]) and (slot.role is Role.LABEL or worded[0])


def _counting(statement: Statement, nouns: set[str]) -> Statement:
    """With figures that count these things, and that only a count of the same can contradict."""
    claims = (
        replace(claim, mention=replace(claim.mention, nouns=tuple(sorted(nouns)), loose=True))
        for claim in statement.claims
    )
    return replace(statement, claims=tuple(claims))


def _of_kind(statement: Statement, kinds: set[str]) -> Statement:
    claims = (
        replace(claim, mention=replace(claim.mention, kinds=tuple(sorted(kinds))))
        for claim in statement.claims
    )
    return replace(statement, claims=tuple(claims))


def _as_its_key_says(statement: Statement, reader: Reader) -> Statement:
    """A `shift` goes to one side, and a `max` is a limit, though neither has a word for it."""
    key, claims = statement.slot.address[-1], []
    for claim in statement.claims if statement.slot.role is Role.FIGURE else ():
        kinds = reader.terms(term_for(key, reader.language)) if key in _COUNTING else ()
        own = replace(claim.mention, kinds=tuple(sorted(kinds)))
        if key == "max":
            own = replace(own, limit="≤")
        elif statement.slot.address[1] == "caps":
            own = replace(own, sign="")
        elif key == "shift" and not own.side:
            own = replace(own, side="left" if own.sign == "-" else "right")
        claims.append(replace(claim, mention=own))
    return replace(statement, claims=tuple(claims)) if claims else statement
