"""The path that a careful player takes: always the easiest technique that does anything."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopdeck.deduce.deep import NESTED_CASES, nested_cases, searching_what_ifs
from loopdeck.deduce.technique import (
    HARD,
    NESTED,
    UNLIMITED,
    Counting,
    Lookahead,
    Move,
    Placing,
    Search,
    Sight,
    Technique,
)
from loopdeck.deduce.trial import Position, giver, named, needed, notes_from
from loopdeck.deduce.units import Line, Tally, Unit
from loopdeck.deduce.what_if import FAIR, Argument, check_time, shortest
from loopdeck.deduce.wiring import State, Wiring, subject_of

#: Some facts, with the unit that gives them, or the moves that lead up to them.
Found = tuple[int, Unit | tuple[Move, ...]]


class Round(NamedTuple):
    """One sweep of the board with one technique."""

    technique: Technique
    #: The facts and the dead places that the technique saw.
    known: int
    dead: int
    found: list[Found]
    options: int  # how many places the technique could have been used in


class Solve:
    """One solve. It never sees the answer."""

    def __init__(self, wiring: Wiring, level: int, most: int, deadline: float | None) -> None:
        self.wiring, self.level, self.most, self.deadline = wiring, level, most, deadline
        self.techniques = [technique for technique in wiring.techniques if technique.level <= level]
        #: The settled links; the places that they kill; and those that have failed in splits.
        self.known = self.dead = self.failed = 0
        self._seen = wiring.in_sight(0)
        self._dead_in_sight = wiring.killed_by(self._seen)
        self._tallies = {t: self._tallies_of(t) for t in self.techniques if isinstance(t, Counting)}
        self._lines: dict[Placing, list[Line]] = {}
        self._last_seen: dict[Technique, int] = {}

    def rounds(self) -> Iterator[Round]:
        while self.wiring.grid.undecided(self.known) and (round_ := self._next()):
            facts = 0
            for found, _ in round_.found:
                facts |= found
            if facts < 0 or facts & self.wiring.grid.opposite(facts | self.known):
                raise ValueError("the puzzle has no loop")
            self.known |= facts
            self.dead |= self.wiring.killed_by(facts)
            yield round_

    def _next(self) -> Round | None:
        check_time(self.deadline)
        for technique in self.techniques:
            if isinstance(technique, Counting):
                round_ = self._count(technique)
            elif isinstance(technique, Placing):
                round_ = (
                    self._pass_turns(technique) if technique.sight is Sight.NOTES else self._place(technique)
                )
            elif isinstance(technique, Search):
                round_ = self._search(technique)
            else:
                break
            if round_:
                return round_
        return self._look_ahead() if self.level >= HARD else None

    def _tallies_of(self, technique: Counting) -> list[Tally]:
        tallies = (*self.wiring.cells, *self.wiring.tallies.values())
        return [tally for tally in tallies if subject_of(tally) is technique.subject]

    def _changes(self, technique: Technique, seen: int) -> int:
        """All that is new since a technique last looked. Elsewhere it has no more to say."""
        last, self._last_seen[technique] = self._last_seen.get(technique), seen
        return -1 if last is None else seen ^ last

    def _count(self, technique: Counting) -> Round | None:
        known, links = self.known, self.wiring.grid.all_links
        changes = self._changes(technique, known)
        mask = self.wiring.grid.facts(links * technique.draws, links * technique.rules_out)
        found: list[Found] = [
            (facts, tally)
            for tally in self._tallies[technique]
            if changes & tally.scope and (facts := tally.table[known & tally.scope] & mask)
        ]
        return Round(technique, known, 0, found, len(found)) if found else None

    def _lines_of(self, technique: Placing) -> list[Line]:
        return [
            Line(line.shift + shift, ways.mask, ways.table(technique.conclude), ways)
            for line in self.wiring.lines.values()
            if line.ways.on_rim or technique.sight is not Sight.RIM
            for shift, ways in ([(0, line.ways)] if technique.together else line.ways.parts)
        ]

    def _place(self, technique: Placing) -> Round | None:
        known, dead = (self.known, self.dead) if technique.sight is Sight.LINKS else self._in_sight()
        if not (changes := self._changes(technique, dead)):
            return None
        if (lines := self._lines.get(technique)) is None:
            lines = self._lines[technique] = self._lines_of(technique)
        new = self.wiring.facts.of_links ^ self.known
        trigger = new & self.wiring.grid.all_links if technique.must_draw else new
        found: list[Found] = [
            (facts & new, line)
            for line in lines
            if changes >> line.shift & line.mask
            and (facts := line.table[dead >> line.shift & line.mask]) & trigger
        ]
        return Round(technique, known, dead, found, len(found)) if found else None

    def _in_sight(self) -> State:
        if self.known & ~self._seen:
            before, self._seen = self._seen, self.wiring.in_sight(self.known, self._seen)
            self._dead_in_sight |= self.wiring.killed_by((self._seen ^ before) & self.wiring.facts.of_turns)
        return self._seen, self.dead | self._dead_in_sight

    def _pass_turns(self, technique: Placing) -> Round | None:
        """Note the turns that clues imply, until that settles a link."""
        wiring, (seen, dead) = self.wiring, self._in_sight()
        history, new = [(seen, dead)], wiring.opening(dead) & ~seen
        while new > 0 and not new & wiring.facts.of_links:
            new = wiring.spread(*history[-1], new, history, 1)
        if new <= 0:
            return None
        history.append((history[-1][0] | new, 0))
        chains, rest = [], new & wiring.facts.of_links
        while rest:
            facts = giver(wiring, *history[-2], rest)[1]
            chains.append((facts, needed(wiring, history, seen, facts, UNLIMITED) or []))
            rest &= ~facts
        facts, uses = min(chains, key=lambda chain: (len(chain[1]), -chain[0].bit_count()))
        return Round(technique, seen, dead, [(facts, named(wiring, uses))], len(chains))

    def _search(self, technique: Search) -> Round | None:
        findings = list(technique.find(self.wiring, self.known))
        options = len({finding.facts for finding in findings})
        # A player takes every easy move in sight, but stops at the first hard one and looks again.
        if findings and technique.level >= HARD:
            findings = [min(findings, key=lambda finding: finding.needs.bit_count())]
        found: list[Found] = [(finding.facts, (Move(technique, finding),)) for finding in findings]
        return Round(technique, self.known, 0, found, options) if found else None

    def _look_ahead(self) -> Round | None:
        notes = notes_from(self.wiring, self._in_sight()[0], self.failed)
        position = Position(self.wiring, *notes[-1], self.failed)
        position.notes = notes
        if found := self._arguments(position):
            technique, argument = max(found, key=lambda pair: self._fruit(position, pair[1]))
            move, options = argument.move(technique), len({argument.facts for _, argument in found})
        elif self.level == NESTED and (nested := nested_cases(position, self.deadline)):
            technique, move, options = NESTED_CASES, nested._replace(technique=NESTED_CASES), 1
        else:
            return None
        seen = notes[0][0]
        first = named(self.wiring, needed(self.wiring, notes, seen, move.needs, UNLIMITED) or [])
        self._remember(move)
        return Round(technique, seen, 0, [(move.finding.facts, (*first, move))], options)

    def _arguments(self, position: Position) -> Sequence[tuple[Technique, Argument]]:
        """The shortest there are. Long ones cost far more to look for, so the limit is raised by stages."""
        table = [technique for technique in self.techniques if isinstance(technique, Lookahead)]
        longest = min(self.most, max((technique.most for technique in table), default=0))
        for most in sorted({min(longest, limit) for limit in (FAIR, *(t.most for t in table))} - {0}):
            level = min(technique.level for technique in table if technique.most >= most)
            found = shortest(position, [t for t in table if t.level == level], most, self.deadline)
            if most >= FAIR and not found:
                searches = [technique for technique in self.techniques if isinstance(technique, Search)]
                what_if = next(t for t in table if t.level == level and not t.splits)
                found = [(what_if, a) for a in searching_what_ifs(position, searches, most, self.deadline)]
            if found:
                return found
        return []

    def _fruit(self, position: Position, argument: Argument) -> int:
        return self.wiring.settle(position.known, position.dead, argument.facts)[0].bit_count()

    def _remember(self, move: Move) -> None:
        """The places that fail in a split stay dead."""
        for clue in move.finding.clues[:1]:
            line = self.wiring.lines[self.wiring.constraints[clue].links]
            shift, part = line.ways.parts[line.ways.clues.index(clue)]
            failing = [case.supposed for case in move.cases if case.fails]
            self.failed |= sum(way.places for way in part.all if way.facts in failing) << line.shift + shift
        self.dead |= self.failed
