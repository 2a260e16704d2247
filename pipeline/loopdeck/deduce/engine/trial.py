"""Following one supposition, and cutting what follows down to the moves that an outcome needs."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from loopdeck.deduce.engine.corridors import corridor, horizon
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
        #: Both facts of each link, and each cell's shading, that is undecided.
        marks = engine.grid.all_links | engine.grid.shading(engine.puzzle.shade_rules)
        self.open = engine.layout.about(marks & ~engine.layout.links_in(known))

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

    def __init__(self, position: Position, supposed: int) -> None:
        self.position, self.supposed = position, supposed
        self.history: list[State] = []
        #: Moves that come from no table: those that give facts, and one that finds a contradiction.
        self.added: tuple[Use, ...] = ()
        self.fault: Use | None = None
        #: The shortest refutation, among those of at most `_sought` moves.
        self._best: list[Use] | None = None
        self._sought = 0
        self._spread(position.known, position.dead, supposed & ~position.known)

    def _spread(self, known: int, dead: int, new: int) -> None:
        self._broken = self.position.engine.spread(known, dead, new, self.history) == BROKEN
        self._closure = None if self._broken else self.position.closed_too_soon(self.history[-1][0])
        self.fails = self._broken or self._closure is not None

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
        if most > self._sought and not self._best:
            self._best, self._sought = self._shortest(most), most
        return self._best if self._best and len(self._best) <= most else None

    def _shortest(self, most: int) -> list[Use] | None:
        engine, notes, best = self.position.engine, self.position.notes, None
        if len(self.history) > most and not (self.added or self.fault):
            last = horizon(engine, self.position.known, self.history, most - 1)
            if last < len(self.history) - 1 and not self.position.closed_too_soon(self.history[last][0]):
                return None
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
        earliest, stop = None, len(history) - bool(clash)
        fault = self._closure or (stop > len(notes) and position.closed_too_soon(history[stop - 1][0]))
        while fault:
            earliest = history[:stop], Use(None, fault)
            stop -= 1
            # So long as all that it needs is known, the loop is still closed.
            while stop > len(notes) + 1 and not fault.needs & ~history[stop - 2][0]:
                stop -= 1
            fault = stop > len(notes) and position.closed_too_soon(history[stop - 1][0])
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
    new = known ^ before
    watchers = (watcher for bit in bits(new) for watcher in engine.watch[bit + 1])
    counts = (table for scope, forced, table in watchers if forced[known & scope] == BROKEN)
    tables: list[Table] = [*dict.fromkeys(counts)]
    tables += [t for t in engine.way_tables.values() if t.ways.scope & new and t.gives(known, dead) == BROKEN]
    preferred = [free, *[earlier | free for earlier, _ in history[1:-1]]]
    for table in tables:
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
                if len(uses) >= most and not _is_cell(table):
                    return None
                paid = free | needs
                preferred = [free, paid, *[earlier | paid for earlier, _ in history[1:wave]]]
                use = Use(table, table.reason(known, dead, given, preferred))
            if not _lengthen(engine, uses, use):
                uses.append(use)
            if len(uses) > most:
                return None
            needs = needs & ~use.deduction.facts | use.deduction.needs & ~free
    return uses[::-1]


def _lengthen(engine: Engine, uses: list[Use], use: Use) -> bool:
    """Make a use the start of a corridor, if the first move to need it is one. `uses` run backwards."""
    if _is_cell(use.source):
        for index in reversed(range(len(uses))):
            source, later = uses[index]
            if later.needs & use.deduction.facts:
                whole = _is_cell(source) and corridor(engine, use.deduction, later)
                if whole:
                    uses[index] = Use(use.source, whole)
                return bool(whole)
    return False


def _is_cell(source: object) -> bool:
    return isinstance(source, CountTable) and not source.clues


def _giver(engine: Engine, known: int, dead: int, wanted: int) -> tuple[Table, int]:
    """Of the tables that give the last of the `wanted` facts, the one that gives most of them."""
    index = wanted.bit_length()
    fact = engine.layout.single[index]
    options: list[tuple[Table, int]] = []
    for scope, forced, counts in engine.watch[index]:
        if (given := forced[known & scope]) & fact:
            options.append((counts, given & wanted))
    if not options or options[0][1] != wanted:
        for table in engine.ways_about(fact):
            if (given := table.gives(known, dead)) & fact:
                options.append((table, given & wanted))
    return options[0] if len(options) == 1 else max(options, key=lambda option: option[1].bit_count())
