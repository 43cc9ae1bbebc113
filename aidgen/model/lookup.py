"""What a table declares about its use: its axes, modifiers, caps and worked examples."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field, model_validator

from aidgen.model.base import (
    ONE_OR_MANY,
    Keys,
    Node,
    Reference,
    Role,
    Words,
    one_of,
    parse_count,
    parsed_by,
)
from aidgen.model.text import Text
from aidgen.notation import NotationError
from aidgen.notation.amounts import parse_amount, parse_cap, parse_shift, parse_strength_change
from aidgen.notation.bands import parse_band
from aidgen.notation.dice import parse_dice

# What `below` and `above` may say. Anything else there is a result.
END_RULES = ("clamp", "forbid")
# The keys under which a modifier does something, and the notation of each.
EFFECTS: dict[str, Callable[[str], object]] = {
    "roll": parse_amount,
    "shift": parse_shift,
    "attack": parse_strength_change,
    "defend": parse_strength_change,
}


class Axis(Node):
    """What the labels of the rows or the columns mean; or the cells, where they hold the bands."""

    shorthand = "kind"

    kind: Annotated[Text, one_of("label", "roll", "odds", "range")] = Text("label")
    """How the labels are read."""
    title: Words = None
    """A heading printed over the labels."""
    dice: Annotated[Text | None, Role.FIGURE, parsed_by(parse_dice)] = None
    """What is rolled, such as 2d6."""
    round: Annotated[Text | None, Role.SETTING, one_of("down", "up", "nearest")] = None
    """How odds between two labels are rounded. Down, in the defender's favour, if not given."""
    below: Annotated[Text | None, Role.SETTING] = None
    """What happens below the lowest label, unless it is open-ended: clamp, forbid, or a result."""
    above: Annotated[Text | None, Role.SETTING] = None
    """What happens above the highest label, unless it is open-ended: clamp, forbid, or a result."""
    natural: Annotated[
        dict[Annotated[Text, parsed_by(parse_band)], Text], Role.CELL, Keys(Role.FIGURE)
    ] = Field(default_factory=dict)
    """Rolls that give a result whatever the modifiers."""
    overlap: bool = False
    """The bands overlap on purpose: every one that holds the number applies."""
    alternatives: bool = False
    """The header rows are alternatives, each named by its first cell."""
    shifts: Annotated[Text, one_of("net", "right-first", "left-first", "listed")] = Text("net")
    """Whether shifts are summed first, or made one after another with a stop at each end."""
    extend: bool = False
    """Odds past an end are shifted from where they really are, and only then brought back."""
    default: Text | None = None
    """The label that a lookup uses when it names none."""

    @model_validator(mode="after")
    def _dice_make_a_roll(self) -> Self:
        if self.dice is None or self.kind == "roll":
            return self
        if "kind" in self.model_fields_set:
            raise NotationError(
                f'dice are given, but the kind is "{self.kind}".',
                'Write "kind: roll", or take the dice out.',
            )
        return self.but(kind=Text.at("roll", self.dice.place))

    @model_validator(mode="after")
    def _only_bands_overlap(self) -> Self:
        if self.overlap and "kind" in self.model_fields_set and self.kind in ("label", "odds"):
            message = f'"overlap" is for bands, but the kind is "{self.kind}".'
            raise NotationError(message, 'Write "kind: roll" or "kind: range", or take it out.')
        return self


class Modifier(Node):
    """A condition, and what it does to the roll, the column or a side's strength."""

    id: Text | None = None
    """A short name, for errata and worked examples."""
    when: Annotated[Text, Role.PROSE]
    """The condition."""
    roll: Annotated[Text | None, Role.FIGURE, parsed_by(parse_amount)] = None
    """What is added to the roll: +1, +1 to +3, or ±n for a number that varies."""
    shift: Annotated[Text | None, Role.FIGURE, parsed_by(parse_shift)] = None
    """Columns shifted; negative is left."""
    attack: Annotated[Text | None, Role.FIGURE, parsed_by(parse_strength_change)] = None
    """The change to the attacker's strength, before the odds: x1/2 or -1."""
    defend: Annotated[Text | None, Role.FIGURE, parsed_by(parse_strength_change)] = None
    """The change to the defender's strength, before the odds: x2 or +1."""
    each: bool = False
    """It applies once for each time that its condition is met."""
    max: Annotated[Text | None, Role.FIGURE, parsed_by(parse_count)] = None
    """The most that this modifier can add up to, without its sign."""
    excludes: Annotated[tuple[Text, ...], ONE_OR_MANY] = ()
    """The ids of modifiers that cannot apply together with this one."""
    group: Words = None
    """The heading that it is listed under."""
    ref: Reference = None
    """Its number in the rule book."""


