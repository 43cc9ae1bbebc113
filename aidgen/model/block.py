"""A block: one titled box on a sheet, with a table, prose, a sequence of play or a deck."""

import re
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from aidgen.findings import AidgenError, Finding
from aidgen.model.base import (
    BRIEF,
    ONE_OR_MANY,
    Deferred,
    Keys,
    Node,
    Prose,
    Reference,
    Role,
    Words,
    one_of,
    parse_count,
    parsed_by,
)
from aidgen.model.grid import Grid
from aidgen.model.grid_syntax import parse_grid
from aidgen.model.inline import marked_up
from aidgen.model.lookup import Lookup
from aidgen.model.text import Text
from aidgen.model.tints import SIDES, parse_split, parse_tint
from aidgen.notation import NotationError
from aidgen.notation.colours import parse_colour
from aidgen.notation.lengths import MM, parse_length, parse_size

MAX_SCALE = 3
MAX_PICTURE_SIZE = 10
PICTURE_HEIGHTS = (2, 100)  # millimetres


def _number_within(text: str, most: int, meaning: str) -> float:
    match = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,3})?) ?(%?)", text.strip())
    number = float(match[1].replace(",", ".")) / (100 if match[2] else 1) if match else 0
    if not 1 <= number <= most:
        raise NotationError(f'"{text}" is not a number from 1 to {most}.', meaning)
    return number


def parse_scale(text: str) -> float:
    return _number_within(text, MAX_SCALE, "Write 1.5 or 150% for type half as large again.")


def parse_picture_size(text: str) -> tuple[float, float]:
    """A height in lines of text, and one in points on paper. One of the two is 0."""
    if not re.search(r"(?i)\d ?(?:mm|cm|in|pt)$", text.strip()):
        mend = "Write 3 for pictures three lines of text high, or a height such as 15mm."
        return _number_within(text, MAX_PICTURE_SIZE, mend), 0
    points = parse_length(text)
    if not PICTURE_HEIGHTS[0] <= round(points / MM, 2) <= PICTURE_HEIGHTS[1]:
        mend = "Write a height from {}mm to {}mm.".format(*PICTURE_HEIGHTS)
        raise NotationError(f'a picture cannot be "{text}" high.', mend)
    return 0, points


def parse_numbering(text: str) -> list[str]:
    """What each level of steps is counted in."""
    if not re.fullmatch(r"[1AaIi](\.[1AaIi])*\.?", text):
        mend = "Write the number of the very first step at each level, as A.1, I.a or 1.1.1."
        raise NotationError(f'"{text}" is not a way to number steps.', mend)
    return text.rstrip(".").split(".")


if TYPE_CHECKING:
    from aidgen.model.diagrams.counters import Counters
    from aidgen.model.diagrams.flow import Flow
    from aidgen.model.diagrams.maps import Maps
    from aidgen.model.diagrams.track import AnyTrack
else:
    AnyTrack, Counters, Flow, Maps = (
        Annotated[Any, Deferred(f"aidgen.model.diagrams.{path}")]
        for path in ("track.AnyTrack", "counters.Counters", "flow.Flow", "maps.Maps")
    )


class Step(Node):
    """One step of a sequence of play."""

    shorthand = "text"

    id: Text | None = None
    """A short name, for errata."""
    number: Reference = None
    """What prints before it, such as E.1. aidgen counts, if not given."""
    title: Words = None
    """Its name, printed in bold."""
    text: Prose = None
    """What the players do."""
    ref: Reference = None
    """Its number in the rule book."""
    steps: "tuple[Step, ...]" = ()
    """The steps within it."""


class Card(Node):
    """One kind of card in a deck."""

    shorthand = "title"

    id: Text | None = None
    """A short name, for errata."""
    title: Annotated[Text, Role.WORDS]
    """Its name."""
    count: Annotated[Text, Role.FIGURE, parsed_by(parse_count)] = Text("1")
    """How many of it the deck holds."""
    text: Prose = None
    """What it does."""
    icon: Text | None = None
    """A picture on the cut-out card, and before its name in the list."""
    ref: Reference = None
    """Its number in the rule book."""


