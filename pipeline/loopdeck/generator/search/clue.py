"""A loop's clues. It gets the given links that it needs, then is thinned to the theme's counts."""

from random import Random

from loopdeck.deduce.solve.insights import is_roomy
from loopdeck.generator.candidate import FAR_IN_DOUBT, FAR_TOO_MANY, UNSETTLED, Rejected
from loopdeck.generator.search.draft import Draft
from loopdeck.generator.search.steer import CHOICES, Routine
from loopdeck.generator.search.thin import thin
from loopdeck.model import Clue, Puzzle, Wish

_SWAPS = 12


def give(draft: Draft, rng: Random) -> Puzzle:
    """The draft's puzzle, with enough given links to settle it and to meet the theme."""
    puzzle, doubt, wish = draft.puzzle, draft.doubt, draft.workshop.order.theme.fixed
    if (doubt or not wish.allows(0)) and wish.most > len(puzzle.givens()):
        links = _links(draft)
        routine, fullest = None, puzzle.with_clues({*puzzle.clues, *links})
        draft.workshop.solver.take_up(fullest, draft.loop)  # so that it lays out its tables just once
        if draft.workshop.limits.seeks_insights:
            routine = Routine(fullest, draft.workshop.limits)
            routine.board.change(set(links).difference(puzzle.clues), ())
        while choices := [link for link in links if doubt >> link.place & 1]:
            choices = rng.sample(choices, min(CHOICES, len(choices)))
            link = routine.best_to_add(choices) if routine else choices[0]
            if routine:
                routine.board.change((), [link])
            puzzle = puzzle.with_clues((*puzzle.clues, link))
            doubt = draft.workshop.solver.doubt(puzzle, draft.loop)
    if doubt:
        raise _unsettled(draft, doubt)
    return puzzle


def _unsettled(draft: Draft, doubt: int) -> Rejected:
    """It blames the places that a sketch leaves empty, where they see the doubt."""
    rules, grid, theme = draft.puzzle.rules, draft.puzzle.grid, draft.workshop.order.theme
    if _is_choosy(draft) and 2 * doubt.bit_count() > grid.link_count:
        return Rejected(FAR_IN_DOUBT)
    empty = (place for place, values in theme.allowed.items() if not values) if theme.needed else ()
    return Rejected(
        UNSETTLED, [(kind, at) for kind, at in empty if rules.kinds[kind].seen_from(grid, at) & doubt]
    )


def _is_choosy(draft: Draft) -> bool:
    """Whether its tries are so alike that a few of them speak for all."""
    order = draft.workshop.order
    return order.genre.rules.clues_are_local and is_roomy(order.grid) and not order.theme.is_sketched


def thin_to_theme(draft: Draft, puzzle: Puzzle, rng: Random) -> Puzzle:
    """Given links go first, since a player would rather have the other clues."""
    theme = draft.workshop.order.theme
    if puzzle.givens() or not theme.fixed.allows(0):
        puzzle = _thin_to(theme.fixed, _links(draft), draft, puzzle, rng)
    others = puzzle.counted()
    if draft.workshop.will_thin:
        puzzle = _thin_to(theme.clue_count, others, draft, puzzle, rng)
        if _is_choosy(draft) and len(puzzle.counted()) > 2 * theme.clue_count.most:
            raise Rejected(FAR_TOO_MANY)
    return puzzle


def _links(draft: Draft) -> list[Clue]:
    kind = draft.puzzle.rules.link_kind
    return kind.of_loop(draft.workshop.order.grid, draft.loop) if kind else []


def _thin_to(wish: Wish, stock: list[Clue], draft: Draft, puzzle: Puzzle, rng: Random) -> Puzzle:
    """Leave as few of the `stock` clues as will do, or as are wished for."""
    theme, by_place = draft.workshop.order.theme, {clue[:2]: clue for clue in stock}
    orbits = (theme.orbits.get(place, (place,)) for place in by_place)
    groups = list(dict.fromkeys(tuple(by_place[place] for place in orbit) for orbit in orbits))
    keep = {clue for clue in puzzle.clues if clue[:2] in theme.needed or clue[:2] not in by_place}
    fewest = min(wish.only, default=int(wish.low))

    def number(puzzle: Puzzle) -> int:
        return len(set(stock).intersection(puzzle.clues))

    def with_more(puzzle: Puzzle, count: int) -> Puzzle:
        gone = [group for group in groups if group[0] not in puzzle.clues]
        return puzzle.with_clues(sum(rng.sample(gone, min(count, len(gone))), puzzle.clues))

    def thinned(puzzle: Puzzle) -> Puzzle:
        limits, counts = draft.workshop.limits, set(stock).__contains__
        return thin(puzzle, draft.loop, limits, rng, keep=keep, groups=groups, fewest=fewest, counts=counts)

    puzzle = thinned(puzzle)
    # Where none can go alone, a few others may do the work of more.
    for _ in range(_SWAPS):
        if not wish.most < number(puzzle) <= 3 * wish.most + _SWAPS:
            break
        puzzle = min(thinned(with_more(puzzle, 3)), puzzle, key=number)
    while not wish.allows(number(puzzle)) and number(puzzle) < min(wish.most, len(stock)):
        puzzle = with_more(puzzle, 1)
    return puzzle