class Effect(Node):
    """What a cell's wording does, as a modifier would say it. A `#` is the cell's number."""

    roll: Text | None = None
    """What is added to the roll."""
    shift: Text | None = None
    """Columns shifted; negative is left."""
    attack: Text | None = None
    """The change to the attacker's strength."""
    defend: Text | None = None
    """The change to the defender's strength."""

    def given(self, number: str | None) -> dict[str, Text]:
        """Each effect with the cell's number filled in. Raises `NotationError` if that is none."""
        filled = {}
        for key, parse in EFFECTS.items():
            if typed := getattr(self, key):
                if "#" in typed and number is None:
                    message = f'"{typed}" has a "#", but the wording of the cell has none.'
                    raise NotationError(message, 'Write "#" in both, or in neither.')
                filled[key] = Text.at(typed.replace("#", number or ""), typed.place)
                parse(filled[key])
        return filled


class ModifiersFrom(Node):
    """A column of another table, whose rows are modifiers of this one."""

    table: Text
    """The id of that table."""
    column: Text
    """The column that has the effects."""
    means: dict[Text, Effect]
    """What each wording of a cell does. A `#` stands for a number."""
    none: Annotated[tuple[Text, ...], ONE_OR_MANY] = ()
    """The wordings that do nothing, beside a blank and a dash."""
    cumulative: bool = False
    """Rows that change the same thing may apply together."""

    @model_validator(mode="after")
    def _effects_can_be_read(self) -> Self:
        for wording, effect in self.means.items():
            if wording.count("#") > 1:
                message = f'"{wording}" has more than one "#".'
                raise NotationError(message, "Spell the other numbers out.")
            if "#" not in wording:
                effect.given(None)
        return self


class Caps(Node):
    """Limits on the sum of all modifiers."""

    roll: Annotated[Text | None, Role.FIGURE, parsed_by(parse_cap)] = None
    """The limits of the net roll modifier: ±3, or -2 to +3."""
    shift: Annotated[Text | None, Role.FIGURE, parsed_by(parse_cap)] = None
    """The limits of the net column shift."""


class Example(Node):
    """A situation from the rule book, with the result that it gives there."""

    roll: Text | None = None
    """The dice before modifiers."""
    row: Text | None = None
    """The row's label, or a number in its band."""
    column: Text | None = None
    """The column's label, or a number in its band."""
    under: Text | None = None
    """The header or heading to read under, where the table has several."""
    attack: Text | None = None
    """The attacker's strength."""
    defend: Text | None = None
    """The defender's strength."""
    drm: Text | None = None
    """A further roll modifier."""
    shift: Text | None = None
    """A further column shift."""
    with_: Annotated[tuple[Text, ...], ONE_OR_MANY, Field(alias="with")] = ()
    """The ids of the modifiers that apply."""
    expect: Text
    """The result."""


class Lookup(Node):
    """The keys of a block that say how its table is used."""

    rows: Axis = Field(default_factory=Axis)
    """What the first cell of each row means."""
    columns: Axis = Field(default_factory=Axis)
    """What the labels of the columns mean."""
    cells: Axis = Field(default_factory=Axis)
    """What the cells mean, where they hold the bands and the row's label is the result."""
    modifiers: tuple[Modifier, ...] = ()
    """Roll modifiers, column shifts and changes of strength."""
    modifiers_from: tuple[ModifiersFrom, ...] = ()
    """Other tables that hold modifiers of this one. They are not printed again."""
    caps: Caps = Field(default_factory=Caps)
    """Limits on the sum of the modifiers."""
    then: dict[Text, Text] = Field(default_factory=dict)
    """For a result or a code, the id of the table that it leads to."""
    examples: tuple[Example, ...] = ()
    """Worked examples. They are not printed."""
    reading: Text | None = None
    """A CSV or TSV file in the pack, with a second transcription of the table."""

    def can_move_roll(self, way: int) -> bool:
        """Whether any listed modifier can raise the roll or, with a `way` of -1, lower it."""
        amounts = [parse_amount(modifier.roll) for modifier in self.modifiers if modifier.roll]
        ends = (amount.high if way > 0 else amount.low for amount in amounts)
        return any(end is None or end * way > 0 for end in ends)
