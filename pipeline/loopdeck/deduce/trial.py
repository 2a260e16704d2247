"""Following one supposition, and cutting what follows down to the moves that an outcome needs."""

from collections.abc import Iterator
from functools import cached_property

from loopdeck.deduce.closure import NO_EARLY_CLOSURE, closed_strand, open_corners, too_soon
from loopdeck.deduce.facts import BROKEN, lowest
from loopdeck.deduce.technique import UNLIMITED, Case, Move
from loopdeck.deduce.units import Finding, Tally, Unit
from loopdeck.deduce.wiring import State, Wiring
from loopdeck.model import bits

#: A move whose technique has yet to be named, since most are only counted.
Use = tuple[Unit, Finding] | Move


class Position:
    """A state in which the local techniques have come to rest. `failed` is the places that splits killed."""

    def __init__(self, wiring: Wiring, known: int, dead: int, failed: int = 0) -> None:
        self.wiring, self.known, self.dead, self.failed = wiring, known, dead, failed

    @cached_property
    def notes(self) -> list[State]:
        """From what a player can see, the waves that note the other known turns. Those count as moves."""
        return notes_from(self.wiring, self.wiring.in_sight(self.known), self.failed)

    @cached_property
    def _corners(self) -> tuple[int, dict[int, int]]:
        return open_corners(self.wiring, self.known)

    def closed_too_soon(self, after: int) -> Finding | None:
        """The contradiction of a loop that facts added since this position have closed, or of no loop."""
        wiring, changed = self.wiring, after ^ self.known
        grid, (stops, corners) = wiring.grid, self._corners
        starts = changed & grid.all_links
        # With no new link, a loop can still close when a corner loses its chance to become a crossing.
        if changed & stops:
            for bit in bits(changed & stops):
                starts |= corners[bit]
        if strand := closed_strand(wiring, after, starts):
            return too_soon(wiring, after, strand, self.known)
        if not after & grid.all_links and not grid.undecided(after):
            return Finding(BROKEN, after & wiring.facts.of_links)
        return None


def notes_from(wiring: Wiring, seen: int, failed: int) -> list[State]:
    notes: list[State] = []
    wiring.spread(0, failed, seen, notes, found=wiring.opening(failed))
    return notes


class Trial:
    """A supposition, and its consequences for so many waves."""

    __slots__ = ("added", "fails", "fault", "history", "pending", "position", "supposed")

    def __init__(self, position: Position, supposed: int, waves: int = UNLIMITED) -> None:
        self.position, self.supposed = position, supposed
        self.history: list[State] = []
        #: Moves that are not local: those that give facts, and one that finds a contradiction.
        self.added: tuple[Move, ...] = ()
        self.fault: Move | None = None
        known = position.known
        self.pending = position.wiring.spread(
            known, position.dead, (supposed | known) ^ known, self.history, waves
        )
        self.fails = self.pending == BROKEN or position.closed_too_soon(self.history[-1][0]) is not None

    def add(self, move: Move) -> None:
        """Carry a trial that has come to rest on, with a move that is not local."""
        if move.finding.facts == BROKEN:
            self.fails, self.fault = True, move
            return
        self.added += (move,)
        self.pending = self.position.wiring.spread(*self.history[-1], move.finding.facts, self.history)
        self.fails = self.pending == BROKEN or self.position.closed_too_soon(self.history[-1][0]) is not None

    def proof(self, facts: int, most: int) -> list[Use] | None:
        """The moves that give some facts, unless they are more than `most`."""
        notes = self.position.notes
        return needed(
            self.position.wiring, notes + self.history, notes[0][0] | self.supposed, facts, most, self.added
        )

    def refutation(self, most: int) -> list[Use] | None:
        """The fewest moves found that end in a contradiction, unless they are more than `most`."""
        notes, best = self.position.notes, None
        free = notes[0][0] | self.supposed
        for history, ending in self._endings(notes, free):
            needs = ending.finding.needs if isinstance(ending, Move) else ending[1].needs
            uses = needed(self.position.wiring, history, free, needs, most - 1, self.added)
            if uses is not None:
                best, most = [*uses, ending], len(uses)
                if not most:
                    break
        return best

    def _endings(self, notes: list[State], free: int) -> Iterator[tuple[list[State], Use]]:
        position, history = self.position, notes + self.history
        wiring = position.wiring
        if self.fault:
            yield history, self.fault
            return
        known, (before, dead) = history[-1][0], history[-2]
        clash = known & wiring.facts.opposite(known) if self.pending == BROKEN else 0
        if clash and len(self.history) > 1:
            # Two units disagree. Told in order, one moves and the other then has no way left.
            first = lowest(clash)
            for fact in (first, wiring.facts.opposite(first)):
                yield from _breaks(
                    wiring, [*history[:-1], (before | fact, dead | wiring.killed_by(fact))], free
                )
        elif self.pending == BROKEN:
            yield from _breaks(wiring, history, free)
        earliest = None
        for stop in range(len(history) - bool(clash), len(notes), -1):
            if (fault := position.closed_too_soon(history[stop - 1][0])) is None:
                break
            earliest = history[:stop], Move(NO_EARLY_CLOSURE, fault)
        if earliest:
            yield earliest

    def case(self, uses: list[Use]) -> Case:
        moves = named(self.position.wiring, uses)
        return Case(self.supposed, moves, bool(moves) and moves[-1].finding.facts == BROKEN)


