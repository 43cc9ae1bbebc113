"""What a language does with dice, decimals and plurals. The facts are CLDR's, through Babel.

A word that follows a named value is written `{reach} {reach|hex|hexes}`, since gettext's own
plurals cover one number in a text, and a rule often has several.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property

from babel import Locale, UnknownLocaleError

from aidgen.findings import AidgenError, error, nearest
from aidgen.model.prose import CHOICE
from aidgen.model.text import Text
from aidgen.translation.labels import base_code, dice_letter, normal_code

PSEUDO = "pseudo"

# Loading CLDR's data is a quarter of the time that translating takes, so the languages of the
# bundled packs do without. These have their separators here, and a form for one and for many.
SIMPLE = {"en": (".", ","), "es": (",", "."), "de": (",", ".")}
_FORMS = ("zero", "one", "two", "few", "many", "other")
_COMMON = ("en", "es", "de", "fr", "it", "pl", "pt", "pt-BR", "ru", "nl", "sv", "el", "ja", "zh")


@dataclass(frozen=True)
class Language:
    code: str
    locale: Locale

    @property
    def base(self) -> str:
        return base_code(self.code)

    @property
    def name(self) -> str:
        """In the language itself."""
        if self.code == PSEUDO:
            return "Pšéüďö"
        return self.locale.get_display_name() or self.code

    @property
    def dice(self) -> str:
        return dice_letter(self.code)

    @cached_property
    def separators(self) -> tuple[str, str]:
        """The decimal mark, and the mark between thousands."""
        if self.code in SIMPLE:
            return SIMPLE[self.code]
        symbols = self.locale.number_symbols["latn"]
        return symbols["decimal"], symbols["group"]

    def restyled(self, number: str, target: "Language") -> str:
        """A quantity of this language, with the marks of the other."""
        marks = zip(self.separators, target.separators, strict=True)
        return number.translate(str.maketrans(dict(marks)))

    @cached_property
    def plural_examples(self) -> dict[str, int]:
        """Each form that a whole number can ask for, with the least such number above zero."""
        if self.code in SIMPLE:
            return {"one": 1, "other": 2}
        least = {self.locale.plural_form(n): n for n in (0, *range(110, 0, -1))}
        return {form: least[form] for form in _FORMS if form in least}

    def plural_index(self, number: Decimal) -> int:
        if self.code in SIMPLE:
            return int(abs(number) != 1)
        forms, form = list(self.plural_examples), self.locale.plural_form(abs(number))
        # Where fractions have a form of their own, it is nearest to that of 2.
        return forms.index(form if form in forms else self.locale.plural_form(2))

    def with_plurals(self, text: str, values: Mapping[Text, Text]) -> str:
        """The text with each choice made. A value such as 1d6 takes the last form."""

        def choose(match: re.Match[str]) -> str:
            if match[1] not in values:
                return match[0]
            forms, number = match[2].split("|"), amount(values[Text(match[1])])
            return forms[-1 if number is None else min(self.plural_index(number), len(forms) - 1)]

        return CHOICE.sub(choose, text)

    def plural_recipe(self, name: str) -> str:
        """How to write a choice in this language."""
        forms = "|".join(f"word for {number}" for number in self.plural_examples.values())
        return f"{{{name}|{forms}}}"

    def may_disagree(self, was: str, now: str, rest: str) -> str:
        """The word that opens `rest`, if it was written for a number that takes another form."""
        old, new = amount(was), amount(now)
        word = re.match(r"\**\s+([^\W\d_]{3,})", rest)
        if old is None or new is None or not word or not word[1][1:].islower():
            return ""
        return word[1] if self.plural_index(old) != self.plural_index(new) else ""


def amount(value: str) -> Decimal | None:
    if re.fullmatch(r"\s*[+−-]?[1-9]\d{0,2}(?:[.,]\d{3})+\s*", value):  # thousands, by either mark
        return Decimal(re.sub(r"\D", "", value))
    match = re.fullmatch(r"\s*[+−-]?(\d{1,9}(?:[.,]\d{1,9})?)\s*", value)
    return Decimal(match[1].replace(",", ".")) if match else None


@cache
def find_language(code: str) -> Language | None:
    code = normal_code(code)
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{1,8}){0,8}", code):
        return None
    parts = code.split("-")
    for length in range(len(parts), 0, -1):
        try:
            return Language(code, Locale.parse("-".join(parts[:length]), sep="-"))
        except (UnknownLocaleError, ValueError):
            continue
    return None


def source_language(code: str) -> Language:
    """A pack may be written in a language that CLDR lacks. Its numbers are read as English."""
    return find_language(code) or Language(normal_code(code), Locale("en"))


def target_language(code: str, choices: str = "") -> Language:
    """Raises `AidgenError` for a language that is unknown or runs right to left."""
    language = find_language(code)
    if language is None:
        choices = choices or f"Give an ISO 639 code, such as: {', '.join(_COMMON)}."
        message = f'"{code}" is not the code of a language.'
        raise AidgenError(error("language", message, mend=_guess(code) + choices))
    # Asking loads the language's data, which takes longer than reading a translation does.
    if language.code not in _COMMON and language.locale.character_order == "right-to-left":
        message = (
            f"{language.locale.english_name} ({language.code}) runs right to left, which aidgen "
            "cannot print yet: 12+ would come out as +12."
        )
        mend = "Choose a language that is written left to right."
        raise AidgenError(error("right-to-left", message, mend=mend))
    return language


def _guess(typed: str) -> str:
    names = {name: code for code, name in Locale("en").languages.items() if len(code) == 2}
    names |= {source_language(code).name: code for code in _COMMON}
    # A country's code is the usual slip.
    names |= {"jp": "ja", "cn": "zh", "gr": "el", "cz": "cs", "dk": "da", "ua": "uk", "sp": "es"}
    # "all" is one slip from Walloon.
    name = None if typed == "all" else nearest(typed, names)
    return f'Did you mean "{names[name]}"? ' if name else ""
