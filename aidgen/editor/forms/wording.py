"""How a form asks for each key of the format. A test holds these tables against the models."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from aidgen.model import block, lookup, pack
from aidgen.model.base import Node
from aidgen.model.diagrams import counters, flow, maps, track

Control = Literal[
    "line", "prose", "switch", "choice", "colour", "picture", "font", "several", "ticks",
    "group", "list", "pairs",
]  # fmt: skip
# What the pack itself has to choose from.
Source = Literal[
    "blocks",
    "tables",
    "steps",
    "modifiers",
    "codes",
    "rows",
    "columns",
    "cells",
    "terrains",
    "languages",
]


@dataclass(frozen=True)
class Ask:
    """A `group` has the fields of a kind of node. A `list` and `pairs` have an `each` for an entry.

    `several` is a list that is typed on one line, and `ticks` one that is chosen. The choices of a
    `line` are only offered. A field that is not `first` waits behind "More".
    """

    label: str
    control: Control = "line"
    first: bool = False
    example: str = ""
    hint: str = ""
    choices: Mapping[str, str] | Source = field(default_factory=dict)
    kind: type[Node] | None = None
    each: "Ask | None" = None
    key: "Ask | None" = None
    size: int = 1  # its share of a row


def first(label: str, control: Control = "line", **more: Any) -> Ask:
    return Ask(label, control, first=True, **more)


def entries(label: str, noun: str, kind: type[Node], **more: Any) -> Ask:
    return Ask(label, "list", each=Ask(noun, "group", kind=kind), **more)


def _words(*names: str) -> dict[str, str]:
    return {name: name.replace("_", " ").capitalize() for name in names}


_REF = Ask("Rule", example="8.2")
_COLOUR = Ask("Colour", "colour")
_HEXES = "center, NE, NE+SE; or 0203"
_NAMING_HEXES = (
    'Name a hex by the way to it from "center": NE is the next one, and NE+NE the one beyond.'
)
_ENDS = {"clamp": "Use the last one", "forbid": "Not allowed"}
_COLUMNS = Ask(
    "Columns", "choice", choices={str(n + 1): str(n + 1) for n in range(pack.MAX_COLUMNS)}
)
_MARKUP = Ask("Read **bold** and pictures in titles and cells", "switch", size=3)
_VALUES = Ask(
    "Named numbers",
    "pairs",
    hint="Write {range} in any text, and one correction reaches every sentence and language.",
    key=Ask("Name", example="range"),
    each=Ask("Number", example="5"),
)
_TINTS = {
    "attacker": "Bad for the attacker",
    "attacker 2": "Worse for the attacker",
    "attacker 3": "Worst for the attacker",
    "defender": "Bad for the defender",
    "defender 2": "Worse for the defender",
    "defender 3": "Worst for the defender",
    "both": "Bad for both",
    "bad": "Bad",
    "good": "Good",
    "amount": "Deeper for a greater number",
    "same": "As the code before it",
    "same 2": "As the code before it, but worse",
    "quiet": "Grey text",
    "alert": "Red text",
}
TINT = first("Shading", "choice", choices=_TINTS, size=4)
_EFFECTS = {
    "roll": first("Roll", example="+1"),
    "shift": first("Shift right", example="-1"),
    "attack": Ask("Attack strength", example="x1/2"),
    "defend": Ask("Defence strength", example="x2"),
}
_FACE = {
    "symbol": first("Symbol", "picture"),
    "color": first("Colour", "colour"),
    "bottom": first("Bottom", example="4-3-6"),
    "size": Ask("Size", "choice", choices=_words(*counters.ECHELONS)),
    **{key: Ask(name) for key, name in _words(*counters.PLACES).items() if key != "bottom"},
    "shape": Ask("Shape", "choice", choices=_words("square", "round")),
    "ink": Ask("Colour of the words", "colour"),
    "symbol_color": Ask("Colour in the symbol", "colour"),
    "stripe": Ask("Stripe", "colour"),
}
_BACK = {
    "title": first("Name", size=2),
    **_FACE,
    "callouts": Ask(
        "Explanations",
        "pairs",
        key=Ask(
            "Part",
            "choice",
            choices=_words("symbol", "size", "color", "stripe", *counters.PLACES),
        ),
        each=Ask("Words", size=3),
    ),
}
_ONWARD = Ask("Then go to", "choice", choices="steps", example="The next step", size=2)

ASKS: dict[type[Node], dict[str, Ask]] = {
    pack.Front: {
        "title": first("Game", size=2),
        "subtitle": first("Line under the name", size=2),
        "theme": first("Look", "choice", choices=_words("classic", "period", "modern")),
        "accent": first("Colour", "colour"),
        "logo": first("Logo", "picture"),
        "credit": Ask("Whose game it is", hint="Printed at the foot.", size=3),
        "unofficial": Ask("Say that it is unofficial", "switch", size=2),
        "language": Ask("Written in", choices="languages", hint="Or a code, as pt-BR.", size=2),
        "banner": Ask("Picture in place of the name", "picture", size=2),
        "banner_height": Ask("Its height", example="40mm"),
        "background": Ask("Picture behind the page", "picture", size=2),
        "heading_font": Ask("Font for titles", "font", size=2),
        "markup": _MARKUP,
        "body_font": Ask("Fonts for the text", "list", each=Ask("font", "font")),
        "fonts": Ask("Fonts for missing characters", "list", each=Ask("font", "font")),
        "values": _VALUES,
    },
    pack.Sheet: {"title": first("Name of the sheet", example="Player aid", size=3)},
    pack.Side: {
        "title": first("Name of the side", size=3),
        "columns": _COLUMNS,
        "banner": Ask("Picture in place of the game's name", "picture", size=2),
    },
    block.Block: {
        "title": first("Title", size=4),
        "ref": first("Rule", example="8.2"),
        "caption": Ask(
            "Words at the right of the title", hint="Left empty, they are the dice.", size=2
        ),
        "icon": Ask("Picture", "picture"),
        "color": _COLOUR,
        "source": Ask("Where it came from", hint="Not printed.", size=2),
        "side": Ask("Only for these players", "several", example="Axis, Allies", size=2),
        "layout": Ask(
            "Width",
            "choice",
            choices={"auto": "As needed", "wide": "Whole page", "sideways": "Table turned"},
        ),
        "beside": Ask("Stands beside", "choice", choices="blocks", size=2),
        "scale": Ask("Size of the table's type", example="1.4"),
        "keep_whole": Ask("Never cut it between columns", "switch", size=3),
        "markup": _MARKUP,
        "literal": Ask("Print 1/2, x2 and -1 just as typed", "switch", size=3),
        "text": first("Text", "prose"),
        "rows": first("Rows", "group", kind=lookup.Axis),
        "columns": first("Columns", "group", kind=lookup.Axis),
        "cells": Ask("Cells, where the rolls stand in them", "group", kind=lookup.Axis),
        "legend": first(
            "Codes",
            "pairs",
            hint="# stands for any number: D# explains D1 and D2.",
            key=Ask("Code", example="D#"),
            each=Ask("Meaning", example="The defender loses # steps.", size=8),
        ),
        "tints": Ask(
            "Shading of results that the key lacks",
            "pairs",
            key=Ask("Code", choices="codes"),
            each=TINT,
        ),
        "split": Ask(
            "Results in two parts, as 1/2, are",
            "choice",
            choices=_words("attacker/defender", "defender/attacker"),
            size=2,
        ),
        "then": Ask(
            "Results that lead to another table",
            "pairs",
            key=Ask("Result", choices="codes"),
            each=Ask("Table", "choice", choices="tables", size=3),
        ),
        "chances": entries("Chances to print", "chance", block.Chance),
        "modifiers": entries("Modifiers", "modifier", lookup.Modifier, first=True),
        "caps": Ask("Limits on their sum", "group", kind=lookup.Caps),
        "modifiers_from": entries("Tables that hold modifiers", "table", lookup.ModifiersFrom),
        "steps": entries("Steps", "step", block.Step, first=True),
        "numbering": Ask("Number them as", example="A.1"),
        "counters": entries("Counters", "counter", counters.Counter, first=True),
        "maps": entries("Hex maps", "map", maps.Map, first=True),
        "flow": entries("Flow chart", "step", flow.Stage, first=True),
        "track": first("Track", "group", kind=track.Track),
        "cards": entries("Cards", "card", block.Card, first=True),
        "total": Ask("Cards in the deck, by the rule book", size=2),
        "card_size": Ask("Size of a cut-out card", size=2),
        "notes": first("Notes", "list", each=Ask("note")),
        "colors": entries("Colours", "colour", block.Color, first=True),
        "pictures": first(
            "Pictures",
            "pairs",
            key=Ask("Cell", choices="cells", size=2),
            each=Ask("Picture", "picture", size=2),
        ),
        "picture_size": Ask("Their height", example="3 lines, or 15mm"),
        "print_as": Ask(
            "Cells that print in other words",
            "pairs",
            key=Ask("Cell", choices="cells"),
            each=Ask("Prints as"),
        ),
        "values": replace(_VALUES, first=True),
        "examples": entries(
            "Examples",
            "example",
            lookup.Example,
            first=True,
            hint="The rule book's examples, which the table is checked against. Not printed.",
        ),
    },
    lookup.Axis: {
        "kind": first(
            "They are",
            "choice",
            choices={
                "label": "Names",
                "roll": "Die rolls",
                "odds": "Odds, as 2:1",
                "range": "Ranges, as 4-6",
            },
        ),
        "dice": first("Dice", choices={n: n for n in ("1d6", "2d6", "3d6", "1d10", "d66", "d100")}),
        "title": first("Heading over them", size=2),
        "round": Ask("Odds round", "choice", choices=_words("down", "up", "nearest")),
        "below": Ask("Below the lowest", choices=_ENDS, hint="Or type a result."),
        "above": Ask("Above the highest", choices=_ENDS, hint="Or type a result."),
        "shifts": Ask(
            "Shifts are made",
            "choice",
            choices={
                "net": "All at once",
                "right-first": "Right first",
                "left-first": "Left first",
                "listed": "As listed",
            },
        ),
        "default": Ask("The usual one"),
        "alternatives": Ask("Only one of the header rows applies at a time", "switch", size=3),
        "extend": Ask("Odds past an end shift from where they really are", "switch", size=3),
        "overlap": Ask("The ranges overlap on purpose", "switch", size=3),
        "natural": Ask(
            "Rolls that count whatever the modifiers", "pairs", key=Ask("Roll"), each=Ask("Result")
        ),
    },
    lookup.Modifier: {
        "when": first("When", example="The defender is in woods", size=5),
        **_EFFECTS,
        "group": Ask("Listed under", size=2),
        "ref": _REF,
        "each": Ask("Counts each time", "switch"),
        "max": Ask("At most"),
        "excludes": Ask("Never together with", "ticks", choices="modifiers"),
    },
    lookup.Caps: {
        "roll": first("Roll", example="-2 to +3"),
        "shift": first("Columns", example="±2"),
    },
    lookup.Effect: {key: replace(ask, first=True) for key, ask in _EFFECTS.items()},
    lookup.ModifiersFrom: {
        "table": first("Table", "choice", choices="tables"),
        "column": first("Its column"),
        "means": first(
            "What its cells do",
            "pairs",
            key=Ask("Cell", example="#L"),
            each=Ask("Effect", "group", kind=lookup.Effect),
        ),
        "none": Ask("Cells that do nothing", "list", each=Ask("cell")),
        "cumulative": Ask("Several rows may apply together", "switch", size=3),
    },
    lookup.Example: {
        "attack": first("Attack"),
        "defend": first("Defence"),
        "roll": first("Roll"),
        "expect": first("Result"),
        "row": Ask("Row", choices="rows"),
        "column": Ask("Column", choices="columns"),
        "under": Ask("Under the heading"),
        "drm": Ask("Added to the roll"),
        "shift": Ask("Columns shifted"),
        "with": Ask("With", "ticks", choices="modifiers"),
    },
    block.Step: {
        "title": first("Name", size=2),
        "text": first("What to do", size=4),
        "number": Ask("Number", example="E.1"),
        "ref": _REF,
        "steps": entries("Steps within it", "step within", block.Step),
    },
    block.Card: {
        "title": first("Name", size=2),
        "count": first("How many"),
        "text": first("What it does", size=4),
        "icon": Ask("Picture", "picture"),
        "ref": _REF,
    },
    block.Chance: {
        "title": first("Outcome", example="The defender retreats", size=2),
        "codes": first("Codes that count", "several", example="DR, D#"),
        "of": Ask("In the part of", "choice", choices=_words("attacker", "defender")),
    },
    block.Color: {
        "fill": first("Behind", "colour"),
        "ink": first("Text", "colour"),
        "code": first("Cells with the code", choices="codes"),
        "text": first("What it means", size=3),
        "rows": Ask("Rows", "ticks", choices="rows"),
        "columns": Ask("Columns", "ticks", choices="columns"),
        "cells": entries("Single cells", "cell", block.Spot),
    },
    block.Spot: {
        "row": first("Row", "choice", choices="rows"),
        "column": first("Column", "choice", choices="columns"),
    },
    counters.Face: _FACE,
    counters.Back: _BACK,
    counters.Counter: _BACK | {"back": Ask("Its back", "group", kind=counters.Back)},
    flow.Stage: {
        "text": first("What to do, or the question", size=4),
        "to": _ONWARD,
        "ref": _REF,
        "color": _COLOUR,
        "branches": entries("Answers", "answer", flow.Branch),
    },
    flow.Branch: {
        "when": first("Answer", example="Yes"),
        "text": first("What happens", size=2),
        "to": replace(_ONWARD, first=True),
        "color": _COLOUR,
    },
    track.Track: {
        "numbers": first("Numbers", example="1-12, or 0-90 by 10", size=2),
        "size": first("Size of a box"),
        "per_row": first("Boxes in a row"),
        "boxes": entries("Notes, colours and other boxes", "box", track.Space, first=True),
    },
    track.Space: {
        "label": first("Box"),
        "note": first("Note", size=3),
        "color": first("Colour", "colour"),
    },
    maps.Map: {
        "title": first("Name"),
        "text": first("What it shows", size=2),
        "rings": Ask("Rings round the centre"),
        "pointy": Ask("Hexes have a corner at the top", "switch", size=3),
        "hexes": entries("In the hexes", "hex", maps.Area, hint=_NAMING_HEXES),
        "arrows": entries("Arrows", "arrow", maps.Arrow),
        "hexsides": entries("Between hexes", "hexside", maps.Hexside),
        "roads": entries("Roads", "road", maps.Route),
    },
    maps.Area: {
        "at": first("Hexes", "several", example=_HEXES, size=2),
        "terrain": first("Terrain", "choice", choices="terrains"),
        "label": first("Words"),
        "color": _COLOUR,
        "stack": Ask("Counters high"),
        "counter": Ask("Counter", "group", kind=counters.Face),
    },
    maps.Hexside: {
        "at": first("Hexes", "several", example=_HEXES, size=2),
        "sides": first("Sides", "several", example="N, NE"),
        "kind": first(
            "Kind", "choice", choices=_words("river", "stream", "ridge", "wall", "border")
        ),
        "color": _COLOUR,
    },
    maps.Route: {
        "through": first("Through the hexes", "several", example="SW, center, NE", size=3),
        "kind": first("Kind", "choice", choices=_words("road", "trail", "railroad")),
    },
    maps.Arrow: {
        "from": first("From", "several", example="N, NE", size=2),
        "to": first("To", example="center"),
        "kind": first("Kind", "choice", choices=_words("attack", "move", "retreat", "blocked")),
        "via": Ask("By way of", "several"),
        "label": Ask("Words"),
        "color": _COLOUR,
    },
}

# The parts of a block's form. The rest of its keys go with its title.
SECTIONS = {
    "Text": ("text",),
    "Dice and odds": ("rows", "columns", "cells"),
    "Key": ("legend", "tints", "split", "then", "chances"),
    "Modifiers": ("modifiers", "caps", "modifiers_from"),
    "Steps": ("steps", "numbering"),
    "Counters": ("counters",),
    "Hex maps": ("maps",),
    "Flow chart": ("flow",),
    "Track": ("track",),
    "Cards": ("cards", "total", "card_size"),
    "Notes": ("notes",),
    "Colours": ("colors",),
    "Pictures": ("pictures", "picture_size", "print_as"),
    "Named numbers": ("values",),
    "Examples": ("examples",),
}
FOR_A_TABLE = ("Dice and odds", "Colours", "Pictures", "Examples")
