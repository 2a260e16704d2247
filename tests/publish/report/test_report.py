"""The report's files, and its page in a browser."""

import csv
import json
import os
import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageOps

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.deduce.words.explanation import explanation
from loopdeck.edition.study import full_trace
from loopdeck.genres.slitherlink import GENRE as SLITHERLINK
from loopdeck.jobs.report import report
from loopdeck.publish.frame import Frame
from loopdeck.publish.report import page as report_page
from loopdeck.publish.report.charts import funnel
from loopdeck.publish.report.replay import replay_of
from loopdeck.publish.report.style import LEVEL_MARKS
from loopdeck.workers.context import Context
from support import AWKWARD_TITLE, CARDS, CHARTS, edit_json, random_loop, read_json

SCREENS = {"desktop": (1280, 800), "phone": (360, 700), "sideways": (844, 340)}
STORED = {entry["id"]: entry for path in (CARDS, CHARTS) for entry in read_json(path)["puzzles"]}


@pytest.fixture(scope="module")
def standard(tmp_path_factory):
    return report([CARDS, CHARTS], tmp_path_factory.mktemp("report"), None, Context())


@pytest.fixture
def reported(cli, visit):
    def open_report(*decks, **options):
        cli("report", *decks, "-o", "r", expect=0)
        return visit(Path("r/index.html").resolve(), **options)

    return open_report


def shown(page):
    return page.eval_on_selector_all("[data-board]", "all => all.map((node) => node.dataset.board)")


def open_board(page, name, opener=None):
    page.click(opener or f'[data-board="{name}"]')
    page.get_by_role("dialog", name=name, exact=True).wait_for()


def run(cli, commands):
    for line in commands.splitlines():
        cli(*shlex.split(line)[1:], expect=0)


def test_files(standard):
    rows = list(csv.DictReader(standard.with_name("puzzles.csv").read_text().splitlines()))
    assert [(row["id"], row["level"], float(row["score"])) for row in rows] == [
        (p["id"], *p["grade"].values()) for p in STORED.values()
    ]
    assert ",".join(rows[0]).startswith(
        "deck,id,genre,size,group,level,score,clues,spare_clues,coverage,crossings,blocked,h,v,"
        "links,steps,opening,hardest,nearest,likeness,trouble,lookahead,key,"
    )
    assert [row["h"] for row in rows] == [str(entry["clues"].get("h", "")) for entry in STORED.values()]
    assert {path.stem for path in standard.parent.glob("*.png")} == {
        f"{genre}-{name}"
        for genre, own in (
            ("round-trip", "clue-values clue-sides crossings"),
            ("borderless-walk", "blocked-cells seam-totals"),
        )
        for name in f"difficulty techniques clue-counts spare-clues coverage funnel {own}".split()
    }


@pytest.mark.slow
def test_no_chart_is_cut_off(standard, deck, cli):
    data = read_json(deck)
    for entry in data["puzzles"]:
        entry["id"] = f"WWWWWWWWWWWW {entry['id']}"
    deck.write_text(json.dumps(data))
    cli("report", deck, "-o", "wide", expect=0)
    for path in (*standard.parent.glob("*.png"), Path("wide/round-trip-difficulty.png")):
        with Image.open(path) as chart:
            left, top, right, bottom = ImageOps.invert(chart).getbbox()
            assert min(left, top, chart.width - right, chart.height - bottom) > 0, path.name


def test_the_funnel_ends_with_the_number_kept_whichever_stages_rejected_the_rest():
    stages = ("sample", "repair", "wind", "dedupe", "thin", "grade", "prove", "curate")
    record = {"sampled": 20, "kept": 4, "rejected": {f"{stage}: why": 2 for stage in stages}}
    chart = funnel(replace(load_deck(CARDS), origin={"funnel": [record]}))
    assert re.search(r"kept\D+4\. Rejected", str(chart))


@pytest.mark.slow
def test_spare_clues_are_counted():
    full = loopdeck.generate("round-trip", size="5x5", count=1, clues="all", seed=1).table()
    assert full["spare_clues"][0] > 10


