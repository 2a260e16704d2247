"""Live hints: they start from the player's drawing, and lead all the way to a win."""

import re
import shutil
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

import loopdeck
from deduce.soundness import follows
from loopdeck.deck import load_deck
from loopdeck.deduce.words.as_json import step_json
from loopdeck.edition.atlas import studies
from loopdeck.jobs.export import export
from loopdeck.workers.context import Context
from loopdeck.workers.dispatch import Workers
from player import EACH_PHONE, PHONES, PUZZLES, Fingers, Player, atlas_of
from support import CARDS, CHARTS, ROOT, edit_json, read_json

LINK = r"[A-Z]\d+-[A-Z]\d+"
# Set up a position, then do only what the strong hints say, reading every move of every other one,
# or of all.
FOLLOW = """([name, links, marks, readsAll]) => {
    const press = (selector) => document.querySelector(selector).click();
    const all = (hook) => [...document.querySelectorAll(`[data-${hook}]`)].map((node) => node.dataset[hook]);
    const toggle = (link) => link.split("-").forEach((cell) => press(`[data-cell="${cell}"]`));
    const solved = () => Boolean(document.querySelector('[data-state="solved"]'));
    const words = () => document.getElementById("hint-line").textContent;
    press(`[data-chart="${name}"]`);
    links.forEach(toggle);
    press("#marking");
    marks.forEach(toggle);
    press("#marking");
    const hints = [];
    while (!solved() && hints.length < 200) {
        press('[data-action="hints"]');
        press('[data-hint="gentle"]');
        const gentle = { text: words(), shows: [...all("hinted"), ...all("mistake")] };
        gentle.cells = document.querySelectorAll(".cell.spoken-of").length;
        press('[data-hint="strong"]');
        const hint = { gentle, drawn: all("link"), draw: all("hinted"), wrong: all("mistake") };
        hint.texts = [words()];
        hint.inParts = /part 1 of/.test(document.getElementById("hint-texts").textContent);
        hint.crosses = /Mark .* with ×, and ask again/.test(document.querySelector(".goal")?.textContent);
        const reads = readsAll || hints.length % 2;
        while (reads && document.getElementById("hint-on").ariaDisabled === "false") {
            press("#hint-on");
            hint.texts.push(words());
        }
        hints.push(hint);
        [...hint.draw, ...hint.wrong].forEach(toggle);
    }
    const won = solved();
    press("#back");
    return { won, hints };
}"""


# How many pixels of the line on show are out of sight, though its box has room for them.
NEEDLESSLY_HIDDEN = """() => {
    const [box, line, supposed] = ["hint-lines", "hint-line", "hint-case"]
        .map((id) => document.getElementById(id)?.getBoundingClientRect());
    const top = Math.max(box.top, supposed?.bottom ?? 0);
    const seen = Math.min(line.bottom, box.bottom) - Math.max(line.top, top);
    return Math.min(line.height, box.bottom - top) - seen;
}"""


def ordered_drawn(text):
    orders = re.findall(rf"\b[Dd]raw ((?:{LINK}(?: \(\w+\))?(?:, | and |, and )?)+)", text)
    return set(re.findall(LINK, " ".join(orders)))


