"""From a file's format to what it holds: parts, or text, cells and pages that need recovery."""

from pathlib import Path

from aidgen.intake.document import Document


def read_document(path: Path) -> Document:
    from aidgen.intake import sources

    return sources.read_document(path)
