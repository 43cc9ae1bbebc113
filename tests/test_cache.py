"""A build is reused only while nothing that shapes it has changed."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from aidgen import build, update_translation
from aidgen.api.building import cache, make
from aidgen.api.building.order import Order
from aidgen.files.paths import cache_folder
from aidgen.sheet.output.pdf import library_paths
from tests.helpers import run, run_apart, write_pack
from tests.pdfs import pack_of, table


@pytest.fixture
def pack(tmp_path):
    folder = write_pack(tmp_path, pack_of(table("a", "Die | Loss\n1 | AE"), logo="logo.png"))
    Image.new("RGB", (9, 9), "red").save(folder / "logo.png")
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "custom.css").write_text("td { color: red }")
    return folder


@pytest.fixture
def builds(monkeypatch):
    """The orders that were really made."""
    orders, real = [], make.make
    monkeypatch.setattr(make, "make", lambda order: orders.append(order) or real(order))
    return orders


def built(pack, **options):
    return build(pack, pack.parent / "out", templates=pack.parent / "own", **options)[
        0
    ].read_bytes()


def test_an_unchanged_build_is_reused_and_a_deleted_output_comes_back(pack, builds):
    first = built(pack)
    (pack.parent / "out" / "game-en-a4.pdf").unlink()
    assert built(pack) == first and len(builds) == 1
    assert built(pack, cache=False) == first and len(builds) == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda p: (p / "pack.yaml").write_text((p / "pack.yaml").read_text().replace("AE", "DE")),
        lambda p: (p / "errata.yaml").write_text("- {at: [a, 1, Loss], was: AE, now: DE}"),
        lambda p: Image.new("RGB", (9, 9), "blue").save(p / "logo.png"),
        lambda p: (p.parent / "own" / "custom.css").write_text("td { color: tan }"),
    ],
    ids=["cell", "errata", "picture", "template"],
)
def test_any_change_is_built_anew(pack, change):
    first = built(pack)
    change(pack)
    assert first != built(pack) == built(pack, cache=False)


@pytest.mark.parametrize("damage", [lambda b: b[:-9], lambda b: b"", lambda b: b[:-9] + b"x" * 9])
def test_a_damaged_cache_is_ignored(pack, damage):
    first = built(pack)
    [entry] = (cache_folder() / "builds").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert built(pack) == first


def test_a_new_pango_is_noticed(pack, builds, tmp_path, monkeypatch):
    names = " ".join(library_paths())
    assert all(name in names for name in ("libpango-", "libharfbuzz", "libfontconfig"))
    library = shutil.copy(library_paths()[0], tmp_path)
    monkeypatch.setattr(make, "library_paths", lambda: [library])
    built(pack), built(pack)
    assert len(builds) == 1
    shutil.copy(library_paths()[1], library)
    built(pack)
    assert len(builds) == 2
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path / "own"))
    built(pack)
    assert len(builds) == 3


def test_a_single_files_new_translation_is_noticed(tmp_path):
    file = tmp_path / "game.yaml"
    file.write_text(pack_of(table("a", "Die | Loss\n1 | AE")))
    update_translation(file, "de")
    [catalogue] = (tmp_path / "game.locale").iterdir()
    [entry] = cache.entries_for(
        [order := Order(**dict.fromkeys(Order.__annotations__) | {"pack": str(file)})]
    )
    shutil.copy(catalogue, catalogue.with_name("de_AT.po"))
    assert cache.entries_for([order]) not in ([entry], [None])


def test_a_cache_that_cannot_be_written_is_no_fault(pack, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(pack / "pack.yaml"))
    assert built(pack).startswith(b"%PDF")


def test_a_reused_build_repeats_its_warnings(tmp_path, builds):
    pack = write_pack(tmp_path, "title: G\nblocks:\n  - id: a\n    title: A\n    text: Roll #2")
    first, second = (run("build", pack, "-o", tmp_path) for _ in range(2))
    assert "pack.yaml:5: warning[cut-at-hash]" in first.stderr
    assert (second.stderr, len(builds)) == (first.stderr, 1)


def test_two_builds_at_once_on_all_cores_leave_whole_files(pack, tmp_path):
    command = [sys.executable, "-m", "aidgen", "build", pack, "--paper", "a4,a5,letter"]
    command += ["-o", tmp_path / "both"]
    with ThreadPoolExecutor() as pool:
        done = list(pool.map(lambda _: subprocess.run(command, capture_output=True), range(2)))
    assert [process.returncode for process in done] == [0, 0]
    assert len(list((tmp_path / "both").iterdir())) == 3
    [alone] = build(pack, tmp_path, paper="a5", cache=False)
    assert (tmp_path / "both" / alone.name).read_bytes() == alone.read_bytes()


def test_help_and_an_unchanged_build_load_nothing_of_the_editor_or_the_press(pack, tmp_path):
    command = ["build", pack, "-o", tmp_path]
    run_apart(command, cwd=tmp_path)
    report = """import atexit, sys
atexit.register(lambda: open("loaded", "w").write(" ".join(sys.modules)))"""
    run_apart(["--help"], command, first=report, cwd=tmp_path)
    loaded = set((tmp_path / "loaded").read_text().split())
    assert "aidgen.cli.commands.edit" in loaded
    assert loaded.isdisjoint({"starlette", "uvicorn", "pydantic", "jinja2", "weasyprint", "numpy"})
