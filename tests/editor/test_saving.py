"""Nothing is lost: not to a second tab, another program, a refusal or a crash."""

import codecs
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from aidgen import AidgenError, load_pack
from aidgen.editor.work import Workshop
from aidgen.findings import error
from tests.editor.editing import Editor, Refused
from tests.editor.previewing import PACK
from tests.helpers import write_pack


@pytest.fixture
def file(tmp_path):
    return write_pack(tmp_path, PACK) / "pack.yaml"


def retitle(editor, title, seen=None):
    seen = seen or editor.revision()
    editor.change_from(seen, "forms.put", block=None, way=["title"], value=title)


def test_steps_are_undone_and_redone_in_order_to_the_byte(editor, file):
    for title in ("One", "Two"):
        retitle(editor, title)
    assert editor.undo()["redo"] == "Change a field"
    assert load_pack(file).title == "One"
    assert editor.undo()["undo"] == ""
    assert file.read_text() == PACK
    editor.redo()
    retitle(editor, "Three")
    assert editor.redo()["redo"] == ""
    assert load_pack(file).title == "Three"


def test_an_edit_meant_for_older_files_is_a_conflict_that_shows_the_other_change(editor, file):
    seen = editor.revision()
    file.write_text(PACK.replace("Rain", "Snow"))
    with pytest.raises(Refused) as refused:
        retitle(editor, "Mine", seen)
    assert refused.value.status == 409
    assert refused.value.told["lines"] == ["-      5-6  | Rain", "+      5-6  | Snow"]
    assert file.read_text() == PACK.replace("Rain", "Snow")
    retitle(editor, "Mine", refused.value.told["revision"])
    assert file.read_text() == PACK.replace("Rain", "Snow").replace("Game", "Mine")


def test_of_tabs_that_save_at_once_one_wins_and_the_others_are_told(editor, file):
    seen = editor.revision()

    def save(title):
        with suppress(Refused):
            retitle(editor, title, seen)
            return title

    with ThreadPoolExecutor(4) as tabs:
        assert list(filter(None, tabs.map(save, "ABCD"))) == [load_pack(file).title]


def test_undo_never_writes_over_a_change_from_elsewhere(editor, file):
    retitle(editor, "Mine")
    file.write_text(theirs := file.read_text().replace("Rain", "Snow"))
    with pytest.raises(Refused, match="changed elsewhere"):
        editor.undo()
    assert file.read_text() == theirs


def test_the_yaml_view_saves_a_broken_pack_in_the_files_own_encoding_and_line_ends(editor, file):
    def saved(text):
        return codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le")

    file.write_bytes(saved(PACK))
    assert editor.ask("source.text", name="pack.yaml") == PACK
    editor.change("source.save", name="pack.yaml", text=(typo := PACK.replace("grid", "gríd")))
    assert file.read_bytes() == saved(typo)
    [fault] = editor.ask("shell.outline")["broken"]
    assert (fault["code"], fault["line"]) == ("unknown-key", 6)


def test_killing_the_editor_loses_no_confirmed_edit(file, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-m", "aidgen", "edit", file.parent, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            retitle(Editor(process.stdout.readline().strip(), file.parent), "Kept")
        finally:
            process.kill()
    assert file.read_text() == PACK.replace("Game", "Kept")
    assert [path.name for path in file.parent.iterdir()] == ["pack.yaml"]


def endless(mark, progress):
    mark.write_text(tempfile.mkdtemp())
    while True:
        progress(1, 4)
        time.sleep(0.01)


def refusing(progress):
    raise AidgenError(error("damaged", "this file is damaged."))


def test_long_work_tells_its_progress_tidies_up_when_cancelled_and_passes_on_a_refusal(tmp_path):
    workshop = Workshop()
    key, other = (
        workshop.start(endless, tmp_path / "mark")["work"],
        workshop.start(refusing)["work"],
    )
    while not (news := workshop.news(key))["done"]:
        pass
    assert news == {"done": 1, "whole": 4}
    assert (left := Path((tmp_path / "mark").read_text())).is_dir()
    workshop.cancel(key)
    assert not left.exists()
    with pytest.raises(AidgenError, match="this file is damaged"):
        while True:
            workshop.news(other)
