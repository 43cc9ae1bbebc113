"""A list's document, split into items, each with the headings and the date that it stands under."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from aidgen.intake.document import ABOVE, GUESSED, LEFT, Heading, Part, Table, Where
from aidgen.intake.markup import BULLETS, STRUCK, literal
from aidgen.notation import NotationError, plain
from aidgen.notation.dates import MONTH_NUMBERS, parse_date
from aidgen.notation.sentences import ends_short
from aidgen.published.claims import claim_of, is_code, masked

_MONTH = "|".join(
    [r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?", *MONTH_NUMBERS]
)
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_DATE = (
    rf"\b(?:(?:{_DAY}[ -](?:of |de )?)?(?:{_MONTH}),?[ -](?:{_DAY},? |de )?\d{{4}}"
    # With a year of two digits, from the 1930s to the 1950s is likelier the battle's.
    rf"|\d\d?[ -](?:{_MONTH})[ -][0-26-9]\d"
    r"|\d\d?[-/.]\d\d?[-/.]\d{4}|\d{4}-\d\d(?:-\d\d)?|\d{4}年\d\d?月(?:\d\d?日)?)\b"
)
_FIRST_YEAR = 1950  # an earlier date is the battle's
_DATING = r"(?:as of|added|new|updated?|revised|dated?|posted|last|on|in|of)"
_DATED = rf"(?:\b{_DATING}:? )*{_DATE}"
_TITLE = re.compile(
    r"\b(?:erratas?|erratum|corrigenda|corrections|addenda|faq|known issues|correcciones"
    r"|korrekturen|correzioni|исправления|опечатки)\b|正誤表|エラッタ|勘[误誤]",
    re.IGNORECASE,
)
_STOP = r'[.?!。？！]["”)」]?$'
_MAIL = re.compile(r"(?:From|To|Date|Sent|Newsgroups): ")
_SUBJECT = "Subject: "
_MARKER = re.compile(
    rf"(?:[-*+{BULLETS}]|#?([A-PR-Z]?\d{{1,3}}|[a-z])[.)]|\((\d{{1,2}}|[a-z])\)|#(\d+)) +|・"
)
RULE = r"[A-Z]?\d{1,2}(?:\.\d{1,3})+[a-z]?"
KIND = r"(?i:correction|clarification|change|addition|omission|deletion|errata|erratum|error|typo)"
NUMBERING = r"^(?:[A-Z]|[IVX]+|\d+)[.)] "  # of a heading
_QUESTION = r"(?:Q\d*|Question)[:.)] "
_ANSWER = re.compile(r"(?:A\d*|Ans|Answer)[:.)] ")
_BEGINS = (
    rf"{_QUESTION}|[\[(]{RULE}[\])] |{RULE} [A-Z]|(?:{RULE} )?(?:[A-Z][\w-]* ){{0,4}}\({KIND}\)"
)
_COLUMNS = {
    "now": r"now|new\b.*|should .*|correct(?:ion|ed)?\b.*|read|right"
    r"|(?:change |replace )?(?:to|with)",
    "was": r"was|old\b.*|(?:as |mis)?print.*|(?:\w+ly |now |card )?(?:reads|says)|for|from|error"
    r"|wrong|incorrect.*|original.*|current.*|is|replace|change",
    "date": r"date.*|added|updated",
    "number": r"#|no\.?|nr\.?|number",
    "note": r"notes?|comments?|remarks?|reason|why",
}


@dataclass(frozen=True)
class Item:
    """`text` is without its number or bullet. `headings` run from the outermost inwards."""

    text: str
    where: Where
    number: str = ""
    headings: tuple[str, ...] = ()
    date: str | None = None
    repeat: int = 0  # how many items before it have the same words
    is_listed: bool = False  # it has a number or a bullet and is under no other, or is a row
    is_nested: bool = False  # it is indented under one that has

    @property
    def key(self) -> str:
        """The same in any format of the list, and after it was renumbered or brought up to date."""
        text = " ".join([*self.headings, self.text, *"+" * self.repeat]).casefold()
        words = re.findall(r"\w+|[^\w\s\"“”'‘’.,:;()]", text)
        return hashlib.sha256(" ".join(words).encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Listing:
    title: str
    items: tuple[Item, ...]


@dataclass
class _Paragraph:
    text: str
    where: Where
    level: float | None = None  # of a heading
    style: str = ""  # its indent and its kind of marker, if it has one
    number: str = ""
    date: str | None = None
    whole: bool = False  # a row of a table, which nothing continues


@dataclass
class _Scope:
    heading: _Paragraph
    level: float
    style: str | None = None  # of the entries that it leads in, if it ends with them


def split_list(parts: Sequence[Part]) -> Listing:
    """The items, oldest first. All else is the title, a heading of theirs, or a page's number."""
    paragraphs = _joined([one for part in parts for one in _paragraphs(part)])
    front = _front(paragraphs)
    lines = [one.text for one in paragraphs[:front]]
    # A mail's subject is the title only of a list that has none of its own.
    own = [line for line in lines if not line.startswith(_SUBJECT)]
    lines = own if any(map(_TITLE.search, own)) else [x.removeprefix(_SUBJECT) for x in lines]
    named = (line for line in lines if _TITLE.search(line) or not _date_in(line))
    title = " ".join(filter(None, (_undated(line) for line in named if not _MAIL.match(line))))
    # A list may also date itself in its opening words, or in its last line.
    ends = " ".join(one.text for one in (*paragraphs[front:][:1], *paragraphs[-1:]))
    stated = re.findall(rf"(?i)\b(?:as of|updated|revised):? {_DATE}", ends)
    date = _date_in("; ".join(lines)) or _date_in("; ".join(stated))
    items, seen = [], Counter[str]()
    for item in sorted(_items(paragraphs[front:], date), key=lambda item: item.date or ""):
        items.append(replace(item, repeat=seen[item.key]))
        seen[item.key] += 1
    return Listing(title, tuple(items))


