"""What a finished chart can teach about "the nearest section"."""

from loopdeck.genres.genre import Lesson, Presentation
from loopdeck.genres.round_trip.sections import SIDES
from loopdeck.model import Puzzle, mask_of


class TripPresentation(Presentation):
    words = {
        "panel_rules": "Draw one loop, which may cross itself and skip cells. A number counts the cells "
        "of the nearest straight run along its row or column.",
        "credit": "Round Trip is a puzzle genre by Craig Kasper.",
        "lesson_nearest": "This line has two sections. The ringed {value} counts the cells of the "
        "nearest one, both ends included, and says nothing of the other.",
        "lesson_past": "Look past a line that only passes at right angles. The ringed {value} is the "
        "length of the nearest section, never the distance to it.",
        "lesson_zero": "A 0 means that no section runs along this line. The loop may cut across it.",
    }

    def lessons(self, puzzle: Puzzle, loop: int) -> list[Lesson]:
        grid, found = puzzle.grid, dict[str, Lesson]()
        for clue in (clue for clue in puzzle.clues if clue.kind in SIDES):
            side = SIDES[clue.kind]
            line, section = side.line(grid, clue.place), side.nearest(grid, clue.place, loop)
            cells = (grid.row_cells if side.of_rows else grid.column_cells)[clue.place]
            others = (loop & mask_of(line)).bit_count() - len(section)
            if not section:
                word = "lesson_zero"
            elif others not in (0, len(section)):
                word = "lesson_nearest"
            elif section[0] != line[0] and loop & grid.around[cells[-1 if side.backwards else 0]]:
                word = "lesson_past"
            else:
                continue
            found.setdefault(word, Lesson(word, {"value": clue.value}, (clue,), mask_of(section), (*cells,)))
        return [found[word] for word in self.words if word in found]
