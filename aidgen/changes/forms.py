"""A comparison written out: for the terminal, a forum post, a script, or errata.yaml."""

import datetime
import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from aidgen.changes.effects import Effect
from aidgen.changes.entries import entries_between, remarks_of
from aidgen.changes.report import Change, Diff
from aidgen.errata.apply import read_date
from aidgen.errata.written import entries_yaml
from aidgen.findings import Finding, counted, warning
from aidgen.model.erratum import Erratum
from aidgen.pack.consistency import block_faults, front_faults

# Given a text and one of `title`, `removed`, `added` and `quiet`.
Style = Callable[[str, str], str]

_BRACKETS = {"removed": ("[-", "-]"), "added": ("{+", "+}"), "same": ("", "")}
_MARKS = {"removed": "~~", "added": "**", "same": ""}
_GROUNDS = ("authority", "source", "date", "why")
REMARKS = {"question": "Open question", "clarification": "Clarification"}


def _summary(diff: Diff) -> str:
    questions = sum(remark.mark_kind == "question" for remark in diff.remarks)
    said = [counted(len(diff.changes), "change") if diff.changes else "No changes"]
    return ", ".join(said + [counted(questions, "open question")] * bool(questions)) + "."


def respelt_note(diff: Diff) -> Finding:
    first = diff.respelt[0]
    message = (
        f"not counted: {counted(len(diff.respelt), 'cell')} with the same meaning in other "
        f'characters, as "{first.now}" for "{first.was}" in {first.at[0]}.'
    )
    return Finding("note", "respelt", message)


def lead(change: Change) -> str:
    """Where the change is and, unless it is a replacement, of what kind."""
    where = change.where or "block"
    return where if change.kind == "changed" else f"{where} {change.kind}"


def _heading(remark: Erratum) -> str:
    if remark.component and remark.mark_kind != "question":
        return sentence(credit(remark))
    where = ", ".join(remark.at[1:])
    return REMARKS[remark.mark_kind] + (f" ({where})" if where else "")


def shown(text: str | None) -> str:
    return text or "(empty)"


def _chance(share: Fraction) -> str:
    return f"{share} ({float(share):.1%})" if 0 < share < 1 else str(share)


def credit(erratum: Erratum) -> str:
    """Whose authority an entry has."""
    return ", ".join(filter(None, (erratum.authority_name, erratum.source, erratum.date)))


def _grounds(diff: Diff, erratum: Erratum) -> str:
    """An entry's authority, and its reason."""
    return ": ".join(filter(None, (credit(erratum), diff.reason(erratum))))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_text(diff: Diff, style: Style = lambda text, _: text) -> str:
    lines = []
    for section in diff.sections():
        lines.append(style(section.title, "title"))
        for change in section.changes:
            lines.append("  " + _change_text(change, style).replace("\n", "\n      "))
            for erratum in change.errata:
                lines.append(style(f"    {_grounds(diff, erratum)}", "quiet"))
        lines += (line for effect in section.effects for line in _effect_text(effect))
        for remark in section.remarks:
            lines.append(f"  {_heading(remark)}: {diff.reason(remark)}")
        lines.append("")
    return "\n".join([*lines, _summary(diff), ""])


def _change_text(change: Change, style: Style) -> str:
    if change.words:
        parts = []
        for stretch in change.words:
            opening, closing = _BRACKETS[stretch.kind]
            words = stretch.between(opening, stretch.text, closing)
            parts.append(words if stretch.kind == "same" else style(words, stretch.kind))
        return f"{lead(change)}: {''.join(parts).strip()}"
    sides = (("removed", change.was), ("added", change.now))
    both = [style(shown(text), kind) for kind, text in sides if text is not None]
    return f"{lead(change)}: {' → '.join(both)}"


def _effect_text(effect: Effect) -> Iterator[str]:
    yield f"  Chances{', ' * bool(effect.situation)}{effect.situation}:"
    rows = [(shown(result), _chance(was), _chance(now)) for result, was, now in effect.shifts]
    name, before = (min(max(len(row[n]) for row in rows), 30) for n in (0, 1))
    yield from (f"    {result:<{name}}  {was:>{before}} → {now}" for result, was, now in rows)


