"""The mechanics of the North Africa expansion, stated as rules. Nothing here reads the pack.

The two roll tables are worked out from a sentence of the source each, and so are predicted. The
other tables only list figures, and a function that lists them again is no evidence.
"""

from collections.abc import Collection, Mapping
from typing import Literal

from aidgen.rules import predicts, states

Formation = Literal["Afrika Korps", "Littorio and Ariete", "8th Army", "LRDG"]

RAIDING_AIRCRAFT = frozenset({"Fighter", "Tactical Bomber", "Medium Bomber"})
CRETE_SEA_ZONE = 81
ROUNDEL_COST = 1
EIGHTH_ARMY_COST = 12
ITALIAN_COMMAND_LIMIT = 3
LIMITS: Mapping[Formation, int] = {
    "Afrika Korps": 8,
    "Littorio and Ariete": 2,
    "8th Army": 6,
    "LRDG": 1,
}
LRDG_COST, LRDG_MOVE, LRDG_ATTACK, LRDG_DEFENSE = 2, 1, 2, 2


def _d12(roll: int) -> int:
    if not 1 <= roll <= 12:
        raise ValueError(f"a twelve-sided die cannot roll {roll}")
    return roll


def axis_may_assault(sea_zone: int, *, originally_british: bool, holds_crete: bool) -> bool:
    return holds_crete or not (originally_british and sea_zone == CRETE_SEA_ZONE)


def convoy_raid(roll: int, aircraft: Collection[str]) -> int | None:
    """The free raid's modified d6, given the planes that began the turn on Malta or Sicily.

    More planes add nothing, and the raided side has no answer. `None` if there is no raid.
    """
    return roll + 1 if RAIDING_AIRCRAFT.intersection(aircraft) else None


def build_cost(
    formation: Formation,
    unit_cost: int = 0,
    *,
    on_board: int = 0,
    vehicle: bool = True,
    upgrade: bool = False,
) -> int | None:
    """IPP for one more unit of the formation, or `None` if it may not be built."""
    italian = formation == "Littorio and Ariete"
    if on_board >= LIMITS[formation] or (italian and not vehicle) or (upgrade and not italian):
        return None
    if formation == "LRDG":
        return LRDG_COST
    return ROUNDEL_COST + (0 if upgrade else unit_cost)


def desert_attack_modifier(formation: Formation | None, *, in_africa: bool = True) -> int:
    return 0 if in_africa and formation not in (None, "8th Army") else -1


def retreats_in_desert(roll: int, formation: Formation | None, *, in_africa: bool = True) -> bool:
    """For an attacking vehicle class unit."""
    return _d12(roll) == 12 and desert_attack_modifier(formation, in_africa=in_africa) < 0


def defense_bonus(formation: Formation | None, *, originally_british_africa: bool) -> int:
    return int(formation == "8th Army" and originally_british_africa)


def italy_may_command(afrika_korps_units: int, *, in_africa: bool = True) -> bool:
    return in_africa and afrika_korps_units <= ITALIAN_COMMAND_LIMIT


@predicts("surrender")
def surrender(roll: int, *, regular_infantry: bool = True) -> str:
    """For an Italian unit's attack or defense roll."""
    return "Surrenders" if regular_infantry and _d12(roll) == 12 else "Fights on"


def least_share(nation: str) -> int:
    return 1 if nation in ("FEC", "ANZAC") else 0


def may_form_eighth_army(payments: Mapping[str, int], *, canada_at_war: bool = False) -> bool:
    """Whether the Commonwealth nations may split the cost in this way."""
    if payments.get("Canada") and not canada_at_war:
        return False
    paid = all(payments.get(name, 0) >= least_share(name) for name in (*payments, "FEC", "ANZAC"))
    return paid and sum(payments.values()) == EIGHTH_ARMY_COST


@predicts("lrdg-raid")
def lrdg_raid(roll: int) -> str:
    """The raid uses the unit's attack value against the territory's IPP."""
    return "Success" if _d12(roll) <= LRDG_ATTACK else "No effect"


def free_fortifications(
    *, taken_from_vichy: bool = False, already_held: bool = False, allies_attack: bool = False
) -> int:
    """Placed in Tunisia. `allies_attack` is an attack on Morocco or Northern Algeria."""
    return int(taken_from_vichy or (already_held and allies_attack))


def free_infantry(*, occupies_tunisia: bool) -> int:
    return int(occupies_tunisia)


# The figures as the source gives them, for `aidgen check`.


@states("lrdg-raid")
def _one_d12() -> dict[str, object]:
    return {"rows.dice": "1d12"}


@states("crete")
def _crete_figures() -> dict[str, object]:
    return {"sea-zone": CRETE_SEA_ZONE}


@states("italian-command")
def _command_figures() -> dict[str, object]:
    return {"units": ITALIAN_COMMAND_LIMIT}


@states("eighth-army")
def _eighth_army_figures() -> dict[str, object]:
    return {
        "cost": EIGHTH_ARMY_COST,
        "share": least_share("FEC"),
        "limit": LIMITS["8th Army"],
        "rebuild": build_cost("8th Army"),
        "defense": defense_bonus("8th Army", originally_british_africa=True),
    }


@states("lrdg")
def _lrdg_figures() -> dict[str, object]:
    return {"cost": LRDG_COST, "move": LRDG_MOVE, "attack": LRDG_ATTACK, "defense": LRDG_DEFENSE}


@states("torch")
def _torch_figures() -> dict[str, object]:
    return {
        "forts": free_fortifications(taken_from_vichy=True),
        "infantry": free_infantry(occupies_tunisia=True),
    }
