"""Supposing one fact, and following it to a contradiction."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from loopdeck.deduce.board import UNLIMITED, Board
from loopdeck.deduce.chain import Case, why_not
from loopdeck.deduce.closure import premature_loop
from loopdeck.deduce.technique import BROKEN, EXPERT, HARD, NESTED, Move, Technique
from loopdeck.errors import Undecided
from loopdeck.model import bits

#: A short what-if breaks within this many waves of cell and clue logic.
SHORT = 3
_WHOLE_BOARD_DEPTH = 8  # what an argument that needs the whole board adds to a what-if's depth


def suppose(board: Board, known: int, fact: int, waves: int = UNLIMITED) -> int:
    """What follows from a fact by cell and clue logic; BROKEN if that fails or closes a loop too soon."""
    after = board.spread(known, fact, waves)
    if after < 0 or after == board.nothing_drawn or premature_loop(board, known, after):
        return BROKEN
    return after


def _open_facts(board: Board, known: int) -> list[int]:
    undecided = board.grid.undecided(known)
    return bits(board.grid.facts(undecided, undecided))


def _local(board: Board) -> list[Technique]:
    return [technique for technique in board.techniques if not technique.find]


def _refutation(board: Board, known: int, case: Case, techniques: Sequence[Technique], depth: int) -> Move:
    return Move(board.grid.opposite(case.supposed), partial(why_not, board, known, case, techniques), depth)


def _what_ifs(waves: int, board: Board, known: int) -> Iterator[Move]:
    local = _local(board)
    for bit in _open_facts(board, known):
        if suppose(board, known, 1 << bit, waves) < 0:
            depth = next((n for n in range(1, waves) if suppose(board, known, 1 << bit, n) < 0), waves)
            yield _refutation(board, known, Case(1 << bit), local, depth)


def _long_what_ifs(board: Board, known: int) -> list[Move]:
    if plain := list(_what_ifs(UNLIMITED, board, known)):
        return plain
    below = [t for t in board.techniques if t.level < EXPERT and t is not SHORT_WHAT_IF]
    finders = [technique for technique in below if technique.find]
    moves = []
    for bit in _open_facts(board, known):
        if rounds := _rounds_to_break(board, known, 1 << bit, finders):
            moves.append(_refutation(board, known, Case(1 << bit), below, _WHOLE_BOARD_DEPTH + 2 * rounds))
    return moves


def _rounds_to_break(board: Board, known: int, new: int, finders: Sequence[Technique]) -> int:
    """How often the finders are called on before a contradiction; 0 if there is none."""
    rounds = 0
    while new:
        if new < 0 or (known := suppose(board, known, new)) < 0:
            return rounds
        rounds += 1
        new = 0
        for technique in finders:
            for move in board.moves(technique, known):
                new |= move.facts
            if new:
                break
    return 0


def nested_cases(board: Board, known: int, deadline: float | None) -> list[Move]:
    """A what-if with others inside it. This settles a link of any puzzle that has one answer."""
    fact = _lookahead(board, known)[1]
    for supposed in (fact, board.grid.opposite(fact)):
        if (inner := _refute(board, known, supposed, deadline)) is not None:
            case = Case(supposed, inner)
            return [_refutation(board, known, case, _local(board), _WHOLE_BOARD_DEPTH + _size(case))]
    return []


def _size(case: Case) -> int:
    return 1 + sum(map(_size, case.inner))


def _refute(board: Board, known: int, new: int, deadline: float | None) -> tuple[Case, ...] | None:
    """The what-ifs that lead from `new` to a contradiction; None if it leads to a loop."""
    cases = []
    while (known := suppose(board, known, new)) >= 0:
        if deadline is not None and time.monotonic() > deadline:
            raise Undecided("the time limit ran out")
        if not board.grid.undecided(known):
            return None
        fails, fact = _lookahead(board, known)
        inner = () if fails else _refute(board, known, fact, deadline)
        if inner is None:
            return None
        cases.append(Case(fact, inner))
        new = board.grid.opposite(fact)
    return tuple(cases)


def _lookahead(board: Board, known: int) -> tuple[bool, int]:
    """The fact to suppose next, and whether it fails outright. Prefer a link that tells much either way."""
    order = sorted(_open_facts(board, known), key=board.rank.__getitem__)
    gain = {1 << bit: suppose(board, known, 1 << bit) for bit in order}
    gain = {fact: after if after < 0 else (after ^ known).bit_count() for fact, after in gain.items()}
    opposite = board.grid.opposite
    if failing := [fact for fact, count in gain.items() if count < 0]:
        return True, max(failing, key=lambda fact: gain[opposite(fact)] % UNLIMITED)
    return False, max(gain, key=lambda fact: (gain[fact] * gain[opposite(fact)], gain[fact]))


SHORT_WHAT_IF = Technique(
    "short-what-if",
    HARD,
    f"Suppose one link drawn or ruled out; within {SHORT} waves of cell and clue logic, a rule breaks.",
    (
        "No single rule helps now. Try a link each way in {where}: one choice goes wrong within a few moves.",
        "Pencil in a trial in {where}, and follow what it forces. You will not have to go far.",
        "Time for a small experiment. In {where}, one innocent choice soon breaks a rule.",
    ),
    find=partial(_what_ifs, SHORT),
)
LONG_WHAT_IF = Technique(
    "long-what-if",
    EXPERT,
    "The same, followed as far as it goes, with any easier technique but no second supposition.",
    (
        "This needs patience. Make a trial choice in {where}, and follow it a long way.",
        "Take scrap paper. A choice in {where} has consequences far across the board, and one option fails.",
    ),
    find=_long_what_ifs,
)
NESTED_CASES = Technique(
    "nested-cases",
    NESTED,
    "A what-if that needs further what-ifs inside it.",
    ("No single trial is enough here. Split into cases in {where}, and be ready to split again.",),
)
