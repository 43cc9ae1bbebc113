import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aidgen.cleaning.stages import clean_text

START = "A unit that enters the zone of an enemy must stop at once, and it may not"
END = "move any further in that phase."
WHOLE = f"{START} {END}"


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("It ends its move-\nment here.", "It ends its movement here."),
        ("A self-\npropelled gun fires.", "A self-propelled gun fires."),
        ("No re-roll, and no re-\nroll.", "No re-roll, and no re-roll."),
        ("The Anglo-\nAmerican army.", "The Anglo-American army."),
        (f"{START}\n\n{END}", WHOLE),
        (f"{START}\n\f{END}", WHOLE),
        (f"{START}\n\nPage 4 of 12\n\n{END}", WHOLE),
        ("It must end its move-\n\n- 4 -\n\nment here.", "It must end its movement here."),
        ("- o Supply\n\uf0b7 Fire\n○ Move", "- Supply\n- Fire\n- Move"),
        ("\uf0b7 1 to the roll", "• 1 to the roll"),
    ],
)
def test_layout_is_mended(broken, mended):
    assert clean_text(broken).text == mended


@pytest.mark.parametrize(
    "text",
    [
        "On turns 1-\n2 it rains.",
        "Air\n\nsupport\n\nUnits\n\nunsupplied",
        f"{START}\n\na) move any further in that phase.",
        "● means a hit",
        "".join(f"Turn {turn}\n\n{WHOLE}\n\n" for turn in (1, 2, 3)),
        "Rules\n\n" + f"Die Roll Modifiers\n\n{WHOLE}\n\n" * 3,
        "".join(f"{roll}\n\nNo effect\n\n" for roll in range(1, 7)),
        "Woods\t2MP\tne\nde\tfender\tal-\nso\t1\t\n",
        "Terrain   Cost   Effect\nWoods     2MP    ne\n\nriver     all    ot",
        "| in | to |\n|---|---|\n| 2MP | ot |",
        "Roll;Result\n1;attacker,defender\n2;retreat;stop\n",
    ],
)
def test_headings_lists_and_cells_stay(text):
    assert clean_text(text).text == text


@pytest.mark.parametrize(
    "page",
    [
        START + "\n\nSTEEL RAIN  {n}\n\n" + END,
        START + "\n\n{n}\n\fSteel Rain Rules\n\n" + END,
        WHOLE + "\n\nSteel Rain - Page {n}",
        WHOLE + "\n\n© 1999 Nobody in Particular",
    ],
)
def test_running_headers_and_page_numbers_go(page):
    cleaned = clean_text("".join(page.format(n=n) + "\n\n" for n in (7, 8, 9)))
    assert cleaned.text == f"{WHOLE}\n\n" * 3
    assert "header" in {change.kind for change in cleaned.changes}


def test_a_title_stays_although_the_header_repeats_it():
    cleaned = clean_text(f"Steel Rain Rules\n\n{WHOLE}\n\n" * 3)
    assert cleaned.text == "Steel Rain Rules\n\n" + f"{WHOLE}\n\n" * 3


def test_one_lone_number_in_a_sentence_is_only_doubted():
    cleaned = clean_text(f"{START}\n\n12\n\n{END}")
    assert not cleaned.changes
    assert [(doubt.line, doubt.text, doubt.suggestion) for doubt in cleaned.doubts] == [
        (3, "12", "")
    ]


def test_lines_are_counted_in_the_source():
    cleaned = clean_text(f"{START}\n\n\n{END[:-1]} or attak.\n\nAdd l0 to it.")
    assert [(c.line, c.was, c.now) for c in cleaned.changes] == [
        (1, "not\n\n\nmove", "not move"),
        (4, "attak", "attack"),
    ]
    assert [doubt.line for doubt in cleaned.doubts] == [6]


WORDS = """the unit rnust attaker in fantry move ment a l I O 1 10 2MP ld6 1.5 3, +2 (see río
theyenter it´s ﬁre Ã± Tbe wben FC CF o • - | off course ) . , ; Zorn's"""
PIECES = [*WORDS.split(), "\n", "\n\n", "-\n", "\t", "\f", "   ", "\xad", "\u200b", "İ", "²"]
texts = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "]))).map(
    lambda pieces: "".join(piece + gap for piece, gap in pieces)
)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(texts | st.text())
def test_any_text_keeps_its_numbers_and_has_every_change_on_record(text):
    cleaned = clean_text(text)
    number = r"(?<![\w.,])[0-9]+(?:[.,][0-9]+)*(?!\w|[.,]\d)"
    kept = iter(re.findall(r"[0-9]+(?:[.,][0-9]+)*", cleaned.text))
    paged = any(change.kind == "header" for change in cleaned.changes)
    assert paged or all(found in kept for found in re.findall(number, text))
    rebuilt = text
    for start, end, now in reversed(cleaned.replaced):
        rebuilt = rebuilt[:start] + now + rebuilt[end:]
    assert rebuilt == cleaned.text
    assert cleaned.changes or cleaned.text == text
