"""A comparison written out: for the terminal, a forum post, a script, or errata.yaml."""

import datetime
from collections.abc import Callable, Iterator
from fractions import Fraction

from aidgen.changes.effects import Effect
from aidgen.changes.entries import entries_between, remarks_of
from aidgen.changes.report import Change, Diff
from aidgen.compare.blocks import Pair
from aidgen.errata.apply import read_date
from aidgen.errata.written import entries_yaml
from aidgen.exporting import in_markdown
from aidgen.findings import Finding, capitalised, counted, warning
from aidgen.model.erratum import Erratum
from aidgen.model.slots import FRONT
from aidgen.pack.consistency import block_faults, front_faults

# Given a text and one of `title`, `removed`, `added` and `quiet`.
Style = Callable[[str, str], str]

_BRACKETS = {"removed": ("[-", "-]"), "added": ("{+", "+}"), "same": ("", "")}
_MARKS = {"removed": "~~", "added": "**", "same": ""}
CHANCES_HEADER = ("situation", "result", "before", "afterwards")
_GROUNDS = ("authority", "source", "date", "why")


def _summary(diff: Diff) -> str:
    def count(number: int, name: str) -> str:
        return diff.voice.label(f"one-{name}" if number == 1 else f"{name}s", count=number)

    questions = sum(remark.mark_kind == "question" for remark in diff.remarks)
    unsure = sum(not pair.sure for pair in diff.pairs)
    said = [count(len(diff.changes), "change") if diff.changes else diff.voice.label("no-changes")]
    said += (count(n, name) for n, name in ((questions, "question"), (unsure, "doubt")) if n)
    return ", ".join(said) + "."


def unsure_notes(diff: Diff) -> Iterator[Finding]:
    for pair in diff.pairs:
        if not pair.sure:
            old, new = pair.old.id, pair.new.id
            message = f"{old} was compared with {new} of {diff.new.id}, on a guess"
            message += f": {pair.rival.id} is about as like." if pair.rival else "."
            mend = (
                f"Settle it with --pair {old}={new}, or with another id after the =, "
                "or with none if the table is gone."
            )
            yield Finding("note", "unsure-pair", message, old.place, mend, (str(old),))


def unsure_words(diff: Diff, pair: Pair) -> str:
    was, now = (diff.voice.text(block.title) for block in (pair.old, pair.new))
    return diff.voice.label("unsure-pair", old=was, new=now)


def respelt_note(diff: Diff) -> Finding:
    first = diff.respelt[0]
    message = (
        f"not counted: {counted(len(diff.respelt), 'cell')} with the same meaning in other "
        f'characters, as "{first.now}" for "{first.was}" in {first.at[0]}.'
    )
    return Finding("note", "respelt", message)


def lead(diff: Diff, change: Change) -> str:
    """Where the change is and, unless it is a replacement, of what kind."""
    where = change.where or diff.voice.part("block")
    return where if change.kind == "changed" else diff.voice.label(f"is-{change.kind}", part=where)


def kind_of(diff: Diff, remark: Erratum) -> str:
    """What opens a remark: its kind or, for a correction to another component, its authority."""
    if remark.component and remark.mark_kind != "question":
        return capitalised(credit(diff, remark))
    return diff.voice.label(remark.mark_kind).rstrip(".。")


def heading(diff: Diff, remark: Erratum) -> str:
    where = place_of(diff, remark)
    return kind_of(diff, remark) + (f" ({where})" if where else "")


def place_of(diff: Diff, remark: Erratum, first: int = 1) -> str:
    """A remark's address from this part on, with the table's labels as they print."""
    block = diff.new.find_block(remark.about.block or FRONT)
    cells = block.grid.cells() if block and block.grid else ()
    printed = {str(cell.text): diff.voice.text(cell.text) for cell in cells}
    word = diff.voice.key if diff.voice.translates else str
    return ", ".join(printed.get(part) or word(part) for part in remark.at[first:])


def shown(diff: Diff, text: str | None) -> str:
    return text or diff.voice.label("empty")


def chance(share: Fraction) -> str:
    return f"{share} ({float(share):.1%})" if 0 < share < 1 else str(share)


def credit(diff: Diff, erratum: Erratum) -> str:
    """Whose authority an entry has."""
    authority, source = diff.voice.label(f"by-{erratum.authority}"), erratum.source or ""
    return ", ".join(filter(None, (authority, diff.voice.text(source), erratum.date)))


def grounds(diff: Diff, erratum: Erratum) -> str:
    """An entry's authority, and its reason."""
    return ": ".join(filter(None, (credit(diff, erratum), diff.reason(erratum))))


