"""The comparison of two packs, ready to be written out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, Literal, NamedTuple

from aidgen.changes.effects import Effect, effects
from aidgen.compare.blocks import Blocks, Pair, pair_blocks
from aidgen.compare.charts import printed
from aidgen.compare.difference import Difference, Kind
from aidgen.compare.packs import differences
from aidgen.compare.tables import Given
from aidgen.compare.texts import bare
from aidgen.compare.voice import Voice
from aidgen.errata.addresses import texts_under
from aidgen.errata.written import said
from aidgen.findings import Address
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.erratum import COMPONENTS, Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, Part, slots
from aidgen.model.text import Text
from aidgen.translation.printing import SIGN, UNTRANSLATED

CONTEXT = 6  # words kept on each side of a change
ELLIPSIS = "…"

# A number keeps its sign and its parts, so that +1 to -1 and 1/2 to 1/3 each read as one change.
# Japanese and Chinese have no spaces, so each of their characters is a word.
_LETTERS = r"[^\W\u3000-\u9fff]+"
_WORD = re.compile(rf"\s*(?:[-+−±]?{_LETTERS}(?:[-–'’/:.,]{_LETTERS})*[%+]?|\S)")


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
    unsure: Sequence[Pair] = ()


@dataclass(frozen=True)
class Diff:
    """`given` are the user's own pairs of blocks. If the packs are translated, so are its words."""

    old: Pack
    new: Pack
    given: Given = ()

    @cached_property
    def voice(self) -> Voice:
        return Voice.of(self.old, self.new)

    @cached_property
    def blocks(self) -> Blocks:
        return pair_blocks(self.old, self.new, self.given)

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """Each `old` block with the `new` one that it is taken for, and whether that is `sure`."""
        return self.blocks.pairs

    @cached_property
    def _differences(self) -> list[Difference]:
        return differences(self.old, self.new, self.blocks, self.voice)

    @cached_property
    def new_errata(self) -> list[Erratum]:
        """The entries in force in the new pack that are not in the old."""
        old, new = (p.errata if p.edition == "corrected" else () for p in (self.old, self.new))
        renamed = self.blocks.renamed
        moved = (e.but(at=(renamed.get(e.at[0], e.at[0]), *e.at[1:])) for e in old)
        known = set(map(_gist, old if self.old.file == self.new.file else moved))
        return [erratum for erratum in new if _gist(erratum) not in known]

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """A cell that is only respelt is no change, unless an erratum says that it is."""
        changes = []
        for found in self._differences:
            errata = tuple(_behind(found, self.new_errata, self._new_address(found)))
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
        changed = {change.at for change in self.changes if change.kind != "moved"}
        return tuple(effects(self.old, self.new, self.blocks, changed, self.voice))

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
        changes: dict[tuple[str, bool], list[Change]] = defaultdict(list)
        for change in self.changes:
            changes[change.at[0], _is_new_block(change.found)].append(change)
        chances: dict[str, list[Effect]] = defaultdict(list)
        for effect in self.effects:
            chances[effect.table].append(effect)
        remarks: dict[str | None, list[Erratum]] = defaultdict(list)
        for remark in self.remarks:
            remarks[(remark.component and f"({remark.component})") or remark.about.block].append(
                remark
            )
        text = self.voice.text
        found = [Section(text(self.new.front.title), changes[FRONT, False], [], remarks[None])]
        for was in self.old.blocks:
            pairs = self.blocks.of_old.get(was.id, [])
            block = pairs[0].new if pairs and not self.blocks.is_part(pairs[0]) else was
            about = [remark for pair in pairs for remark in remarks.pop(pair.new.id, [])]
            unsure = [pair for pair in pairs if not pair.sure]
            own = changes[was.id, False]
            found.append(Section(text(block.title), own, chances[was.id], about, None, unsure))
        for now in self.new.blocks:
            if now.id not in self.blocks.of_new:
                found.append(
                    Section(text(now.title), changes[now.id, True], [], remarks[now.id], now)
                )
        for part in COMPONENTS:
            found.append(Section(self.voice.label(f"of-{part}"), [], [], remarks[f"({part})"]))
        return (one for one in found if one.changes or one.remarks or one.unsure)

    def reason(self, erratum: Erratum) -> str:
        """No translation is asked for one that does not print, so that one is marked."""
        why = erratum.why or Text()
        if why and self.new.translator and not (erratum.print or erratum.component):
            why = why.marked(UNTRANSLATED)
        values = self._values(self.new, erratum.about.block or FRONT)
        own = self._values(self.old, erratum.at[0]) if self.old.file == self.new.file else {}
        return printed(self.voice.text(why), own | values, self.new.front.language)

    def printed(self, text: str, block: str, *, before: bool = False) -> str:
        """Some prose of a block, by its old id, as the new pack prints it or as the old one did."""
        old = self._values(self.old, block)
        new = self._values(self.new, self.blocks.renamed.get(block, block))
        return printed(text, new | old if before else old | new, self.new.front.language)

    def _values(self, pack: Pack, block_id: str) -> dict[Text, Text]:
        block = pack.find_block(block_id)
        values = pack.values(block)
        return {name: self.voice.shown(value) for name, value in values.items()}

    def _new_address(self, found: Difference) -> Address:
        """Its address as the new pack's errata would give it. One pack's are in the old terms."""
        if self.old.file == self.new.file or _is_new_block(found):
            return found.at
        return (self.blocks.renamed.get(found.at[0], found.at[0]), *found.at[1:])

    def _words(self, found: Difference) -> list[Stretch]:
        if found.kind != "changed" or found.was is None or found.now is None:
            return []
        if not found.prose:
            is_value = found.at[1:2] == ("values",) and len(found.at) == 3
            return self._in_a_sentence(found, found.now) if is_value else []
        # Two languages have no words in common.
        marked = {UNTRANSLATED in getattr(text, "marks", ()) for text in (found.old, found.new)}
        if len(marked) > 1 or found.was == found.now:
            return []
        was, now = (self.printed(text, found.at[0]) for text in (found.was, found.now))
        # If it prints the same words, the change is in the markup.
        return _compare_words(*((was, now) if bare(was) != bare(now) else (found.was, found.now)))

    def _in_a_sentence(self, found: Difference, now: str) -> list[Stretch]:
        """A named value means little without a sentence that it stands in."""
        name, language = Text(found.at[2]), self.old.front.language
        for slot in slots(self.old if found.at[0] == FRONT else self.old.block(found.at[0])):
            if slot.role is not Role.PROSE or f"{{{name}}}" not in slot.text:
                continue
            block = self.old.find_block(slot.address[0])
            if self.old.values(block).get(name) is found.old:
                # A translation has chosen its plurals by each edition's own value.
                same = (s.text for s in slots(self.new) if s.text == slot.text)
                after = next(same, slot.text) if self.voice.translates else slot.text
                values = self._values(self.old, slot.address[0])
                return _compare_words(
                    printed(self.voice.text(slot.text), values, language),
                    printed(self.voice.text(after), values | {name: Text(now)}, language),
                )
        return []


