"""What a translator is asked for: each text of a pack that has words, and each code."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from aidgen.findings import NOWHERE, Address, Place
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.erratum import Erratum
from aidgen.model.inline import dress_of, with_markup
from aidgen.model.lookup import Axis
from aidgen.model.pack import Pack
from aidgen.model.prose import PLACEHOLDER
from aidgen.model.slots import ERRATA, FRONT, Slot, slots
from aidgen.model.text import Text
from aidgen.notation.wording import LETTER
from aidgen.notation.words import function_words
from aidgen.pack.glossary import read_glossary
from aidgen.translation import codes
from aidgen.translation.codes import Vocabulary
from aidgen.translation.labels import has_labels, normal_code, worded_labels
from aidgen.translation.language import source_language
from aidgen.translation.po import Entry

GLOSSARY, LABELS = "(glossary)", "(labels)"
# What opens an entry of a list, or a heading.
LIST_MARKER = re.compile(r"(?m)^[ \t]*(?:[-+*]|\d{1,3}[.)]|#{2,6})[ \t]+")
_CAPITALS = re.compile(r"\b[A-ZÀ-Þ]+(?: [A-ZÀ-Þ]+)+\b")

Kind = Literal["text", "cell", "quote", "code", "abbreviation", "term", "label"]


@dataclass(frozen=True, eq=False)
class Message:
    """One entry of a PO file. `scope` is its block's id, or a name in brackets."""

    scope: str
    path: Address
    source: str
    kind: Kind
    place: Place = NOWHERE
    at: Address = ()
    optional: bool = False  # left empty, it prints as in the source and is not marked
    prose: bool = False
    values: Mapping[Text, Text] = field(default_factory=dict)  # those that it names
    axis: Axis | None = None  # for a label of rolls, ranges or odds
    corrected: bool = False  # by an erratum

    @property
    def context(self) -> str:
        parts = (" ".join(part.split())[:40].strip() for part in self.path)
        return "/".join((self.scope.replace("/", "-"), *parts))

    @property
    def in_key(self) -> bool:
        """Only there does # stand for a number. Elsewhere it is the word: "# of units"."""
        return self.path[0] in ("code", "legend")


@dataclass(frozen=True)
class Use:
    """How one text prints: through a message, or with only its notation changed, or as it is."""

    scope: str
    slot: Slot
    how: Message | Literal["result", "figure", "same"]


