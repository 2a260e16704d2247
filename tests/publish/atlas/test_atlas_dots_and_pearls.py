"""Slitherlink, whose loop runs on dots, and Masyu, whose clues are discs."""

import json
import re
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from deduce.soundness import follows
from loopdeck.deck import Entry, load_deck
from loopdeck.deduce.words.as_json import step_json
from loopdeck.edition.atlas import studies
from loopdeck.genres.masyu import GENRE as MASYU
from loopdeck.genres.slitherlink import GENRE as SLITHERLINK
from loopdeck.jobs.import_ import import_boards
from loopdeck.workers.context import Context
from player import PAD, PHONE, Fingers, Player, atlas_of
from support import unique_puzzle

BOARDS = {
    "SL01": "slitherlink 6x5\n2 3 2 2 1 .\n3 1 . . . .\n3 1 1 . 3 0\n2 . . 1 2 2\n. 3 3 3 2 .",
    "MA01": "masyu 6x6\n. . W . . .\n. . . . . W\n. . W . B W\n. . . . . .\n. . W . . .\n. . W . W .",
}
DATA_NAME = r"[A-Z]+\d+-[A-Z]+\d+|\bG\d|[A-Z]6\b"  # on SL01: an edge's, or that of a dot which names no cell


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """By ID: the atlas, and the puzzle's entry."""
    folder, found = tmp_path_factory.mktemp("genres"), {}
    for name, text in BOARDS.items():
        (folder / "board.txt").write_text(text)
        import_boards([str(folder / "board.txt")], folder / f"{name}.json", Context())
        (entry,) = load_deck(folder / f"{name}.json").entries
        found[name] = atlas_of(folder / f"{name}.json", folder / f"{name}.html"), entry
    return found


@pytest.fixture
def seat(visit, made):
    def start(name, **options):
        path, entry = made[name]
        return Player(visit(path, **options)), entry.to_json()["solution"]

    return start


def middle(player, link):
    centres = player.centres()
    return [sum(pair) / 2 for pair in zip(*(centres[cell] for cell in link.split("-")), strict=True)]


def in_order(links):
    """A loop's cells, with the first again at the end."""
    left = [link.split("-") for link in links]
    cells = left.pop()
    while left:
        ends = next(ends for ends in left if cells[-1] in ends)
        left.remove(ends)
        cells.append(ends[1 - ends.index(cells[-1])])
    return cells


def saved(player):
    return json.loads(player.page.evaluate("Object.values(localStorage)[0]"))["play"]


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_a_finger_wins_by_taps_and_by_one_drag(seat, name):
    player, answer = seat(name, **PHONE)
    fingers, centres = Fingers(player.page), player.centres()
    fingers.stroke(*(centres[cell] for cell in in_order(answer)))
    assert player.solved
    player.page.tap("#again")
    centres = player.centres()
    for link in answer:
        for point in [middle(player, link)] if name == "SL01" else map(centres.get, link.split("-")):
            fingers.stroke(point)
    assert player.solved


def test_a_mouse_toggles_an_edge_and_a_finger_goes_on_to_a_cross(seat):
    player, _ = seat("SL01", **PHONE)
    page, edge = player.page, '[data-edge="G5-G6"]'
    for press, links, marks in [
        (page.click, ["G5-G6"], []),
        (page.click, [], []),
        (page.tap, ["G5-G6"], []),
        (page.tap, [], ["G5-G6"]),
        (page.tap, [], []),
        (lambda edge: page.click(edge, button="right"), [], ["G5-G6"]),
    ]:
        press(edge)
        assert (saved(player)["links"], saved(player)["marks"]) == (links, marks)
    page.click('[data-cell="A1"]')
    page.click('[data-cell="B1"]')
    assert player.links == {"A1-B1"}


def test_a_clumsy_finger_gets_the_edge_that_it_meant(seat):
    player, _ = seat("SL01", **PHONE)
    fingers, (x, y) = Fingers(player.page), middle(player, "C3-D3")
    fingers.stroke((x + 10, y + 12))
    assert player.links == {"C3-D3"}
    fingers.stroke((x - 4, y), (x + 4, y))  # a tap that slides
    assert saved(player)["marks"] == ["C3-D3"]
    edges = ["A1-B1", "B1-B2", "A2-B2"]
    fingers.stroke(*(middle(player, link) for link in edges))
    assert player.links == set(edges)


