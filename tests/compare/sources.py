"""A small game, and a source to check it against."""

from textwrap import dedent

from aidgen.api.check import check
from tests.helpers import write_pack

PACK = """
    title: Ford
    blocks:
      - id: combat
        title: Combat
        rows: {kind: roll, dice: 1d6}
        columns: {kind: odds}
        grid: |
          Roll | 1:2 | 1:1 | 2:1
          ≤1   | A2  | A1  | A1
          2    | A1  | A1  | -
          3    | A1  | -   | DR
          4    | -   | DR  | D1
          5+   | DR  | D1  | D2
        modifiers:
          - {roll: +1, when: Attacker has armor}
          - {roll: -1, when: Defender is dug in}
      - id: weather
        title: Weather
        grid: |
          Month | Sky
          May   | Fair all day
          June  | Rain
"""
COMBAT = """
    Roll | 1:2 | 1:1 | 2:1
    ≤1   | A2  | A1  | A1
    2    | A1  | A1  | -
    3    | A1  | -   | DR
    4    | -   | DR  | D1
    5+   | DR  | D1  | D2
"""


def rows_of(table):
    return [[c.strip() for c in line.split("|")] for line in dedent(table).strip().split("\n")]


def tabbed(table, title="Combat Results Table"):
    """The table's header is on line 3."""
    return f"# {title}\n\n" + "".join("\t".join(row) + "\n" for row in rows_of(table)) + "\n"


def against(tmp_path, source, pack=PACK, name="rules.txt", **files):
    """The findings that the source adds, other than notes."""
    if source is not None:
        (tmp_path / name).write_text(source, encoding="utf-8")
    folder = write_pack(tmp_path, pack, **files)
    alone = check(folder).findings
    found = check(folder, against=tmp_path / name).findings
    return [f for f in found if f not in alone and f.severity != "note"]


def said(findings):
    return [finding.message for finding in findings]


def compared(tmp_path, name="rules.txt"):
    """How many result cells of each table have the source as their evidence."""
    report = check(tmp_path / "game", against=tmp_path / name)
    return {
        block.block: count
        for block in report.coverage
        if (count := sum(len(e.covered & set(block.cells)) for e in block.evidence))
    }
