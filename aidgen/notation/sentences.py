"""Where a sentence ends."""

import re
from collections.abc import Iterator
from itertools import pairwise

_END = re.compile(r"""(?P<stop>[.!?])["”’»)*_]*(?P<gap>\s+)(?=\W?(?P<next>\w)?)|[。！？][」）]?""")
_ORDINAL = r"(?:[Dd]e[rmns]|[Dd]ie|[Dd]as|[Ii]m|[Aa]m|[Vv]om|[Zz]u[mr]) \d{1,3}"  # die 8. Armee
# A full stop after one of these ends nothing. That of the second kind must have a figure after it.
_SHORT = re.compile(rf"(?<![\w'’])(?:[a-z]|z\. ?B|(?i:vs|cf|col|pg)|St|Mt|Lt|Gen|{_ORDINAL})$")
_BEFORE_A_FIGURE = re.compile(r"(?i)\b(?:max|min|no|nr|pp|ca)$")
_LONGEST_SHORT = 8  # characters, with the one before it


def ends_short(before: str, after: str = "") -> bool:
    """Whether a full stop between these is that of an abbreviation."""
    last = before[-_LONGEST_SHORT:]
    return bool(_SHORT.search(last) or (after.isdigit() and _BEFORE_A_FIGURE.search(last)))


def sentence_ends(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence but the last ends, with its closing marks, and where the next begins."""
    for end in _END.finditer(text):
        before, after = text[max(end.start() - _LONGEST_SHORT, 0) : end.start()], end["next"] or ""
        if not (after.islower() or (end["stop"] == "." and ends_short(before, after))):
            yield end.start("gap") if end["gap"] else end.end(), end.end()


def sentences(text: str) -> list[str]:
    cuts = [0, *(start for _, start in sentence_ends(text)), len(text)]
    return list(filter(None, (text[start:end].strip() for start, end in pairwise(cuts))))
