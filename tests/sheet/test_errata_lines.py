"""What a sheet says of its errata, and what a sheet for one side of the game keeps secret."""

import re
from html import unescape

import pypdfium2
import pytest

from aidgen import build
from tests.helpers import write_pack
from tests.pdfs import read_pdf, text_of

PACK = """
    title: Ford
    blocks:
      - id: fire-id
        title: Fire
        rows: {dice: 1d6}
        columns: {kind: odds, round: down, below: forbid, above: DE}
        grid: |
          Roll | 1:1 | 2:1
          1-3  | AR  | DR
          4-6  | DR  | DE
        notes: [Smoke lingers., Mud slows.]
      - id: spirit-id
        title: Spirit
        layout: wide
        modifiers:
          - {id: home-id, shift: +2, when: Home nation}
          - {id: any-id, shift: +1, when: Any nation}
      - id: spare-id
        title: Spare
        values: {far-id: 3}
        text: "Reach {far-id} {far-id|hex|hexes}."
"""


def web_page(folder, pack, errata, **options):
    path = write_pack(folder, pack, errata_yaml=errata)
    [path] = build(path, folder, format="html", notes="full", **options)
    return path.read_text("utf-8")


def words(html):
    return " ".join(unescape(re.sub(r"<style>.*?</style>|<[^>]+>", "", html, flags=re.S)).split())


def lines(html):
    """Each errata line, under the title of its block."""
    return {
        (words(re.search("<h2>(.*?)</h2>", section)[1]).rstrip("Δ"), words(line).lstrip("Δ "))
        for section in html.split("<section")[1:]
        for line in re.findall(r'<p class="(?:notice|question).*?</p>', section)
    }


@pytest.mark.parametrize(
    ("entry", "block", "line"),
    [
        (
            "at: [spirit-id, modifiers, home-id], add: {excludes: any-id}, why: Choose one.",
            "Spirit",
            "Corrected: Home nation. Choose one.",
        ),
        (
            "at: [(pack), blocks], add: {id: loser-id, title: Loser, text: Back.}, why: Left out.",
            "Loser",
            "Added: Loser. Left out.",
        ),
        ("at: [(pack)], kind: clarification, why: Misspelt.", "Errata", "Clarification. Misspelt."),
        ("at: [(pack), title], was: Ford, now: Fjord", "Errata", "Corrected: Ford → Fjord."),
        ("at: [spare-id], was: Spare, remove: yes", "Errata", "Removed: Spare."),
        ("at: [spare-id], move: yes, before: fire-id", "Spare", "Moved: Spare."),
        ("at: [spare-id, id], was: spare-id, now: other-id", "Spare", "Corrected: Spare."),
        ("at: [spirit-id, layout], was: wide, now: auto", "Spirit", "Corrected: Spirit."),
        (
            "at: [spirit-id, modifiers, any-id], move: yes, before: home-id",
            "Spirit",
            "Moved: Any nation.",
        ),
        ("at: [fire-id, notes, 2], move: yes, before: 1", "Fire", "Moved: Mud slows."),
        (
            "at: [fire-id, notes, 1], was: lingers, now: '**never** lingers'",
            "Fire",
            "Corrected: lingers → never lingers.",
        ),
        ("at: [fire-id, 1-3, '1:1'], was: AR, now: '*AR*'", "Fire", "Corrected: AR → *AR*."),
        (
            "at: [spare-id, text], was: '{far-id|hex|hexes}', now: '{far-id|area|areas}'",
            "Spare",
            "Corrected: hexes → areas.",
        ),
        ("at: [fire-id, columns, below], was: forbid, now: clamp", "Fire", "Corrected: Fire."),
    ],
)
def test_a_line_stands_under_its_own_block_and_names_no_id_or_key(tmp_path, entry, block, line):
    html = web_page(tmp_path, PACK, f"- {{{entry}}}")
    assert lines(html) == {(block, line)}
    assert "-id" not in words(html)


def test_a_block_that_is_gone_takes_the_lines_of_its_corrections_with_it(tmp_path):
    errata = """
        - {at: [spare-id, text], was: "Reach {far-id}", now: "Fire {far-id}"}
        - {at: [spare-id], was: Spare, remove: yes}
    """
    assert lines(web_page(tmp_path, PACK, errata)) == {("Errata", "Removed: Spare.")}


def test_lines_about_the_whole_pack_end_the_sheet_under_a_title_of_their_own(tmp_path):
    errata = "- {at: [(pack)], kind: clarification, why: One counter is misspelt.}"
    [path] = build(write_pack(tmp_path, PACK, errata_yaml=errata), tmp_path, notes="full")
    text = text_of(read_pdf(path))
    assert "Reach 3 hexes. Errata Clarification. One counter is misspelt. Ford · English" in text


