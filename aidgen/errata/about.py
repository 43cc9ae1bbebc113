"""What each applied entry is about: its block, the sides that may read of it, and its words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aidgen.errata.addresses import lines_of
from aidgen.errata.lines import Line, bars, split_bars
from aidgen.errata.operations import mark_of
from aidgen.errata.quotes import phrase, uses_of
from aidgen.errata.written import NAMING
from aidgen.model.base import Node, Role
from aidgen.model.block import Block
from aidgen.model.erratum import About, Erratum
from aidgen.model.grid import CONTINUATIONS, Cell
from aidgen.model.pack import Pack
from aidgen.model.slots import KeyOf, Part, children, root, slots, texts
from aidgen.model.text import Text

LONGEST_QUOTED = 40  # characters of `was` and `now` that a sheet prints
_VERBS = {"add": "added", "append": "added", "remove": "removed", "move": "moved"}


@dataclass(frozen=True)
class Step:
    """An entry that was applied, and the part of the pack before it that it acted on."""

    erratum: Erratum
    part: Part
    before: Pack
    after: Pack


@dataclass
class _Life:
    """One block through all the entries: as it was last seen, and whether it was then removed."""

    block: Block
    gone: bool = False


def abouts(steps: Sequence[Step]) -> list[About]:
    # A block that no entry has touched is the same object from one pack to the next.
    lives = {id(block): _Life(block) for step in steps[:1] for block in step.before.blocks}
    told: list[tuple[list[_Life], list[_Life]]] = []
    for step in steps:
        users = filter(None, (text.nearest(Block) for text in uses_of(step.part)))
        readers = [lives[id(user.value)] for user in users]
        told.append((_follow(lives, step), readers))
    return [_about(step, *own) for step, own in zip(steps, told, strict=True)]


def _follow(lives: dict[int, _Life], step: Step) -> list[_Life]:
    """Brings `lives` up to date, and gives the blocks that the step adds, changes or removes."""
    new = [block for block in step.after.blocks if id(block) not in lives]
    part = step.part.nearest(Block)
    if part is None:
        lives |= {id(block): _Life(block) for block in new}
        return [lives[id(block)] for block in new]
    life = lives[id(part.value)]
    # A block that stood beside this one has changed with it, if this one is renamed or gone.
    others = {block.id: lives[id(block)] for block in step.before.blocks}
    for block in new:
        own = others.get(block.id, life)
        own.block, lives[id(block)] = block, own
    life.gone = len(step.after.blocks) < len(step.before.blocks)
    return [life]


def _about(step: Step, own: Sequence[_Life], readers: Sequence[_Life]) -> About:
    """`readers` are the blocks that print the named value that the step changes."""
    home = next((str(life.block.id) for life in own if not life.gone), None)
    sides = [life.block.side for life in own if life.block.side]
    if not own and readers and all(life.block.side for life in readers):
        sides = [tuple(side for life in readers for side in life.block.side)]
    allowed = [frozenset(map(str.casefold, names)) for names in sides]
    return About(home, frozenset.intersection(*allowed) if allowed else None, *_words(step))


def _words(step: Step) -> tuple[str, str, bool]:
    """Where a change has no words that print, it is called a correction of what holds it."""
    erratum, part = step.erratum, step.part
    if not erratum.operation:
        return erratum.mark_kind, "", False
    if erratum.now is not None:
        if _prints(part, part.text) and _prints(part, erratum.now):
            return "correction", "", len(f"{erratum.was}{erratum.now}") <= LONGEST_QUOTED
    elif subject := _subject(step):
        return _VERBS[erratum.operation], subject, False
    holder = part.nearest(Node)
    while holder and not _name(holder):
        holder = holder.parent and holder.parent.nearest(Node)
    return "correction", _name(holder) if holder else "", False


def _prints(part: Part, text: Text) -> bool:
    slot = Part(part.address, text, role=part.role).slot
    is_side = part.address[1:2] == ("side",) and not isinstance(part.key, Cell)
    return slot is not None and not slot.is_keyword and not is_side


def _subject(step: Step) -> str:
    erratum, part = step.erratum, step.part
    if erratum.operation == "add":
        return _added(step)
    if isinstance(part.value, Line) and erratum.remove:
        return bars([cell for cell in split_bars(erratum.was or "") if cell not in CONTINUATIONS])
    if isinstance(part.value, Text) and not erratum.move:
        return (erratum.append or erratum.was or "") if _prints(part, part.text) else ""
    name, was = _name(part), erratum.was
    return was if erratum.remove and was and phrase(was).search(name) else name


def _name(part: Part) -> str:
    """The printed words that a part is known by."""
    if isinstance(line := part.value, Line):
        depth = 1 if line.lines.way == "rows" else max(line.lines.table.header, 1)
        return str(line.lines.cells[line.index][depth - 1].text)
    if part.parent and part.parent.keys:
        return str(part.key)
    own = children(part) if isinstance(part.value, Node) else [part]
    worded = [p for p in own if p.text and p.role in (Role.WORDS, Role.PROSE, Role.CELL)]
    worded.sort(key=lambda p: NAMING.index(p.key) if p.key in NAMING else len(NAMING))
    return str(worded[0].text) if worded else ""


def _added(step: Step) -> str:
    if (lines := lines_of(step.part)) and not isinstance(step.erratum.add, dict):
        mark, labels = mark_of(step.erratum), dict[int, str]()
        for slot in slots(step.after.block(lines.table.block.id)):
            if slot.cell and slot.text and mark in slot.text.marks:
                labels.setdefault(getattr(slot.cell, lines.noun), slot.text)
        return ", ".join(labels[index] for index in sorted(labels))
    return "; ".join(dict.fromkeys(filter(None, _new_names(step))))


def _new_names(step: Step) -> Iterator[str]:
    mark = mark_of(step.erratum)
    block = step.part.nearest(Block)
    for text in texts(root(step.after.block(block.value.id) if block else step.after)):
        if mark not in text.text.marks or isinstance(text.key, KeyOf) or not text.parent:
            continue
        if text.parent.keys:
            yield f"{text.key}: {text.text}"
        elif text.role in (Role.WORDS, Role.PROSE) and _prints(text, text.text):
            yield text.text
