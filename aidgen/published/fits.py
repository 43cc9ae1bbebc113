"""Where in a block a claim falls, whether its old value stands there, and what leaves a doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from aidgen.compare.texts import figures, same
from aidgen.errata.addresses import parts_at
from aidgen.errata.draft import Entry
from aidgen.errata.lines import Way
from aidgen.model.block import Block
from aidgen.model.grid import Cell
from aidgen.model.pack import Pack
from aidgen.model.slots import Part, texts
from aidgen.model.table import Table, table_of
from aidgen.notation import plain
from aidgen.notation.vocabulary import says
from aidgen.published.claims import Claim, Value, is_figure
from aidgen.published.labels import LABEL, Named, in_digits, lines_named
from aidgen.published.names import stems
from aidgen.published.spots import (
    Spot,
    changing,
    figures_in,
    phrases_in,
    table_around,
    unit_of,
    where,
    words_around,
    words_over,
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


def fit(pack: Pack, block: Block, claim: Claim, context: Sequence[str]) -> Fit:
    """`context` is what came before the claim, nearest first, which may name its row or column."""
    table = table_of(block)
    named = lines_named(table, [claim.where, *context]) if table else Named()
    (own,) = parts_at(pack, (block.id,))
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
    default = table.block.columns.default
    usual = [c for c in results if len(results) == 1 or table.column_names[c] == default]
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
            old = claim.old if claim.stated else None
            other = f'not "{old.phrase}"' if old else "and the item gives no old value"
            doubts.append(f'{where(part)} reads "{part.text}", {other}.')
            now = claim.new.phrase if claim.new else ""
        entries.append({"at": list(part.address), "was": str(part.text), "now": now})
        doubts.append(_doubt(Spot(part, 0, len(part.text)), claim, named, exact=True, also=cells))
    evident = not any(LABEL.fullmatch(part.address[1]) for part in cells) and table.grid.width > 2
    return Fit(tuple(entries), next(filter(None, doubts), None), agrees, evident)


def _rewritten(block: Block, part: Part, claim: Claim) -> str | None:
    """The cell's new text, if the old value is the cell or its one figure."""
    old, new = claim.old, claim.new
    if old is None or new is None:
        return None
    text, codes = part.text, tuple(block.legend)
    spots = list(figures_in(part))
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
    spots = [s for p in parts for s in (figures_in(p) if is_number else phrases_in(p, old.text))]
    if not (spots or is_number) and claim.new and in_digits(old.text) != old.text:
        both = (replace(value, text=in_digits(value.text)) for value in (old, claim.new))
        return _fit_words(pack, parts, replace(claim, old=next(both), new=next(both)), named)
    said = set(stems(f"{claim.where} {old.unit}"))
    said |= {"max"} if says(claim.where, "at most", "en") else set()
    units = _units(claim)

    def score(spot: Spot) -> int:
        near = words_around(spot, stops=".;")
        return len(said & words_around(spot)) + len(said & near) + any(u & spot.unit for u in units)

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
        return Fit(changing(pack, spot, claim.new.text), doubt)
    (spot,) = agreeing
    entries = changing(pack, spot, nows[spot] or "")
    known = said & words_around(spot)
    if is_number:
        # Six turns are not six hexes.
        around = spot.unit | (words_over(spot.part) if len(units) == 1 else set())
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
    return [own for words in (*units, *following) if (own := unit_of(words))]


def _is_in(part: Part, named: Named) -> bool:
    """A cell outside the row or the column that is named cannot be meant."""
    if not isinstance(cell := part.key, Cell):
        return True
    spans = {
        "rows": range(cell.row, cell.row + cell.rows),
        "columns": range(cell.column, cell.column + cell.columns),
    }
    return all(set(lines) & set(spans[way]) for way, lines in named.lines.items())


def _figure_for(spot: Spot, claim: Claim) -> str | None:
    """The new figure as the card would write it, if the card has the old one here."""
    if not (claim.old and claim.new and is_figure(claim.old.text) and is_figure(claim.new.text)):
        return None
    # A named value may have its sign in the prose: "+{cost} MP".
    sign = re.search(r"(?:(?<!\w)[-+−])?$", spot.part.text[: spot.start])
    outside = plain(sign[0]) if sign and spot.value else ""
    read = [figures(text, "en") for text in (outside + spot.reads, claim.old.text, claim.new.text)]
    if any(len(own) != 1 for own in read):
        return None
    (ours,), (old,), (new,) = read
    words = f"{claim.where} {claim.old.unit} {claim.new.unit}".lower()
    if {"left", "right"} <= {*stems(words), *stems(spot.part.text)}:
        return None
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
    new = f"+{new}" if ours[0] == "+" and new[0].isdigit() and new != "0" else new
    if outside:
        return new[1:] if new[0] == outside else None
    return new if ours[0] in "+-" else new.lstrip("+")


def _phrase_for(spot: Spot, claim: Claim) -> str:
    new = claim.new.text if claim.new else ""
    if claim.old and spot.reads[:1] == claim.old.text[:1].swapcase() and new[1:2].islower():
        return (new[0].upper() if spot.reads[0].isupper() else new[0].lower()) + new[1:]
    return new


# What the item says beyond the change


def _doubt(
    spot: Spot, claim: Claim, named: Named, *, exact: bool, also: Sequence[Part] = ()
) -> str | None:
    """What the item says that the change would not: a condition, another figure, another thing.

    Each of its words must be the card's, or usual in errata. Where the place is `exact` already,
    that is asked only of the words that could narrow the change.
    """
    if named.wider and isinstance(spot.part.key, Cell):
        return f'the card has one result for all of "{named.wider}".'
    if isinstance(cell := spot.part.key, Cell):
        spans: dict[Way, int] = {"rows": cell.rows, "columns": cell.columns}
        if any(len(lines) < spans[way] for way, lines in named.lines.items()):
            return f'"{cell.text}" is one merged cell, which covers more than it names.'
    comparing = set(stems("more less fewer")) - set(stems(spot.part.text))
    if any(unit & comparing for unit in _units(claim)):
        return "its figure may be a difference, and not the new value."
    if _is_run_on(spot, claim):
        return "it is not plain where its new words end."
    around = {stem for part in also for stem in words_around(Spot(part, 0, 0))}
    known = (
        words_around(spot)
        | {*stems(spot.reads), *stems(re.sub(r"\d", " ", spot.reads))}
        | around
        | words_over(spot.part)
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


def _is_run_on(spot: Spot, claim: Claim) -> bool:
    """Without quotes, new words that outnumber the old are trusted only if the table has them."""
    old, new, table = claim.old, claim.new, table_around(spot.part)
    if not (old and new) or new.quoted or len(new.text.split()) <= len(old.text.split()):
        return False
    coded = _coded(table.block, new.text) if table else None
    return not (table and any(cell.text == coded for cell in table.grid.cells()))


def already(pack: Pack, block: Block, claim: Claim, context: Sequence[str]) -> Fit | None:
    """The fit of the claim turned round, if the card plainly has its new value."""
    if claim.new is None:
        return None
    old = claim.old if claim.old and claim.stated else Value(claim.new.text)
    found = fit(pack, block, replace(claim, old=claim.new, new=old, stated=True), context)
    return found if found.agrees and not found.doubt else None
