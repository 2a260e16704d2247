"""Telling a what-if: replay it step by step, then keep only the steps that the contradiction needs."""

from collections.abc import Sequence
from functools import partial
from textwrap import indent
from typing import NamedTuple

from loopdeck.deduce.board import Board
from loopdeck.deduce.closure import broken_loop
from loopdeck.deduce.technique import BROKEN, Move, Reason, Technique, near, orders, state
from loopdeck.model import Grid


class Case(NamedTuple):
    """A fact that leads to a contradiction, and the what-ifs needed on the way there."""

    supposed: int
    inner: tuple["Case", ...] = ()
    closes: bool = True  # whether a loop closed too soon may be the contradiction


def needed_steps(moves: Sequence[Move], needs: int, given: int) -> tuple[dict[int, Reason], int]:
    """The reasons of the moves that supply `needs`, in order and by position; and the facts still needed."""
    reasons = {}
    for position, move in reversed(list(enumerate(moves))):
        if wanted := move.facts & needs:
            reasons[position] = move.why(wanted, given)
            needs = needs & ~wanted | reasons[position].needs
    return dict(reversed(reasons.items())), needs


def why_not(
    board: Board, known: int, case: Case, techniques: Sequence[Technique], wanted: int, given: int
) -> Reason:
    """The whole argument against a case, using only `techniques` inside it."""
    grid = board.grid
    moves, endings = _replay(board, known | case.supposed, case, techniques)
    chains = []
    for ending in endings:
        last = ending.why(BROKEN, given)
        needed, needs = needed_steps(moves, last.needs, given)
        chains.append(([*needed.values(), last], needs))
    reasons, needs = min(chains, key=lambda chain: len(chain[0]))
    steps = indent("\n".join(reason.text for reason in reasons), "  ")
    text = f"Suppose {state(grid, case.supposed)}.\n{steps}\nThat cannot be, so {orders(grid, wanted)}."
    clues = tuple(dict.fromkeys(clue for reason in reasons for clue in reason.clues))
    return Reason(text, needs & known, clues, near(grid, sum(grid.split(case.supposed))))


def _replay(
    board: Board, known: int, case: Case, techniques: Sequence[Technique]
) -> tuple[list[Move], list[Move]]:
    """The moves made, and the contradictions in sight at the end."""
    grid, made, waiting = board.grid, list[Move](), list(case.inner)
    while True:
        found = [move for t in techniques if not t.find for move in board.moves(t, known)]
        found += broken_loop(board, known) if case.closes else ()
        local = bool(found)
        for technique in techniques:
            if technique.find and not found:
                found = list(board.moves(technique, known))
        if endings := [move for move in found if move.facts == BROKEN]:
            return made, endings
        if not found:
            inner = waiting.pop(0)
            found = [Move(grid.opposite(inner.supposed), partial(why_not, board, known, inner, techniques))]
        for move in found:
            clash = move.facts & grid.opposite(known)
            if clash and local:
                continue  # the next wave shows which cell or clue this breaks
            if move.facts & ~known:
                made.append(move._replace(facts=move.facts & ~known))
                known |= move.facts
            if clash:
                return made, [Move(BROKEN, partial(_why_clash, grid, clash & -clash))]


def _why_clash(grid: Grid, fact: int, _wanted: int, _given: int) -> Reason:
    link = sum(grid.split(fact))
    return Reason(
        f"But {grid.names(link)[0]} cannot be both drawn and ruled out.", grid.facts(link, link), (), ""
    )
