"""Inside and outside. A drawn edge has the loop's inside on one hand, and a ruled-out edge has the same on
both. All that lies beyond the board counts as one more square, which is outside."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from loopdeck.deduce.engine import BROKEN, Deduction, Engine, layout_of
from loopdeck.deduce.techniques.technique import HARD, Search
from loopdeck.model import Clue, Grid, Puzzle, bits
from loopdeck.words import counted, listed

BEYOND = -1
_NAMED_SQUARES = 6  # a longer way is told in runs


@lru_cache(maxsize=32)
def _neighbours(grid: Grid) -> list[list[tuple[int, int]]]:
    """Each square's edges, with the square over each. The last is BEYOND's."""
    neighbours: list[list[tuple[int, int]]] = [[] for _ in range(len(grid.sides) + 1)]
    for link in range(grid.link_count):
        a, b = _beside(grid, link)
        neighbours[a].append((link, b))
        neighbours[b].append((link, a))
    return neighbours


def _beside(grid: Grid, link: int) -> list[int]:
    return [BEYOND, *grid.faces_beside[link]][-2:]


@lru_cache(maxsize=2)  # both techniques ask of the same position
def _shades(grid: Grid, known: int) -> tuple[list[int], int]:
    """A number for each square, and the edges that those contradict. Squares with equal numbers are on the
    same side of the loop, and those whose numbers differ only in the last bit are on opposite sides."""
    neighbours, drawn, settled = _neighbours(grid), set(bits(known & grid.all_links)), set[int]()
    settled.update(bits(layout_of(grid).links_in(known)))
    shades, clashes = [-1] * len(neighbours), 0
    for first in range(len(shades)):
        if shades[first] >= 0:
            continue
        shades[first], patch = 2 * first, [first]
        for square in patch:
            for link, other in neighbours[square]:
                if link in settled:
                    shade = shades[square] ^ (link in drawn)
                    if shades[other] < 0:
                        shades[other] = shade
                        patch.append(other)
                    elif shades[other] != shade:
                        clashes |= 1 << link
    return shades, clashes


def _way(grid: Grid, known: int, start: int, end: int) -> tuple[list[int], int]:
    """A shortest way between two squares over settled edges: the squares between, and the edges' facts."""
    layout = layout_of(grid)
    settled, came_from, queue = layout.links_in(known), {end: (end, 0)}, [end]
    for square in queue:
        if start in came_from:
            break
        for link, other in _neighbours(grid)[square]:
            if other not in came_from and settled >> link & 1:
                came_from[other] = square, link
                queue.append(other)
    squares, links = [], 0
    while start != end:
        start, link = came_from[start]
        squares.append(start)
        links |= 1 << link
    return squares[:-1], known & layout.about(links)


def _is_odd(grid: Grid, facts: int) -> bool:
    return (facts & grid.all_links).bit_count() % 2 == 1


def _sides(engine: Engine, known: int) -> Iterator[Deduction]:
    grid, layout = engine.grid, engine.layout
    shades, clashes = _shades(grid, known)
    for link in bits(clashes or grid.undecided(known)):
        a, b = _beside(grid, link)
        if shades[a] >> 1 != shades[b] >> 1:
            continue
        own, dots = known & layout.about(1 << link), (layout.cells_of(1 << link),)
        needs = _way(grid, known ^ own, a, b)[1]
        if not clashes:
            fact = 1 << link if _is_odd(grid, needs) else 1 << link + grid.link_count
            yield Deduction(fact, needs, (), dots, 1 << link)
        elif _is_odd(grid, needs | own):
            yield Deduction(BROKEN, needs | own, (), dots, 1 << link)


def _name(puzzle: Puzzle, square: int) -> str:
    return "the outside" if square == BEYOND else puzzle.view.square_names[square]


