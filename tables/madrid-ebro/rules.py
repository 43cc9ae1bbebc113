"""The mechanics of From Madrid to the Ebro, stated as rules. Nothing here reads the pack.

No table of this game follows a rule that is shorter than itself, so none is predicted. Their
evidence is the readings, and `aidgen.resolve` looks them up.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Literal

from aidgen.rules import states

Side = Literal["Nationalist", "Republican"]
Range = Literal["short", "medium", "long"]

HMG_DIE = "d10"
FLAMETHROWER_DIE = "d20"
LEAST_MEDIUM_CALIBRE = 65
LIGHT_GUN_MOVE_CM = 5
SUPPORT_DECK_SIZE = 10


def anti_tank_die(calibre: int, *, long_barrel: bool = False, anti_tank_gun: bool = False) -> str:
    """Heavy guns and true anti-tank guns roll a d8; medium guns and the long 37mm a d6."""
    if calibre >= 100 or (anti_tank_gun and 45 <= calibre <= 47):
        return "d8"
    return "d6" if calibre >= LEAST_MEDIUM_CALIBRE or (calibre == 37 and long_barrel) else "d4"


def range_modifier(distance: Range) -> int:
    return (distance == "short") - (distance == "long")


def lorry_assault_die(*, loaded: bool) -> str:
    return "d8" if loaded else "d4"


def aircraft_modifier(side: Side) -> int:
    """On the roll for the type of aircraft."""
    return 1 if side == "Nationalist" else -1


def least_share_on_foot(*, italian: bool = False) -> Fraction:
    return Fraction(1, 2) if italian else Fraction(2, 3)


def support_deck(side: Side) -> Counter[str]:
    """One air strike and the side's bombardments; blanks fill the deck."""
    deck = Counter({"air-strike": 1, "artillery": 4 if side == "Nationalist" else 3})
    deck["none"] = SUPPORT_DECK_SIZE - deck.total()
    return deck


def events_deck() -> Counter[str]:
    """One of each event, and the cut lines once more."""
    events = ("siesta", "trotskyites", "cut-lines", "shot", "una-y-grande", "no-pasaran")
    return Counter([*events, "cut-lines"])


def cut_lines(roll: int) -> Side | None:
    """Whose lines are cut. The source does not say what a 5 or a 6 does."""
    if not 1 <= roll <= 6:
        raise ValueError(f"a die cannot roll {roll}")
    return "Nationalist" if roll <= 2 else "Republican" if roll <= 4 else None


def command_points(rolled: int, *, halved: bool = False) -> int:
    """Cut lines and a fallen commander each halve the next roll, rounding up."""
    return ceil(rolled / 2) if halved else rolled


def trotskyite_target(rolls: Sequence[int]) -> int | None:
    """Which Republican unit, from 0, is fired on: the first to roll a 1."""
    return rolls.index(1) if 1 in rolls else None


def may_move_in_siesta(troops: str) -> bool:
    return troops.lower() in ("moroccans", "italians", "internationalists")


def movement_costs_points(side: Side, event: str | None) -> bool:
    """A speech on the radio frees its own side's next movement phase."""
    return event != ("una-y-grande" if side == "Nationalist" else "no-pasaran")


# The figures as the source gives them, for `aidgen check`.


@states("afv")
@states("at-guns")
def _range_figures() -> dict[str, object]:
    return {"short": range_modifier("short"), "long": range_modifier("long")}


@states("militia")
@states("cut-lines")
def _one_die() -> dict[str, object]:
    return {"rows.dice": "1d6"}


@states("(pack)")
def _shared_figures() -> dict[str, object]:
    return {"hmg-die": HMG_DIE}


@states("changing-over")
def _lorry_figures() -> dict[str, object]:
    return {"empty": lorry_assault_die(loaded=False), "loaded": lorry_assault_die(loaded=True)}


@states("special-rules")
def _special_figures() -> dict[str, object]:
    return {
        "flamethrower-die": FLAMETHROWER_DIE,
        "medium-calibre": LEAST_MEDIUM_CALIBRE,
        "light-gun-move": LIGHT_GUN_MOVE_CM,
        "italian-foot": 100 * least_share_on_foot(italian=True),
    }


def _counts(deck: Counter[str]) -> dict[str, object]:
    return {**deck, "total": deck.total()}


@states("events")
def _event_counts() -> dict[str, object]:
    return _counts(events_deck())


@states("nationalist-support")
def _nationalist_figures() -> dict[str, object]:
    return {**_counts(support_deck("Nationalist")), "aircraft": aircraft_modifier("Nationalist")}


@states("republican-support")
def _republican_figures() -> dict[str, object]:
    return {**_counts(support_deck("Republican")), "aircraft": aircraft_modifier("Republican")}
