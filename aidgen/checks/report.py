"""What a check found, and what evidence it had for which cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from aidgen.findings import Address, Finding, Place, any_fatal, short_path
from aidgen.model.base import Role
from aidgen.model.slots import Slot

# What can notice a change that the audit makes.
Witness = Literal["structure", "patterns", "errata", "rules", "examples", "reading", "source"]
PROSE_MISMATCH = "prose-mismatch"

_FACTORS = re.compile(r"\W*\d[\d\W]*")


@dataclass(frozen=True)
class Evidence:
    """The addresses that one source was compared with, whether they agreed or not."""

    kind: str  # "rules", "examples", "reading", "prose", or another comparison's own name
    source: str  # as the summary calls it
    covered: frozenset[Address]
    whole: bool = True  # whether all of each text was compared, its marks included


@dataclass(frozen=True)
class Coverage:
    """A block's result cells and figures, and the evidence for them.

    `prose` has each figure among its words, with the source that it was compared with, if any.
    Only a comparison with a source counts these.
    """

    block: str
    cells: tuple[Address, ...]
    figures: tuple[Address, ...]
    evidence: tuple[Evidence, ...]
    prose: tuple[tuple[Address, str], ...] = ()

    def unchecked(self, addresses: Iterable[Address]) -> list[Address]:
        return [a for a in addresses if not any(a in one.covered for one in self.evidence)]

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.block,
            "cells": len(self.cells),
            "figures": len(self.figures),
            "evidence": [
                {
                    "kind": one.kind,
                    "source": one.source,
                    "cells": len(one.covered.intersection(self.cells)),
                    "figures": len(one.covered.intersection(self.figures)),
                }
                for one in self.evidence
            ],
            "unchecked": [list(at) for at in self.unchecked((*self.cells, *self.figures))],
            "prose": [{"at": list(at), "source": source or None} for at, source in self.prose],
        }


@dataclass(frozen=True)
class Answer:
    """A finding that an entry of errata.yaml accounts for."""

    finding: Finding
    erratum: str


@dataclass(frozen=True)
class Trial:
    """One change that the audit made, and the first check to notice it; readings come last."""

    at: Address
    place: Place
    was: str
    now: str
    noticed_by: Witness | None

    def as_json(self) -> dict[str, object]:
        file = short_path(self.place.file) if self.place.file else None
        return {
            "at": list(self.at),
            "file": file,
            "line": self.place.line,
            "was": self.was,
            "now": self.now,
        }


class ProseFigure(NamedTuple):
    """A figure among the card's words, and whether the audit could make a slip in it."""

    at: Address
    typed: str
    tried: bool


@dataclass(frozen=True)
class Report:
    """The outcome of checking one pack. `findings` leaves out those in `answered`."""

    pack: str
    findings: tuple[Finding, ...]
    answered: tuple[Answer, ...] = ()
    coverage: tuple[Coverage, ...] = ()
    audit: tuple[Trial, ...] | None = None
    audited_prose: tuple[ProseFigure, ...] = ()

    def passes(self, *, strict: bool = False) -> bool:
        return not any_fatal(self.findings, strict=strict)

    def evidence_for(self, address: Address) -> list[Evidence]:
        """The evidence that the text at this address was compared with."""
        return [one for block in self.coverage for one in block.evidence if address in one.covered]

    def survivors(self, *, readings: bool = True) -> list[Trial]:
        """The audit's changes that no check noticed, with the second readings or without."""
        missed = (None,) if readings else (None, "reading")
        return [trial for trial in self.audit or () if trial.noticed_by in missed]


@dataclass(frozen=True)
class Compared:
    """What comparing one block with one kind of evidence gave."""

    findings: tuple[Finding, ...] = ()
    evidence: tuple[Evidence, ...] = ()


def is_figure(slot: Slot) -> bool:
    """A number outside the grid that a rule depends on, or a result that stands there."""
    if slot.role is Role.SETTING:
        return not slot.is_keyword
    if slot.address[1:2] == ("counters",) and "callouts" not in slot.address[3:]:
        # What a sample counter bears is prose, for the sake of markers that bear words.
        return slot.address[-1] != "title" and bool(_FACTORS.fullmatch(slot.text))
    return slot.cell is None and slot.role in (Role.FIGURE, Role.CELL)


def coverage_of(name: str, found: Iterable[Slot], evidence: Iterable[Evidence]) -> Coverage:
    own = list(found)
    cells = [s for s in own if s.cell and s.cell.column and s.role is Role.CELL and s.text]
    return Coverage(
        name,
        tuple(slot.address for slot in cells),
        tuple(slot.address for slot in own if is_figure(slot)),
        tuple(evidence),
    )
