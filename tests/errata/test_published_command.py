"""`amend --from`: what it asks, what it writes, and what a second run does."""

from textwrap import dedent

import pytest
from click.testing import CliRunner, _NamedTextIOWrapper

from aidgen import AidgenError, load_pack, read_errata_list
from aidgen.cli import cli
from tests.errata.games import GAME, rows
from tests.errata.processes import at_once
from tests.helpers import SHARED, needs_shared, run, write_pack
from tests.pdfs import read_pdf

LIST = """
    FORD errata, as of 2 April 2024

    COUNTERS
    The ferry marker has no back.

    CHARTS
    1. CRT: a roll of 6 at 1-1 should be D1, not DR.
    2. CRT: a roll of 6 at 2-1 should be D2, not DE.

    RULES
    Q: Is a ford a road for supply?
    A: It is.
    Page 9: The designer's name has one T.
"""


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path, GAME)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "list.txt").write_text(dedent(LIST).lstrip(), "utf-8")
    return tmp_path / "list.txt"


@pytest.fixture
def answer(monkeypatch):
    """Runs a command in a terminal, in which these lines are typed."""
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda _: True)
    return lambda typed, *words: CliRunner().invoke(
        cli, list(map(str, words)), input="\n".join([*typed, ""]), catch_exceptions=False
    )


def test_yes_takes_the_sure_items_with_their_citation_and_shows_the_rest(pack, file):
    result = run("amend", pack, "--from", file, "--yes")
    counters, cell = load_pack(pack).errata
    assert (counters.component, counters.why) == ("counters", "The ferry marker has no back.")
    assert (cell.at, cell.was, cell.now) == (("combat", "6", "1:1"), "DR", "D1")
    assert (cell.authority, cell.source) == ("official", "FORD errata, item 1")
    assert cell.date == "2024-04-02"
    assert 'row 6, column 2:1 reads "D1", not "DE".' in result.stdout
    assert "Likely block: Supply (supply)\n    A unit is in supply within 5 hexes" in result.stdout
    assert "5 items: 2 entered, 3 not sure." in result.stderr


def test_a_second_run_adds_nothing_and_still_shows_what_is_undecided(pack, file):
    run("amend", pack, "--from", file, "--yes")
    before = (pack / "errata.yaml").read_bytes()
    renumbered = file.with_suffix(".md")
    renumbered.write_text(file.read_text().replace("1. CRT:", "7. **CRT:**"))
    for again in (file, renumbered):
        result = run("amend", pack, "--from", again, "--yes")
        assert (pack / "errata.yaml").read_bytes() == before
        assert "not DE" in result.stdout
        assert "ferry" not in result.stdout


@pytest.mark.parametrize("options", [(), ("--yes", "--dry-run")])
def test_nothing_is_written_unasked(pack, file, options):
    assert "DR → D1" in run("amend", pack, "--from", file, *options).stdout
    assert not (pack / "errata.yaml").exists()


def test_in_a_terminal_each_item_is_decided_once(pack, file, answer, tmp_path):
    entered = ["e", "", "6", "2-1", "D2", "n"]
    answer(["", "a", *entered, "k", "", "d"], "amend", pack, "--from", file)
    assert rows(load_pack(pack), "combat")[-1] == "6 | - | D1 | D2"
    again = answer([], "amend", pack, "--from", file)
    assert again.output == "5 items: 4 entered, 1 dismissed.\n"

    run("build", pack, "-o", tmp_path)
    run("diff", pack, "-o", tmp_path)
    card, slip = (
        " ".join(" ".join(page.text.split()) for page in read_pdf(tmp_path / name))
        for name in ("game-en-a4.pdf", "game-errata-en-a4.pdf")
    )
    assert "Is a ford a road" in card
    assert ("ferry" in card, "ferry" in slip) == (False, True)
    assert "designer" not in card + slip


def test_a_dismissed_item_is_not_in_the_proof(pack, file, tmp_path):
    listed = read_errata_list(pack, file)
    listed.dismiss(listed.proposals()[-1])
    run("proof", pack, "-o", tmp_path)
    assert "designer" in (pack / "errata.yaml").read_text("utf-8")
    assert "designer" not in (tmp_path / "game-en-proof.html").read_text("utf-8")


def test_an_answer_that_does_not_fit_is_asked_again_and_quitting_keeps_the_rest(pack, file, answer):
    wrong = ["e", "", "9", "2:1", "D2", "n"]
    result = answer(["s", "a", *wrong, "q"], "amend", pack, "--from", file)
    assert 'combat has no row "9"' in result.output
    assert "5 items: 1 entered, 1 sure, 3 not sure." in result.output


def test_two_runs_at_once_add_each_item_once(pack, file):
    reading = f"import aidgen; own = aidgen.read_errata_list({str(pack)!r}, {str(file)!r})"
    at_once(f"{reading}; sure = own.proposals()[:2]", "own.accept(*sure)", ["a", "b"])
    assert len(load_pack(pack).errata) == 2


def test_options_give_what_the_list_leaves_out(pack, file):
    file.write_bytes("René's errata\n\nTEC: Woods cost foot units 3, not 2.".encode("cp1252"))
    assert "--encoding" in run("amend", pack, "--from", file).stderr
    given = ["--source", "Newsletter 4", "--date", "1981", "--authority", "editorial"]
    run("amend", pack, "--from", file, "--yes", "--encoding", "windows-1252", *given)
    (entry,) = load_pack(pack).errata
    assert (entry.source, entry.date, entry.authority) == ("Newsletter 4", "1981", "editorial")


def test_a_list_with_no_date_is_given_none(pack):
    listed = read_errata_list(pack, text="Unofficial errata\n\nWoods cost foot units 3, not 2.")
    listed.accept(*listed.proposals())
    (entry,) = load_pack(pack).errata
    assert (entry.date, entry.authority) == (None, "editorial")


def test_a_bundled_pack_is_not_written_into():
    listed = read_errata_list("brunete", text="TEC: Forest costs infantry 3, not 2.")
    with pytest.raises(AidgenError, match="part of aidgen"):
        listed.accept(*listed.proposals())


@needs_shared
def test_the_example_game_checks_after_its_published_list(tmp_path):
    example = {path.name: path for path in (SHARED / "example" / "ridge-line").iterdir()}
    for name, path in example.items():
        (tmp_path / name).write_bytes(path.read_bytes())
    result = run("amend", tmp_path, "--from", SHARED / "cases" / "ridge-line-errata.txt", "--yes")
    assert "7 items: 5 entered, 2 not sure." in result.stderr
    assert run("check", tmp_path).exit_code == 0


def test_an_example_of_the_first_printing_gives_way_only_to_an_official_correction(tmp_path):
    example = "        examples: [{column: '1:1', roll: 6, expect: DR}]\n        legend:"
    entry = "- {at: [combat, '6', '1:1'], was: DR, now: D1, source: Letter, authority: %s}"
    for authority, fails in (("official", False), ("editorial", True)):
        game = GAME.replace("        legend:", example)
        pack = write_pack(tmp_path, game, errata_yaml=entry % authority)
        assert ("error[mismatch]" in run("check", pack).output) == fails
