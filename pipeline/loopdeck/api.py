"""The public API: a thin, stable face on the pipeline. Results are plain data, as in the JSON output."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from loopdeck import deck as decks
from loopdeck.errors import Refused, Undecided
from loopdeck.files.writing import write_files
from loopdeck.formats import board_text, inputs
from loopdeck.formats.fields import read_answer
from loopdeck.generator import driver
from loopdeck.jobs import build as building
from loopdeck.jobs import explain as study
from loopdeck.jobs.generate import excluded_shapes
from loopdeck.jobs.review import review
from loopdeck.jobs.verify import verified_bytes, verify_json
from loopdeck.model.answer import faults
from loopdeck.publish.drawing import Frame, draw
from loopdeck.publish.webpage import Markup, tag
from loopdeck.recipe import one_shelf
from loopdeck.sat import Judgement, Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted
from loopdeck.workers.context import Context
from loopdeck.workers.dispatch import Workers

if TYPE_CHECKING:
    import pandas as pd

File = str | PathLike[str]
_MOST_DRAWN = 120


class Board:
    """One puzzle. Get one from `read` or from a `Deck`. It draws itself in Jupyter."""

    def __init__(self, entry: decks.Entry, *, _with_answer: bool = False) -> None:
        self._entry, self._with_answer = entry, _with_answer

    @property
    def id(self) -> str:
        return self._entry.id

    def to_dict(self) -> dict[str, Any]:
        """The board as it stands in a deck file."""
        return self._entry.to_json()

    def solve(self, *, count: bool = False, timeout: float = DEFAULT_TIMEOUT) -> dict[str, Any]:
        """What `loopdeck solve --json` prints."""
        judgement = judge(self._entry.puzzle, count=count, timeout=timeout)
        return {"id": self.id, **judgement.to_json(self._entry.puzzle.grid, count)}

    def explain(self, *, timeout: float = DEFAULT_TIMEOUT) -> dict[str, Any]:
        """What `loopdeck explain --json` prints. Raises Refused unless the board is unique."""
        result = study.explain(self._entry.puzzle, timeout)
        if isinstance(result, Judgement):
            error = Undecided if result.verdict is Verdict.UNDECIDED else Refused
            raise error(f"{self.id} cannot be explained: its verdict is {result.verdict}")
        return {"id": self.id, **result.to_json()}

    def check(self, answer: str) -> list[str]:
        """The rules that a link list or closed route breaks; empty if it is right."""
        return faults(self._entry.puzzle, read_answer(self._entry.puzzle, answer))

    def with_answer(self) -> "Board":
        """The same board, which draws itself with a solution."""
        loops = (
            (self._entry.solution,)
            if self._entry.solution
            else judge(self._entry.puzzle, timeout=DEFAULT_TIMEOUT).loops
        )
        if not loops:
            raise Refused(f"{self.id}: no solution was found")
        return Board(replace(self._entry, solution=loops[0]), _with_answer=True)

    def _repr_svg_(self, cell: float = 32) -> str:
        puzzle = self._entry.puzzle
        return draw(puzzle, self._entry.solution * self._with_answer, frame=Frame(puzzle.grid, cell)).svg

    def __repr__(self) -> str:
        return board_text.write_board(self._entry)


class Deck:
    """Boards by ID, in order. Get one from `generate`, `build` or `load`. It draws itself in Jupyter."""

    def __init__(self, deck: decks.Deck) -> None:
        self._deck = deck

    def __len__(self) -> int:
        return len(self._deck.entries)

    def __iter__(self) -> Iterator[Board]:
        return map(Board, self._deck.entries)

    def __getitem__(self, key: str | int) -> Board:
        """A board by its ID or position."""
        entries = self._deck.entries
        return Board(entries[key] if isinstance(key, int) else {entry.id: entry for entry in entries}[key])

    def verify(self, *, timeout: float = DEFAULT_TIMEOUT) -> list[str]:
        """What the independent verifier finds wrong; empty if every puzzle is proven."""
        result = verify_json(self._deck.to_json(), self._deck.genre.name, Context(), timeout)
        return [f"{problem.id}: {problem.message}" for problem in result.problems]

    def table(self) -> "pd.DataFrame":
        """A row for each puzzle, with the columns of puzzles.csv."""
        from loopdeck.publish.report.table import puzzle_table

        return puzzle_table(review(self._deck, Context()))

    def save(self, path: File) -> None:
        """Verify the deck, then write it."""
        write_files({Path(path): verified_bytes(self._deck, Context())})

    def _repr_html_(self) -> str:
        figures = [
            tag(
                "div",
                tag("b", entry.id),
                f" {entry.grade.level}" if entry.grade else "",
                tag("div", Markup(Board(entry)._repr_svg_(22))),
            )
            for entry in self._deck.entries[:_MOST_DRAWN]
        ]
        return tag("p", repr(self)) + tag("div", *figures, style="display:flex;flex-wrap:wrap;gap:16px")

    def __repr__(self) -> str:
        return f"{self._deck.title}: {counted(len(self), self._deck.genre.noun)}"


def generate(
    genre: str,
    *,
    size: str | None = None,
    count: int | None = None,
    seed: int | None = None,
    grade: str | None = None,
    exclude: Iterable[File] = (),
    jobs: int = 1,
    **shelf: Any,
) -> Deck:
    """A verified deck. Further keywords are a recipe's shelf keys, such as `blocked=2` or `coverage=0.9`."""
    excluded = [exclude] if isinstance(exclude, str | PathLike) else list(exclude)
    recipe = one_shelf(genre, size=size, count=count, seed=seed, grade=grade, exclude=excluded, **shelf)
    with Workers(jobs) as workers:
        deck = driver.generate(recipe, excluded_shapes(recipe), context := Context(workers))
        verified_bytes(deck, context, made=deck.entries)
    return Deck(deck)


def build(
    recipe: File | None = None,
    *,
    out: File = ".",
    seed: int | None = None,
    force: bool = False,
    jobs: int = 1,
) -> list[Deck]:
    """What `loopdeck build` does."""
    with Workers(jobs) as workers:
        built = building.build(
            None if recipe is None else Path(recipe), Path(out), seed, force, Context(workers)
        )
    return [*map(Deck, built.values())]


def load(path: File) -> Deck:
    """A deck file. Loading does not verify it."""
    return Deck(decks.load_deck(Path(path)))


def read(source: File) -> list[Board]:
    """The boards of a file or a puzz.link URL; a string of several lines is taken as the content itself."""
    if isinstance(source, str) and "\n" in source:
        return [*map(Board, inputs.complete(inputs.read_text(source)))]
    return [*map(Board, inputs.read_boards([str(source)]))]
