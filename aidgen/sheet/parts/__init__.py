"""What a block prints under its title: tables, lists, and any other kind of `Part`.

A module here that has `MAKERS` is found by itself. Each maker gives the parts for some keys of a
block, and its number is their place in the block: prose is 10, the table 20, and the notes 90.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from aidgen.model.block import Block
from aidgen.sheet.content.paras import Para
from aidgen.sheet.content.writer import Writer
from aidgen.sheet.measure.lines import TextSetter
from aidgen.sheet.measure.stacks import Stack

FIGURE_WIDTH = 22  # em, which a phone holds


class Ruler(NamedTuple):
    """What a part measures with. Lengths are in em, so one of a true size is divided by `size`."""

    setter: TextSetter
    size: float  # of the body type, in points


@dataclass(frozen=True, eq=False)
class Box:
    """A table's cell. `role` is `head`, `heading`, `label` or `cell`; `style` is CSS classes."""

    paras: tuple[Para, ...]
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    role: str = "cell"
    style: str = ""


class Part(ABC):
    """A printed part: its texts, its measure and its template. Parts compare by identity.

    Errata, translation, the read-back and the proof know a part only by the `sources` of its texts.
    """

    template: str  # its file in templates/parts
    flows = False  # it is prose, which wraps to any width and may be cut between any two lines

    @abstractmethod
    def texts(self) -> Iterable[Para]:
        """All its words, in reading order."""

    @abstractmethod
    def stacks(self, ruler: Ruler, width: float) -> list[Stack]:
        """The part at this width, as rows for its template to draw. A wider stack does not fit."""

    @classmethod
    def stacks_of_run(cls, parts: Sequence[Self], ruler: Ruler, width: float) -> list[Stack]:
        """Several of this kind that follow one another, which may do better measured as one."""
        return [stack for part in parts for stack in part.stacks(ruler, width)]

    def least_width(self, ruler: Ruler) -> float:
        """In a narrower column than this, its block spans the page."""
        return 0

    def within(self, ruler: Ruler, width: float) -> list[Self]:
        """The part itself or, if it is wider than this, other parts that together say the same."""
        return [self]

    def figures(self, ruler: Ruler, width: float) -> list[Stack]:
        """The part on a page whose text flows: as wide as a column, or as it needs, or `width`."""
        return self.stacks(ruler, min(max(self.least_width(ruler), FIGURE_WIDTH), width))

    @property
    def stays_whole(self) -> bool:
        """Whether its block is better moved to another page than cut."""
        return not self.flows

    def tabled(self) -> Sequence[Box]:
        """Its texts by row and column, if they stand so. The proof lists those of other parts."""
        return ()


Maker = Callable[[Block, Writer], Iterable[Part]]
