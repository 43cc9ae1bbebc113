import pytest

from tests.hardening.fuzz import try_case


@pytest.mark.parametrize(
    ("kind", "count"), [("read", 30), ("build", 8), ("words", 12), ("art", 4), ("diagrams", 8)]
)
def test_a_damaged_pack_ends_in_a_result_or_a_message(tmp_path, kind, count):
    loaded = 0
    for seed in range(count):
        (folder := tmp_path / str(seed)).mkdir()
        loaded += try_case(seed, folder, kind)
    assert loaded, "every case was refused on sight, so the commands were not tried"
