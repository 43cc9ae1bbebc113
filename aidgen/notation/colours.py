"""Colours written as `#rrggbb`: reading them, mixing them, and keeping text legible on them."""

import re
from collections.abc import Iterable
from colorsys import hls_to_rgb, rgb_to_hls
from itertools import accumulate
from math import log

from aidgen.notation import NotationError

WHITE, BLACK = "#ffffff", "#000000"
LEGIBLE = 4.5  # WCAG's least contrast for small text
FIELDS_APART, SIDES_APART = 1.2, 1.5  # the contrast that parts two fills in grey; two counters
MOST_APART = 4  # more colours than this are a palette, which no greys could tell apart
PALEST = 0.85  # the luminance beyond which a colour is lost on white paper


def parse_colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9A-Fa-f]{6}", text):
        raise NotationError(f'"{text}" is not a colour.', 'Write it in quotes, as "#7a1f2b".')
    return text.lower()


def mixed(colour: str, share: float, other: str = WHITE) -> str:
    """That share of the colour, and the rest of the other."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own * share + rest * (1 - share)) for own, rest in pairs).hex()


def luminance(colour: str) -> float:
    """How light its grey is, from 0 to 1, as WCAG defines it."""
    levels = (value / 255 for value in bytes.fromhex(colour[1:]))
    light = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return float(sum(w * v for w, v in zip((0.2126, 0.7152, 0.0722), light, strict=True)))


def contrast(one: str, other: str) -> float:
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def apart_in_grey(colours: Iterable[str], least: float) -> dict[str, str]:
    """Each colour in its own hue, made lighter or darker only if it must be, for that contrast."""
    own = sorted({colour.lower() for colour in colours}, key=lambda c: (luminance(c), c))
    if not 1 < len(own) <= MOST_APART:
        return {colour: colour for colour in own}
    gap, levels = log(least), [_level(colour) for colour in own]

    def rising(start: list[float]) -> list[float]:
        return list(accumulate(start, lambda below, level: max(level, below + gap)))

    def falling(start: list[float]) -> list[float]:
        return list(accumulate(start[::-1], lambda above, level: min(level, above - gap)))[::-1]

    # Each gives way by half, but none goes past black or fades into the paper.
    moved = [(up + down) / 2 for up, down in zip(rising(levels), falling(levels), strict=True)]
    moved[-1] = min(moved[-1], max(levels[-1], log(PALEST + 0.05)))
    moved = rising([max(level, _level(BLACK)) for level in falling(moved)])
    return {
        colour: colour if abs(new - old) < 0.005 else _at_level(colour, new)
        for colour, old, new in zip(own, levels, moved, strict=True)
    }


def _level(colour: str) -> float:
    """Lightness on a scale where equal steps are equal contrasts."""
    return log(luminance(colour) + 0.05)


def _at_level(colour: str, level: float) -> str:
    hue, _, saturation = rgb_to_hls(*(value / 255 for value in bytes.fromhex(colour[1:])))
    low, high = 0.0, 1.0
    for _ in range(12):
        middle = (low + high) / 2
        colour = "#" + bytes(round(255 * v) for v in hls_to_rgb(hue, middle, saturation)).hex()
        low, high = (middle, high) if _level(colour) < level else (low, middle)
    return colour


def text_on(ground: str) -> str:
    """Black or white. One of the two is legible on any colour."""
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, ground))


def legible(ink: str, ground: str = WHITE) -> str:
    """The ink, darkened or lightened no more than it must be to be read on the ground."""
    limit = text_on(ground)
    steps = (mixed(ink, share / 40, limit) for share in range(40, 0, -1))
    return next((step for step in steps if contrast(step, ground) >= LEGIBLE), limit)
