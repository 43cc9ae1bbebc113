"""The Translate screen: a pack's languages, and each text beside its translation."""

import re
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Literal

from babel import Locale
from babel.localedata import locale_identifiers

from aidgen.api.translating import current_catalogue, revise_translation, update_translation
from aidgen.editor.calls import Download, changes, reads
from aidgen.editor.screens.assets import lacking_in
from aidgen.editor.shelf import OpenPack
from aidgen.model.slots import FRONT
from aidgen.translation import worksheet
from aidgen.translation.labels import has_labels, normal_code
from aidgen.translation.language import target_language
from aidgen.translation.messages import GLOSSARY, LABELS
from aidgen.translation.po import CHECKED, SUGGESTED, po_files
from aidgen.translation.spreadsheet import spreadsheet_bytes

_GROUPS = {GLOSSARY: "The game's terms", FRONT: "Title and footer", LABELS: "The card's own words"}
_VARIANTS = ("pt-BR", "zh-Hant", "sr-Latn", "en-GB", "fr-CA", "es-MX")
# An entry's hints are written for the PO file, whose reader knows the command line.
_PLAINER = {
    r'^In ".*?", (?=[a-z])': "",
    r"Only --house-rules prints": "Only the edition with house rules prints",
    r"Only --until (\S+) prints": r"Only the edition of \1 prints",
    r", which --odds prints": "",
}


@reads
def languages(pack: OpenPack) -> dict[str, object]:
    """Those that the pack has a file for, and those that it could have."""
    written = pack.written()
    own, source = sorted(po_files(written)), normal_code(written.front.language)
    taken = {*own, source} if has_labels(source) else set(own)
    others = [(code, name) for code, name in _known().items() if code not in taken]
    files = {code: path.relative_to(pack.folder) for code, path in po_files(written).items()}
    return {"source": source, "own": own, "others": others, "files": files}


@cache
def _known() -> dict[str, str]:
    codes = [code for code in locale_identifiers() if len(code) == 2] + list(_VARIANTS)
    locales = {code: Locale.parse(code, sep="-") for code in codes}
    names = {
        code: locale.get_display_name("en") or code
        for code, locale in locales.items()
        if locale.text_direction == "ltr"
    }
    return dict(sorted(names.items(), key=lambda item: item[1]))


@changes("Add a language")
def add(pack: OpenPack, lang: str) -> None:
    update_translation(pack.file, lang)


@changes("Remove a language")
def remove(pack: OpenPack, lang: str) -> None:
    if path := po_files(pack.written()).get(normal_code(lang)):
        pack.path(path.relative_to(pack.folder).as_posix()).unlink()


@reads
def texts(pack: OpenPack, lang: str) -> dict[str, object]:
    written, language = pack.written(), target_language(lang)
    catalogue = current_catalogue(written, lang)
    lines = worksheet.worksheet(catalogue, written, language)
    # The terms do not print, so they come after what does.
    lines.sort(key=lambda line: line.message.scope == GLOSSARY)
    done = {line.entry.source: line.entry.text for line in reversed(lines) if line.state == "done"}
    return {
        "lines": [_line(line, done) for line in lines],
        "credit": catalogue.credit,
        "reviewed": catalogue.reviewed,
        "dice": catalogue.dice or language.dice,
        "lacking": "".join(sorted(lacking_in(written, catalogue, lang))),
    }


def _line(line: worksheet.Line, done: Mapping[str, str]) -> dict[str, object]:
    """`done` are the finished translations by their sources, which another block may repeat."""
    entry, scope = line.entry, line.message.scope
    elsewhere = "" if entry.filled else done.get(entry.source, "")
    block = line.pack.find_block(scope)
    hint = " ".join(entry.hints)
    for written, plainer in _PLAINER.items():
        hint = re.sub(written, plainer, hint)
    return {
        "context": entry.context,
        "source": entry.source,
        "text": entry.text if entry.filled else "",
        "suggestion": elsewhere or (entry.text if entry.suggested else ""),
        "is_repeated": bool(elsewhere),
        "previous": entry.previous,
        "state": line.state,
        "scope": scope,
        "group": block.title if block else _GROUPS.get(scope, scope),
        "hint": hint,
        "comments": [one for one in entry.remarks if not one.startswith((SUGGESTED, CHECKED))],
        "findings": line.findings,
        "seal": line.seal if line.alarms else "",
        "sealed": line.seal in entry.remarks and bool(line.seal),
    }


@changes("Translate a text")
def save(pack: OpenPack, lang: str, context: str, source: str, text: str) -> None:
    revise = partial(worksheet.reworded, context=context, source=source, text=text)
    revise_translation(pack.written(), lang, revise)


@changes("Clear a false alarm")
def vouch(pack: OpenPack, lang: str, context: str, source: str, seal: str) -> None:
    """With no `seal`, the text is checked again."""
    revise = partial(worksheet.sealed, context=context, source=source, seal=seal)
    revise_translation(pack.written(), lang, revise)


@changes("Change a translation's details")
def details(pack: OpenPack, lang: str, credit: str, reviewed: bool, dice: str) -> None:
    update_translation(pack.file, lang, credit=credit, reviewed=reviewed, dice=dice.strip())


@reads
def spreadsheet(pack: OpenPack, lang: str, kind: Literal["xlsx", "csv"] = "xlsx") -> Download:
    written = pack.written()
    name = f"{written.id}-{normal_code(lang)}.{kind}"
    return Download(name, spreadsheet_bytes(current_catalogue(written, lang), Path(name)))


@changes("Take in a spreadsheet")
def take_in(pack: OpenPack, lang: str, upload: str) -> dict[str, object]:
    """How many translations are new or other, and the rows that had no place."""

    def finished() -> set[tuple[str, str, str]]:
        entries = current_catalogue(pack.written(), lang).entries
        return {
            (e.context, e.source, e.text) for e in entries if e.text and not (e.fuzzy or e.obsolete)
        }

    before = finished()
    status = update_translation(pack.file, lang, import_from=pack.shelf.upload(upload))
    left = [finding for finding in status.findings if finding.code == "spreadsheet"]
    return {"taken": len(finished() - before), "left": left}
