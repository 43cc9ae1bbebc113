"""What each item of a list comes to for a pack: sure entries, or its likely block and the doubt."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from aidgen.checks.bands import scale_findings
from aidgen.errata.apply import apply_errata
from aidgen.errata.draft import Entry
from aidgen.errata.operations import apply_one
from aidgen.findings import AidgenError, capitalised
from aidgen.intake.markup import STRUCK, escaped
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT
from aidgen.model.table import table_of
from aidgen.pack.validation import validated
from aidgen.published import names
from aidgen.published.claims import Claim, claim_of, clauses, masked
from aidgen.published.context import is_idle, spoken_of
from aidgen.published.fits import Fit, already, fit
from aidgen.published.items import NUMBERING, RULE, Item
from aidgen.resolution.layout import layout_of

State = Literal["sure", "unsure", "agreed", "entered", "dismissed"]

_CHANGING = frozenset(names.stems("change replace read delete word result entry"))

# The sentences that may follow a change and take nothing from it.
_HARMLESS = re.compile(
    r"(?i)(?:(?:this|it|that) (?:is|was) an? (?:misprint|typo|printing error)"
    r"|the (?:rules?|rule ?book) (?:is|are) (?:correct|right)"
    r"|(?:the rest|(?:all )?(?:the )?other (?:results|entries|values|costs)) (?:is|are) "
    r"(?:correct|unchanged)|sorry|our apologies)[.!]?"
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


def propose(original: Pack, items: Sequence[Item], title: str) -> list[Proposal]:
    """Each item against the pack as the sure ones before it leave it."""
    pack = apply_errata(original)
    decided = {str(e.item): e.kind == "dismissed" for e in original.errata if e.item}
    held = dict(spoken_of(items, title, original.title))
    # An item that a later one contradicts is held back, and all after it are read again.
    while True:
        reader = _Reader(pack, held)
        proposals = [
            Proposal(item, "dismissed" if decided[item.key] else "entered")
            if item.key in decided
            else reader.taken(item, items[n + 1 :])
            for n, item in enumerate(items)
        ]
        if reader.held == held:
            return proposals
        held = reader.held


@dataclass(frozen=True)
class _Scope:
    """The blocks that an item is said to be about, or the table that the pack does not have."""

    blocks: tuple[Block, ...] = ()
    missing: str | None = None

    def narrowed(self, naming: names.Naming) -> "_Scope":
        """A table's name rules out what was named before it. "Road:" may be a row of that too."""
        if naming.charts:
            return _Scope(naming.blocks, None if naming.blocks else naming.charts[0])
        if self.missing:
            return self
        return _Scope(tuple({block.id: block for block in naming.blocks + self.blocks}.values()))


@dataclass(frozen=True)
class _Change:
    """One claim, settled. With no entries and no doubt, the card has it already."""

    block: Block | None
    entries: tuple[Entry, ...] = ()
    doubt: str | None = None


