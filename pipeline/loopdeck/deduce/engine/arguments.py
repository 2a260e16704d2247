"""Finding arguments: what-ifs and splits of at most so many moves."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from loopdeck.deduce.engine.facts import Deduction
from loopdeck.deduce.engine.propagation import UNLIMITED
from loopdeck.deduce.engine.trial import Position, Trial, Use
from loopdeck.deduce.engine.ways import Ways, WayTable
from loopdeck.errors import check_time
from loopdeck.model import bits

_MOST_CASES = 3
_TRIED_CONCLUSIONS = 3
_KEPT_TRIALS = 256  # all those of a small board; on a large one, each may be long


class Argument(NamedTuple):
    facts: int
    cases: list[tuple[Trial, list[Use]]]
    #: For a split: why there is no other case.
    reason: Callable[[], Deduction] | None = None

    @property
    def length(self) -> int:
        return sum(len(uses) for _, uses in self.cases)


class ArgumentSearch:
    """Looks for arguments of at most `most` moves, which may be lowered on the way."""

    def __init__(self, position: Position, most: int, deadline: float | None = None) -> None:
        self.position, self.most, self.deadline = position, most, deadline
        self.open = position.open
        self._trial = lru_cache(_KEPT_TRIALS)(partial(Trial, position))

    def what_ifs(self) -> Iterator[Argument]:
        grid, untried = self.position.engine.grid, self.open
        while untried:
            check_time(self.deadline)
            fact = 1 << untried.bit_length() - 1
            untried ^= fact
            trial = self._trial(fact)
            if trial.fails:
                if uses := trial.refutation(self.most):
                    yield Argument(grid.opposite(fact), [(trial, uses)])
            else:
                untried &= ~trial.history[-1][0]  # all that follows from a harmless fact is harmless

    def splits(self) -> Iterator[Argument]:
        for options, reason in self._choices():
            check_time(self.deadline)
            if argument := self._split(options):
                yield argument._replace(reason=reason)

    def _choices(self) -> Iterator[tuple[list[int], Callable[[], Deduction]]]:
        """The placements of a clue, and the ways on from a cell that the loop cannot cross in."""
        position, engine = self.position, self.position.engine
        for table in engine.way_tables.values():
            if not table.ways.scope & self.open:
                continue
            gone, last_links = table.ways.forced(Ways.crowded_out)[table.own(position.dead)], 0
            for shift, part in table.ways.parts:
                left = part.live(gone >> shift)
                if not 1 < len(left) <= _MOST_CASES:
                    continue
                links = sum(way.on for way in left)
                if links != last_links:  # two clues that count the same links would make the same cases
                    yield [way.facts for way in left], partial(_why_no_other, position, table, shift, part)
                last_links = links
        for cell in () if engine.may_cross else engine.cells:
            exits = cell.rule.links & self.open
            if exits and (cell.rule.links & position.known).bit_count() == 1:
                needs = position.known & engine.layout.about(cell.rule.links)
                yield [1 << link for link in bits(exits)], partial(Deduction, 0, needs, (), cell.cells)

    def _split(self, options: list[int]) -> Argument | None:
        common = self.open
        trials, refutations = {}, {}
        for option in sorted(options, key=lambda option: not option & self.open):
            trials[option] = trial = self._trial(option)
            if trial.fails and (uses := trial.refutation(self.most)):
                refutations[option] = uses
            elif not (common := common & _reached(trial)[-1]):
                return None
        best, most = None, self.most
        for fact in _conclusions(list(trials.values()), refutations, common):
            if argument := _argue(fact, [trials[option] for option in options], refutations, most):
                best, most = argument, argument.length - 1
        return best


def _reached(trial: Trial) -> list[int]:
    """The facts after each wave, short of a state that is broken."""
    return [known for known, _ in trial.history[: max(1, len(trial.history) - trial.fails)]]


def _conclusions(trials: list[Trial], refutations: dict[int, list[Use]], common: int) -> list[int]:
    """A few of the facts that a split could show: those that its cases reach in the fewest waves."""
    groups = [(0, common)]
    for trial in trials:
        failing = len(refutations[trial.supposed]) if trial.supposed in refutations else UNLIMITED
        waves = [*enumerate(_reached(trial)[:failing]), (failing, common)]
        groups, earlier = [], groups
        for so_far, facts in earlier:
            for cost, known in waves:
                if facts & known:
                    groups.append((so_far + cost, facts & known))
                    facts &= ~known
    return [1 << bit for _, facts in sorted(groups) for bit in bits(facts)][:_TRIED_CONCLUSIONS]


def _argue(fact: int, trials: list[Trial], refutations: dict[int, list[Use]], most: int) -> Argument | None:
    cases, shown = [], trials[0].position.engine.layout.of_links & ~trials[0].position.known
    for trial in trials:
        uses = refutations.get(trial.supposed)
        proof = trial.proof(fact, len(uses) - 1 if uses else most) if _reached(trial)[-1] & fact else None
        if proof is not None:
            uses, reached = proof, trial.supposed
            for use in proof:
                reached |= use.deduction.facts
            shown &= reached
        if uses is None or (most := most - len(uses)) < 0:
            return None
        cases.append((trial, uses))
    return Argument(shown, cases)


def _why_no_other(position: Position, table: WayTable, shift: int, part: Ways) -> Deduction:
    """Why a clue has no other placement. Its own clue comes first."""
    ways, dead, (seen, _) = table.ways, table.own(position.dead), position.notes[0]
    gone = ways.crowded_out(dead) & part.mask << shift
    if gone & ~dead:
        others = [way for way in ways.all if way.placements & gone]
        deduction = ways.why_not(others, position.known, dead, 0, [seen])
        return deduction._replace(clues=(*part.clues, *(c for c in ways.clues if c not in part.clues)))
    others = [way for way in part.all if way.placements << shift & gone]
    return part.why_not(others, position.known, dead >> shift, 0, [seen])
