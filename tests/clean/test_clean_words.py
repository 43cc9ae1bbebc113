from pathlib import Path

import pytest

from aidgen.cleaning.foreign import detect_language
from aidgen.cleaning.stages import clean_text

BOOKS = Path(__file__).parents[2] / "benchmarks" / "clean_books"


def doubts(text, **options):
    cleaned = clean_text(text, **options)
    assert cleaned.text == text
    return [(doubt.kind, doubt.text, doubt.suggestion) for doubt in cleaned.doubts]


@pytest.mark.parametrize(
    ("garbled", "mended", "kind"),
    [
        ("The attaker must retreat.", "The attacker must retreat.", "spelling"),
        ("Reinforcments enter on turn 3.", "Reinforcements enter on turn 3.", "spelling"),
        ("Both armys withdraw.", "Both armies withdraw.", "spelling"),
        ("ARTILERY SUPPORT", "ARTILLERY SUPPORT", "spelling"),
        ("Add the rnodifier to the roll.", "Add the modifier to the roll.", "ocr"),
        ("Each p1ayer resolves c0mbat.", "Each player resolves combat.", "ocr"),
        ("It may go, but | think it stops.", "It may go, but I think it stops.", "ocr"),
        ("Units stop when theyenter woods.", "Units stop when they enter woods.", "joined"),
        ("It costs 2MP to go 3hexes.", "It costs 2 MP to go 3 hexes.", "joined"),
        ("Roll on the table.Units then move.", "Roll on the table. Units then move.", "joined"),
        ("The in fantry ends its move ment.", "The infantry ends its movement.", "split"),
        ("S U P P L Y", "SUPPLY", "split"),
        ("The unit is elimi- nated.", "The unit is eliminated.", "hyphenation"),
        ("The ﬁre has no eﬀect.", "The fire has no effect.", "ligature"),
        ("The fire has no e\ufffdect.", "The fire has no effect.", "ligature"),
        ("It moves to a dierent hex.", "It moves to a different hex.", "spelling"),
        ("It doesn´t move; don`t roll.", "It doesn't move; don't roll.", "apostrophe"),
        ("The unitâ€™s move in EspaÃ±a", "The unit’s move in España", "mojibake"),
        ("The move\xadment ends.", "The movement ends.", "character"),
    ],
)
def test_a_sure_fault_is_mended_and_recorded(garbled, mended, kind):
    cleaned = clean_text(f"Rules\n\n{garbled}")
    assert cleaned.text == f"Rules\n\n{mended}"
    assert {(change.line, change.kind) for change in cleaned.changes} == {(3, kind)}


@pytest.mark.parametrize(
    "text",
    [
        "The StuG III at Prokhorovka fires 75mm rounds on 2d6+1, says Rokossovsky.",
        "Peltasts may evade across a hexside; unphasing cav rerolls 1s and takes 2 pts.",
        "Results: AE, Dr1, A1r2, 1R, 2x. Hex 0112 costs 1/2 MP, or 5km in the 2nd turn.",
        "A unit can not move in to a full hex, and every thing is re-rolled a while later.",
        "Armour and armor, defence and defense, the élan of a naïve cuirassier.",
        "See www.exampel.org/rulez, `the_attaker`, {attaker} and attaker.pdf.",
        "They co-ordinated the collectivised farms, [o]nce the Anglo-Dutch fleet came.",
        "Both pre- and post-combat moves count: 1) first, b) second.",
        "A ship that is blown off course takes an hour to find a unit.",
    ],
)
def test_good_text_is_neither_changed_nor_doubted(text):
    assert doubts(text) == []


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Add l0 to the roll.", ("number", "l0", "10")),
        ("It has 5O men.", ("number", "5O", "50")),
        ("Add 1\ufffd to it.", ("spelling", "1\ufffd", "1[?]")),
        ("Roll ld6 for each.", ("number", "ld6", "1d6")),
        ("Woods give +l to the roll.", ("number", "l", "1")),
        ("Move to hex a11 at once.", ("number", "a11", "all")),
        ("It could of moved.", ("grammar", "could of", "could have")),
        ("It must retreat form the hex.", ("real-word", "form the", "from the")),
        ("Place a engineer there.", ("grammar", "a engineer", "an engineer")),
        ("Add 1 to the the roll.", ("grammar", "the the", "the")),
        ("The siege of Stalingard ends.", ("name", "Stalingard", "Stalingrad")),
        ("Pay 1 RP, or 2 RP, or lose a PR.", ("term", "PR", "RP")),
        ("It stops (see 4.2. Then it fires.", ("bracket", "(see 4.2", "(see 4.2)")),
        ("It stops at once) and fires.", ("bracket", "once)", "once")),
        ("Make a tirada for each unit.", ("foreign", "tirada", "[Spanish: tirada]")),
        (
            "The unit stops. Die Einheit muss sich zurückziehen. Then it rallies.",
            ("foreign", "Die Einheit muss sich zurückziehen.", None),
        ),
    ],
)
def test_what_is_unsure_is_doubted_and_left(text, doubt):
    [(kind, doubted, suggestion)] = doubts(text)
    assert (kind, doubted) == doubt[:2]
    assert suggestion == doubt[2] or (doubt[2] is None and suggestion != doubted)


