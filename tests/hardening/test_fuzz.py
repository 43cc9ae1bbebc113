import pytest

from tests.hardening import editor_fuzz
from tests.hardening.fuzz import try_case
from tests.helpers import sweep

SHORT = {"read": 1, "build": 1, "words": 4, "art": 4, "diagrams": 3}
SHORT |= {"looks": 3, "lists": 2, "sources": 2}
LONG = {"read": 30, "build": 8, "words": 12, "diagrams": 8, "looks": 12, "lists": 12}


@pytest.mark.parametrize(("kind", "count"), sweep([*SHORT.items(), *LONG.items()], *SHORT.items()))
def test_a_damaged_pack_ends_in_a_result_or_a_message(tmp_path, kind, count):
    loaded = 0
    for seed in range(count):
        (folder := tmp_path / str(seed)).mkdir()
        loaded += try_case(seed, folder, kind)
    assert loaded, "every case was refused on sight, so the commands were not tried"


@pytest.mark.parametrize("seed", sweep(range(20), 0))
def test_an_odd_call_to_the_editor_ends_in_an_answer_or_a_refusal(tmp_path, seed):
    assert editor_fuzz.try_case(seed, tmp_path)
