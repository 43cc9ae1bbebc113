import pytest

from aidgen import load_pack
from tests.helpers import faults, run, write_pack
from tests.translation.helpers import (
    SUPPLY,
    edit,
    entry,
    game,
    line_of,
    note_pack,
    po_of,
    prose,
    translated,
    warned,
    with_note,
)


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Add +2 in a town.", "Suma +1 en un pueblo."),
        ("Add +2 in a town.", "Suma -2 en un pueblo."),
        ("Add +1 in a town.", "Suma en un pueblo."),
        ("Apply -1 in a town.", "Aplica 1 en un pueblo."),
        ("Lose 1 step in a town.", "Pierde 2 pasos en un pueblo."),
        ("Retreat now.", "Retírate 2 hexágonos."),
        ("Roll 2d6 now.", "Tira 1d6."),
        ("Roll 2d6 now.", "Tira 2d8."),
        ("Roll a d6 now.", "Tira un 6."),
        ("Roll 1d6-1 now.", "Tira 1d6+1."),
        ("Roll 1d6 - 1 now.", "Tira 1d6 + 1."),
        ("Attack at 2:1 or better.", "Ataca a 1:2 o mejor."),
        ("Attack at 3-1 or better.", "Ataca a 1-3 o mejor."),
        ("Hits on 5+ only.", "Impacta con 5-."),
        ("Hits on 5+ only.", "Impacta con 5 o menos."),
        ("Hits on 5 or more.", "Impacta con 5 o menos."),
        ("Hits on ≤4 only.", "Impacta con <4."),
        ("It costs 1.5 points.", "Cuesta 15 puntos."),
        ("It costs ½ point.", "Cuesta ⅓ de punto."),
        ("See rule 10.3.3.", "Ver la regla 10.3."),
        ("Lose 2 steps and retreat 2 hexes.", "Pierde 2 pasos y retírate."),
        ("Retreat two hexes.", "Retírate tres hexágonos."),
        ("Retreat two hexes.", "Retírate 3 hexágonos."),
        ("Move {n} hexes.", "Mueve 3 hexágonos."),
        ("Move {n} hexes.", "Mueve {m} hexágonos."),
        ("Add +{n} to it.", "Suma -{n}."),
        ("Move {n} hexes.", "Mueve {n} hexágonos {x}."),
        ("Add 1 to the roll.", "Resta 1 a la tirada."),
        ("Add 2 to the roll.", "-2 a la tirada."),
        ("+1 to the roll.", "Resta 1 a la tirada."),
        ("+1 to the roll.", "Resta uno a la tirada."),
        ("Lose one step.", "Pierde dos pasos."),
        ("Lose 1 step from a unit.", "Una unidad pierde dos pasos."),
        ("A unit loses two steps.", "Una unidad pierde 1 paso."),
        ("A unit loses two steps.", "Una unidad pierde un paso."),
        ("Roll two dice.", "Tira 3d6."),
        ("Roll 1d10 now.", "Tira un dado."),
        ("Roll 1d6 now.", "Tira dos dados."),
        ("Hits on 5+ only.", "Impacta con 5."),
        ("Hits on 5 only.", "Impacta con 5+."),
        ("Hits on ≤4 only.", "Impacta con 4."),
        ("Attack at 2:1 or better.", "Ataca a 1 a 2 o mejor."),
        ("Strength x2 here.", "Fuerza /2."),
        ("Lose 50% of it.", "Pierde 50."),
        ("Range is 12 inches.", "Alcance de 12 cm."),
        ('Range is 6" only.', "Alcance de 6 cm."),
        ("Range is 6″ only.", "Alcance de 6 centímetros."),
        ("Range is {n} yards.", "Alcance de {n} metros."),
        ("Shift 2L in woods.", "Desplaza 2R en bosque."),
        ("Shift 2L in woods.", "Desplaza 2D en bosque."),
        ("The III Corps enters.", "Entra el IV Cuerpo."),
        ("Only in Phase I here.", "Solo en la Fase II."),
        ("Costs 2 in ![](woods) hexes.", "Cuesta 2 en ![](town)."),
    ],
)
def test_a_changed_figure_is_an_error_at_its_line(tmp_path, source, translation):
    (finding,) = faults(with_note(tmp_path, source, translation, "es"), lang="es")
    assert finding.code == "translation-numbers"
    assert line_of(finding) == f'msgstr "{translation}"'


