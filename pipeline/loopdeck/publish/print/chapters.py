"""Dividing a deck into a book's chapters. Within each, puzzles keep the order that they are given in."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from loopdeck.deck import Deck, Entry
from loopdeck.errors import InputError, at, quoted, warn
from loopdeck.model import BEYOND, LEVELS
from loopdeck.recipe.book import Book, Chapter
from loopdeck.words import counted

_RANGE = ".."
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})")


class Part(NamedTuple):
    title: str
    introduction: str
    entries: list[Entry]


def check_chapters(book: Book, ids: Sequence[str]) -> None:
    """Refuse a list that names a puzzle which the deck lacks, or one that is listed already."""
    taken: set[int] = set()
    for number, chapter in enumerate(book.chapters, 1):
        with at(f"chapter {number}: puzzles"):
            for name in chapter.puzzles or ():
                if not (places := _places(name, ids)):
                    run = f'"{ids[0]}{_RANGE}{ids[:3][-1]}"'
                    raise InputError(
                        f"no puzzle has the ID {quoted(name)}; list the deck's IDs, or runs such as {run}"
                    )
                if twice := taken.intersection(places):
                    raise InputError(f"{ids[min(twice)]} is listed twice")
                taken.update(places)


def chapters(deck: Deck, book: Book, say: Callable[..., str]) -> list[Part]:
    """No puzzle is left out: what no chapter takes comes last. A listed puzzle may have left the deck."""
    ids, left = [entry.id for entry in deck.entries], dict(enumerate(deck.entries))
    listed = [
        [(n, left.pop(n)) for name in chapter.puzzles or () for n in _places(name, ids) if n in left]
        for chapter in book.chapters
    ]
    parts = []
    for number, chapter in enumerate(book.chapters or _stock(deck, book)):
        if chapter.puzzles is None:
            entries = _ordered([left.pop(n) for n, entry in [*left.items()] if _takes(chapter, entry)], book)
        else:
            entries = [entry for _, entry in listed[number]]
        if entries:
            parts.append(Part(chapter.title.strip() or _title(chapter, say), chapter.introduction, entries))
        elif book.chapters:
            warn(f"chapter {number + 1} of the book has no puzzles, so it is left out")
    if left:
        title = say("more_puzzles")
        warn(f"no chapter takes {counted(len(left), deck.genre.noun)}, so the book ends with {quoted(title)}")
        parts.append(Part(title, "", _ordered([*left.values()], book)))
    return parts


def _places(name: str, ids: Sequence[str]) -> range:
    """An ID in any letter case, or "RT01..RT20": those two and all that stand between them."""
    folded = [each.casefold() for each in ids]
    for ends in ([name.casefold()], _ends(name.casefold(), folded)):
        if all(end in folded for end in ends):
            first, last = folded.index(ends[0]), folded.index(ends[-1])
            return range(first, last + 1) if first <= last else range(first, last - 1, -1)
    return range(0)


def _ends(run: str, ids: Sequence[str]) -> list[str]:
    """An end that has left the deck gives way to the next number inward, so its run stays."""
    ends = [end.strip() for end in run.split(_RANGE, 1)]
    first, last = _NUMBERED.fullmatch(ends[0]), _NUMBERED.fullmatch(ends[-1])
    if not first or not last or first[1] != last[1] or len(ends) == 1:
        return ends
    start, stop = int(first[2]), int(last[2])
    numbered = (match for match in map(_NUMBERED.fullmatch, ids) if match and match[1] == first[1])
    within = {match[0]: int(match[2]) for match in numbered}
    within = {name: n for name, n in within.items() if min(start, stop) <= n <= max(start, stop)}
    inward = sorted(within, key=lambda name: abs(within[name] - start)) or ends
    return [end if end in ids else inward[side] for end, side in zip(ends, (0, -1), strict=True)]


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
    return chapter.level in ("", level) and chapter.size in ("", entry.puzzle.grid.size)


def _ordered(entries: list[Entry], book: Book) -> list[Entry]:
    if book.keys.order == "deck":
        return entries
    return sorted(
        entries, key=lambda entry: (entry.grade.score if entry.grade else 0, len(entry.puzzle.grid.cells))
    )


def _title(chapter: Chapter, say: Callable[..., str]) -> str:
    width, _, height = chapter.size.partition("x")
    names = [chapter.level and say(chapter.level), chapter.size and say("size", width=width, height=height)]
    return " ".join(filter(None, names)) or say("puzzles")
