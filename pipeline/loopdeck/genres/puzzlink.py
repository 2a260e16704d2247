"""What a genre supplies if puzz.link has it too. `formats` does all that every such genre shares."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any

from loopdeck.errors import InputError, quoted
from loopdeck.model import Clue, Grid, InSquares, Puzzle, view_of


class PuzzLink(ABC):
    """How puzz.link spells a genre's clues. Both readers give the "clues" of a deck entry."""

    #: The genre's name there, and others that it reads.
    name: str
    other_names: tuple[str, ...] = ()
    #: Whether a file headed pzprv3.1 has the player's shading between the clues and the lines.
    saves_shading = False
    #: The kinds of clue that it can hold.
    kinds: Collection[str]

    @abstractmethod
    def read_url(self, grid: Grid, body: str) -> dict[str, Any]:
        """From the part of a URL that follows the size."""

    @abstractmethod
    def write_url(self, puzzle: Puzzle) -> str: ...

    @abstractmethod
    def file_lines(self, grid: Grid) -> int:
        """How many lines of a pzprv3 file the clues take."""

    @abstractmethod
    def read_file(self, grid: Grid, lines: list[tuple[int, list[int | str]]]) -> dict[str, Any]:
        """From those lines, each with its number and its entries."""

    @abstractmethod
    def write_file(self, puzzle: Puzzle) -> list[list[int | None]]: ...


class SquaresLink(PuzzLink):
    """For a genre whose clues stand in its squares. Each is spelt by its value, in reading order."""

    def __init__(self, kind: InSquares) -> None:
        self.kind, self.kinds = kind, (kind.name,)

    def values_of(self, puzzle: Puzzle) -> list[int | None]:
        values = {clue.place: clue.value for clue in puzzle.of_kind(self.kind.name)}
        return [values.get(square) for square in puzzle.view.squares]

    def fields_of(self, grid: Grid, values: Sequence[int | None]) -> dict[str, Any]:
        clues = [Clue(self.kind.name, square, v) for square, v in enumerate(values) if v is not None]
        return self.kind.write_keys(grid, clues)

    def check_length(self, grid: Grid, spelt: int, spare: int) -> None:
        """A URL must spell every square, and may run `spare` past the last."""
        needed = len(view_of(grid).squares)
        whole = f"the {needed} cells of a {grid.size} board"
        if spelt < needed:
            raise InputError(f"the link looks cut off: it fills {spelt} of {whole}")
        if spelt > needed + spare:
            raise InputError(f"the link is damaged: it spells more than {whole}")

    def file_lines(self, grid: Grid) -> int:
        return view_of(grid).height

    def read_file(self, grid: Grid, lines: list[tuple[int, list[int | str]]]) -> dict[str, Any]:
        width, values = view_of(grid).width, list[int | None]()
        for number, words in lines:
            if len(words) != width:
                raise InputError(f"line {number}: {len(words)} entries, but the board has {width} columns")
            for word in words:
                if word == "-":
                    raise InputError(f'line {number}: it has a "?" clue, which these rules lack')
                if word != "." and word not in self.kind.values(grid):
                    raise InputError(f"line {number}: {quoted(word)} is not a clue of this genre")
                values.append(word if isinstance(word, int) else None)
        return self.fields_of(grid, values)

    def write_file(self, puzzle: Puzzle) -> list[list[int | None]]:
        values = self.values_of(puzzle)
        return [values[row.start : row.stop] for row in puzzle.view.rows]
