"""One difference between two packs, and the spot at which it is said to be."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from aidgen.compare.pairing import Pairing
from aidgen.compare.texts import bare
from aidgen.compare.voice import Voice
from aidgen.errata.lines import Line
from aidgen.errata.written import name_of
from aidgen.findings import Address
from aidgen.model.block import Block
from aidgen.model.inline import with_markup

# A cell that is respelt says the same as it did, as `<=3` for `≤3`.
Kind = Literal["changed", "added", "removed", "moved", "split", "merged", "respelt"]

LONGEST_NAME = 40
MOST_NAMED = 20  # entries of a new order


@dataclass(frozen=True)
class Difference:
    """`at` is the address in the old pack or, for what is added, in the new.

    `old` and `new` are the parts themselves, and `where` is the address within the block in words.
    """

    kind: Kind
    at: Address
    where: tuple[str, ...]
    was: str | None
    now: str | None
    old: Any = field(default=None, repr=False, compare=False)
    new: Any = field(default=None, repr=False, compare=False)
    prose: bool = False
    prints: bool = True
    is_redrawn: bool = False


@dataclass(frozen=True)
class Spot:
    voice: Voice
    at: Address
    where: tuple[str, ...] = ()
    prose: bool = False
    prints: bool = True

    def under(self, key: str, noun: str = "", name: object = "", prose: bool = False) -> "Spot":
        where = (*self.where, self.voice.part(noun, name)) if noun else self.where
        return replace(self, at=(*self.at, str(key)), where=where, prose=prose or self.prose)

    def differs(self, old: Any, new: Any) -> Difference:
        kind: Kind = "added" if old is None else "removed" if new is None else "changed"
        own = (v.but(source=None, reading=None) if isinstance(v, Block) else v for v in (old, new))
        was, now = (None if value is None else self.voice.said(value) for value in own)
        return Difference(kind, self.at, self.where, was, now, old, new, self.prose, self.prints)

    def says(self, kind: Kind, was: str, now: str, old: Any = None, new: Any = None) -> Difference:
        return Difference(kind, self.at, self.where, was, now, old, new, prints=self.prints)


def moves(
    whole: Spot,
    pairing: Pairing,
    old: Sequence[Any],
    new: Sequence[Any],
    spots: Sequence[Spot],
    labels: int = 0,
) -> Iterator[Difference]:
    """Another order of rows, columns or blocks is one difference, however many of them moved."""
    voice, moved = whole.voice, pairing.moved

    def listed(entries: Sequence[Any], order: Collection[int]) -> str:
        names = (named(voice, entries[n]) for n in sorted(order)[:MOST_NAMED])
        return ", ".join(filter(None, names)) + ", …" * (len(order) > MOST_NAMED)

    if pairing.is_reversed(labels):
        yield whole.says("moved", voice.label("first-to-last"), voice.label("last-to-first"))
    elif len(moved) > 1:
        yield whole.says("moved", listed(old, pairing.pairs), listed(new, pairing.pairs.values()))
    else:
        yield from (move(spots[i], old, i, new, pairing.pairs[i]) for i in moved)


def move(spot: Spot, old: Sequence[Any], i: int, new: Sequence[Any], j: int) -> Difference:
    def place(entries: Sequence[Any], index: int) -> str:
        if not index:
            return spot.voice.label("first")
        name = named(spot.voice, entries[index - 1])
        return spot.voice.label("after", name=name[:LONGEST_NAME] + "…" * bool(name[LONGEST_NAME:]))

    return spot.says("moved", place(old, i), place(new, j), old[i], new[j])


def named(voice: Voice, entry: Any) -> str:
    label = voice.shown(entry).lines.names[entry.index] if isinstance(entry, Line) else None
    return bare(label or voice.text(name_of(entry) or ""))


def dressed(spot: Spot, text: str) -> str:
    """With its markup, where that is what differs."""
    return getattr(text, "styled", text) if spot.voice.translates else with_markup(text)
