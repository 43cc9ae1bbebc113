"""What all parts of the format share: the base class, and the kinds of text that a key can hold."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from pkgutil import resolve_name
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetJsonSchemaHandler,
    TypeAdapter,
    model_validator,
)
from pydantic.fields import FieldInfo
from pydantic_core import core_schema

from aidgen.findings import suggest
from aidgen.model.text import Text
from aidgen.notation import NotationError

MAX_REPEATED = 500


class Role(Enum):
    """What a text is for. A field that has a role has an address; see `aidgen.model.slots`."""

    WORDS = "words"  # literal words: a title, a heading
    PROSE = "prose"  # words with markup and {values}
    HEADER = "header"  # a header cell, or a heading row
    LABEL = "label"  # the first cell of a row
    CELL = "cell"  # a literal result cell
    CODE = "code"  # a legend's key
    FIGURE = "figure"  # an amount, a count, a cap, a named value, dice
    REFERENCE = "reference"  # a rule's number
    SETTING = "setting"  # one of the format's own words, such as `clamp`


@dataclass(frozen=True)
class Keys:
    """Gives the keys of a mapping a role of their own."""

    role: Role


def role_of(field: FieldInfo) -> Role | None:
    return next((m for m in field.metadata if isinstance(m, Role)), None)


def role_of_keys(field: FieldInfo) -> Role | None:
    return next((m.role for m in field.metadata if isinstance(m, Keys)), None)


class Node(BaseModel):
    """A mapping of the format."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    # The key that a bare string stands for, where the mapping may be shortened to one.
    shorthand: ClassVar[str | None] = None

    @model_validator(mode="before")
    @classmethod
    def _as_people_type_it(cls, raw: Any) -> Any:
        if isinstance(raw, str) and cls.shorthand:
            return {cls.shorthand: raw}
        if not isinstance(raw, dict):
            return raw
        known = cls.keys()
        tidy = {}
        for key, value in raw.items():
            name = key.lower() if key.lower() in known and key.lower() not in raw else key
            if value is not None or name not in known:
                tidy[name] = value
        return tidy

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    def typed_keys(self) -> dict[str, Any]:
        """The keys that were typed, as a pack spells them, with their values."""
        fields = type(self).model_fields.items()
        return {f.alias or n: getattr(self, n) for n, f in fields if n in self.model_fields_set}

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed."""
        return self.model_copy(update=changes)


def parsed_by(parse: Callable[[str], object]) -> AfterValidator:
    """Check that a text is in a notation, and keep it as typed."""

    def check(text: Text | None) -> Text | None:
        if text is not None:
            parse(text)
        return text

    return AfterValidator(check)


def one_of(*choices: str) -> AfterValidator:
    """Check that a text is one of the format's own words, in any letter case."""

    def check(text: Text | None) -> Text | None:
        if text is None or text in choices:
            return text
        if text.lower() not in choices:
            raise NotationError(f'"{text}" is not known here.', suggest(text, choices))
        return Text.at(text.lower(), text.place)

    return AfterValidator(check)


def parse_count(text: str) -> int:
    digits = text.strip().lstrip("+")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise NotationError(f'"{text}" is not a whole number.', "Write it in digits, such as 3.")
    return int(digits)


def _check_brief(text: str) -> None:
    if len(text) > MAX_REPEATED:
        mend = "Put long words in a text or a note."
        raise NotationError(f"this is longer than {MAX_REPEATED} characters.", mend)


# For a text that is typed once and may be printed any number of times.
BRIEF = parsed_by(_check_brief)
ONE_OR_MANY = BeforeValidator(lambda raw: [raw] if isinstance(raw, str) else raw)

Words = Annotated[Text | None, Role.WORDS]
Prose = Annotated[Text | None, Role.PROSE]
Reference = Annotated[Text | None, Role.REFERENCE]


@dataclass(frozen=True)
class Deferred:
    """Stands for the type of this dotted name, which is built only when a pack uses it."""

    name: str

    @property
    def annotation(self) -> Any:
        return resolve_name(self.name)

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    def _validate(self, raw: Any) -> Any:
        return self._adapter.validate_python(raw)

    def __get_pydantic_core_schema__(self, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self._validate)

    def __get_pydantic_json_schema__(self, _: Any, handler: GetJsonSchemaHandler) -> Any:
        return handler(self._adapter.core_schema)
