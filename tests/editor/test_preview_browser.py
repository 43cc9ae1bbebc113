import re

import pytest

from tests.editor.previewing import PACK, previewing, previewing_here
from tests.helpers import run, write_pack

expect = pytest.importorskip("playwright.sync_api").expect

ERRATA = "- {at: [weather, 5-6, Sky], was: Rain, now: Storm}"


def expect_printed(page, word):
    picture = page.locator("#documents img").first
    expect(picture).to_have_attribute("alt", re.compile(re.escape(word)))
    assert picture.evaluate("picture => picture.naturalWidth") > 500
    return picture


def test_saves_are_shown_and_a_broken_one_lies_over_the_last_good_pages(page, tmp_path):
    file = write_pack(tmp_path, PACK) / "pack.yaml"
    with previewing(file.parent) as preview:
        page.goto(preview.url)
        expect_printed(page, "Rain")
        expect(page.locator("#clean")).to_be_visible()
        page.get_by_role("button", name="Full width").click()
        page.locator("#documents").evaluate("pane => pane.scrollTop = 200")

        file.write_text(PACK.replace("5-6  | Rain", "6    | <b>Snow</b>"))
        good = expect_printed(page, "<b>Snow</b>").get_attribute("src")
        expect(page.locator("#findings .warning")).to_contain_text("no row covers roll 5")
        expect(page.locator("#broken")).to_be_hidden()
        assert page.locator("#documents").evaluate("pane => pane.scrollTop") == 200

        file.write_text(PACK.replace("title: Weather", "titel: <i>Weather</i>"))
        alert = page.get_by_role("alert")
        expect(alert).to_contain_text('"titel" is not a key of this block.')
        expect(alert).to_contain_text("pack.yaml:4")
        expect(alert).to_contain_text("titel: <i>Weather</i>")
        assert expect_printed(page, "Snow").get_attribute("src") == good

        # Many editors save by writing another file and renaming it.
        (draft := file.with_name("pack.yaml.new")).write_text(PACK.replace("Rain", "Fog"))
        draft.replace(file)
        expect_printed(page, "Fog")
        expect(page.locator("#broken")).to_be_hidden()
        expect(page.get_by_role("status")).to_have_text("Up to date")
    expect(page.get_by_role("status")).to_contain_text("The preview has stopped")
    assert all(url.startswith(preview.url) for url in page.requested)
    assert page.requested.count(preview.url) == 1


def test_each_switch_changes_the_pages_and_outlasts_a_reload(page, tmp_path):
    pack = write_pack(tmp_path, PACK, errata_yaml=ERRATA)
    with previewing_here(pack) as preview:
        page.goto(preview.url)
        expect_printed(page, "Storm")
        page.get_by_label("Edition").select_option("original")
        expect_printed(page, "Rain")
        page.get_by_label("Paper").select_option("a5")
        page.get_by_label("Orientation").select_option("landscape")
        page.get_by_label("Theme").select_option("ink")
        name = "game-en-a5-original-ink-landscape.pdf"
        expect(page.get_by_role("link")).to_have_text(name)
        box = expect_printed(page, "Rain").bounding_box()
        assert box["width"] / box["height"] == pytest.approx(210 / 148, abs=0.01)
        with page.expect_download() as download:
            page.get_by_role("link").click()
        assert download.value.suggested_filename == name
        assert download.value.path().read_bytes().startswith(b"%PDF")

        assert run("translate", pack, "--lang", "es").exit_code == 0
        po = pack / "locale" / "es.po"
        entry = 'msgid "Fair"\nmsgstr '
        po.write_text(po.read_text("utf-8").replace(f'{entry}""', f'{entry}"Despejado"'), "utf-8")
        page.get_by_label("Language").select_option(label="Spanish")
        expect_printed(page, "Despejado")
        expect(page.locator("#findings")).to_contain_text("untranslated")

        page.reload()
        expect_printed(page, "Despejado")
        expect(page.get_by_label("Theme")).to_have_value("ink")


def test_a_pack_that_starts_broken_appears_once_mended(page, tmp_path):
    pack = write_pack(tmp_path, "")
    with previewing_here(pack) as preview:
        page.goto(preview.url)
        expect(page.get_by_role("alert")).to_contain_text("this file is empty")
        expect(page.locator("#documents img")).to_have_count(0)
        write_pack(tmp_path, PACK)
        expect_printed(page, "Rain")
        expect(page).to_have_title("Game – aidgen preview")