def as_markdown(diff: Diff) -> str:
    parts = [f"# {_escaped(diff.new.title)}: changes", _summary(diff)]
    for section in diff.sections():
        items = []
        for change in section.changes:
            items.append(f"- {_escaped(sentence(lead(change)))}: {_change_markdown(change)}")
            for erratum in change.errata:
                items.append(f"  - {_escaped(sentence(_grounds(diff, erratum)))}")
        for remark in section.remarks:
            items.append(f"- **{_escaped(_heading(remark))}:** {_escaped(diff.reason(remark))}")
        parts += [f"## {_escaped(section.title)}", "\n".join(items)]
        rows = [
            " | ".join(map(_escaped, (e.situation or "any roll", shown(r), _chance(a), _chance(b))))
            for e in section.effects
            for r, a, b in e.shifts
        ]
        if rows:
            header = ["Situation | Result | Before | After", "--- | --- | --- | ---"]
            parts.append("\n".join(f"| {row} |" for row in (*header, *rows)))
    return "\n\n".join(parts) + "\n"


def _escaped(text: str) -> str:
    """On one line, and with nothing that Markdown would take for markup."""
    line = "; ".join(filter(None, text.split("\n")))
    return re.sub(r"[\\`*_~|\[\]]|<(?=[A-Za-z/!?])|&(?=#?\w+;)", r"\\\g<0>", line)


def _change_markdown(change: Change) -> str:
    if change.words:
        marked = (
            stretch.between(_MARKS[stretch.kind], _escaped(stretch.text), _MARKS[stretch.kind])
            for stretch in change.words
        )
        return "".join(marked).strip()
    sides = (("removed", change.was), ("added", change.now))
    return " → ".join(
        _MARKS[kind] + _escaped(shown(text)) + _MARKS[kind]
        for kind, text in sides
        if text is not None
    )


def as_json(diff: Diff) -> dict[str, object]:
    return {
        "changes": [_change_json(change) for change in diff.changes],
        "effects": [
            {
                "table": effect.table,
                "situation": effect.situation,
                "before": {result: str(share) for result, share in effect.before.items()},
                "after": {result: str(share) for result, share in effect.after.items()},
            }
            for effect in diff.effects
        ],
        "remarks": [
            {"at": list(e.at), "kind": e.mark_kind, "component": e.component, **_about(e)}
            for e in diff.remarks
        ],
    }


def _change_json(change: Change) -> dict[str, object]:
    return {
        "at": list(change.at),
        "was": change.was,
        "now": change.now,
        "kind": change.kind,
        "words": [{"kind": stretch.kind, "text": stretch.text} for stretch in change.words],
        "errata": [_about(erratum) for erratum in change.errata],
    }


def _about(erratum: Erratum) -> dict[str, object]:
    return {key: getattr(erratum, key) for key in ("id", "authority", "source", "date", "why")}


def as_errata(
    diff: Diff, *, why: str | None = None, source: str | None = None, date: str | None = None
) -> str:
    """Entries to follow the old pack's own. With a `source` they are official.

    What is not given is taken from the new pack's own entry behind a change, if it has one.
    """
    today = read_date(datetime.date.today())
    usual = {"authority": "editorial", "date": today, "why": f"As in {diff.new.id}."}
    given = {"authority": source and "official", "source": source, "why": why}
    given["date"] = date and read_date(date)
    entries = []
    for entry, behind in entries_between(diff):
        own = {key: getattr(behind, key) for key in _GROUNDS} if behind else usual
        grounds = {key: given[key] or own.get(key) for key in _GROUNDS}
        silent = {"print": False} if behind and not behind.print else {}
        entries.append(entry | {key: text for key, text in grounds.items() if text} | silent)
    # The blank line keeps them whole when they are appended to a file with no last line end.
    return f"\n{text}" if (text := entries_yaml([*entries, *remarks_of(diff)])) else ""


def files_to_copy(diff: Diff) -> Iterator[Finding]:
    """A warning for each picture and font that the old pack lacks, or has in an older form."""
    new, main = diff.new, diff.old.file
    faults = [*front_faults(new.front, [block.id for block in new.blocks], main)]
    faults += (fault for b in new.blocks for fault in block_faults(b.but(reading=None), main))
    mend = f"Copy it from {new.id}, or {diff.old.id} will not open with these entries."
    for fault in faults:
        if fault.code in ("no-file", "outside-pack"):
            yield warning(fault.code, f"for {diff.old.id}, {fault.message}", fault.place, mend)
    for change in diff.changes:
        if change.found.is_redrawn:
            message = f'the picture "{change.at[-1]}" was redrawn, which no entry can say.'
            yield warning("redrawn", message, mend=f"Copy it from {new.id}.")