class Chance(Node):
    """An outcome whose chance `build --odds` prints under the table."""

    title: Annotated[Text, Role.WORDS]
    """Its name, such as "Defender loses a step"."""
    codes: Annotated[tuple[Text, ...], ONE_OR_MANY, Field(min_length=1)]
    """The legend's codes, or the whole results, that count."""
    of: Annotated[Text | None, one_of(*SIDES)] = None
    """In a split result, whose part to look at."""


class Spot(Node):
    """One cell of a table. It may be shortened to [row, column]."""

    row: Text
    """Its row's label."""
    column: Text
    """Its column's label."""


def _spots(raw: Any) -> Any:
    """One cell needs no list round it."""
    if not isinstance(raw, list | tuple | str):
        return raw
    entries = [raw] if raw and isinstance(raw[0], str) else raw
    if any(
        isinstance(own, str) or (isinstance(own, list | tuple) and len(own) != 2) for own in entries
    ):
        mend = 'Write each as its row and its column: [[3, "2:1"], [4, "3:1"]].'
        raise NotationError("this is not a list of cells.", mend)
    return [
        {"row": own[0], "column": own[1]} if isinstance(own, list | tuple) else own
        for own in entries
    ]


class Color(Node):
    """A colour for some rows, columns, cells or results of the table."""

    id: Text | None = None
    """A short name, for errata."""
    fill: Annotated[Text | None, parsed_by(parse_colour)] = None
    """The colour behind the text, as "#rrggbb"."""
    ink: Annotated[Text | None, parsed_by(parse_colour)] = None
    """The colour of the text, as "#rrggbb"."""
    rows: Annotated[tuple[Text, ...], ONE_OR_MANY] = ()
    """The labels of whole rows or, with columns, of the rows that cross them."""
    columns: Annotated[tuple[Text, ...], ONE_OR_MANY] = ()
    """The labels of whole columns or, with rows, of the columns that cross them."""
    cells: Annotated[tuple[Spot, ...], BeforeValidator(_spots, list[Spot | list[str] | str])] = ()
    """Single cells, each as [row label, column label]."""
    code: Text | None = None
    """Only the cells that have this code; and of their text, only this code takes the ink."""
    text: Prose = None
    """What the colour means, printed in the key. It then also gets a mark that survives grey."""

    @model_validator(mode="after")
    def _says_enough(self) -> Self:
        if self.fill is None and self.ink is None:
            raise NotationError("this entry gives no colour.", 'Add fill: "#rrggbb", or an ink.')
        if not (self.rows or self.columns or self.cells or self.code):
            mend = 'Add "rows", "columns", "cells" or "code".'
            raise NotationError("this entry does not say what to colour.", mend)
        return self


class GridFaults(ValueError):
    """Carries a grid's findings through validation, so that they join the block's other faults."""

    def __init__(self, findings: tuple[Finding, ...]) -> None:
        super().__init__(*findings)
        self.findings = findings


def _grid(raw: object) -> Grid:
    try:
        return parse_grid(raw)
    except AidgenError as fault:
        raise GridFaults(fault.findings) from None


