"""Finished builds, kept in the user's cache folder. It may be deleted or damaged at any time.

An entry's name is a digest of the order, of aidgen's own files and of the libraries' versions.
The entry lists the digest of every file that the build read, and serves only while all still match.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from aidgen.api.building.order import Made, Order
from aidgen.files import DATA, cache_folder, write_files
from aidgen.findings import AidgenError, Finding, Place
from aidgen.pack.find import find_pack
from aidgen.sheet.product import Product

MOST_BYTES = 200_000_000


def entry_for(order: Order) -> Path | None:
    """`None` for a pack that is already in memory, whose files may have changed since."""
    if not isinstance(order.pack, str):
        return None
    try:
        file = find_pack(order.pack).absolute()
        facts = (order, Path.cwd(), file, *_program(), *_neighbours(file), *_templates(order))
        return cache_folder() / "builds" / sha256(repr(facts).encode(errors="replace")).hexdigest()
    except (AidgenError, OSError, RuntimeError):
        return None


def fetch(entry: Path) -> Made | None:
    try:
        seal, _, rest = entry.read_bytes().partition(b"\n")
        if sha256(rest).hexdigest().encode() != seal:
            return None
        head, _, data = rest.partition(b"\n")
        listed = json.loads(head)
        inputs = listed["inputs"]
        if any(sha256(Path(name).read_bytes()).hexdigest() != inputs[name] for name in inputs):
            return None
    except OSError:
        return None
    products = []
    for name, size, summary in listed["products"]:
        products.append(Product(name, data[:size], summary))
        data = data[size:]
    warnings = (
        Finding(severity, code, message, Place(file and Path(file), line), mend, tuple(at))
        for severity, code, message, file, line, mend, at in listed["warnings"]
    )
    return Made(tuple(products), tuple(warnings), inputs)


def keep(entry: Path, made: Made) -> None:
    listed = {
        "inputs": made.inputs,
        "products": [(p.name, len(p.data), p.summary) for p in made.products],
        "warnings": [
            (w.severity, w.code, w.message, w.file and str(w.file), w.line, w.mend, w.at)
            for w in made.warnings
        ],
    }
    rest = b"".join([json.dumps(listed).encode(), b"\n", *(p.data for p in made.products)])
    with suppress(AidgenError, OSError):
        write_files({entry: sha256(rest).hexdigest().encode() + b"\n" + rest})
        _trim(entry.parent)


def _trim(entries: Path) -> None:
    total = 0
    for entry in sorted(entries.iterdir(), key=lambda path: -path.stat().st_mtime):
        total += entry.stat().st_size
        if total > MOST_BYTES:
            entry.unlink()


def _program() -> Iterator[object]:
    """aidgen's code and templates; and the installed libraries, whose names hold versions."""
    yield sys.version
    for root in (Path(__file__).parents[2], DATA / "templates"):
        for parent, folders, names in os.walk(root):
            folders[:] = sorted(name for name in folders if name not in ("__pycache__", "_data"))
            for name in sorted(names):
                status = os.stat(f"{parent}/{name}")  # noqa: PTH116 (Path is five times slower)
                yield name, status.st_size, status.st_mtime_ns
    if (spec := find_spec("weasyprint")) and spec.origin:
        yield sorted(os.listdir(Path(spec.origin).parents[1]))  # noqa: PTH208


def _neighbours(file: Path) -> Iterator[object]:
    """A new errata or translation file changes the build without changing any file that it read."""
    for place in (file.parent, file.parent / "locale"):
        with suppress(OSError):
            kinds = (".yaml", ".yml", ".po", ".txt")
            yield sorted(path.name for path in place.iterdir() if path.suffix.lower() in kinds)


def _templates(order: Order) -> Iterator[object]:
    for path in sorted(order.templates.rglob("*")) if order.templates else ():
        if path.is_file():
            yield path, sha256(path.read_bytes()).hexdigest()
