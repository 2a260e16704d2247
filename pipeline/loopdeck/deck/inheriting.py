"""What a deck takes over from the decks that its puzzles came in."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from loopdeck.deck.contents import Deck
from loopdeck.errors import quoted


def succeeding(deck: Deck, others: Sequence[Deck], say: Callable[[str], None]) -> Deck:
    """A new deck, presented as the first of the others was, and with what `inheriting` gives."""
    if not others:
        return deck.dealt()
    first = others[0]
    imprint = next((other.imprint for other in others if other.imprint), "")
    deck = replace(deck, title=first.title, imprint=imprint, show_grades=first.show_grades, games=first.games)
    # Games that an editor arranged stand, unless cards have come or gone.
    same = deck.games and [entry.id for entry in deck.entries] == [entry.id for entry in first.entries]
    return inheriting(deck if same else deck.dealt(), others, say)


def inheriting(deck: Deck, others: Sequence[Deck], say: Callable[[str], None]) -> Deck:
    """With their users' own keys, and the shapes that they turned down."""
    own, rejected = dict(deck.own), list(deck.origin.get("rejected", ()))
    for other in others:
        rejected += other.origin.get("rejected", ())
        for key, value in other.own.items():
            if own.setdefault(key, value) != value:
                names = (f"{key}-{number}" for number in count(2))
                spare = next(name for name in names if own.get(name, value) == value)
                own[spare] = value
                say(f"Two decks have the key {quoted(key)}; the later is now {quoted(spare)}.")
    origin = deck.origin | ({"rejected": list(dict.fromkeys(rejected))} if rejected else {})
    return replace(deck, own=own, origin=origin)
