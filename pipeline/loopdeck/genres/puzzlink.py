"""What a genre supplies if puzz.link has it too. `formats` does all that every such genre shares."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any

from loopdeck.model import Grid, Puzzle


class PuzzLink(ABC):
    """How puzz.link spells a genre's clues. Both readers give the "clues" of a deck entry."""

    #: The genre's name there.
    name: str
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
