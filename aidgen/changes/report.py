"""The comparison of two packs, ready to be written out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, Literal, NamedTuple

from aidgen.changes.effects import Effect, effects
from aidgen.compare.charts import printed
from aidgen.compare.packs import Difference, Kind, differences, pair_entries
from aidgen.compare.texts import bare
from aidgen.errata.lines import Line
from aidgen.errata.written import said
from aidgen.findings import Address
from aidgen.model.base import Node, Role
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, slots
from aidgen.model.text import Mark, Text

CONTEXT = 6  # words kept on each side of a change
_COMPONENTS = {"counters": "Counters", "map": "Map", "rules": "Rule book"}
ELLIPSIS = "…"

# A number keeps its sign and its parts, so that +1 to -1 and 1/2 to 1/3 each read as one change.
_WORD = re.compile(r"\s*(?:[-+−±]?\w+(?:[-–'’/:.,]\w+)*[%+]?|\S)")


class Stretch(NamedTuple):
    """`text` begins with its space, if it has one."""

    kind: Literal["same", "removed", "added"]
    text: str

    def between(self, opening: str, text: str, closing: str) -> str:
        """A form of its text between two marks, with its space outside them."""
        return (" " if self.text[0].isspace() else "") + opening + text.strip() + closing


@dataclass(frozen=True)
class Change:
    """`at` is the address in the old pack or, for what is added, in the new.

    `words` is the prose as it prints, compared word by word; `errata` are the entries behind it.
    """

    kind: Kind
    at: Address
    was: str | None
    now: str | None
    where: str
    words: tuple[Stretch, ...] = field(repr=False)
    errata: tuple[Erratum, ...] = field(repr=False)
    found: Difference = field(repr=False, compare=False)


@dataclass(frozen=True)
class Section:
    """All that there is to say about one block."""

    title: str
    changes: list[Change]
    effects: list[Effect]
    remarks: list[Erratum]
    added: Block | None = None  # the block itself, if all of it is new


@dataclass(frozen=True)
class Diff:
    old: Pack
    new: Pack

    @cached_property
    def _differences(self) -> list[Difference]:
        return differences(self.old, self.new)

    @cached_property
    def new_errata(self) -> list[Erratum]:
        """The entries in force in the new pack that are not in the old."""
        old, new = (p.errata if p.edition == "corrected" else () for p in (self.old, self.new))
        known = {_gist(erratum) for erratum in old}
        return [erratum for erratum in new if _gist(erratum) not in known]

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """A cell that is only respelt is no change, unless an erratum says that it is."""
        changes = []
        for found in self._differences:
            errata = tuple(_behind(found, self.new_errata))
            own = replace(found, kind="changed") if found.kind == "respelt" and errata else found
            if own.kind != "respelt":
                where, words = ", ".join(own.where), tuple(self._words(own))
                changes.append(
                    Change(own.kind, own.at, own.was, own.now, where, words, errata, own)
                )
        return tuple(changes)

    @cached_property
    def respelt(self) -> tuple[Difference, ...]:
        """The cells that say the same as they did, in other characters."""
        listed = {change.at for change in self.changes}
        return tuple(d for d in self._differences if d.kind == "respelt" and d.at not in listed)

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """The situations in which a roll table's chances differ."""
        return tuple(effects(self.old, self.new, {change.at for change in self.changes}))

    @cached_property
    def remarks(self) -> tuple[Erratum, ...]:
        """The open questions and clarifications that only the new pack prints, and its
        corrections to what no card holds."""
        kinds = ("question", "clarification")
        return tuple(
            e for e in self.new_errata if e.component or (e.mark_kind in kinds and e.print)
        )

    def sections(self) -> Iterator[Section]:
        """In the old pack's order, then the blocks that are new, then the game's other parts."""
        old, new = self.old.blocks, self.new.blocks
        remarks = [remark for remark in self.remarks if not remark.component]
        pairing = pair_entries(old, new)
        kept = [
            (was, new[pairing.pairs[i]] if i in pairing.pairs else None)
            for i, was in enumerate(old)
        ]
        for was, now in [(None, None), *kept, *((None, new[j]) for j in pairing.added)]:
            block = now or was
            name = next((own.id for own in (was, now) if own), FRONT)
            section = Section(
                block.title.shown if block else self.new.title,
                [c for c in self.changes if c.at[0] == name],
                [effect for effect in self.effects if effect.table == name],
                [e for e in remarks if e.about.block == (now and now.id) and block is now],
                now if was is None else None,
            )
            if section.changes or section.remarks:
                yield section
        for component, title in _COMPONENTS.items():
            if own := [remark for remark in self.remarks if remark.component == component]:
                yield Section(title, [], [], own)

    def reason(self, erratum: Erratum) -> str:
        return self.printed(erratum.why or "", erratum.about.block or FRONT)

    def printed(self, text: str, block: str, *, before: bool = False) -> str:
        """Some prose of a block as the new pack prints it, or as the old one did."""
        old, new = (_values(pack, block) for pack in (self.old, self.new))
        if self.old.find_block(block):
            new = _values(self.new, self._renamed.get(block, block))
        return printed(text, new | old if before else old | new, self.new.front.language)

    @cached_property
    def _renamed(self) -> dict[str, str]:
        return {d.at[0]: str(d.now) for d in self._differences if d.at[1:] == ("id",)}

    def _words(self, found: Difference) -> list[Stretch]:
        if found.kind != "changed" or found.was is None or found.now is None:
            return []
        if found.prose:
            was, now = (self.printed(text, found.at[0]) for text in (found.was, found.now))
            # If it prints the same words, the change is in the markup.
            return _compare_words(
                *((was, now) if bare(was) != bare(now) else (found.was, found.now))
            )
        if found.at[1:2] != ("values",) or len(found.at) != 3:
            return []
        # A named value means little without a sentence that it stands in.
        for slot in slots(self.old):
            is_own = found.at[0] in (FRONT, slot.address[0])
            if is_own and slot.role is Role.PROSE and f"{{{found.at[2]}}}" in slot.text:
                values, language = _values(self.old, slot.address[0]), self.old.front.language
                if values.get(Text(found.at[2])) is found.old:
                    changed = values | {Text(found.at[2]): Text(found.now)}
                    return _compare_words(
                        *(printed(slot.text, v, language) for v in (values, changed))
                    )
        return []


