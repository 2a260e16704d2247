"""A loop that is being worked on, and what its clues leave in doubt."""

from collections.abc import Collection
from dataclasses import replace

from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.technique import HARD, Search
from loopdeck.model import Puzzle
from loopdeck.model.theme import Place, counted_places
from loopdeck.recipe.order import Order

_SCARCE = 30  # cells; a board up to this has few enough loops to need every one
_LINKS_PER_GIVEN = 3  # about how many doubtful links a given one settles


class Draft:
    def __init__(self, order: Order, limits: Limits, loop: int) -> None:
        self.order, self.limits = order, limits
        self.solver = self._new_solver()
        fixed, kind = order.theme.fixed, order.genre.rules.link_kind
        usual = kind and not kind.rare
        #: How many doubtful links can be left for given links to settle.
        self.slack = _LINKS_PER_GIVEN * (fixed.most if usual else min(fixed.only, default=fixed.low))
        self.loop, self.doubt = loop, 0
        #: The loop with every clue that the theme allows.
        self.puzzle: Puzzle
        self.revise(loop)

    def _new_solver(self) -> QuickSolver:
        """Where loops are plentiful it does without the slow searches, which is several times as quick."""
        order, limits = self.order, self.limits
        if len(order.grid.cells) > _SCARCE and not (order.all_clues or order.theme.is_sketched):
            slow = (t.name for t in order.genre.techniques if isinstance(t, Search) and t.level >= HARD)
            limits = limits._replace(lookahead=0, avoid=(*limits.avoid, *slow))
        return QuickSolver(order.genre.techniques, limits)

    def allow_harder(self) -> None:
        """Go up a level, if the order leaves that open."""
        if self.order.level is None and self.limits.top_level < HARD:
            self.limits = self.limits._replace(level=self.limits.top_level + 1)
            self.solver = self._new_solver()

    def confine(self, places: Collection[Place]) -> None:
        """From now on, numbers may stand only in these places."""
        theme, rules = self.order.theme, self.puzzle.rules
        empty = {
            place: frozenset[int]() for place in counted_places(rules, self.order.grid) if place not in places
        }
        self.order = self.order._replace(theme=replace(theme, allowed={**theme.allowed, **empty}))
        self.revise(self.loop)

    def revise(self, loop: int, tolerance: float = float("inf")) -> bool:
        """Take another loop, if it suits the order and leaves no more than `tolerance` links in doubt."""
        genre, grid = self.order.genre, self.order.grid
        if genre.sampler.flaw(grid, loop, self.order.wishes):
            return False
        puzzle = self.order.theme.fullest(genre.rules, grid, loop)
        if not puzzle or (doubt := self.solver.doubt(puzzle, loop)).bit_count() > tolerance:
            return False
        self.loop, self.puzzle, self.doubt = loop, puzzle, doubt
        return True
