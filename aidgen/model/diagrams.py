"""What a block can draw: counters, a flow chart, a track for markers, and small maps of hexes."""

import re
from collections import Counter as Tally
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from aidgen.findings import suggest
from aidgen.model.base import BRIEF, ONE_OR_MANY, Node, Reference, Role, one_of, parsed_by
from aidgen.model.text import Text
from aidgen.notation import NotationError, hexes, plain
from aidgen.notation.colours import parse_colour
from aidgen.notation.hexes import Hex
from aidgen.notation.lengths import MM, parse_length

MAX_FIGURES, MAX_SPACES = 60, 200
MAX_STEPS, MAX_BRANCHES = 40, 8
MAX_MAPS, MAX_ACROSS = 12, 12
MAX_IN_HEX, MAX_STACK = 4, 5
BOX_SIZES = (6, 100)  # millimetres
END = "end"
ECHELONS = {
    "squad": "•", "section": "••", "platoon": "•••", "company": "I", "battalion": "II",
    "regiment": "III", "brigade": "X", "division": "XX", "corps": "XXX", "army": "XXXX",
    "army group": "XXXXX",
}  # fmt: skip
PLACES = (
    *("top_left", "top", "top_right", "left", "center", "right"),
    *("bottom_left", "bottom", "bottom_right"),
)

Colour = Annotated[Text | None, parsed_by(parse_colour)]
Short = Annotated[Text | None, Role.PROSE, BRIEF]
Names = Annotated[tuple[Text, ...], ONE_OR_MANY, Field(min_length=1, max_length=MAX_FIGURES)]


class FaultAt(NotationError):
    """A fault that shows only in a whole diagram, and belongs to one of its texts."""

    def __init__(self, text: Text, message: str, mend: str) -> None:
        super().__init__(message, mend)
        self.place = text.place


@contextmanager
def _reading(text: Text) -> Iterator[None]:
    try:
        yield
    except NotationError as fault:
        raise FaultAt(text, str(fault), fault.mend) from None


def _refuse_twins(names: list[Text | None], noun: str) -> None:
    for number, name in enumerate(names):
        if name is not None and name in names[:number]:
            raise FaultAt(name, f'there is a {noun} "{name}" already.', "Give this one another.")


def parse_echelon(text: str) -> str:
    """A unit's size as its mark, from the mark or its name."""
    mark = ECHELONS.get(plain(text).lower(), text.upper().replace("|", "I"))
    if mark not in ECHELONS.values():
        raise NotationError(f'"{text}" is no size of unit.', suggest(text, [*ECHELONS, "II", "XX"]))
    return mark


class Face(Node):
    """One face of a counter or a marker."""

    shorthand = "symbol"

    color: Colour = None
    """Its colour, as "#rrggbb"."""
    ink: Colour = None
    """The colour of its words. Black or white, if not given."""
    stripe: Colour = None
    """The colour of a band behind its bottom line, as on a reduced unit."""
    shape: Annotated[Text, one_of("square", "round")] = Text("square")
    """square or round."""
    symbol: Text | None = None
    """A unit symbol such as infantry, any other built-in picture, or a file in the pack."""
    symbol_color: Colour = None
    """The colour within a unit symbol's frame."""
    size: Annotated[Text | None, parsed_by(parse_echelon)] = None
    """The mark above the symbol: II or battalion, XX or division."""
    top_left: Short = None
    """What is printed at the top left."""
    top: Short = None
    """What is printed at the top, in the middle."""
    top_right: Short = None
    """What is printed at the top right."""
    left: Short = None
    """What is printed left of the symbol."""
    center: Short = None
    """What is printed in the middle, or under the symbol."""
    right: Short = None
    """What is printed right of the symbol."""
    bottom_left: Short = None
    """What is printed, large, at the bottom left."""
    bottom: Short = None
    """What is printed, large, at the bottom in the middle: 4-3-6."""
    bottom_right: Short = None
    """What is printed, large, at the bottom right."""


class Back(Face):
    """A face with its explanations. A back takes the colours, shape and symbol of its front."""

    title: Short = None
    """Its name, printed under it."""
    callouts: Annotated[dict[Text, Annotated[Text, BRIEF]], Role.PROSE] = Field(
        default_factory=dict
    )
    """For symbol, size, color, stripe or a place such as bottom_left, the words that explain it."""


