"""Checks of a step by SAT, from its published data alone."""

from dataclasses import replace

from loopdeck.model import Count, mask_of
from loopdeck.sat import solutions


def has_loop(board, clues, on, off):
    """Whether a loop obeys the clues with these descriptions, and has these links on and off."""
    # The cells that the loop cannot enter are the board itself.
    walls = board.ink().walls
    cited = [c for c in board.clues if board.describe(c) in clues or board.with_clues([c]).ink().walls]
    assert len(cited) <= len(clues) + len(walls)
    trial = replace(board.with_clues(cited))
    drawn, ruled_out = (mask_of(map(board.grid.link, names)) for names in (on, off))
    trial.constraints.update({"on": Count(drawn, (drawn.bit_count(),)), "off": Count(ruled_out, (0,))})
    return not drawn & ruled_out and next(solutions(trial), None) is not None


def follows(board, step):
    clues, on, off = step["clues"], step["needs"]["on"], step["needs"]["off"]
    return not any(has_loop(board, clues, on, [*off, link]) for link in step["on"]) and not any(
        has_loop(board, clues, [*on, link], off) for link in step["off"]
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
        assert on >= set(step["needs"]["on"]), step
        assert off >= set(step["needs"]["off"]), step
        assert step["on"] or step["off"]
        assert (on | off).isdisjoint(step["on"] + step["off"])
        assert set(step["clues"]) <= set(map(board.describe, board.clues))
        assert follows(board, step), step
        assert step["lookahead"] == len(moves_in(step["cases"]))
        for case in step["cases"]:
            supposed = (step["needs"][side] + case["suppose"][side] for side in ("on", "off"))
            if case["fails"]:
                assert not has_loop(board, step["clues"], *supposed), step
                assert not case["moves"][-1]["on"] + case["moves"][-1]["off"]
        on.update(step["on"])
        off.update(step["off"])
