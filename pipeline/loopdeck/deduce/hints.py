"""The two hints, both about the first place where a player is likely to stick."""

from zlib import crc32

from loopdeck.deduce.chain import needed_steps
from loopdeck.deduce.technique import EASY, HARD, state
from loopdeck.deduce.trace import Step, Trace
from loopdeck.model import Grid
from loopdeck.words import counted


def hints(trace: Trace) -> tuple[str, str]:
    """The gentle hint and the strong one."""
    grid, steps = trace.puzzle.grid, list(trace.steps())
    printed = 0
    for step in steps:
        printed |= step.move.facts if step.technique.given else 0
    index = _sticking_point(trace, steps)
    # Seeded by the puzzle, so that the wording varies across a deck but never between runs.
    pick = crc32(repr(trace.puzzle.clues).encode())

    # A step that only rules links out is followed on to the first link that it lets the player draw.
    ahead = steps[index:]
    last = next((n for n, step in enumerate(ahead) if step.move.facts & grid.all_links), 0)
    facts = ahead[last].move.facts
    reasons, needs = needed_steps(
        [step.move for step in ahead[: last + 1]], facts & grid.all_links or facts, printed
    )
    strong = [reason.text for reason in reasons.values()]
    if premises := needs & ~printed:
        strong.insert(0, _PREMISES[pick % len(_PREMISES)].format(state(grid, premises)))
    # Both hints are about one place: where that argument starts.
    stuck = ahead[min(reasons)]
    nudges = stuck.technique.nudges
    nudge = nudges[pick // 7 % len(nudges)].format(where=stuck.reason().where)
    return f"{_when(stuck.known & ~printed, grid, pick // 49)} {nudge}", "\n".join(strong)


_PREMISES = (
    "Easier steps show that {}.",
    "You can already work out that {}.",
    "Check first that {}.",
)


def _when(found: int, grid: Grid, pick: int) -> str:
    """How far the easier steps go, so that players can tell whether this is where they are stuck."""
    drawn = counted((found & grid.all_links).bit_count(), "link")
    if not found:
        choices = ("This is about the very first move.", "You can do this before anything else.")
    elif not found & grid.all_links:
        choices = (
            "First rule out the links that plainly cannot be used.",
            "This comes before you have drawn anything.",
        )
    else:
        choices = (f"Plain steps will give you {drawn}.", f"This is for when you have found about {drawn}.")
    return choices[pick % len(choices)]


def _sticking_point(trace: Trace, steps: list[Step]) -> int:
    """The first step of the puzzle's own level; in an easy puzzle, the first with the fewest moves open."""
    links = trace.puzzle.grid.all_links
    drawing = [n for n, step in enumerate(steps) if step.move.facts & links and not step.technique.given]
    if not drawing:
        return len(steps) - 1
    useful = range(drawing[-1] + 1)  # after this, the player is only crossing out
    level = min(HARD, max(steps[n].technique.level for n in useful))
    if level > EASY:
        return next(n for n in useful if steps[n].technique.level >= level)
    options = {round_.known: round_.options for round_ in trace.rounds}
    first_half = drawing[: len(drawing) // 2 + 1]

    def ease(n: int) -> tuple[bool, int]:
        """Carrying a line on through a cell is seldom the trouble; reading a clue is."""
        return bool(steps[n].technique.for_cell), options.get(steps[n].known, trace.puzzle.grid.link_count)

    return min(first_half, key=ease)
