"""An edition in a browser: from an empty folder to files that can be uploaded."""

import tomllib

import pypdf
import pytest
from PIL import Image
from playwright.sync_api import expect

import loopdeck
from support import read_json


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button, name):
    with page.expect_download(timeout=300_000) as download:
        press(page, button)
    assert download.value.suggested_filename == name
    return download.value.path()


@pytest.mark.slow
def test_a_deck_is_asked_for_by_keyboard_and_a_refusal_shows_at_its_field(sit_at, start_desk, tmp_path, axe):
    page = sit_at(start_desk(tmp_path, "new-folder"))
    page.get_by_role("button", name="Round Trip").press("Enter")
    expect(page.locator("#game-round-trip")).to_be_focused()
    size = page.get_by_label("Size", exact=True)
    size.fill("7y7")
    expect(size).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("alert")).to_contain_text("is not a size")
    assert axe(page) == []
    size.fill("5x4")
    page.keyboard.press("Tab")
    page.keyboard.type("3")
    expect(page.locator("#deck-list")).to_contain_text("9 to make")
    page.reload()
    expect(size).to_have_value("5x4")
    assert not page.locator('[role="alert"], [data-state="built"]').count()

    page.route("**/api/edition?*", lambda route: None)
    page.reload()
    page.click('[data-action="new-deck"]')  # before the page has heard of the first
    page.unroute_all()
    expect(page.locator("#deck-list button")).to_have_count(2)

    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "Remove this deck")
    page.click('[data-action="new-deck"]')
    expect(page.locator("#deck-list button")).to_have_count(3)
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Remove this deck")
    expect(page.locator("#deck-list button")).to_have_count(2)


@pytest.mark.slow
def test_an_empty_folder_becomes_a_book_of_two_games_by_buttons_alone(sit_at, start_desk, tmp_path, cli, axe):
    (folder := tmp_path / "edition").mkdir()
    page = sit_at(start_desk(tmp_path, "edition"))
    page.click('[data-action="new-deck"]')
    press(page, "Show samples")
    expect(page.locator(".boards img")).to_have_count(4, timeout=300_000)
    page.click('[data-action="new-deck"]')
    page.click('[data-action="make"]')
    page.wait_for_selector('[data-state="built"]', timeout=300_000)
    page.click('[data-action="book"]')
    first = page.wait_for_selector('[data-page="1"]').get_attribute("src")
    page.get_by_label("Title", exact=True).fill("Rainy Day Loops")
    assert not page.locator('[data-state="built"]').count()
    expect(page.locator('[data-page="1"]')).not_to_have_attribute("src", first)
    assert axe(page) == []

    book = downloaded(page, "Download the pages", "book.pdf")
    cover = downloaded(page, "Download the cover", "cover.pdf")
    expect(page.locator("#notices")).not_to_contain_text("generated")
    expect(page.get_by_text("is only an estimate")).to_have_count(1)
    pages = pypdf.PdfReader(book).pages
    assert "medium" in " ".join(each.extract_text() for each in pages).lower()
    expect(page.locator("#page-count")).to_have_text(f"{len(pages)} pages")
    for pdf in (book, cover):
        assert "Rainy Day Loops" in " ".join(pypdf.PdfReader(pdf).pages[0].extract_text().split())
    decks = sorted(folder.glob("generated/*/deck.json"))
    assert len({read_json(path)["genre"] for path in decks}) == 2
    for path in decks:
        cli("verify", path, expect=0)
    cli("build", "edition/recipe.toml", "--out", "again", "--jobs", "1", expect=0)
    built = {path.relative_to(tmp_path / "again") for path in tmp_path.glob("again/generated/**/*.*")}
    assert len(built) > 10 and all(
        (folder / name).read_bytes() == (tmp_path / "again" / name).read_bytes() for name in built
    )
    assert [book.read_bytes(), cover.read_bytes()] == [
        (folder / "generated" / name).read_bytes() for name in ("book.pdf", "cover.pdf")
    ]
    page.get_by_label("Printer").select_option("kdp")
    expect(page.get_by_text("is only an estimate")).to_have_count(0, timeout=300_000)


@pytest.mark.slow
def test_a_written_recipe_is_edited_asked_about_and_published(sit_at, start_desk, tmp_path, cli, no_report):
    recipe = '# For the fair\ngenre = "round-trip"\nseed = 3\n\n'
    recipe += '[[shelf]]\nsize = "5x5"  # small\ngrades = { easy = 3 }\n'
    (tmp_path / "recipe.toml").write_text(recipe)
    cli("build", "recipe.toml", expect=0)
    page, deck = sit_at(start_desk(tmp_path, ".")), tmp_path / "generated/round-trip/deck.json"
    page.wait_for_selector('[data-state="built"]')
    page.get_by_role("link", name="See and edit them all").click()
    expect(page.get_by_role("button", name="Pin RT02")).to_be_in_viewport(timeout=60_000)
    with page.expect_request("**/api/report*"):
        press(page, "Pin RT02")
    expect(page.get_by_role("button", name="Unpin RT02")).to_be_visible()
    page.get_by_role("link", name="The edition").click()

    before = [board.to_dict()["clues"] for board in loopdeck.load(deck)]
    page.get_by_label("Easy").fill("4")
    press(page, "Make")
    press(page, "Cancel")
    assert (tmp_path / "recipe.toml").read_text() == recipe
    press(page, "Make")
    page.get_by_label("Keep every puzzle").press("Enter")
    page.wait_for_selector('[data-state="built"]')
    after = [board.to_dict()["clues"] for board in loopdeck.load(deck)]
    assert len(after) == 4 and all(clues in after for clues in before)
    assert (tmp_path / "recipe.toml").read_text() == recipe.replace("easy = 3", "easy = 4")

    page.click("#to-rest")
    atlas = downloaded(page, "Download: Round Trip", "round-trip-atlas.html")
    assert atlas.read_bytes() == deck.with_name("atlas.html").read_bytes()
    page.get_by_label("Column width").fill("9mm")
    press(page, "Make and download the panels")
    expect(page.locator("#panels-refusal")).to_contain_text("Column width")
    assert downloaded(page, "Make and download the site", "daily.zip").read_bytes().startswith(b"PK")

    page.click('[data-action="book"]')
    Image.new("RGB", (20, 30)).save(small := tmp_path / "small.png")
    page.get_by_label("Your own front").set_input_files(small)
    expect(page.locator("#beside")).to_contain_text("would print at 3 dpi")
    small.write_bytes(b"no picture")
    page.get_by_label("Your own front").set_input_files(small)
    page.wait_for_selector("#at-book-cover-image #refusal")
    assert "book" not in tomllib.loads((tmp_path / "recipe.toml").read_text())
