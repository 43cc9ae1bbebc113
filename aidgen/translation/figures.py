"""Whether a translation has the numbers, dice and named values of its source.

Either side may put a figure in words. A word that may mean the number is enough to excuse a
translation, and only one that can mean nothing else is enough to accuse it.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from aidgen.notation import loose, plain, vocabulary
from aidgen.notation.numbers import NUMERALS
from aidgen.notation.wording import DICE, READINGS, Figure, Wording

_OPEN_SIGN = re.compile(r"[≤≥<>] ?[\d{]|[\d}]\+(?! ?[\d{])")


@dataclass(frozen=True)
class Drift:
    lost: tuple[str, ...] = ()
    gained: tuple[str, ...] = ()
    reordered: bool = False

    def __bool__(self) -> bool:
        return bool(self.lost or self.gained)


def drift(source: Wording, translation: Wording) -> Drift:
    """Any reading under which the two agree will do. If none does, the plainest is reported."""
    failed = []
    for reading in READINGS:
        ours, theirs = list(source.figures(reading)), list(translation.figures(reading))
        found = _compared(ours, theirs, source, translation)
        # Once odds are taken apart, only their order tells 2:1 from 1:2.
        if not found and not (reading.split and _values(ours) != _values(theirs)):
            return found
        failed.append(found)
    return failed[0]


def _compared(
    ours: list[Figure], theirs: list[Figure], source: Wording, translation: Wording
) -> Drift:
    lost, gained = _beyond(ours, theirs), _beyond(theirs, ours)
    lost, gained = _unspoken(lost, gained, translation)
    gained, lost = _unspoken(gained, lost, source)
    if not (all(_spelt(f, translation) for f in lost) and all(_spelt(f, source) for f in gained)):
        return Drift(_typed(lost), _typed(gained))
    return (
        _changed_beside(ours, theirs, source, translation)
        or _dropped_limit(ours, theirs, source, translation)
        or _turned(source, translation)
        or _changed_word(ours, theirs, source, translation)
        or _changed_numeral(source, translation)
        or Drift(reordered=_moved(ours, theirs))
    )


def _moved(ours: list[Figure], theirs: list[Figure]) -> bool:
    """A unit ties a number to its meaning, so only those with the same unit can be mixed up."""
    return any(
        reordered(*([f for f in side if f.unit == unit] for side in (ours, theirs)))
        for unit in {figure.unit for figure in ours}
    )


def reordered(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> bool:
    """Whether the things that both have equally often come in another order."""
    shared = {thing for thing, _ in Counter(ours).items() & Counter(theirs).items()}
    return [thing for thing in ours if thing in shared] != [t for t in theirs if t in shared]


def _values(found: Iterable[Figure]) -> list[str]:
    return [figure.value for figure in found]


def _typed(found: Iterable[Figure]) -> tuple[str, ...]:
    return tuple(figure.typed for figure in found)


def _beyond(found: list[Figure], others: list[Figure]) -> list[Figure]:
    return list((Counter(found) - Counter(others)).elements())


def _unspoken(
    found: list[Figure], spare: list[Figure], other: Wording
) -> tuple[list[Figure], list[Figure]]:
    """Both lists, less what `other` says partly in words: +1 as "add 1", 2d6 as "2 dice"."""
    left, spare = [], list(spare)
    for figure in found:
        bare = next((f for f in spare if f == replace(figure, sign="")), None)
        die = re.fullmatch(r"(\d+)d(\d+)", figure.value)
        # By the word before the number or, as German puts its verb last, by the whole text.
        if bare and figure.sign == (other.sign(bare.lead) or other.sign(other.text)):
            spare.remove(bare)
        elif die and DICE.search(other.text):
            count, sides = parts = [Figure(part) for part in die.groups()]
            # A die is six-sided unless it is said to be another.
            if (count in spare or count.value in other.implied) and (
                sides in spare or sides.value in (*other.implied, "6")
            ):
                spare = _beyond(spare, parts)
            else:
                left.append(figure)
        else:
            left.append(figure)
    return left, spare


def _spelt(figure: Figure, other: Wording) -> bool:
    if figure.sign:
        # As a word beside such a verb: "add one" is +1.
        pairs = (Wording(" ".join(pair), other.language) for pair in pairwise(other.text.split()))
        return any(p.sign(p.text) == figure.sign and figure.value in p.implied for p in pairs)
    if figure.limit.strip("≥≤×"):
        return figure.limit + figure.value in ("÷2", "%50") and "1/2" in other.implied
    return figure.value in other.implied or set(figure.value.split("/")) <= set(other.implied)


def _changed_beside(
    ours: list[Figure], theirs: list[Figure], source: Wording, translation: Wording
) -> Drift:
    """The number is the same, and its limit, its unit, or the verb that signs it is another."""
    for figure in theirs:
        alike = [other for other in ours if other == figure]
        if _contradicts(figure.limit, [f.limit for f in alike]) or _contradicts(
            figure.unit, [f.unit for f in alike]
        ):
            return Drift(_typed(alike[:1]), _typed([figure]))
        verbs = [source.sign(f.lead) for f in alike if not f.sign]
        if _contradicts(translation.sign(figure.lead), verbs):
            was, now = (f'"{f.lead} {f.typed}"' for f in (alike[0], figure))
            return Drift((was,), (now,))
    return Drift()


def _contradicts(mark: str, wanted: list[str]) -> bool:
    return bool(mark and wanted) and all(other not in ("", mark) for other in wanted)


def _dropped_limit(
    ours: list[Figure], theirs: list[Figure], source: Wording, translation: Wording
) -> Drift:
    """5+ has become 5, or 50% has become 50, with no word that could make up for it."""

    def dropped(
        found: list[Figure], wording: Wording, others: list[Figure], other: Wording
    ) -> tuple[str, ...]:
        if any(figure.limit for figure in others) or other.language not in vocabulary.LANGUAGES:
            return ()
        open_end = _OPEN_SIGN.search(wording.text) and not loose.MAY_JOIN_OR_LIMIT.search(
            other.text
        )
        share = not loose.SHARES.search(other.text) and "1/2" not in other.implied
        return _typed(
            f for f in found if (share if f.limit == "%" else open_end and f.limit in set("≤≥<>"))
        )

    lost = dropped(ours, source, theirs, translation)
    return Drift(lost, dropped(theirs, translation, ours, source))


def _turned(source: Wording, translation: Wording) -> Drift:
    """3-1 is not 1-3, though 1-3 may become "1 a 3"."""
    ours, theirs = (
        set(re.findall(r"(\d+)-(\d+)", plain(side.text))) for side in (source, translation)
    )
    for first, second in sorted(ours - theirs):
        if (second, first) in theirs - ours:
            return Drift((f"{first}-{second}",), (f"{second}-{first}",))
    return Drift()


def _changed_word(
    ours: list[Figure], theirs: list[Figure], source: Wording, translation: Wording
) -> Drift:
    """Two has become three. One is also an article, so it takes a second sign to accuse it."""
    said, they_say = _all_numbers(ours, source), _all_numbers(theirs, translation)
    # Words that were copied are still in the source's language.
    gone = source.counted - {*they_say, *Wording(translation.text, source.language).implied}
    new = translation.counted - {*said, *Wording(source.text, translation.language).counted}
    new -= {"1", "6"} if DICE.search(source.text) else {"1"}
    one = Figure("1")
    if gone - {"1"} and not new and they_say["1"] > said["1"]:
        new = {"1"}
    elif not gone and they_say["1"] < said["1"] and one not in theirs:
        gone = {"1"} if one in ours else source.counted & {"1"}
    if not (gone and new):
        return Drift()
    return Drift(tuple(sorted(gone)), tuple(sorted(new)))


def may_lack_one(source: Wording, translation: Wording) -> bool:
    """A 1 is gone, and each "a" that could stand for it may as well be one of the source's."""
    ours, theirs = list(source.figures()), list(translation.figures())
    gone = ours.count(Figure("1")) > theirs.count(Figure("1"))
    return gone and _all_numbers(ours, source)["1"] > _all_numbers(theirs, translation)["1"]


def _changed_numeral(source: Wording, translation: Wording) -> Drift:
    """III has become IV."""
    gone, new = lacked_numerals(source, translation), lacked_numerals(translation, source)
    return Drift(gone, new) if gone and new else Drift()


def lacked_numerals(wording: Wording, other: Wording) -> tuple[str, ...]:
    """The Roman numerals that the other has neither so, nor in digits, nor in words."""
    return tuple(
        numeral
        for numeral, count in Counter(wording.numerals).items()
        if count > _all_numbers(list(other.figures()), other)[str(NUMERALS[numeral])]
    )


def _all_numbers(found: list[Figure], wording: Wording) -> Counter[str]:
    return wording.implied + Counter(n for f in found for n in re.findall(r"\d+", f.value))