class Survey:
    """`uses` follows the order of `slots(pack)`; `quoted` is by an erratum's id and key.

    A sheet's word that is built in is asked for only if the PO file's `entries` have their own.
    """

    def __init__(self, pack: Pack, language: str, entries: Iterable[Entry] = ()) -> None:
        self.pack = pack
        self.blocks = {str(block.id): block for block in pack.blocks}
        dice = "d" + source_language(pack.front.language).dice
        self.vocabularies = {FRONT: Vocabulary(dice=dice)} | {
            name: Vocabulary.of(block.legend, _literal_cells(block), dice)
            for name, block in self.blocks.items()
        }
        self._errata = {str(erratum.id): erratum for erratum in pack.errata}
        self._found: dict[tuple[object, ...], Message] = {}
        self.uses = [self._use(slot) for slot in slots(pack)]
        self._wordings = {
            (m.scope, m.source): m for m in self._found.values() if m.kind in ("text", "cell")
        }
        self.quoted = {
            (str(erratum.id), key): use
            for erratum in filter(self._prints, pack.errata)
            for key, use in self._quoted(erratum).items()
        }
        texts = [m.source for m in self._found.values() if m.kind in ("text", "cell")]
        built_in = has_labels(language)
        supplied = {entry.context for entry in entries if entry.filled and not entry.obsolete}
        labels = (
            Message(LABELS, (name,), words, "label", optional=built_in, values=_holes(words))
            for name, words in worded_labels().items()
            if not built_in or f"{LABELS}/{name}" in supplied
        )
        # In its own language, a pack can lack only the sheet's words.
        foreign = language != normal_code(pack.front.language)
        self.messages = [*_terms(pack, texts), *self._found.values()] if foreign else []
        self.messages += labels

    def _prints(self, erratum: Erratum) -> bool:
        """On a sheet or, if it is about another component, on the errata slip."""
        return (erratum.print or erratum.component is not None) and self.pack.edition == "corrected"

    def _use(self, slot: Slot) -> Use:
        scope, path = slot.address[0], slot.address[1:]
        if scope == ERRATA:
            erratum = self._errata[path[0]]
            scope, path = str(erratum.at[0]), ("errata", *path)
            if not self._prints(erratum):
                return Use(scope, slot, "same")
        elif path[0] == "side" and not slot.cell:
            # Many blocks name a side, and it must be one name in all of them.
            scope, path = FRONT, ("side", str(slot.text))
        block = self.blocks.get(scope)
        if slot.role is Role.CODE:
            if codes.has_letters(re.sub(codes.PICTURE, "", with_markup(slot.text))):
                self._code(scope, slot.text, slot, optional=not codes.is_word(slot.text))
            return Use(scope, slot, "result")
        if slot.role is Role.SETTING:
            if slot.is_keyword:
                return Use(scope, slot, "same")
        elif slot.role in (Role.FIGURE, Role.REFERENCE):
            return self._figure(scope, path, slot)
        elif slot.role in (Role.WORDS, Role.PROSE) and path[0] != "print_as":
            return self._text(scope, path, slot)
        if block and slot.cell and slot.text in block.print_as:
            other = block.print_as[slot.text]
            shown = self._cell(scope, path, Slot(slot.address, other, slot.role, slot.cell))
            return shown if isinstance(shown.how, Message) else Use(scope, slot, "result")
        return self._cell(scope, path, slot)

    def _figure(self, scope: str, path: Address, slot: Slot) -> Use:
        tokens = self._vocabulary(scope).scan(slot.text)
        runs = (run for token in tokens for run in codes.abbreviations(token))
        worded = any(len(run) > 1 or run.lower() == run.upper() for run in runs)
        # A shift of so many columns prints as an arrow.
        arrow = path[-1] == "shift" and re.fullmatch(r"\d+ ?\w+", slot.text)
        if worded and not arrow:
            return self._text(scope, path, slot)
        return Use(scope, slot, "same" if slot.role is Role.REFERENCE else "figure")

    def _text(self, scope: str, path: Address, slot: Slot, kind: Kind = "text") -> Use:
        block, prose = self.blocks.get(scope), slot.role is Role.PROSE
        known = self.pack.values(block)
        names = PLACEHOLDER.findall(slot.text) if prose else []
        values = {Text(name): known[name] for name in names if name in known}
        typed, prose = with_markup(slot.text), prose or bool(dress_of(slot.text))
        bare = PLACEHOLDER.sub(lambda m: "" if m[1] in values else m[0], typed)
        bare = re.sub(codes.PICTURE, "", bare) if prose else bare
        tokens = self._vocabulary(scope).scan(bare)
        if not any(codes.abbreviations(t) or t[0].kind == "code" for t in tokens):
            return Use(scope, slot, "figure")
        source, kind = typed.strip(), "cell" if slot.cell else kind
        # A word that stands in many cells, or heads many modifiers, is translated once.
        family = "group" if path[-1] == "group" and kind == "text" else path
        message = Message(
            *(scope, path, source, kind, slot.text.place, slot.address),
            optional=path[0] == "errata" and path[-1] == "source",
            prose=prose,
            values=values,
            axis=axis_of(block, slot),
            corrected=any(mark.kind == "correction" for mark in slot.text.marks),
        )
        key = (scope, family if kind == "text" else "grid", source)
        return Use(scope, slot, self._found.setdefault(key, message))

    def _cell(self, scope: str, path: Address, slot: Slot, kind: Kind = "cell") -> Use:
        if not codes.has_letters(slot.text):
            return Use(scope, slot, "result")
        vocabulary = self._vocabulary(scope)
        tokens = vocabulary.scan(slot.text, cell=True)
        runs = [run for token in tokens for run in codes.abbreviations(token)]
        # The name of a row or a column, such as T-26B, is no result and has no codes.
        heads = slot.role in (Role.HEADER, Role.LABEL) and not axis_of(self.blocks.get(scope), slot)
        if runs and ((heads and len(slot.text) > 1) or vocabulary.has_words(slot.text)):
            return self._text(scope, path, slot, kind)
        for run in runs:
            self._code(scope, run, slot, optional=True)
        return Use(scope, slot, "result")

    def _code(self, scope: str, code: str, slot: Slot, *, optional: bool) -> None:
        kind: Kind = "code" if slot.role is Role.CODE else "abbreviation"
        place, at = slot.text.place, slot.address
        message = Message(scope, ("code", code), str(code), kind, place, at, optional)
        self._found.setdefault((scope, "code", code), message)

    def _quoted(self, erratum: Erratum) -> dict[str, Use]:
        scope, was, now, uses = str(erratum.at[0]), erratum.was, erratum.now, {}

        def slot(key: str, text: Text, role: Role) -> tuple[str, Address, Slot]:
            path = (str(erratum.id), key)
            return scope, ("errata", *path), Slot((ERRATA, *path), text, role)

        quoted = {"subject": Text.at(erratum.about.subject, erratum.place)}
        if erratum.about.quotes and was is not None and now is not None:
            quoted = {"was": was, "now": now}
        for key, text in quoted.items():
            if same := self._wordings.get((scope, text.strip())):
                uses[key] = Use(scope, slot(key, text, Role.CELL)[2], same)
            elif erratum.at[-1] == "ref":
                uses[key] = self._figure(*slot(key, text, Role.REFERENCE))
            elif PLACEHOLDER.search(text):
                uses[key] = self._text(*slot(key, text, Role.PROSE), "quote")
            elif text:
                uses[key] = self._cell(*slot(key, text, Role.CELL), "quote")
        if erratum.source and erratum.kind != "assumption" and " " in erratum.source:
            uses["source"] = self._text(*slot("source", erratum.source, Role.WORDS))
        return uses

    def _vocabulary(self, scope: str) -> Vocabulary:
        return self.vocabularies.get(scope, self.vocabularies[FRONT])


