"""Giving the engine's moves the names of the techniques that a person would call them."""

from collections.abc import Iterable, Sequence

from loopdeck.deduce.engine import BROKEN, Argument, CountTable, Deduction, Engine, TurnsSeen, Use, ways_of
from loopdeck.deduce.techniques.closure import NO_EARLY_CLOSURE
from loopdeck.deduce.techniques.technique import Case, Counting, Move, Placing, Technique


class Namer:
    """Credits each move to the easiest technique that makes it."""

    def __init__(self, engine: Engine, techniques: Sequence[Technique]) -> None:
        self.engine = engine
        self._counting = [technique for technique in techniques if isinstance(technique, Counting)]
        self._placing = [technique for technique in techniques if isinstance(technique, Placing)]

    def argument(self, technique: Technique, argument: Argument) -> Move:
        """Its cases that fail come first, and those with no moves last."""
        deduction = argument.reason() if argument.reason else Deduction(0)
        cases = []
        for trial, uses in sorted(argument.cases, key=lambda case: (not case[1], not case[0].fails)):
            fails = bool(uses) and uses[-1].deduction.facts == BROKEN
            cases.append(Case(trial.supposed, self.moves(uses), fails))
        return Move(technique, deduction._replace(facts=argument.facts), tuple(cases))

    def moves(self, uses: Iterable[Use]) -> tuple[Move, ...]:
        return tuple(self.move(*use) for use in uses)

    def move(self, source: object, deduction: Deduction) -> Move:
        if isinstance(source, Move):
            return source
        if source is None:
            return Move(NO_EARLY_CLOSURE, deduction)
        draws = bool(deduction.facts & self.engine.grid.all_links)
        if isinstance(source, CountTable):
            able = [technique for technique in self._counting if technique.subject is source.subject]
            grid, shading = self.engine.grid, self.engine.layout.of_cells & self.engine.layout.of_links
            # It is named for the first of these that it gives: a link, some shading, or a link ruled out.
            gist = (
                deduction.facts & grid.all_links or deduction.facts & shading or grid.facts(0, grid.all_links)
            )
            return Move(next((t for t in able if t.gives(grid) & gist), able[0]), deduction)
        return Move(self._placing_for(deduction, draws), deduction)

    def _placing_for(self, deduction: Deduction, draws: bool) -> Technique:
        ways = ways_of(self.engine.rules, self.engine.grid, deduction.clues)
        dead, turns_needed = ways.dead_in(deduction), TurnsSeen.NONE
        if deduction.needs & self.engine.layout.of_turns:
            turns_needed = TurnsSeen.AT_EDGE if ways.on_edge else TurnsSeen.SHOWN
        for technique in self._placing:
            if technique.turns_seen >= turns_needed and (technique.together or len(deduction.clues) == 1):
                facts = ways.forced(technique.conclude)[dead]
                if facts & deduction.facts == deduction.facts and (draws or not technique.must_draw):
                    break
        return technique