class Counter(Back):
    """A counter or a marker, and what its parts mean."""

    id: Text | None = None
    """A short name, for errata."""
    back: Back | None = None
    """Its other face, drawn beside it."""

    @property
    def faces(self) -> list[Back]:
        if self.back is None:
            return [self]
        shared = {"color", "ink", "shape", "symbol", "symbol_color", "size"}
        if self.back.center is not None:
            shared -= {"symbol", "size"}
        own = self.back.model_fields_set
        return [self, self.back.but(**{key: getattr(self, key) for key in shared - own})]

    @model_validator(mode="after")
    def _points_at_something(self) -> Self:
        for face in self.faces:
            there = [key for key in ("symbol", "size", "stripe", *PLACES) if getattr(face, key)]
            for key in face.callouts:
                if key not in (*there, "color"):
                    message = f'this counter has no "{key}" to point at.'
                    raise FaultAt(key, message, suggest(key, [*there, "color"]))
        return self


class Branch(Node):
    """One answer to a decision."""

    shorthand = "when"

    when: Annotated[Text, Role.PROSE, BRIEF]
    """The words on its arrow: Yes, or 1-3."""
    text: Short = None
    """What then happens, in a box of its own."""
    to: Text | None = None
    """The id of the step that it leads to, or end. The next step, if not given."""
    color: Colour = None
    """The colour of its box, as "#rrggbb"."""


class Stage(Node):
    """One step of a flow chart. With branches, it is a decision."""

    shorthand = "text"

    id: Text | None = None
    """A short name, for "to" and for errata."""
    text: Annotated[Text, Role.PROSE, BRIEF]
    """What the players do, or the question."""
    ref: Reference = None
    """Its number in the rule book."""
    branches: Annotated[tuple[Branch, ...], Field(max_length=MAX_BRANCHES)] = ()
    """The answers to the question."""
    to: Text | None = None
    """The id of the step that follows it, or end. The next step, if not given."""
    color: Colour = None
    """The colour of its box, as "#rrggbb"."""


def leads_to(flow: tuple[Stage, ...], number: int, branch: Branch | None = None) -> int | None:
    """The step that follows this one, by that branch. `None` is the end."""
    name, ids = (branch and branch.to) or flow[number].to, [stage.id for stage in flow]
    if name is None:
        return number + 1 if number + 1 < len(flow) else None
    if name in ids:
        return ids.index(name)
    if name.lower() == END:
        return None
    mend = suggest(name, [*filter(None, ids), END]) + ' A step is named by its "id".'
    raise FaultAt(name, f'this flow chart has no step "{name}".', mend)


def _check_flow(flow: tuple[Stage, ...]) -> tuple[Stage, ...]:
    _refuse_twins([stage.id for stage in flow], "step")
    onward = [
        {leads_to(flow, number, branch) for branch in stage.branches or [None]}
        for number, stage in enumerate(flow)
    ]
    reached = {0}
    for _ in flow:
        reached |= {n for number in reached for n in onward[number] if n is not None}
    for number, stage in enumerate(flow):
        if number not in reached:
            mend = 'Give it an "id", and name that in the "to" of a step or a branch.'
            raise FaultAt(stage.text, "nothing leads to this step.", mend)
    return flow


def parse_numbers(text: str) -> list[str]:
    """`1-12`, `-3 to +3` or `0-90 by 10`, as the label of each box."""
    number = r"([-+]?[0-9]{1,6})"
    match = re.fullmatch(
        rf"{number} ?(?:-|to|\.\.\.?) ?{number}(?: by ([1-9][0-9]{{0,5}}))?", plain(text).lower()
    )
    if not match:
        mend = 'Write 1-12, -3 to +3, or 0-90 by 10. Put words under "boxes".'
        raise NotationError(f'"{text}" is not a run of numbers.', mend)
    first, last, step = int(match[1]), int(match[2]), int(match[3] or 1)
    if (last - first) % step:
        raise NotationError(f"steps of {step} do not end at {last}.", "Change one of the numbers.")
    run = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    if len(run) > MAX_SPACES:
        mend = "Make one track for the tens and one for the ones."
        raise NotationError(f"a track has at most {MAX_SPACES} boxes.", mend)
    return [f"{n:+}" if n and "+" in text else str(n) for n in run]


def parse_box(text: str) -> tuple[float, float]:
    """A box's width and height in points, from `16mm` or `20x16mm`."""
    first, _, second = text.lower().replace("×", "x").partition("x")
    unit = "" if re.search("[a-z]", first) else re.sub("[^a-z]", "", second)
    sides = parse_length(first + unit), parse_length(second or first)
    if not all(BOX_SIZES[0] - 0.01 < side / MM < BOX_SIZES[1] + 0.01 for side in sides):
        mend = "Each side must be from {} mm to {} mm.".format(*BOX_SIZES)
        raise NotationError(f'a box cannot be "{text}".', mend)
    return sides


