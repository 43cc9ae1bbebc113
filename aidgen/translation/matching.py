"""Pairing a pack's messages with a PO file's entries, however the pack has changed since."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Literal

from aidgen.notation import number_words, plain
from aidgen.translation.language import Language
from aidgen.translation.messages import LIST_MARKER, Message
from aidgen.translation.po import Entry, words

LIKENESS = 0.6

# A blank line, or the end of a line before an entry of a list.
_BETWEEN_ITEMS = re.compile(rf"(\n\s*\n|\n(?={LIST_MARKER.pattern.removeprefix('(?m)')}))", re.M)
_NUMBER = re.compile(r"(?:(?<![\w)])[-+−–])?\d+(?:[.,]\d+)*")


@dataclass(frozen=True)
class Match:
    entry: Entry | None = None
    changed: bool = False  # the entry was written for other words, or for another place

    @property
    def state(self) -> Literal["done", "stale", "missing"]:
        if self.entry is None or not self.entry.filled:
            return "missing"
        return "stale" if self.changed or self.entry.fuzzy else "done"


def match(messages: Sequence[Message], entries: Iterable[Entry]) -> dict[Message, Match]:
    usable = [entry for entry in entries if not entry.plural]
    found: dict[Message, Match] = {}

    def pair(pool: Iterable[Entry], key: Callable[[str, str], Hashable], changed: bool) -> None:
        waiting = [message for message in messages if message not in found]
        best: dict[Hashable, Entry] = {}
        ranked = sorted(pool, key=lambda e: (not e.filled, e.fuzzy, e.obsolete)) if waiting else ()
        for entry in ranked:
            best.setdefault(key(entry.context, words(entry.source)), entry)
        for message in waiting:
            if own := best.get(key(message.context, words(message.source))):
                found[message] = Match(own, changed)

    def spare() -> list[Entry]:
        # An erratum quotes the old words, which still say what the new ones were.
        taken = {id(m.entry) for message, m in found.items() if message.kind != "quote"}
        return [entry for entry in usable if id(entry) not in taken and entry.filled]

    pair(usable, lambda context, source: (context, source), False)
    # Moved within its block; or its block was renamed.
    pair(usable, lambda context, source: (scope_of(context), source), False)
    pair(spare(), lambda context, source: (context.partition("/")[2], source), False)
    pair([e for e in spare() if not e.obsolete], lambda context, _: context, True)
    pair(spare(), lambda _, source: source, True)
    if len(found) < len(messages):
        found |= _reworded(messages, usable, found, [e for e in spare() if not e.obsolete])
    return {message: found.get(message, Match()) for message in messages}


def scope_of(context: str) -> str:
    return context.partition("/")[0]


def _reworded(
    messages: Sequence[Message],
    entries: Sequence[Entry],
    found: dict[Message, Match],
    spare: Sequence[Entry],
) -> dict[Message, Match]:
    """A row's label is part of its own context, so a new label is known by likeness or place."""
    lost: dict[str, list[Entry]] = defaultdict(list)
    for entry in spare:
        if entry.context.split("/")[1:2] != ["code"]:
            lost[scope_of(entry.context)].append(entry)
    before = {id(entry): earlier for earlier, entry in pairwise(entries)}
    paired: dict[Message, Match] = {}
    last: Entry | None = None
    for message in messages:
        pool = lost[scope_of(message.context)]
        if message not in found and message.kind in ("text", "cell") and pool:
            likeness = [_likeness(message.source, entry.source) for entry in pool]
            following = (e for e in pool if message.kind == "cell" and before.get(id(e)) is last)
            if max(likeness) >= LIKENESS:
                paired[message] = Match(pool.pop(likeness.index(max(likeness))), True)
            elif own := next(following, None):
                pool.remove(own)
                paired[message] = Match(own, True)
        last = (found.get(message) or paired.get(message) or Match(last)).entry
    return paired


def _likeness(first: str, second: str) -> float:
    matcher = SequenceMatcher(None, first[:400], second[:400], autojunk=False)
    return matcher.ratio() if matcher.quick_ratio() >= LIKENESS else 0


