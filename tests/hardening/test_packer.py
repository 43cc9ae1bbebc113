"""For random blocks on random paper: each is placed once, and none touches another."""

from itertools import combinations, groupby

import pytest

from aidgen import AidgenError
from aidgen.sheet.paper import parse_paper
from aidgen.sheet.settings import Settings
from tests.pdfs import laid_out, pack_of
from tests.sheet.test_random_packs import SEEDS, Author

SLACK = 0.01


def apart(a, b):
    across = min(a.x + a.width - b.x, b.x + b.width - a.x)
    return min(across, a.y + a.height - b.y, b.y + b.height - a.y) < SLACK


@pytest.mark.parametrize("seed", SEEDS)
def test_blocks_stand_once_inside_the_page_and_apart(tmp_path, seed):
    author = Author(1000 + seed)
    blocks = [author.block(number) for number in range(author.some(8, 20))]
    settings = Settings(paper=parse_paper(author.random.choice(["a3", "a4", "a5", "letter"])))
    try:
        pages = laid_out(tmp_path, pack_of(*blocks, sheets=author.sheets()), settings)
    except AidgenError as refusal:
        assert "taller than the page" in str(refusal)
        return
    order = (block.piece.panel.id for page in pages for block in page.blocks)
    names = [name for name, _ in groupby(order)]
    assert sorted(names) == sorted(block["id"] for block in blocks) and names[0] == "b0"
    assert len({page.size for page in pages}) == 1
    for page in pages:
        height = page.frame.bottom - page.frame.top
        assert page.size >= settings.min_size
        assert max(b.x + b.width for b in page.blocks) <= settings.width / page.size + SLACK
        assert max(b.y + b.height for b in page.blocks) <= height / page.size + SLACK
        assert all(apart(a, b) for a, b in combinations(page.blocks, 2))
