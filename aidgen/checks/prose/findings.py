"""A whole pack's prose against its sources: the findings, the evidence and the answers."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import groupby

from aidgen.checks.mismatch import spoken_address
from aidgen.checks.prose.book import Book, Line
from aidgen.checks.prose.card import Card, Statement, is_prose, reader_for
from aidgen.checks.prose.judge import Judge, Verdict
from aidgen.checks.questions import sort_out
from aidgen.checks.report import PROSE_MISMATCH, Answer, Coverage, Evidence, Trial
from aidgen.compare.charts import Entry
from aidgen.compare.verdicts import Judged
from aidgen.errata.quotes import phrase, reads
from aidgen.findings import Address, Finding, short_path, warning
from aidgen.intake.markup import literal
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, Slot, rewrite
from aidgen.model.text import Text
from aidgen.notation.sentences import sentences

_LONGEST_QUOTE = 200  # characters


class ProseComparison:
    """`settled` are the texts that were compared with a table of the source already."""

    def __init__(
        self, pack: Pack, original: Pack, lines: Sequence[Line], settled: Sequence[Judged]
    ) -> None:
        self.pack, self._original = pack, original
        self._settled = {one.ours.address for one in settled}
        # A cell that prints in other words restates the source's cell.
        cells: dict[Address, Entry] = {
            (one.ours.address[0], "print_as", str(one.ours.slot.text)): one.theirs
            for one in settled
            if one.verdict == "same"
        }
        reader = reader_for(pack, [line.entry.text for line in lines])
        self._card = Card(pack, reader)
        statements = [self._statements(self._card, block) for block in pack.blocks]
        self._judge = Judge(Book(lines, reader, cells), statements)
        self.verdicts = {
            str(block.id): self._with_errata(block, self._judge.block(own))
            for block, own in zip(pack.blocks, statements, strict=True)
        }

    @property
    def found_any(self) -> bool:
        return any(verdict.found for own in self.verdicts.values() for verdict in own)

    def _statements(self, card: Card, block: Block) -> list[Statement]:
        return [one for one in card.statements(block) if one.slot.address not in self._settled]

    def _with_errata(self, block: Block, verdicts: list[Verdict]) -> list[Verdict]:
        """The source may be a printing from before the errata."""
        differing = (verdict for verdict in verdicts if verdict.difference)
        amended = [
            v for v in differing if any(m.kind == "correction" for m in _holder(v).text.marks)
        ]
        if not amended:
            return verdicts
        earlier = self._original.find_block(block.id)
        card = Card(self._original, self._card.reader)
        before = list(card.statements(earlier)) if earlier else []
        now = list(dict.fromkeys(verdict.statement for verdict in verdicts))
        written = {verdict for verdict in amended if _is_new(verdict, before, now)}
        return [
            replace(v, difference=None, corrected=True) if v in written else v for v in verdicts
        ]

    @cached_property
    def findings(self) -> dict[Verdict, Finding]:
        return {
            verdict: _finding(block, verdict)
            for block in self.pack.blocks
            for verdict in self.verdicts[block.id]
            if verdict.difference
        }

    @cached_property
    def answers(self) -> dict[Verdict, Answer]:
        """An entry answers only the sentence that it quotes, so that it lapses with any change."""
        listing = [entry for entry in self.pack.errata if entry.answers and entry.was]
        return {
            verdict: answer
            for verdict, finding in self.findings.items()
            if (quoting := tuple(e for e in listing if _quotes(e.was or "", verdict)))
            for answer in sort_out(replace(self.pack, errata=quoting), [finding])[1]
        }

    @property
    def standing(self) -> list[Finding]:
        return [finding for one, finding in self.findings.items() if one not in self.answers]

    def covering(self, coverage: Coverage) -> Coverage:
        """A block's coverage with its prose, and with the cells and figures found in the book."""
        blocks = self.verdicts if coverage.block == FRONT else [coverage.block]
        # An answer says that the passage was the wrong one.
        verdicts = [
            replace(verdict, found=None) if verdict in self.answers else verdict
            for block in blocks
            for verdict in self.verdicts[block]
        ]
        by_slot: dict[Address, list[Verdict]] = {}
        for verdict in verdicts:
            if verdict.claim.slot.address[0] == coverage.block:
                by_slot.setdefault(verdict.claim.slot.address, []).append(verdict)
        covered: dict[tuple[str, bool], set[Address]] = {}
        for at, own in by_slot.items():
            slot = own[0].claim.slot
            # A named value needs only one of the sentences that use it.
            enough = all if own[0].statement.slot.address == at else any
            if enough(one.is_evidence for one in own):
                name = next(filter(None, map(_source_name, own)))
                covered.setdefault((name, slot.role is Role.FIGURE), set()).add(at)
        evidence = (
            Evidence("prose", name + " (numbers only)" * (not whole), frozenset(at), whole)
            for (name, whole), at in covered.items()
        )
        prose = [
            (at, one) for at, own in by_slot.items() for one in own if is_prose(one.claim.slot)
        ]
        return replace(
            coverage,
            evidence=(*coverage.evidence, *evidence),
            prose=tuple((at, _source_name(verdict)) for at, verdict in prose),
        )

    def notices(self, trial: Trial) -> bool:
        """Whether the audit's slip would have been a finding."""

        def mistyped(slot: Slot) -> Text:
            return Text.at(trial.now, slot.text.place) if slot.address == trial.at else slot.text

        card = self._card.with_value(trial.at, trial.now)
        return any(
            _differences(self._judge.block(self._statements(card, rewrite(block, mistyped))))
            - _differences(self.verdicts[block.id])
            for block in self._blocks_with.get(trial.at, {}).values()
        )

    @cached_property
    def _blocks_with(self) -> dict[Address, dict[str, Block]]:
        blocks: dict[Address, dict[str, Block]] = {}
        for block in self.pack.blocks:
            for verdict in self.verdicts[block.id]:
                for slot in (verdict.claim.slot, verdict.statement.slot):
                    blocks.setdefault(slot.address, {})[block.id] = block
        return blocks