def as_text(diff: Diff, style: Style = lambda text, _: text) -> str:
    lines = []
    for section in diff.sections():
        lines.append(style(section.title, "title"))
        for pair in section.unsure:
            lines.append(f"  {unsure_words(diff, pair)} (--pair {pair.old.id}={pair.new.id})")
        for change in section.changes:
            lines.append("  " + _change_text(diff, change, style).replace("\n", "\n      "))
            for erratum in change.errata:
                lines.append(style(f"    {grounds(diff, erratum)}", "quiet"))
        lines += (line for effect in section.effects for line in _effect_text(diff, effect))
        for remark in section.remarks:
            lines.append(f"  {heading(diff, remark)}: {diff.reason(remark)}")
        lines.append("")
    return "\n".join([*lines, _summary(diff), ""])


def _change_text(diff: Diff, change: Change, style: Style) -> str:
    if change.words:
        parts = []
        for stretch in change.words:
            opening, closing = _BRACKETS[stretch.kind]
            words = stretch.between(opening, stretch.text, closing)
            parts.append(words if stretch.kind == "same" else style(words, stretch.kind))
        return f"{lead(diff, change)}: {''.join(parts).strip()}"
    sides = (("removed", change.was), ("added", change.now))
    both = [style(shown(diff, text), kind) for kind, text in sides if text is not None]
    return f"{lead(diff, change)}: {' → '.join(both)}"


def _effect_text(diff: Diff, effect: Effect) -> Iterator[str]:
    yield f"  {diff.voice.label('chances')}{', ' * bool(effect.situation)}{effect.situation}:"
    rows = [(shown(diff, result), chance(was), chance(now)) for result, was, now in effect.shifts]
    name, before = (min(max(len(row[n]) for row in rows), 30) for n in (0, 1))
    yield from (f"    {result:<{name}}  {was:>{before}} → {now}" for result, was, now in rows)


def as_markdown(diff: Diff) -> str:
    label = diff.voice.label
    parts = [f"# {_escaped(label('changes-to', title=diff.new.title))}", _summary(diff)]
    for section in diff.sections():
        items = [f"- *{_escaped(unsure_words(diff, pair))}*" for pair in section.unsure]
        for change in section.changes:
            items.append(
                f"- {_escaped(capitalised(lead(diff, change)))}: {_change_markdown(diff, change)}"
            )
            for erratum in change.errata:
                items.append(f"  - {_escaped(capitalised(grounds(diff, erratum)))}")
        for remark in section.remarks:
            items.append(
                f"- **{_escaped(heading(diff, remark))}:** {_escaped(diff.reason(remark))}"
            )
        parts += [f"## {_escaped(section.title)}", "\n".join(items)]
        rows = [
            " | ".join(map(_escaped, (*situation(diff, e, r), chance(a), chance(b))))
            for e in section.effects
            for r, a, b in e.shifts
        ]
        if rows:
            header = [" | ".join(map(label, CHANCES_HEADER)), "--- | --- | --- | ---"]
            parts.append("\n".join(f"| {row} |" for row in (*header, *rows)))
    return "\n\n".join(parts) + "\n"


def situation(diff: Diff, effect: Effect, result: str) -> tuple[str, str]:
    return effect.situation or diff.voice.label("any-roll"), shown(diff, result)


def _escaped(text: str) -> str:
    return in_markdown("; ".join(filter(None, text.split("\n"))), alone=False)


def _change_markdown(diff: Diff, change: Change) -> str:
    if change.words:
        marked = (
            stretch.between(_MARKS[stretch.kind], _escaped(stretch.text), _MARKS[stretch.kind])
            for stretch in change.words
        )
        return "".join(marked).strip()
    sides = (("removed", change.was), ("added", change.now))
    return " → ".join(
        _MARKS[kind] + _escaped(shown(diff, text)) + _MARKS[kind]
        for kind, text in sides
        if text is not None
    )


def as_json(diff: Diff) -> dict[str, object]:
    return {
        "changes": [_change_json(diff, change) for change in diff.changes],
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
            {"at": list(e.at), "kind": e.mark_kind, "component": e.component, **_about(diff, e)}
            for e in diff.remarks
        ],
        "pairs": [{"old": p.old.id, "new": p.new.id, "sure": p.sure} for p in diff.pairs],
    }


def _change_json(diff: Diff, change: Change) -> dict[str, object]:
    return {
        "at": list(change.at),
        "was": change.was,
        "now": change.now,
        "kind": change.kind,
        "words": [{"kind": stretch.kind, "text": stretch.text} for stretch in change.words],
        "errata": [_about(diff, erratum) for erratum in change.errata],
    }


def _about(diff: Diff, erratum: Erratum) -> dict[str, object]:
    about = {key: getattr(erratum, key) for key in ("id", "authority", "source", "date", "why")}
    if diff.voice.translates:
        about["source"] = diff.voice.shown(erratum.source)
        about["why"] = erratum.why and diff.reason(erratum)
    return about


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
        stated = {key: given[key] or own.get(key) for key in _GROUNDS}
        silent = {"print": False} if behind and not behind.print else {}
        entries.append(entry | {key: text for key, text in stated.items() if text} | silent)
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
