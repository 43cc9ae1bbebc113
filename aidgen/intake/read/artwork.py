"""What a page's picture shows besides its words: rules, edges of colour, pictures and tints.

PDFs are rendered and looked at just as scans are, so it does not matter how a line was drawn.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from aidgen.intake.read.page import Rect, Rule

Pixels = NDArray[Any]

_EM = 20  # pixels, at the scale at which a page is looked at
_STEP = 4  # pixels along a rule that are averaged, which evens out grain and dots
_EDGE = 9  # levels of 255 across the faintest edge
_BUSY = 48  # levels of 255 across the faintest mark of a picture


def window(rect: Rect, scale: float = 1.0) -> tuple[slice, slice]:
    """The rows and columns of pixels that the rectangle touches."""
    rows = slice(max(0, int(rect.top * scale)), max(0, ceil(rect.bottom * scale)))
    return rows, slice(max(0, int(rect.left * scale)), max(0, ceil(rect.right * scale)))


def artwork(
    image: Image.Image, size: float, hidden: Sequence[Rect] = ()
) -> tuple[list[Rule], list[Rect]]:
    """The rules and the pictures. `size` is the type's; `hidden` is where words are printed."""
    scale = min(1.0, _EM / size)
    small = image.resize([max(1, round(side * scale)) for side in image.size], Image.Resampling.BOX)
    if min(small.size) < _EM:
        return [], []
    clear = np.ones(small.size[::-1], bool)
    for rect in (rect.grown(1.5 / scale, 1.5 / scale) for rect in hidden):
        clear[window(rect, scale)] = False
    em = size * scale
    turned = small.transpose(Image.Transpose.TRANSPOSE)
    level, upright = _lines(small, clear, em), _lines(turned, clear.T, em)
    grey = np.asarray(small.convert("L"))
    lines = {True: _parted(level, grey, em), False: _parted(upright, grey.T, em)}
    rules = [
        Rule(horizontal, line.y / scale, line.left / scale, line.right / scale)
        for horizontal, own in lines.items()
        for line in own
    ]
    for horizontal, own in lines.items():
        for line in own:
            (clear if horizontal else clear.T)[window(line.grown(_STEP, 3.5))] &= (
                line.width < 3 * em
            )
    short = [line for line in lines[True] if line.width < 3 * em]
    pictures = [
        Rect(*(edge / scale for edge in one.edges))
        for one in _marks(small, clear)
        # A short line is left in, as it may be a picture's edge. By itself it is none.
        if one.height > 0.45 * em or not any(line.grown(0, 3).holds(one) for line in short)
    ]
    return rules, pictures


def _lines(image: Image.Image, clear: Pixels, em: float) -> list[Rect]:
    """The long level edges. The two sides of a drawn line count as one."""
    levels = np.asarray(image.reduce((_STEP, 1))).astype(np.int16)
    rise = np.zeros_like(levels)
    rise[1:-1] = levels[2:] - levels[:-2]
    red, green, blue = rise[..., 0], rise[..., 1], rise[..., 2]
    strength = np.maximum(np.maximum(abs(red), abs(green)), abs(blue))
    seen = clear[:, ::_STEP]
    passing = (strength > _EDGE) & ~seen
    strength *= seen
    # Ripples beside a strong edge, as JPEG leaves them, are no edges of their own.
    edge = (strength > _EDGE) & (strength >= 0.6 * _spread(strength, 3))
    lighter = red + green + blue > 0
    long = np.zeros_like(edge)
    for way in (lighter, ~lighter):
        # A line may pass close by words, but their own edges make none.
        for y, start, end in _runs((edge | passing) & way, 1.3 * em / _STEP):
            own = strength[y, start:end][seen[y, start:end]]
            # The dots of a printed tint line up for a little way, but faintly.
            is_plain = len(own) >= 1.3 * em / _STEP and own.mean() > 2.5 * _EDGE
            long[y, start:end] |= is_plain or len(own) > 4 * em / _STEP
    found = []
    for shape in blobs(_spread(long, 2), reach=round(0.5 * em / _STEP)):
        line = Rect(shape.left * _STEP, shape.top + 2, shape.right * _STEP, shape.bottom - 2)
        if line.height < 0.5 * em + 0.02 * line.width:
            found.append(line)
        else:
            # Lines that run close together, or through a picture, are told by their length.
            rows, columns = window(shape)
            for y, start, end in _runs(long[rows, columns], 5 * em / _STEP):
                left, top = (columns.start + start) * _STEP, rows.start + y
                one = Rect(left, top, left + (end - start) * _STEP, top + 1)
                near = (other for other in found[-6:] if abs(one.y - other.y) < 0.3 * em)
                if not any(other.across(one) > 0.9 * one.width for other in near):
                    found.append(one)
    return found


