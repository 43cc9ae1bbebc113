import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aidgen import load_pack
from aidgen.translation.po import Entry, format_po, parse_po
from tests.helpers import ROOT, faults, run
from tests.translation.helpers import (
    GAME,
    SUPPLY,
    edit,
    entry,
    game,
    grid,
    po_of,
    translated,
    warned,
)

ERRATUM = "- {at: [combat, notes, '1'], was: a fort, now: a town, print: no}"


def update(pack, *options):
    result = run("translate", pack, "--lang", "es", *options)
    assert result.exit_code == 0, result.output
    return po_of(pack)


def test_a_translator_is_asked_for_words_and_codes_but_never_for_results(tmp_path):
    po = update(game(tmp_path))
    combat = [e.msgid for e in po if e.msgctxt.startswith("combat/")]
    assert combat[:7] == ["Combat", "Roll", "4 or less", "A#", "D#", "r#", "DR"]
    assert not {"A2", "D1r2", "1.5:1", "5-9", "1 MP", "1d6", "0.5", "-"} & {e.msgid for e in po}
    assert entry(po, "Attacker has armor").msgctxt == "combat/modifiers/armor/when"
    assert entry(po, "Attacker has armor").comment == 'In "Combat", a modifier: its condition.'
    assert 'Keep {reach}, which is now "5".' in entry(po, SUPPLY).comment
    assert all(e.comment and not e.translated() for e in po)


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
@pytest.mark.parametrize("lang", ["es", "pl", "ja", "pt-BR"])
def test_the_file_passes_msgfmt_new_and_with_fuzzy_and_obsolete_entries(tmp_path, lang):
    def complaints():
        command = ["msgfmt", "--check", "-o", tmp_path / "x.mo", pack / "locale" / f"{lang}.po"]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, done.stderr

    pack = game(tmp_path)
    run("translate", pack, "--lang", lang)
    assert complaints() == (0, "")
    translated(pack, {"Combat": "Combate\n"}, lang)
    edit(pack, "has armor", 'has "armor"')
    edit(pack, ", Mud costs 1 MP more.", "")
    run("translate", pack, "--lang", lang)
    assert complaints() == (0, "")


def test_a_second_run_changes_nothing_even_in_a_file_that_another_tool_saved(tmp_path):
    pack = translated(game(tmp_path, errata_yaml=ERRATUM))
    before = (pack / "locale/es.po").read_bytes()
    update(pack)
    assert (pack / "locale/es.po").read_bytes() == before


def test_a_changed_text_is_stale_at_once_and_then_fuzzy_with_its_previous_source(tmp_path):
    pack = translated(game(tmp_path), {"Attacker has armor": "Hay blindados"})
    edit(pack, "Attacker has armor", "Only the attacker brings tanks")
    for _ in ("before an update", "after it"):
        loaded = load_pack(pack, lang="es")
        assert [f.code for f in loaded.warnings] == ["stale-translation"]
        when = loaded.block("combat").modifiers[0].when
        assert when.shown == "Only the attacker brings tanks"
        assert [mark.kind for mark in when.marks] == ["untranslated"]
        po = update(pack)
    edit(pack, "brings tanks", "brings any tanks")
    po = update(pack)
    kept = entry(po, "Only the attacker brings any tanks")
    assert (kept.msgstr, kept.fuzzy) == ("Hay blindados", True)
    assert kept.previous_msgid == "Attacker has armor"


def test_a_renamed_row_is_stale_though_its_context_changes(tmp_path):
    pack = translated(game(tmp_path), {"Clear": "Despejado"})
    edit(pack, "Clear ", "Plains")
    assert warned(pack) == ["stale-translation"]
    assert entry(update(pack), "Plains").previous_msgid == "Clear"


def test_translations_follow_texts_that_move_or_are_wrapped_afresh(tmp_path):
    pack = translated(game(tmp_path), {"Mud costs 1 MP more.": "El barro cuesta 1 MP más."})
    edit(pack, "[A truck", "[Snow is deep., A truck")
    edit(pack, "hexes of a road", "hexes\n      of a road")
    edit(pack, "id: combat", "id: battle")
    assert warned(pack) == ["untranslated"]
    po = update(pack)
    assert [e.msgid for e in po if not e.translated()] == ["Snow is deep."]
    assert entry(po, "Mud costs 1 MP more.").msgstr == "El barro cuesta 1 MP más."


def test_a_removed_text_keeps_its_translation_and_gets_it_back(tmp_path):
    pack = translated(game(tmp_path), {"Mud costs 1 MP more.": "Barro: 1 MP más."})
    po = po_of(pack)
    entry(po, "Mud costs 1 MP more.").tcomment = "Ask the club."
    po.save()
    edit(pack, ", Mud costs 1 MP more.]", "]")
    assert "Barro: 1 MP más." in [e.msgstr for e in update(pack).obsolete_entries()]
    back = entry(update(game(tmp_path)), "Mud costs 1 MP more.")
    assert (back.msgstr, back.tcomment, back.obsolete) == ("Barro: 1 MP más.", "Ask the club.", 0)


