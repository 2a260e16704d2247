"""Techniques from the one global rule: the links form a single loop."""

from collections.abc import Iterator
from functools import lru_cache, partial

from loopdeck.deduce.board import Board
from loopdeck.deduce.technique import BROKEN, EASY, MEDIUM, Move, Reason, Technique, near, orders
from loopdeck.model import Clue, Grid, bits
from loopdeck.model.loop import STOP, corner_exits, follow, junctions, route


def closed_strand(board: Board, known: int, starts: int) -> int:
    """A loop through one of the `starts` links that can no longer grow, or 0."""
    darts = board.darts
    while starts:
        # `follow`, written out: this is the inner loop of every what-if.
        dart = first = 2 * starts.bit_length() - 1
        strand = 0
        while dart >= 0:
            scope, onward, link = darts[dart]
            strand |= link
            dart = onward[known & scope]
            if dart == first:
                return strand
        starts &= ~strand
    return 0


def closes_early(board: Board, known: int, strand: int) -> bool:
    """Whether a closed strand cannot be the answer."""
    if known & board.grid.all_links & ~strand:
        return True
    return not all(rule.holds(strand) for rule in (*board.rules.values(), *board.puzzle.cell_rules))


def premature_loop(board: Board, before: int, after: int) -> int:
    """A loop that the facts added since `before` have closed too soon, or 0."""
    changed = after ^ before
    starts = changed & board.grid.all_links
    if board.puzzle.rules.may_cross:
        # With no new link, a loop can still close when a corner loses its chance to become a crossing.
        corners, exits = _open_corners(board.grid, before)
        starts |= corners if changed & exits else 0
    strand = closed_strand(board, after, starts)
    return strand if strand and closes_early(board, after, strand) else 0


@lru_cache(maxsize=4)  # a search tries many suppositions on one state
def _open_corners(grid: Grid, known: int) -> tuple[int, int]:
    """The links of the corners that could still become crossings, and the facts that would stop them."""
    corners = exits = 0
    off = known >> grid.link_count
    for around, lane in junctions(grid):
        if not off & around and (known & lane).bit_count() == 1 and (known & around).bit_count() == 2:
            corners |= known & around
            exits |= around
    return corners, exits << grid.link_count


def _fault(board: Board, known: int, strand: int, given: int) -> tuple[str, int, tuple[Clue, ...]]:
    """What is wrong with a closed strand: words, the facts that they need, and the clue that they cite."""
    grid, needs = board.grid, _closing_facts(board, known, strand)
    for name, rule in zip(grid.cell_names, board.puzzle.cell_rules, strict=True):
        if not rule.holds(strand):
            return f"leaves out {name}", needs, ()
    if outside := known & grid.all_links & ~strand:
        link = bits(outside & given or outside)[0]
        return f"leaves out the link {grid.link_names[link]}", needs | 1 << link, ()
    clue = next(clue for clue, rule in board.rules.items() if not rule.holds(strand))
    return f"does not meet {board.puzzle.describe(clue)}", needs, (clue,)


def _closing_facts(board: Board, known: int, strand: int) -> int:
    exits = corner_exits(board.grid, strand) if board.puzzle.rules.may_cross else 0
    return known & board.grid.facts(strand, exits)


def _loop_words(grid: Grid, strand: int) -> str:
    cells = [grid.cell_names[cell] for cell in route(grid, strand)]
    around = (strand & grid.row_wraps).bit_count() % 2 or (strand & grid.column_wraps).bit_count() % 2
    kind = "ring round the torus" if around else "loop"
    return (
        f"the {kind} {' '.join(cells)}"
        if len(cells) <= 13
        else f"a {kind} of {len(cells) - 1} links through {cells[0]}"
    )


def _why_premature(board: Board, known: int, strand: int, _wanted: int, given: int) -> Reason:
    fault, needs, clues = _fault(board, known, strand, given)
    text = f"But now {_loop_words(board.grid, strand)} is closed, and it {fault}."
    return Reason(text, needs, clues, near(board.grid, strand))


def _why_not_close(board: Board, known: int, strand: int, closing: int, wanted: int, given: int) -> Reason:
    grid = board.grid
    fault, needs, clues = _fault(board, known, strand, given)
    if closing & grid.all_links:
        cause = f"Drawing {grid.names(closing)[0]} would close"
    else:
        corner = next(
            cell for cell in grid.cells if (closing >> grid.link_count & grid.around[cell]).bit_count() == 2
        )
        cause = f"Unless {grid.cell_names[corner]} is a crossing, its corner closes"
    text = f"{cause} {_loop_words(grid, strand)}, which {fault}, so {orders(grid, wanted)}."
    return Reason(text, needs, clues, near(grid, grid.all_links & (closing | closing >> grid.link_count)))


def _early_closures(board: Board, known: int) -> Iterator[Move]:
    grid, darts = board.grid, board.darts
    rest, undecided = known & grid.all_links, grid.undecided(known)
    while rest:
        start = 2 * rest.bit_length() - 1
        ahead, head = follow(darts, known, start)
        behind, tail = follow(darts, known, start ^ 1) if head != STOP else (0, STOP)
        strand = ahead | behind
        rest &= ~strand
        if head == STOP:
            continue
        a, b = grid.ends[head >> 1][head & 1], grid.ends[tail >> 1][tail & 1]
        free = grid.around[a] & grid.around[b] & undecided
        # The ends are one link apart, or meet in a corner that could still become a crossing.
        closing = free if a != b else free << grid.link_count
        if free and follow(darts, known | closing, start)[1] == STOP:
            loop = follow(darts, known | closing, start)[0]
            if closes_early(board, known, loop):
                yield Move(grid.opposite(closing), partial(_why_not_close, board, known, loop, closing))


def _finished_loop(board: Board, known: int) -> Iterator[Move]:
    grid = board.grid
    drawn, undecided = known & grid.all_links, grid.undecided(known)
    if drawn and undecided and follow(board.darts, known, 2 * drawn.bit_length() - 1) == (drawn, STOP):

        def why(wanted: int, _given: int) -> Reason:
            text = f"The loop is closed, and there is only one loop, so {orders(grid, wanted)}."
            return Reason(text, _closing_facts(board, known, drawn), (), "the line that you have drawn")

        yield Move(undecided << grid.link_count, why)


def broken_loop(board: Board, known: int) -> Iterator[Move]:
    """The contradiction of a loop closed too soon, or of no loop at all, as a move."""
    if known == board.nothing_drawn:
        yield Move(BROKEN, lambda *_: Reason("But now no link is left for the loop.", known, (), ""))
    strand = closed_strand(board, known, known & board.grid.all_links)
    if strand and closes_early(board, known, strand):
        yield Move(BROKEN, partial(_why_premature, board, known, strand))


FINISHED_LOOP = Technique(
    "finished-loop",
    EASY,
    "Once the loop is closed, no other link is drawn.",
    ("Follow {where}. You may be nearer the end than you think.",),
    find=_finished_loop,
)
NO_EARLY_CLOSURE = Technique(
    "no-early-closure",
    MEDIUM,
    "A link that would close a loop too soon is ruled out.",
    (
        "There is only one loop. In {where}, follow each loose end back to its other end.",
        "Two loose ends in {where} look as if they should meet. What would be left out if they did?",
        "Beware of a short cut in {where}: it would finish the loop before its work is done.",
        "Trace the line that passes through {where}. Its ends are close, but must they stay apart?",
        "Nothing in {where} breaks a clue outright. Think about whether everything could still join up.",
    ),
    find=_early_closures,
)