def _compare_words(was: str, now: str) -> list[Stretch]:
    """Both texts as one, with long stretches that did not change cut short."""
    old, new = (_WORD.findall(" " + " ".join(text.split())) for text in (was, now))
    matcher = SequenceMatcher(None, [*map(bare, old)], [*map(bare, new)], autojunk=False)
    stretches = []
    for tag, a, b, c, d in matcher.get_opcodes():
        if tag != "equal":
            stretches += [
                Stretch("removed", "".join(old[a:b])),
                Stretch("added", "".join(new[c:d])),
            ]
            continue
        same = new[c:d]
        head, tail = CONTEXT * (a + c > 0), CONTEXT * (b < len(old) or d < len(new))
        if len(same) > head + tail + 3:
            same = [*same[:head], f" {ELLIPSIS}", *same[len(same) - tail :]]
        stretches.append(Stretch("same", "".join(same)))
    return [stretch for stretch in stretches if stretch.text]


def _values(pack: Pack, block_id: str) -> dict[Text, Text]:
    block = pack.find_block(block_id)
    return pack.values(block) if block else pack.front.values


def _gist(erratum: Erratum) -> Any:
    return said(erratum.but(id=None, date=None, source=None, answers=()))


def _behind(found: Difference, errata: Sequence[Erratum]) -> Iterator[Erratum]:
    """An entry leaves its mark on what it changes, unless it takes that away or moves another."""
    ids = {mark.erratum for mark in _marks(found.new)}
    marked = [erratum for erratum in errata if erratum.operation and erratum.id in ids]
    if found.kind == "moved":
        marked = [erratum for erratum in marked if erratum.move]
    if marked:
        yield from marked
        return
    for erratum in errata:
        at = erratum.at[2:] if erratum.at[:2] == (FRONT, "blocks") else erratum.at
        if erratum.remove:
            quoted = at[:1] == found.at[:1] and bare(erratum.was or "") in bare(found.was or "")
            is_behind = at == found.at or (found.kind == "removed" and quoted)
        elif erratum.move:
            is_behind = found.kind == "moved" and at[:1] == found.at[:1]
        else:
            is_behind = erratum.operation is not None and at == found.at
        if is_behind:
            yield erratum


def _marks(value: object) -> list[Mark]:
    if isinstance(value, Line):
        value = tuple(cell.text for cell in value.lines.cells[value.index])
    elif isinstance(value, Node):
        value = tuple(part for _, part in value)
    if isinstance(value, tuple):
        return [mark for part in value for mark in _marks(part)]
    return list(value.marks) if isinstance(value, Text) else []
