"""amend --from: a published errata list."""

from pathlib import Path
from textwrap import dedent

import pytest

from aidgen import list_packs, load_pack, read_errata_list
from aidgen.intake.document import Where
from aidgen.published.items import Item
from aidgen.published.proposals import propose
from tests.errata.games import GAME, rows
from tests.helpers import sweep, write_pack
from tests.pdfs import pack_of, table

FOLDER = Path(__file__).parent / "lists"
LISTS = sorted(path for path in FOLDER.glob("*.*") if path.suffix != ".tsv")
# Most of their items only look like plain corrections, or are in another language.
TRICKY = sorted(path for path in (FOLDER / "tricky").iterdir() if path.suffix != ".tsv")
QUICK = {"brunete-es", "brunete-magazine", "guadalajara-ja", "guadalajara-insert"}
QUICK |= {"madrid-ebro-forum", "madrid-ebro-table", "north-africa-columns", "north-africa-struck"}


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path, GAME)


@pytest.fixture(scope="module")
def unchanged(tmp_path_factory):
    return write_pack(tmp_path_factory.mktemp("ford"), GAME)


def outcome(proposal):
    """Its changes or its component, or ? and its likely block."""
    if proposal.state != "sure":
        return f"? {proposal.block or ''}".strip() if proposal.state == "unsure" else proposal.state
    return "; ".join(
        entry.get("component") or f"{', '.join(entry['at'])} = {entry.get('now', '(removed)')}"
        for entry in proposal.entries
    )


def outcomes(pack, text):
    return [outcome(one) for one in read_errata_list(pack, text=dedent(text)).proposals()]


@pytest.mark.parametrize(
    "path",
    sweep(LISTS + TRICKY, *(path for path in LISTS + TRICKY if path.stem in QUICK)),
    ids=lambda path: path.name,
)
def test_lists_in_many_styles_come_to_what_they_say(path):
    """Beside each list is a line for each item: some of its words, and its outcome.

    A list quotes its game's words, so a folder beside it may keep the pack as it was then worded.
    """
    game = next(name for name in list_packs() if path.name.startswith(name))
    kept = path.with_name(game)
    proposals = read_errata_list(kept if kept.is_dir() else game, path).proposals()
    lines = path.with_suffix(".tsv").read_text("utf-8").splitlines()
    assert len(proposals) == len(lines)
    for words, wanted in (line.split("\t") for line in lines):
        found = outcome(next(one for one in proposals if words in one.item.text))
        assert (words, found[:1] if wanted == "?" else found) == (words, wanted)


@pytest.mark.parametrize(
    ("item", "change"),
    [
        ("CRT: die roll 6, odds 1 to 1: DR should be D1.", "combat, 6, 1:1 = D1"),
        ("CRT: roll 3-5 at 1:1 should be DR, not a dash.", "combat, 3-5, 1:1 = DR"),
        ('CRT: roll 6, 1:2 column - was "-", now "DR".', "combat, 6, 1:2 = DR"),
        ('CRT: in the 2-1 column, a "6" is a D2 result, not D1.', "combat, 6, 2:1 = D2"),
        ("CRT: Towns shift the odds 2 columns left, not 1.", "combat, modifiers, town, shift = -2"),
        ("Woods cost foot units 3, not 2.", "terrain, Woods, Foot = 3"),
        ("TEC: change the horse cost of Clear from 1 to 2.", "terrain, Clear, Horse = 2"),
        ('Supply: change "five hexes" to "six hexes".', "supply, values, reach = 6"),
        ("Supply: The supply range is 6 hexes, not 5.", "supply, values, reach = 6"),
        ('SoP: for "Rally" read "Recovery".', "sequence, steps, rally, title = Recovery"),
        ("TEC: Woods cost foot units 2, not 4.", "agreed"),
    ],
)
def test_a_plain_correction_is_sure(unchanged, item, change):
    assert outcomes(unchanged, item) == [change]