def _literal_cells(block: Block) -> list[str]:
    return [cell.text for cell in block.grid.cells() if not cell.prose] if block.grid else []


def axis_of(block: Block | None, slot: Slot) -> Axis | None:
    """The rolls, ranges or odds that a cell is a label of."""
    if block is None or slot.cell is None:
        return None
    if slot.role is Role.HEADER:
        axis = block.columns if slot.cell.column and any(map(str.isdigit, slot.text)) else None
    else:
        axis = block.rows if slot.role is Role.LABEL else block.cells
    return axis if axis and axis.kind != "label" else None


def _holes(label: str) -> dict[Text, Text]:
    return {Text(name): Text("") for name in PLACEHOLDER.findall(label)}


@cache
def term_pattern(term: str) -> re.Pattern[str]:
    """The term or its plural, in any letter case unless it is an abbreviation."""
    body = r"\s+".join(map(re.escape, term.split()))
    flags = re.NOFLAG if codes.is_abbreviation(term) else re.IGNORECASE
    return re.compile(rf"(?<![{LETTER}]){body}(?:e?s)?(?![{LETTER}])", flags)


def _terms(pack: Pack, texts: list[str]) -> list[Message]:
    """The glossary's terms that the pack uses, and the abbreviations that it uses twice."""
    everything = "\n".join(texts)
    terms = [t for t in read_glossary(pack.file) if term_pattern(t).search(everything)]
    used = _abbreviations(texts, source_language(pack.front.language).base)
    found = [Message(GLOSSARY, (t,), str(t), "term", t.place, optional=True) for t in terms]
    return found + [
        Message(GLOSSARY, (word,), word, "abbreviation", optional=True)
        for word in used
        if word not in terms
    ]


def _abbreviations(texts: list[str], language: str) -> list[str]:
    """Capitals may also only stress a word, as MAY; or a phrase, as LIGHT FIRE TABLE."""
    mixed = "\n".join(text for text in texts if not text.isupper() or len(text.split()) == 1)
    mixed = _CAPITALS.sub(lambda run: "," if re.search(r"\w{5}", run[0]) else run[0], mixed)
    # Letters before a number, as in CV 33, are a name.
    words = Counter(re.findall(r"(?<![\w{-])[^\W\d_]{2,4}\b(?![- ]\d)", mixed))
    # Of two letters, AT is too often not "at".
    ordinary = {word for word in (*words, *function_words(language)) if len(word) > 2}
    return [
        word
        for word, count in words.items()
        if count > 1 and codes.is_abbreviation(word) and word.lower() not in ordinary
    ]