def _is_new_block(found: Difference) -> bool:
    """Its id is the new pack's, and the old one may have another block of that id."""
    return found.kind == "added" and len(found.at) == 1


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
            sign = SIGN * (SIGN in same[head : len(same) - tail])
            same = [*same[:head], f" {ELLIPSIS}{sign}", *same[len(same) - tail :]]
        stretches.append(Stretch("same", "".join(same)))
    return [stretch for stretch in stretches if stretch.text]


def _gist(erratum: Erratum) -> Any:
    return said(erratum.but(id=None, date=None, source=None, answers=()))


def _behind(found: Difference, errata: Sequence[Erratum], place: Address) -> Iterator[Erratum]:
    """An entry leaves its mark on what it changes, unless it takes that away or moves another."""
    ids = {mark.erratum for own in texts_under(Part((), found.new)) for mark in own.text.marks}
    marked = [erratum for erratum in errata if erratum.operation and erratum.id in ids]
    if found.kind == "moved":
        marked = [erratum for erratum in marked if erratum.move]
    if marked:
        yield from marked
        return
    for erratum in errata:
        at = erratum.at[2:] if erratum.at[:2] == (FRONT, "blocks") else erratum.at
        if erratum.remove:
            quoted = found.kind == "removed" and at[:1] == place[:1]
            is_behind = at == place or (quoted and bare(erratum.was or "") in bare(said(found.old)))
        elif erratum.move:
            is_behind = found.kind == "moved" and (at[:1] == place[:1] or erratum.at[:2] == place)
        else:
            is_behind = erratum.operation is not None and at == place
        if is_behind:
            yield erratum
