"""Brunete's mechanics, stated as rules. Nothing here reads the pack.

The tank marks `*` and `^` of the combat table follow no rule. Their evidence is the reading, and
`aidgen.resolve` gives them. The functions for movement, coordination and bombing say what their
tables say: they serve programs, and are no evidence.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from aidgen.rules import predicts, states

Side = Literal["Republican", "Nationalist"]
Arm = Literal["infantry", "tank", "cavalry"]
Way = Literal["road", "path"]

DEFENSIVE_TERRAIN = frozenset({"mountain", "forest", "town", "vertex"})
ROUGH_TERRAIN = frozenset({"mountain", "forest"})

COMMAND_POINTS = 3
ACTION_COST = 1
MAINTENANCE_DELAY = 2
INTERDICTION_COST = 1
TANK_ABSENCE = 3
LAST_TURN = 14


def _d6(roll: int) -> int:
    if not 1 <= roll <= 6:
        raise ValueError(f"a die cannot roll {roll}")
    return roll


@dataclass(frozen=True)
class Unit:
    factor: int
    steps: int = 1
    elite: bool = False
    across_river: bool = False


@dataclass(frozen=True)
class Attack:
    attackers: Sequence[Unit]
    defenders: Sequence[Unit]
    terrain: Collection[str] = ()
    attack_support: int = 0
    defense_support: int = 0
    tank_company: bool = False  # Republican; more than one adds nothing
    hexes: int = 1
    attacker_uses_elite: bool = True
    defender_uses_elite: bool = True


def strength(units: Sequence[Unit]) -> int:
    return sum(unit.factor - unit.across_river for unit in units)


def is_elite(units: Sequence[Unit]) -> bool:
    """Half or more of the steps."""
    return 2 * sum(u.steps for u in units if u.elite) >= sum(u.steps for u in units) > 0


def column_shift(attack: Attack) -> int:
    right = (
        min(attack.attack_support, 3)
        + attack.tank_company
        + (attack.attacker_uses_elite and is_elite(attack.attackers))
        + max(attack.hexes - 3, 0)
    )
    left = (
        min(attack.defense_support, 2)
        + len(DEFENSIVE_TERRAIN.intersection(attack.terrain))
        + (attack.defender_uses_elite and is_elite(attack.defenders))
    )
    return right - left


ODDS = (Fraction(1, 2), 1, Fraction(3, 2), 2, 3, 4, 5, 6)
# From the attacker's worst to his best. Each column reads it one step further on, and 6/1 two.
RESULTS = (
    *("2/-", "2/-", "1/-", "1/-", "2/1", "1/1", "1/1"),
    *("1/R", "-/R", "1/1R", "-/1R", "-/2R", "-/2R", "-/3R"),
)


def combat(attack: Attack, roll: int) -> str:
    """The attacker's and the defender's losses, without the tank marks."""
    attacking, defending = strength(attack.attackers), sum(u.factor for u in attack.defenders)
    column = sum(attacking >= step * defending for step in ODDS[1:])
    return combat_result(roll, ODDS[min(max(column + column_shift(attack), 0), len(ODDS) - 1)])


@predicts("combat", ignoring="*^")
def combat_result(roll: int, odds: int | Fraction) -> str:
    return RESULTS[_d6(roll) - 1 + ODDS.index(odds) + (odds == 6)]


def retreat_hexes(*, green: bool) -> int:
    return 1 if green else 2


def movement_cost(
    arm: Arm,
    terrain: Collection[str] = (),
    *,
    by: Way | None = None,
    across_river: bool = False,
    interdicted: bool = False,
) -> int | None:
    """Movement points to enter a hex, or `None` if it is prohibited."""
    if "non-playable" in terrain or (across_river and arm == "tank" and not by):
        return None
    if by:
        return 1 + INTERDICTION_COST * interdicted
    rough = (2 if arm == "infantry" else 3) if ROUGH_TERRAIN.intersection(terrain) else 1
    return rough + across_river + INTERDICTION_COST * interdicted


def road_bonus(
    arm: Arm, ways: Collection[Way | None], *, enemy_zoc: bool = False, interdicted: bool = False
) -> int | None:
    """Extra points for a move whose hexes are entered by these ways.

    The source does not say what a move by path alone earns, so that gives `None`.
    """
    if enemy_zoc or interdicted or None in ways or not ways:
        return 0
    if "road" not in ways:
        return None
    on_foot, mounted = (2, 3) if "path" in ways else (3, 5)
    return on_foot if arm == "infantry" else mounted


def stubborn_defense(roll: int, *, regular: bool) -> str:
    """Against a green R, in defensive terrain; each unit rolls."""
    if _d6(roll) < 5:
        return "Fails"
    return "Holds, loses 1 step" if regular and roll == 5 else "Holds"


def coordination(roll: int, *, command_point: bool = False) -> str:
    return "Supports" if command_point or _d6(roll) >= 3 else "No support"


@predicts("maintenance")
def maintenance(roll: int, side: Side, *, command_point: bool = False) -> str:
    needed = 4 if side == "Republican" else 3
    return "Available" if command_point or _d6(roll) >= needed else "Delayed"


def bombing(roll: int) -> str:
    return "Loses 1 step" if _d6(roll) >= 4 else "No effect"


@predicts("initiative")
def initiative(turn: int, republican_roll: int = 0, nationalist_roll: int = 0) -> Side | None:
    """The rolls count on turn 7 alone. `None` means that the players must roll, or roll again."""
    if not 1 <= turn <= LAST_TURN:
        raise ValueError(f"there is no turn {turn}")
    lead = republican_roll - nationalist_roll if turn == 7 else 7 - turn
    return None if not lead else "Republican" if lead > 0 else "Nationalist"


def command_points_left(*, supported_combats: int = 0, joint_attacks: int = 0) -> int:
    return COMMAND_POINTS - ACTION_COST * (supported_combats + joint_attacks)


# For `aidgen check`: a rule in the words of its table, and the figures that the source gives.


@predicts("stubborn-defense")
def _stubborn_defense(roll: int, unit: str) -> str:
    return stubborn_defense(roll, regular=unit == "Regular unit")


@states("combat")
def _combat_figures() -> dict[str, object]:
    elite, many = [Unit(1, elite=True)], 99
    return {
        "river": strength([Unit(0, across_river=True)]),
        **{name: column_shift(Attack([], [], [name])) for name in DEFENSIVE_TERRAIN},
        "attack-support": column_shift(Attack([], [], attack_support=1)),
        "attack-support.max": column_shift(Attack([], [], attack_support=many)),
        "defense-support": column_shift(Attack([], [], defense_support=1)),
        "defense-support.max": -column_shift(Attack([], [], defense_support=many)),
        "tank-company": column_shift(Attack([], [], tank_company=True)),
        "elite-attack": column_shift(Attack(elite, [])),
        "elite-defense": column_shift(Attack([], elite)),
        **{f"from-{n}-hexes": column_shift(Attack([], [], hexes=n)) for n in (4, 5, 6)},
        "tank-turns": TANK_ABSENCE,
        "long-retreat": retreat_hexes(green=False),
        "short-retreat": retreat_hexes(green=True),
    }


@states("surrounding")
def _surrounding_figures() -> dict[str, object]:
    return {f"from-{n}": column_shift(Attack([], [], hexes=n)) for n in (4, 5, 6)}


@states("stubborn-defense")
@states("bombing")
def _one_die() -> dict[str, object]:
    return {"rows.dice": "1d6"}


@states("maintenance")
def _maintenance_figures() -> dict[str, object]:
    return {"delay": MAINTENANCE_DELAY}


@states("sequence")
def _sequence_figures() -> dict[str, object]:
    return {"command-points": command_points_left()}


@states("command-points")
def _command_point_figures() -> dict[str, object]:
    return {"points": command_points_left()}


@states("counters")
def _sample_counters() -> dict[str, object]:
    return {"counters.2.bottom": "0 +1 2", "counters.3.bottom": "0-4-0"}


@states("interdiction")
def _interdiction_figures() -> dict[str, object]:
    return {"cost": INTERDICTION_COST}
