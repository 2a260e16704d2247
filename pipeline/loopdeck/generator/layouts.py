"""Patterned layouts: where clues stand, chosen before there is a loop.

A layout is a motif or two, such as a bar and a domino, stamped at random and repeated under a symmetry of the
board, a slide, or both. Copies keep apart, so that each reads as a shape. Sets of squares are ints here.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from random import Random

from loopdeck.genres import Genre
from loopdeck.model import Grid, Puzzle, Symmetry, Wish, bits, mask_of, view_of
from loopdeck.model.symmetry import symmetries
from loopdeck.model.theme import Place, Theme

Motif = list[tuple[int, int]]
#: A symmetry, as (mirror left to right, mirror top to bottom, swap rows with columns).
Move = tuple[bool, bool, bool]
#: A pattern repeats so far across, and so far down with a shift to the right.
Slide = tuple[int, int, int]

_HALF, _QUARTER = (True, True, False), (True, False, True)
_MIRROR, _DIAGONAL = (True, False, False), (False, False, True)
#: The symmetries that make each kind of pattern, and how often it is picked.
_SCHEMES = {
    (_HALF,): 4,
    (_QUARTER,): 6,
    (_HALF, _MIRROR): 1.5,
    (_HALF, _DIAGONAL): 1,
    (_QUARTER, _MIRROR): 0.5,
}
_DRAFTS = 40  # of which the best is kept
_STAMPS = 3  # tries at stamping a motif, for each group of squares that repeat each other
_LEEWAY = 0.025  # in clues a square
_MOST_WINDOWS, _LARGE = 24, 200
_FRESH_TRIES = 20


def layouts(genre: Genre, grid: Grid, count: int, seed: object = 0) -> list[frozenset[Place]]:
    """Up to `count` different layouts that suit a medium puzzle, each as the places that hold a clue."""
    rng, found = Random(f"{seed}/layouts"), dict[frozenset[Place], None]()
    for _ in range(_FRESH_TRIES * count if genre.sampler.densities else 0):
        if len(found) < count and (places := layout(genre, grid, Theme(), genre.sampler.densities[1], rng)):
            found[places] = None
    return list(found)


def layout(genre: Genre, grid: Grid, theme: Theme, density: float, rng: Random) -> frozenset[Place]:
    """One that keeps to the theme, with about `density` clues a square. It is empty if none is found."""
    (kind,), view, sampler = genre.rules.kinds, view_of(grid), genre.sampler
    size, wish = len(view.squares), theme.clue_count
    needed = mask_of(square for _, square in theme.needed)
    barred = mask_of(square for (_, square), values in theme.allowed.items() if not values)
    aim = min(wish.among(range(size + 1)), key=lambda count: abs(count - density * size))
    span = max(4, 2 * _LEEWAY * size)  # a motif's copies come four at a time
    fewest = max(wish.low, min(aim - span / 2, wish.most - span))
    wanted = Wish(aim, aim) if wish.only else Wish(fewest, min(fewest + span, wish.most))
    schemes = [scheme for scheme in _SCHEMES if _suits(grid, scheme, theme)]
    # A quarter-turn alone leaves a quarter of a board's windows, which is about what setters have.
    few_windows = min(_MOST_WINDOWS, (view.width - 2) * (view.height - 2) / 4)
    best, least = 0, float("inf")
    (scheme,) = rng.choices(schemes, [_SCHEMES[each] for each in schemes])
    # A large board always slides, or it would not look patterned.
    slides = size > _LARGE or rng.random() < (0.5 if scheme == (_HALF,) else 0.15)
    for _ in range(_DRAFTS):
        repeats = _repeats(grid, scheme, _slide(grid, scheme, rng) if slides else None)
        motifs = [_motif(rng, sampler.largest_motif) for _ in range(rng.choice((1, 2, 2)))]
        squares = _stamped(grid, repeats, motifs, wanted, rng)
        squares = squares & ~barred | needed
        if not wish.allows(squares.bit_count()):
            continue
        cost = wanted.gap(squares.bit_count()) + _holes(grid, squares, sampler.widest_gap + 1)
        if cost < least and (cost := cost + max(0, windows(grid, squares) - few_windows) / 2) < least:
            best, least = squares, cost
        if not least:
            break
    return frozenset((kind, square) for square in bits(best))


def layout_name(puzzle: Puzzle) -> tuple[int, ...]:
    """The same for two puzzles whose clues stand in the same places, however they are turned or flipped."""
    view, squares = puzzle.view, [clue.place for clue in puzzle.counted()]
    return min(
        (each.target.width, each.target.height, mask_of(view.moved(square, each) for square in squares))
        for each in symmetries(puzzle.grid)
    )


def windows(grid: Grid, squares: int) -> int:
    """How many different 3x3 patterns some squares make, counting turned and flipped ones as the same."""
    width, height = view_of(grid).width, view_of(grid).height
    corners = (squares >> y * width + x for y in range(height - 2) for x in range(width - 2))
    return len({_upright(at & 7 | (at >> width & 7) << 3 | (at >> 2 * width & 7) << 6) for at in corners})


@cache
def _upright(window: int) -> int:
    marks = [divmod(square, 3) for square in bits(window)]
    return min(
        mask_of(3 * abs(top - mark[swap]) + abs(left - mark[1 - swap]) for mark in marks)
        for top, left, swap in product((0, 2), (0, 2), (0, 1))
    )


def _motif(rng: Random, largest: int) -> Motif:
    """A bar, a diagonal, a dotted line, a corner, an arrowhead, a block, a ring, a diamond or a pinwheel."""
    while True:
        length, side = rng.choice((2, 2, 3, 3, 4, 5)), rng.choice((2, 3))
        line, square = range(length), list(product(range(3), repeat=2))
        bar, diagonal = [(n, 0) for n in line], [(n, n) for n in line]
        blade = [(1, 0), (2, 0), (2, 1)] if side == 2 else [(1, 1), (2, 1)]
        motifs: list[Motif] = [
            *(bar, diagonal) * 3,
            [(2 * n, 0) for n in range(side)],
            [(2 * n, n) for n in range(side - 1)],
            [(n, 0) for n in range(side)] + [(0, n) for n in range(1, side)],
            [(n, abs(n)) for n in range(1 - side, side)],
            list(product(range(side), range(2))),
            [(x, y) for x, y in square if (x, y) != (1, 1)],
            [(x, y) for x, y in square if (x + y) % 2],
            [each for x, y in blade for each in ((x, y), (-y, x), (-x, -y), (y, -x))],
        ]
        if len(motif := rng.choice(motifs)) <= largest:
            return motif


def _stamped(grid: Grid, repeats: list[int], motifs: list[Motif], wanted: Wish, rng: Random) -> int:
    """Copies of the motifs, each with all its repeats, until there are enough squares."""
    view, squares, beside = view_of(grid), 0, 0
    width, height, tries = view.width, view.height, _STAMPS * len(set(repeats))
    for number in range(tries):
        # The first motif gets the room, and the next fills the gaps.
        motif = motifs[number * len(motifs) // tries] if number % 4 else rng.choice(motifs)
        top, left = divmod(rng.choice(bits((1 << width * height) - 1 & ~beside) or [0]), width)
        right, down, swap = rng.choice((1, -1)), rng.choice((1, -1)), rng.getrandbits(1)
        marks = [(left + right * mark[swap], top + down * mark[1 - swap]) for mark in motif]
        if not all(0 <= x < width and 0 <= y < height for x, y in marks):
            continue
        stamp = 0
        for x, y in marks:
            stamp |= repeats[y * width + x]
        if stamp & beside or (squares | stamp).bit_count() > wanted.high or _is_blot(grid, stamp, motif):
            continue
        squares |= stamp
        if squares.bit_count() >= wanted.low:
            break
        beside = _grown(grid, squares)
    return squares


def _is_blot(grid: Grid, stamp: int, motif: Motif) -> bool:
    """Whether a motif runs into its own copies, and makes a block that it does not have itself."""
    return not {(0, 0), (1, 0), (0, 1), (1, 1)} <= set(motif) and bool(_holes(grid, ~stamp, 2))


def _grown(grid: Grid, squares: int) -> int:
    """With all that share a side with them."""
    width, inner = view_of(grid).width, _corners(grid, 2, 1)
    return squares | squares << width | squares >> width | (squares & inner) << 1 | squares >> 1 & inner


def _holes(grid: Grid, squares: int, side: int) -> int:
    """How many empty areas of `side` by `side` there are. No clue could settle the loop in one."""
    empty = _corners(grid, side, side)
    for y, x in product(range(side), repeat=2):
        empty &= ~squares >> y * view_of(grid).width + x
    return empty.bit_count()


@lru_cache(maxsize=64)
def _corners(grid: Grid, across: int, down: int) -> int:
    """The top left squares of all the areas of a size."""
    view = view_of(grid)
    return mask_of(
        y * view.width + x for y in range(view.height - down + 1) for x in range(view.width - across + 1)
    )


def _suits(grid: Grid, scheme: tuple[Move, ...], theme: Theme) -> bool:
    if grid.width != grid.height and any(swap for _, _, swap in scheme):
        return False
    repeats = _repeats(grid, scheme, None)
    return all(
        repeats[square] >> other & 1 for (_, square), orbit in theme.orbits.items() for _, other in orbit
    )


def _slide(grid: Grid, scheme: tuple[Move, ...], rng: Random) -> Slide:
    """One that agrees with the symmetries."""
    view = view_of(grid)
    across, down = (rng.randint(4, max(4, min(10, side * 2 // 3))) for side in (view.width, view.height))
    if scheme == (_HALF,):
        return across, down - rng.randint(0, 2), rng.randrange(across)
    down = across if any(swap for _, _, swap in scheme) else down
    is_staggered = across % 2 == down % 2 == 0 and rng.random() < 0.5
    return (across, down // 2, across // 2) if is_staggered else (across, down, 0)


@lru_cache(maxsize=256)
def _repeats(grid: Grid, scheme: tuple[Move, ...], slide: Slide | None) -> list[int]:
    """For each square, those that hold a clue exactly when it does."""
    view, moves = view_of(grid), [Symmetry(grid, *move) for move in scheme]
    across, down, shift = slide or (view.width, view.height, 0)

    def images(square: int) -> Iterator[int]:
        found = [square]
        for each in found:
            found += {view.moved(each, symmetry) for symmetry in moves}.difference(found)
            y, x = divmod(each, view.width)
            yield y % down * across + (x - y // down * shift) % across

    keys, groups = [min(images(square)) for square in view.squares], dict[int, int]()
    for square, key in enumerate(keys):
        groups[key] = groups.get(key, 0) | 1 << square
    return [groups[key] for key in keys]
