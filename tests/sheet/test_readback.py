"""The read-back can fail: each test breaks the templates in a way that WeasyPrint allows."""

import pytest

from aidgen import AidgenError, load_pack
from aidgen.sheet.content.paras import Para
from aidgen.sheet.press import print_sheet
from aidgen.sheet.settings import TEMPLATES, Settings
from tests.helpers import write_pack

PACK = """
    title: Game
    blocks:
      - id: combat
        title: Combat
        grid: |
          Roll | Result
          1    | Retreat
        legend: {Retreat: Move back one hex.}
    """


def print_with(folder, **templates):
    own = folder / "templates"
    (own / "parts").mkdir(parents=True)
    for name, text in templates.items():
        (own / name.replace("_", ".")).write_text(text)
    pack = load_pack(write_pack(folder, PACK))
    return print_sheet(pack, pack.sheets()[0], Settings(templates=own))


@pytest.mark.parametrize(
    ("css", "message"),
    [
        ("td { visibility: hidden }", '"Retreat" does not fit its place, which reads ""'),
        ("td { display: none }", '"Retreat" is not on any page'),
        ("td { text-transform: uppercase }", 'which reads "RETREAT"'),
        ("section { margin-left: -8mm }", '"Combat" reaches past the margin'),
        ("table { margin-left: 150mm }", '"Retreat" reaches past the margin'),
        (".entry { margin-top: -4em }", "does not fit its place"),
    ],
)
def test_text_that_is_hidden_changed_clipped_or_overprinted_fails(tmp_path, css, message):
    with pytest.raises(AidgenError) as caught:
        print_with(tmp_path, custom_css=css)
    assert message in str(caught.value)


def test_a_template_that_leaves_rows_out_fails(tmp_path):
    block = (TEMPLATES / "parts/table.html").read_text().replace("row in rows", "row in rows[1:]")
    with pytest.raises(AidgenError, match=r'pack.yaml:7: error\[lost\]: "Retreat" was left off'):
        print_with(tmp_path, **{"parts/table_html": block})


def test_a_part_of_the_pack_that_never_reaches_the_layout_fails(tmp_path, monkeypatch):
    monkeypatch.setattr("aidgen.sheet.parts.grid.entry", lambda *_: Para(()))
    with pytest.raises(AidgenError, match=r'"Move back one hex\." was left off the sheet'):
        print_with(tmp_path)


def test_blocks_that_are_drawn_taller_than_measured_are_fitted_again(tmp_path):
    assert print_with(tmp_path, custom_css="td { line-height: 9 }").pages == 1
