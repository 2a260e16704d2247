"""The path that a careful player takes: always the easiest technique that does anything."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from loopdeck.deduce.board import Board
from loopdeck.deduce.technique import EXPERT, HARD, NESTED, Move, Reason, Technique
from loopdeck.deduce.what_if import NESTED_CASES, nested_cases
from loopdeck.errors import Undecided
from loopdeck.model import Puzzle, bits


class Round(NamedTuple):
    """One sweep of the board with one technique."""

    technique: Technique
    known: int  # before the round
    moves: list[Move]
    options: int  # how many links the technique could have settled


class Step(NamedTuple):
    technique: Technique
    known: int  # before the step
    move: Move  # with only the facts that are new

    def reason(self) -> Reason:
        return self.move.why(self.move.facts, self.known)


class Trace(NamedTuple):
    puzzle: Puzzle
    rounds: list[Round]
    known: int

    @property
    def solved(self) -> bool:
        return not self.puzzle.grid.undecided(self.known)

    @property
    def level(self) -> int:
        return max(round_.technique.level for round_ in self.rounds)

    def steps(self) -> Iterator[Step]:
        for technique, known, moves, _ in self.rounds:
            for move in moves:
                if new := move.facts & ~known:
                    yield Step(technique, known, Move(new, move.why, move.depth))
                    known |= new


def trace(
    puzzle: Puzzle, techniques: tuple[Technique, ...], level: int = EXPERT, deadline: float | None = None
) -> Trace:
    """Solve, as far as the techniques up to `level` go, a puzzle that has at least one loop."""
    board, known, rounds = Board(puzzle, techniques), 0, []
    techniques = tuple(technique for technique in techniques if technique.level <= level)
    while puzzle.grid.undecided(known):
        if deadline is not None and time.monotonic() > deadline:
            raise Undecided("the time limit ran out")
        for technique in techniques:
            if moves := list(board.moves(technique, known)):
                break
        else:
            technique = NESTED_CASES
            if level < NESTED or not (moves := nested_cases(board, known, deadline)):
                break
        facts = 0
        for move in moves:
            facts |= move.facts
        if facts < 0:
            raise ValueError("the puzzle has no loop")
        options = facts.bit_count()
        # A player takes every easy move in sight, but stops at the first hard one and looks again.
        if technique.level >= HARD:
            moves = [_best(board, known, moves)]
            facts = moves[0].facts
        rounds.append(Round(technique, known, moves, options))
        known |= facts
    return Trace(puzzle, rounds, known)


def _best(board: Board, known: int, moves: list[Move]) -> Move:
    """The shallowest move; among those, the most fruitful."""
    depth = min(move.depth for move in moves)
    moves = [move for move in moves if move.depth == depth]
    gains = [board.spread(known, move.facts).bit_count() for move in moves]
    moves = [move for move, gain in zip(moves, gains, strict=True) if gain == max(gains)]
    if len({move.facts for move in moves}) == 1:
        return moves[0]
    return min(moves, key=lambda move: sorted(board.rank[bit] for bit in bits(move.facts)))