@pytest.mark.slow
@pytest.mark.parametrize("wrong", [False, True], ids=["right", "wrong"])
@pytest.mark.parametrize("path", [CARDS, CHARTS], ids=["cards", "charts"])
def test_strong_hints_alone_win_from_random_positions(visit, atlases, path, wrong):
    deck, rng = load_deck(path), Random(wrong)
    page = visit(atlases[deck.genre.prefix])
    for entry in deck.entries[wrong::2] if path == CHARTS else deck.entries:
        grid, ink = entry.puzzle.grid, entry.puzzle.ink()
        answer, walls = set(grid.names(entry.solution)), {grid.cell_names[cell] for cell in ink.walls}
        used = grid.names(entry.solution & ~ink.givens)
        unused = [
            link for link in grid.link_names if link not in answer and walls.isdisjoint(link.split("-"))
        ]
        rng.shuffle(used)
        rng.shuffle(unused)
        bad_links = [unused.pop() for _ in range(rng.randint(1, 2) * wrong)]
        bad_marks = [used.pop() for _ in range(rng.randint(0, 2) * wrong)]
        links, marks = used[: rng.randrange(len(used) * 2 // 3)], unused[: rng.randint(0, len(unused))]
        result = page.evaluate(FOLLOW, [entry.id, links + bad_links, marks + bad_marks])
        assert result["won"], entry.id
        read = [text for hint in result["hints"][1::2] for text in hint["texts"] if text.startswith("That ")]
        assert len(set(read)) == len(read), "an argument that was read to its end came again"
        for number, hint in enumerate(result["hints"]):
            gentle, mistakes = hint["gentle"], set() if number else {*bad_links, *bad_marks}
            assert gentle["cells"] and not gentle["shows"] and not re.search(LINK, gentle["text"]), gentle
            assert ("only rules a link out" in gentle["text"]) == (hint["inParts"] or hint["crosses"])
            assert set(hint["wrong"]) == mistakes
            assert bool(hint["draw"]) + bool(mistakes) + hint["crosses"] == 1
            assert set(hint["draw"]) <= answer - set(hint["drawn"])
            assert ordered_drawn(" ".join(hint["texts"])).isdisjoint(hint["drawn"]), hint
            if number % 2:  # it was read to its end, which is the reason for these very links
                assert set(hint["draw"]) <= ordered_drawn(hint["texts"][-1]), hint


@pytest.mark.slow
def test_a_long_way_to_a_link_is_told_over_several_hints(visit, tmp_path):
    deck = loopdeck.generate("round-trip", size="8x8", grade="expert", count=8, pool=1, seed=1)
    deck.save(tmp_path / "deck.json")
    page, hints = visit(atlas_of(tmp_path / "deck.json", tmp_path / "a.html")), []
    for board in deck:
        result = page.evaluate(FOLLOW, [board.id, [], [], True])
        assert result["won"], board.id
        hints += result["hints"]
    assert any(hint["crosses"] for hint in hints)
    assert max(len(" ".join(hint["texts"]).split()) for hint in hints) <= 200


def test_the_standard_atlas_is_small_and_the_same_from_any_workers(atlases, tmp_path):
    assert atlases["RT"].stat().st_size < 1_500_000
    with Workers(2) as workers:
        export(CARDS, "atlas", tmp_path / "a.html", Context(workers))
    assert (tmp_path / "a.html").read_bytes() == atlases["BW"].read_bytes()


def hardest_chart():
    return max(read_json(CHARTS)["puzzles"], key=lambda chart: chart["grade"]["score"])["id"]


def test_an_argument_goes_a_move_at_a_time_with_its_supposition_in_sight(play):
    player = play(hardest_chart())
    player.reach_a_supposition()
    supposition, drawn = player.text("#hint-line"), player.links
    picture = player.page.inner_html("#stage svg")
    player.page.click("#hint-on")
    assert player.text("#hint-line") != supposition and supposition in player.text("#hint-texts")
    assert player.page.get_attribute(".supposed", "d") or player.page.get_attribute(".supposed-off", "d")
    player.page.click("#hint-back")
    assert (player.text("#hint-line"), player.links) == (supposition, drawn)
    assert player.page.inner_html("#stage svg") == picture


@pytest.mark.slow
@pytest.mark.parametrize("screen", EACH_PHONE)
def test_on_a_phone_a_hint_and_its_cells_stay_in_sight(play, screen):
    player = play(hardest_chart(), before=None, **PHONES[screen])
    player.reach_a_supposition()
    fingers, before = Fingers(player.page), player.centres()
    supposition = player.text("#hint-line")
    player.page.tap("#hint-on")
    assert player.text("#hint-case") == supposition
    while True:
        for case in player.page.locator("#hint-case").all():
            expect(case).to_be_in_viewport(ratio=0.9)
        for part in ("#hint-texts", "#stage .board"):
            expect(player.page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert player.page.evaluate(NEEDLESSLY_HIDDEN) < 3
        if player.page.get_attribute("#hint-on", "aria-disabled") == "true":
            break
        player.page.tap("#hint-on")
    link = min(player.hooks("hinted"))
    fingers.stroke(before[link.split("-")[0]])
    expect(player.page.locator("#hint-texts")).to_be_in_viewport(ratio=0.99)
    assert player.page.evaluate(NEEDLESSLY_HIDDEN) < 3
    fingers.stroke(before[link.split("-")[1]])
    assert link in player.links and player.centres() == before


@pytest.mark.slow
@pytest.mark.parametrize("screen", EACH_PHONE)
@pytest.mark.parametrize("name", ["RT-26", "BW-26"])
def test_a_hint_closes_in_on_a_board_too_large_to_read(visit, extremes, name, screen):
    path, answer = extremes[name]
    player = Player(visit(path, **PHONES[screen])).open(name)
    wrong = next(link for link in ("M12-M13", "M13-M14", "L13-M13", "M13-N13") if link not in answer)
    player.fill([wrong])
    player.hint("strong")
    assert player.hooks("mistake") == {wrong}
    for cell in wrong.split("-"):
        at = player.centres()[cell]
        assert player.page.evaluate("([x, y]) => document.elementFromPoint(x, y).dataset.cell", at) == cell
    assert player.page.locator('[data-cell="M13"]').bounding_box()["width"] >= 30


@pytest.mark.parametrize("path", [CARDS, CHARTS], ids=["cards", "charts"])
def test_each_shortcut_follows_from_its_clues_and_needs_alone(path):
    """They come from solves that were shown part of the answer, and must not lean on it unawares."""
    hardest = sorted(load_deck(path).entries, key=lambda entry: entry.grade.score)[-2:]
    for entry, study in zip(hardest, studies(hardest, Context()), strict=True):
        assert study.shortcuts
        for step in study.shortcuts:
            assert set(step.clues) <= set(entry.puzzle.clues), step
            assert follows(entry.puzzle, step_json(entry.puzzle, step)), step


@pytest.mark.slow
def test_the_last_link_of_a_hard_chart_seldom_takes_an_argument(play):
    player, answer = play(hardest_chart()), PUZZLES[hardest_chart()]["solution"]
    player.fill(answer[1:])
    moves = []
    for missing, following in pairwise(answer):
        player.hint("strong")
        assert player.hooks("hinted") == {missing}
        moves.append(int(player.page.text_content("#hint-count").split("/")[1]))
        player.fill([following, missing])
    assert sum(count > 4 for count in moves) <= 2, moves


def test_a_hint_goes_when_what_it_leans_on_is_erased(play):
    player = play()
    wrong = min({"A1-B1", "B1-C1", "A1-A2", "B1-B2", "A2-B2"} - set(PUZZLES["RT01"]["solution"]))
    player.tap(wrong)
    assert f"{wrong} is not in the loop" in player.hint("strong")
    player.keys("z")
    assert not player.hooks("mistake") and wrong not in player.text("#hint-texts")


@pytest.mark.parametrize("kind", ["gentle", "strong"])
@pytest.mark.parametrize(
    "source", [CARDS, ROOT / "tests/released/generated/charts/deck.json"], ids=["new", "old"]
)
def test_an_editors_wording_is_offered_beside_the_live_hint(visit, tmp_path, source, kind):
    deck = shutil.copy(source, tmp_path / "deck.json")
    first = read_json(deck)["puzzles"][0]
    words = f"Think of an owl. {' '.join(first['clues'].get('fixed', []))}".strip()
    edit_json(deck, lambda data: data["puzzles"][0]["hints"].update({kind: words}))
    player = Player(visit(atlas_of(deck, tmp_path / "a.html"))).open(first["id"])
    assert words in player.hint(kind) and player.text("#hint-line") != words
    assert "owl" not in player.hint("strong" if kind == "gentle" else "gentle")


def test_stock_hints_are_never_taken_for_an_editors(cli, cards, tmp_path):
    def offered(deck):
        return atlas_of(deck, tmp_path / "a.html").read_text("utf-8").count('"until":')

    edit_json(cards, lambda deck: deck.update(title="Edited"))
    assert offered(cards) == 0
    released = shutil.copy(ROOT / "tests/released/sequel.json", tmp_path)
    assert load_deck(tmp_path / "sequel.json").is_as_made()
    assert offered(tmp_path / "sequel.json") == 0
    assert "Warning" not in cli("export", released, "--format", "atlas", "-o", "b.html", expect=0).err
