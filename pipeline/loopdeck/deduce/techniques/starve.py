"""A link that would leave a nearby cell short of exits, where every open cell must be visited."""

from collections.abc import Iterator

from loopdeck.deduce.engine import Deduction, Engine
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import MEDIUM, Search
from loopdeck.model import Puzzle, bits, mask_of


def _starved(engine: Engine, known: int) -> Iterator[Deduction]:
    """A deduction's cells are those that the link fills, those left hungry, and the one that they crowd."""
    grid, around, ends = engine.grid, engine.grid.around, engine.grid.ends
    undecided = grid.undecided(known)
    for link in bits(undecided):
        filled = [cell for cell in ends[link] if known & around[cell]]
        lost = sum(around[cell] & undecided ^ 1 << link for cell in filled)
        left, drawn = undecided & ~lost, known & grid.all_links | 1 << link
        hungry, crowded, wanted = [], [], 0
        for cell in sorted({end for other in bits(lost) for end in ends[other]}.difference(filled)):
            exits = ((left | drawn) & around[cell]).bit_count()
            if exits < 2:
                hungry = [cell]
                break
            if exits == 2:
                wanted |= left & around[cell] & ~drawn
                hungry.append(cell)
        else:
            sought = sorted({end for other in bits(wanted) for end in ends[other]})
            crowded = [cell for cell in sought if ((drawn | wanted) & around[cell]).bit_count() > 2][:1]
            hungry = [cell for cell in hungry if crowded and around[cell] & around[crowded[0]] & wanted]
        if hungry:
            filled = [cell for cell in filled if any(around[cell] & around[other] & lost for other in hungry)]
            on, off = (
                mask_of(n for cell in cells for n in bits(around[cell]))
                for cells in (filled + crowded, hungry)
            )
            cells = mask_of(filled), mask_of(hungry), mask_of(crowded)
            yield Deduction(1 << link + grid.link_count, known & grid.facts(on, off), (), cells)


def _say(puzzle: Puzzle, deduction: Deduction) -> str:
    grid = puzzle.grid
    filled, hungry, crowded = (puzzle.view.cells_words(cells) for cells in deduction.cells)
    start = f"{grid.labelled(deduction.facts >> grid.link_count)[0]} would fill {filled}"
    if not crowded:
        return f"{start} and leave {hungry} short of exits"
    each = " each" if deduction.cells[1].bit_count() > 1 else ""
    return f"{start}. Then {hungry} would{each} need a link to {crowded}, which has no room for so many"


STARVED_NEIGHBOUR = Search(
    "starved-neighbour",
    MEDIUM,
    "A link is ruled out if it fills cells that its neighbours need, "
    "so that one of them cannot get two exits.",
    "Some cells have few exits and rely on the same neighbours. One link would starve them.",
    (
        "Some cells in {where} have few exits and rely on the same neighbours. Which link would starve one?",
        "Before you finish a cell in {where}, ask who else was counting on it.",
    ),
    _say,
    nearby,
    find=_starved,
)
