"""A whole lookup: the dice, given or rolled, and the tables that a result leads to."""

from collections.abc import Sequence
from dataclasses import replace
from math import lcm
from random import Random

from aidgen.findings import suggest
from aidgen.model.pack import Pack
from aidgen.notation import plain
from aidgen.notation.codes import read_cell
from aidgen.notation.numbers import parse_whole, stretches, written_stretch
from aidgen.resolution import modifiers
from aidgen.resolution.layout import table_named
from aidgen.resolution.lookup import Plan, outcome, plan_lookup
from aidgen.resolution.scales import Scale
from aidgen.resolution.situation import Resolution, Situation, refusal, understood

MAX_TABLES = 100


def resolve_situation(
    pack: Pack, name: str, situation: Situation, rolls: Sequence[str], random: Random | None
) -> Resolution:
    """The rolls are used in order, and `random` supplies the rest. Without it, the lookup ends
    at the last table for which a roll is given."""
    check_modifiers(pack, name, situation)
    left = list(rolls)
    found: list[Resolution] = []
    following: str | None = name
    automatic = False
    while following is not None and (random or left or not found):
        if len(found) == MAX_TABLES:
            mend = 'Look for a circle under "then".'
            raise refusal(f"{name} has led to {MAX_TABLES} tables, with no end.", mend)
        plan = plan_in_chain(pack, name, following, situation, has_roll=bool(left))
        found.append(outcome(plan, [_roll(scale, left, random) for scale in plan.rolled]))
        following = leads_to(pack, found[-1])
        automatic = plan.automatic
    # A result past the end of the odds needs no dice, but a player may well have rolled them.
    if left and not automatic:
        mend = 'Leave it out, or declare the dice in the pack, as "rows: {kind: roll, dice: 1d6}".'
        raise refusal(f"{found[-1].table} has no use for the roll {left[0]}.", mend)
    last = found.pop()
    while found:
        last = replace(found.pop(), then=last)
    return last


def leads_to(pack: Pack, resolution: Resolution) -> str | None:
    block = pack.block(resolution.table)
    if not block.then:
        return None
    codes = read_cell(resolution.result, (*block.then, *block.legend)).codes
    said = {plain(resolution.result), *(plain(text) for c in codes for text in (c.key, c.text))}
    return next((str(name) for key, name in block.then.items() if plain(key) in said), None)


def check_modifiers(pack: Pack, name: str, situation: Situation) -> None:
    """Each modifier must belong to the table, or to one that it can lead to."""
    blocks = [table_named(pack, name).block]
    for block in blocks:
        seen = {known.id for known in blocks}
        blocks += [b for b in pack.blocks if b.id in block.then.values() and b.id not in seen]
    known = [modifier for block in blocks for modifier in modifiers.named(block)]
    for wanted in map(modifiers.name_of, situation.modifiers):
        if wanted not in known:
            message = f'{name} has no modifier "{wanted}".'
            raise refusal(message, suggest(wanted, known), code="unknown-modifier")


def plan_in_chain(
    pack: Pack, first: str, name: str, situation: Situation, *, has_roll: bool
) -> Plan:
    """A later table takes the modifiers that it lists, and the column if it is read alike."""
    table, origin = table_named(pack, name), pack.block(first)
    own = modifiers.named(table.block)
    entries = tuple(entry for entry in situation.modifiers if modifiers.name_of(entry) in own)
    if name == first:
        situation = replace(situation, modifiers=entries)
    elif table.block.columns.kind == origin.columns.kind and table.grid.width > 2:
        named = table.block.columns.kind != "label" or situation.column in table.column_names
        column = situation.column if named else None
        situation = Situation(
            None, column, None, situation.attack, situation.defend, modifiers=entries
        )
    else:
        situation = Situation(modifiers=entries)
    return plan_lookup(pack, table, situation, has_roll=has_roll)


def no_dice(scale: Scale) -> Exception:
    mend = f'Declare them in the pack, as "{scale.key}: {{kind: roll, dice: 1d6}}".'
    return refusal(f"{scale.title} does not say what dice are rolled.", mend)


def _roll(scale: Scale, left: list[str], random: Random | None) -> int:
    if left:
        return _given(scale, left.pop(0))
    if random is None:
        raise refusal(f"{scale.title} needs a roll.", 'Add "roll" with the dice as they fell.')
    if scale.dice is None:
        raise no_dice(scale)
    chances = scale.dice.chances()
    ways = lcm(*(chance.denominator for chance in chances.values()))
    drawn = random.randrange(ways)
    for total, chance in chances.items():
        drawn -= int(chance * ways)
        if drawn < 0:
            return total
    raise AssertionError("chances add up to one")


def _given(scale: Scale, text: str) -> int:
    roll, dice = understood(parse_whole, text), scale.dice
    if dice is None:
        return roll
    totals = dice.chances()
    if roll == 0 and dice.zero_reads_as and roll not in totals:
        roll = dice.zero_reads_as + dice.bonus
    if dice.pools[0].digits == "sorted" and roll not in totals and roll > 0:
        backwards = int(str(roll)[::-1])
        roll = backwards if backwards in totals else roll
    if roll not in totals:
        possible = ", ".join(written_stretch(*run) for run in stretches(totals))
        mend = (
            f"It rolls {possible}. Give the dice as they fell, and modifiers with --drm or --with."
        )
        raise refusal(f"{scale.axis.dice} cannot roll {text}.", mend)
    return roll
