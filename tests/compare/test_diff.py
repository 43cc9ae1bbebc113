import json
from textwrap import dedent

import pytest

from aidgen import diff, load_pack
from tests.errata.games import GAME
from tests.helpers import ROOT, run, write_pack
from tests.pdfs import read_pdf

ROW = "          6    | -   | DR  | D1\n"
ARMOR = "          - {id: armor, roll: +1, when: Attacker has armor}\n"
ERRATA = """
    - at: [combat, 3-5, "1:1"]
      was: "-"
      now: DR*
      authority: official
      source: FAQ 3
      date: 2020-05-01
      why: A misprint.
    - {at: [supply], was: half, now: one third, date: 2021-01-01}
    - {at: [combat, notes, 1], was: Retreats are one hex., remove: yes, why: See 9.1., date: 2021}
    - {at: [supply], why: "Across a lake?", date: 2019}
"""


def two_packs(folder, *replacements):
    text = GAME
    for was, now in replacements:
        assert was in text
        text = text.replace(was, now)
    (folder / "new").mkdir()
    return write_pack(folder, GAME), write_pack(folder / "new", text)


def compared(*arguments):
    result = run("diff", *arguments, "--json")
    assert result.exit_code == 0
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("edits", "change"),
    [
        ([("| DR  | D1", "| DR  | D2")], ("changed", "combat/6/2:1", "D1", "D2")),
        ([(" 6    |", " 6+   |")], ("changed", "combat/6/Roll", "6", "6+")),
        ([("| 2:1", "| 3:1")], ("changed", "combat/header/1/2:1", "2:1", "3:1")),
        ([("Impassable", "No")], ("changed", "terrain/Lake/Foot", "Impassable", "No")),
        (
            [(" Woods ", " Hills | 2 | 3\n          Woods ")],
            ("added", "terrain/rows/Hills", None, "Hills | 2 | 3"),
        ),
        ([(ROW, "")], ("removed", "combat/rows/6", "6 | - | DR | D1", None)),
        (
            [(ROW, ""), ("          1-2 ", ROW + "          1-2 ")],
            ("moved", "combat/rows/6", 'after "3-5"', "first"),
        ),
        (
            [
                ("Roll |", "Roll | 1:3 |"),
                ("1-2  |", "1-2 | A2 |"),
                ("3-5  |", "3-5 | A2 |"),
                ("6    |", "6 | - |"),
            ],
            ("added", "combat/columns/1:3", None, "1:3 | A2 | A2 | -"),
        ),
        ([("roll: +1", "roll: +2")], ("changed", "combat/modifiers/armor/roll", "+1", "+2")),
        (
            [(ARMOR, "")],
            ("removed", "combat/modifiers/armor", "Attacker has armor – roll: +1", None),
        ),
        (
            [("[Declare, Roll]", "[Aim, Declare, Roll]")],
            ("added", "sequence/steps/combat/steps/1", None, "Aim"),
        ),
        ([("id: terrain", "id: ground")], ("changed", "terrain/id", "terrain", "ground")),
        ([("reach: 5", "reach: 6")], ("changed", "supply/values/reach", "5", "6")),
    ],
)
def test_one_edit_is_one_change_and_one_erratum(tmp_path, edits, change):
    old, new = two_packs(tmp_path, *edits)
    found = compared(old, new)["changes"]
    assert [(c["kind"], "/".join(c["at"]), c["was"], c["now"]) for c in found] == [change]
    entries = run("diff", old, new, "--format", "errata").stdout
    assert entries.count("- at:") == 1
    (old / "errata.yaml").write_text(entries, encoding="utf-8")
    assert compared(old, new)["changes"] == []


def test_spacing_line_breaks_and_dashes_are_no_changes(tmp_path):
    edits = [("3-5  |", "3–5|"), ("friendly road", "friendly\n          road"), ("+1,", '"+1",')]
    assert run("diff", *two_packs(tmp_path, *edits)).stdout == "No changes.\n"


def effects(folder, *edits):
    found = compared(*two_packs(folder, *edits))["effects"]
    return {e["situation"]: (e["before"], e["after"]) for e in found}


def test_a_changed_cell_gives_its_columns_chances(tmp_path):
    assert effects(tmp_path, ("| -   | DR\n", "| A2  | DR\n")) == {
        "column 1:1": ({"A2": "1/3", "-": "1/2", "DR": "1/6"}, {"A2": "5/6", "DR": "1/6"})
    }


