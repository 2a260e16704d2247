"""What a genre's folder supplies, by job: rules, techniques, a sampler and a presentation."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from loopdeck.genres.puzzlink import PuzzLink
from loopdeck.model import Clue, Placements, Puzzle, Rules
from loopdeck.verify import Problem, check_puzzle

if TYPE_CHECKING:
    from loopdeck.deduce.techniques.technique import Technique
    from loopdeck.genres.sampler import Sampler

_LESSONS = 3


class Lesson(NamedTuple):
    """How to read some clues, shown on a finished loop."""

    #: Its sentence, as a key of `Presentation.words`, and what fills that in.
    word: str
    values: Mapping[str, object]
    clues: tuple[Clue, ...]
    #: The links or shading that the clues count, and the cells that they speak of.
    links: int
    cells: tuple[int, ...] = ()


class Tatham(NamedTuple):
    """The program of Simon Tatham's collection that plays a genre. Its game IDs use the genre's letters."""

    program: str
    #: What stands after the size in an ID, to choose a board of squares.
    grid: str
    min_side: int


class Presentation:
    """How a genre is put before players. Its texts are files in its folder."""

    #: Played by a group at a table, so print gives each puzzle a page, and its clues and answer in words.
    played_aloud = False
    #: Its own stock sentences for print: its lessons, and a "credit" if it owes one.
    words: Mapping[str, str] = {
        "lesson_clue": "The heavy line is one way for the loop to meet the ringed {value}."
    }

    def lessons(self, puzzle: Puzzle, loop: int) -> list[Lesson]:
        """What a worked example can teach about its clues."""
        rules = puzzle.constraints.items()
        lines = {clue: loop & rule.shown_by(loop) for clue, rule in rules if isinstance(rule, Placements)}
        shown = {clue.value: clue for clue in lines if lines[clue]}  # a cell that is missed has no heavy line
        return [
            Lesson("lesson_clue", {"value": glyph}, (clue,), lines[clue])
            for clue in [*shown.values()][:_LESSONS]
            for glyph in puzzle.with_clues([clue]).ink().within.values()
        ]

    def opening_rank(self, puzzle: Puzzle) -> int:
        """Among equally gentle puzzles, those of lowest rank open the first game."""
        return 0

    def games(self, count: int) -> list[list[int]]:
        """Puzzle numbers grouped into games, gentlest first; empty if the genre is not played in games."""
        return []


@dataclass(frozen=True, eq=False)
class Genre:
    """One game. A folder of `genres` that holds one, as GENRE, needs no other registration.

    Its techniques and its sampler are found by their file names, when first asked for: reading and judging
    a board needs neither. Where a file is missing, plain.py stands in for it.
    """

    prefix: str  # of its IDs
    noun: str  # what one puzzle is called
    rules: Rules
    presentation: Presentation
    puzzlink: PuzzLink | None = None  # if puzz.link has the genre too
    tatham: Tatham | None = None
    #: Raise this when a change to the solver changes its grades. A deck records which version graded it.
    grader: int = 3

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def aliases(self) -> tuple[str, str]:
        """The letters that may be typed for it."""
        return self.name.replace("-", ""), self.prefix.lower()

    @property
    def players_html(self) -> str:
        return (self.folder / "players.html").read_text("utf-8")

    @property
    def folder(self) -> Path:
        return Path(__file__).with_name(self.name.replace("-", "_"))

    @cached_property
    def techniques(self) -> "tuple[Technique, ...]":
        """Easiest first."""
        return tuple(self._part("techniques"))

    @cached_property
    def sampler(self) -> "Sampler":
        sampler: Sampler = self._part("sampler")
        return sampler

    def _part(self, name: str) -> Any:
        if (self.folder / f"{name}.py").exists():
            return resolve_name(f"{__package__}.{self.folder.name}.{name}:{name.upper()}")
        return resolve_name(f"{__package__}.plain:{name}")(self.rules)

    def verify(self, stored: Any, seconds: float) -> tuple[str, list[Problem]]:
        """The verifier's word on a puzzle's JSON: its answer's shape, and what is wrong with it."""
        return check_puzzle(self.name, stored, seconds)

    def __reduce__(self) -> tuple[Any, ...]:
        return registered, (self.name,)


def registered(name: str) -> Genre:
    """A genre is sent to a worker by its name, and the worker finds its own."""
    genre: Genre = resolve_name(f"{__package__}:genre_named")(name)
    return genre
