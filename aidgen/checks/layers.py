"""The layers of a check, each of which can be asked about one block."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from aidgen.checks.copies import copied_reading, copied_rule
from aidgen.checks.examples import compare_examples
from aidgen.checks.patterns import pattern_findings
from aidgen.checks.predictions import compare_figures, compare_predictions
from aidgen.checks.reading import Reading
from aidgen.checks.report import Compared, Evidence, Witness
from aidgen.checks.runner import Function, Runner
from aidgen.checks.structure import structure_findings
from aidgen.findings import Address, AidgenError, Finding, error, suggest
from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, Slot, slots
from aidgen.model.table import Table, table_of
from aidgen.model.text import Text

# The audit stops at the first that notices: patterns are slow, and readings are counted apart.
LAYERS: tuple[Witness, ...] = ("structure", "rules", "examples", "patterns", "reading")


class Layers:
    """Holds what is found or started once: slots, readings, and the process that runs the rules."""

    def __init__(self, pack: Pack, runner: Runner | None) -> None:
        self.pack, self.runner = pack, runner
        self._readings: dict[str, Reading | Finding] = {}
        self._copies: dict[Function, Finding | None] = {}
        self._slots = {id(block): slots(block) for block in pack.blocks}

    def slots_of(self, pack: Pack, block: Block | None) -> list[Slot]:
        """`None` stands for the keys of pack.yaml that belong to no block."""
        return self._slots.get(id(block)) or slots(block or replace(pack, blocks=(), errata=()))

    def compare(self, layer: Witness, pack: Pack, block: Block | None) -> Compared:
        if layer == "rules":
            return self._rules(pack, block)
        if block is None:
            return Compared()
        if layer == "structure":
            return Compared(tuple(structure_findings(pack, block, self.slots_of(pack, block))))
        if layer == "examples":
            return compare_examples(pack, block)
        table = table_of(block)
        if table and layer == "patterns":
            return Compared(tuple(pattern_findings(table, pack.errata)))
        if table and block.reading:
            return self._reading(pack, table, block.reading)
        if block.reading and layer == "reading":
            message = f"{block.id} has a reading, but no grid to compare it with."
            mend = 'Take "reading" out.'
            at = (str(block.id), "reading")
            return Compared((error("bad-reading", message, block.reading.place, mend, at),))
        return Compared()

    def _reading(self, pack: Pack, table: Table, name: Text) -> Compared:
        try:
            if table.block.id not in self._readings:
                copy = copied_reading(pack, table, name)
                original = self.pack.original or self.pack
                self._readings[table.block.id] = copy or Reading(name, table, pack, original)
        except AidgenError as fault:
            return Compared(fault.findings)
        reading = self._readings[table.block.id]
        return (
            Compared((reading,)) if isinstance(reading, Finding) else reading.compare(table, pack)
        )

    def _rules(self, pack: Pack, block: Block | None) -> Compared:
        if self.runner is None:
            return Compared()
        table = table_of(block) if block else None
        findings: list[Finding] = []
        covered: dict[tuple[str, bool], set[Address]] = defaultdict(set)
        own = [f for f in self.runner.functions if f.block == (block.id if block else FRONT)]
        needs_slots = any(f.figures or f not in self._copies for f in own)
        found = self.slots_of(pack, block) if needs_slots else []
        for function in own:
            if function.figures:
                one = compare_figures(block, found, function, self.runner)
            elif table:
                one = compare_predictions(table, function, self.runner)
            else:
                continue
            # Judged once, as the audit's slips would make any copy look like a second opinion.
            if function not in self._copies:
                spoken = {at for evidence in one.evidence for at in evidence.covered}
                self._copies[function] = copied_rule(function, self.runner, found, spoken)
            if copy := self._copies[function]:
                one = Compared((copy,))
            findings += one.findings
            for evidence in one.evidence:
                covered[evidence.source, evidence.whole] |= evidence.covered
        sources = (
            Evidence("rules", name, frozenset(at), whole) for (name, whole), at in covered.items()
        )
        return Compared(tuple(findings), tuple(sources))

    def rules_faults(self, pack: Pack) -> Iterator[Finding]:
        """A file that does not load, and functions for blocks that are not there."""
        if self.runner is None:
            return
        runner = self.runner
        if runner.loaded.fault:
            message = f"loading this file {runner.loaded.fault}."
            mend = "Mend it. None of its functions was used."
            yield error("rules-error", message, runner.place(runner.loaded.line), mend)
        for function in runner.functions:
            known = [block.id for block in pack.blocks if block.grid or function.figures]
            if function.block not in known and not (function.figures and function.block == FRONT):
                noun = "block" if function.figures else "table"
                message = (
                    f'{function.name} is for "{function.block}", but the pack has no such {noun}.'
                )
                place, mend = runner.place(function.line), suggest(function.block, known)
                yield error("rules-error", message, place, mend, (function.block,))
