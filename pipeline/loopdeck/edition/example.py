"""The worked example that teaches a game's rules."""

from dataclasses import replace

from loopdeck.deck import Deck
from loopdeck.deduce.words.explanation import explanation
from loopdeck.edition.study import full_trace
from loopdeck.formats.inputs import read_boards
from loopdeck.model.canon import family
from loopdeck.publish import Worked


def example(deck: Deck) -> Worked:
    """The first of the genre's worked examples whose loop is not in the deck."""
    taken = deck.families()
    for entry in read_boards([str(deck.genre.folder / "examples.txt")]):
        grid, path = entry.puzzle.grid, full_trace(entry.puzzle)
        loop = path.loop
        if family(grid, loop) not in taken:
            break
    return Worked(replace(entry, id="Example", solution=loop), explanation(path))
