"""The atlas with other keyboards, pads, colours and aids."""

import io

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from player import EACH_PHONE, PHONES, PUZZLES, Player


@pytest.mark.slow
@pytest.mark.parametrize(("name", "scheme"), [("RT01", "light"), ("BW01", "dark")])
def test_axe_finds_nothing_on_any_screen(play, axe, name, scheme):
    player = play(name, before=None, color_scheme=scheme, reduced_motion="reduce")
    page = player.page
    player.drag("A1 D1 D4")
    player.hint("strong")
    assert axe(page) == []
    for opener in ("#restart", "#show-answer", '#play [data-open="settings"]', '#play [data-open="help"]'):
        page.click(opener)
        page.evaluate("document.querySelectorAll('details').forEach((part) => { part.open = true; })")
        assert axe(page) == []
        page.click("dialog[open] [data-close]")
    player.keys("z")
    player.solve()
    assert axe(page) == []
    player.keys("Escape")
    assert axe(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_show_the_grid_the_dots_and_the_selection(play, scheme):
    player = play(forced_colors="active", color_scheme=scheme)

    def picture():
        return Image.open(io.BytesIO(player.page.locator("#stage .cells").screenshot())).convert("L")

    def contrast(image, *box):
        low, high = image.crop([round(image.width * each / 4) for each in box]).getextrema()
        return high - low

    plain = picture()
    assert contrast(plain, 1.1, 1.1, 1.3, 1.3) == 0
    assert contrast(plain, 0.9, 1.2, 1.1, 1.3) > 80  # a grid line
    assert contrast(plain, 1.4, 1.4, 1.6, 1.6) > 80  # a dot
    player.tap("B2")
    assert contrast(ImageChops.difference(plain, picture()), 1, 1, 2, 2) > 80


@pytest.mark.slow
@pytest.mark.parametrize("screen", EACH_PHONE)
def test_the_demonstration_plays_in_view_at_a_readers_pace(play, screen):
    page = play(**PHONES[screen]).page
    page.tap('#play [data-open="help"]')
    page.tap("#demo summary")
    expect(page.locator("#demo-play")).to_have_text("Pause")
    for _ in range(4):
        for part in ("#demo-stage", "#demo-text", "#demo-play"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        text, seconds = page.inner_text("#demo-text"), 0
        while page.inner_text("#demo-text") == text:
            page.clock.run_for(500)
            seconds += 0.5
        assert len(text.split()) / seconds * 60 <= 160
    page.tap("#demo-step")
    text = page.inner_text("#demo-text")
    page.clock.run_for(60_000)
    assert page.inner_text("#demo-text") == text


def test_ctrl_z_on_a_cyrillic_layout(play):
    player = play()
    player.tap("A1 B1")
    keyboard = player.page.context.new_cdp_session(player.page)
    for key, code, links in (("я", "KeyZ", set()), ("н", "KeyY", {"A1-B1"})):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code, "modifiers": 2})
        assert player.links == links


def test_a_pad_with_axes_and_no_d_pad(play):
    pad = "navigator.getGamepads = () => [{buttons: [], axes: window.tilts?.shift() ?? [0.1, -0.1]}]"
    page = play(before=lambda page: page.add_init_script(pad)).page
    page.evaluate("tilts = [[1, 0], [0, 0], [0.9, 0.2], [0, 0], [0, 1]]")
    expect(page.locator('[data-cell="C2"]')).to_be_focused()


def test_a_browser_without_check_visibility(visit, atlases):
    older = "delete Element.prototype.checkVisibility"
    player = Player(visit(atlases["RT"], lambda page: page.add_init_script(older)))
    player.keys("ArrowDown ArrowRight Enter")
    assert player.text("#chart-name") == "RT02"


def test_three_links_at_a_future_crossing_draw_no_complaint(play):
    name, cell, links = next(
        (name, cell, links)
        for name, chart in PUZZLES.items()
        for cell in ("B2", "C2", "B3", "C3")
        if len(links := [link for link in chart["solution"] if cell in link]) == 4
    )
    player = play(name)
    player.tap(" ".join(links[:3]))
    assert "branches" not in player.text("#status") and not player.page.get_attribute("#stage .crowded", "d")
    player.keys("r Enter")
    player.tap("A1 B1 B1 C1 B1 B2")
    assert "The line branches at B1" in player.text("#status"), cell