@pytest.mark.parametrize(
    ("key", "was", "now", "sentence"),
    [
        ("below", "forbid", "clamp", "Below 1:1: use 1:1.Δ"),
        ("above", "DE", "DR", "Above 2:1: DR.Δ"),
        ("round", "down", "up", "Round odds up.Δ"),
    ],
)
def test_a_corrected_lookup_rule_is_marked(tmp_path, key, was, now, sentence):
    errata = f"- {{at: [fire-id, columns, {key}], was: {was}, now: {now}}}"
    assert sentence in words(web_page(tmp_path, PACK, errata))


def test_corrected_dice_are_quoted_in_the_language_of_the_sheet(tmp_path):
    pack = PACK.replace("title: Ford", "title: Ford\n    language: de")
    html = web_page(
        tmp_path, pack, "- {at: [fire-id, rows, dice], was: 1d6, now: 2d6 keep highest}"
    )
    assert lines(html) == {("Fire", "Korrigiert: 1W6 → 2W6, höchste 1 werten.")}


@pytest.mark.parametrize(
    ("entry", "footer"),
    [
        ("why: Is it smoke?", "Ford · English"),
        (
            "kind: clarification, why: So., date: 2024-05-31",
            "Ford · errata to 2024-05-31 · English",
        ),
        ("was: Smoke, now: Fog", "Ford · corrected edition · English"),
    ],
)
def test_the_footer_says_corrected_only_if_something_is(tmp_path, entry, footer):
    html = web_page(tmp_path, PACK, f"- {{at: [fire-id, notes, 1], {entry}}}")
    assert words(html[html.index("<footer") :]) == footer


# Whatever only the Axis may know has the word "secret" in it, or the year 1999.
SIDED = """
    title: Ford
    values: {lurk: 3}
    sheets:
      - {id: secret-sheet, title: Secret sheet, blocks: [secret-deck]}
      - id: card
        sides:
          - {title: Secret front, blocks: [secret-table, secret-gone]}
          - {blocks: [ours, shared, turncoat]}
    blocks:
      - {id: ours, title: Landing, side: Allied, text: Wade ashore.}
      - id: shared
        title: Patrol
        rows: {dice: 1d6}
        grid: "Roll | Result\\n1-3 | Quiet\\n4-6 | Contact"
        then: {Contact: secret-table}
      - id: secret-table
        title: Secret table
        side: Axis
        text: "Secret ![](secret.svg) at {lurk}."
        rows: {dice: 1d6}
        grid: "Roll | Result\\n1-3 | Secret mines\\n4-6 | Secret tanks"
      - {id: secret-deck, title: Secret deck, side: Axis, cards: [Secret card]}
      - {id: secret-gone, title: Secret gone, side: Axis, text: Secret words.}
      - {id: unlisted, title: Weather, text: Always fair.}
      - {id: turncoat, title: Secret turncoat, side: Allied, text: Secret words.}
"""
SECRETS = """
    - {at: [ours, text], was: Wade, now: Swim, why: Deep water., date: 1990-01-01}
    - at: [(pack), blocks]
      add: {id: secret-new, title: Secret ambush, text: Secret., side: Axis}
      why: Secret reason.
      date: 1999-01-01
    - {at: [secret-gone, text], was: words, now: secret signs, why: Secret reason.}
    - {at: [secret-gone], was: Secret gone, remove: yes, why: Secret reason.}
    - {at: [secret-table], move: yes, before: ours, why: Secret reason., authority: house}
    - {at: [turncoat, side], was: Allied, now: Axis, why: Secret reason.}
    - {at: [(pack), values, lurk], was: "3", now: "4", why: Secret reach.}
    - {at: [(pack)], was: Secret sheet, now: Secret page, why: Secret name.}
    - {at: [(pack), sheets], kind: clarification, why: The secret sheet is optional.}
    - {at: [secret-deck], why: A secret question?}
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9Z"/></svg>'


@pytest.mark.parametrize("kind", ["pdf", "html"])
def test_no_output_for_one_side_tells_of_anothers_blocks(tmp_path, kind):
    pack = write_pack(tmp_path, SIDED, errata_yaml=SECRETS, secret_svg=PICTURE)

    def all_that_is_told(side):
        told = []
        for path in build(
            pack, tmp_path, side=side, format=kind, odds=True, house_rules=True, notes="full"
        ):
            told.append(path.name)
            if kind == "html":
                told.append(re.sub(r"base64,[\w+/=]+", "", path.read_text("utf-8")))
            else:
                pdf = pypdfium2.PdfDocument(path)
                told += [text_of(read_pdf(path)), *pdf.get_metadata_dict().values()]
                told += [bookmark.get_title() for bookmark in pdf.get_toc()]
        return " ".join(told).lower()

    allied = all_that_is_told("allied")
    assert "deep water." in allied and "1990-01-01" in allied and "always fair." in allied
    assert not re.findall("secret|1999|house|axis|<img", allied)
    if kind == "html":
        axis = all_that_is_told("axis")
        assert "secret ambush" in axis and "1999" in axis and "deep water" not in axis
