"""The committed decks: proven, as the standard recipe makes them, and up to the standard set for them."""

from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

from loopdeck.deck import load_deck
from loopdeck.generator.driver import generate
from loopdeck.model import LEVELS, symmetries
from loopdeck.model.canon import family
from loopdeck.recipe import load_recipes
from loopdeck.sat import judge
from loopdeck.workers.context import Context
from support import CARDS, CHARTS, read_json


@pytest.mark.parametrize("path", [CARDS, CHARTS], ids=["cards", "charts"])
def test_committed_decks_verify_and_explain_agrees_with_their_grades(cli, path):
    (report,) = cli("verify", path, "--json", expect=0).lines
    stored = read_json(path)["puzzles"]
    assert (report["puzzles"], report["problems"]) == (len(stored), [])
    explained = cli("explain", path, "--json", expect=0).lines
    assert [{"level": e["level"], "score": e["score"]} for e in explained] == [p["grade"] for p in stored]


@pytest.mark.slow
@pytest.mark.parametrize(("number", "path"), [(0, CARDS), (1, CHARTS)], ids=["cards", "charts"])
def test_the_standard_recipe_makes_the_committed_decks(number, path):
    """After a change to the generator, run `loopdeck build --force` and commit the decks."""
    deck = generate(load_recipes(None)[number], [], Context())
    assert deck.dumps() == path.read_text("utf-8")
    for record in deck.origin["funnel"]:
        assert record["sampled"] == record["kept"] + sum(record["rejected"].values()) > record["kept"]


def test_cards():
    deck = load_deck(CARDS)
    by_id = {entry.id: entry for entry in deck.entries}
    clues = {name: entry.puzzle.fields() for name, entry in by_id.items()}
    assert list(by_id) == [f"BW{number:02}" for number in range(1, 13)]
    assert {len(each["blocked"]) for each in clues.values()} == {0, 2, 4}
    assert len({family(entry.puzzle.grid, entry.solution) for entry in deck.entries}) == 12
    assert len({(each["h"], each["v"]) for each in clues.values()}) >= 8
    assert len({entry.grade.level for entry in deck.entries}) >= 3
    for entry in deck.entries:
        bare = entry.puzzle.with_clues(clue for clue in entry.puzzle.clues if clue.kind not in ("h", "v"))
        assert judge(bare).verdict == "multiple"

    assert ["/".join(game) for game in deck.games] == [
        "BW06/BW10/BW03",
        "BW11/BW01/BW05",
        "BW07/BW09/BW02",
        "BW08/BW12/BW04",
    ]
    assert all(
        len(clues[name]["blocked"]) == 4 and by_id[name].grade.level == "easy" for name in deck.games[0]
    )
    later = [by_id[name].grade.score for game in deck.games[1:] for name in game]
    assert later == sorted(later)
    assert all(len({(clues[name]["h"], clues[name]["v"]) for name in game}) == 3 for game in deck.games[1:])


def test_atlas():
    deck = load_deck(CHARTS)
    assert {size: len(shelf) for size, shelf in deck.shelves().items()} == {
        "4x4": 8,
        "5x4": 16,
        "5x5": 24,
        "6x5": 48,
    }
    levels = Counter(entry.grade.level for entry in deck.entries)
    assert all(levels[level] >= 10 for level in LEVELS)
    coverage, crossed = [], 0
    for chart in read_json(CHARTS)["puzzles"]:
        cells = Counter(cell for link in chart["solution"] for cell in link.split("-"))
        assert {"A", chr(64 + chart["width"]), "1", str(chart["height"])} <= set("".join(cells))
        coverage.append(len(cells) / chart["width"] / chart["height"])
        crossed += 4 in cells.values()
    assert mean(coverage) >= 0.85
    assert crossed >= 72
    for shelf in deck.shelves().values():
        scores, grid = [entry.grade.score for entry in shelf], shelf[0].puzzle.grid
        assert scores == sorted(scores)
        for one, other in combinations(shelf, 2):
            for turned in (s.move(other.solution) for s in symmetries(grid) if s.target is grid):
                assert (one.solution & turned).bit_count() <= 0.75 * (one.solution | turned).bit_count()
