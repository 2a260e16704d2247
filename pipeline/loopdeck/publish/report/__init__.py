"""The editor's report: one page, its charts, and puzzles.csv."""

from typing import NamedTuple

from loopdeck.deck import Deck
from loopdeck.deduce.explain import Step


class Review(NamedTuple):
    """What studying one puzzle showed."""

    trouble: str = ""  # why it must not be published
    level: str = ""
    score: float | None = None
    hints: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()  # with no words in a very long deck
    opening: int = 0  # links that easy steps draw before anything harder is needed
    spare_clues: int | None = None  # clues that could each go, leaving it unique
    nearest: int | None = None  # the index of the loop most like it
    likeness: float | None = None


class Reviewed(NamedTuple):
    deck: Deck
    reviews: list[Review]
