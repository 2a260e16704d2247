"""Whether any loop has a clue in every square that a sketch marks with *."""

import time
from copy import copy

from loopdeck.errors import Refused, Undecided
from loopdeck.model import Clue, Constraint, Grid, Placements, Puzzle, by_name
from loopdeck.model.theme import Theme
from loopdeck.sat.conflict import conflict_words
from loopdeck.sat.prover import solutions

_ANY = 1 << 30  # in place of a clue's value


def check_marks(puzzle: Puzzle, theme: Theme, seconds: float) -> None:
    """Refuse, naming the fewest squares that conflict, if SAT shows in time that none has."""
    marks = theme.needed.difference(clue[:2] for clue in puzzle.clues)
    if not (marks and (kind := puzzle.rules.square_kind) and kind.optional):
        return

    def constraint(grid: Grid, clue: Clue) -> Constraint:
        if clue.value != _ANY:
            return kind.constraint(grid, clue)
        choices = filter(theme.allows, (clue._replace(value=value) for value in kind.values(grid)))
        ways = (way for choice in choices for way in kind.constraint(grid, choice).patterns)
        return Placements(kind.seen_from(grid, clue.place), tuple(ways))

    def describe(grid: Grid, clue: Clue) -> str:
        is_mark = clue.value == _ANY
        return f"the * at {kind.place_name(grid, clue.place)}" if is_mark else kind.describe(grid, clue)

    # The same game, but for a mark being one more clue.
    marked_kind, rules = copy(kind), copy(puzzle.rules)
    vars(marked_kind).update(constraint=constraint, describe=describe)
    rules.kinds = by_name(marked_kind)
    marked = Puzzle.of(rules, puzzle.grid, [*puzzle.clues, *(Clue(*place, _ANY) for place in marks)])
    try:
        has_loop = any(solutions(marked, time.monotonic() + seconds))
    except Undecided:
        return
    if not has_loop:
        raise Refused(f"no loop fits: {conflict_words(marked, seconds)}")
