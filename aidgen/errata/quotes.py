"""Finding the words that an entry's `was` quotes: as they are typed, and as they print."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from aidgen.errata.addresses import STALE, bracketed, texts_under
from aidgen.findings import AidgenError, error, first_of
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.inline import Inline, spoken
from aidgen.model.pack import Pack
from aidgen.model.prose import CHOICE, PLACEHOLDER, fill_values
from aidgen.model.slots import Part, children, worded
from aidgen.model.text import Text
from aidgen.notation import DASHES, plain

LONGEST_QUOTED = 80
MOST_LISTED = 10
MENDED = "If the pack is already mended, take this entry out."
# Text pasted from a forum has whatever dashes and quotes the forum gave it.
_ALIKE = {sign: f"[{kind}]" for kind in (f"-{DASHES}", "'‘’", '"“”') for sign in kind}


def texts_at(parts: Sequence[Part], was: str | None) -> list[Part]:
    """The texts that the parts are or, if they are none, those that lie under them."""
    if exact := [part for part in parts if isinstance(part.value, str)]:
        return exact
    under = [text for part in parts for text in texts_under(part)]
    printed = [text for text in under if text.role]
    # Settings and worked examples repeat the table's codes, so they count only as a last resort.
    if was is not None and not _matches(printed, was) and _matches(under, was):
        return under
    return printed


def phrase(was: str) -> re.Pattern[str]:
    """Matches the words however their lines break, but never within a longer word or number."""
    words = r"\s+".join("".join(_ALIKE.get(s) or re.escape(s) for s in w) for w in was.split())
    return re.compile(rf"(?<!\w)(?<!\d[.,]){words}(?!\w)(?![.,]\d)")


def reads(text: str, was: str) -> bool:
    return plain(text) == plain(spoken(was) if isinstance(text, Inline) else was)


def _matches(found: Sequence[Part], was: str) -> list[Part]:
    whole = [one for one in found if reads(one.text, was)]
    if whole or not was.strip():
        return whole
    return [one for one in found if one.role is Role.PROSE for _ in phrase(was).finditer(one.text)]


def holds(part: Part, was: str) -> bool:
    return bool(_matches(list(texts_under(part)), was))


def holding(found: Sequence[Part], erratum: Erratum, was: str) -> Part:
    """The one text that reads `was`, or whose prose has it as a phrase."""
    matches = _matches(found, was)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise ambiguous(erratum, matches)
    only = len({one.address for one in found}) == 1
    raise not_there(erratum, found[0].text if only else None)


def ambiguous(erratum: Erratum, matches: Sequence[Part]) -> AidgenError:
    message = f'"{erratum.was}" stands {len(matches)} times in {bracketed(erratum.at)}.'
    places = list(dict.fromkeys(bracketed(match.address) for match in matches))
    other = f", or give a full address: {first_of(places, MOST_LISTED)}" if len(places) > 1 else ""
    return stale(erratum, message, f'Quote more words in "was"{other}.')


def not_there(erratum: Erratum, standing: str | None) -> AidgenError:
    at, was = bracketed(erratum.at), " ".join((erratum.was or "").split())
    if standing is None or len(standing) >= LONGEST_QUOTED:
        mend = 'Copy the words into "was" exactly as the pack has them.'
        return stale(erratum, f'"{was}" does not stand in {at}.', mend)
    mend = f'{MENDED} Otherwise mend "at" or "was".'
    return stale(erratum, f'{at} reads "{standing.strip()}", not "{was}".', mend)


def stale(erratum: Erratum, message: str, mend: str) -> AidgenError:
    place = erratum.place if erratum.was is None else erratum.was.place
    return AidgenError(error(STALE, message, place, mend, erratum.at))


@dataclass(frozen=True)
class Mention:
    """A place where a reader finds some words. `typed` is what the pack has there: for "5 hexes"
    that may be "{reach} hexes"."""

    part: Part
    typed: str
    start: int = 0

    @property
    def values(self) -> dict[str, Part]:
        """The named values in it."""
        known = named_values(self.part) if self.part.role is Role.PROSE else {}
        return {name: known[name] for name in PLACEHOLDER.findall(self.typed) if name in known}


def mentions(found: Sequence[Part], words: str) -> list[Mention]:
    """Every place in these texts that a reader of the sheet could mean by the words."""
    every = [mention for part in found for mention in _mentions_in(part, words)]
    # A value and the names that stand for it are one thing.
    direct = {mention.part.address for mention in every}
    return [
        mention
        for mention in every
        if not any(
            mention.typed == f"{{{name}}}" and value.address in direct
            for name, value in mention.values.items()
        )
    ]


def _mentions_in(part: Part, words: str) -> Iterator[Mention]:
    text, quoted = part.text, phrase(words)
    if reads(text, words):
        yield Mention(part, text)
    elif words.strip() and (part.role is Role.PROSE or (part.role and " " in text)):
        spans = {match.span() for match in quoted.finditer(text)}
        if part.role is Role.PROSE and ("{" in text or "*" in text):
            for printed, typed in _printings(text, value_texts(named_values(part))):
                matches = quoted.finditer(printed)
                spans |= {(typed[m.start()][0], typed[m.end() - 1][1]) for m in matches}
        yield from (Mention(part, text[start:end], start) for start, end in sorted(spans))


def _printings(
    text: str, values: Mapping[Text, Text]
) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """How prose reads, with each form of its plurals; and where each character of that is typed."""
    pieces = []
    for piece in re.finditer(rf"{CHOICE.pattern}|{PLACEHOLDER.pattern}|\*\*|.", text, re.DOTALL):
        choice = CHOICE.fullmatch(piece[0])
        forms = choice[2].split("|") if choice else [fill_values(piece[0], values)]
        pieces.append(([""] if piece[0] == "**" else forms, piece.span()))
    for n in range(max(len(forms) for forms, _ in pieces)):
        chosen = [(forms[min(n, len(forms) - 1)], span) for forms, span in pieces]
        yield "".join(form for form, _ in chosen), [span for form, span in chosen for _ in form]


def named_values(part: Part) -> dict[str, Part]:
    """The values that a text can name: the pack's, and those of its block."""
    pack, block = part.nearest(Pack), part.nearest(Block)
    owners = [next(children(pack)) if pack else None, block]
    listed = [c for owner in owners if owner for c in children(owner, worded=True)]
    return {value.key: value for own in listed if own.key == "values" for value in worded(own)}


def value_texts(values: Mapping[str, Part]) -> dict[Text, Text]:
    """Named values as `fill_values` takes them."""
    return {Text(name): value.text for name, value in values.items()}


def uses_of(value: Part) -> list[Part]:
    """The prose in which a named value prints; nothing, for any other part."""
    pack = value.nearest(Pack)
    if not (pack and value.parent and value.parent.key == "values" and value.role):
        return []
    _, blocks, _ = children(pack)
    return [
        text
        for text in worded(value.nearest(Block) or blocks)
        if text.role is Role.PROSE
        and f"{{{value.key}}}" in text.text
        and named_values(text)[value.key].address == value.address
    ]
