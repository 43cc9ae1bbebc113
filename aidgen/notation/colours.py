"""Colours written as `#rrggbb`: reading them, mixing them, and keeping text legible on them."""

import re

from aidgen.notation import NotationError

WHITE, BLACK = "#ffffff", "#000000"
LEGIBLE = 4.5  # WCAG's least contrast for small text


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


def text_on(ground: str) -> str:
    """Black or white. One of the two is legible on any colour."""
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, ground))


def legible(ink: str, ground: str = WHITE) -> str:
    """The ink, darkened or lightened no more than it must be to be read on the ground."""
    limit = text_on(ground)
    steps = (mixed(ink, share / 40, limit) for share in range(40, 0, -1))
    return next((step for step in steps if contrast(step, ground) >= LEGIBLE), limit)