# Paragraphs


def _paragraphs(part: Part) -> Iterator[_Paragraph]:
    if isinstance(part, Table):
        if part.title:
            yield from _paragraphs(Heading(part.title, part.where, part.level))
        yield from _rows(part)
        return
    indent = re.match(r" *", part.text)
    text = _words(part.text)
    level = part.level if isinstance(part, Heading) and not claim_of(text) else None
    for piece in _pieces(text):
        marker = _MARKER.match(piece)
        number = "".join(filter(None, marker.groups())) if marker else ""
        style = re.sub(r"\d+", "1", re.sub("[a-z]", "a", marker[0].strip())) if marker else ""
        words = piece[marker.end() :] if marker else piece
        yield _Paragraph(words, part.where, level, f"{indent and indent[0]}{style}", number)


def _words(prose: str) -> str:
    """The words alone, with an arrow from what is struck out to what stands in its place."""

    def arrow(match: re.Match[str]) -> str:
        old, new = match[1].strip("*"), match[2] or match[3]
        return f"“{old}” → “{new}”" if match[2] or (is_code(old) and is_code(new)) else match[0]

    prose = re.sub(r"~~(.+?)~~", rf"{STRUCK} \1) ", prose)
    replaced = rf"{re.escape(STRUCK)} ([^()]+)\)\s*(?:\*\*(.+?)\*\*|([^\s,;]*[^\s,;.]))"
    return plain(literal(re.sub(replaced, arrow, prose)))


def _pieces(text: str) -> Iterator[str]:
    """A page or a paste may have run several items into one paragraph."""
    number = re.match(r"([A-Z]?)(\d+)([.)] )", text)
    following = f"|{number[1]}{int(number[2]) + 1}{re.escape(number[3])}" if number else ""
    begins = re.compile(rf'[.?!"] (?={_BEGINS}{following})')
    stops = begins.finditer(masked(text), number.end() if number else 0)
    cut = next((stop for stop in stops if not ends_short(text[: stop.start()])), None)
    # A heading may run into a list of its own, which counts from 1 again.
    anew = re.search(
        r'(?:^|[.?!"] )([A-Z][^.?!":]{2,60}?) (?=1([.)]) [A-Z].*[.?!"] 2\2 )', masked(text)
    )
    if anew and not (cut and cut.end() <= anew.start(1)):
        before, heading = text[: anew.start(1)].strip(), text[slice(*anew.span(1))]
        yield from filter(None, (before, heading))
        yield from _pieces(text[anew.end() :])
    elif cut:
        yield text[: cut.end() - 1]
        yield from _pieces(text[cut.end() :])
    elif text:
        yield text


def _rows(table: Table) -> Iterator[_Paragraph]:
    """A table of errata has an item in each row. Any other is one item, such as a new chart."""
    rows = [[_words(cell) for cell in row] for row in _filled_down(table)]
    roles = [_role(name) for name in rows[0]]
    if "was" in roles and "now" in roles:
        for cells, row in zip(rows[1:], table.rows[1:], strict=True):
            yield _change_row(rows[0], roles, cells, row.where)
    elif any(len(cell.split()) > 5 or claim_of(cell) for cells in rows for cell in cells):
        header = not any(re.search(r"\d", cell) or len(cell.split()) > 3 for cell in rows[0])
        for cells, row in list(zip(rows, table.rows, strict=True))[header:]:
            number = cells[0].strip("#.)") if re.fullmatch(r"#?\d+[.)]?|[-*•]", cells[0]) else ""
            named = list(map(_labelled, rows[0], cells)) if header else cells
            *place, words = [cell.rstrip(":") for cell in named[bool(number) :] if cell] or [""]
            text = ": ".join(filter(None, [", ".join(place), words]))
            yield _Paragraph(text, row.where, number=number.strip("-*•"), whole=True)
    else:
        yield _Paragraph("; ".join(" | ".join(cells) for cells in rows), table.where, whole=True)


