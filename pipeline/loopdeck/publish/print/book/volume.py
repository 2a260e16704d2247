"""One volume of a book: its puzzles, its games, its titles and the size of its pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from loopdeck.deck import Deck, Entry
from loopdeck.publish.frame import Style
from loopdeck.publish.print.common.packing import Room
from loopdeck.publish.print.common.press import GAP, LARGE_PRINT, Data, Press, Type
from loopdeck.publish.print.common.typeface import Typeface
from loopdeck.publish.print.common.typeset import family
from loopdeck.recipe.book import Book
from loopdeck.recipe.printer import MM
from loopdeck.recipe.sentences import joined

_BEYOND_GUTTER = 16
_TYPE = Type(9.5, 8, 7)
_LEAST_LINE = 0.76  # the printer's 0.75, and a little for rounding


class Placed(NamedTuple):
    """A puzzle, with its chapter's number and its own, and the deck that it is from."""

    chapter: int
    number: int
    entry: Entry
    deck: Deck

    @property
    def game(self) -> str:
        return self.deck.genre.name


@dataclass(frozen=True)
class Volume:
    book: Book
    #: Those of the whole book.
    decks: Sequence[Deck]
    placed: list[Placed]
    #: 0 if it is the only one.
    number: int

    @property
    def games(self) -> dict[str, Deck]:
        """Its own puzzles, as one deck for each genre."""
        parts = (replace(each.deck, entries=(each.entry,)) for each in self.placed)
        return by_genre([*parts])

    def press(self, gutter: float = 0, game: str = "") -> Press:
        """For the pages of one game, or else for those of the whole volume."""
        games = self.games
        press = book_press([games[game]] if game else [*games.values()], self.book, gutter)
        return replace(press, count=len(self.placed))

    def titles(self) -> Data:
        """What the title page and the cover both say."""
        keys = self.book.keys
        return {
            "title": keys.title.strip() or joined([deck_title(deck, self.book) for deck in self.decks]),
            "subtitle": keys.subtitle,
            "author": keys.author,
            "imprint": next((deck.imprint for deck in self.decks if deck.imprint), ""),
            "volume": self.press().say("volume", number=self.number) if self.number else "",
            "language": keys.language,
            "trim": self.book.trim,
        }


def deck_title(deck: Deck, book: Book) -> str:
    """A deck that is called after its game follows the book's name for the game."""
    title = deck.title.strip()
    return book.words.games[deck.genre.name]["game"] if title in ("", deck.genre.title) else title


def together(decks: Sequence[Deck]) -> Deck:
    """The first deck, with the puzzles of them all."""
    return replace(decks[0], entries=tuple(entry for deck in decks for entry in deck.entries))


def by_genre(decks: Sequence[Deck]) -> dict[str, Deck]:
    names = dict.fromkeys(deck.genre.name for deck in decks)
    return {name: together([deck for deck in decks if deck.genre.name == name]) for name in names}


def margins(book: Book, gutter: float) -> dict[str, float]:
    """Running heads and page numbers stand at the `edge`, which is as near the trim as ink comes."""
    edge, sizes = max(26, book.printer.safe + 1.5), _type(book)
    ends = edge + sizes.least + 0.95 * sizes.body
    inside = gutter + _BEYOND_GUTTER
    return {"inside": inside, "outside": max(34, edge), "top": ends, "bottom": ends, "edge": edge}


def _type(book: Book) -> Type:
    return LARGE_PRINT if book.keys.large_print else _TYPE


def book_press(decks: Sequence[Deck], book: Book, gutter: float) -> Press:
    keys, margin, typeface = book.keys, margins(book, gutter), Typeface(book.fonts)
    return Press(
        together(decks),
        book.words.of([deck.genre for deck in by_genre(decks).values()]),
        typeface,
        _type(book),
        Style(keys.coordinates, keys.crossings == "gapped", _LEAST_LINE, family(book.fonts)),
        book.trim.width - margin["inside"] - margin["outside"],
        book.trim.height - margin["top"] - margin["bottom"],
        book.words.translated,
    )


def puzzle_room(press: Press) -> Room:
    cells = (13 * MM, 22 * MM) if press.type == LARGE_PRINT else (7 * MM, 16 * MM)
    sizes = press.type
    room = Room(press.width, press.height, cells, sizes.least, 0.2 * sizes.body, GAP, press.style)
    return room._replace(least_side=6 * cells[0])
