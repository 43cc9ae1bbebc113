"""What an author asked of the arrangement and could not have, with what would help."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from aidgen.findings import Finding, Place, warning
from aidgen.model.text import Text
from aidgen.sheet.packing.abreast import gathered
from aidgen.sheet.packing.fit import Fitter
from aidgen.sheet.panels import Panel

# For a test of a fitter, the options with which it would pass.
Trials = Callable[[Fitter, Callable[[Fitter], bool]], Sequence[str]]


@dataclass(frozen=True)
class _Unmet:
    key: tuple[object, ...]
    message: str
    place: Place
    otherwise: str


def unmet(fitters: Sequence[Fitter], trials: Trials) -> Iterator[Finding]:
    """`fitters` are those of a sheet's sides."""
    for fitter in fitters:
        for wish in _too_large(fitter):

            def is_met(trial: Fitter, key: tuple[object, ...] = wish.key) -> bool:
                return all(other.key != key for other in _too_large(trial))

            helps = ", or with ".join(trials(fitter, is_met))
            mend = f"It can be met with {helps}. {wish.otherwise}" if helps else wish.otherwise
            message = f"at {fitter.min_size:g} pt or more, {wish.message}."
            yield warning("wish-not-met", message, wish.place, mend)
    yield from _parted([fitter.panels for fitter in fitters])


def _too_large(fitter: Fitter) -> Iterator[_Unmet]:
    asked = fitter.columns
    if asked is not None and fitter.column_count != int(asked):
        message = f"the page is too narrow for {asked} columns, and has {fitter.column_count}"
        yield _Unmet(("columns",), message, asked.place, 'Or lower "columns".')
    for panel in dict.fromkeys(fitter.panels):
        name, place = _name(panel), panel.title.place
        if panel in fitter.spanning and not panel.wide:
            message = f"none of the {fitter.column_count} columns holds {name}, which spans them"
            otherwise = 'To accept that, give it "layout: wide".'
            yield _Unmet(("column", panel), message, place, otherwise)
        if panel.keep_whole and panel in fitter.oversized:
            message = f"no page holds {name} whole, so it is cut"
            yield _Unmet(("whole", panel), message, place, "Or shorten it, or divide it yourself.")
        elif panel.is_scaled and fitter.is_too_wide(panel):
            message = f'the page is too narrow for the "scale" of {name}'
            yield _Unmet(("scale", panel), message, place, 'Or lower "scale".')
    for row in gathered(fitter.panels):
        if len(row) > 1 and row not in fitter.rows:
            message = f"{' and '.join(map(_name, row))} do not fit side by side on a page"
            beside = next(panel.beside for panel in row if panel.beside is not None)
            otherwise = 'Or shorten them, or take "beside" out of one.'
            yield _Unmet(("row", row), message, beside.place, otherwise)


def _parted(sides: Sequence[Sequence[Panel]]) -> Iterator[Finding]:
    """A block that is not on this sheet at all is missed by nobody."""
    everywhere = {panel.id: panel for side in sides for panel in side}
    for side in sides:
        here = {panel.id for panel in side}
        for panel in dict.fromkeys(side):
            other: Text | None = panel.beside
            if other is not None and other in everywhere and other not in here:
                names = f"{_name(panel)} cannot stand beside {_name(everywhere[other])}"
                message, mend = f"{names}, which is on another side.", "List both under one side."
                yield warning("wish-not-met", message, other.place, mend)


def _name(panel: Panel) -> str:
    return f'"{panel.title.text.strip()}"'
