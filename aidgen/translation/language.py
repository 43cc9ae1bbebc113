"""What a language does with dice, decimals and plurals. The facts are CLDR's, through Babel."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property

from babel import Locale, UnknownLocaleError

from aidgen.findings import AidgenError, error, nearest
from aidgen.translation.labels import dice_letter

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
        return self.code.partition("-")[0]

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


def normal_code(code: str) -> str:
    """`pt_br` as `pt-BR`, and `zh-hans` as `zh-Hans`."""
    first, *rest = re.split(r"[-_]", code.strip().lower())
    return "-".join([first, *(part.title() if len(part) == 4 else part.upper() for part in rest)])


@cache
def find_language(code: str) -> Language | None:
    code = normal_code(code)
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}", code):
        return None
    for tried in (code, code.partition("-")[0]):
        try:
            return Language(code, Locale.parse(tried, sep="-"))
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
