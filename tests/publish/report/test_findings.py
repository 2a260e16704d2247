"""What the report flags, and that its advice works when followed."""

import html
import json
import re
import shlex
import shutil
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import loopdeck
from loopdeck.deck import Deck, Entry, Hints, load_deck
from loopdeck.deck.doubts import wrong_hint
from loopdeck.edition.review import review
from loopdeck.edition.study import full_trace, graded
from loopdeck.model import symmetries
from loopdeck.publish.report.findings import findings
from loopdeck.publish.report.plan import Plan
from loopdeck.workers.context import Context
from support import (
    BORDERLESS_WALK,
    CARDS,
    CHARTS,
    ROOT,
    ROUND_TRIP,
    TINY,
    edit_json,
    links,
    puzzle,
    read_json,
    unique_puzzle,
)

RELEASED = ROOT / "tests" / "released"


def found_in(path):
    return {each.kind: each for each in findings(review(load_deck(Path(path), tolerant=True), Context()))}


def flagged(found):
    return {n for each in found.values() for _, places in each.instances for n in places}


def follow(cli, path, finding):
    assert finding.commands
    for verb, words in finding.commands:
        cli(*verb.split(), path, *words, expect=0)


def with_puzzle_that(path, genre, size, is_wanted):
    """A deck of one such puzzle, thinned by SAT alone."""
    rng = Random(1)
    while not is_wanted(full_trace((made := unique_puzzle(genre, size, rng))[0])):
        pass
    origin = {"grader": ROUND_TRIP.grader}
    Path(path).write_text(Deck(genre, "Found", (graded(Entry("X1", *made)),), origin=origin).dumps())


@pytest.mark.parametrize("path", [CARDS, CHARTS], ids=["cards", "charts"])
def test_the_standard_decks_have_no_finding(path):
    assert found_in(path) == {}


def move(places):
    return lambda puzzles: puzzles.__setitem__(slice(None), [puzzles[n] for n in places])


by_level_backwards = move([9, 10, 11, 6, 7, 8, 3, 4, 5, 0, 1, 2])


def wrong_link(entry):
    return next(name for name in ROUND_TRIP.rules.grid(5, 5).link_names if name not in entry["solution"])


SPOILED = {
    "ambiguous": ("Broken", {4}, lambda p: p[4].update(clues={})),
    "pinned, with a dash": ("Broken", {4}, lambda p: p[4].update(clues={}, pinned=True, id="-x y")),
    "a clue of 9": ("Broken", {4}, lambda p: p[4]["clues"].update(top=[9] * 5)),
    "a clue list one short": ("Broken", {4}, lambda p: p[4]["clues"]["top"].pop()),
    "no size": ("Broken", {4}, lambda p: p[4].update(width="six")),
    "a repeat with no answer": ("Broken", {4}, lambda p: p[4].update(clues=p[3]["clues"], solution=[])),
    "a repeat": ("Broken", {4}, lambda p: p[4].update(p[3] | {"id": "again"})),
    "three of one ID": ("Shared ID", {1, 2, 5}, lambda p: [p[n].update(id="RT02") for n in (2, 5)]),
    "a level": ("Wrong level", {0}, lambda p: p[0]["grade"].update(level="medium")),
    "a hint": ("Wrong hint", {7}, lambda p: p[7]["hints"].update(strong=f"Draw {wrong_link(p[7])}.")),
    "one too early": ("Dip", {1, 2}, move([0, 10, *range(1, 10), 11])),
    "one too late": ("Dip", {10, 11}, move([*range(1, 12), 0])),
    "backwards": ("Dip", {2, 3, 5, 6, 8, 9}, by_level_backwards),
    "no medium": ("Jump", {2, 3}, move([0, 1, 2, 6, 7, 8])),
    "easy, then expert": ("Jump", {1, 2}, move([0, 1, 9, 10, 11])),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SPOILED)
def test_the_advice_mends_the_fault(cli, deck, name):
    kind, boards, spoil = SPOILED[name]
    edit_json(deck, lambda data: spoil(data["puzzles"]))
    found = found_in(deck)
    assert ([*found], flagged(found)) == ([kind], boards)
    follow(cli, deck, found[kind])
    assert found_in(deck) == {}
    cli("verify", deck, expect=0)


@pytest.mark.slow
def test_the_worst_comes_first_and_the_page_gives_commands_for_a_shell(cli, deck):
    for name in ("a hint", "pinned, with a dash", "one too early"):
        edit_json(deck, lambda data, name=name: SPOILED[name][2](data["puzzles"]))
    cli("report", deck, "-o", "r", expect=0)
    page = Path("r/index.html").read_text("utf-8")
    assert re.findall('data-finding="(.*?)"', page) == ["Broken", "Wrong hint", "Dip"]
    for block in re.findall("<code>(loopdeck .*?)</code>", page, re.S):
        for line in html.unescape(re.sub("<[^>]*>", "", block)).splitlines():
            cli(*shlex.split(line)[1:], expect=0)
    assert found_in(deck) == {}


