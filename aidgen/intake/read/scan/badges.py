"""Telling small pictures from words: OCR reads drawings, and misses the figures in badges."""

import re
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from aidgen.intake.document import cell
from aidgen.intake.labels import is_words
from aidgen.intake.read.artwork import Pixels, window
from aidgen.intake.read.page import Rect, Word, usual_size
from aidgen.intake.read.scan.lone import lone_word, solid_sign
from aidgen.intake.read.scan.marks import Marks
from aidgen.intake.read.scan.models import recognise, sureness, text_of

_MOST_MARKS = 300


def sorted_out(
    marks: Marks, words: list[Word], pictures: list[Rect]
) -> tuple[list[Word], list[Rect]]:
    """The words and the pictures. A figure in a badge is a `Word` among the pictures."""
    em, pictures = usual_size(words), list(pictures)
    words = [word for word in words if not _is_in_picture(word, pictures)]
    level = [
        p
        for p in pictures
        if any(p.down(w) > 0.45 * w.size and w.across(p) > -8 * w.size for w in words)
    ]
    for mark in level[:_MOST_MARKS]:
        if discs := list(_discs(marks.picture, mark, em)):
            if discs[0].width * discs[0].height > 0.7 * mark.width * mark.height:
                pictures.remove(mark)
            for disc in discs:
                inside = [w for w in words if disc.holds(w) and w.width < disc.width]
                if [word.text for word in inside] != [disc.text]:
                    words = [word for word in words if word not in inside]
                    pictures.append(disc)
                # The figure may have been read as the first sign of the word that follows.
                for one in words:
                    is_within = one.left < disc.x < disc.right < one.right and disc.down(one) > 0
                    if is_within and (rest := one.text.removeprefix(disc.text)):
                        one.text, one.left = cell(one.text).reading(rest), disc.right
            continue
        # One in colour is kept as a picture, for its colour may be all that it says.
        is_grey = np.ptp(marks.picture[window(mark)].mean(axis=(0, 1))) < 40
        if is_grey and not any(map(mark.holds, words)) and (sign := solid_sign(marks, mark)):
            pictures.remove(mark)
            words.append(lone_word(sign, mark, em))
            continue
        is_rule = (mark.height < em or mark.width < 0.5 * mark.height) and not marks.has_print(mark)
        if (
            not is_rule
            and not any(map(mark.holds, words))
            and (word := _figure(marks.picture, mark, em))
        ):
            pictures.remove(mark)
            (words if mark.height < em else pictures).append(word)
    emblems = [word for word in words if _is_emblem(word, words) or _is_icon(word, pictures)]
    pictures += [Rect(*word.edges) for word in emblems]
    return [word for word in words if word not in emblems], pictures


def _discs(picture: Pixels, mark: Rect, em: float) -> Iterator[Word]:
    """The numbered discs in a small picture. Each is read with its rim painted out."""
    if not (em < mark.height < 5 * em and em < mark.width < 6 * em):
        return
    rows, columns = own = window(mark.grown(4, 4))
    grey = cv2.cvtColor(picture[own], cv2.COLOR_RGB2GRAY)
    sizes = round(0.5 * em), round(1.1 * em)
    circles = cv2.HoughCircles(grey, cv2.HOUGH_GRADIENT_ALT, 1, em, None, 150, 0.75, *sizes)
    for x, y, radius in [] if circles is None else circles[0].tolist():
        crop = cv2.getRectSubPix(picture[own], (int(2 * radius), int(2 * radius)), (x, y))
        rim = np.hypot(*(np.indices(crop.shape[:2]) + 0.5 - radius)) > 0.78 * radius
        crop[rim] = np.median(crop[~rim], axis=0)
        reading = recognise(crop, script="latin")
        if re.fullmatch(r"[1-9]\d?", text_of(reading)) and sureness(reading) > 0.95:
            centre = Rect(columns.start + x, rows.start + y, columns.start + x, rows.start + y)
            yield Word(*centre.grown(radius, radius).edges, text_of(reading), em, scanned=True)


def _figure(picture: Pixels, mark: Rect, em: float) -> Word | None:
    """The figure or capital that a small mark is, or that it shows in a box."""
    is_bare = mark.height < em
    if not (0.5 * em < mark.height < 2.2 * em and mark.width < 1.3 * mark.height):
        return None
    if not is_bare and mark.width < 0.8 * mark.height:
        return None
    frames = [(0.3, 0.25), (0.4, 0.35)] if is_bare else [(-0.2, -0.1), (-0.16, -0.16)]
    readings = [
        recognise(
            picture[window(mark.grown(across * mark.height, down * mark.height))],
            1.2,
            script="latin",
        )
        for across, down in frames
    ]
    text = text_of(readings[0])
    # Any ring or dot would pass for a nought.
    legible = re.fullmatch(r"\d{1,2}|[A-Z]" if is_bare else r"[1-9]\d?", text)
    if not legible or text != text_of(readings[1]) or max(map(sureness, readings)) < 0.9:
        return None
    return Word(*mark.grown(0, max(0.0, em - mark.height) / 2).edges, text, em, scanned=True)


def _is_in_picture(word: Word, pictures: Sequence[Rect]) -> bool:
    """OCR will make a sign or two of any stroke of a drawing."""
    weak = len(word.text) < 3 and (cell(word.text).doubt or not any(map(str.isalnum, word.text)))
    return bool(weak) and any(
        min(picture.width, picture.height) > 1.2 * word.size and picture.holds(word)
        for picture in pictures
        if max(picture.width, picture.height) < 8 * word.size
    )


def _is_icon(word: Word, pictures: Sequence[Rect]) -> bool:
    """In a row of dice or flags, one or two are read as letters, and never twice the same."""
    if len(word.text) > 2 or not word.text.isalpha() or len(cell(word.text).others) < 2:
        return False
    level = [p for p in pictures if p.top < word.y < p.bottom and p.height < 3 * word.size]
    return sum(word.size < p.height and 0.7 < p.width / p.height < 1.4 for p in level) > 2


def _is_emblem(word: Word, words: Sequence[Word]) -> bool:
    """A badge before a name is read as some sign, but unsurely, and is wider than a figure."""
    if len(word.text) > 1 or word.width < 0.66 * word.size or not word.text.isascii():
        return False
    level = [w for w in words if w is not word and w.down(word) > w.size / 2]
    near = [w for w in level if w.across(word) > -1.5 * w.size]
    named = all(w.x > word.x and is_words(w.text) and w.width > word.size for w in near)
    is_tall = any(word.width > 0.6 * w.size for w in near)
    return named and is_tall and bool(cell(word.text).doubt or word.text in "0O")
