"""Random loops on a torus."""

from functools import lru_cache
from math import inf
from random import Random

from loopdeck.genres.blocking import Blocking
from loopdeck.genres.borderless_walk.rules import parity_fits
from loopdeck.genres.borderless_walk.tour import tour
from loopdeck.genres.sampler import Sampler, Statistic
from loopdeck.genres.turns import turn_counts, turns_obstacle
from loopdeck.model import Grid, Puzzle, Wish, Wishes, bits, mask_of
from loopdeck.model.checkerboard import is_checkered
from loopdeck.model.grid import DOWN, RIGHT
from loopdeck.model.loop import is_one_loop
from loopdeck.model.theme import Theme

_SMALL = 25  # cells; a card up to this has few fixed links however open it is
_SCATTERED = 12  # with more than one cell in this many blocked at random, a loop is seldom left
_STIRS_PER_CELL = 30
_CELLS_PER_LINK = 12


class WalkSampler(Sampler):
    default_size = (4, 4)
    statistics = (
        Statistic("Blocked cells", {"blocked": "blocked cells"}),
        Statistic("Seam totals", {"h": "H (row wraps)", "v": "V (column wraps)"}),
    )
    wishes = {"blocked": "count", "h": "count", "v": "count"}
    essential = ("h", "v")

    def sample(self, grid: Grid, wishes: Wishes, theme: Theme, rng: Random, tried: int) -> int | None:
        blocking = Blocking.of(grid, theme)
        counts, hs, vs = _choices(blocking, wishes, theme)
        h_gap = [min(abs(h - wanted) for wanted in hs) for h in range(grid.height + 1)]
        v_gap = [min(abs(v - wanted) for wanted in vs) for v in range(grid.width + 1)]
        fixed = theme.path | mask_of(link for kind, link in theme.needed if kind == "fixed")

        def gap(links: int) -> int:
            h, v = (links & grid.row_wraps).bit_count(), (links & grid.column_wraps).bit_count()
            return h_gap[h] + v_gap[v] + 2 * (fixed & ~links).bit_count()

        count = scattered = rng.choice(counts)
        if len(blocking.groups) == len(grid.cells) > _SMALL:
            scattered = min(count, len(grid.cells) // _SCATTERED // 2 * 2 + count % 2)
        blocked = blocking.choose(scattered, rng)
        if blocked is None or (loop := tour(grid, blocked, gap, rng)) is None:
            return None
        # The rest are cut from the loop, two at a time, and stirred apart.
        for _ in range(_STIRS_PER_CELL * len(grid.cells) if scattered < count else 0):
            shorter = loop.bit_count() > len(grid.cells) - count
            flipped = _flipped(
                grid, loop, rng.choice(grid.cells), -2 if shorter and rng.random() < 0.5 else 0
            )
            loop = loop if gap(flipped) else flipped
        return loop

    def reshape(self, grid: Grid, loop: int, near: int, theme: Theme, rng: Random, lean: int) -> int:
        """Move a blocked cell or two, somewhere about the links."""
        cell = grid.ends[rng.choice(bits(near))][0]
        for _ in range(8):
            cell = rng.choice(grid.neighbours[cell])[1]
            loop = _flipped(grid, loop, cell, 0)
        return loop

    def usual_links(self, grid: Grid) -> float:
        """A small card has too few loops to be choosy among them."""
        return len(grid.cells) // _CELLS_PER_LINK if len(grid.cells) > _SMALL else inf

    def default_wishes(self, grid: Grid, theme: Theme) -> Wishes:
        """On a larger card, blocked cells do much of the work that fixed links would."""
        cells, blocking = len(grid.cells), Blocking.of(grid, theme)
        if theme.loops or theme.starts or blocking.sure or not blocking.groups:
            return {}
        if cells <= _SMALL:
            return {"blocked": Wish(high=min(cells // 4, 4 + cells // 12))}
        return {
            "blocked": Wish(cells // 7, cells // 4)
            if len(blocking.groups) == cells
            else Wish(1, 4 + cells // 8)
        }

    def wishes_like(self, puzzle: Puzzle) -> Wishes:
        return {"blocked": Wish(only=(len(puzzle.of_kind("blocked")),))}

    def obstacle(self, grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
        blocking, wish = Blocking.of(grid, theme), wishes.get("blocked", Wish())
        blocked, hs, vs = _choices(blocking, wishes, theme)
        if not (hs and vs):
            return f"on a {grid.size} board, H is at most {grid.height} and V at most {grid.width}"
        if blocked:
            lengths = (len(grid.cells) - count for count in blocked)
            # Only a ring round one row or column has no turn.
            loops = ((n, turn_counts(grid, 0 if n in (grid.width, grid.height) else 2, n)) for n in lengths)
            return turns_obstacle(theme.turns, loops, "a loop of the open cells") if theme.turns else None
        if not wish.among(range(len(grid.cells) - 2)):
            return f"that many blocked cells leave no room for a loop on a {grid.size} board"
        if wish.among(blocking.counts()):
            return "those seam totals have the wrong parity for that number of open cells"
        if is_checkered(grid) and not wish.among(range(0, len(grid.cells), 2)):
            return (
                "with even sides a loop alternates between the checkerboard colours, "
                "so the number of blocked cells must be even"
            )
        balance = ", as many dark as light," if is_checkered(grid) else ""
        return f"that number of blocked cells{balance} cannot be laid out as the theme asks"

    def measures(self, grid: Grid, loop: int) -> dict[str, float]:
        return {
            "coverage": loop.bit_count() / len(grid.cells),
            "blocked": len(grid.cells) - loop.bit_count(),
            "h": (loop & grid.row_wraps).bit_count(),
            "v": (loop & grid.column_wraps).bit_count(),
        }

    def charm(self, grid: Grid, loop: int) -> float:
        return 0.5 if loop & (grid.row_wraps | grid.column_wraps) else 0

    def flavour(self, puzzle: Puzzle) -> object:
        return tuple(clue.value for clue in puzzle.clues if clue.kind in self.essential)


def _choices(blocking: Blocking, wishes: Wishes, theme: Theme) -> tuple[list[int], list[int], list[int]]:
    """The numbers of blocked cells, and the values of H and V, that are wished for and might work."""
    grid = blocking.grid
    hs, vs = (
        wishes.get(key, Wish()).among(sorted(theme.allowed.get((key, 0), range(most + 1))))
        for key, most in (("h", grid.height), ("v", grid.width))
    )
    counts = wishes.get("blocked", Wish()).among(blocking.counts())
    return [n for n in counts if any(parity_fits(grid, n, h, v) for h in hs for v in vs)], hs, vs


def _flipped(grid: Grid, loop: int, corner: int, growth: int) -> int:
    """The loop with the sides of one square flipped, if that leaves one loop, `growth` links longer."""
    sides, arounds = _square(grid, corner)
    flipped = loop ^ sides
    fits = flipped.bit_count() - loop.bit_count() == growth and all(
        (flipped & around).bit_count() < 4 for around in arounds
    )
    return flipped if fits and is_one_loop(grid, flipped) else loop


@lru_cache(maxsize=1 << 11)
def _square(grid: Grid, corner: int) -> tuple[int, list[int]]:
    """The sides of the square to the right of a cell and below it, and the links at each of its corners."""
    top, left = grid.exits[corner][RIGHT], grid.exits[corner][DOWN]
    right, below = (sum(grid.ends[link]) - corner for link in (top, left))
    far = sum(grid.ends[grid.exits[right][DOWN]]) - right
    sides = mask_of((top, left, grid.between[right, far], grid.between[below, far]))
    return sides, [grid.around[cell] for cell in (corner, right, below, far)]


SAMPLER = WalkSampler()
