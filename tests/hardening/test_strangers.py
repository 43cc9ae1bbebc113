"""What a stranger's pack cannot do. The only server here is the test's own, on loopback."""

import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import openpyxl
import pytest
from PIL import Image

from aidgen.sheet.settings import TEMPLATES
from tests.helpers import run, sweep, write_pack
from tests.pdfs import pack_of, table

SECRET = "Hushword"
PROSE = {"id": "a", "title": "A", "text": "Words"}
GRID = "Roll | Sky\n1-3 | Fair\n4-6 | Rain"


def svg(body, before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {spaces} viewBox="0 0 90 90">{body}</svg>'


@pytest.fixture
def outside(tmp_path):
    """A folder beside the pack, with a sound file of each kind that a pack can name."""
    (folder := tmp_path / "outside").mkdir()
    (folder / "more.yaml").write_text(json.dumps({"id": "b", "title": SECRET, "text": SECRET}))
    (folder / "errata.yaml").write_text(f"- {{at: [a], why: {SECRET}}}")
    (folder / "a.csv").write_text(f"Roll,Sky\n1-3,{SECRET}\n4-6,Rain\n")
    (folder / "a.svg").write_text(svg(f'<text id="t" y="9">{SECRET}</text>'))
    (folder / "de.po").write_text(f'msgctxt "a/title"\nmsgid "A"\nmsgstr "{SECRET}"\n')
    (folder / "glossary.txt").write_text(SECRET)
    (folder / "a.ttf").write_bytes((TEMPLATES / "fonts/FiraSansCondensed-Italic.ttf").read_bytes())
    Image.new("RGB", (9, 9)).save(folder / "a.png")
    return folder


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            own.visits += 1

    with HTTPServer(("127.0.0.1", 0), Handler) as own:
        own.visits, own.url = 0, f"http://127.0.0.1:{own.server_port}/a.png"
        Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        yield own
        own.shutdown()


NAMING = {
    "blocks": ("more.yaml", lambda name: pack_of(PROSE, name)),
    "reading": ("a.csv", lambda name: pack_of(table("a", GRID, reading=name))),
    "logo": ("a.png", lambda name: pack_of(PROSE, logo=name)),
    "font": ("a.ttf", lambda name: pack_of(PROSE, fonts=[name])),
    "cell's picture": ("a.svg", lambda name: pack_of(table("a", GRID, pictures={"Fair": name}))),
    "picture in prose": ("a.png", lambda name: pack_of(PROSE | {"text": f"![x]({name})"})),
}


def refused(result):
    return result.exit_code == 1 and "error[" in result.output and SECRET not in result.output


@pytest.mark.parametrize("way", ["..", "absolute", "link", "linked folder"])
@pytest.mark.parametrize("use", NAMING)
def test_no_named_file_lies_outside_the_pack(tmp_path, outside, use, way):
    file, text = NAMING[use]
    names = {"..": f"../outside/{file}", "absolute": str(outside / file), "link": file}
    pack = write_pack(tmp_path, text(names.get(way, f"art/{file}")))
    (pack / file).symlink_to(outside / file)
    (pack / "art").symlink_to(outside)
    for result in (run("build", pack, "-o", tmp_path / "out"), run("check", pack)):
        assert refused(result)
        assert "outside-pack" in result.output
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("link", "target", "command"),
    [
        ("errata.yaml", "errata.yaml", ["check"]),
        ("locale", ".", ["check", "--lang=de"]),
        ("locale", ".", ["translate", "--lang=fr"]),
        ("glossary.txt", "glossary.txt", ["translate", "--lang=fr"]),
        ("errata.yaml", "new.yaml", ["amend", "a", "--row=1-3", "--now=Fog", "--why=So"]),
    ],
)
def test_no_file_of_a_fixed_name_leads_outside(tmp_path, outside, link, target, command):
    pack, before = write_pack(tmp_path, pack_of(table("a", GRID))), sorted(outside.iterdir())
    (pack / link).symlink_to(outside / target)
    assert refused(run(command[0], pack, *command[1:]))
    assert sorted(outside.iterdir()) == before


def test_a_copy_takes_nothing_from_outside(tmp_path, outside):
    pack = write_pack(tmp_path, pack_of(PROSE))
    (pack / "notes.txt").symlink_to(outside / "glossary.txt")
    run("new", tmp_path / "copy", "--from", pack)
    assert not (tmp_path / "copy" / "notes.txt").exists()


REACHING = [
    '<image width="9" height="9" href="{url}"/>',
    '<image width="9" height="9" xlink:href="{url}"/>',
    '<use href="{url}#t"/>',
    '<style>@import url("{url}");</style>',
    '<style>@import "{url}";</style>',
    "<style>@font-face {{font-family: F; src: url({url})}} text {{font-family: F}}</style><text/>",
    '<rect width="9" height="9" fill="url({url}#t)"/>',
]


@pytest.mark.parametrize("where", ["file", "network"])
@pytest.mark.parametrize("body", REACHING)
def test_an_svg_fetches_nothing(tmp_path, outside, server, body, where):
    url = server.url if where == "network" else (outside / "a.svg").as_uri()
    pack = write_pack(tmp_path, pack_of(PROSE, logo="a.svg"), a_svg=svg(body.format(url=url)))
    assert refused(run("build", pack, "-o", tmp_path / "out"))
    assert server.visits == 0


def test_an_svg_cannot_name_a_file_as_an_entity(tmp_path, outside):
    before = f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{(outside / "glossary.txt").as_uri()}">]>'
    pack = write_pack(tmp_path, pack_of(PROSE, logo="a.svg"), a_svg=svg("<text>&x;</text>", before))
    assert refused(run("build", pack, "-o", tmp_path / "out"))