class Block(Lookup):
    """One titled box on a sheet."""

    id: Text
    """A short name that no other block of the pack has."""
    title: Annotated[Text, Role.WORDS]
    """The words in its title bar."""
    caption: Words = None
    """The words at the right of the title bar. The table's dice, if not given."""
    ref: Reference = None
    """Its number in the rule book."""
    source: Text | None = None
    """Where it was taken from. It is not printed."""
    values: Annotated[dict[Text, Annotated[Text, BRIEF]], Role.FIGURE] = Field(default_factory=dict)
    """Numbers that the prose names in braces."""
    text: Prose = None
    """Prose, printed first."""
    grid: Annotated[
        Grid | None, PlainValidator(_grid, json_schema_input_type=str | list[list[Any]])
    ] = None
    """The table: one row a line with | or tabs between the cells, or a list of lists."""
    header: Annotated[int, Field(ge=0)] | None = None
    """How many rows are the header. One, or as many as the first row's cells span."""
    steps: tuple[Step, ...] = ()
    """A sequence of play."""
    numbering: Annotated[Text | None, parsed_by(parse_numbering)] = None
    """How the rule book numbers the steps. With A.1, the steps within E are E.1, E.2 and so on."""
    counters: Counters = ()
    """Sample counters and markers, drawn with their call-outs."""
    maps: Maps = ()
    """Small diagrams of hexes, side by side."""
    flow: Flow = ()
    """A procedure, drawn as a flow chart."""
    track: AnyTrack = None
    """Boxes of a true size, for a marker."""
    cards: tuple[Card, ...] = ()
    """A deck."""
    total: Annotated[Text | None, Role.FIGURE, parsed_by(parse_count)] = None
    """How many cards the rule book says that the deck has."""
    card_size: Annotated[Text, parsed_by(parse_size)] = Text("60x85mm")
    """The size of the deck's cut-out cards."""
    legend: Annotated[dict[Text, Text], Role.PROSE, Keys(Role.CODE)] = Field(default_factory=dict)
    """What each code and footnote mark means. # stands for a number."""
    notes: Annotated[tuple[Text, ...], Role.PROSE, ONE_OR_MANY] = ()
    """Short remarks, printed last."""
    split: Annotated[Text | None, parsed_by(parse_split)] = None
    """For results in two parts, whose each is: attacker/defender."""
    tints: dict[Text, Annotated[Text, parsed_by(parse_tint)]] = Field(default_factory=dict)
    """Who suffers from each code, and how much: attacker, or defender 2. Or a colour."""
    color: Annotated[Text | None, parsed_by(parse_colour)] = None
    """The colour of its title bar and headings, as "#rrggbb". The pack's accent, if not given."""
    colors: tuple[Color, ...] = ()
    """Colours for rows, columns, cells or results of its table. A later one covers an earlier."""
    pictures: dict[Text, Text] = Field(default_factory=dict)
    """For a cell's text, the picture beside it: a built-in swatch, or a file in the pack."""
    picture_size: Annotated[Text | None, parsed_by(parse_picture_size)] = None
    """The height of the table's pictures and any that stands alone: lines of text, or as 15mm."""
    icon: Text | None = None
    """A picture in its title bar, and on a deck's cards and their backs."""
    markup: bool = False
    """Read **bold**, *italic*, <br> and ![](picture) in its cells and titles too."""
    print_as: Annotated[dict[Text, Annotated[Text, BRIEF]], Role.WORDS] = Field(
        default_factory=dict
    )
    """For a cell's text, other words to print. Lookups and exports keep the text."""
    layout: Annotated[Text, one_of("auto", "wide", "sideways")] = Text("auto")
    """wide spans the page; sideways swaps the table's rows and columns."""
    beside: Text | None = None
    """The id of a block to stand side by side with, the rows of their tables level."""
    keep_whole: bool = False
    """Never cut it between columns or pages, if a page can hold it."""
    scale: Annotated[Text, parsed_by(parse_scale)] = Text("1")
    """How much larger its table's type is than the rest of the sheet's, as 1.4."""
    side: Annotated[tuple[Text, ...], Role.WORDS, ONE_OR_MANY] = ()
    """The side or sides of the game that it concerns. All, if not given."""
    chances: tuple[Chance, ...] = ()
    """The outcomes that --odds prints. One for each code, if not given."""
    literal: bool = False
    """Print every character as typed, with no minus signs, fractions or curly quotes."""

    @model_validator(mode="after")
    def _with_markup_read(self) -> Self:
        block: Self = marked_up(self) if self.markup else self
        if len(block.legend) < len(self.legend):
            mend = "Give each picture its own words, as ![hit](star)."
            raise NotationError("two codes of the legend differ only in their markup.", mend)
        return block

    @property
    def kind(self) -> str:
        """What it mainly is, in a word."""
        parts = {
            "table": self.grid,
            "deck": self.cards,
            "sequence": self.steps,
            "diagram": self.counters or self.maps or self.flow or self.track,
            "text": self.text,
        }
        return next((name for name, part in parts.items() if part), "list")
