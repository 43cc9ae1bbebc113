"""A deck as cut-out cards: each as often as it counts, with backs that line up in duplex."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from aidgen.findings import AidgenError, error
from aidgen.model.base import parse_count
from aidgen.model.block import Block, Card
from aidgen.model.text import Text
from aidgen.notation.lengths import MM, parse_size
from aidgen.sheet.content.paras import BOLD, HEAVY, Para, Run
from aidgen.sheet.content.writer import ICON_HEIGHT, Writer, icon
from aidgen.sheet.furniture import Fixture
from aidgen.sheet.imposition import MARK_CLEARANCE, Leaf, Spot, crop_marks, leaf
from aidgen.sheet.measure.lines import TextSetter
from aidgen.sheet.output.pdf import Rect
from aidgen.sheet.settings import Settings

MAX_CARDS = 1000
EDGE = 3 * MM  # left blank all round, so that a cut or a back that is a little off does not show
INSET = EDGE + 2.2 * MM
PAD = 5.0
STEP = 0.5
BRIEF = 90  # a text of no more characters is centred
ICON_SHARES = (0.3, 0.2, 0.12)  # of the card's height, for its icon: the most that the text allows


@dataclass(frozen=True)
class Face:
    """One side of a card, in points from its corner. `band` is the height of its colour's field."""

    fixtures: tuple[Fixture, ...]
    band: float = 0
    back: bool = False


