"""One entry, applied to the pack as it stands: what it acts on, and what it does there."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from aidgen.errata.addresses import (
    STALE,
    bracketed,
    entries_of,
    lines_of,
    locate,
    named,
    one_step,
    parts_at,
)
from aidgen.errata.lines import Line, Lines, read_lines, split_bars
from aidgen.errata.putting import block_of, changed, pack_of, put, put_grid
from aidgen.errata.quotes import (
    MENDED,
    ambiguous,
    holding,
    holds,
    not_there,
    phrase,
    reads,
    stale,
    texts_at,
)
from aidgen.errata.written import NAMING, name_of, said
from aidgen.findings import AidgenError, error, suggest
from aidgen.model.base import Node
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum, Operation
from aidgen.model.grid import CONTINUATIONS, Cell, Grid
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, KeyOf, Part, fields, value_of
from aidgen.model.table import Table
from aidgen.model.text import Mark, Text, as_text
from aidgen.notation import plain


def apply_one(pack: Pack, erratum: Erratum) -> Pack:
    return apply_at(target(pack, erratum), erratum)


def target(pack: Pack, erratum: Erratum) -> Part:
    """What the entry changes, adds to, removes, moves or asks about."""
    find, _ = _OPERATIONS[erratum.operation]
    return find(locate(pack, erratum), erratum)


def apply_at(part: Part, erratum: Erratum) -> Pack:
    _, act = _OPERATIONS[erratum.operation]
    try:
        return act(part, erratum)
    except AidgenError as fault:
        # What the loader finds in a changed block is the fault of the entry that changed it.
        place = erratum.change_place
        findings = (
            found if found.file == place.file else replace(found, place=place)
            for found in fault.findings
        )
        raise AidgenError(*findings) from None


def mark_of(erratum: Erratum) -> Mark:
    return Mark(
        erratum.mark_kind, erratum.id or "", erratum.now or erratum.append or erratum.was or ""
    )


# Changing one text, or asking about it


def _text(found: Sequence[Part], erratum: Erratum) -> Part:
    """The text that the entry is about. A question with no `was` may be about more than one."""
    texts = texts_at(found, erratum.was)
    if erratum.was is not None:
        return holding(texts, erratum, erratum.was)
    texts = [part for part in texts if part.role or len(texts) == 1]
    return texts[0] if len(texts) == 1 and len(erratum.at) > 1 else found[0]


def _remark(part: Part, erratum: Erratum) -> Pack:
    return put(part, part.text.marked(mark_of(erratum))) if part.slot else pack_of(part)


def _reword(part: Part, erratum: Erratum) -> Pack:
    was, now = erratum.was, erratum.now
    assert was is not None and now is not None
    words = now if reads(part.text, was) else phrase(was).sub(lambda _: now, part.text)
    return _put_words(part, words, erratum)


def _append(part: Part, erratum: Erratum) -> Pack:
    more = erratum.append
    assert more is not None
    if not more.strip():
        raise AidgenError(error("bad-value", '"append" is empty.', mend="Give the words to add."))
    if plain(part.text).endswith(plain(more)) and " " in plain(more):
        message = f"{bracketed(part.address)} already ends with these words."
        raise stale(erratum, message, MENDED)
    # A list's new entry needs a line of its own, and a footnote's mark no space.
    first = more.split()[0]
    is_entry = first == "-" or (first[:-1].isdigit() and first[-1] in ".)")
    between = "\n" if is_entry and " " in more and "\n" in part.text else " "
    between = "" if first.strip("*†‡") == "" or first[0] in ",;" else between
    return _put_words(part, (part.text.rstrip() + between + more).strip(), erratum)


def _put_words(part: Part, words: str, erratum: Erratum) -> Pack:
    mark = replace(mark_of(erratum), before=str(part.text))
    return put(part, Text.at(words, part.text.place).marked(*part.text.marks, mark))


# Adding


def _receiver(found: Sequence[Part], erratum: Erratum) -> Part:
    part = next((p for p in found if isinstance(p.value, Node | tuple | dict)), None)
    if part is None:
        message = f"nothing can be added to {bracketed(erratum.at)}."
        mend = (
            f"Give a list, such as {bracketed((erratum.at[0], 'rows'))}, columns, notes, steps, "
            'modifiers or legend, and say where with "after". For more words, write "append".'
        )
        raise _misused(erratum, message, mend)
    if erratum.was is not None and not _guarded(part, erratum.was):
        raise not_there(erratum, None)
    return part


def _add(part: Part, erratum: Erratum) -> Pack:
    if (lines := lines_of(part)) and not isinstance(erratum.add, dict):
        return _add_lines(part, lines, erratum)
    if isinstance(part.value, tuple):
        return _add_entries(part, erratum)
    return _add_keys(part, erratum)


def _add_lines(part: Part, lines: Lines, erratum: Erratum) -> Pack:
    index = _position(part, erratum) + lines.first
    for line in read_lines(erratum.add, len(lines.cells[0]), mark_of(erratum)):
        grid = lines.inserted(index, line)
        grown = Lines(Table(lines.table.block, grid), lines.way)
        if _repeats(lines, grown, index, line):
            message = f'{erratum.at[0]} already has the {lines.noun} "{_label(grown, index)}".'
            raise stale(erratum, message, f'{MENDED} To change a cell, write "was" and "now".')
        lines, index = grown, index + 1
    return put_grid(part, lines.table.grid)


def _label(lines: Lines, index: int) -> str:
    depth = 1 if lines.way == "rows" else lines.table.header
    return " / ".join(dict.fromkeys(plain(cell.text) for cell in lines.cells[index][:depth]))


def _repeats(lines: Lines, grown: Lines, index: int, line: Sequence[Cell]) -> bool:
    """A label may come twice only in a table that does that already, as under its headings."""
    indexes = range(lines.first, len(lines.names))
    labels = [_label(lines, n) for n in indexes]
    label = _label(grown, index)
    if any(lines.typed(n) == grown.typed(index) for n in (index - 1, index) if n in indexes):
        return True
    sectioned = lines.way == "rows" and any(map(lines.table.is_heading, indexes))
    if sectioned or len(set(labels)) < len(labels) or line[0].text in CONTINUATIONS:
        return False
    return bool(label.strip(" /")) and label in labels


def _add_entries(part: Part, erratum: Erratum) -> Pack:
    index = _position(part, erratum)
    raws = erratum.add if isinstance(erratum.add, list) else [erratum.add]
    if not raws or None in raws:
        raise _misused(erratum, '"add" has an empty entry.', "Give what is to be added.")
    new = [_marked(raw, mark_of(erratum)) for raw in raws]
    pack = put(part, (*part.value[:index], *new, *part.value[index:]))
    grown = next(p for p in parts_at(pack, part.address) if isinstance(p.value, tuple)).value
    # A step may well come twice in a sequence, but not twice running.
    others = part.value if erratum.neighbour is None else part.value[max(index - 1, 0) : index + 1]
    for entry in grown[index : index + len(new)]:
        taken = getattr(entry, "id", None) in {getattr(e, "id", "") or "" for e in part.value}
        if taken or any(_is_twin(entry, other) for other in others):
            name = entry.id if taken else name_of(entry)
            raise stale(erratum, f'{bracketed(part.address)} already has "{name}".', MENDED)
    return pack


def _is_twin(entry: object, other: object) -> bool:
    same_id = getattr(entry, "id", None) == getattr(other, "id", None)
    return same_id and reads(said(entry), said(other))


def _add_keys(part: Part, erratum: Erratum) -> Pack:
    own, raw = part.value, erratum.add
    if not isinstance(raw, dict) or not raw:
        mend = 'Write "add: {key: value}", or give the address of a list, such as its notes.'
        raise _misused(erratum, f"{bracketed(erratum.at)} takes keys with values.", mend)
    for key in raw:
        if key in own if isinstance(own, dict) else _is_set(own, key):
            message = f'{bracketed(erratum.at)} already has "{key}".'
            raise stale(erratum, message, f'{MENDED} To change it, write "was" and "now".')
    new = {key: _marked(value, mark_of(erratum)) for key, value in raw.items()}
    if isinstance(own, Node):
        if erratum.neighbour is not None:
            raise _misused(erratum, "keys have no order.", 'Take out "after" or "before".')
        return put(part, changed(own, new))
    index, items = _position(part, erratum), list(own.items())
    return put(part, dict([*items[:index], *new.items(), *items[index:]]))


def _is_set(node: Node, key: str) -> bool:
    if key not in fields(node):
        return False
    name, field = fields(node)[key]
    return getattr(node, name) != field.default and bool(said(value_of(node, name)))


def _marked(raw: Any, mark: Mark) -> Any:
    """One mark for each new entry, on the text that it is known by."""
    if isinstance(raw, dict):
        name = next((key for key in NAMING if key in raw), None)
        return {k: _marked(v, mark) if name in (k, None) else v for k, v in raw.items()}
    return as_text(raw).marked(mark) if isinstance(raw, str) else raw


# Removing


def _removed(found: Sequence[Part], erratum: Erratum) -> Part:
    """What goes or, if `was` is only a phrase, the text that loses it."""
    was = erratum.was or Text()
    if whole := [part for part in found if _is_whole(part, was)]:
        return whole[0]
    if entries := [part for part in found if _is_entry(part)]:
        raise not_there(erratum, said(entries[0].value))
    for part in found:
        lines = [line for line in entries_of(part) if _is_line(line) and _is_whole(line, was)]
        if len(lines) > 1:
            raise ambiguous(erratum, lines)
        if lines:
            return lines[0]
    text = holding(texts_at(found, was), erratum, was)
    owner = text.parent
    if owner and isinstance(owner.value, Grid):
        rows = filter(_is_line, one_step(block_of(owner)))
        owner = next(row for row in rows if row.value.index == text.key.row)
    if reads(text.text, was) and owner and _is_entry(owner) and name_of(owner.value) is text.value:
        return owner
    return text


def _remove(part: Part, erratum: Erratum) -> Pack:
    was = erratum.was or Text()
    if isinstance(part.value, Text) and not _is_whole(part, was):
        return _put_words(part, _without(part.text, was), erratum)
    return put(part, None)


def _is_entry(part: Part) -> bool:
    """A row, a column, or a mapping in a list. A block is too much to lose by a phrase in it."""
    listed = part.parent is not None and isinstance(part.parent.value, tuple)
    is_node = isinstance(part.value, Node) and not isinstance(part.value, Block)
    return _is_line(part) or (listed and is_node)


def _is_whole(part: Part, was: str) -> bool:
    if isinstance(part.value, Block):
        return reads(part.value.title, was)
    if isinstance(part.value, Text | Grid):
        return _same_cells(said(part.value), was)
    return _is_entry(part) and _guarded(part, was)


def _without(text: str, words: str) -> str:
    match = phrase(words).search(text)
    assert match is not None
    head, tail = text[: match.start()].rstrip(" "), text[match.end() :].lstrip(" ")
    if tail[:1] in ("", "\n"):
        # Nothing is left of a list's entry but its bullet.
        head = re.sub(r"(?:^|\n) *(?:-|\d+[.)])\Z", "", head)
    closed = head[-1:] in ("", "\n", "(") or tail[:1] in ("", "\n", ".", ",", ";", ":", ")")
    return (head + ("" if closed else " ") + tail).strip()


# Moving


def _moved(found: Sequence[Part], erratum: Erratum) -> Part:
    part = next(filter(None, map(_as_entry, found)), None)
    if part is None:
        mend = "Give the address of a row, a column, a block, or an entry of a list."
        raise _misused(erratum, f"{bracketed(erratum.at)} cannot be moved.", mend)
    if erratum.was is not None and not _guarded(part, erratum.was):
        raise not_there(erratum, said(part.value))
    return part


def _as_entry(part: Part) -> Part | None:
    """The part as an entry of its list, if it was reached by a block's or a row's short address."""
    owner = part.parent
    if owner is None or isinstance(part.key, KeyOf):
        return None
    if isinstance(owner.value, tuple) and not owner.address:
        listed = replace(owner, address=(FRONT, "blocks"))
    elif _is_line(part) and isinstance(owner.value, Block):
        listed = next(child for child in one_step(owner) if child.key == "rows")
    else:
        return part if _is_line(part) or isinstance(owner.value, tuple | dict) else None
    return next((e for e in entries_of(listed) if e.address[-1:] == part.address[-1:]), None)


def _move(part: Part, erratum: Erratum) -> Pack:
    owner = part.parent
    assert owner is not None
    names = [entry.address for entry in entries_of(owner)]
    start, end = names.index(part.address), _position(owner, erratum)
    if end in (start, start + 1):
        raise stale(erratum, f"{bracketed(erratum.at)} stands there already.", MENDED)
    # The mark goes on first, while the address still holds.
    name = next((c for c in one_step(part) if c.value is name_of(part.value)), part)
    if isinstance(name.value, Text):
        marked = put(name, name.value.marked(mark_of(erratum)))
        owner = next(
            p for p in parts_at(marked, owner.address) if type(p.value) is type(owner.value)
        )
    order = [n for n in range(len(names)) if n != start]
    order.insert(end - (end > start), start)
    if lines := lines_of(owner):
        kept = [*range(lines.first), *(n + lines.first for n in order)]
        return put_grid(owner, lines.arranged(kept))
    if isinstance(owner.value, dict):
        return put(owner, dict(list(owner.value.items())[n] for n in order))
    return put(owner, tuple(owner.value[n] for n in order))


# What adding, removing and moving share


def _is_line(part: Part) -> bool:
    return isinstance(part.value, Line)


def _guarded(part: Part, was: str) -> bool:
    if _is_line(part):
        return _same_cells(said(part.value), was) or reads(part.address[-1], was)
    if lines_of(part):
        return any(_guarded(line, was) for line in entries_of(part))
    return holds(part, was) or reads(said(part.value), was)


def _same_cells(one: str, other: str) -> bool:
    return [*map(plain, split_bars(plain(one)))] == [*map(plain, split_bars(plain(other)))]


def _position(owner: Part, erratum: Erratum) -> int:
    """Where in a list something is to go: the end, unless the entry names a neighbour."""
    entries, name = entries_of(owner), erratum.neighbour
    if name is None:
        return len(entries)
    found = named(entries, len(owner.address), name)
    found = found or [
        e for e in entries if reads((name_of(e.value) or "").casefold(), name.casefold())
    ]
    if len(found) != 1:
        message = f'{bracketed(owner.address)} has {len(found) or "no"} "{name}".'
        mend = suggest(name, [entry.address[-1] for entry in entries])
        raise AidgenError(error(STALE, message, name.place, mend, erratum.at))
    return entries.index(found[0]) + (erratum.after is not None)


def _misused(erratum: Erratum, message: str, mend: str) -> AidgenError:
    return AidgenError(error("bad-value", message, erratum.place, mend, erratum.at))


_OPERATIONS: dict[
    Operation | None,
    tuple[Callable[[Sequence[Part], Erratum], Part], Callable[[Part, Erratum], Pack]],
] = {
    "now": (_text, _reword),
    "append": (_text, _append),
    "add": (_receiver, _add),
    "remove": (_removed, _remove),
    "move": (_moved, _move),
    None: (_text, _remark),
}
