"""Following one supposition, and cutting what follows down to the moves that an outcome needs."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from loopdeck.deduce.engine.corridors import corridor
from loopdeck.deduce.engine.counts import CountTable
from loopdeck.deduce.engine.facts import BROKEN, Deduction, lowest
from loopdeck.deduce.engine.loops import closed_strand, open_corners, too_soon
from loopdeck.deduce.engine.propagation import UNLIMITED, Engine, State, Table
from loopdeck.model import bits


class Use(NamedTuple):
    """A move that has no technique's name yet, since most are only counted."""

    #: The table that makes it; None for the loop rule; or whatever a caller gave to `Trial.add`.
    source: object
    deduction: Deduction


class Position:
    """A state in which the tables have come to rest."""

    def __init__(self, engine: Engine, known: int, dead: int) -> None:
        self.engine, self.known, self.dead = engine, known, dead
        #: Both facts of each link that is undecided.
        self.open = engine.layout.about(engine.grid.undecided(known))

    @classmethod
    def in_sight(cls, engine: Engine, seen: int, failed: int) -> "Position":
        """What follows from the facts that a player can see, and the placements that `failed` in splits."""
        notes: list[State] = []
        engine.spread(0, failed, seen, notes, found=engine.first_facts(failed))
        position = cls(engine, *notes[-1])
        position.notes = notes
        return position

    @cached_property
    def notes(self) -> list[State]:
        """The waves that lead from what a player can see to the turns that clues imply. Those cost moves."""
        return Position.in_sight(self.engine, self.engine.in_sight(self.known), 0).notes

    def noting(self, needs: int) -> list[Use]:
        """The moves that give the implied turns among some facts."""
        return _walk_back(self.engine, self.notes, self.notes[0][0], needs, UNLIMITED) or []

    @cached_property
    def _corners(self) -> tuple[int, dict[int, int]]:
        return open_corners(self.engine, self.known)

    def closed_too_soon(self, after: int) -> Deduction | None:
        """The contradiction of a loop that facts added since this position have closed, or of no loop."""
        engine, changed = self.engine, after ^ self.known
        grid, (stops, corners) = engine.grid, self._corners
        starts = changed & grid.all_links
        # With no new link, a loop can still close when a corner loses its chance to become a crossing.
        if changed & stops:
            for bit in bits(changed & stops):
                starts |= corners[bit]
        if strand := closed_strand(engine, after, starts):
            return too_soon(engine, after, strand, self.known)
        if not after & grid.all_links and not grid.undecided(after):
            return Deduction(BROKEN, after & engine.layout.of_links)
        return None


class Trial:
    """A supposition, and all that the tables make of it."""

    __slots__ = ("_broken", "added", "fails", "fault", "history", "position", "supposed")

    def __init__(self, position: Position, supposed: int) -> None:
        self.position, self.supposed = position, supposed
        self.history: list[State] = []
        #: Moves that come from no table: those that give facts, and one that finds a contradiction.
        self.added: tuple[Use, ...] = ()
        self.fault: Use | None = None
        self._spread(position.known, position.dead, supposed & ~position.known)

    def _spread(self, known: int, dead: int, new: int) -> None:
        self._broken = self.position.engine.spread(known, dead, new, self.history) == BROKEN
        self.fails = self._broken or self.position.closed_too_soon(self.history[-1][0]) is not None

    def add(self, use: Use) -> None:
        """Carry on a trial that has come to rest, with a move that no table makes."""
        if use.deduction.facts == BROKEN:
            self.fails, self.fault = True, use
        else:
            self.added += (use,)
            self._spread(*self.history[-1], use.deduction.facts)

    def proof(self, facts: int, most: int) -> list[Use] | None:
        """The moves that give some facts, unless they are more than `most`."""
        engine, notes = self.position.engine, self.position.notes
        return _walk_back(engine, notes + self.history, notes[0][0] | self.supposed, facts, most, self.added)

    def refutation(self, most: int) -> list[Use] | None:
        """The fewest moves found that end in a contradiction, unless they are more than `most`."""
        engine, notes, best = self.position.engine, self.position.notes, None
        free = notes[0][0] | self.supposed
        for history, ending in self._endings(notes, free):
            uses = _walk_back(engine, history, free, ending.deduction.needs, most - 1, self.added)
            if uses is not None:
                best, most = [*uses, ending], len(uses)
                if not most:
                    break
        return best

    def _endings(self, notes: list[State], free: int) -> Iterator[tuple[list[State], Use]]:
        position, engine, history = self.position, self.position.engine, notes + self.history
        if self.fault:
            yield history, self.fault
            return
        known, (before, dead) = history[-1][0], history[-2]
        clash = known & engine.layout.opposite(known) if self._broken else 0
        if clash and len(self.history) > 1:
            # Two tables disagree. Told in order, one moves and the other then has no way left.
            for fact in (lowest(clash), engine.layout.opposite(lowest(clash))):
                yield from _breaks(
                    engine, [*history[:-1], (before | fact, dead | engine.killed_by(fact))], free
                )
        elif self._broken:
            yield from _breaks(engine, history, free)
        earliest = None
        for stop in range(len(history) - bool(clash), len(notes), -1):
            if (fault := position.closed_too_soon(history[stop - 1][0])) is None:
                break
            earliest = history[:stop], Use(None, fault)
        if earliest:
            yield earliest