@pytest.mark.parametrize(
    "item",
    [
        "CRT: roll 6 at 1:1 should be D1, not A2.",
        "CRT: roll 6 at 1:1 should be D1.",
        "CRT: roll 6 at 1:1 should be D1 or D2, not DR.",
        "CRT: roll 6 at 1:1 may be D1, not DR.",
        "CRT: roll 6 at 1:1 should be D1, not DR, for the French player.",
        "CRT: do not change the DR at roll 6, 1:1 to D1.",
        "CRT: roll 6 at 4:1 should be D2, not D1.",
        "CRT: roll 4 at 2:1 should be D1, not DR.",
        "CRT: change A2 to A1.",
        "CRT: the town shift should be +2, not +1.",
        "CRT: the second row should read 3-6, not 3-5.",
        "Naval Combat Table: roll 6 at 1:1 should be D1, not DR.",
        "CRT example: roll 6 at 1:1 should be D1, not DR.",
        "TEC: Woods cost guns 3, not 2.",
        "TEC: Heavy woods cost foot units 3, not 2.",
        "TEC: In winter, Woods cost foot units 3, not 2.",
        "TEC: Woods cost foot units 3, not 2. Add a note that leaders pay 1.",
        "TEC: Woods cost foot units 3, not 2, and horse units 5, not 4.",
        "TEC: Clear costs 2, not 1.",
        "TEC: Woods cost foot units 1 more, not 2.",
        'TEC: Lake, Horse column: change "Impassable" to "4".',
        "TEC: Woods should be Impassable.",
        "Supply: Units out of supply for six turns surrender, not five.",
        "Supply: French units are in supply within six hexes of a friendly road, not five.",
        "Supply: Units are in supply within six MPs of a friendly road, not five hexes.",
        "Stacking: six units may stack, not five.",
        "Q: Do Woods cost foot units 3, not 2? A: No.",
        "CRT: a roll under 6 at 1:1 should be D1, not DR.",
        "CRT: the card shows D1 instead of DR for roll 6 at 1:1.",
        "CRT: roll 6 at 1:1 was wrongly changed from DR to D1.",
        "CRT: the change of roll 6 at 1:1 from DR to D1 was a mistake.",
        "CRT: roll 6 at 1:1 should be red, not DR.",
        "CRT: roll 6 at 1:1 should be D1, not DR. Or so we thought.",
        "CRT: Retreats are two hexes, not one.",
        "TEC: Woods cost foot with horse 3, not 2.",
    ],
)
def test_an_item_that_may_mean_something_else_is_not_sure(unchanged, item):
    (proposal,) = read_errata_list(unchanged, text=item).proposals()
    assert proposal.state == "unsure"
    assert proposal.doubt


@pytest.mark.parametrize(
    "word",
    sweep(["not", "only", "if", "never", "by", "all", "night", "7", "?"], "not", "night", "7"),
)
@pytest.mark.parametrize(
    "item",
    [
        "CRT: the result for roll 6 at 1:1 should be D1, not DR.",
        "TEC: change the horse cost of Woods from 3 to 4.",
        "Supply: The range is 6 hexes, rather than 5.",
    ],
)
def test_one_unexplained_word_anywhere_makes_a_sure_item_unsure(unchanged, item, word):
    words, pack = item.split(), load_pack(unchanged)
    spoilt = [" ".join([*words[:n], word, *words[n:]]) for n in range(len(words) + 1)]
    states = {text: propose(pack, [Item(text, Where())], "")[0].state for text in (item, *spoilt)}
    assert [text for text, state in states.items() if state != "unsure"] == [item]


@pytest.mark.parametrize(
    "text",
    [
        "Ford errata\n\nADVANCED GAME\n\n1. TEC: Woods cost foot units 3, not 2.",
        "Ford: errata for the winter scenario\n\n1. TEC: Woods cost foot units 3, not 2.",
        "The following apply only in snow.\n\n1. TEC: Woods cost foot units 3, not 2.",
        "1. TEC: Woods cost foot units 3, not 2.\n2. Items 1-3 are for three players.",
        "COUNTERS\n\nThe ferry has no back. It needs none.\n\nWoods cost foot units 3, not 2.",
        "1. TEC: Woods cost foot units 3, not 2.\n\nLater printings differ in this.",
        "TEC: Woods cost foot units 3, not 2.\n\nException: the French pay 2.",
        "TEC: Woods cost foot units 3, not 2.\n\nUPDATE: the designer has reversed this.",
        "1. TEC: Woods cost foot units 3, not 2.\n   - With the frost card in play.",
        "TEC: Woods cost foot units 3, not 2.\n\nOwners of the boxed game can ignore this.",
        "B. TEC\n\n1. Woods cost foot units 3, not 2.\n\nLATE NEWS\n\nItem B1 is a mistake.",
        "Changes for the winter scenario.\n\n1. CRT: none.\n2. TEC: Woods cost foot 3, not 2.",
        "Those who like a slow game may try this.\n\nTEC: Woods cost foot units 3, not 2.",
        "Ford 1. Go. 2. Stop. Don Bend 1. Go. 2. TEC: Woods cost foot 3, not 2.",
    ],
)
def test_what_stands_around_an_item_may_limit_it(unchanged, text):
    assert [one for one in outcomes(unchanged, text) if "terrain" in one] == ["? terrain"]


