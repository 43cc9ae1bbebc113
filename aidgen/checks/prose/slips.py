"""The ways in which the audit mistypes a number, and which of them change a figure of the prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from aidgen.checks.prose.card import Card, Claim, is_prose, reader_for
from aidgen.checks.prose.mentions import WORD, number_word
from aidgen.checks.report import ProseFigure
from aidgen.findings import Address
from aidgen.model.base import Role
from aidgen.model.pack import Pack
from aidgen.model.slots import slots
from aidgen.model.text import Text
from aidgen.notation.numbers import VULGAR

_NUMBER = re.compile(r"\d{1,9}")
_SIGN = re.compile(r"(?<![\w/])[-+−](?=[\d{]|[a-z]$)")


@dataclass(frozen=True)
class ProseSlips:
    """`texts` has what the text at each address might have been mistyped as."""

    texts: dict[Address, list[str]] = field(default_factory=dict)
    figures: list[ProseFigure] = field(default_factory=list)


def other_numbers(text: str) -> Iterator[str]:
    for number in _NUMBER.finditer(text):
        width = len(number[0]) if number[0].startswith("0") else 1
        for other in (int(number[0]) + 1, int(number[0]) - 1):
            if other >= 0 and not (other == 0 and re.search(r"[:/]", text)):
                yield f"{text[: number.start()]}{other:0{width}}{text[number.end() :]}"
    for sign in _SIGN.finditer(text):
        yield text[: sign.start()] + ("-" if sign[0] == "+" else "+") + text[sign.end() :]


def _other_words(text: str, language: str) -> Iterator[str]:
    """Puts 3 for "two", x3 for "doubled", and a third for "half" or ½."""
    for word in re.finditer(f"{WORD}|{VULGAR}", text):
        mention = number_word(word[0].lower(), language)
        if mention and not mention.loose and mention.value >= 1:
            other = f"{'x' * (mention.shape == 'factor')}{mention.value + 1}"
        elif (mention and not mention.loose) or re.match(VULGAR, word[0]):
            other = "¼" if word[0] == "⅓" else "⅓"
        else:
            continue
        yield f"{text[: word.start()]}{other}{text[word.end() :]}"


def prose_slips(pack: Pack) -> ProseSlips:
    """A rule's number, or that of an entry in a list, is no figure, and is left alone."""
    card, slips = Card(pack, reader_for(pack)), ProseSlips()
    for block in pack.blocks:
        values = card.values(block)
        for slot in slots(block):
            if not (is_prose(slot) or slot.role is Role.CELL):
                continue
            variants = list(_other_words(slot.text, card.reader.language))
            # The audit has its own slips for a cell's digits.
            variants += other_numbers(slot.text) if is_prose(slot) else ()
            if not (variants or is_prose(slot)):
                continue
            claims, tried = card.claims(slot, values), set()
            for variant in variants:
                now = card.claims(replace(slot, text=Text(variant)), values)
                if changed := _changes(claims, now):
                    slips.texts.setdefault(slot.address, []).append(variant)
                    tried.update(changed)
            for n, claim in enumerate(claims if is_prose(slot) else ()):
                if claim.slot is slot:
                    slips.figures.append(ProseFigure(slot.address, claim.mention.typed, n in tried))
    return slips


def _changes(was: Sequence[Claim], now: Sequence[Claim]) -> list[int]:
    before, after = ([claim.mention.gist for claim in own] for own in (was, now))
    changed = [n for n, gist in enumerate(before) if [gist] != after[n : n + 1]]
    # Once a figure is lost or gained, those after it are only out of step.
    return changed if len(before) == len(after) else changed[:1]
