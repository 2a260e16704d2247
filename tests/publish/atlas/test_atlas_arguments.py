"""A hint is about the board that the player sees: its cases, its signs, and the tool that follows it."""

import re
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from loopdeck.deck import Deck
from loopdeck.sat import judge
from player import PHONE, Player, atlas_of
from support import BORDERLESS_WALK, ROUND_TRIP, boards


def answered(text):
    return [replace(entry, solution=judge(entry.puzzle).loops[0]) for entry in boards(text)]


CHARTS = answered("""
round-trip 5x5
id: RT47
top: . 5 . . .
bottom: 2 . . . .
left: . . 5 . .
right: 3 5 . 2 .

round-trip 5x4
id: RT24
top: . . . 2 .
bottom: . 3 3 . 4
right: . . . 5

round-trip 5x5
id: RT46
bottom: 4 3 5 3 .
right: . 2 . 2 .

round-trip 6x5
id: RT89
top: . . . . . 2
bottom: . 3 3 . . .
left: 4 2 . . .
right: . 3 . 6 .

round-trip 6x5
id: RT94
top: 3 4 3 3 . .
bottom: 2 . . 2 4 .
right: . . . . 3

round-trip 6x5
id: RT95
top: 5 2 2 2 3 .
bottom: . 2 . . 2 2
left: 2 2 3 2 .

round-trip 6x5
id: RT96
top: . . . . . 3
bottom: 4 . . 3 3 .
left: 2 . . 2 3
right: 2 2 . 4 .
""")
CARDS = answered("""
borderless-walk 5x5
id: BW01
blocked: B1 C2 C4
fixed: D2-E2 A3-E3
H: 1
V: 3

borderless-walk 5x5
id: BW02
blocked: C1 B2 B4
fixed: D3-E3
H: 4
V: 2
""")
KEY = {
    "halos": "draw this",
    "supposedOn": "supposed link",
    "supposedOff": "supposed ×",
    "ruledOut": "ruled out",
}
# What the hint on show has put on the board. A link has a sign if that stroke covers its middle.
SCENE = """(links) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const middle = (link) => {
        const [[x, y], [u, v]] = link.split("-").map((cell) => [cell.charCodeAt(0) - 65, cell.slice(1) - 1]);
        const between = (one, other) => (other - one > 1 ? 0 : (one + other + 1) / 2); // 0 for a wrap
        return new DOMPoint(between(x, u), between(y, v));
    };
    const under = (selector) => {
        const painted = all(`#stage ${selector}`).filter((path) => getComputedStyle(path).stroke !== "none");
        painted.forEach((path) => (path.style.strokeDasharray = "none"));
        return links.filter((link) => painted.some((path) => path.isPointInStroke(middle(link))));
    };
    const line = document.querySelector("#hint-line");
    return {
        text: line.textContent.trim(),
        indent: Number(line.style.getPropertyValue("--depth")),
        key: all("#hint-key li").map((entry) => entry.textContent),
        drawn: under(".link"),
        marks: under(".mark"),
        halos: under(":is(.hinted, .ghost)"),
        hinted: all("[data-hinted]").map((node) => node.dataset.hinted),
        ruledOut: under(".ruled-out"),
        supposedOn: under(".supposed"),
        supposedOff: under(".supposed-off"),
    };
}"""
# Follow strong hints to the win, and give every scene of each.
EVERY_SCENE = """(links) => {
    const press = (selector) => document.querySelector(selector).click();
    const scene = SCENE, hints = [];
    press("#hint");
    while (!document.querySelector('[data-state="solved"]') && hints.length < 200) {
        press('[data-hint="strong"]');
        const scenes = [scene(links)];
        while (document.getElementById("hint-on").ariaDisabled === "false") {
            press("#hint-on");
            scenes.push(scene(links));
        }
        hints.push(scenes);
        scenes[0].hinted.flatMap((link) => link.split("-")).forEach((cell) => press(`[data-cell=${cell}]`));
    }
    return hints;
}""".replace("SCENE", SCENE)


