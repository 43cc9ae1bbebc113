import io
import shutil
import socket
from urllib.parse import urlsplit

import pytest
from PIL import Image

from aidgen import build
from aidgen.editor.pages import render, studio
from aidgen.editor.pages.studio import Studios
from aidgen.editor.server import serving
from tests.editor.previewing import PACK, Preview, previewing, previewing_here, words_of
from tests.helpers import run, write_pack


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    rules = "open(__file__ + '.ran', 'w').close()"
    return write_pack(tmp_path_factory.mktemp("preview"), PACK, rules_py=rules)


@pytest.fixture(scope="module")
def preview(pack):
    with previewing("--paper", "A5", "--margin", "15mm", cwd=pack) as running:
        yield running


def test_the_pages_are_those_that_build_writes(preview, pack, tmp_path):
    [document] = preview.settled()["documents"]
    [built] = build(pack, tmp_path, paper="a5", margin="15mm")
    assert document["name"] == built.name
    assert preview.get(document["address"]) == (200, built.read_bytes())
    picture = Image.open(io.BytesIO(preview.get(document["pages"][0]["address"])[1]))
    assert picture.width / picture.height == pytest.approx(148 / 210, abs=0.01)
    assert picture.convert("L").getextrema()[0] < 60


def test_it_runs_no_rules_and_leaves_no_files(preview, pack):
    assert [finding["code"] for finding in preview.settled()["findings"]] == ["rules-skipped"]
    assert sorted(file.name for file in pack.iterdir()) == ["pack.yaml", "rules.py"]


@pytest.mark.parametrize(
    "path",
    [
        "/pack.yaml",
        "/rules.py",
        "/picture?pack=game&name=woods",
        "/../sheet.css",
        "/made/",
        "/made/0.png",
    ],
)
def test_it_serves_nothing_but_the_preview(preview, path):
    assert preview.get(path)[0] == 404


def test_it_answers_only_its_own_page(preview):
    assert preview.get("/state", {"Host": f"localhost:{preview.port}"})[0] == 200
    assert preview.get("/state", {"Host": f"other.invalid:{preview.port}"})[0] == 403
    assert preview.get("/state", {"Sec-Fetch-Site": "cross-site"})[0] == 403


def test_whoever_lacks_the_secret_sees_nothing_and_is_not_told_it(preview):
    [document] = preview.settled()["documents"]
    secret = preview.url.split("/")[3]
    for start in ("", "guess/"):
        other = Preview(f"http://127.0.0.1:{preview.port}/{start}")
        for path in ("/", "/state", document["address"]):
            status, body = other.get(path)
            assert status == 403 and secret.encode() not in body


def test_each_start_has_its_own_secret_and_the_browsers_ticket_serves_once(pack, preview):
    with serving(Studios(), None, 0) as server:
        assert server.secret not in preview.url and server.secret not in (ticket := server.ticket())
        assert [Preview(ticket).get("")[0] for _ in range(2)] == [303, 403]


def test_settings_that_no_switch_has_fall_back(preview):
    state = preview.settled(lang="../x", paper="a99", theme="x", edition="x", turn="x")
    values = [switch["value"] for switch in state["switches"].values()]
    assert values == ["en", "corrected", "a5", "portrait", "classic"]


def test_it_listens_on_loopback_and_steps_past_a_busy_port(pack, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr("aidgen.editor.server.USUAL_PORTS", [port])
        with serving(Studios(), None) as server:
            host, other = urlsplit(server.url).hostname, urlsplit(server.url).port
        refused = run("preview", pack, "--port", port)
    assert host == "127.0.0.1"
    assert other != port
    assert refused.exit_code == 1
    assert f"cannot listen on port {port}" in refused.stderr


def test_a_missing_pack_or_paper_is_refused_at_once(pack, tmp_path):
    assert '"a99" is not a size' in run("preview", pack, "--paper", "a99").stderr
    assert "this folder has no pack.yaml" in run("preview", tmp_path).stderr


@pytest.fixture
def own(tmp_path):
    """A pack to change, and its preview within this process."""
    folder = write_pack(tmp_path, PACK)
    with previewing_here(folder) as running:
        running.settled()
        yield folder, running


def test_it_outlives_the_loss_of_its_folder(own):
    folder, preview = own
    shutil.rmtree(folder)
    assert "Rain" in words_of(preview.settled(lambda state: state["broken"]))
    write_pack(folder.parent, PACK.replace("Rain", "Snow"))
    assert "Snow" in words_of(preview.settled(lambda state: not state["broken"]))


def test_it_outlives_a_fault_of_its_own(own, monkeypatch):
    folder, preview = own
    monkeypatch.setattr(render, "outcomes", lambda *_, **__: 1 / 0)
    state = preview.settled(theme="ink")
    assert "ZeroDivisionError" in state["broken"][0]["message"]
    assert "Rain" in words_of(state)
    monkeypatch.undo()
    write_pack(folder.parent, PACK.replace("Rain", "Snow"))
    assert "Snow" in words_of(preview.settled(lambda state: not state["broken"], theme="ink"))


def test_a_view_that_was_left_is_redrawn_before_it_is_called_current(own):
    folder, preview = own
    preview.settled(paper="a6")
    write_pack(folder.parent, PACK.replace("Rain", "Snow"))
    preview.settled(lambda state: "Snow" in words_of(state), paper="a6")
    assert "Snow" in words_of(preview.settled())


def test_house_rules_are_shown_and_the_original_can_still_be_chosen(tmp_path):
    errata = "- {at: [weather, 5-6, Roll], was: 5-6, now: 6, authority: house}"
    with previewing(write_pack(tmp_path, PACK, errata_yaml=errata), "--house-rules") as preview:
        assert [finding["code"] for finding in preview.settled()["findings"]] == ["gap"]
        assert preview.settled(edition="original")["findings"] == []


def test_old_views_are_forgotten(own, monkeypatch):
    _, preview = own
    monkeypatch.setattr(studio, "MOST_VIEWS", 1)
    address = preview.settled()["documents"][0]["address"]
    preview.settled(paper="a6")
    assert preview.get(address)[0] == 404


def test_only_a_packs_own_kinds_of_file_are_watched(tmp_path):
    names = ["pack.yaml", "locale/es.po", "art/Logo.PNG", "log.txt", ".pack.yaml", "output/a.png"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("")
    (tmp_path / "loop").symlink_to(tmp_path)
    watched = Studios().of(tmp_path / "pack.yaml")._look()
    assert set(watched) == {tmp_path / name for name in names[:3]}
