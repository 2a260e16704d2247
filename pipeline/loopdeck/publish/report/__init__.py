"""The editor's report: one page, its charts, and puzzles.csv."""

from collections.abc import Sequence
from typing import NamedTuple

from loopdeck.deck import Deck
from loopdeck.deduce.solve.insights import Insights
from loopdeck.model import BEYOND, LEVELS


class Review(NamedTuple):
    """What studying one puzzle showed."""

    trouble: str = ""  # why it must not be published
    level: str = ""
    score: float | None = None
    techniques: tuple[str, ...] = ()  # of each step
    step_levels: tuple[int, ...] = ()  # with 0 for easy
    insights: Insights = Insights()
    opening: int = 0  # links that easy steps draw before anything harder is needed
    lookahead: int = 0  # in its longest step
    hardest: str = ""  # the technique, of those that a player has to use
    answer: int = 0  # its one solution, whatever the deck stores
    mendable: bool = False  # whether regrading would end its trouble
    spare_clues: int | None = None  # clues that could each go, leaving it unique
    nearest: int | None = None  # the index of the loop most like it
    likeness: float | None = None
    effort: float | None = None

    @property
    def rank(self) -> int:
        """Its level as a number."""
        return (*LEVELS, BEYOND).index(self.level)


class Reviewed(NamedTuple):
    deck: Deck
    reviews: list[Review]
    #: Pairs of indexes whose likeness would be noticed, with that likeness.
    look_alikes: dict[tuple[int, int], float]
    #: The drawings, hints and replays, packed by `replay.packed`.
    packs: Sequence[tuple[str, str]] = ()

    def changed_levels(self) -> int:
        """How many of the stored levels regrading would change."""
        pairs = zip((entry.grade for entry in self.deck.entries), self.reviews, strict=True)
        return sum(grade.level != review.level for grade, review in pairs if grade and review.level)

    def open_to_taste(self) -> dict[int, Review]:
        """By index, those that are neither broken nor pinned."""
        pairs = enumerate(zip(self.deck.entries, self.reviews, strict=True))
        return {place: review for place, (entry, review) in pairs if not review.trouble and not entry.pinned}


class Address(NamedTuple):
    """Where a deck's file is, for the commands that the report offers."""

    typed: str
    #: From the report's folder, so that a browser can work out the whole path.
    from_report: str | None = None
