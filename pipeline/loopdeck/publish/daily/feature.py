"""The decks of one daily, seen as a whole."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from loopdeck.deck import Deck, Entry
from loopdeck.genres import Genre, genre_of
from loopdeck.model import Puzzle
from loopdeck.recipe.sentences import joined


@dataclass(frozen=True)
class Feature:
    decks: tuple[Deck, ...]

    @property
    def title(self) -> str:
        """The first deck's, unless that only names one game of several."""
        first = self.decks[0]
        return self.games if first.title == first.genre.title else first.title

    @property
    def imprint(self) -> str:
        return self.decks[0].imprint

    @cached_property
    def genres(self) -> list[Genre]:
        return list(dict.fromkeys(deck.genre for deck in self.decks))

    @property
    def games(self) -> str:
        return joined([genre.title for genre in self.genres])

    @property
    def noun(self) -> str:
        return self.genres[0].noun if len(self.genres) == 1 else "puzzle"

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry for deck in self.decks for entry in deck.entries]

    @cached_property
    def _homes(self) -> dict[Puzzle, Deck]:
        return {entry.puzzle: deck for deck in self.decks for entry in deck.entries}

    def by_game(self, dealt: Iterable[Entry]) -> dict[str, Deck]:
        """For each game, a deck of all its puzzles. A game may now be only among those `dealt`."""
        games: dict[Genre, list[Entry]] = {}
        for entry in (*self.entries, *dealt):
            games.setdefault(genre_of(entry.puzzle), []).append(entry)
        return {genre.name: Deck(genre, self.title, tuple(entries)) for genre, entries in games.items()}

    def alone(self, entry: Entry) -> Deck:
        """A deck of one day's puzzle, which may have left its own since."""
        genre = genre_of(entry.puzzle)
        likeliest = next((deck for deck in self.decks if deck.genre is genre), self.decks[0])
        shows_grade = self._homes.get(entry.puzzle, likeliest).show_grades
        return replace(
            self.decks[0], genre=genre, title=self.title, entries=(entry,), games=(), show_grades=shows_grade
        )
