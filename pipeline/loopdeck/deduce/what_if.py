"""Looking ahead: a what-if supposes one link and meets a contradiction; a split follows every case."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from loopdeck.deduce.phrases import cells_words, nearby
from loopdeck.deduce.technique import EXPERT, HARD, UNLIMITED, Lookahead, Move, Technique
from loopdeck.deduce.trial import Position, Trial, Use
from loopdeck.deduce.units import Finding, Line, Ways
from loopdeck.errors import Undecided
from loopdeck.model import Puzzle, bits

#: The most moves in a hard step, and by default in an expert one.
SHORT, FAIR = 4, 10
_MOST_CASES = 3
_TRIED_CONCLUSIONS = 3


def check_time(deadline: float | None) -> None:
    if deadline is not None and time.monotonic() > deadline:
        raise Undecided("the time limit ran out")


class Argument(NamedTuple):
    facts: int
    cases: list[tuple[Trial, list[Use]]]
    #: For a split: why there is no other case.
    reason: Callable[[], Finding] | None = None

    @property
    def length(self) -> int:
        return sum(len(uses) for _, uses in self.cases)

    def move(self, technique: Technique) -> Move:
        finding = self.reason()._replace(facts=self.facts) if self.reason else Finding(self.facts)
        cases = sorted(self.cases, key=lambda case: (not case[1], not case[0].fails))
        return Move(technique, finding, tuple(trial.case(uses) for trial, uses in cases))


class Scout:
    """Looks for arguments of at most `most` moves, which may be lowered on the way. Given the `answer`,
    it skips the work that cannot succeed."""

    def __init__(self, position: Position, most: int, answer: int = 0, deadline: float | None = None) -> None:
        self.position, self.most, self.answer, self.deadline = position, most, answer, deadline
        wiring = position.wiring
        self.open = wiring.facts.about(wiring.grid.undecided(position.known))
        #: The suppositions that have yet to be tried.
        self.untried = self.open & ~answer

    def what_ifs(self, first: int = 0) -> Iterator[Argument]:
        position, grid = self.position, self.position.wiring.grid
        while self.untried:
            check_time(self.deadline)
            fact = 1 << (self.untried & first or self.untried).bit_length() - 1
            self.untried ^= fact
            trial = Trial(position, fact, self.most)
            if trial.fails:
                if uses := trial.refutation(self.most):
                    yield Argument(grid.opposite(fact), [(trial, uses)])
            elif not trial.pending:
                self.untried &= ~trial.history[-1][0]  # all that follows from a harmless fact is harmless

    def splits(self) -> Iterator[Argument]:
        for options, reason in self._choices():
            check_time(self.deadline)
            if argument := self._split(options):
                yield argument._replace(reason=reason)

    def _choices(self) -> Iterator[tuple[list[int], Callable[[], Finding]]]:
        """The places of a clue, and the ways on from a cell that the loop cannot cross in."""
        position, wiring = self.position, self.position.wiring
        for line in wiring.lines.values():
            if not line.ways.scope & self.open:
                continue
            gone, seen = line.ways.table(Ways.crowded_out)[position.dead >> line.shift & line.mask], 0
            for shift, part in line.ways.parts:
                left = part.live(gone >> shift)
                # Two clues that count the same links make the same cases.
                if 1 < len(left) <= _MOST_CASES and seen != (seen := sum(way.on for way in left)):
                    yield [way.facts for way in left], partial(_why_no_other, position, line, shift, part)
        for tally in () if wiring.may_cross else wiring.cells:
            exits = tally.rule.links & self.open
            if exits and (tally.rule.links & position.known).bit_count() == 1:
                needs = position.known & wiring.facts.about(tally.rule.links)
                yield [1 << link for link in bits(exits)], partial(Finding, 0, needs, (), tally.cells)

    def _split(self, options: list[int]) -> Argument | None:
        common = self.open & self.answer if self.answer else self.open
        trials, refutations = {}, {}
        # The true case never fails, so with the answer in hand it is left until the others have agreed.
        for option in sorted(options, key=lambda option: not option & self.open & ~self.answer):
            trials[option] = trial = Trial(self.position, option, self.most)
            if trial.fails and (uses := trial.refutation(self.most)):
                refutations[option] = uses
            elif not (common := common & _reached(trial)[-1]):
                return None
        best, most = None, self.most
        for bound, facts in _conclusions(list(trials.values()), refutations, common)[:_TRIED_CONCLUSIONS]:
            if bound <= most and (argument := _argue(facts, [trials[o] for o in options], refutations, most)):
                best, most = argument, argument.length - 1
        return best


def _reached(trial: Trial) -> list[int]:
    """The facts after each wave, short of a state that is broken."""
    return [known for known, _ in trial.history[: max(1, len(trial.history) - trial.fails)]]


def _conclusions(
    trials: list[Trial], refutations: dict[int, list[Use]], common: int
) -> list[tuple[int, int]]:
    """The facts that a split could show, each with the fewest moves that it could take, best first."""
    groups = [(0, common)]
    for trial in trials:
        failing = len(refutations[trial.supposed]) if trial.supposed in refutations else UNLIMITED
        waves = [*enumerate(_reached(trial)[:failing]), (failing, common)]
        groups, earlier = [], groups
        for bound, facts in earlier:
            for cost, known in waves:
                if facts & known:
                    groups.append((bound + cost, facts & known))
                    facts &= ~known
    return [(bound, 1 << bit) for bound, facts in sorted(groups)[:_TRIED_CONCLUSIONS] for bit in bits(facts)]


def _argue(fact: int, trials: list[Trial], refutations: dict[int, list[Use]], most: int) -> Argument | None:
    cases, shown = [], trials[0].position.wiring.facts.of_links & ~trials[0].position.known
    for trial in trials:
        uses = refutations.get(trial.supposed)
        proof = trial.proof(fact, len(uses) - 1 if uses else most) if _reached(trial)[-1] & fact else None
        if proof is not None:
            uses, reached = proof, trial.supposed
            for use in proof:
                reached |= use[1].facts
            shown &= reached
        if uses is None or (most := most - len(uses)) < 0:
            return None
        cases.append((trial, uses))
    return Argument(shown, cases)


def _why_no_other(position: Position, line: Line, shift: int, part: Ways) -> Finding:
    """Why a clue has no other place. Its own clue comes first."""
    ways, (seen, _) = line.ways, position.notes[0]
    dead = position.dead >> line.shift & line.mask
    gone = ways.crowded_out(dead) & part.mask << shift
    if gone & ~dead:
        finding = ways.why_not(
            [way for way in ways.all if way.places & gone], position.known, dead, 0, [seen]
        )
        return finding._replace(clues=(*part.clues, *(c for c in ways.clues if c not in part.clues)))
    others = [way for way in part.all if way.places << shift & gone]
    return part.why_not(others, position.known, dead >> shift, 0, [seen])


def shortest(
    position: Position, techniques: Sequence[Lookahead], most: int, deadline: float | None
) -> list[tuple[Lookahead, Argument]]:
    """All the shortest arguments that are found."""
    scout, found = Scout(position, most, 0, deadline), list[tuple[Lookahead, Argument]]()
    for technique in techniques:
        for argument in scout.splits() if technique.splits else scout.what_ifs():
            if argument.length < scout.most:
                scout.most, found = argument.length, []
            found.append((technique, argument))
    return found


def _say_split(puzzle: Puzzle, finding: Finding) -> str:
    return puzzle.describe(finding.clues[0]) if finding.clues else cells_words(puzzle.grid, finding.cells[0])


def _where_split(puzzle: Puzzle, finding: Finding) -> str:
    return (
        f"the places left for {_say_split(puzzle, finding)}"
        if finding.clues
        else f"the ways out of {_say_split(puzzle, finding)}"
    )


SHORT_WHAT_IF = Lookahead(
    "short-what-if",
    HARD,
    f"Suppose one link drawn or ruled out; within {SHORT} moves, a rule breaks.",
    "No single rule helps now. Pencil in one link, or cross it out: the wrong choice soon breaks a rule.",
    (
        "No single rule helps now. Try a link each way in {where}: one choice goes wrong within a few moves.",
        "Pencil in a trial in {where}, and follow what it forces. You will not have to go far.",
        "Time for a small experiment. In {where}, one innocent choice soon breaks a rule.",
    ),
    lambda *_: "that cannot be",
    nearby,
    most=SHORT,
)
SHORT_SPLIT = Lookahead(
    "short-split",
    HARD,
    "Follow each of the two or three places left for a clue, or ways out of a cell. "
    f"Within {SHORT} moves in all, those that do not fail agree. A place that fails stays dead.",
    "Something has only two or three choices left. Try each for a move or two: what survives in all of them?",
    (
        "Try each of {where} for a move or two. What do the ones that survive have in common?",
        "Go through {where}, one by one. Some soon fail, or they all lead to the same thing.",
    ),
    _say_split,
    _where_split,
    most=SHORT,
    splits=True,
)
LONG_WHAT_IF = replace(
    SHORT_WHAT_IF,
    name="long-what-if",
    level=EXPERT,
    summary=f"A what-if of more than {SHORT} moves, with any easier technique but no second supposition.",
    idea="This needs patience. Pencil in one link, or cross it out, and follow what that forces.",
    nudges=(
        "This needs patience. Make a trial choice in {where}, and follow it for several moves.",
        "Take scrap paper. A choice in {where} has consequences across the board, and one option fails.",
    ),
    most=UNLIMITED,
)
LONG_SPLIT = replace(
    SHORT_SPLIT,
    name="long-split",
    level=EXPERT,
    summary=f"A split of more than {SHORT} moves in all.",
    idea="Something has only two or three choices left. Follow each patiently, and keep what they agree on.",
    nudges=(
        "Follow each of {where} patiently, and keep whatever the survivors agree on.",
        "Take scrap paper, and try {where} in turn. Each needs several moves.",
    ),
    most=UNLIMITED,
)
#: For a genre's table, after all its direct techniques.
LOOKAHEAD = (SHORT_WHAT_IF, SHORT_SPLIT, LONG_WHAT_IF, LONG_SPLIT)
