"""Diagrams from data. Each kind's module is imported only for a block that has one."""

from collections.abc import Iterator

from aidgen.model.block import Block
from aidgen.sheet.content.writer import Writer
from aidgen.sheet.parts import Maker, Part


def diagrams(block: Block, writer: Writer) -> Iterator[Part]:
    if block.counters:
        from aidgen.sheet.parts.diagrams.counters import Counters

        yield Counters(block.counters, writer)
    if block.maps:
        from aidgen.sheet.parts.diagrams.maps import Maps

        yield Maps(block.maps, writer)
    if block.flow:
        from aidgen.sheet.parts.diagrams.flow import FlowChart

        yield FlowChart(block.flow, writer)
    if block.track:
        from aidgen.sheet.parts.diagrams.track import MarkerTrack

        yield MarkerTrack(block.track, writer)


MAKERS: dict[int, Maker] = {25: diagrams}