class _Reader:
    """Reads items in turn, and corrects its pack by each that is sure.

    `held` has the doubt of each item that must not be sure, however well it fits.
    """

    def __init__(self, pack: Pack, held: Mapping[Item, str]) -> None:
        self.pack, self.index, self.held = pack, names.Index(pack), dict(held)
        self.history = [erratum for erratum in pack.errata if erratum.now is not None]
        self.sure: dict[str, Item] = {}

    def taken(self, item: Item, later: Sequence[Item]) -> Proposal:
        lead, _ = names.lead_of(item.text)
        component = _component([*item.headings, *reversed(lead.split(","))])
        component = component or _component([item.text.partition(". ")[0]])
        own = names.named_in(self.index, item.text)
        # A rule's number shows that the section has ended, though no heading said so.
        if component and not (own.blocks and own.charts) and not re.match(rf"\W?{RULE}", item.text):
            proposal = Proposal(item, "sure", None, component, (remark(item, None, component),))
            if is_idle(item) or "?" in masked(item.text):
                return replace(proposal, state="unsure", doubt="it may be no correction.")
            if (alone := self._read(replace(item, headings=()))).state == "sure":
                astray = f"it stands with the {component}, but fits the card."
                return replace(alone, item=item, state="unsure", component=component, doubt=astray)
        else:
            proposal = self._read(item)
        if proposal.state != "sure":
            return proposal
        doubt = self.held.get(item) or self._outdated(proposal, later) or self._apply(proposal)
        return replace(proposal, state="unsure", doubt=doubt) if doubt else proposal

    def _read(self, item: Item) -> Proposal:
        scope, context = _Scope(), list[str]()
        for heading in item.headings:
            naming = names.named_in(self.index, re.sub(NUMBERING, "", heading), title=True)
            scope, context = scope.narrowed(naming), [naming.rest, *context]
        changes: list[_Change] = []
        asides: list[str] = []
        reasons, where, said = [""], "", ""
        for clause in clauses(item.text):
            lead, words = names.lead_of(clause)
            leading = names.named_in(self.index, lead, title=True)
            claim = claim_of(words)
            # What comes before the first change must say where that is, as a lead does.
            is_title = not (claim or changes) and len(words.split()) < 7
            naming = names.named_in(self.index, claim.where if claim else words, title=is_title)
            scope = scope.narrowed(leading).narrowed(naming)
            where += f" {leading.rest}, {naming.rest}"
            said += f" {lead} ; {claim.said if claim else words}"
            if claim:
                reasons += [""] * bool(changes)
                claim = replace(
                    claim, where=where, said=said, headings=item.headings, game=self.pack.title
                )
                changes.append(self._change(item, scope, claim, context))
            elif changes and not _HARMLESS.fullmatch(clause):
                asides.append(clause)
            reasons[-1] += f" {words}"
            if changes:
                context, where, said = [where, *context], "", ""

        likely = [change.block for change in changes if change.block] or scope.blocks
        likely = likely or names.resembling(self.index, " ".join([*item.headings[-1:], item.text]))
        worded = zip(changes, reasons, strict=False)
        entries = tuple(entry | _why(words) for change, words in worded for entry in change.entries)
        if any(change.doubt and not change.entries for change in changes):
            entries = ()  # to accept only some of its changes would lose the rest
        doubt = next(_doubts(item, changes, asides), None)
        state: State = "unsure" if doubt else "sure" if entries else "agreed"
        block = str(likely[0].id) if likely else None
        return Proposal(item, state, block, names.component_mentioned(item.text), entries, doubt)

    def _change(self, item: Item, scope: _Scope, claim: Claim, context: Sequence[str]) -> _Change:
        blocks = likely = scope.blocks or names.resembling(self.index, claim.where)
        if not scope.blocks and claim.old:
            old = set(names.stems(claim.old.text))
            having = (b for b in self.index.blocks if old <= self.index.words[b.id])
            blocks = [*blocks, *(b for b in having if all(b is not other for other in blocks))]
        fits = [(block, fit(self.pack, block, claim, context)) for block in blocks]
        sure = [(block, found) for block, found in fits if found.agrees and not found.doubt]
        if len(sure) > 1:
            titles = " and ".join(block.title for block, _ in sure)
            return _Change(sure[0][0], doubt=f"it fits {titles} alike.")
        if scope.missing:
            block, found = next((pair for pair in fits if pair[1].agrees), (None, Fit()))
            return _Change(block, found.entries, f'the pack has no "{scope.missing}".')
        for block, found in sure:
            is_named = scope.blocks or found.evident
            return _Change(
                block, found.entries, None if is_named else "it does not name its table."
            )
        for block in blocks:
            turned = already(self.pack, block, claim, context)
            if turned and (scope.blocks or turned.evident):
                return _Change(block)
        if not scope.blocks:
            # That a block has the old value somewhere does not make it the likely one.
            fits = fits[:1] if likely else []
        if not fits:
            return _Change(None, doubt="its old value was not found on the card.")
        block, found = max(fits, key=lambda pair: (pair[1].agrees, bool(pair[1].entries)))
        if not found.agrees and (entry := self._overriding(item, block, claim, context, found)):
            return _Change(block, (entry,))
        if found.is_rough:
            return _Change(block, doubt="its old value was not found where it says.")
        return _Change(block, found.entries, found.doubt)

    def _overriding(
        self, item: Item, block: Block, claim: Claim, context: Sequence[str], found: Fit
    ) -> Entry | None:
        """An item may quote the card as it was printed, before another entry changed that place."""
        places = [tuple(entry["at"]) for entry in found.entries]
        earlier = [
            erratum
            for erratum in self.history
            # One text may have many figures, and a change of another is no rival.
            if [erratum.at] == places and _overlap(found.entries[0]["was"], str(erratum.now))
        ]
        if not earlier:
            return None
        rival = earlier[-1]
        if rival.authority != "official" or (item.date or "") > (rival.date or ""):
            with suppress(AidgenError):
                undone = validated(Erratum, {"at": rival.at, "was": rival.now, "now": rival.was})
                before = apply_one(self.pack, undone)
                then = fit(before, before.block(block.id), claim, context)
                quoted = [(tuple(entry["at"]), entry["was"]) for entry in then.entries]
                if then.agrees and not then.doubt and quoted == [(rival.at, rival.was)]:
                    return then.entries[0] | {"was": str(rival.now)}
        if other := self.sure.get(str(rival.item)):
            self.held[other] = f'another item has it otherwise: "{item.text}"'
            self.held[item] = f'another item has it otherwise: "{other.text}"'
        return None

    def _outdated(self, proposal: Proposal, later: Sequence[Item]) -> str | None:
        """An old value may agree only because something newer has put it there."""
        places = [tuple(entry["at"]) for entry in proposal.entries]
        date = proposal.item.date
        for erratum in self.history:
            if erratum.at in places and erratum.authority == "official":
                is_newer = date and erratum.date and erratum.date[: len(date)] > date
                if is_newer or any(item.key == erratum.item for item in later):
                    return f'a newer entry has changed "{erratum.was}" to "{erratum.now}".'
        return None

    def _apply(self, proposal: Proposal) -> str | None:
        """Gives the doubt instead, if its entries do not fit or would spoil a table's scale."""
        item = proposal.item
        cited = {"date": item.date, "item": item.key, "authority": "official"}
        try:
            errata = tuple(validated(Erratum, e | cited) for e in proposal.entries if "was" in e)
            after = apply_errata(replace(self.pack, errata=errata))
        except AidgenError as fault:
            return fault.findings[0].message
        for old, new in zip(self.pack.blocks, after.blocks, strict=True):
            tables = [table_of(block) for block in (old, new) if old is not new]
            faults = [list(scale_findings(layout_of(table))) for table in tables if table]
            if faults and len(faults[1]) > len(faults[0]):
                return f"after it, {faults[1][-1].message}"
        if errata:
            self.pack, self.index = after, names.Index(after)
            self.history += [erratum for erratum in errata if erratum.now is not None]
            self.sure[item.key] = item
        return None


