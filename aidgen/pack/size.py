"""How much a pack may hold. Sizes are counted on YAML's nodes, before anything is made of them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import yaml

from aidgen.findings import AidgenError, Place, error
from aidgen.model.grid_syntax import MAX_CELLS, too_many_cells
from aidgen.model.pack import Pack
from aidgen.model.prose import PLACEHOLDER
from aidgen.model.slots import slots

MAX_BYTES = 5_000_000
MAX_DEPTH = 60
MAX_VALUES = 200_000
MAX_CHARACTERS = 5_000_000
MAX_PACK_CELLS = 300_000
MAX_KEYS = 2000
MAX_WORD = 5000

_LONG_WORD = re.compile(rf"(?<!\S)\S{{{MAX_WORD + 1}}}|(?<!\s)\s{{{MAX_WORD + 1}}}")


class Size(NamedTuple):
    values: int = 0
    characters: int = 0
    cells: int = 0
    depth: int = 0


_MOST = {"values": MAX_VALUES, "characters": MAX_CHARACTERS, "cells": MAX_PACK_CELLS}


def too_large(message: str, place: Place, mend: str = "Split it, or shorten it.") -> AidgenError:
    return AidgenError(error("too-large", message, place, mend))


def too_deep(place: Place) -> AidgenError:
    mend = "Look for a bracket that is never closed, or an alias that names itself."
    return too_large(f"this file is nested more than {MAX_DEPTH} deep.", place, mend)


def too_much(noun: str, place: Place) -> AidgenError:
    message = f"this pack has more than {_MOST[noun]:,} {noun}, once its aliases are expanded."
    return too_large(message, place, "Split it into several packs.")


@dataclass
class Budget:
    """What the files of one pack have used so far."""

    used: Size = Size()  # noqa: RUF009 (a tuple)

    def spend(self, node: yaml.Node, path: Path) -> None:
        self.used = _sum([self.used, _Measure(path).size(node, 0)])
        for noun, most in _MOST.items():
            if getattr(self.used, noun) > most:
                raise too_much(noun, Place(path))

    def spend_values(self, pack: Pack) -> None:
        """A named value is typed once, and printed wherever its name stands."""
        every = (pack.front.values, *(block.values for block in pack.blocks))
        longest = max((len(value) for values in every for value in values.values()), default=0)
        if longest * self.used.characters // len("{v}") <= MAX_CHARACTERS:
            return
        added = 0
        for block in pack.blocks:
            values = pack.values(block)
            names = (name for slot in slots(block) for name in PLACEHOLDER.findall(slot.text))
            added += sum(len(values[name]) for name in names if name in values)
        if added > MAX_CHARACTERS:
            message = f"this pack has more than {MAX_CHARACTERS:,} characters, values filled in."
            raise too_large(message, Place(pack.file), "Split it into several packs.")


def _sum(sizes: list[Size]) -> Size:
    values, characters, cells, depths = zip(Size(), *sizes, strict=True)
    return Size(sum(values), sum(characters), sum(cells), max(depths))


class _Measure:
    """Each node is measured once, however many aliases name it, so a bomb costs nothing."""

    def __init__(self, path: Path) -> None:
        self.path, self.known = path, dict[tuple[int, bool], Size]()

    def size(self, node: yaml.Node, depth: int, *, grid: bool = False) -> Size:
        if depth > MAX_DEPTH:
            raise too_deep(self._place(node))
        size = self.known.get((id(node), grid))
        if size is None:
            size = self.known[id(node), grid] = self._own_size(node, depth, grid)
        if depth + size.depth > MAX_DEPTH:
            raise too_deep(self._place(node))
        return size

    def _own_size(self, node: yaml.Node, depth: int, grid: bool) -> Size:
        if isinstance(node, yaml.ScalarNode):
            return self._text_size(node, grid)
        if isinstance(node, yaml.SequenceNode):
            sizes = [self.size(part, depth + 1) for part in node.value]
        elif len(node.value) > MAX_KEYS:
            raise too_large(f"there are more than {MAX_KEYS:,} keys here.", self._place(node))
        else:
            sizes = [self.size(key, depth + 1) for key, _ in node.value]
            sizes += [self.size(v, depth + 1, grid=_is_grid(key)) for key, v in node.value]
        values, characters, cells, deepest = _sum(sizes)
        return Size(values + 1, characters, cells, deepest + 1)

    def _text_size(self, node: yaml.ScalarNode, grid: bool) -> Size:
        text: str = node.value
        cells = sum(map(text.count, "|\t\n")) if grid else 0
        # Borders and blank lines make this count high, so the exact one is left to the grid.
        if cells > 3 * MAX_CELLS:
            raise too_many_cells(self._place(node))
        if len(text) > MAX_WORD and _LONG_WORD.search(text.replace("|", "| ") if grid else text):
            message = f"this text has a word, or a gap, of more than {MAX_WORD:,} characters."
            raise too_large(message, self._place(node))
        return Size(1, len(text), cells)

    def _place(self, node: yaml.Node) -> Place:
        return Place(self.path, node.start_mark.line + 1)


def _is_grid(key: yaml.Node) -> bool:
    return isinstance(key, yaml.ScalarNode) and key.value.strip().lower() == "grid"
