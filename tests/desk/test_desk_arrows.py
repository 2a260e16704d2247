"""Setting arrows and blocked cells, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_the_shading_that_the_clues_force_or_the_loop_leaves_is_shown(sit_at, start_desk, tmp_path):
    desk = start_desk(tmp_path, "s.txt")
    desk.change("load", text=(board := "yajilin 4x4\n. 1< . .\n" + ". . . .\n" * 3))
    page = sit_at(desk)
    expect(page.locator(".shut-in")).to_have_attribute("data-place", "A1")
    page.get_by_role("button", name="Replay the steps").click()
    page.click("#forward")
    assert "A block" in page.inner_text("#legend") and "diamond" not in page.inner_text("#legend")
    page.click("#close")
    desk.change("load", text=f"{board}loop: C1 D1 D4 A4 A2 C2")
    expect(page.locator('[data-shade="shaded"]')).to_have_count(3)
    expect(page.locator("#fill")).to_be_hidden()  # it would turn every arrow into a bare clue

    page.click('[data-place="B3"]')
    page.keyboard.press("9")
    expect(page.locator("#message")).to_contain_text("not '9'")
    page.keyboard.press("x")
    assert not page.inner_text("#message")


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
