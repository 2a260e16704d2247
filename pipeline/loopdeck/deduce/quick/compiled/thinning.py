"""Taking out one group of clues after another, where the rest do their work."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from loopdeck.deduce.quick.compiled.board import NEVER, NONE, Board, Record, inner, random, record
from loopdeck.deduce.quick.compiled.calls import AFRESH, GO_ON, REACHED, RIVAL, STALLED, prune, reach
from loopdeck.deduce.quick.compiled.tables import restart

#: What becomes of a group. One that is still `OPEN` at the end would take a stronger solver to judge.
OPEN, GONE, STAYS = range(3)
_PRUNE_EVERY = 8  # groups that go

GROUP = record(
    # Its clues lie in `facts` from the first of these to the second, and its goal from there to the third.
    *((name, "i8") for name in ("first_clue", "first_goal", "end")),
    ("counted", "i8"),  # how many of its clues count against `spare`
    ("givens", "i8"),  # how many are given links
    ("values", "i8"),  # the same for groups whose clues have the same values
    ("fate", "i8"),
)
PLAN = record(
    ("what_ifs", "i8"),  # the most moves in one
    ("splits", "i8"),
    ("spare", "i8"),  # how many more counted clues may go
    ("givens", "i8"),  # the given links that are left
    ("keeps_opening", "?"),
    ("choices", "i8"),  # the groups that steering weighs at each turn; 0 to take them in order
    ("any_value", "f8"),  # how often those may differ in their values
    ("asks_if_stalled", "?"),
    ("asks_if_reached", "?"),
    ("random", "i8"),
    ("turn", "i8"),  # the place in `order` that has been reached
    ("gone", "i8"),
)


class Job(NamedTuple):
    plan: NDArray[Any]  # one record
    groups: NDArray[Any]
    #: The groups' numbers, in the order in which they are tried.
    order: NDArray[Any]
    facts: NDArray[Any]
    answer: NDArray[Any]


@inner
def _set(board: Board, job: Job, group: Record, is_in: bool) -> None:
    for index in range(group.first_clue, group.first_goal):
        board.facts[job.facts[index]].is_true = is_in


@inner
def _drawn(board: Board) -> int:
    state, count = board.state[0], 0
    for index in range(state.known):
        count += board.trail[index] < 2 * state.link_count and not board.trail[index] & 1
    return count


@inner
def _steer(routine: Board, job: Job) -> None:
    """Of a few groups at random, bring forward the one without which routine draws least."""
    plan, order = job.plan[0], job.order
    is_free = random(plan) < plan.any_value
    best, least, weighed = plan.turn, NEVER, 0
    for place in range(plan.turn, len(order)):
        other = place + int(random(plan) * (len(order) - place))
        order[place], order[other] = order[other], order[place]
        group = job.groups[order[place]]
        if is_free or group.values == job.groups[order[plan.turn]].values:
            _set(routine, job, group, False)
            restart(routine)
            _set(routine, job, group, True)
            if _drawn(routine) < least:
                best, least = place, _drawn(routine)
            weighed += 1
            if weighed == plan.choices:
                break
    order[plan.turn], order[best] = order[best], order[plan.turn]


@inner
def _still_opens(opening: Board, job: Job, group: Record) -> bool:
    """Whether easy techniques draw a link without a group, besides those that are given."""
    givens = job.plan[0].givens - group.givens
    _set(opening, job, group, False)
    restart(opening)
    if _drawn(opening) <= givens:
        reach(opening, job.answer, GO_ON, False, 0, 0)  # with the patterns too
    _set(opening, job, group, True)
    return bool(_drawn(opening) > givens)


@inner
def _judge(board: Board, opening: Board, job: Job, group: Record) -> int:
    """Leaves the group out of the board, and gives its fate as far as compiled code can tell."""
    plan = job.plan[0]
    _set(board, job, group, False)
    if group.counted and group.counted > plan.spare:
        return STAYS
    ending = reach(board, job.facts[group.first_goal : group.end], AFRESH, True, plan.what_ifs, plan.splits)
    if ending == STALLED and not plan.asks_if_stalled:
        return OPEN
    if ending == RIVAL or (plan.keeps_opening and not _still_opens(opening, job, group)):
        return STAYS
    return GONE if ending == REACHED and not plan.asks_if_reached else NONE


@inner
def _settle(board: Board, routine: Board, opening: Board, job: Job, fate: int) -> None:
    plan = job.plan[0]
    group = job.groups[job.order[plan.turn]]
    group.fate = fate
    plan.turn += 1
    if fate != GONE:
        _set(board, job, group, True)
        return
    _set(routine, job, group, False)
    _set(opening, job, group, False)
    plan.spare -= group.counted
    plan.givens -= group.givens
    plan.gone += 1
    if plan.gone % _PRUNE_EVERY == 0:
        prune(board)
        prune(routine)
        prune(opening)


@inner
def thin(board: Board, routine: Board, opening: Board, job: Job, fate: int) -> int:
    """Try every group, and give NONE. The three boards hold the same puzzle.

    Where the plan says to ask, it stops and gives the group's number. The next call tells it the `fate`.
    """
    plan = job.plan[0]
    while plan.turn < len(job.order):
        if fate == NONE:
            if plan.choices:
                _steer(routine, job)
            fate = _judge(board, opening, job, job.groups[job.order[plan.turn]])
        if fate == NONE:
            return int(job.order[plan.turn])
        _settle(board, routine, opening, job, fate)
        fate = NONE
    return NONE
