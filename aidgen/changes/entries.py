"""The errata that make one pack into another."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from aidgen.changes.report import Change, Diff
from aidgen.compare.align import Match
from aidgen.compare.blocks import Pair
from aidgen.compare.pairing import Pairing
from aidgen.compare.parts import keys_of, pair_entries, pair_keys, sense
from aidgen.compare.texts import same
from aidgen.errata.lines import Line, Lines, Way, bars, split_bars, typed
from aidgen.errata.operations import apply_one
from aidgen.errata.quotes import phrase
from aidgen.errata.written import as_tree, name_of, said
from aidgen.findings import Address, AidgenError
from aidgen.model.base import Node
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.grid import CONTINUATIONS, Cell, Grid, joined
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT, cell_slot, entry_names
from aidgen.model.table import Table, table_of
from aidgen.model.text import Text
from aidgen.pack.write import grid_value

_BLOCKS = (FRONT, "blocks")
Entry = dict[str, Any]

# A text up to this long is quoted whole; of a longer one, the changed words and a few beside them.
SHORT = 60
CONTEXT = 1


@dataclass
class Script:
    """Errata that are applied as they are written, so that each address is right in its turn."""

    pack: Pack
    entries: list[Entry] = field(default_factory=list)

    def do(self, at: Address, **keys: Any) -> None:
        entry = {"at": list(at), **{key: value for key, value in keys.items() if value is not None}}
        self.pack = apply_one(self.pack, Erratum.model_validate(entry))
        self.entries.append(entry)

    def reword(self, at: Address, old: str, new: str, *, prose: bool) -> None:
        was, now = quoted_change(old, new, prose=prose)
        self.do(at, was=was, now=now)

    def rearrange(
        self,
        at: Address,
        pairing: Pairing,
        names: Callable[[Sequence[int | None]], Sequence[str]],
        guard: Callable[[int, int], str],
        addition: Callable[[int], Any],
    ) -> None:
        """Remove, move and add the entries of a list.

        `names` is given the new index of each entry that now stands there, and `guard` an entry's
        old index and its present one.
        """
        order = [pairing.pairs.get(i) for i in range(pairing.old)]
        for gone, i in enumerate(pairing.removed):
            self.do((*at, names(order)[i - gone]), was=guard(i, i - gone), remove=True)
            del order[i - gone]

        def place(j: int, among: set[int | None]) -> tuple[int, dict[str, str]]:
            last = max((k for k in among if k is not None and k < j), default=None)
            if last is None:
                return 0, {"before": names(order)[0]} if order else {}
            return order.index(last) + 1, {"after": names(order)[order.index(last)]}

        moved = [pairing.pairs[i] for i in pairing.moved]
        for n, j in enumerate(moved):
            start, (end, where) = order.index(j), place(j, set(order) - set(moved[n:]))
            if end not in (start, start + 1):
                self.do((*at, names(order)[start]), move=True, **where)
                order.insert(end - (end > start), order.pop(start))
        for j in pairing.added:
            index, where = place(j, set(order))
            self.do(at, add=addition(j), **where)
            order.insert(index, j)


def quoted_change(old: str, new: str, *, prose: bool) -> tuple[str, str]:
    """An entry's `was` and `now`: of long prose, the fewest whole words that stand only once."""
    if not prose or len(old) <= SHORT:
        return old, new
    was, now = (list(re.finditer(r"\S+", text)) for text in (old, new))
    most = min(len(was), len(now))
    head = next((n for n in range(most) if was[n][0] != now[n][0]), most)
    tail = next((n for n in range(most - head) if was[-1 - n][0] != now[-1 - n][0]), most - head)
    for extra in range(CONTEXT, 8) if most else ():
        first, last = max(head - extra, 0), -1 - max(tail - extra, 0)
        before = old[was[first].start() : was[last].end()]
        after = new[now[first].start() : now[last].end()]
        result, times = phrase(before).subn(after.replace("\\", "\\\\"), old)
        if times == 1 and sense(result, prose=True) == sense(new, prose=True):
            return " ".join(before.split()), after
    return old, new


def entries_between(diff: Diff) -> list[tuple[Entry, Erratum | None]]:
    """Entries in the form of errata.yaml, each with the new pack's own entry behind it, if any."""
    script = Script(diff.old)
    was = _rename(script, diff)
    renames = list(script.entries)
    entries = _entries(script, diff)[len(renames) :]
    changes: dict[tuple[str, Address], list[Change]] = defaultdict(list)
    for change in diff.changes:
        is_whole = change.kind == "changed" or (change.kind == "moved" and not change.found.old)
        at = change.at if is_whole else change.at[:-1]
        changes[change.kind, () if at == _BLOCKS else at].append(change)
    # Numbers shift as a list is edited, but its entries come in the order of its changes.
    groups = [_group(entry, was) for entry in entries]
    queues = {key: iter(_behind(changes[key], size)) for key, size in Counter(groups).items()}
    behind = (next(queues[group], None) for group in groups)
    return [*((entry, None) for entry in renames), *zip(entries, behind, strict=True)]


