"""Cleaning all the draft's prose at once, so that the whole document lends its vocabulary."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from aidgen.clean import Change, Doubt, clean_text
from aidgen.findings import Finding
from aidgen.intake.document import Prose, Where
from aidgen.intake.draft.block import DraftBlock

# The clean-up leaves a table's row alone, and joins no paragraph across one.
_BETWEEN = "\n\n|\t|\t|\n\n"


@dataclass(frozen=True)
class Wording:
    language: str
    changes: list[tuple[Where, Change]]
    doubts: list[tuple[Where, Doubt]]
    findings: tuple[Finding, ...]


def clean_wording(blocks: Sequence[DraftBlock], title: Prose, language: str | None) -> Wording:
    """Mend the texts in place. The words of the tables' cells count as rightly spelt."""
    texts = [title, *(line for block in blocks for line in block.wording)]
    typed = [block.table for block in blocks if block.table and not block.table.scanned]
    terms = {cell for table in typed for row in table.rows for cell in row.filled if len(cell) < 30}
    terms |= {key for block in blocks for key in block.legend}
    source = _BETWEEN.join(line.text for line in texts)
    cleaned = clean_text(source, language=language, glossary=sorted(terms))
    starts = list(accumulate(((line.text + _BETWEEN).count("\n") for line in texts), initial=1))

    def where(number: int) -> Where:
        return texts[bisect_right(starts, number) - 1].where

    for line, mended in zip(texts, cleaned.text.split(_BETWEEN.strip("\n")), strict=True):
        line.text = mended.strip("\n").replace("-\n", "-").replace("\n", " ") or line.text
    return Wording(
        cleaned.language,
        [(where(one.line), one) for one in cleaned.changes if one.kind != "header"],
        [(where(one.line), one) for one in cleaned.doubts if one.kind != "header"],
        cleaned.findings,
    )
