"""Where in a block a claim falls, whether its old value stands there, and what leaves a doubt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from aidgen.compare.texts import figures, same
from aidgen.errata.draft import Entry, filled_in
from aidgen.errata.locate import mentions, named_values, phrase, uses_of
from aidgen.findings import AidgenError
from aidgen.model.base import Node, Role
from aidgen.model.block import Block
from aidgen.model.grid import Cell
from aidgen.model.pack import Pack
from aidgen.model.prose import PLACEHOLDER, fill_values
from aidgen.model.slots import KeyOf, Part, children, root, texts
from aidgen.model.table import Table, table_of
from aidgen.model.text import Text
from aidgen.notation.vocabulary import cardinals, says
from aidgen.published.claims import Claim, Value, is_figure
from aidgen.published.labels import LABEL, Named, in_digits, lines_named
from aidgen.published.names import stems

_FIGURE = re.compile(
    rf"{PLACEHOLDER.pattern}|(?i:{cardinals('en')})"
    r"|(?<![\w./])(?<!\w[-–])[-+−]?\d+(?:[./]\d+)?(?![-–d]?\d)"
)
# The words in which any erratum speaks of any card.
_USUAL = frozenset(
    stems("""result entry cell box value figure number row line column col odds ratio roll die
    dice dr drm modifier modified shift cost pay take spend enter move movement point mp mps hex
    hexes terrain step turn unit left right read say show list give print misprint typo error
    mistake wrong incorrect correct correction change replace amend reduce increase raise lower
    instead rather actually really fact currently card chart table player aid sheet text word
    sentence phrase note footnote where intersection cross get receive gain use used first
    second last page rule rules book please substitute become extra additional attack effect
    type up down total final mean meant new old may can more less max maximum need add subtract
    just shown given using wrongly mistakenly erroneously accidentally inadvertently range
    distance length limit reach trace cause allow suffer start begin available bonus penalty
    count copy copies free full""")
)
CHANGING = frozenset(stems("change replace read delete word result entry"))
# A phrase that sets a condition, a name, or another kind of place.
_NARROWING = (
    r"\b(?i:in|during|for|if|when|while|unless|except|only|with|against|at|after)\b[^,;:…]*"
    r"|\b[A-Z]\w+ (?=units|forces|attacks|troops|player)|\bhexsides?\b"
)
_CONDITION = r"(?i)\b(?:unless|except|only)\b"


@dataclass(frozen=True)
class Fit:
    """How a claim fits a block. `entries` are what it comes to, or would if there were no `doubt`.

    An `evident` fit needs no name for its block.
    """

    entries: tuple[Entry, ...] = ()
    doubt: str | None = None
    agrees: bool = False
    evident: bool = False


@dataclass(frozen=True)
class _Spot:
    """Some words of a text. `value` is the named value that prints there."""

    part: Part
    start: int
    end: int
    value: Part | None = None

    @property
    def reads(self) -> str:
        return _printed(self.part, self.part.text[self.start : self.end])

    @property
    def is_whole(self) -> bool:
        return self.end - self.start == len(self.part.text)

    @property
    def unit(self) -> set[str]:
        return _unit(self.part.text[self.end :])


def fit(pack: Pack, block: Block, claim: Claim, context: Sequence[str]) -> Fit:
    """`context` is what came before the claim, nearest first, which may name its row or column."""
    table = table_of(block)
    named = lines_named(table, [claim.where, *context]) if table else Named()
    own = next(part for part in children([*children(root(pack))][1]) if part.value is block)
    parts = [part for part in texts(own) if part.role and part.address[1] != "values"]
    if table and (cells := _cells_named(table, named, parts)):
        found = _fit_cells(table, cells, claim, named)
        if found.agrees or not claim.old or " " not in claim.old.text:
            return found
        # A quoted sentence may name a row and a column by chance.
        other = _fit_words(pack, parts, claim, named)
        return other if other.agrees else found
    return _fit_words(pack, parts, claim, named)


# A cell that is named by its row and its column


def _cells_named(table: Table, named: Named, parts: Sequence[Part]) -> list[Part]:
    rows = named.lines.get("rows", [])
    results = range(1, table.grid.width)
    usual = [
        c
        for c in results
        if len(results) == 1 or table.column_names[c] == table.block.columns.default
    ]
    columns = named.lines.get("columns", usual)
    if named.loose or min(len(rows), len(columns)) != 1:
        return []
    cells = {table.grid.rows[r][c] for r in rows for c in columns}
    return [
        part
        for part in parts
        if isinstance(part.key, Cell) and part.key in cells and not part.key.prose
    ]


def _fit_cells(table: Table, cells: Sequence[Part], claim: Claim, named: Named) -> Fit:
    entries, doubts, agrees = [], list[str | None](), True
    for part in cells:
        now = _rewritten(table.block, part, claim)
        if now is None:
            agrees = False
            stated = claim.old and claim.stated
            other = (
                f', not "{claim.old.phrase}"'
                if claim.old and stated
                else ", and the item gives no old value"
            )
            doubts.append(f'{where(part)} reads "{part.text}"{other}.')
            now = claim.new.text if claim.new else ""
        entries.append({"at": list(part.address), "was": str(part.text), "now": now})
        doubts.append(_doubt(_Spot(part, 0, len(part.text)), claim, named, exact=True, also=cells))
    evident = not any(LABEL.fullmatch(part.address[1]) for part in cells) and table.grid.width > 2
    return Fit(tuple(entries), next(filter(None, doubts), None), agrees, evident)


def _rewritten(block: Block, part: Part, claim: Claim) -> str | None:
    """The cell's new text, if the old value is the cell or its one figure."""
    old, new = claim.old, claim.new
    if old is None or new is None:
        return None
    text, codes = part.text, tuple(block.legend)
    spots = list(_figures(part))
    if len(spots) == 1 and not spots[0].value and (now := _figure_for(spots[0], claim)):
        return text[: spots[0].start] + now + text[spots[0].end :]
    if old.unit and same(text, old.phrase, codes):
        return new.phrase
    if same(text, _coded(block, old.text), codes):
        return _coded(block, new.text)
    return None


