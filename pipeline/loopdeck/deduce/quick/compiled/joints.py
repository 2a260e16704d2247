"""A joint is the table of a few touching clues: their ways together, and the rule of the cells round them."""

from loopdeck.deduce.quick.compiled.board import (
    MOST_CASES,
    MOST_VARIABLES,
    NONE,
    Board,
    Record,
    bit_count,
    inner,
    new_job,
)
from loopdeck.deduce.quick.compiled.loops import unmet
from loopdeck.deduce.quick.compiled.tables import learn_all, narrow, read, show


@inner
def _take_links(board: Board, joint: Record, table: Record) -> None:
    for variable in table.variables[: table.link_count]:
        link = board.facts[2 * variable]
        if link.in_joint != joint.job:
            if joint.size == MOST_VARIABLES:
                raise ValueError("a pattern covers too many links")
            link.in_joint, link.slot = joint.job, joint.size
            joint.variables[joint.size] = variable
            joint.size += 1


@inner
def _moved(board: Board, joint: Record, table: Record, links: int) -> int:
    """Some of a table's links, as a joint numbers them. Those that it lacks are left out."""
    moved = 0
    for index in range(table.link_count):
        link = board.facts[2 * table.variables[index]]
        moved |= (links >> index & (link.in_joint == joint.job)) << link.slot
    return moved


@inner
def _take_cells(board: Board, joint: Record) -> None:
    """Count at each cell that has two of the clues' links or more."""
    joint.own = (1 << joint.size) - 1
    for slot in range(joint.size):
        for end in range(2):
            cell = board.tables[board.darts[2 * joint.variables[slot] + end].cell]
            links = _moved(board, joint, cell, -1) & joint.own
            if links >> slot > 1 and not links & ((1 << slot) - 1):  # once, at its first link
                _take_links(board, joint, cell)
                count = board.counts[joint.first_count + joint.count_count]
                count.links, count.allowed = _moved(board, joint, cell, -1), cell.allowed
                joint.count_count += 1


@inner
def _multiply(board: Board, joint: Record, table: Record) -> None:
    """Pair each of a joint's ways with each of a table's that fits it."""
    ways = board.ways
    end = old_end = joint.first_way + joint.way_count
    for index in range(table.first_way, table.first_way + table.way_count):
        own_on = _moved(board, joint, table, ways[index].on)
        own_off = _moved(board, joint, table, ways[index].off)
        for old in range(joint.first_way, old_end):
            on, off = ways[old].on | own_on, ways[old].off | own_off
            if not on & off and narrow(board, joint, on, off)[0] >= 0:
                ways[end].on, ways[end].off = on, off
                end += 1
    joint.way_count = end - old_end
    for index in range(joint.way_count):
        way, new = ways[joint.first_way + index], ways[old_end + index]
        way.on = way.agrees_on = way.last_on = new.on
        way.off = way.agrees_off = way.last_off = new.off


@inner
def _drop_ring(board: Board, joint: Record) -> None:
    """Set aside a way that is a whole loop by itself."""
    last = joint.first_way + joint.way_count - 1
    for index in range(joint.first_way, last + 1):
        on, passed = board.ways[index].on, 0
        for number in range(joint.first_count, joint.first_count + joint.count_count):
            passed += bit_count(board.counts[number].links & on) == 2
        if on and passed == bit_count(on):
            joint.ring, board.ways[index] = on, board.ways[last]
            joint.way_count -= 1
            return


@inner
def _take_clues(board: Board, joint: Record) -> None:
    joint.job, joint.size = new_job(board), 0
    for clue in joint.clues:
        if board.facts[clue].table:
            _take_links(board, joint, board.tables[board.facts[clue].table])


@inner
def lay_out(board: Board, joint: Record) -> None:
    """Give a joint its links and counts. Its ways wait until it is read, as most joints never are."""
    _take_clues(board, joint)
    _take_cells(board, joint)
    joint.link_count = joint.size


@inner
def _make_ways(board: Board, joint: Record) -> None:
    state = board.state[0]
    _take_clues(board, joint)  # to number its own links again
    joint.first_way, joint.way_count = state.ways_end, 1
    board.ways[joint.first_way].on = board.ways[joint.first_way].off = 0
    for clue in joint.clues:
        if board.facts[clue].table:
            _multiply(board, joint, board.tables[board.facts[clue].table])
    _drop_ring(board, joint)
    joint.size = joint.link_count
    state.ways_end += joint.way_count


@inner
def _ring_fails(board: Board, joint: Record) -> bool:
    """On a board with hardly a clue, the ring may be the answer."""
    strand = new_job(board)
    for slot in range(joint.size):
        if joint.ring >> slot & 1:
            board.facts[2 * joint.variables[slot]].on_strand = strand
    return unmet(board, strand) != NONE


@inner
def _has_too_many_ways(board: Board, joint: Record) -> bool:
    on, off, live = joint.on & joint.sees_on, joint.off & joint.sees_off, 0
    for index in range(joint.first_way, joint.first_way + joint.way_count):
        way = board.ways[index]
        live += (
            not (way.on & off or way.off & on) and narrow(board, joint, on | way.on, off | way.off)[0] >= 0
        )
    return live > MOST_CASES


@inner
def _joints_of(board: Board, fact: int) -> range:
    return range(board.starts[fact | 1], board.starts[(fact | 1) + 1])


@inner
def read_joints(board: Board) -> None:
    """Those that watch a fact which is new since they were last read."""
    state = board.state[0]
    first, state.joints_seen = state.joints_seen, state.known
    job = new_job(board)
    state.now += 1
    for index in range(first, state.joints_seen):
        fact = board.trail[index]
        show(board, _joints_of(board, fact), fact)
    for index in range(first, state.joints_seen):
        fact = board.trail[index]
        for place in _joints_of(board, fact):
            watcher = board.watchers[place]
            joint = board.tables[watcher.table]
            known = joint.on | joint.off
            # Once its own links are settled, the cells say all that it could.
            if joint.is_active and joint.job != job and joint.own & ~known:
                if not joint.first_way:
                    _make_ways(board, joint)
                joint.job = job
                on, off = read(board, joint, joint.on & joint.sees_on, joint.off & joint.sees_off)
                if not (on | off) & ~known or (joint.shows_ways and _has_too_many_ways(board, joint)):
                    continue
                if not joint.ring or _ring_fails(board, joint):
                    learn_all(board, joint, on, off, NONE)
