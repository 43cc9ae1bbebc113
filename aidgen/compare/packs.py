"""What differs between two packs, by meaning."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from aidgen.compare.blocks import Blocks, Pair
from aidgen.compare.difference import (
    LONGEST_NAME,
    Difference,
    Spot,
    dressed,
    move,
    moves,
    named,
)
from aidgen.compare.grids import grid_differences
from aidgen.compare.parts import keys_of, pair_entries, pair_keys, sense
from aidgen.compare.voice import CHOICES, NOUNS, Voice
from aidgen.files.reading import read_bytes
from aidgen.model.base import Node
from aidgen.model.inline import dress_of
from aidgen.model.lookup import Axis
from aidgen.model.pack import Front, Pack
from aidgen.model.slots import FRONT, entry_names
from aidgen.pack.consistency import pictures_of
from aidgen.pack.find import picture_file

# These serve lookups, checks or the looks of a sheet, and are no words on it.
_UNPRINTED = (
    *("id", "beside", "examples", "excludes", "then", "tints", "layout", "sheets", "accent"),
    *("fonts", "color", "theme", "banner", "banner_height", "background", "body_font"),
    "heading_font",
)


def is_printed(node: Node, key: str) -> bool:
    """An arrow's `kind` shows, and that of a table's rows does not."""
    return key not in _UNPRINTED and not (key == "kind" and isinstance(node, Axis))


def differences(old: Pack, new: Pack, blocks: Blocks, voice: Voice) -> list[Difference]:
    front = Spot(voice, (FRONT,))
    found = list(_values(front, *_fronts(old, new, blocks.renamed)))
    within = {}
    for pair in blocks.pairs:
        spot = Spot(voice, (str(pair.old.id),))
        within[pair] = [*_keys(spot, pair, blocks), *_redrawn(spot, old, new, pair)]
    said: set[Hashable] = set()
    for pair in blocks.pairs:
        spot = Spot(voice, (str(pair.old.id),))
        own = [*grid_differences(spot, pair, blocks), *within[pair]]
        if blocks.is_part(pair):
            own = [*_division(spot, pair, blocks), *_of_part(own, pair, blocks, within)]
            # What the parts share, as a header, has changed once.
            names = [(pair.old.id, pair.new.id)[one.kind == "added"] for one in own]
            gists = [(n, d.kind, d.at[1:], d.was, d.now) for n, d in zip(names, own, strict=True)]
            own = [one for one, gist in zip(own, gists, strict=True) if gist not in said]
            said.update(gists)
        found += own
    before, after = ([Spot(voice, (str(b.id),)) for b in pack.blocks] for pack in (old, new))
    gone = [i for i, block in enumerate(old.blocks) if block.id not in blocks.of_old]
    come = [j for j, block in enumerate(new.blocks) if block.id not in blocks.of_new]
    found += (before[i].differs(old.blocks[i], None) for i in gone)
    found += (after[j].differs(None, new.blocks[j]) for j in come)
    order = front.under("blocks", "blocks")
    return found + list(moves(order, blocks.main, old.blocks, new.blocks, before))


def _fronts(old: Pack, new: Pack, kept: dict[str, Any]) -> tuple[Front, Front]:
    """A block that is added, removed or renamed is one change, though the sheets name it too."""

    def shared(front: Front, names: dict[Any, Any]) -> Front:
        def own(owner: Any) -> Any:
            return owner.but(blocks=tuple(names[name] for name in owner.blocks if name in names))

        sheets = (own(sheet).but(sides=tuple(map(own, sheet.sides))) for sheet in front.sheets)
        return front.but(sheets=tuple(sheets))

    return shared(old.front, kept), shared(new.front, {name: name for name in kept.values()})


def _redrawn(spot: Spot, old: Pack, new: Pack, pair: Pair) -> Iterator[Difference]:
    """The pictures that have kept their names, and are other pictures."""
    for name in sorted(set(pictures_of(pair.old)) & set(pictures_of(pair.new))):
        if len({read_bytes(picture_file(pack.file, name)) for pack in (old, new)}) > 1:
            own = spot.under("pictures").under(name, "picture", name)
            words = map(spot.voice.label, ("first-drawn", "redrawn"))
            yield replace(own.differs(*words), is_redrawn=True)


def _division(spot: Spot, pair: Pair, blocks: Blocks) -> Iterator[Difference]:
    """That a table was split or merged, which is said with its first part."""
    parts, wholes = blocks.of_old[pair.old.id], blocks.of_new[pair.new.id]
    was, now = (spot.voice.text(block.title) for block in (pair.old, pair.new))
    if len(parts) > 1 and pair is parts[0]:
        yield spot.says("split", was, " + ".join(spot.voice.text(p.new.title) for p in parts))
    if len(wholes) > 1 and pair is wholes[0]:
        yield spot.says("merged", " + ".join(spot.voice.text(p.old.title) for p in wholes), now)


def _of_part(
    own: Sequence[Difference], pair: Pair, blocks: Blocks, within: dict[Pair, list[Difference]]
) -> Iterator[Difference]:
    """A note that went to another part was not removed, nor one that came from another added."""
    others = {"removed": blocks.of_old[pair.old.id], "added": blocks.of_new[pair.new.id]}
    for one in own:
        siblings = others.get(one.kind, ()) if one in within[pair] else ()
        gist = (one.kind, one.at[1:])
        is_shared = all(any((d.kind, d.at[1:]) == gist for d in within[p]) for p in siblings)
        if is_shared and one.at[1:] not in (("id",), ("title",)):
            yield one


def _keys(spot: Spot, pair: Pair, blocks: Blocks) -> Iterator[Difference]:
    """All of a block but its table. Where it names a block that was renamed, that is no change."""
    old, new, renamed = pair.old, pair.new, blocks.renamed
    then = {result: renamed.get(name, name) for result, name in old.then.items()}
    old = old.but(then=then, beside=old.beside and renamed.get(old.beside, old.beside))
    if old.grid and new.grid:
        turned = sense(old.grid) != sense(new.grid) and pair.match and pair.match.layout.turned
        if turned:
            new = new.but(rows=new.columns, columns=new.rows)
        if turned or pair.is_refolded or blocks.is_part(pair):
            rows, columns = _read_as(old.rows, new.rows), _read_as(old.columns, new.columns)
            new = new.but(rows=rows, columns=columns)
        old, new = old.but(grid=None), new.but(grid=None)
    yield from _values(spot, old, new)


def _read_as(old: Axis, new: Axis) -> Axis:
    """What an import can tell of the labels depends on how the table lies, and is no change."""
    is_untold = "label" in (old.kind, new.kind)
    return new.but(kind=old.kind, dice=old.dice) if is_untold else new


def _values(spot: Spot, old: Any, new: Any) -> Iterator[Difference]:
    if sense(old, spot.prose) == sense(new, spot.prose):
        return
    if isinstance(old, str) and isinstance(new, str) and dress_of(old) != dress_of(new):
        yield spot.differs(dressed(spot, old), dressed(spot, new))
    elif old is None or new is None or isinstance(old, str):
        yield spot.differs(old, new)
    elif isinstance(old, Node):
        for (key, was, prose), (_, now, _) in zip(keys_of(old), keys_of(new), strict=True):
            noun = "" if isinstance(was, tuple | dict) else NOUNS.get(key, key)
            own = spot.under(key, noun, prose=prose)
            if key in CHOICES:
                was, now = map(spot.voice.choice, (was, now))
            yield from _values(
                own if is_printed(old, key) else replace(own, prints=False), was, now
            )
    elif isinstance(old, dict):
        yield from _mappings(spot, old, new)
    else:
        pairing = pair_entries(old, new, spot.prose)
        before, after = (_entry_spots(spot, entries) for entries in (old, new))
        for i, j in sorted(pairing.pairs.items()):
            yield from _values(before[i], old[i], new[j])
        yield from (before[i].differs(old[i], None) for i in pairing.removed)
        yield from (after[j].differs(None, new[j]) for j in pairing.added)
        yield from (move(before[i], old, i, new, pairing.pairs[i]) for i in pairing.moved)


def _noun(spot: Spot) -> str:
    """What an entry of this list or mapping is called."""
    key = spot.at[-1]
    return NOUNS.get(key, key.removesuffix("s"))


def _entry_spots(spot: Spot, entries: Sequence[Any]) -> list[Spot]:
    noun = _noun(spot)
    spots = []
    for number, (name, entry) in enumerate(zip(entry_names(entries), entries, strict=True), 1):
        title = named(spot.voice, entry).rstrip(".") if isinstance(entry, Node) else ""
        words = f'"{title}"' if 0 < len(title) <= LONGEST_NAME and noun != "example" else number
        spots.append(spot.under(name, noun, words))
    return spots


def _mappings(spot: Spot, old: dict[Any, Any], new: dict[Any, Any]) -> Iterator[Difference]:
    noun, name = _noun(spot), spot.voice.key if spot.at[-1] == "callouts" else spot.voice.text
    pairing, was, now = pair_keys(old, new), list(old), list(new)
    spots = {key: spot.under(key, noun, name(key)) for key in (*was, *now)}
    for i, j in sorted(pairing.pairs.items()):
        yield from _values(spots[was[i]], old[was[i]], new[now[j]])
        yield from _values(replace(spots[was[i]].under("key"), prose=False), was[i], now[j])
    yield from (spots[was[i]].differs(old[was[i]], None) for i in pairing.removed)
    yield from (spots[now[j]].differs(None, new[now[j]]) for j in pairing.added)
