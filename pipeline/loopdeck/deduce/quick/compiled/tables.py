"""Reading a table, and spreading facts through the tables in waves."""

from loopdeck.deduce.quick.compiled.board import NEVER, NONE, Board, Record, bit_count, inner, new_job


@inner
def is_known(board: Board, fact: int) -> bool:
    return bool(board.facts[fact].when != NEVER)


@inner
def is_open(board: Board, fact: int) -> bool:
    return not is_known(board, fact) and not is_known(board, fact ^ 1)


@inner
def learn(board: Board, fact: int, giver: int) -> None:
    """Where two tables disagree, the first has its way, and the second breaks in the next wave."""
    if is_open(board, fact):
        state, record = board.state[0], board.facts[fact]
        record.when, record.giver, record.is_free = state.now, giver, False
        board.trail[state.known] = fact
        state.known += 1


@inner
def lowest(slots: int) -> int:
    return bit_count((slots & -slots) - 1)


@inner
def fact_at(table: Record, slot: int, off: int) -> int:
    return int(2 * table.variables[slot] + (off >> slot & 1))


@inner
def learn_all(board: Board, table: Record, on: int, off: int, giver: int) -> None:
    slots = on | off
    while slots:
        learn(board, fact_at(table, lowest(slots), off), giver)
        slots &= slots - 1


@inner
def watchers_of(board: Board, fact: int) -> range:
    """The places in `watchers` of the tables that watch a fact, without the joints."""
    return range(board.starts[fact & ~1], board.starts[fact | 1])


@inner
def forget(board: Board, keep: int) -> None:
    """Go back to the first `keep` facts."""
    for index in range(keep, board.state[0].known):
        fact = board.trail[index]
        board.facts[fact].when = NEVER
        for place in watchers_of(board, fact):
            watcher = board.watchers[place]
            table = board.tables[watcher.table]
            table.on &= ~watcher.bit
            table.off &= ~watcher.bit
    board.state[0].known = keep


@inner
def seen(board: Board, table: Record, before: int) -> tuple[int, int]:
    """A table's variables that were known to be on, and off, before a wave."""
    on = off = 0
    for slot in range(table.size):
        fact = 2 * table.variables[slot]
        on |= (board.facts[fact].when < before) << slot
        off |= (board.facts[fact + 1].when < before) << slot
    return on, off


@inner
def narrow(board: Board, table: Record, on: int, off: int) -> tuple[int, int]:
    """What a table's counts force, or -1 twice if one of them cannot be met."""
    more_on = more_off = 0
    for index in range(table.first_count, table.first_count + table.count_count):
        count = board.counts[index]
        free = count.links & ~(on | off)
        every = 1 << bit_count(free)
        possible = count.allowed >> bit_count(count.links & on) & (2 * every - 1)
        if not possible:
            return -1, -1
        if possible == every:
            more_on |= free
        elif possible == 1:
            more_off |= free
    return more_on, more_off


@inner
def read(board: Board, table: Record, on: int, off: int) -> tuple[int, int]:
    """The further variables that a table forces on and off, or -1 twice if it has no way left."""
    shared_on, shared_off, live, last = ~on, ~off, 0, 0
    for index in range(table.first_way, table.first_way + table.way_count):
        way = board.ways[index]
        if way.on & off or way.off & on:
            continue
        more_on, more_off = narrow(board, table, on | way.on, off | way.off)
        if more_on < 0:
            continue
        shared_on &= way.agrees_on | more_on
        shared_off &= way.agrees_off | more_off
        live, last = live + 1, index
        if live > 1 and not shared_on | shared_off:
            return 0, 0
    if live == 1:
        return shared_on | board.ways[last].last_on & ~on, shared_off | board.ways[last].last_off & ~off
    return (shared_on, shared_off) if live else (-1, -1)


@inner
def show(board: Board, places: range, fact: int) -> None:
    for place in places:
        watcher = board.watchers[place]
        if fact & 1:
            board.tables[watcher.table].off |= watcher.bit
        else:
            board.tables[watcher.table].on |= watcher.bit


@inner
def wave(board: Board, first: int, last: int) -> bool:
    """Read the tables that watch a stretch of the trail. False if one of them breaks."""
    job = new_job(board)
    board.state[0].now += 1
    for index in range(first, last):
        fact = board.trail[index]
        show(board, watchers_of(board, fact), fact)
    for index in range(first, last):
        fact = board.trail[index]
        for place in watchers_of(board, fact):
            watcher = board.watchers[place]
            table = board.tables[watcher.table]
            if table.is_active and table.job != job and watcher.table != board.facts[fact].giver:
                table.job = job
                on, off = read(board, table, table.on, table.off)
                if on < 0:
                    return False
                if on | off:
                    learn_all(board, table, on, off, watcher.table)
    return True


@inner
def spread(board: Board, first: int) -> None:
    """Go on from the facts since `first` until the tables rest. The facts must be true of some loop."""
    while first < board.state[0].known:
        last = board.state[0].known
        wave(board, first, last)
        first = last


@inner
def has_clues(board: Board, table: Record) -> bool:
    has_all = True
    for clue in table.clues:
        has_all &= board.facts[clue].is_true
    return has_all


@inner
def restart(board: Board) -> None:
    """Go back to an empty board, with the clues that the puzzle now has."""
    state = board.state[0]
    for index in range(state.known):
        fact = board.trail[index]
        board.facts[fact].when = NEVER
    state.known = state.joints_seen = 0
    for place in range(board.starts[state.always - 1], board.starts[-1]):  # each table watches one clue
        watcher = board.watchers[place]
        table = board.tables[watcher.table]
        table.on = table.off = 0
        table.is_active = has_clues(board, table)
    for fact in range(state.always, len(board.facts)):
        if board.facts[fact].is_true:
            learn(board, fact, NONE)
    spread(board, 0)