def test_a_tap_between_cells_erases_or_marks_their_link(seat):
    player, _ = seat("MA01", **PHONE)
    fingers, at, between = Fingers(player.page), player.centres(), middle(player, "A1-B1")
    fingers.stroke(at["A1"], at["C1"])
    fingers.stroke(between)
    assert (player.links, player.selected) == ({"B1-C1"}, [])
    player.page.tap("#marking")
    fingers.stroke(between)
    assert (saved(player)["marks"], player.selected) == (["A1-B1"], [])
    player.page.tap("#marking")
    fingers.stroke(between)
    assert saved(player)["marks"] == []
    # The second tap of a pair may land wide, by another link.
    fingers.stroke(at["B2"])
    x, y = middle(player, "B1-C1")
    fingers.stroke((x - 4, y))
    assert player.links == {"B1-C1", "B1-B2"}


def test_a_closed_loop_shows_the_pearls_that_it_misses(seat):
    player, _ = seat("MA01")
    player.drag("B1 D1 D2 B2")
    assert player.hooks("fault") == {"B1", "B2"} and not player.page.locator("#stage .failed").count()
    player.drag("B2 B1")
    cells = "all => all.map((clue) => clue.parentNode.dataset.cell)"
    missed = player.page.eval_on_selector_all('#stage .failed[data-clue="broken"]', cells)
    assert missed == ["F2", "C3", "E3", "F3", "C5", "C6", "E6"]
    assert "7 clues still to meet. See the white pearl at F2." in player.text("#status")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_black_pearl_is_a_disc_and_a_white_one_a_ring_as_in_print(seat, scheme):
    player, _ = seat("MA01", color_scheme=scheme)
    picture, at = Image.open(BytesIO(player.page.screenshot())).convert("L"), player.centres()
    cell = at["B1"][0] - at["A1"][0]

    def middle_rim_and_board(name):
        x, y = at[name]
        return [picture.getpixel((x + share * cell, y)) for share in (0, 0.3, 0.43)]

    assert [light > 128 for light in middle_rim_and_board("E3")] == [False, False, True]
    assert [light > 128 for light in middle_rim_and_board("C3")] == [True, False, True]


@pytest.mark.slow
def test_in_a_frame_only_a_true_tap_on_a_shown_board_draws(visit, made, tmp_path):
    (tmp_path / "host.html").write_text(
        '<meta name="viewport" content="width=device-width"><div style="height:100px"></div>'
        f'<iframe src="{made["SL01"][0].as_uri()}" width="360" height="640"></iframe>'
    )
    page = visit(tmp_path / "host.html", **PHONE)
    frame, fingers = page.frames[1], Fingers(page)

    def edge(link):
        box = frame.locator(f'[data-edge="{link}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    page.mouse.click(*edge("A1-B1"), button="right")
    page.mouse.move(*edge("A1-B1"))
    page.mouse.down()
    page.mouse.move(*edge("D1-E1"))
    page.mouse.up()
    fingers.stroke(edge("A2-B2"))
    frame.wait_for_selector("#start", state="hidden")
    held = edge("A3-B3")
    fingers.send("Start", held)
    fingers.send("Start", held, (100, 50))
    for x in (150, 200):
        fingers.send("Move", held, (x, 30))
    page.wait_for_timeout(300)  # lifted on the move, it would set off a fling, which the next tap only stops
    fingers.send("End")
    fingers.stroke(edge("D4-E4"))
    frame.wait_for_selector('[data-link="D4-E4"]', state="attached")
    play = saved(Player(frame))
    assert (play["links"], play["marks"]) == (["D4-E4"], [])


def test_shading_is_dragged_undone_saved_and_restarted(seat):
    player, _ = seat("SL01")
    page = player.page

    def shown():
        return [page.locator(f"#stage .square.{shade}").count() for shade in ("inside", "outside")]

    assert "shades" not in saved(player)
    page.click("#shading")
    first, last = (middle(player, corners) for corners in ("A1-B2", "C1-D2"))
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last)
    page.mouse.up()
    page.mouse.click(*last)
    assert saved(player)["shades"] == [["A1", "inside"], ["B1", "inside"], ["C1", "outside"]]
    assert not player.links
    page.reload()
    assert shown() == [2, 1]
    player.keys("z")
    assert shown() == [3, 0]
    player.keys("r Enter")
    assert shown() == [0, 0]


