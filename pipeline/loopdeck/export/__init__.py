"""What leaves the pipeline for players: pictures, the print kit and the atlas."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from loopdeck.deck import Entry
    from loopdeck.deduce.explain import Explanation

FORMATS = ("atlas", "pdf", "svg", "png", "text", "csv", "puzzlink", "pzprv3")
PAPERS = ("a4", "letter")


class Worked(NamedTuple):
    """The example that teaches the rules."""

    entry: "Entry"
    explanation: "Explanation"