@pytest.fixture(scope="module")
def experts(tmp_path_factory):
    """For each board's ID, the atlas that has it."""
    folder, found = tmp_path_factory.mktemp("experts"), {}
    for genre, entries in ((ROUND_TRIP, CHARTS), (BORDERLESS_WALK, CARDS)):
        (folder / "deck.json").write_text(Deck(genre, "Experts", tuple(entries)).dumps(), "utf-8")
        path = atlas_of(folder / "deck.json", folder / f"{genre.name}.html")
        found |= {entry.id: path for entry in entries}
    return found


@pytest.fixture
def seat(visit, experts):
    return lambda name="RT47", **options: Player(visit(experts[name], **options)).open(name)


def every_scene(player, entry):
    hints = player.page.evaluate(EVERY_SCENE, list(entry.puzzle.grid.link_names))
    assert player.solved
    return hints


def check_argument(scenes):
    """Gives how many of its cases the player's drawing ended."""
    assert scenes[0]["halos"] == sorted(scenes[0]["hinted"], key=scenes[0]["halos"].index)
    for scene in scenes:
        signs = [link for sign in ("drawn", "marks", *KEY) for link in scene[sign]]
        assert len(signs) == len(set(signs)), scene
        assert not (scene["halos"] and (scene["supposedOn"] or scene["supposedOff"])), scene
        assert scene["key"] == [words for sign, words in KEY.items() if scene[sign]]
        assert scene["hinted"] == scenes[0]["hinted"]
    ended = 0
    for scene, following in pairwise(scenes):
        orders = re.findall(r"\b(draw|rule out) ((?:\w+-\w+(?: \(\w+\))?(?:, | and )?)+)", scene["text"])
        against = {"draw": scene["marks"], "rule out": scene["drawn"]}
        if any(link in against[verb] for verb, links in orders for link in re.findall(r"\w+-\w+", links)):
            assert "which you have" in following["text"], (scene, following)
        if re.search("which you have|the line would branch", scene["text"]):
            assert following["indent"] < scene["indent"], (scene, following)
            assert not re.search("cases agree|the same at once", following["text"]), following
            ended += 1
    return ended