@pytest.mark.parametrize(
    ("sentence", "nouns"),
    [
        ("It returns 3 {} later.", "turn day week impulse"),
        ("If the {} have no supply, stop.", "unit wagon galley"),
        ("Only {} guns may fire.", "french flemish serbian"),
    ],
)
def test_grammar_is_judged_alike_whatever_the_noun(sentence, nouns):
    assert [doubts(sentence.format(noun)) for noun in nouns.split()] == [[]] * len(nouns.split())


def test_a_scan_is_mended_more_boldly_than_typed_text():
    sentence = "Each unit may move once per tum, and it must stop in woods."
    scan = "Tbe arrnor unit rnust stop wben it enters the zone of an enerny. ;\n" * 2
    assert clean_text(sentence).text == sentence
    mended = "The armor unit must stop when it enters the zone of an enemy.\n" * 2
    again = " It may fire once per turn."
    assert (
        clean_text(scan + sentence + again).text == mended + sentence.replace("tum", "turn") + again
    )


# Enough misread words to make a text a scan, and some phrases for it to be known by.
SCAN = """\
Tbe arrnor unit rnust stop wben it enters the zone of an enerny. A unit in woods may not fire.
Halve its strength, rounded down. Trace the line of sight from each gun, or from a leader.
If the line of sight is cut, it waits. Roll 1d6 for each step, and halve the sum, rounded down.
If the atfacker wins, he rnay advance. If he loses, he must retreat in the Movement Phase.
"""


@pytest.mark.parametrize(
    ("read", "printed"),
    [
        ("A hill blocks the fine of sight.", "A hill blocks the line of sight."),
        ("Halve the cost, sounded down.", "Halve the cost, rounded down."),
        ("The defender wilt lose a step.", "The defender will lose a step."),
        ("The gun stops. if it fires, mark it.", "The gun stops. If it fires, mark it."),
        ("A unit that Is in woods may hide.", "A unit that is in woods may hide."),
        ("The unit ts then removed.", "The unit is then removed."),
        ("It fires from @ hill into # town.", "It fires from a hill into a town."),
    ],
)
def test_in_a_scan_a_wrong_word_is_mended_from_its_neighbours(read, printed):
    assert clean_text(SCAN + read).text.splitlines()[-1] == printed


@pytest.mark.parametrize(
    "text",
    [
        "In fine weather it moves as soon as the alarm is sounded.",
        "Place the Supply Marker in the Combat Phase, as the Italian player says.",
        "Units that loot must pay a fine of 2 gold.",
        "Pay a fine of 3 points, or the fine of the last turn.",
        "The men halt where they are, and the foes take the vital port of Tunis.",
        "A wild charge may tire the horse, which then bolts from the lane to the bill.",
        "It may be overstacked, but I think I'm right that overstacking costs a step.",
        "They co-ordinated the attack.",
        "Roll # dice and move # hexes, at the cost of the hex # shown.",
        "4.1 Introduction",
        "The firer may fire, unless the fire is rarer than the fire of a rare gun.",
        "It gets an escort, If it comes home, take the Initiative marker.",
        "It moves 10 cm or 2 km, fires 2 x 3 shots, and takes DR, Ae or 1R on 2d6.",
    ],
)
@pytest.mark.parametrize("times", [1, 5])
def test_in_a_scan_good_words_codes_and_measures_stay(text, times):
    scan = SCAN + "Trace a line of supply to a road. It needs a line of sight.\n"
    assert clean_text(scan * times + text).text.splitlines()[-1] == text


