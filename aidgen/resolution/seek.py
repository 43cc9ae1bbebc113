"""Moving along one scale: to a name, a number or a ratio, by shifts, and past its ends."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from aidgen.findings import capitalised
from aidgen.model.inline import spoken
from aidgen.model.pack import Pack
from aidgen.model.table import Label
from aidgen.model.text import Text
from aidgen.notation import NotationError, bare_label, loosely, plain, without_footnote
from aidgen.notation.bands import parse_band
from aidgen.notation.dates import month_of
from aidgen.notation.numbers import NUMERALS, parse_whole, roman, written
from aidgen.notation.odds import Odds, rung, written_odds
from aidgen.notation.vocabulary import words_for
from aidgen.resolution.scales import End, Scale, rank
from aidgen.resolution.situation import refusal

# A label; or the result that the pack declares past an end.
Stop = Label | Text


def assumed(setting: Text | None) -> str:
    marks = setting.marks if setting else ()
    return " (an assumption)" if any(mark.kind == "assumption" for mark in marks) else ""


def _matching(name: str, names: Sequence[Sequence[str]]) -> list[int]:
    """The entries that go by this name: exactly or, failing that, in any case and unmarked."""
    for form in (plain, loosely):
        for nth in range(max(map(len, names), default=0)):
            if found := [n for n, own in enumerate(names) if form(own[nth]) == form(name)]:
                return found
    return []


def _listing(wanted: Sequence[str], names: Sequence[Sequence[str]], pack: Pack) -> list[int]:
    """The entries that have a wanted name among several: `Town, Woods`, `A-C` or `Jan-Mar`."""
    codes = [re.split(r"[\W_]", code)[0] for code in (pack.front.language, pack.language)]
    words = "|".join(words_for("or", language=code) for code in codes)
    # A slash between digits is a fraction, or odds.
    joins = rf"[,;&]|(?<!\d)/|/(?!\d)|(?<= )(?:{words})(?= )"
    members = [{one for name in own for one in _members(name, joins)} for own in names]
    loose = set(map(loosely, wanted)) - {""}
    found = [n for n, own in enumerate(members) if loose.intersection(map(loosely, own))]
    months = {month_of(bare_label(name), codes) for name in wanted}
    return found or [
        n for n, own in enumerate(members) if any(months & _months(one, codes) for one in own)
    ]


def _months(member: str, languages: Sequence[str]) -> set[int]:
    """`Nov-Feb` goes on through the new year."""
    ends = re.split(rf"-| (?:{words_for('to')}) ", member)
    first, last = (month_of(end.strip(), languages) for end in (ends[0], ends[-1]))
    if not first or not last or len(ends) > 2:
        return set()
    return {(first + n - 1) % 12 + 1 for n in range((last - first) % 12 + 1)}


def _holding(name: str, labels: Sequence[Label]) -> list[int]:
    """Bands may stand among names, as ranges do beside modifiers. Odds such as 2-1 are no bands."""
    numbered = {n: one.cell.text for n, one in enumerate(labels) if one.cell.text[:1].isdigit()}
    try:
        number, bands = parse_whole(name), {n: parse_band(text) for n, text in numbered.items()}
    except NotationError:
        return []
    runs = sorted(run for band in bands.values() for run in band.runs)
    is_scale = all(high < low for (_, high), (low, _) in pairwise(runs))
    return [n for n, band in bands.items() if is_scale and number in band]


def _members(label: str, joins: str) -> Iterator[str]:
    for part in re.split(joins, re.sub(r"\(.*?\)", "", bare_label(label))):
        yield part
        first, _, last = (end.strip() for end in without_footnote(part).partition("-"))
        if (low := NUMERALS.get(first.upper())) and (high := NUMERALS.get(last.upper())):
            yield from map(roman, range(low, high + 1))
        elif len(first) == len(last) == 1 and (first + last).isalpha():
            yield from map(chr, range(ord(first), ord(last) + 1))
        elif re.fullmatch(r"[12]\d{3}-(?:[12]\d)?\d\d", f"{first}-{last}"):
            yield from map(str, range(int(first), int(first[: -len(last)] + last) + 1))


def named(scale: Scale, name: str, pack: Pack) -> list[Label]:
    """The labels that go by this name, as typed or as printed; else those that list it."""
    names = []
    for label in scale.labels:
        text, full = label.cell.text, scale.name_of(label)
        own = full if not scale.table.header and scale.key == "columns" else text
        words = map(spoken if label.cell.prose else str, (own, text.shown))
        names.append((full, own, text.shown, scale.table.block.print_as.get(text, own), *words))
    found = _matching(name, names)
    if not found and scale.axis.kind == "label":
        found = _listing([name], [own[1:] for own in names], pack)
        found = found or _holding(name, scale.labels)
    return [scale.labels[n] for n in found]


def under(choices: Sequence[Scale], name: str, pack: Pack) -> list[Scale]:
    """The same for headers or headings. The name may give one of each, with a comma between."""
    names = [(s.name, s.name.shown if isinstance(s.name, Text) else s.name) for s in choices]
    parts = name.split(",")
    halves = [",".join(half) for n in range(1, len(parts)) for half in (parts[:n], parts[n:])]
    if whole := _matching(name, names):
        return [choices[n] for n in whole]
    found = {n for half in halves for n in _matching(half, names)} or _listing(parts, names, pack)
    return [choices[n] for n in sorted(found)]


def _refuse_unread(scale: Scale, first: int, last: int) -> None:
    """A label between these places that cannot be read might be the one that is wanted."""
    for label in scale.unread:
        if min(first, last) <= label.index <= max(first, last):
            message = (
                f'{scale.title}: the answer may be the {scale.noun} "{label.cell.text}", '
                f'which cannot be read as "{scale.axis.kind}".'
            )
            mend = 'Mend that label: "aidgen check" says how.'
            raise refusal(message, mend, label.cell.text.place, "unreadable-label")


def past(scale: Scale, end: End, what: str, steps: list[str]) -> Stop:
    """What comes of a lookup that leaves the scale at this end. Nothing lies past an open label."""
    label = scale.last(end)
    rule: Text | None = getattr(scale.axis, end)
    extreme = "lowest" if end == "below" else "highest"
    where = f"{what} is {end} the {extreme} {scale.noun}, {label.cell.text}"
    said = capitalised(where)
    if scale.is_open(end):
        idle = rule is not None and rule.lower() != "clamp"
        why = f', which is open-ended, so that "{end}: {rule}" does not apply' if idle else ""
        steps.append(f"{said}: use {label.cell.text}{why}.")
        return label
    _refuse_unread(scale, label.index - 1, label.index + 1)
    if rule is None:
        message = f"{scale.title}: {where}, and the pack does not say what happens past that end."
        mend = f'Under "{scale.key}", write "{end}: clamp", "{end}: forbid", or a result.'
        raise refusal(message, mend, label.cell.text.place, "off-table")
    if rule.lower() == "clamp":
        steps.append(f"{said}: use {label.cell.text}{assumed(rule)}.")
        return label
    if rule.lower() == "forbid":
        message = f"{scale.title}: {where}, which the table forbids."
        raise refusal(message, "", rule.place, "forbidden")
    steps.append(f"{said}: the result is {rule}{assumed(rule)}.")
    return rule


def by_number(scale: Scale, number: Fraction, what: str, steps: list[str]) -> list[Stop]:
    """One stop, unless the bands overlap on purpose."""
    rounding = scale.axis.round or "down"
    value = _rounded(scale, number, rounding)
    # A measured 6.5 lies within 6-12, and needs no rounding.
    holding = scale.holding(number)
    what = f"{what} {written(number if holding else value)}".strip()
    if not holding and value != number:
        steps.append(f"{written(number)} rounds to {written(value)}.")
        holding = scale.holding(value)
    if len(holding) == 2 and not scale.axis.overlap and scale.rounds_edge(*holding):
        holding = [sorted(holding, key=rank)[rounding == "up"]]
    if len(holding) > 1 and not scale.axis.overlap:
        labels = " and ".join(f'"{label.cell.text}"' for label in holding)
        message = f"{scale.title}: {what} is in more than one {scale.noun}: {labels}."
        mend = f"Mend the bands, or name the one you mean with --{scale.noun}."
        mend = f"{'Mend the bands.' if scale.key == 'cells' else mend} {scale.on_purpose}"
        raise refusal(message, mend, holding[-1].cell.text.place, "overlap")
    if not holding:
        low, high = scale.span
        if not low < value < high:
            return [past(scale, "below" if value < low else "above", what, steps)]
        holding = [_neighbour(scale, value, what)]
    labels = " and ".join(label.cell.text for label in holding)
    noun = scale.key if holding[1:] else scale.noun
    steps.append(f"{capitalised(what)} is in the {noun} {labels}.")
    return [*holding]


def _rounded(scale: Scale, number: Fraction, rounding: str) -> Fraction:
    """To a whole number, or to a label such as ½ that comes sooner."""
    stops = [Fraction(floor(number)), Fraction(ceil(number))]
    stops += [band.point for _, band in scale.bands if band.point]
    lower = max(stop for stop in stops if stop <= number)
    upper = min(stop for stop in stops if stop >= number)
    return upper if _rounds_up(number, lower, upper, rounding) else lower


def _neighbour(scale: Scale, value: Fraction, what: str) -> Label:
    """For a number between two bands, the one that the declared rounding leads to."""
    ends = [
        (band.point or Fraction(end), label)
        for label, band in scale.bands
        for stretch in band.stretches
        for end in stretch
        if end is not None
    ]
    low, under = max((pair for pair in ends if pair[0] < value), key=lambda pair: pair[0])
    high, over = min((pair for pair in ends if pair[0] > value), key=lambda pair: pair[0])
    _refuse_unread(scale, under.index, over.index)
    if scale.axis.round is None:
        message = f"{scale.title}: no {scale.noun} covers {what}."
        mend = scale.thresholds or "Mend the bands in the pack."
        raise refusal(message, mend, over.cell.text.place, "gap")
    return over if _rounds_up(value, low, high, scale.axis.round) else under


def by_odds(scale: Scale, attack: Fraction, defend: Fraction, steps: list[str]) -> Stop | int:
    """An `int` is a place past the ends, in printed order, for a scale that extends."""
    what = f"{written(attack)} against {written(defend)}"
    if not attack and not defend:
        raise refusal("0 against 0 has no odds.", "Give one side some strength.")
    if not attack or not defend:
        return past(scale, "above" if attack else "below", what, steps)
    ratio = attack / defend
    at = _position(scale, ratio)
    odds = f"{what} is {written_odds(ratio)}"
    end: End = "below" if at < 0 else "above"
    inside = 0 <= at < len(scale.labels)
    if not inside and scale.axis.extend:
        beyond = -at if at < 0 else at - len(scale.labels) + 1
        steps.append(f"{odds}, which is {beyond} past {scale.last(end).cell.text}.")
        return at if _runs_up(scale) else len(scale.labels) - 1 - at
    if not inside and not scale.is_open(end):
        steps.append(f"{odds}.")
        return past(scale, end, what, steps)
    label = scale.rising[at] if inside else scale.last(end)
    if rank(label)[0] != ratio:
        _refuse_unread(scale, label.index - 1, label.index + 1)
    way = "down" if rank(label)[0] < ratio else "up"
    own = label.meaning
    assert isinstance(own, Odds)
    within = own.strict or own.ratio <= ratio <= (own.top or own.ratio)
    rounds = inside and not within
    how = f", rounded {way}{assumed(scale.axis.round)}" if rounds else ""
    steps.append(f"{odds}{how}: {scale.noun} {label.cell.text}.")
    return label


def _runs_up(scale: Scale) -> bool:
    return rank(scale.labels[0]) <= rank(scale.labels[-1])


def shifted(scale: Scale, start: Stop | int, moves: Sequence[int], steps: list[str]) -> Stop:
    """Make each move in turn. A negative one goes left, or up the rows."""
    stop = start
    for move in [move for move in moves if move] or [0]:
        if isinstance(stop, Text) and move:
            steps.append("No shift moves a result that lies past the end.")
        if isinstance(stop, Text) or (not move and isinstance(stop, Label)):
            return stop
        at = (stop if isinstance(stop, int) else scale.labels.index(stop)) + move
        ways = ("left", "right") if scale.key == "columns" else ("up", "down")
        origin = f" from {stop.cell.text}" if isinstance(stop, Label) else ""
        what = f"a shift of {abs(move)} {ways[move > 0]}{origin}" if move else "that"
        if 0 <= at < len(scale.labels):
            if isinstance(stop, Label):
                _refuse_unread(scale, stop.index, scale.labels[at].index)
            stop = scale.labels[at]
            steps.append(f"{capitalised(what)}: {scale.noun} {stop.cell.text}.")
        else:
            stop = past(scale, "below" if (at < 0) == _runs_up(scale) else "above", what, steps)
    assert not isinstance(stop, int)
    return stop


def in_order(amounts: Sequence[int], order: str) -> list[int]:
    """The moves that the shifts make, under the axis's `shifts`."""
    right, left = sum(a for a in amounts if a > 0), sum(a for a in amounts if a < 0)
    orders = {"right-first": [right, left], "left-first": [left, right], "listed": list(amounts)}
    return orders.get(order, [right + left])


