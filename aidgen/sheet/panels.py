"""A block as it prints: its parts under a title bar, measured, and cut into pieces if need be."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import import_module
from itertools import groupby
from pkgutil import iter_modules

from aidgen.model.base import parse_count
from aidgen.model.block import Block, parse_scale
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Sheet, Side
from aidgen.model.slots import FRONT
from aidgen.model.text import Text
from aidgen.sheet import parts
from aidgen.sheet.content.paras import BOLD, HEAVY, Para, Run
from aidgen.sheet.content.writer import Writer
from aidgen.sheet.measure import spacing
from aidgen.sheet.measure.lines import TextSetter
from aidgen.sheet.measure.stacks import SHORT_TABLE, SetText, Slice, Stack
from aidgen.sheet.notices import for_strip, notices, unplaced
from aidgen.sheet.parts import Maker, Part, Ruler
from aidgen.sheet.parts.listing import Listing, listed

LEAST_WIDTH = 14
WIDOW = 3  # a table is not cut within this many rows of either end

Mark = tuple[int, int]  # a place in a block: a stack, and a group of it
START: Mark = (0, 0)


@dataclass(frozen=True, eq=False)
class Panel:
    """`continued` is the title of its later pieces, if it has to split.

    Its `notes` stand at the foot of each side that it is on. `style` is CSS classes, and `inset`
    the room between its frame and its parts.
    """

    id: str
    title: Para
    continued: Para
    caption: Para | None
    parts: tuple[Part, ...]
    wide: bool = False
    beside: Text | None = None
    keep_whole: bool = False
    is_scaled: bool = False
    runs_on: Para | None = None  # the last line of each piece but the last
    notes: tuple[Para, ...] = ()
    style: str = ""
    inset: float = 0

    @cached_property
    def flows(self) -> bool:
        return all(part.flows for part in self.parts)

    @cached_property
    def has_true_size(self) -> bool:
        """Whether a picture in it keeps its size on paper, whatever that of the type."""
        return any(run.points for para in self.paras() for run in (*para.marker, *para.runs))

    def paras(self) -> Iterator[Para]:
        yield from filter(None, (self.title, self.caption))
        for part in self.parts:
            yield from part.texts()
        yield from self.notes


def block_panel(block: Block, errata: Sequence[Erratum], writer: Writer, room: int = 0) -> Panel:
    """Its errata go to the foot of the side, if they take no more `room` than there is."""
    writer = replace(writer, block=block)
    own = [part for make in _makers() for part in make(block, writer)]
    lines, caption = tuple(notices(errata, writer)), _caption(block, writer)
    notes = for_strip(lines, block.title, writer, room)
    printed = [*filter(None, [caption]), *(para for part in own for para in part.texts())]
    named = block.title.marked(*unplaced(errata, printed, writer))
    runs = writer.emblem(block.icon) + writer.literal(named) + writer.reference(block.ref)
    sources = (block.title,) if block.ref is None else (block.title, block.ref)
    title = Para(runs, "title", weight=HEAVY, scale=writer.look.title_scale, sources=sources)
    return Panel(
        block.id,
        title,
        replace(title, runs=(*runs, Run(" " + writer.label("continued"), "ref"))),
        caption,
        (*own, *listed(() if notes else lines)),
        notes=notes,
        style=writer.paint("accent", block.color.lower()) if block.color else "",
        inset=writer.look.inset,
        wide=block.layout == "wide",
        beside=block.beside,
        keep_whole=block.keep_whole,
        is_scaled=block.grid is not None and writer.enlarged(parse_scale(block.scale)) > 1,
        runs_on=Para((Run(writer.label("runs-on"), "ref"),), "item"),
    )


def errata_panel(errata: Sequence[Erratum], writer: Writer, room: int = 0) -> Panel | None:
    """For the lines that belong under no block."""
    block = Block(id=Text(FRONT), title=Text(writer.label("errata")))
    panel = block_panel(block, errata, writer, room)
    return panel if panel.parts or panel.notes else None


def sides_of(sheet: Sheet, panels: Mapping[str, Panel]) -> tuple[Side, ...]:
    """The panel of errata, if there is one, ends the last side."""
    *first, last = sheet.sides
    return (*first, last.but(blocks=last.blocks + (Text(FRONT),) * (FRONT in panels)))


@cache
def _makers() -> list[Maker]:
    modules = (import_module(f"{parts.__name__}.{m.name}") for m in iter_modules(parts.__path__))
    found = [pair for module in modules for pair in getattr(module, "MAKERS", {}).items()]
    return [make for _, make in sorted(found, key=lambda pair: pair[0])]


def _caption(block: Block, writer: Writer) -> Para | None:
    dice = [axis.dice for axis in (block.rows, block.columns, block.cells) if axis.dice is not None]
    if block.caption is not None:
        # It stands for the dice, and so carries their marks.
        caption = block.caption.marked(*(m for roll in dice for m in roll.marks if m.erratum))
        return Para(writer.literal(caption), "caption", weight=BOLD, sources=(block.caption,))
    words = ", ".join(map(writer.notation, dice))
    if dice and any(modifier.roll is not None for modifier in block.modifiers):
        words = writer.label("dice-and-modifiers", dice=words)
    if block.cards:
        count = writer.label("cards", count=sum(parse_count(card.count) for card in block.cards))
        words = f"{words} · {count}" if words else count
    runs = (Run(words), *writer.signs(dice))
    return Para(runs, "caption", weight=BOLD, sources=tuple(dice)) if words else None


@dataclass(frozen=True, eq=False)
class Bar:
    title: SetText
    caption: SetText | None
    caption_width: float
    least: float = 0  # the height of its neighbours

    @property
    def height(self) -> float:
        text = max(self.title.height, self.caption.height if self.caption else 0)
        return max(text + 2 * spacing.BAR_Y, self.least)


@dataclass(frozen=True, eq=False)
class Piece:
    """A whole block, or as much of it as stands in one column."""

    panel: Panel
    bar: Bar
    slices: tuple[Slice, ...]
    height: float
    continued: bool = False

    def gap_above(self, index: int) -> float:
        return _gap(self.slices[index].stack, first=index == 0)

    def stretched(self, ratio: float) -> float:
        return self.height + sum(s.stretched(ratio) - s.height for s in self.slices)


@dataclass(frozen=True, eq=False)
class SetPanel:
    panel: Panel
    width: float
    stacks: tuple[Stack, ...]
    setter: TextSetter
    surplus: float  # what a drawn page showed it to need, as a factor on what is measured

    @cached_property
    def whole(self) -> Piece:
        return self._piece([stack.whole for stack in self.stacks], continued=False)

    @cached_property
    def is_too_wide(self) -> bool:
        """A part of a true size can be, since it neither wraps nor splits."""
        return any(stack.width > self.width - 2 * self.panel.inset + 1e-6 for stack in self.stacks)

    def take(self, start: Mark, room: float, page: float) -> tuple[Piece, Mark | None] | None:
        """As much as fits `room` from `start` on, and where the rest begins; or `None`."""
        taken = self._take(start, room, page, ())
        if taken is None or taken[1] is None or self.panel.runs_on is None:
            return taken
        width = self.width - 2 * self.panel.inset
        line = Listing((self.panel.runs_on,)).stacks(Ruler(self.setter, 1), width)
        # A row that all but fills a page must still print, though there is no room to say more.
        said = self._take(start, room, page, [stack.whole for stack in line])
        return said or (taken if room >= page else None)

    def _take(
        self, start: Mark, room: float, page: float, last: Sequence[Slice]
    ) -> tuple[Piece, Mark | None] | None:
        continued = start != START
        bar = self._bar(continued).height + 2 * self.panel.inset
        left = room / self.surplus - bar - sum(s.height + spacing.PART_GAP for s in last)
        slices: list[Slice] = []
        for index in range(start[0], len(self.stacks)):
            stack, first = self.stacks[index], start[1] if index == start[0] else 0
            count = len(stack.groups)
            left -= _gap(stack, first=not slices)
            end = stack.fill(first, count, left - stack.overhead)[-1]
            if end < count and not stack.flows:
                short = count <= SHORT_TABLE and (stack.whole.height + bar) * self.surplus < page
                end = (
                    first
                    if short
                    else _unwidowed(stack, first, end, forced=room >= page and not slices)
                )
            if end > first:
                slices.append(stack.balanced(first, end))
                left -= slices[-1].height
            if end < count:
                return (self._piece([*slices, *last], continued), (index, end)) if slices else None
        return self._piece(slices, continued), None

    def _piece(self, slices: list[Slice], continued: bool) -> Piece:
        bar = self._bar(continued)
        parts = sum(s.height + _gap(s.stack, first=not n) for n, s in enumerate(slices))
        parts += 2 * self.panel.inset
        return Piece(self.panel, bar, tuple(slices), (bar.height + parts) * self.surplus, continued)

    def _bar(self, continued: bool) -> Bar:
        title = self.panel.continued if continued else self.panel.title
        room = self.width - 2 * spacing.BAR_X
        caption: Para | None = self.panel.caption
        if caption is None:
            return Bar(self.setter.set(title, room), None, 0)
        free = room - 0.6 - self.setter.widths((title,))[1]
        taken = min(self.setter.widths((caption,))[1], max(free, room * 0.4))
        return Bar(
            self.setter.set(title, room - taken - 0.6), self.setter.set(caption, taken), taken
        )


def _unwidowed(stack: Stack, first: int, end: int, *, forced: bool) -> int:
    """An earlier end that leaves no lone rows, unless the rows are so tall that few make a page."""
    count = len(stack.groups)
    if (stack.reach[count] - stack.reach[first]) / (count - first) > 5:
        return end
    earlier = min(end, count - WIDOW)
    return earlier if earlier - first >= WIDOW else end if forced else first


def _gap(stack: Stack, *, first: bool) -> float:
    return stack.above + (0 if first and stack.hangs else spacing.PART_GAP)


class Measurer:
    """Sets blocks at any width in em and any size of type, and remembers each."""

    def __init__(self, setter: TextSetter) -> None:
        self.setter = setter
        self._least: dict[tuple[Panel, float], float] = {}
        self._surplus: dict[Panel, float] = {}
        self._set: dict[tuple[Panel, float, float], SetPanel] = {}

    def least_width(self, panel: Panel, size: float) -> float:
        """The least width at which no part of the block has to be split or turned."""
        key = (panel, size)
        if key not in self._least:
            ruler = self._ruler(panel, size)
            widths = (part.least_width(ruler) + 2 * panel.inset for part in panel.parts)
            self._least[key] = max([LEAST_WIDTH, *widths])
        return self._least[key]

    def at(self, panel: Panel, width: float, size: float) -> SetPanel:
        key = (panel, width, size)
        if key not in self._set:
            ruler, stacks = self._ruler(panel, size), list[Stack]()
            for _, run in groupby(panel.parts, type):
                alike = list(run)
                stacks += alike[0].stacks_of_run(alike, ruler, width - 2 * panel.inset)
            surplus = self._surplus.get(panel, 1.0)
            self._set[key] = SetPanel(panel, width, tuple(stacks), ruler.setter, surplus)
        return self._set[key]

    def _ruler(self, panel: Panel, size: float) -> Ruler:
        return Ruler(self.setter.at(size) if panel.has_true_size else self.setter, size)

    def allow(self, panel: Panel, factor: float) -> None:
        """Leave this much more room for a block that was drawn taller than it was measured."""
        self._surplus[panel] = self._surplus.get(panel, 1.0) * factor
        self.forget()

    def forget(self) -> None:
        self._set.clear()