@pytest.mark.parametrize(
    ("source", "translation", "lang"),
    [
        ("Apply -1 in a town.", "Aplica −1 en un pueblo.", "es"),
        ("On 1-3 it fails.", "De 1 a 3 falla.", "es"),
        ("Lose 1 step.", "Pierde un paso.", "es"),
        ("Hits on 5+ only.", "Impacta con 5 o más.", "es"),
        ("Roll two six-sided dice.", "Wirf 2W6.", "de"),
        ("Roll a d6 now.", "Wirf 1W6.", "de"),
        ("Roll 2d6+1 now.", "Wirf 2W6 + 1.", "de"),
        ("It costs 1.5 points.", "Kostet 1,5 Punkte.", "de"),
        ("It costs 1/2 point.", "Kostet ½ Punkt.", "de"),
        ("A 65mm gun of the 8th Army.", "Ein 65-mm-Geschütz der 8. Armee.", "de"),
        ("Use 45-47mm guns.", "Nutze 45- bis 47-mm-Geschütze.", "de"),
        ("It holds 1,000 men at 50%.", "Il tient 1\u202f000 hommes à 50\xa0%.", "fr"),
        ("Fails on 1,2 only.", "Échoue sur 1, 2.", "fr"),
        ("Roll 2d6 now.", "Бросьте 2к6.", "ru"),
        ("A unit gets -1 in March.", "3月は1ユニットに－１。", "ja"),
        ("Roll 2d6 for 3 turns.", "3ターンの間2D6を振る。", "ja"),
        ("Use the {other} side.", "Usa el lado {otro}.", "es"),
        ("Add 1 to the roll.", "+1 a la tirada.", "es"),
        ("Add one to the roll.", "+1 a la tirada.", "es"),
        ("Add 1, then subtract 2.", "+1, y luego -2.", "es"),
        ("-2 to the roll.", "2 vom Wurf abziehen.", "de"),
        ("Roll two dice.", "Wirf 2W6.", "de"),
        ("Each side rolls one die.", "Todos tiran un dado de seis caras.", "es"),
        ("Roll 2d10 now.", "Lancez deux dés à 10 faces.", "fr"),
        ("Use a 6-sided die.", "Nutze einen W6.", "de"),
        ("Halve the strength.", "Stärke x½.", "de"),
        ("Strength x2 here.", "Stärke verdoppelt.", "de"),
        ("It costs 0 points.", "Cuesta cero puntos.", "es"),
        ("It costs .5 points.", "Cuesta 0,5 puntos.", "es"),
        ("Attack at 3:1 odds.", "Angriff bei 3 zu 1.", "de"),
        ("Attack at 3-1 odds.", "Angriff bei 3:1.", "de"),
        ("On turn 3, 2 units enter.", "Tour 3 : 2 unités entrent.", "fr"),
        ("Hits on 5+ only.", "Trifft ab 5.", "de"),
        ("Lose 50% of it.", "Pierde el 50 por ciento.", "es"),
        ("The # of units, by rule #4.", "El número de unidades, por la regla 4.", "es"),
        ('Range is 6" only.', "Zasięg 6 cali.", "pl"),
        ('A roll of "6" hits.', "Un 6 impacta.", "es"),
        ("Shift 2L or 1R.", "Desplaza 2I o 1D.", "es"),
        ("The 3rd Corps enters.", "Le IIIe Corps entre.", "fr"),
        ("The V Corps and I Corps.", "I corpi V e I.", "it"),
        ("Lose 2M and 1 FT.", "Pierde 2 de moral y 1 lanzallamas.", "es"),
        ("Both sides pay attention.", "Die Seiten geben acht.", "de"),
        ("Lose one step due to fire.", "Lose one step due to fire.", "it"),
        ("Lose 1 step, retreat 2 hexes.", "Ztratí jeden krok, ustoupí o dva hexy.", "cs"),
    ],
)
def test_the_same_figures_in_another_language_pass(tmp_path, source, translation, lang):
    loaded = load_pack(with_note(tmp_path, source, translation, lang), lang=lang)
    assert [f for f in loaded.warnings if f.severity != "note"] == []


def test_a_key_that_loses_its_number_sign_is_an_error(tmp_path):
    pack = translated(game(tmp_path), {"The attacker loses # steps.": "El atacante pierde pasos."})
    assert [f.code for f in faults(pack, lang="es")] == ["translation-numbers"]


