"""Print-ready player aids for wargames. The names in `__all__` are the whole public API."""

# Nothing but aidgen's own modules may be imported here, not even typing: under `python -m aidgen`
# this runs while the current folder, which may be a stranger's pack, is still on the path.
from aidgen._version import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from aidgen.api.amend import amend
    from aidgen.api.building import build
    from aidgen.api.check import check
    from aidgen.api.clean import clean
    from aidgen.api.diff import diff, errata_slip
    from aidgen.api.errata_list import read_errata_list
    from aidgen.api.exporting import export
    from aidgen.api.importing import import_pack
    from aidgen.api.load import list_packs, load_pack
    from aidgen.api.proofing import write_proof
    from aidgen.api.resolve import load_rules, odds, resolve
    from aidgen.api.translating import update_translation
    from aidgen.findings import AidgenError, Finding
    from aidgen.model.pack import Pack

__all__ = [
    "AidgenError",
    "Finding",
    "Pack",
    "__version__",
    "amend",
    "build",
    "check",
    "clean",
    "diff",
    "errata_slip",
    "export",
    "import_pack",
    "list_packs",
    "load_pack",
    "load_rules",
    "odds",
    "read_errata_list",
    "resolve",
    "update_translation",
    "write_proof",
]

# Each name is imported on first use, so that a command pays only for the libraries it needs.
_HOMES = {
    "AidgenError": "findings",
    "Finding": "findings",
    "Pack": "model.pack",
    "amend": "api.amend",
    "build": "api.building",
    "check": "api.check",
    "clean": "api.clean",
    "diff": "api.diff",
    "errata_slip": "api.diff",
    "export": "api.exporting",
    "import_pack": "api.importing",
    "list_packs": "api.load",
    "load_pack": "api.load",
    "load_rules": "api.resolve",
    "odds": "api.resolve",
    "read_errata_list": "api.errata_list",
    "write_proof": "api.proofing",
    "resolve": "api.resolve",
    "update_translation": "api.translating",
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in _HOMES:
        raise AttributeError(f"module 'aidgen' has no attribute {name!r}")
    return getattr(import_module(f"aidgen.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
