"""Checks of a step by SAT, from its published data alone."""

from dataclasses import replace

from loopdeck.genres.yajilin.arrows import BARE
from loopdeck.model import Count, mask_of
from loopdeck.sat import solutions


def sides(facts):
    """What is on, and what is off. A cell's name stands for its being shaded."""
    return facts["on"] + facts.get("shaded", []), facts["off"] + facts.get("on_loop", [])


def has_loop(board, clues, on, off):
    """Whether a loop obeys the clues with these descriptions, and has these marks on and off."""
    grid = board.grid

    def mark(name):
        return grid.link(name) if "-" in name else grid.link_count + grid.cell(name)

    # The cells that the loop cannot enter are the board itself.
    walls = board.ink().walls
    cited = [c for c in board.clues if board.describe(c) in clues or board.with_clues([c]).ink().walls]
    assert len(cited) <= len(clues) + len(walls)
    bare = [clue._replace(value=BARE) for clue in board.walls.values() if clue not in cited]
    trial = replace(board.with_clues(cited + bare))
    drawn, ruled_out = (mask_of(map(mark, names)) for names in (on, off))
    trial.constraints.update({"on": Count(drawn, (drawn.bit_count(),)), "off": Count(ruled_out, (0,))})
    return not drawn & ruled_out and next(solutions(trial), None) is not None


def follows(board, step):
    clues, (on, off), (gives_on, gives_off) = step["clues"], sides(step["needs"]), sides(step)
    return not any(has_loop(board, clues, on, [*off, each]) for each in gives_on) and not any(
        has_loop(board, clues, [*on, each], off) for each in gives_off
    )


def moves_in(cases):
    return [
        inner
        for case in cases
        for move in case["moves"]
        for inner in (move, *moves_in(move.get("cases", ())))
    ]


def assert_sound(board, steps):
    on, off = set(), set()
    for step in steps:
        (needs_on, needs_off), (gives_on, gives_off) = sides(step["needs"]), sides(step)
        assert on >= set(needs_on) and off >= set(needs_off), step
        assert gives_on or gives_off
        assert (on | off).isdisjoint(gives_on + gives_off)
        assert set(step["clues"]) <= set(map(board.describe, board.clues))
        assert follows(board, step), step
        assert step["lookahead"] == len(moves_in(step["cases"]))
        for case in step["cases"]:
            supposed = (a + b for a, b in zip((needs_on, needs_off), sides(case["suppose"]), strict=True))
            if case["fails"]:
                assert not has_loop(board, step["clues"], *supposed), step
                assert not any(sides(case["moves"][-1]))
        on.update(gives_on)
        off.update(gives_off)
