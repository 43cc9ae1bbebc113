import re
from pathlib import Path

import pytest
import yaml

from aidgen import AidgenError, build, list_packs, load_pack
from aidgen.translation import own_labels
from aidgen.translation.printing import pseudo
from tests.helpers import ROOT, run, sweep
from tests.pdfs import read_pdf, text_of
from tests.translation.helpers import SUPPLY, entry, game, line_of, note_pack, po_of, translated

LABELS = {
    path.stem: yaml.safe_load(path.read_text(encoding="utf-8"))
    for path in (ROOT / "templates/labels").glob("*.yaml")
}
JAPANESE = Path("/usr/share/fonts/opentype/ipafont-gothic/ipagp.ttf")
CHINESE = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")


def printed(pack, lang, **options):
    return text_of(read_pdf(build(pack, pack.parent / "out", lang=lang, **options)[0]))


@pytest.mark.parametrize(
    "lang", ["es", "de", "fr", "it", "pl", "pt", "ru", "nl", "cs", "ja", "zh", "zh-hant"]
)
def test_every_language_has_every_label_with_the_same_placeholders(lang):
    def holes(labels):
        return {name: sorted(re.findall(r"\{\w+\}", words)) for name, words in labels.items()}

    assert holes(LABELS[lang]) == holes(LABELS["en"])


def test_missing_texts_are_listed_fall_back_with_a_mark_and_fail_under_strict(tmp_path):
    words = {"Combat": "Combate", "Damage": "", "A truck has 8 MP.": ""}
    pack = translated(game(tmp_path), words, "es", "--credit", "El club")
    found = load_pack(pack, lang="es").warnings
    assert [(f.code, line_of(f)) for f in found] == [("untranslated", 'msgstr ""')] * 2
    text = printed(pack, "es")
    assert text.count("◊") == 2
    assert all(s in text for s in ("Combate", "Damage", "Cara 1 de 1", "El club (sin revisar)"))
    with pytest.raises(AidgenError):
        printed(pack, "es", strict=True)
    assert run("check", pack, "--lang", "es", "--strict").exit_code == 1
    assert re.search(r"es 9\d%", run("list", pack).stdout)


def test_what_an_erratum_quotes_is_translated_too(tmp_path):
    errata = """
        - {at: [terrain, Clear, Terrain], was: Clear, now: Open, why: A misprint.}
        - {at: [combat, 5-9, "3:1"], was: D1, now: D2}
    """
    words = {"Clear": "Frei", "Open": "Offen", "A misprint.": "Ein Druckfehler.", "D#": "V#"}
    pack = translated(game(tmp_path, errata_yaml=errata), words, "de")
    text = printed(pack, "de", strict=True, notes="full")
    assert "Korrigiert: Frei → Offen. Ein Druckfehler." in text
    assert "V1 → V2" in text


def test_what_an_erratum_removes_is_named_in_the_translation(tmp_path):
    errata = "- {id: mud, at: [terrain, notes, '2'], was: Mud costs 1 MP more., remove: yes}"
    pack = translated(game(tmp_path, errata_yaml=errata), {"Mud costs 1 MP more.": "Barro: 1 MP."})
    assert load_pack(pack, lang="es").translator.labels == {"subject of mud": "Barro: 1 MP."}
    original = load_pack(pack, lang="es", edition="original")
    assert original.block("terrain").notes[1].shown == "Barro: 1 MP."


def test_the_mark_on_an_untranslated_label_never_touches_its_number(tmp_path):
    pack = translated(game(tmp_path), {"use {label}": ""}, "el")
    assert load_pack(pack, lang="el").translator.labels["clamp"] == "use◊ {label}"


def test_a_finished_translation_stays_finished_when_aidgen_gains_a_label(tmp_path):
    pack = translated(game(tmp_path), {}, "el")
    po = po_of(pack, "el")
    po.remove(entry(po, "Contents"))
    po.save()
    assert [(f.severity, f.code) for f in load_pack(pack, lang="el").warnings] == [
        ("note", "untranslated")
    ]
    assert "el 100%" in run("list", pack).stdout