def _coded(block: Block, words: str) -> str:
    """The words as the table spells them, or the code that they are the meaning of."""
    words = {"dash": "-", "blank": ""}.get(words, words)
    cells = [cell.text for cell in block.grid.cells()] if block.grid else []
    if spelt := [cell for cell in cells if same(cell, words, tuple(block.legend))]:
        return words if words in spelt else str(spelt[0])
    meant = (code for code, own in block.legend.items() if own.lower().rstrip(".") == words.lower())
    return str(next(meant, words))


# A figure or a phrase that is found by the words around it


def _fit_words(pack: Pack, parts: Sequence[Part], claim: Claim, named: Named) -> Fit:
    old = claim.old
    if old is None or not (claim.stated or is_figure(old.text)):
        return Fit(doubt="it does not say what the card has now.")
    parts = [part for part in parts if _is_in(part, named)]
    is_number = is_figure(old.text) and claim.new is not None and is_figure(claim.new.text)
    spots = [s for p in parts for s in (_figures(p) if is_number else _phrases(p, old.text))]
    if not (spots or is_number) and claim.new and in_digits(old.text) != old.text:
        both = (replace(value, text=in_digits(value.text)) for value in (old, claim.new))
        return _fit_words(pack, parts, replace(claim, old=next(both), new=next(both)), named)
    said = set(stems(f"{claim.where} {old.unit}"))
    said |= {"max"} if says(claim.where, "at most", "en") else set()
    units = _units(claim)

    def score(spot: _Spot) -> int:
        near = _context(spot, stops=".;")
        return len(said & _context(spot)) + len(said & near) + any(u & spot.unit for u in units)

    # The likeliest place is found before the old value is looked at: another may have it by chance.
    best = max(map(score, spots), default=0)
    likeliest = list(
        {s.value.address if s.value else s: s for s in spots if score(s) == best}.values()
    )
    nows = {s: _figure_for(s, claim) if is_number else _phrase_for(s, claim) for s in likeliest}
    agreeing = [spot for spot in likeliest if nows[spot] is not None]
    if len(agreeing) > 1:
        return Fit(doubt=f'"{old.text}" stands in {len(agreeing)} places that it may mean.')
    if not agreeing:
        if len(likeliest) != 1 or not best or not claim.new:
            return Fit(doubt=f'"{old.phrase}" was not found where it says.')
        (spot,) = likeliest
        doubt = f'{where(spot.part)} has "{spot.reads}", not "{old.text}".'
        return Fit(_entries(pack, spot, claim.new.text), doubt)
    (spot,) = agreeing
    entries = _entries(pack, spot, nows[spot] or "")
    known = said & _context(spot)
    if is_number:
        # Six turns are not six hexes.
        around = spot.unit | (_titles(spot.part) if len(units) == 1 else set())
        is_alike = not spot.unit or all(unit & around for unit in units)
        is_meant = is_alike and bool(known or named.lines)
    else:
        is_meant = old.quoted or (spot.is_whole and bool(known or named.lines or said <= CHANGING))
    if not (is_meant and entries):
        doubt = f'{where(spot.part)} has "{spot.reads}", but the item may mean something else.'
        return Fit(entries, doubt, True)
    evident = len(known) > 2 if is_number else len(old.text.split()) > 2
    return Fit(
        entries, _doubt(spot, claim, named, exact=old.quoted and not is_number), True, evident
    )


