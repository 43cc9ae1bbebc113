"""Words that turn a rule round while its figures stay."""

import pytest

from aidgen import AidgenError
from aidgen.notation.wording import Wording
from aidgen.translation.meaning import doubts
from tests.translation.helpers import entry, po_of, warned, with_note

# Each text, then the same with its sense turned round.
RULES = {
    "en": [
        ("Needs at least 4 units.", "Needs at most 4 units."),
        ("Hits on 4 or more.", "Hits on 4."),
        ("Strength is doubled.", "Strength is tripled."),
        ("Tanks may not attack.", "Tanks may attack."),
    ],
    "es": [
        ("Requiere al menos 4 unidades.", "Requiere 4 unidades como máximo."),
        ("Impacta con 4 o más.", "Impacta con 4."),
        ("La fuerza se duplica.", "La fuerza se triplica."),
        ("Los carros no pueden atacar.", "Los carros pueden atacar."),
    ],
    "de": [
        ("Erfordert mindestens 4 Einheiten.", "Erfordert höchstens 4 Einheiten."),
        ("Trifft bei 4 oder mehr.", "Trifft bei 4."),
        ("Die Stärke wird verdoppelt.", "Die Stärke wird verdreifacht."),
        ("Panzer dürfen nicht angreifen.", "Panzer dürfen angreifen."),
    ],
    "fr": [
        ("Il faut au moins 4 unités.", "Il faut au plus 4 unités."),
        ("Touche sur 4 ou plus.", "Touche sur 4."),
        ("La force est doublée.", "La force est triplée."),
        ("Les chars n'attaquent pas.", "Les chars attaquent."),
    ],
    "it": [
        ("Servono almeno 4 unità.", "Servono al massimo 4 unità."),
        ("Colpisce con 4 o più.", "Colpisce con 4."),
        ("La forza è raddoppiata.", "La forza è triplicata."),
        ("I carri non possono attaccare.", "I carri possono attaccare."),
    ],
    "pl": [
        ("Wymaga co najmniej 4 jednostek.", "Wymaga co najwyżej 4 jednostek."),
        ("Trafia na 4 lub więcej.", "Trafia na 4."),
        ("Siła jest podwojona.", "Siła jest potrojona."),
        ("Czołgi nie mogą atakować.", "Czołgi mogą atakować."),
    ],
    "pt": [
        ("Exige pelo menos 4 unidades.", "Exige no máximo 4 unidades."),
        ("Acerta com 4 ou mais.", "Acerta com 4."),
        ("A força é dobrada.", "A força é triplicada."),
        ("Os tanques não podem atacar.", "Os tanques podem atacar."),
    ],
    "ru": [
        ("Нужно не менее 4 отрядов.", "Нужно не более 4 отрядов."),
        ("Попадание при 4 или больше.", "Попадание при 4."),
        ("Сила удваивается.", "Сила утраивается."),
        ("Танки не могут атаковать.", "Танки могут атаковать."),
    ],
    "nl": [
        ("Vereist minstens 4 eenheden.", "Vereist hoogstens 4 eenheden."),
        ("Raak bij 4 of meer.", "Raak bij 4."),
        ("De sterkte wordt verdubbeld.", "De sterkte wordt verdrievoudigd."),
        ("Tanks mogen niet aanvallen.", "Tanks mogen aanvallen."),
    ],
    "cs": [
        ("Vyžaduje alespoň 4 jednotky.", "Vyžaduje nejvýše 4 jednotky."),
        ("Zásah při 4 nebo více.", "Zásah při 4."),
        ("Síla se zdvojnásobí.", "Síla se ztrojnásobí."),
        ("Tanky nesmějí útočit.", "Tanky smějí útočit."),
    ],
    "ja": [
        ("少なくとも4ユニットが必要。", "4ユニット以下が必要。"),
        ("出目が4以上で命中。", "出目が4で命中。"),
        ("戦力は2倍になる。", "戦力は三倍になる。"),
        ("戦車は攻撃できない。", "戦車は攻撃できる。"),
    ],
    "zh": [
        ("至少需要4个单位。", "最多需要4个单位。"),
        ("掷出4或以上即命中。", "掷出4即命中。"),
        ("战力加倍。", "战力变为三倍。"),
        ("坦克不能攻击。", "坦克可以攻击。"),
    ],
}


def found(source, translation, lang, language="en"):
    return list(doubts(Wording(source, language, {"n"}), Wording(translation, lang, {"n"})))


@pytest.mark.parametrize("lang", RULES)
def test_a_turned_sense_is_doubted_and_a_kept_one_is_not_from_each_language(lang):
    for language in RULES.keys() - {lang}:
        for (source, _), (kept, turned) in zip(RULES[language], RULES[lang], strict=True):
            assert found(source, kept, lang, language) == []
            assert len(found(source, turned, lang, language)) == 1, (source, turned)


