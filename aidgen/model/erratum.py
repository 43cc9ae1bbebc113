"""One entry of errata.yaml."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from aidgen.findings import Place
from aidgen.model.base import ONE_OR_MANY, Node, Prose, one_of
from aidgen.model.text import MarkKind, Text
from aidgen.notation import NotationError
from aidgen.notation.dates import parse_date

Operation = Literal["now", "append", "add", "remove", "move"]
OPERATIONS: tuple[Operation, ...] = ("now", "append", "add", "remove", "move")
KINDS = ("question", "assumption", "clarification", "dismissed")
COMPONENTS = ("counters", "map", "rules")


def _sortable(date: Text | None) -> Text | None:
    return None if date is None else Text.at(parse_date(date), date.place).shown_as(date)


@dataclass(frozen=True)
class About:
    """What an entry turned out to be about, once all the errata were applied."""

    block: str | None = None  # where it prints; `None` for the pack, or a block that is gone
    sides: frozenset[str] | None = None  # that may read of it, casefolded; `None` for all
    verb: str = "correction"  # the label that leads its line
    subject: str = ""  # in words that the sheet prints, never an id or a key
    quotes: bool = False  # its `was` and `now` are fit to print


class Erratum(Node):
    """A change to the pack, or an open question, an assumption or a clarification."""

    id: Text | None = None
    """A short name that no other entry has."""
    at: Annotated[tuple[Text, ...], ONE_OR_MANY, Field(min_length=1)]
    """Its address: [block], or [block, row label, column label] for a cell."""
    was: Text | None = None
    """What stands there. The entry is refused if it does not."""
    now: Text | None = None
    """What replaces it."""
    append: Text | None = None
    """Words to add at the end of the text."""
    add: Any = None
    """A new row, column, step, note, modifier or key, written as the pack would have it."""
    remove: bool = False
    """Take out what the address names."""
    move: bool = False
    """Move what the address names."""
    after: Text | None = None
    """The row, column or entry that an addition or a move comes after."""
    before: Text | None = None
    """The row, column or entry that an addition or a move comes before."""
    kind: Annotated[Text | None, one_of(*KINDS)] = None
    """What an entry that changes nothing is. A question, if not given."""
    component: Annotated[Text | None, one_of(*COMPONENTS)] = None
    """What it is about, if not the card. It then prints on the errata slip alone."""
    authority: Annotated[Text, one_of("official", "editorial", "house")] = Text("editorial")
    """Who says so. House rules apply only when they are asked for."""
    source: Text | None = None
    """Where they say so."""
    date: Annotated[Text | None, AfterValidator(_sortable)] = None
    """When, as 2024-05-31."""
    why: Prose = None
    """The reason, or the question."""
    settles: Annotated[tuple[Text, ...], ONE_OR_MANY] = ()
    """The ids of earlier questions and assumptions that this entry closes."""
    answers: Annotated[tuple[Text, ...], ONE_OR_MANY] = ()
    """The codes of the findings that this entry accounts for."""
    print: bool = True
    """Whether its words are printed beside the block."""
    item: Text | None = None
    """Written by amend --from, to know the item of a published list that this entry decides."""
    imported: bool = False
    """Written by import: the entry is its guess, and goes when the table is read again."""

    _about: About = About()

    @model_validator(mode="after")
    def _says_enough(self) -> Self:
        does, more = self.operation, self._operations()[1:]
        if more:
            message = f'this entry has both "{does}" and "{more[0]}".'
            raise NotationError(message, "Write an entry for each.")
        if does in ("now", "append", "remove") and self.was is None:
            raise NotationError(f'this entry has "{does}" but no "was".', "Add what stands there.")
        if does and self.kind:
            mend = f'Take out either "{does}" or "kind".'
            raise NotationError(f"an entry of the kind {self.kind} changes nothing.", mend)
        if does and self.component:
            mend = 'Say what changes in "why", or take out "component".'
            raise NotationError(f"a pack does not hold the {self.component} to change.", mend)
        if not does and not self.why:
            mend = 'Add "now" for a correction, or "why" for an open question.'
            raise NotationError("this entry neither changes nor asks anything.", mend)
        if self.after is not None and self.before is not None:
            raise NotationError('this entry has both "after" and "before".', "Keep one of them.")
        if self.neighbour is not None and does not in ("add", "move"):
            mend = 'Give "add" or "move: yes" with it.'
            raise NotationError("this entry says where, but adds or moves nothing.", mend)
        if does == "move" and self.neighbour is None:
            raise NotationError("this entry does not say where to.", 'Add "after" or "before".')
        return self

    def _operations(self) -> list[Operation]:
        return [name for name in OPERATIONS if getattr(self, name) not in (None, False)]

    @property
    def operation(self) -> Operation | None:
        """The key that says what it does; `None` if it changes nothing."""
        return next(iter(self._operations()), None)

    @property
    def about(self) -> About:
        return self._about

    def applied(self, about: About) -> Self:
        made = self.but()
        made._about = about
        return made

    def concerns(self, side: str) -> bool:
        """Whether a sheet for one side of the game may tell of it."""
        return self.about.sides is None or side.casefold() in self.about.sides

    @property
    def neighbour(self) -> Text | None:
        return self.before if self.after is None else self.after

    @property
    def preposition(self) -> str:
        """The key that names its neighbour."""
        return "before" if self.after is None else "after"

    @property
    def mark_kind(self) -> MarkKind:
        if self.operation:
            return "correction"
        if self.kind == "assumption":
            return "assumption"
        if self.kind == "question" or not (self.kind or self.component):
            return "question"
        return "clarification"

    @property
    def authority_name(self) -> str:
        return "house rule" if self.authority == "house" else self.authority

    @property
    def place(self) -> Place:
        return self.at[0].place

    @property
    def change_place(self) -> Place:
        """Where a fault in what it writes is reported."""
        return self.place if self.now is None else self.now.place
