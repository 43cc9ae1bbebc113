import re

import pytest

from aidgen.notation import number_words, vocabulary
from aidgen.notation.numbers import without_vulgar


@pytest.mark.parametrize(
    ("language", "text", "sense"),
    [
        ("en", "Roll at least 4.", "at least"),
        ("de", "Die Stärke wird verdoppelt.", "doubled"),
        ("es", "Como máximo 4 unidades.", "at most"),
        ("fr", "L'unité n'avance pas.", "not"),
        ("ru", "Сила утроена.", "tripled"),
        ("ja", "出目が4以上なら", "or more"),
    ],
)
def test_a_sentence_says_its_own_sense_and_no_other(language, text, sense):
    senses = ("at least", "at most", "or more", "or less", "doubled", "tripled", "not")
    assert [own for own in senses if vocabulary.says(text, own, language)] == [sense]


def test_a_word_within_another_is_not_said():
    assert not vocabulary.says("Note the cannon.", "not", "en")


def test_a_language_without_words_says_nothing():
    assert not vocabulary.says("at least 4", "at least", "fi")
    assert not re.search(number_words.cardinals("fi"), "one")


@pytest.mark.parametrize("language", vocabulary.LANGUAGES)
def test_every_language_counts_to_twelve(language):
    assert len(number_words._CARDINALS[language].split()) == 13
    assert len(number_words._IMPLYING[language].split()) == 12


def test_number_words():
    assert [number_words.number_of(word, "en") for word in ("Three", "twelve", "tree")] == [
        3,
        12,
        None,
    ]
    assert number_words.counted("Sei unità perdono due passi", "it") == {2}
    assert number_words.implied("Both lose a step", "en") == {1: 1, 2: 1}


def test_a_vulgar_fraction_stays_apart_from_its_whole_number():
    assert without_vulgar("x½, 1½ or 2 ¾") == "x1/2, 1 1/2 or 2 3/4"
