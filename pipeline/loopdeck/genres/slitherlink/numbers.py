"""Slitherlink's rules: one loop from dot to dot, and a number says how many of its square's edges it uses."""

from functools import lru_cache

from loopdeck.model import Clue, Count, Grid, InSquares, Rules, by_name, mask_of, view_of


@lru_cache(maxsize=32)
def edges(grid: Grid) -> list[int]:
    """Each square's four links, as a set."""
    return [mask_of(sides) for sides in grid.sides]


class Numbers(InSquares):
    name, is_number, blanks = "numbers", True, "X?•"
    typed = {value: [str(value)] for value in range(5)}

    def constraint(self, grid: Grid, clue: Clue) -> Count:
        return Count(edges(grid)[clue.place], (clue.value,))

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        used = loop & edges(grid)[clue.place]
        start = f"{self.place_name(grid, clue.place)} has a {clue.value}, but the loop uses"
        if not used:
            return f"{start} none of its edges"
        return f"{start} {used.bit_count()} of its edges: {view_of(grid).links_words(used, [clue.place])}"


NUMBERS = Numbers()


class SlitherRules(Rules):
    name, title, kinds = "slitherlink", "Slitherlink", by_name(NUMBERS)
    on_dots = True
    min_side, max_side = 1, 60
