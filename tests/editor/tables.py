"""A game with one table, changed as the table editor does it."""

from contextlib import closing
from textwrap import dedent, indent

import pytest

from aidgen.editor.screens import table as calls
from aidgen.editor.screens.table.drafting import Typed
from aidgen.editor.shelf import Shelf
from tests.helpers import write_pack

COMBAT = """
    Roll | 1:1 | 2:1
    1-2  | A1  | DR
    3-4  | DR  | D1
    5-6  | D1  | D2
"""


class Game:
    """A pack whose block `t` is the table under test. Each call is a method."""

    def __init__(self, pack):
        self.pack = pack

    def __getattr__(self, name):
        def call(*arguments, **options):
            view = getattr(calls, name)(self.pack, "t", *arguments, **options)
            self.pack.loaded(house_rules=True)
            return view

        return call

    def type(self, row, column, text, **options):
        return self.set_cells([Typed(row, column, text)], **options)

    def rows(self, **how):
        block = (self.pack.loaded(**how) if how else self.pack.written()).block("t")
        return [" | ".join(row) for row in block.grid.typed()]

    def printed(self):
        return self.rows(edition="corrected")

    def file(self, name="pack.yaml"):
        return (self.pack.folder / name).read_text()

    def block(self):
        return self.pack.loaded().block("t")


@pytest.fixture
def one_table(tmp_path):
    with closing(Shelf(tmp_path)) as shelf:

        def make(grid=COMBAT, keys="", others="", **files):
            lines = indent(dedent(grid).strip("\n"), "      ")
            sign = "" if lines.lstrip().startswith(("- ", "# ")) else " |"
            block = f"  - id: t\n    title: T\n    grid:{sign}\n{lines}\n"
            more = indent(dedent(keys).lstrip("\n"), "    ") + "\n" + indent(dedent(others), "  ")
            write_pack(tmp_path, f"title: Ford\nblocks:\n{block}{more}".rstrip() + "\n", **files)
            return Game(shelf.open("game"))

        yield make


def cell_of(view, row, column):
    return next(c for c in view["cells"] if (c["row"], c["column"]) == (row, column))


AS_TYPED = [
    *("1:2", "+1", "1-3", "010", "<<", "^^", "\\<<", "|", "a|b", "a\\|b", "No", "6.10", "-", "---"),
    *("# 3", "a #b", "x: y", "- x", "[1]", "{a}", "*", "'", '6"', "=A1", "\\", "~", "日本", "<b>"),
    "two\nlines",
]