@pytest.mark.parametrize("use", NAMING)
def test_a_url_is_never_fetched(tmp_path, server, use):
    pack = write_pack(tmp_path, NAMING[use][1](server.url))
    assert refused(run("build", pack, "-o", tmp_path / "out"))
    assert server.visits == 0


COMMANDS = [
    ["build", ".", "--paper", "a4,a5,letter"],  # three, so that worker processes start
    ["check", ".", "--audit"],
    ["proof", "."],
    ["export", "."],
    ["translate", ".", "--lang", "de"],
]


def test_no_command_runs_a_packs_code_unasked(tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    # The names that Python, a worker and the libraries would import from the current folder.
    names = (
        "rules",
        "typing",
        "click",
        "yaml",
        "multiprocessing",
        "signal",
        "pickle",
        "weasyprint",
    )
    pack = write_pack(tmp_path, pack_of(table("a", GRID)), **{f"{n}_py": trap for n in names})
    program = [sys.executable, "-m", "aidgen"]
    (pack / "sitecustomize.py").write_text(trap)
    for command in COMMANDS:
        subprocess.run([*program, *command], cwd=pack, check=True, capture_output=True)
    assert not (tmp_path / "ran").exists()
    run("check", pack, "--run-rules")
    assert (tmp_path / "ran").exists()


def test_a_yaml_tag_runs_nothing(tmp_path):
    call = f"!!python/object/apply:os.mkdir [{tmp_path / 'ran'}]"
    assert refused(run("check", write_pack(tmp_path, f"title: {call}\nblocks: [{PROSE}]")))
    assert not (tmp_path / "ran").exists()


ESCAPES = ["../../escaped", "..\\escaped", "{root}/escaped", ".."]


@pytest.mark.parametrize("name", sweep(ESCAPES, "../../escaped", "{root}/escaped"))
@pytest.mark.parametrize("key", ["sheet", "block", "language", "side"])
def test_no_name_in_a_pack_leads_a_file_out_of_the_output_folder(tmp_path, key, name):
    given = {key: name.format(root=tmp_path)}
    block, side = given.get("block", "b"), given.get("side", "Red")
    text = pack_of(
        table(block, GRID, cards=["Ambush"], side=[side]),
        language=given.get("language", "en"),
        sheets=[{"id": n, "blocks": [block]} for n in ("main", given.get("sheet", "more"))],
    )
    pack, out = write_pack(tmp_path, text), tmp_path / "deep" / "down" / "out"
    for command in (["build", "--side", side], ["export", "--format=csv"], ["proof"]):
        result = run(command[0], pack, *command[1:], "-o", out)
        assert result.exit_code == 0 or "error[" in result.output
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert {file.parent for file in files} <= {pack, out}


def test_a_link_in_the_output_folder_is_replaced_and_not_followed(tmp_path, outside):
    (tmp_path / "game-en-a4.pdf").symlink_to(outside / "glossary.txt")
    assert run("build", write_pack(tmp_path, pack_of(PROSE)), "-o", tmp_path).exit_code == 0
    assert (outside / "glossary.txt").read_text() == SECRET


def worded(words):
    """A pack with these words wherever a pack can have words."""
    block = {"id": "a", "title": words, "caption": words, "text": words, "ref": words} | {
        "grid": [[words, words + "2"], [words + "3", words]],
        "legend": {words: words},
        "modifiers": [{"when": words, "roll": "+1", "group": words}],
        "notes": [words],
        "cards": [{"title": words, "text": words}],
        "steps": [{"title": words, "text": words}],
    }
    sheets = [{"id": "s", "title": words, "sides": [{"title": words, "blocks": ["a"]}]}]
    return pack_of(block, title=words, subtitle=words, credit=words, sheets=sheets)


@pytest.mark.parametrize("command", [["build", "--format=html"], ["proof"]])
def test_a_packs_words_are_never_markup_in_html(tmp_path, command):
    words = "\"'></style></title><script>x</script>"
    errata = json.dumps([{"at": ["a"], "why": words, "source": words}])
    pack = write_pack(tmp_path, worded(words), errata_yaml=errata)
    assert run(command[0], pack, *command[1:], "-o", tmp_path).exit_code == 0
    [html] = (file.read_text("utf-8") for file in tmp_path.glob("*.html"))
    assert "&lt;script&gt;" in html
    assert "<script>x" not in html


def test_an_accent_is_a_colour_and_never_a_style_sheet(tmp_path):
    pack = write_pack(tmp_path, pack_of(PROSE, accent="red} body {display: none"))
    assert refused(run("build", pack, "-o", tmp_path))


@pytest.mark.parametrize("words", ["=SUM(A1)", "+SUM(A1)", "-SUM(A1)", "@SUM(A1)"])
def test_no_spreadsheet_gets_a_formula(tmp_path, words):
    pack, out = write_pack(tmp_path, worded(words)), tmp_path / "out"
    for kind in ("csv", "xlsx"):
        run("export", pack, "--format", kind, "-o", out)
        run("translate", pack, "--lang=de", "--export", out / f"de.{kind}")
    books, tables = list(out.glob("*.xlsx")), list(out.glob("*.csv"))
    assert len(books) == len(tables) == 2
    for book in map(openpyxl.load_workbook, books):
        assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    for text in (file.read_text("utf-8-sig") for file in tables):
        cells = [cell.strip('"') for line in text.splitlines() for cell in line.split(",")]
        assert f"'{words}" in cells
        assert not any(cell.startswith(words) for cell in cells)
