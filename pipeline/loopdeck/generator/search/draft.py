"""A draft is a loop with all the clues that it may have. A workshop makes drafts, and knows their solvers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import inf
from random import Random
from typing import Any

from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import EASY
from loopdeck.generator.search.grade import solve_of
from loopdeck.model import Clue, Puzzle, bits, clue_of
from loopdeck.model.theme import Place, counted_places
from loopdeck.recipe.order import Order

_SCARCE = 30  # cells; a board up to this has few enough loops to need every one
_MOVES_LINK = 0.4  # the chance that a change moves a given link, where there are any, and not the loop


class Workshop:
    def __init__(self, order: Order, limits: Limits) -> None:
        self.order, self.limits = order, limits
        rules, grid, theme = order.genre.rules, order.grid, order.theme
        usable = [place for place in counted_places(rules, grid) if theme.allowed.get(place, True)]
        spare = (place for place in usable if rules.kinds[place[0]].optional and place not in theme.needed)
        #: Whether thinning follows. If not, the climb itself must make the puzzle hard enough.
        self.will_thin = not order.all_clues and any(spare)
        fewest = min(theme.fixed.only, default=theme.fixed.low)
        #: How many given links a draft may use.
        self.most_links = min(theme.fixed.most, max(fewest, order.genre.sampler.usual_links(grid)))
        self._solvers: dict[tuple[Limits, bool], QuickSolver] = {}
        self._solves: dict[tuple[Clue, ...], tuple[int, Any]] = {}
        self._stock = self._possible(usable) if rules.clues_are_local and not self.will_thin else []

    def _possible(self, places: list[Place]) -> list[Clue]:
        rules, dislikes = self.order.genre.rules, self.order.genre.sampler.dislikes
        kinds = ((rules.kinds[kind], place) for kind, place in places if rules.kinds[kind].optional)
        clues = (clue_of(k.name, place, value) for k, place in kinds for value in k.values(self.order.grid))
        return [clue for clue in clues if self.order.theme.allows(clue) and dislikes.get(clue.value) != inf]

    def _solver(self, limits: Limits, searches: bool) -> QuickSolver:
        if (limits, searches) not in self._solvers:
            self._solvers[limits, searches] = QuickSolver(
                self.order.genre.techniques, limits, self._stock, searches
            )
        return self._solvers[limits, searches]

    @cached_property
    def solver(self) -> QuickSolver:
        """The level's techniques. Where loops are plentiful it does without those that are slow to try."""
        order, limits = self.order, self.limits
        if len(order.grid.cells) <= _SCARCE or order.theme.loops:
            return self._solver(limits, True)
        if self.will_thin:  # with all of its clues, a draft seldom needs to look ahead
            limits = limits._replace(lookahead=0)
        return self._solver(limits, not limits.most_moves)  # looking ahead finds most of what a search would

    def easier(self, level: int) -> QuickSolver:
        """The techniques of a lower level, as far as compiled code has them, unless the genre needs more."""
        limits = self.limits._replace(level=level)
        return self._solver(limits, self.order.genre.sampler.needs_searches and not limits.most_moves)

    def glancing(self) -> QuickSolver | None:
        """Those of the level below, and any of the level whose small steps do not count towards it."""
        own = [each for each in self.order.genre.techniques if each.level == self.limits.top_level]
        counted = [each.name for each in own if not each.glance]
        if len(counted) == len(own):
            return None
        return self._solver(self.limits._replace(avoid=(*self.limits.avoid, *counted)), False)

    def solve(self, puzzle: Puzzle, loop: int) -> tuple[int, Any]:
        """The doubt that is left, and the facts that were found. A climb meets many a puzzle again."""
        if puzzle.clues not in self._solves:
            self._solves[puzzle.clues] = self.solver.doubt(puzzle, loop), self.solver.found()
        return self._solves[puzzle.clues]

    def confined_to(self, places: Iterable[Place]) -> "Workshop":
        """One in which counted clues may stand only in these places."""
        theme = self.order.theme.confined(self.order.genre.rules, self.order.grid, places)
        return Workshop(self.order._replace(theme=theme), self.limits)

    def draft(self, loop: int, clues: list[Clue] | None = None, links: Iterable[int] = ()) -> "Draft":
        """With the `clues` that a sampler chose, or else the loop's own; and with these given `links`."""
        rules, grid, theme = self.order.genre.rules, self.order.grid, self.order.theme
        shown, lacking = theme.sifted(rules, theme.true_clues(rules, grid, loop) if clues is None else clues)
        links = tuple(link for link in links if loop >> link & 1)
        if rules.link_kind:
            shown += [clue_of(rules.link_kind.name, link, 0) for link in links]
        return Draft(self, loop, Puzzle.of(rules, grid, shown), lacking, links)


@dataclass(frozen=True)
class Draft:
    workshop: Workshop
    loop: int
    puzzle: Puzzle
    #: The places where the loop cannot have what the theme asks for.
    lacking: frozenset[Place]
    #: Its given links, but for those that the theme asks for.
    links: tuple[int, ...]

    @cached_property
    def _solve(self) -> tuple[int, Any]:
        return self.workshop.solve(self.puzzle, self.loop)

    @property
    def doubt(self) -> int:
        """The links that the level's techniques leave undecided."""
        return self._solve[0]

    @cached_property
    def turns(self) -> float:
        return self.puzzle.grid.turns(self.loop)

    def stalls(self) -> Iterator[int]:
        """The links that are drawn each time that the level below stalls."""
        return self.workshop.easier(self.workshop.limits.top_level - 1).stalls(
            self.puzzle, self.loop, self._solve[1]
        )

    def opens(self) -> bool:
        """Whether easy techniques draw a link."""
        return self.drawn_at(EASY).bit_count() > len(self.puzzle.givens())

    def drawn_at(self, level: int) -> int:
        return self.loop & ~self.workshop.easier(level).doubt(self.puzzle, self.loop)

    def is_seen_at_a_glance(self) -> bool:
        solver = self.workshop.glancing()
        return bool(solver and solver.doubt(self.puzzle, self.loop) == self.doubt)

    @cached_property
    def trace(self) -> Trace:
        return solve_of(self.puzzle, self.workshop.order.limits)

    def changed(self, near: int, rng: Random, lean: int = 0) -> "Draft | None":
        """A draft that differs a little, `near` some links; or None if this try has found none."""
        workshop, order, loop = self.workshop, self.workshop.order, self.loop
        sampler, room = order.genre.sampler, workshop.most_links - len(self.puzzle.givens())
        if (0 < room < inf and self.doubt) or (self.links and rng.random() < _MOVES_LINK):
            kept = self.links if room > 0 else rng.sample(self.links, len(self.links) - 1)
            return workshop.draft(loop, None, [*kept, rng.choice(bits(near & loop or loop))])
        if not order.theme.loops:
            loop = sampler.reshape(order.grid, loop, near, order.theme, rng, lean)
            if loop != self.loop and sampler.flaw(order.grid, loop, order.wishes):
                return None
        clues = sampler.choose_clues(order.grid, loop, self.puzzle, near, order.theme, rng)
        if loop == self.loop and clues is None:
            return None
        return workshop.draft(loop, clues, self.links)
