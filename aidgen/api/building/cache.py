"""Finished builds, kept in the user's cache folder. It may be deleted or damaged at any time.

An entry's name is a digest of the order, of aidgen's own files and of the libraries' versions.
The entry lists the digest of every file that the build read, and the size and time of the system's
libraries that drew it, and serves only while all still match. Asking those for their versions would
mean loading them, and would miss a system's own patches.
"""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from aidgen.api.building.order import Made, Order, Product
from aidgen.files.paths import DATA, cache_folder
from aidgen.files.writing import write_files
from aidgen.findings import AidgenError, Finding, Place
from aidgen.pack.find import companion, find_pack

MOST_BYTES = 200_000_000
# Variables that choose the system's libraries and fonts, or change how a PDF is written.
_VARIABLES = ("LD_", "DYLD_", "FONTCONFIG_", "PANGO", "WEASYPRINT_", "SOURCE_DATE", "AIDGEN_SHORT")


def entries_for(orders: Sequence[Order]) -> list[Path | None]:
    on_disk = any(isinstance(order.pack, str) for order in orders)
    program = [*_program(), *_system()] if on_disk else []
    return [_entry_for(order, program) for order in orders]


def _entry_for(order: Order, program: list[object]) -> Path | None:
    """`None` for a pack that is already in memory, whose files may have changed since."""
    if not isinstance(order.pack, str):
        return None
    try:
        file = find_pack(order.pack).absolute()
        facts = [order, Path.cwd(), file, *program]
        facts += (*_neighbours(file), *_templates(order))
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
        inputs, libraries = listed["inputs"], listed["libraries"]
        if any(_stamp(path) != libraries[path] for path in libraries):
            return None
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
    return Made(tuple(products), tuple(warnings), inputs, tuple(libraries))


def keep(entry: Path, made: Made) -> None:
    listed = {
        "inputs": made.inputs,
        "libraries": {path: _stamp(path) for path in made.libraries},
        "products": [(p.name, len(p.data), p.summary) for p in made.products],
        "warnings": [
            (
                w.severity,
                w.code,
                w.message,
                w.file and str(w.file),
                w.line,
                w.mend,
                w.at,
            )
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


def _stamp(path: str) -> list[int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 (Path is five times slower)
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns]


def _names(folder: Path, endings: tuple[str, ...]) -> list[str]:
    with suppress(OSError):
        return sorted(n for n in os.listdir(folder) if n.lower().endswith(endings))  # noqa: PTH208
    return []


def _program() -> Iterator[object]:
    """aidgen's code and templates; and the installed libraries, whose names hold versions."""
    yield sys.version
    for root in (Path(__file__).parents[2], DATA / "templates"):
        for parent, folders, names in os.walk(root):
            folders[:] = sorted(name for name in folders if name not in ("__pycache__", "_data"))
            yield [(name, _stamp(f"{parent}/{name}")) for name in sorted(names)]
    yield [
        name for folder in sys.path for name in _names(Path(folder), (".dist-info", ".egg-info"))
    ]


def _system() -> Iterator[object]:
    """What could put another Pango before the one that an entry lists."""
    yield _stamp("/etc/ld.so.cache")
    for name in sorted(name for name in os.environ if name.startswith(_VARIABLES)):
        yield name, [(path, _stamp(path)) for path in os.environ[name].split(os.pathsep)]


def _neighbours(file: Path) -> Iterator[object]:
    """A new errata or translation file changes the build without changing any file that it read."""
    for folder in (file.parent, companion(file, "locale")):
        yield _names(folder, (".yaml", ".yml", ".po", ".txt"))


def _templates(order: Order) -> Iterator[object]:
    for parent, folders, names in (
        os.walk(order.templates, followlinks=True) if order.templates else ()
    ):
        folders.sort()
        for path in filter(Path.is_file, (Path(parent, name) for name in sorted(names))):
            yield path, sha256(path.read_bytes()).hexdigest()
