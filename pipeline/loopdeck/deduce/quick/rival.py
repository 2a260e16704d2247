"""A quick search for a second loop. Finding one costs far less than trying every argument in vain."""

from loopdeck.deduce.engine import BROKEN, Engine, State, closed_strand
from loopdeck.model.loop import is_one_loop

_GUESSES_PER_CELL = 1


def has_rival(engine: Engine, state: State, answer: int, goal: int) -> bool:
    """Whether a short search finds a loop that lacks one of the `goal` facts. It keeps near the answer."""
    grid, history, stack = engine.grid, list[State](), [(*state, 0)]
    astray = grid.opposite(goal)
    for _ in range(_GUESSES_PER_CELL * len(grid.cells)):
        if not stack:
            break
        before, dead, guess = stack.pop()
        if engine.spread(before, dead, guess, history) == BROKEN:
            continue
        known, dead = history[-1]
        if not known & astray:
            if lacking := goal & ~known:
                fact = 1 << lacking.bit_length() - 1
                stack += (known, dead, fact), (known, dead, grid.opposite(fact))
        elif not (undecided := grid.undecided(known)):
            if is_one_loop(grid, known & grid.all_links):
                return True
        elif not closed_strand(engine, known, known & grid.all_links & ~before):
            fact = answer & engine.layout.about(1 << undecided.bit_length() - 1)
            stack += (known, dead, grid.opposite(fact)), (known, dead, fact)
    return False
