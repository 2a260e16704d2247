"""What a genre's sampler supplies."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Literal, NamedTuple

from loopdeck.model import Clue, Grid, Puzzle, Wish, Wishes, mask_of
from loopdeck.model.theme import Theme


class Statistic(NamedTuple):
    """A chart in the report: one or two of a sampler's measures, each with the label of its axis."""

    title: str
    axes: Mapping[str, str]


class Sampler(ABC):
    """Where a genre's loops come from, and which of them are worth having."""

    default_size: tuple[int, int]
    #: The most squares that a generated board has, if that is fewer than the rules allow.
    most_squares: int | None = None
    #: The symmetry of its clues, unless a recipe names another.
    symmetry = "none"
    #: The measures that a recipe may set.
    wishes: Mapping[str, Literal["share", "count"]] = {}
    #: A generated puzzle must be ambiguous without its clues of these kinds.
    essential: tuple[str, ...] = ()
    #: False where the full set of clues would simply be the answer.
    may_show_all_clues = False
    #: Whether a level has only searches that compiled code lacks, so that the climb must try them in Python.
    needs_searches = False
    #: How many times the usual patience a climb needs on 100 cells.
    stamina = 1
    #: Whether the defaults for insights and onset apply. Where they are rare, only a recipe asks for them.
    paced = True
    #: The measures that the report charts, besides coverage.
    statistics: tuple[Statistic, ...] = ()
    #: The misfit of each value of a clue. A negative one is a liking, and one of `inf` is never wanted.
    dislikes: Mapping[int, float] = {}
    #: For patterned layouts, if it has them: the clues a square at each level, the most squares in a motif,
    #: and the side of the largest empty area that its clues can see into.
    densities: tuple[float, ...] = ()
    largest_motif, widest_gap = 8, 2
    #: Whether a layout can often settle a loop alone. If not, thinning swaps a few of its clues for others.
    motifs_suffice = True

    @abstractmethod
    def sample(self, grid: Grid, wishes: Wishes, theme: Theme, rng: Random, tried: int) -> int | None:
        """A random loop likely to suit the wishes and theme, or None. `tried` counts earlier tries."""

    # The rest have defaults that suit a plain genre.

    def obstacle(self, grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
        """Why no loop can meet the wishes, if that is plain without a search."""
        return None

    def default_wishes(self, grid: Grid, theme: Theme) -> Wishes:
        return {}

    def wishes_like(self, puzzle: Puzzle) -> Wishes:
        """What a replacement for this puzzle keeps from it."""
        return {}

    # The climb changes a board through the next three, and knows nothing else of the genre.

    def reshape(self, grid: Grid, loop: int, near: int, theme: Theme, rng: Random, lean: int) -> int:
        """A loop that differs a little, `near` some links; the same one will do now and then. A `lean` of 1
        asks for more turns, and of -1 for fewer."""
        return loop

    def choose_clues(
        self, grid: Grid, loop: int, before: Puzzle | None, near: int, theme: Theme, rng: Random
    ) -> list[Clue] | None:
        """For a genre in which a loop does not fix its board: some clues that are true of the loop, like
        those `before` but perhaps different `near` some links. Otherwise None, for all of its true clues."""
        return None

    def excess(self, puzzle: Puzzle, theme: Theme) -> float:
        """How far a board is from the genre's taste, in clues too many, say. The climb first brings this to
        0, and then holds it there."""
        return 0

    def usual_links(self, grid: Grid) -> float:
        """How many given links the climb may use, unless a theme says otherwise."""
        return 0

    def usual_turns(self, grid: Grid) -> Wish | None:
        """The turns to climb towards, on a board whose loops would otherwise come out too straight."""
        return None

    def measures(self, grid: Grid, loop: int) -> dict[str, float]:
        return {"coverage": len(grid.used_cells(loop)) / len(grid.cells)}

    def flaw(self, grid: Grid, loop: int, wishes: Wishes) -> str | None:
        """Why a sampled loop will not do, in a few words."""
        if "sides" in wishes:
            sides = (grid.rows[0], grid.rows[-1], grid.columns[0], grid.columns[-1])
            if not wishes["sides"].allows(sum(bool(loop & mask_of(side)) for side in sides)):
                return "misses a side"
        measures = self.measures(grid, loop)
        missed = (key for key in self.wishes if key in wishes and not wishes[key].allows(measures[key]))
        return next((f"wrong {key}" for key in missed), None)

    def charm(self, grid: Grid, loop: int) -> float:
        """How handsome a loop is. A difference of 0.1 is plain to see."""
        return 0.0

    def flavour(self, puzzle: Puzzle) -> object:
        """A trait that curation varies across a deck."""
        return None