def test_an_erratum_to_words_leaves_the_original_translated_and_the_correction_stale(tmp_path):
    source = "Engineers add +2 against a fort."
    pack = translated(game(tmp_path), {source: "Zapadores: +2."})
    game(tmp_path, errata_yaml=ERRATUM)
    for _ in ("before an update", "after it"):
        assert warned(pack) == ["stale-translation"]
        assert warned(pack, edition="original") == []
        po = update(pack)
    assert "Only the original edition" in entry(po, source).comment
    assert entry(po, source.replace("fort", "town")).fuzzy


def test_house_rules_and_earlier_dates_are_in_the_file_too(tmp_path):
    errata = """
        - {at: [terrain, Clear, Terrain], was: Clear, now: Open, date: 2020-01-01, print: no}
        - {at: [terrain, Open, Terrain], was: Open, now: Field, date: 2021-01-01, print: no}
        - {at: [terrain, notes], add: Camels are free., authority: house, why: We like it.}
    """
    pack = translated(game(tmp_path, errata_yaml=errata), {"Open": "Llano"})
    assert warned(pack, house_rules=True) == []
    assert grid(pack, "terrain", until="2020-06-01")[1].startswith("Llano")


def test_the_credit_and_the_review_are_kept_until_new_texts_arrive(tmp_path):
    pack = translated(game(tmp_path))
    assert load_pack(pack, lang="es").translator.credit == "anónima"
    po = po_of(pack)
    po.metadata["Last-Translator"] = "The club <club@example.org>"
    po.save()
    update(pack, "--reviewed")
    translator = load_pack(pack, lang="es").translator
    assert (translator.credit, translator.reviewed) == ("The club", True)
    edit(pack, "has armor", "has tanks")
    update(pack, "--credit", "The whole club")
    translator = load_pack(pack, lang="es").translator
    assert (translator.credit, translator.reviewed) == ("The whole club", False)


@pytest.mark.parametrize(
    "broken",
    [
        'msgstr "Combate 12',
        'msgstr "El "combate""',
        "msgstr Combate",
        "msgstr “Combate”",
        'msgstr "C:\\x"',
        "<<<<<<< HEAD",
        'msgid "Combate"',
    ],
)
def test_a_broken_file_is_refused_with_its_line_and_left_as_it_was(tmp_path, broken):
    pack = translated(game(tmp_path))
    edit(pack, 'msgstr "Combat"', broken, "locale/es.po")
    before = (pack / "locale/es.po").read_text(encoding="utf-8")
    line = before.split("\n").index(broken) + 1
    result = run("translate", pack, "--lang", "es")
    assert result.exit_code == 1
    assert f"es.po:{line}: error[broken-po]" in result.stderr
    assert (pack / "locale/es.po").read_text(encoding="utf-8") == before
    assert [(f.code, f.line) for f in faults(pack, lang="es")] == [("broken-po", line)]
    assert "es (unusable)" in run("list", pack).stdout


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-8"),
        ("koi8-r", "KOI8-R"),
        ("utf-8", "CHARSET"),
        ("utf-8-sig", "KOI8-R"),
        ("cp1251", "CP1251"),
    ],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, declared):
    path = translated(game(tmp_path), {"Combat": "Бой"}, "ru") / "locale/ru.po"
    text = path.read_text(encoding="utf-8").replace("UTF-8", declared).replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding, "replace"))
    assert load_pack(path.parent.parent, lang="ru").block("combat").title.shown == "Бой"


@pytest.mark.parametrize(
    ("encoding", "declared", "code", "words"),
    [
        ("cp1251", "UTF-8", "encoding", "aidgen recode"),
        ("cp1251", "KLINGON", "broken-po", "not a charset"),
    ],
)
def test_a_file_that_is_not_in_its_declared_charset_is_refused(
    tmp_path, encoding, declared, code, words
):
    pack = translated(game(tmp_path), {"Combat": "Бой"}, "ru")
    text = (pack / "locale/ru.po").read_text(encoding="utf-8").replace("UTF-8", declared)
    (pack / "locale/ru.po").write_bytes(text.encode(encoding))
    (finding,) = faults(pack, lang="ru")
    assert (finding.code, words in str(finding)) == (code, True)


def test_a_file_that_was_saved_as_utf_8_under_its_old_header_still_opens(tmp_path):
    pack = translated(game(tmp_path), {"Combat": "Бой"}, "ru")
    (file := pack / "locale/ru.po").write_bytes(file.read_bytes().replace(b"UTF-8", b"ISO-8859-1"))
    assert load_pack(pack, lang="ru").block("combat").title.shown == "Бой"


