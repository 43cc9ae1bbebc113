"""What every sheet needs of its language: its code, its dice, and its words for Key and Side.

The words are those of templates/labels. Nothing here loads CLDR's data.
"""

import re
from functools import cache

import yaml

from aidgen.files import DATA
from aidgen.model.prose import PLACEHOLDER

# Where players do not write d6.
_DICE = {"de": "W", "pl": "k", "cs": "k", "sk": "k", "hu": "k", "sv": "T", "nb": "T", "no": "T"}
# Gettext's modifiers that name a script, and those that make no difference to a sheet.
_MODIFIERS = {
    "latin": "latn",
    "cyrillic": "cyrl",
    "devanagari": "deva",
    "arabic": "arab",
    "euro": "",
}


def normal_code(code: str) -> str:
    """A name of gettext's or of BCP 47 as the latter: `pt_br` is `pt-BR`, `sr@latin` `sr-Latn`."""
    name, _, modifier = code.strip().lower().partition("@")
    first, *rest = re.split(r"[-_]", re.sub(r"(?<=\w)\.[a-z][\w-]*$", "", name))  # less .UTF-8
    if modifier in _MODIFIERS:
        rest = [*filter(None, [_MODIFIERS[modifier]]), *rest]
    elif modifier:
        rest.append(modifier[:8])
    script = [rest.pop(0).title()] if rest and len(rest[0]) == 4 else []
    region = [rest.pop(0).upper()] if rest and len(rest[0]) == 2 else []
    return "-".join([first, *script, *region, *rest])


def dice_letter(language: str) -> str:
    return _DICE.get(normal_code(language).partition("-")[0], "d")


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
    code = normal_code(language).lower()
    return _read(code.partition("-")[0]) | _read(code)


@cache
def _read(code: str) -> dict[str, str]:
    file = DATA / "templates" / "labels" / f"{code}.yaml"
    if not file.is_file():
        return {}
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    words: dict[str, str] = yaml.load(file.read_bytes(), loader)
    return words
