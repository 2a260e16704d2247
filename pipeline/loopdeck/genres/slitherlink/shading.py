"""Inside and outside. A drawn edge has the loop's inside on one hand, and a ruled-out edge has the same on
both. All that lies beyond the board counts as one more square, which is outside."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import product
from operator import or_

from loopdeck.deduce.engine import BROKEN, Deduction, Engine, layout_of
from loopdeck.deduce.techniques.technique import HARD, MEDIUM, Search, Shade, Shading
from loopdeck.model import Grid, Puzzle, bits, mask_of
from loopdeck.words import capital, counted, listed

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


def _tied(grid: Grid, deduction: Deduction) -> list[tuple[int, int]]:
    """The pairs of squares whose sides a deduction compares."""
    if not deduction.clues:
        first, other = _beside(grid, deduction.links.bit_length() - 1)
        return [(first, other)]
    beyond_edges = (
        other for link, other in _neighbours(grid)[deduction.clues[0].place] if deduction.links >> link & 1
    )
    first, *others = sorted(set(beyond_edges))
    return [(first, other) for other in others]


def _walks(grid: Grid, deduction: Deduction) -> Iterator[tuple[list[int], int]]:
    """For each such pair: the squares from one to the other, and the facts of the edges between."""
    known = deduction.needs & ~layout_of(grid).about(deduction.links)
    for first, other in _tied(grid, deduction):
        between, facts = _way(grid, known, first, other)
        yield [first, *between, other], facts


def _shading(puzzle: Puzzle, deduction: Deduction) -> Shading:
    grid = puzzle.grid
    shades = _shades(grid, deduction.needs & ~layout_of(grid).about(deduction.links))[0]
    squares = sorted({square for walk, _ in _walks(grid, deduction) for square in walk})
    # Unless a walk leaves the board, either side may be the outside.
    outside = shades[BEYOND] if BEYOND in squares or not squares else shades[squares[0]] ^ 1
    sides = {Shade.INSIDE: False, Shade.OUTSIDE: True}.items()
    return tuple(
        (shade, mask_of(n for n in squares if n != BEYOND and (shades[n] == outside) == is_outside))
        for shade, is_outside in sides
    )


def _walk_words(puzzle: Puzzle, walk: list[int], facts: int) -> str:
    first, *between, last = walk
    names = [_name(puzzle, square) for square in between]
    if len(between) > _NAMED_SQUARES:
        names = ["the outside"] * (BEYOND in between) + [puzzle.view.squares_words(set(between) - {BEYOND})]
    drawn = (facts & puzzle.grid.all_links).bit_count()
    if first == BEYOND:
        result = f"{_name(puzzle, last)} is {'inside' if drawn % 2 else 'outside'} the loop"
    else:
        sides = "opposite sides" if drawn % 2 else "the same side"
        result = f"{_name(puzzle, first)} and {_name(puzzle, last)} are on {sides} of the loop"
    by = f" by {listed(names)}" if names else ""
    edges = counted(drawn, "drawn edge") if drawn else "only edges that are ruled out"
    return f"going from {_name(puzzle, first)}{by} to {_name(puzzle, last)}, you step over {edges}. {result}"


def _say_sides(puzzle: Puzzle, deduction: Deduction) -> str:
    ((walk, facts),) = _walks(puzzle.grid, deduction)
    said = _walk_words(puzzle, walk, facts)
    if deduction.facts != BROKEN:
        return said
    state = "ruled out" if _is_odd(puzzle.grid, facts) else "drawn"
    return f"{said}, yet {puzzle.view.links_words(deduction.links)} is {state}"


def _shaded_numbers(engine: Engine, known: int) -> Iterator[Deduction]:
    """A deduction's `links` are a number's undecided edges towards squares whose shades are tied."""
    grid, undecided = engine.grid, engine.grid.undecided(known)
    shades, clashes = _shades(grid, known)
    for clue, rule in () if clashes else engine.constraints.items():
        free, patches = rule.links & undecided, dict[int, list[tuple[int, int]]]()
        for link, other in _neighbours(grid)[clue.place] if free else ():
            if free >> link & 1:
                patches.setdefault(shades[other] >> 1, []).append((link, other))
        for patch in (patch for patch in patches.values() if len(patch) > 1):
            # Towards the patch, the edges of just one of its two shades are drawn.
            sides = [mask_of(link for link, other in patch if shades[other] & 1 == side) for side in (0, 1)]
            facts = BROKEN
            for on in map(sum, product(sides, *((0, 1 << link) for link in bits(free ^ sum(sides))))):
                if rule.holds(known | on):
                    facts &= grid.facts(on, free ^ on)
            if facts:
                own, dots = known & engine.layout.about(rule.links), engine.layout.cells_of(rule.links)
                found = Deduction(facts, known, (clue,), (dots,), sum(sides))
                yield found._replace(needs=reduce(or_, (edges for _, edges in _walks(grid, found)), own))


def _say_shaded(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, (clue,) = puzzle.grid, deduction.clues
    walks = [_walk_words(puzzle, *walk) for walk in _walks(grid, deduction)]
    first, *others = walks or ["all beyond the board is outside"]
    shades, sides = _shades(grid, deduction.needs)[0], [0, 0]
    for link, other in _neighbours(grid)[clue.place]:
        sides[shades[other] & 1] |= deduction.links & 1 << link
    these, those = (puzzle.view.links_words(links, [clue.place]) for links in sorted(sides, reverse=True))
    choice = f"either {these} or {those}, and not both" if those else f"{these} together, or not at all"
    needs = "cannot then have" if deduction.facts == BROKEN else "needs"
    total = f"{puzzle.describe(clue)} {needs} {counted(clue.value, 'edge')} in all"
    return ". ".join([first, *map(capital, (*others, f"the loop takes {choice}", total))])


def _around(puzzle: Puzzle, deduction: Deduction) -> str:
    square = (
        deduction.clues[0].place if deduction.clues else _beside(puzzle.grid, bits(deduction.links)[0])[1]
    )
    return f"the area around {_name(puzzle, square)}"


INSIDE_OUTSIDE = Search(
    "inside-outside",
    MEDIUM,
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
    same_as="even-cut",
    singly=True,
    shading=_shading,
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
    shading=_shading,
)
