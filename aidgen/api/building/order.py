"""One pack to print in one way, and what came of it. Light to import, for a cached build."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aidgen.findings import Finding

if TYPE_CHECKING:
    from aidgen.model.pack import Pack


class Order(NamedTuple):
    """The arguments of `aidgen.build` that shape its files."""

    pack: "str | Pack"
    lang: str | None
    edition: str | None
    house_rules: bool
    until: str | None
    side: str | None
    format: str
    dpi: int
    paper: str
    landscape: bool
    margin: str
    theme: str | None
    pages: int | None
    min_size: float | None
    marks: bool
    notes: str
    odds: bool
    decks: bool
    copies: int
    booklet: bool
    bleed: str | None
    fonts: tuple[Path, ...]
    templates: Path | None
    strict: bool


class Product(NamedTuple):
    """A finished file. A PDF that was just drawn has the `blocks` and `looks` of its `Printed`."""

    name: str
    data: bytes
    summary: str
    blocks: tuple[tuple[int, str, tuple[float, float, float, float]], ...] = ()
    looks: tuple[int, ...] = ()


class Made(NamedTuple):
    """`inputs` has the digest of each file that was read. `libraries` are the system's, by path."""

    products: tuple[Product, ...]
    warnings: tuple[Finding, ...]
    inputs: dict[str, str]
    libraries: tuple[str, ...] = ()
