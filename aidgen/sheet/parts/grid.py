"""A block's grid as a table, with its tints, pictures and alignment; and the key to its codes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from aidgen.model.block import Block, parse_scale
from aidgen.model.colouring import tints_of
from aidgen.model.grid import Cell
from aidgen.model.table import Table, table_of
from aidgen.model.text import Text
from aidgen.model.tints import Tint, parse_split, parse_tint
from aidgen.notation import plain
from aidgen.notation.colours import legible, mixed
from aidgen.sheet.content import typography
from aidgen.sheet.content.paras import BOLD, REGULAR, Para, Run, Runs
from aidgen.sheet.content.writer import Display, Writer, entry, figure, has_own_size, icon, subhead
from aidgen.sheet.parts import Box, Maker
from aidgen.sheet.parts.chances import CODE, with_chances
from aidgen.sheet.parts.listing import Listing
from aidgen.sheet.parts.matrix import Matrix
from aidgen.sheet.parts.paints import Paints, key_entries

LEVELS = 3
WORDY = 22  # a column with a cell of more characters than this is set flush left
PARAGRAPH = 150  # beside a cell this long, the others stand at the top of their row
WIDEST_HUNG = 7  # em, of a picture beside a name
DEEPEST = 0.5  # the share of the block's colour behind its greatest amount
UNSHADED = ("quiet", "alert")
FEW_COLUMNS = 5  # in a wider table with no tints, bands lead the eye along a row
SENTENCE = 5  # words
ASIDE_GAP = "\xa0\xa0\xa0 "
_WORD = re.compile(r"[^\W\d]{4}")


def grid(block: Block, writer: Writer) -> list[Matrix]:
    table = table_of(block)
    if table is None:
        return []
    matrix = _matrix(table, writer)
    return with_chances(matrix, table, writer) if writer.odds else [matrix]


def key(block: Block, writer: Writer) -> Iterator[Listing]:
    """What says little, such as a dash for no result, shares the line of the heading."""
    # A dash that only stands within results, as in 2/-, prints there as it was typed.
    alone = block.grid is not None and any(cell.text == "-" for cell in block.grid.cells())
    display = partial(typography.result, fractions=False) if alone else typography.words
    entries, asides = [], []
    for code, meaning in block.legend.items():
        shown, *signs = writer.literal(code, display)
        marker = (shown._replace(bold=True, style=_sample(block, code, writer)), *signs)
        body = writer.line(meaning)
        if block.grid and writer.condensed and plain(code) == "-" and len(meaning) <= WORDY:
            quiet = (run if run.style else run._replace(style="ref") for run in body)
            asides.append(Para((*marker, Run(" "), *quiet), sources=(meaning, code)))
        else:
            entries.append(entry(marker, body, meaning, code))
    entries += key_entries(block, writer)
    shading = list(_shading(block, writer))
    if entries:
        entries += shading
    else:
        asides += shading
    runs = tuple(run for aside in asides for run in (Run(ASIDE_GAP), *aside.runs))
    sources = tuple(text for aside in asides for text in aside.sources)
    if entries:
        rolled = "roll" in (block.rows.kind, block.columns.kind)
        title: Runs = (Run(writer.label("results" if rolled else "key")),)
        if block.split:
            separator, sides = parse_split(block.split)
            title += (Run(f" ({separator.join(map(writer.label, sides))})", "ref"),)
        heading = subhead(title + runs, *sources)
        yield Listing(tuple(entries), heading if block.grid else None, brief=True)
    elif asides:
        yield Listing((Para(runs[1:], "entry", sources=sources),))


def _sample(block: Block, code: Text, writer: Writer) -> str:
    """A code stands in the key as it does in the table."""
    tint = parse_tint(block.tints[code]) if code in block.tints else None
    if tint and tint.is_colour:
        return f"chip {writer.paint('fill', tint.tone)}"
    if tint and tint.tone in ("good", "bad"):
        return f"chip {tint.tone} level-{min(max(tint.weight, 1), LEVELS)}"
    for color in reversed(block.colors):
        is_everywhere = not (color.rows or color.columns or color.cells)
        if color.code == code and color.ink and is_everywhere:
            return writer.paint("ink", legible(color.ink.lower(), writer.colours.fill))
    return "alert" if tint and tint.tone == "alert" else ""


def _shading(block: Block, writer: Writer) -> Iterator[Para]:
    """The key to the shades that neither the legend nor the cells' own words explain."""
    table = table_of(block)
    tints = _tints(table) if table else {}
    tones = {tint.tone for tint in tints.values()}

    def is_plain(result: str) -> bool:
        """A red Fails needs no key, but the pips that stand for red in black and white do."""
        return writer.colour and _WORD.search(result) is not None

    keyed = {parse_tint(tint).tone for code, tint in block.tints.items() if code in block.legend}
    coded = {tint.tone for result, tint in tints.items() if not is_plain(result)} - keyed
    for lead, own in (
        ("worse-for", [tone for tone in ("attacker", "both", "defender") if tone in tones]),
        ("shading", [tone for tone in ("good", "bad") if tone in coded]),
    ):
        chips = (Run(writer.label(tone), f"chip {tone} level-2") for tone in own)
        if runs := [run for chip in chips for run in (Run(" "), chip)]:
            yield Para((Run(writer.label(lead), "ref"), *runs), "entry")


