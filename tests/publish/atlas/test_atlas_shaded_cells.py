"""Playing a game whose loop leaves cells shaded."""

import pytest

from loopdeck.deck import load_deck
from loopdeck.jobs.import_ import import_boards
from loopdeck.workers.context import Context
from player import PAD, PHONE, Fingers, Player, atlas_of

BOARD = """yajilin 6x6
.  .  .  .  .  .
.  .  .  .  .  .
.  .  .  0^ .  .
.  .  1^ .  .  .
.  .  .  1v .  .
.  .  2^ .  .  .
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """The atlas, the answer's links, and the cells that they leave shaded."""
    folder = tmp_path_factory.mktemp("shaded")
    (folder / "board.txt").write_text(BOARD)
    import_boards([str(folder / "board.txt")], folder / "deck.json", Context())
    (entry,) = load_deck(folder / "deck.json").entries
    links = entry.to_json()["solution"]
    missed = set(entry.puzzle.grid.cell_names) - {cell for link in links for cell in link.split("-")}
    return atlas_of(folder / "deck.json", folder / "atlas.html"), links, missed - {"D3", "C4", "D5", "C6"}


def cells(player, state):
    script = "all => all.map((node) => node.dataset.cell)"
    return set(player.page.eval_on_selector_all(f'[data-shade="{state}"]', script))


def label(player, cell):
    return player.page.get_attribute(f'[data-cell="{cell}"]', "aria-label")


def test_a_finger_shades_dots_clears_and_draws(visit, game):
    player = Player(visit(game[0], **PHONE))
    fingers, at = Fingers(player.page), player.centres()
    for name in ("B2, shaded", "B2, dotted as on the loop", "B2, empty"):
        fingers.stroke(at["B2"])
        assert label(player, "B2") == name
    fingers.stroke(at["D3"])
    assert "never shaded" in player.text("#status") and label(player, "D3").startswith("D3, The 0")
    fingers.stroke(at["A1"], at["C1"])
    assert player.links == {"A1-B1", "B1-C1"} and not cells(player, "shaded")
    fingers.stroke(((at["A1"][0] + at["B1"][0]) / 2, at["A1"][1]))
    assert player.links == {"B1-C1"} and not cells(player, "shaded")
    assert player.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_keys_and_a_controller_do_both_and_it_is_saved(visit, game):
    player = Player(visit(game[0], lambda page: page.add_init_script(PAD)))
    player.keys("s ArrowRight d ArrowRight s s Shift+ArrowRight Enter ArrowRight Enter")
    player.pad("Down Y Down Y Y A Right A")
    player.page.reload()
    assert (cells(player, "shaded"), cells(player, "dotted")) == ({"A1", "E2"}, {"B1", "C1", "E3"})
    assert player.links == {"C1-D1", "D1-E1", "E3-F3"}
    player.keys("ArrowUp Delete")
    assert cells(player, "shaded") == {"E2"}
    player.keys("z")
    assert cells(player, "shaded") == {"A1", "E2"}


def test_the_loop_alone_wins_and_the_shading_is_then_filled_in(visit, game, axe):
    atlas, links, shaded = game
    player = Player(visit(atlas))
    player.fill([links[0].partition("-")[0]])  # shaded wrongly
    assert not axe(player.page)
    player.page.click("#linking")
    player.fill(links)
    assert player.solved and cells(player, "shaded") == shaded


def test_a_hint_points_out_wrong_shading_and_a_wrong_dot(visit, game):
    atlas, links, shaded = game
    player, wrong, right = Player(visit(atlas)), links[0].partition("-")[0], min(shaded)
    player.tap(f"{wrong} {right}")
    assert "Some shading" in player.hint("gentle")
    assert f"{wrong} is on the loop" in player.hint("strong") and player.hooks("mistake") == {wrong}
    player.tap(f"{wrong} {right}")
    assert f"misses {right}" in player.hint("strong") and player.hooks("mistake") == {right}


@pytest.mark.parametrize("tool", ["#linking", "#marking"])
def test_a_tap_mends_wrong_shading_as_the_hint_says_whatever_the_tool(visit, game, tool):
    player, wrong = Player(visit(game[0])), game[1][0].partition("-")[0]
    player.tap(wrong)
    player.page.click(tool)
    assert "A tap turns shading into a dot" in player.hint("strong")
    player.tap(wrong)
    assert cells(player, "dotted") == {wrong}


def test_a_hidden_board_does_not_show_where_its_clues_are(visit, game, tmp_path):
    (tmp_path / "host.html").write_text(f'<iframe src="{game[0].as_uri()}" width="360" height="640">')
    frame = visit(tmp_path / "host.html").frames[1]
    frame.wait_for_selector("#start")
    colours = "all => all.map((node) => getComputedStyle(node).backgroundColor)"
    assert len(set(frame.eval_on_selector_all("[data-cell]", colours))) == 1


@pytest.mark.slow
def test_hints_lead_to_the_end_and_never_repeat_the_players_shading(visit, game):
    atlas, links, shaded = game
    player, told = Player(visit(atlas)), []
    player.tap(first := min(shaded))
    player.page.click("#linking")
    while not player.solved:
        player.hint("strong")
        told += (parts := sorted(player.hooks("hinted")))
        assert parts and len(told) == len(set(told))
        player.fill(parts)
    assert first not in told and set(links) < set(told) <= {*links, *shaded}
