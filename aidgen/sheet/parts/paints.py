"""The author's own colours on a table's cells, and their lines in its key."""

import re
from collections.abc import Iterator
from dataclasses import replace

from aidgen.model.block import Block, Color
from aidgen.model.colouring import colours_on, topmost
from aidgen.model.grid import Cell
from aidgen.model.table import Table
from aidgen.notation.codes import split_codes
from aidgen.notation.colours import FIELDS_APART, LEGIBLE, apart_in_grey, contrast, legible
from aidgen.sheet.content import typography
from aidgen.sheet.content.paras import Para, Run, Runs
from aidgen.sheet.content.writer import Writer, entry
from aidgen.sheet.parts import Box

# None may look like the signs of the errata.
SHAPES = "●■◆★▼○□☆"


class Paints:
    def __init__(self, table: Table, writer: Writer) -> None:
        self.table, self.writer = table, writer
        self._on = colours_on(table)
        self._fills = _fills_of(table.block)

    def painted(self, box: Box, cell: Cell, ground: str) -> Box:
        """`ground` is the darkest that the theme may put behind the cell."""
        colors, writer = self._on.get(cell), self.writer
        if not colors:
            return box
        styles, paras = [box.style], list(box.paras)
        if fill := topmost(colors, "fill"):
            ground = self._fills.get(fill, fill)
            styles.append(writer.paint("fill", ground))
        whole_ink = None
        for color in colors:
            if color.ink is None:
                continue
            inked = [self._with_code_inked(para, color, ground) for para in paras]
            if any(inked):
                paras = [new or old for new, old in zip(inked, paras, strict=True)]
            else:
                whole_ink = color.ink.lower()
        if whole_ink:
            styles.append(writer.paint("ink", legible(whole_ink, ground)))
        marked = [color for color in colors if self._bears_mark(cell, color)]
        shapes = "".join(_shape(color, self.table.block) for color in marked)
        signs = writer.signs(t for c in marked for t in (c.fill, c.ink) if t is not None)
        ending = (Run(shapes, "mark shape"), *signs) if shapes else signs
        paras[-1] = replace(paras[-1], runs=paras[-1].runs + ending)
        return replace(box, paras=tuple(paras), style=" ".join(styles))

    def _bears_mark(self, cell: Cell, color: Color) -> bool:
        """A whole row or column is marked once, at its label."""
        table = self.table
        if color.code is not None or color.cells or (color.rows and color.columns):
            return True
        if color.rows:
            return not cell.column or color not in self._on.get(table.grid.rows[cell.row][0], ())
        label = table.grid.rows[table.header - 1][cell.column]
        return cell == label or not table.header or color not in self._on.get(label, ())

    def _with_code_inked(self, para: Para, color: Color, ground: str) -> Para | None:
        if color.code is None or color.ink is None:
            return None
        block = self.table.block
        # Where the colour could not be read on the cell, the code stands on a patch of white.
        ink = legible(color.ink.lower(), self.writer.colours.fill)
        is_lost = self.writer.colour and contrast(ink, ground) < LEGIBLE
        style = "chip patch " * is_lost + self.writer.paint("ink", ink)
        own = _printed(color.code, block)
        keys = sorted({own, *(code.shown for code in block.legend)}, key=len, reverse=True)
        pattern = "|".join(map(_pattern, keys))
        if split_codes("".join(run.text for run in para.runs if not run.style), keys) is None:
            pattern = rf"(?<![^\W\d])(?:{pattern})(?![^\W\d])"
        runs: list[Run] = []
        for run in para.runs:
            if run.style:
                runs.append(run)
                continue
            for index, piece in enumerate(re.split(f"({pattern})", run.text)):
                is_own = index % 2 and re.fullmatch(_pattern(own), piece)
                runs += [run._replace(text=piece, style=style if is_own else "")] * bool(piece)
        is_found = any(run.style == style for run in runs)
        return replace(para, runs=tuple(runs)) if is_found else None


def key_entries(block: Block, writer: Writer) -> Iterator[Para]:
    for color in block.colors:
        if color.text is None:
            continue
        code = "" if color.code is None else writer.show(_printed(color.code, block))
        ground = (color.fill or writer.colours.fill).lower()
        ground = _fills_of(block).get(ground, ground)
        styles = ["chip", writer.paint("fill", ground)] if color.fill else []
        styles += [writer.paint("ink", legible(color.ink.lower(), ground))] if color.ink else []
        shape = _shape(color, block)
        sample: Runs = (Run(code or shape, " ".join(styles), bold=True),)
        sample += (Run(shape, "mark shape"),) if code else ()
        signs = writer.signs(text for text in (color.fill, color.ink) if text is not None)
        yield entry(sample + signs, writer.line(color.text), color.text)


def _fills_of(block: Block) -> dict[str, str]:
    """How those fills print that have neither a mark nor a code to be known by."""
    bare = (color.fill for color in block.colors if color.fill and not (color.text or color.code))
    return apart_in_grey(bare, FIELDS_APART)


def _shape(color: Color, block: Block) -> str:
    """A colour that has no words means nothing, and so needs no mark."""
    meant = [other for other in block.colors if other.text is not None]
    if color not in meant:
        return ""
    rounds, index = divmod(meant.index(color), len(SHAPES))
    return SHAPES[index] + (str(rounds + 1) if rounds else "")


def _printed(code: str, block: Block) -> str:
    return next((key.shown for key in block.legend if key == code), code)


def _pattern(key: str) -> str:
    forms = dict.fromkeys((key, typography.result(key, fractions=False)))
    return "(?:" + "|".join(r"\d+".join(map(re.escape, form.split("#"))) for form in forms) + ")"