@dataclass(frozen=True)
class Carried:
    """What a corrected text keeps of the translation that `entry` has for the text as it was."""

    entry: Entry
    items: tuple[
        tuple[str, bool], ...
    ]  # each paragraph or list entry, and whether it is translated
    doubtful: str = ""  # a word that may not agree with the new number before it

    @property
    def text(self) -> str:
        return "".join(item for item, _ in self.items)

    @property
    def left(self) -> list[str]:
        return [item for item, translated in self.items if not translated]


def carried(
    message: Message, found: Match, entries: Sequence[Entry], source: Language, target: Language
) -> Carried | None:
    """An erratum leaves the other entries of a list translated, and a changed figure follows."""
    if not message.corrected or found.state == "done":
        return None
    own = found.entry or Entry("", "")
    if own.fuzzy and not own.previous:  # the translator's own doubt
        return None
    was = words(own.previous or "") if own.fuzzy else words(own.source)
    scope, shape = scope_of(message.context), _shape(message.source)
    done = [e for e in entries if e.filled and not e.fuzzy and scope_of(e.context) == scope]
    # Words in several cells have one entry, which stays with the cells that did not change.
    earlier = [e for e in done if words(e.source) == was]
    for entry in (*earlier, *(e for e in done if _shape(e.source) == shape)):
        if kept := _carried_from(entry, message.source, source, target):
            return kept
    return None


def _shape(text: str) -> list[str]:
    """The words of a text, without its numbers."""
    return _NUMBER.split(words(text))


def _carried_from(entry: Entry, new: str, source: Language, target: Language) -> Carried | None:
    pairs = _paired_items(entry, source)
    items, doubtful = [], ""
    for n, item in enumerate(_BETWEEN_ITEMS.split(new)):
        ranked = sorted(pairs, key=lambda pair: words(pair[0]) != words(item))
        followed = (_followed(old, item, text, source, target) for old, text in ranked)
        own = (item, "") if n % 2 else next(filter(None, followed), None)  # the odd ones are gaps
        items.append((own[0], True) if own else (item, False))
        doubtful = doubtful or (own[1] if own else "")
    any_kept = any(translated for _, translated in items[::2])
    return Carried(entry, tuple(items), doubtful) if any_kept else None


def _paired_items(entry: Entry, source: Language) -> list[tuple[str, str]]:
    """Each item with its translation; or the two whole, if their items do not run side by side."""
    ours, theirs = (_BETWEEN_ITEMS.split(t.strip())[::2] for t in (entry.source, entry.text))
    pairs = list(zip(ours, theirs, strict=False))

    def figures(text: str) -> set[str]:
        return set(re.findall(r"\d+|(?<={)\w+", text))

    def same(old: str, text: str) -> bool:
        return figures(text) <= figures(old) | set(map(str, number_words.implied(old, source.base)))

    in_step = len(ours) == len(theirs) and all(same(*pair) for pair in pairs)
    return pairs if in_step else [(entry.source, entry.text.strip())]


def _followed(
    old: str, new: str, text: str, source: Language, target: Language
) -> tuple[str, str] | None:
    """The translation of `old` with the numbers of `new`, and any word that may then not agree.

    Nothing if more than numbers changed, or if it is not plain which number is which.
    """
    if _shape(old) != _shape(new):
        return None

    def key(number: str) -> str:
        return plain(number).replace(",", ".")

    olds, theirs = ([key(n) for n in _NUMBER.findall(t)] for t in (old, text))
    becomes: dict[str, set[str]] = defaultdict(set)
    for was, now in zip(olds, _NUMBER.findall(new), strict=True):
        becomes[was].add(plain(now))
    changes = {was: nows for was, nows in becomes.items() if set(map(key, nows)) != {was}}
    spelt = set(map(str, number_words.counted(old, source.base))) if changes else set()
    for was, nows in changes.items():
        if len(nows) > 1 or olds.count(was) != theirs.count(was) or was in spelt:
            return None
    doubtful = []

    def changed(number: re.Match[str]) -> str:
        if key(number[0]) not in changes:
            return number[0]
        (now,) = changes[key(number[0])]
        if number[0][0].isdigit() and not text[: number.start()][-1:].isalpha():
            doubtful.append(target.may_disagree(number[0], now, text[number.end() :]))
        # Where the translator changed the old number's marks, it is a quantity.
        return now if plain(number[0]) in plain(old) else source.restyled(now, target)

    return _NUMBER.sub(changed, text), next(filter(None, doubtful), "")
