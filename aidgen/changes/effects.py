"""What a change does to play: the exact chances of a roll table's results, before and after."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from aidgen.compare.align import Match
from aidgen.compare.blocks import Blocks
from aidgen.compare.charts import PackChart
from aidgen.compare.parts import pair_entries
from aidgen.compare.texts import bare
from aidgen.compare.voice import Voice
from aidgen.findings import Address, AidgenError
from aidgen.model.block import Block
from aidgen.model.lookup import Modifier
from aidgen.model.pack import Pack
from aidgen.model.slots import entry_names
from aidgen.model.table import table_of
from aidgen.resolution.chain import Chain
from aidgen.resolution.chances import NO_RESULT, Spread, chances_by_column, chances_of
from aidgen.resolution.situation import Situation

Odds = dict[str, Fraction]

# A change that no bare roll reaches is looked for with roll modifiers up to this size.
LARGEST_MODIFIER = 12
_PLAYED = ("rows", "columns", "cells", "caps", "then", "header", "grid")


@dataclass(frozen=True)
class Effect:
    """One situation whose chances differ."""

    table: str
    situation: str
    before: Odds
    after: Odds

    @property
    def shifts(self) -> list[tuple[str, Fraction, Fraction]]:
        """Each result whose chance differs, with both chances."""
        none = Fraction(0)
        both = (
            (r, self.before.get(r, none), self.after.get(r, none)) for r in self.before | self.after
        )
        return [(result, was, now) for result, was, now in both if was != now]


@dataclass(frozen=True)
class _Case:
    """One situation, as each of the packs names it."""

    words: tuple[str, ...]
    old: Situation
    new: Situation

    def but(self, words: str, old: dict[str, Any], new: dict[str, Any]) -> "_Case":
        return _Case(
            (*self.words, words),
            replace(self.old, **old),
            replace(self.new, **new),
        )


@dataclass(frozen=True)
class _Speech:
    """`printed` is each cell of the tables as the voice has it, by its bare text."""

    voice: Voice
    printed: dict[str, str]

    def name(self, text: str) -> str:
        return self.printed.get(bare(text), bare(text))

    def odds(self, odds: Odds) -> Odds:
        named: Odds = defaultdict(Fraction)
        for result, chance in odds.items():
            named[self.name(result)] += chance
        return dict(named)


def effects(
    old: Pack, new: Pack, blocks: Blocks, changed: Collection[Address], voice: Voice
) -> Iterator[Effect]:
    """`changed` are the addresses, in the old pack, of what differs."""
    parts: dict[str, set[str]] = defaultdict(set)
    for at in changed:
        parts[at[0]].update(at[1:2])
    for pair in blocks.pairs:
        own = parts[pair.old.id] - {"id", "title"}
        # No roll can be looked up in a folded table.
        if own and pair.match and not pair.is_refolded:
            speech = _speech(voice, (old, pair.old), (new, pair.new))
            yield from _of_table(old, new, pair.match, own, speech, is_part=blocks.is_part(pair))


def _speech(voice: Voice, *tables: tuple[Pack, Block]) -> _Speech:
    if not voice.translates:
        return _Speech(voice, {})
    blocks = (b for pack, own in tables for b in (*map(pack.find_block, own.then.values()), own))
    texts = (cell.text for block in blocks if block and block.grid for cell in block.grid.cells())
    printed = {bare(text): bare(voice.text(text)) for text in texts}
    return _Speech(voice, printed | {NO_RESULT: voice.label("no-result")})


def _of_table(
    old: Pack, new: Pack, match: Match, parts: set[str], speech: _Speech, *, is_part: bool
) -> Iterator[Effect]:
    assert isinstance(match.theirs, PackChart)
    was, now, voice = match.ours.block, match.theirs.block, speech.voice
    first, second = table_of(was), table_of(now)
    assert first
    assert second
    spreads = chances_by_column(old, first), chances_by_column(new, second)
    # A part that has only some of the rolls has no chances of its own.
    rolled = match.body if was.rows.kind == "roll" else match.across
    if not all(spreads) or (is_part and rolled.removed + rolled.added):
        return
    # A result that is only spelt otherwise is the same result.
    pairs = ((ours, theirs) for ours, cells in match.partners.items() for theirs in cells)
    respelt = {bare(a.text): bare(b.text) for a, b in pairs if a.text != b.text and a.agrees(b)}
    earlier, later = Chain(old, was.id), Chain(new, now.id)

    def effect(case: _Case) -> Effect | None:
        before, after = _odds(earlier, case.old, respelt), _odds(later, case.new, respelt)
        # A modifier whose amount is read from a counter has no chances of its own.
        if before == after or ({} in (before, after) and case.old.modifiers + case.new.modifiers):
            return None
        odds = (speech.odds(own or {NO_RESULT: Fraction(1)}) for own in (before, after))
        found = Effect(str(was.id), ", ".join(case.words), *odds)
        return found if found.shifts else None

    cases = list(_cases(match, *spreads, speech, shared_only=is_part))
    if parts.intersection((*_PLAYED, *first.row_names)):
        sizes = [sign * n for n in range(1, LARGEST_MODIFIER + 1) for sign in (1, -1)]
        for case in cases:
            drms: Iterator[dict[str, Any]] = ({"drm": f"{n:+}"} for n in sizes)
            pushed = (case.but(voice.part("roll", drm["drm"]), drm, drm) for drm in drms)
            if found := effect(case) or next(filter(None, map(effect, pushed)), None):
                yield found
    for when, before, after in _changed_modifiers(was, now):
        names: list[dict[str, Any]] = [{"modifiers": own} for own in (before, after)]
        if not is_part or (before and after):
            words = voice.label("with-modifier", name=bare(voice.text(when)).rstrip(".。"))
            yield from filter(None, (effect(case.but(words, *names)) for case in cases))


def _odds(chain: Chain, situation: Situation, respelt: dict[str, str]) -> Odds:
    try:
        odds = chances_of(chain, situation).odds
    except AidgenError as fault:
        is_off = fault.findings[0].code in ("forbidden", "off-table")
        return {NO_RESULT: Fraction(1)} if is_off else {}
    merged: Odds = {}
    for result, chance in odds.items():
        name = respelt.get(bare(result), bare(result))
        merged[name] = merged.get(name, Fraction(0)) + chance
    return merged


def _cases(
    match: Match, old: list[Spread], new: list[Spread], speech: _Speech, *, shared_only: bool
) -> Iterator[_Case]:
    """One for each column, or row, that is chosen rather than rolled."""
    before, after = _situations(old, speech), _situations(new, speech)
    pairs = {"rows": match.rows, "columns": match.columns, "": {0: 0}}
    turned = {"rows": "columns", "columns": "rows"} if match.layout.turned else {}
    for (under, way, index), (words, situation) in before.items():
        other = after.pop((under, turned.get(way, way), pairs[way].get(index, -1)), None)
        if other and other[0] != words:
            words = (
                (*words, speech.voice.label("now-named", name=other[0][-1])) if other[0] else words
            )
        if other or not shared_only:
            yield _Case(words, situation, other[1] if other else situation)
    # Odds that have gained a column of their own were read on another before.
    if not shared_only:
        yield from (_Case(words, situation, situation) for words, situation in after.values())


def _situations(
    spreads: list[Spread], speech: _Speech
) -> dict[tuple[str, str, int], tuple[tuple[str, ...], Situation]]:
    """Each choice in words and as a situation, by its header, its way and its place in the grid."""
    found: dict[tuple[str, str, int], tuple[tuple[str, ...], Situation]] = {}
    for spread in spreads:
        under, scale = spread.under, spread.across
        lead = (speech.name(under),) if under else ()
        # The one column of results is no choice, and its heading says nothing.
        is_only = scale and len(scale.labels) == 1 and scale.axis.kind == "label"
        for column in spread.columns:
            if is_only or not scale or not column.label:
                found[under, "", 0] = lead, column.situation
            else:
                words = (*lead, speech.voice.part(scale.noun, speech.name(column.name)))
                found[under, scale.key, column.label.index] = words, column.situation
    return found


def _changed_modifiers(
    old: Block, new: Block
) -> Iterator[tuple[str, tuple[str, ...], tuple[str, ...]]]:
    """Each modifier that moves the roll or the column otherwise than it did, and its two names."""
    pairing = pair_entries(old.modifiers, new.modifiers)
    pairs = [(i, pairing.pairs.get(i)) for i in range(pairing.old)]
    for i, j in [*pairs, *((None, j) for j in pairing.added)]:
        was = None if i is None else old.modifiers[i]
        now = None if j is None else new.modifiers[j]
        either = now or was
        if either and _amounts(was) != _amounts(now):
            yield either.when, _named(old, i), _named(new, j)


def _amounts(modifier: Modifier | None) -> tuple[str, str]:
    return (bare(modifier.roll or ""), bare(modifier.shift or "")) if modifier else ("", "")


def _named(block: Block, index: int | None) -> tuple[str, ...]:
    return () if index is None else (entry_names(block.modifiers)[index],)