def test_a_row_that_no_bare_roll_reaches_is_shown_with_a_modifier(tmp_path):
    found = effects(tmp_path, (ROW, ROW + "          7    | DR  | D1  | D2\n"))
    before, after = found["column 2:1, roll +1"]
    assert (before["(not on the table)"], after["D2"]) == ("1/6", "1/6")


def test_a_changed_modifier_gives_the_chances_with_it(tmp_path):
    found = effects(tmp_path, ("roll: +1", "roll: 0"))
    before, after = found['column 2:1, with "Attacker has armor"']
    assert (before["A1"], after["A1"], len(found)) == ("1/6", "1/3", 3)


def test_one_pack_shows_its_errata_with_their_authority(tmp_path):
    assert run("diff", write_pack(tmp_path, GAME, errata_yaml=ERRATA)).stdout.splitlines() == [
        "Combat results",
        "  roll 3-5, column 1:1: - → DR*",
        "    official, FAQ 3, 2020-05-01: A misprint.",
        "  note 1 removed: Retreats are one hex.",
        "    editorial, 2021: See 9.1.",
        "  Chances, column 1:1:",
        "    -    1/2 (50.0%) → 0",
        "    DR*            0 → 1/2 (50.0%)",
        "",
        "Supply",
        "  text: … Units with no supply attack at [-half-] {+one third+} strength.",
        "    editorial, 2021-01-01",
        "  Open question: Across a lake?",
        "",
        "3 changes, 1 open question.",
    ]


def test_since_and_until_choose_the_errata(tmp_path):
    pack = write_pack(tmp_path, GAME, errata_yaml=ERRATA)
    assert [c["at"][1] for c in compared(pack, "--since", "2020")["changes"]] == ["notes", "text"]
    assert [c["at"][1] for c in compared(pack, "--until", "2020")["changes"]] == ["3-5"]


def test_markdown_keeps_a_star_as_text(tmp_path):
    post = run("diff", write_pack(tmp_path, GAME, errata_yaml=ERRATA), "--format", "md").stdout
    assert r"- Roll 3-5, column 1:1: ~~-~~ → **DR\***" in post
    assert "attack at ~~half~~ **one third** strength." in post
    assert r"| column 1:1 | DR\* | 0 | 1/2 (50.0%) |" in post


def test_the_slip_has_each_change_its_reason_and_what_is_in_doubt(tmp_path):
    pack = write_pack(tmp_path, GAME, errata_yaml=ERRATA)
    assert len(compared(pack, "-o", tmp_path / "out")["changes"]) == 3
    (page,) = read_pdf(tmp_path / "out" / "game-errata-en-a4.pdf")
    assert "Errata to 2021-01-01" in page.text
    assert {"DR*", "misprint.", "Retreats", "third", "lake?", "chances"} <= set(page.text.split())


def test_the_slip_and_the_post_have_signs_as_they_are_typed(tmp_path):
    entry = (
        "- {at: [combat, 6, '1:1'], was: DR, now: '+', why: 'Use <3, D# or 2^ *now*! $1 or $2.'}"
    )
    pack = write_pack(tmp_path, GAME, errata_yaml=entry)
    post = run("diff", pack, "--format", "md", "-o", tmp_path / "out").stdout
    assert r"\$1 or \$2" in post
    (page,) = read_pdf(tmp_path / "out" / "game-errata-en-a4.pdf")
    assert "\\" not in page.text
    assert {"+", "<3,", "D#", "2^", "now!"} <= set(page.text.split())


def test_a_respelt_cell_is_noted_apart_and_is_still_in_the_entries(tmp_path):
    old, new = two_packs(tmp_path, ("Impassable", "IMPASSABLE"))
    result = run("diff", old, new)
    assert result.stdout == "No changes.\n"
    assert '"IMPASSABLE" for "Impassable"' in result.stderr
    entries = run("diff", old, new, "--format", "errata").stdout
    assert "now: IMPASSABLE\n  print: no" in entries
    (old / "errata.yaml").write_text(entries, encoding="utf-8")
    assert [c["now"] for c in compared(old)["changes"]] == ["IMPASSABLE"]


