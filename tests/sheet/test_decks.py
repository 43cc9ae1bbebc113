"""Decks as cut-out cards."""

import pdfplumber
import pytest
from PIL import Image

from aidgen import AidgenError, build
from tests.helpers import write_pack
from tests.pdfs import pack_of, read_pdf


def deck(*cards, **keys):
    return pack_of({"id": "events", "title": "Events", "cards": cards, **keys})


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_card_prints_as_often_as_it_counts_with_a_back_behind_it(tmp_path, paper):
    cards = [{"title": "Ambush", "count": 7, "text": "Fire first."}, {"title": "Lull", "count": 4}]
    _, path = build(write_pack(tmp_path, deck(*cards)), tmp_path, paper=paper)
    assert path.name == f"game-en-{paper}-events-cards.pdf"
    pages = read_pdf(path)
    fronts, backs = pages[0::2], pages[1::2]
    assert [(len(page.find("Ambush")), len(page.find("Lull"))) for page in fronts] == [
        (7, 2),
        (0, 2),
    ]
    assert "Events · 7 of 7" in fronts[0].text
    for front, back in zip(fronts, backs, strict=True):
        titles = front.find("Ambush") + front.find("Lull")
        middles = sorted(round((w["x0"] + w["x1"]) / 2) for w in titles)
        mirrored = sorted(round(back.width - (w["x0"] + w["x1"]) / 2) for w in back.find("Events"))
        assert mirrored == pytest.approx(middles, abs=1)
    with pdfplumber.open(path) as pdf:
        marks = [rect for rect in pdf.pages[0].rects if min(rect["width"], rect["height"]) < 0.5]
    assert len(marks) == 16


@pytest.mark.parametrize("theme", ["classic", pytest.param("large", marks=pytest.mark.long)])
def test_the_bundled_decks_have_seven_ten_and_ten_cards(tmp_path, theme):
    _, *decks = build("madrid-ebro", tmp_path, theme=theme)
    assert [sum(len(page.find("Ebro")) for page in read_pdf(path)) for path in decks] == [7, 10, 10]


def test_a_card_grows_to_hold_its_text_unless_its_size_is_set(tmp_path):
    card = {"title": "Saga", "text": "word " * 330 + "END"}
    assert read_pdf(build(write_pack(tmp_path, deck(card)), tmp_path)[1])[0].find("END")
    pack = write_pack(tmp_path, deck(card, card_size="60x85mm"))
    with pytest.raises(AidgenError, match='the card "Saga" does not fit at 8 pt'):
        build(pack, tmp_path)
    assert len(build(pack, tmp_path, decks=False)) == 1


def test_a_deck_has_its_icons_and_its_colour_on_both_faces(tmp_path):
    Image.new("RGB", (30, 20), "red").save(write_pack(tmp_path, "") / "badge.png")
    cards = [{"title": "Ambush", "icon": "skull", "text": "Fire first."}, {"title": "Lull"}]
    pack = write_pack(tmp_path, deck(*cards, icon="badge.png", color="#0000ff"))
    with pdfplumber.open(build(pack, tmp_path)[1]) as pdf:
        assert [len(page.images) for page in pdf.pages] == [1, 2]
        for page in pdf.pages:
            assert (0, 0, 1) in [shape["non_stroking_color"] for shape in page.curves + page.rects]