def _behind(changes: Sequence[Change], size: int) -> Sequence[Erratum | None]:
    """The erratum for each of so many entries. A new order is one change, of several moves."""
    if len(changes) == size:
        return [change.errata[-1] if change.errata else None for change in changes]
    errata = [erratum for change in changes if change.kind == "moved" for erratum in change.errata]
    return errata if len(errata) == size else []


def _group(entry: Entry, was: dict[str, str]) -> tuple[str, Address]:
    """The kind of change that an entry makes, and the text or the list that it makes it in."""
    at = tuple(entry["at"])
    at = at[2:] if at[:2] == _BLOCKS else (was.get(at[0], at[0]), *at[1:])
    if "now" in entry:
        return "changed", at
    return ("added", at) if "add" in entry else ("moved" if "move" in entry else "removed", at[:-1])


def remarks_of(diff: Diff) -> Iterator[Entry]:
    """The questions, assumptions and clarifications that only the new pack has."""
    for erratum in diff.new_errata:
        if not erratum.operation:
            own = erratum.but(id=None, settles=())
            try:
                apply_one(diff.new, own)
            except AidgenError:
                # Later entries have renamed or renumbered what it names.
                own = own.but(at=(Text(erratum.about.block or FRONT),), was=None)
            yield as_tree(own)


def _rename(script: Script, diff: Diff) -> dict[str, str]:
    """Give each block its new id, and return what each id was.

    No two may have one id even for a moment, so a block that is in the way steps aside first.
    """
    renamed, wanted = diff.blocks.renamed, {block.id for block in diff.new.blocks}
    was = {str(block.id): str(block.id) for block in diff.old.blocks}

    def give(name: str, now: str) -> None:
        script.do((name, "id"), was=name, now=now)
        was[now] = was.pop(name)

    def aside(name: str) -> str:
        names = (f"{name}-old{n or ''}" for n in count())
        give(name, free := next(own for own in names if own not in was and own not in wanted))
        return free

    holders = {now: name for name, now in renamed.items() if now != name}
    for name in [name for name in was if name in holders and name not in renamed]:
        aside(name)
    while holders:
        if now := next((now for now in holders if now not in was), None):
            give(holders.pop(now), now)
        else:
            now = next(iter(holders))
            holders[now] = aside(holders[now])
    return was


def _entries(script: Script, diff: Diff) -> list[Entry]:
    """Each is as small as will give the right result."""
    old, new, main = diff.old, diff.new, diff.blocks.main
    pairing = replace(main, pairs=dict(main.pairs))
    for i, j in sorted(main.pairs.items()):
        if not _edit_block(script, i, new.blocks[j]):
            del pairing.pairs[i]
    script.rearrange(
        _BLOCKS,
        pairing,
        lambda _: [block.id for block in script.pack.blocks],
        lambda i, _: old.blocks[i].title,
        lambda j: _addition(new.blocks[j]),
    )
    _edit(script, (FRONT,), script.pack.front, new.front)
    return script.entries


def _edit_block(script: Script, index: int, new: Block) -> bool:
    """Cell by cell if that can be done, else with a new grid; `False` if it takes a new block."""
    old = script.pack.blocks[index]
    if sense(old) == sense(new):
        return True
    attempts: list[Callable[[Script, Block, Block], None]] = [_cell_by_cell, _whole_grid]
    for edit in attempts:
        trial = replace(script, entries=[])
        try:
            edit(trial, old, new)
            _edit(trial, (old.id,), old.but(grid=None), new.but(grid=None))
        except AidgenError:
            continue
        done = trial.pack.blocks[index : index + 1]
        if done and sense(done[0]) == sense(new):
            script.pack = trial.pack
            script.entries += trial.entries
            return True
    return False


def _cell_by_cell(script: Script, old: Block, new: Block) -> None:
    before, after = table_of(old), table_of(new)
    if not (before and after and before.header == after.header):
        _whole_grid(script, old, new)
    elif sense(old.grid) != sense(new.grid):
        pair = Pair(old, new)
        if not (match := pair.match) or match.layout.turned or pair.is_refolded:
            _whole_grid(script, old, new)
        else:
            _edit_grid(script, match, after)


def _edit_grid(script: Script, match: Match, new: Table) -> None:
    def table() -> Table:
        block = script.pack.block(match.ours.block.id)
        assert block.grid is not None
        return Table(block, block.grid)

    def edit(r: int, c: int, s: int, d: int, *, spans: bool) -> None:
        cell, other = table().grid.rows[r][c], new.grid.rows[s][d]
        was, now = typed(cell, r, c), typed(other, s, d)
        continued = sum(text in CONTINUATIONS for text in (was, now))
        if continued <= spans and sense(was, cell.prose) != sense(now, other.prose):
            at = cell_slot(table(), replace(cell, row=r, column=c)).address
            script.reword(at, was, now, prose=cell.prose and now not in CONTINUATIONS)
            # A card need not mark a cell that is only spelt otherwise.
            if not continued and same(was, now, match.ours.rows[0][0].codes):
                script.entries[-1]["print"] = False

    for r, s in match.rows.items():
        for c, d in match.columns.items():
            edit(r, c, s, d, spans=False)
    _rearrange(script, match, table, new, "rows")
    _rearrange(script, match, table, new, "columns")
    # The shape is now the new one, and only spans can still differ.
    for r, row in enumerate(new.grid.rows):
        for c in range(len(row)):
            edit(r, c, r, c, spans=True)


