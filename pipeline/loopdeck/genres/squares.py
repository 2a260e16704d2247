"""Clues that stand in the printed squares, one to a square, such as pearls and numbers."""

from abc import abstractmethod
from collections.abc import Sequence

from loopdeck.errors import InputError, quoted
from loopdeck.genres.clues import as_list
from loopdeck.model import Clue, ClueKind, Grid, Ink, Symmetry, clue_of, view_of
from loopdeck.words import counted, listed

BLANK = "."


class InSquares(ClueKind):
    """Its place is a square, and it is read and written as a text for each row, with one of its `letters`
    or a blank for each square."""

    @abstractmethod
    def value_at(self, grid: Grid, square: int, loop: int) -> int | None:
        """The value that is true of a loop in one square, if any is."""

    @abstractmethod
    def seen_from(self, grid: Grid, square: int) -> int:
        """The links on which that value depends."""

    def values(self, grid: Grid) -> list[int]:
        return sorted(set(self.letters.values()))

    def letter(self, value: int) -> str:
        return next(letter for letter, meaning in self.letters.items() if meaning == value)

    def read(self, grid: Grid, value: object) -> list[Clue]:
        view, rows, clues = view_of(grid), as_list(value), []
        if rows and len(rows) != view.height:
            raise InputError(f"{counted(len(rows), 'row')}, but a {view.size} board has {view.height}")
        for number, (row, squares) in enumerate(zip(rows, view.rows, strict=False), 1):
            if not isinstance(row, str) or len(row) != view.width:
                raise InputError(f"row {number} is {quoted(row)}, not a text of {view.width} characters")
            for square, letter in zip(squares, row, strict=True):
                if letter in self.letters:
                    clues.append(clue_of(self.name, square, self.letters[letter]))
                elif letter != BLANK:
                    known = listed([*map(self.letter, self.values(grid)), f"{BLANK} for no clue"], "or")
                    raise InputError(f"{view.square_names[square]} is {quoted(letter)}; expected {known}")
        return clues

    def write(self, grid: Grid, clues: Sequence[Clue]) -> list[str]:
        letters = {clue.place: self.letter(clue.value) for clue in clues}
        return ["".join(letters.get(square, BLANK) for square in row) for row in view_of(grid).rows]

    def of_loop(self, grid: Grid, loop: int) -> list[Clue]:
        values = ((square, self.value_at(grid, square, loop)) for square in view_of(grid).squares)
        return [clue_of(self.name, square, value) for square, value in values if value is not None]

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        return clue_of(self.name, view_of(symmetry.source).moved(clue.place, symmetry), clue.value)

    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None:
        ink.within[clue.place] = self.glyph(clue.value)