@pytest.mark.parametrize("comment", ["veinte = 20", "20 = veinte"])
def test_a_comment_vouches_for_a_number_until_the_source_changes_it(tmp_path, comment):
    pack = with_note(tmp_path, "Up to 20 hexes.", "Hasta veinte hexágonos.", "es")
    assert [f.code for f in faults(pack, lang="es")] == ["translation-numbers"]
    po = po_of(pack)
    entry(po, "Up to 20 hexes.").tcomment = comment
    po.save()
    assert load_pack(pack, lang="es").block("b").notes[0].shown == "Hasta veinte hexágonos."
    edit(pack, "20", "120")
    edit(pack, "Up to 20", "Up to 120", "locale/es.po")
    assert [f.code for f in faults(pack, lang="es")] == ["translation-numbers"]


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Lose 1 step, retreat 2 hexes.", "Pierde 2 pasos, retírate 1."),
        ("Lose 1 step, retreat 2 hexes, pay 3.", "Pierde un paso, retírate 3 y paga 2."),
        ("Move {n} hexes and pay {cost}.", "Mueve {cost} hexágonos y paga {n}."),
        ("Treat DR as DE.", "Trata DE como DR."),
    ],
)
def test_numbers_named_values_or_codes_in_another_order_are_noted(tmp_path, source, translation):
    pack = game(tmp_path, "values: {cost: 2}\n" * ("cost" in source) + note_pack(source))
    assert warned(translated(pack, {source: translation})) == ["translation-order"]


def test_a_band_that_turns_round_is_an_error(tmp_path):
    pack = translated(game(tmp_path), {"4 or less": "4+"})
    assert [f.code for f in faults(pack, lang="es")] == ["translation-numbers"]


def test_a_changed_number_stops_the_build_and_check_reports_it(tmp_path):
    pack = translated(game(tmp_path), {"Engineers add +2 against a fort.": "Zapadores: +1."})
    result = run("build", pack, "--lang", "es", "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert not (tmp_path / "out").exists()
    checked = run("check", pack, "--lang", "es")
    assert checked.exit_code == 1
    assert "says +2, but its translation says +1" in checked.output
    assert "es 100%" not in run("list", pack).stdout


def test_a_step_left_out_of_a_list_is_untranslated(tmp_path):
    pack = translated(game(tmp_path), {SUPPLY: "A {reach} hexágonos.\n\n1. Traza el suministro."})
    assert warned(pack) == ["untranslated"]
    assert "2. Mark each unit" in prose(pack, "supply")


def reach(folder, now):
    errata = f"- {{at: [supply, values, reach], was: '5', now: '{now}', print: no}}"
    return game(folder, errata_yaml=errata)


@pytest.mark.parametrize(
    ("now", "words"),
    [(1, "1 pole"), (3, "3 pola"), (12, "12 pól"), (22, "22 pola"), (1.5, "1.5 pola")],
)
def test_an_erratum_to_a_value_reaches_a_translation_with_the_right_plural(tmp_path, now, words):
    translation = "Zasięg: {reach} {reach|pole|pola|pól}.\n\n1. Sprawdź.\n2. Oznacz te bez."
    translated(game(tmp_path), {SUPPLY: translation}, "pl")
    pack = reach(tmp_path, now)
    assert warned(pack, "pl") == []
    assert prose(pack, "supply", "pl").startswith(f"Zasięg: {words}.")
    assert prose(pack, "supply", "pl", edition="original").startswith("Zasięg: 5 pól.")


def test_a_word_that_an_erratum_may_put_out_of_agreement_is_reported(tmp_path):
    translated(game(tmp_path), {SUPPLY: "A {reach} hexágonos.\n\n1. Traza.\n2. Marca las que no."})
    assert warned(reach(tmp_path, 4)) == []
    assert warned(reach(tmp_path, 1)) == ["translation-plural"]


@pytest.mark.parametrize("choice", ["{n|pole|pola}", "{m|pole|pola|pól}"])
def test_a_choice_with_the_wrong_name_or_too_few_forms_is_an_error(tmp_path, choice):
    pack = with_note(tmp_path, "Move {n} hexes.", f"Ruch: {{n}} {choice}.", "pl")
    assert [f.code for f in faults(pack, lang="pl")] == ["translation-plural"]


def test_check_takes_several_languages_and_reports_each_fault_once(tmp_path):
    pack = write_pack(
        tmp_path, "title: Game\nblocks: [{id: a, title: A, text: '{x}', values: {y: 1}}]"
    )
    run("translate", pack, "--lang", "de,fr")
    lines = run("check", pack, "--lang", "all").stdout.splitlines()
    assert sum("[unused-value]" in line for line in lines) == 1
    assert {line.split(".po:")[0][-2:] for line in lines if "[untranslated]" in line} == {
        "de",
        "fr",
    }
