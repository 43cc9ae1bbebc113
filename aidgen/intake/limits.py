"""How much a source may hold."""

from xml.etree.ElementTree import Element, fromstring

from aidgen.intake.document import Table

MAX_BYTES = 300_000_000
MAX_PIXELS = 120_000_000
MAX_NESTING = 256
MAX_TAGS = 300_000
MAX_SPAN = 200


class TooLarge(Exception):
    """A source is past a limit. `read_document` adds the file's name."""

    def __init__(self, message: str, mend: str = "Copy the tables to a new file.") -> None:
        super().__init__(message)
        self.mend = mend


def check_cells(count: int) -> None:
    from aidgen.pack.size import MAX_PACK_CELLS  # a reader of pages need not load the whole model

    if count > MAX_PACK_CELLS:
        raise TooLarge(f"this file's tables have more than {MAX_PACK_CELLS:,} cells.")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise TooLarge(f"this file is nested more than {MAX_NESTING} deep.")


def cells_in(part: object) -> int:
    return len(part.rows) * part.width if isinstance(part, Table) and part.rows else 0


def parse_xml(data: bytes) -> Element:
    """With local names only: no office format has two of one name in one place."""
    root = fromstring(data)
    level, depth = [root], 0
    while level:
        check_nesting(depth := depth + 1)
        for node in level:
            node.tag = node.tag.rpartition("}")[2]
            node.attrib = {name.rpartition("}")[2]: value for name, value in node.items()}
        level = [child for node in level for child in node]
    return root
