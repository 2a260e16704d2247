"""What a genre supplies if puzz.link has it too. `formats` does all that every such genre shares."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any

from loopdeck.errors import InputError, at, quoted
from loopdeck.model import Clue, Grid, InSquares, Puzzle, view_of


class PuzzLink(ABC):
    """How puzz.link spells a genre's clues. Both readers give the "clues" of a deck entry."""

    #: The genre's name there, and others that it reads.
    name: str
    other_names: tuple[str, ...] = ()
    #: Whether a file headed pzprv3.1 has the player's shading between the clues and the lines.
    saves_shading = False
    #: Those of a URL's flags that change only how the board looks.
    harmless_flags = ""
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
    def write_file(self, puzzle: Puzzle) -> Sequence[Sequence[int | str | None]]: ...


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
            with at(f"line {number}"):
                values += [None if word == "." else self.read_entry(grid, word) for word in words]
        return self.fields_of(grid, values)

    def read_entry(self, grid: Grid, word: int | str) -> int:
        """A clue's value, from its entry in a file."""
        if word == "-":
            raise InputError('it has a "?" clue, which these rules lack')
        if not isinstance(word, int) or word not in self.kind.values(grid):
            raise InputError(f"{quoted(word)} is not a clue of this genre")
        return word

    def write_entry(self, value: int) -> str:
        return str(value)

    def write_file(self, puzzle: Puzzle) -> Sequence[Sequence[int | str | None]]:
        entries = [None if value is None else self.write_entry(value) for value in self.values_of(puzzle)]
        return [entries[row.start : row.stop] for row in puzzle.view.rows]