@pytest.mark.parametrize(
    ("board", "clues", "drawn"),
    [
        ("yajilin 4x3\n. . . 0v\n. X . .\n. . . .\n", "2", {"clue-counts"}),
        ("simple-loop 3x3\n. . .\n. X .\n. . .\n", "", set()),
    ],
)
def test_clues_that_block_are_counted_and_never_called_spare(cli, board, clues, drawn):
    Path("board.txt").write_text(board)
    cli("import", "board.txt", "-o", "deck.json", expect=0)
    cli("report", "deck.json", "-o", "r", expect=0)
    (row,) = csv.DictReader(Path("r/puzzles.csv").read_text().splitlines())
    assert (row["clues"], row["spare_clues"]) == (clues, "")
    assert {name for name in ("clue-counts", "spare-clues") if any(Path("r").glob(f"*{name}.png"))} == drawn


def test_the_contact_sheet_filters_sorts_and_opens(visit, standard):
    page = visit(standard)
    assert page.inner_text("h2 >> nth=0") == "Needs attention"
    assert "not playtested" in page.inner_text("#playtests")
    assert page.eval_on_selector_all(
        "img", "all => all.length > 15 && all.every((img) => img.naturalWidth && img.alt)"
    )
    assert len(shown(page)) == 108
    page.select_option('[name="deck"]', "Round Trip")
    page.select_option('[name="level"]', "expert")
    page.select_option('[name="sort"]', "score")
    page.check('[name="reverse"]')
    experts = [e["grade"]["score"] for e in read_json(CHARTS)["puzzles"] if e["grade"]["level"] == "expert"]
    assert [STORED[name]["grade"]["score"] for name in shown(page)] == sorted(experts, reverse=True)

    name = shown(page)[0]
    page.wait_for_selector(f'[data-board="{name}"] svg')
    open_board(page, name)
    assert page.inner_text("#gentle") == STORED[name]["hints"]["gentle"]
    assert page.locator("#answer svg, #nearest svg, #replay-board svg").count() == 3
    nearest = page.inner_text("#likeness button")
    assert nearest != name
    open_board(page, nearest, "#likeness button")


@pytest.mark.slow
def test_filters_and_ticks_outlast_leaving_the_page(visit, standard):
    page = visit(standard)
    page.click('nav a[href="#boards"]')
    page.select_option('[name="level"]', "expert")
    experts = shown(page)
    page.check(f'[aria-label="Tick {experts[0]}"]')
    page.check('[value="pin"]')
    for leave in (lambda: (page.goto("data:text/html,away"), page.go_back()), page.reload):
        leave()
        assert (page.input_value('[name="level"]'), shown(page)) == ("expert", experts)
        command = page.inner_text("#command")
        assert command.startswith("loopdeck edit pin ") and command.split()[-1].startswith(f"{experts[0]}@")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="permissions are not modes there")
def test_the_report_of_a_private_deck_is_as_private(cli, deck):
    for deck_mode, report_mode in ((0o440, 0o640), (0o600, 0o600)):
        deck.chmod(deck_mode)
        cli("report", deck, "-o", "r", expect=0)
        assert {path.stat().st_mode & 0o777 for path in Path("r").iterdir()} == {report_mode}


def test_a_replay_grows_with_steps_plus_cells():
    def size_and_steps(side):
        grid, rules = SLITHERLINK.rules.grid(side, side), SLITHERLINK.rules
        puzzle = rules.fully_clued(grid, random_loop(SLITHERLINK, grid, Random(1)))
        steps = explanation(full_trace(puzzle)).steps
        return len(json.dumps(replay_of(puzzle, steps, Frame(grid)))), len(steps)

    (small, few), (large, many) = size_and_steps(6), size_and_steps(18)
    assert many > 5 * few and large / many < 1.3 * small / few


