"""What a finished Masyu can teach about its two pearls."""

from loopdeck.genres.genre import Lesson, Presentation
from loopdeck.genres.masyu.pearls import COLOURS
from loopdeck.model import Puzzle


class MasyuPresentation(Presentation):
    words = {
        "panel_rules": "Draw one uncrossed loop through all the circles. White: go straight, but turn "
        "just before or after. Black: turn, but not just before or after.",
        "credit": "Masyu was made popular by the publisher Nikoli.",
        "lesson_white": "The loop goes straight through the ringed white pearl, and turns in the cell "
        "just before, the cell just after, or both.",
        "lesson_black": "The loop turns at the ringed black pearl, and goes straight through the "
        "cells just before and just after.",
    }

    def lessons(self, puzzle: Puzzle, loop: int) -> list[Lesson]:
        grid, found = puzzle.grid, dict[str, Lesson]()
        for clue in puzzle.clues:
            word = f"lesson_{COLOURS[clue.value]}"
            links = loop & puzzle.constraints[clue].shown_by(loop)
            beside = [cell for link, cell in grid.neighbours[clue.place] if loop >> link & 1]
            found.setdefault(word, Lesson(word, {}, (clue,), links, (clue.place, *beside)))
        return [found[word] for word in self.words if word in found]
