"""Where in a block a claim falls, whether its old value stands there, and what leaves a doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aidgen.compare.texts import figures, same
from aidgen.errata.addresses import parts_at, table_around
from aidgen.errata.draft import Entry
from aidgen.errata.lines import Way
from aidgen.model.base import Role
from aidgen.model.block import Block
from aidgen.model.grid import Cell
from aidgen.model.pack import Pack
from aidgen.model.prose import CHOICE
from aidgen.model.slots import Part, worded
from aidgen.model.table import Table, table_of
from aidgen.notation.vocabulary import says
from aidgen.published.accounting import left_out, unexplained
from aidgen.published.claims import Claim, Value, is_code, is_figure
from aidgen.published.labels import LABEL, Named, in_digits, lines_named
from aidgen.published.names import stems
from aidgen.published.spots import (
    Spot,
    changing,
    figures_in,
    phrases_in,
    texts_around,
    unit_of,
    where,
)

# What a list says to do with a value, which is never the value itself.
_INSTRUCTION = re.compile(
    r"(?i)[(\[<]|\W*(?:delet|remov|omit|strik|ignor|insert|add(?:ed)?\b|replac|chang|unchang|swap"
    r"|should|see\b|same\b|correct|blank|empty|nothing|n/a|tb[acd]\b|ok\b)"
)


@dataclass(frozen=True)
class Fit:
    """How a claim fits a block. `entries` are what it comes to, or would if there were no `doubt`.

    An `evident` fit needs no name for its block. A rough one has only a few words in common with
    another figure of the prose, which is too little to offer.
    """

    entries: tuple[Entry, ...] = ()
    doubt: str | None = None
    agrees: bool = False
    evident: bool = False
    is_rough: bool = False


def fit(pack: Pack, block: Block, claim: Claim, context: Sequence[str]) -> Fit:
    """`context` is what came before the claim, nearest first, which may name its row or column."""
    table = table_of(block)
    named = lines_named(table, [claim.where, *context]) if table else Named()
    (own,) = parts_at(pack, (block.id,))
    parts = [part for part in worded(own) if part.address[1] != "values"]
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
    rows = named.lines.get("rows", list(table.body) if len(table.body) == 1 else [])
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
    spots = [_figure_or_all(part) for part in cells]
    doubts += [_doubt(spot, claim, named, spots) for spot in spots]
    evident = not any(LABEL.fullmatch(part.address[1]) for part in cells) and table.grid.width > 2
    return Fit(tuple(entries), next(filter(None, doubts), None), agrees, evident)


def _figure_or_all(part: Part) -> Spot:
    spots = list(figures_in(part))
    return spots[0] if len(spots) == 1 else Spot(part, 0, len(part.text))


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
    shared = {spot: said & set(stems(" ".join(texts_around(spot, claim.said)))) for spot in spots}
    # The place is found before the old value is looked at, since another may have it by chance.
    alike = _alike(spots, claim) if is_number else spots
    fitting = [spot for spot in alike if not unexplained([spot], claim, _used(spot, named))]
    best = max((len(shared[spot]) for spot in alike), default=0)
    likeliest = fitting or [spot for spot in alike if len(shared[spot]) == best]
    places = list({spot.value.address if spot.value else spot: spot for spot in likeliest}.values())
    nows = {s: _figure_for(s, claim) if is_number else _phrase_for(s, claim) for s in places}
    agreeing = [spot for spot in places if nows[spot] is not None]
    if len(agreeing) > 1:
        return Fit(doubt=f'"{old.text}" stands in {len(agreeing)} places that it may mean.')
    if not agreeing:
        if len(places) != 1 or not best or not claim.new:
            return Fit(doubt=f'"{old.phrase}" was not found where it says.')
        (spot,) = places
        other = f'{where(spot.part)} has "{spot.reads}", not "{old.text}".'
        is_rough = not fitting and spot.part.role is Role.PROSE
        return Fit(changing(pack, spot, claim.new.text), other, is_rough=is_rough)
    (spot,) = agreeing
    entries = changing(pack, spot, nows[spot] or "")
    if doubt := _doubt(spot, claim, named, [spot]):
        return Fit(entries, doubt, True)
    is_named = "rows" in named.lines or (bool(shared[spot]) and not spot.is_bare)
    is_meant = is_named if is_number else old.quoted or spot.is_whole
    uses = (other for other in spots if spot.value and other.value == spot.value)
    if len(places) > 1 or not (is_meant and entries and all(use in fitting for use in uses)):
        doubt = f'{where(spot.part)} has "{spot.reads}", but the item may mean something else.'
    evident = len(shared[spot]) > 2 if is_number else len(old.text.split()) > 2
    return Fit(entries, doubt, True, evident)


def _alike(spots: Sequence[Spot], claim: Claim) -> list[Spot]:
    """The figures of the item's kind: six turns are not six hexes, and a count has no sign."""
    values = [value for value in (claim.old, claim.new) if value]
    following = (unit_of(words) for words in re.findall(r"… +([\w ]+)", claim.where))
    units = list(filter(None, [*(unit_of(value.unit) for value in values), *following]))
    is_signed = all(value.text[0] in "+-" for value in values)
    is_limit = says(claim.said, "at most", "en") or "limit" in stems(claim.said)
    kept = [s for s in spots if (s.sign or not is_signed) and (s.part.key != "max" or is_limit)]
    return [spot for spot in kept if not spot.unit or all(unit & spot.unit for unit in units)]


