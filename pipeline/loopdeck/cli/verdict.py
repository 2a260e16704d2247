"""A board's verdict, as `solve` and `explain` print it."""

from loopdeck.cli.output import say, say_json
from loopdeck.deck import Entry
from loopdeck.formats.terminal import draw, draw_rivals
from loopdeck.sat import Judgement
from loopdeck.sat.conflict import conflict_words
from loopdeck.words import counted


def show_verdict(
    entry: Entry, judgement: Judgement, as_json: bool, counting: bool = False, seconds: float = 1
) -> None:
    """`seconds` is the time left for naming the clues that conflict, which only the words give."""
    puzzle, (verdict, loops, count) = entry.puzzle, judgement
    if as_json:
        say_json({"id": entry.id, **judgement.to_json(puzzle.grid, counting)})
        return
    heading = f"{entry.id}: {verdict.value}"
    if counting:
        unfinished = "time ran out before the count was finished"
        heading += f"; {unfinished if count is None else counted(count, 'solution')}"
    if verdict == "none":
        heading += f" ({conflict_words(puzzle, seconds)})"
    say("\n".join([heading, *(draw_rivals(puzzle, *loops) if len(loops) == 2 else draw(puzzle, *loops)), ""]))
