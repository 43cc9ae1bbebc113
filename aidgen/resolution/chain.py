"""A whole lookup: the dice, given or rolled, and the tables that a result leads to."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import lcm
from random import Random
from typing import Any

from aidgen.findings import Finding, suggest
from aidgen.model.pack import Pack
from aidgen.notation.numbers import parse_whole, stretches, written_stretch
from aidgen.resolution import modifiers, seek
from aidgen.resolution.effects import borrowed, with_effects
from aidgen.resolution.layout import Layout, layout_of, table_named
from aidgen.resolution.outcome import outcome
from aidgen.resolution.plan import Plan, plan_lookup
from aidgen.resolution.scales import Scale
from aidgen.resolution.situation import Resolution, Situation, refusal, understood

MAX_TABLES = 100
_PARTS = {"row", "column", "under", "attack", "defend", "drm", "shift"}


class Chain:
    """A table and all that it can lead to, each laid out once however often it is asked."""

    def __init__(self, pack: Pack, first: str) -> None:
        self.pack, self.first = pack, first
        self.layout = cache(lambda name: layout_of(table_named(pack, name)))
        self.blocks = [table_named(pack, first).block]
        for block in self.blocks:
            seen = {known.id for known in self.blocks}
            later = [b for b in pack.blocks if b.id in block.then.values() and b.id not in seen]
            self.blocks += [with_effects(pack, one) for one in later]

    def resolve(
        self, situation: Situation, rolls: Sequence[str], random: Random | None
    ) -> Resolution:
        """The rolls are used in order, and `random` supplies the rest. Without it, the lookup ends
        at the last table for which a roll is given."""
        self.check_modifiers(situation)
        left = list(rolls)
        found: list[Resolution] = []
        waiting = [self.first]
        automatic = False
        while waiting and (random or left or not found):
            if len(found) == MAX_TABLES:
                mend = 'Look for a circle under "then".'
                raise refusal(f"{self.first} has led to {MAX_TABLES} tables, with no end.", mend)
            plan = self.plan(waiting.pop(0), situation, has_roll=bool(left))
            found.append(outcome(plan, [_roll(scale, left, random) for scale in plan.rolled]))
            waiting[:0] = found[-1].leads_to
            automatic = plan.automatic
        # A result past the end of the odds needs no dice, but a player may well have rolled them.
        if left and not automatic:
            mend = f"Leave it out, or declare the dice in the pack, as {_declared('rows')}."
            raise refusal(f"{found[-1].table} has no use for the roll {left[0]}.", mend)
        last = found.pop()
        while found:
            last = replace(found.pop(), then=last)
        return last

    def check_modifiers(self, situation: Situation) -> None:
        """Each modifier must belong to the table, or to one that it can lead to."""
        known = [modifier for block in self.blocks for modifier in modifiers.named(block)]
        for wanted in map(modifiers.name_of, situation.modifiers):
            if wanted not in known:
                for one in (one for block in self.blocks for one in borrowed(self.pack, block)):
                    if one.name in (wanted, "") and isinstance(why := one.modifier, Finding):
                        raise refusal(why.message, why.mend, why.place, why.code)
                message = f'{self.first} has no modifier "{wanted}".'
                raise refusal(message, suggest(wanted, known), code="unknown-modifier")

    def plan(self, name: str, situation: Situation, *, has_roll: bool) -> Plan:
        """Each table takes the parts of the situation that it can use.

        What the first table uses goes on only to one that reads it as the same kind, so that
        strengths are not taken for a range. What no table can use stays with the first, which says
        why not.
        """
        pack, origin, layout = self.pack, self.layout(self.first), self.layout(name)
        meant = _uses(pack, origin, situation)

        def passed_to(later: Layout) -> set[str]:
            # Its dice are rolled afresh, even if a row of the first was named in place of a roll.
            uses = _uses(pack, later, situation).items()
            parts = {
                part for part, kind in uses if kind != "roll" and meant.get(part, kind) == kind
            }
            # A roll modifier is for the first roll alone, and a shift for the first column.
            is_next = later.table.block.id in origin.table.block.then.values()
            return parts - {part for part in ("drm", "shift") if part in meant or not is_next}

        if name == self.first:
            later = (self.layout(block.id) for block in self.blocks[1:] if block.grid)
            unused = {part for own in later for part in passed_to(own)} - set(meant)
        else:
            unused = _PARTS - passed_to(layout)
        listed = modifiers.named(layout.table.block)
        changes: dict[str, Any] = dict.fromkeys(unused)
        changes["modifiers"] = tuple(
            m for m in situation.modifiers if modifiers.name_of(m) in listed
        )
        return plan_lookup(pack, layout, replace(situation, **changes), has_roll=has_roll)


def _uses(pack: Pack, layout: Layout, situation: Situation) -> dict[str, str]:
    """The parts of the situation that the table has a use for, and the kind it reads each as."""
    uses = {"drm": ""} if layout.cells else {}
    for scales, name in ((layout.rows, situation.row), (layout.columns, situation.column)):
        kind = scales[0].axis.kind
        if len(scales) > 1 and seek.under(scales, situation.under or "", pack):
            uses["under"] = ""
        if kind == "roll" or (kind == "range" and name is None and situation.attack is None):
            uses["drm"] = ""
        if name is None:
            if scales[0].axis.default or (kind in ("odds", "range") and situation.attack):
                uses["shift"] = ""
            if kind in ("odds", "range") and uses.get("attack") != "odds":
                uses["attack"] = uses["defend"] = kind
            continue
        is_figure = kind != "label" and any(map(str.isdigit, name))
        if is_figure or any(seek.named(scale, name, pack) for scale in scales):
            uses[scales[0].noun] = kind
            if kind != "roll" or scales[0].key == "columns":
                uses["shift"] = ""
    return uses


def _declared(key: str) -> str:
    return f'"{key}: {{kind: roll, dice: 1d6}}"'


def no_dice(scale: Scale) -> Exception:
    mend = f"Declare them in the pack, as {_declared(scale.key)}."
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
