"""The short walkthrough: the hardest steps spelt out, and each run of routine folded into a line."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from loopdeck.deduce.techniques.phrases import routes
from loopdeck.deduce.techniques.technique import EXPERT
from loopdeck.deduce.words.explanation import ToldStep
from loopdeck.deduce.words.lines import Line, word_count
from loopdeck.model import Grid, bits, view_of
from loopdeck.model.grid import DOWN, LEFT, RIGHT, UP
from loopdeck.words import counted, listed

_SHARE = 0.25  # of the words of all steps; past this, the easier steps are folded too
_NAMED_TECHNIQUES = 2
_SIDES = {UP: "top", DOWN: "bottom", LEFT: "left side", RIGHT: "right side"}


class Passage(NamedTuple):
    """`steps[first:stop]`: one step, or a run of routine."""

    first: int
    stop: int
    routine: bool
    lines: list[Line]


def walkthrough(grid: Grid, steps: Sequence[ToldStep], insights: Sequence[int]) -> list[Passage]:
    """Every insight is spelt out, and every expert step. So are others while there is room."""
    hardest = sorted((n for n, step in enumerate(steps) if step.level), key=lambda n: -steps[n].level)
    chosen = {*insights, *hardest[:1], *(n for n in hardest if steps[n].level >= EXPERT)}
    room, passages = _SHARE * sum(word_count(step.lines) for step in steps), _passages(grid, steps, chosen)
    for index in hardest:
        longer = _passages(grid, steps, chosen | {index})
        if sum(word_count(passage.lines) for passage in longer) > room:
            break
        passages, chosen = longer, chosen | {index}
    return passages


def easy_steps_folded(grid: Grid, steps: Sequence[ToldStep]) -> list[Passage]:
    """Only the easy steps are folded."""
    return _passages(grid, steps, {n for n, step in enumerate(steps) if step.level})


def _passages(grid: Grid, steps: Sequence[ToldStep], spelt_out: set[int]) -> list[Passage]:
    passages = []
    for is_told, group in groupby(range(len(steps)), spelt_out.__contains__):
        run = list(group)
        if is_told:
            passages += [Passage(n, n + 1, False, steps[n].lines) for n in run]
        else:
            passages.append(
                Passage(run[0], run[-1] + 1, True, [Line(_summary(grid, steps[run[0] : run[-1] + 1]))])
            )
    return passages


def _summary(grid: Grid, steps: Sequence[ToldStep]) -> str:
    names = Counter(step.technique for step in steps if step.level)
    shown = [name for name, _ in names.most_common(_NAMED_TECHNIQUES)]
    if len(names) > _NAMED_TECHNIQUES:
        shown.append("more")
    start = f"With {listed(shown)}," if names else "By easy steps,"
    view = view_of(grid)
    if drawn := [link for step in steps for link in bits(step.facts & grid.all_links)]:
        where = _sides(grid, drawn) if grid.on_dots else listed(routes(grid, drawn))
        return f"{start} draw {where}."
    off = [view.links_words(1 << link) for step in steps for link in bits(grid.split(step.facts)[1])]
    return f"{start} rule out {listed(off) if len(off) <= 4 else counted(len(off), view.link_noun)}."


def _sides(grid: Grid, links: list[int]) -> str:
    """Edges by side, each run a straight line: 'the top of A1 to C1 and B2; the left side of A1 to A3'."""
    view, squares = view_of(grid), dict[int, list[int]]()
    for link in links:
        square = grid.faces_beside[link][-1]
        squares.setdefault(grid.sides[square].index(link), []).append(square)
    return "; ".join(
        f"the {side} of {view.squares_words(squares[way], down=way in (LEFT, RIGHT))}"
        for way, side in _SIDES.items()
        if way in squares
    )
