"""A loop that is being worked on, and what its clues leave in doubt."""

from loopdeck.deduce.limits import Limits
from loopdeck.deduce.pilot import Pilot
from loopdeck.model import Form, Puzzle
from loopdeck.recipe.order import Order

_LINKS_PER_GIVEN = 3  # about how many doubtful links a given one settles


class Draft:
    def __init__(self, order: Order, limits: Limits, loop: int) -> None:
        self.order, self.limits, self.pilot = order, limits, Pilot(order.genre.techniques, limits)
        fixed, kinds = order.theme.fixed, order.genre.rules.kinds.values()
        usual = any(kind.form is Form.LINKS and not kind.rare for kind in kinds)
        #: How many doubtful links can be left for given links to settle.
        self.slack = _LINKS_PER_GIVEN * (fixed.most if usual else min(fixed.only, default=fixed.low))
        self.loop, self.doubt = loop, 0
        #: The loop with every clue that the theme allows.
        self.puzzle: Puzzle
        self.revise(loop)

    def revise(self, loop: int, tolerance: float = float("inf")) -> bool:
        """Take another loop, if it suits the order and leaves no more than `tolerance` links in doubt."""
        genre, grid = self.order.genre, self.order.grid
        if genre.sampler.flaw(grid, loop, self.order.wishes):
            return False
        puzzle = self.order.theme.fullest(genre.rules, grid, loop)
        if not puzzle or (doubt := self.pilot.doubt(puzzle, loop)).bit_count() > tolerance:
            return False
        self.loop, self.puzzle, self.doubt = loop, puzzle, doubt
        return True
