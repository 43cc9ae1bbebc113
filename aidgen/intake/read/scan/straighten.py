"""Undoing the tilt of a scan and the perspective of a photo.

A page is straight when its ink falls into the fewest rows and columns of pixels.
"""

from itertools import product

import cv2
import numpy as np

from aidgen.intake.read.artwork import Pixels

EM = 32  # pixels: the size of type at which the ink is given
_POINTS, _SAMPLE = 12_000, 6_000
_STRIP = 10 * EM
# A warp is four numbers: tilt, the convergence of rows, slant and the convergence of columns. They
# are searched in pairs: how far, along which axis, and how much sharper the page must get.
_FREEDOMS = (({0: 0.06, 1: 0.24}, 1, 1.04), ({2: 0.15, 3: 0.24}, 0, 1.08))
# Answers to lines of print and to rules, and not to how the ink is spread over the whole page.
_LINE = np.pad(np.array([1, 2, 3, 2, 1]) / 9, 44) - 1 / 93


def straightening(ink: Pixels, width: float, height: float) -> tuple[Pixels, tuple[int, int]]:
    """The warp that straightens a page whose ink is at these points, and the page's size then."""
    random = np.random.default_rng(0)
    chosen = ink[random.permutation(len(ink))[:_POINTS]].T
    points = np.vstack([chosen, np.ones(chosen.shape[1])])
    centre, radius = points[:2].mean(axis=1), float(np.ptp(points[:2], axis=1).max()) / 2 + 1
    points[:2] -= centre[:, None]
    points = points.astype(np.float32)
    # A sample of the ink will do to find each peak, and all of it then finds the top.
    sample = points[:, :_SAMPLE].copy()
    values = _searched([0.0] * 4, {0: 0.27}, 135, sample, radius, 1)
    values = _searched(values, {0: 0.005}, 21, points, radius, 1)
    for reaches, axis, margin in _FREEDOMS:
        best = values
        for narrowing, steps, own in ((1.0, 25, sample), (0.12, 9, points), (0.03, 7, points)):
            narrowed = {n: reach * narrowing for n, reach in reaches.items()}
            best = _searched(best, narrowed, steps, own, radius, axis)
        before, after = (_sharpness(_warp(one, radius), points, axis) for one in (values, best))
        # The further a page is bent, the likelier that two unrelated columns fall into line.
        bend = sum(abs(best[n] - values[n]) for n in reaches)
        # Ink that is truly straightened is so in each strip of the page by itself.
        was, now = (_sharpness(_warp(one, radius), points, axis, _STRIP) for one in (values, best))
        if after > (margin + 1.2 * bend) * before and now > (1 + bend / 2) * was:
            values = best
    # Turning blurs the print, so a page that is all but straight is left alone.
    if max(map(abs, values)) * radius < 0.05 * EM:
        return np.eye(3), (round(width), round(height))
    warp = _warp(values, radius) @ _shift(-centre)
    corners = np.array([[[0, 0], [width, 0], [0, height], [width, height]]], float)
    moved, inked = (cv2.perspectiveTransform(one, warp)[0] for one in (corners, chosen.T[None]))
    reach = 0.3 * max(width, height)
    low = np.maximum(moved.min(axis=0), inked.min(axis=0) - reach)
    high = np.minimum(moved.max(axis=0), inked.max(axis=0) + reach)
    low, high = np.minimum(low, inked.min(axis=0)), np.maximum(high, inked.max(axis=0))
    return _shift(-low) @ warp, (int(high[0] - low[0]) + 1, int(high[1] - low[1]) + 1)


def _searched(
    values: list[float],
    reaches: dict[int, float],
    steps: int,
    points: Pixels,
    radius: float,
    axis: int,
) -> list[float]:
    ways = [
        [value + step for step in np.linspace(-reaches[n], reaches[n], steps)]
        if n in reaches
        else [value]
        for n, value in enumerate(values)
    ]
    return max(
        map(list, product(*ways)), key=lambda way: _sharpness(_warp(way, radius), points, axis)
    )


def _shift(by: Pixels) -> Pixels:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]], float)


def _warp(values: list[float], radius: float) -> Pixels:
    tilt, rows, slant, columns = values
    cos, sin = np.cos(tilt), np.sin(tilt)
    turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    warp: Pixels = np.array([[1, slant, 0], [0, 1, 0], [rows / radius, columns / radius, 1]]) @ turn
    return warp


def _sharpness(warp: Pixels, points: Pixels, axis: int, strip: int = 0) -> float:
    warp = warp.astype(np.float32)
    depth = np.maximum(warp[2] @ points, 0.2)
    at = (warp[axis] @ points) / depth
    # Squeezing the ink would pile it up too, so each point weighs less as it is squeezed.
    weights = np.sqrt(np.abs(warp[axis, axis] - at * warp[2, axis]) / depth)
    if strip:
        at += points[1 - axis] // strip * (np.ptp(at) + len(_LINE))
    profile = np.bincount((at - at.min()).astype(int), weights)
    return float((np.convolve(profile, _LINE) ** 2).sum())
