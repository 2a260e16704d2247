"""What the generator is asked for."""

from typing import NamedTuple

from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.technique import MEDIUM
from loopdeck.genres import Genre
from loopdeck.model import LEVELS, Grid, Wishes
from loopdeck.model.theme import Theme


class Order(NamedTuple):
    """One kind of puzzle."""

    genre: Genre
    grid: Grid
    wishes: Wishes  # for its loop
    theme: Theme  # for its clues
    limits: Limits  # for its solve
    all_clues: bool = False
    #: Whether each try begins from a patterned layout, and whether that is only the default.
    patterned: bool = False
    may_scatter: bool = False
    #: Whether each try words its own hints, while its solve is at hand.
    hinted: bool = True

    @property
    def level(self) -> int | None:
        return self.limits.level

    def at_level(self, level: int | None) -> "Order":
        return self._replace(limits=self.limits._replace(level=level))

    def relaxed(self) -> "Order":
        """With none of the defaults for its layout and its solve."""
        return self.scattered()._replace(limits=self.limits._replace(paced=False, soft=False))

    def scattered(self) -> "Order":
        return self._replace(patterned=False, may_scatter=False) if self.may_scatter else self

    def fallbacks(self) -> dict[str, "Order"]:
        """What to settle for where the defaults run dry, mildest first, by what its puzzles may lack."""
        plain = self.scattered()
        fallbacks = {"a patterned layout": plain} if self.may_scatter else {}
        if self.limits.is_paced(self.grid):
            fallbacks["insights, or have them late"] = plain._replace(
                limits=self.limits._replace(paced=False)
            )
        return fallbacks | {"an easy opening, or look further ahead": self.relaxed()}

    def limits_of_try(self, number: int) -> Limits:
        """With no level asked for, tries take turns at each level that has the needed techniques."""
        if self.level is not None:
            return self.limits
        lowest = max((t.level for t in self.genre.techniques if t.name in self.limits.needs), default=0)
        if self.limits.insights and self.limits.insights.low:
            lowest = max(lowest, MEDIUM)
        return self.limits._replace(level=lowest + number % (len(LEVELS) - lowest))

    def __str__(self) -> str:
        level = "" if self.level is None else f"{LEVELS[self.level]} "
        return f"{level}{self.grid.size} {self.genre.noun}"
