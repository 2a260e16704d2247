"""What a genre's folder supplies, by job: rules, techniques, a sampler and a presentation."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any, Literal

from loopdeck.deduce.technique import Technique
from loopdeck.model import Grid, Puzzle, Rules, Wishes


class Sampler(ABC):
    """Where a genre's loops come from, and which of them are worth having."""

    default_size: tuple[int, int]
    #: The measures that a recipe may set.
    wishes: Mapping[str, Literal["share", "count"]] = MappingProxyType({})
    #: A generated puzzle must be ambiguous without its clues of these kinds.
    essential: tuple[str, ...] = ()
    #: False where the full set of clues would simply be the answer.
    may_show_all_clues = False

    @abstractmethod
    def sample(self, grid: Grid, wishes: Wishes, rng: Random, tried: int) -> int | None:
        """A random loop that is likely to meet the wishes, or None. `tried` counts earlier tries."""

    # The rest have defaults that suit a plain genre.

    def obstacle(self, grid: Grid, wishes: Wishes) -> str | None:
        """Why no loop can meet the wishes, if that is plain without a search."""
        return None

    def default_wishes(self, grid: Grid) -> Wishes:
        return {}

    def wishes_like(self, puzzle: Puzzle) -> Wishes:
        """What a replacement for this puzzle keeps from it."""
        return {}

    def reshape(self, grid: Grid, loop: int, doubt: int, rng: Random) -> int | None:
        """A loop that differs near the `doubt` links, which even all the clues leave open; None if the
        genre cannot reshape."""
        return None

    def measures(self, grid: Grid, loop: int) -> dict[str, float]:
        return {"coverage": len(grid.used_cells(loop)) / len(grid.cells)}

    def flaw(self, grid: Grid, loop: int, wishes: Wishes) -> str | None:
        """Why a sampled loop will not do, in a few words."""
        measures = self.measures(grid, loop)
        return next((f"wrong {key}" for key, wish in wishes.items() if not wish.allows(measures[key])), None)

    def charm(self, grid: Grid, loop: int) -> float:
        """How handsome a loop is, from 0 to about 1."""
        return 0.0

    def flavour(self, puzzle: Puzzle) -> object:
        """A trait that curation varies across a deck."""
        return None


class Presentation:
    """How a genre is put before players. Its texts and its rule for the browser are files in its folder."""

    #: Played by a group at a table, so print gives each puzzle a page, and its clues and answer in words.
    played_aloud = False

    def opening_rank(self, puzzle: Puzzle) -> int:
        """Among equally gentle puzzles, those of lowest rank open the first game."""
        return 0

    def games(self, count: int) -> list[list[int]]:
        """Puzzle numbers grouped into games, gentlest first; empty if the genre is not played in games."""
        return []


@dataclass(frozen=True, eq=False)
class Genre:
    """One game. A folder of `genres` that holds one, as GENRE, needs no other registration."""

    prefix: str  # of its IDs
    noun: str  # what one puzzle is called
    rules: Rules
    techniques: tuple[Technique, ...]  # cheapest first
    sampler: Sampler
    presentation: Presentation

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def folder(self) -> Path:
        return Path(__file__).with_name(self.name.replace("-", "_"))

    def __reduce__(self) -> tuple[Any, ...]:
        return genre_in, (self.folder.name,)


def genre_in(folder: str) -> Genre:
    genre: Genre = import_module(f"{__package__}.{folder}").GENRE
    return genre
