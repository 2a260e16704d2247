"""The commands that the report offers. They are run from the top, so each allows for those before it."""

from collections.abc import Iterable

from loopdeck.deck.naming import keyed, next_ids
from loopdeck.model import BEYOND
from loopdeck.publish.report import Reviewed
from loopdeck.publish.report.finding import Command


class Plan:
    """What the commands so far will have done to a deck. Each method gives more, and notes their effect."""

    def __init__(self, reviewed: Reviewed) -> None:
        self._deck, self._reviews = reviewed.deck, reviewed.reviews
        self._free_ids = next_ids(self._deck)
        #: What each puzzle will be called, once those that share an ID are renamed.
        self.names = [keyed(entry.id, entry) for entry in self._deck.entries]
        self.dropped = set[int]()
        #: Those that are dropped or replaced.
        self.gone = set[int]()
        self._kept = set[int]()

    def rename(self, sharing: list[int]) -> list[Command]:
        """All but the first; from the back, so that no handle changes before it is used."""
        handles, commands = self._deck.handles(), []
        for place in sharing[1:]:
            entry, new = self._deck.entries[place], next(self._free_ids)
            commands.append(_naming("edit rename", [keyed(handles[place], entry), new]))
            self.names[place] = keyed(new, entry)
        return commands[::-1]

    def regrade(self, places: Iterable[int], *options: str) -> list[Command]:
        ids = [f"--id={self.names[place]}" for place in places if place not in self.gone]
        return [Command("edit regrade", (*options, *ids))] if ids else []

    def move(self, place: int, side: str, anchor: int) -> Command:
        return _naming("edit move", [self.names[place]], f"--{side}={self.names[anchor]}")

    def pin(self, places: Iterable[int]) -> list[Command]:
        chosen = self._open(places)
        self._kept.update(chosen)
        return [_naming("edit pin", [self.names[place] for place in chosen])] if chosen else []

    def drop(self, places: Iterable[int]) -> list[Command]:
        chosen = self._open(places)
        if len(self.dropped) + len(chosen) == len(self.names):
            return []  # a deck cannot lose its last puzzle
        self.dropped.update(chosen)
        return self._remove("edit drop", chosen)

    def replace(self, places: Iterable[int]) -> list[Command]:
        """At their own levels. What is beyond expert can only be dropped."""
        chosen = self._open(places)
        beyond = [n for n in chosen if (self._deck.entries[n].grade or self._reviews[n]).level == BEYOND]
        return self._remove("replace", [n for n in chosen if n not in beyond]) + self.drop(beyond)

    def replace_at(self, level: str, places: Iterable[int]) -> list[Command]:
        return self._remove("replace", self._open(places), f"--grade={level}")

    def _open(self, places: Iterable[int]) -> list[int]:
        """Those that no earlier command has dealt with."""
        return sorted(set(places) - self.gone - self._kept)

    def _remove(self, verb: str, places: list[int], *options: str) -> list[Command]:
        self.gone.update(places)
        commands = []
        if pinned := [self.names[place] for place in places if self._deck.entries[place].pinned]:
            commands.append(_naming("edit unpin", pinned))
        if places:
            commands.append(_naming(verb, [self.names[place] for place in places], *options))
        for place in places:  # a replacement's key is not yet known
            self.names[place] = self.names[place].rpartition("@")[0]
        return commands


def _naming(verb: str, names: list[str], *options: str) -> Command:
    """An ID that begins with a dash must not pass for an option."""
    guard = ["--"] if any(name.startswith("-") for name in names) else []
    return Command(verb, (*options, *guard, *names))