class Space(Node):
    """One box of a track."""

    shorthand = "label"

    id: Text | None = None
    """A short name, for errata."""
    label: Annotated[Text, Role.PROSE, BRIEF]
    """Its number or name. One of the track's numbers stands for that box."""
    note: Short = None
    """Smaller words under the label."""
    color: Colour = None
    """Its colour, as "#rrggbb"."""


class Track(Node):
    """Boxes of a true size, for a marker."""

    shorthand = "numbers"

    numbers: Annotated[Text | None, parsed_by(parse_numbers)] = None
    """A box for each number: 1-12, -3 to +3, or 0-90 by 10."""
    boxes: Annotated[tuple[Space, ...], Field(max_length=MAX_SPACES)] = ()
    """Notes and colours for numbered boxes, and any other boxes."""
    size: Annotated[Text, parsed_by(parse_box)] = Text("16mm")
    """The size of a box on paper: 16mm, 0.75in or 24x16mm."""
    per_row: Annotated[int, Field(ge=0)] = 0
    """How many boxes make a row, if the page is wide enough. As many as fit, if not given."""

    @model_validator(mode="after")
    def _has_boxes(self) -> Self:
        if not (self.numbers or self.boxes):
            raise NotationError("this track has no boxes.", 'Add "numbers: 1-10", or "boxes".')
        run = self._run()
        labels = (Text.at(_unsigned(box.label), box.label.place) for box in self.boxes)
        _refuse_twins([label for label in labels if label in run], "box")
        return self

    def spaces(self) -> list[Space | str]:
        """All its boxes in order. One that is only a number is a string."""
        run, named = self._run(), {_unsigned(box.label): box for box in self.boxes}
        others = (box for box in self.boxes if _unsigned(box.label) not in run)
        return [*(named.get(key, label) for key, label in run.items()), *others]

    def _run(self) -> dict[str, str]:
        return {_unsigned(n): n for n in parse_numbers(self.numbers)} if self.numbers else {}


def _unsigned(label: str) -> str:
    return plain(label).removeprefix("+")


def _boxes(raw: Any) -> Any:
    return {"boxes": raw} if isinstance(raw, list) else raw


class Area(Node):
    """One or more hexes, and what is in each."""

    shorthand = "at"

    at: Names
    """center, a direction such as NE, steps such as NE+SE, or a column and row such as 0203."""
    terrain: Text | None = None
    """A built-in swatch, such as woods."""
    color: Colour = None
    """A shade over it, as "#rrggbb"."""
    label: Short = None
    """A few words or a number in it."""
    counter: Face | None = None
    """A counter that stands in it. Those of several entries stand side by side."""
    stack: Annotated[int, Field(ge=1, le=MAX_STACK)] = 1
    """How many counters high that is."""

    @model_validator(mode="after")
    def _stacks_something(self) -> Self:
        if self.stack > 1 and self.counter is None:
            raise NotationError("this stack has no counter.", 'Give the top one as "counter".')
        return self


class Hexside(Node):
    """A river or another feature along some sides of a hex."""

    at: Names
    """The hex, or the hexes."""
    sides: Names
    """Its sides, by the compass: [N, NE]."""
    kind: Annotated[Text, one_of("river", "stream", "ridge", "wall", "border")] = Text("river")
    """river, stream, ridge, wall or border."""
    color: Colour = None
    """Its colour, as "#rrggbb"."""


class Route(Node):
    """A road or the like, through the middles of hexes."""

    through: Annotated[tuple[Text, ...], Field(min_length=2, max_length=MAX_FIGURES)]
    """Its hexes, in order."""
    kind: Annotated[Text, one_of("road", "trail", "railroad")] = Text("road")
    """road, trail or railroad."""


class Arrow(Node):
    """An attack, a move or a retreat."""

    start: Names = Field(alias="from")
    """The hex that it starts in. With several, each has an arrow."""
    via: Annotated[tuple[Text, ...], ONE_OR_MANY, Field(max_length=MAX_FIGURES)] = ()
    """The hexes on its way."""
    to: Text
    """The hex that it ends in."""
    kind: Annotated[Text, one_of("attack", "move", "retreat", "blocked")] = Text("attack")
    """attack is broad, move is thin, retreat is dashed, and blocked ends in a cross."""
    label: Short = None
    """A few words or a number beside it."""
    color: Colour = None
    """Its colour, as "#rrggbb"."""