@pytest.mark.parametrize(
    ("source", "translation", "lang"),
    [
        ("At least 4 hexes.", "Más de 4 hexágonos.", "es"),
        ("At least two units.", "Höchstens zwei Einheiten.", "de"),
        ("Up to {n} hexes.", "Al menos {n} hexágonos.", "es"),
        ("At 4 hexes or more, it misses.", "Bei 4 Feldern verfehlt er.", "de"),
        ("Hits on 5+ and kills.", "Impacta con 5 y mata.", "es"),
        ("At odds of 3:1 or better.", "Con 3:1.", "es"),
        ("Strength is halved.", "La force est doublée.", "fr"),
        ("Strength is doubled in towns.", "La fuerza cuenta en pueblos.", "es"),
        ("Shift 2 columns left.", "2 Spalten nach rechts.", "de"),
        ('Move 6" forward.', "Avance de 6 cases.", "fr"),
        ("It can't move. It does not fire.", "No puede mover. Dispara.", "es"),
        ("Disrupted units cannot attack.", "Las unidades desorganizadas pueden atacar.", "es"),
        ("On 4 or more it retreats.", "Na 4 cofa się do bazy.", "pl"),
        ("Roll at least 4.", "Würfle höchstens eine 4.", "de"),
        ("The III Corps.", "El Cuerpo.", "es"),
        ("At least 4 hexes away.", "４ヘクス未満の距離。", "ja"),
        ("Up to {n} hexes.", "{n}ヘクス以上。", "ja"),
        ("Shift 2 columns left.", "右に2コラムシフト。", "ja"),
        ("It can't move. It does not fire.", "移動できない。射撃する。", "ja"),
        ("No more than 3 units.", "不少于3个单位。", "zh"),
        ("Strength is halved.", "战力加倍。", "zh"),
        ("Shift 2 columns left.", "Posun o 2 sloupce doprava.", "cs"),
        ("At least 4 units.", "Al più 4 unità.", "it"),
        ("No retreat here.", "Retirada no bosque.", "pt"),
    ],
)
def test_other_ways_to_turn_a_rule_are_doubted(source, translation, lang):
    assert len(found(source, translation, lang)) == 1


@pytest.mark.parametrize(
    ("source", "translation", "lang"),
    [
        ("It may not move more than 4 hexes.", "Puede mover 4 hexágonos como máximo.", "es"),
        ("No more than 3 units.", "Bis zu 3 Einheiten.", "de"),
        ("At most 3 units.", "Il ne peut y avoir plus de 3 unités.", "fr"),
        ("At least 4 units.", "4 o más unidades.", "es"),
        ("At least 4 units.", "Un mínimo de 4 unidades.", "es"),
        ("4 or more hits.", "Ab 4 Treffern.", "de"),
        ("At least 2 and at most 4.", "Od 2 do 4.", "pl"),
        ("At least 2 and at most 4.", "Entre 2 y 4.", "es"),
        ("At least one unit.", "Una unidad cualquiera.", "es"),
        ("Strength is doubled.", "Fuerza x2.", "es"),
        ("Strength is halved.", "Stärke durch 2 teilen.", "de"),
        ("A half-track on doubles.", "Un semioruga con pareja.", "es"),
        ("It does not move and does not fire.", "No mueve ni dispara.", "es"),
        ("No movement, except by ships.", "Nur Schiffe ziehen.", "de"),
        ("No effect.", "Wirkungslos.", "de"),
        ("Not allowed.", "Interdit.", "fr"),
        ("Tanks may not enter.", "Танкам вход запрещён.", "ru"),
        ("At most 4 hexes.", "4ヘクスを超えて移動できない。", "ja"),
        ("At least 4 units.", "4ユニット以上でなければならない。", "ja"),
        ("Up to 3 units.", "3ユニットまで。", "ja"),
        ('Move 6".', "6インチ移動する。", "ja"),
        ("If not in supply.", "補給切れの場合。", "ja"),
        ("At least 4 units.", "不得少于4个单位。", "zh"),
        ("At most 4 hexes.", "4格以内。", "zh"),
        ("It may not enter.", "禁止进入。", "zh"),
        ("It cannot be crossed.", "Het is onbegaanbaar.", "nl"),
        ("Tanks may not enter.", "Vjezd tanků je zakázán.", "cs"),
        ("If not in supply.", "Si está desabastecida.", "es"),
    ],
)
def test_the_same_sense_in_other_words_is_not_doubted(source, translation, lang):
    assert found(source, translation, lang) == []


def test_a_doubt_is_a_warning_until_a_comment_vouches_for_the_words(tmp_path):
    pack = with_note(tmp_path, "It does not move.", "Se queda quieta.", "es")
    assert warned(pack) == ["translation-meaning"]
    po = po_of(pack)
    entry(po, "It does not move.").tcomment = "queda quieta = does not move"
    po.save()
    assert warned(pack) == []


def test_a_shift_is_read_where_no_space_follows_it(tmp_path):
    with pytest.raises(AidgenError, match="says 2L, but its translation says 2R"):
        warned(with_note(tmp_path, "Shift 2L in woods.", "森では2Rシフト。", "ja"), "ja")


def test_a_1_that_may_have_been_taken_for_an_article_is_noted(tmp_path):
    source = "A unit loses 1 step."
    assert warned(with_note(tmp_path, source, "Una unidad pierde un paso.", "es")) == []
    assert warned(with_note(tmp_path, source, "Una unidad pierde pasos.", "es")) == [
        "translation-meaning"
    ]