def test_commands_that_run_at_once_lose_no_translation(tmp_path):
    pack, words = game(tmp_path), {"Clear": "Llano", "Road": "Camino", "Woods": "Bosque"}
    running = []
    for source, text in words.items():
        row = f"terrain/{source}/Terrain,{source},{text}"
        (path := tmp_path / f"{source}.csv").write_text(f"Context,Source,Translation\n{row}")
        command = ["-m", "aidgen", "translate", pack, "--lang=es", "--import", path]
        running.append(subprocess.Popen([sys.executable, *command], cwd=ROOT))
    assert [process.wait() for process in running] == [0, 0, 0]
    assert {e.msgid: e.msgstr for e in po_of(pack).translated_entries()} == words


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("sr@latin", "sr-Latn"),
        ("sr_RS@latin", "sr-Latn-RS"),
        ("ca@valencia", "ca-valencia"),
        ("de_DE.UTF-8@euro", "de-DE"),
        ("zh_hant_tw", "zh-Hant-TW"),
        ("es-419", "es-419"),
        ("de-CH-x-club", "de-CH-x-club"),
    ],
)
def test_a_language_goes_by_its_name_in_gettext_or_in_bcp_47(tmp_path, typed, code):
    pack = game(tmp_path)
    assert run("translate", pack, "--lang", typed).stdout.strip().endswith(f"{code}.po")
    (pack / f"locale/{code}.po").rename(pack / f"locale/{typed}.po")
    assert {load_pack(pack, lang=name).language for name in (typed, code)} == {code}


LINE = st.text(st.characters(exclude_categories=("Cs", "Cc"), include_characters='\n\t"\\'))


@settings(max_examples=60, deadline=None)
@given(LINE, LINE, st.none() | LINE, st.booleans())
def test_any_entry_is_read_back_as_it_was_written(source, text, previous, obsolete):
    written = Entry("a/b", source * 9, text, ("fuzzy",), previous, obsolete=obsolete)
    assert parse_po(format_po([written]), None) == [written]


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("xx", "pt-BR"),
        ("Spanish", 'mean "es"'),
        ("../es", "ISO 639"),
        ("he", "+12"),
        ("en", "written"),
    ],
)
def test_a_language_that_cannot_be_translated_into_writes_nothing(tmp_path, lang, words):
    result = run("translate", game(tmp_path), "--lang", lang)
    assert (result.exit_code, words in result.stderr) == (1, True)
    assert not (tmp_path / "game/locale").exists()


def test_a_language_that_the_pack_lacks_lists_those_that_it_has(tmp_path):
    pack = translated(game(tmp_path))
    for lang in ("fr", "xx"):
        assert "en, es" in faults(pack, lang=lang)[0].mend
    assert faults(pack, lang="ar")[0].code == "right-to-left"


def test_a_file_is_found_however_its_code_is_spelt(tmp_path):
    pack = translated(game(tmp_path), {"Combat": "Combate"}, "pt-BR")
    (pack / "locale/pt-BR.po").rename(pack / "locale/pt_BR.po")
    assert run("translate", pack).exit_code == 0
    assert [path.name for path in (pack / "locale").iterdir()] == ["pt_BR.po"]
    assert load_pack(pack, lang="PT-br").language == "pt-BR"


def test_single_file_packs_in_one_folder_do_not_share_a_translation(tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.yaml").write_text(GAME)
    assert run("translate", tmp_path / "one.yaml", "--lang", "es").exit_code == 0
    assert (tmp_path / "one.locale/es.po").is_file()
    assert faults(tmp_path / "two.yaml", lang="es")[0].code == "language"


def test_nothing_is_written_into_a_bundled_pack_or_outside_a_pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("brunete", ROOT / "tables/brunete"):
        result = run("translate", name, "--lang", "fr")
        assert (result.exit_code, "error[bundled]" in result.stderr) == (1, True)
    (tmp_path / "elsewhere").mkdir()
    (game(tmp_path) / "locale").symlink_to(tmp_path / "elsewhere")
    assert "outside-pack" in run("translate", "game", "--lang", "fr").stderr
    assert not list((tmp_path / "elsewhere").iterdir())


@pytest.mark.parametrize("typed", [r"Monta\303\261a", "Montan\u0303a"])
def test_an_accent_in_octal_or_in_two_characters_prints_as_one_letter(tmp_path, typed):
    pack = translated(game(tmp_path), {"Woods": "Bosque"})
    edit(pack, "Bosque", typed, "locale/es.po")
    assert grid(pack, "terrain")[3].startswith("Montaña |")