def _matrix(table: Table, writer: Writer) -> Matrix:
    tints = _tints(table)
    coded = _is_coded(table)
    shaded = coded or any(tint.tone not in UNSHADED for tint in tints.values())
    weights = sorted({t.weight for t in tints.values() if t.tone not in (*UNSHADED, "amount")})
    amounts = _amounts(table.block, writer) if any(map(_is_amount, tints.values())) else {}
    fractions = typography.has_fractions(table)
    left = wordy_columns(table)
    paints, boxes = Paints(table, writer), []
    sentences = any(_is_sentence(table.grid.rows[row][0].text) for row in table.body)
    for cell in table.grid.cells():
        role = _role(table, cell)
        tint = tints.get(cell.text) if role == "cell" else None
        if tint and _is_amount(tint):
            styles = [writer.paint("fill", amounts[tint.weight])] if tint.weight else []
        else:
            styles = [_tint_style(tint, weights)] if tint else []
        if role == "cell" and cell.rows * cell.columns > 1:
            styles.append("merged")
        if role == "heading" or (cell.columns == 1 and cell.column in left):
            styles.append("left")
        if (
            role == "head"
            and table.block.columns.alternatives
            and (table.header - cell.row) % 2 == 0
        ):
            styles.append("band")
        strong = role != "cell" or (tint.tone != "quiet" if tint else coded)
        weight = BOLD if strong and not ((cell.prose or sentences) and role == "label") else REGULAR
        paras = _paras(table, cell, writer, _display(table, cell, role, fractions))
        if not cell.prose and any(run.bold and not run.style for run in paras[0].runs):
            weight = REGULAR  # or the author's bold word would not stand out
        box = Box(
            tuple(replace(para, weight=max(weight, para.weight)) for para in paras),
            *(cell.row, cell.column, cell.rows, cell.columns),
            role,
            " ".join(styles),
        )
        boxes.append(paints.painted(box, cell, _ground(box, writer)))
    # Stripes would run through a cell that spans rows.
    spanning = any(box.rows > 1 and box.role != "head" for box in boxes)
    style = "shaded" if shaded else "ruled" if spanning else "striped"
    if coded and not (spanning or weights or amounts) and table.grid.width > FEW_COLUMNS:
        style += " banded"
    if any(len(cell.text) > PARAGRAPH for cell in table.grid.cells()):
        style += " wordy"
    scale = writer.enlarged(parse_scale(table.block.scale))
    matrix = Matrix(
        _lined_up(_with_one_corner(boxes, table.header)), table.header, style, scale=scale
    )
    matrix = _with_titles(matrix, table, writer)
    return matrix.turned if table.block.layout == "sideways" else matrix