BAD_ANSWERS = {
    "wrong": lambda entry: entry["solution"].pop(),
    "missing": lambda entry: entry.pop("solution"),
    "with no such link": lambda entry: entry["solution"].append("A1-C1"),
}


@pytest.mark.parametrize("name", BAD_ANSWERS)
def test_a_unique_puzzle_with_a_bad_answer_is_mended_and_kept(cli, deck, name):
    cli("edit", "pin", deck, "RT05", expect=0)
    before = read_json(deck)["puzzles"]
    edit_json(deck, lambda data: BAD_ANSWERS[name](data["puzzles"][4]))
    found = found_in(deck)
    ((verb, (option,)),) = found["Broken"].commands
    assert [*found] == ["Broken"] and verb == "edit regrade" and option.startswith("--id=RT05@")
    follow(cli, deck, found["Broken"])
    assert read_json(deck)["puzzles"] == before


def spoil_at_random(puzzles, rng):
    """Three puzzles get an ID in common, and faults that overlap."""
    faults = [
        lambda entry: entry.update(clues={}),
        lambda entry: entry.update(clues={}, grade={"level": "beyond", "score": 5.5}),
        lambda entry: entry.update(solution=[]),
        lambda entry: entry.update(pinned=True),
        lambda entry: entry["hints"].update(strong="Draw Z9-Z8."),
        lambda entry: puzzles.insert(rng.randrange(6), puzzles.pop(puzzles.index(entry))),
    ]
    del puzzles[6:]
    for entry in rng.sample(puzzles, 3):
        entry["id"] = rng.choice(["RT02", "rt02"])
        for fault in rng.sample(faults, 2):
            fault(entry)


@pytest.mark.parametrize("seed", range(8))
def test_the_commands_succeed_from_the_top_however_faults_overlap(cli, deck, seed):
    edit_json(deck, lambda data: spoil_at_random(data["puzzles"], Random(seed)))
    found = found_in(deck)
    assert "Shared ID" in found and len(found) > 1
    for finding in found.values():
        for verb, words in finding.commands:
            cli(*verb.split(), deck, *words, expect=0)
    cli("verify", deck, expect=0)
    assert "Wrong hint" not in found_in(deck)


@pytest.mark.slow
def test_a_thin_level_is_one_that_was_not_asked_for(cli):
    grades = {"easy": 11, "medium": 1, "hard": 8}
    loopdeck.generate("round-trip", size="5x5", grades=grades, likeness=0.75, pool=1, seed=1).save("d.json")
    assert found_in("d.json") == {}
    edit_json("d.json", lambda data: data.pop("recipe"))
    follow(cli, "d.json", found_in("d.json")["Thin level"])
    assert found_in("d.json") == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "genre", "size", "is_wanted"),
    [
        ("No easy opening", BORDERLESS_WALK, (4, 4), lambda t: 0 < t.level < 3 and not t.opening),
        (
            "Long look-ahead",
            ROUND_TRIP,
            (6, 6),
            lambda t: t.level == 3 and max(s.lookahead for s in t.steps) > 10,
        ),
    ],
    ids=["opening", "look-ahead"],
)
def test_a_replacement_lacks_the_flaw_and_a_pin_silences_it(cli, kind, genre, size, is_wanted):
    with_puzzle_that("d.json", genre, size, is_wanted)
    found = found_in("d.json")[kind]
    cli("edit", "pin", "d.json", "X1", expect=0)
    assert found_in("d.json") == {}
    cli("edit", "undo", "d.json", expect=0)
    follow(cli, "d.json", found)
    assert found_in("d.json") == {}
    for _ in range(2):
        cli("replace", "d.json", "X1", expect=0)
        assert found_in("d.json") == {}


@pytest.mark.slow
def test_a_shelf_that_had_to_be_relaxed_gets_advice_that_works(cli, impatient):
    """With only 2s and 3s, a 5x5 chart hardly ever has an easy opening."""
    loopdeck.generate("round-trip", size="5x5", count=1, values=[2, 3], seed=1).save("d.json")
    assert [*found_in("d.json")] == ["Relaxed shelf"]
    cli("replace", "d.json", "RT01", expect=0)
    found = found_in("d.json")
    assert [*found] == ["Relaxed shelf"]
    follow(cli, "d.json", found["Relaxed shelf"])
    assert found_in("d.json") == {}


