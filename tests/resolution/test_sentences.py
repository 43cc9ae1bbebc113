"""The one answer to where a sentence ends."""

import pytest

from aidgen.notation.sentences import sentences


@pytest.mark.parametrize(
    "marked",
    [
        "The result is DR. ¦Retreat 2. ¦Then advance!",
        'It says "Halt." ¦**Roll again.** ¦(See 6.3.) ¦Why? ¦No. ¦Never.',
        "Move max. 3 hexes, e.g. Cavalry vs. Guns. ¦See p. 4 and col. 2.",
        "Attack St. Vith, z. B. mit der 8. Armee. ¦That is the max. ¦Stop. etc. goes on.",
        "退却する。¦次に進む。",
    ],
)
def test_a_text_is_cut_at_each_mark(marked):
    assert sentences(marked.replace("¦", "")) == [one.strip() for one in marked.split("¦")]
