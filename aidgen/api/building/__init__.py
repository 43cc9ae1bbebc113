"""Printing packs: from the cache where it has them, and else on as many cores as help."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, nullcontext
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from aidgen.api.building import cache as kept
from aidgen.api.building.order import Made, Order
from aidgen.files.paths import PathName
from aidgen.files.writing import write_files
from aidgen.findings import AidgenError
from aidgen.runtime import tidy

if TYPE_CHECKING:
    from aidgen.api.load import PackOrName

Outcome = Made | AidgenError


def build(
    pack: "PackOrName",
    output: PathName = "output",
    *,
    lang: str | None = None,
    edition: str | None = None,
    house_rules: bool = False,
    until: str | None = None,
    side: str | None = None,
    format: str = "pdf",
    dpi: int = 200,
    paper: str = "a4",
    landscape: bool = False,
    margin: str | float = "10mm",
    theme: str | None = None,
    pages: int | None = None,
    min_size: float | None = None,
    marks: bool = True,
    notes: str = "marks",
    odds: bool = False,
    decks: bool = True,
    copies: int = 1,
    booklet: bool = False,
    bleed: str | float | None = None,
    fonts: Iterable[PathName] = (),
    templates: PathName | None = None,
    strict: bool = False,
    cache: bool = True,
    progress: Callable[[str], None] | None = None,
) -> list[Path]:
    """Print every sheet and deck of a pack into `output`, and return the paths, main sheet first.

    Raises `AidgenError`, and writes nothing, if the pack has faults or a sheet would lose anything.
    """
    order = Order(
        pack=os.fspath(pack) if isinstance(pack, str | os.PathLike) else pack,
        lang=lang,
        edition=edition,
        house_rules=house_rules,
        until=until,
        side=side,
        format=format,
        dpi=dpi,
        paper=paper,
        landscape=landscape,
        margin=str(margin),
        theme=theme,
        pages=pages,
        min_size=min_size,
        marks=marks,
        notes=notes,
        odds=odds,
        decks=decks,
        copies=copies,
        booklet=booklet,
        bleed=None if bleed is None else str(bleed),
        fonts=tuple(map(Path, fonts)),
        templates=None if templates is None else Path(templates),
        strict=strict,
    )
    [outcome] = outcomes([order], cache=cache)
    if isinstance(outcome, AidgenError):
        raise outcome
    products = outcome.products
    write_files({Path(output) / product.name: product.data for product in products})
    if progress:
        # The pack's own warnings are for `check` to give; nothing else could give these.
        for found in outcome.warnings:
            if found.code in ("renderer", "wish-not-met"):
                progress(str(found))
        for product in products:
            progress(f"{product.name}: {product.summary}")
    return [Path(output) / product.name for product in products]


def outcomes(orders: Sequence[Order], *, cache: bool) -> Iterator[Outcome]:
    """What came of each order, in their order, each as soon as it is done."""
    entries = kept.entries_for(orders) if cache else [None for _ in orders]
    found = [kept.fetch(entry) if entry else None for entry in entries]
    missed = [order for order, hit in zip(orders, found, strict=True) if not hit]
    with closing(_make_all(missed)) as fresh:  # which ends the processes that it started
        for entry, hit in zip(entries, found, strict=True):
            outcome = hit or next(fresh)
            if entry and not hit and isinstance(outcome, Made):
                kept.keep(entry, outcome)
            yield outcome


def _make_all(orders: Sequence[Order]) -> Generator[Outcome, None, None]:
    from aidgen.sheet.output.pdf import loading_ahead, printer
    from aidgen.workers import cores

    workers = min(cores(), len(orders) // 2 + (len(orders) > 2))
    if workers < 2:
        with nullcontext() if orders[0].format == "html" else loading_ahead():
            yield _attempt(orders[0])
            yield from map(_attempt_afresh, orders[1:])
        return
    with ExitStack() as stack:
        asks = cycle([stack.enter_context(printer()) for _ in range(workers)])
        waiting = [next(asks)(_attempt_afresh, order) for order in orders]
        while waiting:
            yield waiting.pop(0).result()


def _attempt_afresh(order: Order) -> Outcome:
    tidy()
    return _attempt(order)


def _attempt(order: Order) -> Outcome:
    from aidgen.api.building.make import make

    try:
        return make(order)
    except AidgenError as fault:
        return AidgenError(*fault.findings)