def _used(spot: Spot, named: Named) -> list[str]:
    return named.used if isinstance(spot.part.key, Cell) else []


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
    outside = spot.sign if spot.reads[:1].isalnum() else ""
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


def _doubt(spot: Spot, claim: Claim, named: Named, spots: Sequence[Spot]) -> str | None:
    """What the item says that a change of these spots would not, or the other way round."""
    if isinstance(cell := spot.part.key, Cell):
        spans: dict[Way, int] = {"rows": cell.rows, "columns": cell.columns}
        if named.wider:
            return f'the card has one entry for all of "{named.wider}".'
        if any(len(lines) < spans[way] for way, lines in named.lines.items()):
            return f'"{cell.text}" is one merged cell, which covers more than it names.'
    if word := unexplained(spots, claim, _used(spot, named)):
        return f'nothing there answers to its "{word}".'
    is_quoted = claim.old and claim.old.quoted and not is_code(claim.old.text)
    if not is_quoted and (words := left_out(spot, claim)):
        return f'the card says "{words.strip()}" there, and the item does not.'
    if claim.new is None:
        return None if spot.part.role is Role.PROSE else "it is not plain how much is to go."
    if _changes_number(spot, claim):
        return "the word after the figure must change with it."
    return None if _is_a_value(spot, claim) else f'"{claim.new.text}" may not be meant to print.'


def _changes_number(spot: Spot, claim: Claim) -> bool:
    """As a change of "1 step" to "2 step" would."""
    values = [in_digits(value.text) for value in (claim.old, claim.new) if value]
    noun = re.match(r" ([a-z]{3,}\b(?!\.\s[a-z]))", spot.sentence[1])
    is_counted = noun and stems(noun[1]) and not CHOICE.search(spot.part.text)
    return bool(is_counted) and "1" in values and all(map(is_figure, values))


def _is_a_value(spot: Spot, claim: Claim) -> bool:
    """Whether the new words are of the old ones' kind, and no remark such as "should be red"."""
    old, new, table = claim.old, claim.new, table_around(spot.part)
    assert new is not None
    if old is None or (is_figure(old.text) and is_figure(new.text)):
        return True
    codes = [old.text]
    if table and isinstance(cell := spot.part.key, Cell):
        is_uniform = table.block.columns.kind != "label"
        cells = (own for own in table.grid.cells() if is_uniform or own.column == cell.column)
        codes += [*(own.text for own in cells), *table.block.legend]
    shapes = {re.sub(r"\d+", "#", code) for code in codes}
    if re.sub(r"\d+", "#", _coded(table.block, new.text) if table else new.text) in shapes:
        return True
    if is_code(old.text) and not re.search(r"[a-z]{3}", old.text):
        return False
    if _INSTRUCTION.match(new.text) and not _INSTRUCTION.match(old.text):
        return False
    is_name = new.text.istitle() and len(new.text.split()) <= len(old.text.split())
    return new.quoted or (is_name and old.text.istitle())


def already(pack: Pack, block: Block, claim: Claim, context: Sequence[str]) -> Fit | None:
    """The fit of the claim turned round, if the card plainly has its new value."""
    if claim.new is None:
        return None
    old = claim.old if claim.old and claim.stated else Value(claim.new.text)
    found = fit(pack, block, replace(claim, old=claim.new, new=old, stated=True), context)
    return found if found.agrees and not found.doubt else None
