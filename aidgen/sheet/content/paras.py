"""Styled text, ready to be measured. Paragraphs compare by identity, and so key caches."""

from dataclasses import dataclass
from typing import NamedTuple

from aidgen.findings import NOWHERE, Place
from aidgen.model.text import Text
from aidgen.sheet.content.pictures import Picture

REGULAR, BOLD, HEAVY = 400, 600, 800


class Run(NamedTuple):
    """Text of one style, or a picture. `style` is CSS classes; `height` is a picture's, in em.

    A picture of a true size has that in `points`, and its `height` follows when it is set.
    """

    text: str
    style: str = ""
    bold: bool = False
    italic: bool = False
    picture: Picture | None = None
    height: float = 0
    points: float = 0


Runs = tuple[Run, ...]


@dataclass(frozen=True, eq=False)
class Para:
    """A paragraph. Its `marker` hangs at the left; it prints the pack's texts in `sources`.

    Its marker takes the room of the widest of its `peers`, so that their paragraphs line up.
    """

    runs: Runs
    kind: str = "text"
    marker: Runs = ()
    depth: int = 0
    weight: int = REGULAR
    scale: float = 1
    sources: tuple[Text, ...] = ()
    peers: Runs = ()

    @property
    def text(self) -> str:
        return "".join(run.text for run in (*self.marker, *self.runs))

    @property
    def place(self) -> Place:
        return self.sources[0].place if self.sources else NOWHERE
