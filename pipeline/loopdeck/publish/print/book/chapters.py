"""Dividing a deck into a book's chapters. Within each, puzzles keep the order that they are given in."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from loopdeck.deck import Deck, Entry
from loopdeck.errors import quoted, warn
from loopdeck.genres import genre_of
from loopdeck.model import BEYOND, LEVELS
from loopdeck.publish.print.book.lists import holders, items
from loopdeck.publish.print.common.press import Solver
from loopdeck.recipe.book import Book, Chapter
from loopdeck.words import counted


class Part(NamedTuple):
    title: str
    introduction: str
    entries: list[Entry]
    per_page: int | None
    #: Where its own `per_page` is written, for a message.
    place: str = ""


def chapters(deck: Deck, book: Book, say: Callable[..., str], solver: Solver) -> list[Part]:
    """No puzzle is left out: what no chapter takes comes last."""
    plan, parts = book.chapters or _stock(deck, book), []
    *taken, left = divided(deck, plan)
    for number, (chapter, entries) in enumerate(zip(plan, taken, strict=True)):
        if entries:
            title, per_page = chapter.title.strip() or _title(chapter, say), chapter.per_page
            place = f"chapter {number + 1}: " if per_page else ""
            ordered = _ordered(entries, book, solver) if chapter.puzzles is None else entries
            parts.append(Part(title, chapter.introduction, ordered, per_page or book.keys.per_page, place))
        elif book.chapters:
            warn(f"chapter {number + 1} of the book has no puzzles, so it is left out")
    if left:
        title, nouns = say("more_puzzles"), {genre_of(entry.puzzle).noun for entry in left}
        noun = nouns.pop() if len(nouns) == 1 else "puzzle"
        warn(f"no chapter takes {counted(len(left), noun)}, so the book ends with {quoted(title)}")
        parts.append(Part(title, "", _ordered(left, book, solver), book.keys.per_page))
    return parts


def divided(deck: Deck, plan: Sequence[Chapter]) -> list[list[Entry]]:
    """The puzzles of each chapter, and last those that none takes."""
    listed = items(plan, [entry.id for entry in deck.entries])
    held = holders(listed)
    left = {place: entry for place, entry in enumerate(deck.entries) if place not in held}
    parts: list[list[Entry]] = []
    for chapter in plan:
        wanted = [n for n, entry in left.items() if chapter.puzzles is None and _takes(chapter, entry)]
        parts.append([left.pop(place) for place in wanted])
    for item in listed:
        places = [place for place in item.span if held[place] is item]
        # Moving a run's end can leave some of its numbers outside it, with no other chapter to go to.
        if strays := [place for place in item.numbered if left.pop(place, None)]:
            places = sorted(places + strays)
        parts[item.chapter] += [deck.entries[place] for place in places]
    return [*parts, [*left.values()]]


def _stock(deck: Deck, book: Book) -> list[Chapter]:
    """Left to itself, a book is divided by size only where that keeps its order."""
    how, sizes = book.keys.chapters, deck.shelves()
    if how == "auto" and book.keys.order == "deck" and 1 < len(sizes) == len(deck.runs(games=False)):
        how = "size"
    if how == "level":
        return [Chapter(level=level) for level in (*LEVELS, BEYOND)]
    return [Chapter(size=size) for size in sizes] if how == "size" else [Chapter()]


def _takes(chapter: Chapter, entry: Entry) -> bool:
    level = entry.grade and entry.grade.level
    is_of_genre = chapter.genre in ("", entry.puzzle.rules.name)
    return is_of_genre and chapter.level in ("", level) and chapter.size in ("", entry.puzzle.grid.size)


def _ordered(entries: list[Entry], book: Book, solver: Solver) -> list[Entry]:
    """Scores compare only puzzles of one game and size."""
    if book.keys.order == "deck":
        return entries
    if len({(entry.puzzle.rules.name, entry.puzzle.grid) for entry in entries}) == 1:
        return sorted(entries, key=lambda entry: entry.grade.score if entry.grade else 0)
    efforts = [solved.effort if solved else math.inf for solved in solver(entries)]
    return [entries[place] for place in sorted(range(len(entries)), key=efforts.__getitem__)]


def _title(chapter: Chapter, say: Callable[..., str]) -> str:
    width, _, height = chapter.size.partition("x")
    names = [chapter.level and say(chapter.level), chapter.size and say("size", width=width, height=height)]
    return " ".join(filter(None, names)) or say("puzzles")