def test_a_case_ends_at_the_link_that_the_player_has_drawn(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("loopdeck.edition.atlas._SIDE_PATHS", 0)  # or a shortcut would spare the case
    (tmp_path / "deck.json").write_text(Deck(ROUND_TRIP, "One", (CHARTS[0],)).dumps(), "utf-8")
    player = Player(visit(atlas_of(tmp_path / "deck.json", tmp_path / "a.html")))
    player.drag("A1 B1")
    hints = every_scene(player, CHARTS[0])
    texts = [scene["text"] for scenes in hints for scene in scenes]
    assert "But that rules out A1-B1, which you have drawn." in texts
    assert not any("A1 would be a dead end" in text for text in texts)
    assert sum(map(check_argument, hints))


@pytest.mark.slow
def test_cases_are_not_said_to_agree_once_the_drawing_has_ended_one(seat):
    player = seat("RT96")
    player.fill(["A1-B1", "F1-F2"])
    hints = every_scene(player, CHARTS[-1])
    (scenes,) = [scenes for scenes in hints if scenes[-1]["text"].startswith("Whichever case is left, draw")]
    assert check_argument(scenes) == 1


@pytest.mark.slow
@pytest.mark.parametrize("entries", [CHARTS, CARDS], ids=["charts", "cards"])
def test_no_hint_gainsays_a_right_drawing_or_gives_a_link_two_signs(seat, entries):
    player, rng, ended = seat(entries[0].id), Random(20), 0
    for entry, share in ((entry, share) for share in (0, 0.2) for entry in entries):
        player.keys("Escape")
        player.page.evaluate("localStorage.clear()")
        player.open(entry.id)
        grid = entry.puzzle.grid
        used = grid.names(entry.solution & ~entry.puzzle.ink().givens)
        unused = grid.names(grid.all_links & ~entry.solution)
        player.fill([link for link in used if rng.random() < share])
        player.keys("m")
        player.fill([link for link in unused if rng.random() < share])
        player.keys("m")
        ended += sum(map(check_argument, every_scene(player, entry)))
    assert ended


@pytest.mark.slow
def test_a_gentle_hint_says_when_its_step_only_rules_a_link_out(seat):
    player, seen = seat("RT95"), 0
    while not player.solved:
        gentle = player.hint("gentle")
        player.hint("strong")
        if re.search("part 1 of|^Mark", player.text("#hint-goal")):
            assert re.fullmatch(r"Look at [^.]+\. The next step only rules a link out: mark it .*", gentle)
            seen += 1
        else:
            assert "only rules" not in gentle
        player.fill(player.hooks("hinted"))
    assert seen


@pytest.mark.slow
def test_a_link_drawn_during_a_case_loses_its_supposed_sign(seat):
    player, links = seat(), list(CHARTS[0].puzzle.grid.link_names)
    player.reach_a_supposition()
    player.page.click("#show-answer")
    player.page.click("#confirm-answer")
    player.reach_a_supposition()
    while True:  # on to the first move that supposes a cross
        before = player.page.evaluate(SCENE, links)
        assert not before["halos"]  # not even the answer's
        if crossed := set(before["supposedOff"]) - set(before["hinted"]):
            break
        player.page.click("#hint-on")
    link = min(crossed)
    player.fill([link])
    after = player.page.evaluate(SCENE, links)
    assert link in after["drawn"] and set(after["supposedOff"]) == set(before["supposedOff"]) - {link}


@pytest.mark.parametrize("how", ["drag", "tap"])
def test_a_hinted_link_is_drawn_though_mark_was_left_on(seat, how):
    player = seat()
    player.page.click("#marking")
    assert "switch Mark × off" in player.text("#status")
    assert "Mark × is on" in player.hint("gentle")
    player.hint("strong")
    link = min(player.hooks("hinted"))
    getattr(player, how)(link.replace("-", " "))
    assert player.links == {link} and player.page.get_attribute("#marking", "aria-pressed") == "false"
    player.hint("strong")
    assert not player.hooks("mistake")


def test_a_marking_stroke_passes_over_hinted_links(seat):
    player, grid = seat(), CHARTS[0].puzzle.grid
    player.hint("strong")
    hinted = player.hooks("hinted")
    start, middle, end = next(
        (*other.split("-"), link.split("-")[1])
        for link in sorted(hinted)
        for other in sorted(set(grid.link_names) - hinted)
        if other.split("-")[1] == link.split("-")[0]
    )
    player.keys("m")
    player.drag(f"{start} {middle} {end}")
    scene = player.page.evaluate(SCENE, list(grid.link_names))
    assert (scene["drawn"], scene["marks"]) == ([], [f"{start}-{middle}"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{"viewport": {"width": 1280, "height": 900}}, PHONE], ids=["desktop", "phone"]
)
def test_a_long_argument_uses_the_room_and_keeps_its_conclusion_in_view(seat, options):
    player = seat("RT95", **options)
    page, tallest = player.page, 0
    player.reach_a_supposition()
    while page.get_attribute("#hint-on", "aria-disabled") == "false":
        player.keys("n")
        for part in ("#hint-goal", "#hint-key"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        box, menu = (page.locator(part).bounding_box() for part in ("#hint-texts", "#side .minor"))
        scrolls = page.eval_on_selector("#hint-lines", "(box) => box.scrollHeight > box.clientHeight + 1")
        assert not scrolls or options["viewport"]["height"] - menu["y"] - menu["height"] < 60
        tallest = max(tallest, box["height"])
    assert scrolls if options is PHONE else tallest > 250