def test_a_posted_list_is_read_with_its_short_date_and_its_run_in_items(unchanged):
    text = """
        Subject: Ford errata

        FORD -- OFFICIAL ERRATA
        Last Update: 14 Feb 94

        This file holds all errata to date.

        MAP

        No corrections to date.

        RULES

        7.1 Supply: The range is 6 hexes, not 5.

        QUICK REFERENCE 1) CRT: roll 6 at 1:1 is D1, not DR. 2) TEC: Woods cost foot 3, not 2.

        Thanks to all who wrote in.
    """
    assert {item.date for item in read_errata_list(unchanged, text=dedent(text)).items} == {
        "1994-02-14"
    }
    assert [one for one in outcomes(unchanged, text) if one[0] != "?"] == [
        "supply, values, reach = 6",
        "combat, 6, 1:1 = D1",
        "terrain, Woods, Foot = 3",
    ]


def test_a_remark_holds_back_the_change_that_it_names_and_no_other(unchanged):
    text = """
        B. COMBAT RESULTS TABLE

        1. Roll 6 at 1:1 should be D1, not DR.

        C. TERRAIN EFFECTS CHART

        1. Woods cost foot units 3, not 2.

        LATE NEWS

        The Woods change should not be used in the long game.
    """
    assert outcomes(unchanged, text)[:2] == ["combat, 6, 1:1 = D1", "? terrain"]


@pytest.mark.parametrize(
    ("remark", "is_sure"),
    [
        ("UPDATE: Please disregard the change to 5.1; the chart was right.", False),
        ("[9.1] Our earlier ruling on costs is withdrawn.", False),
        ("TEC: the change of the Marsh cost from 2 to 3 was a mistake.", False),
        ("[9.1] (correction) Leaders ignore zones of control.", True),
    ],
)
def test_a_retraction_that_cannot_be_placed_leaves_nothing_sure(unchanged, remark, is_sure):
    text = f"""
        [5.1] TEC: Woods cost foot units 3, not 2.

        [6.0] CRT: Roll 6 at 1:1 should be D1, not DR.

        {remark}
    """
    assert outcomes(unchanged, text)[0] == ("terrain, Woods, Foot = 3" if is_sure else "? terrain")


def test_a_title_of_little_words_is_not_named_by_every_item(tmp_path):
    also = table("also", "+1 | Fresh\n+Value | A leader's morale", title="Also…")
    pack = write_pack(tmp_path, pack_of(also, table("morale", "DRM | If\n+1 | Shaken\n+3 | Night")))
    [proposal] = read_errata_list(pack, text="Night modifier should be +2, not +3.").proposals()
    assert [(entry["at"][0], entry["was"], entry["now"]) for entry in proposal.entries] == [
        ("morale", "+3", "+2")
    ]


def test_a_list_in_another_language_has_its_title_and_its_date(unchanged):
    text = "Ford: fe de erratas\nActualizada el 3 de marzo de 2024\n\nEl lago cuesta 4, no 3"
    listed = read_errata_list(unchanged, text=text)
    (proposal,) = listed.proposals()
    assert (listed.source, proposal.item.date) == ("Ford: fe de erratas", "2024-03-03")
    assert outcome(proposal) == "? terrain"


def test_a_figure_is_not_changed_within_a_cell_whose_direction_the_item_turns():
    assert outcomes("brunete", "TEC: Forest, combat: 2 columns right, not 1.") == ["? terrain"]


def test_a_later_item_overrides_an_earlier_one_in_whichever_order_they_stand(pack):
    newest_first = """
        Ford errata

        Added 2 May 2024
        - CRT: roll 6 at 1:1 should be D2, not DR.

        Added 1 May 2023
        - CRT: roll 6 at 1:1 should be D1, not DR.
    """
    listed = read_errata_list(pack, text=dedent(newest_first))
    listed.accept(*listed.proposals())
    assert rows(load_pack(pack), "combat")[-1] == "6 | - | D2 | D1"
    assert rows(load_pack(pack, until="2023"), "combat")[-1] == "6 | - | D1 | D1"


def test_two_items_of_one_date_that_disagree_are_both_asked_about(unchanged):
    text = """
        1. CRT: roll 6 at 1:1 should be D1, not DR.
        2. CRT: roll 6 at 1:1 should be D2, not DR.
    """
    assert outcomes(unchanged, text) == ["? combat", "? combat"]


def test_an_item_does_not_become_sure_through_one_that_follows_it(pack):
    text = """
        1. CRT: roll 6 at 1:1 should be D2, not D1.
        2. CRT: roll 6 at 1:1 should be D3, not A1.
    """
    listed = read_errata_list(pack, text=dedent(text))
    change = {"block": "combat", "row": "6", "column": "1:1", "now": "D1"}
    listed.enter(listed.proposals()[1], change)
    assert outcomes(pack, text) == ["? combat", "entered"]
