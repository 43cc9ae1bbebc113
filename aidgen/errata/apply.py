"""Applying the errata that count, in order, each to the pack as those before it left it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from aidgen.errata.about import Step, abouts
from aidgen.errata.addresses import STALE, bracketed, locate
from aidgen.errata.operations import apply_at, apply_one, mark_of, target
from aidgen.errata.quotes import holding, mentions, stale, texts_at
from aidgen.findings import AidgenError, Finding, error, raise_errors, suggest, warning
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, Part, root, worded
from aidgen.model.text import Text
from aidgen.notation import NotationError
from aidgen.notation.dates import parse_date
from aidgen.pack.consistency import block_faults, duplicates, front_faults

# Looking for the entry that another conflicts with takes a trial for each: of this many of the
# nearest, and for this many refusals.
MOST_TRIED = 50
MOST_EXPLAINED = 10


@dataclass(frozen=True)
class Refusal:
    """An entry that did not fit, and the pack that it was tried on."""

    erratum: Erratum
    pack: Pack
    findings: tuple[Finding, ...]


def apply_errata(pack: Pack, *, house_rules: bool = False, until: str | None = None) -> Pack:
    """The corrected edition, whose `errata` are the entries in force.

    Each text that an entry changes or asks about carries its mark.
    """
    corrected, refusals = apply_what_fits(pack, house_rules=house_rules, until=until)
    raise_errors(finding for refusal in refusals for finding in refusal.findings)
    return corrected


def apply_what_fits(
    pack: Pack, *, house_rules: bool = False, until: str | None = None
) -> tuple[Pack, list[Refusal]]:
    """The corrected edition less the entries that do not fit, and those entries."""
    until = None if until is None else read_date(until)
    reasons = [(e, left_out(e, house_rules=house_rules, until=until)) for e in pack.errata]
    original = pack.original or pack
    steps: list[Step] = []
    refusals: list[Refusal] = []
    for n, (erratum, reason) in enumerate(reasons):
        if reason:
            continue
        try:
            _check_settles(erratum, pack.errata[:n])
            part = target(pack, erratum)
            _refuse_repeat(part, erratum, steps)
            steps.append(Step(erratum, part, pack, apply_at(part, erratum)))
            pack = steps[-1].after
        except AidgenError as fault:
            waiting = [(e, why) for e, why in reversed(reasons[:n]) if why]
            waiting += [(e, "comes later in the file") for e, _ in reasons[n + 1 :]]
            found = fault.findings
            if len(refusals) < MOST_EXPLAINED:
                found = tuple(_explained(one, pack, erratum, steps, waiting) for one in found)
            refusals.append(Refusal(erratum, pack, found))
    refusals += _unsound(pack, steps)
    errata = _standing(pack, steps)
    warnings = tuple(dict.fromkeys([*pack.warnings, *_uncited(errata), *_ambiguous(steps)]))
    corrected = replace(
        pack, errata=errata, edition="corrected", warnings=warnings, until=until, original=original
    )
    return corrected, refusals


def read_date(text: object) -> str:
    """A date that was given as an option."""
    try:
        return parse_date(str(text))
    except NotationError as fault:
        raise AidgenError(error("option", str(fault), mend=fault.mend)) from None


def left_out(erratum: Erratum, *, house_rules: bool, until: str | None) -> str | None:
    """Why the entry does not count, if it does not. A month or a year counts as all of it."""
    if erratum.kind == "dismissed":
        return "was dismissed"
    if erratum.authority == "house" and not house_rules:
        return "is a house rule"
    if until and erratum.date and erratum.date[: len(until)] > until:
        return f"is dated after {until}"
    return None


# Entries that do not fit


def _check_settles(erratum: Erratum, earlier: Sequence[Erratum]) -> None:
    names = [other.id for other in earlier if other.id and not other.operation]
    for name in erratum.settles:
        if name not in names:
            message = f'there is no question or assumption "{name}" before this entry.'
            raise AidgenError(error("bad-value", message, name.place, suggest(name, names)))


def _refuse_repeat(part: Part, erratum: Erratum, earlier: Sequence[Step]) -> None:
    """A phrase that still stands in its own correction would otherwise be corrected twice."""
    for other in (step.erratum for step in earlier) if erratum.now else ():
        same = (other.now, other.was, other.at) == (erratum.now, erratum.was, erratum.at)
        if same and part.text.marks[-1:] == (mark_of(other),):
            raise stale(erratum, f"this entry repeats {_other(other)}.", "Take one of the two out.")


def _explained(
    finding: Finding,
    pack: Pack,
    erratum: Erratum,
    earlier: Sequence[Step],
    waiting: Sequence[tuple[Erratum, str]],
) -> Finding:
    """`waiting` are the entries that have not been applied, each with the reason."""
    if finding.code != STALE:
        return finding
    own = (erratum.at[0], FRONT)
    near = [step for step in earlier if step.erratum.operation and step.erratum.at[0] in own]
    for step in reversed(near[-MOST_TRIED:]):
        if fits(step.before, erratum):
            message = f"this entry conflicts with {_other(step.erratum)}: {finding.message}"
            mend = "Take one of the two out, or write this one against what that one leaves."
            return replace(finding, message=message, mend=mend)
    others = [pair for pair in waiting if pair[0].operation and pair[0].at[0] in own]
    for other, reason in others[:MOST_TRIED]:
        if fits(pack, other, erratum):
            message = f"this entry builds on {_other(other)}, which {reason}: {finding.message}"
            mend = "Put it after that entry, with the same authority and no earlier date."
            return replace(finding, message=message, mend=mend)
    with suppress(AidgenError):
        for mention in mentions(texts_at(locate(pack, erratum), None), erratum.was or ""):
            for value in mention.values.values() if mention.typed != erratum.was else ():
                mend = f"The {value.text} is a named value, at {bracketed(value.address)}."
                return replace(finding, mend=mend)
    return finding


def _other(erratum: Erratum) -> str:
    name = "the entry" if not erratum.id or erratum.id.isdigit() else f'"{erratum.id}"'
    return f"{name} on line {erratum.place.line}" if erratum.place.line else name


def fits(pack: Pack, *errata: Erratum) -> bool:
    try:
        for erratum in errata:
            pack = apply_one(pack, erratum)
    except AidgenError:
        return False
    return True


def _unsound(pack: Pack, steps: Sequence[Step]) -> Iterator[Refusal]:
    """The errata must leave the pack as sound as the loader wants it, if not at every step."""
    changes = [step for step in steps if step.erratum.operation]
    original = {id(block) for block in changes[0].before.blocks} if changes else None
    for fault in _faults(pack, original) if original else ():
        # The entry to blame is the last one before which the pack did not have this fault.
        step = next(
            (s for s in reversed(changes) if fault not in _faults(s.before, original)), None
        )
        if step:
            erratum = step.erratum
            place = erratum.change_place
            yield Refusal(erratum, step.before, (replace(fault, place=place),))


def _faults(pack: Pack, known: set[int] | None) -> list[Finding]:
    ids = [block.id for block in pack.blocks]
    changed = [block for block in pack.blocks if id(block) not in (known or ())]
    faults = [fault for block in changed for fault in block_faults(block, pack.file)]
    faults += [*duplicates(ids, "block"), *front_faults(pack.front, ids, pack.file)]
    if not ids:
        faults.append(error("missing-key", "this leaves the pack no block.", mend="Keep one."))
    return [fault for fault in faults if fault.severity == "error"]


# Entries that apply, but could be better written


def _uncited(errata: Sequence[Erratum]) -> Iterator[Finding]:
    for erratum in errata:
        if erratum.authority == "official" and not erratum.source:
            message = "this entry is official, but does not say where it was published."
            mend = 'Add "source: …", so that a reader can look it up.'
            yield Finding("note", "uncited", message, erratum.authority.place, mend, erratum.at)


def _ambiguous(steps: Sequence[Step]) -> Iterator[Finding]:
    """A change goes to the one text that has its `was` as typed, though others may print so."""
    for step in steps:
        erratum, at = step.erratum, step.part.address
        if erratum.operation and erratum.was and step.part.text and len(erratum.at) < len(at):
            found = mentions(texts_at(locate(step.before, erratum), erratum.was), erratum.was)
            if others := [bracketed(m.part.address) for m in found if m.part.address != at]:
                message = (
                    f'this entry changes {bracketed(at)}, but "{erratum.was}" is also printed '
                    f"in {', '.join(dict.fromkeys(others))}."
                )
                mend = 'Give "at" the full address of the one that is meant.'
                yield warning("ambiguous-erratum", message, erratum.was.place, mend, erratum.at)


# What is left to say once all are applied


def _standing(pack: Pack, steps: Sequence[Step]) -> tuple[Erratum, ...]:
    """The entries less the doubts that later ones have closed, each with what it is about."""
    closed = {name for step in steps for name in step.erratum.settles}
    ids = {FRONT, *(block.id for block in pack.blocks)}
    homes = {
        step.erratum.at[0]: step.erratum.now
        for step in steps
        if step.erratum.at[1:] == ("id",) and step.erratum.now in ids
    }
    kept = []
    for n, (step, about) in enumerate(zip(steps, abouts(steps), strict=True)):
        erratum = step.erratum
        block = erratum.at[0]
        if not erratum.operation:
            changed = any(s.erratum.operation and s.erratum.at[0] == block for s in steps[n:])
            gone = block not in ids and block not in homes
            if gone or erratum.id in closed or (changed and _is_overtaken(pack, step)):
                continue
        # Of a block that is gone, only its removal is left to tell.
        removes_block = len(step.after.blocks) < len(step.before.blocks)
        of_blocks = step.part.nearest(Block) or len(step.after.blocks) > len(step.before.blocks)
        if erratum.component or (about.block is None and of_blocks and not removes_block):
            erratum = erratum.but(print=False)
        if block not in ids:
            home = Text.at(homes.get(block) or FRONT, block.place)
            rest = erratum.at[1:] if block in homes else (Text("blocks"), *erratum.at)
            erratum = erratum.but(at=(home, *rest))
        kept.append(erratum.applied(about))
    return tuple(kept)


def _is_overtaken(pack: Pack, step: Step) -> bool:
    """Whether what a question was about has since been removed, or no longer reads as it did."""
    erratum = step.erratum
    mark = mark_of(erratum)
    marked = [part for part in worded(root(pack)) if mark in part.text.marks]
    if erratum.was is None:
        return not marked and step.part.slot is not None
    try:
        holding(marked or texts_at(locate(pack, erratum), erratum.was), erratum, erratum.was)
    except AidgenError:
        return True
    return False