def _overlap(words: str, others: str) -> bool:
    return words in others or others in words


def _component(titles: Sequence[str]) -> str | None:
    """The counters or the map, if the nearest title that says anything of the kind names them."""
    for title in reversed(titles):
        if component := names.component_named(title):
            return None if component == "rules" else component
        if names.is_card(title):
            break
    return None


def _doubts(item: Item, changes: Sequence[_Change], asides: Sequence[str]) -> Iterator[str]:
    if re.search("[?？]", masked(item.text)) or re.match(r"Q\w*[:.)] ", item.text):
        yield "it is a question and its answer."
    if not changes:
        yield "it names no value to change."
    yield from (change.doubt for change in changes if change.doubt)
    if any(entry.get("now") == entry["was"] for change in changes for entry in change.entries):
        yield "its old and its new value are the same."
    if STRUCK in item.text:
        yield "some of it is struck out."
    yield from (f'it also says "{aside}"' for aside in asides)


def _why(words: str) -> Entry:
    """The card prints a change's old and new value itself, so words that add nothing are left."""
    words = words.strip(" ;,")
    if not set(names.stems(re.sub(r'"x*\.?"', "", masked(words)))) - _CHANGING:
        return {}
    words = capitalised(words) if words.split()[0].islower() else words
    return {"why": escaped(words + "." * (words.rstrip('"”)')[-1] not in ".!?"))}


def reason(item: Item) -> Entry:
    """The item's words as the `why` of a change."""
    return _why(names.lead_of(item.text)[1])


def remark(item: Item, block: str | None, component: str | None) -> Entry:
    """The item's own words, as a clarification of a block or as a line of the slip."""
    lead, rest = names.lead_of(item.text)
    words = rest if component and names.component_named(lead) == component else item.text
    about = {"at": [block]} if block else {"at": [FRONT], "component": component}
    return about | {"kind": "clarification", "why": escaped(words)}
