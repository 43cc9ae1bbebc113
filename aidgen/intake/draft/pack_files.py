"""A draft as its files: pack.yaml, errata.yaml and the report."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from aidgen.intake.document import ABOVE, LEFT, Prose, Table, Where
from aidgen.intake.draft.block import Draft, DraftBlock, Modifier, Remark
from aidgen.intake.markup import escaped
from aidgen.model import grid as grids
from aidgen.model.block import Block
from aidgen.model.pack import FORMAT
from aidgen.model.prose import LETTER
from aidgen.model.slots import cell_slot
from aidgen.model.table import Table as PackTable
from aidgen.model.table import table_of
from aidgen.pack.write import Value, grid_value, to_yaml, wrapped
from aidgen.pack.yaml_faults import CONTROL

_ERRATA_NOTE = (
    "# What the import mended, assumed or could not decide. When you have settled a question,\n"
    "# mend pack.yaml and delete its entry here.\n"
)
# The start of a line that would make it a list's entry or a heading.
_MARKUP = re.compile(rf"(?:[-+*]|\d+[.)]|{LETTER}|#+)(?: |$)")
_MOST_PRINTED = 4

REPORT = "import-report.md"
_SECTIONS = {
    "left-out": "Left out",
    "open-question": "Open questions",
    "repaired": "Repaired cells",
    "restored": "Cells that a spreadsheet had retyped",
    "joined": "Joined lines",
    "assumed": "Assumptions",
    "doubt": "Doubtful wording, left as it is",
    "cleaned": "Mended wording",
}


def pack_files(draft: Draft) -> dict[str, bytes]:
    """By their names in the pack's folder."""
    blocks = [_block(block, document.path.name) for document, block in draft.blocks]
    pack = {"format": FORMAT, "title": draft.title, "language": draft.language, "blocks": blocks}
    entries = [entry for _, block in draft.blocks for entry in _errata(block, draft.language)]
    texts = {
        "pack.yaml": to_yaml(_printable(pack)),
        "errata.yaml": _ERRATA_NOTE + ("\n" + to_yaml(_printable(entries)) if entries else ""),
        REPORT: "".join(f"{line}\n" for line in _report(draft)),
    }
    return {name: text.encode(errors="replace") for name, text in texts.items()}


def _report(draft: Draft) -> Iterator[str]:
    yield f"# Import of {', '.join(document.path.name for document in draft.documents)}"
    yield "\naidgen does not read this file. Delete it when you are done."
    for code, title in _SECTIONS.items():
        findings = [finding for finding in draft.findings if finding.code == code]
        yield from [f"\n## {title}\n"] if findings else []
        for one in findings:
            name = one.file.name if one.file and draft.documents[1:] else ""
            place = filter(None, (name, str(Where(one.place.line)), " ".join(one.message.split())))
            yield "- " + ": ".join(place)


def _printable(value: Any) -> Any:
    """An entity, or mended mojibake, can bring in a control character, which no pack may hold."""
    if isinstance(value, str):
        return CONTROL.sub(" ", value)
    if isinstance(value, dict):
        return {_printable(key): _printable(entry) for key, entry in value.items()}
    return list(map(_printable, value)) if isinstance(value, list) else value


def _source(block: DraftBlock, name: str) -> str:
    places = [block.where, *(line.where for line in block.wording)]
    places += [row.where for row in block.table.rows] if block.table else []
    numbers = [number for place in places if (number := place.page or place.line)]
    if not numbers:
        return name
    first, last = min(numbers), max(numbers)
    if block.where.page:
        start = str(Where(page=first))
    else:
        start = str(Where(first, sheet=block.where.sheet))
    return f"{name}, " + (start if first == last else re.sub(r" \d+$", f"s {first}-{last}", start))


def _is_erratum(remark: Remark, table: Table) -> bool:
    """A typed result changes only through an erratum. A scan's misreading was never the source's
    own, and a label is part of an address, so those are mended in the grid."""
    r, c = remark.cell or (0, 0)
    return remark.kind == "repair" and not table.scanned and c > 0 and r >= (table.header or 0)


def _typed(table: Table) -> list[list[str]]:
    marks = {LEFT: grids.CONTINUE_LEFT, ABOVE: grids.CONTINUE_ABOVE}
    return [[marks.get(cell) or grids.escaped(str(cell)) for cell in row] for row in table.grid]