def test_the_replay_shows_each_steps_position(visit, standard):
    steps = loopdeck.load(CHARTS)["RT96"].explain()["steps"]
    page = visit(standard)
    open_board(page, "RT96")
    page.check("#every")
    grey = """(all) => all.filter((path) => path.getAttribute("stroke-width") > 2)
        .flatMap((path) => path.getAttribute("d").match(/M/g)).length"""
    for slide in (int(page.get_attribute("#position", "max")), 9, 1):
        page.fill("#position", str(slide))
        earlier = steps[: int(page.inner_text("#step b").split()[0]) - 1]
        drawn = page.eval_on_selector_all('#replay-board path[stroke="#858585"]', grey)
        assert drawn == sum(len(step["on"]) for step in earlier)


@pytest.mark.slow
def test_the_replay_folds_routine_and_numbers_an_arguments_moves(visit, standard):
    name = max(STORED, key=lambda name: (name[:2], STORED[name]["grade"]["score"]))
    steps = loopdeck.load(CHARTS)[name].explain()["steps"]
    page = visit(standard)
    open_board(page, name)
    folded = int(page.get_attribute("#position", "max"))
    page.click("#key-step")
    step = steps[int(page.inner_text("#step b").split()[0]) - 1]
    case = next(case for case in step["cases"] if case["moves"])
    assert step["level"] == "expert" and case["text"] in page.inner_text("#step")
    assert page.locator("#step li").all_inner_texts() == [move["text"] for move in case["moves"]]
    numbers = page.locator("#replay-board rect + text[fill]").all_text_contents()
    assert numbers == [str(n + 1) for n in range(len(case["moves"]))]
    assert page.locator("#replay-board rect[rx]").count() == len(step["clues"])

    assert not page.is_checked("#every")
    here = page.inner_text("#step")
    page.check("#every")
    assert page.inner_text("#step") == here
    assert int(page.get_attribute("#position", "max")) >= len(steps) > folded


@pytest.mark.slow
@pytest.mark.parametrize("screen", ["phone", "desktop", "sideways"])
def test_next_stays_put_and_the_board_stays_in_view(visit, standard, screen):
    width, height = SCREENS[screen]
    page = visit(standard, viewport={"width": width, "height": height})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    open_board(page, "RT96")
    page.check("#every")
    button, seen = page.locator("#forward").bounding_box(), set()
    for _ in range(count := int(page.get_attribute("#position", "max"))):
        page.mouse.click(button["x"] + 5, button["y"] + 5)
        seen.add(page.inner_text("#step b"))
    board = page.locator("#replay-board svg").bounding_box()
    assert len(seen) == count > 15 and page.locator("#forward").bounding_box() == button
    assert 0 <= board["y"] < board["y"] + 220 < board["y"] + board["height"] <= height


@pytest.mark.slow
def test_ticked_boards_give_commands_that_run_from_any_folder(cli, deck, reported):
    cli("edit", "rename", deck, "RT02", "--", "-it's $x", expect=0)
    cli("edit", "pin", deck, "RT03", expect=0)
    path, before = deck.resolve(), read_json(deck)["puzzles"]
    page = reported(deck, permissions=["clipboard-read", "clipboard-write"])
    os.chdir("r")
    for index in (1, 2):
        page.check(f'#sheet [data-tick="{index}"]')
    assert "RT03 is pinned" in page.inner_text("#spared")
    page.click("#decision [data-copy]")
    page.get_by_text("Copied").wait_for()
    run(cli, page.evaluate("navigator.clipboard.readText()"))
    assert [a["id"] for a, b in zip(before, read_json(path)["puzzles"], strict=True) if a != b] == [
        "-it's $x"
    ]
    page.check('[value="drop"]')
    stale = cli(*shlex.split(page.inner_text("#command"))[1:], expect=2).err
    assert "has left the deck" in stale and len(read_json(path)["puzzles"]) == 12
    cli("edit", "undo", path, expect=0)
    for verb, pinned in (("pin", 2), ("unpin", 0), ("drop", 0)):
        page.check(f'[value="{verb}"]')
        run(cli, page.inner_text("#command"))
        assert sum("pinned" in entry for entry in read_json(path)["puzzles"]) == pinned
    assert len(read_json(path)["puzzles"]) == 11


