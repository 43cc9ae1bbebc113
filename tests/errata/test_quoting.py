"""`was` is what a player reads on the card, where a named value is a number like any other."""

import shlex

import pytest

from aidgen import load_pack
from aidgen.model.prose import fill_values
from tests.helpers import run, write_pack

PACK = """
    title: Ford
    values: {cost: 2}
    blocks:
      - id: air
        title: Air
        values: {reach: 5, sight: 5, fuel: 4, wait: 1}
        notes:
          - Retreat 5 hexes.
          - Air range is {reach} hexes.
          - Spot at {sight} hexes by day.
          - Fly {fuel} turns for {cost} points.
          - Land after {fuel} turns.
          - Rest {wait} {wait|phase|phases}, or **one** night.
          - Refit takes one night.
          - Scout {reach} or {sight} miles.
        modifiers:
          - {id: town, roll: -1, when: In a town or village}
      - id: sea
        title: Sea
        text: Sail for {cost} coins.
        grid: |
          Roll | Result
          1    | Drift 3 hexes
        notes: [Tow 3 hexes.]
"""


def printed(folder):
    pack = load_pack(folder)
    return [
        fill_values(text.shown, pack.values(block))
        for block in pack.blocks
        for text in (block.text, *block.notes, *(modifier.when for modifier in block.modifiers))
        if text
    ]


def amended(tmp_path, arguments):
    """The command's result, and the lines of the card that it changed."""
    pack = write_pack(tmp_path, PACK)
    before = printed(pack)
    result = run("amend", pack, *shlex.split(arguments), "--why", "So.")
    return result, [line for line in printed(pack) if line not in before]


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("--at notes/1 --was '5 hexes' --now '6 hexes'", "Retreat 6 hexes."),
        ("--at notes/1 --was 5 --now 6", "Retreat 6 hexes."),
        ("--was 'Retreat 5' --now 'Retreat 6'", "Retreat 6 hexes."),
        ("--at notes/2 --was '5 hexes' --now '5 areas'", "Air range is 5 areas."),
        ("--at notes/2 --was {reach} --now 6", "Air range is 6 hexes."),
        ("--was 'after 4 turns' --append Always.", "Land after 4 turns. Always."),
        ("--was ' for 2 points' --remove", "Fly 4 turns."),
        ("--was '1 phase' --now '3 phase'", "Rest 3 phases, or **one** night."),
        ("--at modifiers/town --was 'or village' --remove", "In a town"),
    ],
)
def test_only_the_rule_that_is_named_changes(tmp_path, arguments, line):
    result, changed = amended(tmp_path, f"air {arguments}")
    assert (result.exit_code, changed) == (0, [line])


@pytest.mark.parametrize(
    ("was", "left"), [("town", []), ("In a town or village", []), ("-1", ["In a town or village"])]
)
def test_an_entry_is_removed_whole_only_by_its_name(tmp_path, was, left):
    result, _ = amended(tmp_path, f"air --at modifiers/town --was '{was}' --remove")
    assert result.exit_code == 0
    assert [m.when for m in load_pack(tmp_path / "game").block("air").modifiers] == left


def test_of_two_equal_values_in_one_phrase_the_right_one_changes(tmp_path):
    result, changed = amended(tmp_path, "air --was '5 or 5 miles' --now '5 or 7 miles'")
    assert changed == ["Spot at 7 hexes by day.", "Scout 5 or 7 miles."]
    assert "change: [air, notes, 3], [air, notes, 8]." in result.stderr


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("air --was '5 hexes' --now '6 hexes'", ["notes/1", "notes/2", "notes/3"]),
        ("air --was '5 hexes'", ["notes/1", "notes/2", "notes/3"]),
        ("air --was '5 hexes' --remove", ["notes/1", "notes/2", "notes/3"]),
        ("air --was 5 --now 6", ["values/reach", "values/sight", "notes/1"]),
        ("air --was '4 turns' --now '4 days'", ["notes/4", "notes/5"]),
        ("air --was 'one night' --now 'a day'", ["notes/6", "notes/7"]),
        ("sea --was '3 hexes' --now '4 hexes'", ["--at notes/1", "--row 1 --column Result"]),
        ("air --at notes/4 --was '4 turns' --now '3 turns'", ["[air, notes, 5]", "values/fuel"]),
        ("sea --was '2 coins' --now '3 coins'", ["[air, notes, 4]", "'(pack)' --at values/cost"]),
        ("air --at notes/5 --was '4 turns' --now '3 days'", ["{fuel} turns", "values/fuel"]),
        ("air --at notes/7 --was '5 hexes' --now '6 hexes'", ['reads "Refit takes one night."']),
    ],
)
def test_words_that_could_change_another_rule_are_refused_with_every_place(
    tmp_path, arguments, named
):
    result, _ = amended(tmp_path, arguments)
    assert result.exit_code == 1
    assert [name for name in named if name not in result.stderr] == []
    assert not (tmp_path / "game" / "errata.yaml").exists()


def test_a_written_entry_goes_to_the_words_as_typed_and_warns_of_those_that_print_alike(tmp_path):
    pack = write_pack(tmp_path, PACK, errata_yaml="- {at: [air], was: 5 hexes, now: 6 hexes}")
    assert printed(pack)[:2] == ["Retreat 6 hexes.", "Air range is 5 hexes."]
    [found] = load_pack(pack).warnings
    assert (found.code, found.line) == ("ambiguous-erratum", 1)
    assert found.message == (
        'this entry changes [air, notes, 1], but "5 hexes" is also printed in '
        "[air, notes, 2], [air, notes, 3]."
    )


def test_a_written_entry_with_two_typed_matches_is_refused_with_both(tmp_path):
    pack = write_pack(tmp_path, PACK, errata_yaml="- {at: [air], was: turns, now: days}")
    assert "full address: [air, notes, 4], [air, notes, 5]." in run("check", pack).output
