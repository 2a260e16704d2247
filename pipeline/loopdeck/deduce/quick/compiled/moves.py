"""Counting the moves of a case, by walking back from its end to what a player can see.

It estimates what the careful solve would count, from the first proof that is short enough.
"""

from loopdeck.deduce.quick.compiled.board import (
    DRAWS,
    NONE,
    RULES_OUT,
    SUPPOSED,
    Board,
    Record,
    bit_count,
    inner,
    new_job,
)
from loopdeck.deduce.quick.compiled.lemmas import cite, cite_clues
from loopdeck.deduce.quick.compiled.loops import closed_by, drawn_outside, mark_strand, onward, unmet
from loopdeck.deduce.quick.compiled.tables import fact_at, is_known, read, seen, watchers_of

TOO_MANY = 1 << 40
_MOST_MIXED = 2  # cells in a corridor that both draws and rules out


@inner
def _new_proof(board: Board) -> None:
    board.state[0].proof, board.state[0].pending = new_job(board), 0


@inner
def _need(board: Board, fact: int, user: int) -> None:
    state, record = board.state[0], board.facts[fact]
    if record.is_free:
        cite(board, fact)
    elif record.giver != SUPPOSED:
        state.pending += record.wanted != state.proof
        record.wanted, record.user = state.proof, user


@inner
def _costs_nothing(record: Record) -> bool:
    return bool(record.is_free or record.giver == SUPPOSED)


@inner
def _dearest(board: Board, table: Record, slots: int, off: int) -> int:
    """Of some known variables, the one that would take most moves to prove; or NONE. A proof tries to leave
    that one out first. A fact from a later wave takes more, and one that is wanted anyway takes few."""
    # Free facts are weighed only for a lemma, which applies more often the less it needs.
    best, most = NONE, -1 if board.state[0].lemma else 0
    for slot in range(table.size):
        if slots >> slot & 1:
            record = board.facts[fact_at(table, slot, off)]
            cost = 1 if record.wanted == board.state[0].proof else 1 + record.when
            if _costs_nothing(record):
                cost = 0
            if cost > most:
                best, most = slot, cost
    return best


@inner
def _lean(board: Board, table: Record, before: int, gives_on: int, gives_off: int, user: int) -> int:
    """Need what a table leans on to give some facts. Gives those of its variables that cost moves."""
    on, off = seen(board, table, before)
    untried, dear = on | off, 0
    while True:
        slot = _dearest(board, table, untried, off)
        if slot == NONE:
            break
        bit = 1 << slot
        untried ^= bit
        more_on, more_off = read(board, table, on & ~bit, off & ~bit)
        if more_on & gives_on == gives_on and more_off & gives_off == gives_off:
            on, off = on & ~bit, off & ~bit
        elif not _costs_nothing(board.facts[fact_at(table, slot, off)]):
            dear |= bit
    for slot in range(table.size):
        if (on | off) >> slot & 1:
            _need(board, fact_at(table, slot, off), user)
    cite_clues(board, table)
    return dear


@inner
def _giver(board: Board, fact: int) -> tuple[int, int, int]:
    """Of the tables that give a fact, the one that gives most of what is wanted, and that part of it."""
    best, best_on, best_off, when = NONE, 0, 0, board.facts[fact].when
    for place in watchers_of(board, fact):
        watcher = board.watchers[place]
        table = board.tables[watcher.table]
        if not table.is_active:
            continue
        on, off = seen(board, table, when)
        on, off = read(board, table, on, off)
        wanted, gives_it = 0, False
        for slot in range(table.size if on >= 0 else 0):
            given = fact_at(table, slot, off)
            if (on | off) >> slot & 1 and board.facts[given].wanted == board.state[0].proof:
                wanted |= 1 << slot
                gives_it |= given == fact
        if gives_it and bit_count(wanted) > bit_count(best_on | best_off):
            best, best_on, best_off = watcher.table, on & wanted, off & wanted
    return best, best_on, best_off


@inner
def _lengthens(board: Board, fact: int, cell: Record, marks: int) -> bool:
    """Whether a move by the cell rule is free, because it only makes a corridor longer.

    A player follows a line through several cells as one move. The walk goes backwards, so the corridor is
    that of the move which uses this `fact`, and this move becomes its new start.
    """
    move = board.facts[fact]
    move.corridor_length, move.corridor_marks = 1, marks
    if move.user == NONE or not board.facts[move.user].corridor_length:
        return False
    then = board.facts[move.user]
    length, marks = 1 + then.corridor_length, marks | then.corridor_marks
    if marks == DRAWS | RULES_OUT and (cell.allowed & 1 or length > _MOST_MIXED):
        return False
    move.corridor_length, move.corridor_marks, then.corridor_length = length, marks, 0
    return True


