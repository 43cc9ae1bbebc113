"""What each item of a list comes to for a pack: sure entries, or its likely block and the doubt."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from aidgen.checks.bands import scale_findings
from aidgen.errata.apply import apply_errata
from aidgen.errata.draft import Entry, as_erratum
from aidgen.findings import AidgenError
from aidgen.intake.markup import STRUCK, escaped
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT
from aidgen.model.table import table_of
from aidgen.published import names
from aidgen.published.claims import Claim, claim_of, clauses, masked
from aidgen.published.items import RULE, Item
from aidgen.published.spots import CHANGING, Fit, already, fit
from aidgen.resolution.layout import layout_of

State = Literal["sure", "unsure", "agreed", "entered", "dismissed"]

# Words that make an item less than a plain correction.
_HEDGE = re.compile(
    r"(?i)\?|\b(?:optional(?:ly)?|variants?|scenarios?|examples?|house rules?|unofficial|proposed|suggest\w*"
    r"|perhaps|probably|possibly|maybe|might|think|rumou?r\w*|unconfirmed|experimental"
    r"|(?:may|could) (?:well )?(?:be|have been)(?! \w+ed\b)|checking|pending|tentativ\w+|unsure"
    r"|withdrawn|retracted|rescinded|ignore|disregard"
    r"|(?:do|does|should)(?: not|n['’]t) (?:change|be|read))\b"
)
_ORDER = re.compile(
    r"(?i)\b(?:should|must|add|insert|delete|remove|replace|change|also|too|likewise|same|only"
    r"|except|unless|if)\b|(?<![\d.])(?<!page )(?<!item )(?<!rule )\b\d{1,3}\b(?!\.\d)"
)

_RETRACTS = (
    r"(?i)\b(?:withdraw|retract|rescind|ignore|disregard|cancel|supersede|overrid|mistake|wrong)"
)


@dataclass(frozen=True)
class Proposal:
    """What to do about one item.

    | `state` | |
    |---|---|
    | `sure` | Its `entries` can be accepted as they are |
    | `unsure` | `doubt` says why. Any `entries` are a guess, for a person to judge |
    | `agreed` | The card has what it asks for |
    | `entered`, `dismissed` | It was decided before |

    `block` is the id of its likely block. `component` is where on the slip it would go instead.
    """

    item: Item
    state: State
    block: str | None = None
    component: str = "rules"
    entries: tuple[Entry, ...] = ()
    doubt: str | None = None


def propose(original: Pack, items: Sequence[Item]) -> list[Proposal]:
    """Each item against the pack as the sure ones before it leave it."""
    held: dict[Item, str] = dict(_retracted(items))
    while True:
        proposals, contested = _proposed(original, items, held)
        if contested.keys() <= held.keys():
            return proposals
        held = contested | held


def _retracted(items: Sequence[Item]) -> Iterator[tuple[Item, str]]:
    for later in items:
        cited = re.findall(r"(?i)(?:\b(?:items?|erratum|number|no\.) #?|#)(\d+)", later.text)
        if re.search(_RETRACTS, later.text):
            doubt = f'another item takes it back: "{later.text}"'
            yield from ((item, doubt) for item in items if item.number in cited and item != later)


def _proposed(
    original: Pack, items: Sequence[Item], held: dict[Item, str]
) -> tuple[list[Proposal], dict[Item, str]]:
    """The proposals, and the sure items that a later one turned out to contradict."""
    pack = apply_errata(original)
    history = [erratum for erratum in pack.errata if erratum.now is not None]
    decided = {str(e.item): e.kind == "dismissed" for e in original.errata if e.item}
    proposals: dict[str, Proposal] = {}
    contested: dict[Item, str] = {}
    for n, item in enumerate(items):
        if item.key in decided:
            proposals[item.key] = Proposal(item, "dismissed" if decided[item.key] else "entered")
            continue
        proposal, rivals = _read(pack, item, history)
        for rival in rivals:
            if rival.item in proposals and proposals[rival.item].state == "sure":
                contested[item] = proposal.doubt or ""
                contested[proposals[rival.item].item] = (
                    f'a later item has it otherwise: "{item.text}"'
                )
        doubt = held.get(item) or _outdated(proposal, history, items[n + 1 :])
        if doubt and proposal.state == "sure":
            proposal = replace(proposal, state="unsure", doubt=doubt)
        if proposal.state == "sure":
            cited = {"date": item.date, "item": item.key, "authority": "official"}
            try:
                errata = tuple(as_erratum(entry | cited) for entry in proposal.entries)
                pack = _changed(pack, errata)
                history += [erratum for erratum in errata if erratum.now is not None]
            except AidgenError as fault:
                doubt = f"after it, {fault.findings[0].message}"
                proposal = replace(proposal, state="unsure", doubt=doubt)
        proposals[item.key] = proposal
    return list(proposals.values()), contested


def _outdated(proposal: Proposal, history: Sequence[Erratum], later: Sequence[Item]) -> str | None:
    """An old value may agree only because something newer has put it there."""
    places = [tuple(entry["at"]) for entry in proposal.entries]
    date = proposal.item.date
    for erratum in history:
        if erratum.at in places and erratum.authority == "official":
            is_newer = date and erratum.date and erratum.date[: len(date)] > date
            if is_newer or any(item.key == erratum.item for item in later):
                return f'a newer entry has changed "{erratum.was}" to "{erratum.now}".'
    return None


def _changed(pack: Pack, errata: tuple[Erratum, ...]) -> Pack:
    """Raises `AidgenError` if they do not fit, or leave a roll with no row or with two."""
    after = apply_errata(replace(pack, errata=errata))
    for old, new in zip(pack.blocks, after.blocks, strict=True):
        tables = [table_of(block) for block in (old, new) if old is not new]
        faults = [list(scale_findings(layout_of(table))) for table in tables if table]
        if faults and len(faults[1]) > len(faults[0]):
            raise AidgenError(faults[1][-1])
    return after


@dataclass(frozen=True)
class _Scope:
    """The blocks that an item is said to be about, or the table that the pack does not have."""

    blocks: tuple[Block, ...] = ()
    missing: str | None = None


def _narrowed(scope: _Scope, naming: names.Naming) -> _Scope:
    """A table's name rules out what was named before it. "Road:" may be a row of that as well."""
    if naming.charts:
        return _Scope(naming.blocks, None if naming.blocks else naming.charts[0])
    if scope.missing:
        return scope
    return _Scope(tuple({block.id: block for block in naming.blocks + scope.blocks}.values()))


