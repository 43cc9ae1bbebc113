"""Where each imported cell stands on its page: the file `scans/cells.json` of a draft.

An import writes it, and a proof or an editor shows the page beside a cell from it. Nothing that
is printed depends on it, so a pack is whole without it.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from aidgen.files import read_text
from aidgen.findings import AidgenError, Place, error

INDEX = "scans/cells.json"

_File = Annotated[str, Field(pattern=r"^scans/\w[\w.-]*$")]
_Percent = Annotated[float, Field(ge=0, le=100)]


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True)


class Page(_Entry):
    """`picture` is a file of the pack. `number` counts the pages, or the pictures, of `source`."""

    picture: _File
    source: str
    number: int


class Spot(_Entry):
    """The left, top, right and bottom of a part of a page's `picture`, in percent."""

    picture: _File
    box: tuple[_Percent, _Percent, _Percent, _Percent]


class CellSpot(Spot):
    """`at` is the cell's address within its block. `row` and `column` count from 0."""

    at: tuple[str, ...]
    row: int
    column: int
    text: str
    others: tuple[str, ...] = ()


class BlockSpots(_Entry):
    """`whole` has a spot for each page that the block's table is on."""

    whole: tuple[Spot, ...] = ()
    rows: int = 0
    columns: int = 0
    cells: tuple[CellSpot, ...] = ()


class Scans(_Entry):
    format: Literal[1] = 1
    pages: tuple[Page, ...] = ()
    blocks: dict[str, BlockSpots] = Field(default_factory=dict)
    questions: dict[str, Spot] = Field(default_factory=dict)  # about prose, by their ids

    def cell(
        self, address: Sequence[str], position: tuple[int, int], size: tuple[int, int]
    ) -> CellSpot | None:
        """The spot of a cell that now has this address, and this position in a grid of this size.

        Mending a label changes an address, and adding a row changes positions.
        """
        block = self.blocks.get(address[0], BlockSpots())
        named = (one for one in block.cells if one.at == tuple(address[1:]))
        placed = (one for one in block.cells if (one.row, one.column) == position)
        return next(named, None) or (
            next(placed, None) if size == (block.rows, block.columns) else None
        )


def read_scans(folder: Path) -> Scans:
    """Empty if the pack has none. Raises `AidgenError` if the file is damaged."""
    if not (file := folder / INDEX).is_file():
        return Scans()
    try:
        return Scans.model_validate_json(read_text(file))
    except ValidationError as fault:
        first = fault.errors()[0]
        at = ".".join(map(str, first["loc"]))
        message = f"this file is not as an import wrote it: {at} {first['msg']}."
        mend = "Delete it, or import the source again."
        raise AidgenError(error("damaged", message, Place(file), mend)) from None
