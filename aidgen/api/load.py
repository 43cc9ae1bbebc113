"""Opening packs."""

from typing import get_args

from aidgen.errata.apply import apply_errata
from aidgen.files.paths import PathName
from aidgen.findings import AidgenError, check_choice, error, in_order
from aidgen.model.pack import Edition, Pack
from aidgen.pack.find import bundled_packs
from aidgen.pack.read import BrokenPack, read_pack
from aidgen.translation import translate, with_plurals

PackOrName = Pack | PathName


def list_packs() -> list[str]:
    """The ids of the bundled packs."""
    return bundled_packs()


def load_pack(
    pack: PathName,
    *,
    edition: str = "corrected",
    lang: str | None = None,
    house_rules: bool = False,
    until: str | None = None,
) -> Pack:
    """Open a pack by its path, or a bundled one by its id.

    Raises `AidgenError` with every fault found. Warnings are in the pack's `warnings`.
    """
    check_choice("edition", edition, get_args(Edition))
    if edition == "original" and (house_rules or until):
        message = "the original edition has no errata, and so no house rules and no date."
        raise AidgenError(error("option", message, mend="Use the corrected edition."))
    try:
        loaded = read_pack(pack)
    except BrokenPack as broken:
        if broken.readable and edition == "corrected":
            _corrected(broken.readable, house_rules, until)
        raise AidgenError(*broken.findings) from None
    if edition == "corrected":
        loaded = _corrected(loaded, house_rules, until)
    loaded = with_plurals(loaded)
    return loaded if lang is None else translate(loaded, lang)


def opened(
    pack: PackOrName,
    *,
    edition: str | None = None,
    lang: str | None = None,
    house_rules: bool = False,
    until: str | None = None,
) -> Pack:
    """The pack as it is asked for. What is not asked for stays as a `Pack` has it."""
    if isinstance(pack, Pack):
        if edition in (None, pack.edition) and not house_rules and not until:
            if lang in (None, pack.language):
                return pack
            if lang and pack.language == pack.front.language:
                return translate(pack, lang)
        edition, lang = edition or pack.edition, lang or pack.language
        if edition == "corrected":
            house_rules, until = house_rules or pack.house_rules, until or pack.until
        pack = pack.file
    edition = edition or "corrected"
    return load_pack(pack, edition=edition, lang=lang, house_rules=house_rules, until=until)


def _corrected(pack: Pack, house_rules: bool, until: str | None) -> Pack:
    """Apply the errata; if they have faults, report those with what reading the pack found."""
    try:
        return apply_errata(pack, house_rules=house_rules, until=until)
    except AidgenError as fault:
        raise AidgenError(*in_order([*pack.warnings, *fault.findings])) from None