SECOND_EDITION = [
    ("id: combat\n", "id: clash\n"),
    ("reach: 5", "reach: 1"),
    ("{reach} hexes", "{reach} {reach|hex|hexes}"),
    (
        "          - Retreats",
        "          - Rivers **never** stop a retreat (*).\n          - Retreats",
    ),
    (
        "      - id: supply\n",
        """      - id: air-war
        title: Air raids
        source: my own notes
        values: {cost: 2}
        text: A raid costs **{cost}** {cost|point|points}.
        grid: [[Roll, Raid], [1-3, Aborts], [4-6, Strikes]]
      - id: supply\n""",
    ),
]
ITS_ERRATA = """
    - at: [terrain, Woods, Foot]
      was: 2
      now: 4
      authority: official
      source: FAQ 9
      date: 2020-01-01
      why: A misprint.
    - {at: [terrain, Clear, Foot], was: 1, now: 2, why: Between ourselves., print: no}
    - {at: [clash, modifiers, town], why: "Villages too?"}
"""


@pytest.fixture
def editions(tmp_path):
    old, new = two_packs(tmp_path, *SECOND_EDITION)
    (new / "errata.yaml").write_text(dedent(ITS_ERRATA), encoding="utf-8")
    return old, new


def test_the_slip_has_all_that_a_card_would_print_and_nothing_else(tmp_path, editions):
    compared(*editions, "-o", tmp_path / "out")
    text = " ".join(page.text for page in read_pdf(tmp_path / "out" / "game-errata-en-a4.pdf"))
    for words in ("A raid costs 2 points.", "Strikes", "(*)", "misprint", "Villages too?"):
        assert words in " ".join(text.split())
    for words in ("ourselves", "own notes", "clash", "air-war", "reach", "modifiers", "**", "{"):
        assert words not in text


def test_the_entries_keep_the_new_packs_citations_and_questions(editions):
    old, new = editions
    (old / "errata.yaml").write_text(run("diff", old, new, "--format", "errata").stdout, "utf-8")
    left = compared(old, new)
    assert left["changes"] == left["effects"] == left["remarks"] == []
    by_address = {entry.at: entry for entry in load_pack(old).errata}
    cited, silent = by_address["terrain", "Woods", "Foot"], by_address["terrain", "Clear", "Foot"]
    assert (cited.authority, cited.source, cited.date) == ("official", "FAQ 9", "2020-01-01")
    assert (cited.why, silent.why, silent.print) == ("A misprint.", "Between ourselves.", False)


def test_the_entries_come_with_a_warning_for_each_picture_to_copy(tmp_path):
    old, new = two_packs(tmp_path, ("Retreats are", "Retreats ![arrow](arrow.svg) are"))
    (new / "arrow.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    assert 'has no file "arrow.svg"' in run("diff", old, new, "--format", "errata").stderr


def test_errata_to_the_counters_have_a_section_of_their_own(tmp_path):
    errata = """
        - at: [(pack)]
          component: counters
          kind: clarification
          why: The 3rd Hussars move 6.
          authority: official
          source: FAQ 2
    """
    result = run("diff", write_pack(tmp_path, GAME, errata_yaml=errata), "-o", tmp_path / "out")
    assert result.stdout.startswith("Counters\n  Official, FAQ 2: The 3rd Hussars move 6.\n")
    (page,) = read_pdf(tmp_path / "out" / "game-errata-en-a4.pdf")
    assert "Counters" in page.text and "The 3rd Hussars move 6." in page.text


def test_a_picture_that_was_redrawn_under_its_name_is_a_change(tmp_path):
    game = GAME.replace("Retreats are", "Retreats ![arrow](arrow.svg) are")
    packs = []
    for size in (1, 2):
        (tmp_path / str(size)).mkdir()
        picture = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} 1"/>'
        packs.append(write_pack(tmp_path / str(size), game, arrow_svg=picture))
    assert [c["at"] for c in compared(*packs)["changes"]] == [["combat", "pictures", "arrow.svg"]]
    assert "was redrawn" in run("diff", *packs, "--format", "errata").stderr


@pytest.mark.parametrize("key", ["body_font", "heading_font"])
def test_another_font_is_no_change_to_what_a_card_says(tmp_path, key):
    packs = two_packs(tmp_path, ("title: Ford", f"{key}: own.ttf\n    title: Ford"))
    (packs[1] / "own.ttf").write_bytes((ROOT / "templates/fonts/AidSerif-Bold.ttf").read_bytes())
    [change] = diff(*packs).changes
    assert (change.at[1], change.found.prints) == (key, False)
