"""The Edit screen: the list of blocks, and one block as a form."""

from typing import Any

from aidgen.api.amend import errata_following, withdraw
from aidgen.editor.calls import changes, reads
from aidgen.editor.forms.fields import Form, Json
from aidgen.editor.forms.filling import Filling, filling
from aidgen.editor.forms.wording import FOR_A_TABLE, SECTIONS
from aidgen.editor.shelf import OpenPack
from aidgen.errata.draft import free_id
from aidgen.findings import AidgenError, check_choice, error
from aidgen.model.block import Block
from aidgen.model.pack import Pack, without_blocks
from aidgen.pack.edit import Way, editing
from aidgen.pack.write import grid_value

_BLANK = grid_value([["Name", "", ""], *([["", "", ""]] * 3)])
# What a new block of each kind starts with, since none may be empty.
STARTS: dict[str, dict[str, Any]] = {
    "Die roll table": {
        "rows": {"dice": "1d6"},
        "grid": grid_value([["Roll", "Result"], *([str(roll), ""] for roll in range(1, 7))]),
    },
    "Combat results table": {
        "rows": {"dice": "1d6"},
        "columns": {"kind": "odds"},
        "grid": grid_value(
            [
                ["Roll", "1:2", "1:1", "2:1", "3:1"],
                *([str(roll), *[""] * 4] for roll in range(1, 7)),
            ]
        ),
    },
    "Other table": {"grid": _BLANK},
    "Text": {"text": "…"},
    "Sequence of play": {"steps": ["…"]},
    "Modifiers": {"modifiers": [{"when": "…"}]},
    "Deck of cards": {"cards": ["…"]},
    "Counters": {"counters": [{"symbol": "infantry"}]},
    "Hex map": {"maps": [{"hexes": [{"at": "center", "counter": "infantry"}]}]},
    "Flow chart": {"flow": ["…"]},
    "Track": {"track": {"numbers": "1-10"}},
}
_WITH_THE_GRID = ("header", "reading", "split", "tints", "chances", "then")


@reads
def blocks(pack: OpenPack) -> dict[str, object]:
    """The blocks under the sides that they first print on, and the kinds that can be added."""
    written, listed = pack.written(), set[str]()
    own = {block.id: block for block in written.blocks}
    sides = []
    for side in (side for sheet in written.sheets() for side in sheet.sides):
        new = [own[name] for name in dict.fromkeys(side.blocks) if name not in listed]
        listed.update(side.blocks)
        sides.append({"title": side.title, "blocks": [[one.id, one.title] for one in new]})
    return {"sides": sides, "kinds": list(STARTS)}


@reads
def form(pack: OpenPack, block: str) -> dict[str, object]:
    """`reshaped` is whether errata add to it or take from it, which a form does not show."""
    with pack.shelf.lock:
        written, corrected = pack.written(), pack.loaded()
    own = written.block(block)
    fields = Form(written, corrected, own).block_fields()
    sections: list[Json] = [
        {"title": title, "fields": [fields.pop(key) for key in keys]}
        for title, keys in SECTIONS.items()
    ]
    errata = (entry for entry in corrected.errata if entry.at[0] == block)
    return {
        "heading": list(fields.values()),
        "table": own.grid is not None,
        "sections": [one for one in sections if own.grid or one["title"] not in FOR_A_TABLE],
        "reshaped": any(entry.operation and entry.now is None for entry in errata),
    }


@changes("Add a block")
def add_block(pack: OpenPack, kind: str, title: str, after: str | None = None) -> str:
    """Gives its id. It prints after the block `after`, or last."""
    check_choice("kind", kind, STARTS)
    written = pack.written()
    name = free_id([title], [block.id for block in (*written.blocks, *pack.loaded().blocks)])
    path, way = pack.block_at(after) if after else (pack.file, ())
    if not way:
        path, way = pack.file, ("blocks", len(written.blocks))
    with editing(path) as file:
        file.add(way[:-1], {"id": name, "title": title, **STARTS[kind]}, int(way[-1]) + 1)
    with editing(pack.file) as file:
        for listed, names in _lists_of_blocks(written):
            if after in names:
                file.add(listed, name, names.index(after) + 1)
                break
    return name


@changes("Add a table")
def add_table(pack: OpenPack, block: str) -> None:
    if pack.written().block(block).grid is None:
        with filling(pack, block) as form:
            form.put(["grid"], _BLANK)


@changes("Remove the table")
def remove_table(pack: OpenPack, block: str) -> None:
    with filling(pack, block) as form:
        keys = (key for title in FOR_A_TABLE for key in SECTIONS[title])
        for key in ("grid", *keys, *_WITH_THE_GRID):
            form.remove([key])


@changes("Remove a block")
def remove_block(pack: OpenPack, block: str) -> None:
    """With its errata, and every mention of it."""
    written = pack.written()
    if [own.id for own in written.blocks] == [block]:
        raise AidgenError(error("missing-key", "a game needs one block. Add another first."))
    pack.block_at(block)
    if about := [str(entry.id) for entry in written.errata if entry.at[0] == block]:
        withdraw(pack.file, *about)
    for other in written.blocks:
        if other.id != block and (ways := _mentions(other, block, written)):
            with filling(pack, other.id) as form:
                for way, value in ways:
                    form.put(way, value)
    with errata_following(pack.file):
        path, way = pack.block_at(block)
        alone = sum(own.id.place.file == path for own in written.blocks) == 1
        if path != pack.file and alone:
            with editing(pack.file) as file:
                names = enumerate(file.get(["blocks"]))
                file.remove(["blocks", next(n for n, own in names if _names(pack, own, path))])
            path.unlink()
        else:
            with editing(path) as file:
                file.remove(way)
        with editing(pack.file) as file:
            _unlist(Filling(file, (), written.front), block, written)


def _names(pack: OpenPack, entry: object, path: object) -> bool:
    return isinstance(entry, str) and pack.path(entry) == path


def _mentions(block: Block, gone: str, pack: Pack) -> list[tuple[Way, object]]:
    """Each way at which the block names the other, last first, with what is to stand there."""
    closed_up = next(own for own in without_blocks(pack.blocks, [gone]) if own.id == block.id)
    beside = closed_up.beside if closed_up.beside not in (gone, block.id) else None
    sources = reversed(list(enumerate(block.modifiers_from)))
    found: list[tuple[Way, object]] = [(["beside"], beside)] if block.beside == gone else []
    found += [(("then", code), None) for code, name in block.then.items() if name == gone]
    found += [(("modifiers_from", n), None) for n, own in sources if own.table == gone]
    return found


def _lists_of_blocks(pack: Pack) -> list[tuple[Way, list[str]]]:
    """The way to each list of ids under `sheets`, and the list."""
    found: list[tuple[Way, list[str]]] = []
    for number, sheet in enumerate(pack.front.sheets):
        found.append((["sheets", number, "blocks"], list(sheet.blocks)))
        for index, side in enumerate(sheet.sides):
            found.append((["sheets", number, "sides", index, "blocks"], list(side.blocks)))
    return found


def _unlist(form: Filling, block: str, pack: Pack) -> None:
    """A side that is left with nothing goes too."""
    for way, names in reversed(_lists_of_blocks(pack)):
        if set(names) == {block}:
            form.remove(way[:-1])
        else:
            for index in reversed([n for n, name in enumerate(names) if name == block]):
                form.file.remove([*way, index])
