"""What all solutions share, the clues that settle a board, and the steps that logic can take on it."""

from collections import Counter
from functools import cache
from itertools import islice
from random import Random

import pytest

import loopdeck
from loopdeck.deduce.solve.trace import PartialTrace
from loopdeck.deduce.words.explanation import told_steps
from loopdeck.genres import GENRES
from loopdeck.sat import Verdict, judge
from loopdeck.sat.forced import forced
from loopdeck.sat.remedy import lone_remedies, remedy
from loopdeck.verify import load_puzzle
from support import links, random_loop

LOOSE = "round-trip 4x4\nid: loose\ntop: 4 . . 2\nleft: 4 . . .\n"
each_genre = pytest.mark.parametrize("genre", GENRES.values(), ids=list(GENRES))


@cache
def random_boards(genre):
    """Each with all of its loops, as listed by the verifier, which shares no code with SAT."""
    rng, found = Random(1), []
    grid = genre.rules.grid(6 if genre.name == "simple-loop" else 4, 3 if genre.rules.on_dots else 4)
    some = [random_loop(genre, grid, rng) for _ in range(12)]
    for _ in range(60):
        own, other = (genre.rules.fully_clued(grid, loop) for loop in rng.sample(some, 2))
        share, kinds = rng.uniform(0.1, 0.6), genre.rules.kinds
        clues = [clue for clue in own.clues if not kinds[clue.kind].optional or rng.random() < share]
        strangers = [clue for clue in other.clues if clue.kind not in ("blocked", "fixed") or len(kinds) == 1]
        clues += rng.sample(strangers, 1) if strangers and rng.random() < 0.4 else []
        board = own.with_clues({clue[:2]: clue for clue in clues}.values())
        entry = {"width": board.view.width, "height": board.view.height, "clues": board.fields()}
        search = load_puzzle(genre.name, entry)
        found.append((board, [links(grid, " ".join(search.grid.names(loop))) for loop in search.answers()]))
    return found


@each_genre
def test_the_forced_links_match_a_full_listing(genre):
    seen = Counter()
    for board, loops in random_boards(genre):
        every = range(board.grid.link_count)
        on = sum(1 << link for link in every if all(loop >> link & 1 for loop in loops))
        off = sum(1 << link for link in every if not any(loop >> link & 1 for loop in loops))
        assert forced(board) == ((on, off) if loops else None)
        seen[min(len(loops), 3)] += 1
    assert seen[0] and seen[1] and seen[3]


@each_genre
def test_the_steps_on_an_ambiguous_board_hold_in_every_solution(genre):
    told = 0
    for board, loops in islice((pair for pair in random_boards(genre) if len(pair[1]) > 1), 8):
        trace, known = PartialTrace(board, genre.techniques), 0
        for step in told_steps(trace):
            on, off = board.grid.split(step.facts)
            assert all(loop & on == on and not loop & off for loop in loops)
            assert not step.needs & ~known and step.technique != "finished-loop"
            known |= step.facts
            told += 1
        assert known == trace.facts
    assert told


@each_genre
def test_a_remedy_settles_the_board_and_keeps_what_is_drawn(genre):
    offered = 0
    for board, loops in islice((pair for pair in random_boards(genre) if 1 < len(pair[1]) < 40), 10):
        path = loops[0] & ~loops[1]
        cures = [[clue] for clue in lone_remedies(board, loops, path)] + [remedy(board, 60, path).clues]
        for clues in filter(None, cures):
            verdict, (loop, *_), _ = judge(board.with_clues([*board.clues, *clues]))
            assert verdict is Verdict.UNIQUE and loop & path == path
            offered += 1
    assert bool(offered) != all(kind.blocks for kind in genre.rules.kinds.values())


def test_solve_gives_the_forced_links_and_a_clue_that_settles_the_board(cli, tmp_path):
    (tmp_path / "b.txt").write_text(LOOSE + "\nround-trip 3x2\nleft: 0 0\n")
    loose, hopeless = cli("solve", "b.txt", "--forced", "--count", "--json", expect=1).lines
    assert {"A1-B1", "A1-A2", "D1-D2"} <= {*loose["forced"]["on"]} and "D2-D3" in loose["forced"]["off"]
    assert hopeless["forced"] is None and hopeless["count"] == 0
    assert "forced" not in cli("solve", "b.txt", "--json").lines[0]
    board = loopdeck.read(LOOSE)[0]
    assert board.solve(forced=True)["forced"] == loose["forced"]
    shown = cli("solve", "b.txt", "--forced").out
    assert f"All solutions share {len(loose['forced']['on'])} links drawn" in shown
    assert board.advice().startswith("To settle it, add ") and board.advice() in cli("solve", "b.txt").out


def test_forced_links_that_are_not_found_in_time_are_not_given(cli, tmp_path):
    (tmp_path / "b.txt").write_text(LOOSE)
    result = cli("solve", "b.txt", "--forced", "--json", "--timeout", "1e-9", expect=3)
    assert result.lines[0]["forced"] is None and "time ran out" in result.err


def test_explain_takes_the_steps_that_it_can_on_an_ambiguous_board(cli, tmp_path):
    (tmp_path / "b.txt").write_text(LOOSE)
    assert cli("explain", "b.txt", "--json", expect=1).lines[0]["steps"] == []
    (told,) = cli("explain", "b.txt", "--partial", "--json", expect=1).lines
    assert (told["verdict"], told["level"]) == ("multiple", None)
    assert "A1-B1" in [link for step in told["steps"] for link in step["on"]]
    assert loopdeck.read(LOOSE)[0].explain(partial=True) == told
    assert f"logic takes {len(told['steps'])} steps" in cli("explain", "b.txt", "--partial", expect=1).out


def test_a_card_that_is_being_set_may_lack_its_totals(cli, tmp_path):
    card = "borderless-walk 4x4\nblocked: B3 B4\nH: 0\n"
    (tmp_path / "b.txt").write_text(card)
    assert "V is missing" in cli("solve", "b.txt", expect=2).err
    result = cli("solve", "b.txt", "--forced", "--count", "--json", expect=1)
    counts = [loopdeck.read(f"{card}V: {v}\n")[0].solve(count=True)["count"] for v in range(5)]
    assert result.lines[0]["count"] == sum(counts) and "judged without V" in result.err
    assert cli("explain", "b.txt", "--partial", "--json", expect=1).lines[0]["steps"]
    with pytest.warns(match="judged without V"):
        assert loopdeck.read(card, open_totals=True)[0].solve(count=True)["count"] == sum(counts)
