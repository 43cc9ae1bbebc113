"""The numbers of a map's hexes, which line up as well as any table that is printed among them."""

import re
from collections.abc import Sequence

from aidgen.intake.read.page import Word

_FEWEST = 12


def hex_numbers(words: Sequence[Word]) -> set[Word]:
    """A hex has its column and its row, and the next column is set half a hex up or down."""
    numbered = {word: int(word.text) for word in words if re.fullmatch("[0-9]{4}", word.text)}
    at = {number: word for word, number in numbered.items()}
    inner = [
        number
        for number, word in at.items()
        if (same := at.get(number + 1)) and (beside := at.get(number + 100))
        for step in [max(abs(same.x - word.x), abs(same.y - word.y))]
        if 0.3 * step < min(abs(beside.x - word.x), abs(beside.y - word.y)) < 0.7 * step
    ]
    if len(inner) < _FEWEST:
        return set()
    return {
        word
        for word, number in numbered.items()
        if any(number + step in at for step in (-200, -100, -1, 1, 100, 200))
    }