def test_a_good_word_is_only_doubted_where_the_text_has_no_phrase_against_it():
    cleaned = clean_text(SCAN + "It must have the fine of supply.")
    assert cleaned.text.endswith("It must have the fine of supply.")
    assert [d.suggestion for d in cleaned.doubts if d.line == 5] == ["line of"]


@pytest.mark.parametrize("book", sorted(BOOKS.glob("*.txt")), ids=lambda book: book.stem)
def test_a_sound_rule_book_keeps_its_words_even_after_a_poor_scan(book):
    text = book.read_text(encoding="utf-8")
    assert clean_text(text).text == text
    scan = "".join(SCAN.replace("rn", spoilt) for spoilt in ("rn", "nn", "rr", "in")) * 2
    cleaned = clean_text(scan + text)
    assert "The armor unit must stop" in cleaned.text
    assert cleaned.text.lower().endswith(text.lower())


@pytest.mark.parametrize(
    ("read", "doubt"),
    [
        ("Roll 146 for each gun.", ("number", "146", "1d6")),
        ("The unit 1s then removed.", ("number", "1s", "is")),
        ("Each unit has 10 be in supply.", ("number", "10", "to")),
    ],
)
def test_in_a_scan_a_misread_figure_is_doubted_and_left(read, doubt):
    cleaned = clean_text(SCAN + read)
    assert cleaned.text.splitlines()[-1] == read
    assert [(d.kind, d.text, d.suggestion) for d in cleaned.doubts if d.line == 5] == [doubt]


def test_in_typed_text_a_number_is_taken_for_dice_only_in_their_own_phrase():
    assert doubts("Roll 1d6 to hit. Then roll 146 to save.") == [("number", "146", "1d6")]
    assert doubts("Roll 1d6 to hit. Then go on from hex 146 to the river.") == []


def test_a_name_that_recurs_in_a_scan_is_not_made_a_commoner_one():
    text = "The Kanada Brigade rnay enter Canada. Tbe Kanada Brigade rnust stop. " * 3
    assert clean_text(text).text == text.replace("rn", "m").replace("Tbe", "The")


def test_the_glossary_protects_its_terms_and_mends_towards_them():
    text = "The attaker and the ashigru stop."
    assert clean_text(text).text == "The attacker and the ashigru stop."
    cleaned = clean_text(text, glossary=["attaker", "ashigaru"])
    assert cleaned.text == "The attaker and the ashigaru stop."


def test_the_document_s_own_words_are_known():
    text = "A zweihander may charge. Each zweihander rolls. No zweihander shoots. "
    assert clean_text(text + "The zweihnader stops.").text == text + "The zweihander stops."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Tbe unit rnust stop wben it enters woods.", "en"),
        ("W | Ergebnis\nW | Die Einheit wird von der Karte genommen\nW | Rückzug\nW | W", "de"),
        ("Roll\tAE\tDR", "en"),
        ("La unidad debe retirarse dos hexágonos si el resultado es una derrota.", "es"),
        ("Die Einheit muss sich zurückziehen, wenn das Ergebnis eine Niederlage ist.", "de"),
        ("Отряд должен отступить на два гекса, если результат поражение.", "und"),
    ],
)
def test_the_language_is_told_from_the_text(text, language):
    assert detect_language(text) == language


def test_a_plural_that_no_list_has_is_not_made_singular():
    text = "The rnen of the viilage began their collectivisations in the sarne year."
    assert "collectivisations" in clean_text(text).text


def test_one_page_is_known_for_a_scan_by_its_capitals_and_its_own_words():
    page = "A corvette Is fast, and Is small. The corvetie stays in the hex and cannot leave it."
    assert clean_text(page).text.startswith("A corvette is fast, and is small. The corvette ")


def test_in_a_scan_a_plural_in_men_is_no_slip_for_its_singular():
    assert "The spearmen hold" in clean_text(SCAN + "\nThe spearmen hold the ford.\n").text
