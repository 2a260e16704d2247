"""Constraints as clauses. Link i is variable i + 1, so `~i` says that it is off."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, count, product
from operator import itemgetter

from loopdeck.model import Constraint, Count
from loopdeck.model.grid import pick
from loopdeck.sat.solver import Solver

Clause = Sequence[int]
_SHORT = 7  # up to this many links, a count needs no helper variables


def variables(links: int) -> list[int]:
    return list(pick(count(1), links))


def forbid(on: int, off: int) -> list[int]:
    """The clause against these links all being on while those are all off."""
    return [*pick(count(-1, -1), on), *variables(off)]


def clauses(rule: Constraint, solver: Solver, selector: int) -> list[Clause]:
    """Clauses that enforce a rule while `selector` is true."""
    if isinstance(rule, Count):
        return [[-selector, *clause] for clause in count_clauses(rule, solver)]
    if not rule.spellings:
        choices = [solver.new_variable() for _ in rule.patterns]
        return [[-selector, *choices]] + [
            [-choice, -literal]
            for choice, pattern in zip(choices, rule.patterns, strict=True)
            for literal in forbid(*pattern)
        ]
    literals = [-selector, *[link + 1 for link in rule.line], *[~link for link in reversed(rule.line)]]
    return [fill(literals) for fill in _template(rule.spellings)]


@cache
def _template(spellings: tuple[str, ...]) -> list[Callable[[list[int]], Clause]]:
    """Each clause as indexes: 0 for the selector, n for the line's nth link on, and -n for it off."""
    # Links that every pattern draws are stated outright, which the tree would only find by search.
    shared = [place + 1 for place, marks in enumerate(zip(*spellings, strict=False)) if set(marks) == {"1"}]
    tree = [clause for clause in _decide(spellings, 0, [0]) if clause[-1] not in shared]
    return [itemgetter(*clause) for clause in [[0, link] for link in shared] + tree]


def _decide(spellings: Sequence[str], place: int, unless: list[int]) -> Iterator[list[int]]:
    """Read the patterns as a decision tree. A helper variable for each would double the solving time."""
    if all(len(spelling) > place for spelling in spellings):
        drawn, empty = ([text for text in spellings if text[place] == mark] for mark in "10")
        if drawn and empty:
            yield from _decide(drawn, place + 1, [*unless, ~place])
            yield from _decide(empty, place + 1, [*unless, place + 1])
        else:
            yield [*unless, place + 1 if drawn else ~place]
            yield from _decide(spellings, place + 1, unless)


def count_clauses(rule: Count, solver: Solver) -> list[list[int]]:
    links = variables(rule.links)
    if len(rule.allowed) > 1:
        patterns = product(*[(link, -link) for link in links])
        # A clause forbids the one pattern in which all its literals are false.
        return [
            [*clause] for clause in patterns if sum(literal < 0 for literal in clause) not in rule.allowed
        ]
    total = rule.allowed[0]
    if len(links) > _SHORT and 0 < total < len(links):
        return solver.exactly(links, total)
    too_many = [[-link for link in group] for group in combinations(links, total + 1)]
    return too_many + [list(group) for group in combinations(links, max(0, len(links) - total + 1))]
