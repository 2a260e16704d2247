"""Setting arrows and blocked cells, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_arrows_and_blocks_are_clicked_and_typed(sit_at, start_desk, tmp_path):
    desk = start_desk(tmp_path, "s.txt")
    desk.change("new", genre="yajilin", size="5x5")
    page = sit_at(desk)

    def put(place, how, shown):
        page.click(f'[data-place="{place}"]')
        how()
        expect(page.locator(f'[data-place="{place}"]')).to_have_attribute("data-typed", shown)

    def button(name):
        return page.locator("#palette").get_by_role("button", name=name, exact=True).click

    put("A1", button("2"), "2<")
    button("↓")()
    expect(page.locator('[data-place="A1"]')).to_have_attribute("data-typed", "2v")
    put("C3", lambda: page.keyboard.type("1^"), "1^")
    expect(page.locator("#message")).to_be_empty()
    put("E3", button("Bare"), "b")
    put("A5", lambda: page.keyboard.press("x"), "b")
    assert (tmp_path / "s.txt").read_text("utf-8").split()[2::10] == ["2v", ".", "X"]

    desk.change("new", genre="simple-loop", size="3x3")
    page.wait_for_selector('#stage[data-kind="simple-loop 3x3"]')
    put("A1", button("Blocked"), "b")
    put("B2", lambda: page.keyboard.press("x"), "b")
    assert (tmp_path / "s.txt").read_text("utf-8").endswith("X . .\n. X .\n. . .\n")
