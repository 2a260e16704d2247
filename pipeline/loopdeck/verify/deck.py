"""The checks on a deck's puzzles."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .grid import grid_of
from .learning import Learner
from .rules import GENRES
from .search import OutOfTime, Search
from .shape import shape_of

DEFAULT_TIMEOUT = 60.0  # seconds for one puzzle
_MAX_SIDE = 26


class Problem(NamedTuple):
    id: str  # of the puzzle, or the name of the file
    kind: str
    message: str


def load_puzzle(genre: Any, puzzle: Any, seconds: float = DEFAULT_TIMEOUT) -> Search:
    """The `genre` is the name of a rule file, or something that has all that one does."""
    rule_file = GENRES[genre] if isinstance(genre, str) else genre
    sides = puzzle["width"], puzzle["height"]
    longest = getattr(rule_file, "MAX_SIDE", _MAX_SIDE)
    if not all(side in range(rule_file.MIN_SIDE, longest + 1) for side in sides):
        raise ValueError("the size is past the limits")
    if unknown := set(puzzle["clues"]).difference(rule_file.KINDS):
        raise ValueError(f"{min(unknown)!r} is not a kind of clue")
    extra = 1 if getattr(rule_file, "ON_DOTS", False) else 0
    grid = grid_of(sides[0] + extra, sides[1] + extra, rule_file.TORUS)
    search = Learner if getattr(rule_file, "LEARNS", False) else Search
    return search(grid, rule_file.rules(grid, puzzle["clues"]), seconds)


def check_puzzle(genre: Any, puzzle: Any, seconds: float = DEFAULT_TIMEOUT) -> tuple[str, list[Problem]]:
    """A puzzle's answer shape, and what is wrong with it. No problem means proven unique."""
    name = str(puzzle.get("id"))
    try:
        search = load_puzzle(genre, puzzle, seconds)
        answer = sum({search.grid.link(text) for text in puzzle.get("solution") or ()})
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        return "", [Problem(name, "unreadable", f"cannot be read: {error}")]
    if not answer:
        return "", [Problem(name, "wrong-answer", "it has no answer")]
    if broken := search.faults(answer):
        return "", [Problem(name, "wrong-answer", f"the answer breaks the rules: {'; '.join(broken[:6])}")]
    if not search.is_one_loop(answer):
        return "", [Problem(name, "wrong-answer", "the answer is more than one loop")]
    problems = []
    try:
        if rival := search.rival(answer):
            links = " ".join(search.grid.names(rival))
            problems.append(Problem(name, "not-unique", f"it has a second answer: {links}"))
    except OutOfTime:
        problems.append(
            Problem(name, "undecided", f"the search for a second answer did not finish in {seconds:g} s")
        )
    return shape_of(search.grid, answer), problems


def check_repeats(names: Iterable[str], shapes: Iterable[str]) -> Iterator[Problem]:
    seen_names: set[str] = set()
    first_with: dict[str, str] = {}
    for name, shape in zip(names, shapes, strict=True):
        # IDs become file names, and some file systems ignore case.
        if name.casefold() in seen_names:
            yield Problem(name, "repeated-id", "this ID is used more than once")
        if shape and shape in first_with:
            yield Problem(name, "repeated-shape", f"its answer has the same shape as {first_with[shape]}'s")
        seen_names.add(name.casefold())
        first_with.setdefault(shape, name)
