"""A short search for a second loop. Finding one costs far less than trying every technique in vain."""

from loopdeck.deduce.quick.compiled.board import FAR_GUESS, NEAR_GUESS, NONE, Board, Record, inner
from loopdeck.deduce.quick.compiled.loops import FAILS, SOLVES, follow
from loopdeck.deduce.quick.compiled.tables import forget, is_known, is_open, learn

_MOST_FAILURES = 300


@inner
def _true_of(board: Board, fact: int) -> int:
    return fact if board.facts[fact].is_true else fact ^ 1


@inner
def _guess(board: Board, start: int, goal: Record) -> tuple[int, int]:
    """The next fact to suppose, and what kind of guess it is.

    The first guess contradicts the goal, so that any loop found is a rival. Later ones copy the answer, since
    a rival seldom differs from it in more than one small area: links beside that area first, then the rest.
    """
    state, has_strayed = board.state[0], False
    for index in range(state.known - 1, start - 1, -1):
        fact = board.trail[index]
        if fact < 2 * state.link_count and not board.facts[fact].is_true:
            has_strayed = True
            for dart in (fact, fact ^ 1):
                for beside in board.darts[dart].onward:
                    if is_open(board, beside):
                        return _true_of(board, beside), NEAR_GUESS
    if has_strayed:
        for link in range(state.link_count):
            if is_open(board, 2 * link):
                return _true_of(board, 2 * link), FAR_GUESS
    else:
        for fact in goal:
            if not is_known(board, fact):
                return fact ^ 1, NEAR_GUESS
    return NONE, NONE


@inner
def _take_back(board: Board, start: int, newest: int) -> int:
    """After a failure, undo the latest near guess and give its opposite; or NONE if none is left.
    A far guess is seldom the cause, so it is undone only if the failure came straight after it."""
    for index in range(board.state[0].known - 1, start - 1, -1):
        fact = board.trail[index]
        giver = board.facts[fact].giver
        if giver == NEAR_GUESS or (giver == FAR_GUESS and fact == newest):
            forget(board, index)
            return int(fact ^ 1)
    return NONE


@inner
def has_rival(board: Board, goal: Record) -> bool:
    """Whether it finds another loop, starting from one that lacks a `goal` fact."""
    state, start, failures = board.state[0], board.state[0].known, 0
    fact, giver = _guess(board, start, goal)
    ending = FAILS
    while fact != NONE and failures < _MOST_FAILURES:
        first = state.known
        state.now += 1
        learn(board, fact, giver)
        ending = follow(board, first, len(board.facts))
        if ending == SOLVES:
            break
        if ending == FAILS:
            fact, giver, failures = _take_back(board, start, fact), NONE, failures + 1
        else:
            fact, giver = _guess(board, start, goal)
    is_astray = False
    for fact in goal:
        is_astray |= board.facts[fact ^ 1].when < state.now
    forget(board, start)
    return ending == SOLVES and is_astray
