"""What a player sees of the loop rule without looking ahead: a link that would close the loop too soon."""

from loopdeck.deduce.quick.compiled.board import EARLY, FINISHED, FORCED, NONE, SUPPOSED, Board, inner
from loopdeck.deduce.quick.compiled.loops import closed_by, drawn_outside, mark_strand, onward, unmet
from loopdeck.deduce.quick.compiled.tables import forget, is_known, is_open, learn, learn_all, read, seen


@inner
def _force_corners(board: Board, fact: int) -> None:
    """Draw what the cell rule forces at each end of a link."""
    for dart in range(fact, fact + 2):
        cell = board.tables[board.darts[dart].cell]
        on, off = seen(board, cell, board.state[0].now)
        links = (1 << cell.link_count) - 1
        learn_all(board, cell, max(0, read(board, cell, on & links, off & links)[0]) & links, 0, SUPPOSED)


@inner
def _closes_too_soon(board: Board, fact: int, forces: bool) -> bool:
    state, start = board.state[0], board.state[0].known
    learn(board, fact, SUPPOSED)
    state.now += 1
    if forces:
        _force_corners(board, fact)
        state.now += 1
    dart, is_too_soon = closed_by(board, start, start + 1), False
    if dart != NONE:
        strand = mark_strand(board, dart)
        is_too_soon = drawn_outside(board, strand) != NONE or unmet(board, strand) != NONE
    forget(board, start)
    return is_too_soon


@inner
def read_closures(board: Board) -> None:
    """Rule out a link that would close the loop early, or would force one that does; and all the rest once
    the loop is finished. The answer is known, so only links off it are tried."""
    state, is_drawn = board.state[0], True
    state.now += 1
    for link in range(state.link_count):
        fact = 2 * link
        if board.facts[fact].is_true:
            is_drawn &= is_known(board, fact)
        elif state.uses & EARLY and is_open(board, fact):
            touches_a_line = onward(board, fact) != NONE or onward(board, fact + 1) != NONE
            if touches_a_line and _closes_too_soon(board, fact, state.uses & FORCED != 0):
                learn(board, fact + 1, NONE)
    if is_drawn and state.uses & FINISHED:
        for link in range(state.link_count):
            learn(board, 2 * link + 1, NONE)