def _filled_down(table: Table) -> Iterator[list[str]]:
    above = [""] * table.width
    for row in table.rows:
        above = [
            over if cell in (ABOVE, "″", '"') else "" if cell == LEFT else cell
            for over, cell in zip(above, row.cells, strict=True)
        ]
        yield above


def _labelled(header: str, cell: str) -> str:
    """A 5 under "Roll" is "roll 5"."""
    is_place = re.fullmatch(
        r"(?i)rows?|col(?:umn|\.)?|(?:die )?roll|die|odds|turn|page|pg?\.?", header
    )
    return f"{header.lower()} {cell}" if cell and is_place else cell


def _role(header: str) -> str:
    name = header.lower().rstrip(":")
    return next((role for role, names in _COLUMNS.items() if re.fullmatch(names, name)), "place")


def _change_row(
    header: Sequence[str], roles: Sequence[str], cells: Sequence[str], where: Where
) -> _Paragraph:
    own = defaultdict[str, list[str]](list)
    for name, role, cell in zip(header, roles, cells, strict=True):
        if cell:
            own[role].append(_labelled(name, cell))
    was, now = (re.sub(r'^["“](.*)["”]$', r"\1", " ".join(own[role])) for role in ("was", "now"))
    change = f"“{was}” → “{now}”." if was and now else f"{was} {now}".strip()
    text = " ".join([": ".join(filter(None, [", ".join(own["place"]), change])), *own["note"]])
    date = _date_in(" ".join(own["date"]))
    return _Paragraph(text, where, number="".join(own["number"]), date=date, whole=True)


def _joined(paragraphs: Iterable[_Paragraph]) -> list[_Paragraph]:
    joined: list[_Paragraph] = []
    for one in paragraphs:
        if joined and _continues(joined[-1], one):
            joined[-1].text += f" {one.number}. {one.text}" if one.number else f" {one.text}"
            joined[-1].level = None
        elif re.search(r"\w", one.text) and not one.text.isdigit():
            joined.append(one)
    return joined


def _continues(last: _Paragraph, one: _Paragraph) -> bool:
    if re.match(_QUESTION, last.text) or last.text.endswith(("?", "？")):
        asking = (
            last.text[-1] in "?？" and not re.match(_BEGINS, one.text) and not one.style.strip()
        )
        if _ANSWER.match(one.text) or (asking and one.level is None):
            return True
    if one.number.isdigit() and re.search(r"\b(?:not|of|than|to|be|is|read)$", last.text):
        return True  # a wrapped line that begins with the last figure of its sentence
    if last.whole or one.style.strip() or re.match(rf"{_BEGINS}|{RULE}\b", one.text):
        return False
    if re.search(r"\b(?:reads?|follows|following|with|to|add|be):$", last.text):
        return True
    if one.whole or one.level is not None or last.level is not None:
        return False
    unfinished = not re.search(rf'{_STOP}|:["”)]?$', last.text) and not _is_heading(last)
    return bool(one.style and last.style.strip()) or (unfinished and not one.text[0].isupper())


# Titles, headings and dates


def _date_in(text: str) -> str | None:
    """The latest date. Of one that may have its day or its month first, only the year."""
    dates = []
    for match in re.finditer(_DATE, text, re.IGNORECASE):
        typed = re.sub(r"(?<=[^\W\d].)(?:([6-9]\d)|[0-2]\d)$", _in_full, match[0])
        date = max(re.findall(r"\d+", typed), key=len)
        with suppress(NotationError):
            date = parse_date(re.sub("[年月日]", "-", typed).rstrip("-"))
        dates += [date] if int(date[:4]) >= _FIRST_YEAR else []
    return max(dates, default=None)


def _in_full(year: re.Match[str]) -> str:
    return ("19" if year[1] else "20") + year[0]


def _undated(text: str) -> str:
    if _date_in(text):
        text = re.sub(_DATED, "", text, flags=re.IGNORECASE)
    return plain(re.sub(r"\(\W*\)|\[\W*\]", "", text)).strip(" ,:-")


def _is_heading(one: _Paragraph) -> bool:
    """A few words that are no sentence."""
    if one.level is not None:
        return True
    words = _undated(one.text).rstrip(".") if _date_in(one.text) else one.text.rstrip(":")
    is_short = len(words.split()) <= 6 and not re.search(f"{_STOP}|: |：", words)
    return is_short and not (one.whole or one.style.strip() or _states_something(words))


