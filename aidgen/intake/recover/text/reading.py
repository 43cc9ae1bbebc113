"""One way to read some lines as a table."""

from dataclasses import dataclass
from functools import cached_property

from aidgen.intake.document import Table
from aidgen.intake.recover.judge import is_corner, worth

_LEAST = 3.0
CLOSE = 1.5  # a rival that is worth no less than this below the best is a doubt
WHOLE = range(10**9)  # of a line


@dataclass(eq=False)
class Reading:
    table: Table
    taken: dict[int, range]  # by the index of each line that it uses, the stretch of that line
    cost: float = 0.0  # how much the source's spacing and wording speak against it
    stacked: bool = False  # it rests on the order of cells that have a line each
    woven: bool = False  # the cells of another table stand between its rows

    def meets(self, other: "Reading") -> bool:
        pairs = ((own, other.taken[n]) for n, own in self.taken.items() if n in other.taken)
        return any(a.start < b.stop and b.start < a.stop for a, b in pairs)

    @property
    def is_likely(self) -> bool:
        """Whether it is a table at all. Any list has a cell to a line, so that takes more."""
        is_vague = self.stacked and not is_corner(self.table.grid[0][0])
        return self.worth > _LEAST + is_vague * sum(map(len, self.table.grid)) / 2

    @cached_property
    def worth(self) -> float:
        depth = 1 if self.table.header is None else self.table.header
        return worth(self.table.grid, min(depth, len(self.table.rows) - 1)) - self.cost
