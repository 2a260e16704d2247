"""The atlas on a phone, by real touch events."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from player import EACH_PHONE, PHONE, PHONES, Fingers, Player, atlas_of
from support import CARD, quick_and_slow

LABELS = """[...document.querySelectorAll("#stage :is(.seam, .clue, .ruler > *)")].map((node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const style = getComputedStyle(node), size = parseFloat(style.fontSize);
    // A line's box is taller than its capitals and digits.
    const [x, y, half] = [(left + right) / 2, (top + bottom) / 2, 0.38 * size];
    const upright = style.writingMode.startsWith("vertical");
    const box = upright ? [x - half, x + half, top, bottom] : [left, right, y - half, y + half];
    return { text: node.textContent, size, box };
})"""


def seated(player):
    return player, Fingers(player.page), player.centres()


def cell_size(player):
    return player.page.locator('[data-cell="A1"]').bounding_box()["width"]


def test_one_finger_draws_without_scrolling(play):
    player, fingers, at = seated(play("RT96", before=None, **PHONE))
    fingers.stroke(at["A3"], at["A2"], at["A1"], at["B1"])
    assert (player.links, player.centres()) == ({"A2-A3", "A1-A2", "A1-B1"}, at)


@pytest.mark.slow
def test_two_fingers_zoom_and_pan_and_never_draw(play):
    player, fingers, at = seated(play("RT96", before=None, **PHONE))
    size = cell_size(player)
    fingers.both([at["C3"], at["D3"]], [at["A3"], at["F3"]])
    zoomed = player.centres()
    assert cell_size(player) > 1.5 * size
    fingers.both([at["C2"], at["C4"]], [at["D2"], at["D4"]])
    assert player.centres()["C3"][0] - zoomed["C3"][0] == pytest.approx(size, abs=2)
    # A second finger that comes late takes back what the first has begun.
    fingers.send("Start", at["A2"])
    fingers.send("Move", at["C2"])
    fingers.send("Start", at["C2"], at["F4"])
    fingers.send("Move", at["D3"], at["E3"])
    fingers.send("End")
    assert (player.links, player.selected, cell_size(player)) == (set(), [], size)


@pytest.mark.parametrize("board_first", [True, False], ids=["board first", "board second"])
@pytest.mark.parametrize("other", quick_and_slow(["#undo"], ["#chart-name", "#status"]))
def test_a_finger_off_the_board_stops_the_other_from_drawing(play, other, board_first):
    player, fingers, at = seated(play("RT96", before=None, **PHONE))
    box = player.page.locator(other).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    order = 1 if board_first else -1
    fingers.both([at["B3"], (x, y)][::order], [at["E3"], (x + 30, y)][::order])
    assert (player.links, player.selected) == (set(), [])
    at = player.centres()
    fingers.stroke(at["C3"], at["D3"])
    assert player.links == {"C3-D3"}


@pytest.mark.slow
@pytest.mark.parametrize("way", [(-1, 0), (1, 0), (0, -1), (0, 1)], ids=["left", "right", "up", "down"])
@pytest.mark.parametrize("name", ["RT-26", "BW-26"])
def test_a_stroke_stops_at_the_edge_of_what_is_in_sight(visit, extremes, name, way):
    player = Player(visit(extremes[name][0])).open(name)
    page, given = player.page, player.links
    player.keys("+ + +")
    (x, y), (dx, dy) = player.centres()["M13"], way
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 700 * dx, y + 700 * dy)
    page.mouse.up()
    in_sight = page.evaluate("""[...document.querySelectorAll("[data-cell]")].filter((cell) => {
        const { left, right, top, bottom } = cell.getBoundingClientRect();
        const corners = [[left + 1, top + 1], [right - 1, bottom - 1]];
        return corners.some((corner) => document.elementFromPoint(...corner) === cell);
    }).map((cell) => cell.dataset.cell)""")
    reached = {cell for link in player.links - given for cell in link.split("-")}
    assert reached and reached <= set(in_sight)


def test_only_the_tapped_cell_responds(play):
    player, fingers, at = seated(play(before=None, **PHONE))
    fingers.stroke(at["B2"])
    assert player.selected == ["B2"]
    flashes = "all => all.map((node) => getComputedStyle(node).webkitTapHighlightColor)"
    assert set(player.page.eval_on_selector_all("#stage, #stage *", flashes)) == {"rgba(0, 0, 0, 0)"}


def test_the_screen_teaches_a_newcomer_to_draw(play):
    player, fingers, at = seated(play(before=None, **PHONE))
    lessons = [player.text("#status")]
    for cell in ("A1", "B1", "C1", "D1"):
        fingers.stroke(at[cell])
        lessons.append(player.text("#status"))
        expect(player.page.locator("#status")).to_be_in_viewport(ratio=1)
    assert "drag through cells, or tap two neighbours" in lessons[0]
    assert "A1 is selected. Tap a neighbour" in lessons[1] and "C1 is selected" in lessons[3]
    assert all("Drag to draw, or tap both cells of each link" in lesson for lesson in lessons[2::2])


def test_clear_asks_for_a_cell(play):
    player, fingers, at = seated(play(before=None, **PHONE))
    fingers.stroke(at["A1"], at["C1"])
    player.page.tap("#clear")
    assert player.links == {"A1-B1", "B1-C1"} and "Select a cell" in player.text("#status")


@pytest.mark.parametrize(
    ("path", "drawn"),
    [
        pytest.param([(-0.65, 0)], {"A2-D2"}, id="tap a stub"),
        pytest.param([(-0.7, 0), (0, 0), (1, 0)], {"A2-D2", "A2-B2"}, id="drag in from a stub"),
        pytest.param([(1, 0), (0, 0), (-0.5, -10)], {"A2-B2"}, id="overshoot by 10 px"),
        pytest.param([(0, 0), (3, 0)], {"A2-B2", "B2-C2", "C2-D2"}, id="flick"),
        pytest.param([(3, 0), (4.1, 0)], {"A2-D2"}, id="drag out along a stub"),
    ],
)
def test_wraps_behave_as_they_look(visit, open_card, path, drawn):
    """A place on the path is so many cells and pixels to the right of A2."""
    player, fingers, at = seated(Player(visit(open_card, **PHONE)))
    given, (x, y), size = player.links, at["A2"], cell_size(player)
    fingers.stroke(*((x + cells * size + pixels, y) for cells, pixels in path))
    assert player.links - given == drawn


@pytest.fixture
def open_card(cli, tmp_path):
    """Row 2 has no blocked cell and no fixed link."""
    (tmp_path / "card.txt").write_text(CARD)
    cli("import", "card.txt", "-o", "deck.json", expect=0)
    return atlas_of(tmp_path / "deck.json", tmp_path / "card.html")


@pytest.mark.slow
@pytest.mark.parametrize("screen", EACH_PHONE)
@pytest.mark.parametrize("name", ["RT-10", "BW-3", "RT-2", "RT-26", "BW-10", "BW-15", "BW-26"])
def test_every_size_can_be_read_and_won(visit, extremes, name, screen):
    path, answer = extremes[name]
    player, fingers, _ = seated(Player(visit(path, **PHONES[screen])).open(name))
    page, (width, height) = player.page, PHONES[screen]["viewport"].values()
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
        width,
        height,
    ]
    for part in (".board:has([data-cell])", "#hint", "#undo"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("#stage .board").bounding_box()["width"] >= 0.85 * min(width, height, 340)
    labels = page.evaluate(LABELS)
    for one, other in combinations(labels, 2):
        (a, b, c, d), (e, f, g, h) = one["box"], other["box"]
        assert min(b, f) - max(a, e) < 1 or min(d, h) - max(c, g) < 1, (one, other)

    stage = page.locator("#stage").bounding_box()
    x, y = stage["x"] + stage["width"] / 2, stage["y"] + stage["height"] / 2
    if (size := cell_size(player)) < 40:
        fingers.both([(x - 15, y), (x + 15, y)], [(x - 600 / size, y), (x + 600 / size, y)], steps=2)
    assert cell_size(player) >= 39 and min(label["size"] for label in page.evaluate(LABELS)) >= 9
    for link in set(answer) - player.links:
        for cell in link.split("-"):
            for _ in range(12):  # pan towards it, for as long as that moves the board
                u, v = at = player.centres()[cell]
                if page.evaluate("([x, y]) => document.elementFromPoint(x, y)?.dataset.cell", at) == cell:
                    break
                dx, dy = (max(-110, min(110, gap)) for gap in (x - u, y - v))
                start = [(x - 20, y), (x + 20, y)]
                fingers.both(start, [(a + dx, b + dy) for a, b in start], steps=1)
            fingers.stroke(at)
    assert player.solved
    assert page.locator("#outcome-text").is_visible() and player.text("#chart-name") == name


def test_no_name_means_two_things(visit, extremes, play):
    wide = Player(visit(extremes["BW-10"][0])).open("BW-10")
    labels = set(wide.page.locator("#stage .seam").all_inner_texts())
    assert len(labels) == 20 and labels.isdisjoint(wide.hooks("cell"))
    assert set(play("BW01").page.locator("#stage .seam").all_inner_texts()) == {
        *("H1", "H2", "H3", "H4"),
        *("VA", "VB", "VC", "VD"),
    }
