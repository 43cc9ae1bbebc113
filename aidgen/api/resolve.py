"""Looking a situation up, its exact chances, and a pack's own functions."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from types import ModuleType

from aidgen.api.load import PackOrName, opened
from aidgen.findings import AidgenError, Place, error
from aidgen.resolution.chain import Chain
from aidgen.resolution.chances import Chances, chances_of
from aidgen.resolution.situation import Resolution, situation_of, split_rolls

Value = str | int | float | Fraction | None
Modifiers = str | Iterable[str] | Mapping[str, int]


def resolve(
    pack: PackOrName,
    table: str,
    *,
    roll: int | str | Sequence[int | str] | None = None,
    row: Value = None,
    column: Value = None,
    under: str | None = None,
    attack: Value = None,
    defend: Value = None,
    drm: int | str | None = None,
    shift: int | str | None = None,
    modifiers: Modifiers = (),
    seed: int | str | None = None,
) -> Resolution:
    """Look one situation up, and say how. `roll` is the dice before modifiers.

    Without `roll` the dice are rolled, and the same `seed` rolls the same. `modifiers` are ids,
    with `id=2` for a count or an amount. Raises `AidgenError` if the table has no answer.
    """
    rolls = [] if roll is None else [roll] if isinstance(roll, int | str) else roll
    situation = situation_of(row, column, under, attack, defend, drm, shift, modifiers)
    random = Random(None if seed is None else str(seed))
    return Chain(opened(pack), table).resolve(situation, split_rolls(rolls), random)


def odds(
    pack: PackOrName,
    table: str,
    *,
    row: Value = None,
    column: Value = None,
    under: str | None = None,
    attack: Value = None,
    defend: Value = None,
    drm: int | str | None = None,
    shift: int | str | None = None,
    modifiers: Modifiers = (),
) -> Chances:
    """The exact chance of each result, in the situation as `resolve` takes it."""
    situation = situation_of(row, column, under, attack, defend, drm, shift, modifiers)
    return chances_of(Chain(opened(pack), table), situation)


def load_rules(pack: PackOrName) -> ModuleType:
    """Import a pack's rules.py, to call its functions. This runs it, as any import does."""
    from aidgen.checks.runner import import_rules, rules_file

    loaded = opened(pack)
    file = rules_file(loaded)
    if file is None:
        raise AidgenError(error("no-file", f"{loaded.id} has no rules.py.", Place(loaded.file)))
    return import_rules(file)
