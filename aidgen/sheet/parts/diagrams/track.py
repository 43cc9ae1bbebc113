"""A track for markers. Its boxes keep their size on paper; words that outgrow one go under it."""

from math import ceil
from typing import NamedTuple

from aidgen.model.diagrams import Space, Track, parse_box, parse_numbers
from aidgen.model.text import Text
from aidgen.notation import plain
from aidgen.notation.colours import WHITE, text_on
from aidgen.sheet.content.paras import HEAVY, Para, Run
from aidgen.sheet.content.writer import Writer
from aidgen.sheet.measure.lines import HYPHEN
from aidgen.sheet.measure.stacks import Stack
from aidgen.sheet.parts import FIGURE_WIDTH, Ruler
from aidgen.sheet.parts.diagrams.sketch import THIN, Diagram, Label, Sketch, set_label, widths

PADDING = 0.15
SCALES = (1.7, 1.35, 1)
MOST_ROWS = 3  # in a column; a track that needs more spans the page


class Box(NamedTuple):
    label: Para
    note: Para | None
    fill: str


class MarkerTrack(Diagram):
    def __init__(self, track: Track, writer: Writer) -> None:
        super().__init__(writer)
        self.size, self.per_row = parse_box(track.size), track.per_row
        numbers = parse_numbers(track.numbers) if track.numbers else []
        named = {plain(box.label): box for box in track.boxes}
        spaces: list[Space | str] = [named.get(number, number) for number in numbers]
        spaces += [box for box in track.boxes if plain(box.label) not in numbers]
        signs = writer.signs(text for text in (track.numbers, track.size) if text)
        self.boxes = [
            self._box(space, track.numbers, signs if number == len(spaces) else ())
            for number, space in enumerate(spaces, 1)
        ]

    def _box(self, space: Space | str, numbers: Text | None, signs: tuple[Run, ...]) -> Box:
        pen = self.pen
        if isinstance(space, str):
            label = pen.para((Run(pen.writer.show(space)), *signs), numbers, weight=HEAVY)
            return Box(label, None, WHITE)
        label = pen.words(space.label, HEAVY, signs=signs + pen.signs(space))
        note = None if space.note is None else pen.words(space.note)
        return Box(label, note, pen.fill(space.color, WHITE))

    def least_width(self, ruler: Ruler) -> float:
        across = min(self.per_row, len(self.boxes)) or min(ceil(len(self.boxes) / MOST_ROWS), 8)
        return across * self._pitch(ruler) + THIN + 1e-6

    def figures(self, ruler: Ruler, width: float) -> list[Stack]:
        return self.stacks(ruler, min(FIGURE_WIDTH, width))

    def _pitch(self, ruler: Ruler) -> float:
        """Boxes stand apart only if a word would otherwise be cut with no hyphen."""
        wide = self.size[0] / ruler.size
        cut = [p for p in self.pen.paras if _is_cut(set_label(ruler, p, wide - 2 * PADDING))]
        return max(wide, widths(ruler, cut)[0] + 2 * PADDING) if cut else wide

    def rows(self, ruler: Ruler, width: float) -> list[Sketch]:
        pitch, count = self._pitch(ruler), len(self.boxes)
        across = max(int(width / pitch + 1e-6), 1)
        if self.per_row:
            # A row that must wrap does so in equal parts, so that tens stay under tens.
            across = ceil(self.per_row / ceil(self.per_row / across))
        else:
            across = ceil(count / ceil(count / across))
        across, scale = min(across, count), self._scale(ruler)
        return [
            self._row(self.boxes[start : start + across], across, pitch, scale, ruler)
            for start in range(0, count, across)
        ]

    def _scale(self, ruler: Ruler) -> float:
        """The largest at which each label is one line, and leaves room for its note."""
        wide, tall = (side / ruler.size - 2 * PADDING for side in self.size)
        widest = widths(ruler, (box.label for box in self.boxes))[1]
        notes = [set_label(ruler, box.note, wide).height for box in self.boxes if box.note]
        note = max((height for height in notes if height + 1.2 <= tall), default=0)
        return next((s for s in SCALES if s * widest <= wide * 0.9 and s * 1.2 + note <= tall), 1)

    def _row(
        self, boxes: list[Box], across: int, pitch: float, scale: float, ruler: Ruler
    ) -> Sketch:
        wide, tall = (side / ruler.size for side in self.size)
        row, has_notes = Sketch(across * pitch, tall), any(box.note for box in self.boxes)
        for number, box in enumerate(boxes):
            x = (number + 0.5) * pitch
            row.box((x - wide / 2, 0), (wide, tall), box.fill, self.pen.colours.accent)
            labels = [set_label(ruler, p, pitch - 2 * PADDING) for p in (box.label, box.note) if p]
            labels[0] = labels[0].scaled(scale)
            y, under = PADDING if has_notes else (tall - labels[0].height) / 2, tall + PADDING
            for label in labels:
                fits = label.width <= wide - PADDING and 0 <= y <= tall - label.height
                if fits and under == tall + PADDING:
                    plain_box = box.fill == WHITE and label is labels[0]
                    ink = self.pen.colours.accent if plain_box else text_on(box.fill)
                    row.write(label, x - label.width / 2, y, ink)
                    y += label.height
                else:
                    row.write(label, x - label.width / 2, under)
                    under += label.height
                    row.height = max(row.height, under)
        return row


def _is_cut(label: Label) -> bool:
    lines = (
        "".join(run.text if run != HYPHEN else "-" for run in line) for line in label.text.lines
    )
    words = " ".join(lines).replace("- ", "-").split()
    return len(words) > len(label.text.para.text.replace("- ", "-").split())
