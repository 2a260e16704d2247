"""The loop rule over a region's border: the loop leaves as often as it enters, and it stays connected.

Both walk a spanning tree of the cells. Each link outside the tree gets a random label, and each link in it
gets the XOR of the labels of those that span it. A link whose label is 0 is then a border by itself, and two
with the same label are a border together.
"""

from loopdeck.deduce.quick.compiled.board import NONE, Board, inner, new_job
from loopdeck.deduce.quick.compiled.tables import is_known, is_open, learn


@inner
def _label(link: int) -> int:
    mixed = (link + 1) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ mixed >> 29) * 0x3F58476D1CE4E5B9
    return mixed ^ mixed >> 32


@inner
def _is_passable(board: Board, link: int, with_drawn: bool) -> bool:
    return not is_known(board, 2 * link + 1) and (with_drawn or not is_known(board, 2 * link))


@inner
def _across(board: Board, link: int, cell: int) -> int:
    return int(board.darts[2 * link].cell + board.darts[2 * link + 1].cell - cell)


@inner
def _enter(board: Board, cell: int, link: int, root: int) -> None:
    knot, table = board.knots[cell], board.tables[cell]
    knot.job, knot.root, knot.up, knot.next_slot, knot.label = board.state[0].job, root, link, 0, 0
    knot.visited = not table.allowed & 1 or table.on & ((1 << table.link_count) - 1) != 0


@inner
def _walk_tree(board: Board, root: int, with_drawn: bool) -> None:
    """Depth first, so that of two tree links with the same label, one lies below the other."""
    cell = root
    _enter(board, root, NONE, root)
    while True:
        knot, table = board.knots[cell], board.tables[cell]
        if knot.next_slot < table.link_count:
            link = table.variables[knot.next_slot]
            knot.next_slot += 1
            if link == knot.up or not _is_passable(board, link, with_drawn):
                continue
            other = _across(board, link, cell)
            if board.knots[other].job != knot.job:
                _enter(board, other, link, root)
                cell = other
            else:
                knot.label ^= _label(link)
                board.cuts[link].label, board.cuts[link].visited = _label(link), 0
        elif knot.up == NONE:
            return
        else:
            board.cuts[knot.up].label, board.cuts[knot.up].visited = knot.label, knot.visited
            cell = _across(board, knot.up, cell)
            board.knots[cell].label ^= knot.label
            board.knots[cell].visited += knot.visited


@inner
def _walk_forest(board: Board, with_drawn: bool) -> int:
    """Label the undecided links, or the drawn ones too. Gives how many cells the loop is known to visit."""
    job, visited = new_job(board), 0
    board.state[0].now += 1
    for cell in range(board.state[0].cell_count):
        if board.knots[cell].job != job:
            _walk_tree(board, cell, with_drawn)
            visited += board.knots[cell].visited
    return visited


@inner
def read_even_cuts(board: Board) -> None:
    """A border's only undecided link is settled by counting the others, and so is as in the answer."""
    _walk_forest(board, False)
    for link in range(board.state[0].link_count):
        if is_open(board, 2 * link) and not board.cuts[link].label:
            learn(board, 2 * link + (not board.facts[2 * link].is_true), NONE)


@inner
def _first_alike(board: Board, link: int) -> int:
    """The first link that was asked about with this one's label. The cuts double as a hash table of them."""
    cuts, job = board.cuts, board.state[0].job
    slot = cuts[link].label % len(cuts)
    while cuts[slot].job == job and cuts[cuts[slot].first].label != cuts[link].label:
        slot = (slot + 1) % len(cuts)
    if cuts[slot].job != job:
        cuts[slot].job, cuts[slot].first, cuts[link].parts_the_loop = job, link, False
    return int(cuts[slot].first)


@inner
def read_connections(board: Board) -> None:
    """The loop keeps out of a part that is cut off, and uses both doors of a region that parts it."""
    visited, cuts = _walk_forest(board, True), board.cuts
    for link in range(board.state[0].link_count):
        if _is_passable(board, link, True) and cuts[link].label:
            first = cuts[_first_alike(board, link)]
            first.parts_the_loop |= 0 < abs(cuts[link].visited - first.visited) < visited
    for link in range(board.state[0].link_count if visited else 0):
        if not is_open(board, 2 * link):
            continue
        if not board.knots[board.knots[board.darts[2 * link].cell].root].visited:
            learn(board, 2 * link + 1, NONE)
        elif cuts[link].label and cuts[_first_alike(board, link)].parts_the_loop:
            learn(board, 2 * link, NONE)
