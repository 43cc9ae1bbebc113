import pytest

from tests.hardening.fuzz import try_case

SHORT = {"read": 6, "build": 2, "words": 4, "art": 4, "diagrams": 3}
LONG = {"read": 30, "build": 8, "words": 12, "diagrams": 8}


@pytest.mark.parametrize(
    ("kind", "count"),
    [*SHORT.items(), *(pytest.param(*case, marks=pytest.mark.long) for case in LONG.items())],
)
def test_a_damaged_pack_ends_in_a_result_or_a_message(tmp_path, kind, count):
    loaded = 0
    for seed in range(count):
        (folder := tmp_path / str(seed)).mkdir()
        loaded += try_case(seed, folder, kind)
    assert loaded, "every case was refused on sight, so the commands were not tried"
