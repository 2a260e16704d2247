"""What-ifs and splits of at most so many moves. Each one that is found becomes a lemma.

The answer is known, so only a false supposition is tried as a what-if, and only a true fact as a conclusion.
"""

from loopdeck.deduce.quick.compiled.board import (
    MOST_CASES,
    MOST_CONCLUSIONS,
    NONE,
    SUPPOSED,
    Board,
    Record,
    bit_count,
    inner,
    new_job,
)
from loopdeck.deduce.quick.compiled.lemmas import begin_lemma, cite, cite_clues, end_lemma
from loopdeck.deduce.quick.compiled.loops import FAILS, RESTS, follow
from loopdeck.deduce.quick.compiled.moves import TOO_MANY, proof, refutation
from loopdeck.deduce.quick.compiled.tables import fact_at, forget, is_known, is_open, learn, learn_all, read

_WAVES_PER_MOVE = 4  # a corridor is one move, but takes a wave for each cell
_TRIED_CONCLUSIONS = 6


@inner
def what_if(board: Board, most: int) -> bool:
    """Whether it finds one. Each search goes on from where the last one ended."""
    state, job, start = board.state[0], new_job(board), board.state[0].known
    marks = state.link_count + state.shades * state.cell_count
    for _ in range(marks):
        state.next_link = (state.next_link + 1) % marks
        fact = 2 * state.next_link + board.facts[2 * state.next_link].is_true
        if not is_open(board, fact) or board.facts[fact].harmless == job:
            continue
        state.now += 1
        learn(board, fact, SUPPOSED)
        ending = follow(board, start, _WAVES_PER_MOVE * most)
        found = ending == FAILS and refutation(board, most) <= most
        if found:
            state.conclusions[0] = fact ^ 1
            lemma = begin_lemma(board, state.conclusions[:1])
            found = end_lemma(board, lemma, refutation(board, most) <= most)
        elif ending == RESTS:  # all that follows from a harmless fact is harmless
            for index in range(start, state.known):
                board.facts[board.trail[index]].harmless = job
        forget(board, start)
        if found:
            return True
    return False


@inner
def _suppose(board: Board, table: Record, case: int, most: int) -> int:
    """Follow a case of a split. Gives the moves in which it fails, or TOO_MANY."""
    state, start = board.state[0], board.state[0].known
    state.now += 1
    learn_all(board, table, state.cases[case, 0], state.cases[case, 1], SUPPOSED)
    return refutation(board, most) if follow(board, start, _WAVES_PER_MOVE * most) == FAILS else TOO_MANY


@inner
def _length(board: Board, table: Record, cases: int, fact: int, most: int) -> int:
    """The moves that it takes for every case to fail or to give a fact."""
    start, length = board.state[0].known, 0
    for case in range(cases):
        if length <= most:
            failing = _suppose(board, table, case, most)
            length += min(failing, proof(board, fact, most))
            forget(board, start)
    return length


@inner
def _conclusions(board: Board, table: Record, cases: int, most: int) -> int:
    """List the links that the true case settles, and that each other one settles too unless it fails."""
    state, start, count = board.state[0], board.state[0].known, 0
    for case in range(cases):
        fails = _suppose(board, table, case, most) <= most
        if not case:
            for index in range(start, state.known):
                if board.trail[index] < 2 * state.link_count and count < MOST_CONCLUSIONS:
                    state.conclusions[count] = board.trail[index]
                    count += 1
        elif not fails:
            earlier, count = count, 0
            for index in range(earlier):
                state.conclusions[count] = state.conclusions[index]
                count += is_known(board, state.conclusions[index])
        forget(board, start)
        if not count:
            break
    return count


@inner
def _add_case(board: Board, table: Record, count: int, on: int, off: int) -> int:
    """Gives the new number of cases. The true one is kept first."""
    cases, place = board.state[0].cases, 0
    if count < MOST_CASES:
        for slot in range(table.link_count):
            if (on | off) >> slot & 1 and not board.facts[fact_at(table, slot, off)].is_true:
                place = count
        cases[count, 0], cases[count, 1] = cases[0, 0], cases[0, 1]
        cases[place, 0], cases[place, 1] = on, off
    return count + 1


@inner
def _cases(board: Board, table: Record, is_cell: bool) -> int:
    """List the ways on from a loose end, or the ways that are left for a clue, and count them."""
    on, off = table.on, table.off
    count = 0
    if is_cell:
        for slot in range(table.link_count if bit_count(on & ((1 << table.link_count) - 1)) == 1 else 0):
            if not (on | off) >> slot & 1:
                count = _add_case(board, table, count, 1 << slot, 0)
        return count
    pair = board.tables[table.partner]
    is_paired = table.partner != NONE and pair.is_active
    for index in range(table.first_way, table.first_way + table.way_count):
        way = board.ways[index]
        if way.on & off or way.off & on:
            continue
        if not is_paired or read(board, pair, on | way.on, off | way.off)[0] >= 0:
            count = _add_case(board, table, count, way.on, way.off)
    return count


@inner
def _cite_cases(board: Board, table: Record) -> None:
    """Why there is no other case."""
    on, off = table.on, table.off
    for slot in range(table.size):
        if (on | off) >> slot & 1:
            cite(board, fact_at(table, slot, off))
    is_paired = table.partner != NONE and board.tables[table.partner].is_active
    cite_clues(board, board.tables[table.partner] if is_paired else table)


@inner
def split(board: Board, most: int) -> bool:
    """Whether it finds one."""
    state = board.state[0]
    for number in range(state.first_joint):
        table = board.tables[number]
        cases = _cases(board, table, number < state.cell_count) if table.is_split and table.is_active else 0
        if not 1 < cases <= MOST_CASES:
            continue
        for index in range(min(_conclusions(board, table, cases, most), _TRIED_CONCLUSIONS)):
            fact = state.conclusions[index]
            if _length(board, table, cases, fact, most) <= most:
                lemma = begin_lemma(board, state.conclusions[index : index + 1])
                _cite_cases(board, table)
                if end_lemma(board, lemma, _length(board, table, cases, fact, most) <= most):
                    return True
    return False
