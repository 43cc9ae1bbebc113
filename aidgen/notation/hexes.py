"""The names of hexes in a small diagram: by the compass from its centre, or numbered as on a map.

A hex is two axial coordinates. The first counts columns of flat hexes, or rows of pointy ones.
"""

import re

from aidgen.notation import NotationError

Hex = tuple[int, int]

FLAT = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}
POINTY = {"NE": (-1, 1), "E": (0, 1), "SE": (1, 0), "SW": (1, -1), "W": (0, -1), "NW": (-1, 0)}


def is_numbered(name: str) -> bool:
    return re.fullmatch(r"[0-9]{4}", name.strip()) is not None


def numbered(line: int, along: int) -> Hex:
    """Even lines lie half a hex further on than odd ones."""
    return line, along - (line + 1) // 2


def line_and_place(name: str, *, pointy: bool) -> tuple[int, int]:
    column, row = divmod(int(name), 100)
    return (row, column) if pointy else (column, row)


def parse_direction(name: str, *, pointy: bool) -> Hex:
    ways = POINTY if pointy else FLAT
    if name.strip().upper() not in ways:
        shape, other = ("pointy", "no") if pointy else ("flat", "yes")
        mend = f'Choose from: {", ".join(ways)}. Or turn the hexes with "pointy: {other}".'
        raise NotationError(f'a {shape} hex has no side "{name}".', mend)
    return ways[name.strip().upper()]


def parse_hex(name: str, *, pointy: bool) -> Hex:
    """`center`, `NE`, `N+NE` for a step north and then north-east, or a column and row: `0203`."""
    if is_numbered(name):
        return numbered(*line_and_place(name, pointy=pointy))
    words = name.upper().replace("+", " ").split()
    if words in (["CENTER"], ["CENTRE"], ["C"]):
        return 0, 0
    if not words or not set(words) <= {*FLAT, *POINTY}:
        mend = (
            "Write center, a direction such as NE, steps such as NE+SE, or a number such as 0203."
        )
        raise NotationError(f'"{name}" is not a hex.', mend)
    steps = [parse_direction(word, pointy=pointy) for word in words]
    return sum(q for q, _ in steps), sum(r for _, r in steps)


def distance(one: Hex, other: Hex) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))
