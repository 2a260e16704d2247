"""Masyu and Slitherlink: the patterns that players know, and the words that they read."""

import re
from random import Random

import pytest
from soundness import has_loop

from loopdeck.deduce.engine import BROKEN, Engine
from loopdeck.deduce.solve.trace import known_techniques
from loopdeck.deduce.techniques.technique import Search, reach_of
from loopdeck.deduce.words.explanation import explanation
from loopdeck.deduce.words.lines import text_of
from loopdeck.deduce.words.walkthrough import walkthrough
from loopdeck.edition.study import full_trace
from loopdeck.model import bits, mask_of, symmetries
from support import MASYU, SLITHERLINK, boards, links, puzzle, random_loop

BY_GENRE = pytest.mark.parametrize("genre", [MASYU, SLITHERLINK], ids=lambda genre: genre.name)
SIDES = ("left", "right", "top", "bottom")


def examples(genre):
    return [entry.puzzle for entry in boards((genre.folder / "techniques.txt").read_text("utf-8"))]


def find(genre, name, board, known=0):
    (technique,) = (each for each in genre.techniques if each.name == name)
    return list(technique.find(Engine(board, reach_of(genre.techniques)), known))


def sparse(genre, clues):
    """A 9x9 board with clues such as 'C3=3'."""
    values = dict(clue.split("=") for clue in clues.split())
    rows = (" ".join(values.get(f"{column}{row}", ".") for column in "ABCDEFGHI") for row in range(1, 10))
    return puzzle("\n".join([f"{genre.name} 9x9", *rows]))


# A dot has the name of the square whose top left corner it is.
TEXTBOOK = [
    (SLITHERLINK, "corner-number", "A1=3", "", "A1-B1 A1-A2"),
    (SLITHERLINK, "corner-number", "A1=2", "", "B1-C1 A2-A3"),
    (SLITHERLINK, "adjacent-threes", "D4=3 E4=3 H8=1", "", "D4-D5 E4-E5 F4-F5"),
    (SLITHERLINK, "diagonal-threes", "D4=3 E5=3", "", "D4-E4 D4-D5 E6-F6 F5-F6"),
    (SLITHERLINK, "diagonal-twos", "C3=3 D4=2 E5=2 F6=3", "", "C3-D3 C3-C4 F7-G7 G6-G7"),
    (SLITHERLINK, "border-pair", "D1=3 E1=1", "", "D1-E1"),
    (SLITHERLINK, "line-into-number", "D4=3", "C4-D4", "D5-E5 E4-E5"),
    (MASYU, "adjacent-blacks", "D4=B E4=B", "", "B4-C4 C4-D4 E4-F4 F4-G4"),
    (MASYU, "three-whites", "D4=W E4=W F4=W", "", "D3-D4 D4-D5 E3-E4 E4-E5 F3-F4 F4-F5"),
    (MASYU, "black-facing-whites", "D4=B F4=W G4=W", "", "B4-C4 C4-D4"),
    (MASYU, "flanked-black", "D4=W F4=W E5=B", "", "E5-E6 E6-E7"),
]


@pytest.mark.parametrize(("genre", "name", "clues", "given", "drawn"), TEXTBOOK)
def test_the_rules_give_the_textbook_patterns_every_way_round(genre, name, clues, given, drawn):
    board = sparse(genre, clues)
    given, drawn = links(board.grid, given), links(board.grid, drawn)
    for turn in symmetries(board.grid):
        (deduction,) = find(genre, name, board.moved(turn), turn.move(given))
        assert deduction.facts & board.grid.all_links == turn.move(drawn)
        assert deduction.needs == turn.move(given)


def test_adjacent_threes_may_be_ringed_if_that_meets_every_clue():
    assert not find(SLITHERLINK, "adjacent-threes", sparse(SLITHERLINK, "D4=3 E4=3 H8=0"))
    for rows, length in (("2x1\n3 3", 6), ("1x1\n4", 4), ("3x3\n. . .\n. 4 .\n. . .", 4)):
        assert full_trace(puzzle(f"slitherlink {rows}")).loop.bit_count() == length


