"""Constraints as clauses. Link i is variable i + 1."""

from itertools import combinations, product

from loopdeck.model import Constraint, Count, Placements, bits
from loopdeck.sat.solver import Solver

_SHORT = 7  # up to this many links, a count needs no helper variables


def variables(links: int) -> list[int]:
    return [link + 1 for link in bits(links)]


def clauses(rule: Constraint, solver: Solver) -> list[list[int]]:
    return _placements(rule, solver) if isinstance(rule, Placements) else _count(rule, solver)


def _placements(rule: Placements, solver: Solver) -> list[list[int]]:
    if len(rule.patterns) == 1:
        return [[literal] for literal in _literals(*rule.patterns[0])]
    chosen = [solver.new_variable() for _ in rule.patterns]
    result = [chosen]
    for choice, pattern in zip(chosen, rule.patterns, strict=True):
        result += [[-choice, literal] for literal in _literals(*pattern)]
    return result


def _literals(on: int, off: int) -> list[int]:
    return variables(on) + [-variable for variable in variables(off)]


def _count(rule: Count, solver: Solver) -> list[list[int]]:
    links = variables(rule.links)
    if len(rule.allowed) > 1:
        return [
            [-link if on else link for link, on in zip(links, pattern, strict=True)]
            for pattern in product((0, 1), repeat=len(links))
            if sum(pattern) not in rule.allowed
        ]
    count = rule.allowed[0]
    if len(links) > _SHORT and 0 < count < len(links):
        return solver.exactly(links, count)
    too_many = [[-link for link in group] for group in combinations(links, count + 1)]
    return too_many + [list(group) for group in combinations(links, max(0, len(links) - count + 1))]
