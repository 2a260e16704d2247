"""What the report says needs attention."""

from collections.abc import Sequence
from typing import NamedTuple

from loopdeck.deck import Deck


class Instance(NamedTuple):
    text: str
    #: Indexes in the deck.
    puzzles: tuple[int, ...] = ()


class Command(NamedTuple):
    """`loopdeck VERB DECK.json WORDS`."""

    verb: str
    words: tuple[str, ...] = ()


class Finding(NamedTuple):
    kind: str
    #: The worst first.
    instances: Sequence[Instance]
    advice: str = ""
    #: To be run in this order, after those of the findings before it.
    commands: Sequence[Command] = ()


def about(deck: Deck, faults: dict[int, str]) -> list[Instance]:
    """A sentence for each puzzle that has a fault, given as in "has no solution"."""
    handles = deck.handles()
    ended = {place: fault if fault.endswith("?") else f"{fault}." for place, fault in faults.items() if fault}
    return [Instance(f"{handles[place]} {fault}", (place,)) for place, fault in ended.items()]
