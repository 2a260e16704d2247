"""Simple Loop: one loop through every cell but the blocked ones."""

from types import MappingProxyType

from loopdeck.genres.clues import Blocked
from loopdeck.genres.genre import Genre, Lesson, Presentation
from loopdeck.genres.simple_loop.puzzlink import SimpleLink
from loopdeck.model import Puzzle, Rules, by_name, checkerboard

BLOCKED = Blocked()


class SimpleRules(Rules):
    name, title = "simple-loop", "Simple Loop"
    kinds = by_name(BLOCKED)
    visits_all = True
    max_side = 60

    def impossible(self, puzzle: Puzzle) -> str | None:
        open_cells = set(puzzle.grid.cells).difference(puzzle.walls)
        return checkerboard.UNEQUAL if checkerboard.surplus(puzzle.grid, open_cells) else None


class SimplePresentation(Presentation):
    words = MappingProxyType(
        {
            "panel_rules": "Draw one loop through every open cell, going across and down. "
            "It never crosses itself, and never enters a blocked cell.",
            "lesson_blocked": "The loop keeps out of the blocked cells, and visits every other cell once.",
        }
    )

    def lessons(self, puzzle: Puzzle, loop: int) -> list[Lesson]:
        return [Lesson("lesson_blocked", {}, puzzle.clues[:1], loop)]


GENRE = Genre("SI", "puzzle", SimpleRules(), SimplePresentation(), SimpleLink(BLOCKED))