def _holder(verdict: Verdict) -> Slot:
    """The text to mend: a named value has the number, and its sentence has the rest."""
    is_own = verdict.difference == "figure" or verdict.claim.slot.text[:1] in ("+", "-", "−")
    return verdict.claim.slot if is_own else verdict.statement.slot


def _differences(verdicts: Iterable[Verdict]) -> set[tuple[Address, int]]:
    """Each by its text, and by its place among that text's figures."""
    by_text = groupby(verdicts, lambda verdict: verdict.statement.slot.address)
    return {
        (at, n) for at, own in by_text for n, v in enumerate(own) if v.difference or v.corrected
    }


def _is_new(verdict: Verdict, before: Sequence[Statement], after: Sequence[Statement]) -> bool:
    """Whether it is the errata that made this figure differ in this way."""
    assert verdict.difference
    at = _holder(verdict).address
    was, now = (
        [c for one in own for c in one.claims if at in (c.slot.address, one.slot.address)]
        for own in (before, after)
    )
    old, new = ([c.mention.gist[verdict.difference] for c in own] for own in (was, now))
    kept = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return not any(verdict.claim in now[run.b : run.b + run.size] for run in kept)


def _source_name(verdict: Verdict) -> str:
    file = verdict.found.passage.line.place.file if verdict.found and verdict.is_evidence else None
    return f"the prose of {short_path(file)}" if file else ""


def _quotes(was: str, verdict: Verdict) -> bool:
    slot = _holder(verdict)
    is_own = slot.address == verdict.statement.slot.address
    return reads(slot.text, was) or (is_own and verdict.statement.typed in literal(was))


def _finding(block: Block, verdict: Verdict) -> Finding:
    assert verdict.found and verdict.difference
    statement, slot, passage = verdict.statement, _holder(verdict), verdict.found.passage
    ours, theirs = verdict.claim.mention, verdict.found.mention
    said = statement.text + f" ({statement.beside})" * statement.needs_beside
    where = spoken_address(block, slot).rstrip(",")
    how = "" if verdict.difference == "figure" else f": the {verdict.difference} differs"
    message = (
        f'{where} has "{ours.typed}", but {passage.line.at()} has "{theirs.typed}"{how}. '
        f'The card: "{excerpt(said, ours.typed)}" '
        f'The source: "{excerpt(passage.text, theirs.typed)}"'
    )
    flat = " ".join(slot.text.split())
    once = (one for one in sentences(flat) if len(phrase(one).findall(flat)) == 1)
    was = next((one for one in once if slot.role is Role.PROSE and _quotes(one, verdict)), flat)
    at, was = (json.dumps(value, ensure_ascii=False) for value in (slot.address, was))
    mend = (
        "Mend whichever is wrong. If the card is right, add to errata.yaml: "
        f"- {{at: {at}, was: {was}, answers: {PROSE_MISMATCH}, kind: clarification, "
        "why: Checked by hand., print: no}"
    )
    return warning(PROSE_MISMATCH, message, slot.text.place, mend, slot.address)


def excerpt(text: str, figure: str) -> str:
    start = max(min(text.find(figure) - _LONGEST_QUOTE // 2, len(text) - _LONGEST_QUOTE), 0)
    end = start + _LONGEST_QUOTE
    return f"{'…' * (start > 0)}{text[start:end]}{'…' * (end < len(text))}"
