"""A user's decisions: their file, carrying them out, and wording new ones."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from aidgen.cleaning.draft import Correction, Draft, Edit
from aidgen.files import locked, read_bytes, write_files
from aidgen.findings import Finding, Place, error, raise_errors, suggest, warning
from aidgen.model.text import Text
from aidgen.pack.edit import YamlFile
from aidgen.pack.yaml_tree import Keyed, Listed, Tree, read_tree

_KEYS = ("was", "now", "keep", "follows", "precedes", "line", "through")
_EXAMPLE = 'Write each entry as "- {was: teh, now: the}" or "- {keep: Tobruk}".'
_HEAD = b"# Decisions for `aidgen clean`: `was` becomes `now`, and `keep` stays as it is.\n"

# How far the end of a replaced text, or a neighbouring word, is looked for.
_REACH = 1000


def read_corrections(path: Path) -> tuple[Correction, ...]:
    findings: list[Finding] = []
    tree = read_tree(path, findings)
    if tree is not None and not isinstance(tree, Listed):
        findings.append(error("bad-value", "corrections must be a list.", tree.place, _EXAMPLE))
    entries = tree if isinstance(tree, Listed) else ()
    found = [entry for raw in entries if (entry := _entry(raw, Place(path), findings))]
    # A value that YAML has cut at a `#` would be replayed wrongly.
    raise_errors(findings, strict=True)
    return tuple(found)


def _entry(raw: Tree, place: Place, findings: list[Finding]) -> Correction | None:
    if not isinstance(raw, Keyed):
        place = getattr(raw, "place", place)
        findings.append(error("bad-value", "this is not a correction.", place, _EXAMPLE))
        return None
    before = len(findings)
    for key, value in raw.items():
        if key not in _KEYS:
            message = f'a correction has no key "{key}".'
            findings.append(error("unknown-key", message, key.place, suggest(key, _KEYS)))
        elif not isinstance(value, Text):
            mend = 'Put it in quotes. To delete a text, write now: "".'
            findings.append(error("bad-value", f'"{key}" must be text.', key.place, mend))
        elif key == "line" and not re.fullmatch(r"[1-9][0-9]{0,8}", value):
            findings.append(error("bad-value", '"line" must be a line\'s number.', key.place))
    if len(findings) > before:
        return None
    given = {str(key): str(value) for key, value in raw.items()}
    was = given.get("keep", given.get("was", "")).strip()
    if given.keys() & {"was", "now", "keep"} not in ({"was", "now"}, {"keep"}) or not was:
        message = 'a correction needs both "was" and "now", or else "keep" alone.'
        findings.append(error("missing-key", message, raw.place, _EXAMPLE))
        return None
    around = given.get("follows", "").strip(), given.get("precedes", "").strip()
    line = int(given["line"]) if "line" in given else None
    return Correction(
        was, given.get("now", was), *around, line, given.get("through", "").strip(), raw.place
    )


def add_corrections(path: Path, corrections: Iterable[Correction]) -> None:
    """What the user has typed in the file stays as typed."""
    path = Path(os.path.realpath(path))
    with locked(path.parent):
        old = read_bytes(path) if path.exists() else _HEAD
        file = YamlFile(old, path)
        for correction in corrections:
            file.add([], _written(correction))
        write_files({path: file.data})


def _written(entry: Correction) -> dict[str, str | int]:
    said = {"keep": entry.was} if entry.was == entry.now else {"was": entry.was, "now": entry.now}
    narrowing = {key: getattr(entry, key) for key in ("follows", "precedes", "line", "through")}
    return said | {key: value for key, value in narrowing.items() if value}


class Replay:
    """Corrections may be written against the source or the mended text, so both are tried."""

    def __init__(self, corrections: Sequence[Correction]) -> None:
        # The narrower of two corrections of one word wins.
        self._corrections = sorted(
            corrections, key=lambda c: (not c.line, not (c.follows or c.precedes), -len(c.was))
        )
        self._used: set[Correction] = set()

    def on(self, draft: Draft) -> None:
        edits = [(entry, edit) for entry in self._corrections for edit in _edits(entry, draft)]
        done = draft.settle(edit for _, edit in edits)
        self._used |= {entry for entry, edit in edits if edit in done}

    def stale(self) -> Iterator[Finding]:
        for entry in self._corrections:
            if entry not in self._used and entry.was != entry.now:
                message = (
                    f'"{entry.was}" was not corrected: it is not where this entry says, '
                    "or another entry covers it."
                )
                yield warning("stale-correction", message, entry.place, "Mend it, or take it out.")


def _edits(entry: Correction, draft: Draft) -> Iterator[Edit]:
    text = draft.text
    for start, end in _places(entry, text):
        if entry.line not in (None, draft.line(start)):
            continue
        now = text[start:end] if entry.was == entry.now else entry.now
        before, after = text[max(start - 1, 0) : start], text[end : end + 1]
        # A deleted phrase takes one of the spaces around it along.
        if not now and after == " " and not before.strip():
            end += 1
        elif not now and before == " " and after in "\n.,;":
            start -= 1
        yield Edit(start, end, now, "correction")


def _places(entry: Correction, text: str) -> Iterator[tuple[int, int]]:
    follows, precedes = "".join(entry.follows.split()), "".join(entry.precedes.split())
    pattern = _pattern(entry.was)
    if entry.through:
        pattern += rf"(?s:.{{0,{_REACH}}}?){_pattern(entry.through)}"
    for match in re.finditer(pattern, text):
        start, end = match.span()
        if _is_edge(text, start) and _is_edge(text, end):
            before = "".join(text[max(start - len(follows) - 200, 0) : start].split())
            after = "".join(text[end : end + len(precedes) + 200].split())
            if before.endswith(follows) and after.startswith(precedes):
                yield start, end


def _pattern(phrase: str) -> str:
    return r"\s+".join(map(re.escape, phrase.split()))


def _is_edge(text: str, at: int) -> bool:
    """Whether a word or a number may end here: `1` is not in `1.5`, nor `don` in `don't`."""
    if at in (0, len(text)):
        return True
    joints = (text[max(at - 2, 0) : at + 1], text[at - 1 : at + 2])
    inside = any(re.fullmatch(r"\d[.,]\d|[^\W\d]['’][^\W\ds]", joint) for joint in joints)
    return not (inside or (text[at - 1].isalnum() and text[at].isalnum()))


def outcomes(draft: Draft, doubt: Edit) -> tuple[Correction, Correction]:
    """The entries that accept and that reject the doubt, worded as the source has it."""
    start, end, now = doubt.start, doubt.end, doubt.now
    if doubt.kind == "bracket":
        # Only the last word is named, which leaves those before it open to other decisions.
        shared = len(draft.text[start:end]) - len(draft.text[start:end].split()[-1])
        start, now = start + shared, now[shared:]
    first, last = draft.source_span(start, end)
    # An earlier change may have made several words of one, and the entry must stand for them all.
    wide_start, wide_end = draft.text_span(first, last)
    now = draft.text[wide_start:start] + now + draft.text[end:wide_end]
    source = draft.source
    follows = " ".join(source[max(first - 40, 0) : first].split()[-2:])
    precedes = " ".join(source[last : last + 40].split()[:2])
    entry = Correction(source[first:last].strip(), now, follows, precedes, draft.line(start))
    return entry, replace(entry, now=draft.text[wide_start:wide_end].strip())


def briefest(entries: Sequence[Correction], source: str, *, anywhere: bool) -> list[Correction]:
    """The same decisions, narrowed no more than they need be, so that they outlive an edit.

    `anywhere` says that the text is right or wrong whatever stands around it, as a name is.
    """
    bare = Correction(entries[0].was, entries[0].now)
    alike = all(entry.was == bare.was for entry in entries)
    if anywhere and alike and len(list(_places(bare, source))) == len(entries):
        return [bare]
    return [
        entry if len(list(_places(entry, source))) > 1 else replace(entry, line=None)
        for entry in entries
    ]
