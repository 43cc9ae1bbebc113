"""Deciding on the items of a published errata list."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from aidgen.api.amend import Amendment, add_entries
from aidgen.api.load import load_pack
from aidgen.errata.apply import read_date
from aidgen.errata.draft import Entry, drafted
from aidgen.files.paths import PathName
from aidgen.findings import AidgenError, Finding, Place, error, warning
from aidgen.intake.markup import escaped
from aidgen.intake.read.request import Request
from aidgen.intake.sources import read_document, read_pasted
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT
from aidgen.pack.find import find_pack
from aidgen.published.items import Item, split_list
from aidgen.published.proposals import Proposal, propose, reason, remark

_MOST_ITEMS = 2000


@dataclass(frozen=True)
class ErrataList:
    """A list, and the pack that it is for. Each decision is written to the pack's errata at once.

    One that does not fit raises `AidgenError`, and writes nothing. So that nothing is added twice,
    one on an item that is decided already does nothing.
    """

    pack: Path
    source: str
    authority: str
    items: tuple[Item, ...]
    warnings: tuple[Finding, ...] = ()
    title: str = ""

    def proposals(self) -> list[Proposal]:
        """One for each item, oldest first, for the pack as it is now."""
        return propose(load_pack(self.pack, edition="original"), self.items, self.title)

    def accept(self, *proposals: Proposal) -> Amendment:
        """Add the entries that were proposed."""
        entries = [entry for one in proposals for entry in self._cited(one.item, one.entries)]
        return add_entries(self.pack, lambda _: entries)

    def enter(self, proposal: Proposal, *changes: Mapping[str, Any]) -> Amendment:
        """Add the item as these changes. Each has the arguments of `amend`, from `block` on."""

        def draft(pack: Pack) -> list[Entry]:
            entries = [drafted(pack, **change) for change in changes]
            entries[:1] = [reason(proposal.item) | entry for entry in entries[:1]]
            return self._cited(proposal.item, entries)

        return add_entries(self.pack, draft)

    def keep(
        self, proposal: Proposal, *, block: str | None = None, component: str | None = None
    ) -> Amendment:
        """Add its words as a clarification: under a block, or for a component on the slip alone."""
        if block is None and component is None:
            block = proposal.block
        entry = remark(proposal.item, block, component or proposal.component)
        return add_entries(self.pack, lambda _: self._cited(proposal.item, [entry]))

    def dismiss(self, proposal: Proposal) -> Amendment:
        """Note that it is not wanted, in an entry that never prints."""
        item = proposal.item
        entry = {"at": [FRONT], "kind": "dismissed", "why": escaped(item.text), "print": False}
        return add_entries(self.pack, lambda _: self._cited(replace(item, date=None), [entry]))

    def _cited(self, item: Item, entries: Iterable[Entry]) -> list[Entry]:
        source = f"{self.source}, item {item.number}" if item.number else self.source
        cited = {"authority": self.authority, "source": source, "item": item.key}
        return [cited | ({"date": item.date} if item.date else {}) | entry for entry in entries]


def read_errata_list(
    pack: PathName,
    file: PathName | None = None,
    *,
    text: str | None = None,
    encoding: str | None = None,
    source: str | None = None,
    date: object = None,
    authority: str | None = None,
) -> ErrataList:
    """Read a list from a `file` of any format that can be imported, or from pasted `text`.

    Its entries cite `source`, or else the list's title. `date` is for the items that the list
    does not date. They are official, unless `authority` or the list's title says otherwise.
    """
    main = find_pack(pack)
    if (file is None) == (text is None):
        raise AidgenError(error("option", "give either a file or its text."))
    path = Path(file or "Errata list")
    document = (
        read_document(path, Request(encoding=encoding)) if text is None else read_pasted(text)
    )
    listing = split_list(document.parts)
    if not listing.items:
        raise AidgenError(error("empty", "this list has a title, but no items.", Place(path)))
    if len(listing.items) > _MOST_ITEMS:
        message = f"this list has more than {_MOST_ITEMS:,} items."
        raise AidgenError(error("too-large", message, Place(path), "Take it in parts."))
    undated = None if date is None else read_date(date)
    is_unofficial = re.search(r"(?i)\b(?:unofficial|proposed|fan|house)\b", listing.title)
    return ErrataList(
        main,
        source or listing.title or path.name,
        (authority or ("editorial" if is_unofficial else "official")).lower(),
        tuple(replace(item, date=item.date or undated) for item in listing.items),
        tuple(
            warning("left-out", message, Place(path, where.line))
            for where, message in document.skipped
        ),
        listing.title,
    )
