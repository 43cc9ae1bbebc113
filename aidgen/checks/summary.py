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
        lines += [prose_evidence(block)] if block.prose else []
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


def prose_evidence(block: Coverage) -> str:
    counts = Counter(source for _, source in block.prose)
    parts = [f"{count} against {source}" for source, count in counts.items() if source]
    if counts[""]:
        parts.append(f"{counts['']} with no evidence" if parts else "no evidence")
    return f"{counted(len(block.prose), 'figure')} in prose: {', '.join(parts)}"


def _audit(report: Report) -> Iterator[str]:
    trials = report.audit or ()
    counts = Counter(trial.noticed_by for trial in trials)
    places = len({trial.at for trial in trials})
    yield f"  Audit: {counted(len(trials), 'change')} in {counted(places, 'place')}."
    if noticed := [f"{name} {counts[key]}" for key, name in _WITNESSES.items() if counts[key]]:
        yield f"    First noticed by: {', '.join(noticed)}."
    missed, without = len(report.survivors()), len(report.survivors(readings=False))
    yield f"    Unnoticed: {missed} with second readings, {without} without."
    yield from _audited_prose(report)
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


def _audited_prose(report: Report) -> Iterator[str]:
    untried = [figure for figure in report.audited_prose if not figure.tried]
    if report.audited_prose:
        tried = f"{len(untried)} of them not tried:" if untried else "all tried."
        yield f"    In prose: {counted(len(report.audited_prose), 'figure')}, {tried}"
    yield from (f'      [{", ".join(figure.at)}] "{figure.typed}"' for figure in untried)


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
        "prose_figures": len(report.audited_prose),
        "not_tried": [
            {"at": list(at), "figure": typed}
            for at, typed, tried in report.audited_prose
            if not tried
        ],
    }
    return {
        "id": report.pack,
        "blocks": [block.as_json() for block in report.coverage],
        "answered": [one.finding.as_json() | {"erratum": one.erratum} for one in report.answered],
        "audit": None if report.audit is None else audit,
    }