def _component(titles: Sequence[str]) -> str | None:
    """The counters or the map, if the nearest title that says anything of the kind names them."""
    for title in reversed(titles):
        if component := names.component_named(title):
            return None if component == "rules" else component
        if names.is_card(title):
            break
    return None


def _read(pack: Pack, item: Item, history: Sequence[Erratum]) -> tuple[Proposal, list[Erratum]]:
    """The item's proposal, and the earlier entries that it contradicts."""
    lead, _ = names.lead_of(item.text)
    component = _component([*item.headings, *reversed(lead.split(","))])
    own = names.named_in(pack, item.text)
    # A rule's number shows that the section has ended, though no heading said so.
    if component and not (own.blocks and own.charts) and not re.match(rf"\W?{RULE}", item.text):
        return Proposal(item, "sure", None, component, (remark(item, None, component),)), []

    scope, context = _Scope(), list[str]()
    for heading in item.headings:
        naming = names.named_in(pack, heading, title=True)
        scope, context = _narrowed(scope, naming), [naming.rest, *context]
    changes: list[_Change] = []
    asides: list[str] = []
    reasons, introduced = [""], ""
    said = clauses(item.text)
    for clause in said:
        lead, words = names.lead_of(clause)
        leading = names.named_in(pack, lead, title=True)
        scope = _narrowed(scope, leading)
        claim = claim_of(words)
        is_title = not (claim or changes) and _is_place(words) and clause != said[-1]
        naming = names.named_in(pack, claim.where if claim else words, title=is_title)
        scope = _narrowed(scope, naming)
        where = f"{introduced} {leading.rest}, {naming.rest}"
        introduced = where if is_title else ""
        if claim:
            reasons += [""] * bool(changes)
            claim = replace(claim, where=where)
            changes.append(_change(pack, scope, claim, context, history, item.date))
        elif not is_title and (not changes or _ORDER.search(naming.rest)):
            asides.append(words)
        reasons[-1] += f" {words}"
        context = [where, *context]

    found = next((change.block for change in changes if change.block), None)
    likely = found or next(iter(scope.blocks), None)
    likely = likely or names.likeliest(pack, " ".join([*item.headings[-1:], item.text]))
    entries = tuple(
        entry | _why(words)
        for change, words in zip(changes, reasons, strict=False)
        for entry in change.entries
    )
    if any(change.doubt and not change.entries for change in changes):
        entries = ()  # to accept only some of its changes would lose the rest
    doubt = next(_doubts(item, changes, asides), None)
    state: State = "unsure" if doubt else "sure" if entries else "agreed"
    block = str(likely.id) if likely else None
    proposal = Proposal(item, state, block, names.component_mentioned(item.text), entries, doubt)
    return proposal, [change.rival for change in changes if change.rival]


def _is_place(sentence: str) -> bool:
    """Whether it only says where: "Page 7, Supply." or "There is a typo in row 3."."""
    is_fault = re.search(r"(?i)\b(?:typo|errors?|wrong|misprint\w*|mistake|incorrect)\b", sentence)
    is_name = len(sentence.split()) < 7 and not re.search(r"\b(?:is|are|add)\b", sentence, re.I)
    return bool(is_fault) or is_name


