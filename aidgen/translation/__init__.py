"""From a pack to the same pack in another language, by way of a gettext PO file.

A translation changes what each text shows, and never what it means. For the pseudo-language, and
for a language with no file in templates/labels, the sheet's own words come with the pack, in
`pack.translator.labels`.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from aidgen.findings import AidgenError, error, raise_errors
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.prose import CHOICE
from aidgen.model.slots import Slot, rewrite, slots
from aidgen.model.text import Text
from aidgen.translation.labels import built_in_labels, normal_code

if TYPE_CHECKING:
    from aidgen.translation.apply import Applied


def languages(pack: Pack) -> list[str]:
    """The pack's own language, then each that it has a PO file for."""
    from aidgen.translation.po import po_files

    source = str(pack.front.language)
    return [source, *sorted(set(po_files(pack)) - {normal_code(source)})]


def labels_of(pack: Pack) -> dict[str, str]:
    """The sheet's words: those that are built in, and over them any of the pack's PO file."""
    brought = pack.translator.labels if pack.translator else own_labels(pack)
    return built_in_labels(pack.language) | dict(brought)


def own_labels(pack: Pack) -> dict[str, str]:
    """The sheet's words that a PO file has for the language that the pack is written in."""
    if pack.language == "en":
        return {}
    from aidgen.translation.po import po_files

    if normal_code(pack.language) not in po_files(pack):
        return {}
    result = applied(pack, pack.language)
    raise_errors(result.findings)
    return {m.path[0]: words for m, words in result.wordings.items()} | {
        "language": result.language.name
    }


def with_plurals(pack: Pack) -> Pack:
    """The pack with each `{reach|hex|hexes}` of its own words chosen by the value."""

    def chosen(text: str, values: Mapping[Text, Text]) -> str:
        if not CHOICE.search(text):
            return text
        from aidgen.translation.language import source_language

        return source_language(pack.front.language).with_plurals(text, values)

    def in_block(block: Block) -> Block:
        values = pack.values(block)
        if not values or not any(CHOICE.search(slot.text) for slot in slots(block)):
            return block

        def choose(slot: Slot) -> Text:
            shown = chosen(slot.text.shown, values)
            return slot.text.shown_as(shown) if slot.role is Role.PROSE else slot.text

        return rewrite(block, choose)

    def in_erratum(erratum: Erratum) -> Erratum:
        block, about = pack.find_block(erratum.at[0]), erratum.about
        values = pack.values(block)
        texts = {key: getattr(erratum, key) or Text() for key in ("was", "now", "why")}
        shown = {k: t.shown_as(chosen(t, values)) for k, t in texts.items() if CHOICE.search(t)}
        return erratum.but(**shown).applied(replace(about, subject=chosen(about.subject, values)))

    return replace(
        pack, blocks=tuple(map(in_block, pack.blocks)), errata=tuple(map(in_erratum, pack.errata))
    )


def translate(pack: Pack, lang: str) -> Pack:
    """The pack in that language, or in the made-up one called `pseudo`.

    Raises `AidgenError` for an unknown or right-to-left language, a broken PO file or a changed
    number. What is missing or stale falls back on the source, and is in the pack's `warnings`.
    """
    from aidgen.translation.language import PSEUDO

    if normal_code(lang) == normal_code(pack.language):
        return pack
    if lang.lower() == PSEUDO:
        from aidgen.translation.printing import pseudo_pack

        return pseudo_pack(pack)
    translated = applied(pack, lang).pack
    raise_errors(translated.warnings)
    return translated


def translate_both(old: Pack, new: Pack, lang: str) -> tuple[Pack, Pack]:
    """Two editions in a language. One that has no PO file for it borrows the other's."""

    def one(pack: Pack, other: Pack) -> Pack:
        code = normal_code(lang)
        has, other_has = (code in map(normal_code, languages(own)) for own in (pack, other))
        if has or not other_has:
            return translate(pack, lang)
        borrowed = applied(pack, lang, lender=other).pack
        raise_errors(borrowed.warnings)
        return replace(borrowed, warnings=pack.warnings)

    return one(old, new), one(new, old)


def applied(pack: Pack, lang: str, lender: Pack | None = None) -> "Applied":
    """The pack with its PO file for that language, or a `lender`'s, whatever faults that has."""
    from aidgen.translation.apply import Applied
    from aidgen.translation.language import PSEUDO, target_language
    from aidgen.translation.po import Catalogue, po_files, read_catalogue

    own = ", ".join(languages(pack))
    choices = f"The languages of {pack.id} are: {own}; and {PSEUDO}, to test the fit."
    language = target_language(lang, choices)
    if path := po_files(lender or pack).get(language.code):
        return Applied(pack, read_catalogue(lender or pack, path), language)
    if lender:  # which is written in that language
        return Applied(pack, Catalogue(pack.file), language)
    mend = f"{choices} To begin another, run aidgen translate with --lang {language.code}."
    raise AidgenError(error("language", f'{pack.id} is not in "{lang}".', mend=mend))