def through_turns(engine: Engine, seen: int, dead: int) -> list[tuple[int, list[Use]]]:
    """Pass on the turns that clues imply, until that settles links. Gives each lot, with its moves."""
    history, new = [(seen, dead)], engine.first_facts(dead) & ~seen
    while new > 0 and not new & engine.layout.of_links:
        new = engine.spread(*history[-1], new, history, 1)
    history.append((history[-1][0] | new, 0))
    lots, rest = [], max(new, 0) & engine.layout.of_links
    while rest:
        facts = _giver(engine, *history[-2], rest)[1]
        lots.append((facts, _walk_back(engine, history, seen, facts, UNLIMITED) or []))
        rest &= ~facts
    return lots


def _breaks(engine: Engine, history: list[State], free: int) -> Iterator[tuple[list[State], Use]]:
    """Each table that the last state breaks."""
    (known, dead), (before, _) = history[-1], history[-2]
    watchers = (table for bit in bits(known ^ before) for _, _, table in engine.watch[bit + 1])
    tables: list[Table] = [*dict.fromkeys(watchers), *engine.way_tables.values()]
    preferred = [free, *(state[0] | free for state in history[1:-1])]
    for table in tables:
        if table.gives(known, dead) == BROKEN:
            yield history, Use(table, table.reason(known, dead, BROKEN, preferred))


def _walk_back(
    engine: Engine, history: list[State], free: int, needs: int, most: int, added: tuple[Use, ...] = ()
) -> list[Use] | None:
    """Go back through the waves from some facts to those that are `free`, and give the moves met, in
    order; None if they are more than `most`."""
    uses: list[Use] = []
    needs &= ~free
    wave = len(history) - 1
    while needs:
        wave -= 1
        known, dead = history[wave]
        while wanted := needs & ~known:
            use = next((use for use in added if use.deduction.facts & wanted), None) if added else None
            if not use:
                table, given = _giver(engine, known, dead, wanted)
                paid = free | needs
                preferred = [free, paid, *(state[0] | paid for state in history[1:wave])]
                use = Use(table, table.reason(known, dead, given, preferred))
            if not _lengthen(engine, uses, use):
                uses.append(use)
            if len(uses) > most:
                return None
            needs = needs & ~use.deduction.facts | use.deduction.needs & ~free
    return uses[::-1]


def _lengthen(engine: Engine, uses: list[Use], use: Use) -> bool:
    """Make a use the start of a corridor, if the first move to need it is one. `uses` run backwards."""
    if _is_cell(use):
        for index in reversed(range(len(uses))):
            if uses[index].deduction.needs & use.deduction.facts:
                whole = _is_cell(uses[index]) and corridor(engine, use.deduction, uses[index].deduction)
                if whole:
                    uses[index] = Use(use.source, whole)
                return bool(whole)
    return False


def _is_cell(use: Use) -> bool:
    return isinstance(use.source, CountTable) and not use.source.clues


def _giver(engine: Engine, known: int, dead: int, wanted: int) -> tuple[Table, int]:
    """Of the tables that give the last of the `wanted` facts, the one that gives most of them."""
    index = wanted.bit_length()
    fact, options = engine.layout.single[index], list[tuple[Table, int]]()
    for scope, forced, counts in engine.watch[index]:
        if (given := forced[known & scope]) & fact:
            options.append((counts, given & wanted))
    if not options or options[0][1] != wanted:
        for table in engine.way_tables.values():
            if table.ways.scope & fact and (given := table.gives(known, dead)) & fact:
                options.append((table, given & wanted))
    return options[0] if len(options) == 1 else max(options, key=lambda option: option[1].bit_count())