def _units(claim: Claim) -> list[set[str]]:
    """The words that follow each figure."""
    following = re.findall(r"… +([\w ]+)", re.sub(r"\b(?:rather|instead|to)\b", ",", claim.where))
    units = [value.unit for value in (claim.old, claim.new) if value]
    return [own for words in (*units, *following) if (own := _unit(words))]


def _unit(following: str) -> set[str]:
    """What a figure counts: up to two words after it, as far as a little word or a stop."""
    words = re.split(r"[.,;:]", following)[0].replace("*", "").split()[:2]
    return set(stems(" ".join(takewhile(stems, words))))


def _is_in(part: Part, named: Named) -> bool:
    """A cell outside the row or the column that is named cannot be meant."""
    if not isinstance(cell := part.key, Cell):
        return True
    spans = {
        "rows": range(cell.row, cell.row + cell.rows),
        "columns": range(cell.column, cell.column + cell.columns),
    }
    return all(set(lines) & set(spans[way]) for way, lines in named.lines.items())


def _figures(part: Part) -> Iterator[_Spot]:
    is_name = part.role in (Role.CODE, Role.LABEL, Role.HEADER) and not is_figure(part.text)
    if is_name or part.key == "ref" or part.address[1:] == ("title",):
        return
    values = named_values(part) if part.role is Role.PROSE else {}
    for match in _FIGURE.finditer(part.text):
        is_marker = re.search(r"(?:^|\n) *$", part.text[: match.start()]) and re.match(
            r"[.)] ", part.text[match.end() :]
        )
        if not is_marker and (not match[1] or match[1] in values):
            yield _Spot(part, *match.span(), values.get(match[1]))


def _phrases(part: Part, words: str) -> Iterator[_Spot]:
    """A quotation's first letter may have changed its case."""
    if same(part.text, words):
        yield _Spot(part, 0, len(part.text))
        return
    other = words[:1].swapcase() + words[1:] if words[1:2].islower() else words
    for mention in mentions([part], words) or mentions([part], other):
        yield _Spot(part, mention.start, mention.start + len(mention.typed))