@pytest.mark.slow
def test_puzzles_with_one_id_are_each_themselves(cli, deck, reported):
    edit_json(deck, lambda data: data["puzzles"][11].update(id="RT01"))
    page, stored = reported(deck), read_json(deck)["puzzles"]
    scores = [entry["grade"]["score"] for entry in stored]
    assert f"{min(scores):.2f} to {max(scores):.2f}" in page.get_attribute("img >> nth=0", "alt")
    rows = list(csv.DictReader(Path("r/puzzles.csv").read_text().splitlines()))
    assert all(row["coverage"] and row["crossings"] for row in rows) and "shares its ID" in rows[0]["trouble"]
    for chart in ("Crossings", "Coverage"):
        summary = page.get_attribute(f'img[alt^="{chart}"]', "alt")
        assert sum(map(int, re.findall(r": (\d+)", summary))) == 12
    for name, entry in (("RT01#1", stored[0]), ("RT01#2", stored[11])):
        assert "Shared ID" in page.inner_text(f'[data-board="{name}"]')
        open_board(page, name, f'#attention button:text-is("{name}")')
        assert page.inner_text("#gentle") == entry["hints"]["gentle"]
        assert "2 charts have the ID RT01" in page.inner_text("#step")
        page.click("#close")
    run(cli, page.inner_text("#attention code"))
    cli("verify", deck, expect=0)


@pytest.mark.slow
def test_an_unreadable_puzzle_is_listed_and_the_boards_of_every_finding_can_be_picked_out(deck, reported):
    def spoil(data):
        data["puzzles"].append(data["puzzles"].pop(0))
        data["puzzles"][3]["clues"]["top"] = [9] * 5

    edit_json(deck, spoil)
    page = reported(deck)
    assert "RT05 cannot be read: top" in page.inner_text('[data-finding="Broken"]')
    assert page.locator('[data-finding="Dip"] .chip').all_inner_texts() == ["RT12", "RT01"]
    page.check('[name="flagged"]')
    assert shown(page) == ["RT05", "RT12", "RT01"]
    open_board(page, "RT05")
    assert page.inner_text("#replay-board") == "Its clues cannot be read."


@pytest.mark.parametrize("genre", ["round-trip", "borderless-walk"])
def test_an_easy_puzzles_hardest_step_is_one_that_draws(genre):
    made = loopdeck.generate(genre, size="5x4", count=6, grade="easy", seed=1)
    for board, hardest in zip(made, made.table()["hardest"], strict=True):
        drawing = {step["technique"] for step in board.explain()["steps"] if step["on"]}
        assert hardest in drawing - {"givens", "finished-loop"}


@pytest.mark.slow
def test_a_boards_strip_and_columns_show_the_solve_that_explain_gives(cli, deck, reported):
    solves = {each["id"]: each for each in cli("explain", deck, "--json", expect=0).lines}
    page = reported(deck)
    rows = list(csv.DictReader(Path("r/puzzles.csv").read_text().splitlines()))
    assert list(rows[0])[-3:] == ["insights", "onset", "effort"] and len(rows) == 12
    for row in rows:
        solve = solves[row["id"]]
        assert int(row["insights"]) == len(solve["insights"])
        assert float(row["onset"]) == pytest.approx(solve["onset"], abs=0.001)
        strip, share = page.locator(f'[data-board="{row["id"]}"] .strip'), len(solve["steps"]) / 100
        bars = strip.locator("rect").evaluate_all(
            "all => all.map((bar) => [parseFloat(bar.getAttribute('width')), bar.getAttribute('fill')])"
        )
        colours = [colour for width, colour in bars for _ in range(round(width * share))]
        assert colours == [LEVEL_MARKS[step["level"]][0] for step in solve["steps"]]
        dots = strip.locator("circle").evaluate_all(
            "all => all.map((dot) => parseFloat(dot.getAttribute('cx')))"
        )
        assert [int(x * share) for x in dots] == solve["insights"]

    for sort in ("insights", "onset"):
        page.select_option('[name="sort"]', sort)
        ranked = sorted(rows, key=lambda row: (row["level"] == "easy", float(row[sort])))
        assert shown(page) == [row["id"] for row in ranked]
    name = max(solves, key=lambda name: len(solves[name]["insights"]))
    open_board(page, name)
    page.click("#insights button >> nth=-1")
    assert page.inner_text("#step b").startswith(f"{solves[name]['insights'][-1] + 1} of ")