def _parted(lines: list[Rect], grey: Pixels, em: float) -> list[Rect]:
    """The lines, cut where they only seemed to bridge the gutter between two panels.

    One line may have a flaw. A gutter shows in others too, as a gap or as their end.
    """

    def gaps(line: Rect) -> list[tuple[float, float]]:
        rows, columns = window(line.grown(0, 3))
        across = np.ptp(grey[rows, columns], axis=0)
        blank = across < max(_EDGE, 0.4 * float(np.median(across)))
        found = [(columns.start + a, columns.start + b) for _, a, b in _runs(blank[None], 0.3 * em)]
        edges = [line.left, *chain(*found), line.right]
        return [
            gap
            for gap, before, after in zip(found, edges[::2], edges[3::2], strict=False)
            if min(gap[0] - before, after - gap[1]) > 10 * em
        ]

    own = [gaps(line) if line.width > 20 * em else [] for line in lines]
    ends = np.array([line.right for line in lines] + [start for start, _ in chain(*own)])
    pieces = []
    for line, found in zip(lines, own, strict=True):
        cuts = [gap for gap in found if np.count_nonzero(abs(ends - gap[0]) < 0.3 * em) > 2]
        edges = [line.left, *chain(*cuts), line.right]
        pieces += [
            Rect(a, line.top, b, line.bottom) for a, b in zip(edges[::2], edges[1::2], strict=True)
        ]
    return pieces


def _spread(values: Pixels, reach: int) -> Pixels:
    """The greatest value within so many rows."""
    most = values.copy()
    for n in range(1, reach + 1):
        np.maximum(most[n:], values[:-n], out=most[n:])
        np.maximum(most[:-n], values[n:], out=most[:-n])
    return most


def _runs(mask: Pixels, least: float = 1) -> Iterator[tuple[int, int, int]]:
    """The row, start and end of each level stretch."""
    ys, xs = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    kept = xs[1::2] - xs[::2] >= least
    return zip(ys[::2][kept].tolist(), xs[::2][kept].tolist(), xs[1::2][kept].tolist(), strict=True)


def blobs(mask: Pixels, reach: int = 0) -> list[Rect]:
    """The boxes of the shapes whose pixels touch, or stand within `reach` of one another's side."""
    runs = list(_runs(mask))
    rows: dict[int, list[int]] = {}
    pairs = []
    for n, (y, start, end) in enumerate(runs):
        near = (*rows.get(y - 1, ()), *rows.get(y, ())[-1:])
        pairs += [(n, k) for k in near if runs[k][1] <= end + reach and start <= runs[k][2] + reach]
        rows.setdefault(y, []).append(n)
    shapes = []
    for group in connected(len(runs), pairs):
        ys, starts, ends = zip(*(runs[n] for n in group), strict=True)
        shapes.append(Rect(min(starts), min(ys), max(ends), max(ys) + 1))
    return shapes


def connected(count: int, pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The numbers below `count`, in the groups that the pairs tie together."""
    heads = list(range(count))

    def head(n: int) -> int:
        while heads[n] != n:
            heads[n] = heads[heads[n]]
            n = heads[n]
        return n

    for a, b in pairs:
        heads[head(a)] = head(b)
    groups: dict[int, list[int]] = {}
    for n in range(count):
        groups.setdefault(head(n), []).append(n)
    return list(groups.values())


def _marks(image: Image.Image, clear: Pixels) -> list[Rect]:
    grey = np.asarray(image.convert("L")).astype(np.int16)
    busy = np.zeros(grey.shape, bool)
    busy[1:-1] = abs(grey[2:] - grey[:-2]) > _BUSY
    busy[:, 1:-1] |= abs(grey[:, 2:] - grey[:, :-2]) > _BUSY
    busy &= clear
    tiles = np.asarray(Image.fromarray(busy.astype(np.uint8) * 255).reduce(_STEP)) > 20
    found = []
    for shape in blobs(tiles, reach=1):
        rows, columns = window(shape, _STEP)
        ys, xs = np.nonzero(busy[rows, columns])
        left, top = columns.start, rows.start
        found.append(Rect(left + xs.min(), top + ys.min(), left + xs.max() + 1, top + ys.max() + 1))
    return [Rect(*map(float, one.edges)) for one in found]


def dash_of(ink: Rect, em: float) -> str:
    """The dash that has this shape, if any has. A lone dash gives OCR too little to go on."""
    if ink.height > 0.35 * em or not max(0.15 * em, 1.4 * ink.height) < ink.width < 1.5 * em:
        return ""
    return "-" if ink.width < 0.45 * em else "–" if ink.width < 0.8 * em else "—"


def colours(image: Image.Image, rect: Rect) -> tuple[Pixels, Pixels]:
    """The colour of the ground within the rectangle, and that of the print on it."""
    left, top = round(rect.left), round(rect.top)
    crop = image.crop(
        (left, top, max(left + 1, round(rect.right)), max(top + 1, round(rect.bottom)))
    )
    pixels = np.asarray(crop).reshape(-1, 3).astype(np.int16)
    ground = np.median(pixels[:: 1 + len(pixels) // 200], axis=0)
    distance = abs(pixels - ground).sum(axis=1)
    return ground, pixels[distance >= 0.85 * distance.max()].mean(axis=0)
