"""Giving a block of prose back to the block that an import has parted it from."""

import re

from aidgen.api.amend import revise
from aidgen.editor.forms.filling import filling
from aidgen.editor.screens.edit import remove_block
from aidgen.editor.shelf import OpenPack
from aidgen.findings import AidgenError, error
from aidgen.intake.markup import styled, without_bullet
from aidgen.intake.scans import BlockSpots, Spot, around, scans_of, write_scans
from aidgen.model.block import Block

_BEFORE_AN_ENTRY = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*+]|\w{1,3}[.)]) )")


def is_prose(block: Block) -> bool:
    """Whether its title and its text are all that it has."""
    return set(block.typed_keys()) <= {"id", "title", "source", "text"}


def join_blocks(pack: OpenPack, block: str, into: str) -> None:
    """Its title and text go on in the other's text or, if that has more than text, as notes."""
    written = pack.written()
    own, other = written.block(block), written.block(into)
    entries = {n: entry for n, entry in enumerate(written.errata) if entry.at[0] == own.id}
    # Only an entry that quotes its words can find them in another block.
    is_bound = any(entry.operation and entry.now is None for entry in entries.values())
    if own is other or not is_prose(own) or is_bound:
        message = f'"{own.title}" cannot be joined to another block.'
        raise AidgenError(error("option", message, mend="Copy its words over in Edit."))
    words = f"{styled([(own.title, True)])}\n\n{own.text}".strip()
    with filling(pack, into) as form:
        if is_prose(other):
            form.put(["text"], f"{other.text}".strip() + f"\n\n{words}\n")
        else:
            for entry in _BEFORE_AN_ENTRY.split(words):
                form.add(["notes"], " ".join(without_bullet(entry).split()).removeprefix("## "))
    revise(pack.file, {n: {"at": [str(other.id)]} for n in entries})
    remove_block(pack, block)
    _join_places(pack, own, other)


def _join_places(pack: OpenPack, own: Block, other: Block) -> None:
    scans = scans_of(pack.file)
    if other.id not in scans.blocks:
        return
    theirs, ours = scans.blocks[other.id], scans.blocks.get(own.id, BlockSpots())
    whole = theirs.whole if other.grid else (*theirs.whole, *ours.whole)
    pages = tuple(
        Spot(picture=page, box=around(spot.box for spot in whole if spot.picture == page))
        for page in dict.fromkeys(spot.picture for spot in whole)
    )
    prose = (*theirs.prose, *ours.prose)
    write_scans(pack.file, scans.with_block(other.id, whole=pages, prose=prose))