@pytest.mark.slow
def test_a_deck_with_no_finding_still_names_its_weakest(deck, reported):
    page = reported(deck)
    assert "Nothing needs attention" in page.inner_text("#attention")
    names, reasons = (page.locator(f".weakest {part}").all_inner_texts() for part in (".chip", "li"))
    assert len(set(names)) == 3 and all(re.search("insight|%|spare", reason) for reason in reasons)
    open_board(page, names[0], ".weakest .chip >> nth=0")
    assert f"Among the weakest: {names[0]} " in page.inner_text("#about")


@pytest.mark.slow
def test_decks_with_one_title_are_told_apart(deck, reported):
    edit_json(shutil.copy(deck, "other.json"), lambda data: data.update(puzzles=data["puzzles"][:2]))
    page, names = reported(deck, "other.json"), ["Round Trip (my deck.json)", "Round Trip (other.json)"]
    assert page.locator("#attention h3").all_inner_texts() == names
    assert {row["deck"] for row in csv.DictReader(Path("r/puzzles.csv").read_text().splitlines())} == {*names}
    page.select_option('[name="deck"]', names[1])
    assert shown(page) == ["RT01", "RT02"]
    page.click("#tick-all")
    assert re.search(r"other.json RT01@\w{6} RT02@\w{6}$", page.inner_text("#command"))


@pytest.mark.slow
def test_what_the_page_has_no_room_for_is_replayed_from_beside_it(cli, deck, reported, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(report_page, "MOST_PACKED", 0)
        page = reported(deck)
    assert len(list(Path("r/boards").iterdir())) == 2
    open_board(page, "RT12")
    page.click("#forward")
    assert page.inner_text("#step").startswith("1 ")
    cli("report", deck, "-o", "r", expect=0)
    assert not list(Path("r/boards").iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_axe_finds_nothing(cli, deck, reported, axe, screen):
    edit_json(deck, lambda data: data["puzzles"].reverse() or data["puzzles"][5].update(clues={}))
    Path("r").mkdir()
    Path("r/kept-times.csv").write_text("id,time\n" + "".join(f"RT{n:02},{50 + n}\n" for n in range(1, 13)))
    page = reported(deck, viewport=dict(zip(("width", "height"), SCREENS[screen], strict=True)))
    page.check('#sheet [data-tick="0"]')
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert axe(page) == []
    open_board(page, "RT12")
    page.click("#key-step")
    assert axe(page) == []


@pytest.mark.slow
def test_users_text_stays_text_even_in_a_broken_deck(reported, cards):
    def spoil(deck):
        deck.update(title=AWKWARD_TITLE, games=[])
        deck["puzzles"][0].update(id="=$\\y$<img src=x>", grade=None, hints=None, note=AWKWARD_TITLE)
        deck["puzzles"][0]["pinned"] = True  # so that it is not named among the weakest
        deck["puzzles"][1]["clues"].update(fixed=[], blocked=[], h=1, v=1)

    edit_json(cards, spoil)
    page = reported(cards)
    assert "'=$" in Path("r/puzzles.csv").read_text("utf-8")
    assert page.inner_text("h1") == AWKWARD_TITLE
    assert page.inner_text("[data-board] b >> nth=0") == "=$\\y$<img src=x>"
    open_board(page, "=$\\y$<img src=x>", "[data-board] >> nth=0")
    assert page.inner_text("#about") == f"Note: {AWKWARD_TITLE}"
    page.click("#close")
    open_board(page, "BW02", "#attention button >> nth=0")
    assert "more than one solution" in page.inner_text("#step")
