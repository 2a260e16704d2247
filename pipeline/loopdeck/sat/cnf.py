"""Constraints as clauses. Link i is on when variable i + 1 is true."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, permutations, product

from loopdeck.model import Constraint, Count, Placements, bits
from loopdeck.sat.solver import Solver

Clause = list[int]
#: Helper variables double the solving time, so small rules do without them: a count of up to `_SHORT`
#: links, and a table of up to `_FEW` links and patterns. Beyond that, the clauses would grow exponentially.
_SHORT, _FEW = 7, 8


def variables(links: int) -> list[int]:
    return [link + 1 for link in bits(links)]


def forbid(on: int, off: int) -> Clause:
    """The clause against these links all being on while those are all off."""
    return [-variable for variable in variables(on)] + variables(off)


def clauses(rule: Constraint, solver: Solver, selector: int) -> list[Clause]:
    """Clauses that enforce a rule while `selector` is true."""
    if isinstance(rule, Count):
        return [[-selector, *clause] for clause in count_clauses(rule, solver)]
    if rule.spellings or (len(rule.patterns) <= _FEW and rule.links.bit_count() <= _FEW):
        return [[-selector, *clause] for clause in _table_clauses(rule)]
    return _one_of(rule.patterns, solver, selector)


@lru_cache(maxsize=1 << 13)
def cell_clauses(rule: Constraint) -> list[Clause]:
    """For a cell's own rule, which is always small. Boards with different walls share most of them."""
    return _spelt_out(rule) if isinstance(rule, Count) else _table_clauses(rule)


def _table_clauses(rule: Placements) -> list[Clause]:
    if rule.spellings:
        links, local = rule.line, _tree(rule.spellings)
    else:
        links = tuple(bits(rule.links))
        local = _implied(tuple(_literals(links, *pattern) for pattern in rule.patterns))
    literal = {sign * place: sign * (link + 1) for place, link in enumerate(links, 1) for sign in (1, -1)}
    return [[literal[place] for place in clause] for clause in local]


def _one_of(patterns: Sequence[tuple[int, int]], solver: Solver, selector: int) -> list[Clause]:
    """A new variable for each pattern, so the clauses are no longer than the table."""
    chosen = {solver.new_variable(): forbid(on, off) for on, off in patterns}
    each = [[-choice, -literal] for choice, against in chosen.items() for literal in against]
    return [[-selector, *chosen], *each]


def _literals(links: tuple[int, ...], on: int, off: int) -> frozenset[int]:
    """A pattern whose variables are the places in `links`, from 1, so that like rules share their clauses."""
    facts = on | off
    return frozenset(
        [place if on >> link & 1 else -place for place, link in enumerate(links, 1) if facts >> link & 1]
    )


@cache
def _implied(patterns: tuple[frozenset[int], ...]) -> list[Clause]:
    """The least clauses that have a literal of each pattern. Together they say that some pattern fits."""
    least = {frozenset[int]()}
    for pattern in patterns:
        grown = {clause | {literal} for clause in least for literal in pattern if -literal not in clause}
        least = {clause for clause in grown if not any(other < clause for other in grown)}
    # Leave out what a clause of two and one other give at once.
    pairs = [(a, b) for clause in least if len(clause) == 2 for a, b in permutations(clause)]
    for clause in sorted(least, key=sorted):
        if len(clause) > 2 and any(a in clause and clause - {a} | {-b} in least for a, b in pairs):
            least.remove(clause)
    return sorted(map(sorted, least))


@cache
def _tree(spellings: tuple[str, ...]) -> list[Clause]:
    """The patterns as a decision tree, whose variables are the places along a line, from 1."""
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
    if len(rule.allowed) > 1 and len(links) > _SHORT:
        chosen = {solver.new_variable(): Count(rule.links, (total,)) for total in rule.allowed}
        return [
            [*chosen],
            *(each for choice, count in chosen.items() for each in clauses(count, solver, choice)),
        ]
    if len(links) > _SHORT and 0 < rule.allowed[0] < len(links):
        return solver.exactly(links, rule.allowed[0])
    return _spelt_out(rule)


def _spelt_out(rule: Count) -> list[Clause]:
    links = variables(rule.links)
    if len(rule.allowed) > 1:
        patterns = product(*[(link, -link) for link in links])
        # A clause forbids the one pattern in which all its literals are false.
        return [
            [*clause] for clause in patterns if sum(literal < 0 for literal in clause) not in rule.allowed
        ]
    total = rule.allowed[0]
    too_many = [[-link for link in group] for group in combinations(links, total + 1)]
    return too_many + [list(group) for group in combinations(links, max(0, len(links) - total + 1))]
