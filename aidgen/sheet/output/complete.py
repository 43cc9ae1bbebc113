"""Before the PDF is read back: is everything in the pack among what the templates drew?"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from aidgen.findings import Finding
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.slots import Slot, slots
from aidgen.sheet.content.paras import Para
from aidgen.sheet.measure.lines import HYPHEN
from aidgen.sheet.measure.stacks import SetText
from aidgen.sheet.output.readback import lost, squeezed

# These print within other texts, or only on request; and a caption may stand for the dice.
_INDIRECT = ("values", "print_as", "total", "side", "chances")


def omissions(
    blocks: Iterable[Block], paras: Sequence[Para], drawn: Iterable[object]
) -> Iterator[Finding]:
    """Every text of the blocks must be in a paragraph, and every paragraph drawn to its end."""
    pieces: dict[Para, list[str]] = defaultdict(list)
    for text in drawn:
        if isinstance(text, SetText):
            runs = (run for line in (text.marker, *text.lines) for run in line)
            pieces[text.para] += (run.text for run in runs if run != HYPHEN)
    for para in paras:
        if squeezed(para.text) not in squeezed("".join(pieces[para])):
            yield lost(para.text, para.place, "was left off the sheet")
    yield from unsourced(blocks, paras)


def unsourced(blocks: Iterable[Block], paras: Iterable[Para]) -> Iterator[Finding]:
    sources = {id(text) for para in paras for text in para.sources}
    for slot in (slot for block in blocks for slot in slots(block)):
        if _prints(slot) and id(slot.text) not in sources:
            yield lost(slot.text, slot.text.place, "was left off the sheet")


def _prints(slot: Slot) -> bool:
    if slot.cell:
        return True
    indirect = slot.address[1] in _INDIRECT or slot.address[2:] == ("dice",)
    return slot.role is not Role.SETTING and not indirect