class Map(Node):
    """A small diagram of hexes."""

    id: Text | None = None
    """A short name, for errata."""
    title: Short = None
    """Its name, printed in bold under it."""
    text: Short = None
    """What it shows, printed under its name."""
    pointy: bool = False
    """Whether a hex has a corner at the top, and not a side."""
    rings: Annotated[int, Field(ge=0)] = 1
    """How many rings of hexes lie round the center. With 0, only the named hexes are drawn."""
    hexes: Annotated[tuple[Area, ...], Field(max_length=MAX_SPACES)] = ()
    """What is in the hexes."""
    hexsides: Annotated[tuple[Hexside, ...], Field(max_length=MAX_FIGURES)] = ()
    """Rivers and other features between hexes."""
    roads: Annotated[tuple[Route, ...], Field(max_length=MAX_FIGURES)] = ()
    """Roads, trails and railroads."""
    arrows: Annotated[tuple[Arrow, ...], Field(max_length=MAX_FIGURES)] = ()
    """Attacks, moves and retreats."""

    def hex(self, name: Text) -> Hex:
        with _reading(name):
            return hexes.parse_hex(name, pointy=self.pointy)

    def drawn(self) -> list[Hex]:
        """The named hexes, and the rings round the centre or the rectangle that numbers span."""
        names = self._names()
        around: list[Hex] = []
        if self.rings and names and hexes.is_numbered(names[0]):
            spots = [hexes.line_and_place(name, pointy=self.pointy) for name in names]
            lines, places = (range(min(own), max(own) + 1) for own in zip(*spots, strict=True))
            around = [hexes.numbered(line, place) for line in lines for place in places]
        elif self.rings or not names:
            span = range(-self.rings, self.rings + 1)
            around = [(q, r) for q in span for r in span if abs(q + r) <= self.rings]
        return sorted({*around, *map(self.hex, names)})

    def _names(self) -> list[Text]:
        return [
            *(name for area in self.hexes for name in area.at),
            *(name for side in self.hexsides for name in side.at),
            *(name for road in self.roads for name in road.through),
            *(name for arrow in self.arrows for name in (*arrow.start, *arrow.via, arrow.to)),
        ]

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        too_wide = f"a map is at most {MAX_ACROSS} hexes across.", "Show a smaller part."
        if 2 * self.rings >= MAX_ACROSS:
            raise NotationError(*too_wide)
        names, seen = self._names(), set[Hex]()
        for name in names:
            own = self.hex(name)
            if hexes.is_numbered(name) != hexes.is_numbered(names[0]):
                message = f'"{name}" and "{names[0]}" name hexes in different ways.'
                raise FaultAt(name, message, "Use numbers for all of one map, or the compass.")
            seen |= set() if hexes.is_numbered(name) else {(0, 0)}
            if any(hexes.distance(own, other) >= MAX_ACROSS for other in seen):
                raise FaultAt(name, *too_wide)
            seen.add(own)
        for side in (side for hexside in self.hexsides for side in hexside.sides):
            with _reading(side):
                hexes.parse_direction(side, pointy=self.pointy)
        for arrow in self.arrows:
            for start in arrow.start:
                path = [start, *arrow.via, arrow.to]
                for before, name in pairwise(path):
                    if self.hex(before) == self.hex(name):
                        message = f'this arrow leads from "{before}" to the same hex.'
                        raise FaultAt(name, message, "Name another hex.")
        self._refuse_crowding()
        return self

    def _refuse_crowding(self) -> None:
        """One more would hide another."""
        for key, most in (("terrain", 1), ("color", 1), ("label", 1), ("counter", MAX_IN_HEX)):
            taken = Tally[Hex]()
            for name in (name for area in self.hexes if getattr(area, key) for name in area.at):
                if taken[self.hex(name)] == most:
                    has = f"a {key}" if most == 1 else f"{most} {key}s"
                    raise FaultAt(name, f'the hex "{name}" has {has} already.', "Take one out.")
                taken[self.hex(name)] += 1


# The keys of a block.
Counters = Annotated[tuple[Counter, ...], Field(max_length=MAX_FIGURES)]
Maps = Annotated[tuple[Map, ...], Field(max_length=MAX_MAPS)]
Flow = Annotated[tuple[Stage, ...], Field(max_length=MAX_STEPS), AfterValidator(_check_flow)]
AnyTrack = Annotated[Track | None, BeforeValidator(_boxes, Track | list[Space])]
