"""Finishing a sketch whose loop is given: the best sets of clues for it, or why there is none."""

import time
from collections import Counter
from itertools import islice

from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import NESTED
from loopdeck.errors import Refused
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.curate.pool import Pool, relaxation
from loopdeck.generator.rivalled import Rivalled
from loopdeck.generator.search.attempt import candidate_of
from loopdeck.model import LEVELS, Puzzle, Wish
from loopdeck.recipe.order import Order
from loopdeck.sat.prover import solutions
from loopdeck.words import listed
from loopdeck.workers.context import Context

_CHOICES, _MOST_RIVALS = 8, 200


def finishes(order: Order, count: int, seed: str, context: Context, seconds: float) -> list[Candidate]:
    """Up to `count` different ones, the best first."""
    (loop,), theme = order.theme.loops, order.theme
    rules = order.genre.rules
    # Where cells are shaded, a loop has no fullest set of clues: each that is added takes a shaded cell.
    fullest = rules.fully_clued(order.grid, loop) if rules.shades else theme.fullest(rules, order.grid, loop)
    if flaw := _flaw(order, loop):
        raise Refused(f"its loop is never altered, and does not suit the theme ({flaw})")
    if not fullest:
        raise Refused(f"its loop is never altered, and {_unwanted_clue(order, loop)}")
    (_check_twins if rules.shades else _check_rivals)(order, fullest, loop, seconds)
    pool = _gathered(order, max(count, _CHOICES), seed, context)
    for number, (lack, fallback) in enumerate(order.fallbacks().items()):
        if not pool.fresh and (pool := _gathered(fallback, count, f"{seed}/relaxed/{number}", context)).fresh:
            context.progress.note(relaxation(order, len(pool.fresh), lack))
    if pool.fresh:
        return _best_first(pool.fresh)[:count]
    more = f" {_more_links(loop)}" if order.genre.rules.link_kind else ""
    failure = f"its loop makes no {order} in {pool.sampled} tries"
    if order.level is not None:
        others = _gathered(order.relaxed().at_level(None), 3 * _CHOICES, f"{seed}/levels", context).fresh
        if reached := [level for level in LEVELS if any(each.grade.level == level for each in others)]:
            raise Refused(f"{failure}; it can be {listed(reached, 'or')}")
    elif not order.limits.are_asked and (beyond := _by_sat(order, fullest, loop, seconds)):
        context.progress.note(f"The techniques up to expert cannot finish it.{more}")
        return [beyond]
    advice = more if theme.fixed.most < loop.bit_count() else ""
    raise Refused(f"{failure}.{advice} What rejected them:{pool.reasons()}")


def _flaw(order: Order, loop: int) -> str | None:
    grid, sampler = order.grid, order.genre.sampler
    wishes = {**order.wishes, "turns": order.theme.turns or Wish()}
    measures = sampler.measures(grid, loop) | {"turns": grid.turns(loop)}
    missed = [
        f"{key} = {round(value, 3):g}"
        for key, value in measures.items()
        if key in wishes and not wishes[key].allows(value)
    ]
    return f"it has {listed(missed)}" if missed else sampler.flaw(grid, loop, order.wishes)


def _unwanted_clue(order: Order, loop: int) -> str:
    """Why the theme has no set of clues for a loop."""
    theme, true = order.theme, order.genre.rules.fully_clued(order.grid, loop)
    places = {clue[:2] for clue in true.clues}
    for clue in true.clues:
        if clue[:2] in theme.needed or not true.rules.kinds[clue.kind].optional:
            if not theme.allows(clue):
                return f"needs {true.describe(clue)}, which the theme does not allow"
            if not places.issuperset(theme.orbits.get(clue[:2], ())):
                return f"needs {true.describe(clue)}, which breaks the symmetry"
    return "cannot have the clues that are asked for"


def _more_links(loop: int) -> str:
    return f"With --set 'fixed={{ max = {loop.bit_count()} }}' it gets the fewest given links that it needs."


def _with_links(puzzle: Puzzle, loop: int) -> Puzzle:
    kind = puzzle.rules.link_kind
    return puzzle.with_clues([*puzzle.clues, *kind.of_loop(puzzle.grid, loop)]) if kind else puzzle


def _rival(puzzle: Puzzle, loop: int, deadline: float) -> int:
    return next((other for other in solutions(puzzle, deadline) if other != loop), 0)


def _check_rivals(order: Order, fullest: Puzzle, loop: int, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    true, gives_links = order.genre.rules.fully_clued(order.grid, loop), order.genre.rules.link_kind
    if rival := _rival(_with_links(true, loop), loop, deadline):
        means = "clue or given link" if gives_links else "clue"
        advice = f"No {means} can exclude it, so the loop has to change."
    elif rival := _rival(_with_links(fullest, loop), loop, deadline):
        clue = next(true.unmet(rival))
        only = "No given link can exclude it, only" if gives_links else "To exclude it takes"
        advice = (
            f"{only} a clue that the theme or the sketch's marks keep out, such as {true.describe(clue)}."
        )
    elif order.theme.fixed.most <= len(fullest.givens()):
        rival, advice = _rival(fullest, loop, deadline), _more_links(loop)
    if rival:
        raise Rivalled(fullest, loop, rival, advice)


def _check_twins(order: Order, fullest: Puzzle, loop: int, seconds: float) -> None:
    """No count of shaded cells tells apart two loops through the same cells."""
    others = islice(solutions(fullest, time.monotonic() + seconds), _MOST_RIVALS)
    if twin := next((each for each in others if each != loop and each.bit_count() == loop.bit_count()), 0):
        raise Rivalled(fullest, loop, twin, "It visits the same cells, so the loop has to change.")


def _by_sat(order: Order, fullest: Puzzle, loop: int, seconds: float) -> Candidate | None:
    """For a loop that is past the techniques: every number, and only the given links that make it unique."""
    puzzle, deadline = _with_links(fullest, loop), time.monotonic() + seconds
    for link in sorted(set(puzzle.clues).difference(fullest.clues)):
        if not _rival(fewer := puzzle.with_clues(set(puzzle.clues) - {link}), loop, deadline):
            puzzle = fewer
    if order.theme.flaw(puzzle, loop) or order.genre.rules.shades:
        return None
    return candidate_of(puzzle, loop, Trace(puzzle, order.genre.techniques, NESTED, deadline))


def _gathered(order: Order, wanted: int, seed: str, context: Context) -> Pool:
    def admit(new: Candidate) -> bool:
        is_new = all(new.puzzle != each.puzzle for each in pool.fresh)
        if is_new:
            pool.fresh.append(new)
        return is_new

    pool = Pool(order, wanted)
    pool.gather(order, seed, wanted, admit, context)
    return pool


def _best_first(found: list[Candidate]) -> list[Candidate]:
    """The fewest given links, then the fewest clues; and each level once before any comes twice."""
    ranked = sorted(found, key=lambda each: (len(each.puzzle.givens()), len(each.puzzle.clues)))
    seen = Counter[str]()

    def turn(each: Candidate) -> int:
        seen[each.grade.level] += 1
        return seen[each.grade.level]

    return sorted(ranked, key=turn)