def _figure_for(spot: _Spot, claim: Claim) -> str | None:
    """The new figure as the card would write it, if the card has the old one here."""
    if not (claim.old and claim.new and is_figure(claim.old.text) and is_figure(claim.new.text)):
        return None
    read = [figures(text, "en") for text in (spot.reads, claim.old.text, claim.new.text)]
    if any(len(own) != 1 for own in read):
        return None
    (ours,), (old,), (new,) = read
    words = f"{claim.where} {claim.old.unit} {claim.new.unit}".lower()
    if not {old[0], new[0]} & set("+-") and ours[0] in "+-":
        # The item has its sign in words: "subtract 2", or "2 columns left".
        down = says(words, "minus", "en") or "left" in words
        up = says(words, "plus", "en") or "right" in words
        if down and up:
            return None
        old, new = (("-" if down else "+") + figure for figure in (old, new))
    if ours.lstrip("+") != old.lstrip("+"):
        return None
    if spot.reads.isalpha() and claim.new.text.isalpha():
        return claim.new.text.title() if spot.reads.istitle() else claim.new.text.lower()
    return f"+{new}" if ours[0] == "+" and new[0].isdigit() and new != "0" else new


def _phrase_for(spot: _Spot, claim: Claim) -> str:
    new = claim.new.text if claim.new else ""
    if claim.old and spot.reads[:1] == claim.old.text[:1].swapcase() and new[1:2].islower():
        return (new[0].upper() if spot.reads[0].isupper() else new[0].lower()) + new[1:]
    return new


def _entries(pack: Pack, spot: _Spot, now: str) -> tuple[Entry, ...]:
    """None, if the change would reach into another block or cannot be written."""
    part, text = spot.part, spot.part.text
    for name in PLACEHOLDER.finditer(text, spot.start, spot.end):
        value = named_values(part).get(name[1])
        head = _printed(part, text[spot.start : name.start()])
        tail = _printed(part, text[name.end() : spot.end])
        if value and (new := re.fullmatch(rf"{re.escape(head)}(\S+){re.escape(tail)}", now)):
            is_own = all(use.address[0] == part.address[0] for use in uses_of(value))
            return ({"at": list(value.address), "was": str(value.text), "now": new[1]},) * is_own
    if part.role is not Role.PROSE:
        whole = " ".join((text[: spot.start] + now + text[spot.end :]).split())
        change = {"now": whole} if whole else {"remove": True}
        return ({"at": list(part.address), "was": str(text), **change},)
    # The words after it, or else before it, tell it from others like it.
    start, end = spot.start, spot.end
    while [m.start() for m in phrase(text[start:end]).finditer(text)] != [start]:
        if more := re.compile(r"\W*\w+").match(text, end):
            end = more.end()
        elif more := re.search(r"\w+\W*$", text[:start]):
            start = more.start()
        else:
            return ()
    was = text[start:end]
    if PLACEHOLDER.search(spot.reads) and now:
        was = _printed(part, was)
    now = text[start : spot.start] + now + text[spot.end : end]
    try:
        change = {"now": now} if now else {"remove": True}
        return (filled_in(pack, {"at": list(part.address), "was": was, **change}),)
    except AidgenError:
        return ()


def _printed(part: Part, typed: str) -> str:
    values = named_values(part) if "{" in typed and part.role is Role.PROSE else {}
    return fill_values(typed, {Text(name): value.text for name, value in values.items()})


# What the card says around a spot, and what the item says beyond that


def _context(spot: _Spot, stops: str = ".") -> set[str]:
    """The words of its sentence, and those that its row, its modifier or its step is known by."""
    part, text = spot.part, spot.part.text
    stop = rf"(?<=\w\w|.[)}}*])[{stops}]\s|\n\s*(?:\n|- |\d+\. )"
    words = [re.split(stop, text[: spot.start])[-1], re.split(stop, text[spot.end :])[0]]
    words = [PLACEHOLDER.sub(" ", own) for own in words]
    if isinstance(cell := part.key, Cell) and (table := _table(part)):
        row = table.grid.rows[cell.row]
        words += [own.text for own in (row if cell.column == 0 else row[:1]) if own is not cell]
        words += [line[cell.column].text for line in table.grid.rows[: table.header]]
        words += re.findall(r"^\*\*(.+?)\*\*", text)
    elif part.parent and isinstance(part.parent.value, dict) and not isinstance(part.key, KeyOf):
        words.append(part.key)
    elif part.parent and isinstance(part.parent.value, Node) and len(part.address) > 2:
        others = (p for p in children(part.parent) if p.key != part.key)
        words += [p.text for p in others if p.role in (Role.WORDS, Role.PROSE) or p.key == "id"]
        words += [part.key] if part.role is Role.FIGURE else []
    return set(stems(" ".join(words)))


