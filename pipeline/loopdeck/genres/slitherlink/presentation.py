"""What a finished Slitherlink can teach about its numbers."""

from loopdeck.genres.genre import Lesson, Presentation
from loopdeck.genres.slitherlink.numbers import edges
from loopdeck.model import Puzzle


class SlitherPresentation(Presentation):
    words = {
        "panel_rules": "Join dots, across and down, into one loop that never crosses or touches itself. "
        "A number says how many sides of its cell the loop uses.",
        "credit": "Slitherlink was made popular by the publisher Nikoli.",
        "names": "The small letters and numbers name the cells: A1 is at the top left. "
        "An edge is named as a side of its cell.",
        "example_start": "The {noun} as it is printed. Draw the edges that you are sure of, "
        "and cross out those that the loop cannot use.",
        "suppose": "Suppose that any dashed edges are drawn, and any ringed crosses are right.",
        "lesson_count": "The ringed {value} says that the loop uses exactly {value} of its cell's four "
        "edges. It does not say which.",
        "lesson_zero": "The loop uses no edge of a cell with a 0. A cell with no number may have any.",
    }

    def lessons(self, puzzle: Puzzle, loop: int) -> list[Lesson]:
        found: dict[str, Lesson] = {}
        for clue in sorted(puzzle.clues, key=lambda clue: -clue.value):
            word = "lesson_count" if clue.value else "lesson_zero"
            links = loop & edges(puzzle.grid)[clue.place]
            found.setdefault(word, Lesson(word, {"value": clue.value}, (clue,), links))
        return list(found.values())
