"""Prose or a list as a part, set in several columns where its block is wide."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Self

from aidgen.sheet.content.paras import Para
from aidgen.sheet.measure import spacing
from aidgen.sheet.measure.lines import TextSetter, lines_height
from aidgen.sheet.measure.stacks import Group, Row, SetText, Stack, fold_width
from aidgen.sheet.parts import Part, Ruler

EASY_MEASURE = 20  # the least width of a column of prose within a block
SHORT_LIST = 6  # a list of no more entries is not cut
LONG_PARAGRAPH = 8  # a paragraph of more lines may be cut


@dataclass(frozen=True, eq=False)
class Listing(Part):
    """Paragraphs whose markers line up. A `brief` one may stand in several columns if short."""

    paras: tuple[Para, ...]
    heading: Para | None = None
    brief: bool = False

    template = "list.html"
    flows = True

    def texts(self) -> Iterable[Para]:
        return filter(None, (self.heading, *self.paras))

    def stacks(self, ruler: Ruler, width: float) -> list[Stack]:
        setter, folds = ruler.setter, 1
        if self.brief:
            needed = setter.widths(self.paras)[1] + spacing.FOLD_GAP
            folds = max(1, min(int((width + spacing.FOLD_GAP) // needed), len(self.paras), 4))
            lines = -(-len(self.paras) // folds)
            folds = -(-len(self.paras) // lines)
        if folds == 1:
            return [self._stack(self._groups(setter, width), width)]
        narrow = fold_width(width, folds)
        top = _row(setter.set(self.heading, width)) if self.heading else None
        groups = ((_row(text),) for text in setter.set_all(self.paras, narrow))
        return [self._stack(groups, narrow, folds, top)]

    @classmethod
    def stacks_of_run(cls, parts: Sequence[Self], ruler: Ruler, width: float) -> list[Stack]:
        apart = super().stacks_of_run(parts, ruler, width)
        folds = int((width + spacing.FOLD_GAP) // (EASY_MEASURE + spacing.FOLD_GAP))
        if folds < 2:
            return apart
        narrow = fold_width(width, folds)
        groups = (group for part in parts for group in part._groups(ruler.setter, narrow))
        together = cls._stack(groups, narrow, folds)
        # Columns read better than long lines, and are worth a little more height.
        lower = together.whole.height <= 1.1 * sum(s.whole.height + spacing.PART_GAP for s in apart)
        return [together] if lower and len(together.whole.folds) == folds else apart

    @classmethod
    def _stack(
        cls, groups: Iterable[Group], width: float, folds: int = 1, top: Row | None = None
    ) -> Stack:
        own = tuple(groups)
        first = own[0][0].text
        is_band = first is not None and first.para.kind == "phase"
        return Stack(cls.template, own, width, folds, top=top, flows=True, hangs=is_band)

    def _groups(self, setter: TextSetter, width: float) -> Iterator[Group]:
        texts = setter.set_all(self.paras, width)
        held = [_row(setter.set(self.heading, width))] if self.heading else []
        short = len(texts) <= SHORT_LIST and sum(len(t.lines) for t in texts) <= LONG_PARAGRAPH
        for text, following in zip_longest(texts, texts[1:]):
            # A heading stays with what it heads, as does a short step with the steps within it.
            is_brief = len(text.lines) + len(held) < 4
            leads = is_brief and following and following.para.depth > text.para.depth
            for piece in _pieces(text):
                held.append(_row(piece))
                if not (leads or (short and self.brief) or text.para.kind in ("subhead", "phase")):
                    yield tuple(held)
                    held = []
        if held:
            yield tuple(held)


def listed(paras: Iterable[Para]) -> Iterator[Listing]:
    """One listing of these paragraphs, if there are any."""
    if own := tuple(paras):
        yield Listing(own)


def _row(text: SetText) -> Row:
    whole = bool(text.padding[0] and text.padding[1])
    return Row(text.height, spacing.PARA_STRETCH * whole, text=text)


def _pieces(text: SetText) -> Iterator[SetText]:
    """A long paragraph in pieces of three lines or more, which join with no gap."""
    count = len(text.lines)
    if count <= LONG_PARAGRAPH:
        yield text
        return
    above, below, side = text.padding
    starts = range(0, count - 2, 3)
    for start in starts:
        first, last = start == 0, start == starts[-1]
        lines = text.lines[start:] if last else text.lines[start : start + 3]
        yield replace(
            text,
            lines=lines,
            height=lines_height(lines, text.para) + above * first + below * last,
            marker=text.marker if first else (),
            padding=(above * first, below * last, side),
        )
