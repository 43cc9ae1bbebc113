"""Literal words with bold, line breaks and pictures, where `markup: yes` asks for them.

The string itself is the plain words, so a lookup, an address or an export never meets the markup.
"""

import re
from dataclasses import replace
from typing import Any, Self

from aidgen.model.base import Node, Role, role_of, role_of_keys
from aidgen.model.grid import Grid
from aidgen.model.prose import PICTURE, Span, parse_line
from aidgen.model.text import Text, as_text

_BREAK = re.compile(r"(?i)[ \t]*(?:<br ?/?>|\n)[ \t]*")
# Pictures with no words of their own, before or after other words.
_LEADING = re.compile(r"^(?:!\[\]\([^()]*\)\s*)+(?=[^!\s])")
_TRAILING = re.compile(r"(?<=[^)\s])(?:\s*!\[\]\([^()]*\))+$")
_LITERAL = (Role.WORDS, Role.CODE)


class Inline(Text):
    """`typed` is the string with its markup, and `styled` the same for `shown`."""

    typed: str
    styled: str

    @classmethod
    def of(cls, text: Text) -> "Inline":
        if isinstance(text, Inline):
            return text
        typed = _BREAK.sub("\n", text).strip()
        made = cls.at(spoken(typed), text.place)
        made.marks, made.typed, made.styled = text.marks, typed, typed
        return made

    def shown_as(self, shown: str) -> Self:
        styled = _BREAK.sub("\n", shown).strip()
        return self._but(_shown=spoken(styled), styled=styled)

    @property
    def as_prose(self) -> Text:
        return Text.at(_as_prose(self.styled), self.place)

    def reworded(self, words: Text) -> "Inline":
        """Other words in its place. Plain ones keep its pictures and, if they can, its bold."""
        new = Inline.of(words)
        if isinstance(words, Inline) or new.typed != new or new == self or not new:
            return new
        old, now = re.split(r"(\W)", self), re.split(r"(\W)", new)
        while len(old) > 1 and now and old[0] == now[0]:
            old, now = old[1:], now[1:]
        while len(old) > 1 and now and old[-1] == now[-1]:
            old, now = old[:-1], now[:-1]
        # A picture that has words stands for them, and goes when they do.
        tries = [
            self.typed[: found.start()] + "".join(now) + self.typed[found.end() :]
            for found in re.finditer(rf"{PICTURE}|(?P<old>{re.escape(''.join(old))})", self.typed)
            if found["old"] is not None
        ]
        ends = (pattern.search(self.typed) for pattern in (_LEADING, _TRAILING))
        before, after = (found[0] if found else "" for found in ends)
        typed = next((one for one in tries if spoken(one) == new), before + new + after)
        return Inline.of(Text.at(typed, words.place).marked(*words.marks))


def _as_prose(typed: str) -> str:
    return typed.replace("\n", "  \n")


def _spans(typed: str) -> tuple[Span, ...]:
    return parse_line(_as_prose(typed))


def spoken(typed: str) -> str:
    """The words, with those that describe its pictures. Pictures with no word go by their names."""
    spans = _spans(_BREAK.sub("\n", typed))
    words = " ".join("".join(span.text for span in spans).split())
    return words or " ".join(span.picture for span in spans if span.picture)


def with_markup(text: str) -> Text:
    return Text.at(text.typed, text.place) if isinstance(text, Inline) else as_text(text)


def dress_of(text: str) -> tuple[object, ...]:
    """Its pictures, emphasis and line breaks without its words: empty if it has none."""
    spans = _spans(text.typed) if isinstance(text, Inline) else ()
    dress = tuple((s.bold, s.italic, s.picture, s.size, s.text.count("\n")) for s in spans)
    return dress if any(map(any, dress)) else ()


def marked_up(value: Any, role: Role | None = None, keys: Role | None = None) -> Any:
    """A block, the front or any part of one, with each of its literal texts as an `Inline`."""
    if isinstance(value, Text):
        return Inline.of(value) if role in _LITERAL else value
    if isinstance(value, Grid):
        return value.map(lambda c: c if c.prose else replace(c, text=Inline.of(c.text)))
    if isinstance(value, tuple):
        return tuple(marked_up(entry, role) for entry in value)
    if isinstance(value, dict):
        return {marked_up(key, keys): marked_up(entry, role) for key, entry in value.items()}
    if not isinstance(value, Node):
        return value
    fields = type(value).model_fields
    return value.but(
        **{
            name: marked_up(getattr(value, name), role_of(fields[name]), role_of_keys(fields[name]))
            for name in value.model_fields_set
        }
    )
