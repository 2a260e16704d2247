"""The printed hints: a gentle one and a strong one for each place where a player is likely to stall."""

from typing import NamedTuple
from zlib import crc32

from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.phrases import stated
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
from loopdeck.deduce.words.stalls import stalls
from loopdeck.model import Puzzle

_PREMISES = (
    "Earlier steps show that {}.",
    "You can already work out that {}.",
    "Check first that {}.",
)
_PREMISE_WORDS = 45  # nobody checks a longer list, such as every link of a large loop
#: By how much of the loop is drawn, for a reader who has no picture of the position.
_WHEN = ("Near the start", "Early on", "About half way", "Past half way", "Towards the end")


class ToldHint(NamedTuple):
    """A gentle hint and a strong one, for one stall."""

    step: int
    #: The cells that the gentle one speaks of.
    cells: int
    gentle: str
    #: The strong hint: what it takes as known, if that is said; and its steps' lines, by their indexes.
    premises: list[Line]
    told: dict[int, list[Line]]
    #: For where room is short: its own step, without the routine that follows.
    brief: list[Line]

    @property
    def lines(self) -> list[Line]:
        return [line for lines in (self.premises, *self.told.values()) for line in lines]


class ToldHints(NamedTuple):
    #: In the order of the solve; and the step of the worst.
    each: list[ToldHint]
    sticking: int

    @property
    def texts(self) -> tuple[str, str]:
        """The gentle hints and the strong ones, as a deck keeps them: a paragraph for each stall."""
        gentle, strong = zip(*((hint.gentle, text_of(hint.lines)) for hint in self.each), strict=True)
        return "\n\n".join(gentle), "\n\n".join(strong)


def hints(trace: Trace) -> ToldHints:
    indexes = stalls(trace)
    return ToldHints([_hint(trace, index) for index in sorted(indexes)], indexes[0])


def _hint(trace: Trace, index: int) -> ToldHint:
    # Seeded by the puzzle, so that the wording varies across a deck but never between runs.
    puzzle, wording = trace.puzzle, crc32(repr(trace.puzzle.clues).encode()) + index
    step, told = trace.turned_back(trace.steps[index]), _strong(trace, index)
    move = step.main_move
    # The main move may only show a turn, and leave it to the next to settle a link.
    settling = (n for n, each in enumerate(step.moves) if each.deduction.facts & step.facts)
    last = next((n for n in settling if n >= step.moves.index(move)), len(step.moves))
    _, (brief,) = fullest(puzzle, [step.moves[: last + 1]])
    if links := step.facts & ~brief[-1].facts & puzzle.grid.all_links:
        brief.append(_onward(puzzle, links))
    premises = _premises(trace, told, _PREMISES[wording // 7 % len(_PREMISES)])
    drawn = sum(earlier.facts for earlier in trace.steps[:index]) & trace.links
    when = _WHEN[len(_WHEN) * drawn.bit_count() // (trace.loop.bit_count() + 1)]
    gentle = f"{when}: {nudge(puzzle, move, wording)}"
    return ToldHint(index, cells_of(puzzle, move), gentle, premises, told, brief)


def _onward(puzzle: Puzzle, links: int) -> Line:
    return Line(f"Carry on from there, and you can soon draw {puzzle.view.links_words(links)}.")


def printed(puzzle: Puzzle) -> int:
    """The facts that a board shows before anyone draws on it."""
    grid, givens = puzzle.grid, puzzle.ink().givens
    return grid.facts(givens, sum({1 << link for cell in puzzle.walls for link, _ in grid.neighbours[cell]}))


def _strong(trace: Trace, first: int) -> dict[int, list[Line]]:
    puzzle, indexes = trace.puzzle, _to_a_link(trace, first)
    steps = [trace.turned_back(trace.steps[index]) for index in indexes]
    teller, told = fullest(puzzle, [step.moves for step in steps])
    if len(steps) == 1 or (teller.detail < Detail.BRIEF and sum(map(word_count, told)) <= MOST_WORDS):
        return dict(zip(indexes, told, strict=True))
    # The insight with its reasons is worth more than the whole way without them.
    onward = _onward(puzzle, steps[-1].facts & puzzle.grid.all_links)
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
    facts = stated(trace.puzzle.grid, needs)
    if not needs or any(facts.lower() in text_of(lines).lower() for lines in told.values()):
        return []  # the steps say it themselves
    premises = [Line(wording.format(facts))]
    room = min(_PREMISE_WORDS, MOST_WORDS - sum(map(word_count, told.values())))
    return premises if word_count(premises) <= room else []
