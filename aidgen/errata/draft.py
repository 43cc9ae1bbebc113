"""Drafting an entry from what a user types: its address as the pack spells it, and its `was`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from textwrap import shorten
from typing import Any

import yaml

from aidgen.errata.addresses import STALE, bracketed, locate, table_around
from aidgen.errata.lines import Line, Lines, Way
from aidgen.errata.operations import target
from aidgen.errata.quotes import (
    MOST_LISTED,
    Mention,
    holding,
    mentions,
    phrase,
    reads,
    texts_at,
    uses_of,
    value_texts,
)
from aidgen.errata.written import name_of, said
from aidgen.findings import Address, AidgenError, Finding, error, suggest, warning
from aidgen.model.base import Role
from aidgen.model.erratum import Erratum
from aidgen.model.grid import Cell
from aidgen.model.lookup import Axis
from aidgen.model.pack import Pack
from aidgen.model.prose import fill_values
from aidgen.model.slots import FRONT, Part
from aidgen.model.table import Table, read_label, table_of
from aidgen.model.text import Text
from aidgen.notation import NotationError, loosely, plain
from aidgen.notation.bands import Band
from aidgen.notation.names import alternatives, slug
from aidgen.shell import typed

# Of a longer text, an appendix or a question quotes only the end.
SHORT = 60

Entry = dict[str, Any]


def drafted(
    pack: Pack,
    block: str,
    *,
    row: str | None = None,
    column: str | None = None,
    under: str | None = None,
    at: Sequence[str] = (),
    **keys: Any,
) -> Entry:
    """The entry with these keys, for a place as the options of `amend` name it."""
    given = {key: _typed(value) for key, value in keys.items() if _is_given(key, value)}
    whole_line = bool(at) or any(key in given for key in ("remove", "move", "was"))
    row, column = (None if name is None else str(name) for name in (row, column))
    within = _split_address(at) if isinstance(at, str) else map(str, at)
    address = [*_named(pack, block, row, column, under, whole_line), *within]
    return filled_in(pack, {"at": address, **given})


def _is_given(key: str, value: object) -> bool:
    """`print` is the one switch that is on unless it is given."""
    return value is not None and value != () and (value is not False or key == "print")


def _typed(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


# The address


def _split_address(text: str) -> list[str]:
    """`notes/2`, or with commas where a name has a slash in it: `legend, 1/2`."""
    return [name.strip() for name in text.split("," if "," in text else "/") if name.strip()]


def _named(
    pack: Pack, block: str, row: str | None, column: str | None, under: str | None, whole_line: bool
) -> Address:
    """With `whole_line`, a row alone means that row even where it has only one result."""
    if block == FRONT or (row is None and column is None):
        return (block if block == FRONT else str(pack.block(block).id),)
    table = table_of(pack.block(block))
    if table is None:
        mend = "Name its words with --was, or a part of it with --at."
        raise AidgenError(error(STALE, f'"{block}" has no rows or columns.', mend=mend))
    if column is not None and (under is not None or len(table.headers) > 1):
        column = _under_header(table, column, under)
    if row is None:
        return block, "columns", _label(table, "columns", column or "")
    name = _label(table, "rows", row)
    if column is not None:
        return block, name, _label(table, "columns", column)
    if table.grid.width == 2 and not whole_line:
        return block, name, table.column_names[1]
    return block, "rows", name


def _under_header(table: Table, wanted: str, under: str | None) -> str:
    """The name of the column that has this label. Each header may have it in another column."""
    headers = [name for name in table.headers if name]
    chosen = headers if under is None else _alike(under, headers, Axis())
    if len(chosen) != 1 and under is not None:
        message = f'{table.block.id} has no header "{under}".'
        raise AidgenError(error(STALE, message, mend=suggest(under, headers)))
    labels = [label for name in chosen for label in table.headers[name]]
    texts = list(dict.fromkeys(label.cell.text for label in labels))
    found = _alike(wanted, texts, table.block.columns)
    columns = {table.column_names[label.index] for label in labels if label.cell.text in found}
    if len(columns) == 1:
        return columns.pop()
    if columns and under is None:
        message = f'in {table.block.id}, which column is "{wanted}" depends on the header.'
        raise AidgenError(error(STALE, message, mend=f"Add --under. {suggest('', headers)}"))
    if wanted in table.column_names:
        return wanted
    message = f'{table.block.id} has no column "{wanted}"{f" under {under}" if under else ""}.'
    raise AidgenError(error(STALE, message, mend=suggest("", texts)))


def _meaning(name: str, axis: Axis) -> object:
    with suppress(NotationError):
        return read_label(name, axis)
    return name


def _alike(wanted: str, names: Sequence[str], axis: Axis) -> list[str]:
    """The names that are closest to being this one: the same, or the same in meaning."""
    for form in (str, plain, loosely, partial(_meaning, axis=axis)):
        if found := [name for name in names if form(name) == form(wanted)]:
            return found
    return [name for name in names if loosely(name.rsplit(" / ", 1)[-1]) == loosely(wanted)]


def _label(table: Table, way: Way, wanted: str) -> str:
    lines = Lines(table, way)
    names, axis = lines.names[lines.first :], getattr(table.block, way)
    found = _alike(wanted, names, axis)
    if len(found) == 1:
        return found[0]
    names = tuple(found) or names
    mend = suggest(wanted, names)
    if isinstance(band := _meaning(wanted, axis), Band) and band.low is not None:
        for name in names:
            if isinstance(own := _meaning(name, axis), Band) and band.low in own:
                mend = f'Did you mean "{name}", which holds it? {suggest("", names)}'
    message = f'{table.block.id} has no {lines.noun} "{wanted}".'
    raise AidgenError(error(STALE, message, table.block.id.place, mend))


# What stands there


def filled_in(pack: Pack, entry: Entry) -> Entry:
    """The entry with the full address of what it is about, and what stands there."""
    was = entry.get("was")
    probe = Erratum.model_validate({"at": entry["at"], "was": was, "why": "-"})
    found = locate(pack, probe)
    if "add" in entry or "move" in entry:
        return entry
    if "remove" in entry and was is None:
        value = found[-1].value
        return entry | {"was": said(value) if isinstance(value, Line) else _guard(value, probe)}
    if was is not None:
        if "remove" in entry and _names_whole(pack, probe, found):
            return entry
        return entry | _pinned(found, probe, entry.get("now"))
    is_change = "now" in entry or "append" in entry
    texts = texts_at(found, None)
    if "append" in entry and len(probe.at) == 1:
        texts = [text for text in texts if text.address[1:] == ("text",)] or texts
    if len({text.address for text in texts}) == 1 and (is_change or len(probe.at) > 1):
        text = texts[0]
        quoted = text.text if "now" in entry else _ending(text, probe)
        return entry | {"at": _address(text), "was": str(quoted)}
    if is_change:
        message = f"{bracketed(probe.at)} has {len(texts)} texts, and --now or --append needs one."
        mend = "Name a cell with --row and --column, a part with --at, or the words with --was."
        raise AidgenError(error("option", message, mend=mend))
    return entry


def _names_whole(pack: Pack, probe: Erratum, found: Sequence[Part]) -> bool:
    """Whether `was` is all of a row or an entry, or its name, and not just some words in it."""
    was = probe.was or ""
    with suppress(AidgenError):
        part = target(pack, probe.but(remove=True))
        quoted = mentions(texts_at(found, was), was)
        if not isinstance(part.value, Text):
            if part.address in [own.address for own in found]:
                names = (name_of(part.value), getattr(part.value, "id", None))
                return not quoted or any(name and reads(name, was) for name in names)
            return len(quoted) < 2
    return False


def _pinned(found: Sequence[Part], probe: Erratum, now: str | None) -> Entry:
    """The one place that `was` can mean, for a user who reads the sheet and not the YAML."""
    was = probe.was or ""
    texts = texts_at(found, was)
    meant: dict[object, tuple[Mention, Entry | None]] = {}
    for mention in mentions(texts, was):
        entry = _as_value(mention, was, now) if now is not None else None
        # Wherever a named value prints, it is the same thing to correct.
        key = tuple(entry["at"]) if entry else (mention.part.address, mention.start)
        meant.setdefault(key, (mention, entry or _as_typed(mention, was, now)))
    if not meant:
        return {"at": _address(holding(texts, probe, was))}
    if len(meant) > 1:
        raise _ambiguous(probe, [mention for mention, _ in meant.values()])
    ((mention, entry),) = meant.values()
    if entry is None:
        message = f'{bracketed(mention.part.address)} has "{mention.typed}".'
        values = "".join(f", or change {_at(value)}" for value in mention.values.values())
        mend = f"Give --was the whole text, or these words as they are typed{values}."
        raise AidgenError(error(STALE, message, mend=mend))
    for value in mention.values.values():
        if tuple(entry["at"]) == value.address:
            _refuse_reaching_out(value, texts, probe)
    return entry


def _as_value(mention: Mention, was: str, now: str) -> Entry | None:
    """The change of a named value that turns `was` into `now`: "5 hexes" may be "{reach} hexes"."""
    values = value_texts(mention.values)
    for name, value in mention.values.items():
        if f"{{{name}}}" in was:
            continue  # it is quoted by its name, so a figure like it is another
        before = fill_values(mention.typed.partition(f"{{{name}}}")[0], values)
        own = phrase(value.text)
        for match in list(own.finditer(was))[len(own.findall(before)) :][:1]:
            head, tail = was[: match.start()], was[match.end() :]
            new = now[len(head) : len(now) - len(tail)]
            if now == head + new + tail and len(new.split()) == len(value.text.split()):
                return {"at": list(value.address), "was": str(value.text), "now": new}
    return None


def _as_typed(mention: Mention, was: str, now: str | None) -> Entry | None:
    """The change of the words themselves, in which each named value keeps its name."""
    entry: Entry = {"at": _address(mention.part)}
    if mention.part.role is not Role.PROSE and not reads(text := mention.part.text, was):
        # Only prose is changed by the phrase, so a cell's or a title's entry quotes all of it.
        whole = text[: mention.start] + (now or "") + text[mention.start + len(mention.typed) :]
        return None if now is None else entry | {"was": str(text), "now": " ".join(whole.split())}
    if reads(mention.typed, was) or phrase(was).fullmatch(mention.typed):
        return entry
    values = value_texts(mention.values)
    if not reads(fill_values(mention.typed, values), was):
        return None
    for name, value in values.items():
        if now is not None:
            now, count = phrase(value).subn(f"{{{name}}}".replace("\\", "\\\\"), now)
            if count != 1:
                return None
    return entry | {"was": mention.typed} | ({} if now is None else {"now": now})


def _ambiguous(probe: Erratum, found: Sequence[Mention]) -> AidgenError:
    message = f'"{probe.was}" stands {len(found)} times in {bracketed(probe.at)}.'
    lines = dict.fromkeys(f"{_at(m.part)}: {shorten(m.part.text, SHORT)}" for m in found)
    mend = "\n    ".join(["Quote more words in --was, or name one:", *list(lines)[:MOST_LISTED]])
    return AidgenError(error(STALE, message, mend=mend))


def _refuse_reaching_out(value: Part, texts: Sequence[Part], probe: Erratum) -> None:
    within = [text.address for text in texts]
    if others := [bracketed(use.address) for use in uses_of(value) if use.address not in within]:
        message = (
            f"the {value.text} in {bracketed(probe.at)} is a named value, "
            f"which is also printed in {', '.join(others)}."
        )
        mend = (
            f"To change them all, amend {typed(value.address[0])} {_at(value)}. "
            f'To change this one alone, write "{{{value.key}}}" for it in --was.'
        )
        raise AidgenError(error(STALE, message, mend=mend))


def _at(part: Part) -> str:
    """The option that names a part within its block."""
    names = _address(part)[1:]
    if isinstance(part.key, Cell) and len(names) == 2:
        return typed("--row", names[0], "--column", names[1])
    return typed("--at", (", " if "/" in "".join(names) else "/").join(names))


def _guard(value: object, probe: Erratum) -> str:
    name = name_of(value)
    if name is None and isinstance(value, tuple | dict):
        message = f"{bracketed(probe.at)} is a whole list."
        raise AidgenError(error("option", message, mend="Name one of its entries with --at."))
    return said(value) if name is None else str(name)


def _address(part: Part) -> list[str]:
    """A cell has one usual address, however it was reached."""
    line = part.parent.value if part.parent else None
    if not isinstance(line, Line) or len(part.address) != 4 or part.address[1] == "header":
        return list(part.address)
    block, way, name, across = part.address
    if way == "rows":
        return [block, name, across]
    return [block, across, name] if across else list(part.address)


def _ending(text: Part, probe: Erratum) -> str:
    words = text.text.split()
    for count in range(5, len(words)) if len(text.text) > SHORT else ():
        with suppress(AidgenError):
            holding([text], probe, " ".join(words[-count:]))
            return " ".join(words[-count:])
    return text.text


# The rest of the entry


def free_id(at: Sequence[str], taken: Sequence[Text | None]) -> str:
    stem = slug(" ".join(at).casefold())[:50].strip("-") or "entry"
    stem = f"entry-{stem}" if stem.isdigit() else stem
    return next(name for name in alternatives(stem) if name not in taken)


def read_addition(text: str) -> Any:
    """What is typed between braces is keys with values, as in a pack. The rest is text."""
    if not re.fullmatch(r"\s*\{[^{}]*:.*\}\s*", text, re.DOTALL):
        return text
    try:
        return yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError:
        mend = 'Write it as {roll: +1, when: "Dawn, or dusk"}, with quotes round odd texts.'
        raise AidgenError(error("option", f"{text} cannot be read.", mend=mend)) from None


def shared(pack: Pack, erratum: Erratum) -> Iterator[Finding]:
    """A warning if what the entry changes prints in several places."""
    if erratum.now is None:
        return
    part = target(pack, erratum)
    if len(uses := [bracketed(use.address) for use in uses_of(part)]) > 1:
        message = f"this is a named value, so all of these change: {', '.join(uses)}."
        mend = f'To change only one, name it with --at, and write "{{{part.key}}}" in --was.'
        yield warning("shared-value", message, mend=mend)
    table = table_around(part)
    if table is None or part.role is None:
        return
    covered = [
        f"{table.row_names[r]}, {table.column_names[c]}"
        for r in table.body
        for c, cell in enumerate(table.grid.rows[r])
        if cell is part.key
    ]
    if len(covered) > 1:
        message = f"this is one merged cell, so all of these change: {'; '.join(covered)}."
        mend = "To change only one, first write its own value in the grid, in place of << or ^^."
        yield warning("merged-cell", message, mend=mend)