def _is_amount(tint: Tint) -> bool:
    return tint.tone == "amount"


def _amounts(block: Block, writer: Writer) -> dict[int, str]:
    """The shade of each, which is the same in the tables that stand beside this one."""
    row = {block.id, block.beside} - {None}
    tables = (table_of(b) for b in (block, *writer.pack.blocks) if row & {b.id, b.beside})
    tints = (tint for table in tables if table for tint in _tints(table).values())
    weights = sorted({tint.weight for tint in tints if _is_amount(tint)} - {0})
    return {
        weight: mixed(writer.colours.own, DEEPEST * rank / len(weights), writer.look.paper)
        for rank, weight in enumerate(weights, 1)
    }


def _with_one_corner(boxes: list[Box], header: int) -> list[Box]:
    """An empty corner prints as part of the heading below it."""
    top = boxes[0]
    below = next((b for b in boxes if (b.row, b.column) == (top.rows, 0) and b.row < header), None)
    if not below or below.columns != top.columns or any(para.text for para in top.paras):
        return boxes
    if not any(para.text for para in below.paras) or any(r.picture for r in top.paras[0].runs):
        return boxes
    first, *rest = below.paras
    paras = (replace(first, sources=first.sources + top.paras[0].sources), *rest)
    corner = replace(below, paras=paras, row=0, rows=top.rows + below.rows)
    return [corner, *(box for box in boxes[1:] if box is not below)]


def _lined_up(boxes: list[Box]) -> tuple[Box, ...]:
    """With the names in a column flush, though the pictures before them differ in width."""
    hung = [b for b in boxes if "left" in b.style.split() and b.paras[0].marker]
    hung = [box for box in hung if box.paras[0].marker[0].picture]
    columns: dict[int, dict[Run, None]] = {}
    for box in hung:
        columns.setdefault(box.column, {})[box.paras[0].marker[0]] = None
    lined = {
        box: replace(box, paras=(replace(first, peers=tuple(columns[box.column])), *rest))
        for box in hung
        for first, *rest in [box.paras]
    }
    return tuple(lined.get(box, box) for box in boxes)


def _is_sentence(label: str) -> bool:
    words = sum(any(map(str.isalpha, word)) for word in label.split())
    return words >= SENTENCE or (words > 2 and label.endswith((".", "!", "?")))


def _ground(box: Box, writer: Writer) -> str:
    """The darkest that a theme puts behind the box."""
    if shade := re.match(r"(\w+) level-(\d)", box.style):
        return writer.look.tones[shade[1]][int(shade[2]) - 1]
    if amount := re.match(r"fill-(\w+)", box.style):
        return f"#{amount[1]}"
    return writer.colours.fill


def _is_coded(table: Table) -> bool:
    """A grid of short results under a roll, which is read cell by cell and not along its rows."""
    rolled = "roll" in (table.block.rows.kind, table.block.columns.kind)
    results = [cell for row in table.body for cell in table.grid.rows[row][1:]]
    return rolled and table.grid.width > 2 and all(len(cell.text) <= CODE for cell in results)


def _role(table: Table, cell: Cell) -> str:
    if cell.row < table.header:
        return "head"
    if table.is_heading(cell.row):
        return "heading"
    return "label" if cell.column == 0 and table.grid.width > 1 else "cell"


def _display(table: Table, cell: Cell, role: str, fractions: bool) -> Display:
    block = table.block
    kind = {"head": block.columns, "label": block.rows}.get(role, block.cells).kind
    if kind in ("roll", "range") and cell.text != "-":
        return typography.band
    return partial(typography.result, fractions=fractions and role == "cell")


