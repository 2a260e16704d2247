"""Findings about a deck's order and its mix of levels."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from loopdeck.model import LEVELS
from loopdeck.publish.report import Reviewed
from loopdeck.publish.report.finding import Command, Finding, Instance
from loopdeck.publish.report.plan import Plan
from loopdeck.publish.report.standards import DIP, recipe_of
from loopdeck.words import counted

_THIN = 10  # a level is thin with under one puzzle in so many


class _Point(NamedTuple):
    place: int
    name: str
    rank: int  # of its level
    score: float
    pinned: bool


def _runs(reviewed: Reviewed) -> dict[str, list[_Point]]:
    """Each shelf or game, without the puzzles that have no grade."""
    deck, points = reviewed.deck, {}
    for place, (entry, name) in enumerate(zip(deck.entries, deck.handles(), strict=True)):
        level, score = entry.grade or (reviewed.reviews[place].level, reviewed.reviews[place].score)
        if score is not None:
            rank = LEVELS.index(level) if level in LEVELS else len(LEVELS)
            points[place] = _Point(place, name, rank, score, entry.pinned)
    return {name: [points[n] for n in run if n in points] for name, run in deck.run_places().items()}


def _falls(run: Sequence[_Point]) -> list[tuple[_Point, _Point]]:
    steps = pairwise(point for point in run if not point.pinned)
    return [(a, b) for a, b in steps if round(a.score - b.score, 2) > DIP]


def dips(reviewed: Reviewed, plan: Plan) -> Finding:
    runs = _runs(reviewed)
    falls = [(a, b, name) for name, run in runs.items() for a, b in _falls(run)]
    instances = [
        Instance(
            f"In {name}, the score falls from {a.score:.2f} at {a.name} to {b.score:.2f} at {b.name}.",
            (a.place, b.place),
        )
        for a, b, name in sorted(falls, key=lambda fall: fall[1].score - fall[0].score)
    ]
    left = [[point for point in run if point.place not in plan.dropped] for run in runs.values()]
    moves = [_one_move(run, plan) for run in left if _falls(run)]
    if all(moves):
        commands = [move for move in moves if move]
    elif all(entry.grade for entry in reviewed.deck.entries):
        commands = [Command("edit sort")]
    else:
        commands = [Command("edit regrade"), Command("edit sort")]
    return Finding("Dip", instances, "Put them in order, or pin a breather that you want.", commands)


def _one_move(run: Sequence[_Point], plan: Plan) -> Command | None:
    """The move that leaves a run with no dip, if one will do."""
    for stray in _falls(run)[0]:
        if not _falls(rest := [point for point in run if point != stray and not point.pinned]):
            if harder := next((point for point in rest if point.score > stray.score), None):
                return plan.move(stray.place, "before", harder.place)
            return plan.move(stray.place, "after", rest[-1].place)
    return None


def jumps(reviewed: Reviewed, plan: Plan) -> Finding:
    """Where a rising run skips a level. In one that dips, the order is what to mend first."""
    instances, commands = [], []
    for name, run in _runs(reviewed).items():
        for n, (a, b) in enumerate(() if _falls(run) else pairwise(run)):
            if b.rank - a.rank > 1 and b.rank < len(LEVELS) and not (a.pinned and b.pinned):
                text = (
                    f"{name} goes straight from {LEVELS[a.rank]} at {a.name} to {LEVELS[b.rank]} at {b.name}."
                )
                instances.append(Instance(text, (a.place, b.place)))
                commands += _bridge(run, n, plan)
    advice = "Put the level that is skipped between them, or pin both."
    return Finding("Jump", instances, advice, commands)


def _bridge(run: Sequence[_Point], n: int, plan: Plan) -> list[Command]:
    """Replacements for one or both of `run[n]` and the next, which open no new gap on either side."""
    a, b = run[n], run[n + 1]
    up = (a, a.rank + 1) if not a.pinned and run[max(n - 1, 0)].rank == a.rank else None
    down = (b, b.rank - 1) if not b.pinned and run[min(n + 2, len(run) - 1)].rank == b.rank else None
    sides, missing = [side for side in (up, down) if side], b.rank - a.rank - 1
    chosen = sides[:missing] if len(sides) >= missing else []
    return [command for point, rank in chosen for command in plan.replace_at(LEVELS[rank], [point.place])]


def thin_levels(reviewed: Reviewed, plan: Plan) -> Finding:
    """A level that lies between others, and has less than its share and than the recipe asks for."""
    deck, runs, asked = reviewed.deck, _runs(reviewed).values(), Counter[int | None]()
    counts = Counter(point.rank for run in runs for point in run if point.rank < len(LEVELS))
    for shelf in recipe.shelves if (recipe := recipe_of(deck)) else ():
        for order, count in shelf.demands:
            asked[order.level] += count
    instances, commands = [], []
    for rank in range(min(counts, default=0) + 1, max(counts, default=0)):
        if (lack := min(counts.total() // _THIN, asked[rank] or counts.total()) - counts[rank]) > 0:
            total = counted(len(deck.entries), deck.genre.noun)
            instances.append(Instance(f"The {LEVELS[rank]} level has {counts[rank]:,} of the {total}."))
            # The last of the level below can each move up without leaving its place in the order.
            below = [[point for point in run if point.rank == rank - 1] for run in runs]
            spare = [point for points in below for point in points[:0:-1]][:lack]
            if len(spare) == lack and not any(point.pinned for point in spare):
                commands += plan.replace_at(LEVELS[rank], [point.place for point in spare])
    advice = "Ask the recipe for more and build with --top-up, or swap some of the level below."
    return Finding("Thin level", instances, advice, commands)
