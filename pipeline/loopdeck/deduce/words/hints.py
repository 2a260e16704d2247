"""The two printed hints, both about the place where a player is likely to stick."""

from typing import NamedTuple
from zlib import crc32

from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.phrases import stated
from loopdeck.deduce.techniques.technique import EASY, is_cell_rule, is_given
from loopdeck.deduce.words.lines import (
    MOST_WORDS,
    Detail,
    Line,
    cells_of,
    fullest,
    nudge,
    text_of,
    word_count,
)
from loopdeck.model import Puzzle
from loopdeck.words import counted

_PREMISES = (
    "Easier steps show that {}.",
    "You can already work out that {}.",
    "Check first that {}.",
)


class ToldHints(NamedTuple):
    #: The step that they start from, and the cells that the gentle one speaks of.
    sticking: int
    cells: int
    gentle: str
    #: The strong hint: what it takes as known, if that is said; and its steps' lines, by their indexes.
    premises: list[Line]
    told: dict[int, list[Line]]

    @property
    def texts(self) -> tuple[str, str]:
        """The gentle hint and the strong one, as a deck keeps them."""
        return self.gentle, "\n".join(
            text_of(lines) for lines in (self.premises, *self.told.values()) if lines
        )


def sticking_point(trace: Trace) -> int:
    """The first step of the puzzle's own level; in an easy puzzle, the first that draws by its hardest
    technique."""
    steps = trace.steps
    drawing = [n for n, step in enumerate(steps) if step.facts & trace.links and not is_given(step.technique)]
    if not drawing:
        return len(steps) - 1
    useful = range(drawing[-1] + 1)  # after this, the player is only crossing out
    level = max(steps[n].technique.level for n in useful)
    if level > EASY:
        return next(n for n in useful if steps[n].technique.level == level)
    # Carrying a line on through a cell is seldom the trouble; reading a clue is.
    ranks = {n: trace.techniques.index(steps[n].technique) for n in drawing}
    return max(drawing, key=lambda n: (not is_cell_rule(steps[n].technique), ranks[n]))


def hints(trace: Trace) -> ToldHints:
    puzzle, index = trace.puzzle, sticking_point(trace)
    # Seeded by the puzzle, so that the wording varies across a deck but never between runs.
    wording = crc32(repr(puzzle.clues).encode())
    found = sum(step.facts for step in trace.steps[:index] if not is_given(step.technique))
    when = _when(found, trace.links, puzzle.view.link_noun, wording // 49)
    move = trace.turned_back(trace.steps[index]).main_move
    gentle = f"{when} {nudge(puzzle, move, wording // 7)}"
    told = _strong(trace, index)
    premises = _premises(trace, told, _PREMISES[wording % len(_PREMISES)])
    return ToldHints(index, cells_of(puzzle, move), gentle, premises, told)


def printed(puzzle: Puzzle) -> int:
    """The facts that a board shows before anyone draws on it."""
    grid, ink = puzzle.grid, puzzle.ink()
    return grid.facts(ink.givens, sum({1 << link for cell in ink.walls for link, _ in grid.neighbours[cell]}))


def _strong(trace: Trace, first: int) -> dict[int, list[Line]]:
    puzzle, indexes = trace.puzzle, _to_a_link(trace, first)
    steps = [trace.turned_back(trace.steps[index]) for index in indexes]
    teller, told = fullest(puzzle, [step.moves for step in steps])
    if len(steps) == 1 or (teller.detail < Detail.BRIEF and sum(map(word_count, told)) <= MOST_WORDS):
        return dict(zip(indexes, told, strict=True))
    # The insight with its reasons is worth more than the whole way without them.
    links = puzzle.view.links_words(steps[-1].facts & puzzle.grid.all_links)
    onward = Line(f"Carry on from there, and you can soon draw {links}.")
    _, (lines,) = fullest(puzzle, [steps[0].moves], MOST_WORDS - word_count([onward]))
    return {indexes[0]: [*lines, onward]}


def _to_a_link(trace: Trace, index: int) -> list[int]:
    """A step, and if it only rules links out, those that lead from it to the first link that it allows."""
    steps, shown, last = trace.steps, trace.steps[index].facts, index
    while not shown & trace.links:
        if (last := last + 1) == len(steps):
            return [index]
        shown |= steps[last].facts if steps[last].needs & shown else 0
    chain, needs = [], steps[last].facts
    for earlier in range(last, index - 1, -1):
        if steps[earlier].facts & needs:
            chain.append(earlier)
            needs |= steps[earlier].needs
    return chain[::-1]


def _premises(trace: Trace, told: dict[int, list[Line]], wording: str) -> list[Line]:
    needs = 0
    for step in (trace.turned_back(trace.steps[index]) for index in reversed(told)):
        needs = needs & ~step.facts | step.needs
    needs &= ~printed(trace.puzzle)
    premises = [Line(wording.format(stated(trace.puzzle.grid, needs)))]
    return premises if needs and sum(map(word_count, (premises, *told.values()))) <= MOST_WORDS else []


def _when(found: int, links: int, noun: str, wording: int) -> str:
    """How far the easier steps go, so that players can tell whether this is where they are stuck."""
    drawn = counted((found & links).bit_count(), noun)
    if not found:
        choices = ("This is about the very first move.", "You can do this before anything else.")
    elif not found & links:
        choices = (
            f"First rule out the {noun}s that plainly cannot be used.",
            "This comes before you have drawn anything.",
        )
    else:
        choices = (f"Earlier steps will give you {drawn}.", f"This is for when you have found about {drawn}.")
    return choices[wording % len(choices)]
