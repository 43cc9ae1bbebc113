"""What the page shows in a table's cells besides words: pictures, lone dashes and colours."""

from collections.abc import Mapping, Sequence

from PIL.Image import Image

from aidgen.intake.document import Cell, Picture, doubted
from aidgen.intake.read.artwork import Pixels, colours, dash_of
from aidgen.intake.read.page import Rect, Word, around
from aidgen.intake.recover.grid import Columns
from aidgen.intake.recover.header import Slot
from aidgen.intake.recover.phrases import is_aligned

_SAME_COLOUR = 40  # levels of 255, in any channel
_LARGEST = 7  # ems: a picture that is larger than its cell by more is the page's own


def marks_by_cell(
    rects: Mapping[Slot, Rect], pictures: Sequence[Rect], em: float
) -> dict[Slot, list[Rect]]:
    """If most rows have a picture before them, as a terrain's do, those are their labels'."""
    box, labels = around(rects.values()), [slot for slot in rects if slot.columns[0] == 0]
    before = Rect(box.left - _LARGEST * em, box.top, box.left, box.bottom)
    keys = [mark for mark in pictures if before.holds(mark) and max(mark.width, mark.height) > em]
    marks = {}
    for slot, rect in rects.items():
        own = list(filter(rect.holds, pictures))
        if slot in labels and len(keys) >= 0.5 * len(labels):
            own += [mark for mark in keys if rect.top < mark.y < rect.bottom]
        most = rect.grown(_LARGEST * em / 2, 2 * em)
        marks[slot] = [m for m in own if m.width < most.width and m.height < most.height]
    return marks


def with_marks(text: Cell, slot: Slot, marks: list[Rect], columns: Columns, image: Image) -> Cell:
    em, x = columns.em, around(slot.phrases).x if slot.phrases else 0
    figures = [(mark.x, mark.text) for mark in marks if isinstance(mark, Word)]
    text = text.reading(" ".join(own for _, own in sorted([*figures, (x, text)]) if own))
    marks = [mark for mark in marks if not isinstance(mark, Word)]
    drawn = [mark for mark in marks if min(mark.width, mark.height) > (0.9 if text else 0.35) * em]
    if drawn:
        shown = min(drawn, key=lambda mark: abs(mark.x - x)) if text else around(drawn)
        text = text.having(picture=Picture.of_cell(image.crop(shown.grown(2, 2).edges)))
    elif not text:
        column = columns.members[slot.columns[0]]
        placed = [mark for mark in marks if any(is_aligned(mark, p, em / 2) for p in column)]
        if len(placed) != 1 or placed[0].height > 0.35 * em:
            return text
        dash = dash_of(placed[0].grown(-1, -1), em)
        return text.reading(dash) if dash else doubted(text.reading("-"), "unclear")
    # A picture of a letter's size may be one, and any beside a scan's result may show a figure.
    is_result = slot.columns[0] > 0 and any(phrase.words[0].scanned for phrase in slot.phrases)
    unread = any(max(mark.width, mark.height) < (4 if is_result else 1.1) * em for mark in drawn)
    if not text.doubt and (unread or any(_touches(mark, slot, em) for mark in marks)):
        return doubted(text, "more-marks")
    return text


def _touches(mark: Rect, slot: Slot, em: float) -> bool:
    """Whether the mark stands against the cell's text as a sign of it would, such as a minus."""
    if max(mark.width, mark.height) < 0.3 * em or mark.height > 2.5 * em:
        return False
    return any(
        mark.across(phrase) > -0.5 * em and mark.down(phrase) > 0.5 * min(mark.height, em)
        for phrase in slot.phrases
        if not phrase.holds(mark) and (phrase.words[0].scanned or not phrase.wordy)
    )


def with_colours(
    results: Mapping[Slot, Cell], rects: Mapping[Slot, Rect], image: Image
) -> dict[Slot, Cell]:
    """Colours that tell results apart are kept. Bands that only guide the eye are not."""
    grounds, prints = _Palette(), _Palette()
    fills = {slot: grounds.name(colours(image, rects[slot])[0]) for slot in results}
    inks = {
        slot: prints.name(colours(image, slot.phrases[0])[1], hue=True)
        for slot, text in results.items()
        if len(slot.phrases) == 1 and len(text.split()) == 1
    }
    by_row = {(slot.rows[0], fill) for slot, fill in fills.items()}
    by_column = {(slot.columns[0], fill) for slot, fill in fills.items()}
    if any(len(own) == len(dict(own)) for own in (by_row, by_column)):
        fills = {}
    if len(set(inks.values())) == 1:
        inks = {}
    return {s: text.having(fill=fills.get(s), ink=inks.get(s)) for s, text in results.items()}


class _Palette:
    """One name for colours that differ only by noise, and none for white paper or grey print."""

    def __init__(self) -> None:
        self.known: list[list[int]] = []

    def name(self, colour: Pixels, *, hue: bool = False) -> str | None:
        own = [round(level) for level in colour]
        if max(own) - min(own) < 1.5 * _SAME_COLOUR if hue else min(own) > 255 - _SAME_COLOUR / 2:
            return None
        reach = _SAME_COLOUR * (2 if hue else 0.6)
        same = (
            k for k in self.known if max(abs(a - b) for a, b in zip(k, own, strict=True)) < reach
        )
        if not (found := next(same, None)):
            self.known.append(found := own)
        return "#" + bytes(found).hex()