def _rounds_up(value: Fraction, low: Fraction, high: Fraction, rounding: str) -> bool:
    if rounding == "nearest":
        # A tie goes to the defender.
        return high - value < value - low
    return rounding == "up" and value > low


def _position(scale: Scale, ratio: Fraction) -> int:
    """The index in `scale.rising`; one outside it counts the whole odds past that end."""
    rounding = scale.axis.round or "down"
    ranks = [rank(label) for label in scale.rising]
    value, last = rung(ratio), len(ranks) - 1
    if ranks[0][1] < 0 and ratio < ranks[0][0]:
        return 0
    if ranks[-1][1] > 0 and ratio > ranks[-1][0]:
        return last
    odds = [(n, one.meaning) for n, one in enumerate(scale.rising) if isinstance(one.meaning, Odds)]
    exact = [(n, one) for n, one in odds if not one.strict] or odds
    # A stretch has two rungs, so that odds within it are never rounded out of it.
    rungs = [(rung(end), n) for n, one in exact for end in (one.ratio, one.top or one.ratio)]
    lower = max((pair for pair in rungs if pair[0] <= value), default=None)
    higher = min((pair for pair in rungs if pair[0] > value), default=None)
    whole = floor(value)
    if lower and higher:
        return (higher if _rounds_up(value, lower[0], higher[0], rounding) else lower)[1]
    if lower:
        up = _rounds_up(value, max(Fraction(whole), lower[0]), Fraction(whole + 1), rounding)
        return lower[1] + whole + up - floor(lower[0])
    assert higher
    up = _rounds_up(value, Fraction(whole), min(Fraction(whole + 1), higher[0]), rounding)
    return higher[1] + whole + up - ceil(higher[0])
