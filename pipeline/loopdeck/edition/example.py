"""The worked example that teaches a game's rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.words.explanation import explanation
from loopdeck.edition.study import full_trace
from loopdeck.formats.inputs import read_boards
from loopdeck.generator.driver import generate
from loopdeck.genres import Genre
from loopdeck.model.canon import family
from loopdeck.publish import Worked
from loopdeck.recipe import one_shelf
from loopdeck.workers.context import Context


def example(deck: Deck) -> Worked:
    """The first of the genre's worked examples whose loop is not in the deck."""
    taken = deck.families()
    for entry in _examples(deck.genre):
        grid, path = entry.puzzle.grid, full_trace(entry.puzzle)
        loop = path.loop
        if family(grid, loop) not in taken:
            break
    return Worked(replace(entry, id="Example", solution=loop), explanation(path))


@cache
def _examples(genre: Genre) -> Sequence[Entry]:
    """A genre that brings none gets small ones made for it, the gentlest first."""
    if (file := genre.folder / "examples.txt").exists():
        return read_boards([str(file)])
    made = generate(one_shelf(genre.name, size="5x5", count=4, seed=0), [], Context())
    return sorted(made.entries, key=lambda entry: entry.grade.score if entry.grade else 0)
