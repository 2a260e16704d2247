"""Row and column together.

A cell with 0, 2 or 4 links has one horizontal link exactly when it has one vertical link. So a section
of a row ends in a cell just where a section of the column does: where the loop turns. One line may know
that the loop turns in a cell, or that it does not, without knowing any link; the other line can use that.
"""

from collections.abc import Iterator
from functools import lru_cache, partial

from loopdeck.deduce.board import Board
from loopdeck.deduce.technique import BROKEN, HARD, Move, Reason, Technique, fewest, orders, state
from loopdeck.genres.round_trip.lines import Pattern, clue_words, joint_placements, places_words
from loopdeck.genres.round_trip.sections import SIDES, line_links
from loopdeck.model import Clue, Grid, bits, mask_of
from loopdeck.words import capital, listed

_MEMO_LIMIT = 300
_SEVERAL_CELLS = 2  # counts like a what-if of this depth


class _Lane:
    """A row or column in bits of its own: cell i lies between links i and i + 1, and the rim links are off.

    "Turns" are a set of facts about the board's cells, laid out like facts about links: the loop turns
    here, then it does not.
    """

    def __init__(self, grid: Grid, is_row: bool, place: int, clues: tuple[Clue, ...]) -> None:
        self.grid, self.clues = grid, clues
        side = SIDES["left" if is_row else "top"]
        self.name, self.direction, self.links = side.line_name(place), side.direction, side.line(grid, place)
        self.cells = (grid.row_cells if is_row else grid.column_cells)[place]
        self.scope = grid.facts(mask_of(self.links), mask_of(self.links))
        self.turn_scope = mask_of(self.cells) | mask_of(self.cells) << len(grid.cells)
        self._link_bits = [1 << link for link in self.links]
        self._cell_bits = [1 << cell for cell in self.cells]
        rim = 1 | 1 << len(self.cells)
        patterns = joint_placements(grid, clues).patterns if clues else ((0, 0),)
        self._patterns = [(self._own_links(on), self._own_links(off) | rim) for on, off in patterns]
        self._turns: dict[int, int] = {}
        self._forced: dict[tuple[int, int], int] = {}

    def _own_links(self, links: int) -> int:
        return _gather(links, self._link_bits) << 1

    def fitting(self, known: int, turns: int = 0) -> list[Pattern]:
        """The placements that fit, each with all that it implies along the lane."""
        known_on, known_off = self._own_links(known), self._own_links(known >> self.grid.link_count)
        differ, same = (
            _gather(turns, self._cell_bits),
            _gather(turns >> len(self.grid.cells), self._cell_bits),
        )
        found = []
        for on, off in self._patterns:
            on, off, before = on | known_on, off | known_off, 0
            while turns and not on & off and before != on | off:
                before = on | off
                on, off = (
                    on | (on & same | off & differ) << 1 | on >> 1 & same | off >> 1 & differ,
                    off | (off & same | on & differ) << 1 | off >> 1 & same | on >> 1 & differ,
                )
            if not on & off:
                found.append((on, off))
        return found

    def on_board(self, pattern: Pattern) -> Pattern:
        return _scatter(pattern[0] >> 1, self._link_bits), _scatter(pattern[1] >> 1, self._link_bits)

    def turns(self, known: int) -> int:
        """Where the lane alone shows that the loop turns, or does not."""
        known &= self.scope
        if (found := self._turns.get(known)) is None:
            differ = same = -1
            for on, off in self.fitting(known):
                differ &= on & off >> 1 | off & on >> 1
                same &= on & on >> 1 | off & off >> 1
            if len(self._turns) > _MEMO_LIMIT:
                self._turns.clear()
            cells = self._cell_bits
            found = _scatter(differ, cells) | _scatter(same, cells) << len(self.grid.cells)
            self._turns[known] = found
        return found

    def forced(self, known: int, turns: int) -> int:
        key = known & self.scope, turns
        if (found := self._forced.get(key)) is None:
            shared_on = shared_off = -1
            for on, off in self.fitting(known, turns):
                shared_on, shared_off = shared_on & on, shared_off & off
            if len(self._forced) > _MEMO_LIMIT:
                self._forced.clear()
            facts = self.grid.facts(*self.on_board((shared_on, shared_off)))
            self._forced[key] = found = BROKEN if shared_on < 0 else facts & ~known
        return found


def _gather(mask: int, places: list[int]) -> int:
    own = 0
    for place in reversed(places):
        own += own + (mask & place != 0)
    return own


def _scatter(own: int, places: list[int]) -> int:
    mask = 0
    for place in places:
        if own & 1:
            mask |= place
        own >>= 1
    return mask


_lane = lru_cache(maxsize=1 << 11)(_Lane)