def test_a_number_dims_once_it_has_no_more_to_tell(seat):
    player, _ = seat("SL01")

    def dimmed():
        nodes = player.page.locator("#stage .finished").all()
        return [node.get_attribute("aria-label") for node in nodes]

    assert dimmed() == []
    player.fill(["E1-F1"])
    player.keys("m")
    player.fill(["F3-G3", "F4-G4", "F3-F4", "G3-G4"])
    assert dimmed() == ["The 1 in E1, met", "The 0 in F3, met"]
    player.fill(["A1-B1", "A1-A2", "B1-B2"])
    assert player.page.locator('#stage [data-clue="broken"]').count() == 1


def test_keys_play_on_dots_and_no_dot_is_read_by_its_data_name(seat):
    player, _ = seat("SL01")
    heard = []
    player.keys("ArrowRight " * 6 + "ArrowDown " * 5)
    for key in ("Delete", "Enter", "ArrowUp", "Enter", "Shift+ArrowLeft"):
        player.keys(key)
        heard += [player.text("#announcer"), player.text("#status")]
    assert player.links == {"G5-G6", "F5-G5"}
    assert heard[-2].startswith("The top of F5 drawn")
    player.keys("s Enter")
    assert player.text("#announcer").startswith("F5 shaded inside")
    heard += [player.hint("gentle"), player.hint("strong")]
    heard += player.page.eval_on_selector_all("[data-cell]", "all => all.map((node) => node.ariaLabel)")
    assert heard[-1] == "The bottom right corner of F5, linked up"
    player.take_help("answer")
    assert not re.search(DATA_NAME, " ".join([*heard, player.text("#announcer")]))


def test_a_controller_draws_marks_and_shades(seat):
    player, _ = seat("SL01", before=lambda page: page.add_init_script(PAD))
    player.pad("A Right A Y A Down A Y A Y A Right A")
    play = saved(player)
    assert (play["links"], play["marks"], play["shades"]) == (
        ["A1-B1", "B2-C2"],
        ["B1-B2"],
        [["B2", "inside"]],
    )


FOLLOW = """() => {
    const press = (selector) => document.querySelector(selector).click();
    const texts = [];
    press("#hint");
    while (!document.querySelector('[data-state="solved"]') && texts.length < 500) {
        for (const kind of ["gentle", "strong"]) {
            press(`[data-hint="${kind}"]`);
            while (document.getElementById("hint-on").ariaDisabled === "false") press("#hint-on");
            texts.push(document.getElementById("hint-texts").innerText);
        }
        for (const { dataset } of document.querySelectorAll("[data-hinted], [data-mistake]")) {
            (dataset.hinted ?? dataset.mistake).split("-").forEach((cell) => press(`[data-cell=${cell}]`));
        }
    }
    return texts.join(" ");
}"""


@pytest.mark.parametrize("begun", [0, 9])
@pytest.mark.parametrize(("name", "wrong"), [("SL01", "G3-G4"), ("MA01", "E3-F3")])
def test_hints_lead_to_a_win_with_a_reason_for_every_link(seat, name, wrong, begun):
    player, answer = seat(name)
    assert wrong not in answer
    player.fill([wrong, *Random(1).sample(answer, begun)])
    told = player.page.evaluate(FOLLOW)
    assert player.solved
    assert not re.search(r"Draw [^.]*\.(?! Here is why)|crossing", told)
    assert name == "MA01" or not re.search(DATA_NAME, told)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "scheme"), [("SL01", "light"), ("SL01", "dark"), ("MA01", "dark")])
def test_axe_finds_nothing(seat, axe, name, scheme):
    player, answer = seat(name, color_scheme=scheme, reduced_motion="reduce", **PHONE)
    player.fill(answer[:12])
    player.hint("strong")
    assert axe(player.page) == []


@pytest.mark.parametrize("genre", [MASYU, SLITHERLINK], ids=["masyu", "slitherlink"])
def test_steps_off_the_solvers_path_are_sound_without_given_links(genre):
    rng, shortcuts = Random(0), 0
    for _ in range(3):
        puzzle, loop = unique_puzzle(genre, (6, 6), rng)
        (study,) = studies([Entry("A", puzzle, loop)], Context())
        assert all(follows(puzzle, step_json(puzzle, step)) for step in study.shortcuts)
        lines = [line for step in (*study.explanation.steps, *study.shortcuts) for line in step.lines]
        assert all(phrase in line.text for line in lines for phrase, _ in line.orders)
        shortcuts += len(study.shortcuts)
    assert shortcuts
