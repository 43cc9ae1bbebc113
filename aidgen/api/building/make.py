"""Carrying out one order: its options as settings, and all the files that the pack prints as."""

from collections.abc import Iterator
from dataclasses import replace

from aidgen.api.building.order import Made, Order, Product
from aidgen.api.load import opened
from aidgen.files.paths import file_name
from aidgen.files.reading import noting_reads
from aidgen.findings import AidgenError, check_choice, counted, error, raise_errors, suggest
from aidgen.model.base import parse_count
from aidgen.model.pack import Pack, Sheet
from aidgen.notation import NotationError
from aidgen.notation.lengths import MM, parse_length
from aidgen.sheet.one_side import one_side
from aidgen.sheet.output.pdf import library_paths, where_loaded
from aidgen.sheet.paper import parse_paper
from aidgen.sheet.press import Printed, pictures, print_deck, print_sheet
from aidgen.sheet.settings import NOTES, THEMES, Settings

FORMATS = ("pdf", "png", "html")
WHOLE = "read back whole"
LEAST_BODY = 30 * MM
MOST_BLEED = 25 * MM


def make(order: Order) -> Made:
    settings = _settings(order)
    with noting_reads() as inputs:
        pack = opened(
            order.pack,
            edition=order.edition,
            lang=order.lang,
            house_rules=order.house_rules,
            until=order.until,
        )
        raise_errors(pack.warnings, strict=order.strict)
        pack = pack if order.side is None else one_side(pack, order.side)
        settings = replace(settings, theme=order.theme or str(pack.front.theme))
        if order.format == "html":
            from aidgen.sheet.web import web_page

            pages = tuple(
                Product(f"{stem}.html", web_page(pack, sheet, settings, order.fonts), WHOLE)
                for stem, sheet in _sheets(pack, settings)
            )
            return Made(pages, pack.warnings, inputs)
        printed = list(_printed(pack, settings, order))
    remarks = tuple(dict.fromkeys(found for _, done in printed for found in done.warnings))
    raise_errors(remarks, strict=order.strict)
    products = tuple(file for stem, done in printed for file in _files(stem, done, order))
    return Made(products, (*pack.warnings, *remarks), inputs, tuple(where_loaded(library_paths)))


def _sheets(pack: Pack, settings: Settings) -> Iterator[tuple[str, Sheet]]:
    for number, sheet in enumerate(pack.sheets()):
        yield _stem(pack, settings, sheet.id if number else None), sheet


def _printed(pack: Pack, settings: Settings, order: Order) -> Iterator[tuple[str, Printed]]:
    for stem, sheet in _sheets(pack, settings):
        yield stem, print_sheet(pack, sheet, settings, order.fonts)
    for block in pack.blocks if order.decks else ():
        if any(parse_count(card.count) for card in block.cards):
            stem = _stem(pack, settings, f"{block.id}-cards", cards=True)
            yield stem, print_deck(pack, block, settings, order.fonts)


def _files(stem: str, done: Printed, order: Order) -> list[Product]:
    if order.format == "png":
        pages = enumerate(pictures(done.pdf, order.dpi), 1)
        return [Product(f"{stem}-{n}.png", png, f"{order.dpi} dpi") for n, png in pages]
    summary = f"{counted(done.pages, 'side')}, {round(done.size, 1):g} pt type, {WHOLE}"
    return [Product(f"{stem}.pdf", done.pdf, summary, done.blocks, done.looks)]


def _stem(pack: Pack, settings: Settings, part: str | None, *, cards: bool = False) -> str:
    """Each variant has a name of its own, so that it never replaces the main sheet."""
    paper = settings.paper
    layout = [
        pack.side and "-".join(pack.side.lower().split()),
        "landscape" if paper.width > paper.height else None,
        "odds" if settings.odds else None,
        f"{settings.copies}-up" if settings.copies > 1 else None,
        "booklet" if settings.booklet else None,
    ]
    return file_name(
        *(pack.id, pack.language, paper.name, part, pack.variant),
        None if settings.theme == pack.front.theme else settings.theme,
        *(() if cards else layout),
        None if settings.bleed is None else "bleed",
    )


def _refusal(message: str, mend: str) -> AidgenError:
    return AidgenError(error("option", message, mend=mend))


def _settings(order: Order) -> Settings:
    check_choice("format", order.format, FORMATS)
    paged = order.copies > 1 or order.booklet or order.bleed is not None or order.pages
    if order.format == "html" and paged:
        raise _refusal("a web page has no pages to count or impose.", "Use --format pdf for that.")
    if order.dpi < 10:
        raise _refusal(f"a picture cannot have {order.dpi} dpi.", "Give 10 or more.")
    try:
        paper, margin = parse_paper(order.paper), parse_length(order.margin)
        bleed = None if order.bleed is None else parse_length(order.bleed)
    except NotationError as fault:
        raise _refusal(str(fault), fault.mend) from None
    least = (14 if order.theme == "large" else 8) if order.min_size is None else order.min_size
    settings = Settings(
        paper.turned() if order.landscape else paper,
        margin,
        theme=order.theme or "classic",
        pages=order.pages,
        min_size=least,
        marks=order.marks,
        notes=order.notes,
        templates=order.templates and order.templates.absolute(),
        odds=order.odds,
        copies=order.copies,
        booklet=order.booklet,
        bleed=bleed,
    )
    if order.notes not in NOTES:
        raise _refusal(f'notes cannot be "{order.notes}".', suggest(order.notes, NOTES))
    check_choice("theme", settings.theme, THEMES)
    if order.copies not in (1, 2, 4) or (order.booklet and order.copies > 1):
        message = "a leaf holds 1, 2 or 4 copies, or a booklet's pages."
        raise _refusal(message, "Choose one of those.")
    if min(settings.width, settings.height) < LEAST_BODY:
        raise _refusal("the margins leave no room on the page.", "Use a smaller --margin.")
    if not 4 <= least <= 72:
        raise _refusal(f"type cannot be {least:g} pt.", "Give a --min-size from 4 to 72.")
    if order.pages is not None and order.pages < 1:
        raise _refusal(f"a sheet cannot have {order.pages} pages.", "Give 1 or more.")
    if bleed and bleed > MOST_BLEED:
        raise _refusal(f'a bleed of "{order.bleed}" is too wide.', "Print shops ask for about 3mm.")
    if settings.templates and not settings.templates.is_dir():
        raise _refusal(f'there is no folder "{settings.templates}".', "Give --templates a folder.")
    return settings
