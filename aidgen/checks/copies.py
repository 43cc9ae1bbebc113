"""Evidence that is only the card again: an export of it, or a function that reads or retypes it.

A faultless transcription is the table word for word, so likeness proves nothing. Only a trace of
where the text came from does.
"""

import ast
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from aidgen.checks.runner import Function, Runner
from aidgen.csv_files import csv_bytes
from aidgen.files.encodings import decode, is_unicode
from aidgen.files.reading import read_text
from aidgen.findings import Address, Finding, Place, warning
from aidgen.model.grid import Grid
from aidgen.model.pack import Pack
from aidgen.model.slots import Slot
from aidgen.model.table import Table
from aidgen.model.text import Text
from aidgen.notation import plain
from aidgen.pack.find import file_in_pack

# Fewer results than this are as likely to be a rule's own list.
LEAST_RETYPED = 6


def copied_reading(pack: Pack, table: Table, name: Text) -> Finding | None:
    """Raises `AidgenError` if the file cannot be read."""
    path = file_in_pack(pack.file, name)
    text, block, grid = read_text(path), table.block, table.grid
    if _is_export(text, grid):
        why = "is the table as aidgen export writes it"
    elif _is_pasted(text, grid.rows[0][0].text.place.file):
        why = "is lines of the pack's own file, with their indentation"
    else:
        return None
    message = f"this reading {why}, so it is no evidence for {block.id}."
    mend = "Type the table into it from the source, not from the pack."
    return warning("no-evidence", message, Place(path), mend, (str(block.id), "reading"))


def copied_source(pack: Pack, path: Path, data: bytes) -> Finding | None:
    text = decode(data) if is_unicode(data) else ""
    for block in pack.blocks:
        if block.grid and _is_export(text, block.grid):
            message = f"this file is {block.id} as aidgen export writes it, so it is no evidence."
            mend = "Name the document that the pack was taken from."
            return warning("no-evidence", message, Place(path), mend)
    return None


def _is_export(text: str, grid: Grid) -> bool:
    """Nobody types the apostrophes that keep a spreadsheet from taking 1-2 for a date."""
    if "'" not in text:
        return False
    rows = grid.typed(lambda cell: cell.text.shown)
    bare = csv_bytes(rows, for_spreadsheet=False).decode()
    if text.replace("'", "").splitlines() != bare.replace("'", "").splitlines():
        return False  # before the guards are worked out, which loads the months of many languages
    guarded = csv_bytes(rows).decode("utf-8-sig")
    return text.splitlines() == guarded.splitlines() != bare.splitlines()


def _is_pasted(text: str, file: Path | None) -> bool:
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    # A selection often begins after the first line's indentation.
    if file is None or len(lines) < 2 or not all(line.startswith("  ") for line in lines[1:]):
        return False
    return set(lines[1:]) <= {line.rstrip() for line in read_text(file).splitlines()}


def copied_rule(
    function: Function, runner: Runner, found: Sequence[Slot], covered: Collection[Address]
) -> Finding | None:
    """For a function that has just been called, and gave the texts at `covered`."""
    spoken = [slot for slot in found if slot.address in covered]
    files = {slot.text.place.file for slot in spoken}
    place, at = runner.place(function.line), (function.block,)
    if read := sorted(file for file in files if file and file.resolve() in runner.opened):
        runner.forget(read[0].resolve())
        message = (
            f"{runner.file.name} reads {read[0].name}, "
            f"so {function.name} is no evidence for {function.block}."
        )
        return warning("no-evidence", message, place, "State the rule without the pack.", at)
    if _is_retyped(runner.file, spoken):
        message = (
            f"{function.name} lists the cells of {function.block} again, so it is no evidence."
        )
        mend = (
            "State the rule behind them. If they were typed from the source, make them a reading."
        )
        return Finding("note", "no-evidence", message, place, mend, at)
    return None


def _is_retyped(file: Path, spoken: Sequence[Slot]) -> bool:
    """Whether one literal holds just these cells, by rows or by columns."""
    cells = {(slot.cell.row, slot.cell.column): plain(slot.text) for slot in spoken if slot.cell}
    if len(cells) < LEAST_RETYPED:
        return False
    orders = (sorted(cells), sorted(cells, key=lambda position: position[::-1]))
    wanted = [[word for position in order for word in _words(cells[position])] for order in orders]
    return any(literal in wanted for literal in _literals_in(file.read_bytes()))


@lru_cache(maxsize=1)  # each function of a file asks in turn
def _literals_in(source: bytes) -> list[list[str]]:
    return [list(_literals(node)) for node in ast.walk(ast.parse(source))]


def _literals(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Constant(value=str() | int() | float() as value):
            yield from _words(str(value))
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=number)):
            yield f"-{number!s}"
        case ast.Call(func=ast.Attribute(value=text, attr="split")):
            yield from _literals(text)
        case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Dict(values=parts):
            for part in parts:
                yield from _literals(part)


def _words(text: str) -> list[str]:
    return plain(text.replace("|", " ")).split()