def _states_something(text: str) -> bool:
    """A heading or a title that was an item would be lost, so a figure among words makes one."""
    words = re.sub(rf"{RULE}|^\d+|\(.*?\)", "", _undated(text))
    is_long = len(words.split()) > 3 or len(re.findall("[ぁ-鿿]", words)) > 10
    is_told = re.search(r"(?<!\d)\d\d?(?![\d]|st|nd|rd|th)|\b(?:is|are|may|must|should)\b", words)
    return bool(claim_of(text) or (is_long and is_told))


def _front(paragraphs: Sequence[_Paragraph]) -> int:
    """How many paragraphs make the title: up to the word "errata", and the date that follows."""
    count, titled = 0, False
    for n, one in enumerate(paragraphs[:6]):
        if _MAIL.match(one.text) and n == count:
            count += 1
            continue
        is_title = bool(_TITLE.search(one.text)) and len(one.text.split()) < 16 and not titled
        is_item = _states_something if re.search(_STOP, one.text) else claim_of
        is_date = bool(_date_in(one.text)) and len(_undated(one.text).split()) < 3
        if one.whole or one.number or is_item(one.text) or not (is_title or _is_heading(one)):
            break
        if is_title or (is_date and n == count):
            count, titled = n + 1, titled or (is_title and not one.text.startswith(_SUBJECT))
    return count


def _level(heading: _Paragraph) -> float:
    """Where only their looks tell headings apart, a date outranks capitals, and those the rest."""
    if heading.level is not None and heading.level < GUESSED:
        return heading.level
    if _date_in(heading.text) and not _name(heading):
        return GUESSED - 2
    return GUESSED - heading.text.isupper()


def _name(heading: _Paragraph) -> str:
    """What a heading says of its items, other than when they were added."""
    words = _undated(heading.text)
    news = rf"(?:(?:{_TITLE.pattern}|{_DATING}|add\w+|further|items|version|v?[\d.]+)\W*)*"
    return "" if _date_in(heading.text) and re.fullmatch(news, words, re.IGNORECASE) else words


def _items(paragraphs: Sequence[_Paragraph], date: str | None) -> Iterator[Item]:
    scopes: list[_Scope] = []
    last = ""  # the style of the item before
    for one, following in zip(paragraphs, [*paragraphs[1:], None], strict=False):
        while scopes and scopes[-1].style is not None and not _is_within(one, scopes[-1].style):
            scopes.pop()
        if following and _leads_in(one, following):
            scopes.append(_Scope(one, GUESSED + 1, following.style))
            continue
        if _is_heading(one):
            level = _level(one)
            scopes = [scope for scope in scopes if scope.level < level]
            # A heading with nothing under it is more likely a short item.
            is_empty = not following or (_is_heading(following) and _level(following) <= level)
            if not (is_empty and _name(one)):
                scopes.append(_Scope(one, level))
                continue
        dates = [date, *(_date_in(scope.heading.text) for scope in scopes), one.date]
        names = filter(None, (_name(scope.heading) for scope in scopes))
        numbers = [scope.heading.number for scope in scopes if scope.style is not None]
        number = "".join([*numbers, one.number]) if one.number.isalpha() else one.number
        latest = next(filter(None, reversed(dates)), None)
        is_nested = bool(last.strip()) and _indent(one.style) > _indent(last)
        is_listed, last = one.whole or bool(one.style.strip() and not is_nested), one.style
        item = Item(one.text, one.where, number, tuple(names), latest, 0, is_listed, is_nested)
        yield _self_dated(item)


def _is_within(one: _Paragraph, style: str) -> bool:
    return one.style == style or _indent(one.style) > _indent(style)


def _indent(style: str) -> int:
    return len(style) - len(style.lstrip())


def _leads_in(one: _Paragraph, following: _Paragraph) -> bool:
    """As "2. Combat Table:" does the entries that are indented or lettered under it."""
    if not following.style.strip() or following.style == one.style or _is_heading(one):
        return False
    is_name = len(one.text.split()) <= 6 and _indent(following.style) > _indent(one.style)
    return (one.text.endswith(":") or (is_name and one.text[-1] != ".")) and not claim_of(one.text)


def _self_dated(item: Item) -> Item:
    """An item's own date is in brackets, or leads it."""
    own = re.search(rf" ?[(\[]{_DATED}[)\]]|^{_DATED} ?[-:] ", item.text, re.IGNORECASE)
    if not own or not (date := _date_in(own[0])):
        return item
    return replace(item, text=item.text.replace(own[0], "").strip(), date=date)
