"""Last resorts, for puzzles made elsewhere: what-ifs that search the whole board, or hold other what-ifs."""

from collections.abc import Sequence

from loopdeck.deduce.engine import UNLIMITED, Argument, Position, Trial, Use
from loopdeck.deduce.solve.naming import Namer
from loopdeck.deduce.techniques.lookahead import LONG_WHAT_IF, NESTED_CASES
from loopdeck.deduce.techniques.technique import Move, Search
from loopdeck.errors import check_time
from loopdeck.model import bits


def _add(trial: Trial, move: Move) -> None:
    trial.add(Use(move, move.deduction._replace(needs=move.needs)))


def _against(trial: Trial, most: int = UNLIMITED) -> Argument | None:
    uses = trial.refutation(most) if trial.fails else None
    return Argument(trial.position.engine.grid.opposite(trial.supposed), [(trial, uses)]) if uses else None


def searching_what_ifs(
    position: Position, searches: Sequence[Search], most: int, deadline: float | None
) -> list[Argument]:
    """The shortest what-ifs whose moves may be searches too."""
    engine, found, harmless = position.engine, list[Argument](), 0
    for fact in (1 << bit for bit in bits(position.open)):
        if fact & harmless:
            continue
        trial = Trial(position, fact)
        while not trial.fails:
            check_time(deadline)
            known = trial.history[-1][0] & engine.layout.of_links
            moves = (Move(search, each) for search in searches for each in search.find(engine, known))
            if (move := next(moves, None)) is None:
                harmless |= known
                break
            _add(trial, move)
        if argument := _against(trial, most):
            found = [*found, argument] if argument.length == most else [argument]
            most = argument.length
    return found


def nested_cases(position: Position, namer: Namer, deadline: float | None) -> Move | None:
    """This settles a link of any puzzle that has one answer."""
    fact = _next_fact(position, deadline)
    opposite = position.engine.grid.opposite(fact)
    return _refute(position, fact, namer, deadline) or _refute(position, opposite, namer, deadline)


def _refute(position: Position, fact: int, namer: Namer, deadline: float | None) -> Move | None:
    """The move that shows a fact to be false; None if the fact leads to a loop."""
    engine, trial = position.engine, Trial(position, fact)
    while not trial.fails:
        if not engine.grid.undecided(trial.history[-1][0]):
            return None
        inner = Position(engine, *trial.history[-1])
        inner.notes = trial.history[-1:]  # the outer case answers for all that is known so far
        if (move := _refute(inner, _next_fact(inner, deadline), namer, deadline)) is None:
            return None
        _add(trial, move)
    argument = _against(trial)
    assert argument
    return namer.argument(NESTED_CASES if trial.added else LONG_WHAT_IF, argument)


def _next_fact(position: Position, deadline: float | None) -> int:
    """A fact that fails outright, and whose opposite tells much; else one that tells much either way."""
    gain, opposite = {}, position.engine.grid.opposite
    for fact in (1 << bit for bit in bits(position.open)):
        check_time(deadline)
        trial = Trial(position, fact)
        gain[fact] = UNLIMITED if trial.fails else (trial.history[-1][0] ^ position.known).bit_count()
    if failing := [fact for fact in gain if gain[fact] == UNLIMITED]:
        return max(failing, key=lambda fact: gain[opposite(fact)])
    return max(gain, key=lambda fact: (gain[fact] * gain[opposite(fact)], gain[fact]))