def _written(block: DraftBlock, table: Table) -> list[list[str]]:
    grid = _typed(table)
    for remark in block.remarks:
        if remark.cell and remark.was and _is_erratum(remark, table):
            grid[remark.cell[0]][remark.cell[1]] = str(remark.was)
    return grid


def _block(block: DraftBlock, name: str) -> dict[str, Value]:
    table = block.table
    entry: dict[str, Value] = {
        "id": block.id,
        "title": block.title.text,
        "caption": block.caption,
        "source": _source(block, name),
        "text": _prose(block.text),
    }
    if table:
        entry |= {} if table.header == 1 else {"header": table.header or 0}
        entry |= {**block.axes, "grid": grid_value(_written(block, table))}
    entry["legend"] = {key: _safe(meaning.text) for key, meaning in block.legend.items()}
    entry["modifiers"] = [_modifier(modifier) for modifier in block.modifiers]
    entry["notes"] = [_safe(note.text) for note in block.notes]
    return {key: value for key, value in entry.items() if value or key == "header"}


def _modifier(modifier: Modifier) -> dict[str, Value]:
    entry: dict[str, Value] = {
        "id": modifier.id,
        modifier.effect: modifier.amount,
        "each": modifier.each,
        "max": modifier.most,
        "when": _safe(modifier.when.text),
        "group": modifier.group,
    }
    return {key: value for key, value in entry.items() if value}


def _safe(text: str) -> str:
    """A picture that the source names is not in the pack."""
    return text.replace("![", "!\\[")


def _prose(lines: list[Prose]) -> str:
    out: list[str] = []
    depths: list[int] = []  # the source's indent at each open level of a list
    # One letter alone is an initial, and makes no list.
    lettered = sum(bool(re.match(rf" *{LETTER} ", line.text)) for line in lines) > 1
    for line in lines:
        text = _safe(line.text.strip())
        marker = re.match(rf"(?:-|\d+[.)]|{LETTER}) " if lettered else r"(?:-|\d+[.)]) ", text)
        indent = len(line.text) - len(line.text.lstrip())
        if out and not (marker and depths):
            out.append("")
        depths = [*(depth for depth in depths if depth < indent), indent] if marker else []
        pad = "    " * (len(depths) - 1)
        # "- 1) Move" is one entry, and "- -1 in woods" has a sign.
        text = re.sub(r"^- (?=\d+[.)] )", "", text)
        first, *rest = wrapped(text, pad, pad + "  " * bool(marker), 94) or [""]
        out.append(first)
        for more in rest:
            if _MARKUP.match(more.lstrip()):
                out[-1] += " " + more.lstrip()
            else:
                out.append(more)
    return "".join(f"{line}\n" for line in out)


def _errata(block: DraftBlock, language: str) -> Iterator[dict[str, Value]]:
    table = block.table
    remarks = [remark for remark in block.remarks if remark.kind != "join"]
    model = _model(block, table) if table and any(remark.cell for remark in remarks) else None
    counts: Counter[str] = Counter()
    for remark in remarks:
        counts[remark.kind] += 1
        entry: dict[str, Value] = {"id": f"{block.id}-{remark.kind}-{counts[remark.kind]}"}
        entry["at"] = [block.id, *remark.key]
        if table and model and remark.cell:
            r, c = remark.cell
            cell = model.grid.rows[r][c]
            entry["at"] = list(map(str, cell_slot(model, cell).address))
            if remark.was and _is_erratum(remark, table):
                entry |= {"was": str(remark.was), "now": str(table.rows[r].cells[c])}
            elif remark.kind == "repair" and table.scanned:
                # Dozens of these would bury the questions. The report lists them.
                continue
        if remark.kind != "question" and "now" not in entry:
            entry["kind"] = "assumption"
        entry["why"] = escaped(remark.worded(language))
        if remark.kind in ("repair", "restored") or counts[remark.kind] > _MOST_PRINTED:
            entry["print"] = False
        yield entry


def _model(block: DraftBlock, table: Table) -> PackTable | None:
    grid = _typed(table)
    raw = {"id": block.id, "title": block.id, "grid": grid, "header": table.header}
    return table_of(Block.model_validate(raw))
