"""What an erratum leaves of a translation."""

import pytest

from aidgen import load_pack
from tests.helpers import run
from tests.translation.helpers import game, grid, po_of, prose, translated, warned, with_note

RULES = """\
- Infantry moves 4 hexes.
- Cavalry moves 8 hexes.
- Guns move 3 hexes.
- Roads help.
- A river costs 2 and a ford 1.
- Leaders ride."""
REGLAS = """\
- La infantería mueve 4 hexágonos.
- La caballería mueve 8 hexágonos.
- Los cañones mueven 3 hexágonos.
- Los caminos ayudan.
- Un río cuesta 2 y un vado 1.
- Los jefes cabalgan."""


def corrected(folder, change, reglas=REGLAS):
    text = "title: Game\nblocks:\n- id: b\n  title: Rules\n  text: |\n    "
    text += RULES.replace("\n", "\n    ")
    translated(game(folder, text), {RULES: reglas})
    return game(folder, text, errata_yaml=f"- {{at: [b, text], {change}, print: no}}")


def before_and_after_an_update(pack):
    yield
    assert run("translate", pack).exit_code == 0
    yield


def test_a_corrected_figure_follows_into_the_translation(tmp_path):
    pack = corrected(tmp_path, "was: 8 hexes, now: 7 hexes")
    for _ in before_and_after_an_update(pack):
        assert prose(pack, "b") == REGLAS.replace("8", "7")
        assert prose(pack, "b", edition="original") == REGLAS
        assert warned(pack) == []
    assert po_of(pack).percent_translated() == 100


@pytest.mark.parametrize(
    ("change", "printed"),
    [
        ("was: Roads help, now: Trails help", REGLAS.replace("Los caminos ayudan", "Trails help◊")),
        ('was: ride., now: "ride.\\n- Mud stops."', REGLAS + "\n- Mud stops◊."),
    ],
)
def test_only_the_entry_with_new_words_falls_back_on_the_source(tmp_path, change, printed):
    pack = corrected(tmp_path, change)
    for _ in before_and_after_an_update(pack):
        assert prose(pack, "b") == printed
        assert warned(pack) == ["stale-translation"]
    assert [e.msgstr for e in po_of(pack).fuzzy_entries()] == [REGLAS]


def test_a_list_that_the_translator_sorted_afresh_is_not_taken_apart(tmp_path):
    reglas = "\n".join(sorted(REGLAS.split("\n")))
    pack = corrected(tmp_path, "was: Roads help, now: Trails help", reglas)
    assert prose(pack, "b") == RULES.replace("Roads", "Trails")


@pytest.mark.parametrize(
    ("source", "translation", "was", "now", "printed", "findings"),
    [
        ("Add +2 here.", "Suma +2 aquí.", "+2", "-1", "Suma -1 aquí.", []),
        ("Roll 2d6 now.", "Tira 2d6 ahora.", "2d6", "3d6", "Tira 3d6 ahora.", []),
        ("Cost is 1.5 MP.", "Cuesta 1,5 MP.", "1.5", "2.5", "Cuesta 2,5 MP.", []),
        ("See 6.3 too.", "Ver 6.3 también.", "6.3", "6.4", "Ver 6.4 también.", []),
        (
            "Lose 2 points.",
            "Pierde 2 puntos.",
            "2",
            "1",
            "Pierde 1 puntos.",
            ["translation-plural"],
        ),
        ("Lose 2 points.", "Pierde dos puntos.", "2", "3", "Lose 3 points.", ["stale-translation"]),
        (
            "Pay 2, move 2.",
            "Mueve 2, paga 2.",
            "Pay 2",
            "Pay 3",
            "Pay 3, move 2.",
            ["stale-translation"],
        ),
    ],
)
def test_a_figure_follows_only_where_it_is_plain_which_it_is(
    tmp_path, source, translation, was, now, printed, findings
):
    pack = with_note(tmp_path, source, translation, "es")
    (pack / "errata.yaml").write_text(
        f"- {{at: [b, notes, '1'], was: {was}, now: {now}, print: no}}"
    )
    for _ in before_and_after_an_update(pack):
        assert load_pack(pack, lang="es").block("b").notes[0].shown == printed
        assert warned(pack) == findings


def test_a_label_follows_though_its_context_changes(tmp_path):
    translated(game(tmp_path), {"4 or less": "4 o menos"})
    errata = "- {at: [combat, 4 or less, Roll], was: 4 or less, now: 3 or less}"
    pack = game(tmp_path, errata_yaml=errata)
    for _ in before_and_after_an_update(pack):
        assert grid(pack, "combat")[1].startswith("3 o menos |")


def test_a_cell_follows_though_other_cells_keep_its_old_words(tmp_path):
    text = (
        "title: G\nblocks: [{id: t, title: T, grid: [[Die, Loss], [1, Go 2 back], [2, Go 2 back]]}]"
    )
    translated(game(tmp_path, text), {"Go 2 back": "Retrocede 2"})
    errata = "- {at: [t, '2', Loss], was: Go 2 back, now: Go 3 back}"
    pack = game(tmp_path, text, errata_yaml=errata)
    for _ in before_and_after_an_update(pack):
        assert grid(pack, "t")[1:] == ["1 | Retrocede 2", "2 | Retrocede 3"]
        assert warned(pack) == []


def test_a_choice_of_plural_that_an_erratum_quotes_is_made(tmp_path):
    errata = "- {at: [supply, text], was: hexes, now: '{reach|hex|hexes}'}"
    assert load_pack(game(tmp_path, errata_yaml=errata)).errata[0].now.shown == "hexes"
