"""Guadalajara's mechanics, stated as rules. Nothing here reads the pack.

Only Combat and Barrage follow a rule that is shorter than the table, so only they are predicted.
The other functions say what their tables say: they serve programs, and are no evidence. The Air
Points table and eight cells of the 4:1 column have none, and `aidgen.resolve` looks them up.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from aidgen.rules import predicts, states

Mover = Literal["Leg", "Motorized", "Tank"]
Road = Literal["Main Road", "Sec'dry Road", "Track", "Railroad"]
Water = Literal["Minor River", "River"]
Cost = Fraction | Literal["all"] | None

HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Hex:
    """Open ground, unless it has something on it."""

    woods: bool = False
    hills: bool = False
    village: bool = False
    minor_village: bool = False
    palacio: bool = False


def movement_cost(
    mover: Mover,
    into: Hex,
    *,
    road: Road | None = None,
    across: Water | None = None,
    bridge: bool = False,
    infantry: bool = True,
) -> Cost:
    """Movement points to enter a hex: `"all"` for the whole allowance, `None` if prohibited."""
    cost = _road_cost(mover, into, road) if road else _ground_cost(mover, into)
    if cost is None or across is None or bridge:
        return cost
    if across == "River":
        return "all" if mover == "Leg" and infantry else None
    return None if mover == "Motorized" else cost + (4 if mover == "Tank" else 2)


def _ground_cost(mover: Mover, into: Hex) -> Fraction | None:
    obstacles = into.woods + into.hills
    if into.village:
        return Fraction(1)
    if mover == "Motorized":
        return None
    if mover == "Leg":
        return Fraction(2 + obstacles)
    # As printed, tanks pay more in the open than in woods or hills: see errata.yaml.
    return Fraction(4 if obstacles == 1 else 6)


def _road_cost(mover: Mover, into: Hex, road: Road) -> Fraction | None:
    if road == "Railroad" and mover != "Leg":
        return _ground_cost(mover, into) if mover == "Tank" else None
    if road == "Main Road" or (road == "Sec'dry Road" and mover == "Motorized"):
        return HALF
    return Fraction(2 if road == "Track" and mover == "Tank" else 1)


@dataclass(frozen=True)
class Attack:
    attack: int | Fraction
    defense: int | Fraction
    target: Hex = Hex()
    across: Water | None = None
    bridge: bool = False
    armor_drm: int = 0  # from the counter, and only if one side alone has armor
    flamethrowers_attack: bool = False
    flamethrowers_defend: bool = False
    brihuega_from_above: bool = False
    panic: bool = False
    anti_tank: bool = False


def attack_multiplier(across: Water | None, bridge: bool = False) -> Fraction:
    if across is None:
        return Fraction(1)
    return Fraction(1, 6) if across == "River" and not bridge else HALF


def defense_multiplier(target: Hex) -> int:
    return 2 if target.woods or target.hills or target.village or target.palacio else 1


def column_shift(target: Hex) -> int:
    return -1 if target.minor_village else 0


def combat_drm(attack: Attack) -> int:
    flames = attack.flamethrowers_attack - attack.flamethrowers_defend
    return (
        attack.armor_drm
        + 3 * flames
        + 2 * attack.brihuega_from_above
        + attack.panic
        - attack.anti_tank
    )


ODDS = (HALF, 1, 2, 3, 4)
# From the attacker's worst to his best. Each column reads it one step further on.
RESULTS = (
    *("A3r3", "A2r2", "A1r2", "A1r1", "A1r1", "Ar1", "A1", "-", "-"),
    *("Dr1", "D1", "D1r1", "D1r2", "D2r2", "D2r3", "D3r3", "D3r4"),
)
STRAY_ROLLS_AT_4_TO_1 = (1, 2, *range(6, 12))


def combat(attack: Attack, roll: int) -> str | None:
    """The result for the dice as rolled; `None` where the printed table follows no rule."""
    strength = attack.attack * attack_multiplier(attack.across, attack.bridge)
    odds = strength / (attack.defense * defense_multiplier(attack.target))
    column = sum(odds >= step for step in ODDS[1:])
    return combat_result(
        roll + combat_drm(attack), ODDS[max(column + column_shift(attack.target), 0)]
    )


@predicts("combat")
def combat_result(roll: int, odds: int | Fraction) -> str | None:
    """Each step up in odds is worth one pip."""
    if odds == 4 and roll in STRAY_ROLLS_AT_4_TO_1:
        return None
    return RESULTS[min(max(roll, 0), 12) + ODDS.index(odds)]


POINTS_FOR_THE_NEXT_COLUMN = (3, 6, 10, 15, 19)


def barrage_shift(*, exposed: bool = False, cover: bool = False, unspotted: bool = False) -> int:
    """`exposed`: spotted from the hills around Brihuega, or a motorized target on a road."""
    return exposed - cover - 2 * unspotted


@predicts("barrage")
def barrage(roll: int, points: int, shift: int = 0) -> str:
    """Each column is worth one pip: 11 disorganizes, 15 costs a step and 17 two."""
    column = sum(points >= least for least in POINTS_FOR_THE_NEXT_COLUMN)
    total = roll + min(max(column + shift, 0), len(POINTS_FOR_THE_NEXT_COLUMN))
    if total >= 15:
        return "2" if total >= 17 else "1"
    return "DG" if total >= 11 else "—"


def tank_drm(die: Literal["red", "white"], *, t26: bool = False, flamethrower: bool = False) -> int:
    """The red die strikes Republican armor, and the white die Nationalist armor."""
    return 2 * flamethrower - t26 if die == "red" else int(t26)


def tank_vs_tank(roll: int, drm: int = 0) -> str:
    return "D" if roll + drm >= 6 else "1" if roll + drm >= 4 else "—"


def tank_after_combat_drm(*, anti_tank: bool = False, village: bool = False) -> int:
    return anti_tank + village


def tank_after_combat(roll: int, drm: int = 0) -> str:
    return "Disabled" if roll + drm >= 6 else "—"


def attrition_drm(
    *, italian: bool = False, tank: bool = False, steady: bool = False, hq: bool = False
) -> int:
    """`steady`: all are Communist, International Brigades or Spanish Nationalist."""
    return italian + tank - steady - hq


def attrition(roll: int, drm: int = 0) -> str:
    return "Stack loses one step" if roll + drm >= 5 else "No Effect"


def interdiction_drm(*, forced_retreat: bool = False, traffic_jam: bool = False) -> int:
    return 2 * forced_retreat + traffic_jam


def interdiction(roll: int, drm: int = 0) -> str:
    """A 3 disorganizes, a 5 also stops the unit, and a 6 also costs it a step."""
    return ("—", "DG", "Stop", "1")[sum(roll + drm >= least for least in (3, 5, 6))]


# The modifiers as the source gives them, for `aidgen check`. It does not say what dice are rolled.


@states("combat")
def _combat_figures() -> dict[str, object]:
    return {
        "flamethrowers-attack": combat_drm(Attack(1, 1, flamethrowers_attack=True)),
        "flamethrowers-defend": combat_drm(Attack(1, 1, flamethrowers_defend=True)),
        "brihuega": combat_drm(Attack(1, 1, brihuega_from_above=True)),
        "panic": combat_drm(Attack(1, 1, panic=True)),
        "anti-tank": combat_drm(Attack(1, 1, anti_tank=True)),
    }


def _each_alone(modifier: Callable[..., int], *conditions: str) -> dict[str, object]:
    return {name: modifier(**{name.replace("-", "_"): True}) for name in conditions}


@states("barrage")
def _barrage_figures() -> dict[str, object]:
    return _each_alone(barrage_shift, "exposed", "cover", "unspotted")


@states("tank-vs-tank")
def _tank_vs_tank_figures() -> dict[str, object]:
    return {
        "red-flamethrower": tank_drm("red", flamethrower=True),
        "red-t26": tank_drm("red", t26=True),
        "white-t26": tank_drm("white", t26=True),
    }


@states("tank-after-combat")
def _tank_after_combat_figures() -> dict[str, object]:
    return _each_alone(tank_after_combat_drm, "anti-tank", "village")


@states("attrition")
def _attrition_figures() -> dict[str, object]:
    return _each_alone(attrition_drm, "italian", "tank", "steady", "hq")


@states("interdiction")
def _interdiction_figures() -> dict[str, object]:
    return _each_alone(interdiction_drm, "forced-retreat", "traffic-jam")