@dataclass(frozen=True)
class Deck:
    block: Block
    writer: Writer
    setter: TextSetter
    settings: Settings
    scale: float = 1

    @property
    def size(self) -> tuple[float, float]:
        width, height = parse_size(self.block.card_size)
        return width * self.scale, height * self.scale

    def leaves(self) -> list[Leaf[Face]]:
        """The cards grow to hold their text, unless the pack sets their size for ordinary type."""
        try:
            return self._leaves()
        except AidgenError:
            if "card_size" not in self.block.model_fields_set or self.settings.min_size > 8:
                for scale in (1.25, 1.5, 2):
                    with suppress(AidgenError):
                        return replace(self, scale=scale)._leaves()
            raise

    def _leaves(self) -> list[Leaf[Face]]:
        """Fronts and backs in turn. The backs are mirrored, for paper turned on its long edge."""
        width, height = sorted((self.settings.paper.width, self.settings.paper.height))
        card_width, card_height = self.size
        across = int((width - 2 * self.settings.margin) // card_width)
        down = int((height - 2 * self.settings.margin) // card_height)
        if not across * down:
            raise self._refusal("are larger than the paper", "Use a larger --paper")
        faces, back, leaves = list(self._fronts()), self._back(), list[Leaf[Face]]()
        xs = [(width - across * card_width) / 2 + n * card_width for n in range(across + 1)]
        ys = [(height - down * card_height) / 2 + n * card_height for n in range(down + 1)]
        for start in range(0, len(faces), across * down):
            own = faces[start : start + across * down]
            rows = ys[: -(-len(own) // across) + 1]
            marks = list(
                crop_marks(Rect(xs[0], rows[0], xs[-1], rows[-1]), xs, rows, MARK_CLEARANCE)
            )
            fronts, backs = [], []
            for index, face in enumerate(own):
                row, column = divmod(index, across)
                mirrored = across - 1 - column
                fronts.append(Spot(face, Rect(xs[column], ys[row], xs[column + 1], ys[row + 1])))
                backs.append(Spot(back, Rect(xs[mirrored], ys[row], xs[mirrored + 1], ys[row + 1])))
            leaves += (
                leaf(width, height, side, marks, self.settings.bleed) for side in (fronts, backs)
            )
        return leaves

    def _fronts(self) -> Iterator[Face]:
        counts = [parse_count(card.count) for card in self.block.cards]
        if sum(counts) > MAX_CARDS:
            raise self._refusal(f"are more than {MAX_CARDS}", "Divide the deck")
        for size in self._sizes():
            # The titles are of one size throughout the deck. A short text may be set larger.
            if all(self._front(card, 1, 1, size) for card in self.block.cards):
                for card, count in zip(self.block.cards, counts, strict=True):
                    faces = (self._front(card, n + 1, count, size) for n in range(count))
                    yield from filter(None, faces)
                return
        full = next(c for c in self.block.cards if not self._front(c, 1, 1, self.settings.min_size))
        message = f'the card "{full.title.shown}" does not fit at {self.settings.min_size:g} pt.'
        mend = 'Shorten it, give the deck a larger "card_size", or build with --no-decks.'
        raise AidgenError(error("does-not-fit", message, full.title.place, mend))

    def _sizes(self) -> Iterator[float]:
        size = min(self.size) / 13
        while size > self.settings.min_size:
            yield size
            size -= STEP
        yield self.settings.min_size

    def _front(self, card: Card, number: int, count: int, size: float) -> Face | None:
        writer = self.writer
        sources = (card.title,) if card.ref is None else (card.title, card.ref)
        runs = writer.literal(card.title) + writer.reference(card.ref)
        title = Para(runs, "plain", weight=HEAVY, sources=sources)
        copy = f" · {writer.label('card-number', number=number, count=count)}" * (count > 1)
        foot = self._foot(Para((*writer.literal(self.block.title), Run(copy)), "plain"))
        if card.text is None:
            # Its title stands in the middle, under the deck's.
            heading = Para(writer.literal(self.block.title), "plain", weight=BOLD)
            above, paras, style, scale = 0.8, [title], "deck-name centred", 1.4
        else:
            heading, paras = title, writer.prose(card.text)
            brief = len(paras) == 1 and not paras[0].marker and len(paras[0].text) <= BRIEF
            above, style, scale = 1.1, "centred" if brief else "", 1
        [top] = self._stacked([heading], "card-title centred", size * above, EDGE + PAD)
        band = top.height + 2 * PAD
        sizes = [larger for larger in self._sizes() if larger >= size]
        name = card.icon or self.block.icon
        for own, share in product(sizes, ICON_SHARES if name else (0,)):
            body = self._icon(name, share, EDGE + band + PAD)
            body += self._stacked(paras, style, own * scale, _below(body, EDGE + band) + PAD)
            if self._fits([top, *body], foot):
                drop = (foot.y - 2 - body[-1].y - body[-1].height) * 0.4
                return Face((top, *(replace(f, y=f.y + drop) for f in body), foot), band)
        return None

    def _back(self) -> Face:
        names = (self.writer.pack.front.title, self.block.title)
        game, deck = (self.writer.plain(name, BOLD) for name in names)
        # A deck of its own colour is told from the others by stripes, even face down in a pile.
        stripe = self.size[1] * 0.09 if self.block.color else 0
        for size, share in product(self._sizes(), ICON_SHARES):
            fixtures = self._icon(self.block.icon, share, 0)
            for para, style, own in (
                (replace(deck, weight=HEAVY), "deck-name centred", size * 1.35),
                (game, "subtitle centred", size),
            ):
                fixtures += self._stacked([para], style, own, _below(fixtures, -PAD) + PAD)
            drop = (self.size[1] - _below(fixtures, 0)) / 2
            fixtures = [replace(fixture, y=fixture.y + drop) for fixture in fixtures]
            if drop >= EDGE + stripe and self._fits(fixtures, None):
                return Face(tuple(fixtures), stripe, back=True)
        raise self._refusal("have no room for the deck's and the game's title", "Shorten those")

    def _fits(self, fixtures: Sequence[Fixture], foot: Fixture | None) -> bool:
        """Inside the card, and with no word cut unless the type can get no smaller."""
        floor = foot.y - 2 if foot else self.size[1] - INSET
        smallest = min(f.size for f in fixtures) <= self.settings.min_size * 1.4
        whole = smallest or all(
            self.setter.widths((f.text.para,))[0] * f.size <= f.width for f in fixtures
        )
        return whole and fixtures[0].y >= EDGE and fixtures[-1].y + fixtures[-1].height <= floor

    def _stacked(self, paras: Sequence[Para], style: str, size: float, y: float) -> list[Fixture]:
        width, fixtures = self.size[0] - 2 * INSET, []
        for text in self.setter.set_all(tuple(paras), width / size):
            fixtures.append(Fixture(text, style, size, INSET, y, width))
            y += fixtures[-1].height
        return fixtures

    def _icon(self, name: Text | None, share: float, y: float) -> list[Fixture]:
        if name is None:
            return []
        picture = self.writer.picture(name)
        height = min(self.size[1] * share, (self.size[0] - 2 * INSET - 1) / picture.aspect)
        para = Para((icon(picture),), "plain")
        return self._stacked([para], "emblem centred", height / ICON_HEIGHT, y)

    def _foot(self, para: Para) -> Fixture:
        [foot] = self._stacked([para], "imprint centred", 7, 0)
        return replace(foot, y=self.size[1] - EDGE - PAD - foot.height)

    def _refusal(self, cause: str, mend: str) -> AidgenError:
        message = f'the cards of "{self.block.title.shown}" {cause}.'
        mend += ', change the deck\'s "card_size", or build with --no-decks.'
        return AidgenError(error("does-not-fit", message, self.block.title.place, mend))


def _below(fixtures: Sequence[Fixture], otherwise: float) -> float:
    return fixtures[-1].y + fixtures[-1].height if fixtures else otherwise
