"""The pack's errata, clarifications and open questions, as a list to add to and take from."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from aidgen.api import amend
from aidgen.compare.charts import printed
from aidgen.editor.calls import changes, reads
from aidgen.editor.screens.errata.places import Change, in_turn, title_of, where
from aidgen.editor.shelf import OpenPack
from aidgen.errata.addresses import parts_at
from aidgen.errata.apply import apply_what_fits
from aidgen.errata.draft import drafted
from aidgen.errata.written import said
from aidgen.findings import Address, AidgenError, Finding, error
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT

Remark = Literal["question", "clarification", "assumption"]


@dataclass(frozen=True)
class Grounds:
    why: str = ""
    authority: Literal["official", "editorial", "house"] = "editorial"
    source: str = ""
    date: str = ""
    print: bool = True

    def keys(self) -> dict[str, Any]:
        """`None` for each that an entry leaves out."""
        texts = {key: getattr(self, key).strip() or None for key in ("why", "source", "date")}
        return texts | {"authority": self.authority, "print": None if self.print else False}

    def of_today(self) -> dict[str, Any]:
        return self.keys() | {"date": self.date.strip() or datetime.date.today()}


@reads
def listed(pack: OpenPack) -> dict[str, object]:
    written = pack.written()
    current, refusals = apply_what_fits(written, house_rules=True)
    standing = {erratum.id: erratum for erratum in current.errata}
    faults = {refusal.erratum.id: refusal.findings for refusal in refusals}
    return {
        "entries": [
            _described(e, written, current, standing, faults.get(e.id, ())) for e in written.errata
        ],
        "blocks": [(block.id, block.title) for block in pack.loaded().blocks],
    }


def _described(
    erratum: Erratum,
    written: Pack,
    current: Pack,
    standing: Mapping[Any, Erratum],
    faults: Sequence[Finding] = (),
) -> dict[str, object]:
    """`standing` are the entries in force, by their ids."""
    pack = current if parts_at(current, erratum.at) else written
    block = pack.find_block(erratum.at[0])
    values = pack.values(block)
    is_closed = not (erratum.operation or faults or erratum.id in standing)
    kind = "closed" if is_closed else erratum.mark_kind
    return {
        **{key: getattr(erratum, key) for key in ("id", "at", "was", "now", "append", "component")},
        "grounds": {
            key: getattr(erratum, key) or "" for key in ("why", "authority", "source", "date")
        }
        | {"print": erratum.print},
        "kind": "dismissed" if erratum.kind == "dismissed" else kind,
        "operation": erratum.operation,
        "add": erratum.add if isinstance(erratum.add, str) else None,
        "added": erratum.add and said(erratum.add),
        "moved": erratum.move and f"{erratum.preposition} {erratum.neighbour}",
        "block": block and block.id,
        "title": title_of(pack, erratum.at[0]),
        "where": where(pack, erratum.at),
        "reason": printed(erratum.why or "", values, pack.front.language),
        "faults": faults,
    }


def add_changes(pack: OpenPack, made: Sequence[Change], keys: dict[str, Any]) -> Sequence[Finding]:
    """An entry for each. The first settles any question."""

    def draft(current: Pack) -> list[dict[str, Any]]:
        return [
            drafted(current, **change.keys(current), **(keys | {"settles": None} if n else keys))
            for n, change in enumerate(in_turn(made, current))
        ]

    return amend.add_entries(pack.file, draft, house_rules=keys["authority"] == "house").warnings


@changes("Add an erratum")
def correct(
    pack: OpenPack, made: list[Change], grounds: Grounds, settles: str | None = None
) -> Sequence[Finding]:
    return add_changes(pack, made, grounds.of_today() | {"settles": settles})


@changes("Add a remark")
def remark(
    pack: OpenPack,
    kind: Remark,
    grounds: Grounds,
    at: Address = (FRONT,),
    component: str | None = None,
    settles: str | None = None,
) -> None:
    keys = grounds.of_today()
    amend.amend(
        pack.file, at[0], at=at[1:], kind=kind, component=component, settles=settles, **keys
    )


@changes("Say that it is right")
def vouch(pack: OpenPack, code: str, at: Address, message: str) -> None:
    """An unprinted entry that answers this finding, and no other that may come in its place."""

    def draft(current: Pack) -> list[dict[str, Any]]:
        grounds = Grounds("Checked against the source.", print=False).of_today()
        entry = drafted(current, at[0], at=at[1:], kind="clarification", **grounds)
        # A finding about no one value is known by its words, but for a line's number, which moves.
        words = re.split(r" \(?(?:at )?line \d", message.partition(": ")[2] or message)[0]
        return [entry | {"answers": code if "was" in entry else f"{code} {words.rstrip('.')}"}]

    amend.add_entries(pack.file, draft)


@changes("Reword an erratum")
def reword(
    pack: OpenPack,
    entry: str,
    grounds: Grounds,
    words: dict[Literal["now", "append", "add"], str] | None = None,
    kind: Remark | None = None,
) -> None:
    """Only what differs is written, so the rest stays as it was typed."""
    old = next((erratum for erratum in pack.written().errata if erratum.id == entry), None)
    keys = grounds.keys() | {str(key): text for key, text in (words or {}).items()}
    keys = {key: value for key, value in keys.items() if value != getattr(old, key, "")}
    if kind and old and kind != old.mark_kind:
        keys["kind"] = kind
    # What the user has reworded is no longer the import's to take back.
    amend.reword(pack.file, entry, **keys, imported=None)


@changes("Withdraw an erratum")
def withdraw(pack: OpenPack, entries: list[str]) -> None:
    amend.withdraw(pack.file, *entries)
    if refusals := apply_what_fits(pack.written())[1]:
        later = refusals[0].erratum
        place = ", ".join(filter(None, [title_of(pack.written(), later.at[0]), *later.at[1:]]))
        message = f"a later entry, for {place}, builds on this one."
        raise AidgenError(error("stale-erratum", message, mend="Withdraw that one first."))
