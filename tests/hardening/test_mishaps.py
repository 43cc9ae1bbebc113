"""A full disk, a shut folder, an interrupt, an odd locale: old files stay whole."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from aidgen import AidgenError
from aidgen.files.writing import write_files
from tests.hardening.fuzz import FROZEN
from tests.helpers import run, run_apart, sweep, write_pack
from tests.pdfs import pack_of, read_pdf, table, text_of

AIDGEN = [sys.executable, "-m", "aidgen"]
MORALE = "Roll,Result\n2-5,Routs\n6-12,Holds\n"
SMALL = pack_of(table("morale", MORALE.replace(",", " | ")))
WRITERS = [
    "build game -o out --no-cache --no-decks",
    "build game -o out --format html",
    "export game --format xlsx -o out",
    "diff game -o out",
    "proof game -o out",
    "translate game --lang de --credit Somebody",
    "amend game morale --row 2-5 --now Flees --why So",
    "new fresh",
    "import game/morale.csv -o fresh",
    "clean game/glossary.txt -o out/clean.txt --force",
]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    write_pack(tmp_path, SMALL, morale_csv=MORALE, glossary_txt="causeway")
    (tmp_path / "out").mkdir()
    for name in ("game-en-a4.pdf", "game-en-a4.html", "game.xlsx", "clean.txt"):
        (tmp_path / "out" / name).write_text("old")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize("number", sweep([errno.ENOSPC, errno.EROFS], errno.ENOSPC))
def test_a_disk_that_takes_half_a_file_changes_nothing(desk, monkeypatch, command, number):
    before, write = contents(desk), Path.write_bytes

    def half(path, data):
        if not path.absolute().is_relative_to(desk):
            return write(path, data)
        write(path, data[: len(data) // 2])
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "write_bytes", half)
    result = run(*command.split())
    assert result.exit_code == 1
    assert os.strerror(number) in result.stderr
    assert contents(desk) == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no full device")
def test_standard_output_on_a_full_disk_gets_a_plain_message():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*AIDGEN, "schema"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.splitlines()[0]) == (
        1,
        "error[system]: the system refused: No space left on device.",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes among its files")
def test_a_link_to_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (link := tmp_path / "link").symlink_to("pipe")
    with pytest.raises(AidgenError, match="a device or a pipe"):
        write_files({link: b"new"})
    assert link.is_symlink()


def test_an_interrupt_between_two_renamings_waits_for_the_last(tmp_path, monkeypatch):
    files, rename = {tmp_path / "a": b"new", tmp_path / "b": b"new"}, Path.replace
    monkeypatch.setattr(Path, "replace", lambda *two: (rename(*two), signal.raise_signal(2)))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        write_files(files)
    signal.signal(signal.SIGINT, before)
    assert contents(tmp_path) == files


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups to signal")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_batch_leaves_whole_files_and_no_traceback(tmp_path, number):
    pack = write_pack(tmp_path, pack_of(table("weather", "Roll | Sky\n1-6 | Fair")))
    papers = ",".join(f"{width}x200mm" for width in range(100, 160))
    with subprocess.Popen(
        [*AIDGEN, "build", pack, "--paper", papers, "-o", tmp_path / "out"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, number)
        said = process.communicate()[1]
    assert (process.returncode, said) == (130, "Interrupted. No file was left half written.\n")
    assert all(read_pdf(file) for file in (tmp_path / "out").iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_closing_the_terminal_stops_the_editor_and_leaves_no_uploads(tmp_path):
    with subprocess.Popen(
        [*AIDGEN, "edit", tmp_path, "--port", "0", "--no-open"],
        stdout=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as editor:
        editor.stdout.readline()
        during = list(tmp_path.iterdir())
        editor.send_signal(signal.SIGHUP)
    assert (editor.returncode, len(during), list(tmp_path.iterdir())) == (0, 1, [])


def test_accents_and_spaces_in_paths_and_words_survive_a_c_locale(tmp_path):
    (home := tmp_path / "mis juegos de España").mkdir()
    write_pack(home, pack_of(table("añil", "Dado | Año\n1-5 | Peña")))
    bare = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def said(*arguments):
        done = subprocess.run([*AIDGEN, *arguments], env=bare, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    assert "Peña" in text_of(read_pdf(said("build", home / "game", "-o", home).strip()))
    assert "Peña" in said("export", home / "game", "añil")
    assert "Peña" in said("resolve", home / "game", "añil", "--row", "1-5", "--column", "Año")
    said("export", home / "game", "--format", "csv", "-o", home)
    said("translate", home / "game", "--lang", "de", "--credit", "Müller")
    assert "Müller" in (home / "game" / "locale" / "de.po").read_text("utf-8")


def test_two_processes_give_the_same_bytes_wherever_the_pack_lies(tmp_path):
    def commands(place):
        pack = shutil.copytree(FROZEN, tmp_path / place / "game")
        options = [pack, "--lang", "de", "-o", tmp_path / place / "out"]
        return ["build", *options], ["proof", *options]

    assert [run(*command).exit_code for command in commands("1")] == [0, 0]
    run_apart(*commands("2"), env=os.environ | {"PYTHONHASHSEED": "2718", "TZ": "UTC+11:23"})
    first, second = ({f.name: f.read_bytes() for f in tmp_path.glob(f"{n}/out/*")} for n in "12")
    assert len(first) == 5
    assert [name for name in first if first[name] != second[name]] == []
