"""The human-style solver: sound, symmetric, and honest about what it cites."""

import re
from dataclasses import replace
from random import Random

import pytest

from loopdeck.deck import load_deck
from loopdeck.deduce import trace as tracing
from loopdeck.deduce.board import Board
from loopdeck.deduce.hints import hints
from loopdeck.deduce.score import score
from loopdeck.deduce.technique import NESTED
from loopdeck.genres import GENRES, genre_of
from loopdeck.model import Count, bits, symmetries
from loopdeck.sat import solutions
from support import CARDS, CHARTS, ROOT, ROUND_TRIP, SIZES, boards, puzzle, unique_puzzle


def trace(board, *level):
    return tracing.trace(board, genre_of(board).techniques, *level)


EXAMPLES = {(e.puzzle.rules.name, e.id): e.puzzle for e in boards((ROOT / "docs/techniques.txt").read_text())}
LINK = r"[A-Z]\d+-[A-Z]\d+"
BEYOND = "https://puzz.link/p?roundtrip/7/7/2g762h23h3i56k2g203g"


def has_loop(board, clues, facts):
    """Whether SAT finds a loop that obeys these clues and facts. Blocked cells are the board itself."""
    trial = replace(board.with_clues([*clues, *board.of_kind("blocked")]))
    on, off = board.grid.split(facts)
    trial.constraints.update({"on": Count(on, (on.bit_count(),)), "off": Count(off, (0,))})
    return next(solutions(trial), None) is not None


def assert_sound(board, loop):
    grid, path = board.grid, trace(board, NESTED)
    answer = grid.facts(loop, grid.all_links ^ loop)
    assert path.known == answer
    for step in path.steps():
        reason = step.reason()
        assert not step.move.facts & ~answer
        assert not reason.needs & ~step.known
        assert set(reason.clues) <= set(board.clues)
        assert set(re.findall(LINK, reason.text)) >= set(grid.names(sum(grid.split(step.move.facts))))
        for bit in bits(step.move.facts):
            assert not has_loop(board, reason.clues, reason.needs | grid.opposite(1 << bit)), reason.text
    return path


def test_the_soundness_check_can_fail():
    board = EXAMPLES["round-trip", "overlap"]
    step = next(trace(board).steps())
    assert has_loop(board, (), board.grid.opposite(step.move.facts & -step.move.facts))


@pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)
@pytest.mark.parametrize("seed", range(6))
def test_each_step_follows_from_the_facts_and_clues_that_it_cites(genre, seed):
    rng = Random(seed)
    for size in SIZES[genre]:
        assert_sound(*unique_puzzle(genre, size, rng))


@pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)
def test_no_technique_assumes_that_the_answer_is_unique(genre):
    """On an ambiguous board, every move of every technique holds for every solution."""
    rng, used = Random(7), set()
    for size in SIZES[genre][:4] * 10:
        board, _ = unique_puzzle(genre, size, rng)
        optional = [clue for clue in board.clues if genre.rules.kinds[clue.kind].optional]
        board = board.with_clues(set(board.clues) - set(optional[:1]))
        grid, common, wired = board.grid, -1, Board(board, genre_of(board).techniques)
        for loop in solutions(board):
            common &= grid.facts(loop, grid.all_links ^ loop)
        path = trace(board)
        for known in [round_.known for round_ in path.rounds if round_.technique.level] + [path.known]:
            for technique in genre.techniques:
                for move in wired.moves(technique, known):
                    assert not move.facts & ~common, technique.name
                    used.add(technique.name)
    assert {"no-early-closure", "short-what-if", "long-what-if"} <= used


def settle(board, techniques):
    wired, known = Board(board, genre_of(board).techniques), 0
    while move := next((move for technique in techniques for move in wired.moves(technique, known)), None):
        known |= move.facts
    return not board.grid.undecided(known)


@pytest.mark.parametrize(
    ("name", "rank"),
    [
        pytest.param(g.name, n, id=f"{g.prefix}-{t.name}")
        for g in GENRES.values()
        for n, t in enumerate(g.techniques)
    ],
)
def test_each_technique_is_the_one_needed_somewhere(name, rank):
    table = GENRES[name].techniques
    board = EXAMPLES[name, table[rank].name]
    assert settle(board, table[: rank + 1])
    assert not settle(board, table[:rank])
    assert assert_sound(board, next(solutions(board))).level == table[rank].level


@pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)
def test_grades_do_not_change_when_the_board_is_turned(genre):
    rng, levels = Random(11), set()
    for size in SIZES[genre] * 5:
        board, _ = unique_puzzle(genre, size, rng)
        paths = [trace(board.moved(symmetry), NESTED) for symmetry in symmetries(board.grid)]
        assert len({(path.level, score(path)) for path in paths}) == 1
        assert int(score(paths[0])) == paths[0].level + 1
        levels.add(paths[0].level)
        assert not trace(board, paths[0].level - 1).solved
    assert len(levels) >= 3


def test_a_puzzle_beyond_expert_is_explained_to_the_end(cli):
    board = puzzle(BEYOND)
    assert not trace(board).solved
    assert_sound(board, next(solutions(board)))
    assert len({score(trace(board.moved(symmetry), NESTED)) for symmetry in symmetries(board.grid)}) == 1
    (line,) = cli("explain", BEYOND, "--json", expect=0).lines
    assert line["level"] == "beyond"
    nested = next(step for step in line["steps"] if step["technique"] == "nested-cases")
    assert "\n  Suppose" in nested["text"]
    assert sum(len(step["on"] + step["off"]) for step in line["steps"]) == board.grid.link_count


@pytest.mark.parametrize("path", [CARDS, CHARTS], ids=["cards", "charts"])
def test_hints_keep_their_promises(path):
    entries = load_deck(path).entries
    for entry in entries:
        grid, (gentle, strong) = entry.puzzle.grid, entry.hints
        assert (gentle, strong) == hints(trace(entry.puzzle))
        assert not re.search(LINK, gentle)
        given = re.findall(LINK, re.split("draw ", strong.splitlines()[-1])[-1].split("rule out")[0])
        assert given
        place = re.search(r"(?:row|column) \w\b", gentle)
        assert not place or place[0].lower() in strong.lower()
        assert set(given) <= set(grid.names(entry.solution)) - set(entry.puzzle.fields().get("fixed", ()))
    for kind in range(2):
        wordings = {re.sub(r"\b[A-Z]\d*\b|\d+", "", entry.hints[kind]) for entry in entries}
        assert len(wordings) > len(entries) / 2


def test_a_chart_that_gives_everything_away_still_has_hints():
    board = ROUND_TRIP.rules.fully_clued(ROUND_TRIP.rules.grid(2, 2), 0b1111)
    assert all(hints(trace(board)))
    assert trace(board.with_clues(()), NESTED).solved
