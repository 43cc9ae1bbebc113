"""What `export` writes, `import` reads back cell for cell."""

from random import Random

import pytest

from aidgen.model.table import table_of
from benchmarks import import_samples as make
from tests.helpers import run, write_pack
from tests.intake.importing import grids, imported
from tests.pdfs import pack_of, table

AWKWARD = [
    *("1*/1*", "**", "*A*", "a_b_c", "`x`", "~~a~~", "A|B", "a\\b", "a\\|b", "<b>", "<br>", "&lt;"),
    *("[a](#b)", '12"', '"A"', "a, b", "a; b", "1,5", "007", "6.10", "+1", "-", "--", "=", "=A1"),
    *("@2", "'t", "#", "½", "é", "TRUE", "1e3", "50%", "<1", ">6", "<sup>1</sup>", "[b]", "..."),
]


def tables_of(seed):
    luck = Random(seed)
    samples = luck.sample(make.samples(seed, 4), luck.randint(1, 3))
    for sample in samples:
        for _ in range(4):
            row = luck.choice(sample.grid[sample.header :])
            if "<<" not in row:
                row[luck.randrange(1, len(row))] = luck.choice(AWKWARD)
    return samples


@pytest.mark.parametrize("form", ["csv", "md", "xlsx"])
@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.long) for n in range(4, 15))]
)
def test_every_cell_and_span_comes_back(tmp_path, form, seed):
    samples = tables_of(seed)
    blocks = [table(f"t{n}", one.grid) | {"header": one.header} for n, one in enumerate(samples)]
    pack = write_pack(tmp_path, pack_of(*blocks))
    assert run("export", pack, "--format", form, "-o", tmp_path / "out").exit_code == 0
    (file,) = (tmp_path / "out").iterdir()
    again = imported(tmp_path, file.name, file.read_bytes())
    assert grids(again) == [sample.grid for sample in samples]
    assert [table_of(block).header for block in again.blocks] == [
        sample.header for sample in samples
    ]
