"""The two printed hints, both about the place where a player is likely to stick."""

from zlib import crc32

from loopdeck.deduce.phrases import state
from loopdeck.deduce.steps import Deduction, is_cell_rule, is_given
from loopdeck.deduce.technique import EASY, Move
from loopdeck.deduce.telling import MOST_WORDS, Detail, fitting_detail, nudge
from loopdeck.deduce.trace import Trace
from loopdeck.words import counted, listed

_PREMISES = (
    "Easier steps show that {}.",
    "You can already work out that {}.",
    "Check first that {}.",
)


def sticking_point(trace: Trace) -> int:
    """The first step of the puzzle's own level; in an easy puzzle, the first that draws by its dearest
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


def main_move(step: Deduction) -> Move:
    """The move that gives a step its name."""
    return next((move for move in reversed(step.moves) if move.technique is step.technique), step.moves[-1])


def hints(trace: Trace, coordinates: bool = True) -> tuple[str, str]:
    """The gentle hint and the strong one. Without `coordinates`, they name no cell, row or column."""
    index = sticking_point(trace)
    # Seeded by the puzzle, so that the wording varies across a deck but never between runs.
    pick = crc32(repr(trace.puzzle.clues).encode())
    printed = sum(step.facts for step in trace.steps if is_given(step.technique))
    when = _when(sum(step.facts for step in trace.steps[:index]) & ~printed, trace.links, pick // 49)
    if not coordinates:
        technique = trace.steps[index].technique
        return f"{when} {technique.idea}", technique.summary
    gentle = f"{when} {nudge(trace.puzzle, main_move(trace.turned_back(trace.steps[index])), pick // 7)}"
    return gentle, _strong(trace, _PREMISES[pick % len(_PREMISES)])


def strong_steps(trace: Trace) -> dict[int, str]:
    """The steps that the strong hint tells, by their places in the trace, each with its words."""
    puzzle, places = trace.puzzle, _to_a_link(trace, sticking_point(trace))
    steps = [trace.turned_back(trace.steps[n]) for n in places]
    teller, texts = fitting_detail(puzzle, [step.moves for step in steps])
    if len(steps) == 1 or (teller.detail < Detail.BRIEF and len(" ".join(texts).split()) <= MOST_WORDS):
        return dict(zip(places, texts, strict=True))
    # The insight with its reasons is worth more than the whole way without them.
    links = listed(puzzle.grid.names(steps[-1].facts & puzzle.grid.all_links))
    onward = f"Carry on from there, and you can soon draw {links}."
    (text,) = fitting_detail(puzzle, [steps[0].moves], MOST_WORDS - len(onward.split()))[1]
    return {places[0]: f"{text}\n{onward}"}


def _to_a_link(trace: Trace, index: int) -> list[int]:
    """A step, and if it only rules links out, those that lead from it to the first link that it allows."""
    steps, shown, last = trace.steps, trace.steps[index].facts, index
    while not shown & trace.links:
        if (last := last + 1) == len(steps):
            return [index]
        shown |= steps[last].facts if steps[last].needs & shown else 0
    chain, needs = [], steps[last].facts
    for place in range(last, index - 1, -1):
        if steps[place].facts & needs:
            chain.append(place)
            needs |= steps[place].needs
    return chain[::-1]


def _strong(trace: Trace, preface: str) -> str:
    puzzle, told = trace.puzzle, strong_steps(trace)
    ink, text = puzzle.ink(), "\n".join(told.values())
    walls = sum({1 << link for cell in ink.walls for link, _ in puzzle.grid.neighbours[cell]})
    needs = 0
    for step in (trace.turned_back(trace.steps[n]) for n in reversed(told)):
        needs = needs & ~step.facts | step.needs
    if needs := needs & ~puzzle.grid.facts(ink.givens, walls):
        prefaced = f"{preface.format(state(puzzle.grid, needs))}\n{text}"
        if len(prefaced.split()) <= MOST_WORDS:
            return prefaced
    return text


def _when(found: int, links: int, pick: int) -> str:
    """How far the easier steps go, so that players can tell whether this is where they are stuck."""
    drawn = counted((found & links).bit_count(), "link")
    if not found:
        choices = ("This is about the very first move.", "You can do this before anything else.")
    elif not found & links:
        choices = (
            "First rule out the links that plainly cannot be used.",
            "This comes before you have drawn anything.",
        )
    else:
        choices = (f"Earlier steps will give you {drawn}.", f"This is for when you have found about {drawn}.")
    return choices[pick % len(choices)]
