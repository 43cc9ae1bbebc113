"""Whether a retyped text mends a typing slip or is an erratum, and recording it if it is one."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from aidgen.api import amend
from aidgen.changes.entries import quoted_change
from aidgen.compare.texts import same
from aidgen.editor.calls import changes, reads
from aidgen.editor.screens.errata.entries import Grounds, add_changes
from aidgen.editor.screens.errata.places import Change, text_at, title_of, where
from aidgen.editor.shelf import OpenPack
from aidgen.errata.apply import apply_what_fits
from aidgen.errata.quotes import holds, named_values
from aidgen.errata.quotes import reads as reads_as
from aidgen.findings import Address, AidgenError, Finding, error
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.grid import Cell
from aidgen.model.inline import Inline, spoken, with_markup
from aidgen.model.pack import Pack
from aidgen.model.slots import ERRATA, Part, root, texts
from aidgen.notation.codes import MARK, split_codes
from aidgen.notation.wording import Wording
from aidgen.translation.labels import base_code

_RESULTS = (Role.CELL, Role.CODE, Role.FIGURE, Role.SETTING)


@dataclass(frozen=True)
class Retyped:
    """`was` is what the field showed: the text as it is written, or as it is corrected."""

    at: Address
    was: str
    now: str


@dataclass(frozen=True)
class _Case:
    """A retyped text as the corrected edition prints it, and as it is written, unless added."""

    retyped: Retyped
    printed: Part
    written: Part | None

    @property
    def is_set(self) -> bool:
        """Whether an erratum decides the very words that were retyped."""
        if self.written is None:
            return True
        if self.written.text == self.printed.text:
            return False
        return not (reads_as(self.written.text, self.retyped.was) and self._is_apart)

    @property
    def can_slip(self) -> bool:
        """Corrected prose, written over its original, would have the erratum's words in it."""
        return self.written is not None and (
            self.printed.role is not Role.PROSE or reads_as(self.written.text, self.retyped.was)
        )

    @property
    def _is_apart(self) -> bool:
        return holds(self.printed, self._quoted[0])

    @property
    def _quoted(self) -> tuple[str, str]:
        was, now = self.retyped.was.strip(), self.retyped.now.strip()
        return quoted_change(was, now, prose=self.printed.role is Role.PROSE)

    @property
    def change(self) -> Change:
        was = with_markup(self.printed.text) if self.is_set else self.retyped.was
        return Change(self.printed.address, was, self.retyped.now)

    @property
    def hides_errata(self) -> bool:
        """Prose that was retyped from its original would undo every erratum in it, not just one."""
        marks = [mark for mark in self.printed.text.marks if mark.kind == "correction"]
        is_original = not reads_as(self.printed.text, self.retyped.was)
        return self.is_set and self.printed.role is Role.PROSE and is_original and len(marks) > 1

    def setter(self, pack: Pack) -> Erratum | None:
        """The last entry that changed its words."""
        is_clear = self.is_set and not self.hides_errata
        ids = [mark.erratum for mark in self.printed.text.marks] if is_clear else []
        own = (e for e in reversed(pack.errata) if e.id in ids and e.operation in ("now", "append"))
        return next(own, None)


def _cases(written: Pack, current: Pack, retyped: Sequence[Retyped]) -> list[_Case]:
    """A text that the corrected edition does not print has none."""
    in_current = _by_place(current)
    cases = []
    for one in retyped:
        own = text_at(written, one.at)
        printed = in_current.get(_place(own)) if own else text_at(current, one.at)
        if printed and printed.slot:
            cases.append(_Case(one, printed, own))
    return cases


def _place(part: Part) -> Hashable:
    """Errata may rename or move a text, but it keeps the place where it was typed."""
    return part.text.place, part.text.place.column, part.role


def _by_place(pack: Pack) -> dict[Hashable, Part]:
    return {_place(part): part for part in texts(root(pack)) if part.address[0] != ERRATA}


def _changes_play(case: _Case, language: str) -> bool:
    """Whether a result, a figure or a code is another."""
    part, was, now = case.printed, case.retyped.was, case.retyped.now
    if isinstance(part.value, Inline):
        was, now = spoken(was), spoken(now)
    block = part.nearest(Block)
    legend = tuple(map(str, block.value.legend)) if block else ()
    if not was.strip() or same(was, now, legend):
        return False
    is_result = isinstance(part.key, Cell) and part.key.column > 0 and part.role is not Role.HEADER
    if is_result or part.role in _RESULTS:
        return True

    def figures(text: str) -> object:
        wording = Wording(text, base_code(language), named_values(part))
        stated = [(f.sign, f.value, f.limit, f.unit) for f in wording.figures()]
        bounds = [bound.signs for bound in wording.bounds()]
        codes = [word for word in re.findall(r"\w+", text) if word.isupper() or not word.isalpha()]
        codes = [word for word in codes if split_codes(word, legend)]
        marks = MARK.findall(text) if isinstance(part.key, Cell) and not part.key.prose else []
        return stated, bounds, wording.counted, wording.factors, wording.numerals, codes, marks

    return figures(was) != figures(now)


@reads
def weigh(pack: OpenPack, retyped: list[Retyped]) -> list[dict[str, object]]:
    """Those of the texts that are worth a question."""
    current = pack.loaded()
    return [
        {
            "title": title_of(current, case.printed.address[0]),
            "where": where(current, case.printed.address),
            **{key: case.change.keys(current).get(key, "") for key in ("was", "now")},
            "set": case.is_set,
            "written": case.written and with_markup(case.written.text),
            "can_slip": case.can_slip,
            "can_record": not case.hides_errata,
            "erratum": (setter := case.setter(current)) and (setter.why or "No reason is given."),
        }
        for case in _cases(pack.written(), current, retyped)
        if case.is_set or _changes_play(case, current.front.language)
    ]


@changes("Record an erratum")
def record(pack: OpenPack, retyped: list[Retyped], grounds: Grounds) -> Sequence[Finding]:
    current = pack.loaded(house_rules=grounds.authority == "house")
    cases = _cases(pack.written(), current, retyped)
    if len(cases) < len(retyped):
        message = "the corrected card does not print this text, so it can have no erratum."
        raise AidgenError(error("option", message))
    made = [case.change for case in cases if not reads_as(case.printed.text, case.retyped.now)]
    return add_changes(pack, made, grounds.of_today())


@changes("Mend an erratum")
def mend(pack: OpenPack, retyped: list[Retyped]) -> None:
    """Has the erratum behind each text give the new words. One that then changes nothing goes."""
    for one in retyped:
        written, current = pack.written(), pack.loaded()
        for case in _cases(written, current, [one]):
            if setter := case.setter(current):
                _mend(written, setter, case)


def _mend(written: Pack, setter: Erratum, case: _Case) -> None:
    index = [erratum.id for erratum in written.errata].index(setter.id)
    before, _ = apply_what_fits(replace(written, errata=written.errata[:index]))
    part, now = _by_place(before)[_place(case.printed)], case.retyped.now.strip()
    if reads_as(part.text, now):
        amend.withdraw(written.file, str(setter.id))
        return
    was, now = quoted_change(with_markup(part.text).strip(), now, prose=part.role is Role.PROSE)
    keys = {"at": part.address, "was": was, "now": now, "append": None, "imported": None}
    amend.reword(written.file, str(setter.id), **keys)
