"""A joint is the table of a few touching clues: their ways together, and the rule of the cells round them."""

from loopdeck.deduce.quick.compiled.board import NONE, Board, Record, bit_count, inner, new_job
from loopdeck.deduce.quick.compiled.loops import unmet
from loopdeck.deduce.quick.compiled.tables import learn_all, narrow, read, seen


@inner
def _slot(joint: Record, variable: int) -> int:
    """Where a joint has a link, or its size if it has not."""
    slot = 0
    while slot < joint.size and joint.variables[slot] != variable:
        slot += 1
    return slot


@inner
def _take_links(joint: Record, table: Record) -> None:
    for index in range(table.link_count):
        if _slot(joint, table.variables[index]) == joint.size:
            joint.variables[joint.size] = table.variables[index]
            joint.size += 1


@inner
def _moved(joint: Record, table: Record, links: int) -> int:
    """Some of a table's links, as a joint numbers them. Those that it lacks are left out."""
    moved = 0
    for index in range(table.link_count):
        if links >> index & 1:
            moved |= 1 << _slot(joint, table.variables[index])
    return moved & ((1 << joint.size) - 1)


@inner
def _take_cells(board: Board, joint: Record) -> None:
    """Count at each cell that has two of the clues' links or more."""
    own = joint.size
    for slot in range(own):
        for end in range(2):
            cell = board.tables[board.darts[2 * joint.variables[slot] + end].cell]
            links = _moved(joint, cell, -1) & ((1 << own) - 1)
            if links >> slot > 1 and not links & ((1 << slot) - 1):  # once, at its first link
                _take_links(joint, cell)
                count = board.counts[joint.first_count + joint.count_count]
                count.links, count.allowed = _moved(joint, cell, -1), cell.allowed
                joint.count_count += 1


@inner
def _multiply(board: Board, joint: Record, table: Record) -> bool:
    """Pair each of a joint's ways with each of a table's that fits it. False if there is no room."""
    ways, old_end = board.ways, joint.first_way + joint.way_count
    if old_end + joint.way_count * table.way_count >= len(ways):
        return False
    end = old_end
    for index in range(table.first_way, table.first_way + table.way_count):
        own_on, own_off = _moved(joint, table, ways[index].on), _moved(joint, table, ways[index].off)
        for old in range(joint.first_way, old_end):
            on, off = ways[old].on | own_on, ways[old].off | own_off
            if not on & off and narrow(board.counts, joint, on, off)[0] >= 0:
                ways[end].on, ways[end].off = on, off
                end += 1
    joint.way_count = end - old_end
    for index in range(joint.way_count):
        way, new = ways[joint.first_way + index], ways[old_end + index]
        way.on, way.off, way.agrees_on, way.agrees_off = new.on, new.off, new.on, new.off
    return True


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
def make_joint(board: Board, number: int, parts: Record) -> bool:
    """Fill in a joint from the tables of its clues. False if there is no room for its ways."""
    joint, before = board.tables[number], board.tables[number - 1]
    joint.first_way = before.first_way + before.way_count
    joint.first_count = before.first_count + before.count_count
    for index in range(len(parts)):
        joint.clues[index] = board.state[0].always
        if parts[index] != NONE:
            joint.clues[index] = board.tables[parts[index]].clues[0]
            _take_links(joint, board.tables[parts[index]])
    _take_cells(board, joint)
    joint.link_count, joint.way_count = joint.size, 1
    board.ways[joint.first_way].on = board.ways[joint.first_way].off = 0
    for part in parts:
        if part != NONE and not _multiply(board, joint, board.tables[part]):
            return False
    _drop_ring(board, joint)
    return True


@inner
def _ring_fails(board: Board, joint: Record) -> bool:
    """On a board with hardly a clue, the ring may be the answer."""
    strand = new_job(board)
    for slot in range(joint.size):
        if joint.ring >> slot & 1:
            board.facts[2 * joint.variables[slot]].on_strand = strand
    return unmet(board, strand) != NONE


@inner
def read_joints(board: Board) -> None:
    """Those that watch a fact which is new since they were last read."""
    state = board.state[0]
    first, state.joints_seen = state.joints_seen, state.known
    state.now += 1
    for index in range(first, state.joints_seen):
        watchers = board.trail[index] | 1
        for place in range(board.watch[watchers], board.watch[watchers + 1]):
            joint = board.tables[board.watch[place]]
            if joint.is_active and joint.when != state.now:
                joint.when = state.now
                on, off = seen(board, joint, state.now)
                free = ((1 << joint.size) - 1) & ~(on | off)
                if free:
                    on, off = read(board.ways, board.counts, joint, on & joint.sees_on, off & joint.sees_off)
                    if (on | off) & free and (not joint.ring or _ring_fails(board, joint)):
                        learn_all(board, joint, on, off, NONE)