@inner
def _walk_back(board: Board, most: int) -> int:
    """The moves that give all that is needed, or TOO_MANY."""
    state, moves, index = board.state[0], 0, board.state[0].known
    while state.pending and moves <= most:
        index -= 1
        fact = board.trail[index]
        if board.facts[fact].wanted != state.proof:
            continue
        number, on, off = _giver(board, fact)
        table = board.tables[number]
        for slot in range(table.size):
            if (on | off) >> slot & 1:
                board.facts[fact_at(table, slot, off)].wanted = 0
                state.pending -= 1
        dear = _lean(board, table, board.facts[fact].when, on, off, fact)
        board.facts[fact].corridor_length = 0
        is_plain_cell = number < state.cell_count and not (on | off | dear) >> table.link_count
        marks = (DRAWS if on else 0) | (RULES_OUT if off else 0)
        if not (is_plain_cell and _lengthens(board, fact, table, marks)):
            moves += 1
    return moves if moves <= most else TOO_MANY


@inner
def proof(board: Board, fact: int, most: int) -> int:
    """The moves that give a fact, or TOO_MANY."""
    if not is_known(board, fact):
        return TOO_MANY
    _new_proof(board)
    _need(board, fact, NONE)
    return _walk_back(board, most)


@inner
def _need_strand(board: Board, start: int) -> None:
    """Its links, and at each corner whatever keeps it from being a crossing."""
    facts, dart = board.facts, start
    while True:
        _need(board, dart & ~1, NONE)
        ahead, left, right = board.darts[dart].onward
        dart = onward(board, dart)
        if board.state[0].may_cross and dart != ahead:
            stop, other = ahead | 1, (right if dart == left else left) | 1
            _need(board, stop if facts[stop].when <= facts[other].when else other, NONE)
        if dart == start:
            return


@inner
def _need_too_soon(board: Board, dart: int) -> bool:
    """Need the reasons why a closed strand is not the answer, if it is not."""
    strand = mark_strand(board, dart)
    outside, broken = drawn_outside(board, strand), NONE
    if outside == NONE or not board.facts[outside].is_free:
        broken = unmet(board, strand)
    if broken != NONE:
        cite_clues(board, board.tables[broken])
    elif outside != NONE:
        _need(board, outside, NONE)
    else:
        return False
    _need_strand(board, dart)
    return True


@inner
def refutation(board: Board, most: int) -> int:
    """The moves from a supposition that has failed to its contradiction, or TOO_MANY."""
    state, best = board.state[0], TOO_MANY
    last = state.known
    while board.facts[board.trail[last - 1]].when == state.now:
        last -= 1
    first = last
    while first and board.facts[board.trail[first - 1]].when == state.now - 1:
        first -= 1
    dart = closed_by(board, first, last)
    _new_proof(board)
    if dart != NONE and _need_too_soon(board, dart):
        best = 1 + _walk_back(board, most - 1)
    job = new_job(board)
    for index in range(first, last):
        fact = board.trail[index]
        for place in watchers_of(board, fact):
            watcher = board.watchers[place]
            table = board.tables[watcher.table]
            if table.is_active and table.job != job:
                table.job = job
                if read(board, table, table.on, table.off)[0] < 0:
                    _new_proof(board)
                    _lean(board, table, state.now, -1, -1, NONE)
                    best = min(best, 1 + _walk_back(board, min(most, best - 1) - 1))
    return best


@inner
def note_what_is_free(board: Board) -> None:
    """All that is known, but for the turns that only clues imply."""
    state = board.state[0]
    for index in range(state.known):
        fact = board.trail[index]
        board.facts[fact].is_free = True
        if 2 * state.link_count <= fact < state.always - 1 and not state.shades:
            cell = board.tables[(fact >> 1) - state.link_count]
            links = (1 << cell.link_count) - 1
            on, off = read(board, cell, cell.on & links, cell.off & links)
            board.facts[fact].is_free = (on | off) >> cell.link_count != 0
