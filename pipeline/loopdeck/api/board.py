"""One puzzle, as the public API shows it."""

import time
from dataclasses import replace
from typing import Any

from loopdeck import deck as decks
from loopdeck.deduce.words.as_json import as_json, ungraded_json
from loopdeck.errors import Refused, Undecided, warn
from loopdeck.formats import board_text
from loopdeck.formats.fields import read_answer
from loopdeck.jobs import explain as study
from loopdeck.jobs.solve import solve
from loopdeck.model.answer import faults
from loopdeck.model.loop import is_closed_loop
from loopdeck.publish.drawing import draw
from loopdeck.publish.frame import Frame
from loopdeck.sat import Judgement, Verdict, judge
from loopdeck.sat.conflict import conflict_words
from loopdeck.sat.remedy import remedy, remedy_words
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

    def solve(
        self, *, count: bool = False, forced: bool = False, timeout: float = DEFAULT_TIMEOUT
    ) -> dict[str, Any]:
        """What `loopdeck solve --json` prints."""
        solved = solve(self._entry.puzzle, timeout, counting=count, forcing=forced)
        if solved.lacks_forced:
            warn(f"{self.id}: time ran out before the forced links were found")
        return {"id": self.id, **solved.to_json(self._entry.puzzle.grid)}

    def advice(self, *, timeout: float = 10) -> str:
        """What `loopdeck solve` says is to be done: which clues would settle it, or which conflict."""
        puzzle = self._entry.puzzle
        match judge(puzzle, timeout=timeout).verdict:
            case Verdict.MULTIPLE:
                return remedy_words(puzzle, remedy(puzzle, timeout, self._entry.solution))
            case Verdict.NONE:
                return f"It has no solution: {conflict_words(puzzle, timeout)}."
            case Verdict.UNDECIDED:
                raise Undecided(f"{self.id}: undecided after {timeout:g} s")
        return ""

    def explain(self, *, partial: bool = False, timeout: float = DEFAULT_TIMEOUT) -> dict[str, Any]:
        """What `loopdeck explain --json` prints. Raises Refused unless the board is unique, or is
        ambiguous and `partial` is set."""
        deadline = time.monotonic() + timeout
        result = study.explain(self._entry.puzzle, as_json, timeout)
        if not isinstance(result, Judgement):
            return {"id": self.id, **result}
        if partial and result.verdict is Verdict.MULTIPLE:
            trace, is_whole = study.furthest(self._entry.puzzle, deadline)
            if not is_whole:
                warn(f"{self.id}: time ran out, so harder steps may go further")
            return {"id": self.id, **ungraded_json(result.verdict.value, trace)}
        error = Undecided if result.verdict is Verdict.UNDECIDED else Refused
        raise error(f"{self.id} cannot be explained: its verdict is {result.verdict}")

    def check(self, answer: str) -> list[str]:
        """The rules that a link list or closed route breaks; empty if it is right."""
        return faults(self._entry.puzzle, read_answer(self._entry.puzzle, answer))

    def with_answer(self) -> "Board":
        """The same board, which draws itself with a solution."""
        puzzle, stored = self._entry.puzzle, self._entry.solution
        is_whole = is_closed_loop(puzzle.grid, stored)  # a sketch may hold only a path
        loops = (stored,) if is_whole else judge(puzzle, timeout=DEFAULT_TIMEOUT).loops
        if not loops:
            raise Refused(f"{self.id}: no solution was found")
        return Board(replace(self._entry, solution=loops[0]), _with_answer=True)

    def _repr_svg_(self, cell: float = 32) -> str:
        puzzle = self._entry.puzzle
        return draw(puzzle, self._entry.solution * self._with_answer, frame=Frame(puzzle.grid, cell)).svg

    def __repr__(self) -> str:
        return board_text.write_board(self._entry)
