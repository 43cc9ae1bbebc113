"""What every sheet needs of its language: its code, its dice, and its words for Key and Side.

The words are those of templates/labels. Nothing here loads CLDR's data.
"""

import re
from functools import cache
from pathlib import Path

import yaml

from aidgen.files.paths import DATA
from aidgen.model.prose import PLACEHOLDER
from aidgen.pack.yaml_faults import LOADER

_FOLDER = DATA / "templates" / "labels"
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


def base_code(code: str) -> str:
    """The language alone: `pt` for `pt_BR`."""
    return normal_code(code).partition("-")[0]


def dice_letter(language: str) -> str:
    return _DICE.get(base_code(language), "d")


def built_in_labels(language: str) -> dict[str, str]:
    """Those of pt, then of pt-BR over them. English stands in where a language has no file."""
    return words_in(_FOLDER, "en") | {"language": language} | words_in(_FOLDER, language)


def labelled_languages() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.yaml"))


def has_labels(language: str) -> bool:
    """If it has none, its PO file must ask for them."""
    return bool(words_in(_FOLDER, language))


def worded_labels() -> dict[str, str]:
    """The English labels that there is something to translate in."""
    return {
        name: label
        for name, label in words_in(_FOLDER, "en").items()
        if name != "language" and any(map(str.isalpha, PLACEHOLDER.sub("", label)))
    }


def file_codes(language: str) -> list[str]:
    """The names of the files of words that serve a language, each over the one before."""
    base, *rest = normal_code(language).lower().split("-")
    is_traditional = base == "zh" and "hans" not in rest and {"hant", "tw", "hk", "mo"} & {*rest}
    return [base, "zh-hant" if is_traditional else "-".join([base, *rest])]


def words_in(folder: Path, language: str) -> dict[str, str]:
    """From a folder with a YAML file for each language. Nothing, for one that has none."""
    files = (folder / f"{code}.yaml" for code in file_codes(language))
    return {name: words for file in files for name, words in _read(file).items()}


@cache
def _read(file: Path) -> dict[str, str]:
    return yaml.load(file.read_bytes(), LOADER) if file.is_file() else {}
