"""The sheet's own words, such as Key and Side, as templates/labels has them in each language."""

from functools import cache

import yaml

from aidgen.files import DATA
from aidgen.model.prose import PLACEHOLDER

# Where players do not write d6.
_DICE = {"de": "W", "pl": "k", "cs": "k", "sk": "k", "hu": "k", "sv": "T", "nb": "T", "no": "T"}


def dice_letter(language: str) -> str:
    return _DICE.get(language.lower().replace("_", "-").partition("-")[0], "d")


def built_in_labels(language: str) -> dict[str, str]:
    """Those of pt, then of pt-BR over them. English stands in where a language has no file."""
    return _read("en") | {"language": language} | _own(language)


def missing_labels(language: str) -> dict[str, str]:
    """The English labels, which the PO file must then ask for; or none if the language has them."""
    if _own(language):
        return {}
    return {
        name: label
        for name, label in _read("en").items()
        if name != "language" and any(map(str.isalpha, PLACEHOLDER.sub("", label)))
    }


def _own(language: str) -> dict[str, str]:
    code = language.lower().replace("_", "-")
    return _read(code.partition("-")[0]) | _read(code)


@cache
def _read(code: str) -> dict[str, str]:
    file = DATA / "templates" / "labels" / f"{code}.yaml"
    if not file.is_file():
        return {}
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    words: dict[str, str] = yaml.load(file.read_bytes(), loader)
    return words
