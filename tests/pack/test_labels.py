"""Bands, odds and dice as published tables write them."""

from fractions import Fraction

import pytest

from aidgen.model.tints import Tint, parse_tint, tint_of
from aidgen.notation import NotationError
from aidgen.notation.bands import parse_band
from aidgen.notation.dice import parse_dice
from aidgen.notation.odds import parse_odds


@pytest.mark.parametrize(
    ("label", "low", "high"),
    [
        ("3 or less", None, 3),
        ("≤3", None, 3),
        ("<1", None, 0),
        ("2-", None, 2),
        ("12+", 12, None),
        ("16 +", 16, None),
        ("- 5", -5, -5),
        ("−2", -2, -2),
        ("1–3", 1, 3),
        ("-2 to 0", -2, 0),
        ("-3--1", -3, -1),
        ("01-05", 1, 5),
        ("96-00", 96, 100),
        ("00", 100, 100),
        ("5-6*", 5, 6),
        ("3 or better", 3, None),
        ("3 or worse", None, 3),
        ("+5 or more:", 5, None),
        ("no more than 4", None, 4),
        ("from 2 through 5", 2, 5),
        ("3 oder höher", 3, None),
        ("bis 4", None, 4),
        ("von 2 bis 5", 2, 5),
        ("7 et +", 7, None),
        ("moins de 3", None, 2),
        ("de 1 a 3", 1, 3),
        ("od 2 do 5", 2, 5),
        ("не менее 4", 4, None),
        ("-2以下", None, -2),
        ("３未満", None, 2),
        ("１～３", 1, 3),
        ("≦4", None, 4),
        ("±0", 0, 0),
        ("1941-42", 1941, 1942),
    ],
)
def test_bands(label, low, high):
    band = parse_band(label, parse_dice("d100"))
    assert (band.low, band.high) == (low, high)


@pytest.mark.parametrize(
    ("label", "ratio"),
    [
        ("1:2", "1/2"),
        ("1-2", "1/2"),
        ("1/2", "1/2"),
        ("1,5 / 1", "3/2"),
        ("3:2", "3/2"),
        ("1.5:1", "3/2"),
        ("6:1+", "6"),
    ],
)
def test_odds_are_exact(label, ratio):
    odds = parse_odds(label)
    assert (odds.ratio, odds.and_above) == (Fraction(ratio), label.endswith("+"))


@pytest.mark.parametrize(
    ("label", "numbers"),
    [
        ("-4,3", [-4, -3]),
        ("−6, 5, 4", [-6, -5, -4]),
        ("-1,2", [-2, -1]),
        ("-4/3", [-4, -3]),
        ("+2,3", [2, 3]),
        ("+2/3", [2, 3]),
        ("-1,0,1", [-1, 0, 1]),
        ("-1,1", [-1, 1]),
        ("-2,+3", [-2, 3]),
        ("3 or 4", [3, 4]),
        ("2, 3 und 12", [2, 3, 12]),
        ("2 & 12", [2, 12]),
    ],
)
def test_a_sign_is_printed_once_for_a_run_of_numbers(label, numbers):
    assert [n for n in range(-20, 20) if n in parse_band(label)] == numbers


@pytest.mark.parametrize(
    ("label", "in_signs"),
    [
        ("3:1 oder mehr", "3:1+"),
        ("3 zu 1 oder besser", "3:1+"),
        ("3 contre 1 ou plus", "3:1+"),
        ("al menos 3 a 1", "3:1+"),
        ("３：１以上", "3:1+"),
        ("1:3 lub mniej", "≤1:3"),
        ("1-3 or worse", "≤1:3"),
        ("less than 1 to 2", "<1:2"),
        ("0-49%", "<1:2"),
        ("0% – 49 %", "<1:2"),
        ("under 50%", "<1:2"),
        ("600% or more", "6:1+"),
        ("1⅓:1", "4:3"),
        ("½", "1:2"),
        ("1-5 or 1-4", "1:5 - 1:4"),
    ],
)
def test_odds_in_words_are_the_same_as_in_signs(label, in_signs):
    assert parse_odds(label) == parse_odds(in_signs)


def test_the_dice_decide_what_a_band_holds():
    def outcomes(label, dice):
        rolled = parse_dice(dice)
        return [total for total in rolled.chances() if total in parse_band(label, rolled)]

    assert len(outcomes("11-26", "d66")) == 12
    assert outcomes("0", "d10 (0-9)") == [0]
    assert outcomes("9-0", "d10") == [9, 10]
    assert outcomes("00", "d100") == [100]
    assert outcomes("2, 12", "2W6") == [2, 12]
    assert parse_dice("2W6") == parse_dice("2d6")


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        *((parse_band, text) for text in ("6-1", "1/2", "5 min", "3≤", "2 MP", "over 3 or more")),
        *((parse_odds, text) for text in ("1:0", "0%", "3", "3:1 or so", "1:2:3")),
        (parse_dice, "9999d9999"),
    ],
)
def test_nonsense_is_refused(parse, text):
    with pytest.raises(NotationError):
        parse(text)


@pytest.mark.parametrize(
    ("result", "tint"),
    [
        ("2*/-", ("attacker", 4)),
        ("1/1", ("both", 2)),
        ("-/2R", ("defender", 5)),
        ("1/R", ("attacker", 1)),
    ],
)
def test_a_split_result_is_tinted_for_the_side_that_suffers_more(result, tint):
    tints = {"#": parse_tint("same 2"), "R": parse_tint("same")}
    assert tint_of(result, tints, ["*", "-"], "attacker/defender") == Tint(*tint)
