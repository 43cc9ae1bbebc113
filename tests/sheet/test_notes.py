"""`--notes`: a mark at the place and a short line at the foot, everything, or nothing."""

import pytest
import yaml

from aidgen import AidgenError
from tests.pdfs import pack_of, printed, table, text_of

GRID = "Die | 1:1 | 2:1\n1 | A1 | -\n2 | D1 | D2"
FIRST = "Is this a retreat, as the long example of play on the back of the rule book would have it?"
REST = "The notes of the designer seem to say otherwise."
ERRATA = [
    {"at": ["combat", "1", "1:1"], "was": "A1", "now": "A2", "why": "A misprint."},
    {"at": ["combat", "2", "2:1"], "why": f"{FIRST} {REST}"},
    {"at": ["supply"], "why": "Does it apply at night?"},
]


def sheet(folder, errata=ERRATA, blocks=None, **options):
    sides = [{"blocks": ["combat"]}, {"blocks": ["supply"]}]
    pack = pack_of(
        table("combat", GRID), table("supply", GRID), sheets=[{"id": "a", "sides": sides}]
    )
    pack = pack_of(*blocks) if blocks else pack
    return printed(folder, pack, {"errata_yaml": yaml.safe_dump(errata)}, **options)


def foot(page):
    return " ".join(word["text"] for word in page.words if word["top"] > 0.9 * page.height)


def test_each_side_has_a_short_line_at_its_foot_for_each_of_its_marks(tmp_path):
    front, back = sheet(tmp_path)
    assert f"Δ Combat · Corrected: A1 → A2. ? Combat · Open question. {FIRST} Game" in foot(front)
    assert "A2 Δ" in front.text and "D2 ?" in front.text
    assert foot(back).startswith("? Supply · Open question. Does it apply at night? Game")
    assert "Supply ? Die" in back.text  # it is about no one text


def test_full_notes_give_the_reasons_under_their_block(tmp_path):
    front, _ = sheet(tmp_path, notes="full")
    assert "A1 → A2. A misprint." in front.text and REST[-14:] in front.text
    assert foot(front).startswith("Game")


def test_no_notes_leave_neither_mark_nor_line(tmp_path):
    words = text_of(sheet(tmp_path, notes="none"))
    assert "A2" in words and not any(sign in words for sign in ("Δ", "?", "Corrected"))


def test_without_marks_the_questions_are_still_asked(tmp_path):
    front, _ = sheet(tmp_path, marks=False)
    assert "Δ" not in front.text and FIRST in foot(front)


def test_an_assumption_is_never_shortened(tmp_path):
    errata = [{"at": ["combat"], "kind": "assumption", "why": f"{FIRST} So it is. Ties go left."}]
    assert "Ties go left." in foot(sheet(tmp_path, errata)[0])


def test_where_blocks_run_over_pages_each_line_is_on_its_block_s_page(tmp_path):
    rows = "\n".join(f"{n} | x" for n in range(12))
    blocks = [table(f"t{n}x", f"Die | R\n{rows}") for n in range(9)]
    errata = [{"at": [block["id"]], "why": f"{FIRST}"} for block in blocks]
    pages = sheet(tmp_path, errata, blocks, paper="a6")
    assert len(pages) > 1
    assert {len(page.find(block["title"])) for page in pages for block in blocks} == {0, 2}


def test_more_lines_than_a_foot_holds_stay_under_their_block(tmp_path):
    errata = [{"at": ["combat"], "why": f"Doubt {n}."} for n in range(80)]
    words = text_of(sheet(tmp_path, errata))
    assert words.count("Open question. Doubt") == 80 and "Combat ·" not in words


def test_an_unknown_choice_is_refused(tmp_path):
    with pytest.raises(AidgenError, match='notes cannot be "short"'):
        sheet(tmp_path, notes="short")
