"""One whole check of a loaded pack."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from aidgen.checks.layers import LAYERS, Layers
from aidgen.checks.questions import sort_out, stale_answers
from aidgen.checks.report import PROSE_MISMATCH, Evidence, Report, coverage_of
from aidgen.checks.runner import Runner, rules_file
from aidgen.checks.structure import unused_values
from aidgen.findings import AidgenError, Finding, Place, in_order, warning
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT
from aidgen.pack.find import is_bundled

if TYPE_CHECKING:
    from aidgen.checks.against import Comparison


def check_pack(
    pack: Pack,
    *,
    run_rules: bool,
    with_audit: bool,
    known: Sequence[Finding] = (),
    source: "Comparison | None" = None,
) -> Report:
    """`known` are findings from loading the pack, which no question can answer."""
    findings = list(known)
    try:
        file = rules_file(pack)
    except AidgenError as fault:
        file = None
        findings += fault.findings
    runs = file is not None and (run_rules or is_bundled(file))
    if file and not runs:
        message = f"{file.name} was not run, so it is no evidence for any cell."
        mend = "It is a program. If you trust it, check with --run-rules."
        findings.append(warning("rules-skipped", message, Place(file), mend))
    runner = Runner(file) if file and runs else None
    try:
        layers = Layers(pack, runner)
        report = _report(pack, layers, findings, skipped=bool(file) and not runs)
        if with_audit:
            report = _audited(report, pack, layers, source)
        return source.added_to(report) if source else report
    finally:
        if runner:
            runner.close()


def _audited(report: Report, pack: Pack, layers: Layers, source: "Comparison | None") -> Report:
    from aidgen.checks.audit import audit, unchecked
    from aidgen.checks.prose.slips import prose_slips

    prose = prose_slips(pack)
    trials = audit(pack, layers, prose)
    done = tuple(source.noticing(trials) if source else trials)
    report = replace(report, audit=done, audited_prose=tuple(prose.figures))
    missed = unchecked(pack, report.survivors())
    return replace(report, findings=in_order([*report.findings, *missed]))


def _report(pack: Pack, layers: Layers, known: Sequence[Finding], *, skipped: bool) -> Report:
    blocks = (None, *pack.blocks)
    # The rules come last, to give their process time to start.
    by_layer = {
        layer: [layers.compare(layer, pack, block) for block in blocks]
        for layer in sorted(LAYERS, key=lambda layer: layer == "rules")
    }
    in_blocks = (slot for block in pack.blocks for slot in layers.slots_of(pack, block))
    findings = [*pack.warnings, *unused_values(pack, in_blocks), *layers.rules_faults(pack)]
    coverage = []
    for number, block in enumerate(blocks):
        compared = [by_layer[layer][number] for layer in LAYERS]
        evidence = [source for one in compared for source in one.evidence]
        findings += _without_guesses([f for one in compared for f in one.findings], evidence)
        own = coverage_of(str(block.id) if block else FRONT, layers.slots_of(pack, block), evidence)
        if own.cells or own.figures or (block and block.grid):
            coverage.append(own)
    standing, answered = sort_out(pack, in_order(findings))
    # These are guesses, and an answer must not go stale because the guess improves.
    guesses = ["pattern", PROSE_MISMATCH]
    stale = stale_answers(pack, answered, [*guesses, *(["mismatch"] if skipped else [])])
    if pack.edition == "corrected":
        standing += stale
    return Report(pack.id, in_order([*known, *standing]), tuple(answered), tuple(coverage))


def _without_guesses(findings: Sequence[Finding], evidence: Sequence[Evidence]) -> list[Finding]:
    """A pattern is a guess at the table's rule, so it yields where the rule itself agrees.

    A faint one yields even to a rule that speaks for only part of the cell.
    """
    wrong = {finding.at for finding in findings if finding.code == "mismatch"}

    def is_refuted(guess: Finding) -> bool:
        return guess.at not in wrong and any(
            one.kind == "rules"
            and guess.at in one.covered
            and (one.whole or guess.severity == "note")
            for one in evidence
        )

    return [f for f in findings if f.code != "pattern" or not is_refuted(f)]
