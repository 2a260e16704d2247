"""How a careful player solves: always the easiest technique that does anything."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopdeck.deduce.engine import (
    Argument,
    ArgumentSearch,
    Engine,
    Position,
    State,
    Table,
    TurnsSeen,
    WayTable,
    through_turns,
)
from loopdeck.deduce.solve.deep import nested_cases, searching_what_ifs
from loopdeck.deduce.solve.naming import Namer
from loopdeck.deduce.techniques.lookahead import FAIR, NESTED_CASES
from loopdeck.deduce.techniques.technique import (
    HARD,
    NESTED,
    Counting,
    Lookahead,
    Move,
    Placing,
    Search,
    Technique,
    reach_of,
)
from loopdeck.errors import check_time
from loopdeck.model import Puzzle, bits

#: Some facts, with the table that gives them, or the moves that lead up to them.
Found = tuple[int, Table | tuple[Move, ...]]


class Round(NamedTuple):
    """One sweep of the board with one technique."""

    technique: Technique
    #: The facts and the dead placements that the technique saw.
    known: int
    dead: int
    found: list[Found]
    options: int  # how many uses of the technique there were to choose from


class CarefulSolver:
    """It never sees the answer. It goes up to a `level`, with at most `most` moves in an argument."""

    def __init__(
        self, puzzle: Puzzle, techniques: Sequence[Technique], level: int, most: int, deadline: float | None
    ) -> None:
        self.engine = engine = Engine(puzzle, reach_of(techniques))
        self.namer, self.level, self.most, self.deadline = Namer(engine, techniques), level, most, deadline
        self.techniques = [technique for technique in techniques if technique.level <= level]
        #: The settled links; the placements that they kill; and those that have failed in splits.
        self.known = self.dead = self.failed = 0
        self._seen = engine.in_sight(0)
        self._dead_in_sight = engine.killed_by(self._seen)
        counts = (*engine.cells, *engine.count_tables)
        self._count_tables = {
            technique: {table: n for n, table in enumerate(counts) if table.subject is technique.subject}
            for technique in self.techniques
            if isinstance(technique, Counting)
        }
        self._way_tables: dict[Placing, list[WayTable]] = {}
        self._last_seen: dict[Technique, int] = {}

    def rounds(self) -> Iterator[Round]:
        while self.engine.grid.undecided(self.known) and (round_ := self._next()):
            facts = 0
            for found, _ in round_.found:
                facts |= found
            if facts < 0 or facts & self.engine.grid.opposite(facts | self.known):
                raise ValueError("the puzzle has no loop")
            self.learn(facts)
            yield round_

    def learn(self, facts: int) -> None:
        self.known |= facts
        self.dead |= self.engine.killed_by(facts)

    def ways_on(self, level: int) -> int:
        """In how many places a direct technique of this level applies now. Uses that share a fact are one."""
        self._last_seen.clear()
        places: list[int] = []
        for round_ in filter(None, (self._use(each) for each in self.techniques if each.level == level)):
            for facts, _ in round_.found:
                same = sum(place for place in places if place & facts)
                places = [*(place for place in places if not place & facts), same | facts]
        return len(places)

    def _next(self) -> Round | None:
        check_time(self.deadline)
        for technique in self.techniques:
            if isinstance(technique, Lookahead):
                break
            if round_ := self._use(technique):
                return round_
        return self._look_ahead() if self.level >= HARD else None

    def _use(self, technique: Technique) -> Round | None:
        if isinstance(technique, Counting):
            return self._count(technique)
        if isinstance(technique, Search):
            return self._search(technique)
        if not isinstance(technique, Placing):
            return None
        is_implied = technique.turns_seen is TurnsSeen.IMPLIED
        return self._pass_turns(technique) if is_implied else self._place(technique)

    def _changes(self, technique: Technique, seen: int) -> int:
        """All that is new since a technique last looked. Elsewhere it has no more to say."""
        last = self._last_seen.get(technique)
        self._last_seen[technique] = seen
        return -1 if last is None else seen ^ last

    def _count(self, technique: Counting) -> Round | None:
        known, mask = self.known, technique.gives(self.engine.grid)
        changes = self._changes(technique, known)
        places, watch = self._count_tables[technique], self.engine.watch
        if changes < 0:
            givers = {table: table.gives(known) & mask for table in places}
        else:
            givers = {
                table: facts
                for bit in bits(changes)
                for scope, forced, table in watch[bit + 1]
                if table in places and (facts := forced[known & scope] & mask)
            }
        found: list[Found] = [(givers[t], t) for t in sorted(givers, key=places.__getitem__) if givers[t]]
        return Round(technique, known, 0, found, len(found)) if found else None

    def _place(self, technique: Placing) -> Round | None:
        known, dead = (self.known, self.dead) if technique.turns_seen is TurnsSeen.NONE else self._in_sight()
        if not (changes := self._changes(technique, dead)):
            return None
        if technique not in self._way_tables:
            tables = self.engine.tables_under(technique.conclude, technique.together)
            edge_only = technique.turns_seen is TurnsSeen.AT_EDGE
            self._way_tables[technique] = [table for table in tables if table.ways.on_edge or not edge_only]
        new = self.engine.layout.of_links ^ self.known
        trigger = new & self.engine.grid.all_links if technique.must_draw else new
        found: list[Found] = [
            (facts & new, table)
            for table in self._way_tables[technique]
            if changes >> table.shift & table.mask and (facts := table.gives(known, dead)) & trigger
        ]
        return Round(technique, known, dead, found, len(found)) if found else None

    def _in_sight(self) -> State:
        if self.known & ~self._seen:
            before, self._seen = self._seen, self.engine.in_sight(self.known, self._seen)
            self._dead_in_sight |= self.engine.killed_by((self._seen ^ before) & self.engine.layout.of_turns)
        return self._seen, self.dead | self._dead_in_sight

    def _pass_turns(self, technique: Placing) -> Round | None:
        seen, dead = self._in_sight()
        if not (lots := through_turns(self.engine, seen, dead)):
            return None
        facts, uses = min(lots, key=lambda lot: (len(lot[1]), -lot[0].bit_count()))
        return Round(technique, seen, dead, [(facts, self.namer.moves(uses))], len(lots))

    def _search(self, technique: Search) -> Round | None:
        deductions = list(technique.find(self.engine, self.known))
        options = len({deduction.facts for deduction in deductions})
        # A player takes every easy move in sight, but stops at the first hard one and looks again.
        if deductions and (technique.level >= HARD or technique.singly):
            deductions = [min(deductions, key=lambda deduction: deduction.needs.bit_count())]
        found: list[Found] = [(deduction.facts, (Move(technique, deduction),)) for deduction in deductions]
        return Round(technique, self.known, 0, found, options) if found else None

    def _look_ahead(self) -> Round | None:
        seen = self._in_sight()[0]
        position = Position.in_sight(self.engine, seen, self.failed)
        if found := self._arguments(position):
            move = self.namer.argument(*max(found, key=lambda pair: self._gain(position, pair[1])))
            options = len({argument.facts for _, argument in found})
        elif self.level == NESTED and (nested := nested_cases(position, self.namer, self.deadline)):
            move, options = nested._replace(technique=NESTED_CASES), 1
        else:
            return None
        moves = (*self.namer.moves(position.noting(move.needs)), move)
        for clue, facts in move.failed:  # a player remembers these
            self.failed |= self.engine.placement(clue, facts)
        self.dead |= self.failed
        return Round(move.technique, seen, 0, [(move.deduction.facts, moves)], options)

    def _arguments(self, position: Position) -> Sequence[tuple[Technique, Argument]]:
        """The shortest there are. Long ones cost far more to look for, so the limit is raised by stages."""
        ahead = [technique for technique in self.techniques if isinstance(technique, Lookahead)]
        longest = min(self.most, max((technique.most for technique in ahead), default=0))
        search = ArgumentSearch(position, longest, deadline=self.deadline)
        for most in sorted({min(longest, limit) for limit in (FAIR, *(t.most for t in ahead))} - {0}):
            level = min(technique.level for technique in ahead if technique.most >= most)
            search.most = most
            found = self._shortest(search, [t for t in ahead if t.level == level])
            if most >= FAIR and not found:
                searches = [technique for technique in self.techniques if isinstance(technique, Search)]
                what_if = next(t for t in ahead if t.level == level and not t.splits)
                found = [(what_if, a) for a in searching_what_ifs(position, searches, most, self.deadline)]
            if found:
                return found
        return []

    def _shortest(self, search: ArgumentSearch, ahead: list[Lookahead]) -> list[tuple[Lookahead, Argument]]:
        found: list[tuple[Lookahead, Argument]] = []
        for technique in ahead:
            for argument in search.splits() if technique.splits else search.what_ifs():
                if argument.length < search.most:
                    search.most, found = argument.length, []
                found.append((technique, argument))
        return found

    def _gain(self, position: Position, argument: Argument) -> int:
        """How much is known once an argument's facts have spread."""
        return self.engine.settle(position.known, position.dead, argument.facts)[0].bit_count()
