"""Cells and figures against the functions of rules.py that predict and state them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import inf

from aidgen.checks.mismatch import mismatch
from aidgen.checks.report import Compared, Evidence, is_figure
from aidgen.checks.runner import Arguments, Function, Reply, Runner
from aidgen.compare.texts import same
from aidgen.findings import Address, Finding, error, suggest
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.grid import Cell
from aidgen.model.slots import Slot, cell_slot
from aidgen.model.table import Label, Table
from aidgen.notation import NotationError, plain
from aidgen.notation.amounts import parse_cap, parse_shift, parse_strength_change
from aidgen.notation.bands import Band
from aidgen.notation.dice import parse_dice
from aidgen.notation.numbers import numbers_in, parse_number
from aidgen.notation.odds import Odds, next_whole
from aidgen.resolution.modifiers import reach, reachable
from aidgen.resolution.scales import Scale, column_scales, row_scales
from aidgen.resolution.situation import ALSO

# How far an open band is followed where nothing limits it, and the most values of one band.
OPEN_REACH = 10
MAX_VALUES = 1000

Value = int | Fraction | str

_AMOUNTS = ("roll", "shift", "attack", "defend", "count")


def compare_predictions(table: Table, function: Function, runner: Runner) -> Compared:
    rows, columns = row_scales(table), column_scales(table)
    names = {
        "column": (function.column, table.column_names[1:]),
        "header": (function.under, [scale.name for scale in (*rows, *columns) if scale.name]),
    }
    for noun, (name, known) in names.items():
        if name is not None and name not in known:
            message = f'{function.name} names the {noun} "{name}", which {function.block} lacks.'
            place, at = runner.place(function.line), (function.block,)
            return Compared((error("rules-error", message, place, suggest(name, known), at),))
    asked = list(_calls(table, function, rows, columns))
    replies = runner.call(function, [arguments for _, arguments in asked])
    slots = {cell: cell_slot(table, cell) for cell in table.grid.cells()}
    overlaps = table.block.rows.overlap or table.block.columns.overlap
    findings: dict[Cell | None, Finding] = {}
    covered: dict[str, set[Address]] = defaultdict(set)
    for (cell, arguments), reply in zip(asked, replies, strict=True):
        if reply.fault and None not in findings:
            findings[None] = _failure(function, arguments, reply, runner)
        if reply.value is None:
            continue
        slot = slots[cell]
        if isinstance(reply.value, list):
            extent, gives = " (numbers only)", f"the numbers {', '.join(reply.value)}"
            agrees = numbers_in(cell.text) == numbers_in(" ".join(reply.value))
        else:
            extent = f" (ignoring {' '.join(function.ignoring)})" if function.ignoring else ""
            printed = cell.text.translate(dict.fromkeys(map(ord, function.ignoring)))
            # Where bands overlap on purpose, a function gives every result that applies.
            results = reply.value.split(ALSO) if overlaps else []
            gives, codes = f'"{reply.value}"', tuple(table.block.legend)
            agrees = any(same(printed, one, codes) for one in (reply.value, *results))
        covered[extent].add(slot.address)
        if not agrees and cell not in findings:
            several = sum(other is cell for other, _ in asked) > 1
            call = f" for {_written(function, arguments)}" if several else ""
            findings[cell] = mismatch(table.block, slot, f"{runner.file.name} gives {gives}{call}")
    evidence = (
        Evidence("rules", runner.file.name + extent, frozenset(addresses), whole=not extent)
        for extent, addresses in covered.items()
    )
    return Compared(tuple(findings.values()), tuple(evidence))


def _failure(function: Function, arguments: Arguments, reply: Reply, runner: Runner) -> Finding:
    message = f"{_written(function, arguments)} {reply.fault}."
    mend = "Mend the function." + ("" if function.figures else " It may give None for no opinion.")
    place = runner.place(reply.line or function.line)
    return error("rules-error", message, place, mend, (function.block,))


def _written(function: Function, arguments: Arguments) -> str:
    shown = (f'"{value}"' if isinstance(value, str) else str(value) for value in arguments)
    return f"{function.name}({', '.join(shown)})"


def _calls(
    table: Table, function: Function, rows: list[Scale], columns: list[Scale]
) -> Iterator[tuple[Cell, Arguments]]:
    down, across = (
        next((scale for scale in scales if scale.name == function.under), scales[0])
        for scales in (rows, columns)
    )
    tails: dict[int, list[Arguments]] = {}
    if function.column is not None:
        tails[table.column_names.index(function.column, 1)] = [()]
    elif table.grid.width == 2:
        tails[1] = [()]
    else:
        modified = down.axis.kind != "roll"
        for label in across.labels:
            values = _values(across, label, modified=modified)
            tails[label.index] = [(value,) for value in values]
    for label in down.labels:
        values = _values(down, label, modified=True)
        for column, tail in tails.items():
            # Two wide bands would cross in a million calls, so one is tried only at its ends.
            wide = len(values) * len(tail) > 10 * MAX_VALUES
            for value, rest in product(values, [tail[0], tail[-1]] if wide else tail):
                yield table.grid.rows[label.index][column], (value, *rest)


def _values(scale: Scale, label: Label, *, modified: bool) -> Sequence[Value]:
    meaning = label.meaning
    if isinstance(meaning, Odds):
        step = 1 if meaning.and_above else -1
        return [next_whole(meaning.ratio, step) if meaning.strict else meaning.ratio]
    if isinstance(meaning, Band):
        return [meaning.point] if meaning.point else _band_values(scale, meaning, modified=modified)
    return [scale.address(label) if scale.key == "columns" else str(label.cell.text)]


def _band_values(scale: Scale, band: Band, *, modified: bool) -> list[int]:
    """An open band is followed as far as play can go: a function need not answer beyond that."""
    dice = scale.dice
    values: list[int] = []
    for low, high in band.stretches:
        edge = low if low is not None else high or 0
        least: float = 1 if edge > 0 else edge - OPEN_REACH
        most: float = edge + OPEN_REACH
        if dice and (low is None or high is None):
            down, up = reach(scale.table.block) if modified else (0, 0)
            modifiers = (-OPEN_REACH if down == -inf else down, OPEN_REACH if up == inf else up)
            least, most = reachable(dice, modifiers)
        run = range(
            low if low is not None else int(min(least, edge)),
            (high if high is not None else int(max(most, edge))) + 1,
        )
        values += [*run[:: len(run) // MAX_VALUES + 1], run[-1]]
    return [value for value in dict.fromkeys(values) if not (dice and dice.skips(value))]


def compare_figures(
    block: Block | None, found: Sequence[Slot], function: Function, runner: Runner
) -> Compared:
    [reply] = runner.call(function, [()])
    if reply.fault:
        return Compared((_failure(function, (), reply, runner),))
    figures = [slot for slot in found if is_figure(slot) or slot.role is Role.SETTING]
    findings: list[Finding] = []
    covered = set()
    for name, stated in reply.value.items():
        named = [slot for slot in figures if name in _names(slot)]
        if len(named) != 1:
            has = f"{len(named)} figures" if named else "no figure"
            message = (
                f'{function.name} states "{name}", but {function.block} has {has} of that name.'
            )
            mend = suggest(name, [_names(s)[0] for s in named] or [_names(s)[-1] for s in figures])
            place = runner.place(function.line)
            findings.append(error("rules-error", message, place, mend, (function.block,)))
        elif stated is not None:
            covered.add(named[0].address)
            if not _agree(named[0], stated):
                signed = named[0].text[:1] in "+-−" and stated.isdigit() and int(stated)
                other = f'{runner.file.name} gives "{"+" if signed else ""}{stated}"'
                findings.append(mismatch(block, named[0], other))
    return Compared(tuple(findings), (Evidence("rules", runner.file.name, frozenset(covered)),))


def _names(slot: Slot) -> list[str]:
    """From the longest to the shortest: `modifiers.town.shift`, `town.shift`, `town`."""
    path = slot.address[1:]
    names = [".".join(path)]
    if path[0] in ("modifiers", "cards", "values"):
        names.append(".".join(path[1:]))
        if len(path) == 3 and path[2] in _AMOUNTS:
            names.append(path[1])
    return names


def _change(text: str) -> object:
    """A function may give a strength's change as the number that is added, or as a fraction."""
    if text[:1].isdigit():
        text = f"+{text}" if text.isdigit() else f"x{text}"
    return parse_strength_change(text)


def _agree(slot: Slot, stated: str) -> bool:
    part, key = slot.address[1], slot.address[-1]
    readers: list[Callable[[str], object]] = [plain, parse_number, parse_dice]
    if part == "caps":
        readers = [parse_cap]
    elif part == "modifiers":
        readers = [_change if key in ("attack", "defend") else parse_shift]
    for read in readers:
        try:
            if read(slot.text) == read(stated):
                return True
        except NotationError:
            continue
    return False
