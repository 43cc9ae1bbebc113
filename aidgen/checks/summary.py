"""Reports in words and as JSON. The words say what the evidence was, and never just "verified"."""

from collections import Counter
from collections.abc import Iterator, Sequence

from aidgen.checks.report import Coverage, Report, Witness
from aidgen.findings import Address, counted

_WIDTH = 100
_WITNESSES: dict[Witness, str] = {
    "structure": "structure",
    "errata": "errata",
    "rules": "rules.py",
    "examples": "examples",
    "patterns": "patterns",
    "reading": "a reading alone",
    "source": "the source alone",
}


def summary(report: Report) -> Iterator[str]:
    counts = Counter(finding.severity for finding in report.findings)
    found = f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}"
    yield f"{report.pack}: {found}"
    width = max((len(block.block) for block in report.coverage), default=0)
    for block in report.coverage:
        kinds = (("cell", block.cells), ("figure", block.figures))
        lines = [_covered(block, noun, addresses) for noun, addresses in kinds if addresses]
        for nth, line in enumerate(lines or ["prose only, compared with nothing"]):
            yield f"  {'' if nth else block.block:<{width}}  {line}"
    if report.answered:
        yield "  Answered in the errata:"
        for answer in report.answered:
            yield f"    {answer.erratum} [{answer.finding.code}]: {answer.finding.message}"
    if report.audit is not None:
        yield from _audit(report)


def _covered(block: Coverage, noun: str, addresses: Sequence[Address]) -> str:
    parts = [
        f"{count} against {one.source}"
        for one in block.evidence
        if (count := len(one.covered.intersection(addresses)))
    ]
    if not parts:
        return f"{counted(len(addresses), noun)}: no evidence"
    if bare := len(block.unchecked(addresses)):
        parts.append(f"{bare} with no evidence")
    return f"{counted(len(addresses), noun)}: {', '.join(parts)}"


def _audit(report: Report) -> Iterator[str]:
    trials = report.audit or ()
    counts = Counter(trial.noticed_by for trial in trials)
    places = len({trial.at for trial in trials})
    yield f"  Audit: {counted(len(trials), 'change')} in {counted(places, 'place')}."
    if noticed := [f"{name} {counts[key]}" for key, name in _WITNESSES.items() if counts[key]]:
        yield f"    First noticed by: {', '.join(noticed)}."
    missed, without = len(report.survivors()), len(report.survivors(readings=False))
    yield f"    Unnoticed: {missed} with second readings, {without} without."
    alone: dict[str, dict[str, None]] = {}
    for trial in trials:
        if trial.noticed_by == "reading":
            alone.setdefault(trial.at[0], {})[f"[{', '.join(trial.at[1:])}]"] = None
    for block, addresses in alone.items():
        line = f"    Only a reading guards {block}:"
        for address in addresses:
            if len(line) + len(address) >= _WIDTH:
                yield line
                line = "     "
            line += f" {address}"
        yield line


def as_json(reports: Sequence[Report]) -> dict[str, object]:
    return {
        "findings": [finding.as_json() for report in reports for finding in report.findings],
        "packs": [_pack_json(report) for report in reports],
    }


def _pack_json(report: Report) -> dict[str, object]:
    audit = {
        "changes": len(report.audit or ()),
        "survivors": [trial.as_json() for trial in report.survivors()],
        "survivors_without_readings": [t.as_json() for t in report.survivors(readings=False)],
    }
    return {
        "id": report.pack,
        "blocks": [block.as_json() for block in report.coverage],
        "answered": [one.finding.as_json() | {"erratum": one.erratum} for one in report.answered],
        "audit": None if report.audit is None else audit,
    }