def _breaks(wiring: Wiring, history: list[State], free: int) -> Iterator[tuple[list[State], Use]]:
    """Each unit that the last state breaks."""
    (known, dead), (before, _) = history[-1], history[-2]
    tallies: dict[Tally, None] = {}
    for bit in bits(known ^ before):
        for scope, table, tally in wiring.watch[bit + 1]:
            if table[known & scope] == BROKEN:
                tallies[tally] = None
    lines = [line for line in wiring.lines.values() if line.table[dead >> line.shift & line.mask] == BROKEN]
    cheap = [free, *(state[0] | free for state in history[1:-1])]
    units: list[Unit] = [*tallies, *lines]
    for unit in units:
        yield history, (unit, unit.reason(known, dead, BROKEN, cheap))


def needed(
    wiring: Wiring, history: list[State], free: int, needs: int, most: int, added: tuple[Move, ...] = ()
) -> list[Use] | None:
    """Walk back through the waves from some facts to those that are `free`, and give the moves met, in
    order; None if they are more than `most`."""
    uses: list[Use] = []
    needs &= ~free
    wave = len(history) - 1
    while needs:
        wave -= 1
        known, dead = history[wave]
        while wanted := needs & ~known:
            if len(uses) >= most:
                return None
            if move := next((move for move in added if move.finding.facts & wanted), None) if added else None:
                uses.append(move)
                needs = needs & ~move.finding.facts | move.needs & ~free
                continue
            unit, given = giver(wiring, known, dead, wanted)
            paid = free | needs
            cheap = [free, paid, *(state[0] | paid for state in history[1:wave])]
            finding = unit.reason(known, dead, given, cheap)
            uses.append((unit, finding))
            needs = needs ^ given | finding.needs & ~free
    return uses[::-1]


def giver(wiring: Wiring, known: int, dead: int, wanted: int) -> tuple[Unit, int]:
    """Of the units that give the last of the `wanted` facts, the one that gives most of them."""
    index = wanted.bit_length()
    fact, options = wiring.facts.single[index], list[tuple[Unit, int]]()
    for scope, table, tally in wiring.watch[index]:
        if (given := table[known & scope]) & fact:
            options.append((tally, given & wanted))
    if not options or options[0][1] != wanted:
        for line in wiring.lines.values():
            if line.ways.scope & fact and (given := line.table[dead >> line.shift & line.mask]) & fact:
                options.append((line, given & wanted))
    return options[0] if len(options) == 1 else max(options, key=lambda option: option[1].bit_count())


def named(wiring: Wiring, uses: list[Use]) -> tuple[Move, ...]:
    return tuple(use if isinstance(use, Move) else wiring.move(*use) for use in uses)