def _why(words: str) -> Entry:
    """The card prints a change's old and new value itself, so words that add nothing are left."""
    words = words.strip(" ;,")
    if not set(names.stems(re.sub(r'"x*\.?"', "", masked(words)))) - CHANGING:
        return {}
    words = words[0].upper() + words[1:] if words.split()[0].islower() else words
    return {"why": escaped(words + "." * (words.rstrip('"”)')[-1] not in ".!?"))}


@dataclass(frozen=True)
class _Change:
    """One claim, settled. With no entries and no doubt, the card has it already."""

    block: Block | None
    entries: tuple[Entry, ...] = ()
    doubt: str | None = None
    rival: Erratum | None = None


def _doubts(item: Item, changes: Sequence[_Change], asides: Sequence[str]) -> Iterator[str]:
    if item.text.endswith("?") or re.match(r"Q\w*[:.)] ", item.text):
        yield "it is a question and its answer."
    if not changes:
        yield "it names no value to change."
    yield from (change.doubt for change in changes if change.doubt)
    if any(entry.get("now") == entry["was"] for change in changes for entry in change.entries):
        yield "its old and its new value are the same."
    if hedge := _HEDGE.search(masked(" ".join([*item.headings, item.text]))):
        yield f'it may not hold in every game: it says "{hedge[0]}".'
    if STRUCK in item.text:
        yield "some of it is struck out."
    yield from (f'it also says "{aside}"' for aside in asides)


def _change(
    pack: Pack,
    scope: _Scope,
    claim: Claim,
    context: Sequence[str],
    history: Sequence[Erratum],
    date: str | None,
) -> _Change:
    blocks = scope.blocks or pack.blocks
    fits = [(block, fit(pack, block, claim, context)) for block in blocks]
    sure = [(block, found) for block, found in fits if found.agrees and not found.doubt]
    if len(sure) > 1:
        return _Change(sure[0][0], doubt=f"it fits {' and '.join(b.title for b, _ in sure)} alike.")
    if scope.missing:
        doubt = f'the pack has no "{scope.missing}".'
        return _Change(sure[0][0], sure[0][1].entries, doubt) if sure else _Change(None, (), doubt)
    for block, found in sure:
        is_named = scope.blocks or found.evident
        return _Change(block, found.entries, None if is_named else "it does not name its table.")
    for block in blocks:
        if (turned := already(pack, block, claim, context)) and (scope.blocks or turned.evident):
            return _Change(block)
    if not scope.blocks:
        likely = names.likeliest(pack, claim.where)
        fits = [(block, found) for block, found in fits if block is likely]
    if not fits:
        return _Change(None, doubt="its old value was not found on the card.")
    block, found = max(fits, key=lambda pair: (pair[1].agrees, bool(pair[1].entries)))
    return _overriding(pack, block, claim, context, found, history, date)


def _overriding(
    pack: Pack,
    block: Block,
    claim: Claim,
    context: Sequence[str],
    found: Fit,
    history: Sequence[Erratum],
    date: str | None,
) -> _Change:
    """An item may quote the card as it was printed, before another entry changed that place."""
    places = [tuple(entry["at"]) for entry in found.entries]
    earlier = [erratum for erratum in history if [erratum.at] == places]
    if found.agrees or not earlier:
        return _Change(block, found.entries, found.doubt)
    undone = [
        as_erratum({"at": erratum.at, "was": erratum.now, "now": erratum.was})
        for erratum in reversed(earlier)
    ]
    rival = earlier[-1]
    is_later = rival.authority != "official" or (date or "") > (rival.date or "")
    with suppress(AidgenError):
        printed = apply_errata(replace(pack, errata=tuple(undone)))
        then = fit(printed, printed.block(block.id), claim, context)
        if then.agrees and not then.doubt and [tuple(e["at"]) for e in then.entries] == places:
            entries = (then.entries[0] | {"was": str(rival.now)},)
            if is_later and then.entries[0]["was"] == rival.was:
                return _Change(block, entries)
            doubt = f'another entry has changed "{rival.was}" to "{rival.now}".'
            return _Change(block, found.entries, doubt, rival)
    return _Change(block, found.entries, found.doubt, rival)


def reason(item: Item) -> Entry:
    """The item's words as the `why` of a change."""
    return _why(names.lead_of(item.text)[1])


def remark(item: Item, block: str | None, component: str | None) -> Entry:
    """The item's own words, as a clarification of a block or as a line of the slip."""
    lead, rest = names.lead_of(item.text)
    words = rest if component and names.component_named(lead) == component else item.text
    about = {"at": [block]} if block else {"at": [FRONT], "component": component}
    return about | {"kind": "clarification", "why": escaped(words)}