def _say_sides(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, view, link = puzzle.grid, puzzle.view, deduction.links.bit_length() - 1
    a, b = _beside(grid, link)
    between, facts = _way(grid, deduction.needs & ~layout_of(grid).about(deduction.links), a, b)
    names = [_name(puzzle, square) for square in between]
    if len(between) > _NAMED_SQUARES:
        names = ["the outside"] * (BEYOND in between) + [view.squares_words(set(between) - {BEYOND})]
    drawn = (facts & grid.all_links).bit_count()
    walk = (
        f"going from {_name(puzzle, a)}{f' by {listed(names)}' if names else ''} to {_name(puzzle, b)}, "
        f"you step over {counted(drawn, 'drawn edge') if drawn else 'only edges that are ruled out'}"
    )
    if a == BEYOND:
        result = f"{_name(puzzle, b)} is {'inside' if drawn % 2 else 'outside'} the loop"
    else:
        result = "One is inside the loop and one outside" if drawn % 2 else "Both are on one side of the loop"
    if deduction.facts == BROKEN:
        return f"{walk}. {result}, yet {view.link_words(link)} is {'ruled out' if drawn % 2 else 'drawn'}"
    return f"{walk}. {result}"


def _patches(grid: Grid, known: int, shades: list[int], clue: Clue) -> list[list[tuple[int, int]]]:
    """A number's undecided edges, each with the square over it. Those whose shades are tied go together."""
    patches: dict[int, list[tuple[int, int]]] = {}
    for link, other in _neighbours(grid)[clue.place]:
        if not known >> link & 1 and not known >> link + grid.link_count & 1:
            patches.setdefault(shades[other] >> 1, []).append((link, other))
    return list(patches.values())


def _shaded_numbers(engine: Engine, known: int) -> Iterator[Deduction]:
    grid, undecided = engine.grid, engine.grid.undecided(known)
    shades, clashes = _shades(grid, known)
    for clue, rule in () if clashes else engine.constraints.items():
        free = rule.links & undecided
        patches = _patches(grid, known, shades, clue) if free else []
        if len(patches) == free.bit_count():
            continue
        # Towards each patch, the edges of just one of its two shades are drawn.
        choices = [
            [sum(1 << link for link, other in patch if shades[other] & 1 == side) for side in (0, 1)]
            for patch in patches
        ]
        facts = BROKEN
        for on in map(sum, product(*choices)):
            if rule.holds(known | on):
                facts &= grid.facts(on, free ^ on)
        if facts:
            needs = known & engine.layout.about(rule.links)
            for (_, first), *others in patches:
                for _, other in others:
                    needs |= _way(grid, known, first, other)[1]
            yield Deduction(facts, needs, (clue,), (engine.layout.cells_of(rule.links),))


def _say_shaded(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, (clue,), ties = puzzle.grid, deduction.clues, []
    shades = _shades(grid, deduction.needs)[0]
    for (_, first), *others in _patches(grid, deduction.needs, shades, clue):
        for _, other in others:
            sides = "the same side" if shades[first] == shades[other] else "opposite sides"
            if BEYOND not in (first, other):
                ties.append(f"{_name(puzzle, first)} and {_name(puzzle, other)} are on {sides} of the loop")
            elif first != other:
                side = "outside" if shades[first] == shades[other] else "inside"
                ties.append(f"{_name(puzzle, max(first, other))} is {side} the loop")
    shown = f"shading shows that {listed(dict.fromkeys(ties))}" if ties else "all beyond the board is outside"
    differ = f"{'cannot' if deduction.facts == BROKEN else 'must'} differ in shade from exactly {clue.value}"
    return f"{shown}. The cell of {puzzle.describe(clue)} {differ} of its neighbours"


def _around(puzzle: Puzzle, deduction: Deduction) -> str:
    square = (
        deduction.clues[0].place if deduction.clues else _beside(puzzle.grid, bits(deduction.links)[0])[1]
    )
    return f"the area around {_name(puzzle, square)}"


INSIDE_OUTSIDE = Search(
    "inside-outside",
    HARD,
    "Each drawn edge that you step over takes you into the loop or out of it. An edge is drawn just where "
    "it has the inside on one hand and the outside on the other.",
    "Shade the cells that are inside the loop, and look for two neighbours whose sides you know.",
    (
        "Shade the inside of the loop as far as you can, working towards {where}.",
        "Which cells are inside the loop, and which outside? You can tell in {where}.",
    ),
    _say_sides,
    _around,
    find=_sides,
)
SHADED_NUMBER = Search(
    "shaded-number",
    HARD,
    "A number counts the neighbours that lie on the other side of the loop, so knowing that two of them are "
    "on the same side, or on opposite sides, can settle its edges.",
    "Shade inside and outside. A number counts its neighbours of the other shade.",
    (
        "Shade inside and outside in {where}. A number counts its neighbours of the other shade.",
        "In {where}, which of a number's neighbours are on the same side of the loop?",
    ),
    _say_shaded,
    _around,
    find=_shaded_numbers,
)