def _paras(table: Table, cell: Cell, writer: Writer, display: Display) -> list[Para]:
    block, text = table.block, cell.text
    if cell.prose:
        paras = writer.prose(text, "cell")
    else:
        other = block.print_as.get(text)
        shown = text if other is None else other.marked(*text.marks)
        paras = [Para(writer.literal(shown, display), "cell", sources=(text,))]
    if cell.picture:
        drawn = Para((writer.sized(figure(writer.picture(cell.picture))),), "cell", sources=(text,))
        return [drawn, *paras] if text else [drawn]
    in_body = cell.row >= table.header
    if name := table.picture_beside(cell):
        paras[0] = _hung(icon(writer.picture(name)), paras[0], writer)
    elif in_body and not cell.prose and paras[0].runs[0].picture:
        paras[0] = _led_by_picture(paras[0], writer, is_label=cell.column == 0)
    return paras


def _led_by_picture(para: Para, writer: Writer, *, is_label: bool) -> Para:
    first, *rest = para.runs
    if all(run.style or not run.text.strip() for run in rest):
        return replace(para, runs=tuple(map(writer.sized, para.runs)))
    return _hung(first, replace(para, runs=tuple(rest)), writer) if is_label else para


def _hung(picture: Run, para: Para, writer: Writer) -> Para:
    """The picture hangs at the left, so that a long name does not wrap under it."""
    assert picture.picture
    sized = writer.sized(picture)
    if not (sized.points or has_own_size(sized)):
        height = min(sized.height, WIDEST_HUNG / picture.picture.aspect)
        sized = sized._replace(height=max(height, picture.height))
    marker = (Run("\xa0"), *para.marker) if para.marker else ()
    return replace(para, marker=(sized, *marker))


def _tints(table: Table) -> dict[str, Tint]:
    results = {str(cell.text) for row in table.body for cell in table.grid.rows[row][1:]}
    dashes = {result: Tint("quiet", 1) for result in results if plain(result) == "-"}
    return dashes | tints_of(table.block, results)


def _tint_style(tint: Tint, weights: list[int]) -> str:
    if tint.tone in UNSHADED:
        return tint.tone
    # By rank, or one freak result would leave all the others pale.
    ranked = -(-(weights.index(tint.weight) + 1) * LEVELS // len(weights))
    level = tint.weight if weights[-1] <= LEVELS else ranked
    return f"{tint.tone} level-{max(level, 1)}"


def wordy_columns(table: Table) -> set[int]:
    cells = [c for row in table.body for c in table.grid.rows[row] if c.columns == 1]
    wordy = {cell.column for cell in cells if cell.prose or len(cell.text) > WORDY}
    names = any(c.column == 0 and sum(map(str.isalpha, c.text)) > 2 for c in cells)
    return wordy | ({0} if names and table.block.rows.kind == "label" else set())


def _with_titles(matrix: Matrix, table: Table, writer: Writer) -> Matrix:
    """A header row above the grid's own, for the titles that the axes declare."""
    block = table.block
    above = [title for title in (block.columns.title, block.cells.title) if title is not None]
    corner = [] if block.rows.title is None else [block.rows.title]
    if not above and not corner:
        return matrix

    def head(titles: list[Text]) -> Iterator[Para]:
        return (Para(writer.literal(t), "cell", weight=BOLD, sources=(t,)) for t in titles)

    first, *rest = boxes = [replace(box, row=box.row + 1) for box in matrix.boxes]
    if matrix.width == 1:
        top = [Box(tuple(head(corner + above)), 0, 0, role="head")]
    else:
        top = [
            Box(tuple(head(corner)), 0, 0, role="head"),
            Box(tuple(head(above)), 0, 1, columns=matrix.width - 1, role="head"),
        ]
        if first.role == "head" and first.columns == 1 and not block.columns.alternatives:
            paras = top[0].paras + first.paras
            top[0], boxes = replace(first, paras=paras, row=0, rows=first.rows + 1), rest
    return replace(matrix, boxes=(*top, *boxes), header=matrix.header + 1)


MAKERS: dict[int, Maker] = {20: grid, 60: key}
