"""What leaves the pipeline: print, the atlas and the report. It never makes or solves a puzzle."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # the typesetter's own process starts sooner without them
    from loopdeck.deck import Entry
    from loopdeck.deduce.words.explanation import Explanation


class Worked(NamedTuple):
    """The example that teaches the rules."""

    entry: "Entry"
    explanation: "Explanation"
