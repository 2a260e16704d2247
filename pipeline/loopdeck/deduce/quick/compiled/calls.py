"""What Python asks of one board."""

from loopdeck.deduce.quick.compiled.arguments import split, what_if
from loopdeck.deduce.quick.compiled.board import (
    CONNECTED,
    DRAWS,
    EARLY,
    EVEN,
    FINISHED,
    MOST_CLUES,
    NONE,
    RULES_OUT,
    SHOWS_WAYS,
    Board,
    Record,
    inner,
)
from loopdeck.deduce.quick.compiled.closure import read_closures
from loopdeck.deduce.quick.compiled.cuts import read_connections, read_even_cuts
from loopdeck.deduce.quick.compiled.joints import lay_out, read_joints
from loopdeck.deduce.quick.compiled.lemmas import begin_lemma, cite, end_lemma, recall
from loopdeck.deduce.quick.compiled.moves import note_what_is_free
from loopdeck.deduce.quick.compiled.rivals import has_rival
from loopdeck.deduce.quick.compiled.tables import has_clues, is_known, learn, restart, spread

#: Where `reach` begins: on an empty board, where it last stalled, or there with one more fact of its goal.
AFRESH, GO_ON, TOLD = range(3)
#: How far it gets.
REACHED, RIVAL, STALLED = range(3)


@inner
def _list_for(board: Board, number: int, slot: int) -> int:
    """After its variables, a table watches its first clue, which wakes it on an empty board."""
    table = board.tables[number]
    fact = 2 * table.variables[slot] if slot < table.size else table.clues[0] & ~1
    return int(fact + (number >= board.state[0].first_joint))


@inner
def _place(board: Board, number: int, source: Record) -> None:
    """Give a table its clues and its place in the arrays."""
    table, before = board.tables[number], board.tables[number - 1]
    table.first_count = before.first_count + before.count_count
    table.sees_on, table.sees_off = -1 if source[0] & DRAWS else 0, -1 if source[0] & RULES_OUT else 0
    table.shows_ways = source[0] & SHOWS_WAYS != 0
    for index in range(MOST_CLUES):
        table.clues[index] = source[1 + index]
    if number >= board.state[0].first_joint:
        lay_out(board, table)
        return
    table.first_way = board.state[0].ways_end
    board.state[0].ways_end += table.way_count
    if table.clues[1] == board.state[0].always:
        board.facts[table.clues[0]].table = number
    else:
        for clue in table.clues[:2]:
            board.tables[board.facts[clue].table].partner = number


@inner
def wire(board: Board, sources: Record) -> None:
    """Finish the tables, and list what watches each variable.
    For each table after the cells, `sources` has the marks that it reads, and then its clues."""
    state = board.state[0]
    state.known = state.ways_end = 0
    for cell in board.tables[: state.cell_count]:
        cell.first_way = state.ways_end
        state.ways_end += cell.way_count
        for index in range(MOST_CLUES):
            cell.clues[index] = state.always
    for index in range(len(board.tables) - state.cell_count):
        _place(board, state.cell_count + index, sources[index * (1 + MOST_CLUES) :])
    # Count the length of each list, add those up to find its end, and then fill it from there.
    for number in range(len(board.tables)):
        for slot in range(board.tables[number].size + 1):
            board.starts[_list_for(board, number, slot)] += 1
    for index in range(1, len(board.starts)):
        board.starts[index] += board.starts[index - 1]
    for number in range(len(board.tables) - 1, -1, -1):
        size = board.tables[number].size
        for slot in range(size + 1):
            index = _list_for(board, number, slot)
            board.starts[index] -= 1
            watcher = board.watchers[board.starts[index]]
            watcher.table, watcher.bit = number, 1 << slot if slot < size else 0


@inner
def prune(board: Board) -> None:
    """Take the tables of the clues that are gone off the lists of watchers."""
    for table in board.tables:
        table.is_active = has_clues(board, table)
    first = end = 0
    for index in range(1, len(board.starts)):
        for place in range(first, board.starts[index]):
            watcher = board.watchers[place]
            if board.tables[watcher.table].is_active:
                board.watchers[end] = watcher
                end += 1
        first, board.starts[index] = board.starts[index], end


@inner
def remember(board: Board, facts: Record, needs: Record) -> None:
    lemma = begin_lemma(board, facts)
    for fact in needs:
        cite(board, fact)
    end_lemma(board, lemma, True)


@inner
def _next_unknown(board: Board, goal: Record) -> int:
    for fact in goal:
        if not is_known(board, fact):
            return int(fact)
    return NONE


@inner
def reach(board: Board, goal: Record, start: int, seeks_rival: bool, what_ifs: int, splits: int) -> int:
    """Go on until the `goal` facts are known, with arguments of up to so many moves, cheapest means first."""
    state = board.state[0]
    if start == AFRESH:
        restart(board)
    while _next_unknown(board, goal) != NONE:
        first = state.known
        if start == TOLD:
            state.now += 1
            learn(board, _next_unknown(board, goal), NONE)
            start = GO_ON
        recall(board)
        if first == state.known:
            read_joints(board)
        if first == state.known and state.uses & (FINISHED | EARLY):
            read_closures(board)
        if first == state.known and state.uses & EVEN:
            read_even_cuts(board)
        if first == state.known and state.uses & CONNECTED:
            read_connections(board)
        if first < state.known:
            spread(board, first)
            continue
        if seeks_rival and has_rival(board, goal):
            return RIVAL
        seeks_rival = False
        if what_ifs or splits:
            note_what_is_free(board)
        if not (what_ifs and what_if(board, what_ifs)) and not (splits and split(board, splits)):
            return STALLED
    return REACHED
