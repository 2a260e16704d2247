"""The lists by which chapters name their puzzles: IDs, and runs such as "RT01..RT20"."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from loopdeck.errors import InputError, quoted, warn
from loopdeck.recipe.book import Chapter

RUN = ".."
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})")


class Item(NamedTuple):
    """One ID or run of a list, with the places in the deck that it stands for."""

    chapter: int  # from 0
    name: str
    #: Its ends, and all that stand between them.
    span: range
    #: The puzzles whose numbers are within a run's, wherever they stand.
    numbered: Collection[int] = ()

    def claim(self, place: int) -> tuple[bool, bool, bool]:
        """Edits can put a puzzle in two spans. It goes to the item that names it most plainly."""
        return len(self.span) == 1, place in (self.span[0], self.span[-1]), place in self.numbered


def items(chapters: Sequence[Chapter], ids: Sequence[str]) -> list[Item]:
    places = {name.casefold(): place for place, name in reversed([*enumerate(ids)])}
    return [_item(n, name, places) for n, chapter in enumerate(chapters) for name in chapter.puzzles or ()]


def holders(listed: Sequence[Item]) -> dict[int, Item]:
    """The item that takes each place which is in a span."""
    held: dict[int, Item] = {}
    for item in listed:
        for place in item.span:
            if place not in held or item.claim(place) > held[place].claim(place):
                held[place] = item
    return held


def check_lists(chapters: Sequence[Chapter], ids: Sequence[str], accepted: Collection[str] = ()) -> None:
    """Refuse an item that names no puzzle, or one that is listed already. But an item that was `accepted`
    for this deck before is no typing mistake: the deck has been edited since, and must still build."""
    taken: dict[int, Item] = {}
    for item in items(chapters, ids):
        where = f"chapter {item.chapter + 1}: puzzles"
        if not item.span:
            missing = f"{where}: no puzzle has the ID {quoted(item.name)}"
            if item.name not in accepted:
                run = f'"{ids[0]}{RUN}{ids[:3][-1]}"'
                raise InputError(f"{missing}; list the deck's IDs, or runs such as {run}")
            warn(f"{missing}, so it is passed over")
        for place in item.span:
            first = taken.setdefault(place, item)
            if first is not item and not (first.name in accepted and item.name in accepted):
                raise InputError(f"{where}: {ids[place]} is listed twice")


def _item(chapter: int, name: str, places: dict[str, int]) -> Item:
    if (place := places.get(name.casefold())) is not None:
        return Item(chapter, name, range(place, place + 1))
    first, _, last = (part.strip() for part in name.casefold().partition(RUN))
    numbered = [places[each] for each in _numbered(first, last, places)]
    # An end that has left the deck gives way to the next number inward, so its run stays.
    start = places.get(first, numbered[0] if numbered else None)
    stop = places.get(last, numbered[-1] if numbered else None)
    if start is None or stop is None:
        return Item(chapter, name, range(0))
    step = 1 if start <= stop else -1
    return Item(chapter, name, range(start, stop + step, step), set(numbered))


def _numbered(first: str, last: str, ids: Collection[str]) -> list[str]:
    """The IDs that are numbered from the first to the last, in that order."""
    start, stop = _NUMBERED.fullmatch(first), _NUMBERED.fullmatch(last)
    if not start or not stop or start[1] != stop[1]:
        return []
    low, high = sorted((int(start[2]), int(stop[2])))
    matches = (match for match in map(_NUMBERED.fullmatch, ids) if match and match[1] == start[1])
    numbers = {match[0]: int(match[2]) for match in matches if low <= int(match[2]) <= high}
    return sorted(numbers, key=lambda name: abs(numbers[name] - int(start[2])))