def _row_and_column(board: Board, known: int) -> Iterator[Move]:
    grid = board.grid
    rows, columns = (
        [
            _lane(grid, is_row, place, board.groups.get(links, ()))
            for place, links in enumerate(line_links(grid, is_row))
        ]
        for is_row in (True, False)
    )
    by_rows, by_columns = (sum(lane.turns(known) for lane in lanes) for lanes in (rows, columns))
    for lanes, across, own, told in (
        (rows, columns, by_rows, by_columns),
        (columns, rows, by_columns, by_rows),
    ):
        for lane in lanes:
            turns = told & lane.turn_scope
            if turns & ~own and (facts := lane.forced(known, turns)):
                # One cell at a time is how a player sees it; several at once is a harder step.
                singles = {1 << bit: lane.forced(known, 1 << bit) for bit in bits(turns & ~own)}
                for turn in filter(singles.get, singles):
                    yield Move(singles[turn], partial(_why, lane, across, known, turn))
                if not any(singles.values()):
                    yield Move(facts, partial(_why, lane, across, known, turns), _SEVERAL_CELLS)


def _why(lane: _Lane, across: list[_Lane], known: int, turns: int, wanted: int, given: int) -> Reason:
    grid = lane.grid
    turns = fewest(turns, 0, lambda fewer: lane.forced(known, fewer) & wanted == wanted)
    needs = fewest(known & lane.scope, given, lambda fewer: lane.forced(fewer, turns) & wanted == wanted)
    sentences, clues, all_needs = [], lane.clues, needs
    for bit in bits(turns):
        straight, cell = divmod(bit, len(grid.cells))
        text, reason = _why_turn(across[lane.cells.index(cell)], known, cell, bool(straight), given)
        sentences.append(text)
        all_needs |= reason[0]
        clues += reason[1]
    sentences.append(f"A {lane.direction} section ends exactly where the loop turns.")
    seen = (needs | given) & known & lane.scope
    since = f"as {state(grid, seen)}, " if seen else ""
    if wanted == BROKEN:
        also = f", where {clue_words(lane.clues)}" if lane.clues else ""
        sentences.append(f"But {since}that cannot be arranged in {lane.name}{also}.")
    elif lane.clues:
        places = places_words(grid, lane.clues, [lane.on_board(fit) for fit in lane.fitting(seen, turns)])
        sentences.append(
            f"{capital(clue_words(lane.clues))}. Given that, "
            f"{'and ' * bool(since)}{since}{places}, so {orders(grid, wanted)}."
        )
    else:
        sentences.append(
            f"In {lane.name}, {state(grid, seen) + ', so ' if seen else ''}{orders(grid, wanted)}."
        )
    crossed = [across[lane.cells.index(bit % len(grid.cells))].name for bit in bits(turns)]
    return Reason(
        " ".join(sentences), all_needs, clues, f"{lane.name} and {listed(crossed)}" if crossed else lane.name
    )


def _why_turn(
    lane: _Lane, known: int, cell: int, straight: bool, given: int
) -> tuple[str, tuple[int, tuple[Clue, ...]]]:
    """Why the loop turns in a cell, or does not; and the facts and clues that show it."""
    grid = lane.grid
    claim = f"the loop {'does not turn' if straight else 'turns'} at {grid.cell_names[cell]}"
    links = grid.around[cell] & lane.scope
    if not grid.undecided(known) & links:
        needs = known & grid.facts(links, links)
        edge = f" and {grid.cell_names[cell]} lies on the edge" * (links.bit_count() == 1)
        return f"As {state(grid, needs)}{edge}, {claim}.", (needs, ())
    turn = 1 << cell + straight * len(grid.cells)
    needs = fewest(known & lane.scope, given, lambda fewer: bool(lane.turns(fewer) & turn))
    seen = (needs | given) & known & lane.scope
    places = places_words(grid, lane.clues, [lane.on_board(fit) for fit in lane.fitting(seen)])
    since = f"as {state(grid, seen)}, " if seen else ""
    return (
        f"{capital(clue_words(lane.clues))}; {since}{places}. "
        f"{'In each case' if ' or ' in places else 'So'} {claim}.",
        (needs, lane.clues),
    )


ROW_AND_COLUMN = Technique(
    "row-and-column",
    HARD,
    "A section ends exactly where the loop turns, "
    "so what a column knows of its turns narrows a row, and back.",
    (
        "Look at {where} together. A section can end only where the loop is able to turn.",
        "Think about corners rather than links: where {where} meet, can the loop turn?",
        "One line cannot settle this alone. Use {where}, and ask where sections are allowed to end.",
    ),
    find=_row_and_column,
)