def positions(genre):
    """Random clues and facts. A few facts are false, as in a what-if."""
    rng, grid = Random(1), genre.rules.grid(6, 5)
    for _ in range(40):
        loop = random_loop(genre, grid, rng)
        board = genre.rules.fully_clued(grid, loop)
        board = board.with_clues(rng.sample(board.clues, len(board.clues) // 2))
        engine = Engine(board, reach_of(genre.techniques))
        settled = mask_of(rng.sample(range(grid.link_count), rng.randrange(grid.link_count * 2 // 3)))
        drawn = loop ^ mask_of(rng.sample(range(grid.link_count), 2))
        yield board, engine, grid.facts(drawn & settled, settled & ~drawn)


def own_searches(genre):
    shared = {each.name for each in MASYU.techniques} & {each.name for each in SLITHERLINK.techniques}
    return [each for each in genre.techniques if isinstance(each, Search) and each.name not in shared]


@BY_GENRE
def test_a_pattern_follows_from_what_it_cites_and_can_be_told(genre):
    rng, broken = Random(2), set()
    for board, engine, known in positions(genre):
        for search in own_searches(genre):
            if not (found := list(search.find(engine, known))):
                continue
            deduction = rng.choice(found)
            assert not deduction.needs & ~known
            assert search.say(board, deduction)
            broken.add(deduction.facts == BROKEN)
            clues = [*map(board.describe, deduction.clues)]
            wrong = [0] if deduction.facts == BROKEN else [1 << bit for bit in bits(deduction.facts)]
            for fact in map(board.grid.opposite, wrong):
                on, off = map(board.grid.names, board.grid.split(deduction.needs | fact))
                assert not has_loop(board, clues, on, off), search.name
    assert broken == {True, False}


@BY_GENRE
def test_looking_only_where_things_have_changed_misses_nothing(genre):
    for board, engine, known in positions(genre):
        for search in own_searches(genre):
            changed = [deduction[:2] for deduction in search.find(engine, known)]
            fresh = [deduction[:2] for deduction in find(genre, search.name, board, known)]
            assert sorted(changed) == sorted(fresh)


@BY_GENRE
def test_players_read_only_their_own_games_words(genre):
    texts = [
        text
        for each in known_techniques(genre.techniques)
        for text in (each.summary, each.idea, *each.nudges)
    ]
    for board in examples(genre):
        told = explanation(full_trace(board))
        texts += [*told.hints.texts, *(step.nudge for step in told.steps)]
        texts += [
            text_of(part.lines)
            for part in (*told.steps, *walkthrough(board.grid, told.steps, told.insights.steps))
        ]
    foreign = r"crossing|\blinks?\b|[A-Z]\d+-[A-Z]\d+" if genre is SLITHERLINK else "crossing"
    assert not [text for text in texts if re.search(foreign, text)]


def test_a_run_of_edges_in_a_walkthrough_is_a_straight_line():
    board = puzzle("slitherlink 3x3\n2 1 2\n1 0 1\n2 1 2")
    told = explanation(full_trace(board))
    (passage,) = walkthrough(board.grid, told.steps, told.insights.steps)
    assert text_of(passage.lines) == (
        "By easy steps, draw the top of A1 to C1; the bottom of A3 to C3; "
        "the left side of A1 to A3; the right side of C1 to C3."
    )


def edges_named(board, text):
    """By reading phrases such as 'the top and left sides of B2'."""
    found = set()
    phrase = rf"((?:(?:{'|'.join(SIDES)}|all four|sides?|and),? )+)of ([A-Z]\d+)"
    for words, square in re.findall(phrase, text):
        sides = zip(SIDES, board.grid.sides[board.view.square(square)], strict=True)
        found.update(link for side, link in sides if side in words or "all four" in words)
    return mask_of(found)


def test_a_slitherlink_step_names_the_very_edges_that_it_settles():
    for board in examples(SLITHERLINK):
        for step in explanation(full_trace(board)).steps:
            if step.technique != "finished-loop":
                orders = " ".join(re.findall(r"(?:draw|rule out) ([^.]*)", step.lines[-1].text))
                assert edges_named(board, orders) == sum(board.grid.split(step.facts)), step
