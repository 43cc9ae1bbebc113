"""What the page's script sends and receives: the switches' settings, and a view as JSON."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import get_args

from pydantic import TypeAdapter, ValidationError

from aidgen.editor.pages.render import Document, Outline, View
from aidgen.editor.pages.studio import Showing
from aidgen.files.reading import read_text
from aidgen.findings import Address, AidgenError, Finding, counted
from aidgen.model.pack import Edition, check_language
from aidgen.notation import NotationError
from aidgen.pack.find import is_bundled
from aidgen.sheet.paper import SIZES, parse_paper
from aidgen.sheet.settings import THEMES
from aidgen.translation.language import PSEUDO

_SEVERITIES = ("error", "warning", "note")
_MORE = {
    "side": str, "house_rules": bool, "until": str, "odds": bool, "notes": str, "marks": bool,
    "pages": int, "min_size": float, "margin": str, "copies": int, "booklet": bool, "bleed": str,
    "decks": bool,
}  # fmt: skip
_MOST_LISTED = 200
_LONGEST_EXCERPT = 300


def view_from(query: Mapping[str, str], first: View) -> View:
    """A setting that is absent, or that no switch could have, is as on the command line."""
    lang, paper = first.lang, first.paper
    with suppress(KeyError, NotationError):
        if query["lang"] != PSEUDO:
            check_language(query["lang"])
        lang = query["lang"]
    with suppress(KeyError, AidgenError):
        paper = parse_paper(query["paper"]).name
    return View(
        lang,
        query["edition"] if query.get("edition") in get_args(Edition) else first.edition,
        paper,
        {"landscape": True, "portrait": False}.get(query.get("turn", ""), first.landscape),
        query["theme"] if query.get("theme") in THEMES else first.theme,
        tuple(_more(query)),
    )


def _more(query: Mapping[str, str]) -> Iterator[tuple[str, object]]:
    for name, kind in _MORE.items():
        with suppress(KeyError, ValidationError):
            yield name, TypeAdapter(kind).validate_strings(query[name])


def for_a_player(showing: Showing) -> Showing:
    """Nothing in the editor runs a rules.py, so a warning of it could never be cleared.

    The Translate screen lists the texts that lack a translation, so here they are only counted.
    """
    words = "this game has a program that checks its tables, which the editor does not run."
    findings = [
        Finding("note", one.code, words) if one.code == "rules-skipped" else one
        for one in showing.findings
        if one.code != "untranslated"
    ]
    if lacking := len(showing.findings) - len(findings):
        words = f"not yet translated, and marked ◊ on the card: {counted(lacking, 'text')}."
        findings.append(Finding("warning", "untranslated", words))
    return replace(showing, findings=tuple(findings))


def as_json(showing: Showing, view: View, first: View, file: Path) -> dict[str, object]:
    languages = showing.outline.languages
    lines_of = cache(partial(_lines, file.parent))

    def described(findings: Iterable[Finding]) -> list[dict[str, object]]:
        listed = sorted(findings, key=lambda one: _SEVERITIES.index(one.severity))[:_MOST_LISTED]
        return [
            one.as_json()
            | _source(one, lines_of(one.file), file.parent)
            | {"at": _address(one, showing.outline), "is_doubt": _is_doubt(one)}
            | {"is_of_translation": _is_of_translation(one)}
            for one in listed
        ]

    turn = "landscape" if view.landscape else "portrait"
    return {
        "version": showing.version,
        "title": showing.outline.title,
        "blocks": dict(showing.outline.blocks),
        "bundled": is_bundled(file),
        "busy": showing.busy,
        "switches": {
            "lang": _switch(view.lang or next(iter(languages), ""), languages),
            "edition": _switch(view.edition, get_args(Edition)),
            "paper": _switch(view.paper, [*SIZES, first.paper]),
            "turn": _switch(turn, ("portrait", "landscape")),
            "theme": _switch(view.theme or showing.outline.theme, THEMES),
        },
        "documents": [_document(document) for document in showing.documents],
        "findings": described(showing.findings),
        "counts": {s: sum(one.severity == s for one in showing.findings) for s in _SEVERITIES},
        "broken": described(showing.broken),
    }


def _switch(value: str, choices: Iterable[str]) -> dict[str, object]:
    return {"value": value, "choices": list(filter(None, dict.fromkeys([*choices, value])))}


def _document(document: Document) -> dict[str, object]:
    return {
        "name": document.name,
        "remark": document.remark,
        "address": document.pdf.address,
        "pages": [
            {
                "address": page.picture.address,
                "size": page.size,
                "text": page.text,
                "blocks": page.blocks,
            }
            for page in document.pages
        ],
    }


def _is_of_translation(finding: Finding) -> bool:
    return "translat" in finding.code or finding.code in ("glossary", "unchanged-codes")


def _is_doubt(finding: Finding) -> bool:
    """Whether the table may well be right as it stands, so that a player can vouch for it."""
    is_elsewhere = _is_of_translation(finding) or finding.code.startswith("stale-")
    return finding.severity != "error" and bool(finding.at) and not is_elsewhere


def _address(finding: Finding, outline: Outline) -> Address:
    """A finding that has only a line belongs to the block that begins last above it."""
    places = ((name, name.place) for name, _ in outline.blocks)
    above = [
        n for n, p in places if p.file == finding.file and (p.line or 0) <= (finding.line or 0)
    ]
    return finding.at or tuple(above[-1:])


def _source(finding: Finding, lines: list[str], folder: Path) -> dict[str, object]:
    """The finding's place within the pack, and the line that stands there."""
    place, number = finding.place.seen_from(folder), finding.line or 0
    excerpt = lines[number - 1].strip() if 0 < number <= len(lines) else ""
    return {
        "file": place.removesuffix(f":{number}"),
        "place": place,
        "excerpt": excerpt[:_LONGEST_EXCERPT],
    }


def _lines(folder: Path, file: Path | None) -> list[str]:
    with suppress(AidgenError, OSError, RuntimeError):
        if file and file.resolve().is_relative_to(folder.resolve()):
            return read_text(file).split("\n")
    return []
