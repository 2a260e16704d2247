"""Constraints as clauses. Link i is on when variable i + 1 is true."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

from loopdeck.model import Constraint, Count, Placements, bits
from loopdeck.sat.solver import Solver

Clause = list[int]
_SHORT = 7  # up to this many links, a count needs no helper variables


def variables(links: int) -> list[int]:
    return [link + 1 for link in bits(links)]


def forbid(on: int, off: int) -> Clause:
    """The clause against these links all being on while those are all off."""
    return [-variable for variable in variables(on)] + variables(off)


def clauses(rule: Constraint, solver: Solver, selector: int) -> list[Clause]:
    """Clauses that enforce a rule while `selector` is true."""
    if isinstance(rule, Count):
        return [[-selector, *clause] for clause in count_clauses(rule, solver)]
    if rule.spellings:
        return _along_a_line(rule, selector)
    choices = [solver.new_variable() for _ in rule.patterns]
    implied = zip(choices, (forbid(*pattern) for pattern in rule.patterns), strict=True)
    return [
        [-selector, *choices],
        *([-choice, -literal] for choice, against in implied for literal in against),
    ]


def _along_a_line(rule: Placements, selector: int) -> list[Clause]:
    """The patterns as a decision tree. A helper variable for each would double the solving time."""
    literal = {sign * place: sign * (link + 1) for place, link in enumerate(rule.line, 1) for sign in (1, -1)}
    return [[-selector, *[literal[place] for place in clause]] for clause in _tree(rule.spellings)]


@cache
def _tree(spellings: tuple[str, ...]) -> list[Clause]:
    """Clauses whose variables are the places along a line, from 1."""
    # Links that every pattern draws are stated outright, which the tree would only find by search.
    shared = [place for place, marks in enumerate(zip(*spellings, strict=False), 1) if "0" not in marks]
    return [[place] for place in shared] + [c for c in _decide(spellings, 1, []) if c[-1] not in shared]


def _decide(spellings: Sequence[str], place: int, unless: Clause) -> Iterator[Clause]:
    if all(len(spelling) >= place for spelling in spellings):
        drawn, empty = ([text for text in spellings if text[place - 1] == mark] for mark in "10")
        if drawn and empty:
            yield from _decide(drawn, place + 1, [*unless, -place])
            yield from _decide(empty, place + 1, [*unless, place])
        else:
            yield [*unless, place if drawn else -place]
            yield from _decide(spellings, place + 1, unless)


def count_clauses(rule: Count, solver: Solver) -> list[Clause]:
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