def _table(part: Part) -> Table | None:
    block = part.nearest(Block)
    return table_of(block.value) if block else None


def _headers(part: Part) -> set[str]:
    table = _table(part)
    rows = table.grid.rows[: table.header] if table else ()
    return {stem for row in rows for cell in row for stem in stems(cell.text)}


def _titles(part: Part) -> set[str]:
    block = part.nearest(Block)
    assert block is not None
    return {*stems(f"{block.value.title} {block.value.caption or ''}"), *_headers(part)}


def _doubt(
    spot: _Spot, claim: Claim, named: Named, *, exact: bool, also: Sequence[Part] = ()
) -> str | None:
    """What the item says that the change would not: a condition, another figure, another thing.

    Each of its words must be the card's, or usual in errata. Where the place is `exact` already,
    that is asked only of the words that could narrow the change.
    """
    if named.wider and isinstance(spot.part.key, Cell):
        return f'the card has one result for all of "{named.wider}".'
    if _is_run_on(spot, claim):
        return "it is not plain where its new words end."
    around = {stem for part in also for stem in _context(_Spot(part, 0, 0))}
    known = (
        _context(spot)
        | {*stems(spot.reads), *stems(re.sub(r"\d", " ", spot.reads))}
        | around
        | _titles(spot.part)
        | _USUAL
    )
    said = re.sub(r"(?i)\b(?:page|pg?\.?|item|line|note) ?\d+", " ", in_digits(claim.where))
    known |= set(stems(in_digits(" ".join(known))))
    used = named.used if isinstance(spot.part.key, Cell) else []
    for figure in LABEL.findall(said):
        if figure not in used and not set(stems(figure)) <= known:
            return f'nothing there answers to its "{figure}".'
    said = LABEL.sub(" ", said)
    telling = [value.unit for value in (claim.old, claim.new) if value]
    telling += re.findall(_NARROWING, said) if exact else said.split()
    if exact and isinstance(spot.part.key, Cell):
        # The word before a row's name may make it another's, as "light" does to "woods".
        label = set(stems(spot.part.address[1]))
        telling += [" ".join(two) for two in pairwise(said.split()) if label & {*stems(two[1])}]
    for words in telling:
        is_new = re.search(_CONDITION, words) and not re.search(_CONDITION, spot.part.text)
        if is_new or not set(stems(words)) <= known:
            return f'the card does not say "{" ".join(words.split()).strip(",.:")}" there.'
    return None


def _is_run_on(spot: _Spot, claim: Claim) -> bool:
    """Without quotes, new words that outnumber the old are trusted only if the table has them."""
    old, new, table = claim.old, claim.new, _table(spot.part)
    if not (old and new) or new.quoted or len(new.text.split()) <= len(old.text.split()):
        return False
    coded = _coded(table.block, new.text) if table else None
    return not (table and any(cell.text == coded for cell in table.grid.cells()))


def where(part: Part) -> str:
    """A part within its block, for a message."""
    at = part.address[1:]
    if isinstance(part.key, Cell) and len(at) == 2:
        return f"row {at[0]}, column {at[1]}"
    return "its " + "/".join(at)


def already(pack: Pack, block: Block, claim: Claim, context: Sequence[str]) -> Fit | None:
    """The fit of the claim turned round, if the card plainly has its new value."""
    if claim.new is None:
        return None
    old = claim.old if claim.old and claim.stated else Value(claim.new.text)
    found = fit(pack, block, replace(claim, old=claim.new, new=old, stated=True), context)
    return found if found.agrees and not found.doubt else None
