"""Borderless Walk techniques that use the seam totals."""

from collections.abc import Iterator
from functools import lru_cache, partial

from loopdeck.deduce.board import Board
from loopdeck.deduce.technique import BROKEN, EASY, HARD, Move, Reason, Technique, Unit, orders
from loopdeck.genres.borderless_walk.totals import Seam
from loopdeck.model import Clue, Grid, Rules, mask_of
from loopdeck.model.grid import column_name
from loopdeck.words import counted, listed


class _Total(Unit):
    def __init__(self, grid: Grid, seam: Seam, clue: Clue) -> None:
        self.seam, self.rule = seam, seam.constraint(grid, clue)
        self.total = f"{seam.letter} is {clue.value}"
        edges = "left and right" if clue.kind == "h" else "top and bottom"
        super().__init__(grid, self.rule.links, (clue,), f"the {edges} edges")

    def wraps(self, links: int) -> str:
        names = f" ({listed(self.grid.names(links))})" if links else ""
        return counted(links.bit_count(), self.seam.wrap_noun) + names

    def complain(self, on: int, off: int) -> str:
        if on.bit_count() > self.clues[0].value:
            return f"the loop has {self.wraps(on)}, though {self.total}"
        return f"there is room for only {self.wraps(self.rule.links & ~off)}, though {self.total}"


class _Reached(_Total):
    def force(self, on: int, off: int) -> tuple[int, int] | None:
        forced = self.rule.narrow(on, off)
        return forced and (0, forced[1])

    def say(self, on: int, off: int, wanted: int) -> str:
        return f"{self.total}, and the loop already has {self.wraps(on)}" if on else self.total


class _NeedsAll(_Total):
    def force(self, on: int, off: int) -> tuple[int, int] | None:
        forced = self.rule.narrow(on, off)
        return forced and (forced[0], 0)

    def say(self, on: int, off: int, wanted: int) -> str:
        return f"{self.total}, and there is room for only {self.wraps(self.rule.links & ~off)}"


def _totals(unit: type[_Total], rules: Rules, grid: Grid, clues: tuple[Clue, ...]) -> Iterator[Unit]:
    return (unit(grid, seam, clue) for clue in clues if isinstance(seam := rules.kinds[clue.kind], Seam))


@lru_cache(maxsize=32)
def _cuts(grid: Grid, kind: str) -> list[tuple[int, str]]:
    """The cuts parallel to a seam, each with its name."""
    if kind == "h":
        names = [f"columns {column_name(x)} and {column_name(x + 1)}" for x in range(grid.width - 1)]
    else:
        names = [f"rows {y + 1} and {y + 2}" for y in range(grid.height - 1)]
    lines = grid.rows if kind == "h" else grid.columns
    return [(mask_of(line[gap] for line in lines), name) for gap, name in enumerate(names)]


def _cut_parity(board: Board, known: int) -> Iterator[Move]:
    grid = board.grid
    undecided = grid.undecided(known)
    for clue in board.rules:
        for cut, name in _cuts(grid, clue.kind) if clue.kind in ("h", "v") else ():
            free, short = cut & undecided, ((cut & known).bit_count() + clue.value) % 2
            if free.bit_count() == 1 or (short and not free):
                facts = (free or BROKEN) if short else free << grid.link_count
                yield Move(facts, partial(_why_parity, grid, known & grid.facts(cut, cut), clue, name))


def _why_parity(grid: Grid, needs: int, clue: Clue, name: str, wanted: int, _given: int) -> Reason:
    drawn = grid.names(needs & grid.all_links)
    parity, lines = "odd" if clue.value % 2 else "even", "columns" if clue.kind == "h" else "rows"
    text = (
        f"{clue.kind.upper()} is {clue.value}, "
        f"and the loop leaves any band of {lines} as often as it enters, "
        f"so the number of links between {name} is {parity} too. "
    )
    there = f"{counted(len(drawn), 'link')} drawn ({listed(drawn)})" if drawn else "no link drawn"
    if wanted == BROKEN:
        text += f"But that gap has {there} and none undecided."
    else:
        text += f"That gap has {there} and one undecided, so {orders(grid, wanted)}."
    return Reason(text, needs, (clue,), f"the gap between {name}")


SEAM_REACHED = Technique(
    "seam-reached",
    EASY,
    "When the loop has H row wraps, or V column wraps, the others are ruled out.",
    (
        "Count the wraps that you have over {where}. Is there room in the total for another?",
        "One seam total is already used up. From here on, treat the rest of {where} as walls.",
    ),
    for_clues=partial(_totals, _Reached),
)
SEAM_NEEDS_ALL = Technique(
    "seam-needs-all",
    EASY,
    "When a total needs every wrap that is still possible, all of them are drawn.",
    (
        "How many wraps are still possible over {where}, and how many does the total ask for?",
        "One seam total has become hard to reach. Check what is left along {where}.",
    ),
    for_clues=partial(_totals, _NeedsAll),
)
CUT_PARITY = Technique(
    "cut-parity",
    HARD,
    "The links between any two neighbouring columns are odd or even in number as H is; rows follow V.",
    (
        "A seam total speaks about more than the seam. "
        "Must the loop cross {where} an odd or even number of times?",
        "Count the links over {where}. Odd and even matter here, and a seam total tells you which.",
    ),
    find=_cut_parity,
)
