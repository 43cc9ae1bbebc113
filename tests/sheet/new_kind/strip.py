"""A kind of part that aidgen does not have: a row of boxes of a true size, for a marker."""

from dataclasses import dataclass

from aidgen.notation.lengths import MM
from aidgen.sheet.content.paras import Para
from aidgen.sheet.measure.stacks import Row, Stack
from aidgen.sheet.parts import Part

BOX = 18 * MM


@dataclass(frozen=True, eq=False)
class Strip(Part):
    names: tuple[Para, ...]

    template = "strip.html"

    def texts(self):
        return self.names

    def least_width(self, ruler):
        return len(self.names) * BOX / ruler.size

    def stacks(self, ruler, width):
        box = BOX / ruler.size
        texts = tuple(ruler.setter.set(name, box - 0.4) for name in self.names)
        row = Row(max(box, *(text.height for text in texts)), cells=texts)
        return [Stack(self.template, ((row,),), box * len(texts), widths=(box,) * len(texts))]


def strip(block, writer):
    return [Strip(tuple(map(writer.plain, block.strip)))] if block.strip else []


MAKERS = {30: strip}
