"""The loop rule, and following a supposition until it rests or fails."""

from loopdeck.deduce.quick.compiled.board import NONE, Board, Record, inner, new_job
from loopdeck.deduce.quick.compiled.tables import read, wave

#: How a supposition ends.
RESTS, RUNS_ON, FAILS, SOLVES = range(4)


@inner
def onward(board: Board, dart: int) -> int:
    """The dart that was drawn after this one before the present wave, or NONE. A corner that could still
    become a crossing leads nowhere. A dart without its last bit is the fact that its link is drawn."""
    facts, now = board.facts, board.state[0].now
    ahead, left, right = board.darts[dart].onward
    if facts[ahead & ~1].when < now:
        return int(ahead)
    turns_left = facts[left & ~1].when < now
    if turns_left == (facts[right & ~1].when < now):
        return NONE
    taken, other = (left, right) if turns_left else (right, left)
    if board.state[0].may_cross and min(facts[ahead | 1].when, facts[other | 1].when) >= now:
        return NONE
    return int(taken)


@inner
def _is_closed(board: Board, start: int) -> bool:
    dart = onward(board, start)
    while dart != NONE and dart != start:
        dart = onward(board, dart)
    return dart == start


@inner
def closed_by(board: Board, first: int, last: int) -> int:
    """A dart of a loop that a stretch of the trail has closed, or NONE."""
    state = board.state[0]
    for index in range(first, last):
        fact = int(board.trail[index])
        if fact >= 2 * state.link_count:
            continue
        if not fact & 1:
            if _is_closed(board, fact):
                return fact
        elif state.may_cross:  # a corner at either end may have lost its chance to be a crossing
            for dart in (fact - 1, fact):
                ahead = board.darts[dart].onward[0]
                if board.facts[ahead & ~1].when < state.now and _is_closed(board, ahead):
                    return int(ahead)
    return NONE


@inner
def mark_strand(board: Board, start: int) -> int:
    """Mark a closed strand's links for a new job, and give its number."""
    job, dart = new_job(board), start
    while True:
        board.facts[dart & ~1].on_strand = job
        dart = onward(board, dart)
        if dart == start:
            return job


@inner
def drawn_outside(board: Board, strand: int) -> int:
    """The earliest fact that draws a link off a marked strand, or NONE."""
    state = board.state[0]
    for index in range(state.known):
        fact = int(board.trail[index])
        record = board.facts[fact]
        if fact < 2 * state.link_count and not fact & 1 and record.on_strand != strand:
            return fact if record.when < state.now else NONE
    return NONE


@inner
def _slots_on(board: Board, table: Record, strand: int) -> int:
    on = 0
    for slot in range(table.link_count):
        on |= (board.facts[2 * table.variables[slot]].on_strand == strand) << slot
    return on


@inner
def unmet(board: Board, strand: int) -> int:
    """A table that a marked strand does not meet as the whole loop, or NONE."""
    state = board.state[0]
    for number in range(state.first_joint):
        table = board.tables[number]
        if table.is_active:
            on, size = _slots_on(board, table, strand), table.size if state.shades else table.link_count
            for slot in range(table.link_count, size):  # a cell that the strand misses is shaded
                on |= (
                    _slots_on(board, board.tables[table.variables[slot] - state.link_count], strand) == 0
                ) << slot
            if read(board, table, on, ((1 << size) - 1) ^ on)[0] < 0:
                return number
    return NONE


@inner
def follow(board: Board, first: int, waves: int) -> int:
    """Spread the facts since `first`, for at most so many waves, and say how that ends."""
    for _ in range(waves):
        last = board.state[0].known
        if not wave(board, first, last):
            return FAILS
        dart = closed_by(board, first, last)
        if dart != NONE:
            strand = mark_strand(board, dart)
            return SOLVES if drawn_outside(board, strand) == NONE and unmet(board, strand) == NONE else FAILS
        if last == board.state[0].known:
            return RESTS
        first = last
    return RUNS_ON
