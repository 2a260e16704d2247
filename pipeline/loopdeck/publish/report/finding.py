"""What the report says needs attention, and the commands that it advises."""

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
    #: To be run in this order.
    commands: Sequence[Command] = ()
    #: Whether the boards are at fault themselves, and not just their order or mix.
    flags: bool = True


def naming(verb: str, names: Sequence[str], *options: str) -> Command:
    """An ID that begins with a dash must not pass for an option."""
    guard = ["--"] * any(name.startswith("-") for name in names)
    return Command(verb, (*options, *guard, *names))


def removing(deck: Deck, verb: str, places: Sequence[int]) -> list[Command]:
    """To replace or drop these puzzles, unpinned first if need be. A deck cannot lose its last one."""
    handles, places = deck.handles(), sorted(set(places))
    if not places or (verb == "edit drop" and len(places) == len(handles)):
        return []
    pinned = [handles[place] for place in places if deck.entries[place].pinned]
    return [naming("edit unpin", pinned)] * bool(pinned) + [naming(verb, [handles[n] for n in places])]
