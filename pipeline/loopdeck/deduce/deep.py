"""Last resorts, for puzzles made elsewhere: what-ifs that search the whole board, or hold other what-ifs."""

from collections.abc import Sequence

from loopdeck.deduce.facts import BROKEN
from loopdeck.deduce.phrases import nearby
from loopdeck.deduce.technique import NESTED, UNLIMITED, Move, Search, Technique
from loopdeck.deduce.trial import Position, Trial
from loopdeck.deduce.what_if import LONG_WHAT_IF, Argument, check_time
from loopdeck.model import bits

NESTED_CASES = Technique(
    "nested-cases",
    NESTED,
    "A what-if that needs further what-ifs inside it.",
    "No single trial is enough here. Split into cases, and be ready to split again.",
    ("No single trial is enough here. Split into cases in {where}, and be ready to split again.",),
    LONG_WHAT_IF.say,
    nearby,
)


def _open_facts(position: Position) -> list[int]:
    wiring = position.wiring
    return [1 << bit for bit in bits(wiring.facts.about(wiring.grid.undecided(position.known)))]


def _against(trial: Trial, most: int = UNLIMITED) -> Argument | None:
    uses = trial.refutation(most) if trial.fails else None
    return Argument(trial.position.wiring.grid.opposite(trial.supposed), [(trial, uses)]) if uses else None


def searching_what_ifs(
    position: Position, searches: Sequence[Search], most: int, deadline: float | None
) -> list[Argument]:
    """The shortest what-ifs whose moves may be searches too."""
    wiring, found, harmless = position.wiring, list[Argument](), 0
    for fact in _open_facts(position):
        if fact & harmless:
            continue
        trial = Trial(position, fact)
        while not trial.fails:
            check_time(deadline)
            known = trial.history[-1][0] & wiring.facts.of_links
            moves = (Move(search, finding) for search in searches for finding in search.find(wiring, known))
            if (move := next(moves, None)) is None:
                harmless |= known
                break
            trial.add(move)
        if argument := _against(trial, most):
            found = [*found, argument] if argument.length == most else [argument]
            most = argument.length
    return found


def nested_cases(position: Position, deadline: float | None) -> Move | None:
    """This settles a link of any puzzle that has one answer."""
    fact = _next_fact(position, deadline)
    return _refute(position, fact, deadline) or _refute(
        position, position.wiring.grid.opposite(fact), deadline
    )


def _refute(position: Position, fact: int, deadline: float | None) -> Move | None:
    """The move that shows a fact to be false; None if the fact leads to a loop."""
    wiring, trial = position.wiring, Trial(position, fact)
    while not trial.fails:
        if not wiring.grid.undecided(trial.history[-1][0]):
            return None
        inner = Position(wiring, *trial.history[-1])
        inner.notes = trial.history[-1:]  # the outer case answers for all that is known so far
        if (move := _refute(inner, _next_fact(inner, deadline), deadline)) is None:
            return None
        trial.add(move)
    argument = _against(trial)
    assert argument
    return argument.move(NESTED_CASES if trial.added else LONG_WHAT_IF)


def _next_fact(position: Position, deadline: float | None) -> int:
    """A fact that fails outright, and whose opposite tells much; else one that tells much either way."""
    gain, opposite = {}, position.wiring.grid.opposite
    for fact in _open_facts(position):
        check_time(deadline)
        trial = Trial(position, fact)
        gain[fact] = BROKEN if trial.fails else (trial.history[-1][0] ^ position.known).bit_count()
    if failing := [fact for fact in gain if gain[fact] == BROKEN]:
        return max(failing, key=lambda fact: gain[opposite(fact)] % UNLIMITED)
    return max(gain, key=lambda fact: (gain[fact] * gain[opposite(fact)], gain[fact]))
