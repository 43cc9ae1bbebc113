"""Moved."""

from aidgen.intake.document import Part
from aidgen.intake.read.html import read_html


def html_parts(text: str, first_line: int) -> list[Part]:
    return [one for one in read_html(text, first_line) if isinstance(one, Part)]