def test_a_pack_in_a_language_with_no_labels_supplies_its_own(tmp_path):
    words = {"Side {number} of {count}": "Sida {number} av {count}"}
    pack = translated(game(tmp_path, note_pack("Vila.", "sv")), words, "sv")
    assert {e.msgctxt.partition("/")[0] for e in po_of(pack, "sv")} == {"(labels)"}
    assert own_labels(load_pack(pack))["side"] == "Sida {number} av {count}"


def test_greek_needs_no_font_and_takes_its_labels_from_the_po_file(tmp_path):
    words = {"Combat": "Μάχη", "Side {number} of {count}": "Όψη {number} από {count}", "Key": ""}
    text = printed(translated(game(tmp_path), words, "el"), "el")
    assert all(s in text for s in ("Μάχη", "Όψη 1 από 1", "Ελληνικά", "Key◊"))
    translated(tmp_path / "game", {}, "fr")
    assert not [e for e in po_of(tmp_path / "game", "fr") if e.msgctxt.startswith("(labels)")]


@pytest.mark.parametrize(
    ("lang", "font", "title"), [("ja", JAPANESE, "戦闘結果表"), ("zh", CHINESE, "战斗结果表")]
)
def test_japanese_and_chinese_print_with_a_named_font_and_are_refused_without(
    tmp_path, lang, font, title
):
    pack = translated(
        game(tmp_path), {"Combat": title, "combat/notes/1": "工兵**「+2」**修正"}, lang
    )
    with pytest.raises(AidgenError, match="missing-glyph"):
        printed(pack, lang)
    if not font.exists():
        pytest.skip(f"{font.name} is not installed")
    text = printed(pack, lang, fonts=[font]).replace(" ", "")
    assert title in text
    assert "工兵「+2」修正" in text


def test_the_pseudo_language_is_a_third_longer_and_keeps_what_is_not_words():
    assert len(pseudo(SUPPLY)) / len(SUPPLY) == pytest.approx(4 / 3, abs=0.02)
    kept = re.findall(
        r"\*\*|\{reach\}|2d6|D1r2|MP|\+1", pseudo("**Roll** 2d6 +1: {reach} MP, D1r2")
    )
    assert kept == ["**", "**", "2d6", "+1", "{reach}", "MP", "D1r2"]


@pytest.mark.parametrize("name", [pytest.param("brunete", marks=pytest.mark.long), "madrid-ebro"])
def test_the_pseudo_language_shows_that_no_english_is_built_in(tmp_path, name):
    files = build(name, tmp_path, lang="pseudo", odds=True)
    words = re.findall(r"\b[A-Za-z]{3,}\b", " ".join(text_of(read_pdf(f)) for f in files))
    assert {word for word in words if not word.isupper()} <= {"ZoC"}


class TestBundled:
    @pytest.mark.parametrize("lang", ["es", "de"])
    @pytest.mark.parametrize("name", sweep(list_packs(), "guadalajara"))
    def test_it_is_complete_in_both_editions_and_says_that_it_is_not_reviewed(self, name, lang):
        for edition in ("corrected", "original"):
            loaded = load_pack(name, lang=lang, edition=edition)
            assert loaded.warnings == load_pack(name, edition=edition).warnings
        assert not loaded.translator.reviewed
        assert "model" in loaded.translator.credit.lower()
        assert po_of(loaded.folder, lang).percent_translated() == 100

    @pytest.mark.long
    @pytest.mark.parametrize("paper", ["a4", "letter"])
    @pytest.mark.parametrize("lang", ["es", "de"])
    @pytest.mark.parametrize("name", list_packs())
    def test_it_fits_two_sides_at_8_points(self, tmp_path, name, lang, paper):
        (file,) = build(name, tmp_path, lang=lang, paper=paper, pages=2, min_size=8, decks=False)
        assert file.name == f"{name}-{lang}-{paper}.pdf"