def _rearrange(
    script: Script, match: Match, table: Callable[[], Table], new: Table, way: Way
) -> None:
    first = Lines(new, way).first

    def addition(j: int) -> Any:
        if way == "columns":
            return _written(Line(Lines(new, way), j))
        # The columns are still the old ones: one that is about to go gets an empty cell.
        columns = [match.columns.get(c) for c in range(match.across.old)]
        rows = new.grid.rows[max(j + first - 1, 0) : j + first + 1]
        cells = [[Cell(Text(), 0, 0) if c is None else row[c] for c in columns] for row in rows]
        return _written(Line(Lines(Table(new.block, joined(cells)), way), len(rows) - 1))

    script.rearrange(
        (match.ours.block.id, way),
        match.body if way == "rows" else match.across,
        lambda _: Lines(table(), way).names[first:],
        lambda _, index: said(Line(Lines(table(), way), index + first)),
        addition,
    )


def _written(line: Line) -> str | Sequence[Any]:
    cells: list[Any] = as_tree(line)
    simple = all(isinstance(cell, str) and cell for cell in cells)
    return bars(cells) if simple and split_bars(bars(cells)) == cells else cells


def _whole_grid(script: Script, old: Block, new: Block) -> None:
    if old.grid:
        script.do((old.id, "grid"), was=said(old.grid) + "\n", remove=True)
    if new.grid:
        header = {} if new.header is None else {"header": str(new.header)}
        script.do((old.id,), add=header | {"grid": _addition(new.grid)})


def _edit(script: Script, at: Address, old: Any, new: Any, prose: bool = False) -> None:
    if sense(old, prose) == sense(new, prose):
        return
    if isinstance(old, str):
        script.reword(at, old, new, prose=prose)
    elif isinstance(old, Node):
        _edit_node(script, at, old, new)
    elif isinstance(old, dict):
        _edit_mapping(script, at, old, new, prose)
    else:
        _edit_list(script, at, old, new, prose)


def _edit_node(script: Script, at: Address, old: Node, new: Node) -> None:
    """Dice must go before their axis stops being a roll, and an id is needed to the last."""
    both = zip(keys_of(old), keys_of(new), strict=True)
    keys = [(key, was, now, prose) for (key, was, prose), (_, now, _) in both]
    keys.sort(key=lambda own: (own[0] == "id", own[2] is not None, own[1] is None))
    for key, was, now, prose in keys:
        if was is not None and now is not None:
            _edit(script, (*at, key), was, now, prose)
        elif was is not None:
            script.do((*at, key), was=was, remove=True)
        elif now is not None:
            script.do(at, add={key: as_tree(now)})


def _edit_mapping(
    script: Script, at: Address, old: dict[Any, Any], new: dict[Any, Any], prose: bool
) -> None:
    pairing, was, now = pair_keys(old, new), list(old), list(new)
    for i in pairing.removed:
        script.do((*at, was[i]), was=old[was[i]], remove=True)
    for i, j in pairing.pairs.items():
        _edit(script, (*at, was[i]), old[was[i]], new[now[j]], prose)
        _edit(script, (*at, was[i], "key"), was[i], now[j])
    for j in pairing.added:
        script.do(at, add={as_tree(now[j]): as_tree(new[now[j]])})


def _edit_list(
    script: Script, at: Address, old: Sequence[Any], new: Sequence[Any], prose: bool
) -> None:
    pairing = pair_entries(old, new, prose)
    if at[0] == FRONT:
        pairing = _whole_entries(pairing, old, new)
    for i, j in sorted(pairing.pairs.items()):
        _edit(script, (*at, entry_names(old)[i]), old[i], new[j], prose)
    gone = pairing.removed

    def names(order: Sequence[int | None]) -> list[str]:
        waiting = iter(gone[len(gone) - order.count(None) :])
        return entry_names([old[next(waiting)] if j is None else new[j] for j in order])

    script.rearrange(
        at,
        pairing,
        names,
        lambda i, _: name_of(old[i]) or said(old[i]),
        lambda j: _addition(new[j]),
    )


def _whole_entries(pairing: Pairing, old: Sequence[Any], new: Sequence[Any]) -> Pairing:
    """A side may never be empty, so one that keeps none of its blocks is replaced."""
    for i, j in list(pairing.pairs.items()):
        was, now = (set(getattr(side, "blocks", ())) for side in (old[i], new[j]))
        if was and now and not was & now:
            del pairing.pairs[i]
    return pairing


def _addition(value: Any) -> Any:
    tree = as_tree(value)
    if isinstance(value, Block) and value.grid:
        tree["grid"] = _addition(value.grid)
    if isinstance(value, Block):
        tree.pop("reading", None)
    is_simple = isinstance(value, Grid) and not any(cell.prose for cell in value.cells())
    return grid_value(tree) if is_simple else tree