@pytest.mark.slow
def test_look_alikes_against_a_plain_count(cli):
    loopdeck.generate("round-trip", size="4x4", count=25, pool=1, seed=1).save("d.json")
    entries, likeness = load_deck(Path("d.json")).entries, [0] * 25
    for (i, a), (j, b) in combinations(enumerate(entries), 2):
        for turned in (symmetry.move(b.solution) for symmetry in symmetries(a.puzzle.grid)):
            shared = (a.solution & turned).bit_count() / (a.solution | turned).bit_count()
            likeness[i], likeness[j] = max(likeness[i], shared), max(likeness[j], shared)
    assert [each.likeness for each in review(load_deck(Path("d.json")), Context()).reviews] == likeness
    found = found_in("d.json")["Look-alikes"]
    assert flagged({"": found}) == {n for n, value in enumerate(likeness) if value > 0.75} != set()
    follow(cli, "d.json", found)
    assert "Look-alikes" not in found_in("d.json")


@pytest.mark.slow
def test_replace_refuses_rather_than_hand_back_a_look_alike(cli, monkeypatch, impatient):
    loopdeck.generate("round-trip", size="3x4", count=2, grade="easy", seed=1).save("d.json")
    monkeypatch.setattr("loopdeck.jobs.replace.LOOK_ALIKE", 0)
    assert "it looks like another" in cli("replace", "d.json", "RT02", expect=1).err
    assert "Nothing better was found" in cli("replace", "d.json", "RT02", "--loose", expect=0).err


@pytest.mark.slow
def test_a_crowd_gives_a_short_list(cli):
    loopdeck.generate("round-trip", size="5x5", count=200, grade="easy", pool=1, seed=1).save("d.json")
    reviewed = review(load_deck(Path("d.json")), Context())
    found = {each.kind: each for each in findings(reviewed)}
    assert sum(each.likeness > 0.75 for each in reviewed.reviews) > 100
    assert "Crowded size" in found and 0 < len(flagged(found)) <= 20
    shares = [int(re.search(r"(\d+)%", text)[1]) for text, _ in found["Look-alikes"].instances]
    assert shares == sorted(shares, reverse=True)
    follow(cli, "d.json", found["Look-alikes"])
    now = load_deck(Path("d.json")).entries
    new = {n for n, old in enumerate(reviewed.deck.entries) if old.key != now[n].key}
    assert new and new.isdisjoint(flagged(found_in("d.json")))


@pytest.mark.parametrize("name", ["generated/cards/deck.json", "generated/charts/deck.json", "sequel.json"])
def test_a_released_deck_is_not_stale_puzzle_by_puzzle(cli, name):
    found = found_in(shutil.copy(RELEASED / name, "d.json"))
    assert found.keys().isdisjoint({"Wrong level", "Wrong hint"})
    assert [places for _, places in found["Older grades"].instances] == [()]
    follow(cli, "d.json", found["Older grades"])
    assert found_in("d.json").keys().isdisjoint({"Older grades", "Wrong level", "Wrong hint"})


def test_one_hint_of_a_released_deck_is_renewed_alone(cli):
    path = shutil.copy(RELEASED / "generated/charts/deck.json", "d.json")
    assert "not a link" in cli("edit", "set", path, "--id", "RT02", "strong=Draw A1-C3.", expect=0).err
    before = json.loads(Path(path).read_bytes())
    follow(cli, path, found_in(path)["Wrong hint"])
    after = json.loads(Path(path).read_bytes())
    assert after["puzzles"][1].pop("hints") != before["puzzles"][1].pop("hints")
    del after["puzzles"][1]["stock_hints"]
    assert after == before


@pytest.mark.parametrize(
    ("hint", "fault"),
    [
        ("Draw B1-C1, C1-C2 and B2-C2, then rule out A1-B1.", ""),
        ("Do not draw A1-B1.", ""),
        ("Suppose you draw A1-B1. Then draw A1-A2, which fails.", ""),
        ("Suppose A1-B1 is drawn.\n  So draw A1-A2.\nThat cannot be, so rule out A1-B1.", ""),
        ("Draw B1-C1 and a1–b1.", "draw A1-B1, which is not in the answer"),
        ("Draw C1-B1-A1", "draw B1-A1"),
        ("Suppose so.\nThat cannot be, so rule out C1-C2.", "rule out C1-C2, which is in the answer"),
        ("Draw Z9-Z8.", "not a link"),
    ],
)
def test_which_hints_go_against_the_answer(hint, fault):
    board = puzzle(TINY)
    entry = Entry("a", board, links(board.grid, "B1-C1 B1-B2 C1-C2 B2-C2"))
    said = wrong_hint(replace(entry, hints=Hints("Look.", hint)))
    assert fault in said and bool(said) == bool(fault)


def test_an_old_reports_command_cannot_hit_another_puzzle(cli, deck):
    ((verb, words),) = Plan(review(load_deck(deck), Context())).drop([4])
    cli("edit", "drop", deck, "RT01", "RT04", expect=0)
    cli("edit", "renumber", deck, expect=0)
    before = deck.read_bytes()
    assert "that was RT05 is now RT03" in cli(*verb.split(), deck, *words, expect=2).err
    assert deck.read_bytes() == before
