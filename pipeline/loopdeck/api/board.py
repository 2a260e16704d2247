"""One puzzle, as the public API shows it."""

from dataclasses import replace
from typing import Any

from loopdeck import deck as decks
from loopdeck.deduce.words.as_json import as_json
from loopdeck.errors import Refused, Undecided
from loopdeck.formats import board_text
from loopdeck.formats.fields import read_answer
from loopdeck.jobs import explain as study
from loopdeck.model.answer import faults
from loopdeck.publish.drawing import Frame, draw
from loopdeck.sat import Judgement, Verdict, judge
from loopdeck.verify import DEFAULT_TIMEOUT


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
        result = study.explain(self._entry.puzzle, as_json, timeout)
        if isinstance(result, Judgement):
            error = Undecided if result.verdict is Verdict.UNDECIDED else Refused
            raise error(f"{self.id} cannot be explained: its verdict is {result.verdict}")
        return {"id": self.id, **result}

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
