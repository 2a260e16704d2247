"""What a finished Yajilin can teach about its arrows."""

from loopdeck.genres.genre import Lesson, Presentation
from loopdeck.genres.yajilin.arrows import ARROW, BARE, ray
from loopdeck.model import Puzzle


class YajilinPresentation(Presentation):
    words = {
        "panel_rules": "Shade cells, never side by side. Each clue counts the shaded cells it points at. "
        "Draw one loop through all the other empty cells.",
        "credit": "Yajilin was made popular by the publisher Nikoli.",
        "lesson_count": "The ringed clue counts the shaded cells that it points at, all the way to the "
        "edge and past any other clue. There are {value}.",
        "lesson_one": "The ringed 1 points at just one shaded cell. A cell that no arrow points at may "
        "be shaded too.",
        "lesson_none": "The ringed 0 points at no shaded cell, so the loop visits every empty cell that "
        "it points at.",
        "example_start": "The {noun} as it is printed. Shade the cells that you are sure of, dot those that "
        "must be on the loop, and draw what follows.",
        "suppose": "Suppose that any dashed links, dashed cells and ringed crosses are right.",
        "key_shaded": "a shaded cell",
        "key_dotted": "must be on the loop",
    }

    def lessons(self, puzzle: Puzzle, loop: int) -> list[Lesson]:
        found, marks = dict[str, Lesson](), puzzle.marked(loop)
        for clue in puzzle.clues:
            if clue.value != BARE:
                number, cells = ARROW.number(clue.value), ray(puzzle.grid, clue.place, clue.value % 4)
                word = {0: "lesson_none", 1: "lesson_one"}.get(clue.value // 4, "lesson_count")
                counted = marks & puzzle.grid.shading(cells)
                found.setdefault(word, Lesson(word, {"value": number}, (clue,), counted, tuple(cells)))
        return [found[word] for word in self.words if word in found]
