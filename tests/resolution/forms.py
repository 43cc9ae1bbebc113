"""Small tables, and what a lookup makes of them."""

import pytest

from aidgen import AidgenError, load_pack
from aidgen.api.resolve import odds, resolve
from aidgen.model.table import table_of
from aidgen.resolution.chances import chances_by_column
from tests.lookups import block, rolled


def rows(labels):
    """A table whose results are a, b, c and so on."""
    return "Roll | Result\n" + "".join(f"{a} | {b}\n" for a, b in zip(labels, "abcd", strict=False))


def percents(pack, name="t", **situation):
    return {result: 100 * chance for result, chance in odds(pack, name, **situation).odds.items()}


def refusal(pack, name="t", **situation):
    with pytest.raises(AidgenError) as caught:
        resolve(pack, name, **situation)
    return caught.value.findings[0]


def spreads(pack):
    loaded = load_pack(pack)
    return chances_by_column(loaded, table_of(loaded.blocks[0]))


MORALE = block("Roll | Green | Elite\n1-6 | rout | hold", rolled("1d6"), "morale")
