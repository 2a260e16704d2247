"""Steering towards insights. A puzzle has them where easier techniques stall, so at each choice of a loop
or a clue, the generator takes the one that leaves those techniques least to draw."""

from collections.abc import Sequence
from random import Random

from loopdeck.deduce.quick.solver import quick_board
from loopdeck.deduce.solve.insights import is_roomy
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.technique import MEDIUM, Search
from loopdeck.generator.search.draft import Draft
from loopdeck.generator.search.wind import is_wound
from loopdeck.genres import genre_of
from loopdeck.model import Clue, Puzzle

CHOICES = 6  # weighed at each turn; more would leave only the weakest clues, which look monotonous
_RESHAPES = 8

Group = tuple[Clue, ...]


class Routine:
    """What the tables of the easier techniques draw. It costs a small part of a whole solve."""

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        level = min(MEDIUM, limits.top_level - 1)
        easier = [t for t in genre_of(puzzle).techniques if t.level <= level and not isinstance(t, Search)]
        self.board = quick_board(easier)
        self.board.take_up(puzzle)

    def drawn(self, removed: Group = (), added: Group = ()) -> int:
        """The links that routine would draw with some clues removed or added."""
        self.board.change(removed, added)
        drawn = self.board.drawn()
        self.board.change(added, removed)
        return drawn

    def best_to_remove(self, groups: Sequence[Group]) -> Group:
        return min(groups, key=lambda group: self.drawn(removed=group).bit_count())

    def best_to_add(self, clues: Sequence[Clue]) -> Clue:
        return min(clues, key=lambda clue: self.drawn(added=(clue,)).bit_count())


def stiffen(draft: Draft, rng: Random) -> None:
    """Reshape a loop where routine draws it, if it stays as handsome and its clues still settle it.
    Not on a small board, which has too few loops; nor if winding would undo the work; nor with clues in
    the squares, since routine then draws the whole of any loop until its clues are thinned."""
    order, limits, sampler = draft.order, draft.limits, draft.order.genre.sampler
    if order.theme.loops or is_wound(order) or order.genre.rules.clues_are_local:
        return
    if not (limits.seeks_insights and is_roomy(order.grid)):
        return
    drawn, charm = Routine(draft.puzzle, limits).drawn(), sampler.charm(order.grid, draft.loop)
    for _ in range(_RESHAPES):
        loop = sampler.reshape(order.grid, draft.loop, drawn or draft.loop, order.theme, rng)
        if not loop or loop == draft.loop or (new_charm := sampler.charm(order.grid, loop)) < charm:
            continue
        if puzzle := order.theme.fullest(order.genre.rules, order.grid, loop):
            less = Routine(puzzle, limits).drawn()
            is_better = (less.bit_count(), -new_charm) < (drawn.bit_count(), -charm)
            if is_better and draft.revise(loop, draft.slack):
                drawn, charm = less, new_charm
