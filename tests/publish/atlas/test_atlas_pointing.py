"""What the play screen points out: faults and hints, on a phone and on a large board."""

from random import Random

import pytest
from playwright.sync_api import expect

from loopdeck.deck import Deck, Entry
from loopdeck.genres.slitherlink import GENRE as SLITHERLINK
from player import PHONE, Player, atlas_of
from support import random_loop

SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}
# For each move of the first so many strong hints: its words, and how many pixels of them are out of sight.
MOVES = """(count) => {
    const find = (selector) => document.querySelector(selector), moves = [];
    find("#hint").click();
    for (; count && !find('[data-state="solved"]'); count--) {
        find('[data-hint="strong"]').click();
        for (let more = true; more; find("#hint-on").click()) {
            const [box, line, supposed, button] = ["#hint-lines", "#hint-line", "#hint-case", "#hint-on"]
                .map((selector) => find(selector)?.getBoundingClientRect());
            const top = Math.max(line.top, box.top, supposed?.bottom ?? 0);
            const seen = Math.min(line.bottom, box.bottom, innerHeight) - top;
            moves.push({ hint: count, height: line.height, hidden: line.height - seen, button: button.top });
            more = find("#hint-on").ariaDisabled === "false";
        }
        for (const { dataset } of document.querySelectorAll("[data-hinted]")) {
            dataset.hinted.split("-").forEach((cell) => find(`[data-cell=${cell}]`).click());
        }
    }
    return moves;
}"""


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    """The atlas of a 25x15 Slitherlink, and its answer."""
    folder, grid = tmp_path_factory.mktemp("wide"), SLITHERLINK.rules.grid(25, 15)
    loop = random_loop(SLITHERLINK, grid, Random(1))
    entry = Entry("SL01", SLITHERLINK.rules.fully_clued(grid, loop), loop)
    (folder / "deck.json").write_text(Deck(SLITHERLINK, "Wide", (entry,)).dumps(), "utf-8")
    return atlas_of(folder / "deck.json", folder / "wide.html"), grid.names(loop)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["RT95", "RT96", "BW04"])
def test_every_move_of_a_hint_can_be_read_on_a_short_phone(play, name):
    page = play(name, **SHORT_PHONE).page
    moves = page.evaluate(MOVES, 40)
    assert max(move["height"] for move in moves) > 50 and max(move["hidden"] for move in moves) < 1
    assert len({(move["hint"], move["button"]) for move in moves}) == len({move["hint"] for move in moves})
    assert page.evaluate("document.documentElement.scrollHeight") == 720


def test_beside_a_hint_the_screen_says_how_to_erase(play):
    player = play("RT96", **SHORT_PHONE)
    player.fill(["A1-B1", "A1-A2", "A2-B2", "B1-B2"])
    assert "with a tap" in player.hint("strong") and "Tap a link to erase it" in player.text("#status")
    expect(player.page.locator("#status")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_hint_on_a_wide_board_is_large_and_zooming_keeps_it_in_sight(visit, wide):
    player = Player(visit(wide[0], **SHORT_PHONE))
    page, sizes = player.page, []
    player.hint("strong")
    for _ in range(3):
        stage, ruler = page.locator("#stage").bounding_box(), 20
        for cell in "-".join(player.hooks("hinted")).split("-"):
            x, y = player.centres()[cell]
            assert ruler < x - stage["x"] < stage["width"] and ruler < y - stage["y"] < stage["height"]
        sizes.append(page.locator('[data-cell="A1"]').bounding_box()["width"])
        page.click("#zoom-in")
    assert 30 <= sizes[0] < sizes[1] < sizes[2]


@pytest.mark.slow
def test_loose_ends_are_ringed_and_named_unless_there_are_many(visit, wide):
    player, (gap, *rest) = Player(visit(wide[0], **SHORT_PHONE)), wide[1]
    few = rest[::20]
    player.fill(few)
    assert "loose ends" in player.text("#status") and not player.hooks("fault")
    player.page.evaluate(
        """(links) => {
        const [key] = Object.keys(localStorage), progress = JSON.parse(localStorage[key]);
        progress.play.links = links;
        localStorage[key] = JSON.stringify(progress);
    }""",
        rest,
    )
    player.page.reload()
    assert player.hooks("fault") == set(gap.split("-"))
    assert player.text("#status") == f"2 loose ends. Look near {gap.replace('-', ' and ')}."


def test_the_smaller_of_two_loops_is_ringed(play):
    player = play("RT96")
    player.drag("A1 C1 C3 A3 A1")
    player.drag("E4 F4 F5 E5 E4")
    (cell,) = player.hooks("fault")
    assert cell in ("E4", "F4", "F5", "E5") and f"Look at {cell}" in player.text("#status")
