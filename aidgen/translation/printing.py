"""Giving each text of a pack its printed form, once the messages have theirs.

The pseudo-language, which tests a sheet's fit, is printed in the same way from made-up wordings.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from aidgen.model.base import Role
from aidgen.model.inline import with_markup
from aidgen.model.pack import Pack, Translator
from aidgen.model.slots import rewrite
from aidgen.model.text import Mark, Text
from aidgen.translation.codes import UNTOUCHED, is_abbreviation, is_word
from aidgen.translation.labels import built_in_labels
from aidgen.translation.language import PSEUDO, Language, source_language
from aidgen.translation.localise import DECIMAL, Localiser, are_quantities
from aidgen.translation.messages import Message, Survey, Use, axis_of

UNTRANSLATED = Mark("untranslated")
# The sheet prints no marks on its labels, nor on what an erratum quotes: these carry their own.
SIGN = "◊"
_KEYS = ("was", "now", "source")

_ACCENTS = str.maketrans(
    "acdeghijklnorstuwyzACDEGHIJKLNORSTUWYZ", "áçďéğħíĵķłñöřšťüŵýžÁÇĎÉĞĦÍĴĶŁÑÖŘŠŤÜŴÝŽ"
)
# Placeholders, pictures, and words that touch a digit (dice and codes) are matched to be skipped.
_WORDS = re.compile(rf"{UNTOUCHED}|\w*[\d#][\w#]*|([^\W\d_]+)")


class Printer:
    """`wordings` has the messages that are translated. The others fall back on their source."""

    def __init__(
        self, survey: Survey, wordings: Mapping[Message, str], localisers: Mapping[str, Localiser]
    ) -> None:
        self.survey, self.wordings, self.localisers = survey, wordings, localisers
        self._unworded = {
            (message.scope, message.source)
            for message in survey.messages
            if message.kind == "code" and not message.optional and message not in wordings
        }

    def pack(self, language: Language, credit: str, reviewed: bool) -> Pack:
        uses = iter(self.survey.uses)
        pack = rewrite(self.survey.pack, lambda slot: self._text(slot.text, next(uses)))
        quoted = {key: self._quote(use) for key, use in self.survey.quoted.items()}
        errata = tuple(
            e.but(**{key: quoted[str(e.id), key] for key in _KEYS if (e.id, key) in quoted})
            for e in pack.errata
        )
        labels = {
            message.path[0]: self.wordings.get(message, signed(message.source))
            for message in self.survey.messages
            if message.kind == "label" and (message in self.wordings or not message.optional)
        }
        labels |= {"language": language.name} if labels else {}
        credit = credit or (built_in_labels(language.code) | labels)["anonymous"]
        labels |= {f"subject of {e}": t.shown for (e, key), t in quoted.items() if key == "subject"}
        translator = Translator(credit, reviewed, labels)
        return replace(pack, errata=errata, language=language.code, translator=translator)

    def _quote(self, use: Use) -> Text:
        text = self._text(use.slot.text, use)
        return use.slot.text.shown_as(
            signed(text.shown) if UNTRANSLATED in text.marks else text.shown
        )

    def _text(self, text: Text, use: Use) -> Text:
        if use.how == "same":
            return text
        localiser = self.localisers[use.scope]
        if isinstance(use.how, Message):
            if use.how in self.wordings:
                return text.shown_as(self.wordings[use.how])
            source = localiser.source.with_plurals(use.how.source, use.how.values)
            fallback = text.shown_as(localiser.within(use.how.source, source))
            return fallback if use.how.optional else fallback.marked(UNTRANSLATED)
        shown = str(with_markup(text))
        if DECIMAL.search(text):
            shown = localiser.quantities(shown, known=self._holds_quantities(use))
        shown = localiser.result(shown) if use.how == "result" else localiser.figure(shown)
        printed = text.shown_as(shown)
        if self._unworded and use.how == "result":
            pieces = (p for token in localiser.vocabulary.scan(text, cell=True) for p in token)
            if any((use.scope, piece.key) in self._unworded for piece in pieces):
                return printed.marked(UNTRANSLATED)
        return printed

    def _holds_quantities(self, use: Use) -> bool:
        """Whether the text's place in its table shows that its numbers are quantities."""
        slot = use.slot
        if slot.address[1:2] == ("print_as",) and not slot.cell:
            cells = (u for u in self.survey.uses if u.slot.cell and u.scope == use.scope)
            own = [cell for cell in cells if cell.slot.text == slot.address[2]]
            return bool(own) and all(map(self._holds_quantities, own))
        if axis := axis_of(self.survey.blocks.get(use.scope), slot):
            # Among ranges, 1,2 may be a list.
            listed = self.localisers[use.scope].source.separators[0] == ","
            return axis.kind == "odds" or (axis.kind == "range" and not listed)
        if slot.cell is None or slot.role is Role.HEADER:
            return False
        return (use.scope, slot.cell.column) in self._columns_of_quantities

    @cached_property
    def _columns_of_quantities(self) -> set[tuple[str, int]]:
        headers: dict[tuple[str, int], list[str]] = defaultdict(list)
        cells: dict[tuple[str, int], list[str]] = defaultdict(list)
        for use in self.survey.uses:
            if use.slot.cell:
                texts = headers if use.slot.role is Role.HEADER else cells
                texts[use.scope, use.slot.cell.column].append(use.slot.text)
        return {c for c in cells if are_quantities(" ".join(headers[c]), cells[c])}


def signed(text: str) -> str:
    """The sign follows the last word, since 3:1◊ would be read as 3:10."""
    words = re.finditer(rf"{UNTOUCHED}|([^\W\d_]+)\b", text)
    end = max((word.end() for word in words if word[1]), default=len(text))
    return text[:end] + SIGN + text[end:]


def pseudo(text: str) -> str:
    words = [m for m in _WORDS.finditer(text) if m[1] and not _is_notation(m[1])]
    letters, extra = sum(len(word[1]) for word in words), -(-len(text) // 3)
    pieces, at, seen, added = [], 0, 0, 0
    for word in words:
        seen += len(word[1])
        # A short word among many numbers need not make up for all of them.
        more = min(extra * seen // letters - added, len(word[1]) + 1)
        padding = (word[1][::-1].lower() * 2)[:more]
        pieces += [text[at : word.start()], (word[1] + padding).translate(_ACCENTS)]
        at, added = word.end(), added + more
    return "".join(pieces) + text[at:]


def _is_notation(word: str) -> bool:
    return is_abbreviation(word) and not is_word(word)


def pseudo_pack(pack: Pack) -> Pack:
    survey, language = Survey(pack, PSEUDO), source_language(pack.front.language)
    wordings = {
        m: pseudo(language.with_plurals(m.source, m.values))
        for m in survey.messages
        if not m.optional
    }
    localisers = {}
    for scope, vocabulary in survey.vocabularies.items():
        codes = {m.source: t for m, t in wordings.items() if m.kind == "code" and m.scope == scope}
        localisers[scope] = Localiser(vocabulary, codes, language.dice, language, language)
    printer = Printer(survey, wordings, localisers)
    return printer.pack(replace(language, code=PSEUDO), "", reviewed=False)
