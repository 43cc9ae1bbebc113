"""Text in an older encoding is refused with its mend, and `recode` brings it over whole."""

import shutil

import pytest

from aidgen import check, clean, export, load_pack
from tests.helpers import ROOT, faults, run

PACK = "title: Game\r\nblocks:\r\n- {{id: a, title: A, text: {}}}\r\n"
WORDS = {
    "windows-1252": "Daño “sí” – 5 €",
    "latin1": "Daño “sí”",
    "windows-1250": "Oddział żołnierzy",
    "windows-1251": "Таблица боя",
    "cp850": "Größe",
    "shift_jis": "戦闘結果表",
    "utf-16-le": "Daño",
    "utf-32": "Daño",
}


@pytest.mark.parametrize(("encoding", "words"), WORDS.items())
def test_a_pack_is_refused_until_its_encoding_is_named(tmp_path, encoding, words):
    data = PACK.format(words).encode("cp1252" if encoding == "latin1" else encoding)
    (file := tmp_path / "pack.yaml").write_bytes(data)
    [fault] = faults(tmp_path)
    assert (fault.code, fault.line) == ("encoding", 1 if "utf" in encoding else 3)
    assert "aidgen recode" in fault.mend
    assert run("recode", tmp_path, "--from", encoding).exit_code == 0
    assert load_pack(tmp_path).blocks[0].text == words
    assert file.read_bytes() == PACK.format(words).encode()
    assert (tmp_path / "pack.yaml.original").read_bytes() == data


def test_a_whole_pack_that_was_stored_in_windows_1252_comes_over(tmp_path):
    frozen = ROOT / "tests/frozen/format-1/salt-marsh"
    packs = [shutil.copytree(frozen, tmp_path / name / "salt-marsh") for name in ("old", "new")]
    for pack, encoding in zip(packs, ("cp1252", "utf-8"), strict=True):
        for file in (f for f in pack.rglob("*") if f.suffix in (".yaml", ".csv", ".txt", ".po")):
            text = file.read_text("utf-8").replace("⌬", "§").replace("Shaken", "Ébranlé")
            file.write_text(text + ("" if file.suffix == ".csv" else "# é\n"), encoding)
    old, new = packs
    assert len(run("recode", old, "--from", "windows-1252").stdout.splitlines()) == 7
    assert export(old, format="json") == export(new, format="json")
    assert check(old, lang="de").passes()
    assert load_pack(old, lang="de").title == "Salzmarsch"
    (text := tmp_path / "rules.txt").write_text("The causeway is open at low tied.")
    assert clean(text, pack=old).text.endswith("low tide.")
    assert "nothing to do" in run("recode", old, "--from", "windows-1251").stderr


def test_a_single_file_takes_its_own_along_and_no_neighbour(tmp_path):
    names = ("game.yaml", "game.errata.yaml", "other.yaml", "game.yaml.original")
    for name in names:
        (tmp_path / name).write_bytes(b"# \xe9")
    run("recode", tmp_path / "game.yaml", "--from", "cp1252")
    assert [(tmp_path / name).read_bytes()[2] for name in names] == [0xC3, 0xC3, 0xE9, 0xE9]
    assert (tmp_path / "game.yaml.original1").read_bytes() == b"# \xe9"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", '<meta charset="{}"><p>é'),
        ("a.po", 'msgid ""\nmsgstr "Content-Type: text/plain; charset={}\\n"\n# é'),
    ],
)
def test_a_file_that_names_its_encoding_names_the_new_one(tmp_path, name, text):
    (file := tmp_path / name).write_text(text.format("ISO-8859-1"), "cp1252")
    run("recode", file, "--from", "cp1252")
    assert file.read_text("utf-8") == text.format("UTF-8")


def test_a_packs_translation_in_an_encoding_of_its_own_is_left_alone(tmp_path):
    (tmp_path / "pack.yaml").write_text(PACK.format("é"), "cp1252")
    (tmp_path / "locale").mkdir()
    data = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=KOI8-R\\n"\n# Бой'.encode("koi8-r")
    (tmp_path / "locale/ru.po").write_bytes(data)
    assert run("recode", tmp_path, "--from", "cp1252").stdout == f"{tmp_path / 'pack.yaml'}\n"
    assert (tmp_path / "locale/ru.po").read_bytes() == data


@pytest.mark.parametrize(
    ("data", "encoding", "said"),
    [
        (b"a\n\x81", "cp1252", "b.csv:2: error[encoding]"),
        ("é\n".encode() + b"\xe9", "cp1252", "not UTF-8, but line 1 is"),
        (b"\xe9", "zlib", "not a text encoding"),
        (b"\xe9", "klingon", "not a text encoding"),
    ],
)
def test_if_one_file_does_not_come_over_none_is_changed(tmp_path, data, encoding, said):
    before = {"pack.yaml": b"# \xe9", "b.csv": data}
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    refused = run("recode", tmp_path, "--from", encoding)
    assert refused.exit_code and said in refused.stderr
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before
